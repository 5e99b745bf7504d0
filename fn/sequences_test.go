package fn_test

import (
	"testing"
	"time"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

// These are faults that take several events to show. fn/search looks for more of their kind.

func TestPausedRolloutIsStalled(t *testing.T) {
	w := newWorld(t, "image: a, rollout: {paused: true}").reconcile()
	w.edit("workload", "{observedGeneration: 1}", "status").reconcile()
	w.want(ready, "RolloutPaused", "gets no pods until it is resumed").want("Stalled", "RolloutPaused")

	w.others = append(w.others, parse(t, `kind: Pod, metadata: {name: web-1}, spec: {containers: [{name: app, image: a}]},
		status: {containerStatuses: [{name: app, state: {waiting: {reason: ImagePullBackOff}}}]}`))
	w.edit("workload", "{observedGeneration: 1, replicas: 2, updatedReplicas: 1}", "status").pass(time.Minute)
	w.want("Stalled", "ImagePullFailed")
}

func TestRestartWaitsForLostConfig(t *testing.T) {
	const spec = "image: a, config: [{name: vars, data: {A: b}}]"
	w := newWorld(t, spec).setInput("onRefusal: Hold").settle()
	before := w.template()
	delete(w.setSpec(spec+", port: 0").reconcile().objects, w.keys("ConfigMap")[0])
	requireSame(t, before, w.command(ledger.Restart, "0").reconcile().template())

	if w.setSpec(spec).settle(); !wire.Has(w.template(), "metadata", "annotations") {
		t.Error("the restart is lost")
	}
}

func TestNextCanaryStartsOnceTheLastOnesEndIsStored(t *testing.T) {
	w := newTrial(t, gatedCanary, "").ship("v2")
	w.setSpec("image: v3, " + w.rest).reconcile().reconcile()
	if w.objects["canary"] != nil {
		t.Error("the next canary starts while the stored ledger is still taking the last one out")
	}
	if w.run(); w.objects["canary"] == nil {
		t.Error("the next canary does not start")
	}
}
