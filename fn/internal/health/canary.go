package health

import (
	"regexp"
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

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

var exitCode = regexp.MustCompile(`failed with exit code (\d+) matching FailJob rule`)

// PolicyExitCode returns the exit code for which a Job's podFailurePolicy has failed it, or 0.
func PolicyExitCode(job *structpb.Struct) int {
	match := exitCode.FindStringSubmatch(wire.String(wire.Condition(job, "Failed"), "message"))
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
				return shorten(ended.Message)
			}
		}
	}
	return ""
}

// Replicas returns the number of pods that a workload is to have.
func Replicas(workload *structpb.Struct) int32 {
	return readRollout(wire.String(workload, "kind"), workload).wanted
}
