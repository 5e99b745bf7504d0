package app

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// observeReload looks up what the running version names in reloadOn, and notes on it what is wrong with that.
// It returns nil if the plan has nothing to learn.
func (o *observer) observeReload(plan *release.Plan) *release.Sources {
	v := o.runningVersion(plan)
	if v == nil || plan.Frozen || len(v.Spec.ReloadOn)+len(plan.Ledger.Marks.Digests) == 0 {
		return nil
	}
	sources, spec := &release.Sources{}, v.Spec
	readsAnew := spec.Kind() == v1beta1.KindCronJob && len(spec.Processes) == 0
	if len(spec.ReloadOn) == 0 || readsAnew {
		return sources
	}
	if !ptr.Deref(o.in.AllowReloadOn, true) {
		v.unapplied = []reasons.Finding{{Reason: v1beta1.ReasonReloadDisabled, Text: "reloadOn has no effect, since the platform sets allowReloadOn: false"}}
		return sources
	}
	sources.Digests, sources.FirstUse = map[string]string{}, o.cluster.siteOf(v.Workload()).live == nil
	for _, source := range spec.ReloadOn {
		obj := o.cluster.get("v1", source.Kind, source.Name)
		if sources.Digests[source.Kind+"/"+source.Name] = store.SourceDigest(obj); obj == nil {
			v.missingSources = append(v.missingSources, reasons.Finding{
				Reason: v1beta1.ReasonReloadSourceMissing,
				Text:   fmt.Sprintf("reloadOn names %s %s, which does not exist: create it, or correct the name", source.Kind, source.Name),
			})
		}
	}
	return sources
}
