package release

import (
	"time"

	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// WantedCanary is the canary that the spec asks for.
type WantedCanary struct {
	Steps                   []Step
	HeaderName, HeaderValue string
	DrainSeconds            int
	// Routed is true if the spec has a route with a gateway.
	Routed bool
	// Checks are by name, and Watch names those that run throughout.
	Checks map[string]WantedCheck
	Watch  []string
}

// A WantedCheck is one of the spec's.
type WantedCheck struct {
	IsQuery      bool
	Interval     time.Duration
	FailureLimit int
}

// A Step is one of the spec's.
type Step struct {
	Weight int
	Pause  time.Duration
	Checks []string
	Manual bool
}

// CanaryFacts are what one call has observed of a canary, and of what it depends on.
type CanaryFacts struct {
	// Spec is that of the ledger's canary, which outlasts a later edit. It is nil if that cannot be built.
	Spec *WantedCanary
	// Exists is true if it has any object but a check's Job.
	Exists bool
	// Pods is its Deployment, or nil. Its ID is that of the release, and Shared is true if the stable Services select its pods too.
	Pods   *Workload
	Shared bool
	// Trouble says what is wrong with the pods, and ShouldAbort is true if they crash.
	Trouble     *reasons.Finding
	ShouldAbort bool
	// Relapse names a pod that has served and stopped being ready, if there is one. PodsUnread is true if nobody could tell.
	Relapse    string
	PodsUnread bool
	// LacksService is true while one of its Services does not exist.
	LacksService bool
	// NewestService is when the last of the App's Services was created.
	NewestService time.Time
	// Unshareable says why the stable Services could not reach its pods, if they could not.
	Unshareable string
	// Uncovered says which policy of a stable Service its own lacks, if any.
	Uncovered string

	Routes []Route
	Checks []Check
	// Vanished names the checks whose Job the last reconcile applied, and that is gone.
	Vanished []string

	// Autoscaling is the spec's, or nil.
	Autoscaling *v1beta1.Autoscaling
	// MaxPods is the policy's bound on stable and canary pods together, or 0.
	MaxPods int32
	// Deadline is how long a rollout may stand still.
	Deadline time.Duration
	// Throttled is true while Crossplane's circuit breaker drops the App's events.
	Throttled bool
}

// A Route is an observed HTTPRoute.
type Route struct {
	Split ledger.Split
	// Silence names the gateway if that has never reported on the route.
	Silence string
	// Seen is false while its gateway reports on an older version of it. Refusal says why the gateway does not accept it.
	Seen    bool
	Refusal string
	// Unresolved says why the gateway cannot send to one of its backends.
	Unresolved string
}

// A Check is the observed Job of one.
type Check struct {
	Key, Name, Attempt string
	Result             ledger.CheckResult
	// Cause says why it has not passed, if it has ended or is stuck.
	Cause    string
	Finished time.Time
	// Unstarted is true while its container has never run, and TimedOut once its Job has missed its deadline.
	Unstarted, TimedOut bool
	// Passing is true while the last answer to a query that keeps running was within its bounds. HasHadData is true if any is known to have had a value.
	Passing, HasHadData bool
}

// A CanaryPlan says what becomes of a canary's objects. The routes follow the ledger's Split.
type CanaryPlan struct {
	// Replicas is the number of its pods, and Shared is true if the stable Services are to select them too.
	Replicas int32
	Shared   bool
	// Scaled is true if it has an autoscaler of its own, whose minimum is Replicas.
	Scaled bool
	// Start has the Jobs to create, and Keep the keys of those that stay.
	Start []CheckRun
	Keep  []string
}

// A CheckRun is one Job of a check.
type CheckRun struct{ Name, Attempt string }
