package harness

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// A Server is a release whose pods answer with a word, and which a test can make ready, unready or crash.
type Server struct {
	Word string
	Port int
	// Held pods listen, but fail their probe until SetReady.
	Held bool
}

// serverScript ends when httpd does. A new container starts with an empty /tmp.
const serverScript = `mkdir /tmp/site; echo %s $HOSTNAME > /tmp/site/index.html; %s httpd -f -p %d -h /tmp/site & echo $! > /tmp/pid; wait; exit 1`

// Fields holds the App's fields for those pods, for a YAML flow mapping. It leaves the ports and Services to the caller.
func (s Server) Fields() string {
	ready := "touch /tmp/site/ready;"
	if s.Held {
		ready = ""
	}
	return fmt.Sprintf(`image: "busybox:1.36", command: [sh, -c, %q], pod: {terminationGracePeriodSeconds: 0, labels: {word: %s}}, `+
		`readinessProbe: {httpGet: {path: /ready, port: %d}, periodSeconds: 1, failureThreshold: 1, timeoutSeconds: 10}`,
		fmt.Sprintf(serverScript, s.Word, ready, s.Port), s.Word, s.Port)
}

// Selector selects its pods.
func (s Server) Selector() string { return "word=" + s.Word }

// IsReady reports whether a pod is ready.
func IsReady(pod *Object) bool { return pod.Condition("Ready").Status == metav1.ConditionTrue }

// WaitPod waits until a pod that matches the selector runs, and is ready or not, and returns its name.
func (ns *Namespace) WaitPod(selector string, ready bool) (name string) {
	ns.t.Helper()
	Eventually(ns.t, func() error {
		for _, pod := range ns.Pods(selector) {
			if pod.Field(".status.containerStatuses[0].state.running") != "" && IsReady(pod) == ready {
				name = pod.GetName()
				return nil
			}
		}
		return fmt.Errorf("no pod of %q runs with ready=%t", selector, ready)
	})
	return name
}

// SetReady has a Server's pod pass or fail its probe, and waits until its status says so.
func (ns *Namespace) SetReady(pod string, ready bool) {
	ns.t.Helper()
	script, status := "rm -f /tmp/site/ready", metav1.ConditionFalse
	if ready {
		script, status = "mkdir -p /tmp/site; touch /tmp/site/ready", metav1.ConditionTrue
	}
	ns.Kubectl("exec", pod, "--", "sh", "-c", script)
	ns.WaitCondition("pod", pod, "Ready", status, "")
}

// Crash ends the container of a Server's pod, and waits until the kubelet has started it again.
func (ns *Namespace) Crash(pod string) {
	ns.t.Helper()
	const restarts = ".status.containerStatuses[0].restartCount"
	before := ns.Get("pod", pod).Field(restarts)
	_, err := ns.TryKubectl("", "exec", pod, "--", "sh", "-c", "kill $(cat /tmp/pid)") // It may die with the container.
	ns.WaitFor("pod", pod, func(o *Object) error {
		if o.Field(restarts) == before {
			return errors.Join(errors.New("it has not restarted"), err)
		}
		return nil
	})
}

// Evict evicts a pod as kubectl drain does, and waits until it is gone.
func (ns *Namespace) Evict(pod string) {
	ns.t.Helper()
	pods, err := ns.resource("pod")
	check(ns.t, err)
	eviction := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": map[string]any{"name": pod}}}
	_, err = pods.Create(context.Background(), eviction, metav1.CreateOptions{}, "eviction")
	check(ns.t, err)
	ns.WaitGone("pod", pod)
}
