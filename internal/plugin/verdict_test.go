package plugin

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

func object(t *testing.T, format string, args ...any) *unstructured.Unstructured {
	t.Helper()
	u := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte("{apiVersion: v1, "+strings.ReplaceAll(fmt.Sprintf(format, args...), "\t", " ")+"}"), u); err != nil {
		t.Fatal(err)
	}
	return u
}

// conditions writes each Type=Status[/Reason] for a generation. Crossplane stamps only its own.
func conditions(generation int, list string) string {
	var items []string
	for word := range strings.FieldsSeq(list) {
		conditionType, rest, _ := strings.Cut(word, "=")
		status, reason, _ := strings.Cut(rest, "/")
		stamp := map[string]int{"Synced": generation, "Ready": generation}[conditionType]
		items = append(items, fmt.Sprintf("{type: %s, status: %q, reason: %q, observedGeneration: %d}", conditionType, status, reason, stamp))
	}
	return "conditions: [" + strings.Join(items, ", ") + "]"
}

const (
	ready  = "Synced=True Ready=True WorkloadReady=True/Available Stalled=False"
	failed = "Synced=True Ready=False WorkloadReady=False/JobFailed Stalled=True/JobFailed"
)

func TestJudgeDescribesOnlyTheLatestEdit(t *testing.T) {
	now := time.Date(2026, 1, 15, 12, 0, 0, 0, time.UTC)
	digest := ledger.SpecDigest(map[string]any{"image": "b"})
	for name, c := range map[string]struct {
		claim  bool
		status string
		want   state
	}{
		"ready":                       {status: "observedGeneration: 2, " + conditions(2, ready), want: stateReady},
		"ready before the edit":       {status: "observedGeneration: 1, " + conditions(1, ready), want: stateProgressing},
		"failed before the edit":      {status: "observedGeneration: 1, " + conditions(1, failed), want: stateProgressing},
		"an old Ready, stamped anew":  {status: "observedGeneration: 1, " + conditions(2, ready), want: stateProgressing},
		"an old failure, stamped":     {status: "observedGeneration: 1, " + conditions(2, failed), want: stateProgressing},
		"conditions yet to follow":    {status: "observedGeneration: 2, " + conditions(1, ready), want: stateProgressing},
		"failed":                      {status: "observedGeneration: 2, " + conditions(2, failed), want: stateFailed},
		"a fatal result leaves Ready": {status: "observedGeneration: 1, " + conditions(2, "Synced=False Ready=True Stalled=True/InvalidSpec"), want: stateFailed},
		"an error leaves Ready":       {status: "observedGeneration: 1, " + conditions(2, "Synced=False Ready=True Stalled=Unknown"), want: stateProgressing},
		"one step of two is ready": {
			status: conditions(2, "Synced=True Ready=True WebWorkloadReady=True JobWorkloadReady=False Stalled=False"),
			want:   stateProgressing,
		},
		"a claim that was passed on": {claim: true, status: "observedSpec: other, " + conditions(2, ready), want: stateProgressing},
		"a claim's earlier failure":  {claim: true, status: "observedSpec: other, " + conditions(2, failed), want: stateProgressing},
		"a claim's Ready lags": {
			claim: true, status: fmt.Sprintf("observedSpec: %q, outcome: Pending, %s", digest, conditions(2, ready)),
			want: stateProgressing,
		},
		"a claim's Stalled lags": {
			claim: true, status: fmt.Sprintf("observedSpec: %q, outcome: Pending, %s", digest, conditions(2, failed)),
			want: stateProgressing,
		},
		"a claim that has failed": {claim: true, status: fmt.Sprintf("observedSpec: %q, outcome: Stalled, %s", digest, conditions(2, failed)), want: stateFailed},
		"a claim that is ready":   {claim: true, status: fmt.Sprintf("observedSpec: %q, %s", digest, conditions(2, ready)), want: stateReady},
	} {
		u := object(t, "kind: App, metadata: {generation: 2, creationTimestamp: %q}, spec: {image: b, resourceRef: {name: x}}, status: {%s}",
			now.Format(time.RFC3339), c.status)
		subject := &target.Target{Object: u, Composite: u}
		if c.claim {
			subject.Composite = nil
		}
		if got := judge(subject, now); got.State != c.want {
			t.Errorf("%s: got %s (%s), want %s", name, got.State, got, c.want)
		}
	}
}

func TestRestoreThatWaitsHasNotFailed(t *testing.T) {
	app := object(t, `kind: App, metadata: {generation: 1}, status: {conditions: [
		{type: Synced, status: "False", reason: ReconcileError, observedGeneration: 1, message: "step returned a fatal result: it waits"},
		{type: WorkloadReady, status: "False", reason: WaitingForObject, observedGeneration: 1, message: it waits}]}`)
	if got := judge(&target.Target{Object: app, Composite: app}, time.Time{}); got.State != stateProgressing {
		t.Errorf("got %s (%s), want %s", got.State, got, stateProgressing)
	}
}

func TestACommandOutdatesTheVerdict(t *testing.T) {
	app := object(t, `kind: App, metadata: {generation: 2, annotations: {%s: "1@now"}}, status: {%s}`, ledger.Retry.Annotation(""), conditions(2, failed))
	for handled, want := range map[string]state{"1@before": stateProgressing, "1@now": stateFailed} {
		l := ledger.Ledger{
			Version: ledger.Version, Phase: ledger.PhaseJobFailed, Releases: []ledger.Release{{Number: 1}},
			Handled: map[ledger.Verb]string{ledger.Retry: handled},
		}
		stored := object(t, "kind: ConfigMap, metadata: {name: web-ledger-%s, annotations: {%s: workload, %s: ledger-1}}, data: {ledger: %q}",
			l.Seal(""), kinds.AnnotationStep, kinds.AnnotationKey, &l)
		s := &scene{Target: &target.Target{Object: app, Composite: app}, Composed: &target.Composed{Objects: []*unstructured.Unstructured{stored}}}
		if got := s.judge(); got.State != want {
			t.Errorf("with %s handled: got %s, want %s", handled, got.State, want)
		}
	}
}

func TestAnEditWithoutATimeIsNotOverdue(t *testing.T) {
	now := time.Date(2026, 1, 15, 12, 0, 0, 0, time.UTC)
	for edited, want := range map[string]string{"2026-01-15T11:30:00Z": reasonNotReconciled, "2026-01-15T10:00:00Z": reasonPending} {
		app := object(t, `kind: App, status: {%s}, metadata: {generation: 2, managedFields: [
			{manager: kubectl, time: %q}, {manager: crossplane, subresource: status, time: "2026-01-15T11:00:00Z"}]}`, conditions(1, ready), edited)
		if got := judge(&target.Target{Object: app, Composite: app}, now); got.Reason != want {
			t.Errorf("with the last recorded edit at %s: got %s, want %s", edited, got, want)
		}
	}
}

func TestConditionsThatTrailABusyCrossplaneAreNoOutage(t *testing.T) {
	for _, c := range []struct {
		answered string
		silence  time.Duration
		want     verdict
	}{{"a", time.Second, statusLags}, {"a", time.Minute, noAnswer}, {"b", time.Minute, statusLags}, {"b", 5 * time.Minute, noAnswer}} {
		written := time.Now().Add(-c.silence)
		// A command's annotation makes the user the last to have written.
		for _, byUser := range []time.Time{written.Add(-time.Hour), written} {
			app := object(t, `kind: App, spec: {image: b}, status: {observedSpec: %q, %s}, metadata: {generation: 9, managedFields: [
				{manager: kubectl, time: %q}, {manager: crossplane, subresource: status, time: %q}]}`,
				ledger.SpecDigest(map[string]any{"image": c.answered}), conditions(8, ready), byUser.Format(time.RFC3339), written.Format(time.RFC3339))
			f := newFollower(nil, &target.Target{Object: app, Composite: app})
			f.seen, f.since, f.written = statusLags, time.Now().Add(-time.Hour), written
			if f.weigh(f.scene.judge(), false); f.verdict != c.want {
				t.Errorf("%s after the answer to image %s: got %s, want %s", c.silence, c.answered, f.verdict, c.want)
			}
		}
	}
}

func TestACommandIsNoEditThatLacksAnAnswer(t *testing.T) {
	now := time.Date(2026, 1, 15, 12, 1, 0, 0, time.UTC)
	for field, want := range map[string]verdict{"f:metadata": statusLags, "f:spec": noAnswer} {
		app := object(t, `kind: App, status: {%s}, metadata: {generation: 9, managedFields: [
			{manager: kubectl, time: "2026-01-15T11:00:00Z", fieldsV1: {"f:spec": {}}}, {manager: crossplane, subresource: status, time: "2026-01-15T11:30:00Z"},
			{manager: other, time: "2026-01-15T12:00:00Z", fieldsV1: {%q: {}}}]}`, conditions(8, ready), field)
		if got := judge(&target.Target{Object: app, Composite: app}, now); got != want {
			t.Errorf("a minute after a write of %s: got %s, want %s", field, got, want)
		}
	}
}

func TestAClaimThatCannotReachItsCompositeSaysWhy(t *testing.T) {
	const refusal = "cannot bind and sync claim with composite resource: cannot apply composite resource: XApp x is invalid"
	claim := object(t, `kind: AppClaim, metadata: {namespace: a, generation: 2}, spec: {image: b, resourceRef: {name: x}},
	  status: {conditions: [{type: Synced, status: "False", reason: ReconcileError, observedGeneration: 2, message: %q}]}`, refusal)
	composite := object(t, "kind: XApp, metadata: {generation: 1}, status: {observedSpec: other, %s}", conditions(1, ready))
	for _, readable := range []*unstructured.Unstructured{composite, nil} {
		if got := judge(&target.Target{Object: claim, Composite: readable}, time.Now()); got.State != stateFailed || got.Message != refusal {
			t.Errorf("with the composite %v: got %s (%s)", readable != nil, got.State, got)
		}
	}
}

func TestAStatusThatNamesNoEditMustStandHoweverOldItLooks(t *testing.T) {
	for status, want := range map[string]time.Duration{"observedSpec: x,": 0, "": 10 * time.Second} {
		claim := object(t, `kind: Site, metadata: {generation: 2, creationTimestamp: "2020-01-01T00:00:00Z"}, status: {%s %s}`, status, conditions(2, ready))
		if got := mustStand(&target.Target{Object: claim}); got != want {
			t.Errorf("with {%s}: got %s, want %s", status, got, want)
		}
	}
}
