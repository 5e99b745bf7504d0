package build

import (
	"cmp"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func (b *builder) jobs() {
	for i := range b.Spec.Jobs {
		job := &b.Spec.Jobs[i]
		spec := b.jobSpec(job, specPath.Child("jobs").Index(i))
		// Kubernetes could delete the Job before its success is on record, and it would run again.
		spec.TTLSecondsAfterFinished = nil
		hash := releaseHash(&spec, b.Spec.Image)
		b.add(Object{
			TypeMeta: kind("batch/v1", "Job"), Key: "job-" + job.Name + "-" + hash, Role: ReleaseJob,
			Typed: &batchv1.Job{Spec: spec}, WantedName: b.versioned(job.Name, hash), Entry: job.Name,
		}, job.Metadata)
	}
}

// releaseHash covers the App's image, so that a job with an image of its own runs for each release too.
func releaseHash(job *batchv1.JobSpec, image string) string {
	job = job.DeepCopy()
	pod := &job.Template.Spec
	lists := []corev1.ResourceList{pod.Overhead}
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers, []corev1.Container{{Resources: ptr.Deref(pod.Resources, corev1.ResourceRequirements{})}}) {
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
	return wire.Hash(append(wire.JSON(wire.Encode(job)), image...), hashLength)
}

// decimal gives 1Ki and 1024 one spelling.
func decimal(q resource.Quantity) resource.Quantity {
	return *resource.NewDecimalQuantity(*q.AsDec(), resource.DecimalSI)
}

func (b *builder) jobSpec(job *v1beta1.Job, at *field.Path) batchv1.JobSpec {
	own := ptr.Deref(job.Pod, v1beta1.Metadata{})
	template := corev1.PodTemplateSpec{Spec: b.pod.Spec}
	template.Labels, template.Annotations = b.jobLabels(own.Labels, at), merged(b.pod.Annotations, own.Annotations)

	pod := &template.Spec
	pod.RestartPolicy, pod.ReadinessGates = cmp.Or(job.RestartPolicy, corev1.RestartPolicyNever), nil
	pod.Containers = b.withoutClaimTemplates([]corev1.Container{jobContainer(job, &b.pod.Spec.Containers[0])})
	pod.InitContainers = b.withoutClaimTemplates(pod.InitContainers)

	spec := convert[batchv1.JobSpec](job.JobLimits)
	spec.Template = b.hardened(template, "job "+job.Name)
	return spec
}

// jobLabels leaves out what the App selects by, so that a job's pods get no traffic and count in no budget.
func (b *builder) jobLabels(own map[string]string, at *field.Path) map[string]string {
	inherited := maps.Clone(b.pod.Labels)
	maps.DeleteFunc(inherited, func(key, _ string) bool { return b.Spec.SelectsBy(key) })
	all := merged(inherited, own, b.jobSelector())
	if selector, err := metav1.LabelSelectorAsSelector(b.Selector); err == nil && selector.Matches(labels.Set(all)) {
		b.refuse(field.Forbidden(at.Child("pod", "labels"), "selectorExpressions match the job's pods too: give them a label that does not match"))
	}
	return all
}

func (b *builder) jobSelector() map[string]string {
	return map[string]string{labelJobOf: fit(b.stem, maxName)}
}

func jobContainer(job *v1beta1.Job, main *corev1.Container) corev1.Container {
	container := corev1.Container{
		Name: main.Name, Image: cmp.Or(job.Image, main.Image), Command: job.Command, Args: job.Args,
		WorkingDir:      cmp.Or(job.WorkingDir, main.WorkingDir),
		Env:             overlaid(main.Env, job.Env, func(v corev1.EnvVar) string { return v.Name }),
		EnvFrom:         slices.Concat(main.EnvFrom, job.EnvFrom),
		Resources:       ptr.Deref(job.Resources, main.Resources),
		VolumeMounts:    overlaid(main.VolumeMounts, job.VolumeMounts, func(m corev1.VolumeMount) string { return m.MountPath }),
		VolumeDevices:   main.VolumeDevices,
		ImagePullPolicy: cmp.Or(job.ImagePullPolicy, main.ImagePullPolicy),
		SecurityContext: cmp.Or(job.SecurityContext, main.SecurityContext),

		TerminationMessagePath: main.TerminationMessagePath, TerminationMessagePolicy: main.TerminationMessagePolicy,
	}
	// The App's command means nothing to another image, nor its arguments to another command.
	if job.Command == nil && container.Image == main.Image {
		container.Command = main.Command
		if job.Args == nil {
			container.Args = main.Args
		}
	}
	return container
}

// overlaid returns base with the items of top, which replace those with the same key in place.
func overlaid[T any](base, top []T, key func(T) string) []T {
	if len(top) == 0 {
		return base
	}
	out, positions := slices.Clone(base), make(map[string]int, len(base))
	for i, item := range base {
		positions[key(item)] = i
	}
	for _, item := range top {
		if i, ok := positions[key(item)]; ok {
			out[i] = item
		} else {
			out = append(out, item)
		}
	}
	return out
}

// withoutClaimTemplates drops the volumes that only a StatefulSet's own pods have.
func (b *builder) withoutClaimTemplates(containers []corev1.Container) []corev1.Container {
	isTemplate := func(name string) bool {
		return slices.ContainsFunc(b.Spec.Storage, func(s v1beta1.Storage) bool { return s.Name == name && s.Size != nil })
	}
	containers = slices.Clone(containers)
	for i := range containers {
		c := &containers[i]
		c.VolumeMounts = without(c.VolumeMounts, func(m corev1.VolumeMount) bool { return isTemplate(m.Name) })
		c.VolumeDevices = without(c.VolumeDevices, func(d corev1.VolumeDevice) bool { return isTemplate(d.Name) })
	}
	return containers
}

func without[T any](items []T, drop func(T) bool) (out []T) {
	for _, item := range items {
		if !drop(item) {
			out = append(out, item)
		}
	}
	return out
}
