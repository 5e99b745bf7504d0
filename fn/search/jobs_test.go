package search_test

import (
	"maps"

	"google.golang.org/protobuf/types/known/structpb"
)

const jobRuns instant = 5

// A jobStatus is that of a Job with one pod and no retries.
type jobStatus struct {
	pod
	running, failed bool
	finished        instant
	// A query is unready after an answer that breaches.
	unready  bool
	breaches int
	breached instant
}

func (w *world) controlJob(o *object) {
	if o.isQuery() {
		w.controlQuery(o)
		return
	}
	s := o.job
	if s.uid == 0 {
		s.pod = pod{uid: w.newUID(), created: w.now}
	}
	if s.started == 0 && w.hasConfigOf(o.template) {
		s.started = w.now + podStart
	}
	switch {
	case s.started == 0 || s.finished != 0:
	case w.now < s.started:
		w.wakeAt(s.started)
	case w.now < s.started+jobRuns:
		if !s.running {
			w.checkJobStart(o)
		}
		s.running = true
		w.wakeAt(s.started + jobRuns)
	default:
		s.running, s.finished, s.failed = false, w.now, o.template.behaviour == unmigratable
		w.noteJobEnd(o, s.failed)
	}
	if s != o.job {
		o.job = s
		w.statusChanged(o)
	}
	if s.finished != 0 && w.trouble.jobsVanish {
		w.oracle.jobLost = true
		w.remove(o)
	}
}

func (s jobStatus) tree() tree {
	status := tree{"startTime": s.created}
	end := tree{"status": "True", "lastTransitionTime": s.finished}
	switch {
	case s.running && !s.unready:
		status["active"], status["ready"] = 1, 1
	case s.finished == 0:
		status["active"] = 1
	case s.failed:
		end["type"], end["reason"], end["message"] = "Failed", "BackoffLimitExceeded", "Job has reached the specified backoff limit"
		if s.breaches > 0 {
			end["reason"], end["message"] = "PodFailurePolicy", "Container check for pod team-a/p failed with exit code 1 matching FailJob rule at index 1"
		}
		status["failed"], status["conditions"] = 1, []any{end}
	default:
		end["type"] = "Complete"
		status["succeeded"], status["conditions"], status["completionTime"] = 1, []any{end}, s.finished
	}
	return status
}

func jobPodLabels(o *object) map[string]string {
	labels := map[string]string{controllerUID: uidText(o.uid), "controller-uid": uidText(o.uid), "batch.kubernetes.io/job-name": o.name, "job-name": o.name}
	maps.Copy(labels, o.template.Labels)
	return labels
}

// generatedJobSpec adds the selector and labels that the API server makes from a Job's UID.
func generatedJobSpec(o *object) *structpb.Value {
	spec := with(o.spec(), encode(tree{"matchLabels": tree{controllerUID: uidText(o.uid)}}), "selector")
	return structpb.NewStructValue(with(spec, encode(jobPodLabels(o)), "template", "metadata", "labels"))
}

func jobPodWireForm(o *object) *structpb.Struct {
	s, state, container := o.job, podState{}, tree{"state": notStarted(o.template, o.job.started)}
	if s.running {
		state, container["state"] = podState{running: true, since: s.started, readySince: s.started}, tree{"running": tree{"startedAt": s.started}}
	}
	code, phase := 0, "Succeeded"
	if s.failed {
		code, phase = 1, "Failed"
	}
	if s.finished != 0 {
		container["state"] = terminated(code, s.started, s.finished)
	}
	p := podWireForm(s.pod, o.template, jobPodLabels(o), tree{"kind": "Job", "name": o.name}, container, state)
	if s.finished != 0 {
		p = with(p, encode(phase), "status", "phase")
	}
	return p
}
