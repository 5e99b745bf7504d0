package store

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// Settings are the fields of a spec that are no part of a release: whichever release runs gets today's.
type settingSet struct {
	paths [][]string
	// items has the settings of the entries of a list, by list.
	items map[string][]string
	// secretData is true if the data of the Secrets in objects counts too. It is never stored.
	secretData bool
}

var (
	settings = settingSet{
		paths: [][]string{{"replicas"}, {"autoscaling"}, {"rollout", "paused"}, {"cronJob", "suspend"}},
		items: map[string][]string{"processes": {"replicas", "autoscaling"}, "cronJobs": {"suspend"}},

		secretData: true,
	}
	// formerSettings are those of format 2.
	formerSettings = settingSet{paths: settings.paths[:2], items: map[string][]string{"processes": settings.items["processes"]}}
)

// WithSettings returns spec with the settings of the first of the other specs. An entry that is missing there gets its settings from the next.
func WithSettings(spec *structpb.Struct, others ...*structpb.Struct) *structpb.Struct {
	return settings.copy(spec, others...)
}

// WithoutSettings returns the part of a spec that makes a release.
func WithoutSettings(spec *structpb.Struct) *structpb.Struct { return settings.copy(spec, nil) }

func (set settingSet) copy(spec *structpb.Struct, others ...*structpb.Struct) *structpb.Struct {
	for _, path := range set.paths {
		next := wire.With(spec, wire.Get(others[0], path...), path...)
		if isEmptied := next != spec && len(path) > 1 && len(wire.Object(next, path[0]).GetFields()) == 0; isEmptied {
			next = wire.With(next, nil, path[0])
		}
		spec = next
	}
	for list, names := range set.items {
		entries, changed := slices.Clone(wire.List(spec, list)), false
		for i, item := range entries {
			var source *structpb.Struct
			for _, other := range others {
				source = cmp.Or(source, wire.Find(wire.List(other, list), "name", wire.String(item.GetStructValue(), "name")))
			}
			if entry := copyFields(item.GetStructValue(), source, names); entry != item.GetStructValue() {
				entries[i], changed = structpb.NewStructValue(entry), true
			}
		}
		if changed {
			spec = wire.With(spec, wire.ListOf(entries), list)
		}
	}
	if set.secretData {
		spec = withSecretData(spec, others[0])
	}
	return spec
}

// withSecretData gives each Secret in objects the data of its namesake in another spec, or none.
func withSecretData(spec, other *structpb.Struct) *structpb.Struct {
	for i, item := range wire.List(spec, "objects") {
		entry := item.GetStructValue()
		manifest, source := wire.Object(entry, "manifest"), wire.Object(wire.Find(wire.List(other, "objects"), "name", wire.String(entry, "name")), "manifest")
		if !kinds.IsSecret(manifest) {
			continue
		}
		if !kinds.IsSecret(source) || wire.Name(source) != wire.Name(manifest) {
			source = nil
		}
		for _, path := range kinds.SecretData {
			manifest = wire.With(manifest, wire.Get(source, path...), path...)
		}
		entries := slices.Clone(wire.List(spec, "objects"))
		entries[i] = structpb.NewStructValue(wire.With(entry, structpb.NewStructValue(manifest), "manifest"))
		spec = wire.With(spec, wire.ListOf(entries), "objects")
	}
	return spec
}

// settingsOf returns the settings of a spec, or nil if it has none.
func settingsOf(spec *structpb.Struct) (out *structpb.Struct) {
	for _, path := range settings.paths {
		out = wire.With(out, wire.Get(spec, path...), path...)
	}
	for list, names := range settings.items {
		var entries []*structpb.Value
		for _, item := range wire.List(spec, list) {
			if entry := copyFields(nil, item.GetStructValue(), names); entry != nil || list == "processes" {
				entries = append(entries, structpb.NewStructValue(copyFields(entry, item.GetStructValue(), []string{"name"})))
			}
		}
		if entries != nil {
			out = wire.With(out, wire.ListOf(entries), list)
		}
	}
	return out
}

// copyFields returns into with the named fields copied from from. Those that from lacks are removed.
func copyFields(into, from *structpb.Struct, names []string) *structpb.Struct {
	for _, name := range names {
		into = wire.With(into, wire.Get(from, name), name)
	}
	return into
}
