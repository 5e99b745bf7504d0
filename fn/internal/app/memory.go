package app

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// memory is what the App remembers. An App without a ledger gets a temporary one, made from its workload's record, so that one code path serves all.
type memory struct {
	// ledger is the newest copy's, or nil if nothing has run.
	ledger *ledger.Ledger
	// newest is nil if no ledger is stored.
	newest     *store.Copy
	onWorkload *store.Copy
	configMaps map[string]*store.Copy
	// inUse is true if the ledger is to be stored: the spec needs it, or one that is still in play did.
	inUse bool
	// carried is the record on the workload, or nil. carriedID and carriedPods are its hashes.
	carried                *store.Record
	carriedID, carriedPods string
	// fresh has the specs and config that this call has seen outside the ledger, by digest.
	fresh map[string][]byte
}

func (s *snapshot) isLedger(key string) bool { return s.own(key).IsLedger() }

func (s *snapshot) hasJobs() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(s.objects)), func(obj *structpb.Struct) bool { return kinds.Of(obj) == kinds.Job })
}

func loadHistory(c *call.Call, s *observer) *memory {
	m := &memory{onWorkload: store.FromWorkload(s.workload)}
	if m.onWorkload.Ledger != nil {
		m.newest = m.onWorkload
	}
	for key, obj := range s.objects {
		if s.isLedger(key) {
			if m.configMaps == nil {
				m.configMaps = map[string]*store.Copy{}
			}
			m.configMaps[key] = store.FromConfigMap(obj, s.cluster.compositeUID())
		}
	}
	for _, key := range slices.Sorted(maps.Keys(m.configMaps)) {
		if found := m.configMaps[key]; found.Ledger != nil && (m.newest == nil || ledger.Newest(m.newest.Ledger, found.Ledger) == found.Ledger) {
			m.newest = found
		}
	}
	m.inUse = m.newest != nil || s.wanted.needsLedger() || store.HasSuperseded(s.workload) || s.hasCanaryObjects() || s.workload == nil && s.hasJobs()

	parse := func(text string) *store.Record {
		if s.wanted != nil && text == s.wanted.recordText { // This is the usual case, and parsing is slow.
			return s.wanted.record
		}
		if m.carried != nil && text == wire.Annotation(s.workload, store.AnnotationRecord) {
			return m.carried
		}
		return store.ParseRecord(text)
	}
	if m.carried = parse(wire.Annotation(s.workload, store.AnnotationRecord)); m.carried != nil {
		m.carriedID, m.carriedPods = m.carried.Release, m.carried.Workload
	}
	if m.newest != nil {
		m.ledger = m.newest.Ledger
		return m
	}
	wasReady, hasFormers := health.Progress(s.workload).WasComplete, wire.Annotation(s.workload, store.AnnotationFormer) != ""
	m.ledger = store.FromRecords(s.workload, wasReady, c.Now, func(text string) *ledger.Release {
		if record := parse(text); record != nil {
			return s.describeRecord(m, record, text, m.inUse || hasFormers || record != m.carried)
		}
		return nil
	})
	return m
}

// describeCarried describes the record on the workload, unless that is the wanted one.
func (s *snapshot) describeCarried() *ledger.Release {
	m := s.memory
	if m.carried == nil || s.wanted != nil && s.wanted.hasID(m.carriedID) && s.facts.Main.Release == m.ledger.Running {
		return nil
	}
	return m.describe(m.carried, wire.Annotation(s.workload, store.AnnotationRecord), true, func(key string) *structpb.Struct {
		return s.configData(cmp.Or(m.ledger.Find(s.facts.Main.Release), &ledger.Release{}), key)
	})
}

// describeRecord describes a record that no ledger has yet.
func (s *snapshot) describeRecord(m *memory, record *store.Record, text string, stores bool) *ledger.Release {
	find := func(key string) *structpb.Struct { return s.objects[key] }
	r := m.describe(record, text, stores, find)
	if !m.inUse {
		return r
	}
	if written := record.Written(find); written != nil {
		r.Input = store.TenantDigest(record.Tenant(written))
	}
	return r
}

func (m *memory) describeVersion(v *version) *ledger.Release {
	r := m.describe(v.record, v.recordText, m.inUse, func(key string) *structpb.Struct { return v.Find(key).Body })
	if m.inUse {
		r.Input = store.TenantDigest(v.from.Tenant)
	}
	return r
}

// describe returns a record's entry for the ledger. With stores, it takes note of the contents that the entry refers to.
func (m *memory) describe(record *store.Record, text string, stores bool, configMap func(key string) *structpb.Struct) *ledger.Release {
	r := &ledger.Release{ID: record.Release, Pods: record.Workload, Improved: record.Improved}
	note := func(content []byte) string {
		if m.fresh == nil {
			m.fresh = map[string][]byte{}
		}
		digest := store.Digest(content)
		m.fresh[digest] = content
		return digest
	}
	if stores && record.Spec != nil {
		r.Record, r.Image = note([]byte(text)), record.Image()
	}
	for _, key := range record.Config {
		if r.Config == nil {
			r.Config = map[string]string{}
		}
		if r.Config[key] = ""; !m.inUse {
			continue
		}
		if data := configMap(key); data != nil {
			r.Config[key] = note(store.ConfigContent(data))
		}
	}
	return r
}

// wanted describes a version to package release.
func (m *memory) wanted(v *version) *release.Wanted {
	w := &release.Wanted{History: v.history(), Canary: wantedCanary(v), FormerID: v.record.FormerRelease}
	// A record that differs only in its settings is not stored again.
	if m.newest != nil && m.ledger.Latest().ID == v.record.Release && m.ledger.Latest().Input == store.TenantDigest(v.from.Tenant) {
		w.Release = *m.ledger.Latest()
	} else {
		w.Release = *m.describeVersion(v)
	}
	w.Image, w.RollsBack, w.Processes = v.Spec.Image, v.rollsBack(), nil
	for _, o := range v.Objects[1:] {
		if o.Role == build.Workload {
			w.Processes = append(w.Processes, o.Key)
		}
		if o.IsJob() {
			w.Jobs = append(w.Jobs, wantedJob(v, o))
		}
	}
	return w
}

func wantedJob(v *version, o *build.Object) release.WantedJob {
	job := release.WantedJob{Key: o.Key, Title: fmt.Sprintf("job %q (%s)", o.Entry, o), Retry: live.DeleteCommand(o.Body), After: o.Role == build.AfterJob}
	for _, first := range o.After {
		job.Needs = append(job.Needs, first.Key)
	}
	entry := slices.IndexFunc(v.Spec.Jobs, func(job v1beta1.Job) bool { return job.Name == o.Entry })
	if ttl := v.Spec.Jobs[entry].TTLSecondsAfterFinished; ttl != nil {
		job.TTL = new(time.Duration(*ttl) * time.Second)
	}
	return job
}

// carriedBy returns the number of the release on a workload, or 0.
func (m *memory) carriedBy(workload *structpb.Struct) int {
	if m.newest == nil && m.ledger != nil {
		return m.ledger.Running
	}
	number, _ := strconv.Atoi(wire.Annotation(workload, ledger.AnnotationRelease))
	return number
}

// hasRun reports whether a job's success is on record for the latest release.
func (m *memory) hasRun(key string) bool {
	return m.ledger != nil && slices.Contains(m.ledger.Latest().JobsDone, key)
}

// storedJobs lists the jobs whose success is in both copies, or in the only one that there can be.
func (m *memory) storedJobs(alone bool) []string {
	if m.onWorkload.Ledger == nil {
		return nil
	}
	for _, other := range m.configMaps {
		alone = alone || other.Text == m.onWorkload.Text
	}
	if !alone {
		return nil
	}
	return m.onWorkload.Ledger.Latest().JobsDone
}

// content returns a spec or config by its digest, or nil.
func (m *memory) content(digest string) []byte {
	if text := m.fresh[digest]; text != nil || digest == "" {
		return text
	}
	if text := m.onWorkload.Content(digest); text != nil {
		return text
	}
	for _, other := range m.configMaps {
		if text := other.Content(digest); text != nil {
			return text
		}
	}
	return nil
}
