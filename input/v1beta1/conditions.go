package v1beta1

// The condition types of an App. A named step puts its name in front, as in WebWorkloadReady.
const (
	// ConditionWorkloadReady is true when the current spec is serving.
	ConditionWorkloadReady = "WorkloadReady"
	// ConditionSpecApplied is false when a part of the spec cannot take effect while the rest runs.
	ConditionSpecApplied = "SpecApplied"
	// ConditionWarningFree is false when the spec is applied but unlikely to do what was meant.
	ConditionWarningFree = "WarningFree"
	// ConditionStalled is true when the spec will not get there by itself. Flux and
	// kstatus know it by this name, so a named step does not put its own in front.
	ConditionStalled = "Stalled"
)

// Reasons for WorkloadReady that come from the spec or the release, not from the pods.
const (
	ReasonInvalidSpec        = "InvalidSpec"
	ReasonInvalidInput       = "InvalidInput"
	ReasonInvalidSettings    = "InvalidSettings"
	ReasonSettingsMissing    = "SettingsMissing"
	ReasonPolicyViolation    = "PolicyViolation"
	ReasonNameConflict       = "NameConflict"
	ReasonAdoptionRefused    = "AdoptionRefused"
	ReasonSwitchedOff        = "SwitchedOff"
	ReasonUnknownKind        = "UnknownKind"
	ReasonMissingRights      = "MissingRights"
	ReasonEditedInGit        = "EditedInGit"
	ReasonSecretLost         = "SecretLost"
	ReasonLookingUp          = "LookingUp"
	ReasonWaitingForValue    = "WaitingForValue"
	ReasonWaitingForResource = "WaitingForResource"
	ReasonWaitingForObject   = "WaitingForObject"
	ReasonJobRunning         = "JobRunning"
	ReasonJobFailed          = "JobFailed"
	ReasonJobLost            = "JobLost"
	ReasonRolledBack         = "RolledBack"
	ReasonChangingStrategy   = "ChangingStrategy"
	ReasonUndeclaredPort     = "UndeclaredPort"
	ReasonCanaryProgressing  = "CanaryProgressing"
	ReasonCanaryPaused       = "CanaryPaused"
	ReasonCanaryNoData       = "CanaryNoData"
	ReasonCanaryAborted      = "CanaryAborted"
)

// ReasonCanarySkipped is that of the event for a release that goes out without its canary.
const ReasonCanarySkipped = "CanarySkipped"

// ReasonStepRenamed is that of the event for a new step, which may replace another and its objects.
const ReasonStepRenamed = "StepRenamed"

// ReasonNotStalled is the reason of a false Stalled. A true one has the reason of WorkloadReady.
const ReasonNotStalled = "NotStalled"

// Reasons for SpecApplied.
const (
	ReasonApplied            = "Applied"
	ReasonImmutableField     = "ImmutableField"
	ReasonMissingCRD         = "MissingCRD"
	ReasonFieldsHeldByOthers = "FieldsHeldByOthers"
	ReasonReloadDisabled     = "ReloadDisabled"
	ReasonFieldDropped       = "FieldDropped"
	ReasonLedgerRefused      = "LedgerRefused"
	ReasonCommandIgnored     = "CommandIgnored"
)

// Reasons for WarningFree.
const (
	ReasonNoWarnings             = "NoWarnings"
	ReasonStatusNotWritten       = "StatusNotWritten"
	ReasonPolicyWarning          = "PolicyWarning"
	ReasonMissingResourceRequest = "MissingResourceRequest"
	ReasonBudgetBlocksDrain      = "BudgetBlocksDrain"
	ReasonGatewayWithoutTLS      = "GatewayWithoutTLS"
	ReasonUnusedTLSSecret        = "UnusedTLSSecret"
	ReasonUndeclaredMetricsPort  = "UndeclaredMetricsPort"
	ReasonRollbackUnavailable    = "RollbackUnavailable"
	ReasonReloadSourceMissing    = "ReloadSourceMissing"
	ReasonSuspiciousQuantity     = "SuspiciousQuantity"
	ReasonNoMatchingNode         = "NoMatchingNode"
	ReasonSharedClaim            = "SharedClaim"
	ReasonSidecarsNotInherited   = "SidecarsNotInherited"
	ReasonScrapeTimeoutTooLong   = "ScrapeTimeoutTooLong"
	ReasonAwaitsNextRelease      = "AwaitsNextRelease"
	ReasonCanaryLimited          = "CanaryLimited"
)
