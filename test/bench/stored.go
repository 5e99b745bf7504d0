//go:build linux

package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// This file makes objects as the API server returns them: with defaults, status and managed fields.

const longAgo = "2026-01-15T10:00:00Z"

// additions holds, by kind, what the API server and the controllers add.
var additions = fixture("additions.yaml")

func storedComposite(written object, last *fnv1.RunFunctionResponse) object {
	o := clone(written)
	name := child(o, "metadata")["name"]
	manage(o, "kubectl", "Apply", object{"spec": o["spec"]})
	write(o, "crossplane", "Update", parse(`
metadata: {finalizers: [composite.apiextensions.crossplane.io], labels: {crossplane.io/composite: %s}}
spec: {crossplane: {compositionRef: {name: %[2]s}, compositionRevisionRef: {name: %[2]s-3f9a1c2}, compositionUpdatePolicy: Automatic}}`,
		name, "apps.workload.fn.crossplane.io"))

	resources := last.GetDesired().GetResources()
	refs := []any{}
	for _, key := range slices.Sorted(maps.Keys(resources)) {
		composed := resources[key].GetResource().AsMap()
		refs = append(refs, object{"apiVersion": composed["apiVersion"], "kind": composed["kind"], "name": child(composed, "metadata")["name"]})
	}
	const composer = "apiextensions.crossplane.io/composite"
	write(o, composer, "Apply", object{"spec": object{"crossplane": object{"resourceRefs": refs}}})
	write(o, composer, "Apply", object{"status": child(last.GetDesired().GetComposite().GetResource().AsMap(), "status")})

	conditions := []any{
		condition("Synced", "True", "ReconcileSuccess", ""), condition("Ready", "True", "Available", ""),
		condition("Responsive", "True", "WatchCircuitClosed", ""),
	}
	for _, c := range last.GetConditions() {
		status := "False"
		if c.GetStatus() == fnv1.Status_STATUS_CONDITION_TRUE {
			status = "True"
		}
		conditions = append(conditions, condition(c.GetType(), status, c.GetReason(), c.GetMessage()))
	}
	write(o, "crossplane", "Update", object{"status": object{"conditions": conditions}})
	return identify(o)
}

func condition(conditionType, status, reason, message string) object {
	c := object{"type": conditionType, "status": status, "reason": reason, "lastTransitionTime": longAgo, "observedGeneration": 1}
	if message != "" {
		c["message"] = message
	}
	return c
}

func storedComposed(o object, key string, owner object) object {
	ownerName := child(owner, "metadata")["name"]
	fill(o, parse(`
metadata:
  namespace: %s
  annotations: {crossplane.io/composition-resource-name: %q}
  labels: {crossplane.io/composite: %s}
  ownerReferences: [{apiVersion: %s, kind: %s, name: %[3]s, uid: %[6]s, controller: true, blockOwnerDeletion: true}]`,
		child(owner, "metadata")["namespace"], key, ownerName, owner["apiVersion"], owner["kind"], uid(owner)))
	manage(o, "apiextensions.crossplane.io/composed/"+digest(ownerName), "Apply", o)

	added := clone(child(additions, o["kind"].(string)))
	if status, ok := added["status"].(object); ok {
		if o["kind"] == "Deployment" || o["kind"] == "StatefulSet" {
			for _, count := range []string{"replicas", "updatedReplicas", "readyReplicas", "availableReplicas"} {
				status[count] = cmp.Or(child(o, "spec")["replicas"], any(1))
			}
		}
		manage(o, "kube-controller-manager", "Update", object{"status": status})
	}
	if o["kind"] == "Deployment" && child(clone(o), "spec", "strategy")["type"] == "Recreate" {
		delete(child(added, "spec"), "strategy")
	}
	fill(o, added)
	addContainerDefaults(o)
	return identify(o)
}

func storedPod() object {
	pod := fixture("pod.yaml")
	status := object{"status": pod["status"]}
	delete(pod, "status")
	addContainerDefaults(pod)
	manage(pod, "kube-controller-manager", "Update", pod)
	write(pod, "kubelet", "Update", status)
	return pod
}

// nthPod renames a pod. One in fifty has restarted.
func nthPod(template object, n int) object {
	pod := clone(template)
	child(pod, "metadata")["name"] = fmt.Sprintf("shop-7c5ddbdf54-%05d", n)
	if n%50 == 0 {
		container := child(pod, "status")["containerStatuses"].([]any)[0].(object)
		container["restartCount"] = 7
		container["lastState"] = parse("terminated: {reason: OOMKilled, exitCode: 137, startedAt: %[1]q, finishedAt: %[1]q}", longAgo)
	}
	return identify(pod)
}

func storedByHand(kind, namespace, name string) object {
	o := clone(child(additions, kind))
	o["kind"], o["metadata"] = kind, object{"name": name, "namespace": namespace}
	manage(o, "kubectl", "Apply", o)
	return identify(o)
}

func addContainerDefaults(value any) {
	o, _ := value.(object)
	for name, field := range o {
		if containers, ok := field.([]any); ok && (name == "containers" || name == "initContainers") {
			for _, container := range containers {
				fill(container.(object), child(additions, "Container"))
			}
		}
		addContainerDefaults(field)
	}
}

func identify(o object) object {
	fill(child(o, "metadata"), object{"uid": uid(o), "resourceVersion": "48213", "generation": 1, "creationTimestamp": longAgo})
	return o
}

func uid(o object) string {
	hex := digest(o["kind"], child(o, "metadata")["name"])
	return strings.Join([]string{hex[:8], hex[8:12], hex[12:16], hex[16:20], hex[20:32]}, "-")
}

func digest(parts ...any) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, parts...))) }

// fill copies into o what it lacks.
func fill(o, from object) {
	for name, value := range from {
		if inner, ok := value.(object); ok {
			fill(child(o, name), inner)
		} else if _, ok := o[name]; !ok {
			o[name] = value
		}
	}
}

func clone(o object) object { return resource(o).GetResource().AsMap() }
