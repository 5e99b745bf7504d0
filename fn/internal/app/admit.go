package app

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// admit looks up the objects that are not composed yet, since Crossplane would
// take over whatever has their names. It returns those that may be sent.
func (r *run) admit(objects []*build.Object) (admitted []*build.Object, conflict *build.Remark) {
	var conflicts []build.Remark
	for _, o := range objects {
		if r.Observed(o.Key) == nil {
			if !r.served(o) {
				continue
			}
			existing := r.lookup(o.APIVersion, o.Kind, r.namespace, o.Name())
			if refusal := r.mayTake(o, existing); refusal != nil {
				conflicts = append(conflicts, *refusal)
				continue
			}
			r.existing[o.Key] = existing
		}
		admitted = append(admitted, o)
	}
	return admitted, joined(conflicts)
}

func (r *run) lookup(apiVersion, kind, namespace, name string) *structpb.Struct {
	obj, fetched := r.Lookup(apiVersion, kind, namespace, name)
	r.pending = r.pending || !fetched
	return obj
}

// served reports whether the cluster has an object's kind. Asking for an unknown kind fails the whole reconcile.
func (r *run) served(o *build.Object) bool {
	if o.CRD == "" {
		return true
	}
	crd := r.lookup("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", o.CRD)
	_, version, _ := strings.Cut(o.APIVersion, "/")
	versions := wire.List(crd, "spec", "versions")
	if crd != nil && wire.String(wire.Condition(crd, "Established"), "status") != "False" &&
		(versions == nil || wire.Bool(wire.Find(versions, "name", version), "served")) {
		return true
	}
	r.unapplied = append(r.unapplied, build.Remark{
		Reason: v1beta1.ReasonMissingCRD, Text: fmt.Sprintf("%s is left out: install the CRD %s, with version %s", o, o.CRD, version),
	})
	return false
}

// mayTake says why an existing object must be left alone, or returns nil.
func (r *run) mayTake(o *build.Object, existing *structpb.Struct) *build.Remark {
	if existing == nil {
		return nil
	}
	refuse := func(reason, format string, args ...any) *build.Remark {
		return &build.Remark{Reason: reason, Text: o.String() + " " + fmt.Sprintf(format, args...)}
	}
	controller, owner := live.Controller(existing), r.Owner().Name
	uid := wire.String(r.Composite(), "metadata", "uid")
	switch {
	case controller != nil && uid != "" && wire.String(controller, "uid") == uid:
		for _, observed := range r.Request.GetObserved().GetResources() {
			if is(observed.GetResource(), o) {
				return refuse(v1beta1.ReasonNameConflict, "belongs to another step of the pipeline: give one of them another name")
			}
		}
		return nil // Ours, and Crossplane's cache is behind.
	case controller != nil:
		return refuse(v1beta1.ReasonNameConflict, "already exists, and belongs to %s %s: choose another name", wire.String(controller, "kind"), wire.String(controller, "name"))
	case wire.Annotation(existing, v1beta1.AnnotationAdoptBy) != owner:
		return refuse(v1beta1.ReasonNameConflict, "already exists: choose another name, or let it be taken over with kubectl annotate --overwrite -n %s %s %s %s=%s",
			r.namespace, strings.ToLower(o.Kind), o.Name(), v1beta1.AnnotationAdoptBy, owner)
	}
	if obstacles := live.Obstacles(o, existing); len(obstacles) > 0 {
		return refuse(v1beta1.ReasonAdoptionRefused, "cannot be adopted: %s", strings.Join(obstacles, "; "))
	}
	return nil
}

// joined makes one remark of several, with the reason of the first. It returns nil for none.
func joined(all []build.Remark) *build.Remark {
	if len(all) == 0 {
		return nil
	}
	var texts []string
	for _, remark := range all {
		if !slices.Contains(texts, remark.Text) {
			texts = append(texts, remark.Text)
		}
	}
	return &build.Remark{Reason: all[0].Reason, Text: strings.Join(texts, "; ")}
}
