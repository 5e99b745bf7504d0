// Package upgrade tests an upgrade from an earlier release. It needs a cluster on which that release is installed: see make e2e-upgrade.
package upgrade

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

func TestUpgrade(t *testing.T) {
	ns, full := harness.New(t), harness.New(t)
	firstRelease := ns.DryRun("{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: a}, spec: {image: a, rollout: {history: 2}}}") != nil
	apps := appsFor(firstRelease)
	t.Logf("upgrading under %d Apps", len(apps)+1)
	setSecret := func(value string) {
		ns.Applyf("{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: %s}}", value)
	}
	setSecret("first")
	ns.Apply(handMade)
	ns.Apply(platformComposition)
	full.ApplyApp("web", base+job+code("0")+v1)
	reachStates(ns, apps)
	reload(t, ns, func() { setSecret("second") })
	full.WaitReady("app", "web")
	lift := full.FillQuota("configmaps")

	time.Sleep(5 * time.Second) // Finished Jobs and replaced pods go.
	before, jobs := append(survivors(ns), survivors(full)...), ns.WatchJobs()
	requireSame := func(when string) {
		t.Helper()
		for _, a := range apps {
			ns.WaitRepair("service", a.name)
			waitReason(ns, a.name, a.reason)
		}
		full.WaitRepair("service", "web")
		if firstRelease {
			full.WaitCondition("app", "web", "SpecApplied", metav1.ConditionFalse, "LedgerRefused")
		}
		full.WaitReady("app", "web")
		harness.Consistently(t, 10*time.Second, func() error {
			if diff := cmp.Diff(before, append(survivors(ns), survivors(full)...)); diff != "" {
				return fmt.Errorf("%s: -before, +after:\n%s", when, diff)
			}
			return nil
		})
		jobs.Require(0)
	}

	// package/setup is never applied again, and at first the XRDs and Compositions stay old too.
	version := fmt.Sprintf("v0.0.%d", time.Now().Unix())
	harness.MustRun(t, "make", "push", "REGISTRY="+harness.Registry(t), "VERSION="+version, "BUILD_FLAGS=", "OUTPUT="+t.TempDir())
	updatePackage(t, "function", "function-workload", version)
	waitFunctionPods(t, version)
	ns.WaitCondition("app", "failed", "Stalled", metav1.ConditionTrue, "JobFailed")
	requireSame("with the new function")
	updatePackage(t, "configuration", "workload-apis", version)
	ns.WaitField("app", "settled", ".status.phase", "Released")
	requireSame("with the new XRDs")

	for _, a := range apps {
		if a.then != nil {
			t.Run(a.name, func(t *testing.T) { a.then(t, harness.In(t, ns.Name), a.name) })
		}
	}
	jobs.Require(0)
	reload(t, ns, func() { setSecret("third") })
	lift()
}

// reachStates takes all Apps through their specs side by side.
func reachStates(ns *harness.Namespace, apps []app) {
	for step := range 2 {
		for _, a := range apps {
			ns.ApplyApp(a.name, strings.ReplaceAll(base+a.specs[min(step, len(a.specs)-1)], "NAME", a.name))
		}
		for _, a := range apps {
			if last := step >= len(a.specs)-1; !last || a.reason == "Available" || a.commandAt == "Available" {
				ns.WaitReady("app", a.name)
			}
		}
	}
	for _, a := range apps {
		if a.command != "" {
			waitReason(ns, a.name, a.commandAt)
			ns.CommandApp(a.name, a.command, "")
		}
	}
	for _, a := range apps {
		waitReason(ns, a.name, a.reason)
		if a.reason == "CanaryAborted" {
			ns.WaitGone("deployment", a.name+"-canary")
		}
		if a.reason == "RolledBack" {
			ns.Kubectl("rollout", "status", "deployment/"+a.name, "--timeout=3m")
		}
	}
}

func waitReason(ns *harness.Namespace, name, reason string) {
	ns.WaitField("app", name, `.status.conditions[?(@.type=="WorkloadReady")].reason`, reason)
}

// updatePackage waits until Crossplane has activated the version.
func updatePackage(t *testing.T, kind, name, version string) {
	t.Helper()
	source := harness.Registry(t) + "/" + name + ":" + version
	harness.MustRun(t, "crossplane", "xpkg", "update", kind, source)
	harness.Eventually(t, func() error {
		for _, revision := range harness.System(t).List(kind+"revision.pkg.crossplane.io", "") {
			if revision.Field(".spec.image") == source && revision.Condition("RevisionHealthy").Status == metav1.ConditionTrue {
				return nil
			}
		}
		return fmt.Errorf("%s has no healthy revision", source)
	})
}

// waitFunctionPods waits until only the new version can answer.
func waitFunctionPods(t *testing.T, version string) {
	t.Helper()
	harness.Eventually(t, func() error {
		pods := harness.System(t).List("pod", harness.FunctionSelector(t))
		isOld := func(pod *harness.Object) bool {
			return !strings.HasSuffix(pod.Field(".spec.containers[0].image"), version)
		}
		if slices.ContainsFunc(pods, isOld) || !slices.ContainsFunc(pods, harness.IsReady) {
			return errors.New("the function has an old pod, or no ready one")
		}
		return nil
	})
}

// survivors identifies every pod, Job and rollout, and says where traffic goes.
func survivors(ns *harness.Namespace) []string {
	state := ns.PodUIDs("")
	for _, kind := range []string{"job", "replicaset", "deployment", "statefulset", "controllerrevision", "cronjob", "service", "httproute"} {
		for _, o := range ns.List(kind, "") {
			state = append(state, kind+" "+o.GetName()+" "+string(o.GetUID()), o.Field(".spec.suspend"), o.Field(".spec.ports"), o.Field(".spec.rules"))
		}
	}
	return state
}

// reload checks that a change of the Secret rolls the pods.
func reload(t *testing.T, ns *harness.Namespace, change func()) {
	t.Helper()
	const mark = `.spec.template.metadata.annotations.workload\.fn\.crossplane\.io/reloaded`
	old := ns.Get("deployment", "reloading").Field(mark)
	change()
	ns.WaitFor("deployment", "reloading", func(o *harness.Object) error {
		if o.Field(mark) == old {
			return fmt.Errorf("the mark is still %q", old)
		}
		return nil
	})
	ns.WaitReady("app", "reloading")
}
