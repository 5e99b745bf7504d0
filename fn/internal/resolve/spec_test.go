package resolve

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
)

func TestLayers(t *testing.T) {
	run(t, map[string]scenario{
		"without an input the composite's spec is the App spec": {spec: "image: a, port: 80", want: "image: a, port: 80"},
		"each layer overrides those before it": {
			input: `specFrom: Composite,
				defaults: {image: a, labels: {one: defaults, two: defaults, three: defaults, four: defaults}},
				bindings: [{from: metadata.name, to: labels.three}, {from: metadata.name, to: labels.four}],
				enforced: {labels: {four: enforced}}`,
			spec: "labels: {two: spec, three: spec, four: spec}",
			want: "image: a, labels: {one: defaults, two: spec, three: shop, four: enforced}",
		},
		"with bindings the composite's spec is not read": {
			input: "bindings: [{from: spec.picture, to: image}]", spec: "picture: a, replicas: 9", want: "image: a",
		},
		"specFrom None ignores the composite": {input: "specFrom: None, defaults: {image: a}", spec: "image: b", want: "image: a"},
		"Crossplane's own fields are not the App's": {
			spec: "image: a, crossplane: {}, claimRef: {name: x}, compositionRef: {name: x}, resourceRefs: [], compositionUpdatePolicy: Manual", want: "image: a",
		},
		"another XRD may have fields for other steps": {apiVersion: "example.com/v1", spec: "image: a, database: {size: 1}", want: "image: a"},
		"in our own kinds an unknown field is a typo": {
			spec: "image: a, replica: 2", errs: []string{`spec.replica: Forbidden: unknown field: did you mean "replicas"?`},
		},
		"a named step sets the composite's workloadName apart": {
			input: "name: worker", spec: "image: a, workloadName: shop", want: "image: a, workloadName: worker-shop",
		},
		"every fault of a spec is reported at once, and once": {
			spec: "image: 1, port: 0, schedule: '@daily', imagePullPolicy: Sometimes",
			errs: []string{
				"spec.image: Invalid value: must be text", "spec.schedule: Forbidden: a Deployment has no",
				"spec.imagePullPolicy: Unsupported", "spec.port: Invalid",
			},
		},
	})
}

func TestSpecFromContext(t *testing.T) {
	run(t, map[string]scenario{
		"an earlier step's spec lies between defaults and enforced values": {
			input:   "specFrom: Context, defaults: {image: a, port: 80}, enforced: {replicas: 2}",
			context: "workload.fn.crossplane.io/spec: {image: b, replicas: 5}", spec: "image: c",
			want: "image: b, port: 80, replicas: 2",
		},
		"a named step has its own key": {
			input:   "specFrom: Context, name: web",
			context: "workload.fn.crossplane.io/spec: {image: a}, workload.fn.crossplane.io/web-spec: {image: b}", want: "image: b",
		},
		"the key can be chosen": {input: "specFrom: Context, contextKey: example.com/app", context: "example.com/app: {image: a}", want: "image: a"},
		"the step waits for the spec, though the defaults would do": {
			input:   "specFrom: Context, defaults: {image: a}",
			missing: []string{`an App spec under the key "workload.fn.crossplane.io/spec" of the pipeline's context`},
		},
		"text is no spec": {
			input: "specFrom: Context", context: "workload.fn.crossplane.io/spec: 'image: a'",
			errs: []string{"context[workload.fn.crossplane.io/spec]: Invalid value: must be an object"},
		},
		"a typo is an error on any XRD": {
			input: "specFrom: Context", apiVersion: "example.com/v1", context: "workload.fn.crossplane.io/spec: {image: a, prot: 80}",
			errs: []string{"spec.prot: Forbidden: unknown field"},
		},
	})
}

func TestKinds(t *testing.T) {
	const platform = "defaults: {replicas: 2, service: {type: NodePort}, rollout: {progressDeadlineSeconds: 60, minReadySeconds: 5}}, " +
		"enforced: {disruptionBudget: {}}"
	run(t, map[string]scenario{
		"a CronJob gets none of the platform's values that it lacks": {
			input: platform, spec: "image: a, workload: CronJob, schedule: '@daily'", want: "image: a, workload: CronJob, schedule: '@daily'",
		},
		"a DaemonSet gets the rest": {
			input: platform, spec: "image: a, port: 80, workload: DaemonSet",
			want: "image: a, port: 80, workload: DaemonSet, service: {type: NodePort}, rollout: {minReadySeconds: 5}, disruptionBudget: {}",
		},
		"the kind may come from a binding": {
			input: "defaults: {image: a, replicas: 2}, bindings: [{from: spec.kind, to: workload}]", spec: "kind: DaemonSet", want: "image: a, workload: DaemonSet",
		},
		"the kind may be enforced": {
			input: "defaults: {replicas: 2}, enforced: {workload: DaemonSet}", spec: "image: a", want: "image: a, workload: DaemonSet",
		},
		"what the App itself wrote is never dropped silently": {
			spec: "image: a, workload: DaemonSet, replicas: 2, rollout: {strategy: {type: Recreate}}",
			errs: []string{"spec.replicas: Forbidden: a DaemonSet has no such setting", "spec.rollout.strategy.type: Forbidden: a DaemonSet has no Recreate"},
		},
	})
}

func TestWrittenKeepsZeroValues(t *testing.T) {
	spec, _, errs := scenario{
		input: "defaults: {tty: true, replicas: 3, args: [a]}, enforced: {pod: {hostNetwork: false}}",
		spec:  "image: a, tty: false, replicas: 0, args: [], pod: {hostNetwork: true}",
	}.resolve(t)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	want := parse(t, "image: a, tty: false, replicas: 0, args: [], pod: {hostNetwork: false}")
	if diff := cmp.Diff(want.AsMap(), spec.Written.AsMap()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTenantHasOnlyWhatTheAuthorWroteAndTheStepReads(t *testing.T) {
	spec, _, errs := scenario{
		input: `specFrom: Composite, defaults: {port: 80, args: [a]}, enforced: {tty: true},
			bindings: [{from: metadata.name, to: labels.app}, {source: Context, from: region, to: labels.region}, {from: spec.image, to: "args[1]"},
				{when: "has(composite.spec.password)", expression: "composite.spec.?size.orValue('s') + composite.metadata.labels['example.com/team']", to: workingDir}]`,
		spec: "image: a, password: hunter2, token: secret", context: "region: eu", apiVersion: "example.com/v1",
	}.resolve(t)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	fields := parse(t, `spec/image: a, "spec/password?": true, spec/size: null, "metadata/labels/example.com%2Fteam": a`)
	if !proto.Equal(parse(t, "image: a"), spec.Tenant.Spec) || !proto.Equal(fields, spec.Tenant.Fields) {
		t.Errorf("got %v, want the image and %v", spec.Tenant, fields)
	}
}
