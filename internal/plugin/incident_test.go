package plugin

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

const (
	rolledBackStatus = "Synced=True Ready=False WorkloadReady=False/RolledBack Stalled=True/RolledBack"
	allAvailable     = "replicas: 1, updatedReplicas: 1, availableReplicas: 1"
)

// incidentScene has a Deployment that carries release 1 with some counts, and the Job of release 2 with a status.
func incidentScene(t *testing.T, change turn, counts, jobStatus string, pods ...runtime.Object) *scene {
	t.Helper()
	const record = `{"version": 1, "spec": {"jobs": [{"name": "migrate", "command": ["./migrate"], "env": [{"name": "A", "value": "b"}]}]}}`
	workload := object(t, `kind: Deployment, metadata: {name: web}, status: {%s}, spec: {replicas: 1, selector: {matchLabels: {app: web}},
		template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "shop:1"}]}}}`, counts)
	workload.SetAnnotations(map[string]string{
		kinds.AnnotationStep: "workload", kinds.AnnotationKey: "workload", ledger.AnnotationRelease: "1",
		ledger.Annotation: ledgerAfter(change).String(), v1beta1.Group + "/record": record,
	})
	job := object(t, `kind: Job, metadata: {name: web-migrate, uid: u, annotations: {%s: workload, %s: job-migrate-1a2b}}, status: {%s},
		spec: {template: {spec: {containers: [{name: app, image: "shop:2", command: [./migrate]}]}}}`, kinds.AnnotationStep, kinds.AnnotationKey, jobStatus)
	app := object(t, "kind: App, metadata: {name: web, generation: 2}, status: {%s}", conditions(2, rolledBackStatus))
	return &scene{
		Target:   &target.Target{Object: app, Composite: app, Mapping: target.Apps},
		Composed: &target.Composed{Objects: []*unstructured.Unstructured{workload, job}}, client: &target.Client{Typed: fake.NewClientset(pods...)},
	}
}

const jobComplete = `conditions: [{type: Complete, status: "True"}]`

func TestWaitAfterARollbackEndsWhenItsPodsAloneServe(t *testing.T) {
	pod := func(labels map[string]string, deleted *metav1.Time) *corev1.Pod {
		return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "p", Labels: labels, DeletionTimestamp: deleted}, Status: corev1.PodStatus{Phase: corev1.PodRunning}}
	}
	after := func(change turn) *scene {
		return incidentScene(t, func(l *ledger.Ledger) { takenOut(l); change(l) }, allAvailable, "")
	}
	const late = `conditions: [{reason: ProgressDeadlineExceeded, lastUpdateTime: "2026-01-01T00:00:0%dZ"}]`
	for want, s := range map[string]*scene{
		"Ready Available: release 1 serves alone": incidentScene(t, takenOut, allAvailable, ""),
		"the pods of Deployment web":              incidentScene(t, takenOut, "replicas: 2, updatedReplicas: 1, availableReplicas: 2", ""),
		"the old pods of Deployment web to go":    incidentScene(t, takenOut, "replicas: 2, updatedReplicas: 1, readyReplicas: 2", ""),
		"Progressing Pending":                     incidentScene(t, takenOut, allAvailable+", observedGeneration: -1", ""),
		"Progressing RollingOut":                  incidentScene(t, takenOut, fmt.Sprintf(late, 1), ""),
		"Failed DeadlineExceeded":                 incidentScene(t, takenOut, fmt.Sprintf(late, 2), ""),
		"the last old pods":                       incidentScene(t, takenOut, allAvailable, "", pod(map[string]string{"app": "web"}, new(metav1.Now()))),
		"old pods of Deployment web to stop":      incidentScene(t, takenOut, allAvailable, "", pod(map[string]string{v1beta1.LabelCanaryOf: "web"}, nil)),
		"to take up release 7":                    after(func(l *ledger.Ledger) { l.Running = 7 }),
		"release 1 has been promoted":             after(func(l *ledger.Ledger) { l.Canary = &ledger.Canary{Release: 1, Stage: ledger.StageDraining} }),
		"to take up the restart":                  after(func(l *ledger.Ledger) { l.Marks.Restarted = "a" }),
		"all traffic":                             after(func(l *ledger.Ledger) { l.Formers = []int{2} }),
		"the canary to end":                       after(func(l *ledger.Ledger) { l.Canary = &ledger.Canary{Stage: ledger.StageDraining} }),
		"Job web-migrate to stop":                 after(func(l *ledger.Ledger) { l.JobsStopped = map[string]string{"job-migrate-1a2b": "u"} }),
		"Failed Overtaken: a retry":               after(preparing),
		"Failed Overtaken: an edit":               after(func(l *ledger.Ledger) { l.Latest().Number++ }),
	} {
		g := goal{verb: ledger.Rollback, to: s.ledger("").Running, before: incidentScene(t, preparing, fmt.Sprintf(late, 1), "")}
		if v := g.judge(t.Context(), s); !strings.Contains(fmt.Sprint(v.State, " ", v), want) {
			t.Errorf("got %s %s, want %q", v.State, v, want)
		}
	}
}

func TestWaitFailsWhenAnotherCommandOvertakesIt(t *testing.T) {
	before := incidentScene(t, atTheGate, allAvailable, "")
	for g, change := range map[goal]turn{
		{verb: ledger.Abort, before: before}:           func(l *ledger.Ledger) { released(l); l.Retries++ },
		{verb: ledger.Rollback, to: 7, before: before}: takenOut,
	} {
		if v := g.judge(t.Context(), incidentScene(t, change, allAvailable, "")); v.Reason != reasonOvertaken {
			t.Errorf("after %s, got %s %s", g.verb, v.State, v)
		}
	}
}

func TestRollbackNamesAJobThatGoesOn(t *testing.T) {
	for jobStatus, isNamed := range map[string]bool{"": true, jobComplete: false} {
		if o, err := planRollback(incidentScene(t, preparing, allAvailable, jobStatus), "", 0); err != nil || strings.Contains(o.did, "Job web-migrate") != isNamed {
			t.Errorf("with the Job's status {%s}, got %q and %v", jobStatus, o.did, err)
		}
	}
}

func TestLogsSayThatAStoppedJobHasNone(t *testing.T) {
	s := incidentScene(t, func(l *ledger.Ledger) { l.JobsStopped = map[string]string{"job-migrate-1a2b": "u"} }, "", "")
	if err := s.noLog(s.runners(target.Job)[0]); !strings.Contains(err.Error(), "was stopped") {
		t.Error(err)
	}
}

func TestProgressSaysWhatAStatusThatLagsCannot(t *testing.T) {
	for want, s := range map[string]*scene{
		"Job web-migrate is running":                      incidentScene(t, preparing, allAvailable, ""),
		"waits for its checks; checks: smoke-test Passed": incidentScene(t, inStage(ledger.StageChecking), allAvailable, jobComplete),
		"while the stable pods are replaced":              incidentScene(t, inStage(ledger.StagePromoting), allAvailable, jobComplete),
	} {
		f := &follower{scene: s, verdict: statusLags}
		if got := f.progress(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		if err := (&waitCommand{}).conclude(nil, f); !strings.Contains(err.Error(), want) {
			t.Errorf("the time-out is %q, want %q", err, want)
		}
	}
}

func TestStatusWaitsForNoJobThatHasEnded(t *testing.T) {
	for jobStatus, waits := range map[string]bool{"": true, `conditions: [{type: Failed, status: "True"}]`: false} {
		s := incidentScene(t, takenOut, allAvailable, jobStatus)
		s.Object.Object["status"] = object(t, `kind: App, status: {conditions: [{type: Synced, status: "True", observedGeneration: 2},
			{type: Stalled, status: "True", reason: RolledBack, message: "The cause: x. Meanwhile, waiting for Job web-migrate to finish"}]}`).Object["status"]
		if v := s.judge(); strings.Contains(v.Message, "waiting for Job") != waits {
			t.Errorf("with the Job's status {%s}, got %s", jobStatus, v)
		}
	}
}

func TestWaitAfterARestartCountsEveryPodThatServes(t *testing.T) {
	withCanary := func(counts string) *scene {
		s := incidentScene(t, atTheGate, allAvailable, "")
		s.Objects = append(s.Objects, object(t, `kind: Deployment, metadata: {name: web-canary, annotations: {%s: workload, %s: canary}},
			spec: {replicas: 1, selector: {matchLabels: {a: b}}}, status: {%s}`, kinds.AnnotationStep, kinds.AnnotationKey, counts))
		return s
	}
	gone := withCanary("")
	gone.Objects = nil
	for want, s := range map[string]*scene{
		"the new pods serve alone":          withCanary(allAvailable),
		"the pods of Deployment web-canary": withCanary("replicas: 2, updatedReplicas: 1, availableReplicas: 1"),
		"a workload that is gone":           gone,
	} {
		g := goal{verb: ledger.Restart, before: withCanary(allAvailable)}
		if v := g.judge(t.Context(), s); !strings.Contains(v.Message, want) {
			t.Errorf("got %s %s, want %q", v.State, v, want)
		}
	}
}

func TestRunTakesAJobFromTheReleaseThatRuns(t *testing.T) {
	expired := incidentScene(t, preparing, "", "")
	expired.Objects = expired.Objects[:1]
	for s, want := range map[*scene]string{
		incidentScene(t, preparing, "", jobComplete): "shop:2 [./migrate] 0",
		incidentScene(t, takenOut, "", jobComplete):  "shop:1 [./migrate] 1",
		expired: "shop:1 [./migrate] 1",
	} {
		job, err := s.jobSource("", "migrate")
		if err != nil {
			t.Fatal(err)
		}
		pod, err := s.oneOffPod(job, recipe.Overrides{})
		if err != nil {
			t.Fatal(err)
		}
		if c := pod.Spec.Containers[0]; fmt.Sprint(c.Image, " ", c.Command, len(c.Env)) != want || pod.Labels["app"] != "" || pod.OwnerReferences[0].Name != "web" {
			t.Errorf("got %v, want %s", pod, want)
		}
	}
}

func TestRunRefusesAJobThatOnlyTheRolledBackReleaseHas(t *testing.T) {
	s := incidentScene(t, takenOut, "", jobComplete)
	s.Objects[1].SetAnnotations(map[string]string{kinds.AnnotationStep: "workload", kinds.AnnotationKey: "job-seed-1a2b"})
	if _, err := s.jobSource("", "seed"); err == nil || !strings.Contains(err.Error(), "only the release that was rolled back") {
		t.Errorf("got the error %v", err)
	}
}

func TestWaitForgetsTheLogOfAJobThatSucceeded(t *testing.T) {
	expired := incidentScene(t, func(l *ledger.Ledger) { preparing(l); l.Latest().JobsDone = []string{"job-migrate-1a2b"} }, "", "")
	expired.Objects = expired.Objects[:1]
	for s, forgets := range map[*scene]bool{incidentScene(t, preparing, "", jobComplete): true, expired: true, incidentScene(t, preparing, "", ""): false} {
		f := &follower{scene: s, logs: &lastLines{}, logsJob: "job-migrate-1a2b"}
		if f.catchLogs(t.Context()); (f.logs == nil) != forgets {
			t.Errorf("with the objects %v, the log is %v", s.Objects, f.logs)
		}
	}
}

func TestPromotionInFullWithoutACanaryIsAnError(t *testing.T) {
	o, _ := planPromote(canaryScene(t, gated, preparing), "", true)
	if err := o.confirm(ledgerAfter(preparing)); err == nil {
		t.Error("it succeeds, though the function has ignored it")
	}
}

func TestHistoryNamesWhatChanged(t *testing.T) {
	spec := func(text string) map[string]any {
		return object(t, "kind: App, spec: {%s}", text).Object["spec"].(map[string]any)
	}
	specs := map[int]map[string]any{
		1: spec("image: a, env: [{name: A}, {name: B}], args: [x]"),
		2: spec("image: b, env: [{name: A, value: b}], args: [z], rollout: {history: 3}"),
		4: spec("image: b, env: [{name: A, value: b}], args: [z]"),
	}
	var got []string
	for _, entry := range historyOf(&ledger.Ledger{Releases: []ledger.Release{{Number: 1}, {Number: 2}, {Number: 3}, {Number: 4}}}, specs) {
		got = append(got, entry.changes())
	}
	if diff := cmp.Diff([]string{"-", "args, env[A], env[B] and 2 more", "-", "rollout.history (since 2)"}, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
	afterAbort := &ledger.Ledger{Releases: []ledger.Release{{Number: 1, Outcome: ledger.OutcomeReady}, {Number: 2, Aborted: true}, {Number: 4}}}
	if got := historyOf(afterAbort, specs)[2]; got.ChangedSince != 1 || !slices.Contains(got.Changed, "image") {
		t.Errorf("release 4 replaces release 1, and shows %q", got.changes())
	}
}
