package v1beta1

import (
	"cmp"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // The function's image has no time zone database.

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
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
	c.propagation(path, job.VolumeMounts, cmp.Or(job.SecurityContext, s.SecurityContext))
	c.metadata(path, job.Metadata)
	c.jobLimits(path, job.JobLimits)
	oneOf(c, path.Child("restartPolicy"), job.RestartPolicy, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever)
	c.failurePolicy(path.Child("podFailurePolicy"), job.PodFailurePolicy, jobPod{restartPolicy: job.RestartPolicy, containers: s.containerNames(nil)})
	c.podOverrides(path, &job.PodOverrides, s, volumes)
	c.podMetadata(path.Child("pod"), job.Pod, s)
	for i, mount := range job.VolumeMounts {
		c.forbid(slices.Contains(job.SkipVolumes, mount.Name), path.Child("volumeMounts").Index(i), "skipVolumes leaves this volume out: remove one of the two")
		for j := range s.Storage {
			c.forbid(s.Storage[j].Name == mount.Name && s.Storage[j].Size != nil, path.Child("volumeMounts").Index(i),
				"a claim template belongs to the StatefulSet's own pods: mount an existingClaim")
		}
	}
}

// podMetadata checks the labels and annotations of a derived pod.
func (c *checker) podMetadata(path *field.Path, pod *Metadata, s *AppSpec) {
	if pod == nil {
		return
	}
	c.metadata(path, *pod)
	for key, value := range pod.Labels {
		own, ok := s.podLabels()[key]
		c.forbid(ok && own == value && s.SelectsBy(key), path.Child("labels").Key(key), "the job's pods would get the App's traffic: use another label or value")
	}
}

func (c *checker) jobLimits(path *field.Path, limits JobLimits) {
	atLeast(c, path.Child("backoffLimit"), limits.BackoffLimit, 0)
	atLeast(c, path.Child("activeDeadlineSeconds"), limits.ActiveDeadlineSeconds, 1)
	atLeast(c, path.Child("ttlSecondsAfterFinished"), limits.TTLSecondsAfterFinished, 0)
}

func (c *checker) cronSettings(path *field.Path, s CronSettings) {
	oneOf(c, path.Child("concurrencyPolicy"), s.ConcurrencyPolicy, batchv1.AllowConcurrent, batchv1.ForbidConcurrent, batchv1.ReplaceConcurrent)
	if s.TimeZone != nil {
		c.invalid(!isTimeZone(*s.TimeZone), path.Child("timeZone"), *s.TimeZone, "must be a name from the time zone database, such as Europe/Berlin")
	}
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

func isTimeZone(name string) bool {
	if name == "" || name == "Local" || strings.Contains(name, "//") || strings.Contains(name, "./") {
		return false
	}
	// Some API servers have these two further copies of the database.
	_, err := time.LoadLocation(strings.TrimPrefix(strings.TrimPrefix(name, "posix/"), "right/"))
	return err == nil
}

func (c *checker) completion(path *field.Path, job *CronJobWorkload) {
	chosenIfSet(c, path.Child("completionMode"), job.CompletionMode, batchv1.NonIndexedCompletion, batchv1.IndexedCompletion)
	if ptr.Deref(job.CompletionMode, "") == batchv1.IndexedCompletion {
		c.require(job.Completions != nil, path.Child("completions"), "completionMode: Indexed needs it")
	} else {
		const fix = "needs completionMode: Indexed"
		c.forbid(job.BackoffLimitPerIndex != nil, path.Child("backoffLimitPerIndex"), fix)
		c.forbid(job.SuccessPolicy != nil, path.Child("successPolicy"), fix)
	}
	atLeast(c, path.Child("backoffLimitPerIndex"), job.BackoffLimitPerIndex, 0)
	if job.MaxFailedIndexes != nil {
		c.require(job.BackoffLimitPerIndex != nil, path.Child("backoffLimitPerIndex"), "maxFailedIndexes needs it")
		between(c, path.Child("maxFailedIndexes"), job.MaxFailedIndexes, 0, ptr.Deref(job.Completions, 0))
	}
	chosenIfSet(c, path.Child("podReplacementPolicy"), job.PodReplacementPolicy, batchv1.TerminatingOrFailed, batchv1.Failed)
	c.forbid(job.PodFailurePolicy != nil && ptr.Deref(job.PodReplacementPolicy, "") == batchv1.TerminatingOrFailed,
		path.Child("podReplacementPolicy"), "must be Failed with a podFailurePolicy")
}

// A jobPod is what a failure policy has to fit.
type jobPod struct {
	restartPolicy corev1.RestartPolicy
	containers    []string
	perIndex      bool
}

func (c *checker) failurePolicy(path *field.Path, policy *batchv1.PodFailurePolicy, pod jobPod) {
	if policy == nil {
		return
	}
	c.forbid(pod.restartPolicy == corev1.RestartPolicyOnFailure, path, "needs restartPolicy: Never")
	c.most(path.Child("rules"), len(policy.Rules), 20)
	for i, rule := range policy.Rules {
		at := path.Child("rules").Index(i)
		chosen(c, at.Child("action"), rule.Action, "FailJob", "FailIndex", "Ignore", "Count")
		c.forbid(rule.Action == "FailIndex" && !pod.perIndex, at.Child("action"), "FailIndex needs backoffLimitPerIndex")
		c.require((rule.OnExitCodes != nil) != (len(rule.OnPodConditions) > 0), at, "set one of onExitCodes and onPodConditions")
		if rule.OnExitCodes != nil {
			c.exitCodes(at.Child("onExitCodes"), rule.OnExitCodes, pod.containers)
		}
	}
}

func (c *checker) exitCodes(path *field.Path, codes *batchv1.PodFailurePolicyOnExitCodesRequirement, containers []string) {
	chosen(c, path.Child("operator"), codes.Operator, "In", "NotIn")
	chosenIfSet(c, path.Child("containerName"), codes.ContainerName, containers...)
	at, values := path.Child("values"), codes.Values
	c.require(len(values) > 0, at, "give an exit code")
	c.invalid(!slices.IsSorted(values) || len(slices.Compact(slices.Clone(values))) < len(values), at, values, "must ascend, with each code once")
	c.invalid(codes.Operator == "In" && slices.Contains(values, 0), at, values, "0 is no failure: remove it")
}
