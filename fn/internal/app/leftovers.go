package app

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/step"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

// Crossplane takes a response of at most 4 MiB. Beside the config of three versions, this much is left for others.
const (
	leftoverBudget  = 1 << 20
	leftoverMinCost = 8 << 10
)

// observedByStep returns the observed objects that this step composed.
func (r *run) observedByStep() map[string]*structpb.Struct {
	ours := map[string]*structpb.Struct{}
	workloadKey := r.in.Step.WorkloadKey()
	for key, observed := range r.Request.GetObserved().GetResources() {
		mark := wire.Annotation(observed.GetResource(), step.Annotation)
		// Objects of a Composition that this step has replaced have no mark yet.
		unmarked := mark == "" && (key == workloadKey || key == r.in.Step.Key("service"))
		if (mark == workloadKey || unmarked) && !r.takenByEarlierStep(key) {
			ours[key] = observed.GetResource()
		}
	}
	return ours
}

// keepForOldPods keeps the ConfigMaps and service accounts that the spec has left behind, while pods may still use them.
func (r *run) keepForOldPods(settled bool) {
	var keys []string
	for key, observed := range r.ours {
		switch wire.String(observed, "kind") {
		case "ConfigMap", "ServiceAccount":
			if r.out[key] == nil && !wire.Deleting(observed) {
				keys = append(keys, key)
			}
		case "CronJob":
			settled = settled && len(wire.List(observed, "status", "active")) == 0
		case "Job":
			settled = settled && wire.Int(observed, "status", "active") == 0
		}
	}
	if settled || len(keys) == 0 {
		return
	}

	recorded := map[string]bool{}
	for _, text := range []string{r.state.Record, r.state.LastReady} {
		for _, key := range cmp.Or(release.ParseRecord(text), &release.Record{}).Config {
			recorded[key] = true
		}
	}
	// While one rollout after another fails, the oldest pods are those that serve.
	created := func(key string) string { return wire.String(r.ours[key], "metadata", "creationTimestamp") }
	slices.SortFunc(keys, func(a, b string) int { return cmp.Or(cmp.Compare(created(a), created(b)), cmp.Compare(a, b)) })
	budget := leftoverBudget
	for _, key := range keys {
		echo := live.Echo(r.ours[key])
		if !recorded[key] {
			if budget -= max(wire.Size(echo), leftoverMinCost); budget < 0 {
				continue
			}
		}
		r.out[key] = echo
	}
}
