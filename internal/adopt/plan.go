package adopt

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/runbook"
)

// A plan is what a command has found, and what it would do.
type plan struct {
	// manifests are the YAML to commit.
	manifests bytes.Buffer
	// files are further output, by path.
	files    map[string][]byte
	sections []section
	steps    []runbook.Step
	// done is printed when all steps have succeeded.
	done string
}

type section struct {
	title string
	notes []importer.Note
}

func (p *plan) section(title string, notes []importer.Note) {
	if len(notes) > 0 {
		p.sections = append(p.sections, section{title, notes})
	}
}

// step adds a step that can be rehearsed as a dry run.
func (p *plan) step(text string, run func(ctx context.Context, dryRun bool) error) {
	p.steps = append(p.steps, runbook.Step{
		Text:     text,
		Run:      func(ctx context.Context) error { return run(ctx, false) },
		Rehearse: func(ctx context.Context) error { return run(ctx, true) },
	})
}

func (p *plan) run(ctx context.Context, streams genericiooptions.IOStreams, apply bool) error {
	if _, err := p.manifests.WriteTo(streams.Out); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	for path, content := range p.files {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			return err
		}
	}
	for _, s := range p.sections {
		say(streams.ErrOut, "%s:", s.title)
		for _, note := range s.notes {
			say(streams.ErrOut, "  %s", strings.Join(note.Lines(), "\n  "))
		}
	}
	if len(p.steps) == 0 {
		say(streams.ErrOut, "%s", p.done)
		return nil
	}
	if apply {
		return p.apply(ctx, streams.ErrOut)
	}
	say(streams.ErrOut, "Steps:")
	runbook.Show(streams.ErrOut, p.steps)
	say(streams.ErrOut, "Nothing was changed. Add --apply to take these steps.")
	return nil
}

func (p *plan) apply(ctx context.Context, progress io.Writer) error {
	if err := runbook.Rehearse(ctx, p.steps); err != nil {
		return err
	}
	say(progress, "Steps:")
	if failed, err := runbook.Take(ctx, progress, p.steps); err != nil {
		return fmt.Errorf("%w; run the same command again to go on from step %d", target.Explain(err), failed)
	}
	say(progress, "%s", p.done)
	return nil
}

func say(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }

func note(about any, format string, args ...any) importer.Note {
	return importer.Note{About: fmt.Sprint(about), Text: fmt.Sprintf(format, args...)}
}
