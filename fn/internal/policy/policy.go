// Package policy holds the platform's guardrails: the rules that the final
// objects must follow, and the hardening of their pods.
package policy

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// Check returns every rule that the objects built from spec break, sorted,
// and split by whether the rule denies or only warns. Without a policy, only
// external IPs are refused.
func Check(p *v1beta1.Policy, spec *v1beta1.AppSpec, objects []metav1.Object) (denied, warned []string) {
	var c checker
	if p != nil {
		c.Policy = *p
	}
	if c.AllowNetworkPolicy != nil && !*c.AllowNetworkPolicy && spec.NetworkPolicy != nil {
		c.place = "the App"
		c.report(v1beta1.RuleAllowNetworkPolicy, "sets networkPolicy: remove it")
	}
	if scaling := spec.Autoscaling; scaling != nil && scaling.External { // It is the size of a new workload.
		c.place = "the App"
		c.replicas("autoscaling.minReplicas", scaling.MinReplicas)
	}
	for _, o := range objects {
		if _, isService := o.(*corev1.Service); p != nil || isService {
			// Typed objects need not carry their kind, but their Go type is named after it.
			c.place = reflect.TypeOf(o).Elem().Name() + " " + o.GetName()
			c.object(o)
		}
	}
	slices.Sort(c.denied)
	slices.Sort(c.warned)
	return slices.Compact(c.denied), slices.Compact(c.warned)
}

type checker struct {
	v1beta1.Policy

	place          string // the object being checked
	denied, warned []string
}

func (c *checker) object(o metav1.Object) {
	c.annotations("has", o.GetAnnotations())

	switch o := o.(type) {
	case *appsv1.Deployment:
		c.replicas("replicas", o.Spec.Replicas)
		c.pod(&o.Spec.Template)
	case *appsv1.StatefulSet:
		c.replicas("replicas", o.Spec.Replicas)
		c.pod(&o.Spec.Template)
		for i := range o.Spec.VolumeClaimTemplates {
			claim := &o.Spec.VolumeClaimTemplates[i]
			c.claim(claim.Name, claim.Annotations, &claim.Spec)
		}
	case *appsv1.DaemonSet:
		if c.MaxReplicas != nil {
			c.report(v1beta1.RuleMaxReplicas, "runs a pod on every node, which no maximum bounds: use a Deployment")
		}
		c.pod(&o.Spec.Template)
	case *batchv1.Job:
		c.job(&o.Spec)
	case *batchv1.CronJob:
		c.annotations("gives its jobs", o.Spec.JobTemplate.Annotations)
		c.job(&o.Spec.JobTemplate.Spec)
	case *autoscalingv2.HorizontalPodAutoscaler:
		c.replicas("maxReplicas", &o.Spec.MaxReplicas)
	case *corev1.PersistentVolumeClaim:
		c.resources("its volume", o.Spec.Resources.Requests, o.Spec.Resources.Limits)
	case *corev1.ServiceAccount:
		c.serviceAccount("is created as", o.Name)
	case *corev1.Service:
		c.service(&o.Spec)
	case *networkingv1.Ingress:
		c.ingress(o)
	case *gatewayv1.HTTPRoute:
		c.httpRoute(o)
	}
}

func (c *checker) replicas(field string, n *int32) {
	if c.MaxReplicas != nil && n != nil && *n > *c.MaxReplicas {
		c.report(v1beta1.RuleMaxReplicas, "has %s %d: use at most %d", field, *n, *c.MaxReplicas)
	}
}

func (c *checker) annotations(verb string, annotations map[string]string) {
	for key := range annotations {
		if !strings.HasPrefix(key, ownPrefix) && !allows(c.AllowedAnnotations, key, matchesGlob) {
			c.report(v1beta1.RuleAllowedAnnotations, "%s annotation %q: %s", verb, key, choose(c.AllowedAnnotations))
		}
	}
}

// ownPrefix starts the annotations that the function itself writes. Validation
// keeps users from writing any.
const ownPrefix = "workload.fn.crossplane.io/"

func (c *checker) report(rule v1beta1.PolicyRule, format string, args ...any) {
	text := fmt.Sprintf("%s: %s %s", rule, c.place, fmt.Sprintf(format, args...))
	if slices.Contains(c.WarnOnly, rule) {
		c.warned = append(c.warned, text)
		return
	}
	c.denied = append(c.denied, text)
}
