package kinds

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// AnnotationKey is where Crossplane notes a composed object's resource key.
	AnnotationKey = "crossplane.io/composition-resource-name"
	// AnnotationStep marks a composed object with the resource key of its step's workload.
	AnnotationStep = v1beta1.Group + "/step"
)

// A Key is a resource key without the name of its step.
type Key string

// KeyIn takes the name of a step, which may be empty, off a resource key. Another step's key gives "".
func KeyIn(step, resourceKey string) Key {
	if step == "" {
		return Key(resourceKey)
	}
	if rest, ours := strings.CutPrefix(resourceKey, step+"-"); ours {
		return Key(rest)
	}
	return ""
}

// KeyOf reads the annotations of a composed object. ok is false unless a Workload step has composed it.
func KeyOf(annotations map[string]string) (step string, key Key, ok bool) {
	prefix, ok := strings.CutSuffix(annotations[AnnotationStep], "workload")
	step = strings.TrimSuffix(prefix, "-")
	return step, KeyIn(step, annotations[AnnotationKey]), ok
}

// Is reports whether the key is a stem, or starts with it.
func (k Key) Is(stem string) bool {
	rest, ok := strings.CutPrefix(string(k), stem)
	return ok && (rest == "" || rest[0] == '-')
}

// Split returns the longest stem that a kind has for the key, and the name of the spec's entry that follows it, without a hash.
// A key of no known kind is its own stem.
func (k Key) Split() (stem, entry string) {
	for _, kind := range append(slices.Clip(All), Other) {
		for _, known := range kind.Keys {
			if k.Is(known) && len(known) > len(stem) {
				stem = known
			}
		}
	}
	stem = cmp.Or(stem, string(k))
	entry = strings.TrimPrefix(string(k)[len(stem):], "-")
	if k.IsVersioned() {
		entry = entry[:max(0, strings.LastIndex(entry, "-"))]
	}
	return stem, entry
}

// IsKnown reports whether a Workload step could have the key.
func (k Key) IsKnown() bool {
	return Other.HasKey(k) || slices.ContainsFunc(All, func(kind *Kind) bool { return kind.HasKey(k) })
}

// IsVersioned reports whether a change makes a new object, whose key ends with another hash.
func (k Key) IsVersioned() bool { return Job.HasKey(k) || ConfigMap.HasKey(k) }

// IsWorkload reports whether the key is that of the App's own workload.
func (k Key) IsWorkload() bool { return k == "workload" }

// IsProcess reports whether the key is that of a process's Deployment.
func (k Key) IsProcess() bool { return k.Is("process") }

// IsLedger reports whether the key is that of a ledger's ConfigMap.
func (k Key) IsLedger() bool { return k.Is("ledger") }

// IsCanary reports whether the key is that of one of a canary's objects.
func (k Key) IsCanary() bool { return k.Is("canary") }

// Process returns the key of the process whose Service, autoscaler, budget, policy or monitor has this key, or "".
func (k Key) Process() Key {
	for _, kind := range []*Kind{Service, Autoscaler, DisruptionBudget, NetworkPolicy, PodMonitor} {
		if rest, ok := strings.CutPrefix(string(k), kind.Keys[0]+"-"); ok && Key(rest).IsProcess() {
			return Key(rest)
		}
	}
	return ""
}

// HasKey reports whether an object of the kind can have a key.
func (k *Kind) HasKey(key Key) bool { return slices.ContainsFunc(k.Keys, key.Is) }
