package app

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/step"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// conditions writes those of one step.
type conditions struct {
	call *call.Call
	step step.Name
}

// Refuse stops the pipeline, and says why in the step's conditions.
func Refuse(c *call.Call, name step.Name, why reasons.Finding) {
	c.Fail(name.Condition(v1beta1.ConditionWorkloadReady), why.Reason, why.Text)
	conditions{c, name}.setStalled(reasons.Of(why.Reason).Class != reasons.Wait, why.Reason, why.Text)
}

// set sets a condition, with an event if it has changed for the worse.
func (c conditions) set(condition call.Condition) {
	condition.Type = c.step.Condition(condition.Type)
	switch changed, class := c.call.SetCondition(condition), reasons.Of(condition.Reason).Class; {
	case !changed || condition.True || class == reasons.Progress:
	case class == reasons.Wait:
		c.call.Normal(condition.Reason, condition.Message)
	default:
		c.call.Warn(condition.Reason, condition.Message)
	}
}

func (c conditions) setFindings(conditionType, fine string, all []reasons.Finding) {
	condition := call.Condition{Type: conditionType, True: true, Reason: fine}
	if finding := reasons.Join(all); finding != nil {
		condition = call.Condition{Type: conditionType, Reason: finding.Reason, Message: finding.Text}
	}
	c.set(condition)
}

// setStalled writes the one condition that all steps share. While it is true it belongs to the step that its
// message names: two steps that wrote it in turn would change the composite on every reconcile, for ever.
func (c conditions) setStalled(stalled bool, reason, message string) {
	const mark = "step "
	prefix := ""
	if c.step != "" {
		prefix = mark + string(c.step) + ": "
	}
	previous := c.call.Previous(v1beta1.ConditionStalled)
	ours := reasons.Of(previous.Reason).Class != 0 && strings.HasPrefix(previous.Message, prefix) && (prefix != "" || !strings.HasPrefix(previous.Message, mark))
	// Its step may have left the pipeline since.
	abandoned := c.call.Previous("Ready").True && c.call.Previous("Synced").True && reasons.Of(previous.Reason).Class != 0
	switch {
	case previous.True && !ours && !abandoned:
	case stalled:
		c.call.SetCondition(call.Condition{Type: v1beta1.ConditionStalled, True: true, Reason: reason, Message: prefix + message})
	default:
		c.call.SetCondition(call.Condition{Type: v1beta1.ConditionStalled, Reason: v1beta1.ReasonNotStalled})
	}
}

func noMatchingNode(workload *structpb.Struct) []reasons.Finding {
	if kinds.Of(workload) != kinds.DaemonSet || !health.Seen(workload) || wire.Int(workload, "status", "desiredNumberScheduled") > 0 {
		return nil
	}
	return []reasons.Finding{{
		Reason: v1beta1.ReasonNoMatchingNode,
		Text:   live.Describe(workload) + " matches no node, so it runs no pod: check pod.nodeSelector, pod.affinity and pod.tolerations",
	}}
}
