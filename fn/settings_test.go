package fn_test

import (
	"maps"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const strictSettings = "hardening: Restricted, enforced: {env: [{name: REGION, value: eu}]}, policy: {allowedServiceTypes: [ClusterIP]}"

func (w *world) setSettings(data string) *world {
	w.settings = &fnv1.Resources{Items: []*fnv1.Resource{{Resource: parse(w.t, "kind: EnvironmentConfig, data: {"+data+"}")}}}
	return w
}

func (w *world) withoutSettings() *world {
	w.settings = &fnv1.Resources{}
	return w
}

// settingsLosses take the settings away, by the reason that follows.
var settingsLosses = map[string]func(*world) *world{
	"InvalidSettings": func(w *world) *world { return w.setSettings("policy: {allowedServiceType: [ClusterIP]}") },
	"SettingsMissing": (*world).withoutSettings,
}

func TestSettingsActAsTheInputDoes(t *testing.T) {
	const spec = "image: a, port: 80, jobs: [{name: migrate}]"
	w := newWorld(t, spec).setSettings(strictSettings).settle()
	requireSame(t, identities(newWorld(t, spec).setInput(strictSettings).settle().objects), identities(w.objects))
	w.setSpec(spec+", service: {type: NodePort}").reconcile().want(ready, "PolicyViolation", "allowedServiceTypes")
	w.setSpec(spec).setSettings("allowCommands: false").command(ledger.Restart, "1").settle().want(applied, "CommandIgnored")
}

func TestSettingsNameEveryFault(t *testing.T) {
	w := newWorld(t, "image: a").setInput("defaults: {port: 80}").
		setSettings("bindings: [], hardening: strict, defaults: {}, policy: {rules: [{name: r, expression: '1 +'}]}")
	w.reconcile().want(ready, "InvalidSettings", `data: Unsupported value: "bindings"`, "data.hardening", "data.defaults: Forbidden", "data.policy.rules[0]")
	requireSame(t, 0, len(w.objects))
}

func TestUnknownSettingsHoldEveryObject(t *testing.T) {
	for reason, lose := range settingsLosses {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t, everything+", processes: [{name: worker}]").withCRDs().setSettings(strictSettings).settle().calm()
			w.setSpec(strings.Replace(everything, "shop:1", "shop:2", 1) + ", processes: [{name: worker}]").calm()
			before := maps.Clone(w.objects)
			lose(w).setSpec("image: b, port: 80, service: {type: NodePort}").command(ledger.Rollback, "2").command(ledger.Restart, "2")
			for range 3 {
				w.pass(time.Hour).want(ready, reason).want("Stalled", reason)
				requireSame(t, "", w.fatal())
				requireSame(t, 0, len(w.response.GetRequirements().GetResources()))
				requireSame(t, identities(before), identities(w.objects))
				requireSame(t, wire.Get(before["service"], "spec"), wire.Get(w.objects["service"], "spec"))
			}
			w.objects = nil
			requireSame(t, 0, len(w.reconcile().reconcile().want(ready, reason).objects))
		})
	}
}

func TestSettingsCanBeSwitchedOff(t *testing.T) {
	const spec = "image: a, port: 80"
	plain := newWorld(t, spec).withoutSettings().settle()
	w := newWorld(t, spec).setSettings(strictSettings).settle().withoutSettings().reconcile().want(ready, "SettingsMissing")
	w.setSettings("").settle().withoutSettings().settle()
	requireSame(t, identities(plain.objects), identities(w.objects))
	// An App that has never been built under them is free again once faulty ones are deleted.
	plain.setSettings("typo: 1").reconcile().want(ready, "InvalidSettings").withoutSettings().settle()
}

func TestAbortWorksWithoutTheSettings(t *testing.T) {
	for reason, lose := range settingsLosses {
		for stage, promotes := range map[string]bool{"at a gate": false, "while promoting": true} {
			t.Run(reason+" "+stage, func(t *testing.T) {
				w := newTrial(t, gatedCanary, gateway)
				w.setSettings(strictSettings)
				w.run().order(ledger.Promote, "2:full").wait(time.Hour).wait(time.Hour).want(ready, "Available")
				stable := w.template()
				w.ship("v2").wantTraffic("v1 v2×1 20%")
				if promotes {
					w.command(ledger.Promote, "3:full")
					for i := 0; w.image("workload") != "v2" && i < 20; i++ {
						w.succeed().pass(10 * time.Second)
					}
					requireSame(t, "v2", w.image("workload"))
				}
				lose(w.world).reconcile().want(ready, reason).command(ledger.Abort, "3").reconcile()
				w.wait(time.Minute).wait(time.Minute).wantNoCanary()
				requireSame(t, stable, w.template())
				w.setSettings(strictSettings).reconcile().want(ready, "CanaryAborted")
			})
		}
	}
}

// A requirement in the response would cost Crossplane 2.3 a second call, and keep the App from resting there.
func TestSettingsLetAnAppRest(t *testing.T) {
	for _, w := range []*world{newWorld(t, "image: a").withoutSettings(), newWorld(t, "image: a").setSettings(strictSettings)} {
		w.settle().pass(time.Hour)
		requireSame(t, 15*time.Minute, w.ttl())
		requireSame(t, true, w.response.GetRequirements() == nil)
	}
}

func TestARefusalIsHeldUnlessItProtectsAnotherStep(t *testing.T) {
	refused := func() *world { return running(t, "image: a, port: 80").setSpec("image: a, port: 0") }
	w := refused()
	delete(w.objects, "workload")
	w.reconcile().want(ready, "InvalidSpec", "nothing runs")
	requireSame(t, "", w.fatal())
	requireSame(t, int64(0), wire.Int(w.status(), "status", "readyReplicas"))

	database := parse(t, "apiVersion: example.com/v1, kind: Database, metadata: {name: db}")
	earlier, later := refused(), refused()
	earlier.earlier = &fnv1.State{Resources: map[string]*fnv1.Resource{"database": {Resource: database}}}
	later.objects["database"] = database
	for _, w := range []*world{earlier, later, refused().setInput("onRefusal: Fail")} {
		requireSame(t, true, w.reconcile().fatal() != "")
	}
}
