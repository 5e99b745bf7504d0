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
	if l.Latest().SkipsSteps && c.Step <= c.Steps {
		enterStep(c, f, c.Steps+1)
	}
	for c.TakesSteps() && isServing(c, f) && !isShutOut(c, f) {
		if !leaveStage(c, f, l.Latest().SkipsSteps) {
			return
		}
	}
}

// stepOf returns the current step. After the spec's own, a gateway moves all traffic away from the stable pods, so that replacing them loses none.
func stepOf(c *ledger.Canary, f *Facts) Step {
	if steps := f.Wanted.Canary.Steps; c.Step >= 1 && c.Step <= len(steps) {
		return steps[c.Step-1]
	}
	return Step{Weight: 100, Pause: time.Duration(c.DrainSeconds) * time.Second}
}

func enterStep(c *ledger.Canary, f *Facts, step int) {
	c.Checks, c.NoData, c.Stuck = nil, "", nil
	if step > c.Steps+1 || step > c.Steps && !c.Routed {
		enterStage(c, f, ledger.StagePromoting)
		return
	}
	c.Step = step
	c.Target = targetOf(stepOf(c, f).Weight, c.Target, c.Routed)
	enterStage(c, f, ledger.StageStarting)
}

// isServing reports whether the canary has all the pods that its step needs.
func isServing(c *ledger.Canary, f *Facts) bool {
	pods := f.Canary.Pods
	return !isDown(f) && pods.Complete && pods.ID == f.Wanted.ID && pods.Replicas == sizeOf(c, f) && f.Canary.Shared == sharesLabels(c, f)
}

// leaveStage reports whether it has moved the canary on.
func leaveStage(c *ledger.Canary, f *Facts, forced bool) bool {
	step, approved := stepOf(c, f), c.Approved == c.Step && c.Step <= c.Steps
	switch {
	case c.Stage == ledger.StageStarting:
		if c.Routed {
			c.Split = ledger.Split{Weight: c.Target, HeaderName: f.Wanted.Canary.HeaderName, HeaderValue: f.Wanted.Canary.HeaderValue}
			c.Exposed = c.Exposed || c.Split != ledger.Split{}
		}
		enterStage(c, f, ledger.StageShifting)
	case c.Stage == ledger.StageShifting && routesFollow(c, f, forced):
		enterStage(c, f, ledger.StagePausing)
	case c.Stage == ledger.StagePausing && (approved || f.Now.Sub(c.Since) >= step.Pause):
		startChecks(c, step)
		enterStage(c, f, ledger.StageChecking)
	case c.Stage == ledger.StageChecking && len(unpassed(c)) == 0:
		enterStage(c, f, ledger.StageAwaitingPromotion)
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

// routesFollow lets a forced promotion pass a gateway that refuses or stays silent, since the release may be what repairs the route.
func routesFollow(c *ledger.Canary, f *Facts, forced bool) bool {
	isOverdue := forced && f.Now.Sub(c.Since) > f.Canary.Deadline
	if c.Split == (ledger.Split{}) || isOverdue {
		return true
	}
	return len(f.Canary.Routes) > 0 && !slices.ContainsFunc(f.Canary.Routes, func(r Route) bool {
		isUnaccepted := r.Refusal+r.Silence != "" && !forced
		return r.Split != c.Split || !r.Seen || isUnaccepted
	})
}

// canaryRecheck bounds how late a canary moves, or an abort is seen, once Crossplane's circuit breaker has opened.
const canaryRecheck = 5 * time.Second

// planCanary says what the ledger's canary needs in the cluster.
func planCanary(p *Plan, stored *ledger.Ledger, f *Facts) {
	l, c := p.Ledger, p.Ledger.Canary
	p.Canary.Keep = checksToKeep(l, stored, f)
	if c == nil {
		return
	}
	p.Canary.Replicas, p.Canary.Shared, p.Canary.Attempt = sizeOf(c, f), sharesLabels(c, f), AttemptOf(c)
	noteShare(c, f)

	var due time.Time
	switch steps := l.Phase == ledger.PhaseCanary && f.Wanted.Canary != nil; {
	case c.Stage == ledger.StageDraining:
		due = drainedAt(c)
	case c.Stage == ledger.StagePausing && steps:
		due = c.Since.Add(stepOf(c, f).Pause)
	case c.Stage == ledger.StageChecking && steps:
		p.Canary.Start = slices.DeleteFunc(unpassed(c), func(name string) bool { return checkOf(c, f, name) != nil || slices.Contains(c.Started, name) })
	}
	// Whoever stands at a gate, or in a long pause, causes no events, and the usual recheck is enough.
	wait := canaryRecheck
	if left := due.Sub(f.Now); left > 0 {
		wait = left.Truncate(time.Second) + time.Second
	} else if c.Stage == ledger.StageAwaitingPromotion || l.Phase == ledger.PhaseHeld {
		wait = 3 * canaryRecheck
	}
	p.Recheck.In(min(wait, 3*canaryRecheck))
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
		return say(v1beta1.ReasonCanaryPaused, "%s, and waits for kubectl app promote, or kubectl app abort", at), false
	case lostCheck(c, f) != "":
		return say(v1beta1.ReasonJobLost, "%s: the Job of check %q %s", at, lostCheck(c, f), lostText), true
	case c.Stage == ledger.StageChecking && slices.Contains(slices.Collect(maps.Values(c.Checks)), ledger.CheckNoData):
		return say(v1beta1.ReasonCanaryNoData, "%s, and stays there while %s", at, c.NoData), late
	case c.Stage == ledger.StageChecking && stuckCheck(c, f) != "":
		return say(progressing, "%s: %s", at, stuckCheck(c, f)), late
	case c.Stage == ledger.StageShifting:
		if i := slices.IndexFunc(f.Canary.Routes, func(r Route) bool { return r.Refusal+r.Silence != "" }); i >= 0 {
			route := f.Canary.Routes[i]
			return say(v1beta1.ReasonWaitingForObject, "%s: %s. %s", at, strings.TrimRight(route.Refusal+route.Silence, ":. "), wayOut), late
		}
		if late {
			return say(v1beta1.ReasonWaitingForObject, "%s, and the gateway does not report on the new weight: see that its controller runs. %s", at, wayOut), true
		}
	}
	return say(progressing, "%s", at), false
}
