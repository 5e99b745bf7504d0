package plugin

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// everywhere lists in all namespaces, unless one is given or the user may see only that. It returns where it looked.
func everywhere[T any](c *target.Client, list func(namespace string) (T, error)) (found T, where string, err error) {
	if !c.NamespaceGiven {
		if found, err = list(metav1.NamespaceAll); !apierrors.IsForbidden(err) {
			return found, "the cluster", err
		}
	}
	found, err = list(c.Namespace)
	return found, "namespace " + c.Namespace, err
}

// checkApps is how a tenant learns that the function is down or old.
func (d *doctor) checkApps(ctx context.Context) error {
	list, where, err := everywhere(d.client, func(namespace string) (*unstructured.UnstructuredList, error) {
		return d.client.Resource(target.Apps, namespace).List(ctx, metav1.ListOptions{})
	})
	if apierrors.IsNotFound(err) {
		return nil // The check of the kinds has said so.
	}
	if err != nil {
		return err
	}
	var unanswered []string
	var why string
	for i := range list.Items {
		app := &list.Items[i]
		if v := judge(&target.Target{Object: app, Composite: app, Mapping: target.Apps}, time.Now()); v.Reason == reasonNotReconciled {
			unanswered, why = append(unanswered, app.GetNamespace()+"/"+app.GetName()), v.Message
		}
	}
	if len(unanswered) > 0 {
		d.report(checkFailed, "", "%d of %d Apps in %s are not reconciled, such as %s: %s",
			len(unanswered), len(list.Items), where, unanswered[len(unanswered)-1], why)
	} else {
		d.report(checkOK, "", "Apps in %s: %d, and none has been left without an answer", where, len(list.Items))
	}
	return nil
}

// checkKeys finds the Deployments without a resource key. kubectl rollout undo puts back the annotations
// of an old revision, and one from before the adoption has none. Crossplane then calls no function again.
func (d *doctor) checkKeys(ctx context.Context) error {
	list, where, err := everywhere(d.client, func(namespace string) (*appsv1.DeploymentList, error) {
		return d.client.Typed.AppsV1().Deployments(namespace).List(ctx, metav1.ListOptions{LabelSelector: "crossplane.io/composite"})
	})
	if err != nil {
		return err
	}
	before := len(d.findings)
	for i := range list.Items {
		deployment := &list.Items[i]
		owner := metav1.GetControllerOf(deployment)
		if owner == nil || deployment.Annotations[kinds.AnnotationKey] != "" {
			continue
		}
		// An operator may pass its own labels on to objects that Crossplane has not composed.
		mapping, err := d.client.CompositeMapping(schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind))
		if err != nil {
			return err
		}
		if mapping == nil {
			continue
		}
		name, namespace := owner.Name, deployment.Namespace
		var steps []string
		if t, err := d.client.Get(ctx, mapping, namespace, name); err == nil {
			steps = d.stepsWithoutWorkload(ctx, t)
		} else if t, err := d.client.Get(ctx, target.AppClaims, namespace, deployment.Labels["crossplane.io/claim-name"]); err == nil {
			steps = d.stepsWithoutWorkload(ctx, t)
		}
		fix := fmt.Sprintf("kubectl annotate deployment %s -n %s %s=%s", deployment.Name, namespace, kinds.AnnotationKey, lostKey(deployment, steps))
		d.report(checkFailed, fix, "Crossplane has stopped reconciling %s %s, since Deployment %s/%s has lost the annotation %s, as after kubectl rollout undo",
			owner.Kind, name, namespace, deployment.Name, kinds.AnnotationKey)
	}
	if len(d.findings) == before {
		d.report(checkOK, "", "every composed Deployment in %s has its resource key", where)
	}
	return nil
}

var wordStart = regexp.MustCompile(`\B[A-Z]`)

// stepsWithoutWorkload names the steps whose workload cannot be found by its key, or else all steps.
func (d *doctor) stepsWithoutWorkload(ctx context.Context, t *target.Target) []string {
	s, err := observe(ctx, d.client, t)
	if err != nil {
		return nil
	}
	steps := s.steps()
	for _, c := range statusOf(t.Object).ofSteps(v1beta1.ConditionWorkloadReady) { // A step may have no other object.
		name := strings.ToLower(wordStart.ReplaceAllString(strings.TrimSuffix(c.Type, v1beta1.ConditionWorkloadReady), "-$0"))
		isKnown := slices.ContainsFunc(steps, func(step string) bool { return strings.ReplaceAll(step, "-", "") == strings.ReplaceAll(name, "-", "") })
		if !isKnown && c.Reason != v1beta1.ReasonSwitchedOff {
			steps = append(steps, name)
		}
	}
	lacking := slices.DeleteFunc(slices.Clone(steps), func(step string) bool {
		return slices.ContainsFunc(s.runners(target.Workload), func(r runner) bool { return r.Step == step })
	})
	if len(lacking) > 0 {
		return lacking
	}
	return steps
}

// lostKey is the resource key of a Deployment of one of the steps. A named step is the start of its workload's name by default.
func lostKey(deployment *appsv1.Deployment, steps []string) string {
	key := string(target.Workload)
	if process := deployment.Spec.Template.Labels[v1beta1.LabelProcess]; process != "" {
		key = string(target.Process) + "-" + process
	}
	if deployment.Spec.Template.Labels[v1beta1.LabelCanaryOf] != "" {
		key = string(target.Canary)
	}
	if len(steps) == 0 {
		return key
	}
	step := steps[max(0, slices.IndexFunc(steps, func(step string) bool { return strings.HasPrefix(deployment.Name, step+"-") }))]
	return strings.TrimPrefix(step+"-"+key, "-")
}
