package health

import (
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	app         = "nodeName: n1, containers: [{name: app, image: shop:2, resources: {limits: {memory: 16Mi}}}]"
	withInit    = app + ", initContainers: [{name: setup}]"
	withVolumes = app + ", volumes: [{name: a, secret: {secretName: tls}}, " +
		"{name: b, projected: {sources: [{configMap: {name: site, items: [{key: k, path: k}]}}]}}]"
	backingOff  = "state: {waiting: {reason: CrashLoopBackOff, message: back-off 10s}}, "
	exitedWith3 = "lastState: {terminated: {exitCode: 3, reason: Error, message: password}}"
)

func appIs(status string) string {
	return "phase: Running, containerStatuses: [{name: app, " + status + "}]"
}

func unscheduled(message string) string {
	return `phase: Pending, conditions: [{type: PodScheduled, status: "False", message: "` + message + `"}]`
}

// Every status of a case must give the same message: they are the states that one fault cycles through.
func TestCauses(t *testing.T) {
	cases := map[string]struct {
		spec       string
		statuses   []string
		cluster    []string
		want, says string
	}{
		"ImagePull": {
			spec: app,
			statuses: []string{
				appIs("state: {waiting: {reason: ErrImagePull, message: not found}}"),
				appIs("state: {waiting: {reason: ImagePullBackOff, message: Back-off}}"),
			},
			want: "ImagePullFailed", says: `container "app" cannot pull image "shop:2"`,
		},
		"CrashLoop": {
			spec: app,
			statuses: []string{
				appIs(backingOff + exitedWith3), appIs("state: {terminated: {exitCode: 3}}"),
				appIs("ready: true, state: {running: {startedAt: 2s ago}}, " + exitedWith3), appIs("state: {running: {startedAt: 30s ago}}, " + exitedWith3),
			},
			want: "CrashLoop", says: `container "app" keeps stopping with exit code 3. See kubectl logs -n team-a -l app=web -c app`,
		},
		"Finishes": {spec: app, statuses: []string{appIs("state: {terminated: {exitCode: 0}}")}, want: "CrashLoop", says: "exit code 0, but must keep running"},
		"Liveness": {
			spec: "containers: [{name: app, livenessProbe: {}}]", statuses: []string{appIs("state: {terminated: {exitCode: 137}}")},
			want: "CrashLoop", says: "liveness or startup probe",
		},
		"OutOfMemory": {
			spec: app, statuses: []string{appIs(backingOff + "lastState: {terminated: {exitCode: 137, reason: OOMKilled}}")},
			want: "OutOfMemory", says: `container "app" ran out of memory at its limit of 16Mi`,
		},
		"MissingVariable": {
			spec: app, statuses: []string{appIs(`state: {waiting: {reason: CreateContainerConfigError, message: "couldn't find key k in Secret team-a/db"}}`)},
			want: "ConfigMissing", says: "key k in Secret team-a/db",
		},
		"MissingVolume": {
			spec: withVolumes, statuses: []string{"phase: Pending"},
			cluster: []string{"{kind: ConfigMap, metadata: {name: site}, data: {k: v}}"}, want: "ConfigMissing", says: `Secret "tls"`,
		},
		"MissingKey": {
			spec: withVolumes, statuses: []string{"phase: Pending"}, cluster: []string{
				"{kind: Secret, metadata: {name: tls}}", "{kind: ConfigMap, metadata: {name: site}}",
			},
			want: "ConfigMissing", says: `key "k" of ConfigMap "site"`,
		},
		"SlowPullWithVolumes": {
			spec: withVolumes, statuses: []string{"phase: Pending"}, cluster: []string{
				"{kind: Secret, metadata: {name: tls}}", "{kind: ConfigMap, metadata: {name: site}, data: {k: v}}",
			},
			want: "PodNotStarted", says: "kubectl describe pods -n team-a -l app=web",
		},
		"RunsAsRoot": {
			spec: app, statuses: []string{
				appIs(`state: {waiting: {reason: CreateContainerConfigError, message: "image will run as root (pod: web-new-x7k2p_team-a(0a-1b))"}}`),
			},
			want: "ContainerNotStarted", says: "its image will run as root",
		},
		"NoSuchCommand": {
			spec: app, statuses: []string{appIs(backingOff + "lastState: {terminated: {exitCode: 128, reason: StartError, message: executable file not found}}")},
			want: "ContainerNotStarted", says: "executable file not found",
		},
		"Init": {
			spec: withInit, statuses: []string{"initContainerStatuses: [{name: setup, " + backingOff + exitedWith3 + "}]"},
			want: "InitContainerFailed", says: `init container "setup" fails with exit code 3`,
		},
		"InitHangs": {
			spec: withInit, statuses: []string{"phase: Pending, initContainerStatuses: [{name: setup, state: {running: {startedAt: 50s ago}}}]"},
			want: "PodNotStarted", says: `init container "setup" has not finished`,
		},
		"NativeSidecar": {
			spec:     app + ", initContainers: [{name: proxy, restartPolicy: Always}]",
			statuses: []string{"initContainerStatuses: [{name: proxy, " + backingOff + exitedWith3 + "}]"},
			want:     "CrashLoop", says: `container "proxy"`,
		},
		"Unschedulable": {
			statuses: []string{
				unscheduled("0/3 nodes are available: 1 Insufficient cpu, 2 node(s) had untolerated taint. preemption: 0/3 nodes are available: 3 No victims."),
				unscheduled("0/9 nodes are available: 7 Insufficient cpu, 2 node(s) had untolerated taint. no new claims to deallocate, preemption: not helpful."),
			},
			want: "Unschedulable", says: "a pod: Insufficient cpu, node(s) had untolerated taint. Check",
		},
		"Unbound": {
			spec:     "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]",
			statuses: []string{unscheduled("0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. preemption: x")},
			want:     "VolumeUnbound", says: `claim "data"`,
		},
		"Evicted": {
			statuses: []string{`phase: Failed, reason: Evicted, message: "The node was low on resource: memory. Used 5Ki."`},
			want:     "PodEvicted", says: "low on resource: memory. See",
		},
		"Readiness": {
			spec: withInit,
			statuses: []string{
				appIs("state: {running: {startedAt: 11s ago}}"),
				appIs("state: {running: {startedAt: 1h ago}}, "+exitedWith3) + ", initContainerStatuses: [{name: setup, state: {terminated: {exitCode: 0}}}]",
			},
			want: "ReadinessFailing", says: `container "app" runs, but does not pass its readiness probe`,
		},
		"WithinItsDelay": {
			spec: "containers: [{name: app, readinessProbe: {initialDelaySeconds: 60}}]", statuses: []string{appIs("state: {running: {startedAt: 50s ago}}")},
			want: "PodsUnavailable",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var first string
			for i, status := range tc.statuses {
				got, _ := assess(t, web(t, kindDeployment, observed("9s ago", "", noneReady)), append(tc.cluster, podOf("new", tc.spec, status))...)
				if i == 0 {
					first = got.Message
				}
				if got.Ready || got.Reason != tc.want || !strings.Contains(got.Message, tc.says) || got.Message != first || strings.Contains(got.Message, "password") {
					t.Errorf("status %d: got %s: %s\nwant %s, with %q, and each time %q", i, got.Reason, got.Message, tc.want, tc.says, first)
				}
			}
		})
	}
}

func TestWhichPodsCount(t *testing.T) {
	const (
		rolling = "replicas: 2, updatedReplicas: 1, "
		named   = `conditions: [{type: Progressing, message: 'ReplicaSet "web-new" is progressing.'}]`
		refused = `conditions: [{type: ReplicaFailure, status: "True", message: 'pods "web-new-x7k2p" is forbidden: `
	)
	crashing := func(revision string) string { return podOf(revision, app, appIs(backingOff+exitedWith3)) }
	unready := podOf("new", app, appIs("state: {running: {startedAt: 1m ago}}"))
	with := func(pod, metadata string) string {
		return strings.Replace(pod, "metadata: {", "metadata: {"+metadata+", ", 1)
	}
	cases := map[string]struct {
		reason, kind, status string
		pods                 []string
		want, says           string
	}{
		"Ranked": {
			"The worst cause wins.", kindDeployment, rolling + named,
			[]string{unready, crashing("new"), podOf("new", "", unscheduled("full"))}, "CrashLoop", "",
		},
		"OldRevision": {"The old revision's fault is not this spec's.", kindDeployment, rolling + named, []string{crashing("old"), unready}, "ReadinessFailing", ""},
		"Youngest": {
			"Where no revision is named, the youngest pod's is the newest.", kindDaemonSet,
			"desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 1",
			[]string{strings.Replace(crashing("old"), "1m ago", "1h ago", 1), unready}, "ReadinessFailing", "",
		},
		"Terminating": {
			"A pod that is being deleted is silent.", kindDeployment, rolling + named,
			[]string{with(crashing("new"), "deletionTimestamp: 1s ago")}, "RollingOut", "",
		},
		"Foreign": {
			"Another controller's pod may have the same labels.", kindDeployment, rolling + named,
			[]string{with(crashing("new"), "ownerReferences: [{kind: ReplicaSet, name: other-new, controller: true}]")}, "RollingOut", "",
		},
		"Deadline": {
			"The cause says more than the deadline.", kindDeployment, rolling + timedOut, []string{crashing("new")}, "CrashLoop",
			"missed its progress deadline",
		},
		"StatefulSetBlocked": {
			"A fixed StatefulSet still waits for its broken pod.", kindStatefulSet, "replicas: 1, updateRevision: new", []string{crashing("old")},
			"RolloutPaused", "kubectl delete pod -n team-a web-old-x7k2p",
		},
		"StatefulSetRefused": {
			"A StatefulSet reports a refusal only in events.", kindStatefulSet, "", nil, "AdmissionRefused",
			"kubectl describe statefulset -n team-a web",
		},
		"Quota": {
			"The pod's name and the quota's use would change the message.", kindDeployment,
			refused + `exceeded quota: q, requested: cpu=1,pods=1, used: cpu=2,pods=3, limited: cpu=2,pods=3'}]`, nil,
			"QuotaExceeded", "pods: exceeded quota: q, requested: cpu=1,pods=1, limited: cpu=2,pods=3. ",
		},
		"Admission": {
			"Admission's own words are passed on.", kindDeployment, refused + `violates PodSecurity'}]`, nil, "AdmissionRefused",
			"pods: violates PodSecurity. ",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			for range 2 {
				w := web(t, tc.kind, observed("9s ago", "", tc.status))
				w.Late = Progress(w.Observed).TimedOut
				got, _ := assess(t, w, tc.pods...)
				if got.Reason != tc.want || !strings.Contains(got.Message, tc.says) {
					t.Errorf("%s\ngot %s: %s\nwant %s, with %q", tc.reason, got.Reason, got.Message, tc.want, tc.says)
				}
				slices.Reverse(tc.pods)
			}
		})
	}
}

func TestCrashLoopDoesNotFlapToReady(t *testing.T) {
	for up, want := range map[string]string{"2s ago": "CrashLoop", "16s ago": "Available"} {
		w := web(t, kindDeployment, observed(up, "", oneReady))
		w.PreviousReason = "CrashLoop"
		if got, _ := assess(t, w, podOf("new", app, appIs("ready: true, state: {running: {startedAt: "+up+"}}, "+exitedWith3))); got.Reason != want {
			t.Errorf("restarted %s: got %s, want %s", up, got.Reason, want)
		}
	}
}

// No event tells that a pod has been slow for long enough.
func TestRecheckComesWhenACauseIsDue(t *testing.T) {
	cases := map[string]struct {
		pod  string
		want time.Duration
	}{
		"Probe":   {podOf("new", app, appIs("state: {running: {startedAt: 7s ago}}")), 4 * time.Second},
		"Start":   {strings.Replace(podOf("new", app, "phase: Pending"), "1m ago", "14s ago", 1), 7 * time.Second},
		"Nothing": {podOf("new", app, appIs(backingOff+exitedWith3)), recheckUnready},
	}
	for name, tc := range cases {
		_, c := assess(t, web(t, kindDeployment, observed("9s ago", "", noneReady)), tc.pod)
		if got := c.Response.GetMeta().GetTtl().AsDuration(); got != tc.want {
			t.Errorf("%s: the next call is in %s, want %s", name, got, tc.want)
		}
	}
}

func TestSecretsStayUnreadWhenSwitchedOff(t *testing.T) {
	w := web(t, kindDeployment, observed("9s ago", "", noneReady))
	w.ReadSecrets = false
	got, c := assess(t, w, podOf("new", withVolumes, "phase: Pending"), "{kind: ConfigMap, metadata: {name: site}, data: {k: v}}")
	for key, selector := range c.Response.GetRequirements().GetResources() {
		if selector.GetKind() == "Secret" {
			t.Errorf("requires %s", key)
		}
	}
	if !strings.Contains(got.Message, `Secret "tls"`) {
		t.Errorf("the message does not name the Secret that may be missing: %s", got.Message)
	}
}
