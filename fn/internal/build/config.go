package build

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// config adds a ConfigMap named after its data, so that an edit rolls the pods and old pods keep theirs.
func (b *builder) config(config *v1beta1.Config, pod *corev1.PodSpec, main *corev1.Container) {
	configMap := &corev1.ConfigMap{Data: config.Data, BinaryData: config.BinaryData}
	hash := wire.Hash(wire.JSON(wire.Encode(configMap)), hashLength)
	configMap.Immutable = new(true)
	o := b.add(Object{
		TypeMeta: typeOf(kinds.ConfigMap), Key: "config-" + config.Name + "-" + hash, Role: Prerequisite,
		Typed: configMap, WantedName: b.versioned(config.Name, hash), Entry: config.Name,
	}, v1beta1.Metadata{})

	reference := corev1.LocalObjectReference{Name: o.Name()}
	if config.MountPath == "" {
		main.EnvFrom = append(main.EnvFrom, corev1.EnvFromSource{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: reference}})
		return
	}
	pod.Volumes = append(pod.Volumes, corev1.Volume{Name: config.VolumeName(), VolumeSource: corev1.VolumeSource{
		ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: reference, DefaultMode: config.DefaultMode},
	}})
	main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: config.VolumeName(), MountPath: config.MountPath, SubPath: config.SubPath})
}

// Ledger returns the ConfigMap that holds a workload's ledger. The seal stays whole at the end of its name.
func Ledger(spec *v1beta1.AppSpec, workload, seal string, p Params) *Object {
	b := &builder{App: App{Spec: spec}, Params: p}
	return b.encode(Object{
		TypeMeta: typeOf(kinds.ConfigMap), Key: "ledger-" + seal, Typed: &corev1.ConfigMap{}, WantedName: recipe.Fit(workload, maxName) + "-ledger-" + seal,
	}, v1beta1.Metadata{})
}
