package call

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// A response's TTL is when Crossplane calls again if no change prompts it.
// Each such call also costs it an apply of every object.
const (
	// usualTTL bounds how long a change stays unseen when Crossplane drops its event.
	usualTTL = time.Minute
	// restingTTL is for a composite whose events Crossplane has no cause to drop.
	restingTTL = 15 * time.Minute
	// restAfter without a write rules out a burst that is opening the circuit breaker.
	restAfter = 45 * time.Second
)

// A Recheck is when the next call is due, or 0.
type Recheck time.Duration

// In asks for a call within d, unless that is past. The shortest wish wins.
func (r *Recheck) In(d time.Duration) {
	if d > 0 {
		*r = min(Recheck(d), cmp.Or(*r, Recheck(d)))
	}
}

// RecheckIn asks for another call within d.
func (c *Call) RecheckIn(d time.Duration) {
	if c.recheck.In(d); d > 0 {
		c.Response.Meta.Ttl = durationpb.New(min(time.Duration(c.recheck), usualTTL))
	}
}

// Lasted reports whether d has passed since a time, and if not, asks for a call when it has.
func (c *Call) Lasted(since time.Time, d time.Duration) bool {
	left := d - c.Now.Sub(since)
	if left > 0 {
		c.RecheckIn(left.Truncate(time.Second) + time.Second)
	}
	return left <= 0
}

// Rest puts off the next call, unless something was written lately, or is
// required and not watched. It must come last.
func (c *Call) Rest() {
	if !c.requirementsAreWatched() || c.writtenLately(c.Composite()) {
		return
	}
	for key := range c.Request.GetObserved().GetResources() {
		if c.writtenLately(c.Observed(key)) {
			return
		}
	}
	for key := range c.Response.GetRequirements().GetResources() {
		if items, _ := c.Required(key); slices.ContainsFunc(items, c.writtenLately) {
			return
		}
	}
	c.Response.Meta.Ttl = durationpb.New(min(cmp.Or(time.Duration(c.recheck), restingTTL), restingTTL))
}

func (c *Call) writtenLately(obj *structpb.Struct) bool {
	return c.Now.Sub(wire.LastWrite(obj)) < restAfter
}
