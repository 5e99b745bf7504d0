package e2e

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/function-workload/function-workload/test/harness"
)

var (
	trafficSequences = flag.Uint64("model.traffic-sequences", 1, "The number of sequences of TestModelUnderRequests.")
	trafficSteps     = flag.Int("model.traffic-steps", 2, "The number of releases in each.")
)

// trafficLag is how long a way in may take to reach a pod that has become available: a reconcile, endpoints and the gateway, on a busy machine.
const trafficLag = 30 * time.Second

// A trafficModel takes an App with real pods through good and bad releases, and disturbs it in each.
// While an available pod of a good release exists, every way in must reach one.
type trafficModel struct {
	t      *testing.T
	ns     *harness.Namespace
	random *rand.Rand
	ways   map[string]*harness.Visitor

	// good is the release that was Ready last. A bad release never has a ready pod.
	good     trafficRelease
	releases int
	// jobs must count one Job for each release.
	jobs *harness.JobRuns
}

type trafficRelease struct {
	harness.Server
	// routePort is the Service's port that the routes send to. The Service always has port 80 too.
	routePort int
	gated     bool
}

func TestModelUnderRequests(t *testing.T) {
	t.Parallel()
	for seed := *modelSeed; seed < *modelSeed+*trafficSequences; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := newTrafficModel(t, seed)
			steps := []func(){m.goodRelease, m.badRelease, m.badRelease, m.abortedCanary}
			m.badRelease()
			for range *trafficSteps - 1 {
				steps[m.random.IntN(len(steps))]()
			}
		})
	}
}

func newTrafficModel(t *testing.T, seed uint64) *trafficModel {
	t.Helper()
	ns := harness.New(t)
	gateway := ns.Visitor()
	m := &trafficModel{t: t, ns: ns, random: rand.New(rand.NewPCG(seed, 1)), jobs: ns.WatchJobs(), ways: map[string]*harness.Visitor{
		"the Service": ns.ServiceVisitor("web", 80), "the Ingress": gateway, "the HTTPRoute": gateway.At("edge." + ns.Host()),
	}}
	m.good = m.next(trafficRelease{Server: harness.Server{Port: 8000}, routePort: 80})
	m.apply("create", m.good)
	ns.WaitReady("app", "web")
	for _, way := range m.ways {
		way.StartEvery(200*time.Millisecond, m.good.Word)
	}
	var watcher sync.WaitGroup
	t.Cleanup(watcher.Wait)
	watcher.Go(m.watchTraffic)
	return m
}

// next gives a release its own word, and so its own pods and job.
func (m *trafficModel) next(r trafficRelease) trafficRelease {
	m.releases++
	r.Word = fmt.Sprint("v", m.releases)
	return r
}

// moved is the next release, with the pods' port, the routes' port or both moved.
func (m *trafficModel) moved() trafficRelease {
	r, choice := m.next(m.good), m.random.IntN(3)
	if choice != 0 {
		r.Port = 8000 + m.releases
	}
	if choice != 1 {
		r.routePort = 80 + m.releases
	}
	return r
}

func (m *trafficModel) apply(why string, r trafficRelease) {
	m.t.Helper()
	m.t.Logf("%s: %+v", why, r)
	ports, canary := fmt.Sprintf("{name: p80, port: 80, targetPort: %d}", r.Port), ""
	if r.routePort != 80 {
		ports += fmt.Sprintf(", {name: p%d, port: %[1]d, targetPort: %d}", r.routePort, r.Port)
	}
	if r.gated {
		canary = "canary: {drainSeconds: 2, steps: [{weight: 50, manual: true}]}"
	}
	m.ns.SetSpec("app", fmt.Sprintf(`{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: web}, spec: {%s,
		replicas: 1, port: %d, service: {ports: [%s]}, rollout: {%s}, jobs: [{name: migrate, command: [echo, %s], ttlSecondsAfterFinished: 0}],
		routes: [{host: %s, port: %d, %s}, {name: web-edge, host: edge.%[6]s, port: %[7]d, %[9]s}]}}`,
		r.Fields(), r.Port, ports, canary, r.Word, m.ns.Host(), r.routePort, harness.ViaIngress, harness.ViaHTTPRoute))
}

// watchTraffic checks the invariant at every moment. It knows only pods and answers, and nothing of what the App says.
func (m *trafficModel) watchTraffic() {
	availableSince := time.Now()
	for ; m.t.Context().Err() == nil; time.Sleep(300 * time.Millisecond) {
		pods, err := m.ns.TryList("pod", harness.StablePods)
		available := slices.ContainsFunc(pods, func(pod *harness.Object) bool { return harness.IsReady(pod) && pod.GetDeletionTimestamp() == nil })
		if err != nil || !available {
			availableSince = time.Now()
		}
		if time.Since(availableSince) < trafficLag {
			continue
		}
		for name, way := range m.ways {
			if recent := way.Answers().Since(time.Now().Add(-trafficLag)); len(recent.Failed()) == len(recent) {
				m.t.Errorf("a pod has been available for %s, and %s has reached none: %q", trafficLag, name, recent[:min(len(recent), 1)])
				return
			}
		}
	}
}

// requireServing waits until every way in has answered from the good release alone for two seconds, and then counts the jobs.
func (m *trafficModel) requireServing() {
	m.t.Helper()
	m.ns.WaitPod(m.good.Selector(), true)
	start := time.Now()
	harness.Eventually(m.t, func() (err error) {
		const steady = 2 * time.Second
		for name, way := range m.ways {
			recent := way.Answers().Since(time.Now().Add(-steady))
			if time.Since(start) < steady || len(recent) == 0 || len(recent.From(m.good.Word)) < len(recent) {
				err = errors.Join(err, fmt.Errorf("%s does not answer from %s alone: %q", name, m.good.Word, recent))
			}
		}
		return err
	})
	m.jobs.Require(m.releases)
}

// disturb does two of these things, none of which changes the spec.
func (m *trafficModel) disturb(among ...func()) {
	m.t.Helper()
	release := m.ns.Get("app", "web").Field(".status.release")
	for _, choice := range m.random.Perm(len(among))[:2] {
		among[choice]()
	}
	m.ns.WaitField("app", "web", ".status.release", release)
}

// victim is a ready pod of the good release.
func (m *trafficModel) victim(of string) string {
	m.t.Helper()
	pod := m.ns.WaitPod(m.good.Selector(), true)
	m.t.Log(of, pod)
	return pod
}

func (m *trafficModel) evict()   { m.ns.Evict(m.victim("evict")) }
func (m *trafficModel) crash()   { m.ns.Crash(m.victim("crash")) }
func (m *trafficModel) restore() { restoreAtRandom(m.t, m.ns, m.random, "web") }

func (m *trafficModel) failProbe() {
	pod := m.victim("fail the probe of")
	m.ns.SetReady(pod, false)
	m.ns.WaitRepair("service", "web")
	m.ns.SetReady(pod, true)
}

func restoreAtRandom(t *testing.T, ns *harness.Namespace, random *rand.Rand, app string) {
	t.Helper()
	// The number of objects depends on timing, and must not change the rest of the sequence.
	order, appFirst := rand.New(rand.NewPCG(random.Uint64(), 0)), random.IntN(2) == 0
	t.Log("restore from a backup, the App first:", appFirst)
	backup := ns.BackUpAndDelete(app)
	order.Shuffle(len(backup.Objects), reflect.Swapper(backup.Objects))
	backup.Restore(appFirst)
}

func (m *trafficModel) goodRelease() {
	m.good = m.moved()
	m.apply("a good release", m.good)
	m.ns.WaitReady("app", "web")
	m.requireServing()
	m.disturb(m.evict, m.failProbe, m.crash, m.restore)
	m.ns.WaitReady("app", "web")
	m.requireServing()
}

// badRelease starts pods that are never ready. It ends with a rollback, or a return to the good spec.
func (m *trafficModel) badRelease() {
	bad := m.moved()
	bad.Held = true
	m.apply("a release that is never ready", bad)
	m.ns.WaitPod(bad.Selector(), false)
	m.requireServing()
	// A restore brings back no ReplicaSet, so no old pod could return.
	m.disturb(m.evict, m.failProbe, m.crash)
	m.requireServing()

	if m.random.IntN(2) == 0 {
		m.t.Log("rollback")
		m.ns.CommandApp("web", "rollback", "")
		waitReason(m.ns, "web", "RolledBack")
		m.ns.WaitField("deployment", "web", ".spec.template.metadata.labels.word", m.good.Word)
		m.disturb(m.evict, m.restore)
		waitReason(m.ns, "web", "RolledBack")
	} else {
		m.apply("go back", m.good)
		m.ns.WaitReady("app", "web")
	}
	m.requireServing()
}

// abortedCanary disturbs a canary at its gate, and again once it is aborted. It may never be promoted.
func (m *trafficModel) abortedCanary() {
	canary := m.next(m.good)
	canary.gated = true
	m.apply("a canary", canary)
	m.ns.WaitFor("app", "web", harness.IsAt("CanaryPaused", 50))
	m.disturb(m.evict, m.failProbe, m.crash, m.restore)
	m.ns.WaitFor("app", "web", harness.IsAt("CanaryPaused", 50))
	m.t.Log("abort")
	m.ns.CommandApp("web", "abort", "")
	waitReason(m.ns, "web", "CanaryAborted")
	m.ns.WaitGone("deployment", "web-canary")
	m.disturb(m.crash, m.restore)
	waitReason(m.ns, "web", "CanaryAborted")
	m.requireServing()
}
