package e2e

import (
	"fmt"
	"net/http"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/function-workload/function-workload/test/harness"
)

func TestProcessGetsRequestsThroughItsRoute(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	visitor := ns.Visitor()
	// The process serves a page that its init container has written, and is ready once /tmp/site/ready exists.
	spec := func(word string, port int, start string) string {
		return harness.Server{Word: "web", Port: 8080}.Fields() + fmt.Sprintf(`, port: 8080, routing: {%s},
			routes: [{host: %s}, {host: %[2]s, path: /stream, process: stream}],
			processes: [{name: stream, port: %d, service: {}, serviceAccount: {create: true}, pod: {labels: {word: %s}},
				volumes: [{name: site, emptyDir: {}}], volumeMounts: [{name: site, mountPath: /tmp/site}],
				initContainers: [{name: fill, command: [sh, -c, "echo %[4]s > /site/stream; %[5]s"], volumeMounts: [{name: site, mountPath: /site}]}],
				command: [httpd, -f, -p, "%[3]d", -h, /tmp/site], readinessProbe: {httpGet: {path: /ready, port: %[3]d}, periodSeconds: 1, timeoutSeconds: 10}}]`,
			harness.ViaHTTPRoute, ns.Host(), port, word, start)
	}
	ns.ApplyApp("web", spec("one", 4000, "touch /site/ready"))
	ns.WaitReady("app", "web")
	visitor.Await("/", nil, http.StatusOK, "web")
	visitor.Await("/stream", nil, http.StatusOK, "one")

	// The App's own pods have nothing to do in this release, and the route must wait for the process all the same.
	ns.ApplyApp("web", spec("two", 5000, ""))
	pod := ns.WaitPod("word=two", false)
	requireFields(t, ns.Get("pod", pod), map[string]string{".spec.serviceAccountName": "web-stream"})
	requireFields(t, ns.Get("service", "web-stream"), map[string]string{".spec.ports[*].port": "4000"})
	if answer := visitor.Get("/stream", nil); answer.Word() != "one" {
		t.Errorf("while the new pod is not ready, the answer is %s", answer)
	}
	ns.SetReady(pod, true)
	visitor.Await("/stream", nil, http.StatusOK, "two")
	ns.WaitReady("app", "web")
}

func TestJobsRunInOrder(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	editor, runs := ns.Editor(), ns.WatchJobs()
	verdict := func(code string) {
		ns.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: verdict}, data: {CODE: '" + code + "'}}")
	}
	verdict("1")
	ns.ApplyApp("web", httpd+quickStop+`jobs: [{name: seed, after: [migrate], command: ["true"]},
		{name: migrate, backoffLimit: 0, command: [sh, -c, "sleep 1; exit $CODE"], envFrom: [{configMapRef: {name: verdict}}]}]`)
	editor.Run(1, "wait", "web").Prints(`job "migrate"`)
	runs.Require(1)

	verdict("0")
	editor.Run(0, "retry", "web")
	editor.Run(0, "wait", "web")
	editor.Run(0, "status", "web").Prints(`migrate +Complete`, `seed +Complete`)
	runs.Require(3)
	jobs := ns.List("job", "") // By name.
	migrate, seed := harness.As[batchv1.Job](jobs[0]), harness.As[batchv1.Job](jobs[1])
	if seed.CreationTimestamp.Before(migrate.Status.CompletionTime) {
		t.Errorf("%s was created at %s, and %s ended at %s", seed.Name, seed.CreationTimestamp, migrate.Name, migrate.Status.CompletionTime)
	}
}
