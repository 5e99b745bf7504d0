package health

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/function-workload/function-workload/fn/internal/call"
)

const (
	oneReady  = "replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1"
	noneReady = "replicas: 1, updatedReplicas: 1"
	timedOut  = `conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded, lastUpdateTime: 2s ago}]`
)

func TestReadiness(t *testing.T) {
	const threeReady = "replicas: 3, readyReplicas: 3, availableReplicas: 3, "
	cases := map[string]struct{ reason, kind, spec, status, want string }{
		"Serving":      {"All pods are new and available.", kindDeployment, "", oneReady, "Available"},
		"ScaledToZero": {"Zero replicas report no counts at all.", kindDeployment, "replicas: 0", "", "Available"},
		"BrokenUpdate": {
			"An old pod keeps Available true while the new one is broken.", kindDeployment, "replicas: 1",
			`replicas: 2, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: "True"}]`, "RollingOut",
		},
		"ScalingUp":       {"The pods asked for do not exist yet.", kindDeployment, "replicas: 5", oneReady, "PodsUnavailable"},
		"ScalingDown":     {"Surplus pods remain.", kindDeployment, "replicas: 0", oneReady, "RollingOut"},
		"MinReady":        {"Ready pods are not yet available.", kindDeployment, "", noneReady + ", readyReplicas: 1", "PodsUnavailable"},
		"Paused":          {"A paused Deployment keeps its old pods.", kindDeployment, "replicas: 3, paused: true", threeReady, "RolloutPaused"},
		"StatefulServing": {"All pods are of the one revision.", kindStatefulSet, "", oneReady + ", currentRevision: b, updateRevision: b", "Available"},
		"StatefulRolling": {"Ready pods of the old revision remain.", kindStatefulSet, "replicas: 3", threeReady + "updatedReplicas: 2", "RollingOut"},
		"Partition": {
			"A partition is part of the spec, so the pods below it may be old.", kindStatefulSet, "replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}",
			threeReady + "updatedReplicas: 1, currentRevision: a, updateRevision: b", "Available",
		},
		"PartitionRolling": {
			"The pods above a partition must be new.", kindStatefulSet, "replicas: 3, updateStrategy: {rollingUpdate: {partition: 1}}",
			threeReady + "updatedReplicas: 1", "RollingOut",
		},
		"OnDeleteOld": {
			"With OnDelete the spec is not serving until the pods are deleted.", kindStatefulSet,
			"replicas: 3, updateStrategy: {type: OnDelete}", threeReady, "RolloutPaused",
		},
		"OnDeleteDone": {
			"OnDelete need not promote the revision.", kindStatefulSet, "updateStrategy: {type: OnDelete}",
			oneReady + ", currentRevision: a, updateRevision: b", "Available",
		},
		"DaemonServing": {
			"Every node has a new, available pod.", kindDaemonSet, "",
			"desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 2", "Available",
		},
		"DaemonRolling": {
			"One node has an old pod.", kindDaemonSet, "",
			"desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 1, numberAvailable: 2", "RollingOut",
		},
		"UnrunCronJob": {"A CronJob need not have run.", kindCronJob, "", "", "Available"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got, c := assess(t, web(t, tc.kind, observed("1s ago", tc.spec, tc.status)))
			if got.Reason != tc.want || got.Ready != (tc.want == "Available") {
				t.Errorf("%s\ngot %+v, want reason %s", tc.reason, got, tc.want)
			}
			if requires(c) {
				t.Error("a workload that has not stalled asks for pods")
			}
			if ttl := c.Response.GetMeta().GetTtl().AsDuration(); got.Ready != (ttl > recheckUnready) {
				t.Errorf("ready is %t, but the next call is in %s", got.Ready, ttl)
			}
		})
	}
}

func TestVerdict(t *testing.T) {
	healthy := observed("1h ago", "", oneReady)
	cases := map[string]struct {
		reason, object    string
		changing          bool
		want              Verdict
		rolledOut, missed bool
	}{
		"Unseen": {reason: "Nothing serves before it is observed.", want: Verdict{Reason: "Creating"}},
		"Changing": {
			reason: "The observed counts are those of the old spec.", object: healthy, changing: true,
			want: Verdict{Reason: "RollingOut", Replicas: 1, ReadyReplicas: 1, UpdatedReplicas: 1},
		},
		"StaleGeneration": {
			reason: "The controller has not seen the spec, so even its missed deadline is old.",
			object: strings.Replace(observed("1h ago", "", oneReady+", "+timedOut), "observedGeneration: 2", "observedGeneration: 1", 1),
			want:   Verdict{Reason: "RollingOut", Replicas: 1, ReadyReplicas: 1, UpdatedReplicas: 1},
		},
		"BrokeLater": {
			reason: "A rollout stays completed when its pods break.",
			object: observed("1s ago", "", noneReady+", conditions: [{type: Progressing, reason: NewReplicaSetAvailable}]"),
			want:   Verdict{Reason: "PodsUnavailable", Replicas: 1, UpdatedReplicas: 1}, rolledOut: true,
		},
		"Deadline": {
			reason: "A missed deadline is a reason of its own where the pods show none.", object: observed("2s ago", "", noneReady+", "+timedOut),
			want: Verdict{Reason: "DeadlineExceeded", Replicas: 1, UpdatedReplicas: 1, Overdue: true}, missed: true,
		},
		"DeadlineOfTheLastSpec": {
			reason: "A deadline missed before the last edit is not this spec's.",
			object: strings.Replace(observed("1s ago", "", noneReady+", "+timedOut), "managedFields: [", "managedFields: [{time: 1s ago}, ", 1),
			want:   Verdict{Reason: "PodsUnavailable", Replicas: 1, UpdatedReplicas: 1},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := web(t, kindDeployment, tc.object)
			w.Current, w.Late = !tc.changing, tc.missed
			got, _ := assess(t, w)
			got.Message = ""
			if progress := Progress(w.Observed); w.Current && (progress.WasComplete != tc.rolledOut || progress.TimedOut != tc.missed) {
				t.Errorf("%s\ngot %+v", tc.reason, progress)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestWhenPodsAreRead(t *testing.T) {
	cases := map[string]struct {
		reason, changed, status string
		edit                    func(*Workload)
		want                    bool
	}{
		"Moving":  {"Watching pods that change opens the circuit breaker.", "7s ago", noneReady, func(*Workload) {}, false},
		"Stalled": {"A stall needs explaining.", "8s ago", noneReady, func(*Workload) {}, true},
		"Healthy": {"A quiet, healthy workload has not stalled.", "1h ago", oneReady, func(w *Workload) { w.PreviousReason = "CrashLoop" }, false},
		"Changing": {
			"The fixing edit must not wait for pods.", "1h ago", noneReady,
			func(w *Workload) { w.Current, w.PreviousReason = false, "CrashLoop" }, false,
		},
		"SwitchedOff": {"Requiring pods without the right to would compose nothing.", "1h ago", noneReady, func(w *Workload) { w.ReadPods = false }, false},
		"TooMany":     {"The request would be too large.", "1h ago", "replicas: 501, updatedReplicas: 501", func(*Workload) {}, false},
		"Diagnosed":   {"A crashing pod moves the counts.", "1s ago", noneReady, func(w *Workload) { w.PreviousReason = "CrashLoop" }, true},
		"Recovering":  {"After a slow start, movement is recovery.", "1s ago", noneReady, func(w *Workload) { w.PreviousReason = "ReadinessFailing" }, false},
		"Peek": {"Counts that never rest get a short look.", "1s ago", noneReady, func(w *Workload) {
			w.PreviousReason, w.PreviousSince = "PodsUnavailable", now.Add(-19*time.Second)
		}, true},
		"PeekIsShort": {"A slow scale-up is not watched for long.", "1s ago", noneReady, func(w *Workload) {
			w.PreviousReason, w.PreviousSince = "PodsUnavailable", now.Add(-21*time.Second)
		}, false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := web(t, kindDeployment, observed(tc.changed, "", tc.status))
			tc.edit(&w)
			if _, c := assess(t, w); requires(c) != tc.want {
				t.Errorf("%s\nrequires pods: got %t, want %t", tc.reason, requires(c), tc.want)
			}
		})
	}
}

func TestRefused(t *testing.T) {
	cases := map[string]struct {
		message    string
		generation string
		named      bool
		want       string
	}{
		"Alone":         {"Unsynced resources: workload", "2", true, "UpdateRefused"},
		"Third":         {"Unsynced resources: a, b, and workload", "2", true, "UpdateRefused"},
		"LeftOff":       {"Unsynced resources: a, b, c, and 1 more", "2", false, "UpdateRefused"},
		"Forbidden":     {`cannot compose resources: cannot apply composed resource \"workload\": denied`, "2", true, "UpdateRefused"},
		"TimedOut":      {`cannot apply composed resource \"workload\": etcdserver: request timed out`, "2", false, "RollingOut"},
		"OtherStep":     {"Unsynced resources: web-workload, workload-2", "2", false, "RollingOut"},
		"EditedSince":   {"Unsynced resources: workload", "1", false, "RollingOut"},
		"AnotherReason": {"cannot compose resources: workload", "2", false, "RollingOut"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			xr := `{kind: XApp, metadata: {name: web-x, generation: 2},
			  status: {conditions: [{type: Synced, status: "False", observedGeneration: ` + tc.generation + `, message: "` + tc.message + `"}]}}`
			w := web(t, kindDeployment, observed("1h ago", "", oneReady))
			w.Current = false
			got, c := reconcile(t, xr, nil, func(c *call.Call) Verdict { return Assess(c, w) })
			if named := Refused(c, "workload"); got.Reason != tc.want || named != tc.named {
				t.Errorf("got %s and named %t, want %s and %t", got.Reason, named, tc.want, tc.named)
			}
			if tc.want == "UpdateRefused" && !strings.Contains(got.Message, "kubectl events -n default --for xapp/web-x") {
				t.Errorf("the message does not point to the event: %s", got.Message)
			}
		})
	}
}

func TestApplyErrorOmitsRightsThatCrossplaneDoesNotNeed(t *testing.T) {
	const lacks = ", system:serviceaccount:crossplane-system:crossplane is not allowed to [get, list] resource "
	for answer, want := range map[string]string{
		"denied" + lacks + "deployments/status.apps/v1 in namespace shop": "denied",
		"denied" + lacks + "networkpolicies.networking.k8s.io/v1":         "denied" + lacks + "networkpolicies.networking.k8s.io/v1",
	} {
		xr := `{kind: App, metadata: {name: web}, status: {conditions: [{type: Synced, status: "False",
		  message: 'cannot apply composed resource "workload": ` + answer + `'}]}}`
		if got, _ := reconcile(t, xr, nil, LastApplyError); got == nil || got.Answer != want {
			t.Errorf("got %+v, want the answer %q", got, want)
		}
	}
}

func TestOpenBreakerShortensTheRecheck(t *testing.T) {
	w := web(t, kindDeployment, observed("1h ago", "", oneReady))
	_, c := reconcile(t, `status: {conditions: [{type: Responsive, status: "False"}]}`, nil, func(c *call.Call) Verdict { return Assess(c, w) })
	if got := c.Response.GetMeta().GetTtl().AsDuration(); got != recheckOpen {
		t.Errorf("an edit that the breaker drops would wait %s, want %s", got, recheckOpen)
	}
}
