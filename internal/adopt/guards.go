package adopt

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// During a move, Git may have the old manifests, the Apps, both or neither. Two guards keep the objects through all of that.
// Annotations tell Flux and Argo CD not to prune them. And their Namespace is a second owner: they then outlive an App that
// a revert has pruned, and Argo CD prunes no object with an owner, even if its self-heal has undone the annotation.

const (
	fluxPrune     = "kustomize.toolkit.fluxcd.io/prune"
	fluxReconcile = "kustomize.toolkit.fluxcd.io/reconcile"
	argoSync      = "argocd.argoproj.io/sync-options"
	argoCompare   = "argocd.argoproj.io/compare-options"
	disabled      = "disabled"
)

// guardOptions has what each annotation gets.
var guardOptions = map[string][]string{
	fluxPrune: {disabled}, fluxReconcile: {disabled}, argoSync: {"Prune=false", "Delete=false"}, argoCompare: {"IgnoreExtraneous"},
}

// A move is what a guarded object knows of its adoption or disowning, until that is finished.
type move struct {
	tools

	// Apps are finished together. Each is written as namespace/name. App is the one among them that the object belongs to, if any.
	Apps []string `json:"apps,omitempty"`
	App  string   `json:"app,omitempty"`
	// Before has the earlier value of each annotation that guards it.
	Before map[string]string `json:"before,omitempty"`
	// WasSuspended is for a HelmRelease.
	WasSuspended bool `json:"wasSuspended,omitempty"`
}

// moveOf returns the zero value for an object that has none.
func moveOf(o *object) (m move) {
	if json.Unmarshal([]byte(o.GetAnnotations()[kinds.AnnotationMove]), &m) != nil {
		return move{}
	}
	return m
}

func (m move) saveOn(o *object) {
	text, _ := json.Marshal(m) // It holds only strings and flags.
	setAnnotation(o, kinds.AnnotationMove, string(text))
}

func keyOf(app *object) string { return app.GetNamespace() + "/" + app.GetName() }

func isMoving(o *object) bool { return o.GetLabels()[kinds.LabelMoving] != "" }

func isGuarded(o *object) bool { return isMoving(o) || len(guardsOn(o)) > 0 }

// guardsOn returns the earlier value of each annotation that we have set. Earlier versions kept no record but their field manager.
func guardsOn(o *object) map[string]string {
	if m := moveOf(o); m.any() {
		return m.Before
	}
	before := map[string]string{}
	for key, options := range guardOptions {
		value := o.GetAnnotations()[key]
		if value == withGuard(key, value) && managers.Holds(o.GetManagedFields(), fieldManager, "metadata", "annotations", key) {
			before[key] = strings.Join(withoutOptions(value, options), ",")
		}
	}
	return before
}

// guard opens a move for an object, or renews its guards.
// An annotation that Git sets is changed only to insist: each change would have Argo CD apply the old manifests again.
func (m move) guard(o *object, owners namespaces, insist bool) {
	restoreAnnotations(o)
	var keys []string
	if m.Flux && asksForPruning(o) {
		keys = append(keys, fluxReconcile) // Flux would put its own value back, and then prune.
	} else if m.Flux {
		keys = append(keys, fluxPrune)
	}
	m.annotate(o, append(keys, m.argoKeys(o, insist)...)...)
	setLabel(o, kinds.LabelMoving, "true")
	if m.needsOwner(o) {
		owners.addTo(o)
	}
}

func asksForPruning(o *object) bool {
	set := o.GetAnnotations()[fluxPrune]
	return set != "" && !strings.EqualFold(set, disabled)
}

func (m move) argoKeys(o *object, insist bool) []string {
	return slices.DeleteFunc([]string{argoSync, argoCompare}, func(key string) bool { return !m.Argo || !insist && o.GetAnnotations()[key] != "" })
}

func (m move) annotate(o *object, keys ...string) {
	m.Before = map[string]string{}
	for _, key := range keys {
		m.Before[key] = o.GetAnnotations()[key]
		setAnnotation(o, key, withGuard(key, m.Before[key]))
	}
	m.saveOn(o)
}

// needsOwner spares a cluster-wide object an owner, unless Git sets the annotation that would guard it.
func (m move) needsOwner(o *object) bool {
	return m.App != "" || isComposed(o) || m.Argo && (o.GetNamespace() != "" || ownAnnotation(o, argoSync) != "")
}

// ownAnnotation returns an annotation as it is without our guard.
func ownAnnotation(o *object, key string) string {
	value := o.GetAnnotations()[key]
	if before, changed := guardsOn(o)[key]; changed && value == withGuard(key, before) {
		return before
	}
	return value
}

func restoreAnnotations(o *object) {
	for key := range guardsOn(o) {
		setAnnotation(o, key, ownAnnotation(o, key))
	}
}

// unguard ends the move for an object.
func unguard(o *object) {
	restoreAnnotations(o)
	if isMoving(o) && !outlivesApp(o) {
		dropOwners(o, isNamespace)
	}
	setLabel(o, kinds.LabelMoving, "")
	setAnnotation(o, kinds.AnnotationMove, "")
}

// outlivesApp reports whether an object has its Namespace as an owner for good.
func outlivesApp(o *object) bool { return target.KeptFor(o) != "" || originOf(o).Kept }

// isSpared reports whether its author has told Helm, Flux or Argo CD never to delete an object, or to ask first, which an App cannot.
func isSpared(o *object) bool {
	byArgo := slices.ContainsFunc(optionsIn(ownAnnotation(o, argoSync)), func(option string) bool {
		return slices.Contains([]string{"Prune=false", "Delete=false", "Prune=confirm", "Delete=confirm"}, option)
	})
	byFlux := strings.EqualFold(ownAnnotation(o, fluxPrune), disabled) || strings.EqualFold(o.GetLabels()[fluxPrune], disabled)
	return importer.IsKeptByHelm(o) || byFlux || byArgo
}

func withoutValues(all, values []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(value string) bool { return slices.Contains(values, value) })
}

func optionsIn(list string) []string {
	return strings.FieldsFunc(list, func(c rune) bool { return c == ',' || c == ' ' })
}

// withoutOptions goes by the options' names.
func withoutOptions(list string, options []string) []string {
	name := func(option string) string { return strings.SplitN(option, "=", 2)[0] }
	return slices.DeleteFunc(optionsIn(list), func(old string) bool {
		return slices.ContainsFunc(options, func(option string) bool { return name(option) == name(old) })
	})
}

// withGuard returns an annotation's value with our options. Flux's have only one.
func withGuard(key, value string) string {
	if key == fluxPrune || key == fluxReconcile {
		return disabled
	}
	return strings.Join(append(withoutOptions(value, guardOptions[key]), guardOptions[key]...), ",")
}

// namespaces has a reference to each Namespace that is to be an owner.
type namespaces map[string]metav1.OwnerReference

// keeperOf names the Namespace that can own an object. Kubernetes refuses to delete the one for cluster-wide objects.
func keeperOf(o *object) string { return cmp.Or(o.GetNamespace(), metav1.NamespaceSystem) }

func readNamespaces(ctx context.Context, c *cluster, objects []*object) (namespaces, error) {
	found := namespaces{}
	for _, o := range objects {
		name := keeperOf(o)
		if _, read := found[name]; read {
			continue
		}
		namespace, err := c.find(ctx, manifest.ID{GroupKind: schema.GroupKind{Kind: "Namespace"}, Name: name})
		if namespace == nil {
			return nil, fmt.Errorf("cannot read the Namespace %s, which is to keep %s: %w", name, manifest.IDOf(o), cmp.Or(err, errNotFound))
		}
		found[name] = metav1.OwnerReference{APIVersion: "v1", Kind: "Namespace", Name: name, UID: namespace.GetUID()}
	}
	return found, nil
}

func (n namespaces) addTo(o *object) {
	if owner, read := n[keeperOf(o)]; read && !slices.ContainsFunc(o.GetOwnerReferences(), isNamespace) {
		o.SetOwnerReferences(append(o.GetOwnerReferences(), owner))
	}
}

func isNamespace(ref metav1.OwnerReference) bool { return ref.Kind == "Namespace" }

func dropOwners(o *object, drop func(metav1.OwnerReference) bool) {
	others := slices.DeleteFunc(o.GetOwnerReferences(), drop)
	if len(others) == 0 {
		others = nil
	}
	o.SetOwnerReferences(others)
}
