package plugin

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/function-workload/function-workload/fn/ledger"
)

func newPromote(e *env) *cobra.Command {
	var full bool
	cmd := newVerb(e, ledger.Promote, &cobra.Command{
		Short: "End the pause of a canary's step and pass its gate, or skip all its steps",
		Example: `  kubectl app promote web
  kubectl app promote web --full`,
	}, func(s *scene, step string) (order, error) { return planPromote(s, step, full) })
	cmd.Flags().BoolVar(&full, "full", false, "Skip all further steps, and their checks.")
	return cmd
}

func planPromote(s *scene, step string, full bool) (order, error) {
	l, arg := s.ledger(step), s.argWith(step)
	if l == nil {
		return order{}, s.unlessForbidden(fmt.Errorf("%s has no canary under way, so there is nothing to promote", s))
	}
	latest, c := l.Latest(), latestCanary(l)
	o := order{full: full, next: "kubectl app wait " + s.Arg(), undo: "kubectl app abort " + arg}
	switch {
	case latest.Outcome == ledger.OutcomeRolledBack:
		return o, fmt.Errorf("%s, so there is nothing to promote; kubectl app retry %s starts it again", howLeft(latest), arg)
	case c != nil && (c.Stage == ledger.StagePromoting || c.Step > c.Steps && latest.SkipsSteps):
		return o, fmt.Errorf("release %d is past its steps, and is being promoted already; follow it with %s", latest.Number, o.next)
	case l.Running == latest.Number || l.Running == 0:
		return o, fmt.Errorf("%s has no canary under way, so there is nothing to promote", s)
	case c != nil && l.Phase == ledger.PhaseHeld:
		return o, fmt.Errorf("the canary stays at step %d while the spec of %s is held; see kubectl app status %s", c.Step, s, s.Arg())
	case full && c == nil:
		o.did = fmt.Sprintf("will roll out release %d (%s) without a canary, once nothing else holds it up.", latest.Number, latest.Image)
	case full:
		o.did = fmt.Sprintf("is promoting release %d (%s), and skips its further steps and checks.", latest.Number, latest.Image)
	case c == nil:
		return o, fmt.Errorf("release %d has no canary yet, so there is no step to leave; see kubectl app status %s", latest.Number, s.Arg())
	case c.Step > c.Steps: // A watch or the gateway can still hold it there.
		return o, fmt.Errorf("release %d is past its steps, and %s; --full skips its checks", latest.Number, activity(c))
	case c.Approved == c.Step:
		return o, fmt.Errorf("step %d has been promoted already, and %s; --full skips all steps and checks", c.Step, activity(c))
	default:
		o.to, o.did = c.Step, leaving(c, latest)
	}
	if full || c.Step == c.Steps {
		o.undo += ", or once it is Ready kubectl app rollback " + arg
	}
	o.confirm = func(after *ledger.Ledger) error { return confirmPromotion(after, o.to) }
	return o, nil
}

func leaving(c *ledger.Canary, r *ledger.Release) string {
	what := fmt.Sprintf("step %d of %d of release %d (%s)", c.Step, c.Steps, r.Number, r.Image)
	if c.Stage == ledger.StageAwaitingPromotion && len(c.Watches) > 0 && len(c.Checks) > 0 {
		return "will pass the gate at " + what + " once its checks have passed once more."
	}
	if c.Stage == ledger.StageAwaitingPromotion {
		return "has passed the gate at " + what + "."
	}
	return "will leave " + what + " without a pause or gate, once its pods serve and its checks have passed."
}

// confirmPromotion takes 0 for the step of a promotion in full.
func confirmPromotion(l *ledger.Ledger, step int) error {
	switch c := latestCanary(l); {
	case l.Latest().Outcome == ledger.OutcomeRolledBack:
		return fmt.Errorf("meanwhile %s: %s", howLeft(l.Latest()), l.Latest().Cause)
	case step == 0 && !l.Latest().SkipsSteps:
		return fmt.Errorf("release %d has no canary, so there is nothing to promote", l.Latest().Number)
	case step != 0 && c.TakesSteps() && c.Step <= c.Steps && c.Approved < step:
		return fmt.Errorf("the canary has left step %d by itself, so the command has no effect; it is at step %d now", step, c.Step)
	}
	return nil
}

// howLeft says how a release came by the outcome RolledBack.
func howLeft(r *ledger.Release) string {
	if r.Aborted {
		return fmt.Sprintf("the canary of release %d was aborted", r.Number)
	}
	return fmt.Sprintf("release %d was rolled back", r.Number)
}
