// Package expr compiles and evaluates the CEL expressions of a step's input.
// An evaluation is deterministic, has a bounded cost, and cannot read a Secret's data.
package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/ext"
	"k8s.io/apiserver/pkg/cel/library"
)

// A Kind is the place of an expression, which decides its variables and the type of its result.
type Kind int

// The kinds of expression.
const (
	// Value reads composite, context, resources, namespaceObject and required, and may give anything.
	Value Kind = iota
	// Condition reads the same, and gives true or false.
	Condition
	// Rule also reads spec, objects and pods, and gives true or false.
	Rule
)

// A Program is a compiled expression. It is safe for concurrent use.
type Program struct {
	kind    Kind
	checked *cel.Ast
	program cel.Program

	reads                       []Read
	readsResult, readsNamespace bool
}

// The environments are built on first use, so that a server that sees no expression never holds them.
// They have the libraries and versions of Kubernetes 1.34, without authorization. Unlike Kubernetes they
// allow lists and maps of mixed types, since that is what a piece of an App spec is.
var (
	bindingEnv = sync.OnceValues(func() (*cel.Env, error) {
		return cel.NewEnv(
			cel.Variable(varComposite, objectType), cel.Variable(varContext, objectType), cel.Variable(varResources, objectType),
			cel.Variable(varNamespace, objectType), cel.Variable(varRequired, cel.MapType(cel.StringType, cel.ListType(objectType))),
			cel.DefaultUTCTimeZone(true), cel.CrossTypeNumericComparisons(true), cel.OptionalTypes(), cel.EagerlyValidateDeclarations(true),
			cel.ASTValidators(cel.ValidateDurationLiterals(), cel.ValidateTimestampLiterals(), cel.ValidateRegexLiterals()),
			ext.Strings(ext.StringsVersion(2), ext.StringsMaxPrecision(100)), ext.Sets(), ext.TwoVarComprehensions(),
			ext.Lists(ext.ListsVersion(3), ext.ListsMaxRangeSize(maxCost)),
			library.URLs(), library.Regex(), library.Lists(library.ListsVersion(0)), library.Quantity(), library.IP(), library.CIDR(),
			library.Format(), library.SemverLib(library.SemverVersion(1)),
			orderedFunction(),
		)
	})
	ruleEnv = sync.OnceValues(func() (*cel.Env, error) {
		env, err := bindingEnv()
		if err != nil {
			return nil, err
		}
		return env.Extend(cel.Variable(varSpec, objectType), cel.Variable(varObjects, cel.ListType(objectType)), cel.Variable(varPods, cel.ListType(objectType)))
	})

	objectType = cel.MapType(cel.StringType, cel.DynType)
)

func (k Kind) env() (*cel.Env, error) {
	if k == Rule {
		return ruleEnv()
	}
	return bindingEnv()
}

// ReadsComposite reports whether the expression names the composite.
func (p *Program) ReadsComposite() bool { return len(p.reads) > 0 }

// ReadsResult reports whether a rule names the spec, its objects or its pods.
func (p *Program) ReadsResult() bool { return p.readsResult }

// ReadsNamespace reports whether the expression names namespaceObject.
func (p *Program) ReadsNamespace() bool { return p != nil && p.readsNamespace }

func compile(kind Kind, text string) (*Program, error) {
	env, err := kind.env()
	if err != nil {
		return nil, err
	}
	parsed, issues := env.Parse(text)
	if issues.Err() != nil {
		return nil, explain(issues)
	}
	orderLoops(parsed.NativeRep())
	checked, issues := env.Check(parsed)
	if issues.Err() != nil {
		return nil, explain(issues)
	}
	if t := checked.OutputType(); kind != Value && !t.IsExactType(cel.BoolType) && !t.IsExactType(cel.DynType) {
		return nil, fmt.Errorf("must give true or false, not %s", t)
	}
	program, err := env.Program(checked, cel.EvalOptions(cel.OptOptimize),
		cel.CustomDecoratorV2(guardCalls(env)), cel.CostTracking(costs{}), cel.CostLimit(maxCost))
	if err != nil {
		return nil, err
	}
	p := &Program{kind: kind, checked: checked, program: program, reads: compositeReads(checked.NativeRep())}
	for _, reference := range checked.NativeRep().ReferenceMap() {
		p.readsResult = p.readsResult || slices.Contains([]string{varSpec, varObjects, varPods}, reference.Name)
		p.readsNamespace = p.readsNamespace || reference.Name == varNamespace
	}
	return p, nil
}

// explain puts the first few faults on one line, since they go into a condition's message.
func explain(issues *cel.Issues) error {
	var texts []string
	for _, issue := range issues.Errors()[:min(len(issues.Errors()), 3)] {
		texts = append(texts, position(issue.Location)+strings.TrimSuffix(issue.Message, " (in container '')"))
	}
	return errors.New(strings.Join(texts, ", and "))
}

func position(at common.Location) string {
	if at.Line() < 1 {
		return ""
	}
	return fmt.Sprintf("at %d:%d: ", at.Line(), at.Column()+1)
}
