package e2e

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/test/harness"
)

// A modelFeature is an independent part of a spec, with its variants.
type modelFeature struct {
	name string
	// kinds lists the workloads that have it, or is empty for all.
	kinds    string
	variants []string
	// recent is true for what the first release of the format lacks.
	recent bool
}

const longRunning = "Deployment StatefulSet DaemonSet"

var modelFeatures = []modelFeature{
	{name: "image", variants: []string{"image: busybox:1.37", "image: busybox:latest", "image: busybox"}},
	{name: "env", variants: []string{"env: [{name: A, value: a}]", "env: [{name: B, value: b}, {name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]"}},
	{name: "config", variants: []string{
		"config: [{name: c, data: {A: one}}]", "config: [{name: c, data: {A: two}}]", "config: [{name: c, mountPath: /c, data: {a: b}}, {name: d, data: {D: d}}]",
	}},
	{
		name: "account",
		variants: []string{
			"serviceAccount: {create: true}", "serviceAccount: {create: true, name: NAME-runner}", "pod: {serviceAccountName: given}",
			"pod: {serviceAccount: default}",
		},
	},
	{name: "resources", variants: []string{"resources: {requests: {cpu: 1m}}", "resources: {limits: {memory: 64Mi}}"}},
	{name: "probe", variants: []string{"livenessProbe: {exec: {command: ['true']}}", "livenessProbe: {tcpSocket: {port: 80}, periodSeconds: 60}"}},
	{name: "containers", variants: []string{
		"initContainers: [{name: first, image: 'busybox:1', command: ['true']}]", "initContainers: [{name: first, image: busybox, command: ['true']}]",
		"sidecars: [{name: side, image: 'busybox:1', command: [sleep, 1d]}]",
	}},
	{
		name:     "volumes",
		variants: []string{"volumes: [{name: v, emptyDir: {}}], volumeMounts: [{name: v, mountPath: /v}]", "volumes: [{name: v, secret: {secretName: given}}]"},
	},
	{name: "metadata", variants: []string{"labels: {a: b}, annotations: {c: d}", "pod: {labels: {e: f}, annotations: {g: h}}", "workloadLabels: {i: j}"}},
	{name: "objects", recent: true, variants: []string{
		"objects: [{name: o, manifest: {apiVersion: v1, kind: ConfigMap, data: {a: b}}}]",
		"objects: [{name: o, manifest: {apiVersion: v1, kind: ConfigMap, data: {c: d}}}, {name: p, manifest: {apiVersion: v1, kind: ConfigMap}}]",
	}},
	{name: "secrets", recent: true, variants: []string{
		"secrets: [{name: s, generate: [{key: a}]}]", "secrets: [{name: s, labels: {k: l}, generate: [{key: a}]}]",
	}},
	{name: "storage", kinds: "Deployment CronJob", recent: true, variants: []string{"storage: [{name: d, mountPath: /d, size: 1Mi}]"}},
	{name: "reloadOn", variants: []string{"reloadOn: [{kind: Secret, name: given}]"}},
	{name: "jobs", variants: []string{"jobs: [{name: a, command: ['true'], ttlSecondsAfterFinished: 0}]", "jobs: [{name: a, command: ['true']}]"}},
	{name: "jobsInOrder", kinds: "Deployment StatefulSet CronJob", recent: true, variants: []string{
		"jobs: [{name: b, command: ['true'], after: [a]}, {name: a, command: ['true']}]",
	}},
	{
		name:     "cronJobs",
		variants: []string{"cronJobs: [{name: nightly, schedule: '0 0 29 2 *'}]", "cronJobs: [{name: nightly, schedule: '0 1 29 2 *', suspend: true}]"},
	},
	{name: "networkPolicy", variants: []string{"networkPolicy: {}", "networkPolicy: {egress: [{ports: [{port: 53}]}]}"}},
	{name: "service", kinds: longRunning, variants: []string{
		"service: {type: NodePort}", "service: {ports: [{port: 8080, targetPort: 80}]}",
		"service: {sessionAffinity: ClientIP}", "service: {type: NodePort, externalTrafficPolicy: Local}",
	}},
	{name: "extraServices", kinds: longRunning, variants: []string{"extraServices: [{name: NAME-peers, headless: true}]", "extraServices: [{name: NAME-admin}]"}},
	{
		name: "routes", kinds: longRunning,
		variants: []string{"routes: [{host: a.example.com}]", "routes: [{host: a.example.com, tls: {}}, {name: NAME-inner, path: /in}]"},
	},
	{name: "budget", kinds: "Deployment StatefulSet", variants: []string{"disruptionBudget: {}", "disruptionBudget: {minAvailable: 0}"}},
	{name: "scaling", kinds: "Deployment", variants: []string{
		"replicas: 1", "replicas: null, autoscaling: {maxReplicas: 1}",
		"replicas: null, autoscaling: {maxReplicas: 1, behavior: {scaleDown: {stabilizationWindowSeconds: 9}}}",
	}},
	{name: "strategy", kinds: "Deployment", variants: []string{"rollout: {strategy: {type: Recreate}}", "rollout: {strategy: {rollingUpdate: {maxSurge: 2}}}"}},
	{name: "updateStrategy", kinds: "StatefulSet DaemonSet", variants: []string{"rollout: {strategy: {type: OnDelete}}"}},
	{name: "rollback", kinds: "Deployment", variants: []string{"rollout: {onFailure: Rollback}"}},
	{name: "history", kinds: longRunning, recent: true, variants: []string{"rollout: {history: 2}", "rollout: {history: 0}"}},
	// With no pods a release skips it.
	{name: "canary", kinds: "Deployment", recent: true, variants: []string{
		"rollout: {canary: {drainSeconds: 0, steps: [{weight: 50}]}}",
		"rollout: {canary: {drainSeconds: 1, steps: [{weight: 0}, {weight: 20, pause: 1s}]}}",
	}},
	{name: "gateway", kinds: longRunning, variants: []string{"routing: {" + harness.ViaHTTPRoute + "}"}},
	{name: "processes", recent: true, variants: []string{
		"processes: [{name: w, replicas: 0}]",
		"processes: [{name: w, replicas: 0, env: [{name: W, value: w}], disruptionBudget: {}}, {name: x, replicas: 0, strategy: {type: Recreate}}]",
		"processes: [{name: w, replicas: 0, port: 81, service: {}, serviceAccount: {create: true}}]",
		"processes: [{name: w, replicas: 0, port: 82, service: {type: NodePort}, initContainers: [{name: own}], sidecars: [{name: tail}], volumes: [{name: own}]}]",
	}},
	// It comes after the features routes and processes, whose lists it replaces.
	{name: "routesToAProcess", kinds: longRunning, recent: true, variants: []string{
		"processes: [{name: w, replicas: 0, port: 81, service: {}}], routes: [{host: a.example.com}, {host: a.example.com, path: /w, process: w}]",
	}},
}

// modelBases run no pod, which makes a sequence quick.
var modelBases = map[string]string{
	"Deployment":  "replicas: 0",
	"StatefulSet": "workload: StatefulSet, replicas: 0, storage: [{name: data, mountPath: /data, size: 1Gi}]",
	"DaemonSet": "workload: DaemonSet, pod: {affinity: {nodeAffinity: " +
		"{requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: none, operator: Exists}]}]}}}}",
	"CronJob": "workload: CronJob, schedule: '0 0 29 2 *'",
}

// A modelSpec is a kind of workload, and a variant of some features.
type modelSpec struct {
	kind     string
	features map[string]string
}

// edited adds, changes or removes a feature. It prefers those that are there, since removal is where the faults are.
func (s modelSpec) edited(random *rand.Rand) modelSpec {
	next := modelSpec{s.kind, maps.Clone(s.features)}
	fitting := slices.DeleteFunc(slices.Clone(modelFeatures), func(f modelFeature) bool {
		return f.kinds != "" && !strings.Contains(f.kinds, s.kind) || f.recent && *modelFirstFormat || f.name == "jobs" && s.kind == "DaemonSet"
	})
	feature := fitting[random.IntN(len(fitting))]
	if present := slices.DeleteFunc(fitting, func(f modelFeature) bool { return s.features[f.name] == "" }); len(present) > 3 && random.IntN(2) == 0 {
		feature = present[random.IntN(len(present))]
	}
	next.features[feature.name] = feature.variants[random.IntN(len(feature.variants))]
	if s.features[feature.name] != "" && (random.IntN(3) > 0 || next.features[feature.name] == s.features[feature.name]) {
		delete(next.features, feature.name)
	}
	if next.features["canary"] != "" && strings.Contains(next.features["strategy"], "Recreate") {
		return s.edited(random) // The two do not go together.
	}
	return next
}

// manifest returns the App, with further fragments laid over its spec.
func (s modelSpec) manifest(name string, more ...string) string {
	spec := map[string]any{}
	fragments := []string{`image: "busybox:1.36", command: [httpd, -f, -p, "80"], port: 80, pod: {terminationGracePeriodSeconds: 0}`, modelBases[s.kind]}
	for _, feature := range slices.Sorted(maps.Keys(s.features)) {
		fragments = append(fragments, s.features[feature])
	}
	for _, fragment := range append(fragments, more...) {
		var layer map[string]any
		if err := yaml.Unmarshal([]byte("{"+strings.ReplaceAll(fragment, "NAME", name)+"}"), &layer); err != nil {
			panic(err)
		}
		layOver(spec, layer)
	}
	text, _ := json.Marshal(map[string]any{
		"apiVersion": "workload.fn.crossplane.io/v1beta1", "kind": "App", "metadata": map[string]any{"name": name}, "spec": spec,
	})
	return string(text)
}

func layOver(base, top map[string]any) {
	for name, v := range top {
		below, isMap := base[name].(map[string]any)
		switch above, alsoMap := v.(map[string]any); {
		case v == nil:
			delete(base, name)
		case isMap && alsoMap:
			layOver(below, above)
		default:
			base[name] = v
		}
	}
}
