package health

import (
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Object judges a composed object that runs no pods. Most are ready once
// observed: an Ingress or a route must not hold an App back in a cluster whose
// controller reports nothing.
func Object(observed *structpb.Struct) (ready bool, why string) {
	if observed == nil {
		return false, "it is being created"
	}
	switch wire.String(observed, "kind") {
	case "Service":
		if wire.String(observed, "spec", "type") == "LoadBalancer" && len(wire.List(observed, "status", "loadBalancer", "ingress")) == 0 {
			return false, "its load balancer has no address yet"
		}
	case "HTTPRoute":
		for _, parent := range wire.List(observed, "status", "parents") {
			parent := parent.GetStructValue()
			if accepted := wire.Find(wire.List(parent, "conditions"), "type", "Accepted"); isFalse(accepted) && !outdated(accepted, observed) {
				return false, fmt.Sprintf("gateway %q does not accept it (%s): %s",
					wire.String(parent, "parentRef", "name"), wire.String(accepted, "reason"), shorten(wire.String(accepted, "message")))
			}
		}
	}
	return true, ""
}

// Part judges one of our objects that runs no pods. It gives a reason only for
// trouble, not for an object that is just being created.
func Part(c *call.Call, key string) (ready bool, reason, why string) {
	if Refused(c, key) {
		return false, v1beta1.ReasonUpdateRefused, refusal(c)
	}
	observed := c.Observed(key)
	if ready, why = Object(observed); !ready && observed != nil {
		return false, v1beta1.ReasonWaitingForObject, why
	}
	return ready, "", ""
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
	ready, _ := Object(observed)
	return ready && !awaitsReport(apiVersion, observed)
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
