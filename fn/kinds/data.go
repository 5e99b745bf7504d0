package kinds

import (
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// AnnotationEntry has the name of the entry of `objects` that an object comes from.
	AnnotationEntry = v1beta1.Group + "/entry"
	// AnnotationManifest has a hash of that entry's manifest, without its metadata or a Secret's data.
	AnnotationManifest = v1beta1.Group + "/manifest-hash"
	// AnnotationKeptFor marks an object that outlives its App, as <App or claim>/<key>. Only that entry of that App takes it back.
	AnnotationKeptFor = v1beta1.Group + "/kept-for"
	// LabelKept is on those objects too, so that they can be listed.
	LabelKept = v1beta1.Group + "/kept"
	// AnnotationUnused marks such an object while no spec has it.
	AnnotationUnused = v1beta1.Group + "/unused"
	// AnnotationGenerated lists a Secret's generated keys, each with its rotation.
	AnnotationGenerated = v1beta1.Group + "/generated"
	// AnnotationSecrets has those lists by the name of the Secret, on objects that would outlast it.
	AnnotationSecrets = v1beta1.Group + "/generated-secrets"
)

// GroupKindOf names an object's kind in any version.
func GroupKindOf(obj *structpb.Struct) schema.GroupKind {
	return schema.FromAPIVersionAndKind(wire.String(obj, "apiVersion"), wire.String(obj, "kind")).GroupKind()
}

// IsEntry reports whether an object comes from `objects`.
func IsEntry(obj *structpb.Struct) bool { return wire.Annotation(obj, AnnotationEntry) != "" }

// IsKept reports whether an object outlives its App.
func IsKept(obj *structpb.Struct) bool { return wire.Annotation(obj, AnnotationKeptFor) != "" }

// SecretData are the paths of a Secret that hold its values. kubectl keeps a copy of them in an annotation.
var SecretData = [][]string{{"data"}, {"stringData"}, {"metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"}}

// IsSecret reports whether an object is one of Kubernetes' Secrets.
func IsSecret(obj *structpb.Struct) bool {
	return wire.String(obj, "kind") == Secret.Name && wire.String(obj, "apiVersion") == Secret.APIVersion
}
