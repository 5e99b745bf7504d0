package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/step"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// This file turns observed objects into the plain facts that package release decides on.

func (s *snapshot) readWorkload(obj *structpb.Struct) release.Workload {
	progress := health.Progress(wire.String(obj, "kind"), obj, s.facts.Now)
	replicas, available := health.Size(obj)
	return release.Workload{
		Name: live.Describe(obj), Release: s.memory.carriedBy(obj), Replicas: replicas, Available: available,
		Complete: progress.Complete, MissedDeadline: progress.MissedDeadline || progress.Overdue,
	}
}

func observeWorkloads(s *observer) (main *release.Workload, processes map[string]release.Workload) {
	if s.workload != nil {
		main = new(s.readWorkload(s.workload))
		main.ID = s.memory.carriedID
		if s.wanted != nil {
			main.Replicas = ptr.Deref(s.wanted.Spec.Replicas, main.Replicas) // Scaling never waits for a release.
		}
	}
	for key, obj := range s.objects {
		if s.own(key).IsProcess() {
			if processes == nil {
				processes = map[string]release.Workload{}
			}
			processes[key] = s.readWorkload(obj)
		}
	}
	return main, processes
}

func observeJobs(c *call.Call, s *observer) (jobs []release.Job) {
	for key, obj := range s.objects {
		if kinds.Of(obj) != kinds.Job || s.isCanary(key) {
			continue
		}
		job := release.Job{Key: key, Name: wire.Name(obj), Deleting: wire.Deleting(obj), Finished: wire.Time(obj, "status", "completionTime")}
		job.Retries, _ = strconv.Atoi(wire.Annotation(obj, store.AnnotationRetries)) // None is 0.

		subject := s.podsOf(c, key, obj)
		if _, failed := health.Finished(obj); failed && (s.wanted == nil || s.wanted.Find(key) == nil) {
			subject.ReadPods = false // It is not reported.
		}
		verdict := health.Job(c, subject)
		switch job.Cause, job.Summary = verdict.Cause, store.Diagnosis(verdict.Cause); {
		case verdict.Succeeded:
			job.State = release.JobSucceeded
		case verdict.Failed:
			job.State = release.JobFailed
		case verdict.NeverStarted:
			job.State = release.JobNotStarted
		}
		jobs = append(jobs, job)
	}
	slices.SortFunc(jobs, func(a, b release.Job) int { return strings.Compare(a.Key, b.Key) })
	return jobs
}

func observeCommands(c *call.Call, in *resolve.Input) (commands map[ledger.Verb]string, ignored []reasons.Finding) {
	annotations := wire.Object(c.Composite(), "metadata", "annotations")
	if annotations == nil {
		return nil, nil
	}
	for _, verb := range ledger.Verbs {
		key := verb.Annotation(in.Name)
		text := wire.String(annotations, key)
		if text == "" {
			continue
		}
		switch _, ok := ledger.ParseCommand(text); {
		case !ptr.Deref(in.AllowCommands, true):
			ignored = append(ignored, commandIgnored("the annotation %s has no effect, since the Composition sets allowCommands: false: remove it", key))
		case !ok:
			ignored = append(ignored, commandIgnored(
				"the annotation %s must be the latest release's number (0 without a history), then @ and any word, as in 3@first: correct it, or run kubectl app %s",
				key, verb))
		case commands == nil:
			commands = map[ledger.Verb]string{verb: text}
		default:
			commands[verb] = text
		}
	}
	return commands, ignored
}

func commandIgnored(format string, args ...any) reasons.Finding {
	return reasons.Finding{Reason: v1beta1.ReasonCommandIgnored, Text: fmt.Sprintf(format, args...)}
}

// lastDiagnosis is what WorkloadReady last said of failing pods.
func lastDiagnosis(c *call.Call, name step.Name) string {
	previous := c.Previous(name.Condition(v1beta1.ConditionWorkloadReady))
	if reasons.Of(previous.Reason).Class != reasons.Fault && previous.Reason != v1beta1.ReasonDeadlineExceeded {
		return ""
	}
	workload, cause, _ := strings.Cut(previous.Message, ": ")
	if cause = store.Diagnosis(cause); cause == "" {
		return ""
	}
	return workload + ": " + cause
}
