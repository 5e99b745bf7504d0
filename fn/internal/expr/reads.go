package expr

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

// A Read is a field of the composite that an expression names.
type Read struct {
	Path []string
	// PresenceOnly is true for has(), which does not see the value.
	PresenceOnly bool
	// Optional is true if it is read with ?, and so may be missing.
	Optional bool
}

// CompositeReads lists the fields of the composite that the expression names.
func (p *Program) CompositeReads() []Read {
	if p == nil {
		return nil
	}
	return p.reads
}

func compositeReads(checked *ast.AST) (reads []Read) {
	for _, e := range ast.MatchDescendants(ast.NavigateAST(checked), ast.KindMatcher(ast.IdentKind)) {
		if e.AsIdent() == varComposite {
			reads = append(reads, readAt(e))
		}
	}
	return reads
}

// readAt follows the selections on a variable for as long as they name a field.
func readAt(e ast.NavigableExpr) (r Read) {
	for parent, ok := e.Parent(); ok && !r.PresenceOnly; parent, ok = e.Parent() {
		name, isField := selectedField(parent, e)
		if !isField {
			break
		}
		r.Optional = r.Optional || parent.Kind() == ast.CallKind && parent.AsCall().FunctionName() != operators.Index
		r.Path, r.PresenceOnly, e = append(r.Path, name), parent.Kind() == ast.SelectKind && parent.AsSelect().IsTestOnly(), parent
	}
	return r
}

func selectedField(selection, of ast.Expr) (string, bool) {
	if selection.Kind() == ast.SelectKind {
		return selection.AsSelect().FieldName(), true
	}
	call := selection.AsCall()
	if !slices.Contains([]string{operators.Index, operators.OptIndex, operators.OptSelect}, call.FunctionName()) || call.Args()[0].ID() != of.ID() {
		return "", false
	}
	name, ok := call.Args()[1].AsLiteral().(types.String)
	return string(name), ok
}
