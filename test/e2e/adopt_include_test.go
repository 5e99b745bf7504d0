package e2e

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/function-workload/function-workload/test/harness"
)

const wholeApplication = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      terminationGracePeriodSeconds: 1
      serviceAccountName: web
      containers:
      - {name: web, image: "nginx:1.25", envFrom: [{configMapRef: {name: env}}, {secretRef: {name: login}}], volumeMounts: [{name: data, mountPath: /data}]}
      volumes: [{name: data, persistentVolumeClaim: {claimName: uploads}}]
---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: env}, data: {A: a, B: b}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: hunter2}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: uploads}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: web}, rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: web}
subjects: [{kind: ServiceAccount, name: web}]
`

func TestAdoptFurtherKindsAndDisownThem(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	kubectlApply(t, ns, wholeApplication)
	ns.WaitField("deployment", "web", ".status.availableReplicas", "1")
	marks := func() (all []any) {
		for _, o := range []*harness.Object{ns.Get("configmap", "env"), ns.Get("persistentvolumeclaim", "uploads")} {
			all = append(all, o.GetUID(), o.GetLabels(), o.GetAnnotations(), o.GetOwnerReferences(), o.Object["spec"])
		}
		return all
	}
	pods, before := identities(ns, "app=web"), marks()

	_, refusal, _ := adoptRun(t, ns, "adopt", "deployment/web", "--include", "sa,roles,rolebindings", "--apply")
	requireMentions(t, refusal, "would refuse", "Role.rbac.authorization.k8s.io in policy.allowedKinds")

	app, plan := adoptMustRun(t, ns, "adopt", "deployment/web", "--include", "cm,pvc,secret", "--apply")
	requireMentions(t, plan, "Deployment web, ConfigMap env, PersistentVolumeClaim uploads", "never holds a Secret's data")
	if said := app + plan; strings.Contains(said, "hunter2") || strings.Contains(said, "aHVudGVyMg") {
		t.Errorf("it shows the password:\n%s", said)
	}
	ns.WaitReady("app", "web")
	requireFields(t, ns.Get("persistentvolumeclaim", "uploads"), map[string]string{".metadata.ownerReferences[?(@.controller)].kind": "App"})

	// kubectl no longer holds the data, so a key that leaves the App leaves the ConfigMap.
	ns.Kubectl("patch", "app", "web", "--type=json", "--patch", `[{"op": "remove", "path": "/spec/objects/0/manifest/data/B"}]`)
	ns.WaitField("configmap", "env", ".data", `{"A":"a"}`)

	manifests, _ := adoptMustRun(t, ns, "disown", "web", "--apply")
	ns.WaitGone("app", "web")
	if diff := cmp.Diff(before, marks()); diff != "" {
		t.Errorf("-before adopt, +after disown:\n%s", diff)
	}
	kubectlApply(t, ns, manifests)
	requireSameIdentities(t, ns, "app=web", pods)
}
