package diff

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
	packages "github.com/function-workload/function-workload/package"
)

// lastEdit settles each version of an App but the last, and compares that. A version is its annotations and its spec.
func lastEdit(t *testing.T, versions ...[2]string) *change {
	t.Helper()
	renderer, err := render.New(packages.Shipped, time.Date(2026, 1, 15, 12, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	var sides []side
	for _, v := range versions {
		app := object(t, "{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: web, annotations: {"+v[0]+"}}, spec: {"+v[1]+"}}")
		sides = append(sides, side{renderer, &manifest.Document{Unstructured: *app}, lookupIn(nil), nil})
	}
	var start render.Start
	for _, s := range sides[:len(sides)-1] {
		course, err := s.settle(start)
		if err != nil {
			t.Fatal(err)
		}
		start = course.End
	}
	before, after := sides[len(sides)-2], sides[len(sides)-1]
	ch := newChange(&after.doc.Unstructured)
	ch.compare(start, before.baseline(start), after)
	return ch
}

func says(lines []string, pattern string) bool {
	return regexp.MustCompile("(?m)" + pattern).MatchString(strings.Join(lines, "\n"))
}

func TestSaysWhetherARollbackHolds(t *testing.T) {
	const (
		history = ", rollout: {history: 3}"
		canary  = ", port: 80, rollout: {canary: {steps: [{weight: 50, manual: true}]}}"
	)
	for what, tc := range map[string]struct{ command, rest string }{
		"rollback": {"workload.fn.crossplane.io/rollback: '2'", history},
		"abort":    {"workload.fn.crossplane.io/abort: '2'", canary},
	} {
		edit := func(spec string) *change {
			versions := [][2]string{{"", "image: 'web:1'" + tc.rest}}
			if what == "rollback" { // An abort must come before the canary has passed.
				versions = append(versions, [2]string{"", "image: 'web:2'" + tc.rest})
			}
			return lastEdit(t, append(versions, [2]string{tc.command, "image: 'web:2'" + tc.rest}, [2]string{tc.command, spec + tc.rest})...)
		}
		holds := "keeps the " + what + " of release 2: release 1 goes on running$"
		if ch := edit("image: 'web:2'"); ch.Changed || !says(ch.Notes, holds) {
			t.Errorf("%s, no edit: got %+v", what, ch)
		}
		if ch := edit("image: 'web:2', replicas: 3"); ch.EndsRollback || !says(ch.Effects, holds) {
			t.Errorf("%s, scaled: got %+v", what, ch)
		}
		if ch := edit("image: 'web:3'"); !ch.EndsRollback || !says(ch.Effects, "^ends the "+what+" of release 2") {
			t.Errorf("%s, a new image: got %+v", what, ch)
		}
	}
}

func TestWarnsOfAPortThatMovesByNumber(t *testing.T) {
	byName := func(number string) string {
		return "image: a, ports: [{name: http, containerPort: " + number + "}], service: {ports: [{port: 80, targetPort: http}]}"
	}
	for _, tc := range []struct {
		from, to string
		loses    bool
	}{
		{"image: a, port: 80", "image: a, port: 8080", true},
		{"image: a, port: 80", byName("8080"), true},
		{"image: a, port: 80", byName("80"), false},
		{byName("80"), byName("8080"), false},
		{"image: a, port: 80", "image: b, port: 80", false},
	} {
		ch := lastEdit(t, [2]string{"", tc.from}, [2]string{"", tc.to})
		if ch.Error != "" || says(ch.Effects, "^can lose requests while Service web moves from the pods' port 80 to 8080") != tc.loses {
			t.Errorf("%+v: got %q", tc, ch.Effects)
		}
	}
}

func TestSaysWhatIsKeptAndWhy(t *testing.T) {
	const spec = "image: a, jobs: [{name: m}], config: [{name: vars, data: {MODE: %s}}]"
	ch := lastEdit(t, [2]string{"", fmt.Sprintf(spec, "one")}, [2]string{"", fmt.Sprintf(spec, "two")})
	if !says(ch.Notes, `^it keeps ConfigMap web-vars\S* for a time: \w+`) || says(ch.Notes, "ledger") {
		t.Errorf("got %q and %q", ch.Effects, ch.Notes)
	}
}

func TestShowsNoSelectorOfAJob(t *testing.T) {
	job := &unstructured.Unstructured{Object: fields{"kind": "Job", "spec": fields{"selector": fields{}, "backoffLimit": int64(1)}}}
	if text := patch(job, nil); strings.Contains(text, "selector") || !strings.Contains(text, "backoffLimit") {
		t.Errorf("got %s", text)
	}
}
