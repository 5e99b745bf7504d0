package ledger

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/kinds"
)

// The ledger is stored twice, on the workload and in a ConfigMap, so that it survives the loss of either.
//
// Whoever may write the workload can run any pod already, so that copy is trusted. Others may write
// ConfigMaps. So the ConfigMap's name ends in a seal, and its copy counts only while the workload's is missing
// or of an earlier epoch. A name cannot be edited, and Crossplane shows us only the names that we have composed.

// Seal changes with the specs that the ledger refers to, with the release that runs, and with every command.
// Only a ledger of format 2, which has no epoch, needs the composite's UID.
func (l *Ledger) Seal(compositeUID string) string {
	digests := strings.Join(slices.Sorted(slices.Values(l.Digests())), " ")
	text := []byte(compositeUID + " " + digests)
	if l.Epoch != 0 {
		sealed := Ledger{Epoch: l.Epoch, Running: l.Running, Handled: l.Handled, Retries: l.Retries, Marks: l.Marks, JobsStopped: l.JobsStopped}
		for _, r := range l.Releases {
			entry := Release{Number: r.Number, ID: r.ID, Record: r.Record, SkipsSteps: r.SkipsSteps, Aborted: r.Outcome == OutcomeRolledBack}
			if l.Running == 0 { // No workload has the other copy yet.
				entry.JobsDone = r.JobsDone
			}
			sealed.Releases = append(sealed.Releases, entry)
		}
		text, _ = json.Marshal(sealed) // It holds nothing that JSON cannot.
		text = append(text, digests...)
	}
	return fmt.Sprintf("%.10x", sha256.Sum256(text))
}

// FromConfigMap reads the copy in a ConfigMap. It returns nil unless the name has the right seal.
func FromConfigMap(name, text, compositeUID string) *Ledger {
	l := Parse(text)
	if l == nil || !strings.HasSuffix(name, "-ledger-"+l.Seal(compositeUID)) {
		return nil
	}
	return l
}

// Newest returns the copy that counts. Either may be nil.
func Newest(onWorkload, inConfigMap *Ledger) *Ledger {
	if onWorkload == nil || inConfigMap != nil && inConfigMap.Epoch > onWorkload.Epoch {
		return inConfigMap
	}
	return onWorkload
}

// OfSteps returns the ledger of each Workload step that keeps one among a composite's objects.
func OfSteps(objects []*unstructured.Unstructured) map[string]*Ledger {
	byStep := map[string]*Ledger{}
	for _, fromWorkload := range []bool{true, false} {
		for _, object := range objects {
			var found *Ledger
			step, key, ours := kinds.KeyOf(object.GetAnnotations())
			if ours && fromWorkload && key.IsWorkload() {
				found = Parse(object.GetAnnotations()[Annotation])
			} else if ours && !fromWorkload && key.IsLedger() {
				text, _, _ := unstructured.NestedString(object.Object, "data", DataKey)
				found = FromConfigMap(object.GetName(), text, string(ptr.Deref(metav1.GetControllerOf(object), metav1.OwnerReference{}).UID))
			}
			if found != nil {
				byStep[step] = Newest(byStep[step], found)
			}
		}
	}
	return byStep
}

// Digests lists the specs and config that the ledger refers to, the most needed first.
func (l *Ledger) Digests() (all []string) {
	add := func(digest string) {
		if digest != "" && !slices.Contains(all, digest) {
			all = append(all, digest)
		}
	}
	addConfig := func(r *Release) {
		for _, key := range slices.Sorted(maps.Keys(r.Config)) {
			add(r.Config[key])
		}
	}
	// The ConfigMaps of these are kept too, so their specs matter more than their config.
	needed := slices.DeleteFunc(append(l.InPlay(), l.RollbackTarget(), l.Latest()), func(r *Release) bool { return r == nil })
	for _, r := range needed {
		add(r.Record)
	}
	for _, r := range needed {
		addConfig(r)
	}
	for _, r := range slices.Backward(l.Releases) {
		add(r.Record)
		addConfig(&r)
	}
	return all
}
