package gitops

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/function-workload/function-workload/test/harness"
)

// pace is that of the steady requests.
const pace = 100 * time.Millisecond

const shopPods = "app=web"

// shopManifests are what a team has before it moves. The pods answer with $WORD, and lose no request in a rollout.
// The fields are further ones of the container.
func shopManifests(host, fields string) string {
	return fmt.Sprintf(`apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}}
spec:
  minReadySeconds: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 11
      containers:
        - name: web
          image: busybox:1.36
          command: [sh, -c, 'echo $WORD $HOSTNAME > /tmp/index.html; exec httpd -f -p 8080 -h /tmp']
          ports: [{name: http, containerPort: 8080}]
          readinessProbe: {httpGet: {port: 8080}, periodSeconds: 1, timeoutSeconds: 10}
          lifecycle: {preStop: {sleep: {seconds: 10}}}
          %s
---
apiVersion: v1
kind: Service
metadata: {name: web, labels: {app: web}}
spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: http}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, labels: {app: web}}
spec:
  ingressClassName: traefik
  rules: [{host: %s, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}]}}]
`, fields, host)
}

// identities change when one of the objects, each named as kind/name, is replaced or being deleted, or gets another address.
func identities(t *testing.T, ns *harness.Namespace, objects ...string) (all []string) {
	t.Helper()
	for _, object := range objects {
		kind, name, _ := strings.Cut(object, "/")
		o := ns.Get(kind, name)
		all = append(all, fmt.Sprint(object, " ", o.GetUID(), " ", o.Field(".spec.clusterIP"), o.Field(".metadata.deletionTimestamp")))
	}
	return all
}

// watch returns a check that the shop's objects, and these further ones, are still those of now.
func watch(t *testing.T, ns *harness.Namespace, further ...string) (requireSame func()) {
	t.Helper()
	objects := append([]string{"deployment/web", "service/web", "ingress/web"}, further...)
	before := identities(t, ns, objects...)
	return func() {
		t.Helper()
		requireEqual(t, "the objects", before, identities(t, ns, objects...))
	}
}

func requireEqual(t *testing.T, what string, before, now []string) {
	t.Helper()
	if diff := cmp.Diff(before, now); diff != "" {
		t.Fatalf("%s have changed: -before, +now:\n%s", what, diff)
	}
}
