package app

import (
	"cmp"
	"slices"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A blueprint is what a plan asks for, before anything is held back or kept.
type blueprint struct {
	// running is the version that the workloads run, or nil if it cannot be built. canary is nil unless one is to be applied.
	running, canary *version
	// parts are by key, and keys has their order.
	parts map[string]*part
	keys  []string

	// ledger is the ledger's ConfigMap without its data, or nil if that cannot be sent now. ledgerRefused says if that is a fault.
	ledger        *build.Object
	ledgerRefused *reasons.Finding
	seal          string
}

// A part is an object that is asked for, and what the cluster has in its place.
type part struct {
	*build.Object
	site

	of *version
}

func (o *observer) blueprint(plan *release.Plan) *blueprint {
	b := &blueprint{parts: make(map[string]*part, len(o.objects))}
	if plan.Frozen {
		return b
	}
	add := func(v *version, object *build.Object) {
		if b.parts[object.Key] == nil {
			b.keys = append(b.keys, object.Key)
		}
		if b.parts[object.Key] = (&part{Object: object, of: v}); !v.blocked[object.Key] {
			b.parts[object.Key].site = o.cluster.siteOf(object)
		}
	}
	b.running = o.runningVersion(plan)
	for _, object := range b.running.objects() {
		if !object.IsJob() {
			add(b.running, object)
		}
	}
	for _, object := range o.wanted.objects() {
		if plan.Jobs[object.Key] == release.JobApply || plan.Prepare && o.precedesRollout(object, plan) {
			add(o.wanted, object)
		}
	}
	if v := o.canaryVersion(plan.Ledger); v != nil && !plan.Ledger.Canary.Withdrawn() && len(v.blocked) == 0 {
		b.canary = v
		for _, object := range canaryObjects(v, &plan.Canary) {
			if b.parts[object.Key] == nil {
				add(v, object)
			}
		}
	}
	if o.storesLedger(plan.Ledger, o.hasLeftovers(b)) {
		o.placeLedger(b, plan.Ledger)
	}
	return b
}

func (o *observer) runningVersion(plan *release.Plan) *version {
	if plan.RunsLatest {
		return o.wanted
	}
	return o.restore(plan.Ledger.Find(plan.Ledger.Running))
}

// hasLeftovers reports whether an object of a kind that needs a further right may stay beyond the blueprint.
func (s *snapshot) hasLeftovers(b *blueprint) bool {
	for key, obj := range s.objects {
		if b.parts[key] == nil && !kinds.Of(obj).Granted {
			return true
		}
	}
	return false
}

// precedesRollout reports whether a wanted object may exist before its pods do. If no older version serves, those are all that run no pods.
func (o *observer) precedesRollout(object *build.Object, plan *release.Plan) bool {
	if object.Role != build.Plain {
		return object.Role == build.Prerequisite
	}
	isFirst := plan.Ledger.Running == 0 && o.cluster.siteOf(o.wanted.Workload()).live == nil
	wouldAdopt := o.objects[object.Key] == nil && o.cluster.siteOf(object).live != nil
	return isFirst && !wouldAdopt
}

func canaryObjects(v *version, plan *release.CanaryPlan) []*build.Object {
	objects := slices.DeleteFunc(slices.Clone(v.Objects), func(o *build.Object) bool { return o.Role != build.Prerequisite })
	for _, o := range v.Canary.Objects() {
		switch {
		case !plan.Shared:
			objects = append(objects, o)
		case o == v.Canary.Apart:
			objects = append(objects, v.Canary.Shared)
		case o != v.Canary.Monitor: // The stable monitor finds shared pods.
			objects = append(objects, o)
		}
	}
	for _, name := range plan.Start {
		if o := v.Canary.Attempt(name, v.record.Release, plan.Attempt); o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}

// placeLedger finds room for the ledger's ConfigMap, which has the labels and annotations that the spec gives every object.
func (o *observer) placeLedger(b *blueprint, l *ledger.Ledger) {
	b.seal, b.ledgerRefused = store.Seal(l, o.compositeUID), o.refusals.ledger
	workload, shared := o.workload, &v1beta1.AppSpec{}
	if v := cmp.Or(b.running, o.wanted); v != nil {
		workload, shared = v.Workload().Body, v.Spec
	}
	configMap := build.Ledger(shared, wire.Name(workload), b.seal, nil, o.versions.params())
	if b.ledgerRefused == nil && health.Refused(o.call, configMap.Key) {
		b.ledgerRefused = ledgerRefused(health.Refusal(o.call))
	}
	// A running App's new config must not lose the last place in a quota to the ledger.
	yields := o.objects[configMap.Key] == nil && o.workload != nil && slices.ContainsFunc(b.keys, func(key string) bool {
		return b.parts[key].Kind == kinds.ConfigMap.Name && o.objects[key] == nil
	})
	switch {
	case workload == nil, b.ledgerRefused != nil, yields:
	case o.cluster.siteOf(configMap).conflict != nil:
		b.ledgerRefused = ledgerRefused(configMap.String() + " exists, and is not this App's")
	default:
		b.ledger = configMap
	}
}
