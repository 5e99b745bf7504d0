package app

import (
	"google.golang.org/protobuf/proto"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

// observeStored builds the releases that the plan may turn to: those in play, or all while a command may pick one.
func (s *observer) observeStored() map[int]release.Stored {
	l := s.memory.ledger
	if l == nil {
		return nil
	}
	isUnchanged := s.wanted != nil && s.facts.Hold == nil && l.Latest().ID == s.wanted.record.Release
	isSettled := isUnchanged && l.Running == l.Latest().Number && l.Stable == l.Running && l.Latest().Outcome == ledger.OutcomeReady
	mayPick := s.isPending(ledger.Rollback) || s.isPending(ledger.Abort)
	if isSettled && !mayPick {
		return nil
	}
	stored := map[int]release.Stored{}
	for i := range l.Releases {
		r := &l.Releases[i]
		if !mayPick && r.Number != l.Running && r.Number != l.Stable {
			continue
		}
		if v := s.restore(r); v != nil {
			stored[r.Number] = release.Stored{CanRun: len(v.blocked) == 0, HasWantedPods: s.hasWantedPods(r, v)}
		}
	}
	return stored
}

// isPending reports whether a command has yet to be carried out.
func (s *snapshot) isPending(verb ledger.Verb) bool {
	text, l := s.facts.Commands[verb], s.memory.ledger
	return text != "" && s.memory.inUse && l != nil && l.Handled[verb] != text
}

// hasWantedPods is false if today's enforced values have changed the release, since its pods would then change too.
func (s *snapshot) hasWantedPods(r *ledger.Release, v *version) bool {
	return s.wanted != nil && s.wanted.Canary != nil && v.record.Workload == r.Pods &&
		proto.Equal(wire.Get(v.Workload().Body, "spec", "template"), wire.Get(s.wanted.Workload().Body, "spec", "template"))
}

// restore builds an earlier release with today's enforced values and scaling. It returns nil if the release is lost, or no longer valid.
func (s *observer) restore(r *ledger.Release) *version {
	if r == nil {
		return nil
	}
	if v, known := s.restored[r.Number]; known {
		return v
	}
	if s.restored == nil {
		s.restored = map[int]*version{}
	}
	s.restored[r.Number] = s.rebuild(r)
	return s.restored[r.Number]
}

func (s *observer) rebuild(r *ledger.Release) *version {
	carried := store.ParseRecord(wire.Annotation(s.workload, store.AnnotationRecord))
	record := store.ParseRecord(string(s.memory.content(r.Record)))
	if record == nil && carried != nil && (carried.Release == r.ID || s.facts.Main.Release == r.Number) {
		record = carried
	}
	written := record.Written(func(key string) *structpb.Struct { return s.configData(r, key) })
	if written == nil {
		return nil
	}
	var scaling []*structpb.Struct
	if s.wanted != nil {
		scaling = append(scaling, s.wanted.written)
	}
	if carried != nil && carried.Spec != nil {
		scaling = append(scaling, carried.ScalingFields())
	}
	spec, errs := s.in.Complete(store.WithScaling(written, append(scaling, record.ScalingFields())...))
	if len(errs) > 0 {
		return nil
	}
	v, _ := s.versions.build(spec)
	if v != nil && live.LostVolumes(v.Workload().Body, s.workload) != "" {
		v.block(v.Workload().Key)
	}
	return v
}

// configData finds the data of a release's ConfigMap. Its key holds the hash of that data.
func (s *snapshot) configData(r *ledger.Release, key string) *structpb.Struct {
	if s.wanted != nil && s.wanted.Find(key) != nil {
		return s.wanted.Find(key).Body
	}
	if data := (&structpb.Struct{}); data.UnmarshalJSON(s.memory.content(r.Config[key])) == nil {
		return data
	}
	if kinds.Of(s.objects[key]) == kinds.ConfigMap {
		return s.objects[key]
	}
	return nil
}
