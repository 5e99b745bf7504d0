package app

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// annotationKeptKinds stands in for the ledger's KeptKinds. It is on the Services, because Kubernetes takes an annotation of a Deployment for an edit.
const annotationKeptKinds = v1beta1.Group + "/kept-kinds"

// writeMemory puts the record on the workload and, if the App keeps a ledger, that on the workload and in its ConfigMap.
func (c *composer) writeMemory() {
	l, m, mainKey := c.plan.Ledger, c.s.memory, c.s.in.Step.WorkloadKey()
	main := c.items[mainKey]
	annotations := map[string]string{store.AnnotationDigests: l.Marks.Digests}
	if main != nil && main.kept == "" {
		annotations[store.AnnotationRecord] = c.running.recordText
	}
	l.KeptKinds = c.keptKinds()
	// A ledger that the spec no longer needs is kept until its last release is Ready, and its canary and jobs have ended.
	if m.inUse && l.Latest() != nil && (c.s.wanted.needsLedger() || l.Phase != ledger.PhaseReleased || l.Canary != nil || len(l.KeptKinds) > 0) {
		c.writeLedger(annotations)
	} else if c.running != nil {
		c.noteOnServices(l.KeptKinds)
	}
	if main != nil {
		main.body = store.Annotate(main.body, annotations)
	}
}

// keptKinds lists the kinds that findUnlisted would otherwise not look for.
func (c *composer) keptKinds() (names []string) {
	for key, it := range c.items {
		if it.kept != "" && !kinds.Of(it.body).Granted && !c.s.isCanary(key) && (c.running == nil || c.running.Find(key) == nil) {
			names = append(names, wire.String(it.body, "kind"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *composer) noteOnServices(keptKinds []string) {
	value := strings.Join(keptKinds, " ")
	for _, it := range c.items {
		if kinds.Of(it.body) == kinds.Service && wire.Annotation(it.body, annotationKeptKinds) != value {
			it.body = store.Annotate(it.body, map[string]string{annotationKeptKinds: value})
		}
	}
}

func (c *composer) writeLedger(annotations map[string]string) {
	l, m, mainKey := c.plan.Ledger, c.s.memory, c.s.in.Step.WorkloadKey()
	c.ledger = l
	if m.newest == nil {
		// A new ledger must outrank one that the App has dropped, since kubectl rollout undo can bring that back.
		l.Serial = c.s.facts.Now.Unix() * 1000
	}
	text := l.String()
	if m.newest == nil || text != m.newest.Text {
		l.Serial++
		text = l.String()
	}
	seal := store.Seal(l, c.s.cluster.compositeUID())
	contents := c.contents(seal, len(text)+len(annotations[store.AnnotationRecord]))
	c.placeConfigMap(seal, text, contents)

	for key, it := range c.items {
		if kinds.Of(it.body) == kinds.Deployment && key != mainKey && !c.s.isCanary(key) {
			it.body = store.Annotate(it.body, map[string]string{ledger.AnnotationRelease: c.numberOf(key)})
		}
	}
	main := c.items[mainKey]
	if main == nil {
		return
	}
	store.RemoveSuperseded(annotations)
	annotations[ledger.Annotation], annotations[store.AnnotationContents], annotations[ledger.AnnotationRelease] = text, contents, c.numberOf(mainKey)
	switch same := health.AnnotationSameSpec; {
	case !main.upToDate || kinds.Of(main.body) != kinds.Deployment:
		annotations[same] = ""
	case text != m.onWorkload.Text && health.Seen(c.s.workload):
		annotations[same] = health.SameSpec(c.s.workload)
	default:
		annotations[same] = wire.Annotation(c.s.workload, same)
	}
}

// contents returns the specs and config that go with the ledger. They are put together anew only when a release comes or goes.
func (c *composer) contents(seal string, taken int) string {
	m, room := c.s.memory, store.MaxAnnotationBytes-taken
	if main := c.items[c.s.in.Step.WorkloadKey()]; main != nil {
		for key, value := range wire.Object(main.body, "metadata", "annotations").GetFields() {
			if key != ledger.Annotation && key != store.AnnotationContents {
				room -= len(key) + len(value.GetStringValue())
			}
		}
	}
	room = min(room, store.MaxContentsBytes)
	// A spec that this call has seen may be missing from a migrated ledger, or may be needed more than one that is stored.
	if old := m.onWorkload; old.Ledger != nil && len(m.fresh) == 0 && len(old.Contents) <= room && store.Seal(old.Ledger, c.s.cluster.compositeUID()) == seal {
		return old.Contents
	}
	return store.Contents(c.plan.Ledger, room, m.content)
}

// placeConfigMap adds the ledger's ConfigMap. Until a new one is observed, the old one stays.
func (c *composer) placeConfigMap(seal, text, contents string) {
	s := c.s
	key := s.in.Step.Key("ledger-" + seal)
	// It has the labels and annotations that the spec gives every object.
	workload, shared := s.workload, &v1beta1.AppSpec{}
	if v := cmp.Or(c.running, s.wanted); v != nil {
		workload, shared = v.Workload().Body, v.Spec
	}
	refused := s.refusals.ledger
	if refused == nil && health.Refused(s.cluster.call, key) {
		refused = ledgerRefused(health.Refusal(s.cluster.call))
	}

	if workload != nil && refused == nil && (s.objects[key] != nil || !c.createsConfig()) {
		o := build.Ledger(shared, wire.Name(workload), seal, map[string]string{ledger.DataKey: text, store.ContentsKey: contents}, s.versions.params())
		if conflict := s.cluster.siteOf(o).conflict; conflict != nil {
			refused = ledgerRefused(o.String() + " exists, and is not this App's")
		} else {
			c.items[key] = &item{body: o.Body}
		}
	}
	if refused != nil {
		c.unapplied = append(c.unapplied, *refused)
	}
	// Drop the old one after a refusal: it may be what fills the quota, or be refused itself.
	if s.objects[key] != nil && c.items[key] != nil && refused == nil || refused != nil && s.memory.onWorkload.Ledger != nil {
		return
	}
	for old := range s.memory.configMaps {
		c.keep(old, "the new ledger does not exist yet")
	}
}

// createsConfig reports whether a running App is about to get a ConfigMap, which must not lose the last place in a quota to the ledger.
func (c *composer) createsConfig() bool {
	for key, it := range c.items {
		if kinds.Of(it.body) == kinds.ConfigMap && c.s.objects[key] == nil && c.s.workload != nil {
			return true
		}
	}
	return false
}

func (it *item) bodyOrNil() *structpb.Struct {
	if it == nil {
		return nil
	}
	return it.body
}
