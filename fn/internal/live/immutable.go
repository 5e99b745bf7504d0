package live

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// DeleteCommand is the command that deletes an object.
func DeleteCommand(obj *structpb.Struct) string {
	return fmt.Sprintf("kubectl delete %s -n %s %s", strings.ToLower(wire.String(obj, "kind")), wire.String(obj, "metadata", "namespace"), wire.Name(obj))
}

// KeepService returns desired with the existing address.
func KeepService(desired, existing *structpb.Struct) (_ *structpb.Struct, kept []string) {
	if body := keepAddress(desired, existing); body != desired {
		return body, []string{fmt.Sprintf("%s keeps its clusterIP, and stays headless or not as it is. To replace it, which interrupts its traffic, run %s",
			Describe(desired), DeleteCommand(desired))}
	}
	return desired, nil
}

// KeepStatefulSet returns desired with the existing values of the fields that Kubernetes cannot change, so that the other changes land.
func KeepStatefulSet(desired, existing *structpb.Struct) (_ *structpb.Struct, kept []string) {
	desired, fields := keepStatefulSet(desired, existing)
	if len(fields) > 0 {
		kept = []string{fmt.Sprintf("%s keeps its %s. To apply the change while pods and data stay, have replicas set and run %s --cascade=orphan",
			Describe(desired), strings.Join(fields, ", and its "), DeleteCommand(desired))}
	}
	return desired, kept
}

// KeepJob returns desired with the pod template that the Job was created with. A webhook may have changed it then, and nothing can now.
func KeepJob(desired, existing *structpb.Struct) (*structpb.Struct, []string) {
	want := wire.Get(desired, "spec", "template")
	if _, managed := wire.Crossplane(existing); !managed || sameItems(wire.Get(existing, "spec", "template"), want) {
		return desired, nil
	}
	return wire.With(desired, wire.Get(LastApplied(existing), "spec", "template"), "spec", "template"), nil
}

// PinJob makes a body fit only the Job that exists. Were that deleted before the apply, the API server would
// refuse a new one with its selector. It also puts off a time to live that a webhook has added, so that the result is seen.
func PinJob(desired, existing *structpb.Struct) *structpb.Struct {
	if wire.Has(existing, "spec", "ttlSecondsAfterFinished") {
		desired = wire.With(desired, structpb.NewNumberValue(pinnedTTL), "spec", "ttlSecondsAfterFinished")
	}
	return wire.With(desired, wire.Get(existing, "spec", "selector"), "spec", "selector")
}

// pinnedTTL is a year.
const pinnedTTL = 365 * 24 * 3600

// JobExpires reports whether a Job has a time to live that PinJob has not, or not yet, replaced.
func JobExpires(job *structpb.Struct) bool {
	return wire.Has(job, "spec", "ttlSecondsAfterFinished") && wire.Int(job, "spec", "ttlSecondsAfterFinished") < pinnedTTL
}

// sameItems is like covers, but does not allow further items in a list, because an apply replaces some lists whole.
func sameItems(got, want *structpb.Value) bool {
	for name, v := range want.GetStructValue().GetFields() {
		if !sameItems(wire.Get(got.GetStructValue(), name), v) {
			return false
		}
	}
	wanted, items := want.GetListValue().GetValues(), got.GetListValue().GetValues()
	if want.GetListValue() != nil {
		return slices.EqualFunc(items, wanted, sameItems)
	}
	return want.GetStructValue() != nil || covers(got, want)
}

func keepAddress(desired, existing *structpb.Struct) *structpb.Struct {
	want, got := wire.String(desired, "spec", "clusterIP"), wire.String(existing, "spec", "clusterIP")
	headless := got == corev1.ClusterIPNone
	if want == got || !headless && want != corev1.ClusterIPNone && (want == "" || got == "") {
		return desired
	}
	exposed := cmp.Or(wire.String(desired, "spec", "type"), "ClusterIP") != "ClusterIP"
	if headless && exposed || !headless && len(wire.List(desired, "spec", "ports")) == 0 {
		return wire.With(desired, wire.Get(LastApplied(existing), "spec"), "spec") // No mix of the two is valid.
	}
	desired = wire.With(wire.With(desired, nil, "spec", "clusterIPs"), nil, "spec", "clusterIP")
	if headless {
		desired = wire.With(desired, structpb.NewStringValue(got), "spec", "clusterIP")
	}
	return desired
}

func keepStatefulSet(desired, existing *structpb.Struct) (_ *structpb.Struct, fields []string) {
	for _, f := range []struct{ name, unset string }{{"serviceName", ""}, {"podManagementPolicy", "OrderedReady"}} {
		if cmp.Or(wire.String(desired, "spec", f.name), f.unset) != cmp.Or(wire.String(existing, "spec", f.name), f.unset) {
			desired, fields = wire.With(desired, wire.Get(existing, "spec", f.name), "spec", f.name), append(fields, f.name)
		}
	}
	// An adopted StatefulSet must not take its claims with it when the App goes.
	for _, when := range []string{"whenDeleted", "whenScaled"} {
		if path := []string{"spec", "persistentVolumeClaimRetentionPolicy", when}; wire.String(existing, path...) == "Delete" {
			desired = wire.With(desired, structpb.NewStringValue("Retain"), path...)
		}
	}

	want, got := claimTemplates(desired), claimTemplates(existing)
	if equality.Semantic.DeepEqual(want, got) {
		return desired, fields
	}
	var templates *structpb.Value
	if len(got) > 0 {
		templates = wire.EncodeValue(got)
	}
	desired = wire.With(desired, templates, "spec", "volumeClaimTemplates")
	return desired, append(fields,
		"claim templates (storage), which are immutable: to resize, first raise spec.resources.requests.storage on each PersistentVolumeClaim")
}

// claimTemplates reads them without what the API server adds.
func claimTemplates(statefulSet *structpb.Struct) (claims []corev1.PersistentVolumeClaim) {
	wire.Read(wire.Get(statefulSet, "spec", "volumeClaimTemplates"), &claims)
	for i := range claims {
		claim := &claims[i]
		claim.TypeMeta, claim.Status = metav1.TypeMeta{}, corev1.PersistentVolumeClaimStatus{}
		if ptr.Deref(claim.Spec.VolumeMode, "") == corev1.PersistentVolumeFilesystem {
			claim.Spec.VolumeMode = nil
		}
	}
	return claims
}
