package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// This file turns observed objects into the plain facts that package release decides on.

func (s *snapshot) readWorkload(c *call.Call, key string) *release.Workload {
	obj := s.objects[key]
	w := &release.Workload{
		Key: key, Name: live.Describe(obj), Release: s.memory.carriedBy(obj), Spec: wire.Annotation(obj, live.AnnotationSpecHash),
		Replicas: health.Replicas(obj), Rollout: health.Progress(obj),
		Crashing: reasons.Of(c.Previous(s.in.Step.Condition(v1beta1.ConditionWorkloadReady)).Reason).Crash,
	}
	if s.wanted != nil && len(s.wanted.Spec.Processes) > 0 {
		w.HasWantedSpec = store.HasSpec(obj, s.wanted.record.Hashes[key])
	}
	return w
}

// diagnose notes what is wrong with a workload's pods, before a rollback or an abort removes them.
func diagnose(c *call.Call, subject health.Workload, w *release.Workload) *reasons.Finding {
	subject.Current = true
	verdict := health.Assess(c, subject)
	if reasons.Of(verdict.Reason).Class != reasons.Fault {
		return nil
	}
	w.Diagnosis = store.Diagnosis(verdict.Message)
	return &reasons.Finding{Reason: verdict.Reason, Text: verdict.Message}
}

func observeWorkloads(c *call.Call, s *observer) (main *release.Workload, processes map[string]*release.Workload) {
	for key, obj := range s.objects {
		own := s.own(key)
		if !own.IsWorkload() && !own.IsProcess() {
			continue
		}
		w := s.readWorkload(c, key)
		if s.memory.newest != nil && !w.Complete && s.memory.ledger.Stable != w.Release {
			subject, since := s.podsOf(c, key, obj), s.memory.ledger.Clocks[key].Since
			subject.Troubled = !since.IsZero() && c.Now.Sub(since) >= w.Deadline // This is the last look at them.
			diagnose(c, subject, w)
		}
		w.Serves = own.IsProcess() && len(s.servicesOf(key)) > 0
		switch {
		case own.IsWorkload():
			main, w.ID = w, s.memory.carriedID
		case processes == nil:
			processes = map[string]*release.Workload{key: w}
		default:
			processes[key] = w
		}
	}
	if main != nil && s.wanted != nil {
		main.Replicas = ptr.Deref(s.wanted.Spec.Replicas, main.Replicas) // Scaling never waits for a release.
		if s.wanted.hasID(main.ID) {
			main.ID = s.wanted.record.Release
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
		job.UID, job.Expires = wire.String(obj, "metadata", "uid"), live.JobExpires(obj)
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

// hasVanished reports whether the last reconcile applied an object that is gone. That is the only trace of a Job that ended and expired unseen.
func hasVanished(c *call.Call, o *build.Object) bool {
	if o == nil || c.Observed(o.Key) != nil {
		return false
	}
	appliedAll := c.Previous("Synced").True && !health.Edited(c)
	return appliedAll && slices.Contains(listed(c.Composite()), kinds.Ref{Kind: o.Kind, Name: o.Name()})
}

func vanishedJobs(c *call.Call, s *observer) (keys []string) {
	if s.memory.newest == nil { // Everything is gone, as when render is given a live composite alone.
		return nil
	}
	for _, o := range s.wanted.objects() {
		if o.IsJob() && hasVanished(c, o) {
			keys = append(keys, o.Key)
		}
	}
	return keys
}

func observeCommands(c *call.Call, in *resolve.Input, hasHistory bool) (commands map[ledger.Verb]string, ignored []reasons.Finding) {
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
		switch command, ok := ledger.ParseCommand(text); {
		case !ptr.Deref(in.AllowCommands, true):
			ignored = append(ignored, commandIgnored("the annotation %s has no effect, since the platform sets allowCommands: false: remove it", key))
		case !ok:
			ignored = append(ignored, commandIgnored(
				"the annotation %s must be the latest release's number (0 without a history), then @ and any word, as in 3@first: correct it, or run kubectl app %s",
				key, verb))
		case !hasHistory && verb != ledger.Restart && command.Release == 0:
			ignored = append(ignored, commandIgnored("the annotation %s has no effect, since the App has no history: remove it, and set rollout.history", key))
		case commands == nil:
			commands = map[ledger.Verb]string{verb: text}
		default:
			commands[verb] = text
		}
	}
	return commands, ignored
}

// observeChangeCause asks for the claim as a release starts, since Crossplane copies no annotation of kubernetes.io to its composite.
func observeChangeCause(c *call.Call, s *observer) string {
	const annotation, most = "kubernetes.io/change-cause", 256
	if s.wanted == nil || !s.memory.inUse {
		return ""
	}
	written, claim := c.Composite(), wire.Object(c.Composite(), "spec", "claimRef")
	hasClaim := wire.String(written, "metadata", "namespace") == "" && wire.String(claim, "kind") != ""
	if isNew := s.memory.newest == nil || !s.wanted.hasID(s.memory.ledger.Latest().ID); hasClaim && isNew {
		written, _ = c.Lookup(wire.String(claim, "apiVersion"), wire.String(claim, "kind"), c.Owner().Namespace, c.Owner().Name)
	}
	cause := wire.Annotation(written, annotation)
	return strings.ToValidUTF8(cause[:min(len(cause), most)], "")
}

func commandIgnored(format string, args ...any) reasons.Finding {
	return reasons.Finding{Reason: v1beta1.ReasonCommandIgnored, Text: fmt.Sprintf(format, args...)}
}
