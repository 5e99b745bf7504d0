package resolve

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// settingsFields are the fields of an input that the platform's settings may have.
var settingsFields = []string{"defaults", "enforced", "hardening", "policy", "readPods", "allowReloadOn", "allowCommands", "checkImagePullSecrets"}

// Settings says what has become of the platform's settings.
type Settings struct {
	// InForce is true if the input has their fields. Absent is true if the step asks for them, and the cluster has none.
	InForce, Absent bool
	// Faults keep all of them from the input.
	Faults field.ErrorList
}

// WithSettings returns the input with the platform's settings, if its Composition requires them. The input must be free of faults.
func (in *Input) WithSettings(c *call.Call) *Input {
	found, required := c.Required(v1beta1.SettingsRequirement)
	if len(found) == 0 {
		in.Settings.Absent = required
		return in
	}
	if len(found) > 1 {
		in.Settings.Faults = field.ErrorList{field.Forbidden(field.NewPath("requirements"), "select one object, by its name")}
		return in
	}
	merged, faults := ReadSettings(found[0], c.Request.GetInput())
	if len(faults) > 0 {
		in.Settings.Faults = faults
		return in
	}
	return merged
}

// ReadSettings checks an EnvironmentConfig, and adds its data to a step's input, which may be nil.
func ReadSettings(settings, input *structpb.Struct) (_ *Input, errs field.ErrorList) {
	root := field.NewPath("data")
	for _, name := range wire.Keys(settings) {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "data"}, name) {
			errs = append(errs, field.Forbidden(field.NewPath(name), "put the settings under data"))
		}
	}
	data, merged := wire.Object(settings, "data"), wire.Copy(input)
	if data == nil {
		errs = append(errs, field.TypeInvalid(root, field.OmitValueType{}, "must be an object: write data: {} to switch the settings off"))
	}
	for _, name := range wire.Keys(data) {
		switch {
		case !slices.Contains(settingsFields, name):
			errs = append(errs, field.NotSupported(root, name, settingsFields))
		case !wire.IsNull(wire.Get(input, name)):
			errs = append(errs, field.Forbidden(root.Child(name), "the step's input sets it too: keep one of them"))
		default:
			merged.Fields[name] = wire.Get(data, name)
		}
	}
	in, faults := readInput(merged, root)
	in.Settings.InForce = len(data.GetFields()) > 0
	return in, append(errs, faults...)
}
