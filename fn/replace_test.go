package fn_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
	"pgregory.net/rapid"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// replace does what kubectl replace does: the objects stay, and Crossplane no longer lists them.
func (w *world) replace(spec string, unlabelled ...string) *world {
	for key, obj := range w.objects {
		if !slices.Contains(unlabelled, key) {
			obj = w.set(obj, "web", "metadata", "labels", compositeLabel)
		}
		obj = wire.With(obj, structpb.NewStringValue(key), "metadata", "annotations", "crossplane.io/composition-resource-name")
		w.others = append(w.others, w.set(obj, "[{uid: web-uid, controller: true}]", "metadata", "ownerReferences"))
	}
	kept, live := len(w.others)-len(w.objects), w.objects
	w.objects = nil
	w.setSpec(spec).reconcile()
	for key := range w.objects {
		w.objects[key] = wire.With(w.objects[key], wire.Get(live[key], "status"), "status")
		w.objects[key] = wire.With(w.objects[key], wire.Get(live[key], "metadata", "generation"), "metadata", "generation")
	}
	// Unused data stays whether or not it is found.
	want := slices.DeleteFunc(slices.Sorted(maps.Keys(live)), func(key string) bool {
		return w.objects[key] == nil && wire.Annotation(live[key], kinds.AnnotationUnused) != ""
	})
	if live["workload"] == nil { // Without a workload to vouch for it, the ledger's ConfigMap is not taken back.
		want = slices.DeleteFunc(want, isLedger)
	}
	requireSame(w.t, want, slices.Sorted(maps.Keys(w.objects)))
	w.others = w.others[:kept]
	return w
}

func TestReplaceIsLikeApply(t *testing.T) {
	const spec = "image: a, port: 80, jobs: [{name: m, ttlSecondsAfterFinished: 0}], reloadOn: [{kind: Secret, name: db}]"
	w := newWorld(t, spec+", routes: [{}], autoscaling: {maxReplicas: 2}").setSecret("YQ==").calm().setSecret("Yg==").calm()
	template := w.template()
	requireSame(t, []string{"service", "workload"}, w.replace(spec).reconcile().keys(""))
	requireSame(t, template, w.template())

	requireSame(t, "shop:1", rolledBack(t).replace(release("2")+rollsBack).reconcile().want(ready, "RolledBack").image("workload"))

	replaced := running(t, release("1")).failJob(release("2")).replace(release("2"), "workload")
	requireSame(t, "shop:1", replaced.reconcile().want(ready, "JobFailed").image("workload"))

	w = newWorld(t, "image: a, port: 80").setInput("onRefusal: Hold").settle().replace("image: a, port: 0").reconcile().want(ready, "InvalidSpec")
	requireSame(t, "", w.fatal())
}

func TestReplaceDoesNotStrandWhatOldPodsUsed(t *testing.T) {
	w := running(t, "image: a, serviceAccount: {create: true}, config: [{name: c, data: {A: a}}]").setSpec("image: b").reconcile().reconcile()
	requireSame(t, 3, len(w.objects))
	requireSame(t, []string{"workload"}, w.replace("image: b").calm().keys(""))
}

func TestReplaceDoesNotStrandARouteThatDrains(t *testing.T) {
	for old, next := range map[string]string{", routes: [{}]": gateway, gateway: ", routes: [{}]"} {
		next = "image: a, port: 80" + next
		w := newWorld(t, "image: a, port: 80"+old).withCRDs().settle().setSpec(next).reconcile().reconcile()
		requireSame(t, 4, len(w.objects))
		requireSame(t, specs(newWorld(t, next).withCRDs().settle()), specs(w.replace(next).calm().pass(time.Minute)))
	}
}

func TestReplaceDoesNotStrandAJobThatTheSpecHasDropped(t *testing.T) {
	for _, when := range []string{"BeforeRollout", "AfterRollout"} {
		for _, next := range []string{"image: a", "image: b", "image: c"} {
			t.Run(when+", then "+next, func(t *testing.T) {
				w := running(t, "image: a").setSpec("image: b, jobs: [{name: m, when: " + when + "}]").reconcile()
				if when == "AfterRollout" {
					w.succeed().reconcile()
				}
				w.edit(w.newJob(), jobRuns, "status").setSpec(next).reconcile().reconcile().reconcile()
				requireSame(t, 1, len(w.keys("Job")))
				template := w.template()
				requireSame(t, template, w.replace(next).reconcile().template())
				requireSame(t, []string{"workload"}, w.calm().keys(""))
			})
		}
	}
}

func TestReplaceFindsAFirstReleaseThatHasNoWorkloadYet(t *testing.T) {
	const first = "image: a, port: 80, jobs: [{name: m}], config: [{name: c, data: {A: a}}], disruptionBudget: {maxUnavailable: 1}"
	for name, c := range map[string]struct{ between, next string }{
		"the same Service":  {"", "image: b, port: 80"},
		"no name in common": {"", "image: b"},
		"after a refusal":   {"image: b, port: 0", "image: b, port: 80"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, first+gateway).setInput("onRefusal: Hold").withCRDs().reconcile().reconcile()
			w.edit(w.newJob(), jobRuns, "status").reconcile()
			if c.between != "" {
				w.setSpec(c.between).reconcile()
			}
			w.replace(c.next).reconcile().want(ready, "JobRunning", "earlier release")
			w.replace(c.next).reconcile().want(ready, "JobRunning", "earlier release")
			requireSame(t, 0, len(w.keys("Deployment")))
			w.calm().now = w.now.Add(time.Minute)
			requireSame(t, specs(running(t, c.next)), specs(w.calm()))
			requireSame(t, 0, len(w.keys("Job")))
		})
	}
}

// TestModel starts from an App that serves. This starts from nothing, and lets little settle.
func TestReplaceAndRefusalLoseNothingAtAnyMoment(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &model{world: newWorld(t, "").setInput("onRefusal: Hold"), draw: t}
		m.editSpec()
		m.reconcile()
		for range 10 {
			before, hadLedger := maps.Clone(m.objects), m.ledgerKey() != ""
			event := rapid.SampledFrom([]string{"edit", "bare edit", "refuse", "replace", "jobs run", "succeed"}).Draw(t, "event")
			switch event {
			case "edit":
				m.editSpec()
			case "bare edit":
				m.spec = fmt.Sprintf("image: 'v%d', port: %d", m.edits, rapid.IntRange(80, 81).Draw(t, "port"))
				m.setSpec(m.spec)
			case "refuse":
				m.setSpec("image: a, port: 0")
			case "replace":
				m.replace(m.spec)
			case "jobs run":
				for _, key := range m.keys("Job") {
					if !wire.Has(m.objects[key], "status") {
						m.edit(key, jobRuns, "status")
					}
				}
			case "succeed":
				m.succeed()
			}
			m.reconcile().reconcile().reconcile() // The third drops the ledger's previous ConfigMap, which replace would leave behind.
			for key, obj := range before {
				runs := wire.Int(obj, "status", "active") > 0 && event != "succeed"
				if m.objects[key] == nil && (runs || event == "refuse" && !isLedger(key)) {
					t.Fatalf("%s is gone after the event %q", key, event)
				}
			}
			if event == "refuse" && hadLedger {
				requireSame(t, true, m.ledgerKey() != "")
			}
		}
		m.setSpec(m.spec).calm().calm().want(ready, "Available")
	})
}

func TestAReplacedClaimIsToldHowToGetItsCompositeBack(t *testing.T) {
	const labels = "labels: {crossplane.io/claim-name: %s, crossplane.io/claim-namespace: team-a}"
	for owner, advice := range map[[2]string]string{
		{"XApp", "web"}:   "set spec.resourceRef.name back to web-old, and then delete XApp web-new",
		{"XApp", "other"}: "choose another name",
		{"XShop", "web"}:  "choose another name",
	} {
		w := newWorld(t, "image: a, claimRef: {name: web, namespace: team-a}")
		w.xr = w.set(w.set(w.xr, fmt.Sprintf("{name: web-new, uid: new, "+labels+"}", "web"), "metadata"), "XApp", "kind")
		w.others = []*structpb.Struct{parse(t, fmt.Sprintf("apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: team-a, "+labels+
			", ownerReferences: [{kind: %s, name: web-old, uid: old, controller: true}]}", owner[1], owner[0]))}
		w.reconcile().want(ready, "NameConflict", advice)
	}
}
