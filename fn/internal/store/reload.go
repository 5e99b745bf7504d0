package store

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

// neverSeen is the digest of a source that has not existed yet.
const neverSeen = "-"

// Reload takes note of the sources' data, by Kind/name. A missing source is nil,
// and keeps its last digest. Pods roll only when a known digest changes: adding
// or removing a source, or adopting a workload, does not restart it.
func Reload(s *ledger.Marks, sources map[string]*structpb.Struct, creating bool) {
	known := map[string]string{}
	for entry := range strings.FieldsSeq(s.Digests) {
		name, digest, _ := strings.Cut(entry, "=")
		known[name] = digest
	}
	changed := creating && len(sources) > 0 && len(known) == 0
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		digest, wasKnown := known[name]
		if source := sources[name]; source != nil {
			next := digestOf(source)
			changed, digest = changed || wasKnown && next != digest, next
		} else if !wasKnown {
			digest = neverSeen
		}
		entries = append(entries, name+"="+digest)
	}
	s.Digests = strings.Join(entries, " ")
	if changed {
		// Include the old mark. Otherwise data that returns to an old value, after a source was added, could leave the mark unchanged.
		s.Reloaded = wire.Hash([]byte(s.Reloaded+s.Digests), hashLength)
	}
}

// digestOf is keyed by the source's UID, so that those who may read only the workload cannot test guesses against it.
func digestOf(source *structpb.Struct) string {
	mac := hmac.New(sha256.New, []byte(wire.String(source, "metadata", "uid")))
	for _, name := range []string{"data", "binaryData", "stringData"} {
		mac.Write(wire.JSON(wire.Object(source, name)))
	}
	return hex.EncodeToString(mac.Sum(nil))[:hashLength]
}
