package v1beta1

// Reasons of the WorkloadReady condition that come from the workload itself.
const (
	ReasonAvailable  = "Available"
	ReasonCreating   = "Creating"
	ReasonRollingOut = "RollingOut"
	// ReasonPodsUnavailable means that the newest revision lacks available
	// pods, and no cause is known.
	ReasonPodsUnavailable = "PodsUnavailable"
	// ReasonRolloutPaused means that old pods stay until someone acts.
	ReasonRolloutPaused = "RolloutPaused"
)

// Reasons of the WorkloadReady condition that name why a workload is stuck.
const (
	ReasonUpdateRefused       = "UpdateRefused"
	ReasonQuotaExceeded       = "QuotaExceeded"
	ReasonAdmissionRefused    = "AdmissionRefused"
	ReasonImagePullFailed     = "ImagePullFailed"
	ReasonConfigMissing       = "ConfigMissing"
	ReasonContainerNotStarted = "ContainerNotStarted"
	ReasonOutOfMemory         = "OutOfMemory"
	ReasonInitContainerFailed = "InitContainerFailed"
	ReasonCrashLoop           = "CrashLoop"
	ReasonVolumeUnbound       = "VolumeUnbound"
	ReasonUnschedulable       = "Unschedulable"
	ReasonPodEvicted          = "PodEvicted"
	ReasonReadinessFailing    = "ReadinessFailing"
	ReasonPodNotStarted       = "PodNotStarted"
	ReasonDeadlineExceeded    = "DeadlineExceeded"
)
