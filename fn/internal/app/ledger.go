package app

import (
	"slices"
	"strconv"

	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

// writeMemory puts the record on the workload and, if the App keeps a ledger, that on the workload and in its ConfigMap.
func (c *composer) writeMemory() {
	if c.plan.Frozen {
		if c.s.memory.newest != nil {
			c.ledger = c.plan.Ledger
		}
		if refused := c.s.refusals.ledger; refused != nil {
			c.unapplied = append(c.unapplied, *refused)
		}
		return
	}
	main := c.items[c.s.in.Step.WorkloadKey()]
	annotations := map[string]string{store.AnnotationDigests: c.plan.Ledger.Marks.Digests, store.AnnotationNotes: "", store.AnnotationFormer: ""}
	if main != nil && main.kept == "" {
		annotations[store.AnnotationRecord] = c.running.recordText
	}
	if c.storesLedger() {
		c.writeLedger(annotations)
	} else {
		c.writeNotes(annotations)
	}
	if main != nil {
		annotations[health.AnnotationSameSpec] = c.sameSpec(main, annotations)
		main.body = store.Annotate(main.body, annotations)
	}
}

// storesLedger keeps a ledger that the spec no longer needs until its last release is Ready, and its canary and jobs have ended.
func (s *snapshot) storesLedger(l *ledger.Ledger, keepsObjects bool) bool {
	if !s.memory.inUse || l.Latest() == nil {
		return false
	}
	return s.wanted.needsLedger() || l.Phase != ledger.PhaseReleased || l.Canary != nil || keepsObjects
}

func (c *composer) storesLedger() bool {
	return c.s.storesLedger(c.plan.Ledger, len(c.keptKinds()) > 0)
}

// keptKinds lists the kinds that findUnlisted would otherwise not look for.
func (c *composer) keptKinds() (names []string) {
	for key, it := range c.items {
		if it.kept != "" && !kinds.Of(it.body).Granted && !kinds.IsKept(it.body) && !c.s.isCanary(key) && (c.running == nil || c.running.Find(key) == nil) {
			names = append(names, wire.String(it.body, "kind"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// writeNotes stores what an App without a history must remember for now.
func (c *composer) writeNotes(annotations map[string]string) {
	l := c.plan.Ledger
	if c.s.memory.inUse {
		return // Its ledger has just been dropped.
	}
	annotations[store.AnnotationNotes] = store.Notes(l)
	if c.b.holdsTraffic || wire.Annotation(c.s.workload, store.AnnotationFormer) != "" {
		annotations[store.AnnotationFormer] = store.Formers(l, c.roomOnWorkload(annotations), c.s.memory.content)
	}
}

func (c *composer) writeLedger(annotations map[string]string) {
	// The serial and the kept kinds describe the stored copy, and are no part of the plan.
	l, m, mainKey := new(*c.plan.Ledger), c.s.memory, c.s.in.Step.WorkloadKey()
	c.ledger, l.KeptKinds = l, c.keptKinds()
	l.Epoch = c.b.epoch
	text := l.String()
	if m.newest == nil || text != m.newest.Text {
		l.Serial = max(l.Serial+1, l.Epoch)
		text = l.String()
	}
	contents := c.contents(min(c.roomOnWorkload(annotations)-len(text), store.MaxContentsBytes))
	if configMap := c.b.ledger; configMap != nil {
		data := wire.EncodeValue(map[string]string{ledger.DataKey: text, store.ContentsKey: store.WithRunning(contents, l, m.content)})
		c.items[configMap.Key] = &item{body: wire.With(configMap.Body, data, "data")}
	}
	if c.b.ledgerRefused != nil {
		c.unapplied = append(c.unapplied, *c.b.ledgerRefused)
	}

	for key, it := range c.items {
		if c.s.own(key).IsProcess() {
			it.body = store.Annotate(it.body, map[string]string{ledger.AnnotationRelease: c.numberOf(key)})
		}
	}
	if c.items[mainKey] == nil {
		return
	}
	store.RemoveSuperseded(annotations)
	annotations[ledger.Annotation], annotations[store.AnnotationContents], annotations[ledger.AnnotationRelease] = text, contents, c.numberOf(mainKey)
}

// sameSpec returns the annotation that keeps a change of our notes from counting as an edit of the Deployment.
func (c *composer) sameSpec(main *item, annotations map[string]string) string {
	changes := func(key string) bool { return annotations[key] != wire.Annotation(c.s.workload, key) }
	hasLedger := annotations[ledger.Annotation] != ""
	writesLedger, dropsLedger := hasLedger && changes(ledger.Annotation), !hasLedger && c.s.memory.newest != nil
	writesMemory := writesLedger || changes(store.AnnotationNotes) || changes(store.AnnotationFormer)
	switch {
	case !main.upToDate, kinds.Of(main.body) != kinds.Deployment:
		return ""
	case writesMemory && health.Seen(c.s.workload):
		return health.SameSpec(c.s.workload)
	case dropsLedger:
		return ""
	}
	return wire.Annotation(c.s.workload, health.AnnotationSameSpec)
}

// sealOf returns the epoch and seal of the next ledger. A change to what the seal covers starts a new epoch.
func (s *snapshot) sealOf(l *ledger.Ledger) (epoch int64, seal string) {
	next, stored := *l, s.memory.newest
	if stored == nil {
		// A new ledger must outrank one that the App has dropped, since kubectl rollout undo can bring that back.
		next.Epoch = s.facts.Now.Unix() * 1000
	} else if seal = next.Seal(s.compositeUID); next.Epoch == 0 || seal != stored.Ledger.Seal(s.compositeUID) {
		next.Epoch = max(next.Serial, next.Epoch) + 1
	} else {
		return next.Epoch, seal
	}
	return next.Epoch, next.Seal(s.compositeUID)
}

// roomOnWorkload is how many bytes of annotations are left for what is remembered of other releases.
func (c *composer) roomOnWorkload(annotations map[string]string) int {
	room := store.MaxAnnotationBytes - len(annotations[store.AnnotationRecord])
	for key, value := range wire.Object(c.items[c.s.in.Step.WorkloadKey()].bodyOrNil(), "metadata", "annotations").GetFields() {
		if key != ledger.Annotation && key != store.AnnotationContents && key != store.AnnotationFormer {
			room -= len(key) + len(value.GetStringValue())
		}
	}
	return room
}

// contents returns the specs and config that go with the ledger. They are put together anew only when a release comes or goes.
func (c *composer) contents(room int) string {
	m := c.s.memory
	// A spec that this call has seen may be missing from a migrated ledger, or may be needed more than one that is stored.
	if old := m.onWorkload; old.Ledger != nil && len(m.fresh) == 0 && len(old.Contents) <= room && old.Ledger.Seal(c.s.compositeUID) == c.b.seal {
		return old.Contents
	}
	return store.Contents(c.plan.Ledger, room, m.content)
}

// numberOf is the release that a workload carries once the response is applied, or "" if that is not known.
func (c *composer) numberOf(key string) string {
	number := c.plan.Ledger.Running
	if c.items[key].kept != "" {
		number = c.s.memory.carriedBy(c.s.objects[key])
	}
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}
