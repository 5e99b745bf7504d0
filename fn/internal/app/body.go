package app

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// fitted is a part, adapted to the object in the cluster.
type fitted struct {
	body *structpb.Struct
	// upToDate is true if the body leaves a workload's spec as it is.
	upToDate bool
	// findings name what of the spec the body cannot bring about.
	findings []reasons.Finding
	// awaits must exist, and first must be applied, before the body can be.
	awaits *build.Object
	first  *structpb.Struct
	// editedBy names the tool whose later edit the body would undo.
	editedBy string
}

func (c *composer) fit(s *subject) fitted {
	p := s.part
	f := fitted{body: c.marked(s)}
	note := func(reason string, texts []string) {
		f.findings = append(f.findings, reasons.Findings(reason, texts)...)
	}
	if s.kind == kinds.PodMonitor {
		f.body = live.FitMonitor(f.body, p.live, p.crd)
	}
	if s.kind == kinds.ServiceAccount {
		f.body = live.WithAddedPullSecrets(f.body, s.observed)
	}
	// If the API server refused the first apply, the object would lack its key, and Crossplane would not call the function again.
	// Data that was kept is sent whole, since Crossplane holds its fields and would remove those that are left out.
	isTakingOver := p.NamedBySpec && s.observed == nil && p.live != nil && wire.Annotation(p.live, kinds.AnnotationKey) == "" && !kinds.IsKept(p.live)
	if p.Generate != nil && !isTakingOver {
		f.body = live.WithValues(f.body, p.live, p.Generate, c.s.generated[p.Name()])
	}
	// By the time of the apply, an object that is being deleted may be gone, and would come back with its old values.
	// A uid in the body would prevent that, but Crossplane copies it into resourceRefs, whose schema refuses it.
	if p.exists() || s.kind == kinds.Claim && p.live != nil {
		var kept []string
		if f.body, kept = live.KeepImmutable(f.body, p.live); p.WantedName != p.Name() {
			kept = slices.Insert(kept, 0, fmt.Sprintf("%s cannot be renamed. To replace it with %s, run %s", p, p.WantedName, live.DeleteCommand(f.body)))
		}
		if p.of == c.s.wanted || s.kind != kinds.Claim { // It is no fault that a rollback leaves a claim its size.
			note(v1beta1.ReasonImmutableField, kept)
		}
	}
	if p.NamedBySpec {
		f.body = c.withOwners(s, f.body)
	}
	if isTakingOver {
		f.body = live.OnlyMetadata(f.body)
	}
	isAdopted := wire.Annotation(p.live, v1beta1.AnnotationAdoptBy) != ""
	if s.kind.Retention == kinds.WhilePodsUseIt && !s.own.IsLedger() && !isAdopted { // A revert deletes the App, and leaves pods that need this.
		f.body = live.InMoveOf(f.body, c.s.workload)
	}
	if s.observed != nil {
		f.editedBy = live.EditedInGit(f.body, s.observed, c.s.editedAt)
		note(v1beta1.ReasonFieldsHeldByOthers, live.OwnedByOthers(f.body, s.observed))
		note(v1beta1.ReasonFieldDropped, live.Dropped(f.body, s.observed))
		f.upToDate = p.Role == build.Workload && live.IsUpToDate(s.observed, f.body)
	}
	if s.kind.RunsPods() && !p.IsJob() {
		f.body = live.ResetDefaults(f.body, p.live)
	}
	if p.of.blocked[s.key] || c.isAheadOfRelease(s) {
		return f
	}
	if f.awaits = c.awaited(s); f.awaits == nil && s.runsRelease() {
		f.first = live.BeforeStrategyChange(f.body, s.observed)
	}
	return f
}

// marked returns a part with what the ledger adds to its spec.
func (c *composer) marked(s *subject) *structpb.Struct {
	p, l := s.part, c.plan.Ledger
	switch {
	case s.runsRelease():
		body := store.WithSpecHash(store.WithMarks(p.Body, l.Marks), p.of.record.Hashes[s.key], l.Marks, p.Replicas)
		return live.WithReplicas(body, p.live, p.Replicas, p.Autoscaling)
	case p.Role == build.Workload:
		return c.canaryPods(p)
	case p.IsJob() && l.Retries > 0:
		return store.Annotate(p.Body, map[string]string{store.AnnotationRetries: strconv.Itoa(l.Retries)})
	}
	return p.Body
}

// keptItem sends an object as it was last applied. Scaling and restart still reach a workload whose pods must otherwise stay as they are.
func (c *composer) keptItem(s *subject, why string) *item {
	it := &item{body: live.LastApplied(s.observed), kept: why, upToDate: true}
	isFrozenPods := s.runsRelease() && (s.part != nil || c.running == nil)
	switch {
	case c.plan.Frozen && c.s.refusals.everything:
		// Validation comes before webhooks, and "invalid" is the one answer that Crossplane carries on after.
		it.body = wire.With(it.body, structpb.NewStringValue("left alone while the API server refuses it"), "metadata", "labels", v1beta1.Group+"/paused")
	case c.plan.Frozen, s.editedBy != "":
	case isFrozenPods:
		it.body = store.WithMarks(it.body, c.plan.Ledger.Marks)
		if v := cmp.Or(c.running, c.s.wanted); v != nil && v.Find(s.key) != nil {
			it.body = live.WithReplicas(it.body, s.observed, v.Find(s.key).Replicas, v.Find(s.key).Autoscaling)
		}
		it.upToDate = live.IsUpToDate(s.observed, it.body)
	case s.drain.successors != nil && s.drain.until != "":
		it.body = c.withCanary(s, c.followSuccessors(s, it.body))
	case s.kind == kinds.HTTPRoute:
		it.body = c.withCanary(s, it.body)
	case s.kind.Retention == kinds.WhilePodsUseIt && s.part == nil && !s.own.IsLedger():
		it.body = c.withGracePeriod(it.body, s.observed)
	}
	return it
}

// finish adds what an object needs whether it is applied or kept.
func (c *composer) finish(s *subject, body *structpb.Struct) *structpb.Struct {
	if s.kind == kinds.Job && s.observed != nil {
		// Kubernetes then ends its pods, and marks it as failed. A deletion would leave nothing to retry or to blame.
		if c.plan.Ledger.HasStopped(s.key, wire.String(s.observed, "metadata", "uid")) {
			body = wire.With(body, structpb.NewNumberValue(1), "spec", "activeDeadlineSeconds")
		}
		return live.PinJob(body, s.observed)
	}
	if !c.plan.Frozen && s.drain.until != wire.Annotation(body, annotationDrains) {
		body = store.Annotate(body, map[string]string{annotationDrains: s.drain.until})
	}
	return live.UnlessGitOvertakes(body, s.observed)
}
