package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"k8s.io/utils/exec"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

const (
	exitTimeout = 2
	exitAtGate  = 3

	usualWait = 15 * time.Minute

	// Polling needs no more rights than status, and picks up by itself after a restart of the API server.
	pollEvery     = 500 * time.Millisecond
	pollPerTarget = 25 * time.Millisecond
)

type waitCommand struct {
	*env

	files      []string
	stopAtGate bool
	timeout    time.Duration
	format     term.Format

	start time.Time
	// progress is standard error where standard output is for a program.
	progress *term.Printer
}

func newWait(e *env) *cobra.Command {
	w := &waitCommand{env: e}
	cmd := &cobra.Command{
		Use:   "wait (NAME | KIND/NAME)... | -f FILE",
		Short: "Follow the latest edit until it serves or has failed",
		Long: `Follow the latest edit until it serves or has failed.

It exits with 0 when every target serves, with 1 as soon as one has failed, and with 2 at --timeout.
A failure comes with its cause and the last log lines of the failing container.
At a canary's gate it says so and waits on, unless --stop-at-gate is given.`,
		Example: `  kubectl apply -f app.yaml && kubectl app wait -f app.yaml
  kubectl app wait web appclaim/api --timeout 5m`,
		ValidArgsFunction: e.completeTargets,
		RunE:              func(cmd *cobra.Command, args []string) error { return w.run(cmd.Context(), args) },
	}
	cmd.Flags().StringArrayVarP(&w.files, "filename", "f", nil, "Wait for the Apps, claims and composites in this file or folder; - is standard input.")
	cmd.Flags().DurationVar(&w.timeout, "timeout", usualWait, "How long to wait. 0 means without end.")
	cmd.Flags().BoolVar(&w.stopAtGate, "stop-at-gate", false, "Exit with 3 once a canary waits for promote, and every other target serves or waits likewise.")
	w.format.AddFlag(cmd)
	return cmd
}

func (w *waitCommand) run(ctx context.Context, args []string) error {
	if len(args)+len(w.files) == 0 {
		return errors.New("name an App, or give a file with -f; see kubectl app wait --help")
	}
	if w.timeout < 0 {
		return errors.New("--timeout must not be negative")
	}
	w.start, w.progress = time.Now(), w.out
	if w.format.IsJSON() {
		w.progress = w.log
	}
	followers, err := w.find(ctx, args)
	if err != nil {
		return err
	}
	return w.wait(ctx, followers)
}

func (w *waitCommand) wait(ctx context.Context, followers []*follower) error {
	limited := ctx
	if w.timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithDeadline(ctx, w.start.Add(w.timeout))
		defer cancel()
	}
	culprit := w.follow(limited, followers)
	w.progress.Transient("")
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return w.conclude(followers, culprit)
}

// find reads every target once, so that a wrong name is an error and not a wait.
func (w *waitCommand) find(ctx context.Context, args []string) (followers []*follower, err error) {
	c, err := target.Connect(w.factory)
	if err != nil {
		return nil, err
	}
	add := func(t *target.Target) {
		if !slices.ContainsFunc(followers, func(f *follower) bool { return f.scene.Object.GetUID() == t.Object.GetUID() }) {
			followers = append(followers, newFollower(c, t))
		}
	}
	for _, arg := range args {
		t, err := c.Resolve(ctx, arg)
		if err != nil {
			return nil, err
		}
		add(t)
	}
	if len(w.files) == 0 {
		return followers, nil
	}
	docs, err := manifest.ReadSome(w.files, w.In)
	if err != nil {
		return nil, err
	}
	for _, d := range docs {
		mapping, err := c.CompositeMapping(d.GroupVersionKind())
		if err != nil {
			return nil, err
		}
		if mapping == nil {
			continue
		}
		namespace, err := c.NamespaceOf(d)
		if err != nil {
			return nil, err
		}
		t, err := c.Get(ctx, mapping, namespace, d.GetName())
		if err != nil {
			return nil, err
		}
		add(t)
	}
	if len(followers) == 0 {
		return nil, fmt.Errorf("there is no App, claim or composite in %s", strings.Join(w.files, ", "))
	}
	return followers, nil
}

// follow returns the first target that fails, or at the end of the context one that does not serve yet.
func (w *waitCommand) follow(ctx context.Context, followers []*follower) *follower {
	open := slices.Clone(followers)
	for {
		var group errgroup.Group
		group.SetLimit(8)
		for _, f := range open {
			group.Go(func() error { f.poll(ctx); return nil })
		}
		_ = group.Wait() // None returns an error.

		for _, f := range open {
			w.report(f)
		}
		if i := slices.IndexFunc(open, func(f *follower) bool { return f.verdict.State == stateFailed }); i >= 0 {
			return open[i]
		}
		if open = slices.DeleteFunc(open, func(f *follower) bool { return f.verdict.State == stateReady || w.stopAtGate && f.atGate }); len(open) == 0 {
			return nil
		}
		w.progress.Transient(fmt.Sprintf("%5s  waiting for %s, and %d of %d are ready", w.elapsed(), open[0].scene, len(followers)-len(open), len(followers)))
		if !pause(ctx, max(pollEvery, time.Duration(len(open))*pollPerTarget)) {
			return open[0]
		}
	}
}

// report prints a target's progress if it has changed. A failure is left for the last line.
func (w *waitCommand) report(f *follower) {
	if line := f.progress(); line != "" && line != f.reported && f.verdict.State != stateFailed {
		style := term.Plain
		if f.verdict.State == stateReady {
			style = term.Green
		}
		w.progress.Line(style, "%5s  %s: %s", w.elapsed(), f.scene, line)
		f.reported = line
	}
}

func (w *waitCommand) elapsed() string { return time.Since(w.start).Round(time.Second).String() }

type waitResult struct {
	summary

	Logs *lastLines `json:"logs,omitempty"`
}

func (w *waitCommand) conclude(followers []*follower, culprit *follower) error {
	if w.format.IsJSON() {
		results := make([]waitResult, len(followers))
		for i, f := range followers {
			results[i] = waitResult{summary: summarize(f.scene.Target)}
			if results[i].verdict = f.verdict; f.verdict.State != stateReady {
				results[i].Logs = f.logs
			}
		}
		if err := w.out.JSON(results); err != nil {
			return err
		}
	}
	if culprit == nil {
		i := slices.IndexFunc(followers, func(f *follower) bool { return f.verdict.State != stateReady })
		if i < 0 {
			return nil
		}
		w.log.Line(term.Plain, "Next: %s", followers[i].scene.nextStep(followers[i].verdict))
		return exec.CodeExitError{Code: exitAtGate}
	}

	if logs := culprit.logs; logs != nil {
		w.log.Line(term.Bold, "The last lines of container %s in pod %s:", logs.Container, logs.Pod)
		for _, line := range logs.Lines {
			w.log.Line(term.Plain, "  | %s", line)
		}
	} else if culprit.noLogs != nil {
		w.log.Line(term.Dim, "note: cannot show the failing container's log: %v", target.Explain(culprit.noLogs))
	}
	if next := culprit.scene.nextStep(culprit.verdict); next != "" {
		w.log.Line(term.Plain, "Next: %s", next)
	}
	if culprit.verdict.State == stateFailed {
		return fmt.Errorf("%s has failed: %s", culprit.scene, term.Safe(culprit.verdict.String()))
	}
	cause := term.Safe(cmp.Or(culprit.trouble, culprit.withDetails()))
	return exec.CodeExitError{Code: exitTimeout, Err: fmt.Errorf("timed out after %s waiting for %s: %s", w.timeout, culprit.scene, cause)}
}
