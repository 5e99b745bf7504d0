package expr

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
)

// CEL's errors for a failed lookup have no exported type.
const (
	noSuchKey   = "no such key: "
	outOfBounds = "index out of bounds: "
)

// A MissingError says that an expression needs a value that is not there.
type MissingError struct {
	// Path names the value, such as resources.database.status.
	Path string
	// External is true if the value is not one of the composite.
	External bool
	// Off is true if it would come from a step that is switched off.
	Off bool
	// InLoop is true if a loop has missed it for one of its items, and may have found it for the others.
	InLoop bool
}

func (e *MissingError) Error() string { return e.Path + " is missing" }

// missing finds the value behind a failed lookup. It returns nil for other faults, and for a lookup in the expression's
// own map. In doubt it takes an external value, since waiting for one withdraws nothing.
func (p *Program) missing(s *Scope, fault *types.Err) *MissingError {
	var candidates []*place
	prefix := ""
	if strings.HasPrefix(fault.Error(), outOfBounds) {
		candidates, prefix = []*place{s.externalList, s.ownList}, "an item of "
	}
	for _, at := range s.absent {
		if fault.Error() == noSuchKey+at.name {
			candidates = append(candidates, at)
		}
	}
	parts := ast.MatchDescendants(ast.NavigateAST(p.checked.NativeRep()), func(e ast.NavigableExpr) bool { return e.ID() == fault.NodeID() })
	own := len(parts) == 1 && namesOnlyComposite(parts[0])
	candidates = slices.DeleteFunc(candidates, func(at *place) bool { return at == nil || own && at.external })
	if len(candidates) == 0 {
		return nil
	}
	at := candidates[max(0, slices.IndexFunc(candidates, func(at *place) bool { return at.external }))]
	return &MissingError{Path: prefix + at.String(), External: at.external, Off: at.isOff(), InLoop: len(parts) == 1 && !own && inLoop(parts[0])}
}

// namesOnlyComposite reports whether a part of the expression has no variable but composite.
func namesOnlyComposite(part ast.NavigableExpr) bool {
	return !slices.ContainsFunc(ast.MatchDescendants(part, ast.KindMatcher(ast.IdentKind)),
		func(e ast.NavigableExpr) bool { return e.AsIdent() != varComposite })
}

// inLoop reports whether a part of the expression is evaluated once for each item of a list or map.
func inLoop(part ast.NavigableExpr) bool {
	for parent, ok := part.Parent(); ok; parent, ok = part.Parent() {
		if parent.Kind() == ast.ComprehensionKind && parent.AsComprehension().LoopStep().ID() == part.ID() {
			return true
		}
		part = parent
	}
	return false
}

// externalOr looks for an external value that is missing too. Of two failed operands, || and && report only the
// first, and has() fails on neither. So this evaluates again, at the same bounded cost, and looks at every step.
func (p *Program) externalOr(s *Scope, own *MissingError) error {
	env, err := p.kind.env()
	if err != nil {
		return err
	}
	traced, err := env.Program(p.checked, cel.EvalOptions(cel.OptTrackState))
	if err != nil {
		return err
	}
	_, details, _ := traced.Eval(activation{s})
	for _, id := range slices.Sorted(slices.Values(details.State().IDs())) {
		step, _ := details.State().Value(id)
		if fault, ok := step.(*types.Err); ok {
			if missing := p.missing(s, fault); missing != nil && missing.External {
				return missing
			}
		}
	}
	return own
}
