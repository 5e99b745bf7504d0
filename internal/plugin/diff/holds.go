package diff

import (
	"fmt"
	"maps"
	"slices"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/internal/render"
)

func inStep(step string) string {
	if step == "" {
		return ""
	}
	return " in the Workload step " + step
}

// compareRollbacks says whether the edit ends a rollback or an abort. It returns a line for each that holds.
func (ch *change) compareRollbacks(before, after map[string]*ledger.Ledger) (holds []string) {
	for _, step := range slices.Sorted(maps.Keys(before)) {
		was, is := before[step], after[step]
		if was.Phase != ledger.PhaseRolledBack {
			if is != nil && is.Phase == ledger.PhaseRolledBack { // The file has a command.
				ch.effect("returns to release %d%s", is.Running, inStep(step))
			}
			continue
		}
		what := "rollback"
		if was.Latest().Aborted {
			what = "abort"
		}
		what = fmt.Sprintf("the %s of release %d%s", what, was.Latest().Number, inStep(step))
		switch {
		case is != nil && is.Phase == ledger.PhaseRolledBack:
			holds = append(holds, fmt.Sprintf("keeps %s: release %d goes on running", what, is.Running))
		case is == nil || is.Phase != ledger.PhaseHeld:
			ch.EndsRollback = true
			ch.effect("ends %s: the whole spec goes out, in place of release %d", what, was.Running)
		}
	}
	return holds
}

// compareKept says which objects the function leaves as they are, and why. It returns a line for each that is so without the edit too.
func (ch *change) compareKept(before, after []render.Kept) (known []string) {
	for _, k := range after {
		text := fmt.Sprintf("keeps %s %s: %s", k.Kind, k.Name, k.Why)
		switch isKnown := slices.Contains(before, k); {
		case !k.Lasts && !isKnown:
			ch.note("it keeps %s %s for a time: %s", k.Kind, k.Name, k.Why)
		case !k.Lasts:
		case isKnown:
			known = append(known, text)
		default:
			ch.effect("%s", text)
		}
	}
	return known
}

// mention adds what stays as it is. That alone is no change, and then only a note.
func (ch *change) mention(lines []string) {
	for _, line := range lines {
		if ch.Changed {
			ch.effect("%s", line)
		} else {
			ch.note("it %s", line)
		}
	}
}
