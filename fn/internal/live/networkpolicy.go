package live

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// WithOldRules returns a NetworkPolicy that also lets through what the existing one does.
func WithOldRules(desired, existing *structpb.Struct) *structpb.Struct {
	for _, direction := range []string{"ingress", "egress"} {
		wanted := wire.List(desired, "spec", direction)
		rules := slices.Clone(wanted)
		for _, old := range wire.List(existing, "spec", direction) {
			if !slices.ContainsFunc(rules, func(rule *structpb.Value) bool { return proto.Equal(withProtocols(rule), withProtocols(old)) }) {
				rules = append(rules, old)
			}
		}
		if len(rules) > len(wanted) {
			desired = wire.With(desired, wire.ListOf(rules), "spec", direction)
		}
	}
	return desired
}

// withProtocols fills in a rule as the API server does.
func withProtocols(rule *structpb.Value) *structpb.Struct {
	ports := slices.Clone(wire.List(rule.GetStructValue(), "ports"))
	for i, port := range ports {
		protocol := cmp.Or(wire.String(port.GetStructValue(), "protocol"), "TCP")
		ports[i] = structpb.NewStructValue(wire.With(port.GetStructValue(), structpb.NewStringValue(protocol), "protocol"))
	}
	out := wire.Copy(nil)
	for _, name := range []string{"from", "to"} {
		out.Fields[name] = wire.ListOf(wire.List(rule.GetStructValue(), name))
	}
	out.Fields["ports"] = wire.ListOf(ports)
	return out
}
