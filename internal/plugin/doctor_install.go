package plugin

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/kubectl/pkg/util/podutils"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

const (
	packageName = "function-workload"
	// oldestCrossplane is the first whose XRDs have a scale subresource.
	oldestCrossplane = "2.3"
)

var (
	ourPackage = regexp.MustCompile(`(^|/)` + packageName + `([:@]|$)`)

	functions    = schema.GroupVersionResource{Group: "pkg.crossplane.io", Version: "v1", Resource: "functions"}
	compositions = schema.GroupVersionResource{Group: "apiextensions.crossplane.io", Version: "v1", Resource: "compositions"}
)

func (d *doctor) checkKubernetes(ctx context.Context) error {
	result := d.client.Typed.CoreV1().RESTClient().Get().AbsPath("/version").Do(ctx)
	body, _ := result.Raw()
	var server version.Info
	if err := cmp.Or(result.Error(), json.Unmarshal(body, &server)); err != nil {
		return err
	}
	d.report(checkOK, "", "the cluster is %s, and this plugin %s", server.GitVersion, d.version)
	return nil
}

func (d *doctor) checkCrossplane(ctx context.Context) error {
	if _, err := d.client.Mapper.KindFor(functions); meta.IsNoMatchError(err) {
		d.report(checkFailed, "install Crossplane "+oldestCrossplane+" or later", "it is not installed")
		return nil
	}
	list, err := d.client.Typed.AppsV1().Deployments(metav1.NamespaceAll).List(ctx, metav1.ListOptions{LabelSelector: "app=crossplane"})
	if err != nil {
		return err
	}
	if len(list.Items) == 0 {
		d.report(checkSkipped, "", "no Deployment has the label app=crossplane")
		return nil
	}
	core := list.Items[0]
	d.crossplane = "system:serviceaccount:" + core.Namespace + ":" + core.Spec.Template.Spec.ServiceAccountName
	image := core.Spec.Template.Spec.Containers[0].Image
	tag := kinds.ImageTag(image)
	switch {
	case core.Status.AvailableReplicas == 0:
		d.report(checkFailed, fmt.Sprintf("kubectl describe deployment %s -n %s", core.Name, core.Namespace), "it has no running pod")
	case isOlder(tag, oldestCrossplane):
		d.report(checkFailed, "upgrade Crossplane", "it is %s, and Apps need %s or later", tag, oldestCrossplane)
	default:
		d.report(checkOK, "", "it runs in namespace %s (%s)", core.Namespace, image)
	}
	return nil
}

// isOlder is false where either is no version, as after a build from source.
func isOlder(a, b string) bool {
	x, errA := utilversion.ParseGeneric(a)
	y, errB := utilversion.ParseGeneric(b)
	return errA == nil && errB == nil && x.LessThan(y)
}

func (d *doctor) serves(mapping *meta.RESTMapping) (bool, error) {
	_, err := d.client.Mapper.RESTMapping(mapping.GroupVersionKind.GroupKind(), mapping.GroupVersionKind.Version)
	if meta.IsNoMatchError(err) {
		return false, nil
	}
	return err == nil, err
}

func (d *doctor) checkKinds(context.Context) error {
	for _, mapping := range append([]*meta.RESTMapping{target.Apps}, target.Composable...) {
		kind := mapping.GroupVersionKind.Kind
		if mapping != target.Apps && !kinds.Named(kind).Optional {
			continue
		}
		switch served, err := d.serves(mapping); {
		case err != nil:
			return err
		case served:
			d.report(checkOK, "", "%s is installed", kind)
		case mapping == target.Apps:
			d.report(checkFailed, "install the package workload-apis", "App is not installed")
		default:
			d.report(checkWarning, "", "%s is not installed; Apps need it only for %s", kind, kinds.Named(kind).NeededFor)
		}
	}
	return nil
}

func (d *doctor) checkFunction(ctx context.Context) error {
	list, err := d.client.Dynamic.Resource(functions).List(ctx, metav1.ListOptions{})
	if apierrors.IsNotFound(err) {
		list, err = &unstructured.UnstructuredList{}, nil
	}
	if err != nil {
		return err
	}
	var installed, ours []string
	for _, function := range list.Items {
		installed = append(installed, function.GetName())
		if source, _, _ := unstructured.NestedString(function.Object, "spec", "package"); ourPackage.MatchString(source) || render.IsOurName(function.GetName()) {
			ours = append(ours, function.GetName())
			if err := d.checkHealth(ctx, &function, source); err != nil {
				return err
			}
		}
	}
	if len(ours) == 0 {
		d.report(checkFailed, "install the package "+packageName, "it is not installed")
		return nil
	}
	return d.checkNames(ctx, installed, ours[0])
}

// checkHealth looks at the pods too, since a Function stays Healthy for a while without one.
func (d *doctor) checkHealth(ctx context.Context, function *unstructured.Unstructured, source string) error {
	name, tag := function.GetName(), kinds.ImageTag(source)
	if healthy := statusOf(function).condition("Healthy"); healthy.Status != metav1.ConditionTrue {
		d.report(checkFailed, "kubectl describe function "+name, "%s is not healthy: %s", name, cmp.Or(healthy.Message, healthy.Reason, "it has no status yet"))
		return nil
	}
	selector := "pkg.crossplane.io/function=" + name
	pods, err := d.client.Typed.CoreV1().Pods(metav1.NamespaceAll).List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil && !apierrors.IsForbidden(err) {
		return err
	}
	switch {
	case err == nil && !slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool { return podutils.IsPodReady(&pod) && pod.DeletionTimestamp == nil }):
		d.report(checkFailed, "kubectl get pods -A -l "+selector, "%s is down: it has no ready pod", name)
	case isOlder(tag, d.version):
		d.report(checkWarning, "upgrade the function", "%s is %s, which is older than this plugin, so diff may differ from what it does", name, tag)
	default:
		d.report(checkOK, "", "%s is healthy (%s)", name, source)
	}
	return nil
}

// checkNames finds the steps that call the function by a name that it does not have here.
func (d *doctor) checkNames(ctx context.Context, installed []string, ours string) error {
	list, err := d.client.Dynamic.Resource(compositions).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, composition := range list.Items {
		steps, _, _ := unstructured.NestedSlice(composition.Object, "spec", "pipeline")
		for _, item := range steps {
			step, _ := item.(map[string]any)
			name, _, _ := unstructured.NestedString(step, "functionRef", "name")
			input, _, _ := unstructured.NestedString(step, "input", "apiVersion")
			if (render.IsOurName(name) || input == v1beta1.APIVersion) && !slices.Contains(installed, name) {
				d.report(checkFailed, "set its functionRef.name to "+ours, "Composition %s calls the function %q, which is not installed", composition.GetName(), name)
			}
		}
	}
	return nil
}

func (d *doctor) checkCrossplaneRights(ctx context.Context) error {
	if d.crossplane == "" {
		d.report(checkSkipped, "", "its service account is not known")
		return nil
	}
	read := []string{"get", "list", "watch"}
	needs := map[schema.GroupResource][]string{{Resource: "pods"}: read, {Resource: "namespaces"}: read, rbacv1.Resource("clusterroles"): read}
	for _, mapping := range target.Composable {
		needs[mapping.Resource.GroupResource()] = []string{"get", "list", "watch", "create", "patch", "delete"}
	}
	var lacking []string
	for resource, verbs := range needs {
		for _, verb := range verbs {
			review, err := d.client.Typed.AuthorizationV1().SubjectAccessReviews().Create(ctx, &authorizationv1.SubjectAccessReview{
				Spec: authorizationv1.SubjectAccessReviewSpec{
					User: d.crossplane, Groups: []string{"system:serviceaccounts", "system:authenticated"},
					ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: verb, Group: resource.Group, Resource: resource.Resource},
				},
			}, metav1.CreateOptions{})
			if err != nil {
				return err
			}
			if !review.Status.Allowed {
				lacking = append(lacking, verb+" "+resource.String())
				break
			}
		}
	}
	slices.Sort(lacking)
	const fix = "apply the release's install.yaml, or package/setup/ from a checkout"
	_, err := d.client.Dynamic.Resource(target.Settings).Get(ctx, v1beta1.SetupName, metav1.GetOptions{})
	switch {
	case len(lacking) == 0 && apierrors.IsNotFound(err):
		d.report(checkFailed, fix, "the EnvironmentConfig %s is missing, so Apps with data are held", v1beta1.SetupName)
	case len(lacking) == 0:
		d.report(checkOK, "", "it may compose every kind, and read pods")
	case len(lacking) == 1 && strings.HasSuffix(lacking[0], " pods"):
		d.report(checkWarning, fix, "it may not %s, so every Workload input needs readPods: false", lacking[0])
	default:
		d.report(checkFailed, fix, "it may not %s", strings.Join(lacking, ", "))
	}
	return nil
}
