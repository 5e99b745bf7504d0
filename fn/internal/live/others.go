package live

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const maxListedFields = 10

// OwnedByOthers names the fields of an observed object that the spec lacks, and
// that stay because its earlier manager, or an edit by hand, owns them.
func OwnedByOthers(desired, observed *structpb.Struct) (findings []string) {
	crossplane, ok := wire.Crossplane(observed)
	if !ok || kinds.Of(observed) == kinds.Claim { // What others have put in a claim binds it to its volume, and cannot change.
		return nil
	}
	adopted := wire.Annotation(observed, v1beta1.AnnotationAdoptBy) != ""
	for _, m := range wire.Managers(observed) {
		byHand := strings.HasPrefix(m.Name, "kubectl") || m.Name == "helm"
		// Metadata alone is anyone's to add, unless kubectl rollout undo has brought back an old revision's annotations.
		byUndo := m.Name == "kubectl"
		if m.IsCrossplane() || m.Subresource != "" || !m.Owns("spec") && !byUndo || !adopted && !byHand {
			continue
		}
		if paths := beyond(desired, observed, m.Set(), crossplane.Set()); len(paths) > 0 {
			findings = append(findings,
				fmt.Sprintf("%s has fields that the spec lacks, held by the field manager %q: %s. Add them to the spec, or remove them with kubectl edit",
					Describe(observed), m.Name, listed(paths)))
		}
	}
	return findings
}

// beyond returns the fields that only another manager owns, and that applying desired will not take over.
// For a list item that only that manager owns, it returns the item and not its fields.
func beyond(desired, obj *structpb.Struct, theirs, ours *fieldpath.Set) (paths []string) {
	theirs.Leaves().Difference(ours).Iterate(func(path fieldpath.Path) {
		for i, step := range path {
			switch {
			case unremarkable(obj, path[:i+1]):
				return
			case wire.At(desired, path[:i+1]) != nil:
			case i == len(path)-1 && !ownsWithin(ours, path), step.Key != nil && !ownsWithin(ours, path[:i+1]):
				paths = append(paths, pathText(path[:i+1]))
				return
			}
		}
	})
	return paths
}

func ownsWithin(set *fieldpath.Set, path fieldpath.Path) bool {
	below := set
	for _, step := range path {
		below = below.WithPrefix(step)
	}
	return set.Has(path) || !below.Empty()
}

// Dropped names the fields that were applied and that the object lacks, as when their feature gate is off.
func Dropped(desired, observed *structpb.Struct) (findings []string) {
	if observed == nil || covers(wire.Get(observed, "spec"), wire.Get(desired, "spec")) {
		return nil
	}
	crossplane, _ := wire.Crossplane(observed)
	var paths []string
	crossplane.Set().Leaves().Iterate(func(path fieldpath.Path) {
		if v := wire.At(desired, path); !wire.IsNull(v) && !wire.IsZero(v) && wire.IsNull(wire.At(observed, path)) {
			paths = append(paths, pathText(path))
		}
	})
	if len(paths) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the API server dropped %s of %s: its feature gate is off. Remove it from the spec, or have the gate turned on",
		listed(paths), Describe(observed))}
}

// pathText spells a path as in spec.containers[app].env[URL].
func pathText(path fieldpath.Path) string {
	var text strings.Builder
	for _, step := range path {
		if step.Key == nil {
			text.WriteString(step.String())
			continue
		}
		var values []string
		for _, key := range *step.Key {
			values = append(values, fmt.Sprint(key.Value.Unstructured()))
		}
		text.WriteString("[" + strings.Join(values, "/") + "]")
	}
	return strings.TrimPrefix(text.String(), ".")
}

func listed(paths []string) string {
	slices.Sort(paths)
	if paths = slices.Compact(paths); len(paths) > maxListedFields {
		paths = append(paths[:maxListedFields], "more")
	}
	return strings.Join(paths, ", ")
}

// Describe names an object by its kind and name.
func Describe(obj *structpb.Struct) string { return wire.String(obj, "kind") + " " + wire.Name(obj) }

// leftToOthers are the fields that are never reported, because an App does not manage them or their defaults vary.
var leftToOthers = []string{
	"replicas", "serviceAccount", "clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "nodePort", "targetPort", "policyTypes",
	"policies", "ownerReferences", "finalizers", "status", "deprecated.daemonset.template.generation",
}

var bookkeepingPrefixes = []string{
	"kubectl.kubernetes.io", "deployment.kubernetes.io", "meta.helm.sh", "kustomize.toolkit.fluxcd.io", "argocd.argoproj.io", v1beta1.Group,
}

func isBookkeeping(key string) bool {
	prefix, _, _ := strings.Cut(key, "/")
	return slices.Contains(bookkeepingPrefixes, prefix)
}

// unremarkable is true for a value that nobody chose. The API server credits its defaults to whoever created the object.
func unremarkable(obj *structpb.Struct, path fieldpath.Path) bool {
	v, last := wire.At(obj, path), len(path)-1
	if wire.IsNull(v) || path[last].FieldName == nil {
		return wire.IsNull(v) || wire.IsZero(v)
	}
	var names []string
	for _, step := range path {
		if step.FieldName != nil {
			names = append(names, *step.FieldName)
		}
	}
	name := *path[last].FieldName
	if slices.Contains(leftToOthers, name) || isBookkeeping(name) {
		return true
	}
	isDefault, hasDefault := kinds.Of(obj).IsDefault(names, wire.At(obj, path[:last]).GetStructValue())
	replacesDefault := hasDefault && v.GetStructValue() == nil // As 0 does in maxUnavailable.
	return isDefault || wire.IsZero(v) && !replacesDefault
}
