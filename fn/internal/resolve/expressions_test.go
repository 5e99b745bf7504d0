package resolve

import (
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
)

func TestMap(t *testing.T) {
	sizes := bindings("{from: spec.size, to: resources, map: {small: {limits: {memory: 128Mi}}, large: {limits: {memory: 2Gi}}, none: null}}")
	run(t, map[string]scenario{
		"a key gives its entry":        {input: sizes, spec: "size: large", want: "image: a, resources: {limits: {memory: 2Gi}}"},
		"a null entry sets nothing":    {input: sizes, spec: "size: none", want: "image: a"},
		"a missing value sets nothing": {input: sizes, want: "image: a"},
		"an unknown key lists the keys": {
			input: sizes, spec: "size: huge", errs: []string{`spec.size: Unsupported value: "huge": supported values: "large", "none", "small"`},
		},
		"a list is no key": {input: sizes, spec: "size: [small]", errs: []string{`spec.size: Unsupported value: supported values: "large"`}},
		"numbers and booleans match by their text": {
			input: bindings(`{from: spec.tier, to: replicas, map: {"1": 2}}, {from: spec.ha, to: "env[A].value", map: {"true": 3}}`),
			spec:  "tier: 1, ha: true", want: "image: a, replicas: 2, env: [{name: A, value: '3'}]",
		},
		"an expression's result is looked up, and then formatted": {
			input: bindings(`{expression: "composite.spec.count > 1", map: {"true": 512, "false": 64}, format: "%dMi", to: resources.limits.memory}`),
			spec:  "count: 2", want: "image: a, resources: {limits: {memory: 512Mi}}",
		},
		"another resource's value is not shown": {
			input: bindings("{source: Resource, resource: database, from: data.key, to: image, map: {a: b}}"), database: "data: {key: hunter2}",
			errs: []string{`input.bindings[0].map: Unsupported value: supported values: "a"`},
		},
		"an entry that no App has picked is checked": {
			input: bindings("{from: spec.size, to: resources, map: {small: {limts: {}}}}"), errs: []string{"input.bindings[0].map[small].limts: Forbidden"},
		},
		"a map needs entries": {input: bindings("{from: spec.size, to: image, map: [a]}"), errs: []string{"input.bindings[0].map: Required value"}},
	})
}

func TestWhenAndExpression(t *testing.T) {
	route := bindings(`{to: "env[HOST].value", when: composite.spec.public, expression: "composite.metadata.name + '.' + context.domain"}`)
	run(t, map[string]scenario{
		"true applies the binding": {
			input: route, spec: "public: true", context: "domain: example.com",
			want: "image: a, env: [{name: HOST, value: shop.example.com}]",
		},
		"false waits for nothing":             {input: route, spec: "public: false", want: "image: a"},
		"the composite's values are optional": {input: route, want: "image: a"},
		"the context's values are awaited":    {input: route, spec: "public: true", missing: []string{"context.domain"}},
		"a condition's values are awaited": {
			input: bindings("{from: spec.v, to: image, when: resources.database.status.up}"), missing: []string{"resources.database"},
		},
		"optional decides otherwise": {
			input:   bindings("{to: image, expression: context.image, optional: true}, {to: image, expression: composite.spec.image, optional: false}"),
			missing: []string{"composite.spec.image"},
		},
		"a condition that an item lacks a field for is false": {
			input: bindings(`{to: image, when: "composite.spec.all.exists(i, i.gpu)", expression: "'b'"}`), spec: "all: [{}]", want: "image: a",
		},
		"null sets nothing": {input: bindings("{to: image, expression: 'null'}"), want: "image: a"},
		"a required null is awaited": {
			input:   bindings("{to: image, expression: 'context.?image', optional: false}"),
			missing: []string{"a result from input.bindings[0].expression"},
		},
		"they combine with the App's own spec": {
			input: `specFrom: Composite, bindings: [{to: replicas, expression: "composite.spec.zones * 2"}, {to: env, expression: "[{'name': 'B'}]"}]`,
			spec:  "image: a, zones: 2, env: [{name: A}]", apiVersion: "example.com/v1", want: "image: a, replicas: 4, env: [{name: A}, {name: B}]",
		},
		"enforced values win": {input: "enforced: {image: c}, " + bindings(`{to: image, expression: "'b'"}`), want: "image: c"},
		"a result cannot name a namespace": {
			input: bindings(`{to: service, expression: "{'enabled': false, 'namespace': 'other'}"}`), errs: []string{"spec.service.namespace: Forbidden"},
		},
		"a Secret's data cannot be read": {
			input: bindings("{to: image, expression: resources.database.data.key}"), database: "apiVersion: v1, kind: Secret, data: {key: a}",
			errs: []string{"input.bindings[0].expression: Invalid value: for image: at 1:19: an expression cannot read a Secret's data"},
		},
		"a condition must be true or false": {
			input: route, spec: "public: 'no'", errs: []string{"input.bindings[0].when: Invalid value: for env[HOST].value: must give true or false, not string"},
		},
		"all faults show, each with its binding and position": {
			input: bindings(`{to: image}, {to: image, from: a, expression: "1"},
				{to: image, source: Context, expression: "1"}, {to: image, when: "1", expression: "1 +"}`),
			errs: []string{
				"input.bindings[1].expression: Forbidden", "input.bindings[2].source: Forbidden", "input.bindings[0].from: Required value",
				`input.bindings[3].when: Invalid value: "1": must give true or false`, `input.bindings[3].expression: Invalid value: "1 +": at 1:4: Syntax error`,
			},
		},
		"an expression has a greatest length": {
			input: bindings("{to: image, expression: " + strings.Repeat("a", 4097) + "}"), errs: []string{"input.bindings[0].expression: Too long"},
		},
		"an input has a greatest number of them": {
			input: bindings(strings.Repeat("{to: image, expression: a},", 201)), errs: []string{"input: Forbidden: has 201 expressions"},
		},
		"a rule is compiled with the input": {
			input: "policy: {rules: [{name: a, expression: 'spec.'}]}", errs: []string{`input.policy.rules[0].expression: Invalid value: "spec.": at 1:6`},
		},
	})
}

func TestCheckRules(t *testing.T) {
	in, errs := ReadInput(parse(t, `enforced: {labels: {tier: gold}}, policy: {warnOnly: [small], rules: [
		{name: owner, expression: "has(spec.labels) && 'team' in spec.labels", message: set the label team},
		{name: gold, expression: "spec.labels.tier == 'gold'"},
		{name: small, expression: "quantity(spec.resources.limits.cpu).isLessThan(quantity('2'))", message: use less CPU},
		{name: pairs, expression: "composite.metadata.namespace != 'prod' || spec.replicas > 1"}]}`))
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	c := call.New(&fnv1.RunFunctionRequest{
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: parse(t, "metadata: {namespace: prod}")}},
	}, time.Time{}, logging.NewNopLogger())
	const pairs = "pairs: the spec must meet composite.metadata.namespace != 'prod' || spec.replicas > 1"
	for written, want := range map[string][2][]string{
		"labels: {team: a}, replicas: 2, resources: {limits: {cpu: 1}}": {},
		"replicas: 1, resources: {limits: {cpu: 2}}":                    {{"owner: set the label team", pairs}, {"small: use less CPU"}},
		"labels: {team: a}": {
			{pairs + " (the rule cannot be evaluated: spec.replicas is missing)"},
			{"small: use less CPU (the rule cannot be evaluated: spec.resources is missing)"},
		},
	} {
		spec, errs := in.Complete(parse(t, "image: a, "+written))
		if len(errs) > 0 {
			t.Fatal(errs)
		}
		denied, warned := in.CheckRules(c, spec, func() []*structpb.Struct { return nil })
		if diff := cmp.Diff(want, [2][]string{denied, warned}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", written, diff)
		}
	}
}
