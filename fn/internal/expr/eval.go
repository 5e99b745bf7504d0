package expr

import (
	"errors"
	"fmt"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

const (
	varComposite = "composite"
	varContext   = "context"
	varResources = "resources"
	varNamespace = "namespaceObject"
	varRequired  = "required"
	varSpec      = "spec"
	varObjects   = "objects"
	varPods      = "pods"
)

// A Scope has the variables of the expressions that are evaluated together, and the budget that they share.
type Scope struct {
	Composite, Context, Resources, Namespace, Required, Spec *structpb.Struct
	// Objects are the final objects, and Pods their pod templates.
	Objects, Pods []*structpb.Value
	// ContextIsOff and ResourceIsOff, if set, report whether a key belongs to a step that is switched off.
	ContextIsOff, ResourceIsOff func(key string) bool

	spent uint64
	// absent has the keys that the current evaluation did not find. The lists are the last that it read.
	absent                []*place
	ownList, externalList *place
}

// ErrTooCostly is the error of an expression that was cut off.
var ErrTooCostly = errors.New("was cut off at the cost limit: use fewer loops, or smaller values")

// Eval returns the expression's result, which may be null.
func (p *Program) Eval(s *Scope) (*structpb.Value, error) {
	if s.spent > maxScopeCost {
		return nil, fmt.Errorf("together with the expressions before it, %w", ErrTooCostly)
	}
	s.absent, s.ownList, s.externalList = nil, nil, nil
	out, details, err := p.program.Eval(activation{s})
	if _, cancelled := errors.AsType[interpreter.EvalCancelledError](err); cancelled {
		s.spent += maxCost
		return nil, ErrTooCostly
	}
	if cost := details.ActualCost(); cost != nil {
		s.spent += *cost
	}
	if err != nil {
		return nil, p.failure(s, err)
	}
	if _, ok := out.(types.Bool); !ok && p.kind != Value {
		return nil, fmt.Errorf("must give true or false, not %s", out.Type().TypeName())
	}
	size := weigh(out)
	if s.spent += size; size > maxCost {
		return nil, ErrTooCostly
	}
	return encode(out)
}

// failure tells a missing value from a fault.
func (p *Program) failure(s *Scope, err error) error {
	fault, ok := errors.AsType[*types.Err](err)
	if !ok {
		return err
	}
	if missing := p.missing(s, fault); missing != nil {
		if !missing.External && slices.ContainsFunc(s.absent, func(at *place) bool { return at.external }) {
			return p.externalOr(s, missing)
		}
		return missing
	}
	at := position(p.checked.NativeRep().SourceInfo().GetStartLocation(fault.NodeID()))
	// The text can quote an App's value of any length.
	return fmt.Errorf("%s%.200s", at, err.Error())
}

type activation struct{ scope *Scope }

func (a activation) Parent() interpreter.Activation { return nil }

func (a activation) ResolveName(name string) (any, bool) {
	var v ref.Val
	provided := name == varContext || name == varResources || name == varRequired
	root := &place{scope: a.scope, name: name, external: provided || name == varNamespace, hidesBlanks: provided}
	switch name {
	case varComposite:
		v = &object{root, a.scope.Composite}
	case varContext:
		v = &object{root, a.scope.Context}
	case varResources:
		v = &object{root, a.scope.Resources}
	case varNamespace:
		v = &object{root, a.scope.Namespace}
	case varRequired:
		v = &object{root, a.scope.Required}
	case varSpec:
		v = &object{root, a.scope.Spec}
	case varObjects:
		v = root.read(wire.ListOf(a.scope.Objects))
	case varPods:
		v = root.read(wire.ListOf(a.scope.Pods))
	}
	return v, v != nil
}
