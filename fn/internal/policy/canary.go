package policy

import (
	"fmt"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// CheckCanary is Check for what a canary adds. stable and canary are the most pods that each can have.
func CheckCanary(p *v1beta1.Policy, spec *v1beta1.Canary, stable, canary int32) (denied, warned []string) {
	if p == nil {
		return nil, nil
	}
	c := checker{Policy: *p, place: "the canary"}
	if most := c.MaxReplicas; most != nil && stable <= *most && canary > *most-stable {
		c.report(v1beta1.RuleMaxReplicas, "runs up to %d pods beside %d stable ones: lower the replicas until both together are at most %d", canary, stable, *most)
	}
	for _, check := range spec.Checks {
		if check.Prometheus != nil {
			c.query(check.Name, check.Prometheus)
		}
	}
	return c.denied, c.warned
}

// query checks what the tenant sets of a Prometheus check. The rest of its pod is the platform's.
func (c *checker) query(name string, query *v1beta1.PrometheusCheck) {
	if !allows(c.AllowedCheckAddresses, query.Address, matchesPrefix) {
		fix := choose(c.AllowedCheckAddresses)
		if len(c.AllowedCheckAddresses) == 0 {
			fix = "use a job check, or ask for the address in policy.allowedCheckAddresses"
		}
		c.report(v1beta1.RuleAllowedCheckAddresses, "has the check %q query %q: %s", name, query.Address, fix)
	}
	part := fmt.Sprintf("the check %q", name)
	if query.Resources != nil {
		c.containerResources(part, query.Resources, nil)
	}
	if query.Pod != nil {
		c.annotations("gives "+part, query.Pod.Annotations)
	}
}
