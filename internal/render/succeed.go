package render

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/google/uuid"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// succeed stands in for the API server and for controllers that never fail. It returns what
// the next reconcile observes. With keepOthers, the objects of steps that did not run stay.
func succeed(
	observed map[string]*manifest.Document, before, applied map[string]*unstructured.Unstructured, keepOthers bool, now time.Time,
) map[string]*manifest.Document {
	next := map[string]*manifest.Document{}
	for key, old := range observed {
		if keepOthers && old.GetAnnotations()[kinds.AnnotationStep] == "" {
			next[key] = old
		}
	}
	for key, object := range applied {
		if before[key] == object {
			next[key] = observed[key]
			continue
		}
		stored := &manifest.Document{Unstructured: shallowCopy(object), Source: "the simulation"}
		old := cmp.Or(observed[key], &manifest.Document{})
		stored.SetUID(cmp.Or(old.GetUID(), types.UID(uuid.NewSHA1(uuid.Nil, []byte(stored.ID().String())).String())))
		stored.SetCreationTimestamp(cmp.Or(old.GetCreationTimestamp(), metav1.NewTime(now)))

		unchanged := before[key] != nil && reflect.DeepEqual(before[key].Object["spec"], object.Object["spec"])
		status := old.Object["status"]
		if stored.SetGeneration(old.GetGeneration()); !unchanged && !isFinishedJob(old) {
			stored.SetGeneration(old.GetGeneration() + 1)
			if status = success(&stored.Unstructured, now); keepsRunning(object, observed) {
				status = map[string]any{"active": int64(1), "ready": int64(1)}
			}
		}
		if status != nil {
			stored.Object["status"] = status
		}
		keepAddress(&stored.Unstructured, &old.Unstructured)
		next[key] = stored
	}
	return next
}

// shallowCopy shares all but the maps that succeed writes to.
func shallowCopy(u *unstructured.Unstructured) unstructured.Unstructured {
	object := maps.Clone(u.Object)
	for _, name := range []string{"metadata", "spec"} {
		if fields, ok := object[name].(map[string]any); ok {
			object[name] = maps.Clone(fields)
		}
	}
	return unstructured.Unstructured{Object: object}
}

// keepAddress leaves a Service the address that the cluster has given it, which a binding may read.
func keepAddress(stored, old *unstructured.Unstructured) {
	spec, _ := stored.Object["spec"].(map[string]any)
	for _, name := range []string{"clusterIP", "clusterIPs"} {
		if value, found, _ := unstructured.NestedFieldCopy(old.Object, "spec", name); found && spec != nil && spec[name] == nil {
			spec[name] = value
		}
	}
}

// isFinishedJob keeps a Job that has already failed from succeeding.
func isFinishedJob(d *manifest.Document) bool {
	var status struct {
		Conditions []metav1.Condition `json:"conditions"`
	}
	if d.GetKind() != "Job" || manifest.Decode(d.Object["status"], &status) != nil {
		return false
	}
	return slices.ContainsFunc(status.Conditions, func(c metav1.Condition) bool {
		return (c.Type == "Complete" || c.Type == "Failed") && c.Status == metav1.ConditionTrue
	})
}

// success is the status of an object whose controller has done all its work, or nil for a kind that needs none.
func success(u *unstructured.Unstructured, now time.Time) any {
	stamp := now.UTC().Format(time.RFC3339)
	condition := func(conditionType, reason string) any {
		return map[string]any{"type": conditionType, "status": "True", "reason": reason, "lastTransitionTime": stamp, "observedGeneration": u.GetGeneration()}
	}
	counts := func(n any, names ...string) map[string]any {
		status := map[string]any{"observedGeneration": u.GetGeneration()}
		for _, name := range names {
			status[name] = n
		}
		return status
	}
	spec, _ := u.Object["spec"].(map[string]any)
	replicas := cmp.Or[any](spec["replicas"], int64(1))

	switch kinds.Find(manifest.KindOf(u)).Name {
	case "Deployment":
		status := counts(replicas, "replicas", "updatedReplicas", "readyReplicas", "availableReplicas")
		status["conditions"] = []any{condition("Available", "MinimumReplicasAvailable"), condition("Progressing", "NewReplicaSetAvailable")}
		return status
	case "StatefulSet":
		status := counts(replicas, "replicas", "currentReplicas", "updatedReplicas", "readyReplicas", "availableReplicas")
		revision := fmt.Sprint(u.GetName(), "-", u.GetGeneration())
		status["currentRevision"], status["updateRevision"] = revision, revision
		return status
	case "DaemonSet":
		return counts(int64(1), "desiredNumberScheduled", "currentNumberScheduled", "updatedNumberScheduled", "numberReady", "numberAvailable")
	case "Job":
		return map[string]any{
			"succeeded": int64(1), "startTime": stamp, "completionTime": stamp, "conditions": []any{condition("Complete", "CompletionsReached")},
		}
	case "HTTPRoute":
		refs, _, _ := unstructured.NestedSlice(spec, "parentRefs")
		parents := make([]any, len(refs))
		for i, ref := range refs {
			parents[i] = map[string]any{
				"parentRef": ref, "controllerName": "example.com/gateway",
				"conditions": []any{condition("Accepted", "Accepted"), condition("ResolvedRefs", "ResolvedRefs")},
			}
		}
		return map[string]any{"parents": parents}
	case "PersistentVolumeClaim":
		return map[string]any{"phase": "Bound"}
	case "Service":
		if spec["type"] == "LoadBalancer" { // The address is one of those reserved for documentation.
			return map[string]any{"loadBalancer": map[string]any{"ingress": []any{map[string]any{"ip": "192.0.2.1"}}}}
		}
	}
	return nil
}
