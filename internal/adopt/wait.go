package adopt

import (
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// refusals are the reasons for which an App takes nothing over.
var refusals = []string{
	v1beta1.ReasonNameConflict, v1beta1.ReasonAdoptionRefused, v1beta1.ReasonInvalidSpec, v1beta1.ReasonInvalidInput, v1beta1.ReasonPolicyViolation,
	v1beta1.ReasonMissingRights, v1beta1.ReasonUnknownKind,
}

// refusalPatience is longer than Crossplane's longest pause between two tries, because a refusal may date from before the consent.
const refusalPatience = 75 * time.Second

// awaitTakeover waits until an App controls its objects. It waits for the App to serve only if the workload did.
func awaitTakeover(ctx context.Context, c *cluster, a *app, dryRun bool) error {
	if dryRun {
		return nil
	}
	start := time.Now()
	return c.await(ctx, func() (string, error) {
		live, err := c.reread(ctx, a.manifest)
		if err != nil {
			return "", fmt.Errorf("cannot read %s: %w", a.id(), err)
		}
		ready := condition(live, v1beta1.ConditionWorkloadReady)
		if slices.Contains(refusals, ready.Reason) && time.Since(start) > refusalPatience {
			return "", fmt.Errorf("%s is refused (%s: %s)", a.id(), ready.Reason, ready.Message)
		}
		if seen, _, _ := unstructured.NestedInt64(live.Object, "status", "observedGeneration"); a.redrafted && seen < live.GetGeneration() {
			return fmt.Sprintf("%s has not seen its new spec (%s)", a.id(), state(live)), nil
		}
		for _, o := range a.objects {
			now, err := c.reread(ctx, o)
			if err != nil {
				return "", fmt.Errorf("cannot read %s: %w", manifest.IDOf(o), err)
			}
			if !metav1.IsControlledBy(now, live) || !isComposed(now) || awaitsFields(now) {
				return fmt.Sprintf("%s does not control %s (%s)", a.id(), manifest.IDOf(o), state(live)), nil
			}
		}
		// An App that was adopted by hand may be stuck on the very manager that the next step retires.
		isStalled := condition(live, "Stalled").Status == metav1.ConditionTrue && ready.Reason != v1beta1.ReasonEditedInGit
		stuck := a.begun && (ready.Reason == v1beta1.ReasonUpdateRefused || isStalled)
		if ready.Status != metav1.ConditionTrue && !stuck && !slices.ContainsFunc(a.objects, isAiling) {
			return fmt.Sprintf("%s does not serve (%s)", a.id(), state(live)), nil
		}
		return "", nil
	})
}

func state(live *object) string {
	if synced := condition(live, "Synced"); synced.Status == metav1.ConditionFalse {
		return synced.Reason + ": " + synced.Message
	}
	if ready := condition(live, v1beta1.ConditionWorkloadReady); ready.Reason != "" {
		return ready.Reason + ": " + ready.Message
	}
	return "it has no status; kubectl app doctor checks the installation"
}

// isAiling reports whether a workload had pods that were not ready, or not up to date, before the adoption.
func isAiling(o *object) bool {
	count := func(path ...string) int64 {
		n, _, _ := unstructured.NestedInt64(o.Object, path...)
		return n
	}
	if o.GetKind() == "DaemonSet" {
		return min(count("status", "numberReady"), count("status", "updatedNumberScheduled")) < count("status", "desiredNumberScheduled")
	}
	return min(count("status", "readyReplicas"), count("status", "updatedReplicas")) < count("spec", "replicas")
}
