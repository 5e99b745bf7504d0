// Package startfailure says why a container cannot start, without quoting the kubelet or the runtime.
// Their messages hold the container's expanded command and variables, and so the values of its Secrets.
package startfailure

import (
	"regexp"
	"strings"
)

// causes are looked for in a message in this order. Each is told by our own text alone.
var causes = []struct{ words, text string }{
	{"executable file not found", "executable file not found in $PATH"},
	{"nul byte", "a variable holds a NUL byte"},
	{"contain null", "a variable holds a NUL byte"},
	{"invalid environment", "a variable is invalid, as when its value holds a NUL byte"},
	{"invalid utf-8", "a variable holds invalid UTF-8"},
	{"will run as root", "it has runAsNonRoot, and its image will run as root"},
	{"non-numeric user", "it has runAsNonRoot, and its image has a non-numeric user"},
	{"breaks non-root policy", "its runAsUser contradicts runAsNonRoot"},
	{"no command specified", "neither it nor its image has a command"},
	{"exec format error", "exec format error"},
	{"argument list too long", "its arguments and variables are too long"},
	{"memory limit", "its memory limit is too low"},
	{"subpath", "the subPath of a mount cannot be used"},
	{"read-only file system", "read-only file system"},
	{"permission denied", "permission denied"},
	{"operation not permitted", "operation not permitted"},
	{"is a directory", "a path is a directory"},
	{"not a directory", "a path is not a directory"},
	{"no such file or directory", "no such file or directory"},
}

const unknown = "the container runtime refuses it"

// missing is the whole of the kubelet's message about a Secret, a ConfigMap or a key. It has only names.
const missing = `(?:secret|configmap) "[a-z0-9.-]+" not found|couldn't find key [\w.-]+ in (?:Secret|ConfigMap) [a-z0-9-]+/[a-z0-9.-]*[a-z0-9]`

var isMissing = regexp.MustCompile(`^(?:` + missing + `)$`)

// Is reports whether the reason of a container's end says that it never ran. The message is then the runtime's.
func Is(reason string) bool { return reason == "StartError" || reason == "ContainerCannotRun" }

// IsMissingConfig reports whether a message says no more than which Secret, ConfigMap or key is missing.
func IsMissingConfig(message string) bool { return isMissing.MatchString(message) }

// Explain returns what may be stored and shown in place of a message.
func Explain(message string) string {
	if IsMissingConfig(message) {
		return message
	}
	message = strings.ToLower(message)
	for _, cause := range causes {
		if strings.Contains(message, cause.words) {
			return cause.text
		}
	}
	return unknown
}

// quoted finds the diagnoses in which earlier versions quoted a message. The advice after it may have been cut off.
var quoted = regexp.MustCompile(`(?s)(container "[^"]*" (?:cannot start \(exit code -?\d+\)|cannot be created|lacks its configuration): )(.*?)` +
	`(\. Check its command and mounts|\. Check its image and security context|\. Create it in namespace [a-z0-9-]+, or correct the reference|)` +
	`(: see kubectl logs -n \S+ job/\S+|\. See kubectl describe pods -n \S+ -l \S+|)$`)

// Clean takes such a message out of a stored diagnosis.
func Clean(diagnosis string) string {
	if !strings.Contains(diagnosis, `container "`) {
		return diagnosis
	}
	match := quoted.FindStringSubmatchIndex(diagnosis)
	if match == nil {
		return diagnosis
	}
	before, message, after := diagnosis[:match[4]], diagnosis[match[4]:match[5]], diagnosis[match[5]:]
	if isOurs(message) {
		return diagnosis
	}
	return before + Explain(message) + after
}

func isOurs(message string) bool {
	for _, cause := range causes {
		if message == cause.text {
			return true
		}
	}
	return message == unknown
}
