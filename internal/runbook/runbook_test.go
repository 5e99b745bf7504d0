package runbook

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestStepsStopAtTheFirstFailure(t *testing.T) {
	var log strings.Builder
	refused := errors.New("refused")
	logged := func(line string, err error) func(context.Context) error {
		return func(context.Context) error { log.WriteString(line + "\n"); return err }
	}
	steps := []Step{
		{Text: "One", Run: logged("ran one", nil)},
		{Text: "Two", Run: logged("ran two", refused), Rehearse: logged("rehearsed two", refused)},
		{Text: "Three", Run: logged("ran three", nil), Rehearse: logged("rehearsed three", nil)},
	}
	Show(&log, steps)
	if err := Rehearse(t.Context(), steps); !errors.Is(err, refused) {
		t.Errorf("Rehearse returned %v", err)
	}
	if failed, err := Take(t.Context(), &log, steps); failed != 2 || !errors.Is(err, refused) {
		t.Errorf("Take returned %d and %v", failed, err)
	}
	if want := "  1. One\n  2. Two\n  3. Three\nrehearsed two\n  1. One\nran one\n  2. Two\nran two\n"; log.String() != want {
		t.Errorf("got:\n%swant:\n%s", &log, want)
	}
}
