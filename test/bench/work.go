//go:build linux

package main

import (
	"embed"
	"fmt"
	"os"

	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/input/v1beta1"
)

type object = map[string]any

// A work is a composite, its step's input, and the number of pods that exist.
type work struct {
	name      string
	composite object
	input     object
	pods      int
}

func plainApp() work {
	return work{name: "App", composite: composite("App", object{"image": "registry.example.com/shop/web:1.4.2", "port": 8080, "replicas": 3})}
}

func fullApp() work {
	return work{name: "App with every feature", composite: composite("App", fixture("every-feature.yaml"))}
}

func appWithVariables(n int) work {
	return appWith("env", n, "{name: SETTING_%[1]d, value: value-of-setting-%[1]d}")
}

func appWithContainers(n int) work {
	return appWith("sidecars", n, `{name: helper-%[1]d, image: "registry.example.com/helper:1", args: [--shard=%[1]d],
		env: [{name: SHARD, value: "%[1]d"}], resources: {requests: {cpu: 10m, memory: 16Mi}}}`)
}

func appWithObjects(n int) work {
	w := appWith("objects", n, `{name: rules-%[1]d, manifest: {apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, spec: {groups: [{name: shop,
		rules: [{alert: Errors%[1]d, expr: "rate(errors_total[5m]) > %[1]d", for: 5m, labels: {severity: page}, annotations: {summary: Too many errors}}]}]}}}`)
	w.name = fmt.Sprintf("App with %d objects", n)
	w.input = parse("{apiVersion: %s, kind: Workload, policy: {allowedKinds: [PrometheusRule.monitoring.coreos.com]}}", v1beta1.APIVersion)
	return w
}

func appWith(field string, n int, item string) work {
	w := plainApp()
	child(w.composite, "spec")[field] = items(n, item)
	return w
}

// items numbers n copies of an item.
func items(n int, item string) []any {
	list := make([]any, n)
	for i := range list {
		list[i] = parse(item, i)
	}
	return list
}

func podWatcher(pods int) work {
	return work{
		name:      fmt.Sprintf("PodWatcher over %d pods", pods),
		composite: composite("PodWatcher", object{"labelSelector": object{"app": "shop"}}),
		input:     object{"apiVersion": v1beta1.APIVersion, "kind": "PodWatch"},
		pods:      pods,
	}
}

func composite(kind string, spec object) object {
	return object{"apiVersion": v1beta1.APIVersion, "kind": kind, "metadata": object{"name": "shop", "namespace": "team-a"}, "spec": spec}
}

// peerInput reads the input with which a peer composes a plain App.
func peerInput(name, file string) (input object, err error) {
	text, err := testdata.ReadFile("testdata/" + name + ".yaml")
	if file != "" {
		text, err = os.ReadFile(file)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the input for %s; name a file with it after an equals sign: %w", name, err)
	}
	return input, yaml.Unmarshal(text, &input)
}

//go:embed testdata
var testdata embed.FS

// fixture and parse panic, since they read only what is compiled in.
func fixture(name string) object {
	text, err := testdata.ReadFile("testdata/" + name)
	if err != nil {
		panic(err)
	}
	return parse("%s", text)
}

func parse(format string, args ...any) (o object) {
	if err := yaml.Unmarshal(fmt.Appendf(nil, format, args...), &o); err != nil {
		panic(err)
	}
	return o
}

// child returns the object at a path, which it creates if need be.
func child(o object, path ...string) object {
	for _, name := range path {
		next, ok := o[name].(object)
		if !ok {
			next = object{}
			o[name] = next
		}
		o = next
	}
	return o
}
