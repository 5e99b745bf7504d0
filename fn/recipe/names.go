package recipe

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// LabelJobOf marks the pods of an App's jobs, job checks and one-off commands. The App's egress rules select by it.
const LabelJobOf = v1beta1.Group + "/job-of"

// JobMarks returns that label for the workload with a name.
func JobMarks(workload string) map[string]string {
	return map[string]string{LabelJobOf: Fit(workload, validation.LabelValueMaxLength)}
}

// Fit shortens a name that is too long. Different names stay different.
func Fit(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	return Marked(name, name, limit)
}

// Marked ends an altered name with the hash of the original.
func Marked(altered, original string, limit int) string {
	suffix := "-" + hash(original)
	return strings.TrimRight(altered[:min(len(altered), limit-len(suffix))], "-.") + suffix
}

// hash is stored in users' clusters. A change to it replaces or restarts their workloads.
func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:4])
}
