package adopt

import (
	"bytes"
	"fmt"
	"io"

	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
)

func isSecret(o *object) bool { return manifest.KindOf(o) == secretKind }

// writeManifest writes a live object for Git, without the marks of the tools and of a move.
func writeManifest(w io.Writer, live *object) error {
	o := live.DeepCopy()
	unguard(o)
	untrack(o)
	dropHelmRelease(o)
	o.SetOwnerReferences(nil)
	for _, key := range append([]string{annotationOrigin}, helmAnnotations...) {
		setAnnotation(o, key, "")
	}
	// A manifest with what controllers fill in would undo their next change.
	if o.Object["aggregationRule"] != nil {
		delete(o.Object, "rules")
	}
	if managers.IsInjected(o.GetManagedFields(), "caBundle") {
		dropField(o.Object, "caBundle")
	}
	return importer.WritePlain(w, o)
}

func dropField(value any, name string) {
	switch v := value.(type) {
	case map[string]any:
		delete(v, name)
		for _, item := range v {
			dropField(item, name)
		}
	case []any:
		for _, item := range v {
			dropField(item, name)
		}
	}
}

// restOf returns what stays behind as manifests. A Secret gets only a comment: applying one without its data could empty it.
func restOf(objects, secrets []*object) ([]byte, error) {
	var out bytes.Buffer
	passwords := passwordsIn(secrets)
	for _, o := range objects {
		switch id := manifest.IDOf(o); {
		case isSecret(o) || importer.HoldsSecret(o.Object) || hasAny(o.Object, passwords):
			fmt.Fprintf(&out, "# %q is left out, since it has secret data.\n", id.String())
		case o.GetKind() == "Job" || o.GetKind() == "Pod":
			fmt.Fprintf(&out, "# %q is left out, since it would run again.\n", id.String())
		default:
			if err := writeManifest(&out, o); err != nil {
				return nil, err
			}
		}
	}
	return out.Bytes(), nil
}
