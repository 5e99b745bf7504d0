package policy

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Harden fills in what the restricted Pod Security Standard requires, and
// returns the settings that contradict it. It changes none of those: a pod that
// asks for a privilege would not work without it. Whatever the pod points to is
// copied before it is written, so pods may share their parts.
func Harden(pod *corev1.PodSpec) (violations []string) {
	violations = contradictions(pod)

	security := copyOf(pod.SecurityContext)
	pod.SecurityContext = security
	if security.RunAsNonRoot == nil {
		security.RunAsNonRoot = new(true)
	}
	if pod.OS != nil && pod.OS.Name == corev1.Windows {
		return violations // The API server refuses the rest on Windows.
	}
	if security.SeccompProfile == nil {
		security.SeccompProfile = &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
	}
	pod.InitContainers = hardened(pod.InitContainers)
	pod.Containers = hardened(pod.Containers)
	return violations
}

func hardened(containers []corev1.Container) []corev1.Container {
	containers = slices.Clone(containers)
	for i := range containers {
		security := copyOf(containers[i].SecurityContext)
		containers[i].SecurityContext = security
		if security.AllowPrivilegeEscalation == nil {
			security.AllowPrivilegeEscalation = new(false)
		}
		security.Capabilities = copyOf(security.Capabilities)
		if drop := security.Capabilities.Drop; !slices.Contains(drop, "ALL") {
			security.Capabilities.Drop = append(slices.Clip(drop), "ALL")
		}
	}
	return containers
}

// copyOf returns a shallow copy of what p points to, or a new zero value.
func copyOf[T any](p *T) *T {
	if p == nil {
		return new(T)
	}
	return new(*p)
}
