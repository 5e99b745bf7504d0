package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Labeller is the input of an Operation's step that puts labels on existing
// objects: the one that a WatchOperation saw change, and those that the step
// lists under requirements.requiredResources.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=crossplane
type Labeller struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Rules say which objects get which labels. Where two set the same label,
	// the later one wins.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=100
	Rules []LabelRule `json:"rules"`

	// DryRun reports what would change, and changes nothing.
	// +optional
	DryRun bool `json:"dryRun,omitempty"`
}

// A LabelRule gives labels to the objects that it matches.
type LabelRule struct {
	// Match picks the objects. Without it, the rule covers every object that
	// the step is given.
	// +optional
	Match LabelRuleMatch `json:"match,omitempty"`

	// Labels are set on the object's own metadata, never on a pod template.
	// +kubebuilder:validation:MinProperties=1
	// +kubebuilder:validation:MaxProperties=64
	Labels map[string]string `json:"labels"`
}

// LabelRuleMatch picks the objects that pass all of its tests.
type LabelRuleMatch struct {
	// Annotations must all be on the object.
	// +optional
	Annotations []AnnotationMatch `json:"annotations,omitempty"`

	// LabelSelector tests the object's labels.
	// +optional
	LabelSelector *metav1.LabelSelector `json:"labelSelector,omitempty"`

	// Namespaces limits the rule to objects in one of these.
	// +optional
	Namespaces []string `json:"namespaces,omitempty"`

	// ExcludeNamespaces keeps the rule from objects in these.
	// +optional
	ExcludeNamespaces []string `json:"excludeNamespaces,omitempty"`
}

// An AnnotationMatch tests one annotation.
type AnnotationMatch struct {
	// Key is the annotation's name.
	Key string `json:"key"`

	// Value is the value that it must have. Without one, any will do.
	// +optional
	Value *string `json:"value,omitempty"`
}

// Reasons of a Labeller's results.
const (
	ReasonLabelling      = "Labelling"
	ReasonDryRun         = "DryRun"
	ReasonRulesConflict  = "RulesConflict"
	ReasonTooManyChanges = "TooManyChanges"
	ReasonNothingToRead  = "NothingToRead"
)
