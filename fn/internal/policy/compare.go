package policy

import (
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A value is a part of the enforced spec.
type value struct {
	*structpb.Value

	// path is its place in that spec.
	path     string
	t        reflect.Type
	mergeKey string
}

// at follows a path of fields, or of a map's keys.
func (v value) at(path ...string) value {
	for _, name := range path {
		next := value{Value: wire.Get(v.GetStructValue(), name), path: strings.TrimPrefix(v.path+"."+name, ".")}
		if t := wire.Deref(v.t); t.Kind() == reflect.Map {
			next.t = t.Elem()
		} else {
			f := wire.SchemaOf(t).Field(name)
			next.t, next.mergeKey = f.Type, f.MergeKey
		}
		v = next
	}
	return v
}

func (v value) isSet() bool { return !wire.IsNull(v.Value) }

// keeping returns an object with only the fields that pass a test.
func (v value) keeping(keep func(name string) bool) value {
	kept := wire.Copy(nil)
	for name, field := range v.GetStructValue().GetFields() {
		if keep(name) {
			kept.Fields[name] = field
		}
	}
	v.Value, v.t = structpb.NewStructValue(kept), wire.Deref(v.t)
	return v
}

func (v value) only(names ...string) value {
	return v.keeping(func(name string) bool { return slices.Contains(names, name) })
}

func (v value) without(names ...string) value {
	return v.keeping(func(name string) bool { return !slices.Contains(names, name) })
}

// sharedWith keeps the fields that Kubernetes' type T has too, so that a new one is covered as soon as the spec has it.
func sharedWith[T any](v value) value {
	schema := wire.SchemaOf(reflect.TypeFor[T]())
	return v.keeping(func(name string) bool { return schema.Field(name) != nil })
}

var (
	// wholeItems may have nothing that the platform has not written. So it is with the items of any list that has no merge key.
	wholeItems = []reflect.Type{reflect.TypeFor[corev1.EnvVar](), reflect.TypeFor[corev1.Volume](), reflect.TypeFor[corev1.VolumeMount]()}
	// addingItems are of lists without a merge key that may have further items.
	addingItems = []reflect.Type{reflect.TypeFor[corev1.EnvFromSource](), reflect.TypeFor[autoscalingv2.MetricSpec]()}
)

// A comparison finds what an object lacks of the enforced values.
type comparison struct {
	// labels are those of the App's own pods, and lostVolumes its claim templates, if the pod at hand is derived from them.
	labels      map[string]string
	lostVolumes []string
}

// lacks returns the paths of the parts of want that got lacks. With exact, it must have no others.
func (c *comparison) lacks(got *structpb.Value, want value, exact bool) []string {
	t := wire.Deref(want.t)
	switch {
	case !want.isSet() && !exact, c.isRewritten(got, want):
		return nil
	case want.t.Kind() == reflect.Pointer && want.isSet() == wire.IsNull(got) && (exact || wire.SchemaOf(t) == nil):
		return []string{want.path} // Kubernetes tells this field's zero from its absence.
	case t.Kind() == reflect.Map, wire.SchemaOf(t) != nil:
		return c.lacksFields(got, want, exact)
	case t.Kind() == reflect.Slice:
		return c.lacksItems(got, want, exact)
	case !sameScalar(got, want):
		return []string{want.path}
	}
	return nil
}

func (c *comparison) lacksFields(got *structpb.Value, want value, exact bool) (paths []string) {
	names := wire.Keys(want.GetStructValue())
	if exact {
		names = append(names, wire.Keys(got.GetStructValue())...)
		slices.Sort(names)
	}
	for _, name := range slices.Compact(names) {
		paths = append(paths, c.lacks(wire.Get(got.GetStructValue(), name), want.at(name), exact)...)
	}
	return paths
}

func (c *comparison) lacksItems(got *structpb.Value, want value, exact bool) (paths []string) {
	items, wanted, t := got.GetListValue().GetValues(), want.GetListValue().GetValues(), want.t.Elem()
	isAdding := slices.Contains(addingItems, t) || strings.HasSuffix(want.path, ".capabilities.drop") // Hardening drops more.
	if exact || want.mergeKey == "" && !isAdding {
		same := func(item, want *structpb.Value) bool { return len(c.lacks(item, value{Value: want, t: t}, true)) == 0 }
		if !slices.EqualFunc(items, wanted, same) {
			return []string{want.path}
		}
		return nil
	}
	for _, v := range wanted {
		item, name := value{Value: v, path: want.path, t: t}, wire.String(v.GetStructValue(), want.mergeKey)
		if name != "" {
			item.path += "[" + name + "]"
		}
		fits := func(got *structpb.Value) bool {
			return len(c.lacks(got, item, isAdding || slices.Contains(wholeItems, t))) == 0
		}
		if !c.isLost(item) && !slices.ContainsFunc(items, fits) {
			paths = append(paths, item.path)
		}
	}
	return paths
}

func sameScalar(got *structpb.Value, want value) bool {
	isEmpty := func(v *structpb.Value) bool { return wire.IsNull(v) || wire.IsZero(v) }
	if wire.Deref(want.t) != reflect.TypeFor[resource.Quantity]() {
		return proto.Equal(got, want.Value) || isEmpty(got) && isEmpty(want.Value)
	}
	var a, b resource.Quantity
	wire.Read(got, &a)
	wire.Read(want.Value, &b)
	return a.Cmp(b) == 0
}

// isLost reports whether an item refers to a claim template, which only a StatefulSet's own pods have.
func (c *comparison) isLost(item value) bool {
	volume := wire.String(item.GetStructValue(), "valueFrom", "fileKeyRef", "volumeName")
	if item.t == reflect.TypeFor[corev1.VolumeMount]() || item.t == reflect.TypeFor[corev1.VolumeDevice]() {
		volume = wire.String(item.GetStructValue(), "name")
	}
	return slices.Contains(c.lostVolumes, volume)
}

// isRewritten reports whether got is what the recipe makes of want, so that it means the same in a pod with other labels.
func (c *comparison) isRewritten(got *structpb.Value, want value) bool {
	own, wanted := got.GetStructValue(), want.GetStructValue()
	switch wire.Deref(want.t) {
	case reflect.TypeFor[metav1.LabelSelector]():
		return c.labels != nil && (wire.Has(own, "matchLabels", v1beta1.LabelProcessOf) || wire.Has(own, "matchLabels", v1beta1.LabelCanaryOf))
	case reflect.TypeFor[corev1.ObjectFieldSelector]():
		return strings.Contains(wire.String(own, "fieldPath"), recipe.AnnotationLabels) && strings.HasPrefix(wire.String(wanted, "fieldPath"), "metadata.labels")
	case reflect.TypeFor[corev1.EnvVar]():
		key, isLabel := strings.CutPrefix(wire.String(wanted, "valueFrom", "fieldRef", "fieldPath"), "metadata.labels['")
		label := c.labels[strings.TrimSuffix(key, "']")]
		return isLabel && label != "" && wire.String(own, "name") == wire.String(wanted, "name") && wire.String(own, "value") == label
	}
	return false
}
