package release

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/function-workload/function-workload/fn/ledger"
)

// Sources are what a release names in reloadOn.
type Sources struct {
	// Digests are by Kind/name. That of a missing source is empty.
	Digests map[string]string
	// FirstUse is true if the workload does not exist yet.
	FirstUse bool
}

// neverSeen is the digest of a source that has not existed yet.
const neverSeen = "-"

// noteReload rolls the pods only when a known digest changes: adding or removing
// a source, or adopting a workload, does not restart it. A missing source keeps its last digest.
func noteReload(marks *ledger.Marks, sources *Sources) {
	if sources == nil {
		return
	}
	known := map[string]string{}
	for entry := range strings.FieldsSeq(marks.Digests) {
		name, digest, _ := strings.Cut(entry, "=")
		known[name] = digest
	}
	changed := sources.FirstUse && len(known) == 0
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(sources.Digests)) {
		digest := cmp.Or(sources.Digests[name], known[name], neverSeen)
		if last, wasKnown := known[name]; wasKnown && digest != last {
			changed = true
		}
		entries = append(entries, name+"="+digest)
	}
	if marks.Digests = strings.Join(entries, " "); changed {
		// Include the old mark. Otherwise data that returns to an old value, after a source was added, could leave the mark unchanged.
		marks.Reloaded = markOf(marks.Reloaded + marks.Digests)
	}
}

// markOf is what a restart or reload puts on the pods.
func markOf(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }
