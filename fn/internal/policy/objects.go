package policy

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// An Entry is an object from `objects`.
type Entry struct {
	Body *structpb.Struct
	// Enforced is the platform's part of the spec, or nil.
	Enforced *structpb.Struct
	// Has reports whether the App composes another object.
	Has func(kind *kinds.Kind, name string) bool
}

// CheckEntry is Check for an entry. Crossplane makes it with rights that its author may lack, so its kind is closed by default.
func CheckEntry(p *v1beta1.Policy, e Entry) (denied, warned []string) {
	var c checker
	if p != nil {
		c.Policy = *p
	}
	gk := kinds.GroupKindOf(e.Body)
	c.place = gk.Kind + " " + wire.Name(e.Body)
	c.object(typed(gk, e.Body))
	if isEnforcedEntry(e.Enforced, e.Body) {
		return c.denied, c.warned
	}

	kind := kinds.Find(gk)
	if kind != kinds.ConfigMap && kind != kinds.Claim && !slices.Contains(c.AllowedKinds, gk.String()) {
		c.report(v1beta1.RuleAllowedKinds, "is of a kind that the platform has not opened: remove it from objects, or ask for %s in policy.allowedKinds", gk)
	}
	if kind == kinds.NetworkPolicy && c.AllowNetworkPolicy != nil && !*c.AllowNetworkPolicy {
		c.report(v1beta1.RuleAllowNetworkPolicy, "is a network policy: remove it")
	}
	for _, name := range fieldsUndoneBy(gk) {
		if wire.Has(e.Enforced, name) {
			c.deny("enforced: the platform sets %s, and %s could undo that: remove it", name, c.place)
		}
	}
	if gk == kinds.RoleBinding.GroupKind() {
		c.roleBinding(e)
	}
	return c.denied, c.warned
}

// fieldsUndoneBy names the fields whose effect a further object of a kind would change.
func fieldsUndoneBy(gk schema.GroupKind) []string {
	switch kind := kinds.Find(gk); {
	case isRoute(gk):
		return []string{"routes"}
	case kind == kinds.NetworkPolicy:
		return []string{"networkPolicy"}
	case kind == kinds.Autoscaler:
		return []string{"replicas", "autoscaling"}
	case kind == kinds.DisruptionBudget:
		return []string{"disruptionBudget"}
	}
	return nil
}

func (c *checker) deny(format string, args ...any) {
	c.denied = append(c.denied, fmt.Sprintf(format, args...))
}

func isEnforcedEntry(enforced, body *structpb.Struct) bool {
	manifest := wire.Object(wire.Find(wire.List(enforced, "objects"), "name", wire.Annotation(body, kinds.AnnotationEntry)), "manifest")
	return kinds.IsEntry(body) && manifest != nil && kinds.GroupKindOf(manifest) == kinds.GroupKindOf(body)
}

// isRoute covers the Gateway API's other routes too, which name their hosts and gateways as an HTTPRoute does.
func isRoute(gk schema.GroupKind) bool {
	return gk == kinds.Ingress.GroupKind() || gk.Group == gatewayv1.GroupName && strings.HasSuffix(gk.Kind, "Route")
}

// typed reads an object as the type that the policy has rules for.
func typed(gk schema.GroupKind, body *structpb.Struct) (o metav1.Object) {
	switch kind := kinds.Find(gk); {
	case kind == kinds.Service:
		o = &corev1.Service{}
	case kind == kinds.Claim:
		o = &corev1.PersistentVolumeClaim{}
	case kind == kinds.ServiceAccount:
		o = &corev1.ServiceAccount{}
	case kind == kinds.Autoscaler:
		o = &autoscalingv2.HorizontalPodAutoscaler{}
	case kind == kinds.Ingress:
		o = &networkingv1.Ingress{}
	case isRoute(gk):
		o = &gatewayv1.HTTPRoute{}
	default:
		o = &metav1.PartialObjectMetadata{}
	}
	wire.Read(structpb.NewStructValue(body), o)
	return o
}

// roleBinding keeps the rights that a binding gives within the App.
func (c *checker) roleBinding(e Entry) {
	role := wire.Object(e.Body, "roleRef")
	if kind, name := wire.String(role, "kind"), wire.String(role, "name"); kind != kinds.Role.Name || !e.Has(kinds.Role, name) {
		c.deny("%s names %s %q: it may name only a Role from the App's own objects", c.place, kind, name)
	}
	for _, item := range wire.List(e.Body, "subjects") {
		subject := item.GetStructValue()
		kind, name, namespace := wire.String(subject, "kind"), wire.String(subject, "name"), wire.String(subject, "namespace")
		isElsewhere := namespace != "" && namespace != wire.String(e.Body, "metadata", "namespace")
		if kind != kinds.ServiceAccount.Name || isElsewhere || !e.Has(kinds.ServiceAccount, name) {
			c.deny("%s names %s %q: it may name only a service account that the App creates, as serviceAccount.create does",
				c.place, kind, strings.TrimPrefix(namespace+"/"+name, "/"))
		}
	}
}
