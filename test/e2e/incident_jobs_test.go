package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

const jobTTL = ".spec.ttlSecondsAfterFinished"

// expireJobsAtOnce has a webhook give every new Job a TTL of 0.
func expireJobsAtOnce(t *testing.T, ns *harness.Namespace) {
	t.Helper()
	mutateNewJobs(t, ns, `[{"op": "add", "path": "/spec/ttlSecondsAfterFinished", "value": 0}]`)
	probe := objectsIn(t, "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: p}, "+
		"spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}")[0]
	harness.Eventually(t, func() error {
		job, err := ns.DryRunCreate(probe)
		if err == nil && job.Field(jobTTL) != "0" {
			err = errors.New("the webhook is not in force")
		}
		return err
	})
}

// finishHeldJob waits until the function has overridden the webhook's TTL, and lets the Job end.
func finishHeldJob(ns *harness.Namespace, job string) {
	ns.WaitFor("job", job, func(o *harness.Object) error {
		if o.Field(jobTTL) == "0" {
			return errors.New("it still has the webhook's TTL")
		}
		return nil
	})
	ns.Kubectl("exec", "job/"+job, "--", "touch", "/tmp/go")
}

func TestIncidentWebhookExpiresJobs(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	expireJobsAtOnce(t, ns)
	jobs := ns.WatchJobs()
	ns.ApplyApp("web", httpd+"replicas: 0, "+heldJob)
	finishHeldJob(ns, waitRunningJob(t, ns))
	ns.WaitReady("app", "web")
	jobs.Require(1)

	// A quick job may be gone before the function has seen it. The App must then stall, and not run it again.
	ns.ApplyApp("web", httpd+"replicas: 0, jobs: [{name: migrate, command: ['true']}]")
	ns.WaitFor("app", "web", func(app *harness.Object) error {
		if app.Condition("Stalled").Reason == "JobLost" {
			return nil
		}
		return harness.Ready(app)
	})
	ns.WaitRepair("service", "web")
	jobs.Require(2)
}

func TestIncidentWebhookExpiresChecks(t *testing.T) {
	longIncident(t)
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1")
	expireJobsAtOnce(t, c.Namespace)
	jobs := c.WatchJobs()
	c.Configure("checks: [" + heldCheck + "], steps: [{weight: 20, checks: [held], manual: true}]")
	c.Release("v2", http.StatusOK)
	finishHeldJob(c.Namespace, waitRunningCheck(t, c, nil).GetName())
	c.WaitGate(20)
	jobs.Require(1)
}

func TestIncidentDeletedJob(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	jobs := ns.WatchJobs()
	ns.ApplyApp("web", httpd+quickStop+"replicas: 0, "+heldJob)
	job := waitRunningJob(t, ns)
	ns.WaitRepair("job", job)

	// Nobody knows how far it got.
	ns.Delete("job", job)
	requireMentions(t, ns.WaitCondition("app", "web", "Stalled", metav1.ConditionTrue, "JobLost").Message, "migrate", "retry")
	jobs.Require(1)
	ns.CommandApp("web", "retry", "")
	job = waitRunningJob(t, ns)
	ns.Kubectl("exec", "job/"+job, "--", "touch", "/tmp/go")
	ns.WaitReady("app", "web")

	// A reconcile that has observed the finished Job applies it after it is gone.
	for i := range 10 {
		ns.Patch("app", "web", fmt.Sprintf("metadata: {annotations: {crossplane.io/reconcile-requested-at: '%d'}}", i))
		time.Sleep(20 * time.Millisecond)
		if i == 5 {
			ns.Delete("job", job)
		}
	}
	ns.WaitRepair("service", "web")
	ns.WaitReady("app", "web")
	jobs.Require(2)
}

func TestIncidentServiceIsCorrectedForAFailedJob(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	spec := harness.Server{Word: "up", Port: 8080}.Fields() + `, ports: [{name: a, containerPort: 8080}, {name: b, containerPort: 9090}],
		jobs: [{name: smoke, when: AfterRollout, backoffLimit: 0,
			command: [sh, -c, 'for i in 1 2 3 4 5 6; do timeout 2 wget -qO- http://web && exit; sleep 1; done; exit 1']}], `
	jobs := ns.WatchJobs()
	ns.ApplyApp("web", spec+"service: {ports: [{port: 80, targetPort: 9090}]}")
	waitReason(ns, "web", "JobFailed")
	ns.ApplyApp("web", spec+"service: {ports: [{port: 80, targetPort: 8080}]}")
	ns.WaitField("service", "web", targetPort, "8080")
	ns.WaitReady("app", "web")
	jobs.Require(2)
}
