package plugin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/fn"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// jobSource returns what run --job starts a pod from. That is the live Job or CronJob, unless the Job is gone or its release was rolled back.
// Then it is a Job, made for the purpose, of the release that runs.
func (s *scene) jobSource(step, name string) (runner, error) {
	live, err := (&choice{job: name}).pick(s, step)
	l := s.ledger(step)
	if isRolledBack := l != nil && l.Phase == ledger.PhaseRolledBack; err == nil && (live.Role != target.Job || !isRolledBack) {
		return live, nil
	}
	workload, noWorkload := (&choice{}).pick(s, step)
	if noWorkload != nil {
		return live, err
	}
	var spec v1beta1.AppSpec
	_ = manifest.Decode(fn.CarriedSpec(workload.Unstructured), &spec) // The function has checked it.
	if i := slices.IndexFunc(spec.Jobs, func(job v1beta1.Job) bool { return job.Name == name }); i >= 0 {
		return s.jobOf(workload, &spec.Jobs[i]), nil
	}
	if err == nil {
		return live, fmt.Errorf("only the release that was rolled back has job %q; to try that release again, run kubectl app retry %s", name, s.argWith(step))
	}
	if workload.GetKind() == "CronJob" && name == workload.GetName() { // Status lists it by that name.
		return workload, nil
	}
	names := sets.New(entries(s.runnersOf(step, target.Job, target.CronJob))...)
	for _, job := range spec.Jobs {
		names.Insert(job.Name)
	}
	return live, s.unlessForbidden(fmt.Errorf("%s has no job or cron job %q; it has: %s", s, name, cmp.Or(strings.Join(sets.List(names), ", "), "none")))
}

// jobOf derives a Job from a workload, as the function does.
func (s *scene) jobOf(workload runner, job *v1beta1.Job) runner {
	own := recipe.Overrides{Image: job.Image, Process: job.Process, Pod: job.Pod, PodOverrides: job.PodOverrides}
	spec := batchv1.JobSpec{Template: s.derive(workload, own), ActiveDeadlineSeconds: job.ActiveDeadlineSeconds}
	made := workload
	made.Role, made.Entry, made.made = target.Job, job.Name, &spec
	return made
}

// jobSpec is empty for a runner that is neither a Job nor a CronJob.
func (r runner) jobSpec() batchv1.JobSpec {
	switch {
	case r.made != nil:
		return *r.made
	case r.GetKind() == "Job":
		return as[batchv1.Job](r.Unstructured).Spec
	case r.GetKind() == "CronJob":
		return as[batchv1.CronJob](r.Unstructured).Spec.JobTemplate.Spec
	}
	return batchv1.JobSpec{}
}

// checkNoOverlap keeps a migration from running beside a release's job, and a cron job beside itself if it forbids that.
func (s *scene) checkNoOverlap(job runner) error {
	if job.Role == target.Job {
		if running := s.runningJobs(job.Step); len(running) > 0 {
			return fmt.Errorf("%s is still running; wait for it, or stop it with kubectl app abort %s --stop-jobs", running[0], s.argWith(job.Step))
		}
		return nil
	}
	cron := as[batchv1.CronJob](job.Unstructured)
	if mayOverlap := cron.Spec.ConcurrencyPolicy == batchv1.AllowConcurrent; !mayOverlap && len(cron.Status.Active) > 0 {
		return fmt.Errorf("%s is running as Job %s, and its concurrencyPolicy allows no second run", job, cron.Status.Active[0].Name)
	}
	return nil
}

// runJob runs a job's own command once, in a pod that the release does not count.
func (r *runCommand) runJob(ctx context.Context, s *scene, job runner, pod *corev1.Pod) error {
	if err := s.checkNoOverlap(job); err != nil {
		return err
	}
	pod.Spec.ActiveDeadlineSeconds = cmp.Or(job.jobSpec().ActiveDeadlineSeconds, pod.Spec.ActiveDeadlineSeconds)
	if s.hasStopped(job) {
		pod.Spec.ActiveDeadlineSeconds = nil // That limit is what stopped it.
	}
	return r.runByLog(ctx, s.client, pod)
}
