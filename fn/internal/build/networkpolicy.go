package build

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func (b *builder) networkPolicy(pods *podSet) {
	own := b.Spec.NetworkPolicy
	if own == nil {
		return
	}
	spec := networkingv1.NetworkPolicySpec{PodSelector: *pods.selector, Ingress: own.Ingress, Egress: own.Egress, PolicyTypes: own.PolicyTypes}
	if len(spec.PolicyTypes) == 0 {
		spec.PolicyTypes = []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}
		if own.Egress != nil {
			spec.PolicyTypes = append(spec.PolicyTypes, networkingv1.PolicyTypeEgress)
		}
		// A rule without ports would admit everything.
		if ports := pods.declaredPorts(); own.Ingress == nil && len(ports) > 0 {
			spec.Ingress = []networkingv1.NetworkPolicyIngressRule{{Ports: ports}}
		}
	}
	typeMeta, name := typeOf(kinds.NetworkPolicy), b.nameOr(own.Name)
	if pods.process != "" {
		name = recipe.Fit(name+"-"+pods.process, maxName)
	}
	b.add(Object{TypeMeta: typeMeta, Key: pods.key("network-policy"), Typed: &networkingv1.NetworkPolicy{Spec: spec}, WantedName: name}, own.Metadata)

	// The pods of jobs lack the selector's labels, and would be a way around the egress rules. Any App can have one, from the plugin's run.
	if pods.process == "" && slices.Contains(spec.PolicyTypes, networkingv1.PolicyTypeEgress) {
		role := Plain
		if len(b.Spec.Jobs)+len(b.Spec.CronJobs) > 0 || b.hasJobChecks() {
			role = Prerequisite
		}
		forJobs := networkingv1.NetworkPolicySpec{Egress: own.Egress, PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeEgress}}
		forJobs.PodSelector.MatchLabels = recipe.JobMarks(b.stem)
		suffix := "-jobs"
		if slices.ContainsFunc(b.Spec.Processes, func(p v1beta1.AppProcess) bool { return p.Name == "jobs" }) { // Its policy has that name.
			suffix = "-job-pods"
		}
		b.add(Object{
			TypeMeta: typeMeta, Key: "network-policy-jobs", Role: role,
			Typed: &networkingv1.NetworkPolicy{Spec: forJobs}, WantedName: recipe.Fit(name+suffix, maxName),
		}, own.Metadata)
	}
}

// declaredPorts are the containers' ports, and those that the Services send to.
func (s *podSet) declaredPorts() (ports []networkingv1.NetworkPolicyPort) {
	type identity struct {
		port     intstr.IntOrString
		protocol corev1.Protocol
	}
	seen := map[identity]bool{}
	add := func(port intstr.IntOrString, protocol corev1.Protocol) {
		if id := (identity{port, cmp.Or(protocol, corev1.ProtocolTCP)}); !seen[id] {
			seen[id] = true
			ports = append(ports, networkingv1.NetworkPolicyPort{Port: &id.port, Protocol: &id.protocol})
		}
	}
	for _, container := range s.serving() {
		for _, port := range container.Ports {
			add(intstr.FromInt32(port.ContainerPort), port.Protocol)
		}
	}
	for _, service := range s.services {
		for _, port := range service.Spec.Ports {
			if port.TargetPort.Type == intstr.Int { // A name is a container's port.
				add(intstr.FromInt32(cmp.Or(port.TargetPort.IntVal, port.Port)), port.Protocol)
			}
		}
	}
	return ports
}
