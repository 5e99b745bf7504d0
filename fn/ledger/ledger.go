// Package ledger is the stored form of an App's releases, and of the commands
// that act on them. The function writes it, and the kubectl plugin reads it.
// Every later release of both must be able to read what this one writes.
package ledger

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/function-workload/function-workload/fn/startfailure"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// Version is the version of the format.
	Version = 1

	// Annotation holds the ledger on the workload, and DataKey holds it in the ledger's ConfigMap.
	Annotation = v1beta1.Group + "/ledger"
	DataKey    = "ledger"
	// AnnotationRelease is the number of the release that a workload carries.
	AnnotationRelease = v1beta1.Group + "/release"
)

// A Phase says where the newest release stands.
type Phase string

// The phases. docs/architecture.md shows how one leads to another.
const (
	// PhaseHeld means that the release cannot start: the spec is refused, or waits for something.
	PhaseHeld Phase = "Held"
	// PhasePreparing means that the release waits for its jobs, or for the objects that its pods need.
	PhasePreparing Phase = "Preparing"
	// PhaseJobFailed means that a job of the release has failed, and waits for a retry.
	PhaseJobFailed Phase = "JobFailed"
	// PhaseCanary means that the release is being tried as a canary, or waits for an earlier canary to end.
	PhaseCanary Phase = "Canary"
	// PhaseRollingOut means that the workloads run the release, which has not been Ready yet.
	PhaseRollingOut Phase = "RollingOut"
	// PhaseFinishing means that the release serves, and waits for the jobs that follow its rollout.
	PhaseFinishing Phase = "Finishing"
	// PhaseReleased means that the release has been Ready. Its pods may have broken since.
	PhaseReleased Phase = "Released"
	// PhaseRolledBack means that an earlier release runs in its place, until it is retried, or an edit changes what failed.
	PhaseRolledBack Phase = "RolledBack"
)

// An Outcome says what became of a release.
type Outcome string

// The outcomes.
const (
	OutcomePending    Outcome = "Pending"
	OutcomeReady      Outcome = "Ready"
	OutcomeFailed     Outcome = "Failed"
	OutcomeRolledBack Outcome = "RolledBack"
	OutcomeSuperseded Outcome = "Superseded"
)

// A Ledger is what an App remembers of its releases.
type Ledger struct {
	Version int `json:"version"`
	// Serial rises with every change. Epoch is the serial of the last change to what the Seal covers.
	Serial int64 `json:"serial"`
	Epoch  int64 `json:"epoch,omitempty"`
	Phase  Phase `json:"phase"`

	// Releases are in rising order. The last is the one that the spec asks for.
	Releases []Release `json:"releases"`
	// Running is the release that the workloads are to run, or 0 before the first rollout.
	Running int `json:"running,omitempty"`
	// Stable is the release that was Ready most recently, or 0.
	Stable int `json:"stable,omitempty"`
	// Formers are the releases that may still have pods, until the running one serves alone. The first is the last that had the traffic.
	Formers []int `json:"formers,omitempty"`
	// Clocks are by resource key. A workload that has all its pods needs none.
	Clocks map[string]Clock `json:"clocks,omitempty"`
	// KeptKinds names kinds of which an earlier release has left objects. That release may have left the history.
	KeptKinds []string `json:"keptKinds,omitempty"`

	// Handled has the last value of each command that has been dealt with.
	Handled map[Verb]string `json:"handled,omitempty"`
	// Obeyed has a hash of each recent command, since a value may come back.
	Obeyed []string `json:"obeyed,omitempty"`
	// Retries counts the retry commands. A Job that failed under a lower count runs again.
	Retries int   `json:"retries,omitempty"`
	Marks   Marks `json:"marks,omitzero"`
	// JobsStopped has the UID of each Job that abort has stopped, by resource key, for as long as that Job exists.
	JobsStopped map[string]string `json:"jobsStopped,omitempty"`

	// Canary is nil unless one runs. CanaryEnded is when the pods of the last one were told to stop.
	Canary      *Canary   `json:"canary,omitempty"`
	CanaryEnded time.Time `json:"canaryEnded,omitzero"`
}

// A Clock times a workload whose pods are not all available.
type Clock struct {
	// Spec is the hash of the spec that it times, and Since is the last progress.
	Spec  string    `json:"spec,omitempty"`
	Since time.Time `json:"since,omitzero"`
	// Progress and Replicas are the highest that have been seen.
	Progress int32 `json:"progress,omitempty"`
	Replicas int32 `json:"replicas,omitempty"`
	// Finished is the release that it has rolled out, while that release has not been seen to be Ready.
	Finished int `json:"finished,omitempty"`
}

// Marks roll the pods without a new release.
type Marks struct {
	// Digests has an HMAC of each reloadOn source, and Reloaded changes with them.
	Digests  string `json:"digests,omitempty"`
	Reloaded string `json:"reloaded,omitempty"`
	// Restarted changes with each restart command.
	Restarted string `json:"restarted,omitempty"`
}

// A Release is one spec, its settings aside, and what became of it.
type Release struct {
	Number int `json:"number"`
	// Time is when the function first saw the spec.
	Time    time.Time `json:"time"`
	Image   string    `json:"image,omitempty"`
	Outcome Outcome   `json:"outcome"`
	// Cause says why the release failed or was rolled back.
	Cause string `json:"cause,omitempty"`
	// ChangeCause is its author's note, from the annotation kubernetes.io/change-cause.
	ChangeCause string `json:"changeCause,omitempty"`

	// ID changes with anything in the spec but its settings, and Pods with the workloads' own specs.
	ID   string `json:"id"`
	Pods string `json:"pods,omitempty"`
	// Input changes with what the App's author wrote, and not with the platform's values.
	Input string `json:"input,omitempty"`
	// Source marks a release of format 2, whose record does not say what the author wrote.
	Source string `json:"source,omitempty"`
	// Improved is true if its pods differ from what the first recipe gives.
	Improved bool `json:"improved,omitempty"`

	// Record is the digest of the spec, and Config has those of its ConfigMaps' data, by resource key.
	Record string            `json:"record,omitempty"`
	Config map[string]string `json:"config,omitempty"`

	// JobsDone has the resource keys of the jobs that have succeeded.
	JobsDone []string `json:"jobsDone,omitempty"`
	// JobsStarted has those that have been seen to run, and that only a retry may run again if their Job goes.
	JobsStarted []string `json:"jobsStarted,omitempty"`
	// JobsFailed has those that were last seen to have failed, and that run again if their Job is deleted.
	JobsFailed []string `json:"jobsFailed,omitempty"`
	// AwaitsJobs is true while a job that precedes the rollout has not succeeded.
	AwaitsJobs bool `json:"awaitsJobs,omitempty"`
	// Processes has the resource keys of the Deployments that run beside the workload.
	Processes []string `json:"processes,omitempty"`
	// RollsBack is true with onFailure: Rollback.
	RollsBack bool `json:"rollsBack,omitempty"`

	// Aborted is true if the outcome is RolledBack because its canary was aborted.
	Aborted bool `json:"aborted,omitempty"`
	// Sound is true if it had not failed when a command rolled it back.
	Sound bool `json:"sound,omitempty"`
	// SkipsSteps is true once it has been promoted in full.
	SkipsSteps bool `json:"skipsSteps,omitempty"`
}

// Parse returns nil for anything but a ledger of a known version that has a release.
func Parse(text string) *Ledger {
	var l Ledger
	if json.Unmarshal([]byte(text), &l) != nil || l.Version != Version || len(l.Releases) == 0 {
		return nil
	}
	// Earlier versions quoted the container runtime, and with it the values of Secrets.
	for i := range l.Releases {
		l.Releases[i].Cause = startfailure.Clean(l.Releases[i].Cause)
	}
	if l.Canary != nil {
		l.Canary.NoData = startfailure.Clean(l.Canary.NoData)
	}
	return &l
}

func (l *Ledger) String() string {
	text, _ := json.Marshal(l) // It holds nothing that JSON cannot.
	return string(text)
}

// Latest returns the release that the spec asks for, or nil if there is none yet.
func (l *Ledger) Latest() *Release {
	if len(l.Releases) == 0 {
		return nil
	}
	return &l.Releases[len(l.Releases)-1]
}

// Find returns the release with a number, or nil.
func (l *Ledger) Find(number int) *Release {
	if i := slices.IndexFunc(l.Releases, func(r Release) bool { return r.Number == number }); i >= 0 {
		return &l.Releases[i]
	}
	return nil
}

// HasStopped reports whether abort has stopped a Job. A retry makes another Job with the same key.
func (l *Ledger) HasStopped(key, uid string) bool {
	stopped, found := l.JobsStopped[key]
	return found && stopped == uid
}

// RollbackTarget returns the release that a rollback without a target goes to, or nil.
// That is the stable one if the latest has not replaced it, and otherwise the newest Ready one before the one that runs.
func (l *Ledger) RollbackTarget() *Release {
	stable, latest := l.Find(l.Stable), l.Latest()
	if stable != nil && stable != latest && (l.Stable != l.Running || latest.Outcome != OutcomeRolledBack) {
		return stable
	}
	for i, r := range slices.Backward(l.Releases) {
		if r.Number < l.Running && r.Outcome == OutcomeReady {
			return &l.Releases[i]
		}
	}
	return nil
}

// MayReturnTo reports whether a release can run without any job being run first, as it does after a rollback.
func (l *Ledger) MayReturnTo(r *Release) bool {
	return r.Outcome == OutcomeReady || r.Outcome == OutcomeRolledBack && !r.AwaitsJobs || r.Number == l.Running
}

// IsPlatformChange reports whether only the platform's values set a release apart from the good one that it has failed to replace.
func (l *Ledger) IsPlatformChange(good, failed *Release) bool {
	if good == nil || failed == nil || good.Input == "" || good.Input != failed.Input || failed.Sound {
		return false
	}
	return good.Number < failed.Number && !slices.ContainsFunc(l.Releases, func(r Release) bool { return r.Number > good.Number && r.Outcome == OutcomeReady })
}

// IsPromotingAnother reports whether the workloads have taken on a canary's release, while a later one waits for that canary to end.
func (l *Ledger) IsPromotingAnother() bool {
	c := l.Canary
	return c != nil && c.Release != 0 && c.Release == l.Running && c.Release != l.Latest().Number
}

// InPlay returns the releases whose pods run or may have to, the most needed first. One may be listed twice.
func (l *Ledger) InPlay() []*Release {
	all := []*Release{l.Find(l.Stable), l.Find(l.Running)}
	if len(l.Formers) > 0 {
		all = append(all, l.Find(l.Formers[0]))
	}
	if l.Canary != nil {
		all = append(all, l.Find(l.Canary.Release))
	}
	return slices.DeleteFunc(all, func(r *Release) bool { return r == nil })
}
