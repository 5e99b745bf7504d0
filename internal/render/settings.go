package render

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// SettingsID identifies the EnvironmentConfig that holds the platform's settings.
var SettingsID = manifest.ID{
	GroupKind: schema.FromAPIVersionAndKind(v1beta1.SettingsAPIVersion, v1beta1.SettingsKind).GroupKind(), Name: v1beta1.SettingsName,
}

// IsSettings reports whether a document holds the platform's settings. Its kind has no namespace, so one that it names does not count.
func IsSettings(d *manifest.Document) bool {
	return d.ID().GroupKind == SettingsID.GroupKind && d.GetName() == SettingsID.Name
}

// TakesSettings reports whether a Composition, or a revision of one, gives the platform's settings to every Workload step, and has one.
func TakesSettings(composition *unstructured.Unstructured) bool {
	var spec struct {
		Pipeline pipeline `json:"pipeline"`
	}
	return manifest.Decode(composition.Object["spec"], &spec) == nil && spec.Pipeline.takesSettings()
}

func (p pipeline) takesSettings() bool {
	isWorkload := func(s step) bool { return s.isOurs() && (s.Input == nil || s.inputText("kind") == "Workload") }
	ignores := func(s step) bool {
		return isWorkload(s) && !slices.ContainsFunc(s.Requirements.RequiredResources, func(r requirement) bool {
			return r.RequirementName == v1beta1.SettingsRequirement && r.Kind == v1beta1.SettingsKind && r.Name == v1beta1.SettingsName
		})
	}
	return slices.ContainsFunc(p, isWorkload) && !slices.ContainsFunc(p, ignores)
}
