package build

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// ExitNoData is the exit code of a check without a result.
	ExitNoData = 75
	// ExitFailed is that of a query that is out of bounds.
	ExitFailed = 1

	// AnnotationCheck says which check a Job runs.
	AnnotationCheck = v1beta1.Group + "/check"
	// QueryContainer runs a Prometheus check.
	QueryContainer = "check"
	// labelCheckOf marks the pods that run a Prometheus check. Unlike the App's own jobs, its egress rules do not apply to them.
	labelCheckOf = v1beta1.Group + "/check-of"

	jobCheckSeconds, querySeconds = 600, 120
	watchPort                     = 8075
)

func (b *builder) hasJobChecks() bool {
	own := b.canarySpec()
	return own != nil && slices.ContainsFunc(own.Checks, func(check v1beta1.CanaryCheck) bool { return check.Job != nil })
}

func (b *builder) checkJob(check *v1beta1.CanaryCheck, at *field.Path) {
	encode := func(spec batchv1.JobSpec) *Object {
		return b.encode(Object{
			TypeMeta: typeOf(kinds.Job), Key: CanaryKey + "-check-" + check.Name, Typed: &batchv1.Job{Spec: spec},
			WantedName: recipe.Fit(b.stem+"-check-"+check.Name, maxName-hashLength-1), Entry: check.Name,
		}, v1beta1.Metadata{Annotations: map[string]string{AnnotationCheck: check.Name}})
	}
	if check.Job != nil {
		b.Canary.Checks = append(b.Canary.Checks, encode(b.ownCheck(check, at)))
		return
	}
	spec, own := b.queryCheck(check, at), b.canarySpec()
	b.Canary.Checks = append(b.Canary.Checks, encode(spec))
	atGate := func(step v1beta1.CanaryStep) bool { return step.Manual && slices.Contains(step.Checks, check.Name) }
	if slices.Contains(own.Watch, check.Name) || slices.ContainsFunc(own.Steps, atGate) {
		b.Canary.Watches = append(b.Canary.Watches, encode(watching(spec, check)))
	}
}

// watching makes a query's Job ask until it fails. Its pod is ready while the last answer has passed, which the Job's status shows.
func watching(once batchv1.JobSpec, check *v1beta1.CanaryCheck) batchv1.JobSpec {
	spec := *once.DeepCopy()
	spec.ActiveDeadlineSeconds = nil
	container := &spec.Template.Spec.Containers[0]
	container.Env = append(container.Env, corev1.EnvVar{Name: "CHECK_WATCH", Value: fmt.Sprint(":", watchPort)})
	container.ReadinessProbe = &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromInt32(watchPort)}},
		PeriodSeconds: 1, FailureThreshold: 1, TimeoutSeconds: 5,
	}
	if check.FailureLimit > 0 { // It counts as started once it has had data, which tells a tolerated breach from a canary without requests.
		container.StartupProbe = container.ReadinessProbe.DeepCopy()
		container.StartupProbe.HTTPGet.Path, container.StartupProbe.FailureThreshold = recipe.HasDataPath, math.MaxInt32
	}
	return spec
}

// Attempt returns a check's Job for one run of one release, or nil if there is no such check.
func (c *Canary) Attempt(run release.CheckRun, releaseID string) *Object {
	jobs, attempt := c.Checks, run.Attempt
	if ledger.IsWatch(attempt) {
		jobs = slices.Concat(c.Watches, c.Checks)
	}
	i := slices.IndexFunc(jobs, func(o *Object) bool { return o.Entry == run.Name })
	if i < 0 {
		return nil
	}
	o, suffix := *jobs[i], "-"+wire.Hash([]byte(releaseID+" "+attempt), hashLength)
	o.Key, o.WantedName = o.Key+suffix, o.WantedName+suffix
	o.Typed = &metav1.ObjectMeta{Name: o.WantedName, Namespace: o.Typed.GetNamespace()}
	o.Body = wire.With(o.Body, structpb.NewStringValue(o.WantedName), "metadata", "name")
	o.Body = wire.With(o.Body, structpb.NewStringValue(attempt), "metadata", "annotations", ledger.AnnotationAttempt)
	return &o
}

func (b *builder) ownCheck(check *v1beta1.CanaryCheck, at *field.Path) batchv1.JobSpec {
	own := check.Job
	job := own.AsJob("check " + check.Name)
	var address []corev1.EnvVar
	for _, o := range b.Canary.Services {
		if service, ok := o.Typed.(*corev1.Service); ok && internalURL(service) != "" && address == nil {
			address = []corev1.EnvVar{{Name: "CANARY_URL", Value: internalURL(service)}}
		}
	}
	job.Env = recipe.WithVariables(address, own.Env)
	job.JobLimits = v1beta1.JobLimits{
		BackoffLimit: cmp.Or(own.BackoffLimit, new(int32(0))), ActiveDeadlineSeconds: cmp.Or(own.ActiveDeadlineSeconds, new(int64(jobCheckSeconds))),
		PodFailurePolicy: endsAt(b.pod.Spec.Containers[0].Name, ExitNoData),
	}
	return withVariablesInOrder(b.jobSpec(job, at.Child("job")), job)
}

// endsAt puts these exit codes in the Job's status, so that nobody need read its pods. An evicted pod is no verdict, and is replaced.
func endsAt(container string, codes ...int32) *batchv1.PodFailurePolicy {
	return &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{
		{
			Action:          batchv1.PodFailurePolicyActionIgnore,
			OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}},
		},
		{
			Action:      batchv1.PodFailurePolicyActionFailJob,
			OnExitCodes: &batchv1.PodFailurePolicyOnExitCodesRequirement{ContainerName: &container, Operator: batchv1.PodFailurePolicyOnExitCodesOpIn, Values: codes},
		},
	}}
}

func (b *builder) queryCheck(named *v1beta1.CanaryCheck, at *field.Path) batchv1.JobSpec {
	check := named.Prometheus
	if b.CheckImage == "" {
		b.refuse(field.Forbidden(at.Child("prometheus"), "the Composition has no image to run it in: ask for checkImage in the step's input, or use a job check"))
	}
	container := corev1.Container{
		Name: QueryContainer, Image: b.CheckImage, Args: []string{"check"}, Env: queryVariables(named),
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		// A namespace with a quota refuses pods without these.
		Resources: corev1.ResourceRequirements{
			Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse("32Mi")},
			Limits:   corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("250m"), corev1.ResourceMemory: resource.MustParse("64Mi")},
		},
		SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		},
	}
	// It asks again after each breach that it tolerates.
	seconds := querySeconds + int64(named.FailureLimit)*int64(named.Period().Seconds())
	spec := batchv1.JobSpec{
		BackoffLimit: new(int32(0)), ActiveDeadlineSeconds: &seconds, PodFailurePolicy: endsAt(container.Name, ExitFailed, ExitNoData),
	}
	own := recipe.Overrides{Process: v1beta1.Process{Resources: check.Resources}, Pod: check.Pod, PodOverrides: check.PodOverrides}
	spec.Template = b.source(b.pod).Tool(container, own, map[string]string{labelCheckOf: recipe.Fit(b.stem, maxName)})
	b.placeTool(&spec.Template)
	pod := &spec.Template.Spec
	pod.RestartPolicy, pod.AutomountServiceAccountToken, pod.EnableServiceLinks = corev1.RestartPolicyNever, new(false), new(false)
	// The image names its user, and OpenShift insists on choosing one itself.
	pod.SecurityContext = &corev1.PodSecurityContext{
		RunAsNonRoot: new(true), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	for _, secret := range slices.Concat(ptr.Deref(b.Spec.ServiceAccount, v1beta1.ServiceAccount{}).ImagePullSecrets, b.CheckImagePullSecrets) {
		if !slices.Contains(pod.ImagePullSecrets, secret) {
			pod.ImagePullSecrets = append(slices.Clip(pod.ImagePullSecrets), secret)
		}
	}
	if check.Pod != nil {
		b.checkDerived(&spec.Template, "a Prometheus check", at.Child("prometheus"))
		b.hardened(spec.Template, "a Prometheus check") // It is hardened already, but an annotation can undo that.
	}
	return spec
}

func queryVariables(named *v1beta1.CanaryCheck) (env []corev1.EnvVar) {
	check, limit := named.Prometheus, ""
	if named.FailureLimit > 0 {
		limit = strconv.Itoa(int(named.FailureLimit))
	}
	for _, v := range [][2]string{
		{"CHECK_ADDRESS", check.Address}, {"CHECK_QUERY", check.Query}, {"CHECK_MIN", check.Min}, {"CHECK_MAX", check.Max}, {"CHECK_TENANT", check.Tenant},
		{"CHECK_INTERVAL", named.Interval}, {"CHECK_FAILURE_LIMIT", limit},
	} {
		if v[1] != "" {
			env = append(env, corev1.EnvVar{Name: v[0], Value: strings.ReplaceAll(v[1], "$", "$$")}) // The kubelet would expand $(NAME).
		}
	}
	if check.SecretName == "" {
		return env
	}
	for _, v := range [][2]string{{"CHECK_TOKEN", "token"}, {"CHECK_USERNAME", "username"}, {"CHECK_PASSWORD", "password"}, {"CHECK_CA", "ca.crt"}} {
		env = append(env, corev1.EnvVar{Name: v[0], ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{
			LocalObjectReference: corev1.LocalObjectReference{Name: check.SecretName}, Key: v[1], Optional: new(true),
		}}})
	}
	return env
}

// IsQuery reports whether a check's Job runs a Prometheus query.
func IsQuery(job *structpb.Struct) bool {
	return wire.Has(job, "spec", "template", "metadata", "labels", labelCheckOf)
}

// KeepsAsking reports whether a check's Job runs a query until it fails.
func KeepsAsking(job *structpb.Struct) bool {
	return IsQuery(job) && ledger.IsWatch(wire.Annotation(job, ledger.AnnotationAttempt))
}
