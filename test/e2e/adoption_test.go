package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

const handMade = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}}
spec:
  replicas: 2
  minReadySeconds: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: server
        image: nginx:1.25
        ports: [{name: http, containerPort: 80}]
        env: [{name: ZONE, value: a}, {name: DEBUG, value: "true"}]
        resources: {requests: {cpu: 0.01}}
---
apiVersion: v1
kind: Service
metadata: {name: web, labels: {app: web}}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: http}]
`

// kubectlApply applies as most people do, on the client's side.
func kubectlApply(t *testing.T, ns *harness.Namespace, documents string) {
	t.Helper()
	if _, err := ns.TryKubectl(documents, "apply", "--filename=-"); err != nil {
		t.Fatal(err)
	}
}

// runScript runs shell commands in an empty folder, with a kubectl that has our plugin and works in the namespace.
func runScript(t *testing.T, ns *harness.Namespace, script string) {
	t.Helper()
	const prelude = `PATH=$1:$PATH; namespace=$2; cd "$3"; kubectl() { command kubectl "$@" --namespace "$namespace"; }`
	harness.MustRun(t, "sh", "-ec", prelude+"\n"+script, "sh", filepath.Dir(harness.Plugin(t)), ns.Name, t.TempDir())
}

// documented returns the first shell block under a heading of the page on moving over.
func documented(t *testing.T, heading string) string {
	t.Helper()
	_, section, _ := strings.Cut(harness.File(t, "docs/moving-over.md"), "# "+heading+"\n")
	_, block, found := strings.Cut(section, "```sh\n")
	if !found {
		t.Fatalf("docs/moving-over.md has no commands under %q", heading)
	}
	block, _, _ = strings.Cut(block, "```")
	return block
}

// identities changes when a pod is replaced or restarted, a rollout starts, or a Service is made again.
func identities(ns *harness.Namespace, selector string) []string {
	state := ns.PodUIDs(selector)
	for _, o := range slices.Concat(ns.List("replicaset", ""), ns.List("controllerrevision", ""), ns.List("service", "")) {
		state = append(state, fmt.Sprint(o.GetName(), " ", o.GetUID(), " ", o.Field(".spec.clusterIP"), " ", o.Field(".spec.ports[*].nodePort")))
	}
	return state
}

func requireSameIdentities(t *testing.T, ns *harness.Namespace, selector string, before []string) {
	t.Helper()
	if diff := cmp.Diff(before, identities(ns, selector)); diff != "" {
		t.Errorf("-before, +after:\n%s", diff)
	}
}

func startHandMade(t *testing.T) *harness.Namespace {
	t.Helper()
	ns := harness.New(t)
	kubectlApply(t, ns, handMade)
	ns.WaitField("deployment", "web", ".status.availableReplicas", "2")
	return ns
}

func TestAdoptUnderTrafficAndHandBack(t *testing.T) {
	t.Parallel()
	ns := startHandMade(t)
	traffic := ns.StartTraffic("http://web")
	before := identities(ns, "app=web")

	apps, script := runCLI(t, ns.Kubectl("get", "deployment,service", "--output=yaml"), "import", "-")
	runScript(t, ns, script)
	kubectlApply(t, ns, apps)
	ns.WaitReady("app", "web")
	for _, kind := range []string{"deployment", "service"} {
		requireFields(t, ns.Get(kind, "web"), map[string]string{".metadata.ownerReferences[*].kind": "App"})
	}
	requireSameIdentities(t, ns, "app=web", before)

	runScript(t, ns, documented(t, "Hand the objects back"))
	ns.WaitGone("app", "web")
	kubectlApply(t, ns, handMade)
	for _, kind := range []string{"deployment", "service"} {
		requireFields(t, ns.Get(kind, "web"), map[string]string{".metadata.ownerReferences": "", ".metadata.labels": `{"app":"web"}`})
	}
	traffic.RequireNoFailures()
	requireSameIdentities(t, ns, "app=web", before)
}

func TestAdoptedFieldsCanBeRemoved(t *testing.T) {
	t.Parallel()
	ns := startHandMade(t)
	before := identities(ns, "app=web")
	apps, script := runCLI(t, handMade, "import", "-")
	runScript(t, ns, script)
	kubectlApply(t, ns, apps)
	ns.WaitReady("app", "web")

	// kubectl still holds the field, so it stays, and the App says so.
	ns.Patch("app", "web", "spec: {rollout: null}")
	held := ns.WaitCondition("app", "web", "SpecApplied", metav1.ConditionFalse, "FieldsHeldByOthers")
	requireMentions(t, held.Message, "kubectl-client-side-apply", "minReadySeconds")

	ns.Patch("deployment", "web", "spec: {minReadySeconds: null}")
	ns.WaitCondition("app", "web", "SpecApplied", metav1.ConditionTrue, "")

	// It holds the defaults of a rolling update too, beside which Recreate is invalid.
	ns.Patch("app", "web", "spec: {rollout: {strategy: {type: Recreate}}}")
	ns.WaitCondition("app", "web", "WorkloadReady", metav1.ConditionFalse, "UpdateRefused")

	runScript(t, ns, documented(t, "Retire the old field manager"))
	ns.WaitField("deployment", "web", ".spec.strategy.type", "Recreate")
	requireSameIdentities(t, ns, "app=web", before)

	ns.Patch("app", "web", "spec: {env: [{name: ZONE, value: a}]}")
	ns.WaitField("deployment", "web", ".spec.template.spec.containers[0].env[*].name", "ZONE")
}

func TestAdoptionRefusesAMismatch(t *testing.T) {
	t.Parallel()
	cases := map[string]struct{ spec, mention string }{
		"selector":  {"containerName: server, selectorLabels: {app: other}", "selector"},
		"container": {"selectorLabels: {app: web}", "server"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ns := startHandMade(t)
			apps, script := runCLI(t, handMade, "import", "-")
			runScript(t, ns, script)
			unchanged := snapshot(ns, "web", "web")

			ns.ApplyApp("web", "image: nginx:1.25, port: 80, "+tc.spec)
			refusal := ns.WaitCondition("app", "web", "WorkloadReady", metav1.ConditionFalse, "AdoptionRefused")
			requireMentions(t, refusal.Message, tc.mention)
			unchanged.requireUnchanged(t)

			// Crossplane is not stuck, and the refused App takes nothing with it.
			ns.Delete("app", "web")
			ns.WaitGone("app", "web")
			unchanged.requireUnchanged(t)
			ns.Apply(apps)
			ns.WaitReady("app", "web")
		})
	}
}

// The example has an autoscaler, whose count must stay. A StatefulSet has fields that no apply may change.
func TestAdoptEveryPart(t *testing.T) {
	t.Parallel()
	const database = `
---
apiVersion: v1
kind: Service
metadata: {name: db-peers}
spec: {clusterIP: None, selector: {app: db}}
---
apiVersion: v1
kind: Service
metadata: {name: db}
spec: {type: NodePort, selector: {app: db}, ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db-peers
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: "nginx:1.25", volumeMounts: [{name: data, mountPath: /data}]}]}
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
`
	ns := harness.New(t)
	kubectlApply(t, ns, strings.ReplaceAll(harness.File(t, "example/import/manifests.yaml"), "  namespace: default\n", "")+database)
	ns.WaitField("deployment", "shop", ".status.availableReplicas", "2")
	ns.Kubectl("scale", "deployment/shop", "--replicas=3")
	ns.WaitField("deployment", "shop", ".status.availableReplicas", "3")
	ns.WaitField("statefulset", "db", ".status.availableReplicas", "1")
	before := identities(ns, "app")

	const kinds = "deployment,statefulset,service,hpa,ingress"
	apps, script := runCLI(t, ns.Kubectl("get", kinds+",pod,replicaset", "--output=yaml"), "import", "-")
	if strings.Contains(script, "passed through") {
		t.Errorf("import leaves something out:\n%s", script)
	}
	adopted, _ := adoptMustRun(t, ns, "adopt", "--apply", "deployment/shop", "service/shop", "hpa/shop", "ingress/shop", "sts/db", "svc/db", "svc/db-peers")
	if got, want := len(objectsIn(t, adopted)), len(objectsIn(t, apps)); got != want {
		t.Errorf("adopt gives %d objects, and import %d", got, want)
	}
	for _, app := range []string{"shop", "db"} {
		ns.WaitCondition("app", app, "WorkloadReady", metav1.ConditionTrue, "")
		ns.WaitCondition("app", app, "Synced", metav1.ConditionTrue, "")
	}
	for kind := range strings.SplitSeq(kinds, ",") {
		for _, o := range ns.List(kind, "") {
			ns.WaitField(kind, o.GetName(), ".metadata.ownerReferences[*].kind", "App")
		}
	}
	requireSameIdentities(t, ns, "app", before)
}
