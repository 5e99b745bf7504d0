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

// A role is the workload that plays one part in the examples, such as the web server or the cache. It becomes a step.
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

// roles matches the examples' workloads by their names, or by their main containers' if that gives fewer roles.
// The first is the largest of those that every example has.
func roles(examples []*example) (best []role, err error) {
	isSingle := every(examples, func(e *example) bool { return len(e.apps) == 1 })
	for _, nameOf := range []func(*app) string{
		func(a *app) string { return a.workload.GetName() },
		func(a *app) string { return text(a.spec["containerName"]) },
	} {
		byName, isDistinct := map[string][]*app{}, true
		for _, e := range examples {
			for _, a := range e.apps {
				name := ""
				if !isSingle {
					name = stepName(nameOf(a), e.resource.GetName())
				}
				isDistinct = isDistinct && !slices.ContainsFunc(byName[name], func(other *app) bool { return other.example == e })
				byName[name] = append(byName[name], a)
			}
		}
		var all []role
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			all = append(all, role{name, byName[name]})
		}
		required, optional := partition(all, func(r role) bool { return len(r.apps) == len(examples) })
		size := func(r role) int { return len(textsIn(r.apps[0].spec)) }
		slices.SortStableFunc(required, func(a, b role) int { return size(b) - size(a) })
		if isDistinct && len(required) > 0 && (best == nil || len(all) < len(best)) {
			best = slices.Concat(required, optional)
		}
	}
	if best == nil {
		a := slices.MaxFunc(examples, func(a, b *example) int { return len(a.apps) - len(b.apps) }).apps[0]
		return nil, fmt.Errorf("%s: neither names nor containers tell which workloads of the other resources are like its %s %s; %s, and the same for its Services",
			a.example, a.workload.GetKind(), a.workload.GetName(), leaveOutAdvice(a.workload, a.example.resource))
	}
	return best, nil
}

func (r role) prefix() string {
	if r.name == "" {
		return ""
	}
	return "step " + r.name + ": "
}

// step prints a pipeline step.
func (p *plan) step(s modelStep, policy fields, onRefusal v1beta1.RefusalAction, status []v1beta1.StatusMapping) fields {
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
		"apiVersion": v1beta1.APIVersion, "kind": "Workload", "name": r.name, "onRefusal": string(onRefusal),
		"defaults": defaults, "bindings": plain(b.bindings), "policy": policy, "status": plain(status),
	}
	if s.when != nil {
		input["when"] = s.when.cel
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

// samples returns the role's specs, with the example's entries if it holds those. Where only some have a Service, it counts as a part that is switched on.
func (r role) samples(holdsEntries bool) (samples []sample, serviceIsOptional bool) {
	hasService := func(a *app) bool { return a.spec["service"] != nil && child(a.spec, "service")["enabled"] != false }
	serviceIsOptional = slices.ContainsFunc(r.apps, hasService) && slices.ContainsFunc(r.apps, func(a *app) bool { return !hasService(a) })
	for _, a := range r.apps {
		spec := maps.Clone(a.spec)
		if holdsEntries {
			maps.Copy(spec, a.example.entries)
		}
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
	for _, key := range []string{"service", "autoscaling", "serviceAccount"} {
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
