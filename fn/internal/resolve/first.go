package resolve

import (
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/expr"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

// By the first rules, a claim's composite has no namespace, and each envFrom replaces the last. A release that runs by them must not restart.

// ByRules returns the input, following the first rules or today's.
func (in *Input) ByRules(first bool) *Input {
	if first == in.firstRules {
		return in
	}
	other := *in
	other.firstRules = first
	return &other
}

// ResolveFirst returns the spec by the first rules, and what it lacks. It returns nil if that is today's spec, or none.
func (in *Input) ResolveFirst(c *call.Call, today *Spec) (first *Spec, lacks string) {
	readsNamespace := func(read expr.Read) bool { return overlap(read.Path, []string{"metadata", "namespace"}) }
	missesNamespace := in.placed(c, c.Composite()) != c.Composite() && slices.ContainsFunc(in.storableReads(nil), readsNamespace)
	addsEnvFrom := wire.Has(in.enforced, "envFrom") || slices.ContainsFunc(in.bindings, func(b binding) bool { return b.leaf == envFromType })
	if !missesNamespace && !addsEnvFrom {
		return nil, ""
	}
	if first, _, _ = in.ByRules(true).Resolve(c); first == nil || proto.Equal(first.Written, today.Written) {
		return nil, ""
	}
	if missesNamespace && proto.Equal(wire.Get(first.Written, "envFrom"), wire.Get(today.Written, "envFrom")) {
		return first, "the bindings that read the claim's namespace are skipped"
	}
	return first, "only the last of several values for envFrom is used"
}

// placed gives a composite that has no namespace that of its objects: its claim's, or the input's.
func (in *Input) placed(c *call.Call, composite *structpb.Struct) *structpb.Struct {
	owner := c.Owner()
	if owner.ClusterScoped {
		owner.Namespace = in.Namespace
	}
	if owner.Namespace == wire.String(composite, "metadata", "namespace") {
		return composite
	}
	return wire.With(composite, structpb.NewStringValue(owner.Namespace), "metadata", "namespace")
}
