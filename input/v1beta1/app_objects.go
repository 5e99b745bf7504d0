package v1beta1

import "k8s.io/apimachinery/pkg/runtime/schema"

// An Object is any further object of the application, such as a Role or a Certificate.
type Object struct {
	// Name of the entry. The object is called <workload>-<name>, unless its manifest has a name.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`
	// Manifest is the object, as you would apply it.
	Manifest *Manifest `json:"manifest"`
	// Keep leaves the object in the cluster when its entry or the App is removed. A PersistentVolumeClaim is always kept.
	Keep bool `json:"keep,omitempty"`
}

// A Manifest is a Kubernetes object. It has the fields of its kind beside these.
//
// +kubebuilder:pruning:PreserveUnknownFields
type Manifest struct {
	// APIVersion is the object's group and version.
	// +kubebuilder:validation:MinLength=1
	APIVersion string `json:"apiVersion"`
	// Kind of the object. The platform's policy.allowedKinds must list it, unless it is ConfigMap or PersistentVolumeClaim.
	// +kubebuilder:validation:MinLength=1
	Kind string `json:"kind"`
	// Metadata holds the object's name, labels and annotations.
	Metadata *ManifestMetadata `json:"metadata,omitempty"`
}

// ManifestMetadata is the part of an object's metadata that an App can set.
//
// +kubebuilder:pruning:PreserveUnknownFields
type ManifestMetadata struct {
	NamedMetadata `json:",inline"`
	// Namespace may only be the App's own.
	Namespace string `json:"namespace,omitempty"`
}

// HasOtherFields says that the type lists only some of what may be written.
func (*Manifest) HasOtherFields() {}

// HasOtherFields says that the type lists only some of what may be written.
func (*ManifestMetadata) HasOtherFields() {}

// GroupKind names the object's kind in any version.
func (m *Manifest) GroupKind() schema.GroupKind {
	return schema.FromAPIVersionAndKind(m.APIVersion, m.Kind).GroupKind()
}

// A GeneratedSecret is a Secret of random values. Each is made once, and the Secret outlives its entry and the App.
type GeneratedSecret struct {
	// Name of the entry.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`
	// SecretName names the Secret. Default: <workload>-<name>.
	// +kubebuilder:validation:MaxLength=253
	SecretName string `json:"secretName,omitempty"`

	Metadata `json:",inline"`

	// Plain has further values that are no secret, such as a user's name. They are stored and shown with the spec.
	Plain map[string]string `json:"plain,omitempty"`
	// Generate lists its values.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=50
	Generate []GeneratedValue `json:"generate" patchMergeKey:"key"`
}

// A GeneratedValue is one random text of letters and digits.
type GeneratedValue struct {
	// Key of the value in the Secret.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z0-9]+$`
	Key string `json:"key"`
	// Length of a new value, in characters. A value that exists stays as it is. Default: 32.
	// +kubebuilder:validation:Minimum=8
	// +kubebuilder:validation:Maximum=1024
	Length *int32 `json:"length,omitempty"`
	// Rotation counts how often the value has been replaced. Raise it to get a new value, and new pods.
	// +kubebuilder:validation:Minimum=0
	Rotation int32 `json:"rotation,omitempty"`
}
