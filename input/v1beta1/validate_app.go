package v1beta1

import (
	"fmt"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

const (
	maxCronJobName = 52
	// A StatefulSet's pods get a label of its name and a hash of up to ten characters, and a label holds 63.
	// A name a little over 52 runs when the hash happens to be short, so only a longer one is sure to fail.
	maxStatefulSetName, hopelessStatefulSetName = 52, 57

	defaultProgressDeadline = 600

	maxContainers = 100
	maxEntries    = 50
	maxJobs       = 20
	maxRoutes     = 200
	maxPodItems   = 1000 // Ports, volumes and mounts.
)

// Validate reports every fault of a complete App spec: what the XRD would
// refuse, and what the API server would refuse in the composed objects for a
// reason that the spec alone shows.
func (s *AppSpec) Validate(path *field.Path) field.ErrorList {
	c := &checker{}
	if c.sizes(path, s); len(c.errs) > 0 {
		return c.sorted()
	}
	c.workload(path, s)
	c.selector(path, s)
	c.rollout(path.Child("rollout"), s.Rollout)
	c.pace(path.Child("rollout"), s)
	c.scaling(path, s)
	volumes := c.volumes(path, s)
	c.containers(path, s, volumes)
	c.pod(path, s)
	c.secrets(path.Child("secrets"), s.Secrets)
	c.objects(path.Child("objects"), s.Objects)
	c.services(path, s)
	c.routes(path, s)
	c.networkPolicy(path.Child("networkPolicy"), s.NetworkPolicy)
	c.monitoring(path.Child("monitoring"), s)
	c.jobs(path, s, volumes)
	c.release(path, s, volumes)
	c.canary(path, s, volumes)
	return c.sorted()
}

func (c *checker) sizes(path *field.Path, s *AppSpec) {
	c.most(path.Child("initContainers"), len(s.InitContainers), maxContainers)
	c.most(path.Child("sidecars"), len(s.Sidecars), maxContainers)
	c.most(path.Child("volumes"), len(s.Volumes), maxPodItems)
	c.most(path.Child("extraServices"), len(s.ExtraServices), maxEntries)
	c.most(path.Child("routes"), len(s.Routes), maxRoutes)
	c.most(path.Child("config"), len(s.Config), maxEntries)
	c.most(path.Child("storage"), len(s.Storage), maxEntries)
	c.most(path.Child("secrets"), len(s.Secrets), maxEntries)
	c.most(path.Child("objects"), len(s.Objects), maxObjects)
	c.most(path.Child("jobs"), len(s.Jobs), maxJobs)
	c.most(path.Child("cronJobs"), len(s.CronJobs), maxEntries)
	c.most(path.Child("reloadOn"), len(s.ReloadOn), maxEntries)
	c.most(path.Child("selectorLabels"), len(s.SelectorLabels), 64)
	c.most(path.Child("selectorExpressions"), len(s.SelectorExpressions), 16)
}

func (c *checker) workload(path *field.Path, s *AppSpec) {
	oneOf(c, path.Child("workload"), s.Workload, KindDeployment, KindStatefulSet, KindDaemonSet, KindCronJob)
	c.metadata(path, Metadata{Labels: s.Labels, Annotations: s.Annotations})
	c.labels(path.Child("workloadLabels"), s.WorkloadLabels)
	c.annotations(path.Child("workloadAnnotations"), s.WorkloadAnnotations)

	name := path.Child("workloadName")
	if s.Kind() == KindStatefulSet {
		c.format(name, s.WorkloadName, validation.IsDNS1123Label)
		c.invalid(len(s.WorkloadName) >= hopelessStatefulSetName, name, s.WorkloadName,
			fmt.Sprintf("Kubernetes cannot create the pods of a StatefulSet with so long a name: use at most %d characters", maxStatefulSetName))
	} else {
		c.format(name, s.WorkloadName, validation.IsDNS1123Subdomain)
	}
	if s.Kind() == KindCronJob {
		if len(s.WorkloadName) > maxCronJobName {
			c.add(field.TooLong(name, s.WorkloadName, maxCronJobName))
		}
		c.schedule(path.Child("schedule"), s.Schedule)
	}
	if cron := s.CronJob; cron != nil {
		at := path.Child("cronJob")
		c.cronSettings(at, cron.CronSettings)
		c.jobLimits(at, cron.JobLimits)
		c.metadata(at.Child("jobMetadata"), ptr.Deref(cron.JobMetadata, Metadata{}))
		atLeast(c, at.Child("parallelism"), cron.Parallelism, 0)
		atLeast(c, at.Child("completions"), cron.Completions, 0)
		c.completion(at, cron)
		c.failurePolicy(at.Child("podFailurePolicy"), cron.PodFailurePolicy, jobPod{
			restartPolicy: ptr.Deref(s.Pod, Pod{}).RestartPolicy, containers: s.containerNames(s.Sidecars), perIndex: cron.BackoffLimitPerIndex != nil,
		})
	}
	if s.StatefulSet != nil {
		c.statefulSet(path.Child("statefulSet"), s.StatefulSet)
	}
}

func (c *checker) statefulSet(path *field.Path, s *StatefulSetWorkload) {
	c.format(path.Child("serviceName"), ptr.Deref(s.ServiceName, ""), validation.IsDNS1123Label)
	oneOf(c, path.Child("podManagementPolicy"), s.PodManagementPolicy, appsv1.OrderedReadyPodManagement, appsv1.ParallelPodManagement)
	if s.Ordinals != nil {
		atLeast(c, path.Child("ordinals", "start"), &s.Ordinals.Start, 0)
	}
	if policy := s.PersistentVolumeClaimRetentionPolicy; policy != nil {
		const fix = "only Retain is allowed, since an App never deletes data: delete the claims yourself"
		at, retain := path.Child("persistentVolumeClaimRetentionPolicy"), appsv1.RetainPersistentVolumeClaimRetentionPolicyType
		c.forbid(policy.WhenDeleted != "" && policy.WhenDeleted != retain, at.Child("whenDeleted"), fix)
		c.forbid(policy.WhenScaled != "" && policy.WhenScaled != retain, at.Child("whenScaled"), fix)
	}
}

func (c *checker) selector(path *field.Path, s *AppSpec) {
	c.labels(path.Child("selectorLabels"), s.SelectorLabels)
	c.require(s.SelectorLabels == nil || len(s.SelectorLabels) > 0, path.Child("selectorLabels"), "name at least one label, or remove the field")
	for key, value := range ptr.Deref(s.Pod, Pod{}).Labels {
		if selected, ok := s.SelectorLabels[key]; ok && selected != value {
			c.add(field.Invalid(path.Child("pod", "labels").Key(key), value, "contradicts selectorLabels: remove it here"))
		}
	}
	if len(s.SelectorExpressions) == 0 {
		return
	}
	at := path.Child("selectorExpressions")
	for i, expression := range s.SelectorExpressions {
		c.add(metavalidation.ValidateLabelSelectorRequirement(expression, metavalidation.LabelSelectorValidationOptions{}, at.Index(i))...)
	}
	if selector, err := metav1.LabelSelectorAsSelector(&metav1.LabelSelector{MatchExpressions: s.SelectorExpressions}); err == nil {
		c.forbid(!selector.Matches(s.podLabels()), at, "the App's own pods do not match: add the labels to pod.labels")
	}
}

// podLabels are the labels that the spec itself puts on the pods.
func (s *AppSpec) podLabels() labels.Set {
	set := labels.Set{}
	if s.Pod != nil {
		maps.Copy(set, s.Pod.Labels)
	}
	maps.Copy(set, s.SelectorLabels)
	return set
}

func (c *checker) rollout(path *field.Path, r *Rollout) {
	if r == nil {
		return
	}
	oneOf(c, path.Child("onFailure"), r.OnFailure, OnFailureStay, OnFailureRollback)
	atLeast(c, path.Child("minReadySeconds"), &r.MinReadySeconds, 0)
	atLeast(c, path.Child("revisionHistoryLimit"), r.RevisionHistoryLimit, 0)
	if deadline := r.ProgressDeadlineSeconds; deadline != nil && *deadline <= max(r.MinReadySeconds, 0) {
		c.add(field.Invalid(path.Child("progressDeadlineSeconds"), *deadline, "must be positive and greater than minReadySeconds"))
	}
	if r.Strategy == nil {
		return
	}
	oneOf(c, path.Child("strategy", "type"), r.Strategy.Type, "RollingUpdate", "Recreate", "OnDelete")
	if pace, at := r.Strategy.RollingUpdate, path.Child("strategy", "rollingUpdate"); pace != nil {
		c.forbid(r.Strategy.Type == "Recreate" || r.Strategy.Type == "OnDelete", at, "only the type RollingUpdate has it: remove it")
		c.amount(at.Child("maxUnavailable"), pace.MaxUnavailable)
		c.amount(at.Child("maxSurge"), pace.MaxSurge)
		atLeast(c, at.Child("partition"), pace.Partition, 0)
	}
}

// pace checks what depends on the kind's own defaults.
func (c *checker) pace(path *field.Path, s *AppSpec) {
	r, kind := s.Rollout, s.Kind()
	if r == nil || kind != KindDeployment && kind != KindDaemonSet {
		return
	}
	c.invalid(kind == KindDeployment && r.ProgressDeadlineSeconds == nil && r.MinReadySeconds >= defaultProgressDeadline,
		path.Child("minReadySeconds"), r.MinReadySeconds, "must be less than progressDeadlineSeconds, which is 600 by default: raise that too")
	if r.Strategy == nil || r.Strategy.RollingUpdate == nil {
		return
	}
	pace, at := r.Strategy.RollingUpdate, path.Child("strategy", "rollingUpdate")
	surge, unavailable := figure(pace.MaxSurge, 25), figure(pace.MaxUnavailable, 25)
	if kind == KindDaemonSet {
		surge, unavailable = figure(pace.MaxSurge, 0), figure(pace.MaxUnavailable, 1)
		c.share(at.Child("maxSurge"), pace.MaxSurge)
		c.forbid(surge > 0 && unavailable > 0, at.Child("maxSurge"), "a DaemonSet surges only with maxUnavailable: 0, and its default is 1: set that too")
	}
	c.share(at.Child("maxUnavailable"), pace.MaxUnavailable)
	c.forbid(surge == 0 && unavailable == 0, at.Child("maxUnavailable"), "no pod could be replaced while maxSurge is 0 too: raise one of them")
}
