package app

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

// observeEditOfRollback says what an edit means for a release that is rolled back. The rollback ends with an edit of the pods,
// or of a field in which the failed release differs from the good one. Any other edit applies to the release that runs.
func (o *observer) observeEditOfRollback(w *release.Wanted) {
	l := o.memory.ledger
	if l == nil || l.Latest().Outcome != ledger.OutcomeRolledBack || l.Latest().ID == w.ID {
		return
	}
	failed, good := l.Latest(), l.Find(l.Running)
	platformFailed := l.IsPlatformChange(good, failed)
	if failed.Input == w.Input {
		w.HoldsRollback = !platformFailed // The platform's next change is tried.
		return
	}
	before := cmp.Or(o.earlier(failed, asToday), o.earlier(failed, asServed))
	running := cmp.Or(o.earlier(good, basisOfRollback(l, good)), o.earlier(good, asServed))
	switch {
	case before == nil, running == nil: // Without both specs, only the pods can be compared.
		w.HoldsRollback, w.Unapplied = failed.Pods == w.Pods, "one of the two specs was too large to store, or is no longer valid"
		return
	case !o.hasPodsOf(before, failed.Aborted):
		return
	case platformFailed && before.record.Release != failed.ID:
		return
	}
	bare := func(v *version) *structpb.Struct { return store.WithoutSettings(v.from.Written) }
	written, conflict := resolve.Rebase(bare(running), bare(before), bare(o.wanted))
	if conflict {
		return
	}
	w.HoldsRollback = true
	amended := &resolve.Spec{Written: written, Tenant: rebaseTenant(running.from.Tenant, before.from.Tenant, o.wanted.from.Tenant)}
	v, whyNot := o.complete(amended, running.from.Written, !running.Improved)
	if w.Unapplied = whyNot; whyNot == "" {
		w.Amended = o.memory.describeVersion(v)
	}
}

// hasPodsOf reports whether the wanted spec runs the same pods and jobs as another, and if asked, the same checks.
func (o *observer) hasPodsOf(other *version, withChecks bool) bool {
	wanted := o.wanted
	if wanted.Improved && !other.Improved {
		first, _ := o.complete(&resolve.Spec{Written: wanted.from.Written}, nil, true)
		wanted = cmp.Or(first, wanted)
	}
	pods := func(v *version) map[string]*structpb.Value {
		templates := map[string]*structpb.Value{}
		for _, object := range v.Objects {
			if kind := kinds.Of(object.Body); kind.RunsPods() && !o.own(object.Key).Is("cronjob") {
				templates[object.Key] = templateOf(object.Body)
			}
		}
		if withChecks && other.Canary != nil && wanted.Canary != nil {
			for _, check := range v.Canary.Checks {
				templates[check.Key] = templateOf(check.Body)
			}
			for _, name := range v.rollout().Canary.Watch {
				templates["watch "+name] = structpb.NewNumberValue(float64(wantedCanary(v).Checks[name].FailureLimit))
			}
		}
		return templates
	}
	return maps.EqualFunc(pods(wanted), pods(other), func(a, b *structpb.Value) bool { return proto.Equal(a, b) })
}

func rebaseTenant(good, before, after *resolve.Tenant) *resolve.Tenant {
	if good == nil || before == nil {
		return nil
	}
	spec, _ := resolve.Rebase(store.WithoutSettings(good.Spec), store.WithoutSettings(before.Spec), store.WithoutSettings(after.Spec))
	fields, _ := resolve.Rebase(good.Fields, before.Fields, after.Fields)
	return &resolve.Tenant{Spec: spec, Fields: fields}
}

// earlierValues names the fields in which the running release keeps the platform's earlier values, or returns "".
func (r *reporter) earlierValues() string {
	l, running, wanted := r.plan.Ledger, r.out.running, r.s.wanted
	if running == nil || wanted == nil || l.Phase != ledger.PhaseRolledBack || basisOfRollback(l, l.Find(l.Running)) != asServed {
		return ""
	}
	fields := resolve.Differences(running.from.Written, wanted.from.Written)
	if len(fields) == 0 {
		return ""
	}
	return fmt.Sprintf("Only the platform's values had changed, so release %d keeps its earlier ones for %s", l.Running, strings.Join(fields, ", "))
}
