package v1beta1

import (
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const (
	maxLabelRules = 100
	maxRuleLabels = 64
)

// Validate lists what is wrong with the input.
func (in *Labeller) Validate(path *field.Path) field.ErrorList {
	path = path.Child("rules")
	switch n := len(in.Rules); {
	case n == 0:
		return field.ErrorList{field.Required(path, "give at least one rule")}
	case n > maxLabelRules:
		return field.ErrorList{field.TooMany(path, n, maxLabelRules)}
	}
	var errs field.ErrorList
	for i, rule := range in.Rules {
		errs = append(errs, validateRuleLabels(rule.Labels, path.Index(i).Child("labels"))...)
		errs = append(errs, rule.Match.validate(path.Index(i).Child("match"))...)
	}
	return (&checker{errs: errs}).sorted()
}

func validateRuleLabels(labels map[string]string, path *field.Path) field.ErrorList {
	switch n := len(labels); {
	case n == 0:
		return field.ErrorList{field.Required(path, "give at least one label to set")}
	case n > maxRuleLabels:
		return field.ErrorList{field.TooMany(path, n, maxRuleLabels)}
	}
	return metavalidation.ValidateLabels(labels, path)
}

func (m *LabelRuleMatch) validate(path *field.Path) field.ErrorList {
	errs := metavalidation.ValidateLabelSelector(m.LabelSelector, metavalidation.LabelSelectorValidationOptions{}, path.Child("labelSelector"))
	for i, a := range m.Annotations {
		// An annotation's name follows the rules for a label's, in any case.
		errs = append(errs, metavalidation.ValidateLabelName(strings.ToLower(a.Key), path.Child("annotations").Index(i).Child("key"))...)
	}
	errs = append(errs, validateNamespaceNames(m.Namespaces, path.Child("namespaces"))...)
	return append(errs, validateNamespaceNames(m.ExcludeNamespaces, path.Child("excludeNamespaces"))...)
}

func validateNamespaceNames(names []string, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	for i, name := range names {
		for _, msg := range apivalidation.ValidateNamespaceName(name, false) {
			errs = append(errs, field.Invalid(path.Index(i), name, msg))
		}
	}
	return errs
}
