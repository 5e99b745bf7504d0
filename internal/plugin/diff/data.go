package diff

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/render"
)

func isKept(u *unstructured.Unstructured) bool {
	return u.GetAnnotations()[kinds.AnnotationKeptFor] != ""
}
func isUnused(u *unstructured.Unstructured) bool {
	return u.GetAnnotations()[kinds.AnnotationUnused] != ""
}

// compareData says what an edit does to kept objects and to Secrets.
func (ch *change) compareData(start render.Start, before, after *render.Course) (changesSecrets bool) {
	for _, u := range start.Objects {
		switch is := findLike(after.Objects, u); {
		case !isKept(u), is == nil:
		case isUnused(is) && !isUnused(u):
			ch.effect("leaves %s unused: it stays until you delete it", named(u))
		case isUnused(u) && !isUnused(is):
			ch.effect("uses %s again", named(u))
		}
	}
	changed := changedSecrets(start, before, after)
	for _, name := range changed {
		ch.effect("changes the data of Secret %s, and no rollback brings back a value that it replaces", name)
	}
	return len(changed) > 0
}

// lostData is for a Composition without a Workload step, the one change that has Crossplane delete kept objects.
func lostData(objects []*unstructured.Unstructured) (errs []error) {
	for _, u := range objects {
		if isKept(u) {
			errs = append(errs, fmt.Errorf(`it would delete %s with its data: keep a Workload step, with when: "false"`, named(u)))
		}
	}
	return errs
}

// changedSecrets compares what is applied, since a Secret is never printed with its data.
func changedSecrets(start render.Start, before, after *render.Course) (names []string) {
	if len(before.Applied) == 0 {
		return nil
	}
	old := before.Applied[len(before.Applied)-1]
	for key, is := range after.Applied[len(after.Applied)-1] {
		// Each side makes up its own values for one that the user may not read.
		isMadeUp := is.GetAnnotations()[kinds.AnnotationGenerated] != "" && !slices.ContainsFunc(start.Objects, func(u *unstructured.Unstructured) bool {
			return isLike(is)(u) && u.Object["data"] != nil
		})
		if was := old[key]; was != nil && is.GetKind() == kinds.Secret.Name && !isMadeUp && !reflect.DeepEqual(was.Object["data"], is.Object["data"]) {
			names = append(names, is.GetName())
		}
	}
	slices.Sort(names)
	return names
}

// forgetGenerated keeps a Secret that the user may not read from counting as lost.
func forgetGenerated(objects []*unstructured.Unstructured) {
	for _, u := range objects {
		unstructured.RemoveNestedField(u.Object, "metadata", "annotations", kinds.AnnotationSecrets)
	}
}

// judgeLive also asks the cluster what a render cannot know about the kinds in `objects`.
func (k *cluster) judgeLive(ch *change, course *render.Course) {
	if k.judge(ch, course); course == nil {
		return
	}
	for _, u := range course.Objects {
		if u.GetAnnotations()[kinds.AnnotationEntry] == "" {
			continue
		}
		switch mapping, err := k.client.Mapping(u.GroupVersionKind()); {
		case meta.IsNoMatchError(err):
			ch.effect("is held until the cluster has the kind %s in %s", u.GetKind(), u.GetAPIVersion())
		case err == nil && mapping.Scope.Name() == meta.RESTScopeNameRoot:
			ch.Error = "is refused: " + u.GetKind() + " is a cluster-wide kind, and an App holds nothing outside its namespace"
			ch.effect("%s", ch.Error)
		}
	}
}
