package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/test/harness"
)

// composed lists an App's objects by their kinds and names, whether or not the App still refers to them.
func (m *model) composed(app string) map[string]*harness.Object {
	objects := map[string]*harness.Object{}
	for _, o := range m.ns.Composed(app) {
		objects[strings.ToLower(o.GetKind())+"/"+o.GetName()] = o
	}
	return objects
}

// await polls until done returns nil, and meanwhile checks what must hold at every moment.
func (m *model) await(done func(app *harness.Object) error) {
	m.t.Helper()
	var foreignSince time.Time
	harness.Eventually(m.t, func() error {
		m.noteJobs()
		m.requireUsedObjectsExist()
		app := m.ns.Get("app", modelApp)
		err := done(app)
		// An undo can leave fields that no apply removes. The App must say so, and then the workload is replaced.
		switch applied := app.Condition("SpecApplied"); {
		case err == nil || applied.Reason != "FieldsHeldByOthers" || !m.undone:
			foreignSince = time.Time{}
		case foreignSince.IsZero():
			foreignSince = time.Now()
		case time.Since(foreignSince) > 3*time.Second:
			m.t.Log("a condition names the difference:", applied.Message)
			m.ns.Delete(m.spec.kind, modelApp)
			m.undone = false
		}
		if err != nil {
			return fmt.Errorf("%w\nconditions: %s", err, app.Field(".status.conditions"))
		}
		return nil
	})
}

// noteJobs counts the runs, and checks that those of two releases never overlap.
func (m *model) noteJobs() {
	m.t.Helper()
	var running []string
	for _, job := range m.ns.List("job", "crossplane.io/composite="+modelApp) {
		m.jobRuns[string(job.GetUID())] = job.GetName()
		if job.Field(".status.ready") == "1" {
			running = append(running, job.GetName())
		}
	}
	if len(running) > 1 {
		m.t.Fatalf("these Jobs run side by side: %v", running)
	}
}

// requireUsedObjectsExist checks the live template, unless the test itself has changed that or deleted what it uses.
func (m *model) requireUsedObjectsExist() {
	m.t.Helper()
	workload, err := m.ns.TryGet(m.spec.kind, modelApp)
	if err != nil || m.meddling || m.undone {
		return
	}
	pod := podOf(workload)
	used := map[string]string{pod.ServiceAccountName: "serviceaccount"}
	for _, volume := range pod.Volumes {
		if volume.ConfigMap != nil {
			used[volume.ConfigMap.Name] = "configmap"
		}
	}
	for _, source := range pod.Containers[0].EnvFrom {
		used[source.ConfigMapRef.Name] = "configmap"
	}
	delete(used, "")
	for name, kind := range used {
		if _, err := m.ns.TryGet(kind, name); err != nil && m.ns.Get(m.spec.kind, modelApp).GetGeneration() == workload.GetGeneration() {
			m.t.Fatalf("the live template uses %s %s: %v", kind, name, err)
		}
	}
}

func templatePath(o *harness.Object) []string {
	if o.GetKind() == "CronJob" {
		return []string{"spec", "jobTemplate", "spec", "template"}
	}
	return []string{"spec", "template"}
}

func podOf(workload *harness.Object) *corev1.PodSpec {
	pod, _, _ := unstructured.NestedMap(workload.Object, append(templatePath(workload), "spec")...)
	return harness.As[corev1.PodSpec](&harness.Object{Unstructured: unstructured.Unstructured{Object: pod}})
}

// requireLikeANewApp waits until the App is Ready, and its objects equal those of a twin that never had another spec.
func (m *model) requireLikeANewApp() {
	m.t.Helper()
	if manifest := m.spec.manifest("twin"); manifest != m.twinOf {
		m.twinOf, m.twins = manifest, m.twins+1
		twin := fmt.Sprintf("twin%02d", m.twins)
		m.ns.Apply(m.spec.manifest(twin))
		m.await(func(*harness.Object) error { return harness.Ready(m.ns.Get("app", twin)) })
		m.fresh = m.comparable(twin)
		m.ns.Delete("app", twin)
	}
	var since time.Time
	m.await(func(app *harness.Object) error {
		got := m.comparable(modelApp)
		// What old pods may use outlives them by a grace period, and is checked at the end.
		maps.DeleteFunc(got, func(id string, _ any) bool {
			return !m.ending && m.fresh[id] == nil && (strings.HasPrefix(id, "configmap/") || strings.HasPrefix(id, "serviceaccount/"))
		})
		err := harness.Ready(app)
		if diff := cmp.Diff(m.fresh, got); diff != "" {
			err = fmt.Errorf("-a new App, +this one:\n%s", diff)
		}
		if err != nil || since.IsZero() {
			since = time.Now()
		}
		if err == nil && time.Since(since) < time.Second {
			return errors.New("it has not been so for a second")
		}
		return err
	})
	m.meddling = false
}

var (
	// ownNotes are the keys under which a tool notes its own history.
	ownNotes = regexp.MustCompile(`^(workload\.fn\.crossplane\.io/(ledger|release|record|spec-hash|same-spec|reload|restarted|` +
		`grace|jobs-done|last-ready|failed-)|` +
		`deployment\.kubernetes\.io/|deprecated\.daemonset|kubectl\.kubernetes\.io/restartedAt)`)
	// allotted matches a node port, and the hash of a claim's name.
	allotted = regexp.MustCompile(`("nodePort":)\d+|(/mounts-)\w+`)
)

// comparable returns an App's objects without its name, and without what the cluster allots or counts. Server defaults stay in.
func (m *model) comparable(app string) map[string]any {
	out := map[string]any{}
	for id, o := range m.composed(app) {
		if strings.HasPrefix(id, "job/") || strings.Contains(id, "-ledger-") {
			continue
		}
		for _, path := range [][]string{{"metadata", "annotations"}, append(templatePath(o), "metadata", "annotations")} {
			annotations, _, _ := unstructured.NestedMap(o.Object, path...)
			if maps.DeleteFunc(annotations, func(key string, _ any) bool { return ownNotes.MatchString(key) }); len(annotations) == 0 {
				unstructured.RemoveNestedField(o.Object, path...)
			} else {
				_ = unstructured.SetNestedMap(o.Object, annotations, path...) // The path was just read.
			}
		}
		for _, path := range []string{
			"status", "metadata.uid", "metadata.resourceVersion", "metadata.generation", "metadata.creationTimestamp",
			"metadata.managedFields", "metadata.ownerReferences", "spec.clusterIPs",
		} {
			unstructured.RemoveNestedField(o.Object, strings.Split(path, ".")...)
		}
		switch o.GetKind() {
		case "Secret":
			m.requireSameValue(o)
			delete(o.Object, "data")
		case "PersistentVolumeClaim": // Its class has filled in the rest.
			o.Object = map[string]any{"resources": o.Field(".spec.resources"), "labels": o.GetLabels()}
		}
		if o.Field(".spec.clusterIP") != corev1.ClusterIPNone {
			unstructured.RemoveNestedField(o.Object, "spec", "clusterIP")
		}
		text, _ := json.Marshal(o.Object) // It was read from JSON.
		var plain any
		_ = json.Unmarshal([]byte(strings.ReplaceAll(allotted.ReplaceAllString(string(text), `${1}${2}1`), app, "NAME")), &plain)
		out[strings.ReplaceAll(id, app, "NAME")] = plain
	}
	return out
}

// requireSameValue checks that a generated value has not changed since it was first seen.
func (m *model) requireSameValue(secret *harness.Object) {
	m.t.Helper()
	value := secret.Field(".data")
	if first, seen := m.values[secret.GetName()]; seen && first != value {
		m.t.Fatalf("the value in Secret %s has changed", secret.GetName())
	}
	m.values[secret.GetName()] = value
}

// requireJobRuns checks how many Jobs each job has had since it was last called.
func (m *model) requireJobRuns(most int) {
	m.t.Helper()
	m.noteJobs()
	runs := map[string]int{}
	for uid, name := range m.jobRuns {
		if m.jobsCounted[uid] == "" {
			runs[name[:strings.LastIndex(name, "-")]]++ // Without its hash.
		}
	}
	for job, got := range runs {
		if got > most {
			m.t.Fatalf("%s has had %d new Jobs, want at most %d. All so far: %v", job, got, most, slices.Sorted(maps.Values(m.jobRuns)))
		}
	}
	m.jobsCounted = maps.Clone(m.jobRuns)
}
