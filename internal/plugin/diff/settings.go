package diff

import (
	"cmp"
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

// settingsIn returns the platform's settings among documents, or nil.
func settingsIn(docs []*manifest.Document) *manifest.Document {
	if i := slices.IndexFunc(docs, render.IsSettings); i >= 0 {
		return docs[i]
	}
	return nil
}

// withSettings has a lookup answer with the given settings, which may be nil.
func withSettings(others lookup, settings *manifest.Document) lookup {
	return func(apiVersion, kind, namespace, name string) *unstructured.Unstructured {
		switch {
		case kind != v1beta1.SettingsKind || name != v1beta1.SettingsName:
			return others(apiVersion, kind, namespace, name)
		case settings == nil:
			return nil
		}
		return &settings.Unstructured
	}
}

// loadSettings reads the live settings once. The file's take their place whole.
func (k *cluster) loadSettings(ctx context.Context) error {
	given := settingsIn(k.files.docs)
	live, err := k.client.Dynamic.Resource(target.Settings).Get(ctx, v1beta1.SettingsName, metav1.GetOptions{})
	switch {
	case apierrors.IsForbidden(err) && given == nil:
		// Without any, an App that has recorded them would seem to be held.
		k.unreadSettings, k.oldSettings = target.MissingRight(err), &manifest.Document{}
		k.oldSettings.Object = fields{"data": fields{}}
	case apierrors.IsNotFound(err):
	case err != nil:
		return err
	default:
		k.oldSettings = &manifest.Document{Unstructured: *live, Source: "the cluster"}
	}
	k.newSettings = cmp.Or(given, k.oldSettings)
	return nil
}

// withUsersOfSettings adds every live composite of a kind that takes the settings, unless the files have it already.
func (k *cluster) withUsersOfSettings(ctx context.Context, edits []edit) ([]edit, error) {
	kinds := []schema.GroupVersionKind{target.Apps.GroupVersionKind, target.XApps.GroupVersionKind}
	for _, d := range ofKind(slices.Concat(k.known, k.compositions.docs), kindComposition) {
		if render.TakesSettings(&d.Unstructured) && !slices.Contains(kinds, composedKind(d)) {
			kinds = append(kinds, composedKind(d))
		}
	}
	listed := map[manifest.ID]bool{}
	for _, e := range edits {
		if e.live != nil && e.live.Composite != nil {
			listed[manifest.IDOf(e.live.Composite)] = true
		}
	}
	for _, kind := range kinds {
		all, err := k.composites(ctx, kind)
		if err != nil {
			return nil, err
		}
		for _, t := range all {
			if !listed[manifest.IDOf(t.Object)] {
				edits = append(edits, edit{mapping: t.Mapping, live: t})
			}
		}
	}
	if len(edits) == 0 {
		k.note("the settings have no fault, and no composite uses them yet")
	}
	return edits, nil
}

func wasBuiltUnderSettings(u *unstructured.Unstructured) bool {
	return u.GetAnnotations()[v1beta1.AnnotationSettings] != ""
}
