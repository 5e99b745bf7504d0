// Package search_test tries every sequence of events, up to a depth, on a few small Apps.
// It sees the function from outside, and shares no code with it.
package search_test

import (
	"context"
	"flag"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn"
)

var deeper = flag.Int("deeper", 0, "how many events to search beyond each App's own depth")

func TestSearch(t *testing.T) {
	// The heap is small and short-lived, so collecting it less often saves much time.
	usual := debug.SetGCPercent(400)
	t.Cleanup(func() { debug.SetGCPercent(usual) })
	for _, a := range apps {
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
			r := newRun(&a)
			states := r.search(r.begin(), a.events, a.depth+*deeper)
			for _, f := range r.findings {
				t.Errorf("%s, after: %s\n%s", f.violation, describe(f.path), r.replay(f.path))
			}
			t.Logf("depth %d, %d events, %d states, %d calls", a.depth+*deeper, len(a.events), states, r.calls)
		})
	}
}

// A run is the search of one App, and what its worlds share.
type run struct {
	*app
	call  func(*fnv1.RunFunctionRequest, instant) *fnv1.RunFunctionResponse
	calls int

	contents  map[string]*content
	manifests map[spec]*structpb.Struct
	// fresh has the objects of a new App, and endings the violation that time alone leads to, or "".
	fresh   map[spec]map[string]*structpb.Value
	endings map[fingerprint]string

	findings []finding
	// trace is set during a replay.
	trace func(*world)
}

// A finding is the shortest sequence that leads to a violation.
type finding struct {
	violation string
	path      []event
}

func newRun(a *app) *run {
	r := &run{
		app: a, contents: map[string]*content{}, manifests: map[spec]*structpb.Struct{},
		fresh: map[spec]map[string]*structpb.Value{}, endings: map[fingerprint]string{},
	}
	r.call = func(req *fnv1.RunFunctionRequest, now instant) *fnv1.RunFunctionResponse {
		r.calls++
		return must(fn.New(logging.NewNopLogger(), func() time.Time { return now.time() }).RunFunction(context.Background(), req))
	}
	return r
}

// begin returns the state that the search starts from.
func (r *run) begin() *world {
	w := newWorld(r, r.first)
	w.wait(restoreWait + r.progressDeadline())
	if !w.xr.is("Ready") {
		w.violate("the first release does not become Ready")
	}
	for _, e := range r.setup {
		w.play(e)
	}
	return w
}

type state struct {
	*world
	path []event
}

// search goes breadth first, so that the first sequence for each violation is a shortest one. It returns the number of states.
func (r *run) search(first *world, events []event, depth int) int {
	seen := map[fingerprint]bool{}
	var next []state
	visit := func(s state) {
		if !r.note(s) {
			return
		}
		if id := s.fingerprint(); !seen[id] {
			seen[id] = true
			ending := state{s.clone(), s.path}
			ending.end()
			if r.note(ending); len(s.path) < depth {
				next = append(next, s)
			}
		}
	}
	for visit(state{world: first}); len(next) > 0; {
		from := next[0]
		next[0], next = state{}, next[1:]
		for _, e := range events {
			if w := from.clone(); w.play(e) {
				visit(state{w, append(slices.Clip(from.path), e)})
			}
		}
	}
	return len(seen)
}

// note records a state's violation if it is a new one, and reports whether there is none.
func (r *run) note(s state) bool {
	violation := s.oracle.violation
	if violation != "" && !slices.ContainsFunc(r.findings, func(f finding) bool { return f.violation == violation }) {
		r.findings = append(r.findings, finding{violation, s.path})
	}
	return violation == ""
}

func describe(path []event) string {
	var names []string
	for _, e := range path {
		names = append(names, e.name)
	}
	return fmt.Sprintf("[%s]", strings.Join(names, "; "))
}
