// Package plugin has the commands that review, ship and operate an App.
package plugin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	"k8s.io/utils/exec"

	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/plugin/diff"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
	"github.com/function-workload/function-workload/internal/render"
	packages "github.com/function-workload/function-workload/package"
)

// An env is what every command works with.
type env struct {
	genericiooptions.IOStreams

	factory cmdutil.Factory
	// out has a command's result, and log its remarks.
	out, log *term.Printer
}

// Commands returns this package's subcommands of kubectl app.
func Commands(f cmdutil.Factory, streams genericiooptions.IOStreams) []*cobra.Command {
	e := &env{IOStreams: streams, factory: f, out: term.New(streams.Out), log: term.New(streams.ErrOut)}
	readers := []*cobra.Command{
		newStatus(e), newWait(e), diff.NewCommand(f, streams), newHistory(e), newLogs(e), newDoctor(e),
		shared(e, "render", "Print the objects that composites and claims compose, without a cluster", "app.yaml --settled", &render.Command{}),
		shared(e, "import", "Turn plain manifests into Apps", "manifests.yaml > app.yaml", &importer.Command{}),
	}
	for _, cmd := range readers { // They have nothing to clean up, so Ctrl-C need not wait for them.
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return run(cmd, args) })
		}
	}
	return append(readers, newRollback(e), newRetry(e), newRestart(e), newPromote(e), newAbort(e), newExec(e), newPortForward(e), newRun(e))
}

// shared offers a command of function-workload, with the same parser of its flags.
func shared(e *env, name, short, example string, command any) *cobra.Command {
	return &cobra.Command{
		Use: name + " FILE...", Short: short, DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			parsed, err := kong.Must(command,
				kong.Name(cmd.CommandPath()), kong.Description(fmt.Sprintf("%s.\n\nExample: %s %s", short, cmd.CommandPath(), example)),
				kong.Writers(e.Out, e.ErrOut), kong.BindTo(packages.Shipped, (*fs.FS)(nil)),
			).Parse(args)
			if _, isImport := command.(*importer.Command); err != nil && isImport { // Its standard error is a script, errors included.
				importer.WriteError(e.ErrOut, err)
				err = importer.ErrFailed
			}
			if err == nil {
				err = parsed.Run()
			}
			if errors.Is(err, importer.ErrFailed) {
				return exec.CodeExitError{Code: 1}
			}
			return err
		},
	}
}

// resolve connects to the cluster, and reads a target.
func (e *env) resolve(ctx context.Context, arg string) (*target.Client, *target.Target, error) {
	c, err := target.Connect(e.factory)
	if err != nil {
		return nil, nil, err
	}
	var t *target.Target
	err = interruptible(ctx, func() (err error) { // Discovery takes no context.
		t, err = c.Resolve(ctx, arg)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	return c, t, nil
}

func (e *env) note(format string, args ...any) { e.log.Line(term.Dim, "note: "+format, args...) }

// oneTarget checks the arguments of a command that takes a target and nothing else.
func oneTarget(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("name one App, or KIND/NAME; see %s --help", cmd.CommandPath())
	}
	return nil
}

// targetAndCommand checks for TARGET -- COMMAND.
func targetAndCommand(cmd *cobra.Command, args []string) error {
	if cmd.ArgsLenAtDash() != 1 || len(args) < 2 {
		return errors.New("name one App, and put the command after --, as in: " + cmd.CommandPath() + " web -- ls -l")
	}
	return nil
}

// completeTargets offers the names of Apps, or those of the kind that has been typed.
func (e *env) completeTargets(cmd *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	c, err := target.Connect(e.factory)
	mapping, prefix := target.Apps, ""
	if kind, _, qualified := strings.Cut(typed, "/"); qualified && err == nil {
		mapping, err = c.MappingOf(kind)
		prefix = kind + "/"
	}
	if err != nil || len(args) > 0 && cmd.Name() != "wait" {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	list, err := c.Resource(mapping, c.Namespace).List(cmd.Context(), metav1.ListOptions{})
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, item := range list.Items {
		if name := prefix + item.GetName(); strings.HasPrefix(name, typed) && !slices.Contains(args, name) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// interruptible lets Ctrl-C end the wait for work that takes no context.
func interruptible(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// pause reports false if the context ends first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
