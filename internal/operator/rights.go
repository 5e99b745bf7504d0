package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	rbacvalidation "k8s.io/component-helpers/auth/rbac/validation"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

var environmentConfigs = schema.GroupVersionResource{Group: crossplaneAPIs, Version: "v1beta1", Resource: "environmentconfigs"}

var composeVerbs = []string{"get", "list", "watch", "create", "update", "patch", "delete"}

// rights returns what Crossplane needs to compose some of the examples' objects. Kubernetes lets it write a Role only if it has that Role's rights.
func (p *plan) rights(counts func(*unstructured.Unstructured) bool, pluralOf func(schema.GroupVersionKind) string) (rules []rbacv1.PolicyRule) {
	for _, e := range slices.Concat(p.all, filter(p.probed, func(e *example) bool { return len(e.apps) > 0 })) {
		for _, o := range filter(e.objects, counts) {
			kind := o.GroupVersionKind()
			rules = append(rules, rbacv1.PolicyRule{APIGroups: []string{kind.Group}, Resources: []string{pluralOf(kind)}, Verbs: composeVerbs})
			var role rbacv1.Role
			if kind.GroupKind() == rbacv1.SchemeGroupVersion.WithKind("Role").GroupKind() && manifest.Decode(o.Object, &role) == nil {
				for _, rule := range role.Rules {
					rule.ResourceNames = nil // A new resource has others.
					rules = append(rules, rule)
				}
			}
		}
	}
	slices.SortFunc(rules, func(a, b rbacv1.PolicyRule) int { return cmp.Compare(a.String(), b.String()) })
	return slices.CompactFunc(rules, func(a, b rbacv1.PolicyRule) bool { return a.String() == b.String() })
}

func guessPlural(kind schema.GroupVersionKind) string {
	plural, _ := meta.UnsafeGuessKindToResource(kind)
	return plural.Resource
}

// clusterRole prints a role that Crossplane's own takes in.
func (p *plan) clusterRole(rules []rbacv1.PolicyRule) string {
	var out strings.Builder
	_ = manifest.Write(&out, fields{ // A Builder never fails.
		"apiVersion": rbacv1.SchemeGroupVersion.String(), "kind": "ClusterRole", "rules": plain(rules),
		"metadata": fields{"name": functionName + ":" + p.Name, "labels": fields{"rbac.crossplane.io/aggregate-to-crossplane": "true"}},
	}, keyOrder...)
	return out.String()
}

// rightsSummary has the rights that go beyond those of an App, which is all that can be said without a cluster.
func (p *plan) rightsSummary() string {
	rules := p.rights(func(o *unstructured.Unstructured) bool { return kinds.Find(manifest.KindOf(o)).Name == "" }, guessPlural)
	if len(rules) == 0 {
		return ""
	}
	return "\nCrossplane needs more rights than it does for an App. Apply this before the XRD:\n" + p.clusterRole(rules)
}

// checkRights asks whether Crossplane may compose each kind. Without a right it composes nothing, and says so only minutes later.
func (k *cluster) checkRights(ctx context.Context, p *plan, crossplane *appsv1.Deployment) error {
	var errs []error
	needed := p.rights(func(*unstructured.Unstructured) bool { return true }, func(kind schema.GroupVersionKind) string {
		mapping, err := k.Mapping(kind)
		if errs = append(errs, err); err != nil {
			return guessPlural(kind)
		}
		return mapping.Resource.Resource
	})
	missing := filter(needed, func(rule rbacv1.PolicyRule) bool {
		return !every(rbacvalidation.BreakdownRule(rule), func(one rbacv1.PolicyRule) bool {
			allowed, err := k.allows(ctx, crossplane, one)
			errs = append(errs, err)
			return allowed
		})
	})
	if slices.ContainsFunc(slices.Concat(p.all, p.probed), func(e *example) bool { return len(e.loose) > 0 }) {
		if _, err := k.Dynamic.Resource(environmentConfigs).Get(ctx, v1beta1.SetupName, metav1.GetOptions{}); err != nil {
			errs = append(errs, fmt.Errorf("the cluster is not set up for objects and secrets; apply the release's install.yaml, or package/setup/: %w", err))
		}
	}
	if err := errors.Join(errs...); err != nil || len(missing) == 0 {
		return err
	}
	return fmt.Errorf("the account of Crossplane lacks rights; apply the release's install.yaml if you have not, or else this:\n%s", p.clusterRole(missing))
}

// allows asks about a rule with one group, resource and verb.
func (k *cluster) allows(ctx context.Context, crossplane *appsv1.Deployment, rule rbacv1.PolicyRule) (bool, error) {
	resource, subresource, _ := strings.Cut(rule.Resources[0], "/")
	review, err := k.Typed.AuthorizationV1().SubjectAccessReviews().Create(ctx, &authorizationv1.SubjectAccessReview{
		Spec: authorizationv1.SubjectAccessReviewSpec{
			User:               "system:serviceaccount:" + crossplane.Namespace + ":" + cmp.Or(crossplane.Spec.Template.Spec.ServiceAccountName, "default"),
			Groups:             []string{"system:authenticated", "system:serviceaccounts", "system:serviceaccounts:" + crossplane.Namespace},
			ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: rule.Verbs[0], Group: rule.APIGroups[0], Resource: resource, Subresource: subresource},
		},
	}, metav1.CreateOptions{})
	return err == nil && review.Status.Allowed, err
}
