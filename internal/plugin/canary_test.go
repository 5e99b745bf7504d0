package plugin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

const (
	gated   = "Synced=True Ready=False WorkloadReady=False/CanaryPaused Stalled=False"
	aborted = "Synced=True Ready=False WorkloadReady=False/CanaryAborted Stalled=True/CanaryAborted"
)

// A turn changes a ledger whose canary of release 2 waits at the gate of step 2 of 3.
type turn func(*ledger.Ledger)

func atTheGate(*ledger.Ledger) {}

func inStage(stage ledger.Stage) turn { return func(l *ledger.Ledger) { l.Canary.Stage = stage } }

func atNextStep(l *ledger.Ledger) { l.Canary.Step, l.Canary.Stage = 3, ledger.StageStarting }

func pastTheSteps(l *ledger.Ledger) { l.Canary.Step, l.Canary.Stage = 4, ledger.StageChecking }

func preparing(l *ledger.Ledger) { l.Phase, l.Canary = ledger.PhasePreparing, nil }

func promoting(l *ledger.Ledger) {
	l.Phase, l.Running, l.Canary.Stage = ledger.PhaseRollingOut, 2, ledger.StagePromoting
}

func released(l *ledger.Ledger) {
	l.Phase, l.Running, l.Latest().Outcome, l.Canary.Stage = ledger.PhaseReleased, 2, ledger.OutcomeReady, ledger.StageDraining
}

func takenOut(l *ledger.Ledger) {
	l.Phase, l.Canary, l.Latest().Outcome, l.Latest().Aborted = ledger.PhaseRolledBack, nil, ledger.OutcomeRolledBack, true
}

func ledgerAfter(change turn) *ledger.Ledger {
	l := &ledger.Ledger{
		Version: ledger.Version, Phase: ledger.PhaseCanary, Running: 1, Stable: 1,
		Releases: []ledger.Release{{Number: 1, Outcome: ledger.OutcomeReady}, {Number: 2, Outcome: ledger.OutcomePending}},
		Canary: &ledger.Canary{
			Release: 2, Step: 2, Steps: 3, Stage: ledger.StageAwaitingPromotion, Target: 5, Share: 20, Stable: 4,
			Checks: map[string]ledger.CheckResult{"smoke-test": ledger.CheckPassed},
		},
	}
	change(l)
	return l
}

func reportGate(app *unstructured.Unstructured, at *ledger.Canary) {
	for _, c := range app.Object["status"].(map[string]any)["conditions"].([]any) {
		c.(map[string]any)["message"] = at.Position() + ", and waits"
	}
}

// canaryScene has no gateway, so the canary's pod has the labels of the stable one too.
func canaryScene(t *testing.T, status string, change turn) *scene {
	t.Helper()
	composed := func(kind, name, key, rest string) *unstructured.Unstructured {
		return object(t, "kind: %s, metadata: {name: %s, annotations: {%s: workload, %s: %s}}, %s",
			kind, name, kinds.AnnotationStep, kinds.AnnotationKey, key, rest)
	}
	const spec, canaryOf = "spec: {selector: {matchLabels: {%s}}, template: {metadata: {labels: {%s}}, spec: {containers: [{image: a}]}}}",
		v1beta1.LabelCanaryOf + ": web"
	objects := []*unstructured.Unstructured{
		composed("ConfigMap", "web-ledger-"+ledgerAfter(change).Seal(""), "ledger-1", fmt.Sprintf("data: {ledger: %q}", ledgerAfter(change))),
		composed("Deployment", "web", "workload", fmt.Sprintf(spec, "app: web", "app: web")),
		composed("Deployment", "web-canary", "canary", fmt.Sprintf(spec, canaryOf, "app: web, team: a, "+canaryOf)),
		composed("Service", "web-canary", "canary-service", "spec: {}"),
		composed("Job", "web-check", "canary-check-smoke-test-1a2b", `status: {conditions: [{type: Failed, status: "True"}]}`),
	}
	pods := fake.NewClientset(
		&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "old", Labels: map[string]string{"app": "web"}}},
		&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "new", Labels: map[string]string{"app": "web", v1beta1.LabelCanaryOf: "web"}}},
	)
	app := object(t, "kind: App, metadata: {name: web, generation: 2}, status: {%s}", conditions(2, status))
	if status == gated {
		reportGate(app, ledgerAfter(atTheGate).Canary)
	}
	return &scene{
		Target: &target.Target{Object: app, Composite: app, Mapping: target.Apps}, Composed: &target.Composed{Objects: objects}, client: &target.Client{Typed: pods},
	}
}

func TestCanaryCommandsSayWhatTheyDoOrWhyNot(t *testing.T) {
	promote := func(s *scene, step string) (order, error) { return planPromote(s, step, false) }
	full := func(s *scene, step string) (order, error) { return planPromote(s, step, true) }
	superseded := func(l *ledger.Ledger) {
		l.Releases, l.Canary.Stage = append(l.Releases, ledger.Release{Number: 3}), ledger.StageDraining
	}
	for name, c := range map[string]struct {
		plan  func(*scene, string) (order, error)
		state turn
		want  string
	}{
		"promote at a gate": {promote, atTheGate, "^2:2 has passed the gate at step 2 of 3"},
		"promote at a watched gate": {promote, func(l *ledger.Ledger) {
			l.Canary.Checks, l.Canary.Watches = map[string]ledger.CheckResult{"errors": ledger.CheckPassed}, map[string]ledger.Watch{"errors": {}}
		}, "^2:2 will pass the gate .* once more"},
		"promote in a pause":         {promote, inStage(ledger.StagePausing), "^2:2 will leave step 2 .* checks have passed"},
		"promote twice":              {promote, func(l *ledger.Ledger) { l.Canary.Approved = 2 }, "^error: step 2 has been promoted already"},
		"promote before the canary":  {promote, preparing, "^error: release 2 has no canary yet"},
		"promote an earlier canary":  {promote, superseded, "^error: release 3 has no canary yet"},
		"promote a refused spec":     {promote, func(l *ledger.Ledger) { l.Phase = ledger.PhaseHeld }, "^error: the canary stays at step 2"},
		"promote a promotion":        {promote, promoting, "^error: .* being promoted already"},
		"promote past the steps":     {promote, pastTheSteps, "^error: .* past its steps.* --full"},
		"in full past the steps":     {full, pastTheSteps, "^2:full is promoting release 2"},
		"promote what serves":        {promote, released, "^error: .* nothing to promote"},
		"promote after an abort":     {full, takenOut, "^error: the canary of release 2 was aborted.* retry"},
		"promote in full":            {full, atTheGate, "^2:full is promoting release 2"},
		"promote in full beforehand": {full, preparing, "^2:full .* without a canary"},
		"abort at a gate":            {planCanaryAbort, atTheGate, "^2 has aborted the canary .* goes to release 1"},
		"abort a promotion":          {planCanaryAbort, promoting, "^2 has aborted the promotion"},
		"stop no job":                {func(s *scene, step string) (order, error) { return planAbort(s, step, true) }, released, "^error: no job is running"},
		"abort twice":                {planCanaryAbort, takenOut, "^error: .* was aborted already"},
		"abort what serves":          {planCanaryAbort, released, "^error: .* nothing to abort; kubectl app rollback"},
		"retry after an abort":       {planRetry, takenOut, "^2 is starting the canary of release 2"},
		"retry a check":              {planRetry, inStage(ledger.StageChecking), "^error: .* nothing to retry"},
	} {
		o, err := c.plan(canaryScene(t, gated, c.state), "")
		got := ledger.Command{Release: 2, To: o.to, Full: o.full}.String() + " " + o.did
		if err != nil {
			got = "error: " + err.Error()
		}
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRetrySaysThatTheSpecIsRefused(t *testing.T) {
	const refused = "Synced=True Ready=False WorkloadReady=False/InvalidSpec Stalled=True/InvalidSpec"
	held := func(l *ledger.Ledger) { l.Phase = ledger.PhaseHeld }
	for _, s := range []*scene{canaryScene(t, refused, preparing), canaryScene(t, refused, takenOut), canaryScene(t, gated, held)} {
		if _, err := planRetry(s, ""); err == nil || !strings.Contains(err.Error(), "its spec is refused") {
			t.Errorf("in the phase %s, got %v", s.ledger("").Phase, err)
		}
	}
}

func TestACommandThatCameTooLateIsAnError(t *testing.T) {
	s := canaryScene(t, gated, inStage(ledger.StagePausing))
	promote, _ := planPromote(s, "", false)
	abort, _ := planCanaryAbort(s, "")
	for name, c := range map[string]struct {
		order order
		after turn
		fails bool
	}{
		"promoted":                {promote, func(l *ledger.Ledger) { atNextStep(l); l.Canary.Approved = 2 }, false},
		"promoted to the end":     {promote, released, false},
		"the pause ended first":   {promote, atNextStep, true},
		"a check failed first":    {promote, takenOut, true},
		"aborted":                 {abort, takenOut, false},
		"the release was quicker": {abort, released, true},
	} {
		if err := c.order.confirm(ledgerAfter(c.after)); (err != nil) != c.fails {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheLedgerOutdatesACanarysConditions(t *testing.T) {
	for name, c := range map[string]struct {
		status string
		ledger turn
		want   string
	}{
		"at a gate":             {gated, atTheGate, "Progressing CanaryPaused true"},
		"the gate was passed":   {gated, atNextStep, "Progressing Pending false"},
		"at the next gate":      {gated, func(l *ledger.Ledger) { l.Canary.Step = 3 }, "Progressing Pending false"},
		"aborted at the gate":   {gated, inStage(ledger.StageReturning), "Progressing Pending false"},
		"scaled to zero":        {gated, func(l *ledger.Ledger) { l.Canary.Stage, l.Canary.Stable = ledger.StageStarting, 0 }, "Progressing CanaryPaused false"},
		"aborted":               {aborted, takenOut, "Failed CanaryAborted false"},
		"aborted, and not said": {ready, takenOut, "Failed CanaryAborted false"},
		"retried, and not said": {aborted, inStage(ledger.StageStarting), "Progressing Pending false"},
	} {
		s := canaryScene(t, c.status, c.ledger)
		if got := fmt.Sprint(s.judge().State, " ", s.judge().Reason, " ", s.atGate()); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	s := canaryScene(t, gated, atTheGate)
	if s.Object.SetAnnotations(map[string]string{ledger.Promote.Annotation(""): "2:2"}); s.atGate() || s.judge() != statusLags {
		t.Error("it is at a gate for which promote has been given")
	}
}

func TestAGateCountsOnceTheConditionNamesIt(t *testing.T) {
	for at, want := range map[*ledger.Canary]bool{
		{Release: 2, Step: 1, Steps: 3}: false, {Release: 1, Step: 2, Steps: 3}: false, {Release: 2, Step: 2, Steps: 3}: true,
	} {
		s := canaryScene(t, gated, atTheGate)
		if reportGate(s.Object, at); s.atGate() != want {
			t.Errorf("%s: want %t", at.Position(), want)
		}
	}
}

func TestACanarysPodsAreKeptApart(t *testing.T) {
	s := canaryScene(t, gated, atTheGate)
	for role, want := range map[target.Role]string{target.Workload: "old", target.Canary: "new"} {
		runners := s.runners(role)
		if pods, err := s.pods(t.Context(), runners[0]); err != nil || len(runners) != 1 || len(pods) != 1 || pods[0].Name != want {
			t.Errorf("%s: got %v with the pods %v and %v, want only the pod %s", role, runners, pods, err, want)
		}
	}

	canary := s.runners(target.Canary)[0]
	pod, err := s.oneOffPod(canary, recipe.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(pod.Labels, pod.OwnerReferences[0].Name); got != fmt.Sprint(map[string]string{"team": "a", recipe.LabelJobOf: "web"}, "web") {
		t.Errorf("a one-off pod has the labels and the owner %s", got)
	}
	if got := lostKey(as[appsv1.Deployment](canary.Unstructured), []string{"web"}); got != "web-canary" {
		t.Errorf("doctor would give it the key %s", got)
	}
}

func TestStatusOfACanary(t *testing.T) {
	d, err := canaryScene(t, gated, atTheGate).describe(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	d.print(term.New(&out), term.New(&out))
	var lines []string
	for line := range strings.Lines(out.String()) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	for _, want := range []string{
		"Next: kubectl app promote web, or kubectl app abort web", "Canary: release 2 waits at its gate, at step 2 of 3",
		"Share: 20% of the requests, at weight 5", "Checks: smoke-test Passed", "Deployment/web-canary (canary) - 0/0 0 a", "CHECK STATE OBJECT AGE",
	} {
		if !slices.Contains(lines, want) {
			t.Errorf("no line %q in:\n%s", want, &out)
		}
	}
	if len(d.Jobs) != 0 || len(d.Pods) != 2 || d.Checks[0].Name != "smoke-test" {
		t.Errorf("got the jobs %v, the checks %v and the pods %v", d.Jobs, d.Checks, d.Pods)
	}
}

func TestWaitForgetsAnEarlierReleasesCheck(t *testing.T) {
	for _, stage := range []ledger.Stage{ledger.StageStarting, ledger.StageAwaitingPromotion} {
		f := &follower{scene: canaryScene(t, gated, inStage(stage)), logs: &lastLines{}, noLogs: errors.New("not found"), logsJob: "canary-check-a"}
		if f.catchLogs(t.Context()); f.logs != nil || f.noLogs != nil {
			t.Errorf("in the stage %s, wait would show %v or %v", stage, f.logs, f.noLogs)
		}
	}
}

func TestWaitDoesNotBlameTheClusterForItsOwnTimeout(t *testing.T) {
	for _, timesOut := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		f := &follower{scene: canaryScene(t, gated, inStage(ledger.StageChecking))}
		f.scene.client.Typed.(*fake.Clientset).PrependReactor("list", "pods", func(clienttesting.Action) (bool, runtime.Object, error) {
			if timesOut {
				cancel()
			}
			return true, nil, context.DeadlineExceeded
		})
		if f.catchLogs(ctx); (f.noLogs == nil) != timesOut {
			t.Errorf("with timesOut=%t, the note about the logs is: %v", timesOut, f.noLogs)
		}
		cancel()
	}
}

func TestACheckWithoutDataIsNotListedAsFailed(t *testing.T) {
	for _, result := range []ledger.CheckResult{ledger.CheckNoData, ledger.CheckFailed} {
		s := canaryScene(t, gated, func(l *ledger.Ledger) { l.Canary.Checks["smoke-test"] = result })
		s.runners(target.Check)[0].Object["status"] = map[string]any{"conditions": []any{map[string]any{"type": "Failed", "status": "True"}}}
		if d, err := s.describe(t.Context()); err != nil || d.Checks[0].State != string(result) {
			t.Errorf("got %+v and %v, want the state %s", d, err, result)
		}
	}
}
