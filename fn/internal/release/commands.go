package release

import (
	"fmt"
	"slices"

	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// maxObeyed bounds the commands that are remembered.
const maxObeyed = 32

// obey carries out each command once, and says why any of them has no effect.
func obey(p *Plan, f *Facts) {
	l := p.Ledger
	if !f.HasHistory {
		text := f.Commands[ledger.Restart]
		if command, ok := ledger.ParseCommand(text); ok && command.Release == 0 && l.Marks.Restarted != markOf(text) && isNew(l, ledger.Restart, text) {
			l.Marks.Restarted = markOf(text)
		}
		return
	}
	for _, verb := range ledger.Verbs {
		text := f.Commands[verb]
		command, ok := ledger.ParseCommand(text)
		if !ok || l.Latest() == nil || l.Handled[verb] == text {
			continue
		}
		if l.Handled == nil {
			l.Handled = map[ledger.Verb]string{}
		}
		l.Handled[verb] = text
		why := "it has been given before: change the word after @ to repeat it"
		if isNew(l, verb, text) {
			why = carryOut(l, f, verb, command)
		}
		if why != "" {
			p.note(v1beta1.ReasonCommandIgnored, "the command %s=%s has no effect: %s", verb, text, why)
		}
	}
}

// isNew reports whether a command is given for the first time, and remembers it.
func isNew(l *ledger.Ledger, verb ledger.Verb, text string) bool {
	mark := markOf(string(verb) + "=" + text)[:8]
	if slices.Contains(l.Obeyed, mark) {
		return false
	}
	l.Obeyed = append(slices.Clone(l.Obeyed[max(len(l.Obeyed)+1-maxObeyed, 0):]), mark)
	return true
}

func (p *Plan) note(reason, format string, args ...any) {
	p.Events = append(p.Events, reasons.Finding{Reason: reason, Text: fmt.Sprintf(format, args...)})
}

func carryOut(l *ledger.Ledger, f *Facts, verb ledger.Verb, command ledger.Command) (whyNot string) {
	latest := l.Latest()
	if f.HistoryIsNew {
		return "it is older than the App's history"
	}
	if command.Release != latest.Number {
		return fmt.Sprintf("it is meant for release %d, and the latest is %d", command.Release, latest.Number)
	}
	if command.Full && verb != ledger.Promote {
		return "only promote takes :full"
	}
	if command.StopJobs && verb != ledger.Abort {
		return "only abort takes :jobs"
	}
	if hasCanary := l.Canary != nil || needsCanary(l, f); command.Full && !hasCanary && latest.Outcome != ledger.OutcomeRolledBack {
		return "the release has no canary"
	}
	switch verb {
	case ledger.Rollback:
		return rollBack(l, f, command.To)
	case ledger.Abort:
		if command.StopJobs {
			return abortWithJobs(l, f)
		}
		return abortOnCommand(l, f)
	case ledger.Promote:
		return promote(l, command)
	case ledger.Retry:
		l.Retries++
		latest.JobsStarted = nil
		if c := l.Canary; c != nil && lostCheck(c, f) != "" {
			startRound(c)
		}
		if latest.Outcome == ledger.OutcomeRolledBack {
			latest.Outcome, latest.Cause, latest.Aborted, latest.Sound, latest.SkipsSteps = ledger.OutcomePending, "", false, false, false
		}
	case ledger.Restart:
		l.Marks.Restarted = markOf(f.Commands[verb])
	}
	return ""
}

func rollBack(l *ledger.Ledger, f *Facts, to int) (whyNot string) {
	latest, target := l.Latest(), l.RollbackTarget()
	if to != 0 {
		target = l.Find(to)
	}
	switch {
	case target == nil && to == 0:
		return "no earlier release in the history was Ready"
	case target == nil || target == latest:
		return fmt.Sprintf("the history has no earlier release %d", to)
	case !l.MayReturnTo(target):
		return fmt.Sprintf("release %d never served, and its jobs may not have run", target.Number)
	case !f.Stored[target.Number].CanRun:
		return fmt.Sprintf("release %d was too large to store, or today's policy or storage rules it out", target.Number)
	}
	if latest.Outcome != ledger.OutcomeRolledBack {
		latest.Sound = latest.Outcome != ledger.OutcomeFailed
		latest.Outcome, latest.Cause = ledger.OutcomeRolledBack, "the rollback command"
	}
	if l.Running = target.Number; target.Outcome == ledger.OutcomeReady {
		l.Stable = target.Number
	}
	return ""
}

func promote(l *ledger.Ledger, command ledger.Command) (whyNot string) {
	latest, c := l.Latest(), l.Canary
	switch {
	case latest.Outcome == ledger.OutcomeRolledBack:
		return "the release was aborted or rolled back: retry it first"
	case l.Running == latest.Number:
		return "the release is past its steps, or had none"
	case command.Full:
		latest.SkipsSteps = true
	case !c.TakesSteps() || c.Release != latest.Number:
		return "its canary has not started"
	case c.Step > c.Steps:
		return "the canary is past its steps"
	case command.To != 0 && command.To != c.Step:
		return fmt.Sprintf("it is meant for step %d, and the canary is at step %d", command.To, c.Step)
	default:
		c.Approved = c.Step
	}
	return ""
}

func abortOnCommand(l *ledger.Ledger, f *Facts) (whyNot string) {
	latest, c := l.Latest(), l.Canary
	switch {
	case latest.Outcome == ledger.OutcomeRolledBack:
		return "the release was already aborted or rolled back"
	case c != nil && c.Release == latest.Number && c.Stage == ledger.StagePromoting && latest.Outcome != ledger.OutcomeReady:
		if why := rollBack(l, f, 0); why != "" {
			return why
		}
		latest.Sound = false
	case l.IsPromotingAnother() && (c.Stage == ledger.StagePromoting || isRevert(l, f)):
		// The canary that has the traffic is the one that is meant. A revert is what the command asks for, and goes on.
		reverts := isRevert(l, f)
		if undoPromotion(l, f, "the abort command"); reverts {
			return ""
		}
	case l.Running == latest.Number, l.Running == 0, c == nil && (f.Wanted == nil || f.Wanted.Canary == nil):
		return "the release has no canary under way: use rollback"
	}
	abort(latest, "the abort command")
	return ""
}

// abortWithJobs spares a release that only waits for the job of an earlier one, since it is most likely the fix.
func abortWithJobs(l *ledger.Ledger, f *Facts) (whyNot string) {
	stopped := stopJobs(l, f)
	hasCanary := l.Canary != nil && !l.Canary.Withdrawn()
	if !hasCanary && slices.ContainsFunc(stopped, f.isOfEarlierRelease) {
		return ""
	}
	if whyNot = abortOnCommand(l, f); whyNot == "" || len(stopped) > 0 {
		return ""
	}
	return "no job runs, and " + whyNot
}
