package fn_test

import (
	"strings"
	"testing"
	"time"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// The namespace, the set-up, the roles, the object, the pods and their mounts are each known only after the one before.
func TestALongChainOfLookupsEndsWithinSixCalls(t *testing.T) {
	const when = `}, when: "namespaceObject.metadata.name == 'team-a'"`
	w := openWorld(t, "image: a").setInput(opensKinds + when).calm().setSpec("image: b").reconcile().missDeadline()
	w.has(`kind: Pod, metadata: {name: web-1, creationTimestamp: "2026-01-15T12:00:00Z"}, status: {phase: Pending},
		spec: {nodeName: node, containers: [{name: web, image: b}], volumes: [{name: tls, secret: {secretName: web-tls}}]}`)
	w.pass(time.Hour).want(ready, "ConfigMissing")

	w.setSpec(withEntries("b", certificate)).reconcile()
	requireSame(t, []any{1, false}, []any{len(w.keys("Certificate")), strings.Contains(string(wire.JSON(w.response.GetContext())), "/asked")})
}

func TestKindsOfOneNameAreLookedUpApart(t *testing.T) {
	const knative = "{name: k, manifest: {apiVersion: serving.knative.dev/v1, kind: Service, metadata: {name: web}}}"
	w := newWorld(t, withEntries("a", knative)+", port: 80").setInput(opensKinds + "}").reconcile()
	var versions []string
	for _, selector := range w.response.GetRequirements().GetResources() {
		if selector.GetKind() == "Service" && selector.GetMatchName() == "web" {
			versions = append(versions, selector.GetApiVersion())
		}
	}
	requireSame(t, 2, len(versions))
}
