package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

func page(text string) string {
	return fmt.Sprintf("config: [{name: site, mountPath: /usr/share/nginx/html, data: {index.html: %s}}]", text)
}

func TestFailedMigrationLosesNoRequest(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	setOutcome := func(code string) {
		ns.Applyf("{apiVersion: v1, kind: ConfigMap, metadata: {name: outcome}, data: {CODE: %q}}", code)
	}
	setOutcome("0")
	ns.ApplyApp("web", "image: nginx:1.25, port: 80, "+harness.Graceful+", "+page("first")+
		`, jobs: [{name: migrate, command: [sh, -c, 'exit $CODE'], envFrom: [{configMapRef: {name: outcome}}], backoffLimit: 0, ttlSecondsAfterFinished: 1}]`)
	ns.WaitReady("app", "web")
	waitJobs(t, ns, 0)
	traffic := ns.StartTraffic("http://web")
	running := snapshot(ns, "web", "web")

	setOutcome("3")
	ns.Patch("app", "web", "spec: {image: nginx:1.26, "+page("second")+"}")
	harness.Eventually(t, func() error {
		if c := ns.Get("app", "web").Condition("WorkloadReady"); c.Reason != "JobFailed" || !strings.Contains(c.Message, "exit code 3") {
			return fmt.Errorf("WorkloadReady is %s: %s", c.Reason, c.Message)
		}
		return nil
	})
	app := ns.WaitCondition("app", "web", "Ready", metav1.ConditionFalse, "")
	running.requireUnchanged(t)

	// The old version is still looked after, with its own config.
	ns.Patch("app", "web", "spec: {replicas: 2}")
	requireFields(t, ns.WaitField("app", "web", ".status.readyReplicas", "2"), map[string]string{".status.image": "nginx:1.25"})
	ns.WaitPage("http://web", "first")

	setOutcome("0")
	_, retry, found := strings.Cut(ns.Get("app", "web").Condition("WorkloadReady").Message, "To retry, run kubectl ")
	if !found {
		t.Fatalf("the message does not say how to retry: %s", app.Message)
	}
	ns.Kubectl(strings.Fields(retry)...)
	ns.WaitReady("app", "web")
	ns.WaitPage("http://web", "second")
	traffic.RequireNoFailures()

	// Were the cleaned-up job run again, it would now fail.
	waitJobs(t, ns, 0)
	setOutcome("3")
	ns.Patch("app", "web", "spec: {replicas: 1}")
	ns.WaitReady("app", "web")
	waitJobs(t, ns, 0)
}

func waitJobs(t *testing.T, ns *harness.Namespace, want int) {
	t.Helper()
	harness.Eventually(t, func() error {
		if got := len(ns.List("job", "")); got != want {
			return fmt.Errorf("there are %d Jobs, want %d", got, want)
		}
		return nil
	})
}

// heldJob runs until the test creates /tmp/go in its pod.
const heldJob = "jobs: [{name: migrate, command: [sh, -c, 'until [ -e /tmp/go ]; do sleep 1; done']}]"

// waitRunningJob returns the name of the namespace's only Job, once its pod runs.
func waitRunningJob(t *testing.T, ns *harness.Namespace) string {
	t.Helper()
	waitJobs(t, ns, 1)
	name := ns.List("job", "")[0].GetName()
	ns.WaitField("job", name, ".status.ready", "1")
	return name
}

func TestNextReleaseWaitsForARunningJobUntilThatIsStopped(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.ApplyApp("web", "image: nginx:1.25, replicas: 0, pod: {terminationGracePeriodSeconds: 1}, "+heldJob)
	job := ns.WaitCondition("app", "web", "WorkloadReady", metav1.ConditionFalse, "JobRunning")
	first := waitRunningJob(t, ns)
	requireMentions(t, job.Message, first)

	ns.Patch("app", "web", `spec: {jobs: [{name: migrate, command: ["true"]}], rollout: {progressDeadlineSeconds: 10}}`)
	requireMentions(t, ns.WaitCondition("app", "web", "Stalled", metav1.ConditionTrue, "JobRunning").Message, first, "earlier release", "--stop-jobs")
	if jobs, deployments := ns.List("job", ""), ns.List("deployment", ""); len(jobs) != 1 || jobs[0].GetDeletionTimestamp() != nil || len(deployments) != 0 {
		t.Fatalf("there are %d Jobs and %d Deployments, want only the first Job", len(jobs), len(deployments))
	}
	admin := ns.Admin()
	admin.Run(1, "run", "web", "--job", "migrate").Prints("is still running")
	admin.Run(1, "abort", "web").Prints(`Still running: job "migrate"`)
	admin.Run(0, "abort", "web", "--stop-jobs", "--wait").Prints("release 2 serves alone")
	ns.WaitGone("job", first)
}

func TestRollbackLosesNoRequest(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.ApplyApp("web", "image: nginx:1.25, port: 80, rollout: {onFailure: Rollback}, "+harness.Graceful+", "+page("first"))
	ns.WaitReady("app", "web")
	traffic := ns.StartTraffic("http://web")
	pods := ns.PodUIDs(harness.Selector("web"))
	template := ns.Get("deployment", "web").Field(".spec.template")

	ns.Patch("app", "web", "spec: {image: nginx:missing, rollout: {progressDeadlineSeconds: 30}, "+page("second")+"}")
	requireMentions(t, ns.WaitCondition("app", "web", "WorkloadReady", metav1.ConditionFalse, "RolledBack").Message, "deadline", "nginx:missing")
	ns.WaitField("deployment", "web", ".spec.template", template)
	ns.WaitField("app", "web", ".status.replicas", "1")
	if got := ns.PodUIDs(harness.Selector("web")); !slices.Equal(pods, got) {
		t.Errorf("the pods were %v, and are %v", pods, got)
	}

	// Scaling is no new release.
	ns.Patch("app", "web", "spec: {replicas: 2}")
	requireFields(t, ns.WaitField("app", "web", ".status.readyReplicas", "2"), map[string]string{
		".status.image": "nginx:1.25",
		`.status.conditions[?(@.type=="Ready")].status`:         "False",
		`.status.conditions[?(@.type=="WorkloadReady")].reason`: "RolledBack",
	})
	ns.WaitPage("http://web", "first")

	ns.Patch("app", "web", "spec: {image: nginx:1.26, rollout: {progressDeadlineSeconds: null}}")
	ns.WaitReady("app", "web")
	ns.WaitPage("http://web", "second")
	traffic.RequireNoFailures()
}
