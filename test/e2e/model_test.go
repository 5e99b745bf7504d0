package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

var (
	modelSeed        = flag.Uint64("model.seed", 1, "The seed of TestModel's first sequence.")
	modelSequences   = flag.Uint64("model.sequences", 4, "The number of its sequences.")
	modelSteps       = flag.Int("model.steps", 6, "The number of steps in each.")
	modelFirstFormat = flag.Bool("model.first-format", false, "Use only the fields that the first release has, to run it against that.")
)

const modelApp = "walker"

// A model takes one App through random edits and meddling, and checks the invariants of docs/architecture.md after each.
type model struct {
	t      *testing.T
	ns     *harness.Namespace
	random *rand.Rand
	spec   modelSpec

	// meddling is true until a deletion has been repaired, and undone while the workload may have fields from an undo.
	meddling, undone, ending bool
	// fresh has the objects of a new App with the manifest twinOf.
	fresh  map[string]any
	twinOf string
	twins  int
	// jobRuns has the name of every Job that was seen, by its UID.
	jobRuns     map[string]string
	jobsCounted map[string]string
	// values has the data of each generated Secret, by its name.
	values map[string]string
}

func TestModel(t *testing.T) {
	t.Parallel()
	for seed := *modelSeed; seed < *modelSeed+*modelSequences; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := newModel(t, seed)
			steps := []func(){m.edit, m.edit, m.edit, m.replaceWithEdit, m.meddleOnly, m.meddleOnly, m.editUnderRefusal, m.failedRelease}
			canaryAt := m.random.IntN(*modelSteps)
			for i := range *modelSteps {
				if i == canaryAt && m.spec.kind == "Deployment" && !*modelFirstFormat {
					m.canaryRelease()
					continue
				}
				steps[m.random.IntN(len(steps))]()
			}
			m.ending = true
			m.requireLikeANewApp()
			m.requireJobRuns(0)
		})
	}
}

func newModel(t *testing.T, seed uint64) *model {
	t.Helper()
	kinds := []string{"Deployment", "Deployment", "Deployment", "StatefulSet", "Deployment", "DaemonSet", "Deployment", "CronJob"}
	m := &model{
		t: t, ns: harness.New(t), random: rand.New(rand.NewPCG(seed, 0)), jobRuns: map[string]string{}, values: map[string]string{},
		spec: modelSpec{kind: kinds[seed%uint64(len(kinds))], features: map[string]string{}},
	}
	m.ns.InstallCRD(harness.HTTPRoutes)
	m.ns.Apply("{apiVersion: v1, kind: Secret, metadata: {name: given}}")
	m.ns.Apply("{apiVersion: v1, kind: ServiceAccount, metadata: {name: given}}")
	for range 14 {
		m.spec = m.spec.edited(m.random)
	}
	m.meddling = true // A first release does not wait for its config.
	m.apply("create", m.spec.manifest(modelApp))
	m.requireLikeANewApp()
	m.requireJobRuns(1)
	return m
}

// apply sets the whole spec, with kubectl replace if why is "replace".
func (m *model) apply(why, manifest string) {
	m.t.Helper()
	m.t.Log(why, manifest)
	if why == "replace" {
		m.ns.Replace(manifest, "--field-manager=e2e")
		return
	}
	m.ns.SetSpec("app", manifest)
}

func (m *model) editSpec() {
	for range 1 + m.random.IntN(3) {
		m.spec = m.spec.edited(m.random)
	}
}

func (m *model) edit() {
	m.editSpec()
	m.apply("edit", m.spec.manifest(modelApp))
	m.requireLikeANewApp()
	m.requireJobRuns(1)
}

func (m *model) replaceWithEdit() {
	m.editSpec()
	m.apply("replace", m.spec.manifest(modelApp))
	m.requireLikeANewApp()
	m.requireJobRuns(1)
}

func (m *model) meddleOnly() {
	release := m.ns.Get("app", modelApp).Field(".status.release")
	if m.random.IntN(4) == 0 && !*modelFirstFormat {
		m.meddling = true
		restoreAtRandom(m.t, m.ns, m.random, modelApp)
	} else {
		m.meddle(m.spec.manifest(modelApp))
	}
	m.requireLikeANewApp()
	m.requireJobRuns(0)
	if got := m.ns.Get("app", modelApp).Field(".status.release"); got != release {
		m.t.Fatalf("the release was %q, and is %q", release, got)
	}
}

// meddle does something behind the App's back that changes nothing in its spec.
func (m *model) meddle(manifest string) {
	m.t.Helper()
	m.meddling = true
	switch choice := m.random.IntN(6); {
	case choice == 0:
		m.apply("replace", manifest)
	case choice == 1 && m.spec.kind != "CronJob":
		m.t.Log("rollout restart")
		m.ns.Kubectl("rollout", "restart", m.spec.kind+"/"+modelApp)
	case choice == 2 && m.spec.kind != "CronJob":
		_, err := m.ns.TryKubectl("", "rollout", "undo", m.spec.kind+"/"+modelApp)
		m.t.Log("rollout undo:", err) // There may be nothing to undo.
		m.undone = m.undone || err == nil
	default:
		// Data that a user deletes does not come back.
		ids := slices.DeleteFunc(slices.Sorted(maps.Keys(m.composed(modelApp))), func(id string) bool {
			return strings.HasPrefix(id, "secret/") || strings.HasPrefix(id, "persistentvolumeclaim/")
		})
		id := ids[m.random.IntN(len(ids))]
		if choice == 3 {
			id = strings.ToLower(m.spec.kind) + "/" + modelApp
		}
		m.t.Log("delete", id)
		m.ns.Kubectl("delete", id, "--ignore-not-found", "--wait=false")
	}
}

// editUnderRefusal changes the config while a quota or an admission policy refuses new ConfigMaps.
func (m *model) editUnderRefusal() {
	before := podOf(m.ns.Get(m.spec.kind, modelApp))
	lift, answer := m.ns.FillQuota, "exceeded quota"
	if m.random.IntN(2) == 0 {
		lift, answer = m.ns.DenyCreation, harness.Denial
	}
	stop := lift("configmaps")
	m.editSpec()
	m.spec.features["config"] = fmt.Sprintf("config: [{name: c, data: {A: 'v%d'}}]", m.random.Uint32())
	m.apply("edit, refused with "+answer, m.spec.manifest(modelApp))
	m.await(func(app *harness.Object) error {
		c := app.Condition("WorkloadReady")
		if c.Reason != "UpdateRefused" || !strings.Contains(c.Message, answer) || app.Condition("Ready").Status != metav1.ConditionFalse {
			return fmt.Errorf("the App does not report %q, or is Ready", answer)
		}
		return nil
	})
	if got := podOf(m.ns.Get(m.spec.kind, modelApp)); got.String() != before.String() {
		m.t.Fatalf("the pods changed without their config, from\n%s\nto\n%s", before, got)
	}
	stop()
	m.requireLikeANewApp()
	m.requireJobRuns(1)
}

// failedRelease has a release fail, meddles, and goes back. The release that was Ready must run all along, and its jobs must not run again.
func (m *model) failedRelease() {
	if m.spec.kind == "DaemonSet" { // Its jobs match no node either.
		m.edit()
		return
	}
	good := podOf(m.ns.Get(m.spec.kind, modelApp)).Containers[0].Image
	fault, reason := "image: 'busybox:1', jobs: [{name: a, command: ['false'], backoffLimit: 0}]", "JobFailed"
	if m.spec.kind == "Deployment" && m.random.IntN(2) == 0 {
		reason = "RolledBack"
		if m.spec.features["canary"] != "" && m.ns.Get("deployment", modelApp).Field(".status.availableReplicas") != "" {
			reason = "CanaryAborted"
		}
		fault = "image: 'busybox:missing', jobs: null, replicas: 1, autoscaling: null, rollout: {onFailure: Rollback, progressDeadlineSeconds: 4}"
	}
	manifest := m.spec.manifest(modelApp, fault)
	failed := func(app *harness.Object) error {
		workload, err := m.ns.TryGet(m.spec.kind, modelApp)
		if err == nil && (app.Condition("WorkloadReady").Reason != reason || podOf(workload).Containers[0].Image != good) {
			err = fmt.Errorf("want %s with %s, and the image is %s", reason, good, podOf(workload).Containers[0].Image)
		}
		return err
	}
	m.apply("fail with "+reason, manifest)
	m.await(failed)
	m.meddle(manifest)
	m.ns.WaitRepair(m.spec.kind, modelApp)
	m.await(failed)
	m.requireJobRuns(2) // Deleting a failed Job retries it.

	m.apply("go back", m.spec.manifest(modelApp))
	m.requireLikeANewApp()
	m.requireJobRuns(0)
}
