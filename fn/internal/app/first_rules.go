package app

import (
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// keepFirstRules resolves a release that is already under way as it was first resolved, so that an upgrade restarts nothing.
func (o *observer) keepFirstRules() {
	l := o.memory.ledger
	if o.wanted == nil || l == nil {
		return
	}
	first, lacks := o.in.ResolveFirst(o.call, o.wanted.from)
	if first == nil {
		return
	}
	for _, record := range []*store.Record{o.memory.carried, store.ParseRecord(string(o.memory.content(l.Latest().Record)))} {
		if !record.FollowsFirstRules(first) {
			continue
		}
		if v, _ := o.versions.build(first, !record.Improved); v != nil && len(v.denied) == 0 && v.hasID(record.Release) {
			v.Warnings = append(v.Warnings, reasons.Finding{Reason: v1beta1.ReasonAwaitsNextRelease, Text: lacks + ": the next release puts that right"})
			o.wanted = v
			return
		}
	}
}
