package health

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/startfailure"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// provenAfter is how long a restarted container must stay up to count as recovered.
const provenAfter = 15 * time.Second

func (p *pod) container(name string) *corev1.Container {
	for _, containers := range [][]corev1.Container{p.spec.InitContainers, p.spec.Containers} {
		if i := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == name }); i >= 0 {
			return &containers[i]
		}
	}
	return &corev1.Container{Name: name}
}

// isSidecar reports whether an init container keeps running beside the others.
func isSidecar(c *corev1.Container) bool {
	return c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

func (e *examination) containers(p *pod) {
	for i, s := range slices.Concat(p.status.InitContainerStatuses, p.status.ContainerStatuses) {
		c := p.container(s.Name)
		isInit := i < len(p.status.InitContainerStatuses) && !isSidecar(c)
		mayFinish := isInit || e.workload.Kind == kindJob
		switch exit := recentExit(&s, e.call.Now); {
		case isSidecar(c) && p.status.Phase == corev1.PodFailed: // It was stopped because its job had ended.
		case s.State.Waiting != nil && e.cannotCreate(c, s.State.Waiting):
		case exit != nil && exit.ExitCode == 0 && mayFinish:
		case exit != nil:
			e.exited(p, c, exit, isInit)
		case s.State.Running != nil && !s.Ready && !mayFinish:
			e.unready(c, &s)
		}
	}
}

// cannotCreate reports whether the kubelet gives a reason for waiting that is a fault.
func (e *examination) cannotCreate(c *corev1.Container, waiting *corev1.ContainerStateWaiting) bool {
	switch waiting.Reason {
	case "ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "ImageInspectError", "RegistryUnavailable", "SignatureValidationFailed":
		// The kubelet's own text alternates between the error and the back-off.
		e.add(v1beta1.ReasonImagePullFailed, "container %q cannot pull image %q. Check the name, the tag and the pull secrets; the registry's answer is in %s",
			c.Name, c.Image, describePods(e.workload))
	case "CreateContainerConfigError", "CreateContainerError":
		if startfailure.IsMissingConfig(waiting.Message) {
			e.add(v1beta1.ReasonConfigMissing, "container %q lacks its configuration: %s. Create it in namespace %s, or correct the reference",
				c.Name, waiting.Message, e.workload.Namespace)
			break
		}
		e.add(v1beta1.ReasonContainerNotStarted, "container %q cannot be created: %s. Check its image and security context. See %s",
			c.Name, startfailure.Explain(waiting.Message), describePods(e.workload))
	default:
		return false
	}
	return true
}

// recentExit returns the exit that explains a container's state. Through a
// whole cycle of running, exiting and backing off, that is the same one.
func recentExit(s *corev1.ContainerStatus, now time.Time) *corev1.ContainerStateTerminated {
	if s.State.Running == nil {
		return cmp.Or(s.State.Terminated, s.LastTerminationState.Terminated)
	}
	if up := now.Sub(s.State.Running.StartedAt.Time); up < provenAfter || !s.Ready && up < recently {
		return s.LastTerminationState.Terminated
	}
	return nil
}

// exited leaves out a container's own termination message, which may hold anything that it knew.
func (e *examination) exited(p *pod, c *corev1.Container, exit *corev1.ContainerStateTerminated, isInit bool) {
	switch {
	case exit.Reason == "OOMKilled":
		e.outOfMemory(p, c)
	case startfailure.Is(exit.Reason):
		e.add(v1beta1.ReasonContainerNotStarted, "container %q cannot start%s (exit code %d): %s. Check its command and mounts. See %s",
			c.Name, writtenCommand(c), exit.ExitCode, startfailure.Explain(exit.Message), describePods(e.workload))
	case isInit:
		e.add(v1beta1.ReasonInitContainerFailed, "init container %q fails with exit code %d. See %s", c.Name, exit.ExitCode, e.logs(c.Name))
	case e.workload.Kind == kindJob:
		e.add(v1beta1.ReasonCrashLoop, "container %q failed with exit code %d. See %s", c.Name, exit.ExitCode, e.logs(c.Name))
	default:
		e.add(v1beta1.ReasonCrashLoop, "container %q keeps stopping with exit code %d%s. See %s", c.Name, exit.ExitCode, exitHint(c, exit.ExitCode), e.logs(c.Name))
	}
}

// writtenCommand names the program as the spec has it, before any variable is expanded.
func writtenCommand(c *corev1.Container) string {
	if len(c.Command) == 0 {
		return ""
	}
	return fmt.Sprintf(" %.100q", c.Command[0])
}

func exitHint(c *corev1.Container, code int32) string {
	const killed, terminated = 128 + 9, 128 + 15
	switch probed := c.LivenessProbe != nil || c.StartupProbe != nil; {
	case probed && (code == 0 || code == killed || code == terminated):
		return ", perhaps because its liveness or startup probe fails"
	case code == 0:
		return ", but must keep running"
	}
	return ""
}

func (e *examination) outOfMemory(p *pod, c *corev1.Container) {
	limit := c.Resources.Limits.Memory()
	if limit.IsZero() && p.spec.Resources != nil {
		limit = p.spec.Resources.Limits.Memory()
	}
	if limit.IsZero() {
		e.add(v1beta1.ReasonOutOfMemory, "container %q has no memory limit, and was killed when its node ran out of memory (OOMKilled). "+
			"Set resources.requests.memory to what it needs", c.Name)
		return
	}
	e.add(v1beta1.ReasonOutOfMemory, "container %q ran out of memory at its limit of %s (OOMKilled). Raise resources.limits.memory, or make it use less",
		c.Name, limit)
}

// unready blames a probe only once it has had its delay and a second try.
func (e *examination) unready(c *corev1.Container, s *corev1.ContainerStatus) {
	probe, name := c.ReadinessProbe, "readiness"
	if c.StartupProbe != nil && (s.Started == nil || !*s.Started) {
		probe, name = c.StartupProbe, "startup"
	}
	const defaultPeriod = 10
	seconds := int32(defaultPeriod)
	if probe != nil {
		seconds = probe.InitialDelaySeconds + max(probe.PeriodSeconds, defaultPeriod)
	}
	if e.call.Lasted(s.State.Running.StartedAt.Time, time.Duration(seconds)*time.Second) {
		e.add(v1beta1.ReasonReadinessFailing, "container %q runs, but does not pass its %s probe. Check the probe's port and path, and see %s",
			c.Name, name, e.logs(c.Name))
	}
}

func (e *examination) logs(container string) string {
	return fmt.Sprintf("kubectl logs %s -c %s", selectPods(e.workload), container)
}
