package importer

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
)

// A Conversion is one workload and its objects as an App.
type Conversion struct {
	// Spec is as short as a person would write it. Explicit renders to the same objects, and leaves no name or port to a default.
	Spec, Explicit map[string]any
	// NotCarried says of each object that is not in the App why not.
	NotCarried map[manifest.ID]string
}

// Convert turns a workload and its objects, live or not and whoever owns them, into the spec of an App with the given name.
// It fails unless exactly one of the objects is a workload, and an App can hold that.
func Convert(renderer *render.Renderer, name string, all []*unstructured.Unstructured) (*Conversion, error) {
	objects := make([]*object, len(all))
	for i, u := range all {
		objects[i] = ownerless(u)
	}
	workloads := slices.DeleteFunc(slices.Clone(objects), func(o *object) bool { return !isWorkload(o) })
	if len(workloads) != 1 {
		return nil, fmt.Errorf("an App has one Deployment, StatefulSet, DaemonSet or CronJob, and here are %d", len(workloads))
	}
	workload := workloads[0]
	a := &app{renderer: renderer, name: name, namespace: workload.id.Namespace}
	if workload.wanted != nil {
		newIndex(objects).fill([]draft{{workload, a}}, objects)
	}
	if workload.app == nil {
		return nil, fmt.Errorf("%s: %s", workload.id, workload.obstacle)
	}
	c := &Conversion{Explicit: a.spec, NotCarried: map[manifest.ID]string{}}
	a.shorten()
	c.Spec = a.spec
	for _, o := range objects {
		switch {
		case o.app != nil:
		case o.obstacle != "":
			c.NotCarried[o.id] = o.obstacle
		default:
			c.NotCarried[o.id] = "an App does not take over this kind"
		}
	}
	return c, nil
}

// Differences names the fields in which a composed object departs from a live one.
// Owner references, server defaults and what the cluster has assigned do not count.
func Differences(live, composed *unstructured.Unstructured) ([]string, error) {
	o, err := prepared(live)
	if err != nil {
		return nil, err
	}
	return differences(o, composed)
}

// Plain returns an object of any kind as a manifest for any namespace: without what Differences does not count.
func Plain(live *unstructured.Unstructured) (map[string]any, error) {
	o, err := prepared(live)
	if err != nil {
		return nil, err
	}
	metadata := omit(child(o.wanted, "metadata"), "namespace")
	put(metadata, "labels", metadata["labels"])
	put(metadata, "annotations", metadata["annotations"])
	return join(o.wanted, fields{"metadata": metadata}), nil
}

func prepared(live *unstructured.Unstructured) (*object, error) {
	o := ownerless(live)
	if !kinds.Find(o.id.GroupKind).Imported {
		o.prepare(&kinds.Kind{APIVersion: live.GetAPIVersion()})
	}
	if o.wanted == nil {
		return nil, errors.New(o.obstacle)
	}
	return o, nil
}

func ownerless(u *unstructured.Unstructured) *object {
	d := &manifest.Document{Unstructured: *u.DeepCopy(), Source: "the cluster"}
	d.SetOwnerReferences(nil)
	return newObject(d)
}
