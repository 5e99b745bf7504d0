package plugin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

// A state sums up a target's latest edit.
type state string

const (
	stateReady       state = "Ready"
	stateProgressing state = "Progressing"
	stateFailed      state = "Failed"
)

func (s state) style() term.Style {
	return map[state]term.Style{stateReady: term.Green, stateProgressing: term.Yellow, stateFailed: term.Red}[s]
}

// The reasons that the plugin adds to the function's.
const (
	reasonPending       = "Pending"
	reasonNotReconciled = "NotReconciled"
	reasonPaused        = "Paused"
	reasonDeleting      = "Deleting"
)

const (
	// reconcileWithin is how long an edit may wait for Crossplane before something counts as down.
	reconcileWithin = 15 * time.Second
	// catchUpWithin is the same for conditions that trail an edit which has had its answer. One reconcile may take two minutes.
	catchUpWithin = 3 * time.Minute
)

// patienceWith is how long a status that lags may stand still. The generation also rises without an edit, whenever Crossplane lists another object.
func patienceWith(t *target.Target) time.Duration {
	if hasHadAnswer(t) {
		return catchUpWithin
	}
	return reconcileWithin
}

// hasHadAnswer reports whether a status was written after the last edit of the spec. A command is no such edit.
func hasHadAnswer(t *target.Target) bool {
	if observed := statusOf(cmp.Or(t.Composite, t.Object)).ObservedSpec; observed != "" {
		return observed == specDigest(t.Object)
	}
	var edited, answered time.Time
	for _, entry := range t.Object.GetManagedFields() {
		at, hasSpec := ptr.Deref(entry.Time, metav1.Time{}).Time, entry.FieldsV1 == nil || strings.Contains(entry.FieldsV1.GetRawString(), `"f:spec"`)
		switch {
		case entry.Subresource == "status" && at.After(answered):
			answered = at
		case isByUser(entry) && hasSpec && at.After(edited):
			edited = at
		}
	}
	return answered.After(edited)
}

func isByUser(entry metav1.ManagedFieldsEntry) bool {
	return entry.Subresource != "status" && !strings.Contains(entry.Manager, "crossplane")
}

// A verdict says how a target's latest edit fares, and never describes an earlier one.
type verdict struct {
	State   state  `json:"state"`
	Reason  string `json:"reason"`
	Message string `json:"message,omitempty"`
}

func (v verdict) String() string {
	return strings.TrimSuffix(v.Reason+": "+v.Message, ": ")
}

var (
	noAnswer   = verdict{stateProgressing, reasonNotReconciled, "the latest edit has had no answer, so the function or Crossplane may be down"}
	statusLags = verdict{stateProgressing, reasonPending, "waiting for Crossplane to bring the status up to date"}
)

// A compositeStatus has the fields that commands read. Other XRDs may have only the conditions.
type compositeStatus struct {
	v1beta1.WorkloadStatus

	Conditions         []metav1.Condition `json:"conditions"`
	ObservedGeneration int64              `json:"observedGeneration"`
	ObservedSpec       string             `json:"observedSpec"`
	Outcome            string             `json:"outcome"`
	Release            int                `json:"release"`
	Phase              ledger.Phase       `json:"phase"`

	Canary *v1beta1.CanaryStatus `json:"canary"`
}

func statusOf(u *unstructured.Unstructured) (status compositeStatus) {
	_ = manifest.Decode(u.Object["status"], &status) // Another XRD may give one of these names another type. The rest is still read.
	return status
}

func (s compositeStatus) condition(conditionType string) metav1.Condition {
	return *cmp.Or(meta.FindStatusCondition(s.Conditions, conditionType), &metav1.Condition{})
}

// ofSteps returns a condition of every step.
func (s compositeStatus) ofSteps(conditionType string) []metav1.Condition {
	return slices.DeleteFunc(slices.Clone(s.Conditions), func(c metav1.Condition) bool { return !strings.HasSuffix(c.Type, conditionType) })
}

// judge reads the conditions of a target, and those of a claim's composite if it has that.
func judge(t *target.Target, now time.Time) verdict {
	subject := cmp.Or(t.Composite, t.Object)
	status := statusOf(subject)
	synced, own := status.condition("Synced"), statusOf(t.Object).condition("Synced")
	switch {
	case t.Object.GetDeletionTimestamp() != nil:
		return verdict{stateFailed, reasonDeleting, "it is being deleted"}
	case isPaused(t.Object) || isPaused(subject):
		return verdict{stateFailed, reasonPaused, "Crossplane applies nothing until the annotation " + annotationPaused + " is removed"}
	case t.IsClaim() && own.Status == metav1.ConditionFalse && isAbout(own, t.Object): // The composite and its conditions have not had this edit.
		return unsynced(own)
	case !isCurrent(t) && !hasUndatedEdit(t.Object) && now.Sub(lastWrite(t.Object, true)) > patienceWith(t):
		return noAnswer
	case !isCurrent(t):
		return statusLags
	}

	if stalled := status.condition(v1beta1.ConditionStalled); stalled.Status == metav1.ConditionTrue {
		return verdict{stateFailed, stalled.Reason, stalled.Message}
	}
	workloads := status.ofSteps(v1beta1.ConditionWorkloadReady)
	// An App that is being restored waits with a fatal result.
	isWaiting := slices.ContainsFunc(workloads, func(c metav1.Condition) bool {
		return c.Reason == v1beta1.ReasonWaitingForObject && strings.HasSuffix(synced.Message, "fatal result: "+c.Message)
	})
	if synced.Status != metav1.ConditionTrue && !isWaiting {
		return unsynced(synced)
	}
	for _, c := range append(workloads, status.condition("Ready")) {
		if c.Status != metav1.ConditionTrue {
			return verdict{stateProgressing, cmp.Or(c.Reason, reasonPending), c.Message}
		}
	}
	messages := make([]string, len(workloads))
	for i, c := range workloads {
		messages[i] = c.Message
	}
	return verdict{stateReady, v1beta1.ReasonAvailable, strings.Join(messages, "; ")}
}

// unsynced explains a reconcile that ended in an error of Crossplane's own.
func unsynced(synced metav1.Condition) verdict {
	switch message := synced.Message; {
	case strings.Contains(message, "without required") && strings.Contains(message, "composition-resource-name"):
		return verdict{stateFailed, reasonNotReconciled, "one of its objects has lost the annotation " + kinds.AnnotationKey + ", so Crossplane has stopped"}
	case strings.Contains(message, "rpc error") || strings.Contains(message, "FunctionRevision"):
		return verdict{stateProgressing, reasonNotReconciled, "Crossplane cannot call a function, which may be down: " + message}
	case strings.Contains(message, "returned a fatal result"),
		strings.Contains(message, "cannot apply composite resource:") && strings.Contains(message, " is invalid"):
		return verdict{stateFailed, synced.Reason, message}
	}
	return verdict{stateProgressing, synced.Reason, synced.Message}
}

// isCurrent reports whether the status describes the spec that the target has now.
func isCurrent(t *target.Target) bool {
	if !isAbout(statusOf(t.Object).condition("Synced"), t.Object) {
		return false
	}
	subject := cmp.Or(t.Composite, t.Object)
	status := statusOf(subject)
	synced := status.condition("Synced")
	switch {
	case !isAbout(synced, subject):
		return false
	case synced.Status != metav1.ConditionTrue: // After a fatal result, Crossplane writes only conditions.
		return true
	case status.ObservedSpec != "" && status.ObservedSpec != specDigest(t.Object):
		return t.Composite == nil && status.isFatal() && status.changedSince(lastEdit(t.Object))
	case t.Composite == nil:
		return status.agreesWithOutcome() || status.isFatal() && status.changedSince(lastEdit(t.Object))
	}
	// Crossplane may stamp its conditions with an edit that overtook the call. The function's own number tells.
	return status.ObservedGeneration == 0 || status.ObservedGeneration == subject.GetGeneration()
}

// agreesWithOutcome is false while a claim has its composite's new fields, and still the old conditions.
// Crossplane copies them in two writes.
func (s compositeStatus) agreesWithOutcome() bool {
	switch {
	case !slices.Contains([]string{"Pending", "Serving", "Stalled"}, s.Outcome): // Another XRD may mean something else by it.
		return true
	case s.condition(v1beta1.ConditionStalled).Status == metav1.ConditionTrue:
		return s.Outcome == "Stalled"
	}
	return s.condition("Ready").Status != metav1.ConditionTrue || s.Outcome == "Serving"
}

// isFatal reports whether a claim's conditions are those of a fatal result, after which its other fields stay behind.
func (s compositeStatus) isFatal() bool {
	return slices.ContainsFunc(s.ofSteps(v1beta1.ConditionWorkloadReady), func(c metav1.Condition) bool {
		return slices.Contains([]string{v1beta1.ReasonInvalidSpec, v1beta1.ReasonInvalidInput, v1beta1.ReasonPolicyViolation}, c.Reason)
	})
}

// changedSince reports whether a step's WorkloadReady has changed since a time, to the second.
func (s compositeStatus) changedSince(edit time.Time) bool {
	return slices.ContainsFunc(s.ofSteps(v1beta1.ConditionWorkloadReady), func(c metav1.Condition) bool {
		return !c.LastTransitionTime.Time.Before(edit)
	})
}

func specDigest(u *unstructured.Unstructured) string {
	spec, _ := u.Object["spec"].(map[string]any)
	return ledger.SpecDigest(spec)
}

// isAbout reports whether a condition was written for an object's present generation.
// Crossplane gives a function's conditions none, but writes them together with Synced.
func isAbout(c metav1.Condition, u *unstructured.Unstructured) bool {
	return c.ObservedGeneration == u.GetGeneration()
}

const annotationPaused = "crossplane.io/paused"

func isPaused(u *unstructured.Unstructured) bool {
	return u.GetAnnotations()[annotationPaused] == "true"
}

// lastEdit is when anyone but Crossplane last wrote to an object.
func lastEdit(u *unstructured.Unstructured) time.Time { return lastWrite(u, false) }

func lastWrite(u *unstructured.Unstructured, withCrossplane bool) time.Time {
	last := u.GetCreationTimestamp().Time
	for _, entry := range u.GetManagedFields() {
		if (isByUser(entry) || withCrossplane) && entry.Time != nil && entry.Time.After(last) {
			last = entry.Time.Time
		}
	}
	return last
}

// hasUndatedEdit is true after an edit that only removes fields, for which the API server records no time.
func hasUndatedEdit(u *unstructured.Unstructured) bool {
	edit := lastEdit(u)
	return !isAbout(statusOf(u).condition("Synced"), u) && slices.ContainsFunc(u.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Subresource == "status" && entry.Time != nil && entry.Time.After(edit)
	})
}

// nextStep is the command that helps with a verdict, where its message does not name one.
func (s *scene) nextStep(v verdict) string {
	t, failedJob, failedCheck := s.Target, s.failedJob(), s.failed(target.Check)
	switch v.Reason {
	case reasonNotReconciled:
		return "kubectl app doctor"
	case v1beta1.ReasonJobFailed:
		if failedJob != "" {
			return fmt.Sprintf("read kubectl app logs %s --job %s, then fix the spec or run kubectl app retry %[1]s", t.Arg(), failedJob)
		}
		return "fix the spec, or run kubectl app retry " + t.Arg()
	case v1beta1.ReasonRolledBack:
		return "fix what failed, or try it again with kubectl app retry " + t.Arg()
	case v1beta1.ReasonCanaryAborted:
		if failedCheck != "" {
			return fmt.Sprintf("read kubectl app logs %s --check %s, then fix what failed or run kubectl app retry %[1]s", t.Arg(), failedCheck)
		}
		return "fix what failed, or start the canary again with kubectl app retry " + t.Arg()
	case v1beta1.ReasonCanaryPaused:
		if gates := s.gates(); len(gates) > 0 {
			return fmt.Sprintf("kubectl app promote %s, or kubectl app abort %[1]s", s.argWith(gates[0]))
		}
	case v1beta1.ReasonInvalidSpec, v1beta1.ReasonPolicyViolation:
		return "fix the spec, and check it with kubectl app diff -f FILE"
	case v1beta1.ReasonCrashLoop, v1beta1.ReasonOutOfMemory:
		return "kubectl app logs " + t.Arg() + " --previous"
	}
	return ""
}
