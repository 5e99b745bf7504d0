package build

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// CanaryKey is the key of a canary's Deployment, and the start of those of its other objects.
const CanaryKey = "canary"

// A Canary is the objects with which a spec runs beside another. They are sent only while it does.
type Canary struct {
	// Apart is its Deployment with pods that no stable object selects, and Shared with pods that the stable Services send to.
	Apart, Shared *Object
	Services      []*Object
	// These may be nil. Budget and Autoscaler are for pods that a gateway sends to.
	Policy, Monitor, Budget, Autoscaler *Object
	// Checks are Jobs that still lack the key and name of an attempt. Watches are the same for the queries that keep running.
	Checks, Watches []*Object
	// Routed is true if a route with a gateway leads to the App's own pods.
	Routed bool
}

// Objects returns all but the checks.
func (c *Canary) Objects() []*Object {
	all := append([]*Object{c.Apart, c.Policy, c.Monitor, c.Budget, c.Autoscaler}, c.Services...)
	return slices.DeleteFunc(all, func(o *Object) bool { return o == nil })
}

var canaryPath = specPath.Child("rollout", "canary")

// canarySpec returns nil unless the spec has steps.
func (b *builder) canarySpec() *v1beta1.Canary {
	if r := b.Spec.Rollout; r != nil && r.Canary != nil && len(r.Canary.Steps) > 0 {
		return r.Canary
	}
	return nil
}

// CanaryName is the name of the canary's counterpart of an object.
func CanaryName(name string) string {
	return recipe.Fit(name, maxName-len(live.CanarySuffix)) + live.CanarySuffix
}

func (b *builder) canarySelector() map[string]string {
	return map[string]string{v1beta1.LabelCanaryOf: recipe.Fit(b.stem, maxName)}
}

func (b *builder) canary() {
	own := b.canarySpec()
	if own == nil || b.size > b.keep { // The App is only being counted.
		return
	}
	b.Canary = &Canary{Apart: b.canaryDeployment(false), Shared: b.canaryDeployment(true)}
	b.Canary.Routed = slices.ContainsFunc(b.Services, b.isBehindGateway)
	for _, o := range b.Objects {
		b.canaryPart(o, own)
	}
	for i := range own.Checks {
		b.checkJob(&own.Checks[i], canaryPath.Child("checks").Index(i))
	}
	b.checkCanary(own)
}

func (b *builder) canaryDeployment(shared bool) *Object {
	main := b.Workload().Typed.(*appsv1.Deployment) // Only a Deployment has a canary.
	spec := main.Spec.DeepCopy()
	spec.Selector = &metav1.LabelSelector{MatchLabels: b.canarySelector()}
	if shared {
		spec.Template.Labels = recipe.Merged(spec.Template.Labels, b.canarySelector())
		lingerOnStop(&spec.Template.Spec)
	} else {
		spec.Template = b.source(spec.Template).Canary(b.canarySelector())
		if recipe.Selects(b.Selector, spec.Template.Labels) {
			b.refuse(field.Forbidden(canaryPath, "selectorExpressions would match the canary's pods too: remove it, or create an App with selectorLabels"))
		}
	}
	// Without a probe, a pod that crashes at once would get traffic before it did.
	if pods := (podSet{pod: &spec.Template.Spec}); spec.MinReadySeconds == 0 && !pods.probed() {
		spec.MinReadySeconds = provenAfter(spec.ProgressDeadlineSeconds)
	}
	o := b.encode(Object{
		TypeMeta: typeOf(kinds.Deployment), Key: CanaryKey, Role: Workload, Typed: &appsv1.Deployment{Spec: *spec}, WantedName: CanaryName(b.stem),
	}, v1beta1.Metadata{Labels: b.Spec.WorkloadLabels, Annotations: b.Spec.WorkloadAnnotations})
	wire.KeepZeros[appsv1.DeploymentSpec](wire.Object(o.Body, "spec"), wire.Object(b.written, "rollout"))
	b.keepPodZeros(wire.Object(o.Body, "spec", "template", "spec"))
	return o
}

// lingerOnStop lets pods serve until every proxy has heard that they are stopping. No route can take them out first.
func lingerOnStop(pod *corev1.PodSpec) {
	const linger = 5
	seconds := min(linger, ptr.Deref(pod.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)/2)
	for i := range pod.Containers {
		container := &pod.Containers[i]
		if hooks := ptr.Deref(container.Lifecycle, corev1.Lifecycle{}); hooks.PreStop == nil && seconds > 0 {
			hooks.PreStop = &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: seconds}}
			container.Lifecycle = &hooks
		}
	}
}

// canaryPart adds the canary's counterpart of an object that selects the App's own pods.
func (b *builder) canaryPart(o *Object, own *v1beta1.Canary) {
	key, selector := strings.TrimPrefix(o.Key, b.Step.Key("")), metav1.LabelSelector{MatchLabels: b.canarySelector()}
	counterpart := func(typed metav1.Object, annotations map[string]string) *Object {
		return b.encode(Object{TypeMeta: o.TypeMeta, Key: CanaryKey + "-" + key, Typed: typed, WantedName: CanaryName(o.Name())},
			v1beta1.Metadata{Labels: o.Typed.GetLabels(), Annotations: annotations})
	}
	switch typed := o.Typed.(type) {
	case *corev1.Service:
		if !slices.Contains(b.Services, typed) {
			return // A process has no canary.
		}
		service := b.canaryService(typed)
		b.Canary.Services = append(b.Canary.Services, counterpart(service, service.Annotations))
	case *policyv1.PodDisruptionBudget:
		if key == "disruption-budget" && b.Canary.Routed {
			budget := &policyv1.PodDisruptionBudget{Spec: typed.Spec}
			budget.Spec.Selector = &selector
			b.Canary.Budget = counterpart(budget, typed.Annotations)
		}
	case *autoscalingv2.HorizontalPodAutoscaler:
		if key == "autoscaler" && b.Canary.Routed {
			autoscaler := &autoscalingv2.HorizontalPodAutoscaler{Spec: typed.Spec}
			autoscaler.Spec.ScaleTargetRef.Name = b.Canary.Apart.Name()
			b.Canary.Autoscaler = counterpart(autoscaler, typed.Annotations)
		}
	case *networkingv1.NetworkPolicy:
		if key == "network-policy" {
			policy := &networkingv1.NetworkPolicy{Spec: typed.Spec}
			policy.Spec.PodSelector = selector
			b.Canary.Policy = counterpart(policy, typed.Annotations)
		}
	case *podMonitor:
		if key == "monitor" {
			monitor := &podMonitor{Spec: typed.Spec}
			monitor.Spec.Selector = &selector
			b.Canary.Monitor = counterpart(monitor, typed.Annotations)
		}
	case *gatewayv1.HTTPRoute:
		if own.Header != nil && len(typed.Spec.Rules)+b.waysToOwnPods(o) > maxHTTPRouteItems {
			b.refuse(field.Forbidden(canaryPath.Child("header"), fmt.Sprintf(
				"it doubles the rules of %s, which takes %d: give the routes past the first %d another name", o, maxHTTPRouteItems, maxHTTPRouteItems/2)))
		}
	}
}

// waysToOwnPods counts the paths of a route that do not lead to a process.
func (b *builder) waysToOwnPods(route *Object) (n int) {
	for _, used := range kinds.Uses(route.Body) {
		if slices.ContainsFunc(b.Services, func(service *corev1.Service) bool { return service.Name == used.Name }) {
			n++
		}
	}
	return n
}

// checkCanary warns of what a canary cannot do for this spec.
func (b *builder) checkCanary(own *v1beta1.Canary) {
	warn := func(found bool, format string, args ...any) {
		if found {
			b.warn(v1beta1.ReasonCanaryLimited, fmt.Sprintf(format, args...))
		}
	}
	const useGateway = "give the App a route with a gateway"
	routed, last := b.Canary.Routed, own.Steps[len(own.Steps)-1].Weight
	warn(!routed && own.Header != nil, "rollout.canary.header has no effect without a gateway: remove it, or %s", useGateway)
	warn(!routed && last > release.MaxWeightByReplicas,
		"without a gateway the stable pods always keep a part of the traffic, so the canary cannot reach the weight %d: lower it, or %s", last, useGateway)
	warn(routed && slices.ContainsFunc(b.Objects, func(o *Object) bool { return kinds.Of(o.Body) == kinds.Ingress && b.waysToOwnPods(o) > 0 }),
		"the canary gets none of the requests that come through an Ingress: give those routes a gateway too")
	warn(routed && b.Spec.Autoscaling != nil && b.Spec.Autoscaling.External,
		"an external autoscaler may shrink the stable pods as traffic leaves them, and an abort would then overload them: give it a minimum that carries all traffic")
	for _, storage := range b.exclusiveClaims() {
		warn(true, "a canary runs old and new pods on the claim %q at once, and cannot start if only one node may mount it: %s", storage.ExistingClaim, declareShared)
	}
	for _, check := range own.Checks {
		inStep := slices.ContainsFunc(own.Steps, func(step v1beta1.CanaryStep) bool { return slices.Contains(step.Checks, check.Name) })
		warn(!inStep && !slices.Contains(own.Watch, check.Name), "no step names the check %q, so it never runs: add it to a step's checks, or to watch", check.Name)
	}
}
