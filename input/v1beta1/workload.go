package v1beta1

import (
	"regexp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Workload is the input of a pipeline step that runs an application. The App
// spec is put together in this order: defaults, the spec that specFrom names,
// bindings, enforced. Hardening and policy then apply to the result.
//
// +kubebuilder:object:root=true
type Workload struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Name sets a repeated step apart. It prefixes the step's resource keys,
	// object names, status, context keys and condition types.
	// +kubebuilder:validation:MaxLength=30
	Name string `json:"name,omitempty"`

	// Namespace is where a cluster-scoped composite without a claim runs. It never moves a namespaced composite or a claim.
	Namespace string `json:"namespace,omitempty"`

	// When is a CEL expression over the variables of a binding. While it is false, the step composes
	// nothing, and no later step waits for it. If it cannot be evaluated, nothing is deleted.
	// +kubebuilder:validation:MaxLength=4096
	When string `json:"when,omitempty"`

	// Defaults is a partial App spec that the App may override.
	Defaults *AppSpec `json:"defaults,omitempty"`

	// SpecFrom says where the App spec comes from. Default: Composite without bindings, None with them.
	SpecFrom SpecSource `json:"specFrom,omitempty"`

	// ContextKey is the context key that specFrom: Context reads. Default:
	// workload.fn.crossplane.io/spec, or workload.fn.crossplane.io/<name>-spec.
	ContextKey string `json:"contextKey,omitempty"`

	// Bindings copy, look up or compute single values of the App spec.
	// +kubebuilder:validation:MaxItems=1000
	Bindings []Binding `json:"bindings,omitempty"`

	// Enforced is a partial App spec that the App may not override.
	Enforced *AppSpec `json:"enforced,omitempty"`

	// Hardening: Restricted makes every pod meet the restricted Pod Security Standard.
	Hardening Hardening `json:"hardening,omitempty"`

	// Policy limits what Apps may ask for.
	Policy *Policy `json:"policy,omitempty"`

	// WaitFor lists the keys of other steps' resources that must be ready before the first rollout.
	WaitFor []string `json:"waitFor,omitempty"`

	// Status copies the workload's status, or computes values, for fields of the composite. Unless
	// specFrom is Composite, nothing else is written there.
	Status []StatusMapping `json:"status,omitempty"`

	// ReadPods, when false, keeps the step from asking for pods, which it does to say why a rollout is stuck.
	ReadPods *bool `json:"readPods,omitempty"`

	// AllowReloadOn, when false, ignores the Apps' reloadOn, so that no Secret's data reaches the function.
	AllowReloadOn *bool `json:"allowReloadOn,omitempty"`

	// AllowCommands, when false, ignores the command annotations, such as retry and rollback.
	AllowCommands *bool `json:"allowCommands,omitempty"`

	// CheckImage runs the Prometheus checks of canaries. Its entry point must be this function's
	// binary. The packaged Compositions name the function's own image. Without one, such checks are refused.
	CheckImage string `json:"checkImage,omitempty"`

	// CheckImagePullSecrets name Secrets of each App's namespace with which to pull that image, beside the App's own.
	CheckImagePullSecrets []corev1.LocalObjectReference `json:"checkImagePullSecrets,omitempty"`

	// OnRefusal says what a refused spec of a running App does. Fail stops the pipeline, which protects other steps'
	// resources too. Hold keeps looking after what runs. Default: Fail if another step has resources, and otherwise Hold.
	OnRefusal RefusalAction `json:"onRefusal,omitempty"`
}

// RefusalAction is what happens to a running App whose spec is refused.
//
// +kubebuilder:validation:Enum=Fail;Hold
type RefusalAction string

// The actions on a refusal.
const (
	OnRefusalFail RefusalAction = "Fail"
	OnRefusalHold RefusalAction = "Hold"
)

// SpecSource is where a step finds the App spec.
//
// +kubebuilder:validation:Enum=Composite;Context;None
type SpecSource string

// The sources of an App spec.
const (
	SpecFromComposite SpecSource = "Composite"
	SpecFromContext   SpecSource = "Context"
	SpecFromNone      SpecSource = "None"
)

// SpecSource is specFrom, with the default filled in.
func (w *Workload) SpecSource() SpecSource {
	switch {
	case w.SpecFrom != "":
		return w.SpecFrom
	case len(w.Bindings) > 0:
		return SpecFromNone
	default:
		return SpecFromComposite
	}
}

// Hardening is a security profile for pods.
//
// +kubebuilder:validation:Enum=None;Restricted
type Hardening string

// The hardening profiles.
const (
	HardeningNone       Hardening = "None"
	HardeningRestricted Hardening = "Restricted"
)

// A StatusMapping sets one field of the composite's status.
type StatusMapping struct {
	// From is a field of an App's status, or ready, reason or message of the WorkloadReady condition.
	From string `json:"from,omitempty"`
	// Expression computes the value in CEL, in place of from, over the variables of a binding.
	// The field is left out while a value that it reads is missing.
	// +kubebuilder:validation:MaxLength=4096
	Expression string `json:"expression,omitempty"`
	// To is a field path under status, which the composite's XRD must declare.
	// With from: ready, status.conditions[type=NAME] repeats WorkloadReady as a condition of that type.
	To string `json:"to"`
}

var conditionPath = regexp.MustCompile(`^status\.conditions\[type=([A-Za-z][A-Za-z0-9]*)\]$`)

// Condition returns the type of the condition that the mapping writes, or "".
func (m StatusMapping) Condition() string {
	if match := conditionPath.FindStringSubmatch(m.To); match != nil {
		return match[1]
	}
	return ""
}
