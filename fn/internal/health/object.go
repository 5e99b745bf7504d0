package health

import (
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// Most objects that run no pods are ready once observed: an Ingress
// must not hold an App back in a cluster whose controller reports nothing.

// NotReady says why an object that runs no pods does not work yet, or returns "".
func NotReady(obj *structpb.Struct) string {
	switch kinds.Find(kinds.GroupKindOf(obj)) {
	case kinds.Service:
		return ServiceNotReady(obj)
	case kinds.HTTPRoute:
		return HTTPRouteNotReady(obj)
	case kinds.Claim:
		return claimNotReady(obj)
	}
	switch ready := wire.Condition(obj, "Ready"); {
	case ready == nil:
		return ""
	case outdated(ready, obj):
		return "its controller has yet to report on the last change"
	case !isTrue(ready):
		return fmt.Sprintf("it is not Ready (%s): %s", wire.String(ready, "reason"), shorten(wire.String(ready, "message")))
	}
	return ""
}

// claimNotReady leaves an unbound claim to the diagnosis of the pods, since many classes bind only for a pod.
func claimNotReady(claim *structpb.Struct) string {
	switch {
	case wire.Deleting(claim):
		return "it is being deleted, and its data goes when the last pod that has it stops"
	case wire.String(claim, "status", "phase") == "Lost":
		return "its volume no longer exists"
	}
	return ""
}

// ServiceNotReady says why a Service cannot be reached yet, or returns "".
func ServiceNotReady(service *structpb.Struct) string {
	if wire.String(service, "spec", "type") == "LoadBalancer" && len(wire.List(service, "status", "loadBalancer", "ingress")) == 0 {
		return "its load balancer has no address yet"
	}
	return ""
}

// HTTPRouteNotReady says why a gateway refuses a route, or returns "".
func HTTPRouteNotReady(route *structpb.Struct) string {
	for _, parent := range wire.List(route, "status", "parents") {
		parent := parent.GetStructValue()
		if accepted := wire.Find(wire.List(parent, "conditions"), "type", "Accepted"); isFalse(accepted) && !outdated(accepted, route) {
			return fmt.Sprintf("gateway %q does not accept it (%s): %s",
				wire.String(parent, "parentRef", "name"), wire.String(accepted, "reason"), shorten(wire.String(accepted, "message")))
		}
	}
	return ""
}

// Dependency reports whether another step's resource, of any kind, is ready to be used.
func Dependency(observed *structpb.Struct) bool {
	if observed == nil || wire.Deleting(observed) {
		return false
	}
	kind, status := wire.String(observed, "kind"), wire.Object(observed, "status")
	apiVersion := wire.String(observed, "apiVersion")
	switch apiVersion + " " + kind {
	case "apps/v1 Deployment", "apps/v1 StatefulSet", "apps/v1 DaemonSet":
		return readRollout(kind, observed).complete()
	case "batch/v1 Job":
		return isTrue(wire.Condition(observed, "Complete"))
	case "v1 PersistentVolumeClaim":
		return wire.String(status, "phase") == "Bound"
	case "v1 Pod":
		return isTrue(wire.Condition(observed, "Ready")) || wire.String(status, "phase") == "Succeeded"
	}
	for _, conditionType := range []string{"Ready", "Available", "Established", "Programmed"} {
		if c := wire.Condition(observed, conditionType); c != nil {
			return isTrue(c) && !outdated(c, observed) && !outdated(status, observed)
		}
	}
	return NotReady(observed) == "" && !awaitsReport(apiVersion, observed)
}

// silentAPIs are those whose objects are usable without a controller's word.
var silentAPIs = []string{
	"v1", "batch/v1", "autoscaling/v2", "policy/v1", "networking.k8s.io/v1", "rbac.authorization.k8s.io/v1", "storage.k8s.io/v1",
	"apiextensions.crossplane.io/v1beta1", "monitoring.coreos.com/v1",
}

// awaitsReport tells a new database, whose controller has yet to write its
// first condition, from an object that will never have one. Data-only objects
// have no spec.
func awaitsReport(apiVersion string, observed *structpb.Struct) bool {
	return wire.Get(observed, "spec") != nil && !slices.Contains(silentAPIs, apiVersion) && wire.String(observed, "kind") != "HTTPRoute"
}
