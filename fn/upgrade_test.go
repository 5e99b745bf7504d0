package fn_test

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

var record = flag.Bool("record", false, "Write the files that testdata/upgrade lacks. None is ever rewritten.")

// A stored App is a request as a release of the function left it in a cluster.
type stored struct {
	Composite *structpb.Struct            `json:"composite"`
	Input     *structpb.Struct            `json:"input,omitempty"`
	Objects   map[string]*structpb.Struct `json:"objects"`
}

var upgradeCases = map[string]struct{ name, spec, input string }{
	"derived-labels": {
		"web", `image: a, port: 80, selectorLabels: {app: shop}, env: [{name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}],
			volumes: [{name: info, downwardAPI: {items: [{path: all, fieldRef: {fieldPath: metadata.labels}}]}}],
			jobs: [{name: migrate}], cronJobs: [{name: backup, schedule: "@daily"}], processes: [{name: worker}]`, "",
	},
	"derived-cronjob": {
		"web", `image: a, selectorLabels: {app: shop}, env: [{name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}],
			cronJobs: [{name: backup, schedule: "@daily"}]`, "",
	},
	"derived-spread": {
		"web", `image: a, selectorLabels: {app: shop}, processes: [{name: worker}],
			pod: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: shop}}}]}`, "",
	},
	"derived-sidecar": {"web", "image: a, sidecars: [{name: own, image: b}], processes: [{name: worker}]", "enforced: {sidecars: [{name: s, image: s}]}"},
	"data": {
		"web", "image: a" + dataVolume + keptMap + ", processes: [{name: worker}], secrets: [{name: db, generate: [{key: password, rotation: 1}]}]", "",
	},
	"minimal":     {"web", "image: a, port: 80", ""},
	"everything":  {"web", everything + ", reloadOn: [{kind: Secret, name: db}]", ""},
	"long-name":   {"1st." + strings.Repeat("a", 59), everything, "name: api"},
	"statefulset": {"db.main", "image: a, workload: StatefulSet, port: 5432, replicas: 3, storage: [{name: data, mountPath: /data, size: 1024Mi}]", ""},
	"daemonset":   {"agent", "image: a, workload: DaemonSet, selectorLabels: {app: agent}, stdin: false, volumes: [{name: t, emptyDir: {}}]", ""},
	"cronjob":     {"report", "image: a, workload: CronJob, schedule: '@daily', storage: [{name: d, mountPath: /d, existingClaim: c}]", ""},
	"ledger":      {"web", everything + ", processes: [{name: worker, replicas: 2}], reloadOn: [{kind: Secret, name: db}]", ""},
	"serving-process": {
		"web", `image: a, port: 80, initContainers: [{name: wait}], jobs: [{name: seed, after: [migrate]}, {name: migrate}],
			processes: [{name: stream, port: 4000, service: {}, serviceAccount: {create: true}, sidecars: [{name: s}], volumes: [{name: v, emptyDir: {}}]}],
			routes: [{host: a}, {host: a, path: /stream, process: stream}]`, "",
	},
	"guardrails": {
		"web", "image: a, port: 80, env: [{name: B, value: b}], jobs: [{name: migrate}]",
		"hardening: Restricted, defaults: {env: [{name: A, value: a}]}, enforced: {ports: [{containerPort: 81}], sidecars: [{name: s, image: s}], env: [{name: C}]}",
	},
}

// TestUpgradeRestartsNothing fails if this code would replace or restart what an earlier release composed.
// Never edit its files to make it pass.
func TestUpgradeRestartsNothing(t *testing.T) {
	for name := range upgradeCases {
		t.Run(name, func(t *testing.T) {
			old := readStored(t, name)
			restored := func() *world {
				w := newWorld(t, "").setSecret("eA==").withCRDs()
				w.xr, w.input, w.objects = old.Composite, old.Input, old.Objects
				for _, key := range w.keys("HTTPRoute") { // The first cases were recorded without a gateway.
					w.accept(key)
				}
				return w
			}

			w := restored().reconcile()
			requireSame(t, identities(old.Objects), identities(w.objects))
			requireSame(t, true, w.ready())

			// A new App gets the same objects, unless the case is about pods that it builds in a better way.
			w = restored()
			w.objects = nil
			if secret := old.Objects["secret-db"]; secret != nil { // It has outlived the App, or the value would be a new one.
				w.others = append(w.others, secret)
			}
			requireSame(t, !strings.HasPrefix(name, "derived-"), cmp.Equal(identities(old.Objects), identities(w.settle().objects), protocmp.Transform()))

			// The stored record still opens: held for a value, the App repairs an edit by hand.
			w = restored()
			w.input = w.set(w.set(old.Input, "Composite", "specFrom"), "[{source: Context, from: missing, to: image}]", "bindings")
			w.objects = w.reconcile().objects
			for key, obj := range w.objects {
				if path := kinds.Of(obj).InTemplate(); strings.HasSuffix(key, "workload") {
					w.edit(key, "by-hand", append(path, "spec", "hostname")...)
				}
			}
			requireSame(t, identities(old.Objects), identities(w.reconcile().objects))
			requireSame(t, "", w.fatal())
		})
	}
}

// These were stored in the middle of a release, by the function as it was before it had a ledger.
func TestUpgradeForgetsNothing(t *testing.T) {
	restored := func(name string) *world {
		old, w := readStored(t, name), newWorld(t, "")
		w.xr, w.objects = old.Composite, old.Objects
		w.reconcile().reconcile()
		requireSame(t, identities(old.Objects), identities(w.objects))
		return w
	}
	for name, reason := range map[string]string{"job-failed": "JobFailed", "rolled-back": "RolledBack"} {
		w := restored(name).want(ready, reason)
		delete(w.objects, "workload")
		requireSame(t, "shop:1", w.reconcile().want(ready, reason).image("workload"))
		requireSame(t, 0, len(w.setSpec(release("1")+", rollout: {onFailure: Rollback}").calm().want(ready, "Available").keys("Job")))
	}
	requireSame(t, 0, len(restored("rolled-back").command(ledger.Retry, "2").calm().want(ready, "Available").keys("Job")))
	requireSame(t, "shop:1", restored("rolling-out").missDeadline().reconcile().want(ready, "RolledBack").image("workload"))
}

// This one was stored while a check ran, at the second of three steps.
func TestUpgradeGoesOnWithACanary(t *testing.T) {
	if *record {
		w := newTrial(t, `header: {name: X-Canary, value: "yes"}, `+bothChecks+", "+
			"steps: [{weight: 0}, {weight: 20, checks: [smoke, errors]}, {weight: 50, manual: true}]",
			gateway+", networkPolicy: {egress: []}, monitoring: {}")
		writeStored(t, "canary", w.ship("v2").ends("smoke", 0).world)
	}
	old, w := readStored(t, "canary"), &trial{world: newWorld(t, "").withCRDs()}
	w.xr, w.input, w.objects = old.Composite, w.set(old.Input, "a-later-version", "checkImage"), old.Objects
	w.run().wantTraffic("v1 v2×1 20%")
	requireSame(t, identities(old.Objects), identities(w.objects))
	w.ends("errors", 0).wantTraffic("v1 v2×2 50%").want(ready, "CanaryPaused")
}

func TestUpgradeUnderARefusalRestartsNothing(t *testing.T) {
	old, w := readStored(t, "minimal"), newWorld(t, "")
	w.xr, w.objects = old.Composite, old.Objects
	w.setSpec("image: a, port: 0").setInput("onRefusal: Hold, defaults: {env: [{name: LATER}]}").reconcile().want(ready, "InvalidSpec")
	requireSame(t, identities(old.Objects), identities(w.objects))
}

// identities has what, if changed, replaces an object or its pods.
func identities(objects map[string]*structpb.Struct) map[string][]*structpb.Value {
	out := map[string][]*structpb.Value{}
	for key, obj := range objects {
		if isLedger(key) {
			continue
		}
		for _, path := range [][]string{
			{"kind"}, {"metadata", "name"}, {"data"}, {"spec", "selector"}, {"spec", "serviceName"}, {"spec", "volumeClaimTemplates"},
			kinds.Of(obj).InTemplate(),
		} {
			out[key] = append(out[key], wire.Get(obj, path...))
		}
	}
	return out
}

func storedPath(name string) string { return "testdata/upgrade/" + name + ".yaml" }

// writeStored leaves a file that exists as it is.
func writeStored(t *testing.T, name string, w *world) {
	t.Helper()
	if _, err := os.Stat(storedPath(name)); !errors.Is(err, fs.ErrNotExist) {
		return
	}
	text, err := yaml.Marshal(stored{w.xr, w.input, w.objects})
	if err := errors.Join(err, os.WriteFile(storedPath(name), text, 0o600)); err != nil {
		t.Fatal(err)
	}
}

func readStored(t *testing.T, name string) (s stored) {
	t.Helper()
	if tc, known := upgradeCases[name]; known && *record {
		w := newWorld(t, tc.spec).setInput(tc.input).setSecret("eA==").withCRDs()
		w.xr = w.set(w.xr, tc.name, "metadata", "name")
		writeStored(t, name, w.settle())
	}
	text, err := os.ReadFile(storedPath(name))
	if err := errors.Join(err, yaml.UnmarshalStrict(text, &s)); err != nil {
		t.Fatal(err)
	}
	return s
}
