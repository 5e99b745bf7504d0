package check

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"
)

func TestSeries(t *testing.T) {
	const interval = time.Minute
	for name, c := range map[string]struct {
		watch   string
		limit   int
		answers []int
		code    int
		// waits and probes are those between the answers.
		waits  []time.Duration
		probes []bool
	}{
		"one pass":                  {answers: []int{passed}, code: passed},
		"one breach":                {answers: []int{failed}, code: failed},
		"no data":                   {answers: []int{noData}, code: noData},
		"a tolerated breach":        {"", 1, []int{failed, passed}, passed, []time.Duration{interval}, []bool{false}},
		"no data forgets no breach": {"", 1, []int{failed, noData, failed}, failed, []time.Duration{interval, noDataWait}, []bool{false, false}},
		"a proxy that starts late":  {"", 0, []int{unreachable, passed}, passed, []time.Duration{time.Second}, []bool{false}},
		"a server that is down": {
			"", 0, slices.Repeat([]int{unreachable}, connectTries), noData, slices.Repeat([]time.Duration{time.Second}, connectTries-1), make([]bool, connectTries-1),
		},
		"a watch": {
			":0", 0, []int{noData, passed, unreachable, passed, failed}, failed,
			[]time.Duration{noDataWait, interval, noDataWait, interval}, []bool{false, true, false, true},
		},
		"breaches of a watch add up": {
			":0", 2, []int{failed, passed, failed, passed, failed}, failed, slices.Repeat([]time.Duration{interval}, 4), []bool{false, true, false, true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var waits []time.Duration
			var probes []bool
			s := &series{Command: &Command{Watch: c.watch, FailureLimit: c.limit, Interval: interval}, log: io.Discard}
			s.ask = func(context.Context) (int, string) { return c.answers[len(waits)], "" }
			s.sleep = func(d time.Duration) {
				probe := httptest.NewRecorder()
				s.ServeHTTP(probe, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", http.NoBody))
				waits, probes = append(waits, d), append(probes, probe.Code == http.StatusOK)
			}
			code, _ := s.run(t.Context())
			// The time that an answer took counts towards the wait.
			isNear := func(got, want time.Duration) bool { return got <= want && got > want-noDataWait }
			if code != c.code || !slices.EqualFunc(waits, c.waits, isNear) || !slices.Equal(probes, c.probes) {
				t.Errorf("got the code %d after the waits %v and the probes %v, want %d, %v and %v", code, waits, probes, c.code, c.waits, c.probes)
			}
		})
	}
}

func TestWatchTellsABreachFromNoData(t *testing.T) {
	answers := []int{unreachable, noData, failed, noData, failed}
	var started []bool
	s := &series{Command: &Command{Watch: ":0", FailureLimit: 1}, log: io.Discard}
	s.ask = func(context.Context) (int, string) { return answers[len(started)], "" }
	s.sleep = func(time.Duration) {
		probe := httptest.NewRecorder()
		s.ServeHTTP(probe, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/has-data", http.NoBody))
		started = append(started, probe.Code == http.StatusOK)
	}
	if s.run(t.Context()); !slices.Equal(started, []bool{false, false, true, true}) {
		t.Errorf("the startup probe has got %v", started)
	}
}
