package resolve

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

func bindings(list string) string { return "defaults: {image: a}, bindings: [" + list + "]" }

func TestBindingPaths(t *testing.T) {
	run(t, map[string]scenario{
		"brackets hold keys with dots": {
			input: bindings(`{from: "metadata.labels[example.com/team]", to: "pod.labels['example.com/owner']"}`),
			want:  "image: a, pod: {labels: {example.com/owner: a}}",
		},
		"a source's item is picked by position, name or field": {
			input: bindings(`{from: "spec.items[1].v", to: "args[0]"}, {from: "spec.items[a].v", to: "args[1]"}, {from: "spec.items[v=two].name", to: "args[2]"}`),
			spec:  "items: [{name: a, v: one}, {name: b, v: two}]", want: "image: a, args: [two, one, b]",
		},
		"a picked item is edited if it exists, and else added": {
			input: `defaults: {image: a, env: [{name: A, value: a}, {name: B, value: b}]},
				bindings: [{from: spec.v, to: "env[name=A].value"}, {from: spec.v, to: "env[C].valueFrom.fieldRef.fieldPath"}]`,
			spec: "v: status.podIP",
			want: "image: a, env: [{name: A, value: status.podIP}, {name: B, value: b}, {name: C, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]",
		},
		"an added item's key gets its own type": {
			input: bindings(`{from: metadata.name, to: "ports[containerPort=80].name"}`), want: "image: a, ports: [{name: shop, containerPort: 80}]",
		},
		"a bound reference replaces the default value": {
			input: `defaults: {image: a, env: [{name: A, value: a}]},
				bindings: [{from: metadata.name, to: "env[A].valueFrom.secretKeyRef.name"}, {from: spec.key, to: "env[A].valueFrom.secretKeyRef.key"}]`,
			spec: "key: k", want: "image: a, env: [{name: A, valueFrom: {secretKeyRef: {name: shop, key: k}}}]",
		},
		"objects and lists merge with what is there": {
			input: "defaults: {image: a, env: [{name: A}], labels: {a: a}}, bindings: [{from: spec.vars, to: env}, {from: metadata.labels, to: labels}]",
			spec:  "vars: [{name: B}]", want: "image: a, env: [{name: A}, {name: B}], labels: {a: a, example.com/team: a}",
		},
		"the later binding wins, if it has a value": {
			input: bindings("{from: spec.one, to: image}, {from: spec.two, to: image}, {from: spec.three, to: image}"), spec: "one: b, two: c", want: "image: c",
		},
		"a position past the end leaves no gap": {
			input: bindings(`{from: metadata.name, to: "args[1]"}`), errs: []string{`input.bindings[0].to: Invalid value: "args[1]": the list is shorter`},
		},
	})
}

func TestBindingValues(t *testing.T) {
	run(t, map[string]scenario{
		"numbers and text convert as the target needs": {
			input: bindings(`{from: spec.big, to: "env[A].value"}, {from: spec.text, to: port}, {from: spec.text, to: readinessProbe.tcpSocket.port},
				{from: spec.flag, to: tty}, {from: spec.half, to: resources.limits.cpu}`),
			spec: "big: 10000000, text: '80', flag: 'true', half: 0.5",
			want: "image: a, env: [{name: A, value: '10000000'}], port: 80, readinessProbe: {tcpSocket: {port: 80}}, tty: true, resources: {limits: {cpu: 500m}}",
		},
		"zero and false are values": {
			input: "defaults: {image: a, replicas: 2, tty: true}, bindings: [{from: spec.count, to: replicas}, {from: spec.flag, to: tty}]",
			spec:  "count: 0, flag: false", want: "image: a, replicas: 0",
		},
		"a format fills each slot, and the value is not read as a format": {
			input: bindings(`{from: spec.v, to: "args[0]", format: "%s:%s 100%% %%s"}`), spec: "v: '%d'", want: "image: a, args: ['%d:%d 100% %s']",
		},
		"a number can be formatted": {
			input: bindings(`{from: spec.v, to: resources.limits.memory, format: "%dMi"}`), spec: "v: 64", want: "image: a, resources: {limits: {memory: 64Mi}}",
		},
		"an object cannot": {
			input: bindings(`{from: metadata, to: image, format: "%s"}`), errs: []string{
				`input.bindings[0].format: Invalid value: "%s": metadata holds a list or an object`,
			},
		},
		"a value of the wrong type is not quoted": {
			input: bindings("{from: spec.v, to: replicas}"), spec: "v: hunter2", errs: []string{"spec.replicas: Invalid value: must be a whole number, not text"},
		},
	})
}

func TestMissingValues(t *testing.T) {
	const host = `{source: Resource, resource: database, from: status.host, to: "env[HOST].value"}`
	const region = `{source: Context, from: "[apiextensions.crossplane.io/environment].region", to: labels.region}`
	waitsForHost := []string{`status.host of resource "database"`}
	run(t, map[string]scenario{
		"values that are there are bound": {
			input: bindings(host + "," + region), database: "status: {host: db}", context: "apiextensions.crossplane.io/environment: {region: eu}",
			want: "image: a, env: [{name: HOST, value: db}], labels: {region: eu}",
		},
		"everything that is missing is named": {
			input:   bindings(host + "," + region),
			missing: append(waitsForHost, "[apiextensions.crossplane.io/environment].region in the pipeline's context"),
		},
		"a blanked field is missing":          {input: bindings(host), database: "status: {host: ''}", missing: waitsForHost},
		"a null field is missing":             {input: bindings(host), database: "status: {host: null}", missing: waitsForHost},
		"a path through text leads nowhere":   {input: bindings(host), database: "status: up", missing: waitsForHost},
		"the composite's fields are optional": {input: bindings("{from: spec.image, to: image}"), want: "image: a"},
		"the composite's field can be required": {
			input: bindings("{from: spec.image, to: image, optional: false}"), missing: []string{"spec.image of the composite"},
		},
		"another source can be optional": {input: bindings("{source: Context, from: image, to: image, optional: true}"), want: "image: a"},
		"a spec that lacks a value is not yet invalid": {
			input: "bindings: [{source: Context, from: image, to: image}]", missing: []string{"image in the pipeline's context"},
		},
	})
}

func TestNothingLeavesTheNamespace(t *testing.T) {
	scenarios := map[string]scenario{
		"a volume's data": {
			input: `defaults: {image: a, workload: StatefulSet, storage: [{name: d, size: 1Gi, dataSourceRef: {kind: PersistentVolumeClaim, name: d}}]},
				bindings: [{from: spec.v, to: "storage[d].dataSourceRef.namespace"}]`,
			spec: "v: other", errs: []string{"spec.storage[0].dataSourceRef.namespace: Forbidden"},
		},
		"a whole object": {
			input: bindings("{from: spec.v, to: service}"), spec: "v: {enabled: false, namespace: other}",
			errs: []string{"spec.service.namespace: Forbidden"},
		},
	}
	for _, to := range []string{
		"namespace", "metadata.namespace", "pod.namespace", "service.namespace",
		"routes[0].namespace", "reloadOn[0].namespace", "monitoring.namespaceSelector",
	} {
		scenarios[to] = scenario{input: bindings(`{from: metadata.name, to: "` + to + `"}`), errs: []string{"input.bindings[0].to: Invalid value"}}
	}
	run(t, scenarios)
}

// A new Kubernetes can add a field that names a namespace. Someone must then decide whether to refuse it.
func TestFieldsThatNameANamespace(t *testing.T) {
	found := map[string]bool{}
	var walk func(reflect.Type)
	walk = func(t reflect.Type) {
		if t = wire.Deref(t); t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
			walk(t.Elem())
		} else if schema := wire.SchemaOf(t); schema != nil {
			for _, f := range schema.Fields {
				if strings.HasPrefix(f.Name, "namespace") {
					found[t.Name()+"."+f.Name] = true
				}
				walk(f.Type)
			}
		}
	}
	walk(specType)
	want := map[string]bool{
		"GatewayRef.namespace":                true, // The Gateway decides who may attach.
		"NetworkPolicyPeer.namespaceSelector": true, // These three only select.
		"PodAffinityTerm.namespaces":          true,
		"PodAffinityTerm.namespaceSelector":   true,
		"TypedObjectReference.namespace":      true, // Refused in storage; in an ephemeral volume it needs a ReferenceGrant.
		"ManifestMetadata.namespace":          true, // Refused unless it is the App's own.
		"ObjectMeta.namespace":                true, // Of an ephemeral volume's template, where the API server refuses it.
	}
	if diff := cmp.Diff(want, found); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
