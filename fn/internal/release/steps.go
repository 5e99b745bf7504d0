package release

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// advanceCanary goes as far as the facts allow. Each call that moves it is a write, which counts towards Crossplane's circuit breaker.
func advanceCanary(p *Plan, f *Facts, hadCanary bool) {
	l := p.Ledger
	if skipIfStableStaysDown(p, f); l.Canary == nil {
		// The end of the last canary is stored first. If the new one's objects got there before it, they would be taken out in its name.
		if l.Latest().SkipsSteps || hadCanary {
			return
		}
		startCanary(l, f)
	}
	c := l.Canary
	if !c.TakesSteps() || f.Wanted.Canary == nil {
		return
	}
	if l.Latest().SkipsSteps && obstacle(c, f) != "" { // The release then rolls out as if it had no canary.
		withdraw(c, f)
		return
	}
	if l.Latest().SkipsSteps && (c.Step <= c.Steps || c.Stage == ledger.StageChecking) {
		enterStep(c, f, c.Steps+1)
	}
	for c.TakesSteps() && isServing(c, f) && !isShutOut(c, f) {
		if !leaveStage(c, f, l.Latest().SkipsSteps) {
			return
		}
	}
}

// step returns a canary's current one. After the spec's own, a gateway moves all traffic away from the stable pods, so that replacing them loses none.
func (w *WantedCanary) step(c *ledger.Canary) Step {
	if c.Step >= 1 && c.Step <= len(w.Steps) {
		return w.Steps[c.Step-1]
	}
	return Step{Weight: 100, Pause: time.Duration(c.DrainSeconds) * time.Second}
}

// pauseEnd counts the drain of the stable pods from when they lost their traffic, which an earlier step may have seen to.
func pauseEnd(c *ledger.Canary, step Step) time.Time {
	if c.Step > c.Steps && !c.Shifted.IsZero() {
		return c.Shifted.Add(step.Pause)
	}
	return c.Since.Add(step.Pause)
}

func enterStep(c *ledger.Canary, f *Facts, step int) {
	c.Checks, c.NoData, c.Stuck, c.Fresh = nil, "", nil, false
	if step > c.Steps+1 || step > c.Steps && !c.Routed {
		enterStage(c, f, ledger.StagePromoting)
		return
	}
	c.Step = step
	c.Target = targetOf(f.Wanted.Canary.step(c).Weight, c.Target, c.Routed)
	enterStage(c, f, ledger.StageStarting)
}

// isServing reports whether the canary has all the pods that its step needs.
func isServing(c *ledger.Canary, f *Facts) bool {
	pods := f.Canary.Pods
	if isDown(f) {
		return false
	}
	hasSize := pods.Replicas == sizeOf(c, f) || isScaled(c, f) && pods.Replicas > sizeOf(c, f)
	return hasSize && pods.Complete && pods.ID == f.Wanted.ID && f.Canary.Shared == sharesLabels(c, f)
}

// leaveStage reports whether it has moved the canary on.
func leaveStage(c *ledger.Canary, f *Facts, forced bool) bool {
	spec := f.Wanted.Canary
	step, approved := spec.step(c), c.Approved == c.Step && c.Step <= c.Steps
	switch {
	case c.Stage == ledger.StageStarting:
		if c.Routed && c.Split == (ledger.Split{}) {
			c.Split, c.Exposed = ledger.Split{Idle: true}, true
		}
		enterStage(c, f, ledger.StageShifting)
	case c.Stage == ledger.StageShifting:
		return shift(c, f, forced)
	case c.Stage == ledger.StagePausing && (approved || !f.Now.Before(pauseEnd(c, step))):
		startChecks(c, spec, forced)
		enterStage(c, f, ledger.StageChecking)
	case c.Stage == ledger.StageChecking && hasPassed(c, f):
		if !forced && failingWatch(c, f) != "" {
			return false
		}
		enterStage(c, f, ledger.StageAwaitingPromotion)
	case c.Stage == ledger.StageAwaitingPromotion && approved && step.Manual && !c.Fresh:
		repeatChecks(c, spec)
		enterStage(c, f, ledger.StageChecking)
	case c.Stage == ledger.StageAwaitingPromotion && (approved || !step.Manual):
		enterStep(c, f, c.Step+1)
	case c.Stage == ledger.StageChecking:
		if due, waits := nextRound(c, f); waits && !f.Now.Before(due) {
			startRound(c)
		}
		return false
	default:
		return false
	}
	return true
}

// canaryRecheck bounds how late a canary moves, or an abort is seen, once Crossplane's circuit breaker has opened.
const canaryRecheck = 5 * time.Second

// planCanary says what the ledger's canary needs in the cluster.
func planCanary(p *Plan, stored *ledger.Ledger, f *Facts) {
	l, c := p.Ledger, p.Ledger.Canary
	if c != nil {
		planWatches(p, f)
	}
	if p.Canary.Keep = checksToKeep(l, stored, f); c == nil {
		return
	}
	p.Canary.Replicas, p.Canary.Shared, p.Canary.Scaled = sizeOf(c, f), sharesLabels(c, f), isScaled(c, f)
	noteShare(c, f)

	var due time.Time
	switch steps := l.Phase == ledger.PhaseCanary && f.Wanted.Canary != nil; {
	case c.Stage == ledger.StageDraining:
		due = drainedAt(c)
	case c.Stage == ledger.StagePausing && steps:
		due = pauseEnd(c, f.Wanted.Canary.step(c))
	case c.Stage == ledger.StageChecking && steps:
		p.Canary.Start = append(p.Canary.Start, checksToStart(c, f)...)
	}
	// Whoever stands at a gate, or in a long pause, causes no events, and the usual recheck is enough.
	isResting := due.After(f.Now) || c.Stage == ledger.StageAwaitingPromotion || l.Phase == ledger.PhaseHeld
	isMoving := !isResting && f.Now.Sub(c.Since) < time.Minute
	p.Recheck.In(dueIn(due.Sub(f.Now)))
	switch {
	case f.Canary.Throttled && isMoving:
		p.Recheck.In(time.Second)
	case f.Canary.Throttled && len(c.Watches) > 0:
		p.Recheck.In(2 * time.Second)
	case isResting:
		p.Recheck.In(3 * canaryRecheck)
	default:
		p.Recheck.In(canaryRecheck)
	}
}

// dueIn allows for Crossplane, which calls up to a tenth early or late. A long wait ends early, and its short rest late.
func dueIn(left time.Duration) time.Duration {
	if left > 2*time.Second {
		return left * 9 / 10
	}
	return left * 9 / 8
}

// noteShare stores what the canary is seen to get, which lags behind what it is to get.
func noteShare(c *ledger.Canary, f *Facts) {
	pods := f.Canary.Pods
	switch {
	case c.Routed:
		c.Share = 0
		for _, r := range f.Canary.Routes {
			c.Share = max(c.Share, r.Split.Weight)
		}
	case pods == nil || pods.Available == 0 || !f.Canary.Shared || c.Stage == ledger.StageRemoving:
		c.Share = 0
	case f.Main == nil:
		c.Share = 100
	case pods.Complete && c.Stage != ledger.StagePromoting: // Following every pod would cost a write for each.
		c.Share = int(math.Round(100 * float64(pods.Available) / float64(pods.Available+f.Main.Available)))
	}
}

// canaryBlocker says what the latest release waits for in PhaseCanary, and whether it has done so for too long.
func canaryBlocker(l *ledger.Ledger, f *Facts) (_ *reasons.Finding, overdue bool) {
	c, latest := l.Canary, l.Latest().Number
	say := func(reason, format string, args ...any) *reasons.Finding {
		return &reasons.Finding{Reason: reason, Text: fmt.Sprintf(format, args...)}
	}
	const progressing, force = v1beta1.ReasonCanaryProgressing, "kubectl app promote --full"
	if c == nil || c.Withdrawn() {
		return say(progressing, "release %d waits until the last canary has been taken out", latest), false
	}
	const wayOut = "If this release is what repairs the route, run " + force
	at, late := c.Position(), f.Now.Sub(c.Since) > f.Canary.Deadline
	unwatched, isLongUnwatched := stuckWatch(c, f)
	awaitsWatch := c.Stage == ledger.StageChecking || c.Stage == ledger.StageShifting && c.Split.Weight < c.Target
	switch {
	case c.Stage == ledger.StagePromoting:
		return say(progressing, "release %d waits until release %d has been promoted", latest, c.Release), false
	case c.Stable == 0:
		return say(v1beta1.ReasonCanaryPaused, "%s, and waits until the App is scaled up from zero", at), false
	case f.Canary.Trouble != nil:
		return say(f.Canary.Trouble.Reason, "%s: %s", at, f.Canary.Trouble.Text), false
	case isShutOut(c, f):
		return say(v1beta1.ReasonWaitingForObject, "%s, and can get no traffic, since %s: undo that change, or roll it out without a canary (%s)",
			at, f.Canary.Unshareable, force), true
	case c.Stage == ledger.StageAwaitingPromotion && c.Approved != c.Step:
		paused := say(v1beta1.ReasonCanaryPaused, "%s, and waits for kubectl app promote, or kubectl app abort", at)
		if unwatched != "" {
			paused.Text += ". Meanwhile, " + unwatched
		}
		return paused, false
	case lostCheck(c, f) != "":
		return say(v1beta1.ReasonJobLost, "%s: the Job of check %q %s", at, lostCheck(c, f), lostText), true
	case c.Stage == ledger.StageChecking && slices.Contains(slices.Collect(maps.Values(c.Checks)), ledger.CheckNoData):
		return say(v1beta1.ReasonCanaryNoData, "%s, and stays there while %s", at, c.NoData), late
	case c.Stage == ledger.StageChecking && stuckCheck(c, f) != "":
		return say(progressing, "%s: %s", at, stuckCheck(c, f)), late
	case c.Stage == ledger.StagePausing && unwatched != "":
		return say(progressing, "%s: %s", at, unwatched), isLongUnwatched
	case c.Stage == ledger.StageShifting && obstacle(c, f) != "":
		return say(v1beta1.ReasonWaitingForObject, "%s, and gets no traffic, since %s. To roll it out without a canary, run %s",
			at, strings.TrimRight(obstacle(c, f), ":. "), force), late || f.Canary.Uncovered != ""
	case awaitsWatch && failingWatch(c, f) != "":
		return say(progressing, "%s, and gets no more traffic until check %q passes", at, failingWatch(c, f)), false
	case c.Stage == ledger.StageShifting:
		if i := slices.IndexFunc(f.Canary.Routes, func(r Route) bool { return r.Refusal+r.Silence != "" }); i >= 0 {
			route := f.Canary.Routes[i]
			return say(v1beta1.ReasonWaitingForObject, "%s: %s. %s", at, strings.TrimRight(route.Refusal+route.Silence, ":. "), wayOut), late
		}
		if late {
			return say(v1beta1.ReasonWaitingForObject, "%s, and the gateway does not report on the new weight: see that its controller runs. %s", at, wayOut), true
		}
	}
	if c.Setback != "" {
		return say(progressing, "%s. Its traffic has had to return once, since %s", at, c.Setback), false
	}
	return say(progressing, "%s", at), false
}
