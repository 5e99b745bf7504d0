package fn_test

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

func (w *world) mainContainer() *structpb.Struct {
	return wire.List(w.template(), "spec", "containers")[0].GetStructValue()
}

func (w *world) envFrom() string {
	var names []string
	for _, source := range wire.List(w.mainContainer(), "envFrom") {
		names = append(names, wire.String(source.GetStructValue(), "secretRef", "name"))
	}
	return strings.Join(names, " ")
}

func secretSource(name string) string { return fmt.Sprintf("envFrom: [{secretRef: {name: %s}}]", name) }

func boundSource(name string) string {
	return fmt.Sprintf(`{to: envFrom, expression: "[{'secretRef': {'name': '%s'}}]"}`, name)
}

// newClaim is the composite of the claim team-a/web, of a platform's own kind.
func newClaim(t tb, spec string) *world {
	w := newWorld(t, "")
	w.xr = parse(t, "apiVersion: example.com/v1, kind: XSite, metadata: {name: web-x1, uid: web-uid}")
	return w.setSpec("claimRef: {name: web, namespace: team-a}, " + spec)
}

// asFirstRecorded leaves the workload's record as it was before records held the author's input.
func (w *world) asFirstRecorded() *world {
	record := store.ParseRecord(wire.Annotation(w.objects["workload"], store.AnnotationRecord))
	record.Input = nil
	w.objects["workload"] = store.Annotate(w.objects["workload"], map[string]string{store.AnnotationRecord: record.String()})
	return w
}

func TestEnvFromAddsUp(t *testing.T) {
	bindings := "specFrom: Composite, bindings: [" + boundSource("one") + `, {to: envFrom, expression: "[]"}, ` + boundSource("two") + "]"
	for _, tc := range []struct{ spec, input, want string }{
		{"", bindings, "one two"},
		{"", bindings + ", defaults: {" + secretSource("default") + "}", "one two"},
		{secretSource("own"), bindings + ", enforced: {" + secretSource("enforced") + "}", "own one two enforced"},
		{secretSource("one"), bindings + ", enforced: {" + secretSource("one") + "}", "two one"},
		{secretSource("own"), "defaults: {" + secretSource("default") + "}", "own"},
		{secretSource("own"), "enforced: {envFrom: []}", ""},
	} {
		w := newWorld(t, "image: a, "+tc.spec).setInput(tc.input).settle()
		requireSame(t, tc.want, w.envFrom())
		// A hold builds the stored spec again.
		requireSame(t, tc.want, w.setSpec("image: a, port: 0").reconcile().want(ready, "InvalidSpec").envFrom())
	}
}

func TestEnvFromAddsUpWithTheNextRelease(t *testing.T) {
	input := "enforced: {" + secretSource("enforced") + "}"
	w := newWorld(t, "image: a").setInput(input).settle().asFirstRecorded().setSpec("image: a, " + secretSource("own"))
	for range 3 {
		requireSame(t, "enforced", w.settle().want(warningFree, "AwaitsNextRelease", "envFrom").envFrom())
	}
	requireSame(t, "enforced", w.setSpec("image: a, port: 0").reconcile().reconcile().envFrom())
	requireSame(t, "enforced", w.setSpec("image: a, "+secretSource("own")).settle().envFrom())
	requireSame(t, "other enforced", w.setSpec("image: a, "+secretSource("other")).settle().want(warningFree, "NoWarnings").envFrom())

	// A release of today takes its author's first source at once.
	w = newWorld(t, "image: a").setInput(input).settle()
	requireSame(t, "own enforced", w.setSpec("image: a, "+secretSource("own")).settle().envFrom())
}

func TestARetiredSourceOfEnvFromGoes(t *testing.T) {
	w := newWorld(t, "image: a, rollout: {history: 2}, "+secretSource("own")).setInput("enforced: {" + secretSource("old") + "}").settle().calm()
	w.setInput("specFrom: Composite, bindings: [{source: Context, from: missing, to: workingDir}], enforced: {" + secretSource("new") + "}")
	delete(w.objects, "workload") // It comes back from the stored spec.
	requireSame(t, "own new", w.reconcile().want(ready, "WaitingForValue").envFrom())
}

func TestBindingsReadAClaimsNameAndNamespace(t *testing.T) {
	const (
		image = "bindings: [{from: spec.image, to: image}"
		input = image + `, {from: metadata.namespace, to: "env[name=A].value"},
			{to: "env[name=B].value", expression: "composite.metadata.namespace + '/' + composite.spec.claimRef.name"}]`
		want = "[{name: A, value: team-a}, {name: B, value: team-a/web}]"
	)
	w := newClaim(t, "image: a").setInput(input + `, policy: {rules: [{name: r, expression: "composite.metadata.namespace == 'team-a'"}]}`).settle()
	w.wantField(w.mainContainer(), want, "env")

	w = newClaim(t, "image: a").setInput(image + "]").settle().setInput(input).settle()
	w.wantField(w.mainContainer(), want, "env")

	w = newClaim(t, "image: a").setInput(image + "]").settle().asFirstRecorded().setInput(input)
	for range 3 {
		w.wantField(w.settle().want(warningFree, "AwaitsNextRelease", "namespace").mainContainer(), "null", "env")
	}
	w.xr = w.set(w.xr, "b", "spec", "image")
	w.wantField(w.settle().want(warningFree, "NoWarnings").mainContainer(), want, "env")
}

func TestAnExpressionNeedsAllOfItsFieldsOrNone(t *testing.T) {
	const input = `defaults: {image: a}, bindings: [{to: jobs, %s
		expression: "[{'name': 'migrate', 'image': composite.spec.migrate.image, 'command': composite.spec.migrate.command}]"}]`
	strict, optional := fmt.Sprintf(input, ""), fmt.Sprintf(input, "optional: true,")
	requireSame(t, 1, len(newClaim(t, "migrate: {image: m, command: [m]}").setInput(strict).reconcile().keys("Job")))
	newClaim(t, "").setInput(strict).settle()
	for _, spec := range []string{"migrate: {image: m}", "migrate: {command: [m]}"} {
		w := newClaim(t, spec).setInput(optional).settle()
		before := w.template()
		w.setInput(strict).reconcile().want(ready, "InvalidSpec", "spec.migrate.image", "spec.migrate.command", "optional: true")
		requireSame(t, before, w.template())
	}
}

func TestBindingsCannotReadASecret(t *testing.T) {
	const secret = "apiVersion: v1, kind: Secret, metadata: {name: db, annotations: {copy: hunter2}}, data: {password: hunter2}, stringData: {user: hunter2}"
	bound := func(binding string) *world {
		w := newWorld(t, "image: a").setInput("specFrom: Composite, bindings: [{" + binding + "}]")
		w.objects["db"], w.objects["wrapped"] = parse(t, secret), parse(t, "kind: Object, status: {all: [{"+secret+"}]}")
		w.context = parse(t, "db: {"+secret+"}")
		return w.reconcile()
	}
	for _, binding := range []string{
		`source: Resource, resource: db, from: data.password, to: "env[name=P].value"`,
		`source: Resource, resource: db, from: data.later, optional: true, to: "env[name=P].value"`,
		`source: Resource, resource: db, from: stringData, to: "config[name=c].data"`,
		`source: Resource, resource: db, from: metadata.annotations.copy, to: workingDir`,
		`source: Resource, resource: db, from: metadata, to: pod`,
		`source: Resource, resource: wrapped, from: "status.all[0].data.password", to: workingDir`,
		`source: Resource, resource: wrapped, from: status, to: pod`,
		`source: Context, from: db.data.password, to: workingDir`,
	} {
		w := bound(binding).want(ready, "InvalidSpec", "secretKeyRef")
		if text := fmt.Sprint(w.response.GetDesired(), w.response.GetConditions(), w.response.GetResults()); strings.Contains(text, "hunter2") {
			t.Errorf("%s shows the password: %s", binding, text)
		}
	}
	w := bound(`source: Resource, resource: db, from: metadata.name, to: "envFrom[0].secretRef.name"`)
	requireSame(t, "db", w.envFrom())
}

func TestARenamedStepSaysWhatGoes(t *testing.T) {
	events := func(w *world) string { return fmt.Sprint(w.reconcile().response.GetResults()) }
	w := running(t, "image: a, port: 80").setInput("name: api")
	if said := events(w); !strings.Contains(said, "StepRenamed") || !strings.Contains(said, "Deployment web") {
		t.Errorf("got the events %s", said)
	}
	if said := events(w) + events(newWorld(t, "image: a")); strings.Contains(said, "StepRenamed") {
		t.Errorf("got the events %s", said)
	}
}
