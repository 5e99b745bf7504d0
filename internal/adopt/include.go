package adopt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

func (f *found) findKinds(c *cluster, names []string) error {
	var errs []error
	for _, name := range names {
		switch mapping, err := c.MappingOf(strings.TrimSpace(name)); {
		case err != nil:
			errs = append(errs, fmt.Errorf("--include: %w", err))
		case mapping.Scope.Name() == meta.RESTScopeNameRoot:
			errs = append(errs, fmt.Errorf("--include: %s is cluster-wide, and an App holds nothing outside its namespace; leave it out", name))
		default:
			f.include = append(f.include, mapping.GroupVersionKind.GroupKind())
		}
	}
	return errors.Join(errs...)
}

// surveyed returns the kinds to list. Bindings show whom a Role serves.
func (f *found) surveyed() []schema.GroupKind {
	further := slices.Clone(f.include)
	if slices.Contains(further, kinds.Role.GroupKind()) {
		further = append(further, kinds.RoleBinding.GroupKind())
	}
	return slices.Concat(surveyedKinds, without(further, surveyedKinds))
}

// without also drops repeats.
func without(all, known []schema.GroupKind) (rest []schema.GroupKind) {
	for _, kind := range all {
		if !slices.Contains(known, kind) && !slices.Contains(rest, kind) {
			rest = append(rest, kind)
		}
	}
	return rest
}

// isOffered reports whether an object that was not chosen may join the App that uses it. A release's App takes only what the release has.
func (f *found) isOffered(o *object) bool {
	kind := manifest.KindOf(o)
	return f.release == nil && slices.Contains(f.include, kind) && !slices.Contains(workloadKinds, kind)
}

func isEntry(o *object) bool { return o.GetAnnotations()[kinds.AnnotationEntry] != "" }

// awaitsFields is true between the two applies in which an App takes an entry over. Its old managers are known only after the second.
func awaitsFields(o *object) bool {
	if !isEntry(o) || !managers.CrossplaneSetsOnlyMetadata(o.GetManagedFields()) {
		return false
	}
	for name, value := range o.Object {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "status"}, name) && !manifest.IsEmpty(value) {
			return true
		}
	}
	return false
}

const (
	labelAggregate = "rbac.crossplane.io/aggregate-to-crossplane"
	applySetup     = "have an administrator apply this version's install.yaml, or package/setup/"
)

// checkRights refuses the entries that Crossplane could not apply. It reads the roles that the function reads.
func (d *adoption) checkRights(ctx context.Context, c *cluster) error {
	var needed []schema.GroupKind
	for _, a := range d.apps {
		needed = append(needed, importer.EntryKinds(a.manifest.Object)...)
	}
	if needed = without(needed, kinds.Where(func(k *kinds.Kind) bool { return k.Granted })); needed == nil {
		return nil
	}
	held, err := crossplaneRules(ctx, c)
	if apierrors.IsForbidden(err) {
		d.notes = append(d.notes, note("Crossplane's rights",
			"not checked, so ask whether it may compose %v, and has every right that a Role among them gives: %v", needed, target.Explain(err)))
		return nil
	} else if err != nil {
		return err
	}

	var errs []error
	for _, kind := range needed {
		mapping, err := c.Mapper.RESTMapping(kind)
		if err != nil {
			return err
		}
		rule := rbacv1.PolicyRule{
			APIGroups: []string{kind.Group}, Resources: []string{mapping.Resource.Resource}, Verbs: strings.Fields("get list watch create update patch delete"),
		}
		if covered, _ := validation.Covers(held, []rbacv1.PolicyRule{rule}); !covered {
			errs = append(errs, fmt.Errorf("%s needs a right that Crossplane lacks; leave it out of --include, or have an administrator give it %s, "+
				"in a ClusterRole with the label %s=true, as those in package/setup/kinds do", kind, describe(rule), labelAggregate))
		}
	}
	// Kubernetes lets nobody change a Role with rights that they lack, and a refused first apply stops Crossplane for the whole App.
	for _, o := range d.taken() {
		if manifest.KindOf(o) != kinds.Role.GroupKind() {
			continue
		}
		if covered, lacking := validation.Covers(held, rulesOf(o)); !covered {
			errs = append(errs, fmt.Errorf("%s gives rights that Crossplane lacks, so it may not apply it: %s; leave Role out of --include, "+
				"or have an administrator give them to Crossplane", manifest.IDOf(o), describe(lacking...)))
		}
	}
	return errors.Join(errs...)
}

func crossplaneRules(ctx context.Context, c *cluster) (rules []rbacv1.PolicyRule, err error) {
	roles, err := c.list(ctx, schema.GroupKind{Group: rbacv1.GroupName, Kind: "ClusterRole"}, "", labelAggregate+"=true")
	if err != nil {
		return nil, err
	}
	setup, err := c.find(ctx, manifest.ID{GroupKind: render.SettingsID.GroupKind, Name: v1beta1.SetupName})
	if setup == nil && err == nil {
		return nil, errors.New("the cluster's set-up is from a version without objects; " + applySetup)
	}
	for _, role := range roles {
		rules = append(rules, rulesOf(role)...)
	}
	return rules, err
}

func rulesOf(role *object) (rules []rbacv1.PolicyRule) {
	_ = manifest.Decode(role.Object["rules"], &rules) // The API server has checked them.
	return rules
}

func describe(rules ...rbacv1.PolicyRule) string {
	var texts []string
	for _, rule := range rules {
		resource := schema.GroupResource{Group: strings.Join(rule.APIGroups, ","), Resource: strings.Join(rule.Resources, ",")}
		texts = append(texts, strings.Join(rule.Verbs, ", ")+" on "+resource.String())
	}
	return strings.Join(texts, ", ")
}
