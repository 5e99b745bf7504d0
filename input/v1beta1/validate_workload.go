package v1beta1

import (
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const (
	maxStepName = 30
	maxBindings = 1000
	maxRules    = 100

	maxExpressionLength = 4096
)

// Validate reports the faults of a step's input, except those in its field paths and expressions.
func (w *Workload) Validate(path *field.Path) field.ErrorList {
	c := &checker{errs: w.Policy.Validate(path.Child("policy"))}
	c.format(path.Child("name"), w.Name, validation.IsDNS1035Label)
	if len(w.Name) > maxStepName {
		c.add(field.TooLong(path.Child("name"), w.Name, maxStepName))
	}
	c.format(path.Child("namespace"), w.Namespace, validation.IsDNS1123Label)
	oneOf(c, path.Child("specFrom"), w.SpecFrom, SpecFromComposite, SpecFromContext, SpecFromNone)
	oneOf(c, path.Child("hardening"), w.Hardening, HardeningNone, HardeningRestricted)
	oneOf(c, path.Child("onRefusal"), w.OnRefusal, OnRefusalFail, OnRefusalHold)
	c.image(path.Child("checkImage"), w.CheckImage)
	for i, secret := range w.CheckImagePullSecrets {
		c.needed(path.Child("checkImagePullSecrets").Index(i).Child("name"), secret.Name, validation.IsDNS1123Subdomain)
	}
	c.forbid(w.ContextKey != "" && w.SpecFrom != SpecFromContext, path.Child("contextKey"), "only specFrom: Context reads it")
	if c.most(path.Child("bindings"), len(w.Bindings), maxBindings) {
		for i := range w.Bindings {
			c.binding(path.Child("bindings").Index(i), &w.Bindings[i])
		}
	}
	c.expression(path.Child("when"), w.When)
	for i, m := range w.Status {
		at := path.Child("status").Index(i).Child("expression")
		c.forbid(m.From != "" && m.Expression != "", at, "from gives the value already: keep one of them")
		c.expression(at, m.Expression)
	}
	for i, key := range w.WaitFor {
		c.require(key != "", path.Child("waitFor").Index(i), "give the key of another step's resource")
	}
	return c.sorted()
}

// expression checks only the length. The function compiles it.
func (c *checker) expression(path *field.Path, text string) {
	if utf8.RuneCountInString(text) > maxExpressionLength {
		c.add(field.TooLongCharacters(path, text, maxExpressionLength))
	}
}

func (c *checker) binding(path *field.Path, b *Binding) {
	oneOf(c, path.Child("source"), b.Source, SourceComposite, SourceContext, SourceResource)
	c.require(b.Source != SourceResource || b.Resource != "", path.Child("resource"), "give the key of the resource to read")
	c.forbid(b.Source != SourceResource && b.Resource != "", path.Child("resource"), "only source: Resource reads it")
	c.forbid(b.From != "" && b.Expression != "", path.Child("expression"), "from gives the value already: keep one of them")
	c.forbid(b.Source != "" && b.Expression != "", path.Child("source"), "only from reads it: an expression names composite, context or resources")
	c.expression(path.Child("expression"), b.Expression)
	c.expression(path.Child("when"), b.When)
	verbs := strings.ReplaceAll(b.Format, "%%", "")
	slots := strings.Count(verbs, "%s") + strings.Count(verbs, "%d") + strings.Count(verbs, "%v")
	if b.Format != "" && (slots == 0 || slots != strings.Count(verbs, "%")) {
		c.add(field.Invalid(path.Child("format"), b.Format, "must hold %s where the value goes, and %% for a percent sign"))
	}
}
