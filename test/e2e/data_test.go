package e2e

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

const (
	postgres = `image: "postgres:17", port: 5432, rollout: {history: 5}, readinessProbe: {exec: {command: [pg_isready, -h, 127.0.0.1]}, periodSeconds: 1},
		pod: {terminationGracePeriodSeconds: 1}, env: [{name: PGDATA, value: /data/pg}, {name: EDIT, value: %q},
		{name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: db-admin, key: password}}}],
		storage: [{name: data, mountPath: /data, size: %s}], secrets: [{name: admin, generate: [{key: password}]}]`
	keptData = `replicas: 0, image: "nginx:1.25", storage: [{name: data, mountPath: /data, size: 1Mi}], secrets: [{name: admin, generate: [{key: password}]}],
		objects: [{name: notes, keep: true, manifest: {apiVersion: v1, kind: ConfigMap, data: {a: b}}}]`
)

func passwordOf(ns *harness.Namespace, secret string) string {
	value, _ := base64.StdEncoding.DecodeString(ns.Get("secret", secret).Field(".data.password"))
	return string(value)
}

func TestDatabaseKeepsItsRowAndPassword(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	apply := func(edit, size string) {
		ns.ApplyApp("db", fmt.Sprintf(postgres, edit, size))
		ns.WaitReady("app", "db")
	}
	apply("first", "1Gi")
	password, tenant := passwordOf(ns, "db-admin"), ns.Editor()
	query := func(sql, want string) {
		t.Helper()
		harness.Eventually(t, func() error { // The pod's own address needs the password, and the loopback address does not.
			got, err := ns.TryKubectl("", "exec", "deployment/db", "--", "sh", "-c", `PGPASSWORD=$1 psql -h "$(hostname)" -U postgres -Atc "$0"`, sql, password)
			if err != nil || !strings.Contains(got, want) {
				return fmt.Errorf("%s gives %q, want %q: %w", sql, got, want, err)
			}
			return nil
		})
	}
	requireSame := func() {
		t.Helper()
		if query("select * from notes", "the row"); passwordOf(ns, "db-admin") != password {
			t.Fatal("the password has changed")
		}
	}
	query("create table notes as select 'the row'", "SELECT 1")

	apply("second", "2Gi")
	requireSame()
	tenant.Run(0, "rollback", "db")
	ns.WaitField("deployment", "db", ".spec.template.spec.containers[0].env[1].value", "first")
	requireSame()
	requireFields(t, ns.Get("pvc", "db-data"), map[string]string{".spec.resources.requests.storage": "2Gi"})

	const stripped = `{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: db}, spec: {image: "nginx:1.25", replicas: 0}}`
	if said := tenant.Start(stripped, "diff", "-f", "-").Exits(1).Prints("leaves Secret db-admin unused").String(); strings.Contains(said, "deletes Pers") {
		t.Errorf("diff says that the claim goes:\n%s", said)
	}
	ns.Apply(stripped)
	ns.WaitField("pvc", "db-data", `.metadata.annotations.workload\.fn\.crossplane\.io/unused`, "true")
	tenant.Run(0, "status", "db").Prints("kubectl delete -n " + ns.Name + " persistentvolumeclaim db-data")
	apply("third, with its data back", "2Gi")
	ns.Patch("app", "db", "spec: {replicas: 1}")
	requireSame()

	ns.Delete("app", "db")
	ns.WaitGone("app", "db")
	ns.WaitGone("deployment", "db")
	ns.WaitField("secret", "db-admin", ".metadata.ownerReferences[*].kind", "Namespace")
	tenant.Run(1, "status", "db").Prints("secret db-admin", "persistentvolumeclaim db-data")
	apply("fourth", "2Gi")
	requireSame()
}

func TestALostSecretHoldsUntilItIsRotated(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.ApplyApp("db", keptData)
	ns.WaitReady("app", "db")
	ns.Patch("secret", "db-admin", "stringData: {password: chosen-by-hand}")
	ns.Patch("app", "db", "spec: {labels: {edited: once}}")
	ns.WaitField("secret", "db-admin", ".metadata.labels.edited", "once")
	if got := passwordOf(ns, "db-admin"); got != "chosen-by-hand" {
		t.Errorf("the password that was set by hand has become %q", got)
	}
	// A viewer may not read the Secret, which is not the same as its loss.
	ns.Viewer().Start(ns.Kubectl("get", "app", "db", "-o", "yaml"), "diff", "-f", "-").Exits(0)

	harness.Eventually(t, func() error { // A reconcile that is under way creates it again, with the value that it has read.
		if ns.Get("app", "db").Condition("WorkloadReady").Reason == "SecretLost" {
			return nil
		}
		_, err := ns.TryKubectl("", "delete", "secret", "db-admin", "--ignore-not-found")
		return fmt.Errorf("it is not held: %w", err)
	})
	harness.Consistently(t, 2*time.Second, func() error {
		if _, err := ns.TryGet("secret", "db-admin"); err == nil {
			return fmt.Errorf("it was made again")
		}
		return nil
	})
	ns.Patch("app", "db", "spec: {secrets: [{name: admin, generate: [{key: password, rotation: 1}]}]}")
	if ns.WaitReady("app", "db"); len(passwordOf(ns, "db-admin")) != 32 {
		t.Error("the rotation has made no new value")
	}
}

// vaultKind is a kind with claims, which the test can delete.
const vaultKind = `{apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, metadata: {name: xvaults.%[1]s}, spec: {
	group: %[1]s, names: {kind: XVault, plural: xvaults}, claimNames: {kind: Vault, plural: vaults},
	versions: [{name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}]}}
---
{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: xvaults.%[1]s}, spec: {
	compositeTypeRef: {apiVersion: %[1]s/v1, kind: XVault}, mode: Pipeline, pipeline: [{step: run, functionRef: {name: %[2]s},
	input: {apiVersion: workload.fn.crossplane.io/v1beta1, kind: Workload, specFrom: None, defaults: {%[3]s}}}]}}`

func TestDataOutlivesItsXRD(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	group := ns.Name + ".example.com"
	install := func() {
		ns.Apply(strings.ReplaceAll(fmt.Sprintf(vaultKind, group, harness.FunctionName(t), keptData), "\t", " "))
		applyOnceServed(t, ns, "{apiVersion: "+group+"/v1, kind: Vault, metadata: {name: db}, spec: {}}")
		ns.WaitReady("vaults."+group, "db")
	}
	identity := func() string {
		return ns.Kubectl("get", "pvc/db-data", "secret/db-admin", "configmap/db-notes", "-o", "jsonpath={.items[*].metadata.uid} {.items[*].data}")
	}
	t.Cleanup(func() {
		ns.Kubectl("delete", "xrd,composition", "xvaults."+group, "--ignore-not-found", "--wait=false")
	})
	install()
	before := identity()
	ns.Kubectl("delete", "xrd", "xvaults."+group, "--wait=false")
	ns.WaitGone("compositeresourcedefinition", "xvaults."+group)
	install()
	if after := identity(); after != before {
		t.Error("the data was replaced")
	}
}

func TestObjectsOfOpenedKinds(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	group := ns.Name + ".example.com"
	ns.Apply(harness.File(t, "package/setup/kinds/rbac.yaml"))
	ns.Applyf(`{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: %s}, spec: {mode: Pipeline,
  compositeTypeRef: {apiVersion: workload.fn.crossplane.io/v1beta1, kind: App}, pipeline: [{step: run, functionRef: {name: %s}, input: {
  apiVersion: workload.fn.crossplane.io/v1beta1, kind: Workload,
  policy: {allowedKinds: [Role.rbac.authorization.k8s.io, RoleBinding.rbac.authorization.k8s.io, Policy.%s]}}}]}}`, ns.Name, harness.FunctionName(t), group)
	t.Cleanup(func() {
		ns.Delete("app", "web")
		ns.WaitGone("app", "web")
		ns.Kubectl("delete", "--ignore-not-found", "--wait=false", "composition/"+ns.Name, "crd/policies."+group, "clusterrole/function-workload:policies."+group)
	})
	spec := func(objects ...string) string {
		return fmt.Sprintf(`image: "nginx:1.25", replicas: 0, serviceAccount: {create: true}, crossplane: {compositionRef: {name: %s}}, objects: [%s]`,
			ns.Name, strings.Join(objects, ", "))
	}
	const role = `{name: role, manifest: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role,
		rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]}}`
	const binding = `{name: binding, manifest: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding,
		roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: web-role}, subjects: [{kind: ServiceAccount, name: web}]}}`
	custom := "{name: custom, manifest: {apiVersion: " + group + "/v1, kind: Policy, spec: {a: b}}}"

	ns.ApplyApp("web", spec(role, binding, custom))
	waitMessage(t, ns, "app", "web", "UnknownKind", "Policy")
	ns.Applyf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: policies.%[1]s}, spec: {
  group: %[1]s, scope: Namespaced, names: {kind: Policy, plural: policies}, versions: [{name: v1, served: true, storage: true,
  schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`, group)
	_, clusterRole, _ := strings.Cut(waitMessage(t, ns, "app", "web", "MissingRights", "ClusterRole").Message, "apply the ClusterRole ")
	ns.Apply(clusterRole)
	ns.WaitReady("app", "web")
	ns.Kubectl("auth", "can-i", "get", "configmaps", "--as=system:serviceaccount:"+ns.Name+":web")

	ns.Patch("policies."+group, "web-custom", `status: {conditions: [{type: Ready, status: "False", reason: Broken, message: it is broken}]}`)
	waitMessage(t, ns, "app", "web", "WaitingForObject", "it is broken")

	// An object that cannot take the manifest must not wedge the App that adopts it.
	ns.Apply("{apiVersion: v1, kind: ConfigMap, immutable: true, data: {a: old}, metadata: {name: old, annotations: {workload.fn.crossplane.io/adopt-by: web}}}")
	ns.ApplyApp("web", spec(custom, "{name: old, manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: old}, data: {a: new}}}"))
	waitMessage(t, ns, "app", "web", "UpdateRefused", "ConfigMap old")
	ns.ApplyApp("web", spec())
	ns.WaitCondition("app", "web", "WorkloadReady", metav1.ConditionTrue, "")
	ns.WaitGone("rolebinding", "web-binding")
	ns.WaitGone("policies."+group, "web-custom")
}
