package plugin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

func newRollback(e *env) *cobra.Command {
	var to int
	cmd := newVerb(e, ledger.Rollback, &cobra.Command{
		Short: "Run an earlier release, until you retry or release a change",
		Example: `  kubectl app rollback web
  kubectl app rollback web --to 3 --wait`,
	}, func(s *scene, step string) (order, error) { return planRollback(s, step, to) })
	cmd.Flags().IntVar(&to, "to", 0, "The number of the release, as history lists it. Default: the last that was Ready.")
	return cmd
}

func planRollback(s *scene, step string, to int) (order, error) {
	l := s.ledger(step)
	if l == nil {
		return order{}, s.noHistory()
	}
	release, see := l.RollbackTarget(), "see kubectl app history "+s.argWith(step)
	if to != 0 {
		release = l.Find(to)
	}
	switch {
	case release == nil && to == 0:
		return order{}, fmt.Errorf("%s has no earlier release that was Ready; %s", s, see)
	case release == nil:
		return order{}, fmt.Errorf("%s has no release %d; %s", s, to, see)
	case release == l.Latest():
		return order{}, fmt.Errorf("release %d is the one that the spec asks for; to return to it after a rollback, run kubectl app retry %s", to, s.argWith(step))
	case !l.MayReturnTo(release):
		return order{}, fmt.Errorf("release %d never served, and its jobs may not have run; %s", release.Number, see)
	}
	undo := "kubectl app retry " + s.argWith(step)
	if l.Phase == ledger.PhaseRolledBack && l.Running != release.Number {
		undo = fmt.Sprintf("kubectl app rollback %s --to %d", s.argWith(step), l.Running)
	}
	did := fmt.Sprintf("is rolling back to release %d (%s), and stays there until you retry or release a change.", release.Number, release.Image)
	return order{
		to: release.Number, undo: undo, next: "kubectl app status " + s.Arg() + " --watch",
		did:    strings.TrimSpace(did + " " + s.stillRunning(step)),
		finish: func(ctx context.Context) ([]string, error) { return s.unblock(ctx, step, release.Number) },
		confirm: func(after *ledger.Ledger) error {
			if after.Running != release.Number {
				return fmt.Errorf("release %d cannot run again: it was too large to store, or today's policy or storage rules it out", release.Number)
			}
			return nil
		},
	}, nil
}

func newRetry(e *env) *cobra.Command {
	return newVerb(e, ledger.Retry, &cobra.Command{
		Short:   "Try a failed job, an aborted canary or a rolled-back release again",
		Example: `  kubectl app retry web --wait`,
	}, planRetry)
}

func planRetry(s *scene, step string) (order, error) {
	l := s.ledger(step)
	o := order{next: "kubectl app wait " + s.Arg()}
	status := statusOf(cmp.Or(s.Composite, s.Object))
	switch job := s.failedJob(); {
	// The ledger alone does not tell: it is not written while the App has neither a workload nor a usable spec.
	case l != nil && (l.Phase == ledger.PhaseHeld || len(s.steps()) == 1 && (status.isFatal() || status.Phase == ledger.PhaseHeld)):
		return o, fmt.Errorf("%s cannot retry while its spec is refused or waits for something; see kubectl app status %s", s, s.Arg())
	case l != nil && l.Latest().Aborted:
		o.did = fmt.Sprintf("is starting the canary of release %d (%s) again, from its first step.", l.Latest().Number, l.Latest().Image)
		o.undo = "kubectl app abort " + s.argWith(step)
	case l != nil && l.Phase == ledger.PhaseRolledBack:
		o.did = fmt.Sprintf("is trying release %d (%s) again.", l.Latest().Number, l.Latest().Image)
		o.undo = fmt.Sprintf("kubectl app rollback %s --to %d", s.argWith(step), l.Running)
	case l != nil && job != "":
		o.did = fmt.Sprintf("is running job %q again. What a job does cannot be undone from here.", job)
	case l != nil && slices.ContainsFunc(status.Conditions, func(c metav1.Condition) bool { return c.Reason == v1beta1.ReasonJobLost }):
		o.did = "is running the job again whose result was lost. What a job does cannot be undone from here."
	default:
		return o, s.unlessForbidden(fmt.Errorf(
			"%s has no failed job, aborted canary or rollback, so there is nothing to retry; kubectl app restart %s replaces its pods", s, s.argWith(step)))
	}
	return o, nil
}

func newRestart(e *env) *cobra.Command {
	return newVerb(e, ledger.Restart, &cobra.Command{
		Short:   "Replace the pods by a rollout, and run no job",
		Example: `  kubectl app restart web --wait`,
	}, planRestart)
}

func planRestart(s *scene, step string) (order, error) {
	var names []string
	for _, r := range s.restartable(step) {
		names = append(names, r.String())
	}
	if len(names) == 0 {
		return order{}, s.unlessForbidden(fmt.Errorf("%s has no Deployment, StatefulSet or DaemonSet, so there are no pods to restart", s))
	}
	did := fmt.Sprintf("is replacing the pods of %s. Its spec is unchanged, so there is nothing to undo.", strings.Join(names, ", "))
	return order{did: did, next: "kubectl app wait " + s.Arg()}, nil
}

func (s *scene) restartable(step string) []runner {
	return slices.DeleteFunc(s.runnersOf(step, target.Workload, target.Process), func(r runner) bool { return !r.rollsOut() })
}

func (s *scene) restartMarks(step string) (marks []string) {
	for _, r := range s.restartable(step) {
		marks = append(marks, r.template().Annotations[annotationRestarted])
	}
	return marks
}

// argWith is Arg, with the step where there is a choice.
func (s *scene) argWith(step string) string {
	if step == "" || len(s.steps()) == 1 {
		return s.Arg()
	}
	return s.Arg() + " --step " + step
}
