// Command gen generates everything that derives from the types in
// input/v1beta1: the XRDs, the inputs' CRDs, the JSON Schemas for editors,
// the API reference and the Kustomize Component. Run it with make generate.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

const notice = "Generated from input/v1beta1 by make generate. Do not edit."

// files holds contents by their path in the repository.
type files map[string][]byte

func main() {
	root := flag.String("root", "..", "the repository's root")
	flag.Parse()
	log.SetFlags(0)

	out, err := generate(*root)
	if err != nil {
		log.Fatal(err)
	}
	if err := out.write(*root); err != nil {
		log.Fatal(err)
	}
}

func generate(root string) (files, error) {
	api, err := load(root)
	if err != nil {
		return nil, err
	}
	out := files{}
	for _, c := range composites() {
		if err := out.addComposite(c, api.crds[c.goType]); err != nil {
			return nil, err
		}
	}
	for _, kind := range inputKinds() {
		if err := out.addInput(api.crds[kind]); err != nil {
			return nil, err
		}
	}
	out.addReference(api)
	return out, errors.Join(out.addKustomize(), out.addPrometheusRule(root))
}

func (f files) write(root string) error {
	for name, content := range f {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return fmt.Errorf("cannot write %s: %w", name, err)
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return fmt.Errorf("cannot write %s: %w", name, err)
		}
	}
	return nil
}

func fileName(kind string) string { return strings.ToLower(kind) }
