package policy

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Enforced finds the platform's enforced values on final objects. It trusts neither the merge nor the
// builder: it goes by an object's kind, so that a new way to make one is covered too.
type Enforced struct {
	// Values is the enforced spec as it is written, and Spec the finished one.
	Values *structpb.Struct
	Spec   *v1beta1.AppSpec
	// PodLabels are those of the App's own pods.
	PodLabels map[string]string
}

// An Object is one final object.
type Object struct {
	// Part says which part of the App it is.
	Part kinds.Key
	Body *structpb.Struct
	// IsQuery is true for the Job of a Prometheus check.
	IsQuery bool
}

// Check returns the enforced values that concern an object, and that it lacks or undoes.
func (e *Enforced) Check(o Object) []string {
	if len(e.Values.GetFields()) == 0 {
		return nil
	}
	a := &audit{Enforced: e, Object: o, root: value{Value: structpb.NewStructValue(e.Values), t: reflect.TypeFor[v1beta1.AppSpec]()}}
	a.has(a.root.only("labels", "annotations"), "metadata")
	if isEnforcedEntry(e.Values, o.Body) {
		return a.breaches // It is the platform's own.
	}
	gk := kinds.GroupKindOf(o.Body)
	kind := kinds.Find(gk)
	if kind.RunsPods() {
		a.workload(kind)
		a.pod(wire.Object(o.Body, kind.Template...))
	}
	switch {
	case isRoute(gk):
		a.route()
	case kind == kinds.Service:
		a.service()
	case kinds.IsEntry(o.Body): // The remaining values concern the App's own parts.
	case kind == kinds.NetworkPolicy:
		a.networkPolicy()
	case kind == kinds.PodMonitor:
		a.metadata(a.root.at("monitoring"))
		for _, endpoint := range wire.List(o.Body, "spec", "podMetricsEndpoints") {
			a.in(endpoint, a.root.at("monitoring").without("name", "labels", "annotations", "port"))
		}
	case kind == kinds.ServiceAccount:
		a.metadata(a.root.at("serviceAccount"))
		a.in(structpb.NewStructValue(o.Body), sharedWith[corev1.ServiceAccount](a.root.at("serviceAccount")))
	case o.Part == "autoscaler":
		a.metadata(a.root.at("autoscaling"))
		a.has(sharedWith[autoscalingv2.HorizontalPodAutoscalerSpec](a.root.at("autoscaling")), "spec")
	case o.Part == "disruption-budget":
		a.metadata(a.root.at("disruptionBudget"))
		a.has(sharedWith[policyv1.PodDisruptionBudgetSpec](a.root.at("disruptionBudget")), "spec")
	}
	return a.breaches
}

// An audit looks at one object.
type audit struct {
	*Enforced
	Object
	comparison

	root     value
	breaches []string
}

func (a *audit) report(path, format string, args ...any) {
	a.breaches = append(a.breaches, fmt.Sprintf("enforced: the platform sets %s, and %s %s %s",
		path, wire.String(a.Body, "kind"), wire.Name(a.Body), fmt.Sprintf(format, args...)))
}

// has looks for a value at a path of the object.
func (a *audit) has(want value, path ...string) { a.in(wire.Get(a.Body, path...), want) }

func (a *audit) in(got *structpb.Value, want value) {
	for _, path := range a.lacks(got, want, false) {
		if strings.HasPrefix(path, "pod.labels.") {
			a.report(path, "cannot have it while the App selects its own pods by that label alone: select by another label too")
		} else {
			a.report(path, "would lack it: remove what overrides it")
		}
	}
}

// metadata looks for the labels and annotations that one sort of object gets.
func (a *audit) metadata(of value) {
	a.ownMetadata(of.at("labels"), "labels")
	a.ownMetadata(of.at("annotations"), "annotations")
}

// ownMetadata leaves out the keys that are enforced for every object, since those values win.
func (a *audit) ownMetadata(want value, field string) {
	a.has(want.keeping(func(key string) bool { return !wire.Has(a.Values, field, key) }), "metadata", field)
}

func (a *audit) isAppsOwnPod() bool { return a.Part.IsWorkload() || a.Part == "canary" }

func (a *audit) workload(kind *kinds.Kind) {
	if a.isAppsOwnPod() {
		a.ownMetadata(a.root.at("workloadLabels"), "labels")
		a.ownMetadata(a.root.at("workloadAnnotations"), "annotations")
	}
	if rollout := a.root.at("rollout"); kind.RollsOut() {
		a.has(sharedWith[appsv1.DeploymentSpec](rollout).without("strategy", "minReadySeconds"), "spec")
		if least := rollout.at("minReadySeconds"); least.GetNumberValue() > 0 { // Pods without a probe get more than 0.
			a.has(least, "spec", "minReadySeconds")
		}
		switch {
		case kind != kinds.Deployment:
			a.has(rollout.at("strategy"), "spec", "updateStrategy")
		case a.Spec.Kind() == v1beta1.KindDeployment:
			a.has(rollout.at("strategy"), "spec", "strategy")
		}
	}
	if !a.Part.IsWorkload() {
		return
	}
	a.has(a.root.only("replicas", "schedule"), "spec")
	a.has(a.root.at("statefulSet"), "spec")
	a.has(sharedWith[batchv1.CronJobSpec](a.root.at("cronJob")), "spec")
	a.has(sharedWith[batchv1.JobSpec](a.root.at("cronJob")).without("suspend"), "spec", "jobTemplate", "spec")
	a.has(a.root.at("cronJob", "jobMetadata"), "spec", "jobTemplate", "metadata")
	if kind.RollsOut() {
		a.has(a.root.at("selectorLabels"), "spec", "selector", "matchLabels")
		a.has(a.root.at("selectorExpressions"), "spec", "selector", "matchExpressions")
	}
}

func (a *audit) service() {
	want, name := a.root.at("service"), strings.TrimPrefix(string(a.Part), "extra-service-")
	switch {
	case a.Part.IsCanary(), a.Part == "headless-service":
		return // The function makes these up, and they are never more exposed than the Service that they stand for.
	case wire.Find(wire.List(a.Values, "extraServices"), "name", name) != nil:
		return // It is the platform's own.
	case a.Part != "service":
		want = want.keeping(func(field string) bool { return BindsEveryService(field, wire.Object(a.Body, "spec")) })
	}
	a.metadata(want)
	a.has(sharedWith[corev1.ServiceSpec](want), "spec")
	if headless := want.at("headless"); headless.isSet() && headless.GetBoolValue() != (wire.String(a.Body, "spec", "clusterIP") == corev1.ClusterIPNone) {
		a.report(headless.path, "would contradict it: remove its clusterIP")
	}
}

// BindsEveryService reports whether a field of the enforced service also applies to another Service. It never exposes one that is not.
func BindsEveryService(field string, service *structpb.Struct) bool {
	kind := corev1.ServiceType(wire.String(service, "type"))
	switch field {
	case "name", "enabled", "headless", "ports", "selector", "clusterIP", "clusterIPs", "externalIPs", "loadBalancerIP", "healthCheckNodePort":
		return false
	case "type", "externalTrafficPolicy":
		return kind == corev1.ServiceTypeNodePort || kind == corev1.ServiceTypeLoadBalancer
	case "loadBalancerSourceRanges", "loadBalancerClass", "allocateLoadBalancerNodePorts":
		return kind == corev1.ServiceTypeLoadBalancer
	}
	return true
}

func (a *audit) route() {
	routing := a.root.at("routing")
	a.metadata(routing)
	class, gateway := routing.at("ingressClassName"), routing.at("gateway")
	a.has(class, "spec", "ingressClassName")
	annotated := wire.Annotation(a.Body, ingressClassAnnotation)
	isTenants := annotated != "" && !routing.at("annotations", ingressClassAnnotation).isSet()
	if class.isSet() && isTenants && annotated != class.GetStringValue() {
		a.report(class.path, "names another class in the annotation %s: remove it", ingressClassAnnotation)
	}
	parents := wire.List(a.Body, "spec", "parentRefs")
	if parents == nil {
		a.in(nil, gateway)
	}
	for _, parent := range parents {
		a.in(parent, gateway)
	}
}

func (a *audit) networkPolicy() {
	want := a.root.at("networkPolicy")
	a.metadata(want)
	directions := []string{"Ingress", "Egress"}
	if a.Part == "network-policy-jobs" {
		directions = directions[1:]
	}
	for _, direction := range directions {
		rules := want.at(strings.ToLower(direction))
		a.has(rules, "spec", strings.ToLower(direction))
		if Restricts(a.Values, direction) && !hasText(wire.List(a.Body, "spec", "policyTypes"), direction) {
			a.report(rules.path, "would not apply it: add %s to policyTypes", direction)
		}
	}
}

// Restricts reports whether a spec's network policy covers the direction Ingress or Egress in so many words.
func Restricts(spec *structpb.Struct, direction string) bool {
	if types := wire.List(spec, "networkPolicy", "policyTypes"); len(types) > 0 {
		return hasText(types, direction)
	}
	return wire.Has(spec, "networkPolicy", strings.ToLower(direction))
}

func hasText(list []*structpb.Value, text string) bool {
	return slices.ContainsFunc(list, func(v *structpb.Value) bool { return v.GetStringValue() == text })
}
