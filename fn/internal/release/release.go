// Package release decides what an App does next. It is pure: a ledger and
// facts go in, and a plan comes out. It knows no Kubernetes object.
package release

import (
	"time"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/ledger"
)

// Facts are what one call has observed.
type Facts struct {
	Now time.Time
	// Wanted is the release that the spec asks for. It is nil while the spec is refused, or lacks a value.
	Wanted *Wanted
	// Hold says why the wanted release cannot start, if it cannot.
	Hold *reasons.Finding
	// Awaited says what its jobs or pods need that does not exist yet, if anything.
	Awaited *reasons.Finding
	// JobsAwait is the part of that which a job would not wait for by itself.
	JobsAwait *reasons.Finding
	// Sources are those of the release that is to run, or nil if they have not been read.
	Sources *Sources
	// Refusal is an answer of the API server that stops every change.
	Refusal *reasons.Finding
	// HasHistory is false if the ledger is made from the workload, and is not stored.
	HasHistory bool
	// Commands has the text of each command annotation that is set.
	Commands map[ledger.Verb]string
	// ChangeCause is the author's note on the wanted release, if there is one.
	ChangeCause string
	// HistoryIsNew is true if a running App is only now getting a history, so that no command can be meant for its releases.
	HistoryIsNew bool

	// Main is the App's own workload, or nil if there is none. Processes are by resource key.
	Main      *Workload
	Processes map[string]*Workload
	// Jobs are the observed ones, in the order of their keys.
	Jobs []Job
	// VanishedJobs has the keys of the wanted jobs whose Job the last reconcile applied, and that is gone.
	VanishedJobs []string
	// AwaitsGateway is true while a route that replaces another does not work.
	AwaitsGateway bool
	// Canary is what has been observed of one.
	Canary CanaryFacts
	// Carried describes the spec on the App's own workload, if the wanted release may be about to replace it.
	Carried *ledger.Release

	// StoredJobs has the keys of the jobs whose success every copy of the ledger has been seen to hold.
	StoredJobs []string
	// Stored describes the ledger's releases that this call may turn to, by number.
	Stored map[int]Stored
}

// Stored says what can be done with a release of the ledger.
type Stored struct {
	// CanRun is true if it is stored whole, and passes today's policy.
	CanRun bool
	// HasWantedPods is true if it gives the App's own workload the wanted pod template.
	HasWantedPods bool
}

// Wanted is the release that the spec asks for.
type Wanted struct {
	// Release lacks only what the ledger adds: its number, time and outcome.
	ledger.Release

	// FormerID is the ID that format 2 gave it, if that differs.
	FormerID string
	// HoldsRollback is true if the latest release is rolled back, and this edit of it does not end that.
	// Amended is then the running release with the edit, or Unapplied says why it cannot take the edit.
	HoldsRollback bool
	Unapplied     string
	Amended       *ledger.Release

	// History is the number of releases to remember.
	History int
	Jobs    []WantedJob
	// Canary is nil if the spec asks for none.
	Canary *WantedCanary
}

// A WantedJob is one job of the wanted release.
type WantedJob struct {
	Key string
	// Title names the job in a message, and Retry is the command that runs it again.
	Title, Retry string
	After        bool
	// Needs has the keys of the jobs that must succeed first. They come earlier in the release's list.
	Needs []string
	// TTL is how long its Job stays after success, or nil for as long as the release.
	TTL *time.Duration
}

// A Workload is an observed object that runs the pods of a release.
type Workload struct {
	// Key is its resource key, and Name describes it in a message.
	Key, Name string
	// Release is the number of the release that it carries, or 0 if that is not known. ID is that of the spec as it was applied.
	Release int
	ID      string
	// Spec changes with its own spec. HasWantedSpec is true if the wanted release would leave its pods as they are.
	Spec          string
	HasWantedSpec bool
	// Replicas is the number of pods that it is to have.
	Replicas int32
	// Serves is true for a process that a Service sends to.
	Serves bool

	health.Rollout
	// Crashing is true if the App has last reported a crash. Diagnosis says what is wrong with the pods, if that is known.
	Crashing  bool
	Diagnosis string
}

// A JobState says how far a Job has come.
type JobState int

// The states of a Job.
const (
	JobRunning JobState = iota
	// JobNotStarted is stuck before its container has ever run.
	JobNotStarted
	JobSucceeded
	JobFailed
)

// A Job is an observed one.
type Job struct {
	Key, Name, UID string
	State          JobState
	// Cause says why it has failed or is stuck. Summary is the same without commands, for the history, which outlives the Job.
	Cause, Summary string
	Finished       time.Time
	Deleting       bool
	// Expires is true if Kubernetes will delete it once it has ended, so that its deletion asks for no retry.
	Expires bool
	// Retries is the ledger's count as of the last time that the Job was applied.
	Retries int
}

// A JobAction is what happens to one Job. A Job without an action is deleted, or not created.
type JobAction int

// The actions on a Job.
const (
	// JobApply sends the wanted release's Job.
	JobApply JobAction = iota + 1
	// JobKeep leaves the live Job as it is.
	JobKeep
)

// A Plan is what to do.
type Plan struct {
	// Ledger is the next one. Its Running says which release the workloads run, and its Phase why.
	Ledger *ledger.Ledger
	// Frozen is true if nothing may change, so that Crossplane gets as far as writing our conditions.
	Frozen bool
	// RunsLatest is true if they run the wanted release, and false if they stay at, or return to, another.
	RunsLatest bool
	// Prepare is true if what the wanted release's jobs and pods need is to be created ahead of them.
	Prepare bool
	// Returned is true if the workloads have been taken back from a later release, whose objects are to go.
	Returned bool
	Jobs     map[string]JobAction
	// Canary goes with the ledger's.
	Canary CanaryPlan

	// Blocker says why the App is not Ready, however healthy its pods are.
	Blocker *reasons.Finding
	// Overdue is true if the blocker has lasted for longer than a rollout may stand still.
	Overdue bool
	// Late has the keys of the workloads whose clock has run out.
	Late []string
	// Events say what has just happened that no condition shows.
	Events []reasons.Finding
	// Recheck is when something falls due, or 0.
	Recheck call.Recheck
}
