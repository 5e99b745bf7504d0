package store

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/fn/startfailure"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Before there was a ledger, a workload had these annotations beside its record. They are read, and no longer written.
const (
	annotationLastReady = v1beta1.Group + "/last-ready"
	annotationFailed    = v1beta1.Group + "/failed-release"
	annotationCause     = v1beta1.Group + "/failed-because"
	annotationJobsDone  = v1beta1.Group + "/jobs-done"
)

var superseded = []string{annotationLastReady, annotationFailed, annotationCause, annotationJobsDone}

// HasSuperseded reports whether a workload has any of those annotations.
func HasSuperseded(workload *structpb.Struct) bool {
	annotations := wire.Object(workload, "metadata", "annotations")
	return slices.ContainsFunc(superseded, func(key string) bool { return wire.Has(annotations, key) })
}

// RemoveSuperseded adds the values for Annotate that remove them.
func RemoveSuperseded(annotations map[string]string) {
	for _, key := range superseded {
		annotations[key] = ""
	}
}

// Records returns the records on a workload, each of which may be empty.
func Records(workload *structpb.Struct) []string {
	return append(formerRecords(workload), wire.Annotation(workload, annotationLastReady), wire.Annotation(workload, AnnotationRecord))
}

// FromRecords makes a ledger of what a workload that has none remembers. wasReady says whether its spec has rolled out.
// describe returns a record's release. A workload without a record, such as one of another Composition, gives nil.
func FromRecords(workload *structpb.Struct, wasReady bool, now time.Time, describe func(record string) *ledger.Release) *ledger.Ledger {
	carried := describe(wire.Annotation(workload, AnnotationRecord))
	if carried == nil {
		return nil
	}
	l := &ledger.Ledger{Version: ledger.Version, Marks: ReadMarks(workload)}
	add := func(r *ledger.Release, outcome ledger.Outcome) int {
		r.Number, r.Time, r.Outcome = len(l.Releases)+1, now.UTC().Truncate(time.Second), outcome
		r.JobsDone = strings.Fields(wire.Annotation(workload, annotationJobsDone))
		l.Releases = append(l.Releases, *r)
		return r.Number
	}

	readNotes(workload, l)
	for _, text := range formerRecords(workload) {
		if former := describe(text); former != nil && !wasReady {
			l.Formers = append(l.Formers, add(former, ledger.OutcomeSuperseded))
		}
	}
	failed := wire.Annotation(workload, annotationFailed)
	if good := describe(wire.Annotation(workload, annotationLastReady)); good != nil && good.ID != carried.ID && failed == "" {
		l.Stable = add(good, ledger.OutcomeReady)
	}
	if !wasReady && failed == "" {
		l.Running = add(carried, ledger.OutcomePending)
		return l
	}
	l.Running = add(carried, ledger.OutcomeReady)
	l.Stable = l.Running
	if failed != "" {
		cause := "the rollout missed its progress deadline"
		if why := startfailure.Clean(Diagnosis(wire.Annotation(workload, annotationCause))); why != "" {
			cause += ": " + why
		}
		add(&ledger.Release{ID: failed, Cause: cause, RollsBack: true}, ledger.OutcomeRolledBack)
	}
	return l
}

// Diagnosis returns a message about failing pods as the ledger keeps it: without the commands that look at the pods, which will be gone.
func Diagnosis(message string) string {
	message = strings.TrimPrefix(message, "the rollout missed its progress deadline: ")
	if strings.HasPrefix(message, "the rollout missed its progress deadline") {
		return ""
	}
	return podCommand.ReplaceAllString(message, "")
}

var podCommand = regexp.MustCompile(`(\. See|, and see|; the registry's answer is in|\. The reason is in its events:|:) kubectl (logs|describe pods) .*`)
