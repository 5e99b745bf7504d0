package manifest

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

func TestWrite(t *testing.T) {
	object := map[string]any{
		"kind": "Thing",
		"data": map[string]any{"big": float64(10_000_000), "half": 0.5, "none": nil, "empty": map[string]any{}, "file": "a\nb\n"},
		"list": []any{map[string]any{"args": []any{}, "name": "on", "ok": false}},
	}
	want := `---
kind: Thing
data:
  big: 10000000
  empty: {}
  file: |
    a
    b
  half: 0.5
  none: null
list:
- name: "on"
  args: []
  ok: false
`
	var got bytes.Buffer
	if err := Write(&got, object, "kind", "name"); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

// FuzzWriteKeepsText checks that we and kubectl's parser read back any text, as a key or a value.
func FuzzWriteKeepsText(f *testing.F) {
	for _, s := range []string{
		"", "y", "No", "null", "~", "1e3", "0755", "0o7", "1_000", "12:30", "2024-01-02", "<<", "=", "- a", "a: b", "#", "!x", "*x",
		"---", "a\n---\nb", "\n", "\na", " a\nb", "\ta\nb", "a\n\n", "a \nb", "a\r\nb", "a\n\tb", "a\n\ufeffb", "a\u2028b\n", "\x00", "😀",
	} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if !utf8.ValidString(s) {
			t.Skip("Parse gives only UTF-8")
		}
		want := map[string]any{"apiVersion": "v1", "kind": "Thing", "list": []any{s, map[string]any{s: s}}, "text": s}
		var out bytes.Buffer
		if err := Write(&out, want); err != nil {
			t.Fatal(err)
		}
		docs, err := Parse("f", out.Bytes())
		if err != nil {
			t.Fatalf("%v in:\n%s", err, &out)
		}
		var kubectl map[string]any
		if err := yaml.Unmarshal(out.Bytes(), &kubectl); err != nil {
			t.Fatalf("kubectl: %v in:\n%s", err, &out)
		}
		if diff := cmp.Diff([]map[string]any{want}, objectsOf(docs)); diff != "" {
			t.Errorf("-want, +got:\n%s\nin:\n%s", diff, &out)
		}
		if diff := cmp.Diff(want, kubectl); diff != "" {
			t.Errorf("kubectl: -want, +got:\n%s\nin:\n%s", diff, &out)
		}
	})
}
