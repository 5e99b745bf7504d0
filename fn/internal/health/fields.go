package health

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

func count(s *structpb.Struct, path ...string) int32 {
	return int32(wire.Get(s, path...).GetNumberValue())
}

func isTrue(condition *structpb.Struct) bool  { return wire.String(condition, "status") == "True" }
func isFalse(condition *structpb.Struct) bool { return wire.String(condition, "status") == "False" }

// outdated reports whether a status or a condition says that it describes an earlier generation of its object.
func outdated(report, object *structpb.Struct) bool {
	seen := wire.Int(report, "observedGeneration")
	return seen > 0 && seen < wire.Int(object, "metadata", "generation")
}
