package live

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// MonitorNeedsCRD reports whether a PodMonitor is about to name its port by number for the first time.
func MonitorNeedsCRD(desired, observed *structpb.Struct) bool {
	return wire.Has(endpoint(desired), "portNumber") && !wire.Has(endpoint(observed), "portNumber") && !wire.Has(endpoint(observed), "targetPort")
}

// FitMonitor names a port's number by targetPort where the Prometheus Operator is too old for portNumber.
func FitMonitor(desired, observed, crd *structpb.Struct) *structpb.Struct {
	version := wire.Find(wire.List(crd, "spec", "versions"), "name", "v1")
	known := wire.Object(version, "schema", "openAPIV3Schema", "properties", "spec", "properties", "podMetricsEndpoints", "items", "properties")
	old := known != nil && !wire.Has(known, "portNumber") || crd == nil && wire.Has(endpoint(observed), "targetPort")
	number := wire.Get(endpoint(desired), "portNumber")
	if !old || number == nil {
		return desired
	}
	fitted := wire.With(wire.With(endpoint(desired), nil, "portNumber"), number, "targetPort")
	return wire.With(desired, wire.ListOf([]*structpb.Value{structpb.NewStructValue(fitted)}), "spec", "podMetricsEndpoints")
}

// endpoint returns the one endpoint that an App's PodMonitor has.
func endpoint(monitor *structpb.Struct) *structpb.Struct {
	return first(wire.List(monitor, "spec", "podMetricsEndpoints"))
}
