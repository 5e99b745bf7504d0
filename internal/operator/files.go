package operator

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/function-workload/function-workload/internal/manifest"
)

// readFiles finds an installation in manifests. Of several CRDs it takes the one that has resources there.
func readFiles(paths []string, stdin io.Reader) (*installation, error) {
	docs, err := manifest.ReadSome(paths, stdin)
	if err != nil {
		return nil, err
	}
	if docs, err = distinct(docs); err != nil {
		return nil, err
	}
	crds := slices.DeleteFunc(slices.Clone(docs), func(d *manifest.Document) bool { return d.ID().GroupKind != extv1.Kind("CustomResourceDefinition") })
	isResource := func(crd, d *manifest.Document) bool {
		return d.ID().Group == child(crd.Object, "spec")["group"] && d.GetKind() == child(crd.Object, "spec", "names")["kind"]
	}
	if len(crds) > 1 {
		crds = slices.DeleteFunc(crds, func(crd *manifest.Document) bool {
			return !slices.ContainsFunc(docs, func(d *manifest.Document) bool { return isResource(crd, d) && len(d.GetOwnerReferences()) == 0 })
		})
	}
	if len(crds) != 1 {
		return nil, fmt.Errorf("the files must hold one CustomResourceDefinition, its resources and their objects; they hold %s with resources. "+
			"Export them with kubectl get -o yaml --show-managed-fields",
			count(len(crds), "CRD"))
	}
	in := &installation{}
	if in.definition, err = newDefinition(&crds[0].Unstructured); err != nil {
		return nil, err
	}
	for _, d := range docs {
		switch {
		case isResource(crds[0], d) && isProbe(&d.Unstructured):
			in.probes = append(in.probes, &d.Unstructured)
		case isResource(crds[0], d):
			in.resources = append(in.resources, &d.Unstructured)
		default:
			in.objects = append(in.objects, &d.Unstructured)
		}
	}
	return in, nil
}

// distinct counts exact copies once, as two exports that overlap have them.
func distinct(docs []*manifest.Document) (kept []*manifest.Document, err error) {
	seen := map[manifest.ID]*manifest.Document{}
	for _, d := range docs {
		if first := seen[d.ID()]; first == nil {
			seen[d.ID()], kept = d, append(kept, d)
		} else if !reflect.DeepEqual(first.Object, d.Object) {
			err = errors.Join(err, d.Errorf("differs from the same object in %s; give one of them", first.Source))
		}
	}
	return kept, err
}
