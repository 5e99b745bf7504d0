package build

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// labelMounts begins the label of every pod that has a claim which only one node may mount.
const labelMounts = v1beta1.Group + "/mounts-"

// A nodeClaim is a claim of the App's own that only one node may mount.
type nodeClaim struct {
	// onePod is true if only one pod may. users name the pods that have it.
	onePod bool
	users  []string
}

// claims adds the claims of storage. A StatefulSet makes its own.
func (b *builder) claims() {
	for i := range b.Spec.Storage {
		if storage := &b.Spec.Storage[i]; storage.Size != nil && b.Spec.Kind() != v1beta1.KindStatefulSet {
			claim := &corev1.PersistentVolumeClaim{Spec: claimTemplate(storage).Spec}
			b.noteClaim(b.claimName(storage), claim.Spec.AccessModes)
			b.add(Object{
				TypeMeta: typeOf(kinds.Claim), Key: "storage-" + storage.Name, Role: Prerequisite, Typed: claim,
				WantedName: b.claimName(storage), Entry: storage.Name, NamedBySpec: true, Kept: true,
			}, storage.Metadata)
		}
	}
}

// claimName is "" for a StatefulSet's claim template.
func (b *builder) claimName(storage *v1beta1.Storage) string {
	if storage.Size == nil || b.Spec.Kind() == v1beta1.KindStatefulSet {
		return storage.ExistingClaim
	}
	return b.entryName(storage.Name)
}

// claimManifest gives a claim of `objects` the checks of one from storage.
func (b *builder) claimManifest(name string, body *structpb.Struct, at *field.Path) {
	var claim corev1.PersistentVolumeClaim
	if errs := wire.Decode(wire.With(body, nil, "metadata"), &claim, at); len(errs) > 0 {
		b.errs = append(b.errs, errs...)
		return
	}
	if claim.Spec.Resources.Requests.Storage().Sign() <= 0 {
		b.refuse(field.Required(at.Child("spec", "resources", "requests", "storage"), "give the claim a size, such as 1Gi"))
	}
	if len(claim.Spec.AccessModes) == 0 {
		b.refuse(field.Required(at.Child("spec", "accessModes"), "give at least one, such as ReadWriteOnce"))
	}
	if source := claim.Spec.DataSourceRef; source != nil && source.Namespace != nil {
		b.refuse(field.Forbidden(at.Child("spec", "dataSourceRef", "namespace"), "an App reads only its own namespace: remove it"))
	}
	if !b.isPlainVolume(name) {
		b.noteClaim(name, claim.Spec.AccessModes)
	} else if !isShared(claim.Spec.AccessModes) {
		b.plainClaims = append(b.plainClaims, name)
	}
}

// isPlainVolume reports whether only the App's own workload can mount a claim, and by `volumes`.
// Its pods then stay as their author wrote them, which lets a running workload be adopted with its claim.
func (b *builder) isPlainVolume(claim string) bool {
	hasOtherPods := len(b.Spec.Processes)+len(b.Spec.Jobs)+len(b.Spec.CronJobs) > 0 || b.canarySpec() != nil
	inStorage := slices.ContainsFunc(b.Spec.Storage, func(storage v1beta1.Storage) bool { return storage.ExistingClaim == claim })
	return !hasOtherPods && !inStorage
}

func isShared(modes []corev1.PersistentVolumeAccessMode) bool {
	return slices.Contains(modes, corev1.ReadWriteMany) || slices.Contains(modes, corev1.ReadOnlyMany)
}

func (b *builder) noteClaim(name string, modes []corev1.PersistentVolumeAccessMode) {
	if isShared(modes) {
		return
	}
	if b.nodeClaims == nil {
		b.nodeClaims = map[string]*nodeClaim{}
	}
	b.nodeClaims[name] = &nodeClaim{onePod: slices.Contains(modes, corev1.ReadWriteOncePod)}
}

// besideClaims keeps all pods that have such a claim on one node, since on another they would wait for it for ever.
// The scheduler lets the first of them go anywhere.
func (b *builder) besideClaims(template *corev1.PodTemplateSpec, user string) {
	for _, volume := range template.Spec.Volumes {
		source := volume.PersistentVolumeClaim
		if source == nil || b.nodeClaims[source.ClaimName] == nil {
			continue
		}
		if claim := b.nodeClaims[source.ClaimName]; !slices.Contains(claim.users, user) {
			claim.users = append(claim.users, user)
		}
		mark := map[string]string{labelMounts + wire.Hash([]byte(source.ClaimName), hashLength): "true"}
		if template.Labels = recipe.Merged(template.Labels, mark); b.enforcesPodAffinity() {
			continue
		}
		affinity := template.Spec.Affinity.DeepCopy()
		if affinity == nil {
			affinity = &corev1.Affinity{}
		}
		if affinity.PodAffinity == nil {
			affinity.PodAffinity = &corev1.PodAffinity{}
		}
		terms := &affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution
		*terms = append(*terms, corev1.PodAffinityTerm{LabelSelector: &metav1.LabelSelector{MatchLabels: mark}, TopologyKey: corev1.LabelHostname})
		template.Spec.Affinity = affinity
	}
}

func (b *builder) enforcesPodAffinity() bool {
	if b.Enforced == nil || b.Enforced.Pod == nil || b.Enforced.Pod.Affinity == nil {
		return false
	}
	own := b.Enforced.Pod.Affinity.PodAffinity
	return own != nil && own.RequiredDuringSchedulingIgnoredDuringExecution != nil
}

// hasNodeClaim reports whether besideClaims has found a claim in a pod.
func hasNodeClaim(template *corev1.PodTemplateSpec) bool {
	for key := range template.Labels {
		if strings.HasPrefix(key, labelMounts) {
			return true
		}
	}
	return false
}

func (b *builder) runsSeveralPods() bool {
	return b.canarySpec() != nil || b.Spec.Autoscaling != nil || ptr.Deref(b.Spec.Replicas, 1) > 1
}

// checkNodeClaims refuses the pods that could never start, wherever they are placed.
func (b *builder) checkNodeClaims() {
	if b.nodeClaims == nil {
		return
	}
	main, everyPodEnds := b.Workload().Kind+" "+b.stem, b.Spec.Kind() == v1beta1.KindCronJob && len(b.Spec.Processes) == 0
	for _, name := range slices.Sorted(maps.Keys(b.nodeClaims)) {
		switch claim := b.nodeClaims[name]; {
		case b.Spec.Kind() == v1beta1.KindDaemonSet && slices.Contains(claim.users, main):
			b.refuse(field.Forbidden(specPath.Child("workload"), fmt.Sprintf(
				"a DaemonSet runs on every node, and only one may mount the claim %q: set its accessModes to ReadWriteMany, or use a Deployment", name)))
		case claim.onePod && len(claim.users) > 1 && !everyPodEnds:
			b.refuse(field.Forbidden(specPath, fmt.Sprintf(
				"only one pod may mount the claim %q, and %s have it: leave it out of all but one with skipVolumes, or use ReadWriteOnce",
				name, strings.Join(claim.users, " and "))))
		case claim.onePod && slices.Contains(claim.users, main) && b.runsSeveralPods():
			b.refuse(field.Forbidden(specPath, fmt.Sprintf(
				"only one pod may mount the claim %q: run one replica, without autoscaling or a canary, or use ReadWriteOnce", name)))
		case b.canarySpec() != nil && slices.Contains(claim.users, main):
			b.warn(v1beta1.ReasonCanaryLimited, fmt.Sprintf(
				"a canary runs old and new pods on the claim %q at once, on one node: remove the canary if two pods must not write to it", name))
		}
	}
}
