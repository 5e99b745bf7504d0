package render

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestAnAppIsPrintedWithoutTheDataOfItsSecrets(t *testing.T) {
	var app map[string]any
	if err := yaml.Unmarshal([]byte(`
metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: hidden-copy}}
spec:
  objects:
    - {name: whole, manifest: {apiVersion: v1, kind: Secret, stringData: {a: hidden-whole}}}
    - {name: part, manifest: {stringData: {a: hidden-part}}}
    - {name: plain, manifest: {apiVersion: v1, kind: ConfigMap, data: {a: shown}}}
`), &app); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(WithoutSecretData(app)); strings.Contains(got, "hidden") || !strings.Contains(got, "shown") {
		t.Errorf("only the ConfigMap's data should be left: %s", got)
	}
}
