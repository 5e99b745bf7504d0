// Package store reads and writes what an App remembers: the record of the spec
// on its workload, and the ledger. Both are in composed objects, and so work with any XRD.
package store

import (
	"cmp"
	"encoding/json"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

const (
	recordVersion = 1
	hashLength    = 16

	// Kubernetes allows a workload 256 KiB of annotations, which its record shares with the ledger.
	maxRecordBytes     = 96 << 10
	MaxAnnotationBytes = 232 << 10
)

// A Record is a spec that was sent. Later releases must be able to read it.
type Record struct {
	Version int `json:"version"`
	// Release changes with anything in the spec but its settings.
	Release string `json:"release"`
	// Workload changes with the workloads' own specs, their settings aside.
	Workload string `json:"workload"`
	// Config has the keys of the ConfigMaps that hold the data which Spec leaves out, by entry.
	Config   map[string]string `json:"config,omitempty"`
	Settings json.RawMessage   `json:"scaling,omitempty"`
	// Spec is missing if it is too large.
	Spec json.RawMessage `json:"spec,omitempty"`
	// Input is what the author wrote, if that is not the same. NoInput is true if it is too large, or not known.
	Input   json.RawMessage `json:"input,omitempty"`
	NoInput bool            `json:"noInput,omitempty"`
	// Enforced identifies the items of Spec that the platform enforced, by list.
	Enforced map[string][]string `json:"enforced,omitempty"`
	// Improved is true if the pods differ from what the first recipe gives.
	Improved bool `json:"improved,omitempty"`
	// FirstRules is true if the spec is still resolved by the first rules.
	FirstRules bool `json:"firstRules,omitempty"`

	// FormerRelease is what format 2 had as Release, if that differs.
	FormerRelease string `json:"-"`
	// Hashes has a hash of each workload's spec without its replicas, by key.
	Hashes map[string]string `json:"-"`
}

var dataFields = []string{"data", "binaryData"}

// NewRecord describes the App that was built from a spec.
func NewRecord(from *resolve.Spec, app *build.App) *Record {
	written := from.Written
	r := &Record{Version: recordVersion, Improved: app.Improved, FirstRules: from.FirstRules, Enforced: from.EnforcedItems(), Hashes: map[string]string{}}
	var formerPods string
	for _, o := range app.Workloads() {
		spec := wire.With(wire.Object(o.Body, "spec"), nil, "replicas")
		r.Hashes[o.Key] = wire.Hash(wire.JSON(spec), hashLength)
		pods := r.Hashes[o.Key]
		if unpaused := wire.With(wire.With(spec, nil, "paused"), nil, "suspend"); unpaused != spec {
			pods = wire.Hash(wire.JSON(unpaused), hashLength)
		}
		r.Workload, formerPods = chain(r.Workload, pods), chain(formerPods, r.Hashes[o.Key])
	}
	for _, o := range app.Objects {
		if o.Part.Is("config") {
			if r.Config == nil {
				r.Config = map[string]string{}
			}
			r.Config[o.Entry] = o.Key
		}
	}
	if own := settingsOf(written); own != nil {
		r.Settings = wire.JSON(own)
	}
	bare := withConfigData(written, func(string) *structpb.Struct { return nil })
	former := formerSettings.copy(bare, nil)
	release := WithoutSettings(former)
	spec := wire.JSON(release)
	if r.Release = wire.Hash(append([]byte(r.Workload), spec...), hashLength); release != former {
		r.FormerRelease = wire.Hash(append([]byte(formerPods), wire.JSON(former)...), hashLength)
	}

	room := MaxAnnotationBytes
	for key, value := range app.Workload().Typed.GetAnnotations() {
		room -= len(key) + len(value)
	}
	size := len(spec) + len(r.Settings)
	if size > min(maxRecordBytes, room/2) {
		r.Settings = nil
		return r
	}
	if r.Spec = spec; from.Tenant != nil {
		r.Input = packTenant(from.Tenant, written)
	}
	if from.Tenant == nil || size+len(r.Input) > room/2 {
		r.Input, r.NoInput = nil, true
	}
	return r
}

func chain(hash, next string) string {
	if hash == "" {
		return next
	}
	return wire.Hash([]byte(hash+next), hashLength)
}

// ParseRecord returns nil for anything but a record of a known version.
func ParseRecord(text string) *Record {
	var r Record
	if text == "" || json.Unmarshal([]byte(text), &r) != nil || r.Version != recordVersion {
		return nil
	}
	return &r
}

func (r *Record) String() string {
	text, _ := json.Marshal(r) // Its raw parts are JSON of our own making.
	return string(text)
}

// Written returns the recorded spec without its settings, or nil if part of it is lost. find returns a ConfigMap by its key.
func (r *Record) Written(find func(key string) *structpb.Struct) *structpb.Struct {
	spec := &structpb.Struct{}
	if r == nil || spec.UnmarshalJSON(r.Spec) != nil {
		return nil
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
	return spec
}

// Fields returns the recorded spec with its settings and without its config's data, or nil.
func (r *Record) Fields() *structpb.Struct {
	spec := r.Written(func(string) *structpb.Struct { return &structpb.Struct{} })
	if spec == nil {
		return nil
	}
	own := &structpb.Struct{}
	_ = own.UnmarshalJSON(r.Settings) // A spec may have none.
	// Format 2 has paused and suspend in the spec.
	for _, path := range settings.paths {
		own = wire.With(own, cmp.Or(wire.Get(own, path...), wire.Get(spec, path...)), path...)
	}
	return WithSettings(spec, own, spec)
}

// Image returns the recorded spec's main image.
func (r *Record) Image() string {
	var spec struct {
		Image string `json:"image"`
	}
	_ = json.Unmarshal(r.Spec, &spec) // A spec that is not recorded has none.
	return spec.Image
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
