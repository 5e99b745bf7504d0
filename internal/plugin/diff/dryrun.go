package diff

import (
	"context"
	"encoding/json"
	"reflect"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// afterApply returns the object as it would be stored, or nil without a file. If the
// user may write it, a dry run has the API server fill in defaults and check its rules.
func (k *cluster) afterApply(ctx context.Context, e edit) (*manifest.Document, error) {
	if e.file == nil {
		return nil, nil
	}
	local := e.file.DeepCopy()
	if e.live != nil {
		var err error
		if local, err = applied(e.live.Object, local); err != nil {
			return nil, e.file.Errorf("cannot merge it with the live object: %w", err)
		}
		if !reflect.DeepEqual(local.Object["spec"], e.live.Object.Object["spec"]) {
			local.SetGeneration(local.GetGeneration() + 1)
		}
	}
	if e.mapping != nil && len(definitions(k.compositions.docs)) == 0 { // The server does not know a new XRD yet.
		checked, err := k.dryRun(ctx, e, local)
		switch {
		case err == nil:
			local = checked
		case target.MissingRight(err) == "" && !apierrors.IsNotFound(err):
			return nil, err
		}
	}
	return &manifest.Document{Unstructured: *local, Source: e.file.Source}, nil
}

func (k *cluster) dryRun(ctx context.Context, e edit, next *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	resource, dry := k.client.Resource(e.mapping, next.GetNamespace()), []string{metav1.DryRunAll}
	if e.live == nil {
		next.SetResourceVersion("")
		return resource.Create(ctx, next, metav1.CreateOptions{DryRun: dry, FieldValidation: metav1.FieldValidationStrict})
	}
	from, _ := json.Marshal(e.live.Object) // Both were read from JSON or YAML.
	to, _ := json.Marshal(next)
	patch, err := jsonpatch.CreateMergePatch(from, to)
	if err != nil {
		return nil, err
	}
	return resource.Patch(ctx, next.GetName(), types.MergePatchType, patch, metav1.PatchOptions{DryRun: dry, FieldValidation: metav1.FieldValidationStrict})
}

// isRefusal is true for the API server's answer to an object that breaks its schema or an admission rule.
func isRefusal(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsForbidden(err)
}
