// Package runbook shows the numbered steps of a command that changes a cluster, or takes them.
package runbook

import (
	"context"
	"fmt"
	"io"
)

// A Step writes only what is not written yet, so a command can be run again after an interruption.
type Step struct {
	Text string
	Run  func(context.Context) error
	// Rehearse, if it is set, has the API server check the step's writes. It changes nothing, and waits for nothing.
	Rehearse func(context.Context) error
}

// Show lists the steps.
func Show(w io.Writer, steps []Step) {
	for i, s := range steps {
		s.announce(w, i)
	}
}

// Rehearse finds a missing right or an admission rule before the first change.
func Rehearse(ctx context.Context, steps []Step) error {
	for _, s := range steps {
		if s.Rehearse == nil {
			continue
		}
		if err := s.Rehearse(ctx); err != nil {
			return fmt.Errorf("nothing was changed: %w", err)
		}
	}
	return nil
}

// Take announces and runs one step after the other. If one fails, it stops and returns that step's number.
func Take(ctx context.Context, w io.Writer, steps []Step) (failed int, err error) {
	for i, s := range steps {
		s.announce(w, i)
		if err := s.Run(ctx); err != nil {
			return i + 1, err
		}
	}
	return 0, nil
}

func (s Step) announce(w io.Writer, index int) { _, _ = fmt.Fprintf(w, "  %d. %s\n", index+1, s.Text) }
