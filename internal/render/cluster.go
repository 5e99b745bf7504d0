package render

import (
	"cmp"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

var crdKind = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}

// A Selector picks objects by name or by labels. No namespace means all.
type Selector struct {
	APIVersion  string            `json:"apiVersion"`
	Kind        string            `json:"kind"`
	Namespace   string            `json:"namespace"`
	Name        string            `json:"name"`
	MatchLabels map[string]string `json:"matchLabels"`
}

// A cluster stands in for the API server: it answers requirements from files.
type cluster struct {
	byID map[manifest.ID]*stored
	// lists has a kind's objects in a namespace under an ID without a name,
	// and those of all namespaces under the namespace anyNamespace.
	lists map[manifest.ID][]*stored
	// lookup, if set, answers for the names that the files lack, and live for a step's own requirements.
	lookup func(apiVersion, kind, namespace, name string) *unstructured.Unstructured
	live   func(Selector) (found []unstructured.Unstructured, known bool)
}

const anyNamespace = "*"

type stored struct {
	id     manifest.ID
	labels labels.Set
	object *structpb.Struct
}

// newCluster stores docs. Of two with one identity the later counts.
func newCluster(docs []*manifest.Document) (*cluster, error) {
	c := &cluster{byID: map[manifest.ID]*stored{}, lists: map[manifest.ID][]*stored{}}
	for _, d := range docs {
		object, err := structpb.NewStruct(d.Object)
		if err != nil {
			return nil, d.Errorf("%w", err)
		}
		c.byID[d.ID()] = &stored{id: d.ID(), labels: d.GetLabels(), object: object}
	}
	for id, s := range c.byID {
		for _, namespace := range []string{id.Namespace, anyNamespace} {
			list := manifest.ID{GroupKind: id.GroupKind, Namespace: namespace}
			c.lists[list] = append(c.lists[list], s)
		}
	}
	return c, nil
}

// fetch answers one selector. An object without a namespace is in whichever
// namespace is asked for, as it would be after kubectl apply -n.
func (c *cluster) fetch(s Selector) *fnv1.Resources {
	kind := schema.FromAPIVersionAndKind(s.APIVersion, s.Kind).GroupKind()
	var found []*stored
	switch one := cmp.Or(c.byID[manifest.ID{GroupKind: kind, Namespace: s.Namespace, Name: s.Name}], c.byID[manifest.ID{GroupKind: kind, Name: s.Name}]); {
	case s.Kind == "Service" && s.Namespace == metav1.NamespaceDefault && s.Name == v1beta1.ClusterService: // So the function checks no rights.
	case s.Name == "":
		found = c.list(kind, s)
	case one != nil:
		found = append(found, one)
	case c.lookup != nil:
		found = c.lookUp(kind, s)
	case kind == crdKind:
		found = append(found, &stored{object: installedCRD(s.Name)})
	}
	answer := &fnv1.Resources{}
	for _, one := range found {
		answer.Items = append(answer.Items, &fnv1.Resource{Resource: one.in(s.Namespace)})
	}
	return answer
}

// lookUp takes a CRD that comes without a spec as installed: those who may not read it still see its kind.
func (c *cluster) lookUp(kind schema.GroupKind, s Selector) []*stored {
	u := c.lookup(s.APIVersion, s.Kind, s.Namespace, s.Name)
	switch {
	case u == nil:
		return nil
	case kind == crdKind && u.Object["spec"] == nil:
		return []*stored{{object: installedCRD(s.Name)}}
	}
	object, _ := structpb.NewStruct(u.Object) // Cannot fail: it was read from JSON or YAML.
	return []*stored{{id: manifest.IDOf(u), object: object}}
}

func (c *cluster) list(kind schema.GroupKind, s Selector) []*stored {
	found := slices.Clone(c.lists[manifest.ID{GroupKind: kind, Namespace: cmp.Or(s.Namespace, anyNamespace)}])
	if s.Namespace != "" {
		found = append(found, c.lists[manifest.ID{GroupKind: kind}]...)
	}
	wanted := labels.SelectorFromValidatedSet(s.MatchLabels)
	found = slices.DeleteFunc(found, func(one *stored) bool { return !wanted.Matches(one.labels) })
	slices.SortFunc(found, func(a, b *stored) int {
		return strings.Compare(a.id.Namespace+"/"+a.id.Name, b.id.Namespace+"/"+b.id.Name)
	})
	return found
}

// in returns the object, put into a namespace if it has none.
func (s *stored) in(namespace string) *structpb.Struct {
	if s.id.Namespace != "" || namespace == "" {
		return s.object
	}
	object := proto.CloneOf(s.object)
	if metadata := object.GetFields()["metadata"].GetStructValue(); metadata != nil {
		metadata.Fields["namespace"] = structpb.NewStringValue(namespace)
	}
	return object
}

// installedCRD is the answer for an optional kind's CRD that --required lacks.
func installedCRD(name string) *structpb.Struct {
	plural, group, _ := strings.Cut(name, ".")
	crd, _ := structpb.NewStruct(map[string]any{ // Cannot fail: the name came in a message, so it is UTF-8.
		"apiVersion": crdKind.WithVersion("v1").GroupVersion().String(),
		"kind":       crdKind.Kind,
		"metadata":   map[string]any{"name": name},
		"spec": map[string]any{
			"group":    group,
			"names":    map[string]any{"plural": plural},
			"versions": []any{map[string]any{"name": "v1", "served": true, "storage": true}},
		},
		"status": map[string]any{"conditions": []any{map[string]any{"type": "Established", "status": "True"}}},
	})
	return crd
}
