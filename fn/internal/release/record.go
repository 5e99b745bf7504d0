// Package release remembers what was sent, in annotations of the workload, so
// that holding back and rolling back work with any XRD.
package release

import (
	"encoding/json"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

const (
	recordVersion = 1
	hashLength    = 16

	// A workload holds two records, and Kubernetes allows it 256 KiB of annotations.
	maxRecordBytes     = 96 << 10
	maxAnnotationBytes = 232 << 10
)

// A Record is a spec that was sent. Later releases must be able to read it.
type Record struct {
	Version int `json:"version"`
	// Release changes with anything in the spec but its scaling.
	Release string `json:"release"`
	// Workload changes with the workload's own spec, its replicas aside.
	Workload string `json:"workload"`
	// Config has the keys of the ConfigMaps that hold the data which Spec leaves out, by entry.
	Config  map[string]string `json:"config,omitempty"`
	Scaling json.RawMessage   `json:"scaling,omitempty"`
	// Spec is missing if it is too large.
	Spec json.RawMessage `json:"spec,omitempty"`
}

var (
	scalingFields = []string{"replicas", "autoscaling"}
	dataFields    = []string{"data", "binaryData"}
)

// NewRecord describes the App that was built from written.
func NewRecord(written *structpb.Struct, app *build.App) *Record {
	workload := app.Workload()
	r := &Record{
		Version:  recordVersion,
		Workload: wire.Hash(wire.JSON(wire.With(wire.Object(workload.Body, "spec"), nil, "replicas")), hashLength),
	}
	for _, o := range app.Objects {
		if o.Kind == "ConfigMap" {
			if r.Config == nil {
				r.Config = map[string]string{}
			}
			r.Config[o.Entry] = o.Key
		}
	}
	if scaling := copyFields(nil, written, scalingFields); scaling != nil {
		r.Scaling = wire.JSON(scaling)
	}
	spec := wire.JSON(withConfigData(copyFields(written, nil, scalingFields), func(string) *structpb.Struct { return nil }))
	r.Release = wire.Hash(append([]byte(r.Workload), spec...), hashLength)

	room := maxAnnotationBytes
	for key, value := range workload.Typed.GetAnnotations() {
		room -= len(key) + len(value)
	}
	if len(spec)+len(r.Scaling) <= min(maxRecordBytes, room/2) {
		r.Spec = spec
	} else {
		r.Scaling = nil
	}
	return r
}

// ParseRecord returns nil for anything but a record of a known version.
func ParseRecord(text string) *Record {
	var r Record
	if json.Unmarshal([]byte(text), &r) != nil || r.Version != recordVersion {
		return nil
	}
	return &r
}

func (r *Record) String() string {
	text, _ := json.Marshal(r) // Its raw parts are JSON of our own making.
	return string(text)
}

// Written returns the recorded spec, or nil if part of it is lost. It takes the
// scaling of the newer spec, if there is one, and the data of the ConfigMaps that it finds by key.
func (r *Record) Written(newer *structpb.Struct, find func(key string) *structpb.Struct) *structpb.Struct {
	spec := &structpb.Struct{}
	if r == nil || spec.UnmarshalJSON(r.Spec) != nil {
		return nil
	}
	if newer == nil && r.Scaling != nil {
		if newer = (&structpb.Struct{}); newer.UnmarshalJSON(r.Scaling) != nil {
			return nil
		}
	}
	whole := true
	spec = withConfigData(spec, func(entry string) *structpb.Struct {
		configMap := find(r.Config[entry])
		whole = whole && configMap != nil
		return configMap
	})
	if !whole {
		return nil
	}
	return copyFields(spec, newer, scalingFields)
}

// withConfigData gives each entry of config the data of a ConfigMap, or none.
func withConfigData(spec *structpb.Struct, configMap func(entry string) *structpb.Struct) *structpb.Struct {
	entries := slices.Clone(wire.List(spec, "config"))
	if len(entries) == 0 {
		return spec
	}
	for i := range entries {
		entry := entries[i].GetStructValue()
		entries[i] = structpb.NewStructValue(copyFields(entry, configMap(wire.String(entry, "name")), dataFields))
	}
	return wire.With(spec, wire.ListOf(entries), "config")
}

// copyFields returns into with the named fields as from has them, or lacks them.
func copyFields(into, from *structpb.Struct, names []string) *structpb.Struct {
	for _, name := range names {
		into = wire.With(into, wire.Get(from, name), name)
	}
	return into
}
