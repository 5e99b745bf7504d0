package build

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// maxManifestBytes leaves room for the entries of an earlier release, in a response of at most 4 MiB.
const maxManifestBytes = 768 << 10

var (
	ownMetadata = []string{"name", "namespace", "labels", "annotations"}
	// serverMetadata comes along when a manifest is copied from kubectl get, and is left out.
	serverMetadata = []string{"creationTimestamp", "generation", "managedFields", "resourceVersion", "selfLink", "uid"}
)

func (b *builder) objects() {
	before, written := b.size, wire.List(b.written, "objects")
	for i := range b.Spec.Objects {
		b.object(&b.Spec.Objects[i], wire.Object(written[i].GetStructValue(), "manifest"), specPath.Child("objects").Index(i).Child("manifest"))
	}
	if size := b.size - before; size > maxManifestBytes {
		b.refuse(field.Forbidden(specPath.Child("objects"), fmt.Sprintf(
			"they take %d KiB, and the limit is %d KiB: move large files into the image, or apply some objects yourself", size>>10, maxManifestBytes>>10)))
	}
}

func (b *builder) object(entry *v1beta1.Object, manifest *structpb.Struct, at *field.Path) {
	metadata := ptr.Deref(entry.Manifest.Metadata, v1beta1.ManifestMetadata{})
	name := cmp.Or(metadata.Name, b.entryName(entry.Name))
	b.checkKind(entry.Manifest, at)
	b.checkMetadata(&metadata, wire.Object(manifest, "metadata"), at.Child("metadata"))

	body := wire.Copy(manifest)
	delete(body.Fields, "status")
	kind := kinds.Find(entry.Manifest.GroupKind())
	switch kind {
	case kinds.ConfigMap:
		b.errs = append(b.errs, wire.Decode(wire.With(body, nil, "metadata"), &corev1.ConfigMap{}, at)...)
	case kinds.Secret:
		body = b.secretManifest(body, at)
	case kinds.Claim:
		b.claimManifest(name, body, at)
	}

	content := wire.With(body, nil, "metadata")
	if kind == kinds.Secret {
		content = wire.With(content, nil, "data")
	}
	annotations := recipe.Merged(metadata.Annotations, map[string]string{
		kinds.AnnotationEntry: entry.Name, kinds.AnnotationManifest: wire.Hash(wire.JSON(content), hashLength),
	})
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	types := metav1.TypeMeta{APIVersion: entry.Manifest.APIVersion, Kind: entry.Manifest.Kind}
	o := b.add(Object{
		TypeMeta: types, Typed: &metav1.PartialObjectMetadata{TypeMeta: types}, Body: body, Key: "object-" + entry.Name,
		WantedName: name, Entry: entry.Name, NamedBySpec: true, Kept: entry.Keep || kind.Retention == kinds.UntilDeleted,
	}, v1beta1.Metadata{Labels: metadata.Labels, Annotations: annotations})
	if kinds.Of(o.Body).Retention != kinds.AtOnce {
		o.Role = Prerequisite
	}
}

// entryName is the default name of an entry's object.
func (b *builder) entryName(entry string) string {
	return recipe.Fit(b.stem+"-"+entry, validation.DNS1123SubdomainMaxLength)
}

// checkKind refuses the built-in kinds that no policy can allow. A custom kind's scope is known only in a cluster.
func (b *builder) checkKind(m *v1beta1.Manifest, at *field.Path) {
	gk := m.GroupKind()
	if !kinds.IsBuiltIn(gk.Group) {
		return
	}
	switch kind := kinds.BuiltIn(gk); {
	case kinds.Find(gk).RunsPods(), slices.Contains([]string{"Pod", "PodTemplate", "ReplicaSet", "ReplicationController"}, gk.Kind):
		b.refuse(field.Invalid(at.Child("kind"), m.Kind, "objects cannot run pods: use processes, jobs or cronJobs, or another App"))
	case kind == nil:
		b.refuse(field.Invalid(at.Child("kind"), m.Kind, fmt.Sprintf(
			"%s has no such kind within a namespace, and an App holds nothing cluster-wide: check the spelling and the apiVersion, or apply it yourself", m.APIVersion)))
	case kind.APIVersion != m.APIVersion:
		b.refuse(field.Invalid(at.Child("apiVersion"), m.APIVersion, "write the "+m.Kind+" for "+kind.APIVersion))
	}
}

func (b *builder) checkMetadata(metadata *v1beta1.ManifestMetadata, written *structpb.Struct, at *field.Path) {
	if metadata.Namespace != "" && b.Namespace != "" && metadata.Namespace != b.Namespace {
		b.refuse(field.Invalid(at.Child("namespace"), metadata.Namespace, "an App's objects are in its own namespace, "+b.Namespace+": remove it"))
	}
	for _, name := range wire.Keys(written) {
		if wire.Has(written, name) && !slices.Contains(ownMetadata, name) && !slices.Contains(serverMetadata, name) {
			b.refuse(field.Forbidden(at.Child(name), "a manifest's metadata takes only a name, labels and annotations: remove it"))
		}
	}
}

// secretManifest moves stringData to data, since server-side apply cannot remove a key that came by stringData.
func (b *builder) secretManifest(body *structpb.Struct, at *field.Path) *structpb.Struct {
	var secret corev1.Secret
	b.errs = append(b.errs, wire.Decode(wire.With(body, nil, "metadata"), &secret, at)...)
	if secret.Type == corev1.SecretTypeServiceAccountToken {
		b.refuse(field.Forbidden(at.Child("type"), "an App cannot ask for a service account's lasting token: use a projected volume with a serviceAccountToken"))
	}
	for _, key := range slices.Sorted(maps.Keys(secret.StringData)) {
		body = wire.With(body, structpb.NewStringValue(base64.StdEncoding.EncodeToString([]byte(secret.StringData[key]))), "data", key)
	}
	return wire.With(body, nil, "stringData")
}

// fieldOf names the first entry of `objects` or `secrets` that one of some objects comes from, or else the whole spec.
func (b *builder) fieldOf(objects ...*Object) *field.Path {
	for _, o := range objects {
		switch {
		case o == nil:
		case kinds.IsEntry(o.Body):
			return specPath.Child("objects").Index(slices.IndexFunc(b.Spec.Objects, func(entry v1beta1.Object) bool { return entry.Name == o.Entry }))
		case o.Generate != nil:
			return specPath.Child("secrets").Index(slices.IndexFunc(b.Spec.Secrets, func(entry v1beta1.GeneratedSecret) bool { return entry.Name == o.Entry }))
		}
	}
	return specPath
}
