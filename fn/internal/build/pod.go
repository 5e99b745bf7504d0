package build

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/internal/policy"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// podTemplate returns the workload's pod, and adds the objects that it refers to.
// What storage and config add to a list comes after the user's own items.
func (b *builder) podTemplate() (template corev1.PodTemplateSpec) {
	s, pod := b.Spec, &template.Spec
	if s.Pod != nil {
		*pod = convert[corev1.PodSpec](s.Pod)
		template.Labels, template.Annotations = s.Pod.Labels, s.Pod.Annotations
	}
	if mark := b.rotationMark(); mark != nil {
		template.Annotations = recipe.Merged(template.Annotations, mark)
	}
	if b.Selector != nil {
		template.Labels = recipe.Merged(template.Labels, b.Selector.MatchLabels)
	}
	pod.ServiceAccountName = cmp.Or(b.serviceAccount(s.ServiceAccount, b.stem), pod.ServiceAccountName)
	pod.InitContainers, pod.Volumes = b.withImages(s.InitContainers), slices.Clip(s.Volumes)

	main := s.Container()
	main.EnvFrom, main.VolumeMounts = slices.Clip(main.EnvFrom), slices.Clip(main.VolumeMounts)
	for i := range s.Storage {
		b.mountStorage(&s.Storage[i], pod, &main)
	}
	for i := range s.Config {
		b.config(&s.Config[i], pod, &main)
	}
	pod.Containers = append([]corev1.Container{main}, b.withImages(s.Sidecars)...)
	return template
}

// withImages gives the App's image to the containers that have none.
func (b *builder) withImages(containers []corev1.Container) []corev1.Container {
	if !slices.ContainsFunc(containers, func(c corev1.Container) bool { return c.Image == "" }) {
		return containers
	}
	containers = slices.Clone(containers)
	for i := range containers {
		containers[i].Image = cmp.Or(containers[i].Image, b.Spec.Image)
	}
	return containers
}

func (b *builder) mountStorage(storage *v1beta1.Storage, pod *corev1.PodSpec, main *corev1.Container) {
	if claim := b.claimName(storage); claim != "" {
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: storage.Name, VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
		}})
	}
	if storage.MountPath != "" {
		main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{
			Name: storage.Name, MountPath: storage.MountPath, SubPath: storage.SubPath, ReadOnly: storage.ReadOnly,
		})
	}
}

// hardened returns a pod as it is sent. user names it in a violation.
func (b *builder) hardened(template corev1.PodTemplateSpec, user string) corev1.PodTemplateSpec {
	b.besideClaims(&template, user)
	if b.Harden {
		for _, violation := range policy.Restrict(&template) {
			b.Unhardened = append(b.Unhardened, violation+" (in "+user+")")
		}
	}
	return template
}

// keepPodZeros puts the zero values that the user wrote back into the workload's encoded pod.
func (b *builder) keepPodZeros(pod *structpb.Struct) {
	containers := wire.List(pod, "containers")
	wire.KeepZeros[corev1.PodSpec](pod, wire.Object(b.written, "pod"))
	wire.KeepZeros[corev1.Container](containers[0].GetStructValue(), b.written)
	wire.KeepZerosInItems(containers[1:], wire.List(b.written, "sidecars"))
	for _, list := range []string{"initContainers", "volumes"} {
		wire.KeepZerosInItems(wire.List(pod, list), wire.List(b.written, list))
	}
}
