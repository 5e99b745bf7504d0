package plugin

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

const (
	// lookEvery spaces the reads of a target's objects and pods while its own status stands still.
	lookEvery = 1500 * time.Millisecond
	// requestTimeout ends a request to an API server that has gone without closing the connection.
	requestTimeout = 10 * time.Second

	logLines    = 20
	maxLogBytes = 256 << 10
)

// A follower keeps up with one target for wait.
type follower struct {
	scene *scene
	// goal is nil unless a command is being waited for.
	goal *goal
	// verdict is Ready or Failed only once that has stood for long enough.
	verdict verdict
	// atGate is true if the last poll has found its canary waiting for a command.
	atGate bool
	// trouble says why the last poll failed, and reported is the last line of progress.
	trouble, reported string

	seen    verdict
	since   time.Time // When seen was first seen.
	looked  time.Time
	written time.Time // When the target was last seen to change.
	logs    *lastLines
	noLogs  error
	logsOf  string // The run of a container that logs is from.
	logsJob string // The resource key of the Job that logs is from, if any.
}

func newFollower(c *target.Client, t *target.Target) *follower {
	return &follower{
		scene:   &scene{Target: t, Composed: &target.Composed{}, client: c},
		verdict: verdict{State: stateProgressing, Reason: reasonPending},
	}
}

// poll takes any error but a deletion as passing: a starting API server refuses rights and kinds for a moment.
func (f *follower) poll(parent context.Context) {
	ctx, cancel := context.WithTimeout(parent, requestTimeout)
	defer cancel()
	err := f.update(ctx)
	switch {
	case parent.Err() != nil:
	case apierrors.IsNotFound(err) && !apierrors.IsUnexpectedServerError(err):
		f.verdict = verdict{stateFailed, reasonDeleting, "it has been deleted"}
	case err != nil:
		f.trouble, f.seen = target.Explain(err).Error(), verdict{}
	default:
		f.trouble = ""
	}
}

func (f *follower) update(ctx context.Context) error {
	old := f.scene
	f.atGate = false
	t, err := old.client.Get(ctx, old.Mapping, old.Object.GetNamespace(), old.Object.GetName())
	if err != nil {
		return err
	}
	// The generation would not do: it also rises whenever Crossplane lists another composed object.
	edited := specDigest(t.Object) != specDigest(old.Object)
	if edited {
		f.forgetLogs()
		f.seen = verdict{}
	}
	if t.Object.GetResourceVersion() != old.Object.GetResourceVersion() {
		f.written = time.Now()
	}
	f.scene = &scene{Target: t, Composed: old.Composed, client: old.client}
	if time.Since(f.looked) >= lookEvery || judge(t, time.Now()).State != stateProgressing {
		next, err := observe(ctx, old.client, t)
		if err != nil {
			return err
		}
		f.scene, f.looked, f.atGate = next, time.Now(), next.atGate()
		if judge(t, time.Now()).State != stateReady {
			f.catchLogs(ctx)
		}
	}
	if f.goal != nil {
		f.weigh(f.goal.judge(ctx, f.scene), edited)
	} else {
		f.weigh(f.scene.judge(), edited)
	}
	return nil
}

// weigh takes on the scene's verdict once that counts.
func (f *follower) weigh(v verdict, edited bool) {
	t := f.scene.Target
	if v != f.seen {
		f.seen, f.since = v, time.Now()
	}
	switch {
	// While every reconcile lists another composed object, the conditions stay a generation behind, and Crossplane is well.
	case v.Reason == reasonPending && hasUndatedEdit(t.Object) && min(time.Since(f.since), time.Since(f.written)) > patienceWith(t):
		f.verdict = noAnswer
	case v.Reason == reasonPending && !edited && f.verdict.Message != "" && f.verdict.Reason != reasonNotReconciled: // The last line still says more.
	case v.State == stateProgressing || time.Since(f.since) >= mustStand(t):
		f.verdict = v
	}
}

// mustStand is how long a verdict must stand to count. Crossplane writes a status in two parts,
// and may stamp conditions with an edit that they do not describe yet.
func mustStand(t *target.Target) time.Duration {
	status := statusOf(cmp.Or(t.Composite, t.Object))
	edit := lastEdit(t.Object)
	// An edit that only removes fields has no time, so an old one proves nothing unless the status names its edit.
	looksOld, namesEdit := time.Since(edit) > time.Minute, status.ObservedSpec != "" || t.Composite != nil && status.ObservedGeneration != 0
	switch {
	case namesEdit && looksOld:
		return 0
	case namesEdit:
		return pollEvery
	case t.Composite == nil && (looksOld || !status.changedSince(edit.Add(time.Second))):
		// Nothing tells an edit that changes no condition from one that has yet to reach the claim's composite.
		return 10 * time.Second
	}
	return 2 * time.Second
}

// judge adds what a generation cannot tell: a command changes none.
func (s *scene) judge() verdict {
	v := judge(s.Target, time.Now())
	if v.Reason == v1beta1.ReasonCanaryPaused && s.hasLeftPause() {
		return statusLags
	}
	if v.State == stateProgressing || v.Reason == reasonPaused || v.Reason == reasonDeleting || v.Reason == reasonNotReconciled {
		return v
	}
	for _, step := range s.steps() {
		l := s.ledger(step)
		if l == nil {
			continue
		}
		if verb := s.unhandled(step, l); verb != "" {
			return verdict{stateProgressing, reasonPending, fmt.Sprintf("waiting for the function to take up the %s command", verb)}
		}
		// The ledger may have a rollback before the conditions do.
		saysSo := v.Reason == v1beta1.ReasonRolledBack || v.Reason == v1beta1.ReasonCanaryAborted
		if l.Phase == ledger.PhaseRolledBack && !saysSo && !statusOf(s.Object).isFatal() {
			return rolledBack(l)
		}
		blamesJob := v.Reason == v1beta1.ReasonJobFailed || v.Reason == v1beta1.ReasonJobLost
		jobRunsAgain := blamesJob && s.failedJob() == "" && l.Phase == ledger.PhasePreparing
		rollbackEnded := saysSo && l.Phase != ledger.PhaseRolledBack
		jobWasStopped := v.Reason == v1beta1.ReasonJobRunning && len(l.JobsStopped) > 0
		if (jobRunsAgain || rollbackEnded || jobWasStopped) && len(s.steps()) == 1 {
			return statusLags
		}
		if jobsHaveEnded := len(s.runnersOf(step, target.Job)) > 0 && len(s.runningJobs(step)) == 0; saysSo && jobsHaveEnded && len(s.steps()) == 1 {
			v.Message, _, _ = strings.Cut(v.Message, ". Meanwhile, waiting for Job ")
		}
	}
	for _, r := range s.runners(target.Workload, target.Process) {
		if v.State == stateReady && r.isRolling() {
			return verdict{stateProgressing, v1beta1.ReasonRollingOut, r.String() + ": its pods are being replaced"}
		}
	}
	return v
}

func rolledBack(l *ledger.Ledger) verdict {
	latest := l.Latest()
	if latest.Aborted {
		return verdict{stateFailed, v1beta1.ReasonCanaryAborted, fmt.Sprintf("%s, so release %d runs. The cause: %s", howLeft(latest), l.Running, latest.Cause)}
	}
	return verdict{stateFailed, v1beta1.ReasonRolledBack, fmt.Sprintf("%s to release %d. The cause: %s", howLeft(latest), l.Running, latest.Cause)}
}

// unhandled returns a command that the function has yet to act on, or "".
func (s *scene) unhandled(step string, l *ledger.Ledger) ledger.Verb {
	status := statusOf(cmp.Or(s.Composite, s.Object))
	if status.ignoredCommand() != "" || status.isFatal() {
		return ""
	}
	for _, verb := range ledger.Verbs {
		text := s.Object.GetAnnotations()[verb.Annotation(step)]
		if _, ok := ledger.ParseCommand(text); ok && strings.TrimSpace(l.Handled[verb]) != strings.TrimSpace(text) {
			return verb
		}
	}
	return ""
}

// isRolling is true for a workload that has changed since the function last called it ready.
func (r runner) isRolling() bool {
	if !r.rollsOut() {
		return false
	}
	_, _, updated := r.counts()
	return r.isUnseen() || r.GetKind() == "Deployment" && updated < r.count("status", "replicas")
}

// progress is one line about where the target stands.
func (f *follower) progress() string {
	switch {
	case f.trouble != "":
		return "still trying: " + f.trouble
	case f.verdict.State == stateReady && f.goal != nil:
		return f.verdict.Message
	case f.verdict.State == stateReady:
		return "Ready"
	case f.verdict.Message == "" && f.verdict.Reason == reasonPending:
		return "" // A verdict is about to count.
	case f.verdict.Reason == reasonNotReconciled:
		return f.verdict.String() + "; run kubectl app doctor"
	}
	return f.withDetails()
}

// withDetails adds to the verdict what the objects say, since they are often ahead of the status.
func (f *follower) withDetails() string {
	var counts []string
	for _, r := range f.scene.runners(target.Workload, target.Process, target.Canary) {
		if wanted, ready, updated := r.counts(); r.rollsOut() && (ready != wanted || updated != wanted) {
			counts = append(counts, fmt.Sprintf("%s has %d of %d pods up to date, %d ready", r.GetName(), updated, wanted, ready))
		}
	}
	for _, step := range f.scene.steps() {
		if c := latestCanary(f.scene.ledger(step)); c != nil {
			counts = append(counts, fmt.Sprintf("the canary has %d%% of the requests, and %s", c.Share, activity(c)))
			if checks := canaryLineOf(c).checks(); checks != "" {
				counts = append(counts, "checks: "+checks)
			}
		}
		for _, job := range f.scene.runningJobs(step) {
			if f.verdict.Reason == reasonPending { // Otherwise the status names it.
				counts = append(counts, job.String()+" is running")
			}
		}
	}
	if len(counts) == 0 {
		return f.verdict.String()
	}
	return fmt.Sprintf("%s (%s)", f.verdict, strings.Join(counts, "; "))
}
