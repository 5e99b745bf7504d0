package search_test

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
)

// The data is a claim and a generated Secret. The entry is a ConfigMap in objects.
var (
	toggleData   = edit("add or remove the data", func(s *spec) { s.data = !s.data })
	editEntry    = edit("edit or remove the entry", func(s *spec) { s.entry = (s.entry + 1) % 3 })
	deleteSecret = event{"delete the Secret", func(w *world) bool {
		secret := w.find("Secret", appName+"-db")
		if secret == nil || !w.xr.spec.data || !w.xr.is("Ready") {
			return false
		}
		w.remove(secret)
		w.oracle.secretLost = true
		return true
	}}
)

func addData(m tree, s spec) {
	if s.data {
		m["storage"] = []any{tree{"name": "data", "mountPath": "/data", "size": "1Gi"}}
		m["secrets"] = []any{tree{"name": "db", "generate": []any{tree{"key": "password"}}}}
	}
	if s.entry != 0 {
		m["objects"] = []any{tree{"name": "entry", "manifest": tree{"apiVersion": "v1", "kind": "ConfigMap", "data": tree{"a": fmt.Sprint(s.entry)}}}}
	}
}

// steadied replaces a new random value, so that equal states stay equal.
func (w *world) steadied(secret *structpb.Struct) *structpb.Struct {
	const mark = "made-"
	if value := get(secret, "data", "password").GetStringValue(); value == "" || strings.HasPrefix(value, mark) {
		return secret
	}
	value := mark + "first"
	if w.find("Secret", appName+"-db") != nil {
		value = mark + "again"
	}
	return with(secret, encode(value), "data", "password")
}

func isData(o *object) bool { return o.kind == "Secret" || o.kind == "PersistentVolumeClaim" }

func (w *world) checkData(live, sent *object) {
	switch {
	case sent.kind == "Secret" && live == nil && w.oracle.secretLost:
		w.violate("a lost value is made again")
	case isData(sent) && live != nil && live.text != sent.text:
		w.violate("data changes")
	case sent.kind != "Deployment" || live != nil && live.template.hash == sent.template.hash:
	case sent.template.image == w.xr.spec.image() && w.xr.spec.entry != 0 && w.xr.phase() == "RollingOut" && w.byKey("object-entry") == nil:
		w.violate("pods change before their objects exist")
	}
}
