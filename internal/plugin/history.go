package plugin

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

type historyEntry struct {
	Number  int            `json:"number"`
	Time    time.Time      `json:"time"`
	Image   string         `json:"image"`
	Outcome ledger.Outcome `json:"outcome"`
	Cause   string         `json:"cause,omitempty"`
	Running bool           `json:"running"`
	Aborted bool           `json:"aborted,omitempty"`
	Canary  *canaryLine    `json:"canary,omitempty"`
}

func newHistory(e *env) *cobra.Command {
	var step string
	var format term.Format
	cmd := &cobra.Command{
		Use:   "history (NAME | KIND/NAME)",
		Short: "List an App's releases, and what became of them",
		Example: `  kubectl app history web
  kubectl app history shop/main --step worker -o json`,
		Args: oneTarget, ValidArgsFunction: e.completeTargets,
		RunE: func(cmd *cobra.Command, args []string) error { return history(cmd.Context(), e, args[0], step, format) },
	}
	addStepFlag(cmd, e, &step)
	format.AddFlag(cmd)
	return cmd
}

func history(ctx context.Context, e *env, arg, step string, format term.Format) error {
	s, err := e.observe(ctx, arg)
	if err != nil {
		return err
	}
	if step, err = s.step(step); err != nil {
		return err
	}
	l := s.ledger(step)
	if l == nil {
		return s.noHistory()
	}
	var entries []historyEntry
	var rows []term.Row
	for _, r := range l.Releases {
		entry := historyEntry{Number: r.Number, Time: r.Time, Image: r.Image, Outcome: r.Outcome, Cause: r.Cause, Running: r.Number == l.Running, Aborted: r.Aborted}
		row := term.Row{Cells: []string{strconv.Itoa(r.Number), "", string(r.Outcome), r.Image, age(r.Time), r.Cause}}
		if c := l.Canary; c != nil && c.Release == r.Number {
			entry.Canary, row.Style, row.Cells[1] = canaryLineOf(c), term.Cyan, fmt.Sprintf("canary, %d%%", c.Share)
		}
		if entry.Running {
			row.Style, row.Cells[1] = term.Green, "*"
		}
		if r.Aborted {
			row.Cells[2] = "Aborted"
		}
		entries, rows = append(entries, entry), append(rows, row)
	}
	if format.IsJSON() {
		return e.out.JSON(entries)
	}
	e.out.Table([]string{"RELEASE", "RUNS", "OUTCOME", "IMAGE", "AGE", "CAUSE"}, rows)
	return nil
}

// noHistory says why a target has no ledger.
func (s *scene) noHistory() error {
	return s.unlessForbidden(fmt.Errorf("%s keeps no history; set rollout.history to the number of releases that it should keep", s))
}
