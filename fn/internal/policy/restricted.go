package policy

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// What the restricted Pod Security Standard of Kubernetes 1.34 allows:
// https://kubernetes.io/docs/concepts/security/pod-security-standards/
var (
	safeSysctls = []string{
		"kernel.shm_rmid_forced", "net.ipv4.ip_local_port_range", "net.ipv4.ip_local_reserved_ports", "net.ipv4.ip_unprivileged_port_start",
		"net.ipv4.ping_group_range", "net.ipv4.tcp_fin_timeout", "net.ipv4.tcp_keepalive_intvl", "net.ipv4.tcp_keepalive_probes",
		"net.ipv4.tcp_keepalive_time", "net.ipv4.tcp_rmem", "net.ipv4.tcp_syncookies", "net.ipv4.tcp_wmem",
	}
	safeSELinuxTypes = []string{"", "container_t", "container_init_t", "container_kvm_t", "container_engine_t"}
)

// An audit collects the settings of one pod that the standard forbids.
type audit struct {
	part  string
	found []string
}

func (a *audit) forbid(present bool, setting string) {
	if present {
		a.found = append(a.found, fmt.Sprintf("hardening: %s sets %s: remove it, the restricted Pod Security Standard forbids it", a.part, setting))
	}
}

func contradictions(pod *corev1.PodSpec) []string {
	a := audit{part: "the pod"}
	a.forbid(pod.HostNetwork, "hostNetwork")
	a.forbid(pod.HostPID, "hostPID")
	a.forbid(pod.HostIPC, "hostIPC")
	if s := pod.SecurityContext; s != nil {
		a.security(&corev1.SecurityContext{
			RunAsUser: s.RunAsUser, RunAsNonRoot: s.RunAsNonRoot, SeccompProfile: s.SeccompProfile,
			AppArmorProfile: s.AppArmorProfile, SELinuxOptions: s.SELinuxOptions, WindowsOptions: s.WindowsOptions,
		})
		for _, sysctl := range s.Sysctls {
			a.forbid(!slices.Contains(safeSysctls, sysctl.Name), fmt.Sprintf("the sysctl %q", sysctl.Name))
		}
	}
	for i := range pod.Volumes {
		if v := &pod.Volumes[i]; !isRestrictedVolume(&v.VolumeSource) {
			a.forbid(true, fmt.Sprintf("volume %q to a host path or an in-tree driver", v.Name))
		}
	}
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			a.container(&containers[i])
		}
	}
	slices.Sort(a.found)
	return slices.Compact(a.found)
}

// isRestrictedVolume counts a volume without a source as the emptyDir that the
// API server makes of it.
func isRestrictedVolume(v *corev1.VolumeSource) bool {
	rest := *v
	rest.ConfigMap, rest.CSI, rest.DownwardAPI, rest.EmptyDir, rest.Ephemeral = nil, nil, nil, nil, nil
	rest.Image, rest.PersistentVolumeClaim, rest.Projected, rest.Secret = nil, nil, nil, nil
	return rest == corev1.VolumeSource{}
}

func (a *audit) container(c *corev1.Container) {
	a.part = fmt.Sprintf("container %q", c.Name)
	for _, port := range c.Ports {
		a.forbid(port.HostPort != 0, "a hostPort")
	}
	for _, probe := range []*corev1.Probe{c.LivenessProbe, c.ReadinessProbe, c.StartupProbe} {
		a.forbid(probe != nil && namesHost(probe.HTTPGet, probe.TCPSocket), "a probe's host")
	}
	if c.Lifecycle != nil {
		for _, hook := range []*corev1.LifecycleHandler{c.Lifecycle.PostStart, c.Lifecycle.PreStop} {
			a.forbid(hook != nil && namesHost(hook.HTTPGet, hook.TCPSocket), "a lifecycle hook's host")
		}
	}
	if c.SecurityContext != nil {
		a.security(c.SecurityContext)
	}
}

func namesHost(http *corev1.HTTPGetAction, tcp *corev1.TCPSocketAction) bool {
	return http != nil && http.Host != "" || tcp != nil && tcp.Host != ""
}

func (a *audit) security(s *corev1.SecurityContext) {
	a.forbid(is(s.Privileged, true), "privileged")
	a.forbid(is(s.AllowPrivilegeEscalation, true), "allowPrivilegeEscalation")
	a.forbid(is(s.RunAsNonRoot, false), "runAsNonRoot to false")
	a.forbid(is(s.RunAsUser, 0), "runAsUser to 0")
	a.forbid(is(s.ProcMount, corev1.UnmaskedProcMount), "procMount to Unmasked")
	a.forbid(s.WindowsOptions != nil && is(s.WindowsOptions.HostProcess, true), "hostProcess")
	a.forbid(s.SeccompProfile != nil && s.SeccompProfile.Type == corev1.SeccompProfileTypeUnconfined, "seccompProfile to Unconfined")
	a.forbid(s.AppArmorProfile != nil && s.AppArmorProfile.Type == corev1.AppArmorProfileTypeUnconfined, "appArmorProfile to Unconfined")
	if o := s.SELinuxOptions; o != nil {
		a.forbid(o.User != "" || o.Role != "" || !slices.Contains(safeSELinuxTypes, o.Type), "an SELinux user, role or custom type")
	}
	if s.Capabilities != nil {
		for _, capability := range s.Capabilities.Add {
			a.forbid(capability != "NET_BIND_SERVICE", fmt.Sprintf("the capability %q", capability))
		}
	}
}

func is[T comparable](p *T, value T) bool {
	return p != nil && *p == value
}
