package app

import (
	"slices"
	"strings"
	"time"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// When a quota or a webhook refuses an object, Crossplane stops the reconcile, throws our conditions
// away and leaves Ready as it was. Our conditions are stored only with a response that it can apply. So after
// such an error we change nothing for a while, and then try again. Our own condition is the timer.
const (
	refusedText = "the API server refuses it: "

	// Each try blanks the conditions for a moment, and counts towards Crossplane's circuit breaker.
	minPause, maxPause = 20 * time.Second, time.Minute
	ledgerPause        = 5 * time.Minute
	// A command may be what ends the refusal. It still waits a moment, since it stays pending if it is not.
	commandPause = 3 * time.Second
	// If errors go on for this long, even objects that do not change are refused.
	alwaysRefusedAfter = 5 * time.Second
)

// refusals are the answers of the API server that are still in force.
type refusals struct {
	// object stops every change.
	object *reasons.Finding
	// everything is true if nothing at all can be applied.
	everything bool
	// configMapQuota is true if the ledger's ConfigMap should make room.
	configMapQuota bool
	// ledger only leaves that ConfigMap out.
	ledger *reasons.Finding
}

func observeRefusals(c *call.Call, s *observer) (r refusals) {
	readyType, appliedType := s.in.Step.Condition(v1beta1.ConditionWorkloadReady), s.in.Step.Condition(v1beta1.ConditionSpecApplied)
	since := func(conditionType string) time.Time {
		return wire.Time(wire.Condition(c.Composite(), conditionType), "lastTransitionTime")
	}
	if previous := c.Previous(appliedType); previous.Reason == v1beta1.ReasonLedgerRefused && !c.Lasted(since(appliedType), ledgerPause) {
		text, _, _ := strings.Cut(previous.Message, ledgerAdvice)
		r.ledger = &reasons.Finding{Reason: previous.Reason, Text: text + ledgerAdvice}
	}

	if err := health.LastApplyError(c); err != nil {
		r.configMapQuota = strings.Contains(err.Answer, "exceeded quota") && strings.Contains(err.Answer, "configmaps=")
		if s.isLedger(err.Key) {
			r.ledger = ledgerRefused(err.Answer)
		} else if name := s.nameOf(err.Key); name != "" {
			r.object = &reasons.Finding{Reason: v1beta1.ReasonUpdateRefused, Text: name + ": " + refusedText + err.Answer}
			r.everything = s.objects[err.Key] != nil && c.Now.Sub(since(readyType)) > alwaysRefusedAfter && c.Previous(readyType).Reason == "FatalError"
			c.RecheckIn(minPause)
		}
		return r
	}

	previous := c.Previous(readyType)
	pause := min(max(c.Now.Sub(since("Ready"))/4, minPause), maxPause)
	if slices.ContainsFunc(ledger.Verbs, s.isPending) {
		pause = commandPause
	}
	if previous.Reason == v1beta1.ReasonUpdateRefused && strings.Contains(previous.Message, refusedText) &&
		!health.Edited(c) && !c.Lasted(since(readyType), pause) {
		r.object = &reasons.Finding{Reason: previous.Reason, Text: previous.Message}
		r.everything = wire.String(wire.Condition(c.Composite(), "Synced"), "status") == "False"
	}
	return r
}

const ledgerAdvice = ". Until that is put right, the history is lost if the workload is deleted"

func ledgerRefused(answer string) *reasons.Finding {
	return &reasons.Finding{Reason: v1beta1.ReasonLedgerRefused, Text: "the ledger's ConfigMap cannot be stored: " + answer + ledgerAdvice}
}

// nameOf describes the object with a key, or returns "" if the key is another step's.
func (s *observer) nameOf(key string) string {
	if obj := s.objects[key]; obj != nil {
		return live.Describe(obj)
	}
	versions := []*version{s.wanted}
	if l := s.memory.ledger; l != nil {
		versions = append(versions, s.earlier(l.Find(l.Running), asServed), s.earlier(l.Find(l.Stable), asServed))
	}
	for _, v := range versions {
		if v != nil && v.Find(key) != nil {
			return v.Find(key).String()
		}
	}
	if s.isCanary(key) && s.wanted != nil && s.wanted.Canary != nil {
		for _, o := range slices.Concat(s.wanted.Canary.Objects(), s.wanted.Canary.Checks) {
			if key == o.Key || o.Kind == kinds.Job.Name && strings.HasPrefix(key, o.Key+"-") {
				return o.String()
			}
		}
	}
	if kinds.ConfigMap.HasKey(s.in.Step.Own(key)) && s.memory.inUse {
		return "resource " + key // The config of a release that a command returns to.
	}
	return ""
}
