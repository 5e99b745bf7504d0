package health

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

// Refused reports whether Crossplane, when it last applied this generation of
// the composite, says that the API server refused the resource with this key.
func Refused(c *call.Call, key string) bool {
	message := syncError(c)
	if message == "" {
		return false
	}
	keys, _ := unsynced(message)
	err := LastApplyError(c)
	return slices.Contains(keys, key) || err != nil && err.Key == key
}

// mayBeRefused also counts a key that could be among those left off the list.
func mayBeRefused(c *call.Call, key string) bool {
	keys, more := unsynced(syncError(c))
	return Refused(c, key) || more && key > keys[len(keys)-1]
}

// An ApplyError is an answer of the API server, other than "invalid", at which Crossplane gave up a reconcile.
type ApplyError struct{ Key, Answer string }

var (
	applyError = regexp.MustCompile(`(?s)cannot apply composed resource "([^"]+)": (.*)`)
	// Trouble in reaching the API server is no verdict on the object, unless a webhook is what cannot be reached.
	// Each phrase has a space in it, which no name can have.
	passingError = regexp.MustCompile(`(?i)i/o timeout|handshake timeout|timeout: |timeout exceeded|timed out|deadline exceeded|try again|etcdserver: |` +
		`connection (refused|reset|lost|closed)|closed (network|idle) connection|broken pipe|no route to host|dial tcp|(: |unexpected )EOF\b|` +
		`context canceled|shutting down|being terminated`)
	verdictWords = regexp.MustCompile(`(admission|calling) webhook|denied (the )?request|(exceeded|failed) quota|not declared`)
	// Crossplane appends the rights that it lacks, but asks about a kind's last subresource, which it never needs.
	needlessRights = regexp.MustCompile(`,? system:serviceaccount:\S+ is not allowed to \[[^]]*\] resource \w+/.*`)
)

// LastApplyError returns what stopped the last reconcile of this generation, or nil.
func LastApplyError(c *call.Call) *ApplyError {
	match := applyError.FindStringSubmatch(needlessRights.ReplaceAllString(syncError(c), ""))
	if match == nil || passingError.MatchString(match[2]) && !verdictWords.MatchString(match[2]) {
		return nil
	}
	return &ApplyError{Key: match[1], Answer: shorten(quotaInUse.ReplaceAllString(match[2], ","))}
}

// ApplyFailed reports whether the last reconcile got as far as applying an object, and stopped there.
func ApplyFailed(c *call.Call) bool {
	return applyError.MatchString(wire.String(wire.Condition(c.Composite(), "Synced"), "message"))
}

// FetchFailed reports whether the last reconcile stopped because Crossplane could not read one of some kinds that a step required.
func FetchFailed(c *call.Call, kinds ...string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return strings.Contains(syncError(c), "fetching resources for "+kind+"/") })
}

// Edited reports whether the composite has changed since Crossplane last reported on it.
func Edited(c *call.Call) bool {
	return outdated(wire.Condition(c.Composite(), "Synced"), c.Composite())
}

func syncError(c *call.Call) string {
	synced := wire.Condition(c.Composite(), "Synced")
	if !isFalse(synced) || outdated(synced, c.Composite()) {
		return ""
	}
	return wire.String(synced, "message")
}

// unsynced reads Crossplane's sorted list: "a, b", "a, b, and c" or "a, b, c, and 2 more".
func unsynced(message string) (keys []string, more bool) {
	text, ok := strings.CutPrefix(message, "Unsynced resources: ")
	if !ok {
		return nil, false
	}
	keys = strings.Split(strings.Replace(text, ", and ", ", ", 1), ", ")
	if last := len(keys) - 1; last > 0 && strings.HasSuffix(keys[last], " more") {
		return keys[:last], true
	}
	return keys, false
}

// Refusal points to the answer for an object that the API server found invalid.
func Refusal(c *call.Call) string {
	return "the API server refused it. The reason is in an event of the composite: " + eventsCommand(c)
}

// eventsCommand shows the composite's warnings. Those of a cluster-scoped one are in the namespace default.
func eventsCommand(c *call.Call) string {
	xr := c.Composite()
	return fmt.Sprintf("kubectl events -n %s --for %s/%s --types Warning",
		cmp.Or(wire.String(xr, "metadata", "namespace"), "default"), strings.ToLower(wire.String(xr, "kind")), wire.String(xr, "metadata", "name"))
}

// breakerOpen reports whether Crossplane is dropping this composite's events, its user's edits among them.
func breakerOpen(c *call.Call) bool {
	return isFalse(wire.Condition(c.Composite(), "Responsive"))
}
