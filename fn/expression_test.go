package fn_test

import (
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

// grammar has the forms of an expression by its type. <type> stands for another expression, and the first forms end it.
var grammar = map[string][]string{
	"map": {
		"composite.metadata.labels", "context.settings", "{'z': 'a', 'y': 'b', 'x': 'c', 'w': 'd'}",
		"url('https://a/?d=1&b=2&a=3&c=4').getQuery().transformMap(k, v, v[0])",
		"<map>.transformMap(k, v, v + <text>)", "<map>.transformMapEntry(k, v, {k + 'x': v, k + 'y': k})", "<list>.transformMapEntry(i, v, <map>)",
		"(<text> < <text> ? <map> : <map>)",
	},
	"list": {
		"['a', 'b']", "composite.metadata.labels.map(k, k)", "context.settings.transformList(k, v, v)",
		"<map>.map(k, k)", "<map>.filter(k, k != <text>)", "<map>.transformList(k, v, k + v)", "(<list> + <list>)", "<list>.distinct()",
		"<list>.map(i, <list>).flatten()", "<list>.sortBy(i, size(i))",
	},
	"text": {
		"composite.metadata.name", "resources.database.status.host", "context.settings.a",
		"<list>.join('-')", "<list>[0]", "'%s'.format([<map>])", "string(size(<map>))", "<map>.b",
		"string(<map>.exists(k, context.settings[k] == 'none'))", "string(<map>.all(k, int(k) > 0))",
	},
}

func randomExpression(t *rapid.T, kind string, depth int) string {
	forms := grammar[kind]
	if depth == 0 {
		forms = forms[:3]
	}
	text := rapid.SampledFrom(forms).Draw(t, kind)
	for _, part := range []string{"map", "list", "text"} {
		for strings.Contains(text, "<"+part+">") {
			text = strings.Replace(text, "<"+part+">", randomExpression(t, part, depth-1), 1)
		}
	}
	return text
}

func worldWithExpressions(t *rapid.T, bindings string) *world {
	w := newWorld(t, "image: a, port: 80").withDatabase("{host: db, port: 5432, ips: [192.0.2.1]}", fnv1.Ready_READY_TRUE)
	w.xr = w.set(w.xr, "{a: one, b: two, c: three, d: four, e: five}", "metadata", "labels")
	w.context = parse(t, "settings: {a: v, b: w, c: x, d: y2, e: z}, public: true, domain: example.com, size: small")
	return w.setInput("specFrom: Composite, bindings: [" + bindings + "]")
}

func TestSameBytesWhateverTheExpressions(t *testing.T) {
	composed := 0
	rapid.Check(t, func(t *rapid.T) {
		w := worldWithExpressions(t, fmt.Sprintf(`{to: args, expression: %s}, {to: "env[A].value", expression: %s}, {to: pod.annotations, expression: %s}`,
			strconv.Quote(randomExpression(t, "list", 3)), strconv.Quote(randomExpression(t, "text", 2)), strconv.Quote(randomExpression(t, "map", 2)))).reconcile()
		if c := wire.Condition(w.xr, ready); wire.String(c, "reason") == "InvalidInput" {
			t.Fatalf("the grammar is wrong: %s", wire.String(c, "message"))
		}
		if w.objects["workload"] != nil {
			composed++
		}
		for range 5 {
			if again := w.call(proto.CloneOf(w.request)); encoded(t, again) != encoded(t, w.response) {
				requireSame(t, w.response, again)
				t.Fatalf("the bytes differ")
			}
		}
	})
	if composed == 0 {
		t.Error("no expression gave a workload")
	}
}

func TestValueThatGoesMissingWithdrawsNothing(t *testing.T) {
	bindings := []string{
		`{to: routes, when: context.public, expression: "[{'host': composite.metadata.name + '.' + context.domain}]"}`,
		`{to: routes, when: "composite.spec.public || context.public", expression: "[{'host': 'a.example.com'}]"}`,
		`{to: config, expression: "[{'name': 'vars', 'data': context.settings}]"}`,
		`{to: extraServices, expression: "context.settings.map(k, {'name': 'extra-' + k})"}`,
		`{to: "env[URL].value", expression: "'%s:%d'.format([resources.database.status.host, resources.database.status.port])"}`,
		`{to: "env[IP].value", expression: "resources.database.status.ips[0]"}`,
		`{to: "env[FIRST].value", expression: "resources.database.status.ips.filter(ip, isIP(ip))[0]"}`,
		`{to: disruptionBudget, source: Context, from: size, map: {small: {maxUnavailable: 1}}}`,
		`{to: "env[NAME].value", from: metadata.name, when: "resources.database.status.port > 0"}`,
	}
	losses := []func(w *world, as string){
		func(w *world, _ string) { w.context = nil },
		func(w *world, _ string) { delete(w.objects, "database") },
		func(w *world, _ string) { w.edit("database", "[]", "status", "ips") },
		func(w *world, as string) { w.edit("database", as, "status") },
	}
	for _, key := range []string{"public", "domain", "settings", "size"} {
		losses = append(losses, func(w *world, as string) { w.context = w.set(w.context, as, key) })
	}
	for _, key := range []string{"host", "port", "ips"} {
		losses = append(losses, func(w *world, as string) { w.edit("database", as, "status", key) })
	}
	rapid.Check(t, func(t *rapid.T) {
		w := worldWithExpressions(t, strings.Join(rapid.SliceOfNDistinct(rapid.SampledFrom(bindings), 1, 4, rapid.ID).Draw(t, "bindings"), ", ")).settle()
		before := maps.Clone(w.objects)
		delete(before, "database")
		for range 3 {
			losses[rapid.IntRange(0, len(losses)-1).Draw(t, "loss")](w, rapid.SampledFrom([]string{"null", `""`}).Draw(t, "as"))
			if w.reconcile().fatal() != "" {
				t.Fatalf("a missing value is a fault: %s", w.fatal())
			}
			for key, obj := range before {
				requireSame(t, wire.Get(obj, "spec"), wire.Get(w.objects[key], "spec"))
				requireSame(t, wire.Get(obj, "data"), wire.Get(w.objects[key], "data"))
			}
		}
	})
}

func TestExpressionsAndGuardrails(t *testing.T) {
	w := newWorld(t, "image: a")
	w.setInput(`bindings: [{to: image, expression: "composite.spec.image +"}]`).reconcile().want(ready, "InvalidInput", "input.bindings[0].expression", "at 1:23")
	w.setInput(`bindings: [{to: image, from: spec.image, map: {b: c, d: e}}]`).reconcile().want(ready, "InvalidSpec", "spec.image", `"b", "d"`)
	w.setInput(`bindings: [{to: args, expression: "lists.range(9999).map(i, lists.range(9999).map(j, 'a'))"}]`)
	w.reconcile().want(ready, "InvalidSpec", "cost limit")
	w.setInput(`policy: {allowedRegistries: [ghcr.io]}, bindings: [{to: image, expression: "'quay.io/' + composite.spec.image"}]`).
		reconcile().want(ready, "PolicyViolation", "allowedRegistries")
	requireSame(t, 0, len(w.objects))
}

func TestPolicyRules(t *testing.T) {
	const rules = `rules: [{name: owner, expression: "has(spec.labels) && 'team' in spec.labels", message: set the label team}]`
	w := running(t, "image: a")
	before := w.template()
	w.setSpec("image: b").setInput("policy: {"+rules+"}").reconcile().want(ready, "PolicyViolation", "owner: set the label team")
	requireSame(t, before, w.template())
	w.setInput("policy: {warnOnly: [owner], "+rules+"}").settle().want(warningFree, "PolicyWarning", "owner: set the label team")
	w.setSpec("image: b, labels: {team: a}").setInput("policy: {"+rules+"}").settle().want(warningFree, "NoWarnings")
}

// platformKind is a composite of a kind that only bindings read.
func platformKind(t tb, spec, input string) *world {
	w := newWorld(t, spec).setInput("onRefusal: Hold, " + input)
	w.xr = w.set(w.xr, "example.com/v1", "apiVersion")
	return w.calm().want(ready, "Available")
}

func TestItemThatLacksAFieldWithdrawsNothing(t *testing.T) {
	w := platformKind(t, "workers: [{name: a, count: 1}]",
		`defaults: {image: a}, bindings: [{to: processes, expression: "composite.spec.workers.map(w, {'name': w.name, 'replicas': w.count})"}]`)
	w.setSpec("workers: [{name: a, count: 1}, {name: b}]").calm().want(ready, "InvalidSpec", "composite.spec.workers[*].count is missing")
	requireSame(t, []string{"process-a", "workload"}, w.keys("Deployment"))
	requireSame(t, []string{"workload"}, w.setSpec("").calm().want(ready, "Available").keys("Deployment"))
}

func TestRuleOnTheCompositeLeavesTheRunningReleaseInCare(t *testing.T) {
	w := platformKind(t, "image: 'a:1', size: small", `defaults: {rollout: {history: 3}}, bindings: [{from: spec.image, to: image}],
		policy: {rules: [{name: size, expression: "composite.spec.size != 'large'"}]}`)
	w.setSpec("image: 'a:2', size: small").calm().setSpec("image: 'a:3', size: large").calm().want(ready, "PolicyViolation")
	delete(w.objects, "workload")
	requireSame(t, "a:2", w.calm().image("workload"))
	requireSame(t, "a:1", w.command(ledger.Rollback, "2").calm().image("workload"))
}

func TestEditOfABindingLeavesARollback(t *testing.T) {
	for _, binding := range []string{
		`{from: spec.size, to: "env[A].value", map: {small: VALUE}}`,
		`{from: spec.size, to: "env[A].value", format: "%s-VALUE"}`,
		`{to: "env[A].value", expression: "composite.spec.size + 'VALUE'"}`,
		`{to: "env[A].value", when: "composite.spec.size == 'small'", expression: "'VALUE'"}`,
		`{from: spec.size, to: "env[VALUE].value"}`,
	} {
		input := func(value string) string {
			return "defaults: {image: a" + rollsBack + "}, bindings: [{from: spec.run, to: command}, {from: spec.count, to: replicas}, " +
				strings.ReplaceAll(binding, "VALUE", value) + "]"
		}
		fails := func(w *world) *world { return w.reconcile().missDeadline().calm().want(ready, "RolledBack") }

		w := fails(platformKind(t, "size: small, run: [good]", input("one")).setSpec("size: small, run: [bad]"))
		w.setSpec("size: small, run: [bad], count: 2").calm()
		w.setInput(input("two")).calm().want(ready, "RolledBack")
		w.setSpec("size: small, run: [fixed], count: 2").calm().want(ready, "Available")

		// Where the platform's own change failed, its next one is tried.
		w = fails(platformKind(t, "size: small", input("one")).setInput(input("bad")))
		w.setSpec("size: small, count: 2").calm()
		w.setInput(input("two")).calm().want(ready, "Available")
	}
}
