package render

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// observedObjects sorts the documents of --observed by the input that they belong to.
type observedObjects struct {
	// byOwner has composed objects under the name of their claim or composite.
	byOwner map[string][]*manifest.Document
	// loose has those that do not name both an owner and their key.
	loose map[manifest.ID]*manifest.Document
	// composites has those that --xr printed, for their status.
	composites map[manifest.ID]*manifest.Document
}

// sortObserved indexes docs. If sole is the only input, every object with a
// key is its own, unless the files tell its objects from other composites'.
func sortObserved(docs []*manifest.Document, sole *manifest.Document, c *catalog) *observedObjects {
	o := &observedObjects{
		byOwner:    map[string][]*manifest.Document{},
		loose:      map[manifest.ID]*manifest.Document{},
		composites: map[manifest.ID]*manifest.Document{},
	}
	named := sole != nil && slices.ContainsFunc(docs, func(d *manifest.Document) bool {
		return keyOf(d) != "" && ownerOf(d) == inputName(sole)
	})
	for _, d := range docs {
		owner := ownerOf(d)
		if sole != nil && (owner == "" || !named) {
			owner = inputName(sole)
		}
		switch {
		case keyOf(d) != "" && owner != "":
			o.byOwner[owner] = append(o.byOwner[owner], d)
		case c.composes(d.ID().GroupKind):
			o.composites[d.ID()] = d
		default:
			o.loose[d.ID()] = d
		}
	}
	if sole != nil && !named { // They are its own even if they name another kind or namespace.
		o.byOwner[""] = o.byOwner[inputName(sole)]
	}
	return o
}

func keyOf(d *manifest.Document) string { return d.GetAnnotations()[kinds.AnnotationKey] }

// ownerOf returns the name of an object's claim, or else of its composite.
func ownerOf(d *manifest.Document) string {
	var controller string
	if ref := metav1.GetControllerOf(d); ref != nil {
		controller = ref.Name
	}
	labels := d.GetLabels()
	return cmp.Or(labels[labelClaimName], controller, labels[labelComposite])
}

// inputName is the name by which an input's objects refer to it.
func inputName(d *manifest.Document) string {
	return cmp.Or(d.GetLabels()[labelClaimName], d.GetName())
}

// of returns an input's objects by key, and the namespace that they name.
func (o *observedObjects) of(input *manifest.Document, compositeKind string) (byKey map[string]*manifest.Document, namespace string, err error) {
	docs, all := o.byOwner[""]
	if !all {
		docs = o.byOwner[inputName(input)]
	}
	wanted := cmp.Or(input.GetNamespace(), input.GetLabels()[labelClaimNamespace])
	byKey = map[string]*manifest.Document{}
	for _, d := range docs {
		controller := metav1.GetControllerOf(d)
		otherKind := controller != nil && controller.Kind != compositeKind
		otherNamespace := wanted != "" && d.GetNamespace() != "" && d.GetNamespace() != wanted
		if !all && (otherKind || otherNamespace) {
			continue
		}
		if first := byKey[keyOf(d)]; first != nil {
			return nil, "", d.Errorf("has the %s %q, as %s has; label each with its %s", kinds.AnnotationKey, keyOf(d), first, labelComposite)
		}
		byKey[keyOf(d)], namespace = d, cmp.Or(namespace, d.GetNamespace())
	}
	return byKey, namespace, nil
}

// find looks for an object in an index, with its namespace and then without.
func find(index map[manifest.ID]*manifest.Document, u *unstructured.Unstructured) *manifest.Document {
	id := manifest.IDOf(u)
	return cmp.Or(index[id], index[manifest.ID{GroupKind: id.GroupKind, Name: id.Name}])
}
