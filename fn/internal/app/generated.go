package app

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A generated value is made once. So that a Secret that vanishes is not taken for a new one, other objects note which values have existed.

// generated is by the name of the Secret.
type generated map[string]live.Rotations

// notesGenerated reports whether an object carries the note.
func notesGenerated(own kinds.Key, obj *structpb.Struct) bool {
	return own.IsWorkload() || own.IsLedger() || kinds.Of(obj) == kinds.Claim
}

// observeGenerated adds what the Secrets say to the notes. It returns nil for an App that has neither.
func observeGenerated(objects map[string]*structpb.Struct) (all generated) {
	add := func(name string, rotations live.Rotations) {
		if all == nil {
			all = generated{}
		}
		if all[name] == nil {
			all[name] = live.Rotations{}
		}
		for key, rotation := range rotations {
			all[name][key] = max(all[name][key], rotation)
		}
	}
	for _, obj := range objects {
		var noted generated
		if text := wire.Annotation(obj, kinds.AnnotationSecrets); text != "" && json.Unmarshal([]byte(text), &noted) == nil {
			for name, rotations := range noted {
				add(name, rotations)
			}
		}
		if wire.Annotation(obj, kinds.AnnotationGenerated) != "" {
			add(wire.Name(obj), live.RotationsOf(obj))
		}
	}
	return all
}

// recallGenerated adds the notes of the data that an App is about to take back.
func (o *observer) recallGenerated() {
	var objects map[string]*structpb.Struct
	for _, object := range o.wanted.objects() {
		if !object.Kept || o.objects[object.Key] != nil {
			continue
		}
		if found := o.cluster.find(object).live; found != nil {
			if objects == nil {
				objects = maps.Clone(o.objects)
			}
			objects[object.Key] = found
		}
	}
	if objects != nil {
		o.generated = observeGenerated(objects)
		o.cluster.generated = o.generated
	}
}

// lostValues names the values that a Secret has had and lacks, unless the spec asks for new ones.
func (c *cluster) lostValues(o *build.Object, at site) *reasons.Finding {
	var lost, fixes []string
	for _, value := range o.Generate {
		rotation, hasExisted := c.generated[o.Name()][value.Key]
		if isThere := at.exists() && wire.Has(at.live, "data", value.Key); hasExisted && !isThere && value.Rotation <= rotation {
			lost, fixes = append(lost, value.Key), append(fixes, fmt.Sprintf("%d for %s", rotation+1, value.Key))
		}
	}
	// A render shows a Secret without its data, and may be given its own output.
	if len(lost) == 0 || at.exists() && !c.isReal() {
		return nil
	}
	return &reasons.Finding{Reason: v1beta1.ReasonSecretLost, Text: fmt.Sprintf(
		"%s has lost its generated %s, and a new value might not open the App's data: restore it from a backup, or, to get a new value, set rotation to %s",
		o, strings.Join(lost, " and "), strings.Join(fixes, " and "))}
}

// noteGenerated forgets a Secret that neither the spec nor the running release has, so that its owner can delete it and start anew.
func (c *composer) noteGenerated() {
	if c.plan.Frozen || c.s.generated == nil {
		return
	}
	note := generated{}
	for name, rotations := range c.s.generated {
		has := func(o *build.Object) bool { return o.Generate != nil && o.Name() == name }
		if c.s.wanted == nil || slices.ContainsFunc(slices.Concat(c.s.wanted.Objects, c.running.objects()), has) {
			note[name] = rotations
		}
	}
	var text []byte
	if len(note) > 0 {
		text, _ = json.Marshal(note) // It is a map of numbers.
	}
	for key, it := range c.items {
		if notesGenerated(c.s.own(key), it.body) {
			it.body = store.Annotate(it.body, map[string]string{kinds.AnnotationSecrets: string(text)})
		}
	}
}
