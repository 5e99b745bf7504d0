package build

import (
	"cmp"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func (b *builder) cronJobs() {
	for i := 0; i < len(b.Spec.CronJobs) && b.size <= maxBytes; i++ {
		job := &b.Spec.CronJobs[i]
		spec := withVariablesInOrder(b.jobSpec(&job.Job, specPath.Child("cronJobs").Index(i)), &job.Job)
		b.add(Object{
			TypeMeta: typeOf(kinds.CronJob), Key: "cronjob-" + job.Name, Role: Running,
			Typed:      cronJob(job.Schedule, job.CronSettings, spec),
			WantedName: recipe.Fit(b.stem+"-"+job.Name, maxParentName),
		}, job.Metadata)
	}
}

func (b *builder) cronJobWorkload(template corev1.PodTemplateSpec) *batchv1.CronJob {
	own := ptr.Deref(b.Spec.CronJob, v1beta1.CronJobWorkload{})
	job := convert[batchv1.JobSpec](own)
	job.Suspend = nil // That is the CronJob's setting.
	job.Template = template
	job.Template.Spec.RestartPolicy = cmp.Or(template.Spec.RestartPolicy, corev1.RestartPolicyNever)

	out := cronJob(b.Spec.Schedule, own.CronSettings, job)
	if metadata := own.JobMetadata; metadata != nil {
		out.Spec.JobTemplate.Labels, out.Spec.JobTemplate.Annotations = metadata.Labels, metadata.Annotations
	}
	return out
}

func cronJob(schedule string, settings v1beta1.CronSettings, job batchv1.JobSpec) *batchv1.CronJob {
	spec := convert[batchv1.CronJobSpec](settings)
	spec.Schedule, spec.JobTemplate.Spec = schedule, job
	return &batchv1.CronJob{Spec: spec}
}
