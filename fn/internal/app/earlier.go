package app

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A basis says how an earlier release is built again. Either way it gets today's settings, enforced values and policy.
type basis int

const (
	// asServed is its stored spec, with the defaults and bindings of its time.
	asServed basis = iota
	// asToday is what its author wrote, under today's.
	asToday
)

type earlierKey struct {
	number int
	record string
	basis  basis
}

// basisOfRollback keeps a release's own defaults and bindings only if it is their change that has failed.
func basisOfRollback(l *ledger.Ledger, target *ledger.Release) basis {
	if slices.ContainsFunc(l.Releases, func(r ledger.Release) bool {
		return r.Outcome != ledger.OutcomeReady && r.Outcome != ledger.OutcomeSuperseded && l.IsPlatformChange(target, &r)
	}) {
		return asServed
	}
	return asToday
}

// runningVersion builds the release that a plan runs, or returns nil. One that serves while its successor waits is not built anew.
func (o *observer) runningVersion(plan *release.Plan) *version {
	if plan.RunsLatest {
		return o.wanted
	}
	l, main := plan.Ledger, o.facts.Main
	running := l.Find(l.Running)
	isRefused := o.wanted == nil && o.facts.Hold.Reason != v1beta1.ReasonWaitingForValue && running == l.Latest()
	isReturning := plan.Returned && (main == nil || main.Release != l.Running)
	if isRefused || isReturning || l.Phase == ledger.PhaseRolledBack {
		if v := o.earlier(running, basisOfRollback(l, running)); v != nil {
			return v
		}
	}
	return o.earlier(running, asServed)
}

// observeStored builds the releases that the plan may turn to: those in play, or all while a command may pick one.
func (o *observer) observeStored() map[int]release.Stored {
	l := o.memory.ledger
	if l == nil || !o.memory.inUse {
		return nil
	}
	mayPick := o.isPending(ledger.Rollback) || o.isPending(ledger.Abort)
	isEdited := o.wanted != nil && l.Latest().ID != o.wanted.record.Release
	if isSettled := l.Stable == l.Running && l.Running == l.Latest().Number; isSettled && !isEdited && !mayPick {
		return nil
	}
	stored := map[int]release.Stored{}
	for i := range l.Releases {
		r := &l.Releases[i]
		if !mayPick && r.Number != l.Running && r.Number != l.Stable {
			continue
		}
		facts := release.Stored{HasWantedPods: o.hasWantedPods(r)}
		if r.Number != l.Running || mayPick {
			v := o.build(r, basisOfRollback(l, r)) // Not cached: a whole history may not fit in memory.
			facts.CanRun = v != nil && len(v.blocked) == 0 && (r.Number == l.Stable || o.in.CanJudge(v.from, o.wanted.spec()))
		}
		stored[r.Number] = facts
	}
	return stored
}

// isPending reports whether a command has yet to be carried out.
func (s *snapshot) isPending(verb ledger.Verb) bool {
	text, l := s.facts.Commands[verb], s.memory.ledger
	return text != "" && s.memory.inUse && l != nil && l.Handled[verb] != text
}

// hasWantedPods is false if today's enforced values have changed the release, since its pods would then change too.
func (o *observer) hasWantedPods(r *ledger.Release) bool {
	l := o.memory.ledger
	if o.wanted == nil || o.wanted.Canary == nil || r.Number != l.Running && r.Number != l.Stable {
		return false
	}
	v := o.earlier(r, asServed)
	return v != nil && v.record.Workload == r.Pods && proto.Equal(templateOf(v.Workload().Body), templateOf(o.wanted.Workload().Body))
}

func templateOf(obj *structpb.Struct) *structpb.Value {
	return wire.Get(obj, kinds.Of(obj).Template...)
}

// earlier builds a release of the ledger, once. It returns nil if the release is lost, or no longer valid.
func (o *observer) earlier(r *ledger.Release, on basis) *version {
	if r == nil {
		return nil
	}
	key := earlierKey{r.Number, r.Record, on}
	if _, known := o.built[key]; !known {
		if o.built == nil {
			o.built = map[earlierKey]*version{}
		}
		o.built[key] = o.build(r, on)
	}
	return o.built[key]
}

func (o *observer) build(r *ledger.Release, on basis) *version {
	record := store.ParseRecord(string(o.memory.content(r.Record)))
	if carried := o.memory.carried; record == nil && carried != nil && (carried.Release == r.ID || o.facts.Main.Release == r.Number) {
		record = carried
	}
	written := record.Written(func(key string) *structpb.Struct { return o.configData(r, key) })
	if written == nil {
		return nil
	}
	if o.unknownSettings != nil {
		return o.buildForAbort(r, written, record)
	}
	from := &resolve.Spec{Written: o.in.WithoutRetired(written, record.Enforced), Tenant: record.Tenant(written)}
	// An earlier format does not say what the author wrote. Nor does a record without an input, once bindings are to read it.
	if record.Input == nil && (r.Source != "" || len(o.in.Bindings) > 0) {
		from.Tenant = nil
	}
	from.FirstRules = record.FirstRules || from.Tenant == nil && !record.NoInput
	mayBeEarlierFormat := record.Input == nil && r.Input == ""
	if on == asToday && from.Tenant != nil && !mayBeEarlierFormat {
		today, composite, errs := o.in.ByRules(from.FirstRules).ResolveEarlier(o.call, from.Tenant)
		if len(errs) > 0 {
			return nil
		}
		if today != nil {
			from.Written, from.Composite = today, composite
		}
	}
	v, _ := o.complete(from, o.lastSettings(r, record), !record.Improved)
	if v != nil && from.Composite != nil {
		v.basis = asToday
	}
	return v
}

// lastSettings returns a release's spec with the settings that its processes and cron jobs have last had, which a later release may since have removed.
func (s *snapshot) lastSettings(r *ledger.Release, record *store.Record) *structpb.Struct {
	spec := record.Fields()
	if !wire.Has(spec, "processes") && !wire.Has(spec, "cronJobs") {
		return spec
	}
	for _, later := range s.memory.ledger.Releases {
		if later.Number <= r.Number {
			continue
		}
		if fields := store.ParseRecord(string(s.memory.content(later.Record))).Fields(); fields != nil {
			spec = store.WithSettings(spec, fields, spec)
		}
	}
	return spec
}

// complete builds a stored spec with today's settings and enforced values. own has the settings of what today's spec lacks.
func (o *observer) complete(from *resolve.Spec, own *structpb.Struct, firstRecipe bool) (_ *version, whyNot string) {
	var settings []*structpb.Struct
	if o.wanted != nil {
		settings = append(settings, o.wanted.from.Written)
	}
	if carried := o.memory.carried.Fields(); carried != nil {
		settings = append(settings, carried)
	}
	spec, errs := o.in.ByRules(from.FirstRules).Complete(store.WithSettings(from.Written, append(settings, own)...))
	if len(errs) > 0 {
		return nil, call.Explain(errs)
	}
	spec.Tenant, spec.Composite = from.Tenant, from.Composite
	v, refusal := o.versions.build(spec, firstRecipe)
	if v != nil && v.isExcused && v.record.Workload != o.memory.carriedPods { // Only pods that run already may lack an enforced value.
		v, refusal = o.versions.build(spec, false)
	}
	if v == nil {
		return nil, refusal.Text
	}
	if lost := live.LostVolumes(v.Workload().Body, o.workload); lost != "" {
		v.block(v.Workload().Key)
		return v, lost
	}
	return v, strings.Join(v.denied, "; ")
}

// configData finds the data of a release's ConfigMap. Its key holds the hash of that data.
func (s *snapshot) configData(r *ledger.Release, key string) *structpb.Struct {
	if s.wanted != nil && s.wanted.Find(key) != nil {
		return s.wanted.Find(key).Body
	}
	if data := (&structpb.Struct{}); data.UnmarshalJSON(s.memory.content(r.Config[key])) == nil {
		return data
	}
	if kinds.Of(s.objects[key]) == kinds.ConfigMap {
		return s.objects[key]
	}
	return nil
}

// hasLostConfig reports whether a ConfigMap of the workload's pods is gone, and only a usable spec can bring it back.
func (s *snapshot) hasLostConfig() bool {
	l := s.memory.ledger
	if s.wanted != nil || s.memory.carried == nil || l == nil || l.Find(l.Running) == nil {
		return false
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(s.memory.carried.Config)), func(key string) bool { return s.configData(l.Find(l.Running), key) == nil })
}
