package resolve

import "testing"

func TestMerge(t *testing.T) {
	cases := map[string]struct{ defaults, spec, want string }{
		"objects merge by field": {
			"resources: {limits: {cpu: 1, memory: 1Gi}}", "resources: {limits: {cpu: 2}}", "resources: {limits: {cpu: 2, memory: 1Gi}}",
		},
		"null overrides nothing": {"port: 80", "port: null, ports: null", "port: 80"},
		"variables merge by name, and new ones come last": {
			"env: [{name: A, value: a}, {name: B, value: b}]", "env: [{name: C, value: $(A)}, {name: A, value: x}]",
			"env: [{name: A, value: x}, {name: B, value: b}, {name: C, value: $(A)}]",
		},
		"a variable is replaced whole": {
			"env: [{name: A, value: a}]", "env: [{name: A, valueFrom: {secretKeyRef: {name: s, key: k}}}]",
			"env: [{name: A, valueFrom: {secretKeyRef: {name: s, key: k}}}]",
		},
		"containers merge by name, and so do their lists": {
			"sidecars: [{name: log, image: l, env: [{name: A, value: a}]}]", "sidecars: [{name: log, env: [{name: B, value: b}]}, {name: x, image: x}]",
			"sidecars: [{name: log, image: l, env: [{name: A, value: a}, {name: B, value: b}]}, {name: x, image: x}]",
		},
		"a volume has one source": {
			"volumes: [{name: v, emptyDir: {}}]", "volumes: [{name: v, secret: {secretName: s}}]", "volumes: [{name: v, secret: {secretName: s}}]",
		},
		"ports merge by number and protocol": {
			"ports: [{containerPort: 53}]", "ports: [{containerPort: 53, protocol: TCP, name: tcp}, {containerPort: 53, protocol: UDP, name: udp}]",
			"ports: [{containerPort: 53, protocol: TCP, name: tcp}, {containerPort: 53, protocol: UDP, name: udp}]",
		},
		"a named port can move to another number": {
			"ports: [{name: http, containerPort: 80}], service: {ports: [{name: http, port: 80, targetPort: http}]}",
			"ports: [{name: http, containerPort: 8080}], service: {ports: [{name: http, port: 81}]}",
			"ports: [{name: http, containerPort: 8080}], service: {ports: [{name: http, port: 81, targetPort: http}]}",
		},
		"a list without a merge key is replaced": {
			"args: [a, b], pod: {tolerations: [{key: a}]}", "args: [c], pod: {tolerations: [{key: b}]}", "args: [c], pod: {tolerations: [{key: b}]}",
		},
		"a probe has one handler, and keeps its timing": {
			"readinessProbe: {httpGet: {port: 80}, periodSeconds: 2}", "readinessProbe: {tcpSocket: {port: 81}}",
			"readinessProbe: {tcpSocket: {port: 81}, periodSeconds: 2}",
		},
		"ports replaces port":           {"port: 80", "ports: [{containerPort: 81}]", "ports: [{containerPort: 81}]"},
		"autoscaling replaces replicas": {"replicas: 2", "autoscaling: {maxReplicas: 3}", "autoscaling: {maxReplicas: 3}"},
		"a budget has one bound":        {"disruptionBudget: {minAvailable: 1}", "disruptionBudget: {maxUnavailable: 2}", "disruptionBudget: {maxUnavailable: 2}"},
		"a gateway replaces a class":    {"routing: {ingressClassName: a}", "routing: {gateway: {name: b}}", "routing: {gateway: {name: b}}"},
		"another gateway is not looked for in the default one's namespace": {
			"routing: {gateway: {name: a, namespace: infra}}", "routing: {gateway: {name: b}}", "routing: {gateway: {name: b}}",
		},
		"Recreate drops the pace of a rolling update": {
			"rollout: {strategy: {rollingUpdate: {maxSurge: 1}}}", "rollout: {strategy: {type: Recreate}}", "rollout: {strategy: {type: Recreate}}",
		},
		"naming an account does not create it": {"serviceAccount: {create: true}", "serviceAccount: {name: b}", "serviceAccount: {name: b}"},
		"an account can be named in the pod":   {"serviceAccount: {create: true}", "pod: {serviceAccountName: b}", "pod: {serviceAccountName: b}"},
	}
	scenarios := map[string]scenario{
		"a duplicate is reported, not merged away": {
			input: "defaults: {env: [{name: A}]}", spec: "image: a, env: [{name: A}, {name: A}]", errs: []string{"spec.env[1].name: Duplicate"},
		},
		"rivals in one layer are reported": {
			input: "defaults: {port: 80}", spec: "image: a, replicas: 1, autoscaling: {maxReplicas: 2}", errs: []string{"spec.replicas: Forbidden"},
		},
	}
	for reason, c := range cases {
		scenarios[reason] = scenario{input: "defaults: {" + c.defaults + "}", spec: "image: a, " + c.spec, want: "image: a, " + c.want}
	}
	run(t, scenarios)
}

func TestEnforce(t *testing.T) {
	cases := map[string]struct{ enforced, spec, want string }{
		"a sidecar joins the App's": {
			"sidecars: [{name: log, image: l}]", "sidecars: [{name: x, image: x}, {name: log, image: mine}]", "sidecars: [{name: x, image: x}, {name: log, image: l}]",
		},
		"an item replaces the App's whole": {
			"initContainers: [{name: log, image: l}], jobs: [{name: scan, command: [scan]}]",
			"initContainers: [{name: log, image: x, command: ['true']}], jobs: [{name: scan, image: x, when: AfterRollout}]",
			"initContainers: [{name: log, image: l}], jobs: [{name: scan, command: [scan]}]",
		},
		"a port joins the App's": {"ports: [{containerPort: 9090}]", "port: 80", "ports: [{containerPort: 80}, {containerPort: 9090}]"},
		"a mount cannot be bent with a subPath": {
			"volumes: [{name: ca, secret: {secretName: ca}}], volumeMounts: [{name: ca, mountPath: /ca}]", "volumeMounts: [{name: ca, mountPath: /ca, subPath: x}]",
			"volumes: [{name: ca, secret: {secretName: ca}}], volumeMounts: [{name: ca, mountPath: /ca}]",
		},
		"replicas switch off an autoscaler": {"replicas: 2", "autoscaling: {maxReplicas: 9}", "replicas: 2"},
		"jobs cannot override a value": {
			"env: [{name: A, value: a}], pod: {labels: {k: v}}",
			"jobs: [{name: j, env: [{name: A, value: x}]}], cronJobs: [{name: c, schedule: '@daily', pod: {labels: {k: x, own: x}}}]",
			`env: [{name: A, value: a}], pod: {labels: {k: v}},
			jobs: [{name: j, env: [{name: A, value: a}]}], cronJobs: [{name: c, schedule: '@daily', pod: {labels: {own: x}}}]`,
		},
		"single objects cannot override a label": {
			"labels: {k: v}", "port: 80, workloadLabels: {k: x}, service: {labels: {k: x, own: x}}, routes: [{labels: {k: x}}], " +
				"cronJobs: [{name: c, schedule: '@daily', labels: {k: x}}]",
			"labels: {k: v}, port: 80, workloadLabels: {}, service: {labels: {own: x}}, routes: [{labels: {}}], cronJobs: [{name: c, schedule: '@daily', labels: {}}]",
		},
		"a route cannot pick another class or gateway": {
			"routing: {ingressClassName: inner}",
			"port: 80, routing: {gateway: {name: g}}, routes: [{host: a.io, ingressClassName: outer}, {host: b.io, gateway: {name: g}}]",
			"port: 80, routing: {ingressClassName: inner}, routes: [{host: a.io}, {host: b.io}]",
		},
		"the account cannot be named elsewhere": {
			"serviceAccount: {name: tenant}", "pod: {serviceAccountName: admin, serviceAccount: admin}", "serviceAccount: {name: tenant}, pod: {}",
		},
		"no container of the App can override the pod's security settings": {
			"pod: {securityContext: {runAsUser: 1000}}, sidecars: [{name: mesh, image: m, securityContext: {runAsUser: 1337}}]",
			`securityContext: {runAsUser: 0, runAsGroup: 5}, initContainers: [{name: i, image: i, securityContext: {runAsUser: 0}}],
			jobs: [{name: j, securityContext: {runAsUser: 0}}]`,
			`pod: {securityContext: {runAsUser: 1000}}, sidecars: [{name: mesh, image: m, securityContext: {runAsUser: 1337}}],
			securityContext: {runAsGroup: 5}, initContainers: [{name: i, image: i, securityContext: {}}], jobs: [{name: j, securityContext: {}}]`,
		},
	}
	scenarios := map[string]scenario{}
	for reason, c := range cases {
		scenarios[reason] = scenario{input: "enforced: {" + c.enforced + "}", spec: "image: a, " + c.spec, want: "image: a, " + c.want}
	}
	run(t, scenarios)
}
