// Package importer turns plain manifests into Apps. It renders every App that
// it drafts, and an object joins one only if it comes back equal. Everything
// else passes through, so that nothing is lost and adoption restarts no pod.
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
)

// maxAppName is Crossplane's limit for a composite's name.
const maxAppName = 63

// convert drafts an App for each workload, and records on every object what became of it.
func convert(objects []*object, renderer *render.Renderer) *index {
	x := newIndex(objects)
	x.leaveSteered(objects)
	drafts := nameApps(objects, renderer)
	x.fill(drafts, objects)
	x.fillEntries(drafts, objects)
	inParallel(drafts, func(d draft) {
		if d.workload.app != nil {
			d.app.shorten()
		}
	})
	return x
}

// fill gives each draft its workload, and then the objects that serve it.
func (x *index) fill(drafts []draft, objects []*object) {
	inParallel(drafts, func(d draft) { d.app.take(d.workload, x.addWorkload) })

	for _, p := range parts {
		joining := map[*app][]*object{}
		for _, o := range objects {
			if o.id.GroupKind != p.kind || o.wanted == nil {
				continue
			}
			if o.serves = soleApp(o, p.users(x, o)); o.serves != nil && !o.bystander && o.mayGoWithApp() {
				joining[o.serves] = append(joining[o.serves], o)
			}
		}
		inParallel(drafts, func(d draft) {
			for _, o := range mainFirst(joining[d.app], d.workload.id.Name) {
				d.app.take(o, p.add)
			}
		})
	}
}

// A draft is a workload and the App that it may become.
type draft struct {
	workload *object
	app      *app
}

// nameApps names each App after its workload where that name is free and short enough.
func nameApps(objects []*object, renderer *render.Renderer) []draft {
	taken := map[[2]string]bool{}
	for _, o := range objects {
		if o.id.Group == v1beta1.Group {
			taken[[2]string{o.id.Namespace, o.id.Name}] = true
		}
	}
	var drafts []draft
	for _, o := range objects {
		if !isWorkload(o) || o.wanted == nil || o.bystander || !o.mayGoWithApp() {
			continue
		}
		name := o.id.Name
		for attempt := 1; len(name) > maxAppName || taken[[2]string{o.id.Namespace, name}]; attempt++ {
			suffix := "-" + strings.ToLower(o.id.Kind)
			if attempt > 1 {
				suffix += "-" + strconv.Itoa(attempt)
			}
			name = strings.TrimRight(o.id.Name[:min(len(o.id.Name), maxAppName-len(suffix))], ".-") + suffix
		}
		taken[[2]string{o.id.Namespace, name}] = true
		drafts = append(drafts, draft{o, &app{renderer: renderer, name: name, namespace: o.id.Namespace}})
	}
	return drafts
}

// addWorkload starts a spec. A workload that something scales leaves replicas to it.
func (x *index) addWorkload(spec fields, o *object) error {
	if scaler := x.scalers[o]; scaler != nil {
		autoscaling := fields{"external": true}
		fewest, set := fewestPods(scaler)
		if set {
			autoscaling["minReplicas"] = fewest
		}
		if replicas, _ := o.spec()["replicas"].(int64); replicas > max(fewest, 1) && !o.live {
			o.advise("spec.replicas: %d is not carried; %s sets the number of pods, so raise its minimum if you need that many", replicas, scaler.id)
		}
		delete(o.spec(), "replicas")
		spec["autoscaling"] = autoscaling
	}
	maps.Copy(spec, workloadSpec(o))
	return nil
}

// soleApp returns the App that an object belongs to, or records why there is none.
func soleApp(o *object, users []*object) *app {
	switch {
	case len(users) == 0:
		o.obstacle = "it belongs to no one workload of the input"
	case len(users) > 1:
		o.obstacle = fmt.Sprintf("it serves both %s and %s", users[0].id, users[1].id)
	case users[0].app == nil:
		o.obstacle = fmt.Sprintf("it serves %s, which is in no App", users[0].id)
	default:
		return users[0].app
	}
	return nil
}

// mainFirst puts first the object that is named like its workload, and headless Services last.
func mainFirst(objects []*object, name string) []*object {
	rank := func(o *object) int {
		switch {
		case o.id.Name == name:
			return 0
		case text(o.spec(), "clusterIP") == "None":
			return 2
		}
		return 1
	}
	slices.SortStableFunc(objects, func(a, b *object) int { return cmp.Compare(rank(a), rank(b)) })
	return objects
}

// readObjects refuses two versions of an object that an App could take, as in
// a base and its overlay, and counts exact copies once.
func readObjects(docs []*manifest.Document, include Include) ([]*object, error) {
	var objects []*object
	var errs []error
	seen := map[manifest.ID]*manifest.Document{}
	for _, d := range docs {
		first, o := seen[d.ID()], include.newObject(d)
		switch known := kinds.Find(d.ID().GroupKind).Imported || o.included; {
		case o.hook != nil:
			objects = append(objects, o)
		case first == nil || !known || d.GetName() == "":
			seen[d.ID()] = d
			objects = append(objects, o)
		case !reflect.DeepEqual(first.Object, d.Object):
			errs = append(errs, d.Errorf("differs from the same object in %s; import one, or the output of kustomize build", first.Source))
		}
	}
	return objects, errors.Join(errs...)
}

func inParallel(drafts []draft, work func(draft)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, d := range drafts {
		group.Go(func() error { work(d); return nil })
	}
	_ = group.Wait() // The functions above return no error.
}
