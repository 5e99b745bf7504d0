package v1beta1

// ConditionPodsStable says whether a PodWatcher's pods have been quiet for a window.
const ConditionPodsStable = "PodsStable"

// Reasons of PodsStable.
const (
	ReasonNoRecentRestarts = "NoRecentRestarts"
	ReasonPodsRestarting   = "PodsRestarting"
	ReasonTooManyPods      = "TooManyPods"
)

// ReasonPodRestarted is the reason of the event for a new restart count.
const ReasonPodRestarted = "PodRestarted"

// ConditionAlertsDelivered says whether a PodWatcher's alerts reach people.
const ConditionAlertsDelivered = "AlertsDelivered"

// Reasons of AlertsDelivered.
const (
	ReasonNoRecipient      = "NoRecipient"
	ReasonNothingToDeliver = "NothingToDeliver"
	ReasonDelivering       = "Delivering"
	ReasonDelivered        = "Delivered"
	ReasonNoSecret         = "NoSecret"
	ReasonNoImage          = "NoImage"
	ReasonInvalidAddress   = "InvalidAddress"
	ReasonDeliveryRetrying = "DeliveryRetrying"
	ReasonDeliveryFailed   = "DeliveryFailed"
)
