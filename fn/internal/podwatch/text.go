package podwatch

import (
	"fmt"
	"strings"
	"time"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// headline is the event and log line. People's log filters match on its exact words.
func headline(r v1beta1.ContainerRestart, namespace string) string {
	return fmt.Sprintf("Pod '%s' in namespace '%s' has restarted %d times!", r.Pod, namespace, r.RestartCount)
}

func describe(r v1beta1.ContainerRestart, namespace string) string {
	text := headline(r, namespace) + " Container '" + r.Container + "'"
	if r.ExitCode == nil {
		return text + " stopped for an unknown reason."
	}
	text += fmt.Sprintf(" exited with code %d", *r.ExitCode)
	if r.Reason != "" {
		text += " (" + r.Reason + ")"
	}
	return text + "."
}

func subject(batch v1beta1.AlertBatch, namespace, watcher string) string {
	alerts := "1 restart alert"
	if n := len(batch.Alerts) + int(batch.More); n != 1 {
		alerts = fmt.Sprintf("%d restart alerts", n)
	}
	return fmt.Sprintf("PodWatcher %s/%s: %s", namespace, watcher, alerts)
}

func body(batch v1beta1.AlertBatch, namespace string) string {
	lines := make([]string, 0, len(batch.Alerts)+1)
	for _, r := range batch.Alerts {
		text := describe(r, namespace)
		if r.Time != nil {
			text = r.Time.UTC().Format(time.RFC3339) + " " + text
		}
		lines = append(lines, text)
	}
	if batch.More > 0 {
		lines = append(lines, fmt.Sprintf("And %d more: see the PodWatcher's status.", batch.More))
	}
	return strings.Join(lines, "\n")
}
