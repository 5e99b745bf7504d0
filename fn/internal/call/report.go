package call

import (
	"fmt"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// maxMessageBytes bounds a message, which is stored on the composite and on the claim.
const maxMessageBytes = 16 << 10

// A Condition is a status condition of the composite and its claim.
type Condition struct {
	Type    string
	True    bool
	Reason  string
	Message string
}

// Previous returns a condition as the observed composite has it. Its Reason is empty if there is none.
func (c *Call) Previous(conditionType string) Condition {
	s := wire.Condition(c.Composite(), conditionType)
	return Condition{
		Type: conditionType, True: wire.String(s, "status") == "True",
		Reason: wire.String(s, "reason"), Message: wire.String(s, "message"),
	}
}

// SetCondition sets a condition on the composite and its claim, and reports whether that changes it.
func (c *Call) SetCondition(condition Condition) (changed bool) {
	condition.Message = clip(condition.Message)
	out := &fnv1.Condition{
		Type: condition.Type, Status: fnv1.Status_STATUS_CONDITION_FALSE, Reason: condition.Reason,
		Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum(),
	}
	if condition.True {
		out.Status = fnv1.Status_STATUS_CONDITION_TRUE
	}
	if condition.Message != "" {
		out.Message = &condition.Message
	}
	c.Response.Conditions = append(c.Response.Conditions, out)
	return condition != c.Previous(condition.Type)
}

// Normal emits an event. Crossplane repeats it on every reconcile, so call it only on a change.
func (c *Call) Normal(reason, message string) {
	c.result(fnv1.Severity_SEVERITY_NORMAL, reason, message)
}

// Warn emits a warning event. Crossplane repeats it on every reconcile, so call it only on a change.
func (c *Call) Warn(reason, message string) {
	c.result(fnv1.Severity_SEVERITY_WARNING, reason, message)
}

// Fatal stops the pipeline: Crossplane applies and deletes nothing.
func (c *Call) Fatal(reason, message string) {
	c.result(fnv1.Severity_SEVERITY_FATAL, reason, message)
}

// Fail is Fatal for a composite. A claim never sees a Fatal, so a false condition and a warning go first.
func (c *Call) Fail(conditionType, reason, message string) {
	if c.SetCondition(Condition{Type: conditionType, Reason: reason, Message: message}) {
		c.Warn(reason, message)
	}
	c.Fatal(reason, message)
}

func (c *Call) result(severity fnv1.Severity, reason, message string) {
	target := fnv1.Target_TARGET_COMPOSITE_AND_CLAIM
	if severity == fnv1.Severity_SEVERITY_FATAL {
		target = fnv1.Target_TARGET_COMPOSITE
	}
	c.Response.Results = append(c.Response.Results, &fnv1.Result{
		Severity: severity, Reason: &reason, Message: clip(message), Target: &target,
	})
}

// Explain joins field errors into one message.
func Explain(errs field.ErrorList) string {
	const most = 100
	texts := make([]string, 0, min(len(errs), most)+1)
	for _, err := range errs[:min(len(errs), most)] {
		texts = append(texts, err.Error())
	}
	if len(errs) > most {
		texts = append(texts, fmt.Sprintf("and %d more", len(errs)-most))
	}
	return strings.Join(texts, "; ")
}

func clip(message string) string {
	if len(message) > maxMessageBytes {
		message = message[:maxMessageBytes] + "…"
	}
	return strings.ToValidUTF8(message, "")
}
