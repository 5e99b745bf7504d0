package fn_test

import (
	"maps"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// platform returns a world for a kind that is not ours.
func platform(t tb, spec, input string) *world {
	w := newWorld(t, spec).setInput(input)
	w.xr = w.set(w.xr, "example.com/v1", "apiVersion")
	return w
}

const optionalStep = `when: composite.spec.database, defaults: {image: a, port: 80, routes: [{}], jobs: [{name: m}]}, specFrom: None, onRefusal: Hold`

func TestWhenSwitchesAStepOffAndOn(t *testing.T) {
	w := platform(t, "database: false", optionalStep+", status: [{from: url, to: status.url}, {from: reason, to: status.why}]").reconcile()
	requireSame(t, []any{true, 0, 0}, []any{w.ready(), len(w.objects), len(w.response.GetRequirements().GetResources())})

	w.setSpec("database: true").settle()
	requireSame(t, true, wire.Has(w.status(), "status", "url"))
	w.setSpec("database: 1").reconcile().want("Stalled", "InvalidSpec")

	w.setSpec("database: false").reconcile().want("Stalled", "NotStalled").want(applied, "Applied").want(warningFree, "NoWarnings")
	c := wire.Condition(w.xr, ready)
	requireSame(t, []string{"True", "SwitchedOff"}, []string{wire.String(c, "status"), wire.String(c, "reason")})
	w.wantField(w.status(), "{why: SwitchedOff}", "status")
	requireSame(t, []any{true, 0}, []any{w.ready(), len(w.objects)})

	requireSame(t, []string{"Deployment"}, []string{wire.String(w.setSpec("database: true").settle().objects["workload"], "kind")})
}

func TestWhenWithoutAResultDeletesNothing(t *testing.T) {
	for when, reason := range map[string]string{
		"composite.spec.gone":               "WaitingForValue",
		"composite.status.gone":             "WaitingForValue",
		"context.gone":                      "WaitingForValue",
		"resources.gone.status.up":          "WaitingForValue",
		"required.gone[0].data.up == 'yes'": "WaitingForValue",
		"!has(namespaceObject.metadata)":    "WaitingForValue",
		"composite.metadata.name":           "InvalidSpec",
		"1 / 0 == 1":                        "InvalidSpec",
		"composite.spec.":                   "InvalidInput",
	} {
		t.Run(when, func(t *testing.T) {
			w := platform(t, "database: true", optionalStep).settle()
			before := specs(w)
			w.setInput(strings.Replace(optionalStep, "composite.spec.database", `"`+when+`"`, 1)).reconcile().want(ready, reason).reconcile()
			requireSame(t, before, specs(w))
		})
	}
}

func TestWhenOnAFieldThatIsLeftOut(t *testing.T) {
	w := platform(t, "", optionalStep).reconcile()
	requireSame(t, []any{true, 0}, []any{w.ready(), len(w.objects)})
	platform(t, "", "when: composite.status.up, defaults: {image: a}").reconcile().want(ready, "WaitingForValue", "composite.status")
}

func TestReplaceDoesNotStrandAStepThatIsSwitchedOff(t *testing.T) {
	w := platform(t, "database: true", "when: composite.spec.database, specFrom: None, defaults: {workload: StatefulSet, image: a, port: 80}").settle()
	requireSame(t, 0, len(w.replace("database: false").reconcile().objects))
}

func TestNobodyWaitsForAStepThatIsOff(t *testing.T) {
	const input = `specFrom: Composite, waitFor: [db-workload, db-service], bindings: [
		{to: "env[A].value", expression: "resources['db-service'].metadata.name"},
		{to: "env[B].value", expression: "context['workload.fn.crossplane.io/db-workload'].serviceName"},
		{to: "env[C].value", source: Resource, resource: db-service, from: metadata.name},
		{to: "env[D].value", source: Context, from: "[workload.fn.crossplane.io/db-workload].name"}`
	db := platform(t, "database: true", "name: db, "+optionalStep).settle()
	live := db.objects
	after := func(rest string) *world {
		w := newWorld(t, "image: a").setInput(input + rest)
		w.earlier, w.context = db.response.GetDesired(), db.response.GetContext()
		maps.Copy(w.objects, live)
		return w.reconcile()
	}
	variables := func(w *world) int {
		return len(wire.List(wire.List(w.template(), "spec", "containers")[0].GetStructValue(), "env"))
	}
	requireSame(t, 4, variables(after("]")))

	db.setSpec("database: false").reconcile()
	requireSame(t, 0, variables(after("]"))) // Its objects are still observed.
	live = nil
	requireSame(t, 0, variables(after("]")))

	after(`, {to: port, expression: "resources['db-object-pool'].spec.port"}]`).want(ready, "Creating")
	after(`, {to: port, expression: "resources['db-service'].spec.port", optional: false}]`).want(ready, "WaitingForValue")
	for _, others := range []string{"db-bucket", "service", "db-config-workload"} {
		after(`, {to: port, expression: "resources['`+others+`'].spec.port"}]`).want(ready, "WaitingForValue", others)
	}
}

func TestStatusFromExpressions(t *testing.T) {
	w := platform(t, "image: a, parts: 2", `defaults: {port: 80}, bindings: [{from: spec.image, to: image}], status: [
		{to: status.db.host, expression: resources.database.status.host},
		{to: status.link, expression: "context['workload.fn.crossplane.io/workload'].url + '/docs'"},
		{to: status.shares, expression: "{'each': 10 / composite.spec.parts}"}]`)
	const link = `link: "http://web.team-a.svc:80/docs"`
	w.settle().want(warningFree, "NoWarnings").wantField(w.status(), "{"+link+", shares: {each: 5}}", "status")

	w.withDatabase("{host: db}", fnv1.Ready_READY_TRUE).setSpec("image: b, parts: 0").settle()
	w.want(warningFree, "StatusNotWritten", "input.status[2].expression", "status.shares", "division by zero")
	w.wantField(w.status(), "{"+link+", db: {host: db}}", "status")
	requireSame(t, "b", w.image("workload"))

	w.setInput("status: [{to: status.a}, {to: status.b, from: url, expression: '1'}, {to: status.c, expression: spec.image}]").reconcile()
	w.want(ready, "InvalidInput", "input.status[0].from", "input.status[1].expression", "input.status[2].expression")
}

func TestStatusRepeatsReadinessAsACondition(t *testing.T) {
	w := platform(t, "image: a", `bindings: [{from: spec.image, to: image}], status: [{from: ready, to: "status.conditions[type=Available]"}]`)
	w.settle().want("Available", "Available")
	w.setSpec("image: 'a b'").reconcile().want("Available", "InvalidSpec")

	w.setInput(`status: [{from: url, to: "status.conditions[type=Up]"}, {from: ready, to: "status.conditions[type=Stalled]"}]`).reconcile()
	w.want(ready, "InvalidInput", "input.status[0].from", "input.status[1].to")
}

func TestABrokenRuleIsNamedBesideAnInvalidSpec(t *testing.T) {
	w := platform(t, "size: 1", `bindings: [{from: spec.tag, to: image, format: "a:%s"}], policy: {warnOnly: [soft], rules: [
		{name: tag, expression: "composite.spec.size > 1", message: ask for more}, {name: soft, expression: "false"}, {name: late, expression: "spec.image != ''"}]}`)
	w.reconcile().want(ready, "PolicyViolation", "tag: ask for more; spec.image: Required")
	w.setSpec("size: 2").reconcile().want(ready, "InvalidSpec", "spec.image: Required")
}

func (w *world) inNamespace(labels string) *world {
	w.others = append(w.others[:0], parse(w.t, "apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {"+labels+"}}"))
	return w
}

func TestNamespaceObject(t *testing.T) {
	const input = `specFrom: Composite, onRefusal: Fail, bindings: [{to: pod.labels.tier, expression: namespaceObject.metadata.labels.tier}],
		policy: {rules: [{name: open, expression: "'open' in namespaceObject.metadata.labels"}]}`
	w := newWorld(t, everything).inNamespace("tier: gold, open: ''").withCRDs().setInput(input)
	w.settle().wantField(w.template(), "gold", "metadata", "labels", "tier")
	w.replace(everything).settle() // It takes the most lookups.

	w.setSpec("image: a").inNamespace("tier: gold").reconcile().want(ready, "PolicyViolation", "open")
	w.inNamespace("open: ''").reconcile().want(ready, "WaitingForValue", "namespaceObject.metadata.labels.tier")

	for _, selector := range newWorld(t, "image: a").setInput("when: 'true'").reconcile().response.GetRequirements().GetResources() {
		if selector.GetKind() == "Namespace" {
			t.Error("a step that does not read the Namespace asks for it")
		}
	}
}

func TestRequired(t *testing.T) {
	const secret = "apiVersion: v1, kind: Secret, metadata: {name: db, annotations: {copy: hunter2}}, data: {password: hunter2}"
	result := func(expression string) *world {
		w := newWorld(t, "image: a, reloadOn: [{kind: Secret, name: db}]").setSecret("YQ==")
		w.setInput(`status: [{to: status.x, expression: "` + expression + `"}]`).settle()
		maps.Copy(w.request.GetRequiredResources(), map[string]*fnv1.Resources{
			"region": {Items: []*fnv1.Resource{{Resource: parse(t, "kind: ConfigMap, data: {domain: example.com}")}}},
			"login":  {Items: []*fnv1.Resource{{Resource: parse(t, secret)}}},
			"none":   {},
		})
		w.response = w.call(w.request)
		if w.apply(); strings.Contains(w.response.String(), "hunter2") {
			t.Errorf("%s shows a Secret's data", expression)
		}
		return w
	}
	for expression, want := range map[string]string{
		"required.region[0].data.domain":    "example.com",
		"required.map(name, name)":          "[login, none, region]", // Not what the function has asked for itself.
		"size(required.none)":               "0",
		"required.login":                    "[{apiVersion: v1, kind: Secret, metadata: {name: db}}]",
		"'%s'.format([required]) == 'none'": "false",
	} {
		w := result(expression)
		w.wantField(w.status(), want, "status", "x")
	}
	result("required.login[0].data.password").want(warningFree, "StatusNotWritten", "cannot read a Secret's data")
}

func TestDataOutlastsAStepThatIsOff(t *testing.T) {
	const input = `specFrom: None, when: composite.spec.database, defaults: {image: a, port: 80` + allData + `},
		policy: {rules: [{name: a, expression: has(namespaceObject.metadata)}]}` // With this, it takes the most lookups.
	w := platform(t, "database: true", input).inCluster().calm()
	made := w.password()
	w.replace("database: true").calm()
	for _, spec := range []string{"database: false", ""} {
		requireSame(t, []any{true, dataKeys}, []any{w.setSpec(spec).reconcile().ready(), w.keys("")})
	}
	requireSame(t, made, w.setSpec("database: true").calm().want(ready, "Available").password())
}
