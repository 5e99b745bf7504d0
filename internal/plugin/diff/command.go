// Package diff says what an edit of an App or of a Composition would do. It has the function play
// the old state and the new one to their ends, and compares those, so it holds no rule of its own.
package diff

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	"k8s.io/utils/exec"

	"github.com/function-workload/function-workload/fn"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
	"github.com/function-workload/function-workload/internal/render"
	packages "github.com/function-workload/function-workload/package"
)

const (
	exitChanged = 1
	exitError   = 2

	contextFlag = "--pipeline-context"
)

type command struct {
	genericiooptions.IOStreams

	factory cmdutil.Factory
	format  term.Format

	files, from, compositions, fromCompositions, context, observed, required source
	// notes are about the whole run.
	notes []string
}

// A source is a flag that names files, and their documents.
type source struct {
	paths []string
	docs  []*manifest.Document
}

func (s *source) given() bool { return len(s.paths) > 0 }

// NewCommand returns kubectl app diff.
func NewCommand(f cmdutil.Factory, streams genericiooptions.IOStreams) *cobra.Command {
	c := &command{IOStreams: streams, factory: f}
	cmd := &cobra.Command{
		Use:   "diff [-f FILE] [--composition FILE]",
		Short: "Show what applying a file would do: restarts, jobs, deletions and the objects' changes",
		Long: `Show what applying a file would do: restarts, jobs, deletions and the objects' changes.

It changes nothing. It exits with 0 for no change, 1 for changes, and 2 for an error or a refusal.`,
		Example: `  # Against the cluster
  kubectl app diff -f app.yaml

  # Against the main branch, without a cluster
  git show main:app.yaml | kubectl app diff -f app.yaml --from -

  # What a new Composition would do to every composite that uses it
  kubectl app diff --composition composition.yaml

  # What new settings of the platform would do to every App and claim
  kubectl app diff -f settings.yaml`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			changed, err := c.run(cmd.Context(), args)
			switch {
			case err != nil:
				return exec.CodeExitError{Code: exitError, Err: err}
			case changed:
				return exec.CodeExitError{Code: exitChanged}
			}
			return nil
		},
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return exec.CodeExitError{Code: exitError, Err: err} })
	flags := cmd.Flags()
	flags.StringArrayVarP(&c.files.paths, "filename", "f", nil, "The file or folder that would be applied; - is standard input.")
	flags.StringArrayVar(&c.from.paths, "from", nil, "Compare with this file or folder, and use no cluster.")
	flags.StringArrayVar(&c.compositions.paths, "composition", nil, "The new Compositions, and their XRDs.")
	flags.StringArrayVar(&c.fromCompositions.paths, "from-composition", nil, "The old Compositions, and their XRDs. With -f, no cluster is used.")
	flags.StringArrayVar(&c.context.paths, "pipeline-context", nil, "A Context document with what other functions would put in the pipeline's context.")
	flags.StringArrayVar(&c.observed.paths, "observed", nil, "The objects of other functions' steps, where the cluster lacks them or is not used.")
	flags.StringArrayVar(&c.required.paths, "required", nil, "The Namespace and a step's requirements, where the cluster lacks them or is not used.")
	c.format.AddFlag(cmd)
	return cmd
}

func (c *command) run(ctx context.Context, args []string) (changed bool, err error) {
	switch {
	case len(args) > 0:
		return false, fmt.Errorf("diff takes files, not names; try -f %s", args[0])
	case !c.files.given() && !c.compositions.given():
		return false, errors.New("give the file to apply with -f, or a Composition with --composition")
	case !c.files.given() && c.from.given():
		return false, errors.New("--from needs the new file in -f")
	}
	if err := c.read(); err != nil {
		return false, err
	}

	var changes []*change
	if c.files.given() && (c.from.given() || c.fromCompositions.given()) {
		changes, err = c.compareFiles()
	} else {
		changes, err = c.compareLive(ctx)
	}
	if err != nil {
		return false, err
	}
	if err := c.print(changes); err != nil {
		return false, err
	}
	var errs []error
	for _, ch := range changes {
		if ch.Error != "" {
			errs = append(errs, fmt.Errorf("%s: %s", ch, ch.Error))
		}
	}
	return slices.ContainsFunc(changes, func(ch *change) bool { return ch.Changed }), errors.Join(errs...)
}

func (c *command) read() error {
	all := slices.Concat(c.files.paths, c.from.paths, c.compositions.paths, c.fromCompositions.paths, c.context.paths, c.observed.paths, c.required.paths)
	if first := slices.Index(all, manifest.Stdin); first >= 0 && slices.Contains(all[first+1:], manifest.Stdin) {
		return errors.New("cannot read standard input twice; give - once")
	}
	var errs []error
	for _, s := range []*source{&c.files, &c.from, &c.compositions, &c.fromCompositions, &c.context, &c.observed, &c.required} {
		read := manifest.ReadSome
		if !s.given() || s == &c.from && slices.Equal(s.paths, []string{os.DevNull}) {
			read = manifest.Read
		}
		var err error
		s.docs, err = read(s.paths, c.In)
		if err != nil && s == &c.from { // A command that fails in a pipe gives an empty file too.
			err = fmt.Errorf("%w\nIf the file is new, use --from %s", err, os.DevNull)
		}
		errs = append(errs, err, checkUnique(s.docs))
	}
	if settings := settingsIn(c.files.docs); settings != nil {
		if err := fn.CheckSettings(settings.Object); err != nil {
			errs = append(errs, settings.Errorf("%w", err))
		}
	}
	return errors.Join(errs...)
}

func checkUnique(docs []*manifest.Document) error {
	seen := map[manifest.ID]*manifest.Document{}
	for _, d := range docs {
		if first := seen[d.ID()]; first != nil && d.GetName() != "" {
			return d.Errorf("is in %s too; keep one", first.Source)
		}
		seen[d.ID()] = d
	}
	return nil
}

// newRenderer knows the shipped kinds and the given XRDs and Compositions.
func (c *command) newRenderer(docs []*manifest.Document) (*render.Renderer, error) {
	r, err := render.New(packages.Shipped, time.Now())
	if err != nil {
		return nil, err
	}
	return r, errors.Join(r.Use(docs, c.context.docs), r.UseRequired(c.required.docs))
}

// withObserved adds the objects of --observed under the keys that a start lacks.
func (c *command) withObserved(start render.Start) render.Start {
	for _, d := range c.observed.docs {
		hasKey := func(u *unstructured.Unstructured) bool { return target.Key(u) == target.Key(&d.Unstructured) }
		if !slices.ContainsFunc(start.Objects, hasKey) {
			start.Objects = append(slices.Clip(start.Objects), &d.Unstructured)
		}
	}
	return start
}

// judge adds what a course, which may be nil, shows of the given Compositions and settings.
func (c *command) judge(ch *change, course *render.Course) {
	if course == nil {
		return
	}
	if settingsIn(c.files.docs) != nil && !course.TakesSettings {
		ch.note("its Composition ignores the settings")
	}
	// The owner of an App cannot put a live Composition right.
	if err := errors.Join(course.Undeclared...); err != nil && c.compositions.given() {
		ch.refuse(err)
	} else if err != nil {
		ch.note("%v", err)
	}
}

func (c *command) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(c.notes, text) {
		c.notes = append(c.notes, text)
	}
}

// leaveOut notes a document that diff has nothing to say about.
func (c *command) leaveOut(d *manifest.Document) {
	if d.GetKind() == kindComposition {
		c.note("%s is left out; give its file to --composition", d.ID())
	} else {
		c.note("%s is left out, since this function does not compose it; kubectl diff shows it", d.ID())
	}
}
