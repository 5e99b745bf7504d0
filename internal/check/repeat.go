package check

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/function-workload/function-workload/fn/recipe"
)

const (
	// noDataWait bounds the wait after an answer without data, so that a watch passes soon after the first requests.
	noDataWait = 5 * time.Second
	// connectTries covers an injected proxy, which may start after us.
	connectTries = 5
)

// A series asks again and again, and counts the breaches.
type series struct {
	*Command

	ask   func(context.Context) (code int, line string)
	sleep func(time.Duration)
	// log gets the lines that are no verdict.
	log                 io.Writer
	passing, hasHadData atomic.Bool
}

// run returns the verdict. A watch has none until it fails.
func (s *series) run(ctx context.Context) (code int, line string) {
	watches, breaches := s.Watch != "", 0
	for try := 1; ctx.Err() == nil; try++ {
		began, wait := time.Now(), s.Interval
		code, line = s.ask(ctx)
		s.passing.Store(code == passed)
		s.hasHadData.CompareAndSwap(false, code == passed || code == failed)
		switch {
		case code == failed:
			if breaches++; breaches > s.FailureLimit {
				return code, line
			}
			line += fmt.Sprintf(" (%d of %d tolerated)", breaches, s.FailureLimit)
		case code == passed && watches:
		case code == passed:
			return code, line
		case watches, breaches > 0: // A new Job would forget them.
			wait = min(wait, noDataWait)
		case code == unreachable && try < connectTries:
			wait = time.Second
		default:
			return noData, line
		}
		_, _ = fmt.Fprintln(s.log, began.UTC().Format(time.RFC3339), line)
		s.sleep(wait - time.Since(began))
	}
	return noData, "No data: the check was stopped"
}

// ServeHTTP answers the probes of a watch, through which the App learns whether it has had data, and whether it passes.
func (s *series) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	state := &s.passing
	if r.URL.Path == recipe.HasDataPath {
		state = &s.hasHadData
	}
	if !state.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}
