package harness

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
)

// Requests come from pods, as a user's do: through the cluster's DNS and
// Services, on any cluster, and whether or not the API server is up.

// Fetch requests a URL, such as http://web:80, from a pod of this namespace.
func (ns *Namespace) Fetch(url string) (string, error) {
	ns.t.Helper()
	ns.startCurl.Do(func() { ns.startPod("e2e-client", "sleep 3600") })
	return ns.TryKubectl("", "exec", "e2e-client", "--", "timeout", "5", "wget", "-qO-", url)
}

// WaitPage waits until a URL answers with a page that holds this text.
func (ns *Namespace) WaitPage(url, text string) {
	ns.t.Helper()
	Eventually(ns.t, func() error {
		page, err := ns.Fetch(url)
		if err == nil && !strings.Contains(page, text) {
			err = fmt.Errorf("%s answered %q, want %q in it", url, page, text)
		}
		return err
	})
}

// Traffic is a steady stream of requests.
type Traffic struct {
	ns  *Namespace
	pod string
}

// It counts from the first success, since a new Service takes a moment to be
// routed, and stops by itself after 9,000 requests.
const trafficScript = `
get() { timeout 20 wget -qO /dev/null %q; }
for i in $(seq 300); do get 2>/dev/null && break; sleep 0.2; done
for i in $(seq 9000); do
  if error=$(get 2>&1); then echo ok; else echo "failed at $(date +%%T): $error"; fi
  sleep 0.1
done`

// StartTraffic sends up to ten requests a second, and returns once the first has succeeded.
// A pod that stops still gets requests until kube-proxy has noticed, so give
// those that will be replaced a readiness probe and a preStop sleep, as Graceful does.
func (ns *Namespace) StartTraffic(url string) *Traffic {
	ns.t.Helper()
	traffic := &Traffic{ns: ns, pod: "e2e-traffic-" + rand.String(5)}
	ns.startPod(traffic.pod, fmt.Sprintf(trafficScript, url))
	traffic.waitForMore(0)
	return traffic
}

// Graceful holds the fields of an App or container, for a YAML flow mapping, with which nginx loses no request in a rollout.
const Graceful = `readinessProbe: {httpGet: {port: 80}, periodSeconds: 1, timeoutSeconds: 10}, lifecycle: {preStop: {sleep: {seconds: 10}}}`

// Stop ends the requests, and returns how many were sent and a line for each that failed.
func (t *Traffic) Stop() (sent int, failures []string) {
	t.ns.t.Helper()
	// A further line shows that the requests went on to the end, and that none is left hanging.
	lines := t.waitForMore(len(t.waitForMore(0)))
	t.ns.Delete("pod", t.pod)
	for _, line := range lines {
		if line != "ok" {
			failures = append(failures, line)
		}
	}
	return len(lines), failures
}

// RequireNoFailures stops the requests, and fails the test if any of them failed.
func (t *Traffic) RequireNoFailures() {
	t.ns.t.Helper()
	sent, failures := t.Stop()
	if len(failures) > 0 {
		t.ns.t.Errorf("%d of %d requests failed:\n%s", len(failures), sent, strings.Join(failures, "\n"))
		return
	}
	t.ns.t.Logf("all %d requests succeeded", sent)
}

func (t *Traffic) waitForMore(than int) (lines []string) {
	t.ns.t.Helper()
	Eventually(t.ns.t, func() error {
		log, err := t.ns.TryKubectl("", "logs", t.pod)
		lines = strings.FieldsFunc(log, func(r rune) bool { return r == '\n' })
		if err == nil && len(lines) <= than {
			err = fmt.Errorf("pod %s has sent only %d requests", t.pod, len(lines))
		}
		return err
	})
	return lines
}

// startPod passes the restricted Pod Security Standard, for namespaces that enforce it.
func (ns *Namespace) startPod(name, script string) {
	ns.t.Helper()
	ns.Applyf(`
apiVersion: v1
kind: Pod
metadata: {name: %s}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 0
  automountServiceAccountToken: false
  securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}
  containers:
    - name: client
      image: busybox:1
      command: [sh, -c, %q]
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
`, name, script)
	ns.WaitCondition("pod", name, "Ready", metav1.ConditionTrue, "")
}
