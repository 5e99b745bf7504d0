package policy

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
)

func TestHardenFillsIn(t *testing.T) {
	const locked = `securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}`
	cases := map[string]struct{ reason, pod, want string }{
		"Bare": {
			reason: "Every container gets what the standard requires.",
			pod:    `{initContainers: [{name: init}], containers: [{name: app}], volumes: [{name: tmp}]}`,
			want: `{securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, volumes: [{name: tmp}],
			  initContainers: [{name: init, ` + locked + `}], containers: [{name: app, ` + locked + `}]}`,
		},
		"Written": {
			reason: "What the user wrote within the standard stays.",
			pod: `{securityContext: {runAsUser: 7, seccompProfile: {type: Localhost}},
			  containers: [{name: app, securityContext: {capabilities: {add: [NET_BIND_SERVICE], drop: [KILL]}}}]}`,
			want: `{securityContext: {runAsUser: 7, runAsNonRoot: true, seccompProfile: {type: Localhost}},
			  containers: [{name: app, securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [NET_BIND_SERVICE], drop: [KILL, ALL]}}}]}`,
		},
		"Windows": {
			reason: "Windows pods may not carry Linux settings.",
			pod:    `{os: {name: windows}, containers: [{name: app}]}`,
			want:   `{os: {name: windows}, securityContext: {runAsNonRoot: true}, containers: [{name: app}]}`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			shared := parse[corev1.PodSpec](t, tc.pod)
			pod := *shared
			for range 2 { // The second time must change nothing.
				if violations := Harden(&pod); violations != nil {
					t.Errorf("unexpected violations: %q", violations)
				}
				if diff := cmp.Diff(parse[corev1.PodSpec](t, tc.want), &pod); diff != "" {
					t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
				}
			}
			if diff := cmp.Diff(parse[corev1.PodSpec](t, tc.pod), shared); diff != "" {
				t.Errorf("a pod that shares its parts changed too:\n%s", diff)
			}
		})
	}
}

func TestHardenRefuses(t *testing.T) {
	container := func(fields string) string { return `containers: [{name: app, ` + fields + `}]` }
	for pod, want := range map[string]string{
		`hostNetwork: true`: "the pod sets hostNetwork",
		`hostPID: true`:     "the pod sets hostPID",
		`hostIPC: true`:     "the pod sets hostIPC",
		`volumes: [{name: v, hostPath: {path: /}}]`:                        `the pod sets volume "v"`,
		`volumes: [{name: v, nfs: {server: s, path: /}}]`:                  `the pod sets volume "v"`,
		`securityContext: {runAsUser: 0}`:                                  "the pod sets runAsUser to 0",
		`securityContext: {runAsNonRoot: false}`:                           "the pod sets runAsNonRoot to false",
		`securityContext: {sysctls: [{name: kernel.msgmax, value: "1"}]}`:  `the sysctl "kernel.msgmax"`,
		`securityContext: {seccompProfile: {type: Unconfined}}`:            "seccompProfile to Unconfined",
		`securityContext: {appArmorProfile: {type: Unconfined}}`:           "appArmorProfile to Unconfined",
		`securityContext: {seLinuxOptions: {type: spc_t}}`:                 "an SELinux user, role or custom type",
		`securityContext: {windowsOptions: {hostProcess: true}}`:           "hostProcess",
		`initContainers: [{name: i, securityContext: {privileged: true}}]`: `container "i" sets privileged`,

		container(`securityContext: {allowPrivilegeEscalation: true}`):   "allowPrivilegeEscalation",
		container(`securityContext: {procMount: Unmasked}`):              "procMount to Unmasked",
		container(`securityContext: {capabilities: {add: [NET_ADMIN]}}`): `the capability "NET_ADMIN"`,
		container(`ports: [{containerPort: 80, hostPort: 80}]`):          "a hostPort",
		container(`startupProbe: {tcpSocket: {host: h, port: 1}}`):       "a probe's host",
		container(`lifecycle: {preStop: {httpGet: {host: h, port: 1}}}`): "a lifecycle hook's host",
	} {
		if got := Harden(parse[corev1.PodSpec](t, pod)); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%s: got %q, want one violation with %q", pod, got, want)
		}
	}
}
