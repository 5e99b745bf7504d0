package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Config is a set of inline files or environment variables. Each version is a
// ConfigMap of its own, so old pods keep the config that they started with.
type Config struct {
	// Name of the set. Other containers can mount its files as the volume config-<name>.
	// +kubebuilder:validation:MaxLength=56
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`
	// MountPath is the main container's folder for the files. Without it, the entries become environment variables.
	MountPath string `json:"mountPath,omitempty"`
	// SubPath mounts just this file at mountPath, leaving the rest of its folder as the image has it.
	SubPath string `json:"subPath,omitempty"`
	// DefaultMode is the files' mode, such as 0755.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=511
	DefaultMode *int32 `json:"defaultMode,omitempty"`
	// Data holds text, by file or variable name.
	Data map[string]string `json:"data,omitempty"`
	// BinaryData holds files in base64.
	BinaryData map[string][]byte `json:"binaryData,omitempty"`
}

// VolumeName is the name of the pod volume that holds the files.
func (c *Config) VolumeName() string { return "config-" + c.Name }

// Storage is a persistent volume: an existing claim, or a new one with a size.
// The fields after size, but for accessModes, are for a new one.
//
// +kubebuilder:validation:XValidation:rule="has(self.size) != has(self.existingClaim)",message="set size or existingClaim, not both"
type Storage struct {
	// Name of the volume. A new claim is called <workload>-<name>, and a StatefulSet's <name>-<pod>.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`
	// MountPath is where the main container mounts the volume. Without it, use volumeMounts.
	MountPath string `json:"mountPath,omitempty"`
	// SubPath mounts a folder of the volume instead of its root.
	SubPath string `json:"subPath,omitempty"`
	// ReadOnly mounts the volume read-only.
	ReadOnly bool `json:"readOnly,omitempty"`
	// ExistingClaim names a PersistentVolumeClaim of the namespace.
	// +kubebuilder:validation:MinLength=1
	ExistingClaim string `json:"existingClaim,omitempty"`
	// Size creates a claim, which can grow later. Each pod of a StatefulSet gets one of its own, whose size is fixed.
	Size *resource.Quantity `json:"size,omitempty"`

	Metadata `json:",inline"`

	// AccessModes of the claims. Default: ReadWriteOnce. With existingClaim it
	// says what that claim allows, and only decides whether the App warns of sharing it.
	AccessModes []corev1.PersistentVolumeAccessMode `json:"accessModes,omitempty"`
	// StorageClassName picks the storage class.
	StorageClassName *string `json:"storageClassName,omitempty"`
	// VolumeMode is Filesystem or Block.
	VolumeMode *corev1.PersistentVolumeMode `json:"volumeMode,omitempty"`
	// VolumeName binds the claim to one PersistentVolume.
	VolumeName string `json:"volumeName,omitempty"`
	// Selector picks PersistentVolumes by label.
	Selector *metav1.LabelSelector `json:"selector,omitempty"`
	// DataSource fills a new volume from a snapshot or claim.
	DataSource *corev1.TypedLocalObjectReference `json:"dataSource,omitempty"`
	// DataSourceRef fills a new volume from any object of the namespace.
	DataSourceRef *corev1.TypedObjectReference `json:"dataSourceRef,omitempty"`
	// VolumeAttributesClassName picks the volume attributes class.
	VolumeAttributesClassName *string `json:"volumeAttributesClassName,omitempty"`
}

// ReloadSource names a ConfigMap or Secret in the App's namespace.
type ReloadSource struct {
	// Kind is ConfigMap or Secret.
	// +kubebuilder:validation:Enum=ConfigMap;Secret
	Kind string `json:"kind"`
	// Name of the object.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	Name string `json:"name"`
}
