package app

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/store"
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
	blocker             *reasons.Finding
	unapplied, warnings []reasons.Finding
	// recheck is when a leftover may go, or 0.
	recheck time.Duration
}

// An item is one object to apply, or to keep.
type item struct {
	body *structpb.Struct
	// kept says why the object stays as it is. It is empty if the body comes from a spec.
	kept string
	// upToDate is true if the body leaves a workload's spec as it is.
	upToDate bool
}

// A composer turns a plan into objects.
type composer struct {
	output

	s    *snapshot
	plan *release.Plan
}

func compose(s *snapshot, plan *release.Plan) *output {
	c := &composer{s: s, plan: plan, output: output{items: make(map[string]*item, len(s.objects)+1)}}
	if s.refusals.object != nil {
		c.pause()
		return &c.output
	}
	if c.running = s.wanted; !plan.RunsLatest {
		c.running = s.restore(plan.Ledger.Find(plan.Ledger.Running))
	}

	c.placeWorkloads()
	if c.running != nil {
		c.placeParts()
	}
	if plan.Prepare {
		c.prepare()
	}
	c.placeJobs()
	c.placeCanary()
	c.keepTheRest()
	c.protectTraffic()
	c.protectProcesses()
	c.splitRoutes()
	c.keepWhatIsUsed()
	c.writeMemory()
	return &c.output
}

// pause changes nothing, so that Crossplane gets as far as writing our conditions.
func (c *composer) pause() {
	refusals := c.s.refusals
	c.blocker = refusals.object
	if c.s.memory.newest != nil {
		c.ledger = c.s.memory.ledger
	}
	if refusals.ledger != nil {
		c.unapplied = append(c.unapplied, *refusals.ledger)
	}
	for key := range c.s.objects {
		if c.s.isLedger(key) && refusals.configMapQuota && c.s.memory.onWorkload.Ledger != nil {
			continue
		}
		if it := c.keep(key, "the API server has refused an object"); it != nil && refusals.everything {
			// Validation comes before webhooks, and "invalid" is the one answer that Crossplane carries on after.
			it.body = wire.With(it.body, structpb.NewStringValue("left alone while the API server refuses it"), "metadata", "labels", v1beta1.Group+"/paused")
		}
	}
}

// keep leaves an observed object as it is. It returns nil for one that is gone or being deleted, which an apply could create again.
func (c *composer) keep(key, why string) *item {
	observed := c.s.objects[key]
	if observed == nil || wire.Deleting(observed) && key != c.s.in.Step.WorkloadKey() {
		delete(c.items, key)
		return nil
	}
	c.items[key] = &item{body: live.LastApplied(observed), kept: why, upToDate: true}
	return c.items[key]
}

// apply adds an object, fitted to the one in the cluster. It returns nil if the object cannot be placed.
func (c *composer) apply(o *build.Object, body *structpb.Struct) *item {
	site, kind := c.s.cluster.siteOf(o), kinds.Named(o.Kind)
	if site.missing != nil {
		c.unapplied = append(c.unapplied, *site.missing)
	}
	if site.missing != nil || site.conflict != nil {
		return nil
	}
	if kind == kinds.PodMonitor {
		body = live.FitMonitor(body, site.live, site.crd)
	}
	// By the time of the apply, an object that is being deleted may be gone, and would come back with its old values.
	// A uid in the body would prevent that, but Crossplane copies it into resourceRefs, whose schema refuses it.
	if site.exists() {
		var kept []string
		body, kept = live.KeepImmutable(body, site.live)
		if o.WantedName != o.Name() {
			kept = slices.Insert(kept, 0, fmt.Sprintf("%s cannot be renamed. To replace it with %s, run %s", o, o.WantedName, live.DeleteCommand(body)))
		}
		c.note(v1beta1.ReasonImmutableField, kept)
	}
	it := &item{body: body}
	if observed := c.s.objects[o.Key]; observed != nil {
		c.note(v1beta1.ReasonFieldsHeldByOthers, live.OwnedByOthers(body, observed))
		c.note(v1beta1.ReasonFieldDropped, live.Dropped(body, observed))
		it.upToDate = o.Role == build.Workload && live.IsUpToDate(observed, body)
	}
	if kind.RunsPods() && !o.IsJob() {
		it.body = live.ResetDefaults(body, site.live)
	}
	c.items[o.Key] = it
	return it
}

func (c *composer) note(reason string, texts []string) {
	c.unapplied = append(c.unapplied, reasons.Findings(reason, texts)...)
}

// placeParts adds the running version's objects, apart from its workloads and jobs.
func (c *composer) placeParts() {
	for _, o := range c.running.Objects {
		if o.Role == build.Workload || o.IsJob() {
			continue
		}
		if why := c.mustStay(o); why != "" {
			c.keep(o.Key, why)
		} else {
			c.apply(o, o.Body)
		}
	}
}

// mustStay says why an object of the running version cannot be applied now, or returns "".
func (c *composer) mustStay(o *build.Object) string {
	observed := c.s.objects[o.Key]
	switch {
	case c.running.blocked[o.Key]:
		return "today's policy or storage rules out the running release"
	case observed == nil:
		return ""
	case kinds.Named(o.Kind).RunsPods() && c.aheadOfRelease():
		return "new enforced values wait for the release"
	}
	used := kinds.Uses(o.Body)
	if len(used) == 0 {
		return ""
	}
	inUse := kinds.Uses(observed)
	for _, needed := range c.running.Objects {
		ref := kinds.Ref{Kind: needed.Kind, Name: needed.Name()}
		if !needed.IsJob() && slices.Contains(used, ref) && !slices.Contains(inUse, ref) && !c.s.cluster.siteOf(needed).exists() {
			c.blocker = cmp.Or(c.blocker, rollingOut(c.running.Workload().String()))
			return needed.String() + " does not exist yet"
		}
	}
	return ""
}

// aheadOfRelease reports whether today's enforced values would roll the pods while the release that brings them has to wait.
func (c *composer) aheadOfRelease() bool {
	main, l := c.s.facts.Main, c.plan.Ledger
	if c.plan.RunsLatest || l.Phase == ledger.PhaseRolledBack || main == nil || main.Release != l.Running {
		return false
	}
	return c.running.record.Workload != c.s.memory.carriedPods
}

// prepare adds the wanted version's objects that may exist before its rollout. If no older version serves, those are all that run no pods.
func (c *composer) prepare() {
	first := c.plan.Ledger.Running == 0 && c.s.cluster.siteOf(c.s.wanted.Workload()).live == nil
	for _, o := range c.s.wanted.Objects {
		if o.Role == build.Prerequisite || o.Role == build.Plain && first && (c.s.objects[o.Key] != nil || c.s.cluster.siteOf(o).live == nil) {
			c.apply(o, o.Body)
		}
	}
}

func (c *composer) placeJobs() {
	for _, job := range c.s.facts.Jobs {
		if c.plan.Jobs[job.Key] == release.JobKeep {
			c.keep(job.Key, "a job is never withdrawn while it runs, or while the release is held")
		}
	}
	if c.s.wanted == nil {
		return
	}
	for _, o := range c.s.wanted.Objects {
		if !o.IsJob() || c.plan.Jobs[o.Key] != release.JobApply {
			continue
		}
		body := o.Body
		if retries := c.plan.Ledger.Retries; retries > 0 {
			body = store.Annotate(body, map[string]string{store.AnnotationRetries: strconv.Itoa(retries)})
		}
		c.apply(o, body)
	}
}

// keepTheRest keeps the objects that the running version lacks, unless the plan has moved on from them.
func (c *composer) keepTheRest() {
	movedOn := c.plan.RunsLatest || c.plan.Returned && c.running != nil
	for key, observed := range c.s.objects {
		switch kind := kinds.Of(observed); {
		case c.items[key] != nil, kind == kinds.Job, c.s.isCanary(key):
		case kind == kinds.ConfigMap: // keepWhatIsUsed has a budget for them.
		case c.s.isProcess(key) && c.plan.RunsLatest && c.plan.Ledger.Stable != c.plan.Ledger.Running:
			c.keep(key, "the release that removes it is not Ready yet")
		case movedOn:
		case kind == kinds.Autoscaler && c.running != nil: // The running version has today's scaling.
		default:
			c.keep(key, "the release is held")
		}
	}
}
