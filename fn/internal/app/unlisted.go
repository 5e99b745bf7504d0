package app

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// labelComposite is on every composed object.
const labelComposite = "crossplane.io/composite"

// findUnlisted finds our objects after kubectl replace has emptied the composite's resourceRefs.
// Crossplane then observes nothing, and so would neither show us our memory nor delete what the spec has dropped.
// One response that has them all puts them back on its list.
func findUnlisted(c *call.Call, s *observer) map[string]*structpb.Struct {
	previous := c.Previous(s.in.Step.Condition(v1beta1.ConditionWorkloadReady)).Reason
	if s.workload != nil || previous == "" || s.staysOff(previous) {
		return nil
	}
	// A first release has no workload while its jobs run, and the new spec may share no name with it.
	hadJobs := previous == v1beta1.ReasonJobRunning || previous == v1beta1.ReasonJobFailed
	replaced := len(s.objects) == 0 && (s.cluster.foundOurs || hadJobs)

	var specs []*structpb.Struct
	workloadKind := kinds.Named(s.in.LikelyKind(c))
	switch {
	case s.wanted != nil && (replaced || s.cluster.controls(s.cluster.siteOf(s.wanted.Workload()).live) && s.cluster.foundOurs):
		specs, workloadKind = append(specs, s.wanted.from.Written), kinds.Named(s.wanted.Workload().Kind)
	case s.wanted != nil || len(s.objects) > 0 || s.stopsOnRefusal():
		return nil
	case !workloadKind.RunsPods() || workloadKind == kinds.Job:
		workloadKind = kinds.Deployment
	}

	found := map[string]*structpb.Struct{}
	listOurs(c, s, workloadKind, found)
	for _, site := range s.cluster.sites { // Found by name, these may have lost the label.
		noteIfOurs(c, s, site.live, found)
	}
	workload := found[s.in.Step.WorkloadKey()]
	// These kinds are always listed, because what is kept for old pods outlives the spec that had it.
	for _, kind := range kinds.All {
		if kind.Granted && kind != kinds.Secret && (workload != nil || replaced) {
			listOurs(c, s, kind, found)
		}
	}

	// Crossplane hangs on a kind that it may not read, so one that needs a further right is listed only if it is known to be in use.
	copied := store.FromWorkload(workload)
	stored, kept := readTraces(s, found, copied)
	specs = append(specs, stored...)
	listInUse(c, s, specs, kept, hadJobs, found)
	// Anyone could have made such a ConfigMap, and sending it would put it in resourceRefs, where it would be trusted.
	for key, obj := range found {
		if s.isLedger(key) && (copied.Ledger == nil || store.FromConfigMap(obj, s.cluster.compositeUID()).Ledger == nil ||
			!strings.HasSuffix(wire.Name(obj), copied.Ledger.Seal(s.compositeUID))) {
			delete(found, key)
		}
	}
	return found
}

func (s *snapshot) staysOff(previous string) bool {
	return s.isOff() && previous == v1beta1.ReasonSwitchedOff
}

// stopsOnRefusal reports whether a step without a spec ends in a fatal result.
func (o *observer) stopsOnRefusal() bool {
	isRefused := !o.isOff() && o.facts.Hold.Reason != v1beta1.ReasonWaitingForValue
	return isRefused && !o.holdsRefusals()
}

// readTraces returns the stored specs, and the kinds that are kept beyond them. A ConfigMap may be forged, so these only say where to look.
func readTraces(s *observer, found map[string]*structpb.Struct, onWorkload *store.Copy) (specs []*structpb.Struct, kept []string) {
	workload := found[s.in.Step.WorkloadKey()]
	records, copies := store.Records(workload), []*store.Copy{onWorkload}
	for key, obj := range found {
		if workload == nil && s.isLedger(key) {
			copies = append(copies, store.FromConfigMap(obj, s.cluster.compositeUID()))
		}
	}
	for _, copied := range copies {
		if copied.Ledger != nil {
			records, kept = append(records, copied.Records()...), append(kept, copied.Ledger.KeptKinds...)
		}
	}
	for _, record := range records {
		if spec := store.ParseRecord(record).Fields(); spec != nil {
			specs = append(specs, spec)
		}
	}
	return specs, kept
}

func listInUse(c *call.Call, s *observer, specs []*structpb.Struct, kept []string, hadJobs bool, found map[string]*structpb.Struct) {
	for _, kind := range kinds.All {
		inUse := slices.ContainsFunc(specs, kind.ComposedBy) || slices.Contains(kept, kind.Name) || kind == kinds.Job && hadJobs
		switch {
		case inUse && kind == kinds.Claim: // An older set-up has no right to it.
			listIfAllowed(c, s, kind, found)
		case inUse && (!kind.Optional || s.cluster.definition(kind) != nil):
			listOurs(c, s, kind, found)
		}
	}
	for _, spec := range specs {
		for _, v := range wire.Collect(spec, "objects", "manifest") {
			listIfAllowed(c, s, &kinds.Kind{APIVersion: wire.String(v.GetStructValue(), "apiVersion"), Name: wire.String(v.GetStructValue(), "kind")}, found)
		}
	}

}

func listIfAllowed(c *call.Call, s *observer, kind *kinds.Kind, found map[string]*structpb.Struct) {
	if why, isKnown := s.cluster.access(kind.GroupKind().WithVersion(kind.Version())); isKnown && why == nil {
		listOurs(c, s, kind, found)
	}
}

func listOurs(c *call.Call, s *observer, kind *kinds.Kind, found map[string]*structpb.Struct) {
	composite := cmp.Or(wire.String(c.Composite(), "metadata", "labels", labelComposite), wire.Name(c.Composite()))
	items, fetched := c.List(kind.APIVersion, kind.Name, s.cluster.namespace, map[string]string{labelComposite: composite})
	s.cluster.await(fetched)
	for _, obj := range items {
		noteIfOurs(c, s, obj, found)
	}
}

func noteIfOurs(c *call.Call, s *observer, obj *structpb.Struct, found map[string]*structpb.Struct) {
	key := wire.Annotation(obj, kinds.AnnotationKey)
	ours := s.cluster.controls(obj) && wire.Annotation(obj, kinds.AnnotationStep) == s.in.Step.WorkloadKey()
	// Under a key that is not its kind's, a ConfigMap could pass for the workload, or later for the ledger.
	own := s.in.Step.Own(key)
	fits := (kinds.Of(obj).HasKey(own) || kinds.Other.HasKey(own)) && s.isLedger(key) == store.IsLedgerName(wire.Name(obj))
	if ours && fits && !wire.Deleting(obj) && c.Observed(key) == nil && !takenByEarlierStep(c, key) {
		found[key] = obj
	}
}
