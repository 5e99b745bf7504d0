package resolve

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// enforceOnProcess covers what a process has beyond a job. It loses each part that would replace one of the platform's, and so inherits that.
func enforceOnProcess(process, spec, enforced *structpb.Struct) *structpb.Struct {
	containers := slices.Concat(wire.List(enforced, "initContainers"), wire.List(enforced, "sidecars"))
	isPlatforms := func(name string) bool { return wire.Find(containers, "name", name) != nil }
	process = withoutItems(withoutItems(process, "initContainers", isPlatforms), "sidecars", isPlatforms)
	if wire.Has(process, "volumes") {
		needed := enforcedVolumes(enforced)
		process = withoutItems(process, "volumes", func(name string) bool { return needed[name] })
	}
	if skipped := wire.List(process, "skipEnv"); skipped != nil {
		var platform v1beta1.Process
		wire.Read(structpb.NewStructValue(enforced), &platform)
		forbidsEnvFrom := wire.Has(enforced, "envFrom") && len(platform.EnvFrom) == 0 // No Secret is left to skip.
		isMoot := func(name *structpb.Value) bool {
			return platform.HasEnv(name.GetStringValue()) || forbidsEnvFrom && wire.Find(wire.List(spec, "env"), "name", name.GetStringValue()) == nil
		}
		process = wire.With(process, wire.ListOf(slices.DeleteFunc(slices.Clone(skipped), isMoot)), "skipEnv")
	}
	if wire.Has(enforced, "serviceAccount") || wire.Has(enforced, "pod", "serviceAccountName") || wire.Has(enforced, "pod", "serviceAccount") {
		process = wire.With(process, nil, "serviceAccount")
	}
	service := wire.Object(process, "service")
	if service == nil {
		return process
	}
	if service = enforceOnService(service, enforced); wire.Has(enforced, "service", "type") {
		service = fitToType(service)
	}
	return wire.With(process, structpb.NewStructValue(service), "service")
}

func withoutItems(spec *structpb.Struct, list string, drop func(name string) bool) *structpb.Struct {
	isDropped := func(item *structpb.Value) bool { return drop(wire.String(item.GetStructValue(), "name")) }
	items := wire.List(spec, list)
	if !slices.ContainsFunc(items, isDropped) {
		return spec
	}
	return wire.With(spec, wire.ListOf(slices.DeleteFunc(slices.Clone(items), isDropped)), list)
}
