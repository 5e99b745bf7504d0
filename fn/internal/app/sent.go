package app

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// What was last applied to an object has the patches of later steps, which would patch it again on every reconcile.
// So a kept object gets the spec that this step gave it, built once more from the record of its release.

// annotationPatched marks a Job whose pod a later step adds to.
const annotationPatched = v1beta1.Group + "/patched"

// A sentVersion is the objects of a release as they were sent.
type sentVersion struct {
	*build.App

	record *store.Record
}

// dropLaterPatches edits the bodies that come from the cluster.
func (o *observer) dropLaterPatches(plan *release.Plan, b *blueprint, out *output) {
	for key, it := range out.items {
		switch kind, observed := kinds.Of(it.body), o.objects[key]; {
		case observed == nil, !wire.Has(it.body, "spec"):
		case kind == kinds.Job:
			it.body = o.jobAsSent(key, it, b.parts[key])
		case it.kept == "":
		case kind.RunsPods():
			it.body = o.podsAsSent(key, it.body, observed)
		case o.hasOnlyItsSpec(key, plan, b):
			it.body = o.specAsSent(key, it.body)
		default:
			it.body = live.WithoutRepeats(it.body)
		}
	}
}

// hasOnlyItsSpec reports whether an object is kept for a hold, and has nothing that we added for old pods or a canary.
func (o *observer) hasOnlyItsSpec(key string, plan *release.Plan, b *blueprint) bool {
	isHeld := plan.Frozen || b.running == nil || b.running.blocked[key]
	isAtRest := o.facts.Main != nil && o.facts.Main.OldPods == 0 && len(plan.Ledger.Formers) == 0 && plan.Ledger.Canary == nil
	return isHeld && isAtRest && wire.Annotation(o.objects[key], annotationDrains) == ""
}

// asSent is for an object that is kept before there is a plan.
func (o *observer) asSent(key string, observed *structpb.Struct) *structpb.Struct {
	body := live.LastApplied(observed)
	switch kind := kinds.Of(observed); {
	case o.cluster.pending, kind == kinds.Job:
		return body
	case kind.RunsPods():
		return o.podsAsSent(key, body, observed)
	}
	return live.WithoutRepeats(body)
}

func (o *observer) podsAsSent(key string, body, observed *structpb.Struct) *structpb.Struct {
	if !wire.Has(observed, "metadata", "annotations", live.AnnotationSpecHash) {
		return o.specAsSent(key, body)
	}
	for _, v := range o.sentVersions() {
		own, hash := v.Find(key), v.record.Hashes[key]
		if shared := wire.Annotation(observed, annotationShared); o.isCanary(key) && v.Canary != nil {
			if own, hash = v.Canary.Apart, v.record.Workload+shared; shared != "" {
				own = v.Canary.Shared
			}
		}
		if own == nil || !store.HasSpec(observed, hash) {
			continue
		}
		sent := withPodOf(body, own.Body)
		if isEditedInGit := live.IsMoving(observed) && !live.HasSpecOf(observed, sent); !isEditedInGit {
			return live.ResetDefaults(sent, observed)
		}
	}
	return live.WithoutRepeats(body)
}

// specAsSent is for an object that has no hash. It must have all of the spec that it is to get.
func (o *observer) specAsSent(key string, body *structpb.Struct) *structpb.Struct {
	for _, v := range o.sentVersions() {
		if own := v.Find(key); own != nil && live.HasSpecOf(body, own.Body) {
			return wire.With(body, wire.Get(own.Body, "spec"), "spec")
		}
	}
	return live.WithoutRepeats(body)
}

// jobAsSent must give the very pod that the Job has. What that has beyond ours is a webhook's, which acts once, or a
// later step's, which acts again. Only the API server's refusal tells them apart, so the Job is marked once it has come.
func (o *observer) jobAsSent(key string, it *item, p *part) *structpb.Struct {
	observed := o.objects[key]
	_, isManaged := wire.Crossplane(observed)
	isPatched := isManaged && (health.Refused(o.call, key) || wire.Annotation(observed, annotationPatched) != "")
	if isCopy := it.kept != "" && !isManaged; !isPatched && !isCopy {
		return it.body
	}
	own := o.sentJob(key, p)
	switch {
	case own == nil, !live.HasSpecOf(it.body, own.Body): // A check may have started with another image.
		return it.body
	case isPatched:
		return store.Annotate(withPodOf(it.body, own.Body), map[string]string{annotationPatched: "true"})
	}
	return withPodOf(it.body, own.Body)
}

func (o *observer) sentJob(key string, p *part) *build.Object {
	if p != nil {
		return p.Object
	}
	check := wire.Annotation(o.objects[key], build.AnnotationCheck)
	for _, v := range o.sentVersions() {
		own := v.Find(key)
		if check != "" && v.Canary != nil {
			run := release.CheckRun{Name: check, Attempt: wire.Annotation(o.objects[key], ledger.AnnotationAttempt)}
			own = v.Canary.Attempt(run, v.record.Release)
		}
		if own != nil && own.Key == key {
			return own
		}
	}
	return nil
}

func withPodOf(body, own *structpb.Struct) *structpb.Struct {
	path := kinds.Of(body).InTemplate("spec")
	return wire.With(body, wire.Get(own, path...), path...)
}

// sentVersions builds the releases whose objects may be in the cluster, once.
func (o *observer) sentVersions() []sentVersion {
	if o.sent != nil || o.unknownSettings != nil { // Built without the settings, what they added would pass for a later step's patch.
		return o.sent
	}
	o.sent = []sentVersion{}
	workload := cmp.Or(o.workload, o.unlisted[o.in.Step.WorkloadKey()])
	o.rebuild(wire.Annotation(workload, store.AnnotationRecord), func(key string) *structpb.Struct { return cmp.Or(o.objects[key], o.unlisted[key]) })
	if l := o.memory.ledger; l != nil {
		for _, r := range slices.Compact(append(l.InPlay(), l.Latest())) {
			o.rebuild(string(o.memory.content(r.Record)), func(key string) *structpb.Struct { return o.configData(r, key) })
		}
	}
	return o.sent
}

// rebuild adds a release as it was recorded. Hardening is no part of a record, so it tries both ways, and the hashes say which it was.
func (o *observer) rebuild(text string, configMap func(key string) *structpb.Struct) {
	record := store.ParseRecord(text)
	written := record.Written(configMap)
	if written == nil || slices.ContainsFunc(o.sent, func(v sentVersion) bool { return v.record.Release == record.Release }) {
		return
	}
	spec := o.in.AsRecorded(store.WithSettings(written, record.Fields()))
	if spec == nil {
		return
	}
	params := o.versions.params()
	params.FirstRecipe = !record.Improved
	for range 2 {
		if app, errs := build.Build(spec.AppSpec, spec.Written, params); len(errs) == 0 {
			if v := (sentVersion{app, store.NewRecord(spec, app)}); v.record.Workload == record.Workload {
				o.sent = append(o.sent, v)
				return
			}
		}
		params.Harden = !params.Harden
	}
}
