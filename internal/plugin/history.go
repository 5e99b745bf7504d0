package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

// maxChangesShown keeps a release on one line.
const maxChangesShown = 3

type historyEntry struct {
	Number  int            `json:"number"`
	Time    time.Time      `json:"time"`
	Image   string         `json:"image"`
	Outcome ledger.Outcome `json:"outcome"`
	Cause   string         `json:"cause,omitempty"`
	Running bool           `json:"running"`
	Aborted bool           `json:"aborted,omitempty"`
	Canary  *canaryLine    `json:"canary,omitempty"`

	ChangeCause string `json:"changeCause,omitempty"`
	// Changed has the fields that differ from the release ChangedSince: the last before it that is Ready, or else the last whose spec is stored.
	Changed      []string `json:"changed,omitzero"`
	ChangedSince int      `json:"changedSince,omitempty"`
}

type historyCommand struct {
	*env

	step   string
	diff   bool
	format term.Format
}

func newHistory(e *env) *cobra.Command {
	h := &historyCommand{env: e}
	cmd := &cobra.Command{
		Use:   "history (NAME | KIND/NAME) [--diff A B]",
		Short: "List an App's releases, what each changed, and what became of it",
		Example: `  kubectl app history web
  kubectl app history web --diff 3 4
  kubectl app history shop/main --step worker -o json`,
		ValidArgsFunction: e.completeTargets,
		RunE: func(cmd *cobra.Command, args []string) error {
			if h.diff {
				return h.compare(cmd.Context(), args)
			}
			if err := oneTarget(cmd, args); err != nil {
				return err
			}
			return h.list(cmd.Context(), args[0])
		},
	}
	addStepFlag(cmd, e, &h.step)
	cmd.Flags().BoolVar(&h.diff, "diff", false, "Compare the specs of the two releases whose numbers follow.")
	h.format.AddFlag(cmd)
	return cmd
}

// read returns a target's ledger, and the specs that are stored of its releases.
func (h *historyCommand) read(ctx context.Context, arg string) (*ledger.Ledger, map[int]map[string]any, error) {
	s, err := h.observe(ctx, arg)
	if err != nil {
		return nil, nil, err
	}
	step, err := s.step(h.step)
	if err != nil {
		return nil, nil, err
	}
	l := s.ledger(step)
	if l == nil {
		return nil, nil, s.noHistory()
	}
	objects := slices.DeleteFunc(slices.Clone(s.Objects), func(u *unstructured.Unstructured) bool { return target.PartOf(u).Step != step })
	return l, fn.StoredSpecs(l, objects), nil
}

func (h *historyCommand) list(ctx context.Context, arg string) error {
	l, specs, err := h.read(ctx, arg)
	if err != nil {
		return err
	}
	entries := historyOf(l, specs)
	if h.format.IsJSON() {
		return h.out.JSON(entries)
	}
	var rows []term.Row
	for _, entry := range entries {
		rows = append(rows, entry.row())
	}
	h.out.Table([]string{"RELEASE", "RUNS", "OUTCOME", "IMAGE", "AGE", "CHANGED", "CHANGE-CAUSE", "CAUSE"}, rows)
	return nil
}

func historyOf(l *ledger.Ledger, specs map[int]map[string]any) (entries []historyEntry) {
	previous, lastReady := 0, 0
	for _, r := range l.Releases {
		entry := historyEntry{
			Number: r.Number, Time: r.Time, Image: r.Image, Outcome: r.Outcome, Cause: r.Cause,
			Running: r.Number == l.Running, Aborted: r.Aborted, ChangeCause: r.ChangeCause,
		}
		if c := l.Canary; c != nil && c.Release == r.Number {
			entry.Canary = canaryLineOf(c)
		}
		if specs[r.Number] != nil {
			if base := cmp.Or(lastReady, previous); base != 0 {
				entry.Changed, entry.ChangedSince = changedFields(specs[base], specs[r.Number]), base
			}
			if previous = r.Number; r.Outcome == ledger.OutcomeReady {
				lastReady = r.Number
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

func (e *historyEntry) row() term.Row {
	style, runs, outcome := term.Plain, "", string(e.Outcome)
	if e.Running {
		style, runs = term.Green, "*"
	} else if e.Canary != nil {
		style, runs = term.Cyan, fmt.Sprintf("canary, %d%%", e.Canary.Share)
	}
	if e.Aborted {
		outcome = "Aborted"
	}
	return term.Row{Style: style, Cells: []string{strconv.Itoa(e.Number), runs, outcome, e.Image, age(e.Time), e.changes(), cmp.Or(e.ChangeCause, "-"), e.Cause}}
}

func (e *historyEntry) changes() string {
	if e.ChangedSince == 0 {
		return "-"
	}
	text := cmp.Or(strings.Join(e.Changed[:min(len(e.Changed), maxChangesShown)], ", "), "no field")
	if more := len(e.Changed) - maxChangesShown; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	if e.ChangedSince != e.Number-1 {
		text += fmt.Sprintf(" (since %d)", e.ChangedSince)
	}
	return text
}

// comparedReleases reads NAME A B, or A B NAME.
func comparedReleases(args []string) (name string, from, to int, err error) {
	if len(args) == 3 {
		for _, order := range [][]string{args, {args[2], args[0], args[1]}} {
			from, badFrom := strconv.Atoi(order[1])
			to, badTo := strconv.Atoi(order[2])
			if badFrom == nil && badTo == nil {
				return order[0], from, to, nil
			}
		}
	}
	return "", 0, 0, errors.New("name one App and two releases, as in: kubectl app history web --diff 3 4")
}

func (h *historyCommand) compare(ctx context.Context, args []string) error {
	arg, from, to, err := comparedReleases(args)
	if err != nil {
		return err
	}
	l, specs, err := h.read(ctx, arg)
	if err != nil {
		return err
	}
	for _, number := range []int{from, to} {
		if l.Find(number) == nil {
			return fmt.Errorf("the history has no release %d; it has %s", number, numbersOf(l))
		}
		if specs[number] == nil {
			return fmt.Errorf("the spec of release %d was too large to store, so it cannot be compared", number)
		}
	}
	switch diff := specDiff(specs, from, to); {
	case h.format.IsJSON():
		return h.out.JSON(map[string]any{"from": from, "to": to, "changed": changedFields(specs[from], specs[to]), "diff": diff})
	case diff == "":
		h.out.Line(term.Plain, "Releases %d and %d have the same spec.", from, to)
	default:
		printDiff(h.out, diff)
	}
	return nil
}

func numbersOf(l *ledger.Ledger) string {
	var numbers []string
	for _, r := range l.Releases {
		numbers = append(numbers, strconv.Itoa(r.Number))
	}
	return strings.Join(numbers, ", ")
}

// noHistory says why a target has no ledger.
func (s *scene) noHistory() error {
	return s.unlessForbidden(fmt.Errorf("%s keeps no history; set rollout.history to the number of releases that it should keep", s))
}
