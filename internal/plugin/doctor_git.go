package plugin

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

var (
	argoApplications = schema.ParseGroupKind("Application.argoproj.io")
	helmReleases     = schema.ParseGroupKind("HelmRelease.helm.toolkit.fluxcd.io")
)

const (
	finishMove  = "kubectl app adopt --finish --apply -n "
	argoReplace = "Replace=true"
)

// checkGit finds what Flux or Argo CD would do to Apps that nobody means.
func (d *doctor) checkGit(ctx context.Context) error {
	before := len(d.findings)
	for _, kind := range kinds.Where((*kinds.Kind).IsWorkload) {
		if err := d.each(ctx, kind, kinds.LabelMoving, d.reportMove); err != nil {
			return err
		}
	}
	for _, check := range []struct {
		kind schema.GroupKind
		run  func(*unstructured.Unstructured)
	}{
		{target.Apps.GroupVersionKind.GroupKind(), d.checkAppInGit}, {target.AppClaims.GroupVersionKind.GroupKind(), d.checkAppInGit},
		{helmReleases, d.checkHelmRelease}, {argoApplications, d.checkApplication},
	} {
		if err := d.each(ctx, check.kind, "", check.run); err != nil {
			return err
		}
	}
	if len(d.findings) == before {
		d.report(checkOK, "", "no move is unfinished, and nothing that you may read keeps Git from deciding")
	}
	if _, err := d.client.Mapper.RESTMapping(argoApplications); err == nil {
		d.report(checkOK, "", "App and Argo CD's Application share the name app: write apps.%s, or applications.argoproj.io", v1beta1.Group)
	}
	return nil
}

// each passes over a kind that the cluster lacks, or that the user may not list.
func (d *doctor) each(ctx context.Context, kind schema.GroupKind, selector string, check func(*unstructured.Unstructured)) error {
	mapping, err := d.client.Mapper.RESTMapping(kind)
	if meta.IsNoMatchError(err) {
		return nil
	} else if err != nil {
		return err
	}
	list, _, err := everywhere(d.client, func(namespace string) (*unstructured.UnstructuredList, error) {
		return d.client.Resource(mapping, namespace).List(ctx, metav1.ListOptions{LabelSelector: selector})
	})
	if apierrors.IsForbidden(err) || apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	for i := range list.Items {
		check(&list.Items[i])
	}
	return nil
}

func (d *doctor) reportMove(workload *unstructured.Unstructured) {
	d.report(checkWarning, finishMove+workload.GetNamespace(),
		"the move of %s is not finished, so removing it or one of its fields from Git may have no effect", manifest.IDOf(workload))
}

func (d *doctor) checkAppInGit(app *unstructured.Unstructured) {
	if app.GetKind() == target.Apps.GroupVersionKind.Kind && managers.SharedWithKubectl(app.GetManagedFields()) {
		d.report(checkWarning, finishMove+app.GetNamespace()+" app/"+app.GetName(),
			"kubectl holds fields of %s too, so a field that leaves Git stays", manifest.IDOf(app))
	}
	if strings.Contains(app.GetAnnotations()["argocd.argoproj.io/sync-options"], argoReplace) {
		d.reportReplace(app)
	}
	const helmWait = "helm --wait takes a new App for ready, even a broken one: run kubectl app wait afterwards"
	isSaid := slices.ContainsFunc(d.findings, func(f finding) bool { return f.Message == helmWait })
	if app.GetAnnotations()["meta.helm.sh/release-name"] != "" && !isSaid {
		d.report(checkOK, "", helmWait)
	}
}

func (d *doctor) checkApplication(application *unstructured.Unstructured) {
	options, _, _ := unstructured.NestedStringSlice(application.Object, "spec", "syncPolicy", "syncOptions")
	resources, _, _ := unstructured.NestedSlice(application.Object, "status", "resources")
	hasOurs := slices.ContainsFunc(resources, func(item any) bool {
		resource, _ := item.(map[string]any)
		return resource["group"] == v1beta1.Group
	})
	if hasOurs && slices.Contains(options, argoReplace) {
		d.reportReplace(application)
	}
}

func (d *doctor) reportReplace(u *unstructured.Unstructured) {
	d.report(checkWarning, "use ServerSideApply=true instead",
		"%s syncs with %s, which wipes Crossplane's references, and parts a claim from its workload", manifest.IDOf(u), argoReplace)
}

func (d *doctor) checkHelmRelease(helmRelease *unstructured.Unstructured) {
	suspended, _, _ := unstructured.NestedBool(helmRelease.Object, "spec", "suspend")
	if helmRelease.GetAnnotations()[kinds.AnnotationMove] != "" && !suspended {
		d.report(checkFailed, "suspend it, also in Git, and run kubectl app adopt --helm again",
			"%s was resumed during a move, so it installs its chart over the Apps", manifest.IDOf(helmRelease))
	}
}
