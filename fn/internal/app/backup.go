package app

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A restore from a backup may bring the composite before its objects. An ordinary response would then erase its
// list of them, and start without the history. A fatal one keeps the list, so that is the answer while they arrive.
const (
	// The waits run from the last arrival. A backup often lacks a finished Job, and the workload has the history.
	waitForWorkload = 2 * time.Minute
	waitForOthers   = 30 * time.Second
)

// awaitRestore names what a restored composite lists and still lacks, or returns nil.
func awaitRestore(c *call.Call, hasWorkload bool) *reasons.Finding {
	composite := c.Composite()
	arrived := wire.Time(composite, "metadata", "creationTimestamp")
	if !isRestored(c) {
		return nil
	}
	present := map[kinds.Ref]bool{}
	for key := range c.Request.GetObserved().GetResources() {
		present[kinds.RefTo(c.Observed(key))] = true
		if created := wire.Time(c.Observed(key), "metadata", "creationTimestamp"); created.After(arrived) {
			arrived = created
		}
	}
	var missing []string
	for _, ref := range listed(composite) {
		if !present[ref] {
			missing = append(missing, ref.Kind+" "+ref.Name)
		}
	}
	wait := waitForWorkload
	if hasWorkload {
		wait = waitForOthers
	}
	if len(missing) == 0 || c.Now.Sub(arrived) >= wait {
		return nil
	}
	return &reasons.Finding{Reason: v1beta1.ReasonWaitingForObject, Text: fmt.Sprintf(
		"the composite was created with a list of objects, as from a backup, so it waits up to %s for %s to be restored too", wait, strings.Join(missing, ", "))}
}

// listed returns what a composite lists as its objects.
func listed(composite *structpb.Struct) (refs []kinds.Ref) {
	for _, item := range slices.Concat(wire.List(composite, "spec", "crossplane", "resourceRefs"), wire.List(composite, "spec", "resourceRefs")) {
		refs = append(refs, refOf(item.GetStructValue()))
	}
	return refs
}

func refOf(reference *structpb.Struct) kinds.Ref {
	return kinds.Ref{Kind: wire.String(reference, "kind"), Name: wire.String(reference, "name")}
}

// isRestored reports whether Crossplane has yet to compose anything for the composite, so that any list that it has is not Crossplane's own.
// A restore may bring old conditions and field managers along.
func isRestored(c *call.Call) bool {
	created, ready := wire.Time(c.Composite(), "metadata", "creationTimestamp"), wire.Condition(c.Composite(), "Ready")
	hasReported := ready != nil && !wire.Time(ready, "lastTransitionTime").Before(created)
	if created.IsZero() || hasReported || health.ApplyFailed(c) {
		return false
	}
	return !slices.ContainsFunc(wire.Managers(c.Composite()), func(m wire.Manager) bool {
		ownsList := m.Owns("spec", "crossplane", "resourceRefs") || m.Owns("spec", "resourceRefs")
		return ownsList && strings.HasPrefix(m.Name, "apiextensions.crossplane.io/") && !wire.Time(m.Entry, "time").Before(created)
	})
}
