package app

import (
	"cmp"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// An output is the objects of a response. An observed object that it lacks is dropped, and Crossplane deletes it.
type output struct {
	items map[string]*item
	// running is the version that the workloads run. It is nil if they are kept without one, or withheld.
	running *version
	// ledger is nil unless it is stored.
	ledger *ledger.Ledger

	// blocker says why the plan is not carried out in full.
	blocker   *reasons.Finding
	unapplied []reasons.Finding
	// unreplaced names the routes that stay because their successors do not work yet.
	unreplaced []reasons.Finding
	plainHosts []plainHost
	// recheck is when a leftover may go, or 0.
	recheck call.Recheck
}

// An item is one object to apply, or to keep.
type item struct {
	body *structpb.Struct
	// kept says why the object stays as it is. It is empty if the body comes from a spec.
	kept string
	// upToDate is true if the body leaves a workload's spec as it is.
	upToDate bool
}

func (it *item) bodyOrNil() *structpb.Struct {
	if it == nil {
		return nil
	}
	return it.body
}

// A composer turns a blueprint into objects.
type composer struct {
	output

	s    *snapshot
	plan *release.Plan
	b    *blueprint
	// leftovers is worked out for the first object that needs it.
	leftovers *leftovers
}

// compose settles each key once: its fate first, and then its body.
func compose(s *snapshot, plan *release.Plan, b *blueprint) *output {
	c := &composer{s: s, plan: plan, b: b, output: output{running: b.running, plainHosts: b.plainHosts, items: make(map[string]*item, len(s.objects)+1)}}
	for _, subject := range c.subjects() {
		if subject.part != nil {
			subject.fitted = c.fit(subject)
		}
		subject.drain = c.drainOf(subject)
		if it := c.itemOf(subject, c.fateOf(subject)); it != nil {
			it.body = c.recordSettings(c.finish(subject, it.body))
			c.items[subject.key] = it
		}
	}
	c.writeMemory()
	c.noteGenerated()
	return &c.output
}

// subjects returns every key that is asked for or observed, each after those that its fate depends on.
func (c *composer) subjects() []*subject {
	all := make([]*subject, 0, len(c.b.keys)+1)
	for _, key := range c.b.keys {
		part := c.b.parts[key]
		all = append(all, &subject{key: key, own: c.s.own(key), kind: kinds.Of(part.Body), observed: c.s.objects[key], part: part})
	}
	for _, key := range slices.Sorted(maps.Keys(c.s.objects)) {
		if observed := c.s.objects[key]; c.b.parts[key] == nil {
			all = append(all, &subject{key: key, own: c.s.own(key), kind: kinds.Of(observed), observed: observed})
		}
	}
	slices.SortStableFunc(all, func(a, b *subject) int {
		if a.turn() != leftoversTurn || b.turn() != leftoversTurn {
			return cmp.Compare(a.turn(), b.turn())
		}
		// While one rollout after another fails, the oldest pods are those that serve.
		return cmp.Compare(wire.String(a.observed, "metadata", "creationTimestamp"), wire.String(b.observed, "metadata", "creationTimestamp"))
	})
	return all
}

const (
	workloadsTurn = iota
	partsTurn
	leftoversTurn
	ledgerTurn
)

func (s *subject) turn() int {
	switch {
	case s.runsRelease():
		return workloadsTurn
	case s.own.IsLedger():
		return ledgerTurn
	case s.part == nil && s.kind.Retention != kinds.AtOnce:
		return leftoversTurn
	}
	return partsTurn
}

// itemOf carries out a fate. It returns nil for an object that is left out.
func (c *composer) itemOf(s *subject, f fate) *item {
	if s.part != nil && s.part.missing != nil {
		c.unapplied = append(c.unapplied, *s.part.missing)
	}
	if s.awaits != nil {
		c.blocker = cmp.Or(c.blocker, rollingOut(c.running.Workload().String()))
	}
	if s.editedBy != "" {
		c.blocker = &reasons.Finding{Reason: v1beta1.ReasonEditedInGit, Text: s.part.String() + " is left as " + s.editedBy +
			" has applied it, since Git still has its manifest: replace that with an App that has the same edit, as kubectl app adopt prints it"}
	}
	if next := s.drain.awaits; next != nil {
		text := live.Describe(s.observed) + " stays until " + next.String() + " works"
		c.unreplaced = append(c.unreplaced, reasons.Finding{Reason: v1beta1.ReasonWaitingForObject, Text: text})
	}
	switch {
	case f.action == applied:
		c.unapplied = append(c.unapplied, s.findings...)
		return &item{body: c.withCanary(s, s.body), kept: f.why, upToDate: s.upToDate}
	case f.action == dropped, !s.canStay():
		return nil
	case s.first != nil:
		c.blocker = &reasons.Finding{Reason: v1beta1.ReasonChangingStrategy, Text: s.part.String() + ": its rollout strategy is being changed"}
		return &item{body: s.first, kept: f.why}
	}
	return c.keptItem(s, f.why)
}
