package build

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/input/v1beta1"
)

const declareShared = "if the claim is ReadWriteMany, say so in the storage entry's accessModes"

// exclusiveClaims returns the existing claims that two pods may be unable to mount at once. It goes by the spec, which a render has too.
func (b *builder) exclusiveClaims() (claims []*v1beta1.Storage) {
	for i := range b.Spec.Storage {
		storage := &b.Spec.Storage[i]
		shared := isShared(storage.AccessModes)
		if len(storage.AccessModes) == 0 {
			shared = storage.ReadOnly
		}
		if storage.ExistingClaim != "" && !shared && b.nodeClaims[storage.ExistingClaim] == nil {
			claims = append(claims, storage)
		}
	}
	return claims
}

// checkSurge warns of a rolling update that starts a pod before it stops one.
func (b *builder) checkSurge() {
	deployment, ok := b.Workload().Typed.(*appsv1.Deployment)
	if !ok {
		return
	}
	pace := deployment.Spec.Strategy.RollingUpdate
	noSurge := pace != nil && pace.MaxSurge != nil && slices.Contains([]string{"0", "0%"}, pace.MaxSurge.String())
	if noSurge || deployment.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType {
		return
	}
	for _, storage := range b.exclusiveClaims() {
		b.warn(v1beta1.ReasonSharedClaim, fmt.Sprintf(
			"a rolling update runs an old and a new pod on the claim %q at once, and hangs if only one node may mount it: "+
				"set rollout.strategy.type to Recreate, or, %s", storage.ExistingClaim, declareShared))
	}
	for _, volume := range b.Spec.Volumes {
		if source := volume.PersistentVolumeClaim; source != nil && slices.Contains(b.plainClaims, source.ClaimName) {
			b.warn(v1beta1.ReasonSharedClaim, fmt.Sprintf(
				"a rolling update can hang on the claim %q, which only one node may mount: mount it with storage and existingClaim instead", source.ClaimName))
		}
	}
}

func (b *builder) checkInheritedClaims(pod *corev1.PodSpec, user string) {
	for _, storage := range b.exclusiveClaims() {
		// A process's own volume may have taken its name.
		isClaim := func(v corev1.Volume) bool {
			return v.Name == storage.Name && v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == storage.ExistingClaim
		}
		if slices.ContainsFunc(pod.Volumes, isClaim) {
			b.claimUsers[storage.Name] = append(b.claimUsers[storage.Name], user)
		}
	}
}

// warnOfInheritedClaims gives one warning for each claim, however many pods inherit it.
func (b *builder) warnOfInheritedClaims() {
	if b.Spec.Kind() == v1beta1.KindCronJob && len(b.Spec.Processes) == 0 {
		return // Every pod ends, and so the next only waits.
	}
	for _, storage := range b.exclusiveClaims() {
		if users := b.claimUsers[storage.Name]; len(users) > 0 {
			b.warn(v1beta1.ReasonSharedClaim, fmt.Sprintf(
				"the claim %q is also mounted by %s, which cannot start beside the App's pods if only one pod or node may mount it: "+
					"add skipVolumes: [%s] there, or, %s", storage.ExistingClaim, strings.Join(users, ", "), storage.Name, declareShared))
		}
	}
}
