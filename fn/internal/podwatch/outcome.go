package podwatch

import (
	"cmp"
	"fmt"
	"net/mail"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/startfailure"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func (w *Watcher) deliveryCondition(conflict string) call.Condition {
	if reason, message := w.obstacle(conflict); reason != "" {
		return call.Condition{Type: v1beta1.ConditionAlertsDelivered, Reason: reason, Message: message}
	}
	return w.outcome()
}

// obstacle names what in the spec, the input or the namespace keeps alerts from going out.
func (w *Watcher) obstacle(conflict string) (reason, message string) {
	switch address := w.Spec.EmailAddress; {
	case address != "" && w.Spec.SecretName == "":
		return v1beta1.ReasonNoSecret,
			"spec.emailAddress is set but no email is sent: set spec.secretName to a Secret of this namespace with the key " + v1beta1.SecretKeySMTPHost
	case w.Spec.SecretName != "" && w.Input.Image == "":
		return v1beta1.ReasonNoImage, "nothing is sent, because the Composition's PodWatch input has no image: set it to the function's own"
	case conflict != "":
		return v1beta1.ReasonNameConflict, fmt.Sprintf("alerts wait, because a Job named %s exists that is not this PodWatcher's: delete it", conflict)
	case address != "" && !isAddress(address):
		return v1beta1.ReasonInvalidAddress, "no email is sent, because spec.emailAddress is not one address, such as ops@example.com"
	}
	return "", ""
}

func isAddress(text string) bool {
	const longest = 254
	_, err := mail.ParseAddress(text)
	return err == nil && len(text) <= longest && !strings.ContainsAny(text, "\r\n")
}

func (w *Watcher) outcome() call.Condition {
	condition := call.Condition{Type: v1beta1.ConditionAlertsDelivered, True: true}
	previous := w.Call.Previous(condition.Type)
	switch d := w.status.Delivery; {
	case w.Spec.SecretName == "":
		condition.Reason, condition.Message = v1beta1.ReasonNoRecipient, "Alerts are events and status only. Set spec.secretName to send them."
	case d == nil && w.status.Pending == nil:
		condition.Reason = v1beta1.ReasonNothingToDeliver
	case d == nil:
		condition.Reason = v1beta1.ReasonDelivering
	case d.State == v1beta1.AlertsDelivered:
		condition.Reason = v1beta1.ReasonDelivered
	case d.State == v1beta1.AlertsFailed:
		condition.True, condition.Reason = false, v1beta1.ReasonDeliveryFailed
		condition.Message = fmt.Sprintf("Job %s gave up: %s", d.Job, d.Message)
	case d.Message != "":
		condition.True, condition.Reason = false, v1beta1.ReasonDeliveryRetrying
		condition.Message = fmt.Sprintf("Job %s is retrying: %s", d.Job, d.Message)
	case previous.Reason == v1beta1.ReasonDeliveryFailed:
		return previous // Only a success clears a failure.
	default:
		condition.Reason = v1beta1.ReasonDelivering
	}
	return condition
}

// podTrouble says why a delivery pod has not succeeded, from its containers' termination messages.
func podTrouble(pods []*structpb.Struct, image string) string {
	if len(pods) == 0 {
		return ""
	}
	var troubles []string
	for _, container := range containerStatuses(pods[0]) {
		switch wire.String(container, "state", "waiting", "reason") {
		case "ErrImagePull", "ImagePullBackOff", "InvalidImageName":
			return clip("cannot pull the image " + image + ": check image and imagePullSecrets in the Composition's PodWatch input")
		}
		end := cmp.Or(wire.Object(container, "state", "terminated"), wire.Object(container, "lastState", "terminated"))
		if code := wire.Int(end, "exitCode"); code != 0 {
			said := wire.String(end, "message")
			if startfailure.Is(wire.String(end, "reason")) {
				said = "its container cannot start: " + startfailure.Explain(said)
			}
			troubles = append(troubles, cmp.Or(clip(said),
				fmt.Sprintf("container %s exited with code %d", wire.String(container, "name"), code)))
		}
	}
	return strings.Join(troubles, "; ")
}

// clip makes one short line of another program's text.
func clip(text string) string {
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(text), " "))
}
