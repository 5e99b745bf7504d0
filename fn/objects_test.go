package fn_test

import (
	"os"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// corpus returns the columns of testdata/specs.txt.
func corpus(t tb) (rows [][]string) {
	t.Helper()
	text, err := os.ReadFile("testdata/specs.txt")
	if err != nil {
		t.Fatalf("%v", err)
	}
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.SplitN(strings.TrimSpace(line), " | ", 3))
		}
	}
	return rows
}

// TestCorpus is the function's half of a check. The cluster tests give the same specs to the API server.
func TestCorpus(t *testing.T) {
	for _, row := range corpus(t) {
		refusedBy, mention, spec := row[0], row[1], row[2]
		fatal := newWorld(t, spec).withCRDs().reconcile().fatal()
		if refusedBy == "none" && fatal != "" || refusedBy != "none" && !strings.Contains(fatal, mention) {
			t.Errorf("{%s} should be refused by %s (%s), and the function says %q", spec, refusedBy, mention, fatal)
		}
	}
}

func TestObjects(t *testing.T) {
	const selector = "{workload.fn.crossplane.io/name: web}"
	cases := map[string]struct{ reason, spec, key, path, want string }{
		"Minimal": {
			"Nothing is sent that was not asked for.", "port: 80", "workload", "spec",
			"{selector: {matchLabels: " + selector + "}, template: {metadata: {labels: " + selector +
				"}, spec: {containers: [{name: app, image: a, ports: [{containerPort: 80}]}]}}}",
		},
		"WrittenZeros": {
			"Zero values that the user wrote survive.",
			`stdin: false, env: [{name: A, value: ""}], pod: {hostPID: false}, volumes: [{name: t, emptyDir: {}}], sidecars: [{name: s, image: b, tty: false}]`,
			"workload", "spec.template.spec",
			`{hostPID: false, volumes: [{name: t, emptyDir: {}}],
				containers: [{name: app, image: a, stdin: false, env: [{name: A, value: ""}]}, {name: s, image: b, tty: false}]}`,
		},
		"ZeroReplicas": {"So does a count of zero.", "replicas: 0", "workload", "spec.replicas", "0"},
		"OwnSelector": {
			"Anything of ours on the pods would restart adopted ones.", "selectorLabels: {app: x}", "workload", "spec.template.metadata",
			"{labels: {app: x}}",
		},
		"ServicePorts": {
			"Several ports need names.", "ports: [{name: http, containerPort: 80}, {containerPort: 53, protocol: UDP}]", "service", "spec.ports",
			"[{name: http, port: 80, targetPort: 80}, {name: udp-53, port: 53, targetPort: 53, protocol: UDP}]",
		},
		"DistinctPortNames": {
			"A made-up name gives way to the user's.", "ports: [{name: tcp-81, containerPort: 80}, {containerPort: 81}]", "service", "spec.ports",
			"[{name: tcp-81, port: 80, targetPort: 80}, {name: tcp-81-2, port: 81, targetPort: 81}]",
		},
		"NoPortNoService": {"A Service needs a port.", "replicas: 1", "service", "spec", "null"},
		"Headless":        {"A StatefulSet gets its own Service.", "workload: StatefulSet, port: 80", "workload", "spec.serviceName", "web-headless"},
		"HeadlessShared":  {"Unless its Service is headless.", "workload: StatefulSet, service: {headless: true}", "workload", "spec.serviceName", "web"},
		"ClaimTemplate": {
			"Storage with a size is a template.", "workload: StatefulSet, storage: [{name: d, size: 1Gi, storageClassName: fast}]",
			"workload", "spec.volumeClaimTemplates",
			"[{metadata: {name: d}, spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 1Gi}}}}]",
		},
		"SuspendedCronJob": {
			"suspend is the CronJob's, not its Jobs'.", `workload: CronJob, schedule: "@daily", cronJob: {suspend: true}`, "workload",
			"spec.jobTemplate.spec.suspend", "null",
		},
		"Ingress": {
			"Routes share one Ingress.", "port: 80, routes: [{host: a.example.com, tls: {secretName: s}}, {host: a.example.com, path: /b, pathType: Exact}]",
			"ingress", "spec",
			`{tls: [{secretName: s, hosts: [a.example.com]}], rules: [{host: a.example.com, http: {paths: [
				{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}},
				{path: /b, pathType: Exact, backend: {service: {name: web, port: {number: 80}}}}]}}]}`,
		},
		"HTTPRoute": {
			"A gateway takes port numbers only.", "ports: [{name: http, containerPort: 80}], routes: [{host: a.example.com, port: http, gateway: {name: g}}]",
			"httproute-a.example.com", "spec",
			"{parentRefs: [{name: g}], hostnames: [a.example.com], rules: [{matches: [{path: {type: PathPrefix, value: /}}], backendRefs: [{name: web, port: 80}]}]}",
		},
		"Budget": {
			"The default cannot block a drain.", "disruptionBudget: {}", "disruption-budget", "spec",
			"{maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: " + selector + "}}",
		},
		"NetworkPolicy": {
			"The declared ports are open.", "port: 80, networkPolicy: {}", "network-policy", "spec.ingress",
			"[{ports: [{port: 80, protocol: TCP}]}]",
		},
		"NetworkPolicyNoPorts": {"A rule without ports would admit everything.", "networkPolicy: {}", "network-policy", "spec.ingress", "null"},
		"JobsEgress": {
			"Jobs are no way around the egress rules.", "networkPolicy: {egress: []}, cronJobs: [{name: a, schedule: '@daily'}]",
			"network-policy-jobs", "spec.policyTypes", "[Egress]",
		},
		"Monitor": {
			"The first port is scraped.", "port: 80, monitoring: {path: /m}", "monitor", "spec.podMetricsEndpoints",
			"[{portNumber: 80, path: /m}]",
		},
		"Account": {
			"The pods run as the created account.", "serviceAccount: {create: true}", "workload", "spec.template.spec.serviceAccountName",
			"web",
		},
		"JobInherits": {
			"A job has the App's variables and native sidecars, but nothing that would keep it from finishing.",
			`args: [serve], port: 80, env: [{name: A, value: a}, {name: B, value: b}], readinessProbe: {tcpSocket: {port: 80}}, sidecars: [{name: plain, image: b}],
				initContainers: [{name: native, image: c, restartPolicy: Always}], cronJobs: [{name: j, schedule: "@daily", command: [x], env: [{name: A, value: own}]}]`,
			"cronjob-j", "spec.jobTemplate.spec.template.spec",
			`{restartPolicy: Never, initContainers: [{name: native, image: c, restartPolicy: Always}],
				containers: [{name: app, image: a, command: [x], env: [{name: A, value: own}, {name: B, value: b}]}]}`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Log(tc.reason)
			w := newWorld(t, "image: a, "+tc.spec).withCRDs().settle()
			w.wantField(w.objects[tc.key], tc.want, strings.Split(tc.path, ".")...)
		})
	}
}

func TestWarnings(t *testing.T) {
	for spec, reason := range map[string]string{
		"autoscaling: {maxReplicas: 2}": "MissingResourceRequest",
		"autoscaling: {maxReplicas: 2, cpuPercent: 50}, resources: {limits: {cpu: 1}}":                                         "NoWarnings",
		"autoscaling: {maxReplicas: 2}, resources: {requests: {cpu: 1}}, sidecars: [{name: s, image: b}]":                      "MissingResourceRequest",
		"disruptionBudget: {minAvailable: 1}":                                                                                  "BudgetBlocksDrain",
		"disruptionBudget: {minAvailable: 1}, replicas: 2":                                                                     "NoWarnings",
		"disruptionBudget: {minAvailable: 60%}, replicas: 2":                                                                   "BudgetBlocksDrain",
		"disruptionBudget: {maxUnavailable: 0}":                                                                                "BudgetBlocksDrain",
		"resources: {limits: {memory: 128m}}":                                                                                  "SuspiciousQuantity",
		"storage: [{name: d, existingClaim: c}]":                                                                               "SharedClaim",
		"storage: [{name: d, existingClaim: c}], rollout: {strategy: {type: Recreate}}":                                        "NoWarnings",
		"rollout: {onFailure: Rollback}":                                                                                       "NoWarnings",
		"port: 80, monitoring: {interval: 30s, scrapeTimeout: 1m}":                                                             "ScrapeTimeoutTooLong",
		"workload: DaemonSet, disruptionBudget: {}":                                                                            "BudgetBlocksDrain",
		"workload: DaemonSet, disruptionBudget: {minAvailable: 1}":                                                             "NoWarnings",
		"livenessProbe: {httpGet: {port: http}}":                                                                               "UndeclaredPort",
		"lifecycle: {preStop: {httpGet: {port: http}}}":                                                                        "UndeclaredPort",
		"networkPolicy: {ingress: [{ports: [{port: http}]}]}":                                                                  "UndeclaredPort",
		"port: 80, monitoring: {port: metrics}":                                                                                "UndeclaredMetricsPort",
		"port: 80, routes: [{gateway: {name: g}, tls: {secretName: s}}]":                                                       "UnusedTLSSecret",
		"rollout: {onFailure: Rollback}, env: [{name: A, value: " + strings.Repeat("x", 100_000) + "}]":                        "RollbackUnavailable",
		"rollout: {onFailure: Rollback, minReadySeconds: 5}, config: [{name: a, data: {A: " + strings.Repeat("x", 1e5) + "}}]": "NoWarnings",
	} {
		newWorld(t, "image: a, "+spec).withCRDs().settle().want(warningFree, reason)
	}
}

func TestJobsGetNoTraffic(t *testing.T) {
	w := newWorld(t, everything+", selectorLabels: {app: web}, pod: {labels: {tier: front, team: a}}, service: {selector: {tier: front}}").withCRDs().settle()
	for _, path := range [][]string{{w.keys("Job")[0], "spec"}, {"cronjob-backup", "spec", "jobTemplate", "spec"}} {
		var pod metav1.ObjectMeta
		wire.Read(wire.Get(w.objects[path[0]], append(path[1:], "template", "metadata")...), &pod)
		requireSame(t, labels.Set{"team": "a", "workload.fn.crossplane.io/job-of": "web"}, labels.Set(pod.Labels))
	}
}

func TestWhatRollsThePods(t *testing.T) {
	const base = "image: a, port: 80, config: [{name: c, mountPath: /c, data: {a: '1', b: '2'}}]"
	for spec, rolls := range map[string]bool{
		strings.Replace(base, "'2'", "'3'", 1):                       true,
		strings.Replace(base, "a: '1', b: '2'", "b: '2', a: '1'", 1): false,
		base + ", replicas: 3, labels: {version: '2'}":               false,
		base + ", routes: [{}], autoscaling: {maxReplicas: 3}":       false,
		base + ", reloadOn: [{kind: Secret, name: db}]":              false,
		base + ", jobs: [{name: a}], rollout: {onFailure: Rollback}": false,
	} {
		w := running(t, base)
		before := string(wire.JSON(w.template()))
		if got := string(wire.JSON(w.setSpec(spec).settle().template())) != before; got != rolls {
			t.Errorf("{%s} rolls the pods: %t, want %t", spec, got, rolls)
		}
	}
}

func TestOldPodsKeepTheirConfig(t *testing.T) {
	w := running(t, "image: a, serviceAccount: {create: true}, config: [{name: c, data: {A: old}}]")
	old := w.keys("ConfigMap")[0]
	for _, value := range []string{"broken", "still-broken", "new"} {
		w.setSpec("image: a, config: [{name: c, data: {A: " + value + "}}]").reconcile().reconcile()
		w.wantField(w.objects[old], "{A: old}", "data")
		requireSame(t, []string{"service-account"}, w.keys("ServiceAccount"))
	}
	w.settle()
	requireSame(t, 2, len(w.objects))
	w.wantField(w.objects[w.keys("ConfigMap")[0]], "{A: new}", "data")
}

func TestDaemonSetWithoutANodeWarns(t *testing.T) {
	running(t, "image: a, workload: DaemonSet").edit("workload", "{observedGeneration: 1}", "status").reconcile().want(warningFree, "NoMatchingNode")
}

func TestMonitorForAnOldPrometheusOperator(t *testing.T) {
	w := newWorld(t, "image: a, port: 80, monitoring: {}").withCRDs()
	w.others[1] = w.set(w.others[1], `[{name: v1, served: true, schema: {openAPIV3Schema: {properties: {spec: {properties: {
		podMetricsEndpoints: {items: {properties: {port: {}, targetPort: {}}}}}}}}}}]`, "spec", "versions")
	w.settle().reconcile().wantField(w.objects["monitor"], "[{targetPort: 80}]", "spec", "podMetricsEndpoints")
}
