package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
)

// machinery lists the fields of a spec that Crossplane owns, and that differ between a claim and its composite.
var machinery = []string{
	"crossplane", "claimRef", "resourceRef", "resourceRefs", "compositeDeletePolicy", "writeConnectionSecretToRef",
	"compositionRef", "compositionSelector", "compositionRevisionRef", "compositionRevisionSelector", "compositionUpdatePolicy",
}

// IsMachinery reports whether a field of a spec is Crossplane's own.
func IsMachinery(name string) bool { return slices.Contains(machinery, name) }

// SpecDigest is the same for the spec of a claim and that of its composite. In status.observedSpec
// it tells which edit the status describes, which a claim's generation cannot.
func SpecDigest(spec map[string]any) string {
	spec = maps.Clone(spec)
	for _, name := range machinery {
		delete(spec, name)
	}
	text, _ := json.Marshal(spec) // It was read from JSON.
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}
