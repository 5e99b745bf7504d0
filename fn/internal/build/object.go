package build

import (
	"cmp"

	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A Role says when in a release an object is sent.
type Role int

const (
	// Plain objects run nothing, and change along with the workload.
	Plain Role = iota
	// A Prerequisite must exist before the release's jobs run.
	Prerequisite
	// A BeforeJob must succeed before the rollout, and an AfterJob runs once it has finished.
	BeforeJob
	AfterJob
	// A Workload is the App's own, or the Deployment of a process.
	Workload
	// Running objects start pods too, and so wait for the release.
	Running
)

// An Object is one composed resource.
type Object struct {
	metav1.TypeMeta

	Key string
	// Part says which part of the App it is. Unlike Key, it does not follow a live object.
	Part  kinds.Key
	Role  Role
	Typed metav1.Object
	// Body is Typed as it is sent.
	Body *structpb.Struct
	// WantedName differs from Name once the spec renames a live object.
	WantedName string
	// Entry is the name of the spec's list item that a ConfigMap, Job or process comes from.
	Entry string
	// NamedBySpec is true for an entry of objects, secrets or storage. A new name gives a new object.
	NamedBySpec bool
	// Kept is true if it outlives the App. KeptFor marks such an object as this entry's.
	Kept    bool
	KeptFor string
	// Generate lists a Secret's generated values.
	Generate []v1beta1.GeneratedValue
	// HTTPSHosts are those of an HTTPRoute that the spec gives tls.
	HTTPSHosts []string
	// After are the jobs that must succeed before this one starts.
	After []*Object
	// Replicas and Autoscaling are a workload's.
	Replicas    *int32
	Autoscaling *v1beta1.Autoscaling
}

// IsJob reports whether the object is a job of the release.
func (o *Object) IsJob() bool { return o.Role == BeforeJob || o.Role == AfterJob }

// Name is the name that the object has, or will have, in the cluster.
func (o *Object) Name() string { return o.Typed.GetName() }

func (o *Object) String() string { return o.Kind + " " + o.Name() }

// encode names and labels o.Typed, and gives o its key and body. A body that o has already gets only the metadata.
func (b *builder) encode(o Object, own v1beta1.Metadata) *Object {
	o.Part, o.Key = kinds.Key(o.Key), b.Step.Key(o.Key)
	if o.NamedBySpec {
		o.Typed.SetName(o.WantedName)
		o.KeptFor = b.Owner + "/" + string(o.Part)
	} else {
		o.Typed.SetName(cmp.Or(b.LiveName(o.Key), o.WantedName))
	}
	o.Typed.SetNamespace(b.Namespace)
	o.Typed.SetLabels(recipe.Merged(b.Spec.Labels, own.Labels))
	o.Typed.SetAnnotations(recipe.Merged(b.Spec.Annotations, own.Annotations, map[string]string{kinds.AnnotationStep: b.Step.WorkloadKey()}))
	if encoded := wire.Encode(o.Typed); o.Body == nil {
		o.Body = encoded
	} else {
		o.Body.Fields["metadata"] = wire.Get(encoded, "metadata")
	}
	o.Body.Fields["apiVersion"] = structpb.NewStringValue(o.APIVersion)
	o.Body.Fields["kind"] = structpb.NewStringValue(o.Kind)
	b.size += wire.Size(o.Body)
	return &o
}

func (b *builder) add(o Object, own v1beta1.Metadata) *Object {
	if b.size > maxBytes { // The App will be refused, and each further object could be as large again.
		return &o
	}
	encoded := b.encode(o, own)
	if b.size <= b.keep {
		b.Objects = append(b.Objects, encoded)
	}
	return encoded
}

func typeOf(kind *kinds.Kind) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: kind.APIVersion, Kind: kind.Name}
}

// convert copies the fields that one of our types shares, by their JSON names, with Kubernetes' type T.
func convert[T any](ours any) (theirs T) {
	wire.Read(wire.EncodeValue(ours), &theirs)
	return theirs
}
