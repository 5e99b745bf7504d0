package fn_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
	packages "github.com/function-workload/function-workload/package"
)

// everyKind has specs that together compose every kind.
var everyKind = []string{
	everything + ", processes: [{name: w, autoscaling: {maxReplicas: 2}, disruptionBudget: {}}]",
	"image: a" + dataVolume + password,
	"image: a, workload: StatefulSet", "image: a, workload: DaemonSet", "image: a, workload: CronJob, schedule: '@daily'",
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEveryComposedKindIsRegisteredInFull(t *testing.T) {
	composed := map[*kinds.Kind]bool{}
	for _, spec := range everyKind {
		w := newWorld(t, spec).withCRDs().settle().reconcile()
		for key, obj := range w.objects {
			kind := kinds.Of(obj)
			composed[kind] = true
			hasTemplate := wire.Has(obj, "spec", "template") || wire.Has(obj, "spec", "jobTemplate")
			switch {
			case !slices.Contains(kinds.All, kind) || kind.APIVersion != wire.String(obj, "apiVersion"):
				t.Errorf("the kind of %s is not registered", key)
			case !kind.HasKey(kinds.Key(key)):
				t.Errorf("the Keys of %s lack %s", kind.Name, key)
			case key != "workload" && !kind.ComposedBy(wire.Object(w.xr, "spec")):
				t.Errorf("the Fields of %s lack the one that composes %s", kind.Name, key)
			case hasTemplate != wire.Has(obj, kind.InTemplate("spec", "containers")...):
				t.Errorf("a kind with a pod template needs its path in Template, and %s is otherwise", kind.Name)
			}
		}
	}

	var rules []rbacv1.PolicyRule
	for _, file := range []string{"rbac.yaml", "rbac-data.yaml"} {
		var role rbacv1.ClusterRole
		if err := yaml.Unmarshal([]byte(readFile(t, "../package/setup/"+file)), &role); err != nil {
			t.Fatal(err)
		}
		rules = append(rules, role.Rules...)
	}
	page := readFile(t, "../docs/app.md")
	for _, kind := range kinds.All {
		if !composed[kind] {
			t.Errorf("no spec in everyKind composes a %s", kind.Name)
		}
		if kind.Granted == slices.ContainsFunc(rules, func(rule rbacv1.PolicyRule) bool {
			return slices.Contains(rule.APIGroups, kind.Group()) && slices.Contains(rule.Resources, kind.Resource) && len(rule.Verbs) == 7
		}) {
			t.Errorf("package/setup must grant %s unless Crossplane does", kind.Resource)
		}
		if kind.Optional != (kind.NeededFor != "") {
			t.Errorf("doctor needs NeededFor of an optional kind, and %s is otherwise", kind.Name)
		}
		if !kind.Optional && manifest.NewTyped(kind.GroupKind()) == nil {
			t.Errorf("internal/manifest lacks the Go type of %s", kind.Name)
		}
		if plural, _ := meta.UnsafeGuessKindToResource(kind.GroupKind().WithVersion(kind.Version())); plural.Resource != kind.Resource {
			t.Errorf("the Resource of %s is %s, want %s", kind.Name, kind.Resource, plural.Resource)
		}
		for _, key := range kind.Keys {
			if !strings.Contains(page, "`"+key) {
				t.Errorf("docs/app.md lacks the key %s", key)
			}
		}
	}
}

// A kind whose readiness the function waits for needs a status in render's simulation, or diff shows nothing past it.
func TestRenderSettlesEveryKind(t *testing.T) {
	for _, spec := range everyKind {
		w := newWorld(t, spec)
		renderer, err := render.New(packages.Shipped, w.now)
		if err != nil {
			t.Fatal(err)
		}
		app := &manifest.Document{}
		text := "{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: web, namespace: shop}, spec: {" + spec + "}}"
		if err := yaml.Unmarshal([]byte(text), &app.Unstructured); err != nil {
			t.Fatal(err)
		}
		course, err := renderer.Settle(app, render.Start{})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range course.Unmet {
			if c.Type == "WorkloadReady" {
				t.Errorf("%s ends with %s: %s", spec, c.Reason, c.Message)
			}
		}
	}
}

func TestImportTakesTheKindsThatSaySo(t *testing.T) {
	specs := append([]string{
		strings.NewReplacer("{egress: []}", "{}", "jobs: [{name: migrate, command: [./migrate]}], ", "").Replace(everything),
		"image: a, jobs: [{name: m}]",
	}, everyKind[2:]...)
	for _, spec := range specs {
		w := newWorld(t, spec).withCRDs().settle()
		renderer, err := render.New(packages.Shipped, w.now)
		if err != nil {
			t.Fatal(err)
		}
		var objects []*unstructured.Unstructured
		for _, key := range slices.Sorted(maps.Keys(w.objects)) {
			if !strings.HasPrefix(key, "cronjob-") { // It would be a workload of its own.
				objects = append(objects, &unstructured.Unstructured{Object: wire.With(w.objects[key], nil, "metadata", "annotations").AsMap()})
			}
		}
		for _, o := range objects { // The labels of this function are reserved.
			text, _ := o.MarshalJSON()
			_ = o.UnmarshalJSON([]byte(strings.ReplaceAll(string(text), "workload.fn.crossplane.io/", "")))
		}
		conversion, err := importer.Convert(renderer, "web", objects)
		if err != nil {
			t.Fatal(err)
		}
		for _, o := range objects {
			if why, left := conversion.NotCarried[manifest.IDOf(o)]; left == kinds.Named(o.GetKind()).Imported {
				t.Errorf("%s %s: Imported is %t, and import says %q", o.GetKind(), o.GetName(), left, why)
			}
		}
	}
}
