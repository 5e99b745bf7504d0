package plugin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// latestCanary returns the canary of the latest release, or nil if it has none or that is on its way out.
func latestCanary(l *ledger.Ledger) *ledger.Canary {
	if l == nil || l.Canary == nil || l.Canary.Release != l.Latest().Number || l.Canary.Withdrawn() {
		return nil
	}
	return l.Canary
}

// activity completes a sentence about a canary.
func activity(c *ledger.Canary) string {
	isHeld := c.Split.Weight < c.Target && slices.ContainsFunc(slices.Collect(maps.Values(c.Watches)), ledger.Watch.MayBeFailing)
	switch {
	case c.Stage == ledger.StageRemoving:
		return "is being removed"
	case c.Withdrawn():
		return "is giving its traffic back"
	case c.Stage == ledger.StagePromoting:
		return "serves while the stable pods are replaced"
	case c.Step > c.Steps:
		return "is taking all traffic, ahead of its promotion"
	case c.Stage == ledger.StageStarting:
		return "waits for its pods"
	case c.Stage == ledger.StageShifting && isHeld:
		return "waits for its checks"
	case c.Stage == ledger.StageShifting:
		return "waits for the gateway"
	case c.Stage == ledger.StagePausing:
		return "pauses"
	case c.Stage == ledger.StageChecking:
		return "waits for its checks"
	}
	return "waits at its gate"
}

// atGate reports whether only promote or abort can move the latest edit on. The condition alone may be that of a gate that was just passed.
func (s *scene) atGate() bool {
	return s.judge().Reason == v1beta1.ReasonCanaryPaused && slices.ContainsFunc(s.gates(), s.reportsGate)
}

// reportsGate is false while the conditions name only other gates: the ledger can go from one gate straight to the next.
func (s *scene) reportsGate(step string) bool {
	c := s.ledger(step).Canary
	return slices.ContainsFunc(statusOf(cmp.Or(s.Composite, s.Object)).ofSteps(v1beta1.ConditionWorkloadReady), func(ready metav1.Condition) bool {
		return ready.Reason == v1beta1.ReasonCanaryPaused && strings.Contains(ready.Message, c.Position())
	})
}

// hasLeftPause reports whether the ledgers or a command have outdated the conditions' CanaryPaused.
func (s *scene) hasLeftPause() (left bool) {
	for _, step := range s.steps() {
		l := s.ledger(step)
		if c := latestCanary(l); c != nil && s.reportsGate(step) && (c.Stable == 0 || slices.Contains(s.gates(), step)) {
			return false
		}
		left = left || l != nil
	}
	return left
}

// gates lists the steps of the Composition whose canary waits for a command.
func (s *scene) gates() []string {
	return slices.DeleteFunc(s.steps(), func(step string) bool {
		l := s.ledger(step)
		c := latestCanary(l)
		return c == nil || c.Stage != ledger.StageAwaitingPromotion || c.Approved == c.Step || s.unhandled(step, l) != ""
	})
}

// A canaryLine is a canary in the output of status and history.
type canaryLine struct {
	Release int `json:"release"`
	Step    int `json:"step"`
	Steps   int `json:"steps"`
	// Weight is what the step asks for, and Share is what the canary gets.
	Weight int                           `json:"weight"`
	Share  int                           `json:"share"`
	State  ledger.Stage                  `json:"state"`
	Checks map[string]ledger.CheckResult `json:"checks,omitempty"`

	words string
}

// canaryLineOf has the values of status.canary, which a kind of the platform's own may lack.
func canaryLineOf(c *ledger.Canary) *canaryLine {
	if c == nil || c.Release == 0 {
		return nil
	}
	line := &canaryLine{Release: c.Release, Step: min(c.Step, c.Steps), Steps: c.Steps, Weight: c.Target, Share: c.Share, State: c.Stage, Checks: c.Results()}
	line.words = fmt.Sprintf("release %d %s", c.Release, activity(c))
	switch {
	case c.Withdrawn():
		line.Weight = 0
	case c.Step > c.Steps || c.Stage == ledger.StagePromoting:
		line.State = ledger.StagePromoting
	default:
		line.words += fmt.Sprintf(", at step %d of %d", c.Step, c.Steps)
	}
	return line
}

func (c *canaryLine) share() string {
	text := fmt.Sprintf("%d%% of the requests", c.Share)
	if c.Share != c.Weight && c.State != ledger.StagePromoting {
		text += fmt.Sprintf(", at weight %d", c.Weight)
	}
	return text
}

func (c *canaryLine) checks() string {
	var results []string
	for _, name := range slices.Sorted(maps.Keys(c.Checks)) {
		results = append(results, name+" "+string(c.Checks[name]))
	}
	return strings.Join(results, ", ")
}

// checkState tells a check without data from one that has failed, since the Job of either fails.
func (s *scene) checkState(job runner) string {
	l := s.ledger(job.Step)
	if job.jobState() == "Failed" && l != nil && l.Canary != nil && l.Canary.Results()[job.Entry] == ledger.CheckNoData {
		return string(ledger.CheckNoData)
	}
	return job.jobState()
}
