package build

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func (b *builder) jobs() {
	built := map[string]*Object{}
	for i := range b.Spec.Jobs {
		b.job(i, built)
	}
}

// job adds a job once, after those that it waits for. Validation has ruled out a cycle.
func (b *builder) job(i int, built map[string]*Object) {
	job := &b.Spec.Jobs[i]
	if built[job.Name] != nil || b.size > maxBytes {
		return
	}
	// What else makes it run again: the App's image, even if it has its own, and a new run of an earlier job.
	causes := b.Spec.Image
	var after []*Object
	for _, name := range slices.Sorted(slices.Values(job.After)) {
		if b.job(slices.IndexFunc(b.Spec.Jobs, func(other v1beta1.Job) bool { return other.Name == name }), built); built[name] != nil {
			after, causes = append(after, built[name]), causes+" "+string(built[name].Part)
		}
	}
	spec := b.jobSpec(job, specPath.Child("jobs").Index(i))
	// Kubernetes could delete the Job before its success is on record, and it would run again.
	spec.TTLSecondsAfterFinished = nil
	hash, role := releaseHash(&spec, causes), BeforeJob
	if job.When == v1beta1.AfterRollout {
		role = AfterJob
	}
	built[job.Name] = b.add(Object{
		TypeMeta: typeOf(kinds.Job), Key: "job-" + job.Name + "-" + hash, Role: role, After: after,
		Typed: &batchv1.Job{Spec: withVariablesInOrder(spec, job)}, WantedName: b.versioned(job.Name, hash), Entry: job.Name,
	}, job.Metadata)
}

func releaseHash(job *batchv1.JobSpec, causes string) string {
	job = job.DeepCopy()
	pod := &job.Template.Spec
	lists := []corev1.ResourceList{pod.Overhead}
	wholePod := corev1.Container{Resources: ptr.Deref(pod.Resources, corev1.ResourceRequirements{})}
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers, []corev1.Container{wholePod}) {
		lists = append(lists, container.Resources.Requests, container.Resources.Limits)
	}
	for _, list := range lists {
		for name, quantity := range list {
			list[name] = decimal(quantity)
		}
	}
	for _, volume := range pod.Volumes {
		if dir := volume.EmptyDir; dir != nil && dir.SizeLimit != nil {
			*dir.SizeLimit = decimal(*dir.SizeLimit)
		}
	}
	return wire.Hash(append(wire.JSON(wire.Encode(job)), causes...), hashLength)
}

// decimal gives 1Ki and 1024 one spelling.
func decimal(q resource.Quantity) resource.Quantity {
	return *resource.NewDecimalQuantity(*q.AsDec(), resource.DecimalSI)
}

// jobSpec keeps the variables in the order that the recipe gives. Another order would change releaseHash, and run every job again.
func (b *builder) jobSpec(job *v1beta1.Job, at *field.Path) batchv1.JobSpec {
	own := recipe.Overrides{Image: job.Image, Process: job.Process, Pod: job.Pod, PodOverrides: job.PodOverrides}
	template := b.source(b.pod).Job(own, recipe.JobMarks(b.stem))
	b.checkDerived(&template, "job "+job.Name, at)
	template.Spec.RestartPolicy = cmp.Or(job.RestartPolicy, corev1.RestartPolicyNever)
	spec := convert[batchv1.JobSpec](job.JobLimits)
	spec.Template = b.hardened(template, "job "+job.Name)
	return spec
}

func withVariablesInOrder(spec batchv1.JobSpec, job *v1beta1.Job) batchv1.JobSpec {
	container := &spec.Template.Spec.Containers[0]
	container.Env = recipe.InOrderOfUse(container.Env, job.Env)
	return spec
}
