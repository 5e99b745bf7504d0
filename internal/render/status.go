package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/manifest"
)

// setStatus gives a composite the status that Crossplane would write.
func setStatus(xr *unstructured.Unstructured, out *outcome, now time.Time) error {
	var earlier struct {
		Conditions []metav1.Condition `json:"conditions"`
	}
	if err := manifest.Decode(xr.Object["status"], &earlier); err != nil {
		return fmt.Errorf("status: %w", err)
	}
	latest := []metav1.Condition{{Type: "Synced", Status: metav1.ConditionTrue, Reason: "ReconcileSuccess"}, readiness(out.desired)}
	for _, c := range out.conditions {
		latest = append(latest, metav1.Condition{Type: c.GetType(), Status: statusOf(c), Reason: c.GetReason(), Message: c.GetMessage()})
	}
	conditions := earlier.Conditions
	for _, c := range latest {
		c.LastTransitionTime = metav1.NewTime(now)
		meta.SetStatusCondition(&conditions, c)
	}

	status := out.desired.GetComposite().GetResource().GetFields()["status"].GetStructValue().AsMap()
	list := make([]any, len(conditions))
	for i, c := range conditions {
		fields := map[string]any{
			"type": c.Type, "status": string(c.Status), "reason": c.Reason,
			"lastTransitionTime": c.LastTransitionTime.UTC().Format(time.RFC3339),
		}
		if c.Message != "" {
			fields["message"] = c.Message
		}
		list[i] = fields
	}
	status["conditions"] = list
	xr.Object["status"] = status
	return nil
}

func statusOf(c *fnv1.Condition) metav1.ConditionStatus {
	switch c.GetStatus() {
	case fnv1.Status_STATUS_CONDITION_TRUE:
		return metav1.ConditionTrue
	case fnv1.Status_STATUS_CONDITION_FALSE:
		return metav1.ConditionFalse
	default:
		return metav1.ConditionUnknown
	}
}

// readiness is Crossplane's Ready: a step's verdict on the composite, or else that all objects are ready.
func readiness(desired *fnv1.State) metav1.Condition {
	unready := slices.DeleteFunc(slices.Sorted(maps.Keys(desired.GetResources())), func(key string) bool {
		return desired.GetResources()[key].GetReady() == fnv1.Ready_READY_TRUE
	})
	verdict := desired.GetComposite().GetReady()
	if verdict == fnv1.Ready_READY_TRUE || verdict == fnv1.Ready_READY_UNSPECIFIED && len(unready) == 0 {
		return metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Available"}
	}
	c := metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Creating"}
	if verdict == fnv1.Ready_READY_UNSPECIFIED {
		c.Message = "Unready resources: " + strings.Join(unready, ", ")
	}
	return c
}

// unmetConditions explains an empty output, leaving out what the notes say already.
func unmetConditions(out *outcome, notes []string) []string {
	var unmet []string
	for _, c := range out.conditions {
		said := slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, c.GetMessage()) })
		if statusOf(c) != metav1.ConditionTrue && !said {
			unmet = append(unmet, fmt.Sprintf("%s is %s (%s): %s", c.GetType(), statusOf(c), c.GetReason(), c.GetMessage()))
		}
	}
	return unmet
}
