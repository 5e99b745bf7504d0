package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// These tests need what only an API server does: defaults, field managers and admission.

const (
	httpd     = `image: "busybox:1.36", command: [httpd, -f, -p, "80"], port: 80, `
	quickStop = "pod: {terminationGracePeriodSeconds: 0}, "
	mainImage = ".spec.template.spec.containers[0].image"
)

func waitReason(ns *harness.Namespace, name, reason string) metav1.Condition {
	return ns.WaitCondition("app", name, "WorkloadReady", metav1.ConditionFalse, reason)
}

func TestServerDefaultsFollowTheSpec(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	for _, step := range []struct{ spec, account, pullPolicy string }{
		{"image: busybox:1, serviceAccount: {create: true}", "web", "IfNotPresent"},
		{"image: busybox:1", "", "IfNotPresent"},
		{"image: busybox:latest, pod: {serviceAccountName: given}", "given", "Always"},
		{"image: busybox:1", "", "IfNotPresent"},
		{"image: busybox:1, pod: {serviceAccount: given}", "given", "IfNotPresent"},
		{"image: busybox:1", "", "IfNotPresent"},
	} {
		ns.ApplyApp("web", "replicas: 0, cronJobs: [{name: c, schedule: '0 0 29 2 *'}], "+step.spec)
		ns.WaitReady("app", "web")
		for kind, pod := range map[string]string{"deployment/web": ".spec.template.spec", "cronjob/web-c": ".spec.jobTemplate.spec.template.spec"} {
			kind, name, _ := strings.Cut(kind, "/")
			requireFields(t, ns.Get(kind, name), map[string]string{
				pod + ".serviceAccountName": step.account, pod + ".serviceAccount": step.account, pod + ".containers[0].imagePullPolicy": step.pullPolicy,
			})
		}
	}
}

func TestRenamedStorageIsHeld(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	spec := httpd + quickStop + "workload: StatefulSet, storage: [{size: 1Gi, mountPath: /data, name: "
	ns.ApplyApp("db", spec+"data}]")
	ns.WaitReady("app", "db")
	pods := ns.PodUIDs(harness.Selector("db"))

	ns.ApplyApp("db", spec+"other}]")
	_, advice, _ := strings.Cut(waitReason(ns, "db", "ImmutableField").Message, "kubectl ")
	if got := ns.PodUIDs(harness.Selector("db")); !slices.Equal(pods, got) {
		t.Fatalf("the pods were %v, and are %v", pods, got)
	}
	command, _, _ := strings.Cut(advice, ",")
	whilePaused(ns, "db", func() { ns.Kubectl(strings.Fields(command)...) })
	ns.WaitField("pod", "db-0", `.spec.volumes[?(@.name=="other")].persistentVolumeClaim.claimName`, "other-db-0")
	ns.WaitReady("app", "db")
	ns.Get("pvc", "data-db-0")
}

func TestOperatorsDeploymentIsCheckedLikeAnAdoption(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.Apply(`{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: web, annotations: {crossplane.io/paused: "true"}},
		spec: {image: "nginx:1.25", replicas: 0, selectorLabels: {app: web}}}`)
	ns.Applyf(`{apiVersion: apps/v1, kind: Deployment,
		metadata: {name: web, ownerReferences: [{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, name: web, uid: %s, controller: true}]},
		spec: {replicas: 0, selector: {matchLabels: {app: web}},
			template: {metadata: {labels: {app: web}}, spec: {containers: [{name: nginx, image: "nginx:1.25"}]}}}}`,
		ns.Get("app", "web").GetUID())
	ns.Resume("app", "web")
	requireMentions(t, waitReason(ns, "web", "AdoptionRefused").Message, `"nginx"`)
	requireFields(t, ns.Get("deployment", "web"), map[string]string{".metadata.generation": "1"})

	ns.Patch("app", "web", "spec: {containerName: nginx}")
	ns.WaitReady("app", "web")
	requireRevisions(t, ns, "web", "1")
}

func TestRefusedObjectsShowAndHarmNothing(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		refuse       func(*harness.Namespace) (lift func())
		edit, answer string
	}{
		"Quota": {func(ns *harness.Namespace) func() { return ns.FillQuota("configmaps") }, "config: [{name: c, data: {A: b}}]", "exceeded quota"},
		"EveryWrite": {func(ns *harness.Namespace) func() {
			lift := ns.Deny("apps", "deployments", "false")
			harness.Eventually(t, func() error {
				if _, err := ns.TryKubectl("", "annotate", "deployment/web", "probe=1", "--dry-run=server"); err == nil {
					return fmt.Errorf("the policy is not in force")
				}
				return nil
			})
			return lift
		}, "image: busybox:1.37", harness.Denial},
		"UnknownField": {func(ns *harness.Namespace) func() {
			return func() { ns.Patch("app", "web", "spec: {pod: {evictionResponders: null}}") }
		}, "pod: {evictionResponders: [{name: example.com/a, priority: 1}]}", "evictionResponders"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ns := harness.New(t)
			ns.ApplyApp("web", httpd+quickStop+"config: [{name: c, data: {A: a}}], rollout: {strategy: {type: Recreate}}")
			ns.WaitReady("app", "web")
			running := snapshot(ns, "web", "web")
			lift := tc.refuse(ns)
			ns.Patch("app", "web", "spec: {"+tc.edit+"}")
			requireMentions(t, waitReason(ns, "web", "UpdateRefused").Message, tc.answer)
			ns.WaitCondition("app", "web", "Ready", metav1.ConditionFalse, "")
			running.requireUnchanged(t)
			lift()
			ns.WaitReady("app", "web")
		})
	}
}

func TestReleaseThatNeverServesCostsNoRequest(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	serve := func(port int) string {
		return fmt.Sprintf(`command: [httpd, -f, -p, "%d", -h, /site], port: %[1]d, service: {ports: [{port: 80, targetPort: %[1]d}]},
			config: [{name: site, mountPath: /site, data: {index.html: "port %[1]d"}}], pod: {terminationGracePeriodSeconds: 0}, `, port)
	}
	ns.ApplyApp("web", serve(80)+"image: busybox:1.36")
	ns.WaitReady("app", "web")
	traffic := ns.StartTraffic("http://web")
	ns.ApplyApp("web", serve(8080)+"image: busybox:missing")
	waitReason(ns, "web", "ImagePullFailed")
	traffic.RequireNoFailures()

	ns.ApplyApp("web", serve(8080)+"image: busybox:1.37")
	ns.WaitReady("app", "web")
	ns.WaitPage("http://web", "port 8080")
}

// One App goes through all of this, since the point is that nothing is forgotten on the way.
func TestMemorySurvivesMeddling(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	manifest := func(more string) string {
		return `{"apiVersion": "workload.fn.crossplane.io/v1beta1", kind: App, metadata: {name: web}, spec: {port: 80, replicas: 0,
			jobs: [{name: m, command: [sh, -c, "exit $CODE"], envFrom: [{secretRef: {name: code}}], backoffLimit: 0, ttlSecondsAfterFinished: 0}], ` + more + "}}"
	}
	ns.Apply("{apiVersion: v1, kind: Secret, metadata: {name: code}, stringData: {CODE: '0'}}")
	for _, image := range []string{"busybox:1.36", "busybox:1.37"} {
		ns.Apply(manifest("routes: [{}], image: " + image))
		ns.WaitReady("app", "web")
		waitJobs(t, ns, 0)
	}
	// From here on, a job that ran again would fail, and stay.
	ns.Apply("{apiVersion: v1, kind: Secret, metadata: {name: code}, stringData: {CODE: '1'}}")
	for _, meddle := range []func(){
		func() { ns.Kubectl("rollout", "undo", "deployment/web") },
		func() { ns.Delete("deployment", "web") },
		func() { ns.Kubectl("delete", "configmap", "--selector=crossplane.io/composite=web") },
		func() {
			ns.Replace("---\n" + manifest("image: busybox:1.37"))
			ns.WaitGone("ingress", "web")
		},
	} {
		meddle()
		ns.WaitField("deployment", "web", mainImage, "busybox:1.37")
		ns.WaitRepair("service", "web")
		ns.WaitReady("app", "web")
		if jobs := ns.List("job", ""); len(jobs) > 0 {
			t.Fatalf("Job %s ran again", jobs[0].GetName())
		}
	}
	ns.Patch("app", "web", "metadata: {annotations: {workload.fn.crossplane.io/rollback: '3:1'}}")
	ns.WaitField("deployment", "web", mainImage, "busybox:1.36")
	ns.WaitExists("ingress", "web")
	waitJobs(t, ns, 0)
}

// Finding a route that the spec no longer has takes the most rounds of required resources, which Crossplane limits.
func TestReplaceFindsARouteThatDrains(t *testing.T) {
	t.Parallel()
	harness.Env(t, "E2E_GATEWAY")
	ns := harness.New(t)
	ns.ApplyApp("web", httpd+quickStop+"routes: [{name: web-edge, host: "+ns.Host()+", "+harness.ViaHTTPRoute+"}, {name: web-other, host: other.example.com}]")
	ns.WaitReady("app", "web")
	ns.WaitField("httproute", "web-edge", `.status.parents[0].conditions[?(@.type=="Accepted")].status`, "True")
	// The removed route goes at once, and the replaced one stays for its successor, whose gateway does not exist.
	ns.ApplyApp("web", httpd+quickStop+"routes: [{name: web-next, host: "+ns.Host()+", "+viaNowhere+"}]")
	waitMessage(t, ns, "app", "web", "nowhere")
	ns.WaitGone("ingress", "web-other")
	ns.Get("httproute", "web-edge")

	ns.ReplaceApp("web", "image: nginx:1.25")
	ns.WaitReady("app", "web")
	ns.WaitGone("httproute", "web-next")
	ns.WaitGone("httproute", "web-edge")
}

func TestReplaceStillWaitsForARemovedJob(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.ApplyApp("web", "image: nginx:1.25")
	ns.WaitReady("app", "web")
	ns.ApplyApp("web", "image: nginx:1.25, env: [{name: A, value: a}], "+heldJob)
	job := waitRunningJob(t, ns)
	ns.ApplyApp("web", "image: nginx:1.25")
	ns.WaitField("app", "web", ".status.phase", "Finishing")

	ns.ReplaceApp("web", "image: nginx:1.27")
	ns.WaitField("app", "web", ".status.phase", "Preparing")
	waitMessage(t, ns, "app", "web", "earlier release")
	ns.WaitField("deployment", "web", mainImage, "nginx:1.25")
	ns.Kubectl("exec", "job/"+job, "--", "touch", "/tmp/go")
	ns.WaitField("deployment", "web", mainImage, "nginx:1.27")
	waitJobs(t, ns, 0)
}

func TestReplaceFindsAFirstReleaseWithoutAWorkload(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.InstallCRD(harness.HTTPRoutes)
	ns.ApplyApp("web", httpd+"routes: [{"+harness.ViaHTTPRoute+"}], "+heldJob)
	job := waitRunningJob(t, ns)
	waitReason(ns, "web", "JobRunning")
	ns.Get("httproute", "web")

	ns.ReplaceApp("web", "image: nginx:1.27")
	waitMessage(t, ns, "app", "web", "earlier release")
	if deployments := ns.List("deployment", ""); len(deployments) != 0 {
		t.Fatal("the pods start beside the job")
	}
	ns.Kubectl("exec", "job/"+job, "--", "touch", "/tmp/go")
	ns.WaitReady("app", "web")
	waitJobs(t, ns, 0)
	ns.WaitGone("httproute", "web")
	ns.WaitGone("service", "web")
}

func TestReplacedClaimGetsItsCompositeBack(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	const claim = `{"apiVersion": "workload.fn.crossplane.io/v1beta1", "kind": "AppClaim", "metadata": {"name": "web"}, "spec": {"image": %q}}`
	ns.Applyf(claim, "nginx:1.25")
	ns.WaitReady("appclaim", "web")
	old := ns.Get("appclaim", "web").Field(".spec.resourceRef.name")

	ns.Replace(fmt.Sprintf(claim, "nginx:1.27"))
	waitMessage(t, ns, "appclaim", "web", "set spec.resourceRef.name back to "+old)
	stray := ns.Get("appclaim", "web").Field(".spec.resourceRef.name")
	ns.Patch("appclaim", "web", "spec: {resourceRef: {name: "+old+"}}")
	ns.Kubectl("delete", "xapp", stray)
	ns.WaitField("deployment", "web", mainImage, "nginx:1.27")
	ns.WaitReady("appclaim", "web")
}

func TestClaimIsRolledBackAndRetried(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	apply := func(spec string) {
		ns.Applyf("{apiVersion: workload.fn.crossplane.io/v1beta1, kind: AppClaim, metadata: {name: web}, spec: {%s}}", httpd+quickStop+spec)
	}
	apply("rollout: {onFailure: Rollback}")
	ns.WaitReady("appclaim", "web")
	apply("rollout: {onFailure: Rollback, progressDeadlineSeconds: 20}, envFrom: [{secretRef: {name: late}}]")
	ns.WaitCondition("appclaim", "web", "Stalled", metav1.ConditionTrue, "RolledBack")

	secret := "{apiVersion: v1, kind: Secret, metadata: {name: late}}"
	ns.Apply(secret)
	ns.Patch("appclaim", "web", "metadata: {annotations: {workload.fn.crossplane.io/retry: '2'}}")
	ns.WaitField("appclaim", "web", ".status.phase", "Released")

	// Having been Ready, it is never left again, whatever happens to its pods.
	ns.Delete("secret", "late")
	ns.Patch("deployment", "web", "spec: {template: {metadata: {annotations: {example.com/by: another}}}}")
	ns.WaitCondition("appclaim", "web", "Stalled", metav1.ConditionTrue, "ConfigMissing")
	ns.WaitRepair("service", "web")
	requireFields(t, ns.Get("deployment", "web"), map[string]string{".spec.template.spec.containers[0].envFrom[0].secretRef.name": "late"})
}

func TestJobThatCannotRunIsFixedInTheSpec(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	const spec = httpd + `replicas: 0, env: [{name: URL, value: a}], initContainers: [{name: wait, image: "busybox:1", command: [sleep, 1d]}],
		pod: {terminationGracePeriodSeconds: 0},
		jobs: [{name: m, command: [sh, -c, 'test "$URL" = db://u'], backoffLimit: 0, env: [{name: USER, value: u}, {name: URL, value: "db://$(USER)"}], `
	ns.ApplyApp("web", spec+`resources: {requests: {cpu: "100"}}}]`)
	waitMessage(t, ns, "app", "web", "no node can take a pod")
	ns.ApplyApp("web", spec+"}]")
	waitMessage(t, ns, "app", "web", "skipInitContainers")
	ns.ApplyApp("web", spec+"skipInitContainers: [wait]}]")
	ns.WaitReady("app", "web")
}

func TestConfigAndAccountOutliveTheOldPod(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	// httpd ignores SIGTERM as the first process, so the pod takes its whole grace period.
	ns.ApplyApp("web", httpd+"pod: {terminationGracePeriodSeconds: 45}, serviceAccount: {create: true}, config: [{name: c, data: {A: a}}]")
	ns.WaitReady("app", "web")
	pod, config := ns.Pods(harness.Selector("web"))[0].GetName(), ns.List("configmap", "crossplane.io/composite=web")[0].GetName()

	ns.ApplyApp("web", httpd+quickStop+"serviceAccount: {create: true, name: next}, config: [{name: c, data: {A: b}}]")
	start := time.Now()
	ns.WaitGone("configmap", config)
	if old, err := ns.TryGet("pod", pod); err == nil && old.GetDeletionTimestamp().After(time.Now()) {
		t.Errorf("the config went after %s, while its pod may still run", time.Since(start))
	}
	ns.WaitGone("serviceaccount", "web")
}

func TestDroppedFieldIsNamed(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.ApplyApp("web", httpd+"replicas: 0, pod: {os: {name: linux}}, lifecycle: {stopSignal: SIGUSR1}")
	// Only a server that knows the field, and has its feature gate off, drops it. An older one refuses it.
	if harness.KubernetesBefore(t, "1.33") {
		message := ns.WaitCondition("app", "web", "WorkloadReady", metav1.ConditionFalse, "UpdateRefused").Message
		if !strings.HasSuffix(message, "lifecycle.stopSignal: field not declared in schema") {
			t.Errorf("the message does not end with the field: %s", message)
		}
		return
	}
	ns.WaitReady("app", "web")
	requireMentions(t, ns.WaitCondition("app", "web", "SpecApplied", metav1.ConditionFalse, "FieldDropped").Message, "containers[app].lifecycle.stopSignal")
}

func TestKubectlWaitIsSafeOnAnotherXRD(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.Apply("{apiVersion: example.com/v1, kind: MyResource, metadata: {name: web}, spec: {image: 'nginx:1.25'}}")
	for i := range 3 {
		ns.Patch("myresource", "web", "spec: {image: 'nginx:1.25'}")
		ns.Kubectl("wait", "myresource/web", "--for=condition=WorkloadReady", "--timeout=3m")
		ns.Patch("myresource", "web", fmt.Sprintf("spec: {image: 'nginx:missing-%d'}", i))
		if out, err := ns.TryKubectl("", "wait", "myresource/web", "--for=condition=WorkloadReady", "--timeout=3s"); err == nil {
			t.Fatalf("with a missing image: %s", out)
		}
	}
}
