package main

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/yaml"
)

var generated = sync.OnceValues(func() (files, error) { return generate("../..") })

func output(t *testing.T) files {
	t.Helper()
	out, err := generated()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func xrdOf(t *testing.T, path string) xrdSpec {
	t.Helper()
	var xrd manifest[xrdSpec]
	if err := yaml.UnmarshalStrict(output(t)[path], &xrd); err != nil {
		t.Fatal(err)
	}
	return xrd.Spec
}

func jsonSchemaOf(t *testing.T, kind string) *props {
	t.Helper()
	var s props
	if err := json.Unmarshal(output(t)["schemas/"+kind+".json"], &s); err != nil {
		t.Fatal(err)
	}
	return &s
}

func TestClaimsHaveTheSchemaOfApps(t *testing.T) {
	app, legacy := xrdOf(t, "package/apis/app-xrd.yaml"), xrdOf(t, "package/apis/xapp-xrd.yaml")
	if diff := cmp.Diff(app.Versions, legacy.Versions); diff != "" {
		t.Errorf("-App +XApp:\n%s", diff)
	}
	if app.Scope != "Namespaced" || app.ClaimNames != nil || legacy.Scope != "LegacyCluster" || legacy.ClaimNames == nil {
		t.Errorf("got scopes %s and %s, claims %v and %v", app.Scope, legacy.Scope, app.ClaimNames, legacy.ClaimNames)
	}
}

// A default would be composed as if the user had written it, and would beat a platform's own.
func TestAppsGetNoDefaults(t *testing.T) {
	walk(xrdOf(t, "package/apis/app-xrd.yaml").Versions[0].Schema.OpenAPIV3Schema, 0, func(s *props, _ int) {
		if s.Default != nil || s.XListMapKeys != nil {
			t.Errorf("%q has the default %v and the list keys %v", s.Description, s.Default, s.XListMapKeys)
		}
	})
}

func TestKubectlExplainsEveryFieldOfTheSpec(t *testing.T) {
	for _, kind := range []string{"app", "podwatcher"} {
		spec := xrdOf(t, "package/apis/"+kind+"-xrd.yaml").Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]
		for name, field := range spec.Properties {
			if field.Description == "" {
				t.Errorf("%s: spec.%s has no description", kind, name)
			}
		}
	}
}

func TestDefaultsMayHoldAnyPartOfASpec(t *testing.T) {
	defaults := jsonSchemaOf(t, "workload").Properties["defaults"]
	if _, ok := defaults.Properties["image"]; !ok {
		t.Fatal("defaults is not an App spec")
	}
	walk(&defaults, 0, func(s *props, _ int) {
		if s.Required != nil {
			t.Errorf("%q requires %v", s.Description, s.Required)
		}
	})
}

func TestEditorsFlagTyposButNotCrossplanesFields(t *testing.T) {
	for kind, field := range map[string]string{"app": "crossplane", "appclaim": "compositionRef", "xapp": "claimRef", "podwatcher": "crossplane"} {
		spec := jsonSchemaOf(t, kind).Properties["spec"]
		if _, ok := spec.Properties[field]; !ok || spec.AdditionalProperties.Allows {
			t.Errorf("%s: knows spec.%s = %t, allows unknown fields = %t", kind, field, ok, spec.AdditionalProperties.Allows)
		}
		if strings.Contains(string(output(t)["schemas/"+kind+".json"]), `"x-kubernetes-`) {
			t.Errorf("%s: has extensions that editors do not know", kind)
		}
	}
}

func TestReferenceLinksLeadToHeadings(t *testing.T) {
	const folder = "docs/reference/"
	link := regexp.MustCompile(`\[(\w+)\]\((\w+\.md)?#\w+\)`)
	links := 0
	for path, page := range output(t) {
		if !strings.HasPrefix(path, folder) {
			continue
		}
		for _, match := range link.FindAllStringSubmatch(string(page), -1) {
			links++
			target := page
			if match[2] != "" {
				target = output(t)[folder+match[2]]
			}
			if !strings.Contains(string(target), "# "+match[1]+"\n") {
				t.Errorf("%s: %s leads nowhere", path, match[0])
			}
		}
	}
	if links == 0 {
		t.Error("found no links")
	}
}

func TestOversizedDefinitionIsRefused(t *testing.T) {
	if err := (files{}).addManifest("big.yaml", strings.Repeat("a", maxDefinitionBytes)); err == nil {
		t.Error("got no error")
	}
}

func TestQuantityPatternAgreesWithKubernetes(t *testing.T) {
	pattern := regexp.MustCompile(quantityPattern)
	for _, text := range []string{"1", "0.5", ".5", "5.", "+1", "-1", "100m", "1k", "1.5Gi", "1Ei", "1e9", "1E-3", "", "1K", "1GB", "1gi", "1 Gi", "1ki"} {
		if _, err := resource.ParseQuantity(text); pattern.MatchString(text) != (err == nil) {
			t.Errorf("%q: the pattern matches = %t, and Kubernetes says %v", text, pattern.MatchString(text), err)
		}
	}
}

func TestFirstSentence(t *testing.T) {
	for text, want := range map[string]string{
		"Name of the volume.\nMust be unique.":          "Name of the volume.",
		"A mode, e.g. Block. Optional.":                 "A mode, e.g. Block.",
		"The image. More info: https://example.com/a.b": "The image.",
		"First paragraph\n\nSecond paragraph":           "First paragraph",
	} {
		if got := firstSentence(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
