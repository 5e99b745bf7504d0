package health

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/startfailure"
)

// RouteSeen reports whether a gateway has reported on an HTTPRoute as it is now. One that never reports is taken to have seen it.
// One report is enough, since a gateway that was removed leaves its last one behind.
func RouteSeen(route *structpb.Struct) bool {
	parents := wire.List(route, "status", "parents")
	return len(parents) == 0 || slices.ContainsFunc(parents, func(parent *structpb.Value) bool {
		return !outdated(wire.Find(wire.List(parent.GetStructValue(), "conditions"), "type", "Accepted"), route)
	})
}

// RouteUnresolved says why a gateway cannot send to one of an HTTPRoute's backends, or returns "". It answers that backend's share with 500.
func RouteUnresolved(route *structpb.Struct) string {
	for _, parent := range wire.List(route, "status", "parents") {
		parent := parent.GetStructValue()
		if resolved := wire.Find(wire.List(parent, "conditions"), "type", "ResolvedRefs"); isFalse(resolved) && !outdated(resolved, route) {
			return fmt.Sprintf("gateway %q cannot use a backend of HTTPRoute %s (%s): %s",
				wire.String(parent, "parentRef", "name"), wire.Name(route), wire.String(resolved, "reason"), shorten(wire.String(resolved, "message")))
		}
	}
	return ""
}

// Throttled reports whether Crossplane's circuit breaker drops the composite's events.
func Throttled(c *call.Call) bool { return breakerOpen(c) }

// Relapse names a pod that is not ready although it has been. One that is evicted does not count.
// canTell is false if the pods may not be read.
func Relapse(c *call.Call, w Workload) (relapse string, canTell bool) {
	if !mayReadPods(w, readRollout(w.Kind, w.Observed).total) {
		return "", false
	}
	pods, _ := requirePods(c, w)
	for _, p := range pods {
		if p.ready() || p.isDisrupted() {
			continue
		}
		for _, status := range slices.Concat(p.status.ContainerStatuses, p.status.InitContainerStatuses) {
			// A pod is first reported as not ready before any container starts.
			running := status.State.Running
			if running != nil && !status.Ready && p.condition(corev1.PodReady).LastTransitionTime.After(running.StartedAt.Time) {
				return fmt.Sprintf("container %q of pod %s was ready, and then failed its readiness probe", status.Name, p.name), true
			}
		}
	}
	return "", true
}

func (p *pod) isDisrupted() bool {
	return p.terminating || p.condition(corev1.DisruptionTarget).Status == corev1.ConditionTrue
}

// OwnExitCode returns the exit code of a Job's own container, if no retry follows. The Job reports that later, and never beside an injected proxy.
func OwnExitCode(c *call.Call, j Workload) (code int, hasEnded bool) {
	if j.Kind = kindJob; !mayReadPods(j, 1) {
		return 0, false
	}
	own := wire.Collect(j.Observed, "spec", "template", "spec", "containers", "name")
	pods, _ := requirePods(c, j)
	for _, p := range pods {
		hasOthers := len(p.status.ContainerStatuses) > 1 && p.status.Phase == corev1.PodRunning
		isFinal := hasOthers || count(j.Observed, "spec", "backoffLimit") == 0
		for _, status := range p.status.ContainerStatuses {
			isOwn := len(own) > 0 && status.Name == own[0].GetStringValue()
			if ended := status.State.Terminated; isOwn && isFinal && ended != nil && !startfailure.Is(ended.Reason) && !p.isDisrupted() {
				return int(ended.ExitCode), true
			}
		}
	}
	return 0, false
}

// FailsAfterStartup reports whether a Job's container has passed a startup probe, and runs without being ready.
func FailsAfterStartup(c *call.Call, j Workload, container string) bool {
	own := wire.Find(wire.List(j.Observed, "spec", "template", "spec", "containers"), "name", container)
	if j.Kind = kindJob; !wire.Has(own, "startupProbe") || !mayReadPods(j, 1) {
		return false
	}
	pods, _ := requirePods(c, j)
	for _, p := range pods {
		for _, status := range p.status.ContainerStatuses {
			if status.Name == container && ptr.Deref(status.Started, false) && !status.Ready && !p.isDisrupted() {
				return true
			}
		}
	}
	return false
}

// IsStill reports whether a Job has had an active pod that is not ready for a while.
func IsStill(c *call.Call, job *structpb.Struct) bool {
	return count(job, "status", "active") > 0 && count(job, "status", "ready") == 0 && c.Lasted(LastProgress(job), stallAfter)
}

var exitCode = regexp.MustCompile(`failed with exit code (\d+) matching FailJob rule`)

// PolicyExitCode returns the exit code for which a Job's podFailurePolicy has failed it, or 0.
func PolicyExitCode(job *structpb.Struct) int {
	match := exitCode.FindStringSubmatch(wire.String(cmp.Or(wire.Condition(job, "Failed"), wire.Condition(job, "FailureTarget")), "message"))
	if match == nil {
		return 0
	}
	code, _ := strconv.Atoi(match[1]) // One that does not fit is none of ours.
	return code
}

// TerminationMessage returns what a Job's failed container said last, or "". It is only for
// containers that run our own program: another's last words may hold secrets, and so may the runtime's.
func TerminationMessage(c *call.Call, j Workload, container string) string {
	if j.Kind = kindJob; !mayReadPods(j, 1) {
		return ""
	}
	pods, _ := requirePods(c, j)
	for _, p := range pods {
		for _, status := range p.status.ContainerStatuses {
			if ended := status.State.Terminated; ended != nil && ended.ExitCode != 0 && !startfailure.Is(ended.Reason) && status.Name == container {
				lines := strings.Split(strings.TrimSpace(ended.Message), "\n")
				return shorten(lines[len(lines)-1])
			}
		}
	}
	return ""
}

// Replicas returns the number of pods that a workload is to have.
func Replicas(workload *structpb.Struct) int32 {
	return readRollout(wire.String(workload, "kind"), workload).wanted
}
