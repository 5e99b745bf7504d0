package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/expr"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// sources is what the bindings of one call read.
type sources struct {
	*call.Call
	in        *Input
	composite *structpb.Struct
	scope     *expr.Scope
}

// read returns the binding's value, or else what the step must wait for. With neither, the binding is skipped.
func (b *binding) read(s *sources) (v *structpb.Value, awaited string, err *field.Error) {
	if b.when != nil {
		if v, awaited, err = b.evaluate(s, b.when, "when"); !v.GetBoolValue() {
			return nil, awaited, err
		}
	}
	if b.expression != nil {
		v, awaited, err = b.evaluate(s, b.expression, "expression")
	} else {
		v, awaited, err = b.follow(s)
	}
	if v != nil && b.table != nil {
		v, err = b.translate(v)
	}
	if wire.IsNull(v) {
		return nil, awaited, err
	}
	if b.Format == "" {
		return coerce(v, b.leaf), "", nil
	}
	text, scalar := scalarText(v)
	if !scalar {
		return nil, "", field.Invalid(b.at.Child("format"), b.Format, cmp.Or(b.From, "the result")+" holds a list or an object, not text or a number")
	}
	formatted := strings.NewReplacer("%%", "%", "%s", text, "%d", text, "%v", text).Replace(b.Format)
	return coerce(structpb.NewStringValue(formatted), b.leaf), "", nil
}

// follow reads the path in from.
func (b *binding) follow(c *sources) (v *structpb.Value, awaited string, _ *field.Error) {
	source, mayLack := c.composite, b.fromComposite()
	switch b.Source {
	case v1beta1.SourceContext:
		source, mayLack = c.Request.GetContext(), c.in.contextIsOff(b.from[0])
	case v1beta1.SourceResource:
		if source, mayLack = c.Observed(b.Resource), c.in.IsOff(b.Resource); mayLack {
			source = nil
		}
	case v1beta1.SourceComposite, "":
	}
	if reachesSecretData(structpb.NewStructValue(source), b.from) {
		return nil, "", field.Forbidden(b.at.Child("from"), "a binding cannot read a Secret's data or annotations: give the pods a secretKeyRef to it")
	}
	v = lookup(structpb.NewStructValue(source), b.from)
	// Providers blank a status field while they do not know it, and that must not blank a workload.
	if text, scalar := scalarText(v); !wire.IsNull(v) && (!scalar || text != "" || b.fromComposite()) {
		return v, "", nil
	}
	if ptr.Deref(b.Optional, mayLack) {
		return nil, "", nil
	}
	return nil, b.describe(), nil
}

// reachesSecretData reports whether a path leads to what expressions cannot see of a Secret, or to a value that has it inside.
func reachesSecretData(v *structpb.Value, path []string) bool {
	switch {
	case expr.IsSecret(v.GetStructValue()):
		return slices.ContainsFunc(expr.SecretParts, func(part []string) bool { return overlap(part, path) })
	case len(path) > 0:
		return reachesSecretData(lookup(v, path[:1]), path[1:])
	}
	inside := slices.AppendSeq(slices.Clip(v.GetListValue().GetValues()), maps.Values(v.GetStructValue().GetFields()))
	return slices.ContainsFunc(inside, func(part *structpb.Value) bool { return reachesSecretData(part, nil) })
}

// overlap reports whether one path starts with the other.
func overlap(a, b []string) bool {
	shared := min(len(a), len(b))
	return slices.Equal(a[:shared], b[:shared])
}

// whyNotSkip refuses an expression that lacks only some of its author's values, since skipping it would drop the others without a word.
func (b *binding) whyNotSkip(composite *structpb.Struct, missing *expr.MissingError) string {
	if missing.InLoop {
		return missing.Error() + ": set it for every item"
	}
	var set, unset string
	for _, read := range b.expression.CompositeReads() {
		isAuthors := len(read.Path) > 1 && read.Path[0] == "spec" && !slices.Contains(machinery, read.Path[1])
		switch name := strings.Join(read.Path, "."); {
		case !isAuthors || read.PresenceOnly:
		case !wire.IsNull(wire.Get(composite, read.Path...)):
			set = cmp.Or(set, name)
		case !read.Optional:
			unset = cmp.Or(unset, name)
		}
	}
	if set == "" || unset == "" {
		return ""
	}
	return fmt.Sprintf("%s is set, but %s is missing: set both or neither, unless the platform gives the binding optional: true", set, unset)
}

// evaluate runs the expression in one of the binding's fields. A missing value is treated in the same way as for "from".
func (b *binding) evaluate(s *sources, program *expr.Program, name string) (_ *structpb.Value, awaited string, _ *field.Error) {
	if s.scope == nil {
		s.scope = s.in.newScope(s.Call, s.composite)
	}
	v, err := program.Eval(s.scope)
	missing, isMissing := errors.AsType[*expr.MissingError](err)
	if isMissing && !missing.External && b.Optional == nil && program == b.expression {
		if fix := b.whyNotSkip(s.composite, missing); fix != "" {
			return nil, "", field.Invalid(b.at.Child(name), field.OmitValueType{}, fmt.Sprintf("for %s: %s", b.To, fix))
		}
	}
	switch {
	case isMissing && ptr.Deref(b.Optional, !missing.External || missing.Off):
		return nil, "", nil
	case isMissing:
		return nil, missing.Path, nil
	case err != nil:
		return nil, "", field.Invalid(b.at.Child(name), field.OmitValueType{}, fmt.Sprintf("for %s: %v", b.To, err))
	case wire.IsNull(v) && ptr.Deref(b.Optional, true):
		return nil, "", nil
	case wire.IsNull(v):
		return nil, "a result from " + b.at.Child(name).String(), nil
	default:
		return v, "", nil
	}
}

// translate looks a value up in the binding's map.
func (b *binding) translate(v *structpb.Value) (*structpb.Value, *field.Error) {
	key, scalar := scalarText(v)
	if entry, ok := b.table.GetFields()[key]; ok && scalar {
		return entry, nil
	}
	// An App's owner knows the field of their own spec. A value from elsewhere may be secret, and is not shown.
	at, shown := b.at.Child("map"), any(field.OmitValueType{})
	if b.From != "" && b.fromComposite() {
		at = field.NewPath(b.From)
	}
	if scalar && (b.expression != nil || b.fromComposite()) {
		shown = fmt.Sprintf("%.100s", key)
	}
	return nil, field.NotSupported(at, shown, wire.Keys(b.table))
}

// fromComposite reports whether the value depends on the composite, which the App's owner controls.
func (b *binding) fromComposite() bool {
	if b.expression != nil {
		return b.expression.ReadsComposite() || b.when != nil && b.when.ReadsComposite()
	}
	return cmp.Or(b.Source, v1beta1.SourceComposite) == v1beta1.SourceComposite
}

// describe says what the step is waiting for.
func (b *binding) describe() string {
	switch b.Source {
	case v1beta1.SourceContext:
		return b.From + " in the pipeline's context"
	case v1beta1.SourceResource:
		return fmt.Sprintf("%s of resource %q", b.From, b.Resource)
	default:
		return b.From + " of the composite"
	}
}
