package adopt

import (
	"strings"
	"testing"
)

func TestValuesHoldNoSecretHoweverItIsWritten(t *testing.T) {
	secret := &object{Object: map[string]any{"stringData": map[string]any{"file": `
block: |
  hunter1
  second line
double: "hunter2\"\\"
single: 'hunter3'''
json: "hunter4\u0026"
url: pg://db?login=hunter5%40%2F
encoded: aHVudGVyNg==
`}}}
	out, err := valuesOf(map[string]any{
		"a": "hunter1\nsecond line\n", "b": `hunter2"\`, "c": "hunter3'", "d": "hunter4&", "e": "hunter5@/", "f": "hunter6",
		"password": map[string]any{"value": "hunter7"}, "mode": map[string]any{"value": "fast"},
	}, []*object{secret})
	if must(t, err); strings.Contains(string(out), "hunter") || !strings.Contains(string(out), "fast") {
		t.Errorf("got:\n%s", out)
	}
}
