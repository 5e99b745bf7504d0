package fn_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

// A canaryModel takes canaries through random events, while Crossplane applies only a part of many responses.
type canaryModel struct {
	*trial

	draw *rapid.T
	// wanted is the image of the last valid spec. Each has an image of its own.
	wanted string
	events int
	// passed has the images whose check has passed, and promoted those that the command was given for.
	passed, promoted map[string]bool
	// lastSplit is when a route last sent to the canary.
	lastSplit time.Time
}

const modelCanary = bothChecks +
	", header: {name: X, value: z}, drainSeconds: 20, steps: [{weight: 0}, {weight: 30, pause: 15s, checks: [smoke], manual: true}]"

func TestCanaryModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		more := rapid.SampledFrom([]string{gateway, gateway, ""}).Draw(t, "routes") +
			rapid.SampledFrom([]string{"", ", config: [{name: c, data: {A: a}}], networkPolicy: {}", ", processes: [{name: worker}]"}).Draw(t, "parts")
		m := &canaryModel{trial: newTrial(t, modelCanary, more), draw: t, passed: map[string]bool{}, promoted: map[string]bool{}}
		m.newSpec()
		events := []func(){
			m.progress, m.progress, m.progress, m.progress, m.progress, m.timePasses, m.newSpec, m.refusedEdit, m.checkEnds, m.deleteOne,
			func() { m.give(ledger.Abort) }, func() { m.give(ledger.Retry) },
		}
		for range 14 {
			rapid.SampledFrom(events).Draw(t, "event")()
			if rapid.Bool().Draw(t, "partial") {
				m.skip = func() bool { return rapid.Bool().Draw(t, "skip") }
				m.step()
			}
			m.skip = nil
			m.step()
		}

		// Whatever has happened, a good release gets through and leaves nothing behind.
		m.newSpec()
		for i := 0; !m.ready() || m.ledger().Canary != nil || m.image("workload") != m.wanted; i++ {
			if i == 25 {
				t.Fatalf("the release is stranded: %v", m.ledger())
			}
			m.progress()
		}
		m.step()
		m.wantNoCanary()
		requireSame(t, []string(nil), m.checks())
	})
}

func (m *canaryModel) newSpec() {
	m.events++
	m.wanted = fmt.Sprint("new", m.events)
	m.setSpec("image: " + m.wanted + ", " + m.rest)
}

func (m *canaryModel) refusedEdit() { m.setSpec("image: 'not valid', " + m.rest) }

func (m *canaryModel) timePasses() { m.now = m.now.Add(10 * time.Second) }

func (m *canaryModel) give(verb ledger.Verb) {
	m.events++
	latest := m.ledger().Latest()
	m.promoted[latest.Image] = m.promoted[latest.Image] || verb == ledger.Promote
	m.command(verb, fmt.Sprintf("%d@%d", latest.Number, m.events))
}

// progress is what a good release meets: pods start, time passes, checks pass, and someone opens the gate.
func (m *canaryModel) progress() {
	before := maps.Clone(m.objects)
	m.succeed().now = m.now.Add(20 * time.Second)
	for _, key := range m.checks() {
		if m.objects[key] = before[key]; !wire.Has(before[key], "status") {
			m.exit(key, 0)
			m.passed[m.image(key)] = true
		}
	}
	if c := m.ledger().Canary; c != nil && c.Stage == ledger.StageAwaitingPromotion {
		m.give(ledger.Promote)
	}
	m.step()
	m.step()
}

func (m *canaryModel) checkEnds() {
	for _, key := range m.checks() {
		if succeeded, failed := health.Finished(m.objects[key]); !succeeded && !failed {
			m.exit(key, rapid.SampledFrom([]int{1, 75}).Draw(m.draw, "exit code"))
		}
	}
}

// deleteOne spares the stable pods: without them, a release rightly skips its canary.
func (m *canaryModel) deleteOne() {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(m.objects)), func(key string) bool { return key == "workload" })
	key := rapid.SampledFrom(keys).Draw(m.draw, "key")
	if delete(m.objects, key); key == "httproute" {
		m.lastSplit = time.Time{}
	}
	m.step()
}

// step reconciles once, and checks the invariants that hold at every moment.
func (m *canaryModel) step() {
	before, stable := m.objects, m.image("workload")
	wasSplit := live.SplitOf(before["httproute"]) != ledger.Split{}
	m.reconcile()
	split := live.SplitOf(m.objects["httproute"]) != ledger.Split{}
	if wasSplit {
		m.lastSplit = m.now
	}

	for _, key := range []string{"canary", "canary-service"} {
		if before[key] != nil && m.objects[key] == nil && (split || m.now.Sub(m.lastSplit) < 20*time.Second) {
			m.draw.Fatalf("%s goes %v after the route last sent to it", key, m.now.Sub(m.lastSplit))
		}
	}
	if split && !wasSplit && wire.Int(before["canary"], "status", "availableReplicas") == 0 {
		m.draw.Fatalf("the route sends to a canary without pods")
	}
	if old := (&world{objects: before}).image("canary"); old != "" && split && m.image("canary") != old {
		m.draw.Fatalf("the canary changes from %s to %s while it has traffic", old, m.image("canary"))
	}
	if image := m.image("workload"); image != stable && image != "v1" && (!m.passed[image] || !m.promoted[image]) {
		m.draw.Fatalf("%s is promoted. Its check has passed: %t. Its gate was opened: %t", image, m.passed[image], m.promoted[image])
	}
	if replicas := wire.Int(m.objects["workload"], "spec", "replicas"); replicas != 4 {
		m.draw.Fatalf("stable has %d pods", replicas)
	}
	if m.skip == nil && m.ready() && (m.image("workload") != m.wanted || split && m.image("canary") != m.wanted) {
		m.draw.Fatalf("the App is Ready with %s, and wants %s", m.traffic(), m.wanted)
	}
}
