package v1beta1

import "k8s.io/apimachinery/pkg/runtime"

// BindingSource is the object that a binding reads.
//
// +kubebuilder:validation:Enum=Composite;Context;Resource
type BindingSource string

// The sources of a binding.
const (
	SourceComposite BindingSource = "Composite"
	SourceContext   BindingSource = "Context"
	SourceResource  BindingSource = "Resource"
)

// A Binding sets one field of the App spec. It takes a value with from or
// expression, looks it up in map, applies format, and writes it at to.
type Binding struct {
	// Source is what from reads: Composite (the default), Context, or Resource: another step's observed resource.
	Source BindingSource `json:"source,omitempty"`
	// Resource is the key of the resource to read, with source: Resource.
	Resource string `json:"resource,omitempty"`
	// From is a field path in the source, such as spec.replicas or [apiextensions.crossplane.io/environment].region.
	From string `json:"from,omitempty"`
	// To is a field path in the App spec. It can pick a list item by name, as in env[name=DB_HOST].value.
	To string `json:"to"`
	// Format makes text of the value, which replaces each %s. Write %% for a percent sign.
	Format string `json:"format,omitempty"`
	// Optional skips the binding while a value is missing; otherwise the step waits
	// for it. Default: true for a value of the composite, false for the other sources.
	// Unless it is set, an expression is refused if only some of the spec fields that it reads are set.
	Optional *bool `json:"optional,omitempty"`
	// Expression computes the value in CEL, in place of from. It can read composite, context, resources (the observed
	// resources by key), namespaceObject, and required (a list of objects for each of the step's requirements).
	// +kubebuilder:validation:MaxLength=4096
	Expression string `json:"expression,omitempty"`
	// When is a CEL expression over the same variables. The binding applies only while it is true.
	// +kubebuilder:validation:MaxLength=4096
	When string `json:"when,omitempty"`
	// Map replaces the value with the entry that has it as its key. A value that is not a key is refused.
	// +kubebuilder:pruning:PreserveUnknownFields
	Map *runtime.RawExtension `json:"map,omitempty"`
}
