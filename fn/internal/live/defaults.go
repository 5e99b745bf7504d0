package live

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// ResetDefaults overwrites the values that the API server derived from the old pod template, and that
// nobody owns. An apply would leave them, where a new object gets others. It acts only on a template
// that is changing anyway, so it restarts no pod of its own accord.
func ResetDefaults(desired, existing *structpb.Struct) *structpb.Struct {
	if existing == nil {
		return desired
	}
	path := kinds.Of(desired).InTemplate("spec")
	before, got := wire.Object(desired, path...), wire.Object(existing, path...)
	want, newImage := resetPullPolicies(before, got)

	// The server keeps the account's name in a deprecated field too, and restores either field from the other once we leave it out.
	if wire.String(want, "serviceAccountName")+wire.String(want, "serviceAccount") == "" && wire.String(got, "serviceAccount") != "" {
		ours, theirs := owners(existing, append(path, "serviceAccountName")...)
		deprecatedIsOurs, _ := owners(existing, append(path, "serviceAccount")...)
		if !theirs && (ours || deprecatedIsOurs || newImage) {
			want = wire.With(wire.With(want, structpb.NewStringValue(""), "serviceAccount"), structpb.NewStringValue(""), "serviceAccountName")
		}
	}
	// The other way round, the server's copy would outrank the deprecated field.
	if name := wire.Get(want, "serviceAccount"); name.GetStringValue() != "" && !wire.Has(want, "serviceAccountName") {
		if old := wire.String(got, "serviceAccountName"); old != "" && old != name.GetStringValue() {
			want = wire.With(want, name, "serviceAccountName")
		}
	}
	if want == before {
		return desired
	}
	return wire.With(desired, structpb.NewStructValue(want), path...)
}

// resetPullPolicies gives a container whose image moves to or from the tag latest the policy that goes with the new one.
func resetPullPolicies(want, got *structpb.Struct) (_ *structpb.Struct, newImage bool) {
	for _, list := range []string{"initContainers", "containers"} {
		for i, item := range wire.List(want, list) {
			container := item.GetStructValue()
			old := wire.Find(wire.List(got, list), "name", wire.String(container, "name"))
			from, to := wire.String(old, "image"), wire.String(container, "image")
			if old == nil || from == to {
				continue
			}
			newImage = true
			if policy := kinds.DefaultPullPolicy(to); policy != kinds.DefaultPullPolicy(from) && !wire.Has(container, "imagePullPolicy") &&
				wire.String(old, "imagePullPolicy") == kinds.DefaultPullPolicy(from) {
				items := slices.Clone(wire.List(want, list))
				items[i] = structpb.NewStructValue(wire.With(container, structpb.NewStringValue(policy), "imagePullPolicy"))
				want = wire.With(want, wire.ListOf(items), list)
			}
		}
	}
	return want, newImage
}

// owners reports whether Crossplane owns a field, and whether another manager does.
func owners(obj *structpb.Struct, path ...string) (ours, theirs bool) {
	for _, m := range wire.Managers(obj) {
		if m.Owns(path...) {
			ours, theirs = ours || m.IsCrossplane(), theirs || !m.IsCrossplane()
		}
	}
	return ours, theirs
}
