package app

import (
	"fmt"
	"slices"
	"strings"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// observeRename warns once, when a step first runs beside the objects of a Workload step that has not run before it.
// A step cannot see the pipeline, so that one may still come later.
func observeRename(c *call.Call, s *snapshot) *reasons.Finding {
	if len(s.objects) > 0 || c.Previous(s.in.Step.Condition(v1beta1.ConditionWorkloadReady)).Reason != "" {
		return nil
	}
	var left []string
	for key, observed := range c.Request.GetObserved().GetResources() {
		if obj := observed.GetResource(); wire.Annotation(obj, kinds.AnnotationStep) == key && !takenByEarlierStep(c, key) {
			left = append(left, wire.String(obj, "kind")+" "+wire.Name(obj))
		}
	}
	if slices.Sort(left); len(left) == 0 {
		return nil
	}
	return &reasons.Finding{Reason: v1beta1.ReasonStepRenamed, Text: fmt.Sprintf(
		"this Workload step is new. If it is the renamed step of %s, that step's objects are now deleted, and its history with them", strings.Join(left, " or "))}
}
