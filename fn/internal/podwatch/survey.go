package podwatch

import (
	"cmp"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A survey is what the watched pods show right now.
type survey struct {
	pods        int32
	lastRestart time.Time
	offenders   []offender
}

// An offender is a container that has restarted more often than the threshold allows.
type offender struct {
	v1beta1.ContainerRestart

	// id tells the container from one in a later pod of the same name.
	id string
	// started is when the run with this restart count began. Unlike Time, it stays put when that run ends.
	started time.Time
}

// survey reads the few fields that it needs in place: converting a thousand pods would cost as much as receiving them.
func (w *Watcher) survey(pods []*structpb.Struct) survey {
	var s survey
	for _, pod := range pods {
		if !w.watches(wire.Object(pod, "metadata")) {
			continue
		}
		s.pods++
		for _, container := range containerStatuses(pod) {
			count := int32(container.GetFields()["restartCount"].GetNumberValue())
			if count <= 0 {
				continue
			}
			restarted, started := restartTimes(pod, container)
			s.lastRestart = later(s.lastRestart, restarted)
			if count > w.Spec.Threshold() {
				s.offenders = append(s.offenders, newOffender(pod, container, count, restarted, started))
			}
		}
	}
	return s
}

func (w *Watcher) watches(metadata *structpb.Struct) bool {
	labels := wire.Object(metadata, "labels")
	if wire.Has(metadata, "deletionTimestamp") || wire.Has(labels, labelDelivery) ||
		cmp.Or(wire.String(metadata, "namespace"), w.Namespace) != w.Namespace {
		return false
	}
	for key, want := range w.Spec.LabelSelector {
		if got := wire.Get(labels, key); got == nil || got.GetStringValue() != want {
			return false
		}
	}
	return true
}

func containerStatuses(pod *structpb.Struct) []*structpb.Struct {
	var statuses []*structpb.Struct
	for _, list := range [...]string{"initContainerStatuses", "containerStatuses"} {
		for _, item := range wire.List(pod, "status", list) {
			statuses = append(statuses, item.GetStructValue())
		}
	}
	return statuses
}

// restartTimes returns when a container came back (or stopped, if it waits to come back), and when its latest run began.
func restartTimes(pod, container *structpb.Struct) (restarted, started time.Time) {
	stopped := wire.Time(container, "lastState", "terminated", "finishedAt")
	started = later(wire.Time(container, "state", "running", "startedAt"), wire.Time(container, "state", "terminated", "startedAt"))
	if wire.Has(container, "state", "waiting") {
		started = wire.Time(container, "lastState", "terminated", "startedAt")
	}
	// A container that could not start reports 1970, and one that its node lost reports nothing.
	if started.Unix() <= 0 {
		started = stopped
	}
	if started.Unix() <= 0 {
		started = wire.Time(pod, "status", "startTime")
	}
	return later(stopped, started), started
}

func newOffender(pod, container *structpb.Struct, count int32, restarted, started time.Time) offender {
	o := offender{started: started, ContainerRestart: v1beta1.ContainerRestart{
		Pod: wire.Name(pod), Container: wire.String(container, "name"), RestartCount: count, Time: timeOrNil(restarted),
	}}
	o.id = wire.Hash([]byte(wire.String(pod, "metadata", "uid")+"/"+o.Pod+"/"+o.Container), 10)
	if end := cmp.Or(wire.Object(container, "lastState", "terminated"), wire.Object(container, "state", "terminated")); end != nil {
		o.Reason = clip(wire.String(end, "reason"))
		o.ExitCode = new(int32(end.GetFields()["exitCode"].GetNumberValue()))
	}
	return o
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func timeOrNil(t time.Time) *metav1.Time {
	if t.IsZero() {
		return nil
	}
	return &metav1.Time{Time: t}
}

func timeOrZero(t *metav1.Time) time.Time {
	if t == nil {
		return time.Time{}
	}
	return t.Time
}
