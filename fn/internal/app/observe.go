package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/step"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// An observer alone reads the request.
type observer struct {
	*snapshot

	call *call.Call
	// cluster answers lookups, and versions builds specs.
	cluster  *cluster
	versions *versions
	built    map[earlierKey]*version
	sent     []sentVersion
}

// A snapshot is what one call has observed, as plain values.
type snapshot struct {
	in                      *resolve.Input
	namespace, compositeUID string
	// editedAt is when the composite's author last wrote it.
	editedAt time.Time

	// objects are the observed ones that this step composed, by key. workload is the App's own among them, or nil.
	objects  map[string]*structpb.Struct
	workload *structpb.Struct
	// unlisted are ours too, but the composite has lost its references to them.
	unlisted map[string]*structpb.Struct
	memory   *memory
	// generated has the values of Secrets that have existed.
	generated generated
	refusals  refusals

	// wanted is the version that the spec asks for. It is nil while the spec is refused, or lacks a value.
	wanted *version
	// unknownSettings says why the platform's settings are not known, or is nil.
	unknownSettings *reasons.Finding
	// renamed is an event for a step that may have taken the place of another.
	renamed *reasons.Finding
	// isRestored is true until the first response to a composite from a backup has been applied.
	isRestored bool
	// fatal is a refusal that stops the pipeline.
	fatal *reasons.Finding
	facts release.Facts
	// undeclared are the ports that the wanted version names and lacks.
	undeclared []build.UndeclaredPort
	// badCommands says why command annotations are not read.
	badCommands []reasons.Finding
}

func (s *snapshot) own(key string) kinds.Key { return s.in.Step.Own(key) }

func observe(c *call.Call, in *resolve.Input, namespace string) *observer {
	s := &observer{call: c, cluster: &cluster{call: c, namespace: namespace}}
	s.snapshot = &snapshot{in: in, namespace: namespace, compositeUID: s.cluster.compositeUID(), objects: composedByStep(c, in.Step)}
	s.editedAt = live.LastEdit(c.Composite())
	s.workload = c.Observed(in.Step.WorkloadKey())
	s.versions = &versions{call: c, in: in, namespace: namespace, objects: s.objects}
	s.facts.Now, s.generated = c.Now, observeGenerated(s.objects)
	s.cluster.generated = s.generated

	s.isRestored = isRestored(c)
	if s.fatal = awaitRestore(c, s.workload != nil); s.fatal != nil {
		return s
	}

	s.observeSettings()
	if s.facts.Hold = cmp.Or(s.unknownSettings, s.observeWhen()); s.facts.Hold == nil {
		s.wanted, s.facts.Hold = s.versions.resolve()
	}
	s.recallGenerated()
	s.memory = loadHistory(c, s)
	s.keepFirstRules()
	s.keepFirstRecipe()
	s.facts.Main, s.facts.Processes = observeWorkloads(c, s)
	s.facts.Carried = s.describeCarried()
	if s.wanted != nil {
		s.undeclared = undeclaredPorts(c, s)
		s.facts.Wanted = s.memory.wanted(s.wanted)
		s.observeEditOfRollback(s.facts.Wanted)
		s.facts.Hold = holdOf(c, s)
		s.facts.Awaited, s.facts.JobsAwait = awaitedOf(c, s), s.awaitedByJobs()
	}
	s.unlisted = findUnlisted(c, s)
	if s.isOff() {
		return s
	}
	if s.fatal = fatalOf(c, s); s.fatal != nil {
		return s
	}

	s.facts.Commands, s.badCommands = observeCommands(c, in, s.memory.inUse)
	if s.hasLostConfig() {
		delete(s.facts.Commands, ledger.Restart) // It waits, since no new pod could start.
	}
	s.deferCommands()
	s.facts.ChangeCause = observeChangeCause(c, s)
	s.renamed = observeRename(c, s.snapshot)
	s.refusals = observeRefusals(c, s)
	s.facts.Jobs, s.facts.AwaitsGateway = observeJobs(c, s), s.awaitsGateway()
	s.facts.Canary, s.facts.VanishedJobs = observeCanary(c, s), vanishedJobs(c, s)
	s.facts.HistoryIsNew = s.memory.newest == nil && s.workload != nil
	s.facts.HasHistory, s.facts.Refusal = s.memory.inUse, s.refusals.object
	s.facts.StoredJobs = s.memory.storedJobs(s.refusals.ledger != nil)
	s.facts.Stored = s.observeStored()
	return s
}

// keepFirstRecipe builds a release that is already under way as it was first built, so that an upgrade restarts nothing.
func (o *observer) keepFirstRecipe() {
	l, carried := o.memory.ledger, o.memory.carried
	if o.wanted == nil || !o.wanted.Improved || l == nil {
		return
	}
	isKnown := func(v *version, improved bool) bool {
		isCarried := carried != nil && carried.Improved == improved && v.hasID(carried.Release)
		return isCarried || l.Latest().Improved == improved && v.hasID(l.Latest().ID)
	}
	if isKnown(o.wanted, true) {
		return
	}
	if first, _ := o.versions.build(o.wanted.from, true); first != nil && isKnown(first, false) {
		o.wanted = first
	}
}

func composedByStep(c *call.Call, name step.Name) map[string]*structpb.Struct {
	ours := map[string]*structpb.Struct{}
	workloadKey := name.WorkloadKey()
	for key, observed := range c.Request.GetObserved().GetResources() {
		mark := wire.Annotation(observed.GetResource(), kinds.AnnotationStep)
		// Objects of a Composition that this step has replaced have no mark yet.
		unmarked := mark == "" && (key == workloadKey || key == name.Key("service"))
		if (mark == workloadKey || unmarked) && !takenByEarlierStep(c, key) {
			ours[key] = observed.GetResource()
		}
	}
	return ours
}

// fatalOf returns a refusal that is not to be held. A faulty input always stops the pipeline: it may be what tells our objects from others'.
func fatalOf(c *call.Call, s *observer) *reasons.Finding {
	refusal := s.facts.Hold
	// A fatal result would leave the Ready and the status of an App that has lost its workload as they were.
	hasRun := len(s.objects)+len(s.unlisted) > 0 || c.Previous("Ready").Reason != ""
	switch {
	case s.wanted != nil || refusal.Reason == v1beta1.ReasonWaitingForValue:
		return nil
	case refusal.Reason != v1beta1.ReasonInvalidInput && s.holdsRefusals() && hasRun:
		return nil
	}
	return refusal
}

// holdsRefusals is onRefusal. Unset, it stops the pipeline only if that protects another step's resources.
func (o *observer) holdsRefusals() bool {
	if o.in.OnRefusal != "" {
		return o.in.OnRefusal == v1beta1.OnRefusalHold
	}
	return len(o.call.Request.GetDesired().GetResources()) == 0 && inUse(o.call, o.objects) == len(o.objects)
}

// holdOf says why the wanted version cannot start, or returns nil.
func holdOf(c *call.Call, s *observer) *reasons.Finding {
	var conflicts []reasons.Finding
	objects := s.wanted.Objects
	if s.wanted.Canary != nil && s.facts.Main != nil && s.memory.carriedPods != s.wanted.record.Workload {
		objects = slices.Concat(objects, s.wanted.Canary.Objects())
	}
	for _, o := range objects {
		if o.IsJob() && s.memory.hasRun(o.Key) {
			continue
		}
		if conflict := s.cluster.siteOf(o).conflict; conflict != nil {
			conflicts = append(conflicts, *conflict)
		}
	}
	if len(conflicts) > 0 {
		return reasons.Join(conflicts)
	}
	main := s.wanted.Workload()
	if why := live.LostVolumes(main.Body, s.cluster.siteOf(main).live); why != "" {
		return &reasons.Finding{Reason: v1beta1.ReasonImmutableField, Text: why}
	}
	if s.facts.Main == nil {
		return awaitResources(c, s)
	}
	if !s.wanted.hasID(s.facts.Main.ID) {
		return portFinding(s.undeclared)
	}
	return nil
}

// awaitResources holds back the first rollout, and no later one.
func awaitResources(c *call.Call, s *observer) *reasons.Finding {
	if l := s.memory.ledger; l != nil && l.Running != 0 {
		return nil
	}
	var waiting []string
	for _, key := range s.in.WaitFor {
		observed, said := c.Observed(key), c.Request.GetDesired().GetResources()[key].GetReady()
		switch {
		case s.in.IsOff(key):
		case observed == nil:
			waiting = append(waiting, fmt.Sprintf("resource %q to be created", key))
		case said == fnv1.Ready_READY_FALSE, said != fnv1.Ready_READY_TRUE && !health.Dependency(observed):
			waiting = append(waiting, fmt.Sprintf("resource %q to become ready", key))
		}
	}
	if len(waiting) == 0 {
		return nil
	}
	return &reasons.Finding{Reason: v1beta1.ReasonWaitingForResource, Text: "waiting for " + strings.Join(waiting, ", and for ")}
}

// awaitedOf names an object that the wanted pods need, and that does not exist yet.
// A pod waits for its config, claims and Secrets by itself, so a first release, which has no pods to lose, need not.
func awaitedOf(c *call.Call, s *observer) *reasons.Finding {
	main := s.wanted.Workload()
	hasPods := s.cluster.siteOf(main).live != nil
	for _, o := range s.wanted.Objects {
		if o.Role != build.Prerequisite {
			continue
		}
		at := s.cluster.siteOf(o)
		awaited := s.awaitedEntry(o, at)
		if awaited == nil && hasPods && !at.exists() {
			awaited = rollingOut(main.String())
		}
		switch {
		case awaited == nil:
		case health.Refused(c, o.Key):
			return &reasons.Finding{Reason: v1beta1.ReasonUpdateRefused, Text: o.String() + ": " + health.Refusal(c)}
		default:
			return awaited
		}
	}
	return nil
}

// rollingOut uses the same message that the rollout will report next, which saves a write.
func rollingOut(workload string) *reasons.Finding {
	return &reasons.Finding{Reason: v1beta1.ReasonRollingOut, Text: workload + ": " + health.RollingOutText}
}

func undeclaredPorts(c *call.Call, s *observer) []build.UndeclaredPort {
	if len(s.wanted.UndeclaredPorts) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.wanted.UndeclaredPorts), func(port build.UndeclaredPort) bool {
		return port.Injectable != "" && health.PodsDeclare(c, s.podsOf(c, port.Workload.Key, port.Workload.Body), port.Injectable)
	})
}

func portFinding(ports []build.UndeclaredPort) *reasons.Finding {
	var all []reasons.Finding
	for _, port := range ports {
		all = append(all, reasons.Finding{Reason: v1beta1.ReasonUndeclaredPort, Text: port.Text})
	}
	return reasons.Join(all)
}

// subjectOf describes an object that runs pods to package health.
func (s *snapshot) podsOf(c *call.Call, key string, body *structpb.Struct) health.Workload {
	previous := wire.Condition(c.Composite(), s.in.Step.Condition(v1beta1.ConditionWorkloadReady))
	return health.Workload{
		Key: key, Kind: wire.String(body, "kind"), Namespace: s.namespace, Name: wire.Name(body), Observed: c.Observed(key),
		PreviousReason: wire.String(previous, "reason"), PreviousSince: wire.Time(previous, "lastTransitionTime"),
		ReadPods: ptr.Deref(s.in.ReadPods, true), ReadSecrets: ptr.Deref(s.in.AllowReloadOn, true),
	}
}
