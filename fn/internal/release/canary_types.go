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
	// Exists is true if it has any object but a check's Job.
	Exists bool
	// Pods is its Deployment, or nil. Its ID is that of the release, and Shared is true if the stable Services select its pods too.
	Pods   *Workload
	Shared bool
	// Trouble says what is wrong with the pods, and ShouldAbort is true if they crash.
	Trouble     *reasons.Finding
	ShouldAbort bool
	// LacksService is true while one of its Services does not exist.
	LacksService bool
	// Unshareable says why the stable Services could not reach its pods, if they could not.
	Unshareable string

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
}

// A Route is an observed HTTPRoute.
type Route struct {
	Split ledger.Split
	// Silence names the gateway if that has never reported on the route.
	Silence string
	// Seen is false while its gateway reports on an older version of it. Refusal says why the gateway does not accept it.
	Seen    bool
	Refusal string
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
}

// A CanaryPlan says what becomes of a canary's objects. The routes follow the ledger's Split.
type CanaryPlan struct {
	// Replicas is the number of its pods, and Shared is true if the stable Services are to select them too.
	Replicas int32
	Shared   bool
	// Start names the checks whose Jobs are to be created for Attempt, and Keep has the keys of the Jobs that stay.
	Attempt     string
	Start, Keep []string
}
