// Package labeller puts labels on objects that others own, as a step of an Operation.
package labeller

import (
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// maxWrites is per Operation. Crossplane applies one object at a time within two minutes, and lists each in the status.
	maxWrites = 500
	maxListed = 50
	maxEvents = 10
)

// output is the step's entry in the Operation's status.pipeline.
type output struct {
	DryRun bool `json:"dryRun"`
	// Matched counts the objects that a rule matches, and Changed those of them that get, or would get, a label.
	Matched int `json:"matched"`
	Changed int `json:"changed"`
	// Deferred counts the objects that are left to the next run.
	Deferred int      `json:"deferred,omitempty"`
	Changes  []change `json:"changes,omitempty"`
}

type change struct {
	Object reference         `json:"object"`
	Labels map[string]string `json:"labels"`
}

// Run asks for an apply of each object whose labels are wrong. It must ask for
// no other: even an apply that changes no label starts another Operation.
func Run(c *call.Call, in *v1beta1.Labeller) {
	rules, earlier := compile(in.Rules), desiredKeys(c)
	out := output{DryRun: in.DryRun}
	var unsettled []reference
	for _, obj := range targets(c) {
		v := rules.judge(wire.Object(obj, "metadata"))
		if v.matched {
			out.Matched++
		}
		switch {
		case !v.settles:
			unsettled = append(unsettled, referenceTo(obj))
		case len(v.wrong) == 0:
		case in.DryRun:
			out.add(obj, v.wrong)
		case out.Changed == maxWrites:
			out.Deferred++
		default:
			out.add(obj, v.wrong)
			write(c, obj, v.wrong, earlier)
		}
	}
	c.Response.Output = wire.Encode(&out)
	out.announce(c)
	if len(unsettled) > 0 {
		c.Warn(v1beta1.ReasonRulesConflict, fmt.Sprintf(
			"the rules keep undoing each other on %d object(s), such as %s, which are left as they are: do not select on a value that another rule replaces",
			len(unsettled), unsettled[0]))
	}
}

func write(c *call.Call, obj *structpb.Struct, wrong map[string]string, earlier map[reference]string) {
	ref := referenceTo(obj)
	if key, ok := earlier[ref]; ok {
		c.Compose(key, addLabels(c.Request.GetDesired().GetResources()[key].GetResource(), obj, wrong), true)
		return
	}
	c.Compose(ref.key(), patch(obj, wrong), true)
}

func (out *output) add(obj *structpb.Struct, wrong map[string]string) {
	out.Changed++
	if len(out.Changes) < maxListed {
		out.Changes = append(out.Changes, change{Object: referenceTo(obj), Labels: wrong})
	}
}

func (out *output) announce(c *call.Call) {
	reason, verb := v1beta1.ReasonLabelling, "Setting"
	if out.DryRun {
		reason, verb = v1beta1.ReasonDryRun, "Dry run: would set"
	}
	for _, change := range out.Changes[:min(len(out.Changes), maxEvents)] {
		c.Normal(reason, fmt.Sprintf("%s %s on %s", verb, labels.Set(change.Labels), change.Object))
	}
	if more := out.Changed - maxEvents; more > 0 {
		c.Normal(reason, fmt.Sprintf("%s labels on %d more objects", verb, more))
	}
	if out.Deferred > 0 {
		c.Warn(v1beta1.ReasonTooManyChanges, fmt.Sprintf("one Operation labels at most %d objects: %d wait for the next run", maxWrites, out.Deferred))
	}
}
