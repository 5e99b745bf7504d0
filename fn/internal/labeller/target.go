package labeller

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

// A reference names an object.
type reference struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
}

func referenceTo(obj *structpb.Struct) reference {
	return reference{
		APIVersion: wire.String(obj, "apiVersion"), Kind: wire.String(obj, "kind"),
		Namespace: wire.String(obj, "metadata", "namespace"), Name: wire.Name(obj),
	}
}

func (r reference) String() string {
	return r.Kind + " " + strings.TrimPrefix(r.Namespace+"/"+r.Name, "/")
}

func (r reference) key() string {
	return strings.Join([]string{"label", r.APIVersion, r.Kind, r.Namespace, r.Name}, "/")
}

// targets returns each object that the step was given once, in a stable order. Those on their way out are left alone.
func targets(c *call.Call) []*structpb.Struct {
	var out []*structpb.Struct
	seen := map[reference]bool{}
	for _, key := range slices.Sorted(maps.Keys(c.Request.GetRequiredResources())) {
		items, _ := c.Required(key)
		for _, obj := range items {
			if ref := referenceTo(obj); ref.Name != "" && !seen[ref] && !wire.Deleting(obj) {
				seen[ref] = true
				out = append(out, obj)
			}
		}
	}
	return out
}

// desiredKeys indexes what earlier steps want to apply.
func desiredKeys(c *call.Call) map[reference]string {
	keys := map[reference]string{}
	resources := c.Request.GetDesired().GetResources()
	for _, key := range slices.Sorted(maps.Keys(resources)) {
		keys[referenceTo(resources[key].GetResource())] = key
	}
	return keys
}

// patch holds the labels and no more. With the uid, the API server refuses it
// if the object is gone, where it would otherwise create one.
func patch(obj *structpb.Struct, labels map[string]string) *structpb.Struct {
	ref := referenceTo(obj)
	return wire.Encode(&metav1.PartialObjectMetadata{
		TypeMeta: metav1.TypeMeta{APIVersion: ref.APIVersion, Kind: ref.Kind},
		ObjectMeta: metav1.ObjectMeta{
			Name: ref.Name, Namespace: ref.Namespace, UID: types.UID(wire.String(obj, "metadata", "uid")), Labels: labels,
		},
	})
}

// addLabels puts the labels into an earlier step's apply of the same object.
// An Operation applies as one field manager, so two applies would erase each other.
func addLabels(earlier, obj *structpb.Struct, labels map[string]string) *structpb.Struct {
	for key, value := range labels {
		earlier = wire.With(earlier, structpb.NewStringValue(value), "metadata", "labels", key)
	}
	return wire.With(earlier, wire.Get(obj, "metadata", "uid"), "metadata", "uid")
}
