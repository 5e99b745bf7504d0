package main

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/go/packages"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

const (
	group   = "workload.fn.crossplane.io"
	version = "v1beta1"
)

func compositeKinds() []string { return []string{"App", "PodWatcher"} }
func inputKinds() []string     { return []string{"Workload", "PodWatch", "Labeller"} }

// An api is input/v1beta1 as controller-gen understands it.
type api struct {
	pkg    *loader.Package
	parser *crd.Parser
	crds   map[string]*extv1.CustomResourceDefinition
}

func load(root string) (*api, error) {
	roots, err := loader.LoadRootsWithConfig(&packages.Config{Dir: root}, "github.com/function-workload/function-workload/input/"+version)
	if err != nil {
		return nil, fmt.Errorf("cannot load the API's package: %w", err)
	}
	registry := &markers.Registry{}
	if err := (crd.Generator{}).RegisterMarkers(registry); err != nil {
		return nil, fmt.Errorf("cannot register markers: %w", err)
	}
	a := &api{pkg: roots[0], crds: map[string]*extv1.CustomResourceDefinition{}, parser: &crd.Parser{
		Collector: &markers.Collector{Registry: registry},
		Checker:   &loader.TypeChecker{NodeFilters: []loader.NodeFilter{crd.Generator{}.CheckFilter()}},
	}}
	crd.AddKnownTypes(a.parser)

	kinds := slices.Concat(compositeKinds(), inputKinds())
	for _, kind := range kinds {
		a.parser.NeedSchemaFor(a.own(kind))
	}
	for ident, s := range a.parser.Schemata {
		if ident.Package != a.pkg {
			adoptKubernetesType(&s)
			a.parser.Schemata[ident] = s
		}
	}
	for _, kind := range kinds {
		a.crds[kind] = a.crd(kind)
	}

	// Only the parts of imported packages that the API uses are type-checked.
	if loader.PrintErrors(roots, packages.TypeError) {
		return nil, errors.New("cannot generate schemas from the API's types")
	}
	return a, nil
}

func (a *api) own(name string) crd.TypeIdent {
	return crd.TypeIdent{Package: a.pkg, Name: name}
}

func (a *api) crd(kind string) *extv1.CustomResourceDefinition {
	groupKind := schema.GroupKind{Group: group, Kind: kind}
	a.parser.NeedCRDFor(groupKind, nil)
	definition := a.parser.CustomResourceDefinitions[groupKind]

	root := schemaOf(&definition)
	root.Properties["apiVersion"] = props{Type: "string"}
	root.Properties["kind"] = props{Type: "string"}
	root.Properties["metadata"] = props{Type: "object"}
	for name, field := range a.parser.Schemata[a.own(kind)].Properties {
		if slices.Contains(compositeKinds(), kind) || a.resolve(a.pkg, &field) != a.own("AppSpec") {
			continue
		}
		partial := root.Properties[name]
		makePartial(&partial)
		root.Properties[name] = partial
	}
	tidy(root)
	return &definition
}

// resolve returns the named type that s refers to from within pkg, if any.
func (a *api) resolve(pkg *loader.Package, s *props) crd.TypeIdent {
	if s.Ref == nil {
		return crd.TypeIdent{}
	}
	name, path, _ := crd.RefParts(*s.Ref) // It only fails on links that controller-gen did not make.
	if path != "" {
		pkg = pkg.Imports()[path]
	}
	return crd.TypeIdent{Package: pkg, Name: name}
}

func schemaOf(definition *extv1.CustomResourceDefinition) *props {
	return definition.Spec.Versions[0].Schema.OpenAPIV3Schema
}
