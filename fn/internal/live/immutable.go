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

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

// KeepImmutable returns desired with the existing values of the fields that
// Kubernetes cannot change, so that the other changes land. It says what it kept.
func KeepImmutable(o *build.Object, desired, existing *structpb.Struct) (_ *structpb.Struct, kept []string) {
	// By the time of the apply, an object that is being deleted may be gone, and would come back with its old values.
	// A uid in desired would prevent that, but Crossplane copies it into resourceRefs, whose schema refuses it.
	if existing == nil || wire.Deleting(existing) {
		return desired, nil
	}
	remove := fmt.Sprintf("kubectl delete %s -n %s %s", strings.ToLower(o.Kind), o.Typed.GetNamespace(), o.Name())
	if o.WantedName != o.Name() {
		kept = append(kept, fmt.Sprintf("%s cannot be renamed. To replace it with %s, run %s", o, o.WantedName, remove))
	}
	switch o.Kind {
	case "Service":
		if body := keepAddress(desired, existing); body != desired {
			desired = body
			kept = append(kept, fmt.Sprintf("%s keeps its clusterIP, and stays headless or not as it is. To replace it, which interrupts its traffic, run %s", o, remove))
		}
	case "StatefulSet":
		var fields []string
		if desired, fields = keepStatefulSet(desired, existing); len(fields) > 0 {
			kept = append(kept, fmt.Sprintf("%s keeps its %s. To apply the change while pods and data stay, have replicas set and run %s --cascade=orphan", o, strings.Join(fields, ", and its "), remove))
		}
	}
	return desired, kept
}

func keepAddress(desired, existing *structpb.Struct) *structpb.Struct {
	want, got := wire.String(desired, "spec", "clusterIP"), wire.String(existing, "spec", "clusterIP")
	headless := got == corev1.ClusterIPNone
	if want == got || !headless && want != corev1.ClusterIPNone && (want == "" || got == "") {
		return desired
	}
	exposed := cmp.Or(wire.String(desired, "spec", "type"), "ClusterIP") != "ClusterIP"
	if headless && exposed || !headless && len(wire.List(desired, "spec", "ports")) == 0 {
		return wire.With(desired, wire.Get(Echo(existing), "spec"), "spec") // No mix of the two is valid.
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
	for _, claim := range want {
		if !slices.ContainsFunc(got, func(c corev1.PersistentVolumeClaim) bool { return c.Name == claim.Name }) {
			desired = unmounted(desired, claim.Name)
		}
	}
	return desired, append(fields, "claim templates (storage), which are immutable: to resize, first raise spec.resources.requests.storage on each PersistentVolumeClaim")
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

// unmounted removes every use of a volume that the pods will not have.
func unmounted(workload *structpb.Struct, volume string) *structpb.Struct {
	for _, list := range []string{"initContainers", "containers"} {
		path := []string{"spec", "template", "spec", list}
		containers := slices.Clone(wire.List(workload, path...))
		for i := range containers {
			container := containers[i].GetStructValue()
			for _, uses := range []string{"volumeMounts", "volumeDevices"} {
				var rest *structpb.Value
				if items := slices.DeleteFunc(slices.Clone(wire.List(container, uses)), func(use *structpb.Value) bool {
					return wire.String(use.GetStructValue(), "name") == volume
				}); len(items) > 0 {
					rest = wire.ListOf(items)
				}
				container = wire.With(container, rest, uses)
			}
			containers[i] = structpb.NewStructValue(container)
		}
		if len(containers) > 0 {
			workload = wire.With(workload, wire.ListOf(containers), path...)
		}
	}
	return workload
}
