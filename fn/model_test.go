package fn_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"pgregory.net/rapid"

	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

// A model takes an App through random events, while Crossplane applies only a part of many responses.
// test/e2e has its counterpart, for what only an API server does.
type model struct {
	*world
	draw *rapid.T

	// lastReady is the image that was Ready most recently. Each spec has an image of its own.
	lastReady string
	// ran has the keys of the jobs whose success a whole reconcile has seen.
	ran   map[string]bool
	edits int
	spec  string
}

var modelFeatures = [][]string{
	{"replicas: 2", "autoscaling: {maxReplicas: 3}"},
	{"config: [{name: a, data: {A: a}}]", "config: [{name: a, data: {A: b}}]", "config: [{name: b, mountPath: /b}]"},
	{"jobs: [{name: a, ttlSecondsAfterFinished: 0}]", "jobs: [{name: a}, {name: b, when: AfterRollout}]", "jobs: [{name: b, after: [a]}, {name: a}]"},
	{"cronJobs: [{name: backup, schedule: '@daily'}]"},
	{"serviceAccount: {create: true}", "serviceAccount: {create: true, name: runner}"},
	{
		"routes: [{}]", "extraServices: [{name: inner}], routes: [{service: inner}]",
		"processes: [{name: worker}]", "processes: [{name: other, replicas: 2}], routes: [{}]",
		"processes: [{name: worker, port: 81, service: {}, serviceAccount: {create: true}}], routes: [{}, {path: /w, process: worker}]",
		"processes: [{name: worker, port: 82, service: {}, sidecars: [{name: s}]}], routes: [{process: worker}]",
	},
	{"networkPolicy: {egress: []}"},
	{dataVolume[2:]},
	{password[2:], "secrets: [{name: db, generate: [{key: password}, {key: token}]}]"},
	{keptMap[2:], "objects: [" + settingsMap("a") + "]", "objects: [" + settingsMap("b") + "]"},
}

func TestModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &model{world: newWorld(t, "").inCluster(), draw: t, ran: map[string]bool{}}
		m.editSpec()
		m.calm()
		m.lastReady = m.image("workload")
		events := []func(){m.editSpec, m.editSpec, m.controllersSucceed, m.controllersSucceed, m.jobsFail, m.deadlinePasses, m.deleteOne, m.retry}
		for range 12 {
			rapid.SampledFrom(events).Draw(t, "event")()
			for range rapid.IntRange(0, 2).Draw(t, "partial reconciles") {
				m.skip = func() bool { return rapid.Bool().Draw(t, "skip") }
				m.step()
			}
			m.skip = nil
			m.step()
			m.step()
		}
		m.editSpec()
		m.calm().calm().pass(time.Minute).reconcile().want(ready, "Available")
		maps.DeleteFunc(m.objects, func(_ string, obj *structpb.Struct) bool { return wire.Annotation(obj, kinds.AnnotationUnused) != "" })
		want, got := specs(newWorld(t, m.spec).calm()), specs(m.world)
		for _, all := range []map[string]*structpb.Value{want, got} {
			for key, spec := range all {
				all[key] = structpb.NewStructValue(wire.With(spec.GetStructValue(), nil, "replicas")) // A count that the spec leaves open stays as it was.
			}
		}
		requireSame(t, want, got)
	})
}

func (m *model) editSpec() {
	m.edits++
	m.spec = fmt.Sprintf("port: 80, image: 'v%d'%s", m.edits, rollsBack)
	for _, variants := range modelFeatures {
		if rapid.Bool().Draw(m.draw, "has") {
			m.spec += ", " + rapid.SampledFrom(variants).Draw(m.draw, "feature")
		}
	}
	m.setSpec(m.spec)
}

// controllersSucceed leaves a failed job failed.
func (m *model) controllersSucceed() {
	before := maps.Clone(m.objects)
	m.succeed()
	for _, key := range m.keys("Job") {
		if _, failed := health.Finished(before[key]); failed {
			m.objects[key] = before[key]
		}
	}
	image := m.image("workload")
	if !slices.ContainsFunc(m.ledger().Find(m.ledger().Running).Processes, func(key string) bool { return m.image(key) != image }) {
		m.lastReady = image
	}
	m.step() // What is never seen cannot be remembered.
}

func (m *model) jobsFail() {
	for _, key := range m.keys("Job") {
		if !wire.Has(m.objects[key], "status") {
			m.edit(key, jobFails, "status")
		}
	}
}

func (m *model) deadlinePasses() {
	m.missDeadline()
	m.step()
	m.step()
	if got, want := m.image("workload"), m.lastReady; m.ledger().Phase == ledger.PhaseRolledBack && got != want {
		m.draw.Fatalf("the workload is back at %s, and %s was the last to be Ready", got, want)
	}
}

func (m *model) deleteOne() {
	// A lost Secret holds the App until someone acts.
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(m.objects)), func(key string) bool { return key == "secret-db" })
	key := rapid.SampledFrom(keys).Draw(m.draw, "key")
	history := m.ledger().Releases
	delete(m.objects, key)
	if m.step(); len(m.ledger().Releases) != len(history) || m.ledger().Latest().Number != history[len(history)-1].Number {
		m.draw.Fatalf("without %s, the history %v became %v", key, history, m.ledger().Releases)
	}
}

func (m *model) retry() {
	m.command(ledger.Retry, fmt.Sprintf("%d@%d", m.ledger().Latest().Number, rapid.Int().Draw(m.draw, "token")))
}

// step reconciles once, and checks the invariants that hold at every moment.
func (m *model) step() {
	before := m.objects
	m.reconcile()
	exists := func(objects map[string]*structpb.Struct, ref kinds.Ref) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(objects)), func(key string) bool { return kinds.RefTo(objects[key]) == ref })
	}
	for key, obj := range before {
		if kinds.IsKept(obj) && (m.objects[key] == nil || !proto.Equal(wire.Get(obj, "data", "password"), wire.Get(m.objects[key], "data", "password"))) {
			m.draw.Fatalf("%s has lost its data", key)
		}
	}
	unfinished := map[string]bool{}
	for key, obj := range m.objects {
		succeeded, failed := health.Finished(obj)
		for _, ref := range kinds.Uses(obj) {
			// A new object may come before what it needs, and one that the test has deleted comes back.
			excused := before[key] == nil || slices.Contains(kinds.Uses(before[key]), ref) && !exists(before, ref) || succeeded || failed
			if !exists(m.objects, ref) && !excused {
				m.draw.Fatalf("%s uses %v, which does not exist", key, ref)
			}
		}
		if kinds.Of(obj) != kinds.Job {
			continue
		}
		if before[key] == nil && m.ran[key] {
			m.draw.Fatalf("%s runs again", key)
		}
		if m.ran[key] = m.ran[key] || succeeded && m.skip == nil; !succeeded && !failed {
			unfinished[m.image(key)] = true
		}
	}
	if len(unfinished) > 1 {
		m.draw.Fatalf("the jobs of %v run side by side", unfinished)
	}
	if m.objects["workload"] == nil && m.skip == nil {
		m.draw.Fatalf("there is no workload: %v", m.response.GetConditions())
	}
	if m.skip == nil && m.ready() && m.image("workload") != fmt.Sprint("v", m.edits) {
		m.draw.Fatalf("the App is Ready with %s", m.image("workload"))
	}
}
