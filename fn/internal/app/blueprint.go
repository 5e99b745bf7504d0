package app

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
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
	// holdsTraffic is true if a way in waits for new pods.
	holdsTraffic bool
	// plainHosts are those that the spec wants over HTTPS, and that their gateway serves without.
	plainHosts []plainHost

	// ledger is the ledger's ConfigMap without its data, or nil if that cannot be sent now. ledgerRefused says if that is a fault.
	ledger        *build.Object
	ledgerRefused *reasons.Finding
	// seal and epoch are the next ledger's.
	seal  string
	epoch int64
}

// A part is an object that is asked for, and what the cluster has in its place.
type part struct {
	*build.Object
	site

	of *version
	// isHeld is true if it leads to the old pods.
	isHeld bool
}

func (o *observer) blueprint(plan *release.Plan) *blueprint {
	b := &blueprint{parts: make(map[string]*part, len(o.objects))}
	if plan.Frozen {
		return b
	}
	b.running = o.runningVersion(plan)
	for _, object := range b.running.objects() {
		if !object.IsJob() {
			o.add(b, b.running, object)
		}
	}
	for _, object := range o.wanted.objects() {
		if plan.Jobs[object.Key] == release.JobApply || plan.Prepare && o.precedesRollout(object, plan) {
			o.add(b, o.wanted, object)
		}
	}
	if v := o.canaryVersion(plan.Ledger); v != nil && !plan.Ledger.Canary.Withdrawn() && len(v.blocked)+len(v.denied) == 0 {
		b.canary = v
		for _, object := range canaryObjects(v, &plan.Canary, plan.Ledger.Canary.Routed) {
			if b.parts[object.Key] == nil {
				o.add(b, v, object)
			}
		}
	}
	o.followPods(b, plan)
	b.keepEnforced()
	o.tryNewGateways(b)
	o.checkListeners(b)
	if o.storesLedger(plan.Ledger, o.hasLeftovers(b)) {
		o.placeLedger(b, plan.Ledger)
	}
	return b
}

func (o *observer) add(b *blueprint, v *version, object *build.Object) {
	if b.parts[object.Key] == nil {
		b.keys = append(b.keys, object.Key)
	}
	p := &part{Object: object, of: v}
	if b.parts[object.Key] = p; !v.blocked[object.Key] {
		p.site = o.cluster.siteOf(object)
	}
}

// objectOf describes an object that no spec has built.
func objectOf(key string, body *structpb.Struct) *build.Object {
	return &build.Object{
		TypeMeta: metav1.TypeMeta{APIVersion: wire.String(body, "apiVersion"), Kind: wire.String(body, "kind")},
		Typed:    &metav1.ObjectMeta{Name: wire.Name(body), Namespace: wire.String(body, "metadata", "namespace")},
		Key:      key, WantedName: wire.Name(body), Body: body,
	}
}

// service returns the Service with a name, or nil.
func (b *blueprint) service(name string) *part {
	for _, p := range b.parts {
		if kinds.Of(p.Body) == kinds.Service && p.Name() == name {
			return p
		}
	}
	return nil
}

func (p *part) body() *structpb.Struct {
	if p == nil {
		return nil
	}
	return p.Body
}

// revise gives a part another body, and leaves its version as it is.
func (b *blueprint) revise(key string, body *structpb.Struct) {
	p := b.parts[key]
	p.Object = new(*p.Object)
	p.Body = body
}

// hold gives a Service or route the body that the old pods need, or leaves it out if that is nil.
func (b *blueprint) hold(key string, body *structpb.Struct) {
	if b.holdsTraffic = true; body == nil {
		b.remove(key)
		return
	}
	b.revise(key, body)
	b.parts[key].isHeld = true
}

func (b *blueprint) remove(key string) {
	delete(b.parts, key)
	b.keys = slices.DeleteFunc(b.keys, func(other string) bool { return other == key })
}

// hasLeftovers reports whether an object of a kind that needs a further right may stay beyond the blueprint.
func (s *snapshot) hasLeftovers(b *blueprint) bool {
	for key, obj := range s.objects {
		if b.parts[key] == nil && !kinds.Of(obj).Granted && !kinds.IsKept(obj) {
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

func canaryObjects(v *version, plan *release.CanaryPlan, isRouted bool) []*build.Object {
	objects := slices.DeleteFunc(slices.Clone(v.Objects), func(o *build.Object) bool { return o.Role != build.Prerequisite })
	for _, o := range v.Canary.Objects() {
		switch {
		case o == v.Canary.Budget && !isRouted, o == v.Canary.Autoscaler && !plan.Scaled: // Two of them on one pod would both stop working.
		case !plan.Shared:
			objects = append(objects, o)
		case o == v.Canary.Apart:
			objects = append(objects, v.Canary.Shared)
		case o != v.Canary.Monitor: // The stable monitor finds shared pods.
			objects = append(objects, o)
		}
	}
	for _, run := range plan.Start {
		if o := v.Canary.Attempt(run, v.record.Release); o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}

// placeLedger finds room for the ledger's ConfigMap, which has the labels and annotations that the spec gives every object.
func (o *observer) placeLedger(b *blueprint, l *ledger.Ledger) {
	b.epoch, b.seal = o.sealOf(l)
	b.ledgerRefused = o.refusals.ledger
	workload, shared := o.workload, &v1beta1.AppSpec{}
	if v := cmp.Or(b.running, o.wanted); v != nil {
		workload, shared = v.Workload().Body, v.Spec
	}
	configMap := build.Ledger(shared, wire.Name(workload), b.seal, o.versions.params())
	if b.ledgerRefused == nil && health.Refused(o.call, configMap.Key) {
		b.ledgerRefused = ledgerRefused(health.Refusal(o.call))
	}
	// A running App's new config must not lose the last place in a quota to the ledger.
	yields := o.objects[configMap.Key] == nil && o.workload != nil && slices.ContainsFunc(b.keys, func(key string) bool {
		return kinds.Of(b.parts[key].Body) == kinds.ConfigMap && o.objects[key] == nil
	})
	switch {
	case workload == nil, b.ledgerRefused != nil, yields:
	case o.cluster.siteOf(configMap).conflict != nil:
		b.ledgerRefused = ledgerRefused(configMap.String() + " exists, and is not this App's")
	default:
		b.ledger = configMap
	}
}
