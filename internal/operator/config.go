package operator

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/function-workload/function-workload/internal/manifest"
)

// liftConfig returns a ConfigMap as an entry of an App's config, and takes its use out of the workload.
func liftConfig(workload, configMap *unstructured.Unstructured, resource string) (fields, error) {
	template := templateOf(workload)
	pod := runtime.DeepCopyJSON(child(template, "spec"))
	var main fields
	if containers := listOf(pod["containers"]); len(containers) > 0 {
		main, _ = containers[0].(fields)
	}
	name := configMap.GetName()
	config := fields{"name": cmp.Or(stepName(name, resource), "config")}
	for _, key := range []string{"data", "binaryData"} {
		if value := configMap.Object[key]; !manifest.IsEmpty(value) {
			config[key] = value
		}
	}

	uses := remove(main, "envFrom", func(from fields) bool { return child(from, "configMapRef")["name"] == name && len(from) == 1 })
	for _, volume := range remove(pod, "volumes", func(v fields) bool {
		return child(v, "configMap")["name"] == name && child(v, "configMap")["items"] == nil
	}) {
		for _, mount := range remove(main, "volumeMounts", func(m fields) bool { return m["name"] == volume["name"] }) {
			uses = append(uses, mount)
			delete(mount, "readOnly") // A ConfigMap always is.
			maps.Copy(config, mount)
			config["name"] = cmp.Or(stepName(strings.TrimPrefix(text(volume["name"]), "config-"), resource), "config")
		}
		if mode := child(volume, "configMap")["defaultMode"]; mode != nil && mode != int64(0o644) {
			config["defaultMode"] = mode
		}
		if refers(pod, "volumeMounts", text(volume["name"])) {
			uses = nil
		}
	}
	if len(uses) != 1 || slices.ContainsFunc([]string{"configMap", "configMapRef", "configMapKeyRef"}, func(key string) bool { return refers(pod, key, name) }) {
		return nil, errors.New("an App holds a ConfigMap only if the main container alone uses it, once and whole: as a volume or in envFrom")
	}
	template["spec"] = pod
	return config, nil
}

// remove takes the matching items out of a list, and returns them.
func remove(parent fields, key string, matches func(fields) bool) (removed []fields) {
	rest := slices.DeleteFunc(listOf(parent[key]), func(item any) bool {
		object, _ := item.(fields)
		if !matches(object) {
			return false
		}
		removed = append(removed, object)
		return true
	})
	if delete(parent, key); len(rest) > 0 {
		parent[key] = rest
	}
	return removed
}

// refers reports whether some field with this key, at any depth, holds an object of that name.
func refers(value any, key, name string) bool {
	named := func(item any) bool { object, _ := item.(fields); return object["name"] == name }
	object, _ := value.(fields)
	if named(object[key]) || slices.ContainsFunc(listOf(object[key]), named) {
		return true
	}
	return slices.ContainsFunc(slices.AppendSeq(slices.Clone(listOf(value)), maps.Values(object)), func(part any) bool { return refers(part, key, name) })
}
