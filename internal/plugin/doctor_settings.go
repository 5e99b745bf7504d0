package plugin

import (
	"context"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

const (
	settingsName = v1beta1.SettingsKind + " " + v1beta1.SettingsName
	// choicePolicy is the admission policy of package/guardrails/, and its binding.
	choicePolicy = "function-workload-composition-choice"
)

func (d *doctor) checkSettings(ctx context.Context) error {
	settings, err := d.client.Dynamic.Resource(target.Settings).Get(ctx, v1beta1.SettingsName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return d.checkNobodyMissesSettings(ctx)
	}
	if err != nil {
		return err
	}
	data, _ := settings.Object["data"].(map[string]any)
	switch err := fn.CheckSettings(settings.Object); {
	case err != nil:
		d.report(checkFailed, "kubectl edit environmentconfig "+v1beta1.SettingsName, "%s holds every App, since it has faults: %v", settingsName, err)
	case len(data) == 0:
		d.report(checkOK, "", "%s is switched off", settingsName)
		return nil
	default:
		d.report(checkOK, "", "%s has no fault", settingsName)
	}
	if err := d.checkChoicePolicy(ctx); err != nil {
		return err
	}
	return d.checkRevisions(ctx)
}

// shippedComposites returns the Apps, and the composites of the claims, in every namespace.
func (d *doctor) shippedComposites(ctx context.Context) (all []unstructured.Unstructured, _ error) {
	for _, mapping := range []*meta.RESTMapping{target.Apps, target.XApps} {
		list, err := d.client.Resource(mapping, metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
		if err == nil {
			all = append(all, list.Items...)
		} else if !apierrors.IsNotFound(err) {
			return nil, err
		}
	}
	return all, nil
}

// nameOfComposite names an App, or the claim of an XApp.
func nameOfComposite(u *unstructured.Unstructured) string {
	if claim, _, _ := unstructured.NestedStringMap(u.Object, "spec", "claimRef"); claim["name"] != "" {
		return claim["kind"] + " " + claim["namespace"] + "/" + claim["name"]
	}
	return u.GetKind() + " " + strings.TrimPrefix(u.GetNamespace()+"/"+u.GetName(), "/")
}

func (d *doctor) checkNobodyMissesSettings(ctx context.Context) error {
	all, err := d.shippedComposites(ctx)
	if err != nil {
		return err
	}
	held := slices.DeleteFunc(all, func(u unstructured.Unstructured) bool {
		return statusOf(&u).condition(v1beta1.ConditionWorkloadReady).Reason != v1beta1.ReasonSettingsMissing
	})
	if len(held) == 0 {
		d.report(checkOK, "", "there is no %s, so Apps and claims have no settings", settingsName)
	} else {
		d.report(checkFailed, "apply it again, with data: {} to do without settings",
			"%s has vanished, which holds %d Apps and claims, such as %s", settingsName, len(held), nameOfComposite(&held[0]))
	}
	return nil
}

func (d *doctor) checkChoicePolicy(ctx context.Context) error {
	admission := d.client.Typed.AdmissionregistrationV1()
	binding, err := admission.ValidatingAdmissionPolicyBindings().Get(ctx, choicePolicy, metav1.GetOptions{})
	if err == nil {
		_, err = admission.ValidatingAdmissionPolicies().Get(ctx, binding.Spec.PolicyName, metav1.GetOptions{})
	}
	switch {
	case err != nil && !apierrors.IsNotFound(err):
		return err
	case err != nil || !slices.Contains(binding.Spec.ValidationActions, admissionv1.Deny):
		d.report(checkFailed, "kubectl apply -f package/guardrails/",
			"tenants can choose a Composition or a revision that ignores the settings, since the admission policy %s is not in force", choicePolicy)
	}
	return nil
}

func (d *doctor) checkRevisions(ctx context.Context) error {
	all, err := d.shippedComposites(ctx)
	if err != nil {
		return err
	}
	revisions, err := d.client.Dynamic.Resource(compositions.GroupVersion().WithResource("compositionrevisions")).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, revision := range revisions.Items {
		var users []string
		for i := range all {
			if (&target.Target{Object: &all[i]}).Machinery("compositionRevisionRef", "name") == revision.GetName() {
				users = append(users, nameOfComposite(&all[i]))
			}
		}
		if len(users) > 0 && !render.TakesSettings(&revision) {
			d.report(checkWarning, "move them to the latest revision of the shipped Composition, or have theirs require the settings as docs/platform.md shows",
				"the revision %s ignores the settings, and runs %s", revision.GetName(), strings.Join(users, ", "))
		}
	}
	return nil
}
