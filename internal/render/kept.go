package render

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A Kept is an object that the function neither brings up to date nor deletes. A ledger and a canary do not count.
type Kept struct {
	Kind, Name string
	// Why is the last reason that the function gave.
	Why string
	// Lasts is true if it is still kept in the end state.
	Lasts bool
}

// noteKept reads the reasons that each Workload step publishes, under the key of its workload.
func (c *Course) noteKept(out *outcome, applied map[string]*unstructured.Unstructured) {
	for i := range c.Kept {
		c.Kept[i].Lasts = false
	}
	for _, key := range slices.Sorted(maps.Keys(applied)) {
		u := applied[key]
		published := out.context.GetFields()[v1beta1.Group+"/"+u.GetAnnotations()[kinds.AnnotationStep]]
		why := textOf(published.GetStructValue().GetFields()["kept"], key)
		if _, own, _ := kinds.KeyOf(u.GetAnnotations()); why == "" || own.IsLedger() || own.IsCanary() {
			continue
		}
		kept := Kept{Kind: u.GetKind(), Name: u.GetName(), Why: why, Lasts: true}
		if i := slices.IndexFunc(c.Kept, kept.IsLike); i >= 0 {
			c.Kept[i] = kept
		} else {
			c.Kept = append(c.Kept, kept)
		}
	}
}

// IsLike reports whether both are about one object.
func (k Kept) IsLike(other Kept) bool { return k.Kind == other.Kind && k.Name == other.Name }
