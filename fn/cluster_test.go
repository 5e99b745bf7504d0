package fn_test

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// inCluster adds what tells a cluster from a render: its own Service, the set-up with its roles, and the namespace.
func (w *world) inCluster(resources ...string) *world {
	return w.has(
		"apiVersion: v1, kind: Service, metadata: {name: kubernetes}",
		"kind: EnvironmentConfig, metadata: {name: function-workload-setup}",
		"apiVersion: v1, kind: Namespace, metadata: {name: team-a, uid: namespace-uid}",
	).grant(resources...)
}

func (w *world) has(objects ...string) *world {
	for _, text := range objects {
		w.others = append(w.others, parse(w.t, text))
	}
	return w
}

func (w *world) lacks(kind string) *world {
	w.others = slices.DeleteFunc(slices.Clone(w.others), func(obj *structpb.Struct) bool { return wire.String(obj, "kind") == kind })
	return w
}

// grant lets Crossplane compose resources, each written with its group.
func (w *world) grant(resources ...string) *world {
	for _, resource := range resources {
		name, group, _ := strings.Cut(resource, ".")
		w.has(fmt.Sprintf(`kind: ClusterRole, metadata: {name: %s}, rules: [{apiGroups: [%q], resources: [%s], verbs: ["*"]}]`, resource, group, name))
	}
	return w
}

func (w *world) withCRD(kind, plural, group, scope string) *world {
	return w.has(fmt.Sprintf(`kind: CustomResourceDefinition, metadata: {name: %s.%s},
		spec: {names: {kind: %s, plural: %[1]s}, scope: %[4]s, versions: [{name: v1, served: true}]}`, plural, group, kind, scope))
}

// askedFor reports whether the last reconcile had Crossplane read a kind.
func (w *world) askedFor(kind string) bool {
	for _, selector := range w.response.GetRequirements().GetResources() {
		if selector.GetKind() == kind {
			return true
		}
	}
	return false
}

// named returns the composed object with a name, or nil.
func (w *world) named(kind, name string) *structpb.Struct {
	for _, key := range w.keys(kind) {
		if wire.Name(w.objects[key]) == name {
			return w.objects[key]
		}
	}
	return nil
}

func (w *world) wantObject(key, want string, path ...string) {
	w.t.Helper()
	w.wantField(w.objects[key], want, path...)
}
