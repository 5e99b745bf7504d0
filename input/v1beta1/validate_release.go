package v1beta1

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

const (
	maxHistory        = 25
	maxProcesses      = 20
	maxSkippedVolumes = 100
)

// release checks what makes one release of several parts: its history, the order of its jobs, and its processes.
func (c *checker) release(path *field.Path, s *AppSpec, volumes map[string]bool) {
	if history := ptr.Deref(s.Rollout, Rollout{}).History; history != nil && (*history < 0 || *history > maxHistory) {
		c.add(field.Invalid(path.Child("rollout", "history"), *history, "must be between 0 and 25"))
	}
	for i := range s.Jobs {
		at := path.Child("jobs").Index(i)
		oneOf(c, at.Child("when"), s.Jobs[i].When, BeforeRollout, AfterRollout)
	}
	for i := range s.CronJobs {
		at := path.Child("cronJobs").Index(i)
		c.forbid(s.CronJobs[i].When != "", at.Child("when"), "a cron job runs on its schedule: remove it, or move the job to jobs")
	}
	if !c.most(path.Child("processes"), len(s.Processes), maxProcesses) {
		return
	}
	names := map[string]bool{}
	for i := range s.Processes {
		c.appProcess(path.Child("processes").Index(i), &s.Processes[i], s, names, volumes)
	}
}

func (c *checker) appProcess(path *field.Path, p *AppProcess, s *AppSpec, names, volumes map[string]bool) {
	c.job(path, &Job{Name: p.Name, Image: p.Image, Process: p.Process, Pod: p.Pod, Metadata: p.Metadata, PodOverrides: p.PodOverrides}, s, names, volumes)
	c.scaling(path, &AppSpec{Replicas: p.Replicas, Autoscaling: p.Autoscaling, DisruptionBudget: p.DisruptionBudget})
	c.container(path, &corev1.Container{
		Image: "inherited", Ports: p.Ports, Lifecycle: p.Lifecycle,
		LivenessProbe: p.LivenessProbe, ReadinessProbe: p.ReadinessProbe, StartupProbe: p.StartupProbe,
	}, volumes)
	grace := cmp.Or(p.TerminationGracePeriodSeconds, ptr.Deref(s.Pod, Pod{}).TerminationGracePeriodSeconds)
	c.sleeps(path, p.Lifecycle, &Pod{TerminationGracePeriodSeconds: grace})
	if strategy := p.Strategy; strategy != nil {
		c.rollout(path, &Rollout{Strategy: strategy})
		c.pace(path, &AppSpec{Rollout: &Rollout{Strategy: strategy}})
		c.forbid(strategy.Type == "OnDelete", path.Child("strategy", "type"), "a process is a Deployment: use RollingUpdate or Recreate")
		c.forbid(ptr.Deref(strategy.RollingUpdate, RollingUpdate{}).Partition != nil, path.Child("strategy", "rollingUpdate", "partition"),
			"a process is a Deployment, which has no partition: remove it")
	}
}

func (c *checker) podOverrides(path *field.Path, o *PodOverrides, s *AppSpec, volumes map[string]bool) {
	c.add(metavalidation.ValidateLabels(o.NodeSelector, path.Child("nodeSelector"))...)
	c.scheduling(path, o.Affinity, o.Tolerations, o.TopologySpreadConstraints)
	atLeast(c, path.Child("terminationGracePeriodSeconds"), o.TerminationGracePeriodSeconds, 0)
	c.most(path.Child("skipVolumes"), len(o.SkipVolumes), maxSkippedVolumes)
	for i, name := range o.SkipVolumes {
		c.invalid(!volumes[name], path.Child("skipVolumes").Index(i), name,
			"the App has no such volume: name an entry of volumes or storage, or config-NAME for an entry of config")
	}
	c.most(path.Child("skipInitContainers"), len(o.SkipInitContainers), maxContainers)
	for i, name := range o.SkipInitContainers {
		if !slices.ContainsFunc(s.InitContainers, func(init corev1.Container) bool { return init.Name == name }) {
			c.add(field.Invalid(path.Child("skipInitContainers").Index(i), name, "the App has no such init container: correct the name, or remove it"))
		}
	}
}
