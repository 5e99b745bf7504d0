package adopt

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
)

// annotationOrigin holds an adopted object's origin.
const annotationOrigin = v1beta1.Group + "/adopted-from"

// An origin is what disown needs to undo an adoption.
type origin struct {
	App string `json:"app"`
	// Release is the Helm release, as namespace/name.
	Release string           `json:"release,omitempty"`
	Manager managers.Manager `json:"manager,omitzero"`
	// Kinds, on a workload, are those in its App's objects. An interrupted adoption may leave no App to tell.
	Kinds []schema.GroupKind `json:"kinds,omitempty"`
	// Spec, on a workload, is a hash of its App's spec as adopt has written it.
	Spec string `json:"spec,omitempty"`
	// Revision is that of Git at the adoption, if later removals from the old manifest may not reach the object.
	Revision string `json:"revision,omitempty"`
	// Kept is set if the object outlives its App, as it would have outlived its manifest.
	Kept bool `json:"kept,omitempty"`
	// Labels and Annotations have the earlier value of each key that was changed, and "" for one that was added.
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// originOf returns the zero value for an object that has none.
func originOf(o *object) (from origin) {
	if json.Unmarshal([]byte(o.GetAnnotations()[annotationOrigin]), &from) != nil {
		return origin{}
	}
	return from
}

func (from origin) saveOn(o *object) {
	text, _ := json.Marshal(from) // It holds only strings.
	setAnnotation(o, annotationOrigin, string(text))
}

// undoably makes a change of labels and annotations, and saves their earlier values in the origin.
func undoably(o *object, change func()) {
	from, labels, annotations := originOf(o), o.GetLabels(), o.GetAnnotations()
	change()
	from.Labels = withEarlier(from.Labels, labels, o.GetLabels())
	from.Annotations = withEarlier(from.Annotations, annotations, o.GetAnnotations())
	from.saveOn(o)
}

func withEarlier(saved, before, after map[string]string) map[string]string {
	earlier := map[string]string{}
	for _, key := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
		if before[key] != after[key] {
			earlier[key] = before[key]
		}
	}
	maps.Copy(earlier, saved)
	return earlier
}

// consent lets an App take an object over.
func consent(o *object, a *app, r *release, owners namespaces) {
	from := originOf(o)
	if slices.Contains(workloadKinds, manifest.KindOf(o)) {
		if from.Kinds = importer.EntryKinds(a.manifest.Object); !a.exists || a.redrafted {
			from.Spec = specHash(a.manifest)
		}
	}
	if from.App == "" {
		from.Manager, from.Revision = managers.Author(o.GetManagedFields()), a.revision
	}
	if from.App = a.manifest.GetName(); r != nil {
		from.Release = r.String()
	}
	if from.Kept = from.Kept || isSpared(o); from.Kept {
		owners.addTo(o)
	}
	from.saveOn(o)
	setAnnotation(o, v1beta1.AnnotationAdoptBy, from.App)
}

func specHash(app *object) string {
	text, _ := json.Marshal(app.Object["spec"]) // It came from JSON.
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

// The marks by which Helm knows its objects, and kubectl apply --prune its own.
var (
	helmLabels         = []string{"helm.sh/chart", "app.kubernetes.io/managed-by"}
	helmAnnotations    = []string{"meta.helm.sh/release-name", "meta.helm.sh/release-namespace"}
	kubectlLabels      = []string{"applyset.kubernetes.io/part-of"}
	kubectlAnnotations = []string{corev1.LastAppliedConfigAnnotation}
)

// clearMarks removes those that the App does not set itself.
func clearMarks(o *object) {
	labels, annotations := kubectlLabels, kubectlAnnotations
	if moveOf(o).Argo {
		annotations = nil // Until the move is finished, Argo CD needs it to remove what leaves the old manifest.
	}
	if originOf(o).Release != "" {
		labels, annotations = slices.Concat(labels, helmLabels), slices.Concat(annotations, helmAnnotations)
	}
	undoably(o, func() {
		for _, key := range labels {
			if !managers.CrossplaneSets(o.GetManagedFields(), "labels", key) {
				setLabel(o, key, "")
			}
		}
		for _, key := range annotations {
			if !managers.CrossplaneSets(o.GetManagedFields(), "annotations", key) {
				setAnnotation(o, key, "")
			}
		}
	})
}

// unmark takes off what Crossplane, the function and adopt have put on an object, all but its origin and its guards.
func unmark(o *object) {
	for _, key := range []string{"crossplane.io/composite", "crossplane.io/claim-name", "crossplane.io/claim-namespace", kinds.LabelKept} {
		setLabel(o, key, "")
	}
	for key := range o.GetAnnotations() {
		isOurs := key == "crossplane.io/composition-resource-name" || strings.HasPrefix(key, v1beta1.Group+"/")
		if isOurs && key != annotationOrigin && key != kinds.AnnotationMove {
			setAnnotation(o, key, "")
		}
	}
	from := originOf(o)
	for key, value := range from.Labels {
		setLabel(o, key, value)
	}
	for key, value := range from.Annotations {
		setAnnotation(o, key, value)
	}
}

// setLabel and setAnnotation remove a key that is set to "".
func setLabel(o *object, key, value string) { o.SetLabels(with(o.GetLabels(), key, value)) }
func setAnnotation(o *object, key, value string) {
	o.SetAnnotations(with(o.GetAnnotations(), key, value))
}

func with(entries map[string]string, key, value string) map[string]string {
	if entries == nil {
		entries = map[string]string{}
	}
	if entries[key] = value; value == "" {
		delete(entries, key)
	}
	if len(entries) == 0 {
		return nil
	}
	return entries
}
