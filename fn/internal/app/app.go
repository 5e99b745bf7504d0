// Package app runs a Workload step. One call flows one way: observe reads the request, package release decides,
// the blueprint says what the plan asks for, compose gives each object its fate and body, and report writes the response.
package app

import (
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/resolve"
)

// Run answers a call whose input has been checked. Objects go to the given namespace.
func Run(c *call.Call, in *resolve.Input, namespace string) {
	o := observe(c, in, namespace)
	s := o.snapshot
	if s.fatal != nil && !o.cluster.pending {
		Refuse(c, in.Step, *s.fatal)
		return
	}
	if s.fatal != nil || len(s.unlisted) > 0 {
		reportLookingUp(c, o)
		return
	}
	if s.isOff() {
		reportOff(c, s)
		return
	}

	// While a lookup is pending, the plan serves only to ask for the rest at once. Crossplane calls a step at most six times.
	plan := release.Decide(s.memory.ledger, &s.facts)
	// Secrets are read only for the release that is to run, and it takes a plan to know which that is.
	if s.facts.Sources = o.observeReload(plan); s.facts.Sources != nil {
		plan = release.Decide(s.memory.ledger, &s.facts)
	}
	b := o.blueprint(plan)
	if o.cluster.pending {
		reportLookingUp(c, o)
		return
	}
	out := compose(s, plan, b)
	o.dropLaterPatches(plan, b, out)
	report(c, s, plan, out)
}
