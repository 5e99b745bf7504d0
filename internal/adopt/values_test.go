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
		"passwords": map[string]any{"alice": "hunter8"}, "apiKeys": []any{map[string]any{"name": "ci", "id": "hunter9"}},
	}, []*object{secret})
	if must(t, err); strings.Contains(string(out), "hunter") || !strings.Contains(string(out), "fast") {
		t.Errorf("got:\n%s", out)
	}
}

func TestTheRestHasNoCopyOfAPassword(t *testing.T) {
	const marks = "labels: {a: b}}, "
	c, _ := newCluster(t, deployment("web", "labels: {a: b}")+`
---
{apiVersion: v1, kind: Secret, metadata: {name: postgres, `+marks+`data: {password: aHVudGVyMkBob21l, root-password: cG9zdGdyZXM=, host: ZGF0YWJhc2U=}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: url, `+marks+`data: {url: "pg://shop:hunter2%40home@db"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: plain, `+marks+`data: {driver: postgres, host: database}}`)
	p, err := planAdoption(t.Context(), c, selection{selector: "a=b", restFile: "rest"})
	must(t, err)
	if rest := string(p.files["rest"]); strings.Contains(rest, "hunter") || !strings.Contains(rest, "shop/url") || !strings.Contains(rest, "driver") {
		t.Errorf("got:\n%s", rest)
	}
}
