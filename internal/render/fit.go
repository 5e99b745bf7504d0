package render

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"
	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/paths"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// checkComposition compares the paths in our steps' inputs with the XRD, which the function never sees.
// Writing to a field that the XRD lacks fails every apply. Reading one only finds nothing.
func (xr *composite) checkComposition(def *definition) (err error) {
	if def == nil {
		return nil
	}
	if xr.schema, err = def.schemaOf(xr.Unstructured); err != nil {
		return err
	}
	var errs []error
	for _, s := range xr.composition.pipeline {
		if !s.isOurs() {
			continue
		}
		place := fmt.Sprintf("Composition %q, step %q: input", xr.composition.name, s.Name)
		for i, mapping := range s.Input.GetFields()["status"].GetListValue().GetValues() {
			to := textOf(mapping, "to")
			if hint, lacks := xr.schema.lacks(paths.Split(to)); lacks && !strings.HasPrefix(to, "status.conditions[") {
				errs = append(errs, fmt.Errorf("%s.status[%d].to: the XRD does not declare %s, so Crossplane cannot write the status%s", place, i, to, hint))
			}
		}
		for _, r := range readersOf(s.Input) {
			for _, from := range r.compositePaths() {
				if hint, lacks := xr.lacks(paths.Split(from)); lacks {
					xr.undeclared = append(xr.undeclared, fmt.Errorf("%s.%s: the XRD does not declare %s, so it never has a value%s", place, r.place, from, hint))
				}
			}
		}
	}
	return errors.Join(errs...)
}

// A reader is a part of an input that reads values: its when, a binding, a rule or a status mapping.
type reader struct {
	place       string
	expressions []string
	// These are a binding's.
	source         v1beta1.BindingSource
	resource, from string
}

// readersOf takes a step's input, or the data of the settings.
func readersOf(input *structpb.Struct) []reader {
	fields := input.GetFields()
	readers := []reader{{place: "when", expressions: []string{fields["when"].GetStringValue()}}}
	for i, b := range itemsOf(fields["bindings"]) {
		readers = append(readers, reader{
			place: fmt.Sprintf("bindings[%d]", i), expressions: []string{textOf(b, "when"), textOf(b, "expression")},
			source: cmp.Or(v1beta1.BindingSource(textOf(b, "source")), v1beta1.SourceComposite), resource: textOf(b, "resource"), from: textOf(b, "from"),
		})
	}
	for i, rule := range itemsOf(fields["policy"].GetStructValue().GetFields()["rules"]) {
		readers = append(readers, reader{place: fmt.Sprintf("policy.rules[%d]", i), expressions: []string{textOf(rule, "expression")}})
	}
	for i, mapping := range itemsOf(fields["status"]) {
		readers = append(readers, reader{place: fmt.Sprintf("status[%d]", i), expressions: []string{textOf(mapping, "expression")}})
	}
	return readers
}

// compositePaths returns the paths that it reads in the composite.
func (r reader) compositePaths() (found []string) {
	if r.source == v1beta1.SourceComposite {
		found = append(found, r.from)
	}
	for _, expression := range r.expressions {
		found = append(found, selectedPaths(expression)...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// selectedPaths returns the longest chains of fields that an expression selects from the composite.
func selectedPaths(expression string) (found []string) {
	for _, node := range variableUses(expression, "composite") {
		var path []string
		for parent, ok := node.Parent(); ok && selectedField(parent) != ""; parent, ok = parent.Parent() {
			path = append(path, selectedField(parent))
		}
		found = append(found, strings.Join(path, "."))
	}
	return found
}

// selectedKeys returns the key that follows each use of a variable, or "" where that is computed.
func selectedKeys(expression, variable string) (keys []string) {
	for _, node := range variableUses(expression, variable) {
		key := ""
		if parent, ok := node.Parent(); ok {
			key = cmp.Or(selectedField(parent), indexedKey(parent))
		}
		keys = append(keys, key)
	}
	return keys
}

// variableUses finds none in an expression that does not parse: the function refuses it.
func variableUses(expression, variable string) []ast.NavigableExpr {
	if !strings.Contains(expression, variable) {
		return nil
	}
	p, _ := parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true)) // These options cannot fail.
	tree, problems := p.Parse(common.NewTextSource(expression))
	if len(problems.GetErrors()) > 0 {
		return nil
	}
	return ast.MatchDescendants(ast.NavigateAST(tree), func(e ast.NavigableExpr) bool { return e.Kind() == ast.IdentKind && e.AsIdent() == variable })
}

// indexedKey returns the key in x['key'], x[?'key'] or 'key' in x, or "".
func indexedKey(e ast.Expr) string {
	if e.Kind() != ast.CallKind || !slices.Contains([]string{operators.Index, operators.OptIndex, operators.In}, e.AsCall().FunctionName()) {
		return ""
	}
	for _, arg := range e.AsCall().Args() {
		if arg.Kind() == ast.LiteralKind {
			return fmt.Sprint(arg.AsLiteral().Value())
		}
	}
	return ""
}

// selectedField returns the name in x.name or x.?name, or "".
func selectedField(e ast.Expr) string {
	switch {
	case e.Kind() == ast.SelectKind:
		return e.AsSelect().FieldName()
	case e.Kind() == ast.CallKind && e.AsCall().FunctionName() == operators.OptSelect:
		return fmt.Sprint(e.AsCall().Args()[1].AsLiteral().Value())
	}
	return ""
}

// lacks knows the fields of metadata too, which a schema leaves out.
func (xr *composite) lacks(path []string) (hint string, lacks bool) {
	if len(path) > 1 && path[0] == "metadata" {
		return "", manifest.DecodeStrict(map[string]any{path[1]: nil}, &metav1.ObjectMeta{}) != nil
	}
	return xr.schema.lacks(path)
}

func textOf(object *structpb.Value, name string) string {
	return object.GetStructValue().GetFields()[name].GetStringValue()
}

// checkUpdate refuses an edit that the XRD's rules forbid, such as a change to an immutable field.
func (xr *composite) checkUpdate(old *unstructured.Unstructured) error {
	if xr.schema == nil {
		return nil
	}
	old = old.DeepCopy()
	if errs := xr.schema.admit(old.Object); slices.ContainsFunc(errs, blocksRules) {
		return nil // No API server holds such an object, so there is nothing to compare with.
	}
	return fieldErrors(xr.schema.admitUpdate(xr.Object, old.Object))
}

// checkStatus refuses a status that the API server would not take from Crossplane.
func (xr *composite) checkStatus(out *outcome) error {
	status := out.desired.GetComposite().GetResource().GetFields()["status"].GetStructValue()
	if xr.schema == nil || status == nil {
		return nil
	}
	var errs []error
	for _, err := range xr.schema.admitStatus(status.AsMap()) {
		errs = append(errs, fmt.Errorf("the XRD does not allow what Composition %q writes: %w", xr.composition.name, err))
	}
	return errors.Join(errs...)
}
