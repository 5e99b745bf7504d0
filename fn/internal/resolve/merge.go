package resolve

import (
	"reflect"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

var (
	specType     = reflect.TypeFor[v1beta1.AppSpec]()
	manifestType = reflect.TypeFor[v1beta1.Manifest]()
	// freeForm stands for a field of a manifest, whose type is not known. Its objects merge by field, and its lists are replaced.
	freeForm = reflect.TypeFor[any]()
)

// rivals lists, by type, fields that exclude each other: a layer that sets one removes the others from the layers below.
var rivals = map[reflect.Type][][]string{
	specType:                                    {{"port", "ports"}, {"replicas", "autoscaling"}},
	reflect.TypeFor[v1beta1.AppProcess]():       {{"port", "ports"}, {"replicas", "autoscaling"}},
	reflect.TypeFor[v1beta1.DisruptionBudget](): {{"minAvailable", "maxUnavailable"}},
	reflect.TypeFor[v1beta1.Routing]():          {{"gateway", "ingressClassName"}},
	reflect.TypeFor[v1beta1.Route]():            {{"gateway", "ingressClassName"}, {"service", "process"}},
	reflect.TypeFor[v1beta1.Storage]():          {{"size", "existingClaim"}},
	reflect.TypeFor[corev1.EnvVar]():            {{"value", "valueFrom"}},
	reflect.TypeFor[corev1.EnvVarSource]():      {fieldNames[corev1.EnvVarSource]()},
	reflect.TypeFor[corev1.Volume]():            {fieldNames[corev1.VolumeSource]()},
	reflect.TypeFor[corev1.Probe]():             {fieldNames[corev1.ProbeHandler]()},
	reflect.TypeFor[corev1.LifecycleHandler]():  {fieldNames[corev1.LifecycleHandler]()},
}

// indivisible lists the types that a layer replaces whole: half of one and half of another means something that neither layer said.
var indivisible = []reflect.Type{
	reflect.TypeFor[corev1.EnvVar](), reflect.TypeFor[corev1.Volume](), reflect.TypeFor[corev1.VolumeMount](),
	reflect.TypeFor[corev1.SeccompProfile](), reflect.TypeFor[corev1.AppArmorProfile](), reflect.TypeFor[v1beta1.GatewayRef](),
}

// portTypes merge by name as well as by number, or no layer could give the port "http" another number.
var portTypes = []reflect.Type{reflect.TypeFor[corev1.ContainerPort](), reflect.TypeFor[corev1.ServicePort]()}

func fieldNames[T any]() (names []string) {
	for _, f := range wire.SchemaOf(reflect.TypeFor[T]()).Fields {
		names = append(names, f.Name)
	}
	return names
}

// dropRivals removes from s the fields that the named one excludes.
func dropRivals(s *structpb.Struct, name string, t reflect.Type) {
	for _, group := range rivals[t] {
		if slices.Contains(group, name) {
			for _, rival := range group {
				if rival != name {
					delete(s.GetFields(), rival)
				}
			}
		}
	}
}

// merge lays top over base, both of type t, as a strategic merge patch does:
// objects by field, lists with a merge key by item, and all else whole. Neither is changed.
func merge(base, top *structpb.Value, t reflect.Type, mergeKey string) *structpb.Value {
	t = wire.Deref(t)
	switch {
	case wire.IsNull(top):
		return base
	case t == manifestType && wire.Has(top.GetStructValue(), "kind") && wire.Has(base.GetStructValue(), "kind") &&
		wire.String(top.GetStructValue(), "kind") != wire.String(base.GetStructValue(), "kind"):
		return top
	case base.GetStructValue() != nil && top.GetStructValue() != nil && !slices.Contains(indivisible, t):
		return structpb.NewStructValue(mergeObjects(base.GetStructValue(), top.GetStructValue(), t))
	case base.GetListValue() != nil && top.GetListValue() != nil && mergeKey != "":
		return wire.ListOf(mergeLists(base.GetListValue().GetValues(), top.GetListValue().GetValues(), t.Elem(), mergeKey))
	default:
		return top
	}
}

func mergeObjects(base, top *structpb.Struct, t reflect.Type) *structpb.Struct {
	out := wire.Copy(base)
	for name, v := range top.GetFields() {
		if !wire.IsNull(v) {
			dropRivals(out, name, t)
		}
	}
	if t == reflect.TypeFor[v1beta1.Strategy]() && wire.Has(top, "type") && wire.String(top, "type") != "RollingUpdate" {
		delete(out.GetFields(), "rollingUpdate")
	}
	schema := wire.SchemaOf(t)
	for name, v := range top.GetFields() {
		switch {
		case wire.IsNull(v):
		case schema != nil && schema.Field(name) != nil:
			out.Fields[name] = merge(wire.Get(base, name), v, schema.Field(name).Type, schema.Field(name).MergeKey)
		case t == freeForm || schema != nil && schema.IsOpen:
			out.Fields[name] = merge(wire.Get(base, name), v, freeForm, "")
		default:
			out.Fields[name] = v
		}
	}
	return out
}

// mergeLists keeps the order of base and puts new items last, so that a variable can refer to those of the layers below.
func mergeLists(base, top []*structpb.Value, item reflect.Type, mergeKey string) []*structpb.Value {
	out := slices.Clone(base)
	positions := make(map[string]int, len(base))
	for i, v := range base {
		positions[identity(v, mergeKey)] = i
	}
	for _, v := range top {
		id := identity(v, mergeKey)
		if name := wire.String(v.GetStructValue(), "name"); slices.Contains(portTypes, item) && name != "" {
			if namesake := wire.Find(base, "name", name); namesake != nil {
				id = identity(structpb.NewStructValue(namesake), mergeKey)
			}
		}
		if i, ok := positions[id]; ok {
			out[i] = merge(out[i], v, item, "")
			delete(positions, id) // A second item of this name is a fault to report, not to merge away.
		} else {
			out = append(out, v)
		}
	}
	return out
}

func identity(item *structpb.Value, mergeKey string) string {
	s := item.GetStructValue()
	id, _ := scalarText(wire.Get(s, mergeKey))
	if protocol := wire.String(s, "protocol"); protocol != "" && protocol != string(corev1.ProtocolTCP) {
		id += "/" + protocol
	}
	return id
}
