package labeller

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

type rule struct {
	v1beta1.LabelRule

	selector labels.Selector
}

type rules []rule

// compile takes rules that have passed validation.
func compile(in []v1beta1.LabelRule) rules {
	out := make(rules, len(in))
	for i, r := range in {
		out[i] = rule{LabelRule: r, selector: labels.Everything()}
		if r.Match.LabelSelector == nil {
			continue
		}
		var err error
		if out[i].selector, err = metav1.LabelSelectorAsSelector(r.Match.LabelSelector); err != nil {
			out[i].selector = labels.Nothing()
		}
	}
	return out
}

// covers tests what no rule can change: the namespace and the annotations.
func (r rule) covers(metadata *structpb.Struct) bool {
	namespace := wire.String(metadata, "namespace")
	if slices.Contains(r.Match.ExcludeNamespaces, namespace) || len(r.Match.Namespaces) > 0 && !slices.Contains(r.Match.Namespaces, namespace) {
		return false
	}
	for _, want := range r.Match.Annotations {
		if got := wire.Get(metadata, "annotations", want.Key); got == nil || want.Value != nil && got.GetStringValue() != *want.Value {
			return false
		}
	}
	return true
}

// A verdict is what the rules make of one object.
type verdict struct {
	matched bool
	// settles is false if the rules keep undoing each other.
	settles bool
	// wrong holds the labels to set: those that are missing or have another value.
	wrong map[string]string
}

// judge applies the rules until they change nothing more. A label can make
// another rule match, and each write starts another Operation.
func (rs rules) judge(metadata *structpb.Struct) verdict {
	rs = slices.DeleteFunc(slices.Clone(rs), func(r rule) bool { return !r.covers(metadata) })
	original := labels.Set{}
	for key, value := range wire.Object(metadata, "labels").GetFields() {
		original[key] = value.GetStringValue()
	}
	var v verdict
	current := original
	for range len(rs) + 1 {
		next := maps.Clone(current)
		for _, r := range rs {
			if r.selector.Matches(current) {
				v.matched = true
				maps.Copy(next, r.Labels)
			}
		}
		if v.settles = maps.Equal(next, current); v.settles {
			maps.DeleteFunc(next, func(key, value string) bool { return original.Has(key) && original[key] == value })
			v.wrong = next
			break
		}
		current = next
	}
	return v
}
