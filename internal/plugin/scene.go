package plugin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/kubectl/pkg/cmd/util/podcmd"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// A scene is a target and what it has composed.
type scene struct {
	*target.Target
	*target.Composed

	client *target.Client
}

func observe(ctx context.Context, c *target.Client, t *target.Target) (*scene, error) {
	composed, err := c.Composed(ctx, t)
	return &scene{Target: t, Composed: composed, client: c}, err
}

// observe connects to the cluster, and reads a target with its objects.
func (e *env) observe(ctx context.Context, arg string) (*scene, error) {
	c, t, err := e.resolve(ctx, arg)
	if err != nil {
		return nil, err
	}
	return observe(ctx, c, t)
}

// again reads the scene anew.
func (s *scene) again(ctx context.Context) (*scene, error) {
	t, err := s.client.Get(ctx, s.Mapping, s.Object.GetNamespace(), s.Object.GetName())
	if err != nil {
		return nil, err
	}
	return observe(ctx, s.client, t)
}

// A runner is a composed object that runs pods.
type runner struct {
	*unstructured.Unstructured
	target.Part

	// made is set for a job that has no Job. The object is then the workload that it is derived from.
	made *batchv1.JobSpec
}

// runners returns the objects with any of the roles, in the order of the roles.
func (s *scene) runners(roles ...target.Role) (found []runner) {
	for _, role := range roles {
		for _, object := range s.Objects {
			if part := target.PartOf(object); part.Role == role {
				found = append(found, runner{Unstructured: object, Part: part})
			}
		}
	}
	return found
}

func (s *scene) runnersOf(step string, roles ...target.Role) []runner {
	return slices.DeleteFunc(s.runners(roles...), func(r runner) bool { return r.Step != step })
}

// runningJobs returns the unfinished Jobs of a step's releases.
func (s *scene) runningJobs(step string) []runner {
	return slices.DeleteFunc(s.runnersOf(step, target.Job), func(r runner) bool { return r.jobState() != "Running" })
}

// hasStopped reports whether abort has stopped a Job.
func (s *scene) hasStopped(job runner) bool {
	l := s.ledger(job.Step)
	return l != nil && l.HasStopped(target.Key(job.Unstructured), string(job.GetUID()))
}

func (r runner) String() string { return r.GetKind() + " " + r.GetName() }

func (r runner) rollsOut() bool { return kinds.Named(r.GetKind()).RollsOut() }

func (r runner) template() (template corev1.PodTemplateSpec) {
	if r.made != nil {
		return r.made.Template
	}
	value, _, _ := unstructured.NestedFieldNoCopy(r.Object, kinds.Named(r.GetKind()).Template...)
	_ = manifest.Decode(value, &template) // The API server has checked it.
	return template
}

// selector is nil for a CronJob.
func (r runner) selector() (selector *metav1.LabelSelector) {
	value, _, _ := unstructured.NestedFieldNoCopy(r.Object, "spec", "selector")
	_ = manifest.Decode(value, &selector) // The API server has checked it.
	return selector
}

func (r runner) count(path ...string) int64 {
	n, _, _ := unstructured.NestedInt64(r.Object, path...)
	return n
}

// counts returns the pods that a workload wants, and those that are ready and of its newest template.
func (r runner) counts() (wanted, ready, updated int64) {
	if r.GetKind() == "DaemonSet" {
		return r.count("status", "desiredNumberScheduled"), r.count("status", "numberReady"), r.count("status", "updatedNumberScheduled")
	}
	return r.count("spec", "replicas"), r.count("status", "readyReplicas"), r.count("status", "updatedReplicas")
}

// jobState is Complete, Failed or Running.
func (r runner) jobState() string {
	for _, c := range statusOf(r.Unstructured).Conditions {
		if c.Status == metav1.ConditionTrue && (c.Type == string(batchv1.JobComplete) || c.Type == string(batchv1.JobFailed)) {
			return c.Type
		}
	}
	return "Running"
}

// pods lists a runner's pods, the newest first, each with its main container first. A CronJob's are those of its latest Job.
func (s *scene) pods(ctx context.Context, r runner) ([]corev1.Pod, error) {
	selector := r.selector()
	if r.GetKind() == "CronJob" {
		jobs, err := s.client.Typed.BatchV1().Jobs(r.GetNamespace()).List(ctx, metav1.ListOptions{})
		if err != nil {
			return nil, err
		}
		var latest metav1.Time
		for _, job := range jobs.Items {
			if metav1.IsControlledBy(&job, r) && !job.CreationTimestamp.Before(&latest) {
				selector, latest = job.Spec.Selector, job.CreationTimestamp
			}
		}
	}
	if selector == nil {
		return nil, nil
	}
	list, err := s.client.Typed.CoreV1().Pods(r.GetNamespace()).List(ctx, metav1.ListOptions{LabelSelector: metav1.FormatLabelSelector(selector)})
	if err != nil {
		return nil, err
	}
	if r.Role != target.Canary { // Without a gateway, a canary's pods have the labels of the stable ones too.
		list.Items = slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool { return pod.Labels[v1beta1.LabelCanaryOf] != "" })
	}
	slices.SortStableFunc(list.Items, func(a, b corev1.Pod) int { return b.CreationTimestamp.Compare(a.CreationTimestamp.Time) })
	template := r.template()
	for i := range list.Items {
		putMainFirst(&list.Items[i], &template)
	}
	return list.Items, nil
}

// putMainFirst goes by the template, since a webhook may put its proxy first in the pod.
func putMainFirst(pod *corev1.Pod, template *corev1.PodTemplateSpec) {
	rank := func(c corev1.Container) int {
		if c.Name == template.Annotations[podcmd.DefaultContainerAnnotationName] {
			return -1
		}
		if i := slices.IndexFunc(template.Spec.Containers, func(own corev1.Container) bool { return own.Name == c.Name }); i >= 0 {
			return i
		}
		return len(template.Spec.Containers)
	}
	slices.SortStableFunc(pod.Spec.Containers, func(a, b corev1.Container) int { return rank(a) - rank(b) })
}

// steps lists the names of the Workload steps that have composed anything.
func (s *scene) steps() (names []string) {
	for _, object := range s.Objects {
		if part := target.PartOf(object); part.Role != "" && !slices.Contains(names, part.Step) {
			names = append(names, part.Step)
		}
	}
	slices.Sort(names)
	return names
}

// step picks the step that --step names, or the only one.
func (s *scene) step(named string) (string, error) {
	steps := s.steps()
	switch {
	case slices.Contains(steps, named):
		return named, nil
	case len(steps) == 0:
		return "", s.unlessForbidden(fmt.Errorf("%s has no workload yet; see kubectl app status %s", s, s.Arg()))
	case named == "" && len(steps) == 1:
		return steps[0], nil
	case named == "":
		return "", fmt.Errorf("%s has several steps; choose one with --step: %s", s, strings.Join(steps, ", "))
	}
	return "", fmt.Errorf("%s has no step %q; its named steps are: %s", s, named, cmp.Or(strings.Trim(strings.Join(steps, ", "), ", "), "none"))
}

// unlessForbidden prefers a missing right to an error that says that an object is missing.
func (s *scene) unlessForbidden(err error) error {
	for _, forbidden := range s.Forbidden {
		status, _ := forbidden.(apierrors.APIStatus) // These are the API client's own errors.
		if details := status.Status().Details; details != nil && slices.Contains([]string{"apps", "batch"}, details.Group) {
			return forbidden
		}
	}
	return err
}

// ledger returns the newest copy of a step's ledger, or nil if it keeps none.
func (s *scene) ledger(step string) *ledger.Ledger {
	return ledger.OfSteps(s.Objects)[step]
}

func (s *scene) failedJob() string { return s.failed(target.Job) }

// failed returns the name of a job or check whose Job has failed, or "".
func (s *scene) failed(role target.Role) string {
	for _, job := range s.runners(role) {
		if job.jobState() == string(batchv1.JobFailed) {
			return job.Entry
		}
	}
	return ""
}
