package e2e

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/function-workload/function-workload/test/harness"
)

// canaryRelease takes an edit to a gate, meddles, and ends the canary in one of the ways that there are.
// Only a promotion may change the stable pods, and afterwards nothing of the canary may be left.
func (m *model) canaryRelease() {
	gated := func(marker string) string {
		return m.spec.manifest(modelApp, "autoscaling: null, replicas: 1, readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 1}",
			"rollout: {strategy: null, canary: {drainSeconds: 1, steps: [{weight: 0}, {weight: 50, manual: true}]}}", "pod: {annotations: {marker: "+marker+"}}")
	}
	m.apply("stable", gated("stable"))
	m.await(func(app *harness.Object) error {
		if app.Condition("WorkloadReady").Reason == "CanaryPaused" { // The App had a pod already.
			m.command("promote", ":full")
		}
		return errors.Join(harness.Ready(app), m.noCanaryLeft())
	})
	m.requireJobRuns(1)
	stable, stableSpec, pods := gated("stable"), m.spec, m.ns.PodUIDs(harness.Selector(modelApp))
	awaitUnpromoted := func(done func(*harness.Object) error) {
		m.t.Helper()
		m.await(func(app *harness.Object) error {
			if got := m.ns.PodUIDs(harness.Selector(modelApp) + ",!workload.fn.crossplane.io/canary-of"); !slices.Equal(pods, got) {
				m.t.Fatalf("the stable pods were %v, and are %v", pods, got)
			}
			return done(app)
		})
	}
	atGate := func(marker string) func(*harness.Object) error {
		return func(app *harness.Object) error {
			canary, err := m.ns.TryGet("deployment", modelApp+"-canary")
			if err == nil && canary.Field(".spec.template.metadata.annotations.marker")+canary.Field(".status.readyReplicas") != marker+"1" {
				err = fmt.Errorf("the canary has no ready pod of %s", marker)
			}
			return errors.Join(err, harness.IsAt("CanaryPaused", 50)(app))
		}
	}

	m.editSpec()
	m.apply("canary", gated("first"))
	awaitUnpromoted(atGate("first"))
	m.meddleWithCanary(gated("first"))
	awaitUnpromoted(atGate("first"))
	m.requireJobRuns(1)

	switch m.random.IntN(4) {
	case 0:
		m.command("abort", "")
		awaitUnpromoted(func(app *harness.Object) error {
			return errors.Join(harness.IsAt("CanaryAborted", 0)(app), m.noCanaryLeft())
		})
	case 1:
		m.spec = stableSpec
		m.apply("return", stable)
		awaitUnpromoted(func(app *harness.Object) error { return errors.Join(harness.Ready(app), m.noCanaryLeft()) })
	case 2:
		m.editSpec()
		m.apply("supersede", gated("second"))
		awaitUnpromoted(atGate("second"))
		m.requireJobRuns(1)
	default:
		m.command("promote", "")
		m.await(harness.Ready)
	}
	m.requireJobRuns(0)

	m.apply("leave the gate", m.spec.manifest(modelApp))
	m.requireLikeANewApp()
	m.requireJobRuns(1)
}

// meddleWithCanary replaces the App, or deletes one of the canary's objects or a route.
func (m *model) meddleWithCanary(manifest string) {
	m.t.Helper()
	objects := m.composed(modelApp)
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(objects)), func(id string) bool {
		return !strings.HasSuffix(id, "-canary") && !strings.HasPrefix(id, "httproute/")
	})
	if choice := m.random.IntN(len(ids) + 1); choice < len(ids) {
		m.t.Log("delete", ids[choice])
		kind, name, _ := strings.Cut(ids[choice], "/")
		deleteAndAwaitRepair(m.ns, kind, name)
		return
	}
	m.apply("replace", manifest)
	m.ns.WaitRepair("deployment", modelApp+"-canary")
}

func (m *model) command(verb, suffix string) {
	m.t.Helper()
	m.t.Log(verb, suffix)
	m.ns.CommandApp(modelApp, verb, suffix)
}

func (m *model) noCanaryLeft() error {
	for id := range m.composed(modelApp) {
		if strings.HasSuffix(id, "-canary") {
			return errors.New(id + " is left")
		}
	}
	return nil
}
