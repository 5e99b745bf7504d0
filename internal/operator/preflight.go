package operator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/internal/manifest"
)

// crossplane finds Crossplane's own Deployment by the label that its chart sets.
func (k *cluster) crossplane(ctx context.Context) (*appsv1.Deployment, error) {
	found, err := k.Typed.AppsV1().Deployments("").List(ctx, metav1.ListOptions{LabelSelector: "app=crossplane"})
	if err != nil {
		return nil, err
	}
	if len(found.Items) != 1 {
		return nil, fmt.Errorf("cannot find Crossplane: the cluster has %s with the label app=crossplane", count(len(found.Items), "Deployment"))
	}
	return &found.Items[0], nil
}

// ownFunction returns the name under which our function is installed, or "".
func (k *cluster) ownFunction(ctx context.Context) string {
	all, _ := k.list(ctx, functions) // A plan needs no Crossplane yet, and preflight reports what is missing.
	for _, u := range all {
		pkg := text(child(u.Object, "spec")["package"])
		if strings.Contains(pkg, "/"+functionName+":") || strings.Contains(pkg, "/"+functionName+"@") || strings.HasSuffix(u.GetName(), functionName) {
			return u.GetName()
		}
	}
	return ""
}

// preflight finds what would make the switch fail while the operator is stopped. It changes nothing.
func (k *cluster) preflight(ctx context.Context, p *plan, crossplane *appsv1.Deployment, operator *scaled, resumed bool) error {
	var errs []error
	if crossplane.Status.ReadyReplicas == 0 {
		errs = append(errs, fmt.Errorf("%s has no ready pod", scaleOf(crossplane)))
	}
	steps, err := p.steps()
	names := sets.New[string]()
	for _, step := range steps {
		names.Insert(step.FunctionRef.Name)
	}
	for _, name := range sets.List(names) {
		errs = append(errs, k.checkFunction(ctx, name))
	}
	if _, missing := k.Dynamic.Resource(compositions).Get(ctx, p.composition.GetName(), metav1.GetOptions{}); missing == nil && !resumed && len(p.edited) == 0 {
		errs = append(errs, fmt.Errorf("a Composition %s exists already; delete it, or pass it with --composition", p.composition.GetName()))
	}
	return errors.Join(append(errs, err, k.checkRights(ctx, p, crossplane), k.checkWebhooks(ctx, p.definition, operator),
		k.applyObject(ctx, compositions, p.composition, metav1.DryRunAll), k.applyObject(ctx, xrds, p.xrd, metav1.DryRunAll))...)
}

func (k *cluster) checkFunction(ctx context.Context, name string) error {
	function, err := k.Dynamic.Resource(functions).Get(ctx, name, metav1.GetOptions{})
	switch {
	case ignoreNotFound(err) != nil:
		return err
	case err != nil:
		if own := k.ownFunction(ctx); own != "" {
			return fmt.Errorf("the cluster has no Function %s; %s is installed as %s", name, functionName, own)
		}
		return fmt.Errorf("the cluster has no Function %s; install it", name)
	case !meta.IsStatusConditionTrue(manifest.Conditions(function), "Healthy"):
		return fmt.Errorf("the Function %s is not healthy; kubectl describe function %[1]s says why", name)
	}
	return nil
}

// checkWebhooks finds the operator's admission webhooks. Once it is stopped, they would fail every write to its resources.
func (k *cluster) checkWebhooks(ctx context.Context, d *definition, operator *scaled) error {
	var errs []error
	otherwise := ""
	if operator == nil {
		otherwise = "; if it is another program's, name the operator with --operator"
	}
	for _, resource := range []string{"mutatingwebhookconfigurations", "validatingwebhookconfigurations"} {
		all, err := k.list(ctx, admissionv1.SchemeGroupVersion.WithResource(resource))
		errs = append(errs, err)
		for _, u := range all {
			var webhooks []admissionv1.ValidatingWebhook // A mutating one has these fields too.
			errs = append(errs, manifest.Decode(u.Object["webhooks"], &webhooks))
			if slices.ContainsFunc(webhooks, func(w admissionv1.ValidatingWebhook) bool { return d.isGuardedBy(w, operator) }) {
				errs = append(errs, fmt.Errorf("%s %s sends each %s to the operator; move its rules into the CRD's schema, and delete it%s",
					u.GetKind(), u.GetName(), d.Spec.Names.Kind, otherwise))
			}
		}
	}
	return errors.Join(errs...)
}

// isGuardedBy takes a webhook that names the API for the operator's, unless it is known to run in another namespace.
func (d *definition) isGuardedBy(w admissionv1.ValidatingWebhook, operator *scaled) bool {
	service := w.ClientConfig.Service
	isElsewhere := operator != nil && service != nil && service.Namespace != operator.Namespace
	return !isElsewhere && slices.ContainsFunc(w.Rules, func(rule admissionv1.RuleWithOperations) bool {
		return slices.Contains(rule.APIGroups, d.Spec.Group) && slices.ContainsFunc(rule.Resources, func(name string) bool {
			name, _, _ = strings.Cut(name, "/")
			return name == d.Spec.Names.Plural || name == "*"
		})
	})
}

func (k *cluster) applyObject(ctx context.Context, resource schema.GroupVersionResource, u *unstructured.Unstructured, dryRun ...string) error {
	resource.Version = u.GroupVersionKind().Version
	_, err := k.Dynamic.Resource(resource).Apply(ctx, u.GetName(), u, metav1.ApplyOptions{FieldManager: fieldManager, Force: true, DryRun: dryRun})
	if err != nil {
		return fmt.Errorf("cannot apply %s %s: %w", u.GetKind(), u.GetName(), err)
	}
	return nil
}
