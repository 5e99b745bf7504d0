package call

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Since 2.4 Crossplane watches what a step requires, and sends it with the first call of the next
// reconcile. No capability says so, and that first call looks like the second call of an older
// Crossplane. So a call that has to ask leaves a note in the context, which the next call gets back.
const askedKey = v1beta1.Group + "/asked"

// maxCalls is how often Crossplane calls a step. It fails the reconcile unless the last call requires what the one before did.
const maxCalls = 6

// mayRequire is false for what the last call would be the first to ask for.
func (c *Call) mayRequire(key string) bool {
	note := wire.Object(c.Request.GetContext(), askedKey)
	return wire.Int(note, "calls") < maxCalls-1 || slices.Contains(strings.Fields(wire.String(note, "keys")), key)
}

// requirementsAreWatched reports whether all that is required came without asking.
func (c *Call) requirementsAreWatched() bool {
	for key := range c.Response.GetRequirements().GetResources() {
		if _, fetched := c.Request.GetRequiredResources()[key]; !fetched {
			return false
		}
	}
	return c.Response.GetRequirements() == nil || !wire.Has(c.Request.GetContext(), askedKey)
}

// NoteAsking leaves the note, and takes it away in the step's last call, so that no other step sees it.
// Crossplane stops calling once the same is required twice in a row.
func (c *Call) NoteAsking() {
	note := wire.Object(c.Request.GetContext(), askedKey)
	if note == nil && c.requirementsAreWatched() {
		return
	}
	keys := strings.Join(slices.Sorted(maps.Keys(c.Response.GetRequirements().GetResources())), " ")
	if note == nil || wire.String(note, "keys") != keys {
		c.SetContext(askedKey, structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{
			"keys": structpb.NewStringValue(keys), "calls": structpb.NewNumberValue(float64(wire.Int(note, "calls") + 1)),
		}}))
		return
	}
	c.Response.Context = wire.Copy(c.Response.GetContext())
	delete(c.Response.Context.Fields, askedKey)
}
