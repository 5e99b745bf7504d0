// Package reasons says what each reason of an App's conditions means for
// events, for the Stalled condition, and for which of several is reported.
package reasons

import (
	"slices"
	"strings"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// A Class groups the reasons that are treated alike.
type Class int

const (
	// Fine is the reason of a condition that needs no attention.
	Fine Class = iota + 1
	// Progress comes and goes with every rollout, and gets no event: Kubernetes drops events after a burst.
	Progress
	// Wait ends by itself, once something else has happened.
	Wait
	// Fault is trouble with the pods. It may pass, so it counts as stalled only after the deadline.
	Fault
	// Failure lasts until someone acts.
	Failure
	// Note is about a part of the spec, while the rest runs.
	Note
)

// Traits describe one reason.
type Traits struct {
	Class Class
	// Rank orders the reasons. Of several that apply, the lowest is reported.
	Rank int
	// Sticky diagnoses stand while the counts move, until the pods no longer show them. For a slow start, movement is recovery.
	Sticky bool
	// Crash is true if a container without a readiness probe can look ready between two such faults.
	Crash bool
}

type row struct {
	reason string
	Traits
}

func of(class Class, reason string) row { return row{reason, Traits{Class: class}} }
func sticky(reason string) row          { return row{reason, Traits{Class: Fault, Sticky: true}} }
func crash(reason string) row           { return row{reason, Traits{Class: Fault, Sticky: true, Crash: true}} }

// table is in the order of rank. Among faults, what is certainly wrong with the spec precedes what may be a consequence.
var table = []row{
	of(Failure, v1beta1.ReasonInvalidInput),
	of(Failure, v1beta1.ReasonInvalidSettings),
	of(Failure, v1beta1.ReasonSettingsMissing),
	of(Failure, v1beta1.ReasonInvalidSpec),
	of(Failure, v1beta1.ReasonPolicyViolation),
	of(Failure, v1beta1.ReasonNameConflict),
	of(Failure, v1beta1.ReasonAdoptionRefused),
	of(Failure, v1beta1.ReasonEditedInGit),
	of(Failure, v1beta1.ReasonUnknownKind),
	of(Failure, v1beta1.ReasonMissingRights),
	of(Failure, v1beta1.ReasonSecretLost),
	of(Failure, v1beta1.ReasonImmutableField),
	of(Failure, v1beta1.ReasonUndeclaredPort),
	of(Failure, v1beta1.ReasonUpdateRefused),
	of(Failure, v1beta1.ReasonRolledBack),
	of(Failure, v1beta1.ReasonCanaryAborted),
	of(Failure, v1beta1.ReasonJobFailed),
	of(Failure, v1beta1.ReasonJobLost),

	sticky(v1beta1.ReasonQuotaExceeded),
	sticky(v1beta1.ReasonAdmissionRefused),
	sticky(v1beta1.ReasonImagePullFailed),
	sticky(v1beta1.ReasonConfigMissing),
	sticky(v1beta1.ReasonContainerNotStarted),
	crash(v1beta1.ReasonOutOfMemory),
	crash(v1beta1.ReasonInitContainerFailed),
	crash(v1beta1.ReasonCrashLoop),
	sticky(v1beta1.ReasonVolumeUnbound),
	sticky(v1beta1.ReasonUnschedulable),
	sticky(v1beta1.ReasonPodEvicted),
	of(Fault, v1beta1.ReasonReadinessFailing),
	of(Fault, v1beta1.ReasonPodNotStarted),
	of(Failure, v1beta1.ReasonDeadlineExceeded),
	of(Failure, v1beta1.ReasonRolloutPaused),

	of(Wait, v1beta1.ReasonWaitingForValue),
	of(Wait, v1beta1.ReasonWaitingForResource),
	of(Wait, v1beta1.ReasonJobRunning),
	of(Wait, v1beta1.ReasonWaitingForObject),
	of(Wait, v1beta1.ReasonCanaryNoData),
	of(Wait, v1beta1.ReasonCanaryPaused),

	of(Progress, v1beta1.ReasonLookingUp),
	of(Progress, v1beta1.ReasonChangingStrategy),
	of(Progress, v1beta1.ReasonCanaryProgressing),
	of(Progress, v1beta1.ReasonCreating),
	of(Progress, v1beta1.ReasonRollingOut),
	of(Progress, v1beta1.ReasonPodsUnavailable),

	of(Note, v1beta1.ReasonLedgerRefused),
	of(Note, v1beta1.ReasonMissingCRD),
	of(Note, v1beta1.ReasonFieldsHeldByOthers),
	of(Note, v1beta1.ReasonFieldDropped),
	of(Note, v1beta1.ReasonReloadDisabled),
	of(Note, v1beta1.ReasonCommandIgnored),
	of(Note, v1beta1.ReasonCanarySkipped),
	of(Note, v1beta1.ReasonStepRenamed),
	of(Note, v1beta1.ReasonPolicyWarning),
	of(Note, v1beta1.ReasonStatusNotWritten),
	of(Note, v1beta1.ReasonGatewayWithoutTLS),
	of(Note, v1beta1.ReasonUnusedTLSSecret),
	of(Note, v1beta1.ReasonMissingResourceRequest),
	of(Note, v1beta1.ReasonBudgetBlocksDrain),
	of(Note, v1beta1.ReasonUndeclaredMetricsPort),
	of(Note, v1beta1.ReasonRollbackUnavailable),
	of(Note, v1beta1.ReasonReloadSourceMissing),
	of(Note, v1beta1.ReasonSuspiciousQuantity),
	of(Note, v1beta1.ReasonNoMatchingNode),
	of(Note, v1beta1.ReasonSharedClaim),
	of(Note, v1beta1.ReasonScrapeTimeoutTooLong),
	of(Note, v1beta1.ReasonSidecarsNotInherited),
	of(Note, v1beta1.ReasonCanaryLimited),
	of(Note, v1beta1.ReasonAwaitsNextRelease),

	of(Fine, v1beta1.ReasonAvailable),
	of(Fine, v1beta1.ReasonSwitchedOff),
	of(Fine, v1beta1.ReasonApplied),
	of(Fine, v1beta1.ReasonNoWarnings),
	of(Fine, v1beta1.ReasonNotStalled),
}

var byReason = func() map[string]Traits {
	index := make(map[string]Traits, len(table))
	for rank, r := range table {
		r.Rank = rank
		index[r.reason] = r.Traits
	}
	return index
}()

// Of describes a reason. One that is not ours, such as Crossplane's FatalError, has the class 0.
func Of(reason string) Traits { return byReason[reason] }

// A Finding is a condition's reason, and one part of its message.
type Finding struct{ Reason, Text string }

// Findings gives each of the texts the same reason.
func Findings(reason string, texts []string) (all []Finding) {
	for _, text := range texts {
		all = append(all, Finding{reason, text})
	}
	return all
}

// Join makes one finding of several, under the reason that the first has. It returns nil for none.
func Join(all []Finding) *Finding {
	if len(all) == 0 {
		return nil
	}
	var texts []string
	for _, finding := range all {
		if !slices.Contains(texts, finding.Text) {
			texts = append(texts, finding.Text)
		}
	}
	return &Finding{all[0].Reason, strings.Join(texts, "; ")}
}
