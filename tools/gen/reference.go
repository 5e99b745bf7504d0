package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/crd"
)

const referenceIndex = `# API reference

Every kind has ` + "`apiVersion: " + group + "/" + version + "`" + `.

| Kind | Use | JSON Schema |
|---|---|---|
%s
` + "`XApp` and its claim `AppClaim`" + ` have the spec and status of an App; their schemas are
[xapp.json](../../schemas/xapp.json) and [appclaim.json](../../schemas/appclaim.json).

An editor that uses yaml-language-server completes and checks a file whose first line names its schema:

` + "```yaml\n# yaml-language-server: $schema=path/to/schemas/app.json\n```\n"

// addReference adds a page for each kind, with the types that it is the first to use.
func (f files) addReference(a *api) {
	r := &referenceWriter{api: a, pageOf: map[string]string{}}
	var index strings.Builder
	for _, kind := range slices.Concat(compositeKinds(), inputKinds()) {
		f["docs/reference/"+fileName(kind)+".md"] = r.page(kind)

		use := "step input"
		if slices.Contains(compositeKinds(), kind) {
			use = "composite"
		}
		fmt.Fprintf(&index, "| [%s](%[2]s.md) | %s | [%[2]s.json](../../schemas/%[2]s.json) |\n", kind, fileName(kind), use)
	}
	f["docs/reference/README.md"] = fmt.Appendf(nil, "<!-- %s -->\n"+referenceIndex, notice, index.String())
}

type referenceWriter struct {
	*api
	// pageOf holds, by type, the kind on whose page it is described.
	pageOf map[string]string
	kind   string
	queue  []string
}

func (r *referenceWriter) page(kind string) []byte {
	r.kind, r.queue, r.pageOf[kind] = kind, []string{kind}, kind
	var page bytes.Buffer
	fmt.Fprintf(&page, "<!-- %s -->", notice)
	for i := 0; i < len(r.queue); i++ { //nolint:intrange // Describing a type queues the ones that it uses.
		heading := "##"
		if i == 0 {
			heading = "#"
		}
		r.section(&page, heading, r.own(r.queue[i]))
	}
	return page.Bytes()
}

func (r *referenceWriter) section(page *bytes.Buffer, heading string, ident crd.TypeIdent) {
	fmt.Fprintf(page, "\n%s %s\n\n", heading, ident.Name)
	if text := r.parser.Schemata[ident].Description; text != "" {
		fmt.Fprintf(page, "%s\n\n", markdown(text))
	}
	page.WriteString("| Field | Type | Description |\n|---|---|---|\n")
	rules := r.rows(page, ident)
	if len(rules) > 0 {
		page.WriteString("\nRules:\n\n")
	}
	for _, rule := range rules {
		fmt.Fprintf(page, "- %s\n", markdown(rule))
	}
}

// rows writes a struct's fields in source order, embedded ones in their place,
// and returns the messages of its validation rules.
func (r *referenceWriter) rows(page *bytes.Buffer, ident crd.TypeIdent) (rules []string) {
	s := r.parser.Schemata[ident]
	for _, rule := range s.XValidations {
		rules = append(rules, rule.Message)
	}
	embedded := s.AllOf
	for _, goField := range r.parser.Types[ident].Fields {
		name, _, _ := strings.Cut(goField.Tag.Get("json"), ",")
		field, named := s.Properties[name]
		switch {
		case name == "":
			if inner := r.resolve(ident.Package, &embedded[0]); inner.Name != "TypeMeta" {
				rules = append(rules, r.rows(page, inner)...)
			}
			embedded = embedded[1:]
		case named && name != "metadata":
			text := markdown(field.Description)
			if slices.Contains(s.Required, name) {
				text = "**Required.** " + text
			}
			fmt.Fprintf(page, "| `%s` | %s | %s |\n", name, r.typeOf(ident, &field), strings.TrimSpace(text))
		}
	}
	return rules
}

// typeOf describes the type of a field of parent, with its bounds.
func (r *referenceWriter) typeOf(parent crd.TypeIdent, s *props) string {
	ident := r.resolve(parent.Package, s)
	target := r.parser.Schemata[ident]
	switch {
	case len(s.Enum) > 0:
		return choices(s)
	case s.Items != nil:
		return "list of " + r.typeOf(parent, s.Items.Schema) + bounds(s)
	case s.AdditionalProperties != nil:
		return "map of " + r.typeOf(parent, s.AdditionalProperties.Schema) + bounds(s)
	case ident.Package == nil:
		return s.Type + bounds(s)
	case ident.Package != r.pkg:
		return fmt.Sprintf("[%s](https://pkg.go.dev/%s#%[1]s)", ident.Name, ident.Package.PkgPath)
	case target.Type != "object":
		return r.typeOf(ident, &target)
	default:
		return r.link(ident.Name)
	}
}

func (r *referenceWriter) link(name string) string {
	if r.pageOf[name] == "" {
		r.pageOf[name] = r.kind
		r.queue = append(r.queue, name)
	}
	page := ""
	if r.pageOf[name] != r.kind {
		page = fileName(r.pageOf[name]) + ".md"
	}
	return fmt.Sprintf("[%s](%s#%s)", name, page, strings.ToLower(name))
}

func choices(s *props) string {
	values := make([]string, len(s.Enum))
	for i, value := range s.Enum {
		values[i] = "`" + strings.Trim(string(value.Raw), `"`) + "`"
	}
	return "one of " + strings.Join(values, ", ")
}

func bounds(s *props) string {
	switch {
	case s.Minimum != nil && s.Maximum != nil:
		return fmt.Sprintf(", %v to %v", *s.Minimum, *s.Maximum)
	case s.Minimum != nil:
		return fmt.Sprintf(", at least %v", *s.Minimum)
	case s.MaxItems != nil:
		return fmt.Sprintf(", up to %d", *s.MaxItems)
	case s.MaxProperties != nil:
		return fmt.Sprintf(", up to %d", *s.MaxProperties)
	case s.MaxLength != nil:
		return fmt.Sprintf(", up to %d characters", *s.MaxLength)
	default:
		return ""
	}
}

// markdown keeps a comment's text from being read as markup.
func markdown(text string) string {
	return strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "_", `\_`).Replace(oneLine(text))
}
