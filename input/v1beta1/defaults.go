package v1beta1

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// Kind is the kind of workload, with the default filled in.
func (s *AppSpec) Kind() WorkloadKind { return cmp.Or(s.Workload, KindDeployment) }

// Container is the main container as the spec writes it, without what config and storage add.
func (s *AppSpec) Container() corev1.Container {
	ports := s.Ports
	if s.Port != nil {
		ports = []corev1.ContainerPort{{ContainerPort: *s.Port}}
	}
	return corev1.Container{
		Name:                     cmp.Or(s.ContainerName, "app"),
		Image:                    s.Image,
		Command:                  s.Command,
		Args:                     s.Args,
		WorkingDir:               s.WorkingDir,
		Ports:                    ports,
		EnvFrom:                  s.EnvFrom,
		Env:                      s.Env,
		Resources:                ptr.Deref(s.Resources, corev1.ResourceRequirements{}),
		ResizePolicy:             s.ResizePolicy,
		RestartPolicy:            s.RestartPolicy,
		RestartPolicyRules:       s.RestartPolicyRules,
		VolumeMounts:             s.VolumeMounts,
		VolumeDevices:            s.VolumeDevices,
		LivenessProbe:            s.LivenessProbe,
		ReadinessProbe:           s.ReadinessProbe,
		StartupProbe:             s.StartupProbe,
		Lifecycle:                s.Lifecycle,
		TerminationMessagePath:   s.TerminationMessagePath,
		TerminationMessagePolicy: s.TerminationMessagePolicy,
		ImagePullPolicy:          s.ImagePullPolicy,
		SecurityContext:          s.SecurityContext,
		Stdin:                    s.Stdin,
		StdinOnce:                s.StdinOnce,
		TTY:                      s.TTY,
	}
}

// IsHeadless reports whether the Service has no address of its own, however that is spelled.
func (s *Service) IsHeadless() bool { return s.Headless || s.ClusterIP == corev1.ClusterIPNone }

// Composes reports whether a Service of the spec exists: it must be enabled, and have ports or be headless.
func (s *AppSpec) Composes(service *Service) bool {
	hasPorts := len(service.Ports) > 0 || service.Ports == nil && (s.Port != nil || len(s.Ports) > 0)
	return s.Kind() != KindCronJob && ptr.Deref(service.Enabled, true) && (hasPorts || service.IsHeadless())
}

// SelectsBy reports whether the workload's selector, or a Service's own, looks at a pod label.
func (s *AppSpec) SelectsBy(key string) bool {
	has := func(selector map[string]string) bool { _, ok := selector[key]; return ok }
	return key == LabelName || has(s.SelectorLabels) || s.Service != nil && has(s.Service.Selector) ||
		slices.ContainsFunc(s.ExtraServices, func(service Service) bool { return has(service.Selector) }) ||
		slices.ContainsFunc(s.SelectorExpressions, func(e metav1.LabelSelectorRequirement) bool { return e.Key == key })
}
