package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	remoteexec "k8s.io/client-go/util/exec"
	kubeexec "k8s.io/kubectl/pkg/cmd/exec"
	"k8s.io/kubectl/pkg/util/interrupt"
	"k8s.io/utils/exec"

	"github.com/function-workload/function-workload/internal/plugin/target"
)

func newExec(e *env) *cobra.Command {
	var chosen choice
	options := &kubeexec.ExecOptions{StreamOptions: streamOptions(e), Executor: &kubeexec.DefaultRemoteExecutor{}}
	cmd := &cobra.Command{
		Use:   "exec (NAME | KIND/NAME) -- COMMAND [ARG...]",
		Short: "Run a command in one of an App's running pods",
		Example: `  kubectl app exec web -- cat /etc/shop/config.yaml
  kubectl app exec web --process worker -it -- sh`,
		Args: targetAndCommand, ValidArgsFunction: e.completeTargets,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			s, pod, err := chosen.runningPod(ctx, e, args[0])
			if err != nil {
				return err
			}
			options.ContainerName = cmp.Or(options.ContainerName, pod.Spec.Containers[0].Name)
			return e.execIn(ctx, s.client, pod, options, args[1:])
		},
	}
	chosen.addFlags(cmd, e)
	addStreamFlags(cmd, &options.StreamOptions)
	cmd.Flags().StringVarP(&options.ContainerName, "container", "c", "", "The container. Default: the main one.")
	return cmd
}

// execIn ends with the command's exit code.
func (e *env) execIn(ctx context.Context, c *target.Client, pod *corev1.Pod, options *kubeexec.ExecOptions, command []string) (err error) {
	if options.Config, err = e.factory.ToRESTConfig(); err != nil {
		return err
	}
	options.Namespace, options.PodName, options.PodClient, options.Command = pod.Namespace, pod.Name, c.Typed.CoreV1(), command
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	if !options.TTY { // A terminal's size is read from its file.
		options.Out = checkedWriter{options.Out, fail}
	}
	err = interruptible(ctx, options.Run)
	if cause := context.Cause(ctx); errors.Is(cause, errOutput) {
		return cause
	}
	if exit, ok := errors.AsType[remoteexec.CodeExitError](err); ok {
		return exec.CodeExitError{Code: exit.Code}
	}
	return explainStream(ctx, c, pod, "exec", err)
}

// A checkedWriter reports what the exec client only logs. A full disk would otherwise cut the output short, with exit code 0.
type checkedWriter struct {
	out  io.Writer
	fail context.CancelCauseFunc
}

func (w checkedWriter) Write(p []byte) (int, error) {
	n, err := w.out.Write(p)
	if err != nil {
		w.fail(fmt.Errorf("%w: %w", errOutput, err))
	}
	return n, err
}

// streamOptions has a handler of signals that does not end the program, which may have a pod to remove.
func streamOptions(e *env) kubeexec.StreamOptions {
	return kubeexec.StreamOptions{IOStreams: e.IOStreams, Quiet: true, InterruptParent: interrupt.New(func(os.Signal) {})}
}

func addStreamFlags(cmd *cobra.Command, options *kubeexec.StreamOptions) {
	cmd.Flags().BoolVarP(&options.Stdin, "stdin", "i", false, "Pass standard input to the command.")
	cmd.Flags().BoolVarP(&options.TTY, "tty", "t", false, "Give the command a terminal.")
}

// explainStream names the missing right, which the error of a refused stream has only as text.
func explainStream(ctx context.Context, c *target.Client, pod *corev1.Pod, subresource string, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	right := authorizationv1.ResourceAttributes{Namespace: pod.Namespace, Verb: "create", Resource: "pods", Subresource: subresource, Name: pod.Name}
	if allowed, reviewErr := canI(ctx, c, right); reviewErr == nil && !allowed {
		return fmt.Errorf("you lack the right to create pods/%s in namespace %s; ask an administrator for it", subresource, pod.Namespace)
	}
	return err
}
