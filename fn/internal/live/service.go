package live

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// ServicePort returns the port of a Service that a route names, or nil.
func ServicePort(service *structpb.Struct, port intstr.IntOrString) *structpb.Struct {
	for _, item := range wire.List(service, "spec", "ports") {
		p := item.GetStructValue()
		isNamed := port == intstr.FromString(wire.String(p, "name")) || port == intstr.FromInt32(int32(wire.Int(p, "port")))
		if isNamed && protocol(p) == "TCP" {
			return p
		}
	}
	return nil
}

// SameTarget reports whether a port of a Service reaches pods that another Service, which may be nil, reaches on that port.
func SameTarget(service, port, other *structpb.Struct) bool {
	return selectsAllOf(service, other) && slices.ContainsFunc(wire.List(other, "spec", "ports"), func(item *structpb.Value) bool {
		return protocol(port) == protocol(item.GetStructValue()) && proto.Equal(target(port), target(item.GetStructValue()))
	})
}

func selectsAllOf(service, other *structpb.Struct) bool {
	return covers(wire.Get(other, "spec", "selector"), wire.Get(service, "spec", "selector"))
}

func protocol(port *structpb.Struct) string { return cmp.Or(wire.String(port, "protocol"), "TCP") }

func target(port *structpb.Struct) *structpb.Value {
	return cmp.Or(wire.Get(port, "targetPort"), wire.Get(port, "port"))
}

// Moves reports whether a Service sends elsewhere what its old form has sent to the old pods. A port that is only removed does not move.
func Moves(desired, old *structpb.Struct) bool {
	if !selectsAllOf(desired, old) {
		return true
	}
	hasNewPort := slices.ContainsFunc(wire.List(desired, "spec", "ports"), func(port *structpb.Value) bool { return counterpart(old, port) == nil })
	return slices.ContainsFunc(wire.List(old, "spec", "ports"), func(was *structpb.Value) bool {
		if port := counterpart(desired, was); port != nil {
			return !proto.Equal(target(port), target(was.GetStructValue()))
		}
		return hasNewPort
	})
}

// counterpart returns the port of a Service that has the number and protocol of another, or nil.
func counterpart(service *structpb.Struct, other *structpb.Value) *structpb.Struct {
	for _, port := range wire.List(service, "spec", "ports") {
		if portIdentity(port) == portIdentity(other) {
			return port.GetStructValue()
		}
	}
	return nil
}

// WithOldTargets returns a Service with the ports and selector of its old form. The rest, such as its type, is today's.
func WithOldTargets(desired, old *structpb.Struct) *structpb.Struct {
	ports := wire.List(old, "spec", "ports")
	if cmp.Or(wire.String(desired, "spec", "type"), "ClusterIP") == "ClusterIP" {
		ports = editItems(ports, func(port *structpb.Struct) *structpb.Struct { return wire.With(port, nil, "nodePort") })
	}
	if len(ports) > 0 {
		desired = wire.With(desired, wire.ListOf(ports), "spec", "ports")
	}
	return wire.With(desired, wire.Get(old, "spec", "selector"), "spec", "selector")
}
