package plugin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

const (
	fieldManager = "kubectl-app"
	acceptWithin = time.Minute
	// annotationRestarted is the mark on a pod template that changes with each restart.
	annotationRestarted = v1beta1.Group + "/restarted"
)

// A verbCommand puts a command's annotation on a target, and waits until the function has acted on it.
type verbCommand struct {
	*env

	verb    ledger.Verb
	step    string
	wait    bool
	timeout time.Duration
	format  term.Format
}

// An order is a command, and what to say once it is carried out.
type order struct {
	// to is the release that a rollback goes to, or the step that promote leaves.
	to             int
	full, stopJobs bool
	// did completes a sentence that starts with the target. undo and next are commands.
	did, undo, next string
	// confirm, if set, says why a command that the function has dealt with had no effect.
	confirm func(after *ledger.Ledger) error
	// outcome, if set, adds a sentence about what only the function could decide.
	outcome func(after *ledger.Ledger) string
	// finish, if set, does what the function cannot, and returns a sentence for each thing that it did. Its error does not withdraw the command.
	finish func(ctx context.Context) ([]string, error)
}

func newVerb(e *env, verb ledger.Verb, cmd *cobra.Command, plan func(s *scene, step string) (order, error)) *cobra.Command {
	v := &verbCommand{env: e, verb: verb}
	cmd.Use, cmd.Args, cmd.ValidArgsFunction = string(verb)+" (NAME | KIND/NAME)", oneTarget, e.completeTargets
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if v.wait && !cmd.Flags().Changed("timeout") {
			v.timeout = usualWait
		}
		return v.run(cmd.Context(), args[0], plan)
	}
	addStepFlag(cmd, e, &v.step)
	cmd.Flags().BoolVar(&v.wait, "wait", false, "Go on until the intended pods alone serve. It exits with 1 on a failure, 2 at --timeout, and 3 at a gate.")
	cmd.Flags().DurationVar(&v.timeout, "timeout", acceptWithin,
		"How long the function may take to accept the command, before it is withdrawn. With --wait, how long to wait in all, by default 15m.")
	v.format.AddFlag(cmd)
	return cmd
}

func (v *verbCommand) run(ctx context.Context, arg string, plan func(*scene, string) (order, error)) error {
	if v.timeout < 0 || v.timeout == 0 && !v.wait {
		return errors.New("--timeout must be positive, or with --wait 0 for no end")
	}
	start := time.Now()
	s, err := v.observe(ctx, arg)
	if err != nil {
		return err
	}
	if v.step, err = s.step(v.step); err != nil {
		return err
	}
	if err := s.takesCommands(); err != nil {
		return err
	}
	o, err := plan(s, v.step)
	if err != nil {
		return err
	}
	command := ledger.Command{To: o.to, Full: o.full, StopJobs: o.stopJobs, Token: time.Now().UTC().Format("2006-01-02T15:04:05.000Z")}
	if l := s.ledger(v.step); l != nil {
		command.Release = l.Latest().Number
	}
	if err := v.annotate(ctx, s, command.String()); err != nil {
		return err
	}
	if err := v.await(ctx, s, command, &o); err != nil {
		// A command that took effect later would surprise. The one before it must not come back either.
		if leftover := v.annotate(ctx, s, nil); leftover != nil {
			return fmt.Errorf("%s, and the annotation %s could not be removed again", target.Explain(err).Error(), v.verb.Annotation(v.step))
		}
		return err
	}
	if o.finish != nil {
		ctx, cancel := context.WithTimeout(ctx, v.patience())
		defer cancel()
		var more []string
		more, err = o.finish(ctx)
		o.did = strings.Join(append([]string{o.did}, more...), " ")
	}
	if err = errors.Join(v.report(s, command, o), err); err != nil || !v.wait {
		return err
	}
	w := &waitCommand{env: v.env, start: start, timeout: v.timeout, progress: v.out, stopAtGate: v.verb != ledger.Restart}
	if v.format.IsJSON() {
		w.progress = v.log
	}
	f := newFollower(s.client, s.Target)
	f.goal = &goal{verb: v.verb, step: v.step, to: o.to, before: s}
	return w.wait(ctx, []*follower{f})
}

// patience is how long the function may take to accept the command.
func (v *verbCommand) patience() time.Duration {
	if v.wait {
		return min(cmp.Or(v.timeout, acceptWithin), acceptWithin)
	}
	return v.timeout
}

func (v *verbCommand) report(s *scene, command ledger.Command, o order) error {
	if v.format.IsJSON() {
		release := command.Release
		if v.verb == ledger.Rollback {
			release = o.to
		}
		return v.out.JSON(map[string]any{
			"kind": s.Object.GetKind(), "namespace": s.Object.GetNamespace(), "name": s.Object.GetName(),
			"command": v.verb, "release": release, "message": s.String() + " " + o.did, "undo": o.undo,
		})
	}
	v.out.Line(term.Plain, "%s %s", s, o.did)
	if !v.wait {
		v.out.Line(term.Plain, "Follow: %s", o.next)
	}
	if o.undo != "" {
		v.out.Line(term.Plain, "Undo:   %s", o.undo)
	}
	return nil
}

// takesCommands says why the function would not act on a command.
func (s *scene) takesCommands() error {
	subject := cmp.Or(s.Composite, s.Object)
	status := statusOf(subject)
	switch {
	case isPaused(s.Object) || isPaused(subject):
		return fmt.Errorf("%s is paused; remove its annotation %s first", s, annotationPaused)
	case status.ignoredCommand() != "":
		return fmt.Errorf("%s takes no commands: %s", s, status.ignoredCommand())
	case status.isFatal() && strings.Contains(status.condition("Synced").Message, "fatal result"):
		return fmt.Errorf("%s takes no commands while its spec is refused; see kubectl app status %s", s, s.Arg())
	}
	return nil
}

// ignoredCommand is the function's word that the Composition allows no commands, or "".
func (s compositeStatus) ignoredCommand() string {
	for _, c := range s.ofSteps(v1beta1.ConditionSpecApplied) {
		if c.Status == metav1.ConditionFalse && strings.Contains(c.Message, "allowCommands") {
			return c.Message
		}
	}
	return ""
}

// annotate sets the command, or with nil removes it. Ctrl-C does not cut it short, so that its outcome is known.
func (v *verbCommand) annotate(ctx context.Context, s *scene, value any) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), acceptWithin) // An API server may well be slow in an incident.
	defer cancel()
	patch, _ := json.Marshal(map[string]any{"metadata": map[string]any{"annotations": map[string]any{v.verb.Annotation(v.step): value}}}) // It is text.
	resource := s.client.Resource(s.Mapping, s.Object.GetNamespace())
	_, err := resource.Patch(ctx, s.Object.GetName(), types.MergePatchType, patch, metav1.PatchOptions{FieldManager: fieldManager})
	return err
}

// await returns nil once the command has taken effect.
func (v *verbCommand) await(parent context.Context, before *scene, command ledger.Command, o *order) error {
	ctx, cancel := context.WithTimeout(parent, v.patience())
	defer cancel()
	for pause(ctx, pollEvery) {
		s, err := before.again(ctx)
		if err != nil {
			continue
		}
		if err := s.takesCommands(); err != nil {
			return err
		}
		l := s.ledger(v.step)
		switch {
		case command.Release == 0 && !slices.Equal(s.restartMarks(v.step), before.restartMarks(v.step)):
			return nil
		case l == nil || l.Handled[v.verb] != command.String():
		case l.Latest().Number != command.Release:
			return fmt.Errorf("the spec of %s has changed meanwhile; see kubectl app history %s", s, s.argWith(v.step))
		case o.confirm == nil:
			return nil
		default:
			if o.outcome != nil {
				o.did += " " + o.outcome(l)
			}
			return o.confirm(l)
		}
	}
	return cmp.Or(parent.Err(),
		fmt.Errorf("the function has not answered within %s and may be down, so the %s is withdrawn; run kubectl app doctor", v.patience(), v.verb))
}
