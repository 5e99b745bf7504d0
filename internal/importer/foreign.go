package importer

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// An App leaves out what others write on its objects, since it would put the old value back after each of their edits.
// The live object keeps all of it: an apply removes only what it has set before.

// restartMark matches the annotations with which kubectl and controllers restart pods.
var restartMark = regexp.MustCompile(`(?i)(restarted-?at|last-restarted|last-reloaded-from)$|` +
	`^(cattle\.io/timestamp|keel\.sh/update-time|wave\.pusher\.com/config-hash|secrets\.doppler\.com/secretsupdate\..*)$|` +
	`^workload\.fn\.crossplane\.io/(reloaded|restarted)$`)

// IsRestartMark reports whether an annotation of a pod template is there only to restart the pods, as its removal would again.
func IsRestartMark(key string) bool { return restartMark.MatchString(key) }

// statusMark matches the annotations in which controllers report on an object.
var statusMark = regexp.MustCompile(`^(field\.cattle\.io/publicEndpoints|cloud\.google\.com/neg-status|metallb\..*/ip-allocated-from-pool|` +
	`ingress\.kubernetes\.io/(backends|url-map|ssl-cert|(https-)?(forwarding-rule|target-proxy)))$`)

// toolMark matches the labels and annotations by which Helm, Flux, Argo CD and kubectl know their objects, or are told to spare them.
var toolMark = regexp.MustCompile(`^(meta\.helm\.sh/|helm\.sh/(resource-policy|hook)|(kustomize|helm)\.toolkit\.fluxcd\.io/|` +
	`argocd\.argoproj\.io/|applyset\.kubernetes\.io/)`)

// hookMark matches the annotations that tell Helm or Argo CD when to create an object. An App's objects are created by Crossplane.
var hookMark = regexp.MustCompile(`^(helm\.sh|argocd\.argoproj\.io)/hook`)

// dropForeign takes all of that out of wanted.
func (o *object) dropForeign(k *kinds.Kind) {
	if metadata := child(o.wanted, "metadata"); o.live {
		for _, name := range []string{"labels", "annotations"} {
			maps.DeleteFunc(child(metadata, name), func(key string, _ any) bool {
				return toolMark.MatchString(key) || statusMark.MatchString(key) || manifest.IsBookkeeping(key)
			})
		}
	}
	maps.DeleteFunc(child(o.wanted, "metadata", "annotations"), func(key string, _ any) bool { return hookMark.MatchString(key) })
	delete(child(o.wanted, "metadata", "labels"), v1beta1.LabelName)
	if !k.RunsPods() {
		return
	}
	template := child(o.wanted, k.Template...)
	for _, metadata := range []fields{child(template, "metadata"), child(o.spec(), "jobTemplate", "metadata")} {
		for _, name := range []string{"name", "generateName", "namespace"} { // Controllers name pods and Jobs themselves.
			delete(metadata, name)
		}
	}
	theirs := o.annotatedByControllers(k)
	maps.DeleteFunc(child(template, "metadata", "annotations"), func(key string, _ any) bool {
		if manager := theirs[key]; manager != "" && !restartMark.MatchString(key) {
			o.advise("the pod annotation %s is left to %s, which set it; if it is your own, add it to pod.annotations", key, manager)
		}
		return theirs[key] != "" || restartMark.MatchString(key)
	})
	for _, container := range children(child(template, "spec"), "containers") {
		if env, ok := container["env"].([]any); ok && o.live { // Reloader restarts pods through variables of its own.
			put(container, "env", slices.DeleteFunc(env, func(item any) bool {
				variable, _ := item.(fields)
				return strings.HasPrefix(text(variable, "name"), "STAKATER_")
			}))
		}
	}
}

func dropAnnotations(object fields, marks ...*regexp.Regexp) {
	entries := child(object, "metadata", "annotations")
	maps.DeleteFunc(entries, func(key string, _ any) bool {
		return slices.ContainsFunc(marks, func(mark *regexp.Regexp) bool { return mark.MatchString(key) })
	})
	put(child(object, "metadata"), "annotations", entries)
}

// annotatedByControllers returns the pod annotations that controllers have added, each with its field manager.
// A manager counts as a controller if it holds no part of the pod's spec, and is not kubectl.
func (o *object) annotatedByControllers(k *kinds.Kind) map[string]string {
	theirs, authors := map[string]string{}, map[string]bool{}
	for _, entry := range o.GetManagedFields() {
		var held fields
		if manifest.Decode(entry.FieldsV1, &held) != nil {
			continue
		}
		for _, name := range k.Template {
			held = child(held, "f:"+name)
		}
		for key := range child(held, "f:metadata", "f:annotations") {
			key = strings.TrimPrefix(key, "f:")
			theirs[key] = entry.Manager
			authors[key] = authors[key] || held["f:spec"] != nil || strings.HasPrefix(entry.Manager, "kubectl")
		}
	}
	maps.DeleteFunc(theirs, func(key, _ string) bool { return authors[key] })
	return theirs
}
