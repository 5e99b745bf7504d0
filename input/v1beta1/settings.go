package v1beta1

// The platform's settings are an EnvironmentConfig whose data has fields of a Workload input.
// A step gets them if its Composition requires that object under SettingsRequirement, as the shipped ones do.
const (
	SettingsAPIVersion  = "apiextensions.crossplane.io/v1beta1"
	SettingsKind        = "EnvironmentConfig"
	SettingsName        = "function-workload"
	SettingsRequirement = Group + "/settings"

	// AnnotationSettings is on the objects that were built under the settings.
	AnnotationSettings = Group + "/settings"
)

const (
	// SetupName is the EnvironmentConfig that package/setup/rbac-data.yaml creates along with its role.
	SetupName = "function-workload-setup"
	// ClusterService is in the namespace default of every cluster. Where the function does not find it, it takes the call for a render.
	ClusterService = "kubernetes"
)
