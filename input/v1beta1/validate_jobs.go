package v1beta1

import (
	"strings"

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func (c *checker) jobs(path *field.Path, s *AppSpec, volumes map[string]bool) {
	names := map[string]bool{}
	for i := range s.Jobs {
		c.job(path.Child("jobs").Index(i), &s.Jobs[i], s, names, volumes)
	}
	names = map[string]bool{}
	for i := range s.CronJobs {
		job, at := &s.CronJobs[i], path.Child("cronJobs").Index(i)
		c.job(at, &job.Job, s, names, volumes)
		c.schedule(at.Child("schedule"), job.Schedule)
		c.cronSettings(at, job.CronSettings)
	}
}

func (c *checker) job(path *field.Path, job *Job, s *AppSpec, names, volumes map[string]bool) {
	c.name(path.Child("name"), job.Name, names)
	c.image(path.Child("image"), job.Image)
	c.process(path, &job.Process, volumes)
	c.metadata(path, job.Metadata)
	c.jobLimits(path, job.JobLimits)
	oneOf(c, path.Child("restartPolicy"), job.RestartPolicy, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever)
	for i, mount := range job.VolumeMounts {
		for j := range s.Storage {
			c.forbid(s.Storage[j].Name == mount.Name && s.Storage[j].Size != nil, path.Child("volumeMounts").Index(i),
				"a claim template belongs to the StatefulSet's own pods: mount an existingClaim")
		}
	}
	if job.Pod == nil {
		return
	}
	c.metadata(path.Child("pod"), *job.Pod)
	for key, value := range job.Pod.Labels {
		own, ok := s.podLabels()[key]
		c.forbid(ok && own == value && s.SelectsBy(key), path.Child("pod", "labels").Key(key), "the job's pods would get the App's traffic: use another label or value")
	}
}

func (c *checker) jobLimits(path *field.Path, limits JobLimits) {
	atLeast(c, path.Child("backoffLimit"), limits.BackoffLimit, 0)
	atLeast(c, path.Child("activeDeadlineSeconds"), limits.ActiveDeadlineSeconds, 1)
	atLeast(c, path.Child("ttlSecondsAfterFinished"), limits.TTLSecondsAfterFinished, 0)
}

func (c *checker) cronSettings(path *field.Path, s CronSettings) {
	oneOf(c, path.Child("concurrencyPolicy"), s.ConcurrencyPolicy, batchv1.AllowConcurrent, batchv1.ForbidConcurrent, batchv1.ReplaceConcurrent)
	atLeast(c, path.Child("startingDeadlineSeconds"), s.StartingDeadlineSeconds, 0)
	atLeast(c, path.Child("successfulJobsHistoryLimit"), s.SuccessfulJobsHistoryLimit, 0)
	atLeast(c, path.Child("failedJobsHistoryLimit"), s.FailedJobsHistoryLimit, 0)
}

func (c *checker) schedule(path *field.Path, schedule string) {
	switch {
	case schedule == "":
		c.add(field.Required(path, `give a cron schedule, such as "0 3 * * *"`))
	case strings.Contains(schedule, "TZ"):
		c.add(field.Invalid(path, schedule, "must not name a time zone: use timeZone"))
	default:
		if _, err := cron.ParseStandard(schedule); err != nil {
			c.add(field.Invalid(path, schedule, "must be a cron schedule: "+err.Error()))
		}
	}
}
