package diff

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

func isLike(u *unstructured.Unstructured) func(*unstructured.Unstructured) bool {
	return func(other *unstructured.Unstructured) bool {
		return other.GetKind() == u.GetKind() && other.GetName() == u.GetName()
	}
}

func findLike(objects []*unstructured.Unstructured, u *unstructured.Unstructured) *unstructured.Unstructured {
	if i := slices.IndexFunc(objects, isLike(u)); i >= 0 {
		return objects[i]
	}
	return nil
}

func named(u *unstructured.Unstructured) string { return u.GetKind() + " " + u.GetName() }

// current indexes objects so that two versions of a job or config meet. It leaves
// out the ledger, a canary, and the config that is kept only for a rollback or for old pods.
func current(objects []*unstructured.Unstructured) map[string]*unstructured.Unstructured {
	var specs []any
	for _, u := range objects {
		specs = append(specs, u.Object["spec"])
	}
	inUse, _ := json.Marshal(specs) // They were read from JSON.

	index := map[string]*unstructured.Unstructured{}
	for _, u := range objects {
		switch part := target.PartOf(u); {
		case part.Role == target.Ledger, part.OfCanary(), part.Role == target.Config && !strings.Contains(string(inUse), `"`+u.GetName()+`"`):
		case part.Versioned:
			index[fmt.Sprint(u.GetKind(), " ", part)] = u
		default:
			index[named(u)] = u
		}
	}
	return index
}

func (ch *change) compareObjects(start render.Start, old outcome, end []*unstructured.Unstructured, lookup lookup) {
	before, after := current(old.end), current(end)
	ids := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	slices.Sort(ids)
	var lesser []string
	for _, id := range slices.Compact(ids) {
		was, is := before[id], after[id]
		if is == nil && end == nil && isKept(was) { // The composite goes, and the namespace still owns it.
			ch.effect("leaves %s: it stays until you delete it", named(was))
			continue
		}
		text := patch(was, is)
		if text != "" {
			ch.Changed, ch.patches = true, append(ch.patches, text)
		}
		switch {
		case is == nil && findLike(end, was) == nil && findLike(start.Objects, was) != nil:
			ch.Deletes = append(ch.Deletes, was.GetKind()+"/"+was.GetName())
			ch.effect("deletes %s", named(was))
		case is == nil || is.GetKind() == "Job":
		case was != nil && target.PartOf(was).Step != target.PartOf(is).Step && !isKept(is):
			ch.Deletes, ch.RestartsPods = append(ch.Deletes, was.GetKind()+"/"+was.GetName()), ch.RestartsPods || rollsPods(is)
			ch.effect("deletes %s, and creates it again", named(was))
		case was == nil:
			lesser = append(lesser, ch.create(is, start, lookup))
		default:
			said := len(ch.Effects)
			ch.compareWorkloads(was, is, findLike(old.first, is), findLike(start.Objects, is))
			if text != "" && len(ch.Effects) == said {
				lesser = append(lesser, "changes "+named(is))
			}
		}
	}
	ch.Effects = append(ch.Effects, lesser...)
}

// create tells a new object from one that is taken over.
func (ch *change) create(u *unstructured.Unstructured, start render.Start, lookup lookup) string {
	existing := cmp.Or(findLike(start.Objects, u), lookup(u.GetAPIVersion(), u.GetKind(), u.GetNamespace(), u.GetName()))
	switch {
	case existing == nil:
		return "creates " + named(u)
	case target.Key(existing) != "":
		return "uses " + named(u) + " again"
	}
	if rollsPods(u) {
		// The first apply removes none of the earlier manager's labels and annotations.
		have, want := templateOf(existing), templateOf(u)
		if !includes(have.Labels, want.Labels) || !includes(have.Annotations, want.Annotations) || podsDiffer(existing, u) {
			ch.restart(u)
		}
	}
	return "adopts " + named(u)
}

// compareSteps names each Workload step that goes with all its objects, which a rename does too.
func (ch *change) compareSteps(before, after []*unstructured.Unstructured) {
	for _, u := range before {
		part := target.PartOf(u)
		remains := func(other *unstructured.Unstructured) bool {
			return target.PartOf(other).Step == part.Step && !isUnused(other)
		}
		if part.Role == target.Workload && !slices.ContainsFunc(after, remains) {
			ch.effect("deletes every object of the Workload step that runs %s, since that step is renamed, removed or switched off", named(u))
		}
	}
}
