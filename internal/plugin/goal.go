package plugin

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

const reasonOvertaken = "Overtaken"

// A goal is what --wait waits for once a command has been accepted: that the pods which it intends serve alone.
type goal struct {
	verb ledger.Verb
	step string
	// to is the release that a rollback goes to.
	to int
	// before is the scene in which the command was given.
	before *scene
}

// judge takes the place of a scene's own verdict, which is a failure for as long as the latest spec is not what serves.
func (g *goal) judge(ctx context.Context, s *scene) verdict {
	v, l := s.judge(), s.ledger(g.step)
	if before := g.before.ledger(g.step); l != nil && before != nil {
		if l.Latest().Number != before.Latest().Number {
			return verdict{stateFailed, reasonOvertaken, fmt.Sprintf("an edit has started release %d meanwhile", l.Latest().Number)}
		}
		isRetried := g.verb == ledger.Abort && l.Retries != before.Retries || g.verb == ledger.Rollback && l.Phase != ledger.PhaseRolledBack
		if isRetried {
			return verdict{stateFailed, reasonOvertaken, fmt.Sprintf("a retry has ended the %s meanwhile", g.verb)}
		}
		if g.verb == ledger.Rollback && l.Running != g.to {
			return verdict{stateFailed, reasonOvertaken, fmt.Sprintf("another rollback has gone to release %d meanwhile", l.Running)}
		}
	}
	if v.Reason == reasonPaused || v.Reason == reasonDeleting || v.Reason == reasonNotReconciled {
		return v
	}
	if v.State != stateReady && !g.leavesLatestOut(l) {
		return v
	}
	if unmet := g.unmet(ctx, s, l); unmet != nil {
		return *unmet
	}
	switch {
	case g.verb == ledger.Restart || l == nil:
		return verdict{stateReady, v1beta1.ReasonAvailable, "the new pods serve alone"}
	case l.Running == 0:
		return verdict{stateReady, v1beta1.ReasonAvailable, "nothing runs"}
	}
	return verdict{stateReady, v1beta1.ReasonAvailable, fmt.Sprintf("release %d serves alone", l.Running)}
}

// leavesLatestOut reports whether the command can be done although the App is not Ready.
func (g *goal) leavesLatestOut(l *ledger.Ledger) bool {
	switch {
	case g.verb == ledger.Restart:
		return true
	case l == nil, g.verb == ledger.Retry, g.verb == ledger.Promote:
		return false
	}
	hasStoppedOwnJob := slices.ContainsFunc(l.Latest().JobsFailed, func(key string) bool { return l.JobsStopped[key] != "" })
	return l.Phase == ledger.PhaseRolledBack || l.Phase == ledger.PhaseHeld || hasStoppedOwnJob
}

func waitingFor(format string, args ...any) *verdict {
	return &verdict{stateProgressing, v1beta1.ReasonRollingOut, "waiting for " + fmt.Sprintf(format, args...)}
}

// unmet says what else still serves or has yet to, or returns nil.
func (g *goal) unmet(ctx context.Context, s *scene, l *ledger.Ledger) *verdict {
	for _, job := range s.runningJobs(g.step) {
		if s.hasStopped(job) {
			return waitingFor("%s to stop", job)
		}
	}
	workloads := s.restartable(g.step)
	for _, r := range workloads {
		if unmet := g.unmetBy(r, s, l); unmet != nil {
			return unmet
		}
	}
	keepsCanary := g.verb == ledger.Restart && latestCanary(l) != nil
	switch {
	case l == nil && len(workloads) < len(g.before.restartable(g.step)):
		return waitingFor("a workload that is gone, or cannot be read")
	case l == nil:
	case l.Running != 0 && len(s.runnersOf(g.step, target.Workload)) == 0:
		return waitingFor("the workload of release %d", l.Running)
	case len(l.Formers) > 0: // The Services and routes follow in the same write.
		return waitingFor("all traffic to reach release %d", l.Running)
	case l.Canary.Withdrawn() && l.Canary.Release == l.Running:
		return waitingFor("the canary to end, now that release %d has been promoted", l.Running)
	case l.Canary != nil && !keepsCanary:
		return waitingFor("the canary to end: it %s", activity(l.Canary))
	}
	for _, r := range s.runnersOf(g.step, target.Canary) { // A restart replaces its pods too.
		if keepsCanary && r.rollsOut() {
			if unmet := g.unreplaced(r, s, l); unmet != nil {
				return unmet
			}
			workloads = append(workloads, r)
		}
	}
	for _, r := range workloads {
		if unmet := s.otherPods(ctx, r, keepsCanary); unmet != nil {
			return unmet
		}
	}
	return nil
}

func (g *goal) unmetBy(r runner, s *scene, l *ledger.Ledger) *verdict {
	// The ledger's ConfigMap may be written before the workloads.
	if l != nil && r.GetAnnotations()[ledger.AnnotationRelease] != strconv.Itoa(l.Running) {
		return waitingFor("%s to take up release %d, or to go", r, l.Running)
	}
	return g.unreplaced(r, s, l)
}

// unreplaced says what the pods of a workload wait for, or returns nil.
func (g *goal) unreplaced(r runner, s *scene, l *ledger.Ledger) *verdict {
	if l != nil && r.template().Annotations[annotationRestarted] != l.Marks.Restarted {
		return waitingFor("%s to take up the restart", r)
	}
	if r.hasRolledOut() {
		return nil
	}
	if r.isUnseen() { // As after every write of the ledger, so this is no news.
		return &verdict{stateProgressing, reasonPending, "waiting for Kubernetes to take up the change of " + r.String()}
	}
	if paused, _, _ := unstructured.NestedBool(r.Object, "spec", "paused"); paused {
		return &verdict{stateFailed, v1beta1.ReasonRolloutPaused, r.String() + " replaces no pod while rollout.paused is set"}
	}
	// A Deployment goes on reporting the time-out of the release before, until it makes progress.
	isOld := slices.ContainsFunc(g.before.restartable(g.step), func(old runner) bool { return old.timedOut().Time.Equal(r.timedOut().Time) })
	if at := r.timedOut(); !at.IsZero() && !isOld {
		return &verdict{stateFailed, v1beta1.ReasonDeadlineExceeded, r.String() + " has missed its progress deadline; see kubectl app status " + s.Arg()}
	}
	if wanted, ready, updated := r.counts(); updated == wanted && ready > wanted && ready == r.count("status", "replicas") {
		return waitingFor("the old pods of %s to go", r)
	}
	return waitingFor("the pods of %s", r)
}

// otherPods looks for what no workload counts: pods that are stopping, which may still answer requests.
func (s *scene) otherPods(ctx context.Context, r runner, keepsCanary bool) *verdict {
	selectors := []string{metav1.FormatLabelSelector(r.selector())}
	if r.Role == target.Workload && !keepsCanary {
		selectors = append(selectors, v1beta1.LabelCanaryOf+"="+recipe.Fit(r.GetName(), validation.LabelValueMaxLength))
	}
	for _, selector := range selectors {
		list, err := s.client.Typed.CoreV1().Pods(r.GetNamespace()).List(ctx, metav1.ListOptions{LabelSelector: selector})
		if err != nil {
			return waitingFor("the list of pods: %v", target.Explain(err))
		}
		if slices.ContainsFunc(list.Items, func(pod corev1.Pod) bool {
			isOther := pod.DeletionTimestamp != nil || pod.Labels[v1beta1.LabelCanaryOf] != "" && !keepsCanary
			return isOther && pod.Status.Phase == corev1.PodRunning
		}) {
			return waitingFor("the last old pods of %s to stop", r)
		}
	}
	return nil
}

func (r runner) isUnseen() bool { return r.count("status", "observedGeneration") < r.GetGeneration() }

// hasRolledOut reports whether all pods of a workload are available and, as far as it replaces them, of its template.
func (r runner) hasRolledOut() bool {
	wanted, _, updated := r.counts()
	all, available := r.count("status", "replicas"), r.count("status", "availableReplicas")
	if r.GetKind() == "DaemonSet" {
		all, available = r.count("status", "currentNumberScheduled"), r.count("status", "numberAvailable")
	}
	belowPartition := r.count("spec", "updateStrategy", "rollingUpdate", "partition")
	return !r.isUnseen() && all == wanted && available >= wanted && updated+belowPartition >= wanted
}

// timedOut returns when a Deployment reported that it has missed its deadline, or zero.
func (r runner) timedOut() metav1.Time {
	if r.GetKind() == "Deployment" {
		for _, c := range as[appsv1.Deployment](r.Unstructured).Status.Conditions {
			if c.Reason == "ProgressDeadlineExceeded" {
				return c.LastUpdateTime
			}
		}
	}
	return metav1.Time{}
}
