package fn_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/kinds"
)

func TestStoredSpecsHaveConfigAndNoSecretValue(t *testing.T) {
	spec := func(version string) string {
		return fmt.Sprintf(`image: "a:%s", rollout: {history: 5}, config: [{name: c, data: {K: config-%[1]s}}], objects: [{name: s, manifest: {
			apiVersion: v1, kind: Secret, metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: hidden-%[1]s}},
			stringData: {a: hidden-%[1]s}, data: {b: aGlkZGVu}}}]`, version)
	}
	w := newWorld(t, spec("1")).setInput("policy: {allowedKinds: [Secret]}").settle().setSpec(spec("2")).settle()
	var objects []*unstructured.Unstructured
	for key, object := range w.objects {
		object = store.Annotate(object, map[string]string{kinds.AnnotationKey: key}) // Crossplane adds it.
		objects = append(objects, &unstructured.Unstructured{Object: object.AsMap()})
	}
	specs := fn.StoredSpecs(w.ledger(), objects)
	for _, release := range []int{1, 2} {
		text := fmt.Sprint(specs[release])
		isWhole := strings.Contains(text, fmt.Sprint("config-", release)) && strings.Contains(text, "Secret")
		if !isWhole || strings.Contains(text, "hidden") || strings.Contains(text, "aGlkZGVu") {
			t.Errorf("release %d has the spec %s", release, text)
		}
	}
}
