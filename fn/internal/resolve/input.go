// Package resolve puts an App spec together from a step's input, the
// composite, the pipeline's context and other steps' resources.
package resolve

import (
	"regexp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/expr"
	"github.com/function-workload/function-workload/fn/internal/step"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/paths"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// An Input is a Workload input that has been checked.
type Input struct {
	v1beta1.Workload
	Step step.Name
	// StatusPaths holds each status mapping's target, as field names below status.
	StatusPaths [][]string
	Settings    Settings

	// The layers are merged as written, since Go's types cannot tell false from unset.
	defaults, enforced *structpb.Struct
	bindings           []binding
	// rules and status have the program of each of the policy's rules, and of each status mapping that has one.
	rules, status  []*expr.Program
	when           *expr.Program
	readsNamespace bool
	surroundings   surroundings
	// firstRules is true for a release that was resolved before they changed.
	firstRules bool
}

// ReadInput decodes and checks a step's input, which Crossplane does not. The
// Input's Step is usable even if there are errors.
func ReadInput(raw *structpb.Struct) (*Input, field.ErrorList) {
	return readInput(raw, field.NewPath("input"))
}

func readInput(raw *structpb.Struct, root *field.Path) (*Input, field.ErrorList) {
	in := &Input{defaults: wire.Object(raw, "defaults"), enforced: wire.Object(raw, "enforced")}
	if raw == nil {
		return in, nil
	}
	decoding := wire.Decode(raw, &in.Workload, root)
	errs := in.Validate(root)
	if !slices.ContainsFunc(errs, func(err *field.Error) bool { return err.Field == "input.name" }) {
		in.Step = step.Name(in.Name)
	}
	for i, b := range in.Bindings {
		table := wire.Get(wire.List(raw, "bindings")[i].GetStructValue(), "map")
		parsed, problems := parseBinding(b, table, root.Child("bindings").Index(i))
		in.bindings, errs = append(in.bindings, parsed), append(errs, problems...)
	}
	errs = append(errs, withoutEchoes(in.compile(root), errs)...)
	for i, mapping := range in.Status {
		target, problems := parseStatusMapping(mapping, root.Child("status").Index(i))
		in.StatusPaths, errs = append(in.StatusPaths, target), append(errs, problems...)
	}
	return in, append(decoding, withoutEchoes(errs, decoding)...)
}

var statusSources = []string{
	"replicas", "readyReplicas", "updatedReplicas", "selector", "image", "url", "internalURL", "workloadName", "ready", "reason", "message",
	"observedGeneration", "observedSpec", "specCopy", "outcome", "release", "phase", "canary",
}

var takenCondition = regexp.MustCompile(`^(Ready|Synced|Healthy|UpToDate|Responsive|Stalled|\w*(WorkloadReady|SpecApplied|WarningFree))$`)

func parseStatusMapping(m v1beta1.StatusMapping, at *field.Path) (target []string, errs field.ErrorList) {
	switch {
	case m.From == "" && m.Expression == "":
		errs = append(errs, field.Required(at.Child("from"), "give a field of an App's status, or an expression"))
	case m.From != "" && !slices.Contains(statusSources, m.From):
		errs = append(errs, field.NotSupported(at.Child("from"), m.From, statusSources))
	}
	if name := m.Condition(); name != "" {
		if m.From != "ready" {
			errs = append(errs, field.Invalid(at.Child("from"), m.From, "a condition can only repeat WorkloadReady: write from: ready"))
		}
		if takenCondition.MatchString(name) {
			errs = append(errs, field.Invalid(at.Child("to"), m.To, "Crossplane or the function writes that condition: choose another type"))
		}
		return nil, errs
	}
	path, ok := paths.Parse(m.To)
	if !ok || len(path) < 2 || path[0] != "status" || path[1] == "conditions" {
		return nil, append(errs, field.Invalid(at.Child("to"), m.To, "must be a field below status other than conditions, such as status.readyReplicas, "+
			"or one condition, such as status.conditions[type=Available]"))
	}
	return path[1:], errs
}

// withoutEchoes drops the errors about fields that only look unset because they failed to decode, which is reported already.
func withoutEchoes(errs, decoding field.ErrorList) field.ErrorList {
	failed := make(map[string]bool, len(decoding))
	for _, err := range decoding {
		failed[err.Field] = true
	}
	return slices.DeleteFunc(errs, func(err *field.Error) bool { return failed[err.Field] })
}
