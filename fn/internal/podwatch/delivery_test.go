package podwatch_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const alerting = "emailAddress: ops@example.com, secretName: alerts"

// sending is a world whose first Job runs.
func sending(t *testing.T) *world {
	t.Helper()
	w := newWorld(t, alerting)
	w.see(w.crashing("a", 2, 0))
	w.wantCondition(delivered, "True Delivering")
	return w
}

func (w *world) deliveryPod(containers string) *structpb.Struct {
	labels := w.created[len(w.created)-1].Spec.Template.Labels
	return wire.With(w.pod("delivery", "containerStatuses: ["+containers+"]"), wire.EncodeValue(labels), "metadata", "labels")
}

func TestObstacles(t *testing.T) {
	for name, tc := range map[string]struct {
		reason, spec, input, want string
		channels                  []string
	}{
		"NoRecipient": {reason: "Events and status need no Secret.", want: "True NoRecipient"},
		"NoSecret":    {reason: "An address without a Secret is a condition, not an error.", spec: "emailAddress: ops@example.com", want: "False NoSecret"},
		"NoImage":     {reason: "A Composition may lack the image.", spec: alerting, input: `image: ""`, want: "False NoImage"},
		"WebhookOnly": {reason: "A webhook needs no address.", spec: "secretName: alerts", want: "True Delivering", channels: []string{"webhook"}},
		"Both":        {reason: "Each channel is retried by itself.", spec: alerting, want: "True Delivering", channels: []string{"email", "webhook"}},
		"HeaderInAddress": {
			reason: "A bad address stops the emails only.", spec: `secretName: alerts, emailAddress: "a@example.com\r\nBcc: b@example.com"`,
			want: "False InvalidAddress", channels: []string{"webhook"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, tc.spec)
			if tc.input != "" {
				w.setInput(tc.input)
			}
			w.see(w.crashing("a", 2, 0))
			w.wantCondition(delivered, tc.want)
			w.wantCondition(stable, "False PodsRestarting")
			var channels []string
			for _, job := range w.created {
				for _, c := range job.Spec.Template.Spec.Containers {
					channels = append(channels, c.Name)
				}
			}
			same(t, tc.reason, tc.channels, channels)
			same(t, "Nothing piles up for later.", nil, w.status().Pending)
		})
	}
}

func TestTheJob(t *testing.T) {
	w := newWorld(t, alerting)
	w.setInput("image: mirror.example.com/f:v2, imagePullSecrets: [{name: pull}], podLabels: {mesh: none}")
	w.xr = w.set(w.xr, "1st."+strings.Repeat("a", 59), "metadata", "name")
	w.see(w.crashing("$(HOME)", 2, 0))

	job := w.created[0]
	pod := job.Spec.Template.Spec
	same(t, "The name is copied into a label.", nil, validation.IsDNS1123Label(job.Name))
	same(t, "It stays in the namespace.", "team-a", job.Namespace)
	same(t, "It has no token.", new(false), pod.AutomountServiceAccountToken)
	same(t, "The input sets the pull secrets.", []corev1.LocalObjectReference{{Name: "pull"}}, pod.ImagePullSecrets)
	same(t, "The input adds labels.", map[string]string{"mesh": "none", v1beta1.Group + "/delivery": job.Name}, job.Spec.Template.Labels)
	same(t, "The input sets the image.", "mirror.example.com/f:v2", pod.Containers[0].Image)
	same(t, "Only the fixed keys are mounted.", len(v1beta1.AlertSecretKeys()), len(pod.Volumes[0].Secret.Items))
	same(t, "Names stay text.", []string{
		"notify", "email", "--to=ops@example.com", "--subject=PodWatcher team-a/" + wire.Name(w.xr) + ": 1 restart alert",
		"--text=2026-01-15T12:00:00Z " + alert("$$(HOME)", 2) + " Container 'app' exited with code 1 (Error).",
	}, pod.Containers[0].Args)
}

func TestDeliveriesAreRateLimitedAndBatched(t *testing.T) {
	w := sending(t)
	w.endJobs("Complete")
	w.settle()
	w.wantCondition(delivered, "True Delivered")
	same(t, "A finished Job is removed.", 0, len(w.jobs))

	w.see(w.crashing("a", 3, 0))
	w.see(w.crashing("a", 4, 0))
	w.wait(57 * time.Second)
	same(t, "The next Job waits for the interval.", 1, len(w.created))
	same(t, "The function is called when it ends.", 3*time.Second, w.run().GetMeta().GetTtl().AsDuration())
	w.wait(3 * time.Second)
	same(t, "What arose meanwhile goes out together.", 2, len(w.created))
	same(t, "Each count is delivered once.", []string{alert("a", 2), alert("a", 3), alert("a", 4)}, w.delivered())
}

func TestARunningJobIsLeftAsItIs(t *testing.T) {
	w := sending(t)
	jobs := maps.Clone(w.jobs)
	w.setInput("image: example.com/function:v2")
	for _, spec := range []string{"emailAddress: dev@example.com, secretName: other", "window: 1s", ""} {
		w.setSpec(spec)
		w.see(w.crashing("a", 3, 0))
		w.wait(2 * time.Minute)
		if !maps.Equal(jobs, w.jobs) {
			t.Fatalf("the spec {%s} replaced or removed the Job", spec)
		}
	}
}

func TestTheRuntimeIsNotQuoted(t *testing.T) {
	w := sending(t)
	w.see(w.objects[0], w.deliveryPod(`{name: email, state: {terminated: {exitCode: 128, reason: StartError, message: "can't contain null: PASSWORD=x"}}}`))
	w.wantCondition(delivered, "False DeliveryRetrying: Job "+w.created[0].Name+" is retrying: its container cannot start: a variable holds a NUL byte")
}

func TestAFailureShowsUntilASuccess(t *testing.T) {
	w := sending(t)
	pod, job := w.objects[0], w.created[0].Name
	w.see(pod, w.deliveryPod(`{name: email, state: {terminated: {exitCode: 0}}},
      {name: webhook, restartCount: 3, state: {waiting: {}}, lastState: {terminated: {exitCode: 1, message: "it answered\n500\n"}}}`))
	retrying := "Job " + job + " is retrying: it answered 500"
	w.wantCondition(delivered, "False DeliveryRetrying: "+retrying)

	w.endJobs("Failed")
	w.see(pod)
	failed := "Job " + job + " gave up: it answered 500"
	w.wantCondition(delivered, "False DeliveryFailed: "+failed)

	w.see(w.crashing("a", 3, 0))
	w.wait(time.Minute)
	w.wantCondition(delivered, "False DeliveryFailed")
	w.endJobs("Complete")
	w.settle()
	w.wantCondition(delivered, "True Delivered")
	same(t, "Each change is one event.", []string{alert("a", 2), retrying, failed, alert("a", 3)}, w.events)
}

func TestFailuresNameTheirCause(t *testing.T) {
	for want, provoke := range map[string]func(*world){
		"DeliveryRetrying: Job %s is retrying: cannot pull the image example.com/function:v1": func(w *world) {
			w.objects = append(w.objects, w.deliveryPod("{name: email, state: {waiting: {reason: ImagePullBackOff}}}"))
		},
		"DeliveryRetrying: Job %s is retrying: container email exited with code 137": func(w *world) {
			w.objects = append(w.objects, w.deliveryPod("{name: email, state: {terminated: {exitCode: 137}}}"))
		},
		"DeliveryFailed: Job %s gave up: Job has ended":                          func(w *world) { w.endJobs("Failed") },
		"DeliveryFailed: Job %s gave up: the Job was deleted before it finished": func(w *world) { clear(w.jobs) },
	} {
		w := sending(t)
		provoke(w)
		w.settle()
		w.wantCondition(delivered, "False "+fmt.Sprintf(want, w.created[0].Name))
	}
}

func TestAnotherOwnersJobIsNotTakenOver(t *testing.T) {
	name := sending(t).created[0].Name
	w := newWorld(t, alerting)
	pod := w.crashing("a", 2, 0)
	w.see(pod, parse(t, "{kind: Job, metadata: {name: %s, namespace: team-a}}", name))
	w.wantCondition(delivered, "False NameConflict")
	same(t, "Nothing is composed.", 0, len(w.created))
	w.see(pod)
	same(t, "The alert waited.", []string{alert("a", 2)}, w.delivered())
}

func TestALostStatusRepeatsNoLogLineAndNoDelivery(t *testing.T) {
	w := newWorld(t, alerting)
	w.objects = append(w.objects, w.crashing("a", 2, 0))
	for range 3 {
		w.storeJobs(w.run().GetDesired().GetResources())
	}
	w.endJobs("Complete")
	w.settle()
	w.wait(time.Hour)
	same(t, "The log has the line once.", []string{alert("a", 2)}, w.logged)
	same(t, "One Job carried it.", []string{alert("a", 2)}, w.delivered())
}
