package kinds

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// A Ref names an object of the same namespace.
type Ref struct{ Kind, Name string }

// RefTo returns the reference to an object.
func RefTo(obj *structpb.Struct) Ref { return Ref{wire.String(obj, "kind"), wire.Name(obj)} }

// Uses lists the objects that must exist before obj does, and for as long.
func Uses(obj *structpb.Struct) (refs []Ref) {
	add := func(to *Kind, in *structpb.Struct, path ...string) {
		for _, name := range wire.Collect(in, path...) {
			if name.GetStringValue() != "" {
				refs = append(refs, Ref{to.Name, name.GetStringValue()})
			}
		}
	}
	switch kind := Of(obj); {
	case kind.IsRoute():
		add(Service, obj, kind.Backends...)
	case kind.RunsPods():
		pod := wire.Object(wire.Object(obj, kind.Template...), "spec")
		add(ConfigMap, pod, "volumes", "configMap", "name")
		add(ConfigMap, pod, "containers", "envFrom", "configMapRef", "name")
		add(Secret, pod, "volumes", "secret", "secretName")
		add(Secret, pod, "containers", "envFrom", "secretRef", "name")
		add(Secret, pod, "containers", "env", "valueFrom", "secretKeyRef", "name")
		add(Claim, pod, "volumes", "persistentVolumeClaim", "claimName")
		add(ServiceAccount, pod, "serviceAccountName")
	}
	return refs
}
