package v1beta1

import (
	"slices"
	"strings"

	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

const (
	maxHistory   = 25
	maxProcesses = 20
	maxSkipped   = 100
)

// release checks what makes one release of several parts: its history, the order of its jobs, and its processes.
func (c *checker) release(path *field.Path, s *AppSpec, volumes map[string]bool) {
	if history := ptr.Deref(s.Rollout, Rollout{}).History; history != nil && (*history < 0 || *history > maxHistory) {
		c.add(field.Invalid(path.Child("rollout", "history"), *history, "must be between 0 and 25"))
	}
	for i := range s.Jobs {
		at := path.Child("jobs").Index(i)
		oneOf(c, at.Child("when"), s.Jobs[i].When, BeforeRollout, AfterRollout)
		c.order(at.Child("after"), &s.Jobs[i], s.Jobs)
	}
	for i := range s.CronJobs {
		at := path.Child("cronJobs").Index(i)
		const fix = "a cron job runs on its schedule: remove it, or move the job to jobs"
		c.forbid(s.CronJobs[i].When != "", at.Child("when"), fix)
		c.forbid(len(s.CronJobs[i].After) > 0, at.Child("after"), fix)
	}
	if !c.most(path.Child("processes"), len(s.Processes), maxProcesses) {
		return
	}
	names := map[string]bool{}
	for i := range s.Processes {
		c.appProcess(path.Child("processes").Index(i), &s.Processes[i], s, names, volumes)
	}
}

// order refuses what would keep a job from ever starting.
func (c *checker) order(path *field.Path, job *Job, all []Job) {
	if !c.most(path, len(job.After), maxJobs) {
		return
	}
	seen := map[string]bool{}
	for i, name := range job.After {
		at, first := path.Index(i), findJob(all, name)
		c.unique(at, name, seen)
		if first == nil {
			c.add(field.Invalid(at, name, "the App has no such job: name an entry of jobs, or remove it"))
			continue
		}
		c.invalid(first.When == AfterRollout && job.When != AfterRollout, at, name,
			"that job runs after the rollout, which waits for this one: set when: AfterRollout here too, or remove it")
		if cycle := chain(all, first, job.Name, map[string]bool{}); cycle != nil {
			c.add(field.Invalid(at, name, "makes a cycle ("+job.Name+" after "+strings.Join(cycle, " after ")+"): remove one of these"))
		}
	}
}

func findJob(all []Job, name string) *Job {
	if i := slices.IndexFunc(all, func(job Job) bool { return job.Name == name }); i >= 0 {
		return &all[i]
	}
	return nil
}

// chain returns the names through which one job, which may be nil, waits for another, or nil if it does not.
func chain(all []Job, from *Job, to string, visited map[string]bool) []string {
	if from == nil || visited[from.Name] {
		return nil
	}
	if visited[from.Name] = true; from.Name == to {
		return []string{to}
	}
	for _, name := range from.After {
		if rest := chain(all, findJob(all, name), to, visited); rest != nil {
			return append([]string{from.Name}, rest...)
		}
	}
	return nil
}

func (c *checker) podOverrides(path *field.Path, o *PodOverrides, s *AppSpec, volumes map[string]bool) {
	c.add(metavalidation.ValidateLabels(o.NodeSelector, path.Child("nodeSelector"))...)
	c.scheduling(path, o.Affinity, o.Tolerations, o.TopologySpreadConstraints)
	atLeast(c, path.Child("terminationGracePeriodSeconds"), o.TerminationGracePeriodSeconds, 0)
	c.most(path.Child("skipVolumes"), len(o.SkipVolumes), maxSkipped)
	for i, name := range o.SkipVolumes {
		c.invalid(!volumes[name], path.Child("skipVolumes").Index(i), name,
			"the App has no such volume: name an entry of volumes or storage, or config-NAME for an entry of config")
	}
	c.most(path.Child("skipInitContainers"), len(o.SkipInitContainers), maxContainers)
	for i, name := range o.SkipInitContainers {
		if !hasContainer(s.InitContainers, name) {
			c.add(field.Invalid(path.Child("skipInitContainers").Index(i), name, "the App has no such init container: correct the name, or remove it"))
		}
	}
}
