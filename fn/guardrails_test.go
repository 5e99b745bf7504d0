package fn_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

func guarded(t tb, spec, input string) *world {
	return newWorld(t, spec).withCRDs().setInput(checkInput + ", " + input).calm()
}

func (w *world) containers(key string) (names []string) {
	for _, c := range podOf(w.objects[key]).Spec.Containers {
		names = append(names, c.Name)
	}
	return names
}

func TestEnforcedValueWins(t *testing.T) {
	const (
		audit    = "initContainers: [{name: audit, image: x, restartPolicy: Always}]"
		internal = "service: {type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.0/8], annotations: {lb: internal}}"
	)
	for name, c := range map[string]struct{ enforced, spec, key, path, want string }{
		"egress over policyTypes": {
			"networkPolicy: {egress: []}", "networkPolicy: {policyTypes: [Ingress]}", "network-policy", "spec.policyTypes", "[Ingress, Egress]",
		},
		"egress over the App's own, for jobs too": {
			"networkPolicy: {egress: [{ports: [{port: 53}]}]}", "networkPolicy: {policyTypes: [Ingress], egress: [{}]}",
			"network-policy-jobs", "spec.egress", "[{ports: [{port: 53}]}]",
		},
		"a whole container": {
			audit, "initContainers: [{name: audit, image: x, command: ['true']}]",
			"workload", "spec.template.spec.initContainers", "[{name: audit, image: x, restartPolicy: Always}]",
		},
		"a label that the App selects by": {
			"pod: {labels: {tier: a}}", "selectorLabels: {app: shop, tier: a}, processes: [{name: p}]", "process-p", "spec.template.metadata.labels.tier", "a",
		},
		"the type of an extra Service": {"service: {type: ClusterIP}", "extraServices: [{name: x, type: NodePort}]", "extra-service-x", "spec.type", "ClusterIP"},
		"the ranges of an extra load balancer": {
			internal, "extraServices: [{name: x, type: NodePort}]", "extra-service-x", "spec.loadBalancerSourceRanges", "[10.0.0.0/8]",
		},
		"without exposing a Service": {internal, "extraServices: [{name: x}]", "extra-service-x", "spec.type", "null"},
	} {
		t.Run(name, func(t *testing.T) {
			w := guarded(t, "image: a, port: 80, "+c.spec, "enforced: {"+c.enforced+"}").want(ready, "Available")
			w.wantField(w.objects[c.key], c.want, strings.Split(c.path, ".")...)
		})
	}
}

// Each of these ran before the platform enforced the value, and goes on running.
func TestSpecThatWouldUndoAnEnforcedValueIsHeld(t *testing.T) {
	const files = "config: [{name: ca, mountPath: /ca, data: {a: b}}]"
	for name, c := range map[string]struct{ enforced, spec, mention string }{
		"a label that alone selects": {
			"pod: {labels: {tier: a}}", "pod: {labels: {tier: a}}, service: {selector: {tier: a}}, processes: [{name: p}]", "pod.labels.tier",
		},
		"the node's network":         {"networkPolicy: {egress: []}", "pod: {hostNetwork: true}", "hostNetwork"},
		"a class by annotation":      {"routing: {ingressClassName: inner}", "routes: [{annotations: {kubernetes.io/ingress.class: outer}}]", "another class"},
		"a mount over a file":        {files, "volumes: [{name: v}], volumeMounts: [{name: v, mountPath: /ca/a, subPath: a}]", "hide its files"},
		"a job's mount in its place": {files, "volumes: [{name: v}], cronJobs: [{name: c, schedule: '@daily', volumeMounts: [{name: v, mountPath: /ca}]}]", "/ca"},
		"a headless Service":         {"service: {headless: false}", "service: {clusterIP: None}", "service.headless"},
		"the pod's own token": {
			"serviceAccount: {create: true, automountServiceAccountToken: false}", "pod: {automountServiceAccountToken: true}", "automountServiceAccountToken",
		},
		"a query past the egress rules": {
			"networkPolicy: {egress: []}", "rollout: {canary: {steps: [{weight: 5, checks: [smoke, errors]}], " + bothChecks + "}}", "allowedCheckAddresses",
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := guarded(t, "image: a, port: 80, "+c.spec, "").want(ready, "Available")
			before := w.keys("")
			w.setInput(checkInput+", enforced: {"+c.enforced+"}").calm().want(ready, "PolicyViolation", c.mention)
			for _, key := range before {
				requireSame(t, []any{key, true}, []any{key, w.objects[key] != nil})
			}
		})
	}
}

func TestQueryUnderEnforcedEgress(t *testing.T) {
	const canary, egress = "rollout: {canary: {steps: [{weight: 5, checks: [smoke, errors]}], " + bothChecks + "}}", "enforced: {networkPolicy: {egress: []}}, "
	guarded(t, "image: a, port: 80, "+canary, egress+`policy: {allowedCheckAddresses: ["http://prom:9090"]}`).want(ready, "Available")
	guarded(t, "image: a, port: 80", egress+"defaults: {"+canary+"}").want(ready, "Available")
	guarded(t, "image: a, port: 80, "+strings.Replace(canary, "prom:", "other:", 1), egress+"defaults: {"+canary+"}").want(ready, "PolicyViolation", "other:9090")
	guarded(t, "image: a, port: 80, "+canary, egress+"policy: {warnOnly: [allowedCheckAddresses]}").want(warningFree, "PolicyWarning")
}

func TestEnforcedItemKeepsWhatThePlatformGivesIt(t *testing.T) {
	w := guarded(t, "image: a, sidecars: [{name: audit, image: x, args: [off], env: [{name: MODE, value: quiet}]}]",
		`specFrom: Composite, enforced: {sidecars: [{name: audit, image: x}]}, defaults: {sidecars: [{name: audit, args: [all]}]},
		bindings: [{from: metadata.name, to: "sidecars[name=audit].env[name=APP].value"}]`)
	w.wantField(w.template(), "[{name: app, image: a}, {name: audit, image: x, args: [all], env: [{name: APP, value: web}]}]", "spec", "containers")
}

func TestEnforcedValueDoesNotWaitForPods(t *testing.T) {
	const closed = "enforced: {networkPolicy: {egress: []}}"
	w := running(t, "image: a, port: 80, networkPolicy: {egress: [{}]}").setSpec("image: b, port: 81, networkPolicy: {egress: [{}]}").setInput(closed)
	for range 3 {
		w.reconcile().wantField(w.objects["network-policy"], "[]", "spec", "egress")
		requireSame(t, 2, len(wire.List(w.objects["network-policy"], "spec", "ingress"))) // The old pods keep their port.
	}
	w = running(t, "image: a, port: 80").setSpec("image: b, port: 81").setInput(closed).reconcile()
	w.wantField(w.objects["network-policy"], "[Ingress, Egress]", "spec", "policyTypes")
}

func TestEnforcedValueDoesNotWaitForAJob(t *testing.T) {
	const rest = ", port: 80, routes: [{host: a.example.com}], jobs: [{name: migrate}]"
	for enforced, want := range map[string][]string{
		"routing: {gateway: {name: inner}}":     {"httproute-a.example.com", "service"},
		"routes: [], service: {enabled: false}": {},
	} {
		w := guarded(t, "image: a"+rest, "").failJob("image: b" + rest).setInput("enforced: {" + enforced + "}")
		for range 5 {
			if w.pass(time.Minute); w.objects["httproute-a.example.com"] != nil {
				w.accept("httproute-a.example.com")
			}
		}
		requireSame(t, fmt.Sprint(want), fmt.Sprint(slices.Concat(w.want(ready, "JobFailed").keys("Ingress"), w.keys("HTTPRoute"), w.keys("Service"))))
	}
}

func platformValues(role, database, sidecar string) string {
	return fmt.Sprintf(`onRefusal: Hold, specFrom: Composite, defaults: {env: [{name: DB, value: %s}]}, enforced: {sidecars: [{name: %s, image: s}]},
		bindings: [{to: "pod.annotations[role]", expression: "'%s'"}]`, database, sidecar, role)
}

func TestRollbackRunsUnderTodaysPlatformValues(t *testing.T) {
	const rest = ", processes: [{name: p}]" + rollsBack
	then, now := platformValues("admin", "old", "first"), platformValues("readonly", "new", "second")
	start := func() *world { return newWorld(t, "image: a"+rest).setInput(then).calm().setSpec("image: b" + rest) }
	for name, w := range map[string]*world{
		"a failed release": start().reconcile().missDeadline().calm().want(ready, "RolledBack").setInput(now).calm(),
		"the command":      start().calm().setInput(now).calm().command(ledger.Rollback, "3:1").calm(),
		"a refused edit":   start().setSpec("image: ''" + rest).calm().setInput(now).calm(),
	} {
		for _, key := range []string{"workload", "process-p"} {
			pod := podOf(w.objects[key])
			requireSame(t, []any{name, "a", "readonly", "new", []string{"app", "second"}},
				[]any{name, w.image(key), pod.Annotations["role"], pod.Spec.Containers[0].Env[0].Value, w.containers(key)})
		}
	}
	// Where the platform's own change has failed, its defaults and bindings go back. Its enforced values do not.
	w := newWorld(t, "image: a"+rest).setInput(then).calm().setInput(now).reconcile().missDeadline().calm().want(ready, "RolledBack")
	requireSame(t, []any{"admin", []string{"app", "second"}}, []any{podOf(w.objects["workload"]).Annotations["role"], w.containers("workload")})
}

func TestRollbackShedsNoEnforcedSidecar(t *testing.T) {
	const rest = ", processes: [{name: p}]" + rollsBack
	w := guarded(t, "image: a"+rest, "").setSpec("image: b" + rest).setInput("enforced: {sidecars: [{name: audit, image: x}]}").calm()
	w.command(ledger.Rollback, "2").calm()
	requireSame(t, []any{"a", []string{"app", "audit"}}, []any{w.image("process-p"), w.containers("process-p")})
}

const sizes = `defaults: {image: a, rollout: {history: 5}}, bindings: [{from: spec.image, to: image}, {from: spec.size, to: "env[SIZE].value"}], `

func TestNoCommandGetsPastARule(t *testing.T) {
	for name, c := range map[string]struct{ rule, input, large, small string }{
		"on the composite":      {"composite.spec.size != 'large'", sizes, "size: large", "size: small"},
		"on the pods":           {"pods.all(p, p.spec.containers[0].env[0].value != 'large')", sizes, "size: large", "size: small"},
		"on a field of the App": {"composite.spec.image != 'large'", "defaults: {rollout: {history: 5}}, ", "image: large", "image: small"},
	} {
		t.Run(name, func(t *testing.T) {
			w := platformKind(t, c.large, c.input)
			w.setInput("onRefusal: Hold, "+c.input+`policy: {rules: [{name: size, expression: "`+c.rule+`"}]}`).calm().want(ready, "PolicyViolation")
			small := w.setSpec(c.small).calm().want(ready, "Available").template()
			requireSame(t, small, w.command(ledger.Rollback, "2:1").calm().want(ready, "Available").template())
		})
	}
}

// forgetInputs rewrites the history as an earlier version stored it, without what the author wrote.
func (w *world) forgetInputs() *world {
	l, contents := w.ledger(), map[string]json.RawMessage{}
	for i := range l.Releases {
		r := &l.Releases[i]
		record := store.ParseRecord(string(store.FromWorkload(w.objects["workload"]).Content(r.Record)))
		record.Input = nil
		r.Record, r.Input, r.Source = store.Digest([]byte(record.String())), "", "earlier"
		contents[r.Record] = json.RawMessage(record.String())
	}
	text, _ := json.Marshal(contents)
	delete(w.objects, w.ledgerKey())
	w.objects["workload"] = store.Annotate(w.objects["workload"], map[string]string{ledger.Annotation: l.String(), store.AnnotationContents: string(text)})
	return w
}

func TestRuleJudgesAReleaseWhoseInputIsNotStored(t *testing.T) {
	w := platformKind(t, "image: a, size: large", sizes).setSpec("image: b, size: small").calm().setSpec("image: c, size: small").calm().forgetInputs()
	w.setInput("onRefusal: Hold, " + sizes + `policy: {rules: [{name: size, expression: "composite.spec.size != 'large'"}]}`).calm()
	requireSame(t, "c", w.command(ledger.Rollback, "3:1").calm().image("workload"))
	requireSame(t, "b", w.command(ledger.Rollback, "3:2").calm().image("workload"))
}

func TestRulesSeeTheFinalObjects(t *testing.T) {
	const rules = `hardening: Restricted, policy: {rules: [
		{name: images, expression: "pods.all(p, p.spec.containers.all(c, c.image == 'ours' && !c.securityContext.allowPrivilegeEscalation))"},
		{name: ports, expression: "objects.all(o, o.kind != 'Service' || o.spec.ports.all(p, p.port != 22))"}]}`
	guarded(t, "image: ours, port: 80, "+derived(""), rules).want(ready, "Available")
	for _, part := range []string{"{name: j, ", `"@daily", `, "inheritSidecars: true, ", "job: {"} {
		guarded(t, "image: ours, port: 80, "+strings.Replace(derived(""), part, part+"image: theirs, ", 1), rules).want(ready, "PolicyViolation", "images")
	}
	guarded(t, "image: ours, port: 80, extraServices: [{name: x, ports: [{port: 22}]}]", rules).want(ready, "PolicyViolation", "ports")
}

// patched reconciles with a later step that adds to every pod and Service.
func (w *world) patched() *world {
	add := func(key, item string, path ...string) {
		items := append([]*structpb.Value{}, wire.List(w.objects[key], path...)...)
		w.objects[key] = wire.With(w.objects[key], wire.ListOf(append(items, wire.Get(parse(w.t, "item: "+item), "item"))), path...)
	}
	for key, obj := range w.reconcile().objects {
		if kind := kinds.Of(obj); kind.RunsPods() {
			add(key, "{key: later}", kind.InTemplate("spec", "tolerations")...)
		} else if kind == kinds.Service {
			add(key, "192.0.2.1", "spec", "externalIPs")
		}
	}
	return w
}

func TestKeptObjectDoesNotTakeInLaterPatches(t *testing.T) {
	const rest = ", port: 80, jobs: [{name: migrate}], processes: [{name: p}], cronJobs: [{name: c, schedule: '@daily'}], config: [{name: c, data: {A: a}}]"
	for name, c := range map[string]struct{ spec, input string }{
		"a migration":                 {"image: b" + rest, ""},
		"enforced values that wait":   {"image: a" + rest, "enforced: {env: [{name: NEW}]}"},
		"hardening that waits":        {"image: a" + rest, "hardening: Restricted"},
		"a rule that nothing meets":   {"image: a" + rest, "policy: {rules: [{name: none, expression: 'size(pods) == 0'}]}"},
		"values that nothing can use": {"image: a" + rest, "enforced: {sidecars: [{name: app, image: x}]}"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "image: a"+rest)
			for range 5 {
				w.patched().succeed()
			}
			before := w.objects
			w.setSpec(c.spec).setInput("onRefusal: Hold, " + c.input)
			for range 4 {
				w.patched()
				for _, key := range []string{"workload", "process-p", "cronjob-c", "service"} {
					requireSame(t, wire.Get(before[key], "spec"), wire.Get(w.objects[key], "spec"))
				}
				for _, key := range w.keys("Job") {
					requireSame(t, 1, len(podOf(w.objects[key]).Spec.Tolerations))
				}
			}
			requireSame(t, false, w.ready())
		})
	}
}

func TestObjectWithoutARecordTakesInAPatchOnce(t *testing.T) {
	w := newWorld(t, "image: a").patched().succeed().patched()
	w.objects["workload"] = store.Annotate(w.objects["workload"], map[string]string{store.AnnotationRecord: ""})
	w.setSpec("image: ''").setInput("onRefusal: Hold").patched().patched().patched().patched()
	requireSame(t, 2, len(podOf(w.objects["workload"]).Spec.Tolerations))
}

// The API server refuses any change to a Job's pod.
func TestPatchedJobIsSentAsItWasOnceItIsRefused(t *testing.T) {
	w := newWorld(t, "image: a, pod: {tolerations: [{key: own}]}, jobs: [{name: migrate}]").patched().patched()
	key := w.newJob()
	applied := func() int {
		const managed = `[{manager: apiextensions.crossplane.io/composed/x, fieldsV1: {"f:metadata": {}, "f:spec": {}}}]`
		return len(podOf(w.edit(key, managed, "metadata", "managedFields").patched().objects[key]).Spec.Tolerations)
	}
	first := w.objects[key]
	requireSame(t, 3, applied()) // So far it may be a webhook's.
	w.objects[key] = first
	w.xr = w.set(w.xr, `[{type: Synced, status: "False", reason: ReconcileError, message: "Unsynced resources: `+key+`"}]`, "status", "conditions")
	requireSame(t, []int{2, 2, 2}, []int{applied(), applied(), applied()})
}
