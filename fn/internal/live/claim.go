package live

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// KeepClaim gives a claim the spec that it has. Only its attributes class can change, and its size can grow once it is bound.
func KeepClaim(desired, existing *structpb.Struct) (_ *structpb.Struct, kept []string) {
	want, got := wire.Object(desired, "spec"), wire.Object(existing, "spec")
	names := slices.Concat(wire.Keys(want), wire.Keys(wire.Object(LastApplied(existing), "spec")))
	slices.Sort(names)
	spec, isBound := wire.Copy(want), wire.String(existing, "status", "phase") != "Pending"
	var fixed []string
	for _, name := range slices.Compact(names) {
		isMutable := name == "volumeAttributesClassName" && isBound && wire.Has(want, name)
		if isMutable || proto.Equal(wire.Get(want, name), wire.Get(got, name)) {
			continue
		}
		if name != "resources" && wire.Has(want, name) && !covers(wire.Get(got, name), wire.Get(want, name)) {
			fixed = append(fixed, name)
		}
		spec = wire.With(spec, wire.Get(got, name), name)
	}
	if len(fixed) > 0 {
		kept = append(kept, fmt.Sprintf("%s cannot change its %s: undo the edit, or use a new name, which starts empty",
			Describe(existing), strings.Join(fixed, " or ")))
	}

	path := []string{"resources", "requests", "storage"}
	var wanted, size resource.Quantity
	wire.Read(wire.Get(want, path...), &wanted)
	wire.Read(wire.Get(got, path...), &size)
	switch growth := wanted.Cmp(size); {
	case growth < 0:
		kept = append(kept, fmt.Sprintf("%s cannot shrink, and keeps its size: set it to %s", Describe(existing), &size))
	case growth > 0 && !isBound:
		kept = append(kept, Describe(existing)+" can grow only once it is bound")
	case growth > 0:
		spec = wire.With(spec, wire.Get(want, path...), path...)
	}
	return wire.With(desired, structpb.NewStructValue(spec), "spec"), kept
}
