package plugin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

func newAbort(e *env) *cobra.Command {
	var stopJobs bool
	cmd := newVerb(e, ledger.Abort, &cobra.Command{
		Short: "Take a canary out until you retry or release a fix, or stop a job that hangs",
		Example: `  kubectl app abort web --wait
  kubectl app abort web --stop-jobs`,
	}, func(s *scene, step string) (order, error) { return planAbort(s, step, stopJobs) })
	cmd.Flags().BoolVar(&stopJobs, "stop-jobs", false, "Also stop the release jobs that run, with or without a canary. A job may be left half done.")
	return cmd
}

func planAbort(s *scene, step string, stopJobs bool) (order, error) {
	o, err := planCanaryAbort(s, step)
	jobs, l := s.runningJobs(step), s.ledger(step)
	if len(jobs) == 0 && stopJobs && err != nil && len(s.Forbidden) == 0 {
		return o, fmt.Errorf("no job is running, and %w", err)
	}
	if len(jobs) == 0 || l == nil {
		return o, err
	}
	if !stopJobs {
		goesOn := s.stillRunning(step)
		if err != nil {
			return o, fmt.Errorf("%w. %s", err, goesOn)
		}
		confirm := o.confirm
		o.did += " " + goesOn
		o.confirm = func(after *ledger.Ledger) error {
			if err := confirm(after); err != nil {
				return fmt.Errorf("%w. %s", err, goesOn)
			}
			return nil
		}
		return o, nil
	}

	o.stopJobs, o.next, o.undo = true, "kubectl app status "+s.Arg()+" --watch", ""
	o.did = fmt.Sprintf("is stopping %s, which may be left half done.", jobTitles(jobs))
	o.confirm = func(after *ledger.Ledger) error {
		isStopped := func(job runner) bool { return after.HasStopped(target.Key(job.Unstructured), string(job.GetUID())) }
		hasSucceeded := func(job runner) bool { return slices.Contains(after.Latest().JobsDone, target.Key(job.Unstructured)) }
		if !slices.ContainsFunc(jobs, isStopped) && slices.ContainsFunc(jobs, hasSucceeded) && !after.Latest().Aborted {
			return errors.New("the job has succeeded meanwhile, so nothing was stopped; see kubectl app status " + s.Arg())
		}
		return nil
	}
	o.outcome = func(after *ledger.Ledger) string {
		if latest := after.Latest(); latest.Aborted {
			return fmt.Sprintf("Release %d is aborted, until you release a fix or run kubectl app retry %s.", latest.Number, s.argWith(step))
		}
		return "A release whose own job is stopped fails, and one that waits for an earlier release's job goes on."
	}
	return o, nil
}

// stillRunning names the jobs that a command leaves alone, or returns "".
func (s *scene) stillRunning(step string) string {
	jobs := s.runningJobs(step)
	if len(jobs) == 0 {
		return ""
	}
	return fmt.Sprintf("Still running: %s. To stop that, run kubectl app abort %s --stop-jobs", jobTitles(jobs), s.argWith(step))
}

func jobTitles(jobs []runner) string {
	var titles []string
	for _, job := range jobs {
		titles = append(titles, fmt.Sprintf("job %q (%s)", job.Entry, job))
	}
	return strings.Join(titles, ", ")
}

func planCanaryAbort(s *scene, step string) (order, error) {
	l, arg := s.ledger(step), s.argWith(step)
	none := fmt.Errorf("%s has no canary under way, so there is nothing to abort; kubectl app rollback %s runs an earlier release", s, arg)
	if l == nil {
		return order{}, s.unlessForbidden(none)
	}
	latest, c := l.Latest(), latestCanary(l)
	o := order{next: "kubectl app status " + s.Arg() + " --watch", undo: "kubectl app retry " + arg}
	const until = "until you retry or release a fix."
	switch {
	case latest.Outcome == ledger.OutcomeRolledBack:
		return o, fmt.Errorf("%s already, so there is nothing to abort; release %d runs", howLeft(latest), l.Running)
	case c != nil && c.Stage == ledger.StagePromoting && latest.Outcome != ledger.OutcomeReady:
		o.did = fmt.Sprintf("has aborted the promotion of release %d (%s), and rolls its pods back %s", latest.Number, latest.Image, until)
		none = errors.New("the promotion has ended meanwhile, or the release before it cannot run again; see kubectl app history " + arg)
	case l.IsPromotingAnother():
		o.did = fmt.Sprintf("has aborted the release that was being tried. Release %d goes on only if it brings back the earlier pods.", latest.Number)
	case l.Running == latest.Number || l.Running == 0:
		return o, none
	default: // A canary that has yet to start counts too. Only the function knows whether the release is to have one.
		o.did = fmt.Sprintf("has aborted the canary of release %d (%s). All traffic goes to release %d, %s", latest.Number, latest.Image, l.Running, until)
	}
	o.confirm = func(after *ledger.Ledger) error {
		promoted := after.Find(l.Running)
		if isUndone := promoted != nil && promoted.Aborted; after.Latest().Outcome != ledger.OutcomeRolledBack && !isUndone {
			return none
		}
		return nil
	}
	return o, nil
}
