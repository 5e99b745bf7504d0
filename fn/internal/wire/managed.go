package wire

import (
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
)

// composedManagerPrefix starts the field manager name that Crossplane applies composed objects with.
const composedManagerPrefix = "apiextensions.crossplane.io/composed"

// A Manager is one entry of an object's managedFields.
type Manager struct {
	Name        string
	Subresource string
	Entry       *structpb.Struct
	// Fields is the entry's fieldsV1 tree.
	Fields *structpb.Struct
}

// IsCrossplane reports whether the entry records what the pipeline sent.
func (m Manager) IsCrossplane() bool { return strings.HasPrefix(m.Name, composedManagerPrefix) }

// IsCrossplaneItself reports whether the entry is any of Crossplane's, as those on a composite are.
func (m Manager) IsCrossplaneItself() bool {
	return m.Name == "crossplane" || m.Name == "apiextensions.crossplane.io/composite"
}

// Managers lists the entries of an object's managedFields. An object that no API server has seen has none.
func Managers(obj *structpb.Struct) []Manager {
	entries := List(obj, "metadata", "managedFields")
	managers := make([]Manager, len(entries))
	for i, entry := range entries {
		s := entry.GetStructValue()
		managers[i] = Manager{Name: String(s, "manager"), Subresource: String(s, "subresource"), Entry: s, Fields: Object(s, "fieldsV1")}
	}
	return managers
}

// LastWrite is when anyone last changed the object. If subresources are named,
// only writes through them count, and "" stands for the object itself.
func LastWrite(obj *structpb.Struct, subresources ...string) (last time.Time) {
	for _, entry := range List(obj, "metadata", "managedFields") {
		entry := entry.GetStructValue()
		if len(subresources) > 0 && !slices.Contains(subresources, String(entry, "subresource")) {
			continue
		}
		if t := Time(entry, "time"); t.After(last) {
			last = t
		}
	}
	return last
}

// Crossplane returns the manager that records what the pipeline sent, if the object has one.
// Data that has outlived a composite has that one's manager too.
func Crossplane(obj *structpb.Struct) (latest Manager, ok bool) {
	for _, m := range Managers(obj) {
		if m.IsCrossplane() && String(m.Entry, "time") >= String(latest.Entry, "time") {
			latest, ok = m, true
		}
	}
	return latest, ok
}

// Owns reports whether the manager owns the field at a path of names, or anything below it.
func (m Manager) Owns(path ...string) bool {
	fields := m.Fields
	for _, name := range path {
		v, ok := fields.GetFields()["f:"+name]
		if !ok {
			return false
		}
		fields = v.GetStructValue()
	}
	return true
}
