package podwatch

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// labelDelivery marks a delivery pod with its Job's name. No PodWatcher watches such a pod.
	labelDelivery   = v1beta1.Group + "/delivery"
	annotationOrder = v1beta1.Group + "/delivery-order"

	secretVolume = "secret"
	secretDir    = "/etc/notify" //nolint:gosec // A path, not a credential.

	retries         = 6
	deadlineSeconds = 300
	// cleanUpSeconds only matters for a Job that Crossplane has lost track of.
	cleanUpSeconds = 24 * 60 * 60
)

// An order is all that a Job is built from. The Job carries it, because its
// pod template cannot change when the spec or the input does.
type order struct {
	Batch            v1beta1.AlertBatch            `json:"batch"`
	To               string                        `json:"to,omitempty"`
	SecretName       string                        `json:"secretName"`
	Image            string                        `json:"image"`
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
	PodLabels        map[string]string             `json:"podLabels,omitempty"`
	PodAnnotations   map[string]string             `json:"podAnnotations,omitempty"`
	// User is nil in a new order: the image names its user, and OpenShift insists on choosing one itself.
	User *int64 `json:"-"`
}

func (w *Watcher) newOrder() order {
	o := order{
		Batch: w.pending(), SecretName: w.Spec.SecretName, Image: w.Input.Image,
		PodLabels: w.Input.PodLabels, PodAnnotations: w.Input.PodAnnotations,
	}
	o.ImagePullSecrets = append(o.ImagePullSecrets, w.Input.ImagePullSecrets...)
	if isAddress(w.Spec.EmailAddress) {
		o.To = w.Spec.EmailAddress
	}
	return o
}

func (w *Watcher) orderOf(job *structpb.Struct) order {
	var o order
	if err := json.Unmarshal([]byte(wire.Annotation(job, annotationOrder)), &o); err != nil {
		return w.newOrder()
	}
	wire.Read(wire.Get(job, "spec", "template", "spec", "securityContext", "runAsUser"), &o.User)
	return o
}

// jobName is a DNS label that no other PodWatcher, or delivery, shares.
func (w *Watcher) jobName(number int64) string {
	xr := w.Call.Composite()
	hash := wire.Hash(fmt.Appendf(nil, "%s/%s/%s/%d", wire.String(xr, "metadata", "uid"), wire.String(xr, "apiVersion"), wire.Name(xr), number), 10)
	return fmt.Sprintf("%.40s-alert-%s", strings.ReplaceAll(w.Call.Owner().Name, ".", "-"), hash)
}

func (w *Watcher) job(number int64, o order) *batchv1.Job {
	name := w.jobName(number)
	record, _ := json.Marshal(o) //nolint:errchkjson // Text, numbers and times only.
	labels := map[string]string{}
	maps.Copy(labels, o.PodLabels)
	labels[labelDelivery] = name
	return &batchv1.Job{
		TypeMeta:   metav1.TypeMeta{APIVersion: "batch/v1", Kind: "Job"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: w.Namespace, Annotations: map[string]string{annotationOrder: string(record)}},
		Spec: batchv1.JobSpec{
			BackoffLimit:            new(int32(retries)),
			ActiveDeadlineSeconds:   new(int64(deadlineSeconds)),
			TTLSecondsAfterFinished: new(int32(cleanUpSeconds)),
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels, Annotations: o.PodAnnotations},
				Spec:       w.podSpec(o),
			},
		},
	}
}

// podSpec has a container for each channel, and restarts them in place: a
// retry of the webhook must not send the email again.
func (w *Watcher) podSpec(o order) corev1.PodSpec {
	message := []string{"--subject=" + subject(o.Batch, w.Namespace, w.Call.Owner().Name), "--text=" + body(o.Batch, w.Namespace)}
	containers := []corev1.Container{notifier(o.Image, "webhook", message...)}
	if o.To != "" {
		// Only the Job can see whether the Secret also has a webhook.
		containers = []corev1.Container{
			notifier(o.Image, "email", append([]string{"--to=" + o.To}, message...)...),
			notifier(o.Image, "webhook", append([]string{"--optional"}, message...)...),
		}
	}
	// Optional, so that a missing Secret or key is notify's clear error and not a pod that never starts.
	secret := &corev1.SecretVolumeSource{SecretName: o.SecretName, Optional: new(true)}
	for _, key := range v1beta1.AlertSecretKeys() {
		secret.Items = append(secret.Items, corev1.KeyToPath{Key: key, Path: key})
	}
	return corev1.PodSpec{
		RestartPolicy:                corev1.RestartPolicyOnFailure,
		AutomountServiceAccountToken: new(false),
		EnableServiceLinks:           new(false),
		ImagePullSecrets:             o.ImagePullSecrets,
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: o.User, RunAsGroup: o.User,
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		Volumes:    []corev1.Volume{{Name: secretVolume, VolumeSource: corev1.VolumeSource{Secret: secret}}},
		Containers: containers,
	}
}

func notifier(image, channel string, flags ...string) corev1.Container {
	args := []string{"notify", channel}
	for _, flag := range flags {
		// The kubelet would expand $(NAME).
		args = append(args, strings.ReplaceAll(flag, "$", "$$"))
	}
	return corev1.Container{
		Name: channel, Image: image, Args: args,
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		VolumeMounts:             []corev1.VolumeMount{{Name: secretVolume, MountPath: secretDir, ReadOnly: true}},
		// A namespace with a quota refuses pods without these.
		Resources: corev1.ResourceRequirements{
			Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse("32Mi")},
			Limits:   corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("250m"), corev1.ResourceMemory: resource.MustParse("64Mi")},
		},
		SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
			Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		},
	}
}
