package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

const (
	ownerKinds   = ".metadata.ownerReferences[*].kind"
	envNames     = ".spec.template.spec.containers[0].env[*].name"
	argoTracking = "annotations: {argocd.argoproj.io/tracking-id: 'elsewhere:x'}"
)

// applyAs applies on the server's side, as a tool would that runs where the plugin cannot see it. test/gitops has the real ones.
func applyAs(t *testing.T, ns *harness.Namespace, manager, documents string) {
	t.Helper()
	_, err := ns.TryKubectl(documents, "apply", "--server-side", "--force-conflicts", "--field-manager="+manager, "--filename=-")
	requireNoError(t, err)
}

func TestAMoveLosesNoEdit(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	sync := func(documents string) { applyAs(t, ns, "argocd-controller", documents) }
	old := strings.NewReplacer("replicas: 2", "replicas: 1", "{name: web, labels", "{name: web, "+argoTracking+", labels").Replace(handMade)
	commit := func(app string) { sync(strings.Replace(app, "metadata:\n", "metadata:\n  "+argoTracking+"\n", 1)) }
	sync(old)
	ns.WaitField("deployment", "web", ".status.availableReplicas", "1")
	adoptMustRun(t, ns, "adopt", "-l", "app=web", "--apply")
	_, refusal, _ := adoptRun(t, ns, "adopt", "--finish", "--apply")
	requireMentions(t, refusal, "is not in Git")

	// The old manifest is edited.
	edited := strings.Replace(old, "value: a", "value: b", 1)
	sync(edited)
	ns.WaitCondition("app", "web", "Stalled", metav1.ConditionTrue, "EditedInGit")
	app, _ := adoptMustRun(t, ns, "adopt", "-l", "app=web", "--apply")
	requireMentions(t, app, "value: b")
	ns.Kubectl("rollout", "status", "deployment/web", "--timeout=3m")

	// Git alone decides about the App.
	commit(app)
	withoutDebug := strings.Replace(app, "  - name: DEBUG\n    value: \"true\"\n", "", 1)
	commit(withoutDebug)
	ns.WaitField("deployment", "web", envNames, "ZONE")

	// A revert prunes the App, and committing it again needs no command.
	uid := ns.Get("deployment", "web").GetUID()
	sync(edited)
	ns.Kubectl("delete", "app", "web", "--cascade=foreground")
	ns.WaitField("deployment", "web", ownerKinds, "Namespace")
	commit(withoutDebug)
	ns.WaitCondition("app", "web", "SpecApplied", metav1.ConditionFalse, "FieldsHeldByOthers")

	// An earlier version of adopt has left kubectl as a manager of the App.
	applyAs(t, ns, "kubectl", withoutDebug+"  workingDir: /tmp\n")
	ns.Kubectl("annotate", "app", "web", "argocd.argoproj.io/sync-options=Replace=true", "meta.helm.sh/release-name=web")
	findings, _, _ := adoptRun(t, ns, "doctor")
	requireMentions(t, findings, "/web is not finished", "kubectl holds fields of App", "syncs with Replace=true", "helm --wait")
	runScript(t, ns, documented(t, "Finish the move"))
	requireFields(t, ns.Get("app", "web"), map[string]string{".spec.workingDir": "", ".spec.image": "nginx:1.25"})
	ns.WaitField("deployment", "web", envNames, "ZONE")
	requireFields(t, ns.Get("deployment", "web"), map[string]string{
		".metadata.uid": string(uid), ownerKinds: "App", `.metadata.annotations.argocd\.argoproj\.io/sync-options`: "",
	})
	ns.Delete("app", "web")
	ns.WaitGone("deployment", "web")
}

const fluxChart = `
{{- $labels := printf "{helm.toolkit.fluxcd.io/name: shop, helm.toolkit.fluxcd.io/namespace: %s}" .Values.storage }}
{{- $meta := printf "name: shop, namespace: %s, labels: %s" .Release.Namespace $labels }}
apiVersion: v1
kind: Secret
metadata: { {{ $meta }} }
stringData: {login: {{ .Values.login }} }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { {{ $meta }} }
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Service
metadata: { {{ $meta }}, annotations: {helm.sh/resource-policy: keep} }
spec: {selector: {app: shop}, ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: { {{ $meta }} }
spec:
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shop}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: "nginx:1.25", envFrom: [{secretRef: {name: shop}}], volumeMounts: [{name: data, mountPath: /data}]}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: shop}}]
`

// Flux keeps the records beside the HelmRelease, and uninstalls from there when that leaves Git.
func TestAdoptAHelmReleaseWithATargetNamespace(t *testing.T) {
	t.Parallel()
	ns, storage, folder := harness.New(t), harness.New(t), t.TempDir()
	file := func(name string) string { return filepath.Join(folder, name) }
	requireNoError(t, os.MkdirAll(file("chart/templates"), 0o700))
	requireNoError(t, os.WriteFile(file("chart/Chart.yaml"), []byte("{apiVersion: v2, name: shop, version: 1.0.0}"), 0o600))
	requireNoError(t, os.WriteFile(file("chart/templates/all.yaml"), []byte(fluxChart), 0o600))
	harness.MustRun(t, "helm", "install", "shop", file("chart"), "--namespace", ns.Name, "--set", "login=hunter2,storage="+storage.Name)
	record := ns.Get("secret", "sh.helm.release.v1.shop.v1")
	ns.Delete("secret", record.GetName())
	ns.WaitField("deployment", "shop", ".status.availableReplicas", "1")
	_, refusal, _ := adoptRun(t, ns, "adopt", "deployment/shop", "--apply")
	requireMentions(t, refusal, "records were not found")

	storage.Applyf(`{apiVersion: v1, kind: Secret, type: helm.sh/release.v1, data: {release: %s},
  metadata: {name: %s, labels: {owner: helm, name: shop, status: deployed, version: "1"}}}`, record.Field(".data.release"), record.GetName())
	harness.MustRun(t, "helm", "uninstall", "shop", "--namespace", storage.Name, "--dry-run")
	before := identities(ns, "app=shop")
	app, _ := adoptMustRun(t, ns, "adopt", "--helm", "shop", "--rest", file("rest"), "--values", file("values"), "--apply")
	if _, err := harness.Run("", "helm", "uninstall", "shop", "--namespace", storage.Name); err == nil {
		t.Error("helm uninstall has found the release")
	}
	rest, err := os.ReadFile(file("rest"))
	requireNoError(t, err)
	values, err := os.ReadFile(file("values"))
	requireNoError(t, err)
	requireMentions(t, string(rest)+string(values), "kind: PersistentVolumeClaim", "login: REDACTED", "storage: "+storage.Name)

	applyAs(t, ns, "kustomize-controller", string(rest)+strings.Replace(app, "metadata:\n", "metadata:\n  labels: {kustomize.toolkit.fluxcd.io/name: apps, "+
		"kustomize.toolkit.fluxcd.io/namespace: "+storage.Name+"}\n", 1))
	adoptKilledAfterEachWrite(t, ns, "adopt", "--helm", "shop", "--finish", "--apply")
	requireSameIdentities(t, ns, "app=shop", before)

	ns.Delete("app", "shop")
	ns.WaitGone("deployment", "shop")
	ns.WaitField("service", "shop", ownerKinds, "Namespace")
	for _, kind := range []string{"secret", "persistentvolumeclaim"} {
		requireFields(t, ns.Get(kind, "shop"), map[string]string{
			".metadata.deletionTimestamp": "", `.metadata.annotations.kustomize\.toolkit\.fluxcd\.io/prune`: "",
		})
	}
}
