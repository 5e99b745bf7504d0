package fn_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// This file says where each enforced value belongs, as docs/platform.md does. It shares no code with the function.

type object = map[string]any

func dig(v any, path string) any {
	for name := range strings.FieldsSeq(path) {
		if items, isList := v.([]any); isList && len(items) > 0 {
			v = items[0]
		}
		fields, _ := v.(object)
		v = fields[name]
	}
	return v
}

func among(name, names string) bool { return slices.Contains(strings.Fields(names), name) }

func fieldsOf(v any, keep func(name string) bool) object {
	fields, _ := v.(object)
	kept := object{}
	maps.Copy(kept, fields)
	maps.DeleteFunc(kept, func(name string, _ any) bool { return !keep(name) })
	return kept
}

func just(v any, names string) object {
	return fieldsOf(v, func(name string) bool { return among(name, names) })
}
func except(v any, names string) object {
	return fieldsOf(v, func(name string) bool { return !among(name, names) })
}

func itemsOf(v any) []any {
	items, _ := v.([]any)
	return items
}

func isEmpty(v any) bool {
	return slices.Contains([]string{"<nil>", "", "0", "false", "[]", "map[]"}, fmt.Sprint(v))
}

// includes reports whether got has all of want. A named item, and a list that is not merged, must have no more than that.
func includes(got, want any, name string, whole bool) bool {
	switch want := want.(type) {
	case object:
		for field, v := range want {
			if !includes(dig(got, field), v, field, whole) {
				return false
			}
		}
		return !whole || len(fieldsOf(got, func(field string) bool { return want[field] == nil && !isEmpty(dig(got, field)) })) == 0
	case []any:
		isOpen := !whole && (mergedLists[name] || among(name, "containers envFrom metrics"))
		for _, item := range want {
			isWhole := !isOpen || among(name, "containers initContainers env volumes volumeMounts")
			if !slices.ContainsFunc(itemsOf(got), func(other any) bool { return includes(other, item, "", isWhole) }) {
				return false
			}
		}
		return isOpen || len(itemsOf(got)) == len(want)
	case nil:
		return true
	}
	return reflect.DeepEqual(got, want) || got == nil && isEmpty(want)
}

// An inspection looks for the enforced values on one object.
type inspection struct {
	enforced, object object
	// role is the object's key, and kind that of the App's workload.
	role, kind string
	faults     []string
}

func (in *inspection) expect(got any, want any, name string) {
	if !includes(got, want, name, false) {
		in.faults = append(in.faults, fmt.Sprintf("%s: %s is %v, and the platform enforces %v", in.role, name, got, want))
	}
}

// expectMetadata lets the labels and annotations that are enforced for every object win.
func (in *inspection) expectMetadata(labels, annotations any) {
	for name, want := range map[string]any{"labels": labels, "annotations": annotations} {
		in.expect(dig(in.object, "metadata "+name), fieldsOf(want, func(key string) bool { return dig(in.enforced[name], key) == nil }), name)
	}
}

// sections has the field of the spec that each kind of object comes from, and the fields that are not copied to its spec.
var sections = map[string][2]string{
	"Service": {"service", "enabled headless"}, "NetworkPolicy": {"networkPolicy", "policyTypes"}, "Ingress": {"routing", "gateway"},
	"HTTPRoute": {"routing", "gateway"}, "HorizontalPodAutoscaler": {"autoscaling", "external cpuPercent memoryPercent"},
	"PodDisruptionBudget": {"disruptionBudget"}, "PodMonitor": {"monitoring", "port"}, "ServiceAccount": {"serviceAccount", "create"},
}

func (in *inspection) inspect() []string {
	in.expect(in.object["metadata"], just(in.enforced, "labels annotations"), "metadata")
	kind := fmt.Sprint(in.object["kind"])
	if template := podTemplateOf(in.object); template != nil {
		in.workload()
		in.pod(template)
	}
	in.entry()
	section, known := sections[kind]
	if !known {
		return in.faults
	}
	want, got := except(in.enforced[section[0]], "name "+section[1]), in.object["spec"]
	switch isExposed := among(fmt.Sprint(dig(got, "type")), "NodePort LoadBalancer"); {
	case strings.HasPrefix(in.role, "extra-service") && in.enforced["extraServices"] == nil, strings.HasPrefix(in.role, "service-process"):
		want = except(want, "ports selector clusterIP clusterIPs externalIPs loadBalancerIP healthCheckNodePort")
		if !isExposed {
			want = except(want, "type externalTrafficPolicy")
		}
	case kind == "Service" && in.role != "service", among(kind, "HorizontalPodAutoscaler PodDisruptionBudget") && strings.Contains(in.role, "process"):
		return in.faults
	case kind == "HorizontalPodAutoscaler": // It keeps the stable pods while a canary runs.
		want = except(want, "minReplicas")
	case kind == "PodMonitor":
		got = itemsOf(dig(got, "podMetricsEndpoints"))[0]
	case kind == "ServiceAccount":
		got = in.object
	case kind == "NetworkPolicy":
		want = in.directions(want)
	case section[0] == "routing":
		in.expect(dig(got, "parentRefs name"), dig(in.enforced, "routing gateway name"), "the gateway")
	}
	in.expectMetadata(want["labels"], want["annotations"])
	in.expect(got, except(want, "labels annotations"), "spec")
	return in.faults
}

// entry looks at an object from storage, secrets or objects.
func (in *inspection) entry() {
	for list, stem := range map[string]string{"storage": "storage-", "secrets": "secret-", "objects": "object-"} {
		for _, item := range itemsOf(in.enforced[list]) {
			if in.role != stem+fmt.Sprint(dig(item, "name")) {
				continue
			}
			if manifest := dig(item, "manifest"); manifest != nil {
				in.expect(in.object, except(manifest, "metadata"), "the manifest")
				item = dig(manifest, "metadata")
			}
			in.expectMetadata(dig(item, "labels"), dig(item, "annotations"))
			for _, value := range itemsOf(dig(item, "generate")) {
				in.expect(dig(in.object, fmt.Sprint("data ", dig(value, "key"))) != nil, true, "the generated key")
			}
		}
	}
}

// directions wants the rules to be in effect.
func (in *inspection) directions(want object) object {
	types := itemsOf(dig(in.enforced, "networkPolicy policyTypes"))
	for rules, direction := range map[string]any{"ingress": "Ingress", "egress": "Egress"} {
		isEnforced := slices.Contains(types, direction) || want[rules] != nil && len(types) == 0
		if rules == "ingress" && in.role == "network-policy-jobs" {
			delete(want, rules)
		} else if isEnforced && !slices.Contains(itemsOf(dig(in.object, "spec policyTypes")), direction) {
			in.faults = append(in.faults, fmt.Sprintf("%s: policyTypes lacks %s", in.role, direction))
		}
	}
	return want
}

func podTemplateOf(obj object) any {
	if template := dig(obj, "spec jobTemplate spec template"); template != nil {
		return template
	}
	return dig(obj, "spec template")
}

func (in *inspection) workload() {
	spec, rollout := in.object["spec"], in.enforced["rollout"]
	if among(in.role, "workload canary") {
		in.expectMetadata(in.enforced["workloadLabels"], in.enforced["workloadAnnotations"])
	}
	if in.kind == "Deployment" && in.object["kind"] == "Deployment" {
		in.expect(spec, except(rollout, "onFailure history canary"), "spec")
	}
	if in.role != "workload" {
		return
	}
	switch in.kind {
	case "Deployment":
		in.expect(spec, just(in.enforced, "replicas"), "spec")
	case "StatefulSet":
		in.expect(spec, except(in.enforced["statefulSet"], "serviceName podManagementPolicy"), "spec") // Those two are immutable.
	case "CronJob":
		both := fieldsOf(spec, func(string) bool { return true })
		maps.Copy(both, except(dig(spec, "jobTemplate spec"), ""))
		both["jobMetadata"] = dig(spec, "jobTemplate metadata")
		in.expect(both, in.enforced["cronJob"], "spec")
		in.expect(spec, just(in.enforced, "schedule"), "spec")
	}
}

// notOfTheContainer are the fields at the top of the spec that do not go to the main container. Any other must be found there.
const notOfTheContainer = `containerName port replicas workload schedule cronJob statefulSet initContainers sidecars volumes pod rollout labels annotations
	workloadLabels workloadAnnotations service extraServices routes routing networkPolicy autoscaling disruptionBudget config storage serviceAccount
	secrets objects monitoring processes jobs cronJobs reloadOn workloadName selectorLabels selectorExpressions`

func (in *inspection) pod(template any) {
	spec, pod, main := dig(template, "spec"), except(in.enforced["pod"], "labels annotations"), except(in.enforced, notOfTheContainer)
	in.expect(dig(template, "metadata"), just(in.enforced["pod"], "labels annotations"), "the pod's metadata")
	if strings.HasPrefix(in.role, "canary-check-errors") {
		in.expect(spec, just(pod, "nodeSelector affinity tolerations priorityClassName runtimeClassName schedulerName imagePullSecrets"), "the pod")
		return
	}
	if in.kind != "CronJob" || in.role != "workload" {
		pod = except(pod, "activeDeadlineSeconds restartPolicy")
	}
	if !among(in.role, "workload canary") {
		pod = except(pod, "readinessGates")
		main = except(main, `command args ports livenessProbe readinessProbe startupProbe lifecycle
			resizePolicy restartPolicy restartPolicyRules stdin stdinOnce tty`)
	}
	if among(in.role, "workload canary") || strings.HasPrefix(in.role, "process") {
		in.expect(dig(spec, "containers"), in.enforced["sidecars"], "containers")
	}
	in.expect(spec, pod, "the pod")
	in.expect(spec, just(in.enforced, "initContainers volumes"), "the pod")
	in.expect(itemsOf(dig(spec, "containers"))[0], main, "the main container")
	in.expect(dig(spec, "containers name"), in.enforced["containerName"], "its name")
	in.expect(dig(spec, "serviceAccountName"), dig(in.enforced, "serviceAccount name"), "the account")
	if path := dig(in.enforced, "config mountPath"); path != nil {
		in.expect(dig(spec, "containers volumeMounts"), []any{object{"mountPath": path}}, "config")
	}
	// A container's setting wins over the pod's.
	own := dig(spec, "containers securityContext")
	in.expect(own, fieldsOf(pod["securityContext"], func(name string) bool {
		return dig(own, name) != nil && dig(in.enforced, "securityContext "+name) == nil
	}), "the container's security context")
}
