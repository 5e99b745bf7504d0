package ledger

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// A Stage says what a canary waits for.
type Stage string

// The stages. Each step goes through the first five, and every canary ends with Removing.
const (
	// StageStarting waits for the pods that the step needs.
	StageStarting Stage = "Starting"
	// StageShifting waits for the gateway to accept the step's weight.
	StageShifting Stage = "Shifting"
	// StagePausing waits for the step's pause to end.
	StagePausing Stage = "Pausing"
	// StageChecking waits for the step's checks to pass.
	StageChecking Stage = "Checking"
	// StageAwaitingPromotion waits for the promote command.
	StageAwaitingPromotion Stage = "AwaitingPromotion"
	// StagePromoting waits for the App's own workload to take on the release.
	StagePromoting Stage = "Promoting"
	// StageReturning waits for the gateway to accept a route without the canary.
	StageReturning Stage = "Returning"
	// StageDraining waits for the last requests to leave the canary.
	StageDraining Stage = "Draining"
	// StageRemoving waits for Crossplane to delete the canary's objects.
	StageRemoving Stage = "Removing"
)

// A CheckResult says what a check has found.
type CheckResult string

// The results of a check.
const (
	CheckRunning CheckResult = "Running"
	CheckPassed  CheckResult = "Passed"
	CheckFailed  CheckResult = "Failed"
	CheckNoData  CheckResult = "NoData"
	// CheckInconclusive is a watched check whose last run has failed within its limit, or had no data.
	CheckInconclusive CheckResult = "Inconclusive"
)

// A Canary is a release that runs beside the App's own workload.
type Canary struct {
	// Release is 0 for objects that were found without a canary to explain them.
	Release int `json:"release"`
	// Step counts from 1. It passes Steps while a gateway moves all traffic to the canary, ahead of the promotion.
	Step  int       `json:"step"`
	Steps int       `json:"steps"`
	Stage Stage     `json:"stage"`
	Since time.Time `json:"since"`

	// Routed is true if a gateway splits the traffic, and false if the numbers of pods do.
	Routed bool `json:"routed,omitempty"`
	// Target is the weight that the canary's pods are counted for, and Share is the percentage of requests that they get.
	Target int `json:"target,omitempty"`
	Share  int `json:"share,omitempty"`
	// Split is what the routes are to send to the canary.
	Split Split `json:"split,omitzero"`
	// Shifted is when the gateway accepted that.
	Shifted time.Time `json:"shifted,omitzero"`
	// Setback says why its traffic has had to return once. The second time aborts it.
	Setback string `json:"setback,omitempty"`
	// Exposed is true once a route has sent requests to it, which then need DrainSeconds to stop.
	Exposed      bool `json:"exposed,omitempty"`
	DrainSeconds int  `json:"drainSeconds,omitempty"`
	// Stable is the number of pods that must be there to take all traffic back.
	Stable int32 `json:"stable,omitempty"`

	// StableDown is true while the stable pods have been unavailable ever since it started.
	StableDown bool `json:"stableDown,omitempty"`

	// Approved is the last step that the promote command was given for.
	Approved int `json:"approved,omitempty"`
	// Retries is the ledger's count at the start, and Round rises whenever checks run. They keep one run's Jobs from another's.
	Retries int                    `json:"retries,omitempty"`
	Round   int                    `json:"round,omitempty"`
	Checks  map[string]CheckResult `json:"checks,omitempty"`
	// Started has the checks of this round whose Job has been seen to run, and not yet to end.
	Started []string `json:"started,omitempty"`
	// NoData says why a check has none.
	NoData string `json:"noData,omitempty"`
	// Stuck says, by check, why its pod last could not start. A Job that runs out of time deletes that pod, and the cause with it.
	Stuck map[string]string `json:"stuck,omitempty"`
	// Fresh is true if the step's checks have started since the promote command.
	Fresh bool `json:"fresh,omitempty"`

	// Watches are the checks that keep running, by name. WatchJobs counts the Jobs that they have had.
	Watches   map[string]Watch `json:"watches,omitempty"`
	WatchJobs int              `json:"watchJobs,omitempty"`
}

// A Watch is a check that keeps running. A query does so in one Job, and a job check in one after another.
type Watch struct {
	// Job is the number of its Job, and Ended is when that was seen to end.
	Job   int       `json:"job"`
	Ended time.Time `json:"ended,omitzero"`

	Result CheckResult `json:"result"`
	// Since is when it started, first had data or last stopped passing. While a job passes, it is when that last did.
	Since      time.Time `json:"since"`
	HasHadData bool      `json:"hasHadData,omitempty"`
	// Failures counts a job check's. A query counts its own.
	Failures int    `json:"failures,omitempty"`
	Cause    string `json:"cause,omitempty"`
}

// MayBeFailing reports whether its last result is a tolerated failure. That of a query that has lost its data looks the same.
func (w Watch) MayBeFailing() bool {
	return w.Result == CheckInconclusive && (w.HasHadData || w.Failures > 0)
}

// AnnotationAttempt says which run of its check a Job is.
const AnnotationAttempt = v1beta1.Group + "/attempt"

const watchMark = ".watch"

// WatchAttempt identifies the Job of a watch.
func (c *Canary) WatchAttempt(w Watch) string {
	return fmt.Sprintf("%d.%d%s%d", c.Release, c.Retries, watchMark, w.Job)
}

// IsWatch reports whether an attempt is that of a watch.
func IsWatch(attempt string) bool { return strings.Contains(attempt, watchMark) }

// Results has the latest result of each check. That of a watch replaces a step's pass, which is older.
func (c *Canary) Results() map[string]CheckResult {
	results := map[string]CheckResult{}
	maps.Copy(results, c.Checks)
	for name, w := range c.Watches {
		if own := results[name]; own == "" || own == CheckPassed && w.Result != CheckRunning {
			results[name] = w.Result
		}
	}
	return results
}

// A Split is the part of a route's traffic that goes to the canary.
type Split struct {
	Weight int `json:"weight,omitempty"`
	// The requests with this header go there too.
	HeaderName  string `json:"headerName,omitempty"`
	HeaderValue string `json:"headerValue,omitempty"`
	// Idle names the canary at weight 0 and sends it nothing, so that the gateway can prepare the backend, or refuse it.
	Idle bool `json:"idle,omitempty"`
}

// HasTraffic reports whether any request goes to the canary.
func (s Split) HasTraffic() bool { return s.Weight > 0 || s.HeaderName != "" }

// Position begins the message of a canary that takes steps. The plugin tells one gate from the next by it.
func (c *Canary) Position() string {
	if c.Step > c.Steps {
		return fmt.Sprintf("the canary of release %d is taking all traffic, ahead of its promotion", c.Release)
	}
	return fmt.Sprintf("the canary of release %d is at step %d of %d", c.Release, c.Step, c.Steps)
}

// TakesSteps reports whether there is a canary that has been neither promoted nor withdrawn.
func (c *Canary) TakesSteps() bool {
	return c != nil && c.Stage != StagePromoting && !c.Withdrawn()
}

// Withdrawn reports whether there is a canary that is on its way out.
func (c *Canary) Withdrawn() bool {
	return c != nil && slices.Contains([]Stage{StageReturning, StageDraining, StageRemoving}, c.Stage)
}
