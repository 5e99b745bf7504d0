package app

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

// Edits that overtake each other leave pods of several releases. This file says whose ways in reach the available ones.

// oldTraffic is the Services, routes and network policies that some pods have had: those of their release, or else the observed ones.
type oldTraffic struct {
	// of is their release, if that is known.
	of *version
	// denied has the keys of those that today's policy rules out.
	denied map[string]bool
	// objects are by key, and services by name.
	objects, services map[string]*structpb.Struct
	ways              []live.Way
}

// formerTraffic returns that of each release which may still have pods. The first is the last that had the traffic, and is always there.
func (o *observer) formerTraffic(l *ledger.Ledger) (all []*oldTraffic) {
	for i, number := range l.Formers {
		if v := o.earlier(l.Find(number), asServed); v != nil || i == 0 {
			all = append(all, o.trafficOf(v))
		}
	}
	if all == nil {
		return []*oldTraffic{o.trafficOf(nil)}
	}
	return all
}

// trafficOf takes the observed objects in place of a version that is nil.
func (o *observer) trafficOf(v *version) *oldTraffic {
	old := &oldTraffic{of: v, objects: map[string]*structpb.Struct{}, services: map[string]*structpb.Struct{}}
	if v != nil {
		old.denied = v.blocked
	}
	for _, object := range v.objects() {
		old.objects[object.Key] = object.Body
	}
	for key, obj := range o.objects {
		kind := kinds.Of(obj)
		carriesTraffic := kind == kinds.Service || kind == kinds.NetworkPolicy || kind.IsRoute()
		if v == nil && carriesTraffic && exists(obj) && !o.isCanary(key) {
			old.objects[key] = live.LastApplied(obj)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(old.objects)) {
		if obj := old.objects[key]; kinds.Of(obj) == kinds.Service {
			old.services[wire.Name(obj)] = obj
		} else if kinds.Of(obj).IsRoute() {
			old.ways = append(old.ways, live.Ways(obj)...)
		}
	}
	return old
}

// servingTraffic returns that of the release with the most available pods of a process, or of the App's own, or of the first among equals.
// A workload's status counts all old pods as one, so the pods are read, but only if it matters whose they are.
func (o *observer) servingTraffic(formers []*oldTraffic, running *version, process string) *oldTraffic {
	key := o.workloadKey(process)
	if process != "" {
		formers = o.formersOfProcess(formers, key)
	}
	if !slices.ContainsFunc(formers[1:], formers[0].differsFrom) {
		return formers[0]
	}
	all := append(slices.Clone(formers), o.trafficOf(running))
	available := make([]int, len(all))
	for _, pod := range health.AvailablePods(o.call, o.podsOf(o.call, key, o.objects[key])) {
		available[releaseOf(pod, all, key)]++
	}
	return all[slices.Index(available, slices.Max(available))]
}

// formersOfProcess puts first the release that the process's Service leads to, since their own order is about the App's pods.
func (o *observer) formersOfProcess(formers []*oldTraffic, key string) []*oldTraffic {
	hasTraffic := func(old *oldTraffic) bool {
		return slices.ContainsFunc(o.servicesOf(key), func(service *structpb.Struct) bool { return sameTargets(service, old.services[wire.Name(service)]) })
	}
	if i := slices.IndexFunc(formers, hasTraffic); i >= 0 {
		return slices.Concat(formers[i:i+1], formers[:i], formers[i+1:])
	}
	// A process that was removed, and is back before it has gone, has pods of none of them.
	if slices.ContainsFunc(formers, func(old *oldTraffic) bool { return old.of != nil && old.of.Find(key) == nil }) {
		return append([]*oldTraffic{o.trafficOf(nil)}, formers...)
	}
	return formers
}

// releaseOf returns the index of the last and fullest template of a workload that a pod has all of. A pod that fits none counts for the first.
func releaseOf(pod *structpb.Struct, all []*oldTraffic, key string) (index int) {
	fullest := 0
	for i, old := range all {
		if old.of == nil || old.of.Find(key) == nil {
			continue
		}
		template := templateOf(old.of.Find(key).Body).GetStructValue()
		if size := wire.Size(template); size >= fullest && live.IsPodOf(pod, template) {
			index, fullest = i, size
		}
	}
	return index
}

func sameTargets(a, b *structpb.Struct) bool { return !live.Moves(a, b) && !live.Moves(b, a) }

func (old *oldTraffic) differsFrom(other *oldTraffic) bool {
	return !slices.Equal(old.ways, other.ways) || !maps.EqualFunc(old.services, other.services, sameTargets)
}
