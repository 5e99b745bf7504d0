package kinds

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for key, want := range map[Key][2]string{
		"workload":                  {"workload", ""},
		"service-account":           {"service-account", ""},
		"process-mail-out":          {"process", "mail-out"},
		"job-db-migrate-0a1b":       {"job", "db-migrate"},
		"ledger-0a1b":               {"ledger", ""},
		"canary-check-errors-0a1b":  {"canary-check", "errors"},
		"autoscaler-process-worker": {"autoscaler", "process-worker"},
		"something-new":             {"something-new", ""},
	} {
		if stem, entry := key.Split(); [2]string{stem, entry} != want {
			t.Errorf("%s: got %q and %q, want %q", key, stem, entry, want)
		}
	}
}

func TestImageTag(t *testing.T) {
	digest := "@sha256:" + strings.Repeat("0", 64)
	for image, want := range map[string]string{
		"web": "latest", "web:2": "2", "localhost:5000/web": "latest", "localhost:5000/web:2": "2",
		"web" + digest: "", "web:latest" + digest: "latest", "Not An Image": "",
	} {
		if got := ImageTag(image); got != want {
			t.Errorf("%s: got %q, want %q", image, got, want)
		}
	}
}
