package health

import (
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	kindDeployment  = "Deployment"
	kindStatefulSet = "StatefulSet"
	kindDaemonSet   = "DaemonSet"
	kindCronJob     = "CronJob"
	kindJob         = "Job"
)

// A rollout is what a workload's controller reports, in the same terms for every kind.
type rollout struct {
	seen bool // the report is about the current generation

	wanted, total, updated, ready, available int32

	kept            int32  // pods that a partition keeps on their old revision
	finishing       bool   // the controller has yet to promote the new revision
	completedBefore bool   // this revision was complete at some time
	paused          string // why old pods stay until someone acts, if they do
	neverStarted    bool   // it was created paused, and so has no ReplicaSet
}

func readRollout(kind string, object *structpb.Struct) rollout {
	spec, status := wire.Object(object, "spec"), wire.Object(object, "status")
	var r rollout
	switch kind {
	case kindCronJob:
		return rollout{seen: !wire.Deleting(object)} // It has no pods to wait for, and reports no generation.
	case kindDaemonSet:
		r = readDaemonSet(status)
	case kindStatefulSet:
		r = readStatefulSet(spec, status)
	default:
		r = readDeployment(spec, status)
	}
	if wire.String(spec, "updateStrategy", "type") == "OnDelete" {
		r.paused, r.finishing = "its strategy is OnDelete, so old pods stay until you delete them", false
	}
	r.seen = Seen(object)
	return r
}

// A Rollout is how far the spec that a workload carries has come.
type Rollout struct {
	// Seen is false until its controller has reported on that spec. Only the counts are set until then.
	Seen bool
	// Complete is true while all of its pods are available, and no others remain.
	Complete bool
	// WasComplete is also true if its controller says that they once were.
	WasComplete bool
	// Finished is true if that was since its last edit, and so cannot be about an earlier spec.
	Finished bool
	// Paused is true if old pods stay until someone acts.
	Paused bool
	// Pods counts all that are not terminating, and OldPods those of another spec. NewAvailable is the least that can be of this one.
	Pods, OldPods, Available, NewAvailable int32
	// TookOver is true if no old pods are left or coming back, or at least as many new ones are available.
	TookOver bool

	// Progress rises with each new pod that is available, and once more when the next one has been created.
	Progress int32
	// Deadline is how long it may go without that. TimedOut is true if its controller says that it has.
	Deadline time.Duration
	TimedOut bool
	// Began is when it came to lack pods, and StillSince when its status last changed. Either is zero if it is not known.
	Began, StillSince time.Time
}

// ProgressPerPod is what each available pod adds to a Rollout's Progress.
const ProgressPerPod = 2

// Progress reads a workload, which may be nil.
func Progress(object *structpb.Struct) Rollout {
	kind := kinds.Of(object)
	r := readRollout(kind.Name, object)
	old := max(r.total-r.updated, 0)
	p := Rollout{Pods: r.total, OldPods: old, Available: r.available, NewAvailable: max(r.available-old, 0), Deadline: Deadline(object)}
	if !r.seen || object == nil {
		return p
	}
	p.Seen, p.Complete, p.WasComplete, p.Paused = true, r.complete(), r.complete() || r.completedBefore, r.awaitsUser()
	if p.Complete {
		p.TookOver, p.Finished = true, true
		return p
	}
	p.Finished = r.completedBefore && wire.Time(wire.Condition(object, "Progressing"), "lastUpdateTime").After(lastEdit(object))
	// A Deployment also counts the pods that its ReplicaSets are about to create again.
	lacksOldPod := r.available+count(object, "status", "unavailableReplicas") > r.total
	p.TookOver = old == 0 && !lacksOldPod
	if p.NewAvailable > 0 && p.NewAvailable >= r.available-p.NewAvailable {
		p.TookOver = true
	}

	p.Progress, p.TimedOut, p.Began = ProgressPerPod*p.NewAvailable, reportsTimeout(object), lastEdit(object)
	if r.updated > p.NewAvailable || isTrue(wire.Condition(object, "ReplicaFailure")) {
		p.Progress++
	} else { // The next pod may be waiting for an old one to stop.
		p.Deadline += GracePeriod(object)
		p.TimedOut = false
	}
	if !wire.LastWrite(object, "status").IsZero() {
		p.StillSince = LastProgress(object)
	}
	if p.WasComplete {
		p.Began = p.StillSince
	}
	return p
}

// GracePeriod is how long the pods of an object may take to stop.
func GracePeriod(object *structpb.Struct) time.Duration {
	const usual, year = 30, 365 * 24 * 3600
	seconds := wire.Int(object, kinds.Of(object).InTemplate("spec", "terminationGracePeriodSeconds")...)
	return time.Duration(min(max(seconds, usual), year)) * time.Second
}

func readReplicas(spec, status *structpb.Struct) rollout {
	r := rollout{
		wanted: 1, total: count(status, "replicas"), updated: count(status, "updatedReplicas"),
		ready: count(status, "readyReplicas"), available: count(status, "availableReplicas"),
	}
	if wire.Get(spec, "replicas") != nil {
		r.wanted = count(spec, "replicas")
	}
	return r
}

func readDeployment(spec, status *structpb.Struct) rollout {
	r := readReplicas(spec, status)
	progressing := wire.Find(wire.List(status, "conditions"), "type", "Progressing")
	r.completedBefore = wire.String(progressing, "reason") == "NewReplicaSetAvailable" && r.updated == r.total && r.updated > 0
	if wire.Bool(spec, "paused") {
		r.paused = "it is paused, so old pods stay until it is resumed"
		if r.neverStarted = r.total == 0 && r.wanted > 0; r.neverStarted {
			r.paused = "it is paused, so it gets no pods until it is resumed"
		}
	}
	return r
}

func readStatefulSet(spec, status *structpb.Struct) rollout {
	r := readReplicas(spec, status)
	if count(spec, "minReadySeconds") == 0 {
		r.available = r.ready
	}
	r.kept = min(count(spec, "updateStrategy", "rollingUpdate", "partition"), r.wanted)
	r.finishing = r.kept == 0 && r.wanted > 0 && wire.String(status, "currentRevision") != wire.String(status, "updateRevision")
	return r
}

func readDaemonSet(status *structpb.Struct) rollout {
	return rollout{
		wanted: count(status, "desiredNumberScheduled"), total: count(status, "currentNumberScheduled"), updated: count(status, "updatedNumberScheduled"),
		ready: count(status, "numberReady"), available: count(status, "numberAvailable"),
	}
}

func (r rollout) oldPodsRemain() bool {
	return r.total-r.updated > r.kept
}

// awaitsUser reports whether the rollout gets no further until someone acts.
func (r rollout) awaitsUser() bool {
	return r.paused != "" && (r.oldPodsRemain() || r.neverStarted)
}

func (r rollout) complete() bool {
	return r.seen && r.total == r.wanted && r.available >= r.wanted && !r.oldPodsRemain() && !r.finishing
}

// waiting says what an incomplete rollout waits for, judged by its counts alone.
func (r rollout) waiting() cause {
	switch {
	case r.awaitsUser():
		return cause{v1beta1.ReasonRolloutPaused, r.paused}
	case r.oldPodsRemain() || r.available >= r.wanted:
		return rollingOut
	}
	return unavailable
}
