package release

import (
	"cmp"
	"math"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// This file starts a canary, takes in what happens to it, and ends it. steps.go moves it forward.

// DefaultDrainSeconds is the drain of a spec that sets none.
const DefaultDrainSeconds = 30

// awaitsCanary reports whether a canary keeps the latest release from the workloads.
func awaitsCanary(l *ledger.Ledger, f *Facts) bool {
	if c := l.Canary; c != nil && c.Stage != ledger.StageRemoving {
		return c.Stage != ledger.StagePromoting || c.Release != l.Latest().Number
	}
	return needsCanary(l, f)
}

// needsCanary reports whether the latest release changes pods that a canary can protect.
func needsCanary(l *ledger.Ledger, f *Facts) bool {
	running, latest := l.Find(l.Running), l.Latest()
	return f.Wanted != nil && f.Wanted.Canary != nil && !latest.SkipsSteps && running != nil && f.Main != nil &&
		f.Main.Replicas > 0 && running.Pods != latest.Pods && !f.Stored[running.Number].HasWantedPods
}

// skipIfStableStaysDown keeps a broken App from blocking its own fix. Pods that are only being replaced, as after an eviction, do not count.
func skipIfStableStaysDown(p *Plan, f *Facts) {
	l, c := p.Ledger, p.Ledger.Canary
	isDown := f.Main != nil && f.Main.Replicas > 0 && f.Main.Available == 0
	if c != nil {
		c.StableDown = c.StableDown && isDown
		isDown = c.StableDown && c.TakesSteps()
	}
	if !isDown || l.Latest().SkipsSteps {
		return
	}
	// The clock also runs while only some pods are missing. The last of them may then have just gone.
	hadNoPod := l.Clocks[f.Main.Key].Progress < health.ProgressPerPod
	hasWaited := c != nil && f.Now.Sub(c.Since) > f.Main.Deadline
	staysDown := hadNoPod || hasWaited
	if neverServed := l.Stable == 0; neverServed || staysDown && p.IsLate(f.Main.Key) {
		l.Latest().SkipsSteps = true
		p.note(v1beta1.ReasonCanarySkipped, "release %d skips its canary, since %s has no available pod to protect", l.Latest().Number, f.Main.Name)
	}
}

// beforePromotion returns the last release that was Ready before the one that runs, or nil.
func beforePromotion(l *ledger.Ledger) *ledger.Release {
	if l.Stable != l.Running {
		return l.Find(l.Stable)
	}
	for i, r := range slices.Backward(l.Releases) {
		if r.Number < l.Running && r.Outcome == ledger.OutcomeReady {
			return &l.Releases[i]
		}
	}
	return nil
}

// isRevert reports whether the latest release asks for the pods that a promotion replaces.
func isRevert(l *ledger.Ledger, f *Facts) bool {
	good := beforePromotion(l)
	return good != nil && (good.Pods == l.Latest().Pods || f.Stored[good.Number].HasWantedPods)
}

func undoPromotion(l *ledger.Ledger, f *Facts, cause string) {
	if good := beforePromotion(l); good != nil && f.Stored[good.Number].CanRun {
		promoted := l.Find(l.Running)
		promoted.Sound = promoted.Outcome == ledger.OutcomeReady
		abort(promoted, cause)
		l.Running, l.Stable = good.Number, good.Number
	}
}

func startCanary(l *ledger.Ledger, f *Facts) {
	wanted := f.Wanted.Canary
	l.Canary = &ledger.Canary{
		Release: l.Latest().Number, Steps: len(wanted.Steps), Retries: l.Retries, Stable: f.Main.Replicas,
		Routed: wanted.Routed && len(f.Canary.Routes) > 0, DrainSeconds: wanted.DrainSeconds, StableDown: f.Main.Available == 0,
	}
	enterStep(l.Canary, f, 1)
}

// noteCanary does what needs no valid spec: it aborts a canary that fails, and takes out one that is no longer wanted.
func noteCanary(p *Plan, f *Facts) {
	l := p.Ledger
	if l.Canary == nil {
		adoptStrayCanary(l, f)
	}
	c := l.Canary
	if c == nil {
		return
	}
	if f.Main != nil && !c.Withdrawn() {
		c.Stable = max(f.Main.Replicas, heldSize(c, f))
	}
	if c.Stage == ledger.StagePromoting && l.IsPromotingAnother() && l.Stable != l.Running && isRevert(l, f) {
		undoPromotion(l, f, "the spec was reverted during its promotion")
	}
	switch {
	case c.TakesSteps():
		noteSteps(p, f)
	case c.Stage == ledger.StagePromoting:
		notePromotion(p, f)
	}
	if c.Withdrawn() {
		windDown(l, f)
	}
}

// heldSize is the number of stable pods that the canary goes on counting with, though an autoscaler takes some away as traffic leaves them.
func heldSize(c *ledger.Canary, f *Facts) int32 {
	scaling := f.Canary.Autoscaling
	if scaling == nil || scaling.External && !c.Routed { // Nothing brings those pods back, and their number sets the share.
		return 0
	}
	size := c.Stable
	if isScaled(c, f) && c.Split.Weight == 100 && f.Canary.Pods != nil { // Only the canary's autoscaler sees the load, which the stable pods will take back.
		size = max(size, f.Canary.Pods.Replicas)
	}
	return min(size, ptr.Deref(scaling.MaxReplicas, size))
}

// isScaled reports whether the canary has an autoscaler. The App's own does not see the requests that a gateway sends past it.
func isScaled(c *ledger.Canary, f *Facts) bool {
	scaling := f.Canary.Autoscaling
	return c.Routed && c.Target > 0 && c.Stable > 0 && scaling != nil && !scaling.External
}

// adoptStrayCanary takes out what Crossplane has applied of a response whose ledger was lost, unless the same canary is about to start.
func adoptStrayCanary(l *ledger.Ledger, f *Facts) {
	split, pods := anySplit(f), f.Canary.Pods
	if !split && (!f.Canary.Exists || l.Latest() == nil) {
		return
	}
	if latest := l.Latest(); !split && latest.Outcome != ledger.OutcomeRolledBack && needsCanary(l, f) && (pods == nil || pods.ID == latest.ID) {
		return
	}
	l.Canary = &ledger.Canary{Routed: split, DrainSeconds: DefaultDrainSeconds}
	withdraw(l.Canary, f)
}

func noteSteps(p *Plan, f *Facts) {
	c, latest := p.Ledger.Canary, p.Ledger.Latest()
	if c.Release == latest.Number && latest.Outcome != ledger.OutcomeRolledBack {
		if failure := stepFailure(p, f); failure != "" {
			abort(latest, failure)
		}
	}
	if c.Release != latest.Number || latest.Outcome == ledger.OutcomeRolledBack {
		withdraw(c, f)
	} else if cause, is := isSetBack(c, f); is {
		restartStep(c, f, cause)
	}
}

// stepFailure says why a canary that takes steps has failed, or returns "".
func stepFailure(p *Plan, f *Facts) string {
	c, pods := p.Ledger.Canary, f.Canary.Pods
	cause, isSetBack := isSetBack(c, f)
	switch {
	case podFailure(f) != "":
		return podFailure(f)
	case pods != nil && !pods.Complete && p.IsLate(pods.Key):
		return deadlineCause(pods)
	case isSetBack && cause != "" && c.Setback != "":
		return "its traffic has had to return a second time, since " + cause
	}
	return cmp.Or(noteChecks(c, f), watchFailure(c))
}

func podFailure(f *Facts) string {
	if f.Canary.ShouldAbort {
		return f.Canary.Trouble.Text
	}
	return f.Canary.Relapse
}

// notePromotion takes the stable pods back if the canary fails while they are replaced.
func notePromotion(p *Plan, f *Facts) {
	l, c := p.Ledger, p.Ledger.Canary
	failure := cmp.Or(podFailure(f), watchFailure(c))
	if promoted := l.Find(c.Release); failure != "" && promoted != nil && l.Running == c.Release && promoted.Outcome != ledger.OutcomeReady {
		undoPromotion(l, f, failure)
	}
	if failure != "" || promotionIsOver(p, f) {
		withdraw(c, f)
	}
}

func abort(r *ledger.Release, cause string) {
	r.Outcome, r.Cause, r.Aborted = ledger.OutcomeRolledBack, clip(cause), true
}

func isDown(f *Facts) bool {
	return f.Canary.Pods == nil || f.Canary.Pods.Available == 0 || f.Canary.LacksService
}

// promotionIsOver is false for a rollout that is stuck, since the canary serves well. A newer release ends that wait.
func promotionIsOver(p *Plan, f *Facts) bool {
	l := p.Ledger
	promoted := l.Find(l.Canary.Release)
	if promoted == nil || l.Running != promoted.Number || isDown(f) || obstacle(l.Canary, f) != "" {
		return true
	}
	isOvertaken := promoted != l.Latest() && missedDeadline(p, promoted, f) != ""
	return isComplete(promoted, f) && undecidedWatch(l, f) == "" || isOvertaken
}

func withdraw(c *ledger.Canary, f *Facts) {
	c.Split, c.Watches = ledger.Split{}, nil
	enterStage(c, f, ledger.StageReturning)
}

// windDown keeps the order that loses no request: the route first, then a wait, and the pods last.
func windDown(l *ledger.Ledger, f *Facts) {
	c, now := l.Canary, f.Now
	if c.Exposed = c.Exposed || anySplit(f); anySplit(f) && c.Stage != ledger.StageReturning {
		enterStage(c, f, ledger.StageReturning)
	}
	// A gateway that has stopped reporting must not hold up every later release.
	seen := !c.Exposed || now.Sub(c.Since) > f.Canary.Deadline || !slices.ContainsFunc(f.Canary.Routes, func(r Route) bool { return !r.Seen })
	if c.Stage == ledger.StageReturning && !anySplit(f) && seen {
		enterStage(c, f, ledger.StageDraining)
	}
	if c.Stage == ledger.StageDraining && (!c.Exposed || !now.Before(drainedAt(c))) {
		enterStage(c, f, ledger.StageRemoving)
		l.CanaryEnded = c.Since
	}
	if c.Stage == ledger.StageRemoving && !f.Canary.Exists {
		l.Canary = nil
	}
}

func anySplit(f *Facts) bool {
	return slices.ContainsFunc(f.Canary.Routes, func(r Route) bool { return r.Split != ledger.Split{} })
}

func drainedAt(c *ledger.Canary) time.Time {
	return c.Since.Add(time.Duration(c.DrainSeconds) * time.Second)
}

// enterStage stores the time to the millisecond, so that no pause or drain is cut short by rounding.
func enterStage(c *ledger.Canary, f *Facts, stage ledger.Stage) {
	c.Stage, c.Since = stage, f.Now.UTC().Truncate(time.Millisecond)
}

// Without a gateway the stable pods keep their part of the traffic, since they are never scaled down.
const (
	maxPodsPerStablePod = 4
	// MaxWeightByReplicas is the share of that many pods.
	MaxWeightByReplicas = 100 * maxPodsPerStablePod / (maxPodsPerStablePod + 1)
	// fullWeightByReplicas is what a weight of 100 means: a second set of pods.
	fullWeightByReplicas = 50
)

// targetOf is the weight that a step can have after one with the previous target.
func targetOf(weight, previous int, routed bool) int {
	if weight == 100 && !routed {
		return max(previous, fullWeightByReplicas)
	}
	return weight
}

// canarySize is the number of pods that carry a weight beside so many stable ones.
func canarySize(stable int32, weight int, routed bool) int32 {
	pods := math.Ceil(float64(stable) * float64(weight) / 100)
	if !routed {
		pods = min(math.Round(float64(stable)*float64(weight)/float64(100-weight)), float64(stable)*maxPodsPerStablePod)
	}
	return max(int32(min(pods, math.MaxInt32)), min(stable, 1))
}

// PeakSize is the most pods that a canary has beside so many stable ones.
func (w *WantedCanary) PeakSize(stable int32, routed bool) int32 {
	if routed {
		return stable
	}
	target := 0
	for _, step := range w.Steps {
		target = targetOf(step.Weight, target, false)
	}
	return canarySize(stable, target, false)
}

func sizeOf(c *ledger.Canary, f *Facts) int32 {
	size := canarySize(c.Stable, c.Target, c.Routed)
	// The policy has judged a spec that adds its first gateway by the smaller size that a gateway needs.
	if most := f.Canary.MaxPods; most > 0 && !c.Routed {
		size = min(size, max(most-c.Stable, 1))
	}
	return size
}

// sharesLabels is false at weight 0, where the canary is a preview that no ordinary request may reach.
func sharesLabels(c *ledger.Canary, f *Facts) bool {
	return !c.Routed && c.Target > 0 && !isShutOut(c, f)
}

// isShutOut is true if the step's traffic would have to come through a Service that cannot reach the canary.
func isShutOut(c *ledger.Canary, f *Facts) bool {
	return !c.Routed && c.Target > 0 && f.Canary.Unshareable != ""
}
