package fn_test

import (
	"strings"
	"testing"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

func TestEnforcedValuesReachAHeldReleaseThatNoLongerPasses(t *testing.T) {
	const enforced = "enforced: {service: {type: ClusterIP}, networkPolicy: {egress: []}}"
	for old, input := range map[string]string{
		"service: {type: NodePort, ports: [{port: 80, nodePort: 30080}]}": enforced,
		"service: {type: NodePort}":                                       enforced + `, policy: {rules: [{name: new, expression: "spec.image == 'b'"}]}`,
	} {
		w := running(t, "image: a, port: 80, jobs: [{name: m}], "+old).setInput(input).failJob("image: b, port: 80, jobs: [{name: m}]")
		w.wantField(w.objects["service"], "ClusterIP", "spec", "type")
		requireSame(t, []any{"a", true}, []any{w.image("workload"), w.objects["network-policy"] != nil})
	}
}

func TestRollbackOfAPlatformChangeThatHasNotFailedRevivesNothing(t *testing.T) {
	w := newWorld(t, "image: a"+withHistory).setInput("enforced: {pod: {annotations: {role: admin}}}").settle().setInput("").reconcile()
	w.command(ledger.Rollback, "2").calm().want(ready, "RolledBack")
	requireSame(t, false, strings.Contains(string(wire.JSON(w.template())), "admin"))
}

func TestTenantCannotMoveAnEnforcedVariableAheadOfWhatItRefersTo(t *testing.T) {
	w := newWorld(t, "image: a, env: [{name: URL}]").setInput(`enforced: {env: [{name: REGION, value: eu}, {name: URL, value: "$(REGION)"}]}`).settle()
	requireSame(t, "REGION=eu URL=$(REGION)", w.env("workload"))
}

func TestEnforcedValuesHoldForWhatACronJobStarts(t *testing.T) {
	w := newWorld(t, `image: a, workload: CronJob, schedule: "@daily", cronJob: {jobMetadata: {labels: {team: other}}},
		cronJobs: [{name: c, schedule: "@daily", envFrom: [{secretRef: {name: other}}]}]`).setInput("enforced: {labels: {team: a}, envFrom: []}").settle()
	for _, key := range w.keys("CronJob") {
		requireSame(t, false, strings.Contains(string(wire.JSON(wire.Object(w.objects[key], "spec"))), "other"))
	}
}

func TestAProcessMayBeNamedJobs(t *testing.T) {
	requireSame(t, 3, len(running(t, "image: a, networkPolicy: {egress: []}, processes: [{name: jobs}]").keys("NetworkPolicy")))
}
