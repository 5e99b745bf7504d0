package operator

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// A role is the workload that plays one part in every example, such as the web server or the cache. It becomes a step.
type role struct {
	name string
	apps []*app
}

// stepName returns what is left of an object's name without its resource's.
func stepName(name, resource string) string {
	if name == resource {
		return ""
	}
	name = strings.Trim(strings.ReplaceAll(withoutName(name, resource), "%s", ""), "-")
	return strings.Trim(strings.ReplaceAll(name[:min(len(name), 30)], ".", "-"), "-")
}

// roles matches the examples' workloads by their names, or else by their main containers'.
func roles(examples []*example) ([]role, error) {
	var problem error
	for _, nameOf := range []func(*app) string{
		func(a *app) string {
			if len(a.example.apps) == 1 {
				return ""
			}
			return stepName(a.workload.GetName(), a.example.resource.GetName())
		},
		func(a *app) string { return stepName(text(a.spec["containerName"]), a.example.resource.GetName()) },
	} {
		byName := map[string][]*app{}
		for _, e := range examples {
			for _, a := range e.apps {
				byName[nameOf(a)] = append(byName[nameOf(a)], a)
			}
		}
		var all []role
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			apps := byName[name]
			if slices.EqualFunc(apps, examples, func(a *app, e *example) bool { return a.example == e }) {
				all = append(all, role{name, apps})
			} else {
				problem = fmt.Errorf("%s: not every other resource has one workload like its %s %s, and a step composes one for each; "+
					"%s, and the same for its Services",
					apps[0].example, apps[0].workload.GetKind(), apps[0].workload.GetName(), leaveOutAdvice(apps[0].workload, apps[0].example.resource))
			}
		}
		if len(all) == len(byName) {
			return all, nil
		}
	}
	return nil, problem
}

func (r role) prefix() string {
	if r.name == "" {
		return ""
	}
	return "step " + r.name + ": "
}

// step prints a pipeline step.
func (p *plan) step(s modelStep, fences []v1beta1.ExpressionRule, status []v1beta1.StatusMapping) fields {
	r, root := s.role, withoutImplied(s.root, s.name)
	var b binder
	defaults, _ := b.bind(root, "", nil).(fields)
	if defaults == nil {
		defaults = fields{}
	}
	if s.serviceIsOptional {
		ensure(defaults, "service")["enabled"] = false
	}
	input := fields{
		"apiVersion": v1beta1.APIVersion, "kind": "Workload", "name": r.name, "onRefusal": string(v1beta1.OnRefusalHold),
		"defaults": defaults, "bindings": plain(b.bindings), "status": plain(status),
	}
	if len(fences) > 0 {
		input["policy"] = fields{"rules": plain(fences)}
	}
	if len(b.bindings) == 0 {
		input["specFrom"] = string(v1beta1.SpecFromNone)
	}
	if p.Spec.Scope != extv1.NamespaceScoped {
		input["namespace"] = r.apps[0].workload.GetNamespace()
	}
	maps.DeleteFunc(input, func(_ string, value any) bool { return manifest.IsEmpty(value) || value == "" })
	return fields{"step": cmp.Or(r.name, "workload"), "functionRef": fields{"name": p.function}, "input": input}
}

// samples returns the role's specs. Where only some have a Service, it counts as a part that is switched on.
func (r role) samples() (samples []sample, serviceIsOptional bool) {
	hasService := func(a *app) bool { return a.spec["service"] != nil && child(a.spec, "service")["enabled"] != false }
	serviceIsOptional = slices.ContainsFunc(r.apps, hasService) && slices.ContainsFunc(r.apps, func(a *app) bool { return !hasService(a) })
	for _, a := range r.apps {
		spec := maps.Clone(a.spec)
		if serviceIsOptional {
			if delete(spec, "service"); hasService(a) {
				spec["service"] = with(maps.Clone(child(a.spec, "service")), []any{"enabled"}, true)
			}
		}
		samples = append(samples, sample{values: a.example.values, value: spec, app: a, example: a.example})
	}
	return samples, serviceIsOptional
}

func (p *plan) checkNamespace(r role) []string {
	for _, a := range r.apps {
		if first := r.apps[0]; p.Spec.Scope != extv1.NamespaceScoped && a.workload.GetNamespace() != first.workload.GetNamespace() {
			return []string{fmt.Sprintf("namespace: %s and %s run in different ones, and a step of a cluster-scoped kind has one", first.example, a.example)}
		}
	}
	return nil
}

// withoutImplied leaves out the values that an App has by default.
func withoutImplied(root object, step string) object {
	root.keys = maps.Clone(root.keys)
	for key, implied := range map[string]string{"workload": "Deployment", "containerName": "app"} {
		if t, ok := root.keys[key].(literal); ok && t.value == implied {
			delete(root.keys, key)
		}
	}
	expression := func(t term) string { expression, _ := celOf(t); return expression }
	name := expression(root.keys["workloadName"])
	for _, key := range []string{"service", "autoscaling", "disruptionBudget", "networkPolicy", "serviceAccount", "monitoring"} {
		// Without any key a Service would follow the ports.
		if part, _ := unconditional(root.keys[key]).(object); expression(part.keys["name"]) == name && (key != "service" || len(part.keys) > 1) {
			root.keys[key] = withoutKey(root.keys[key], "name")
		}
	}
	if step == "" && root.keys["workload"] == nil && name == "composite."+nameSource {
		delete(root.keys, "workloadName")
	}
	return root
}

func withoutKey(t term, key string) term {
	switch t := t.(type) {
	case choice:
		t.then = withoutKey(t.then, key)
		return t
	case object:
		t.keys = maps.Clone(t.keys)
		delete(t.keys, key)
		return t
	}
	return t
}

// plain returns a typed value as fields and lists.
func plain(typed any) (value any) {
	data, _ := json.Marshal(typed) // Our input types always encode.
	_ = kjson.Unmarshal(data, &value)
	return value
}
