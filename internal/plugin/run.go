package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/printers"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/kubectl/pkg/cmd/attach"
	"k8s.io/utils/exec"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/fn/startfailure"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

const (
	// gateNoTraffic is never met, so that no Service sends to the pod, whatever labels it selects by.
	gateNoTraffic = v1beta1.Group + "/no-traffic"

	cleanUpWithin = 30 * time.Second
	// longestRun ends a pod that this program, once killed, could not delete.
	longestRun = 72 * time.Hour
)

// cannotStart lists the states of a container that waiting will not mend.
var cannotStart = []string{"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "CreateContainerConfigError", "CreateContainerError"}

type runCommand struct {
	*env
	choice

	attach       *attach.AttachOptions
	variables    []string
	overrides    string
	fromLog      bool
	startTimeout time.Duration

	pods corev1client.PodInterface
	// main names our container, since a webhook may put another first.
	main string
}

func newRun(e *env) *cobra.Command {
	r := &runCommand{env: e, attach: attach.NewAttachOptions(e.IOStreams)}
	r.attach.StreamOptions = streamOptions(e)
	cmd := &cobra.Command{
		Use:   "run (NAME | KIND/NAME) (-- COMMAND [ARG...] | --job JOB)",
		Short: "Run a command in a new pod with the App's image, config and account",
		Long: `Run a command in a new pod with the App's image, config and account.

With --job and no command, it runs that job or cron job now, once, and prints its log.
The pod gets no traffic, and is deleted afterwards. The exit code is the command's.`,
		Example: `  kubectl app run web -- ./manage.py createsuperuser
  kubectl app run web --job backup
  kubectl app run web --process worker -it -- sh
  kubectl app run web --overrides '{affinity: {}, skipVolumes: [data]}' -- ./report`,
		Args: func(cmd *cobra.Command, args []string) error {
			if r.job != "" && cmd.ArgsLenAtDash() < 0 && len(args) == 1 {
				return nil
			}
			return targetAndCommand(cmd, args)
		},
		ValidArgsFunction: e.completeTargets,
		RunE:              func(cmd *cobra.Command, args []string) error { return r.run(cmd.Context(), args[0], args[1:]) },
	}
	r.addFlags(cmd, e)
	addStreamFlags(cmd, &r.attach.StreamOptions)
	cmd.Flags().StringArrayVar(&r.variables, "env", nil, "Set a variable, as NAME=VALUE. Can be repeated.")
	cmd.Flags().StringVar(&r.overrides, "overrides", "",
		"What a job can override, as YAML or JSON: image, resources, affinity, nodeSelector, tolerations, skipInitContainers, skipVolumes and so on.")
	cmd.Flags().BoolVar(&r.fromLog, "from-log", false,
		"Take the output from the pod's log, which mixes both streams and keeps only text whole. An image without sleep needs this.")
	cmd.Flags().DurationVar(&r.startTimeout, "pod-running-timeout", 5*time.Minute, "How long the pod may take to start.")
	return cmd
}

func (r *runCommand) run(ctx context.Context, arg string, command []string) error {
	own, err := r.ownSettings(command)
	if err != nil {
		return err
	}
	s, source, err := r.source(ctx, arg)
	if err != nil {
		return err
	}
	pod, err := s.oneOffPod(source, own)
	if err != nil {
		return err
	}
	r.pods, r.main = s.client.Typed.CoreV1().Pods(pod.Namespace), pod.Spec.Containers[0].Name
	if len(command) == 0 {
		return r.runJob(ctx, s, source, pod)
	}
	if !r.fromLog {
		if err := r.runByExec(ctx, s.client, pod, command); !errors.Is(err, errCannotIdle) {
			return err
		}
		if !printers.IsTerminal(r.Out) {
			return errors.New("the image has no sleep, or its container cannot start, so nothing has run. Without sleep, the output can come only " +
				"from the pod's log, which mixes both streams and keeps only text whole; to accept that, add --from-log")
		}
		r.log.Line(term.Yellow, "warning: the image has no sleep, so the output comes from the pod's log")
	}
	return r.runByLog(ctx, s.client, pod)
}

// source returns what the pod is derived from.
func (r *runCommand) source(ctx context.Context, arg string) (*scene, runner, error) {
	if r.job == "" {
		return r.find(ctx, r.env, arg)
	}
	s, err := r.observe(ctx, arg)
	if err != nil {
		return nil, runner{}, err
	}
	step, err := s.step(r.step)
	if err != nil {
		return nil, runner{}, err
	}
	job, err := s.jobSource(step, r.job)
	return s, job, err
}

// errCannotIdle is for an image in which no container can wait for the command.
var errCannotIdle = errors.New("sleep cannot start")

// runByExec gives the command's own bytes. A container's log does not, and nobody can attach before its first output.
func (r *runCommand) runByExec(ctx context.Context, c *target.Client, pod *corev1.Pod, command []string) error {
	idle := pod.DeepCopy()
	idle.Spec.Containers[0].Command, idle.Spec.Containers[0].Args = []string{"sleep", strconv.Itoa(int(longestRun.Seconds()))}, nil
	if err := r.create(ctx, idle); err != nil {
		return err
	}
	defer r.remove(ctx, idle)
	idle, err := r.awaitStart(ctx, idle)
	if err != nil {
		return err
	}
	if stateOf(idle, r.main).Running == nil {
		return errCannotIdle
	}
	r.attach.ContainerName = r.main
	return r.execWhole(ctx, c, idle, r.attach.StreamOptions, command)
}

func (r *runCommand) create(ctx context.Context, pod *corev1.Pod) error {
	// An interrupted request could still create the pod, after the clean-up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpWithin)
	defer cancel()
	if _, err := r.pods.Create(ctx, pod, metav1.CreateOptions{}); err != nil {
		return err
	}
	r.log.Line(term.Dim, "Running %s in pod %s, which is deleted afterwards.", pod.Spec.Containers[0].Image, pod.Name)
	return nil
}

func (r *runCommand) awaitStart(ctx context.Context, pod *corev1.Pod) (*corev1.Pod, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, r.startTimeout, fmt.Errorf("pod %s has not started within %s", pod.Name, r.startTimeout))
	defer cancel()
	return r.await(ctx, pod, func(state corev1.ContainerState) bool { return state.Running != nil || state.Terminated != nil })
}

// runByLog makes the command the container's own.
func (r *runCommand) runByLog(ctx context.Context, c *target.Client, pod *corev1.Pod) error {
	r.attach.TTY = r.attach.TTY && r.attach.Stdin && printers.IsTerminal(r.In)
	main := &pod.Spec.Containers[0]
	main.Stdin, main.StdinOnce, main.TTY = r.attach.Stdin, r.attach.Stdin, r.attach.TTY
	if err := r.create(ctx, pod); err != nil {
		return err
	}
	defer r.remove(ctx, pod)
	pod, err := r.awaitStart(ctx, pod)
	if err != nil {
		return err
	}
	if err := r.stream(ctx, c, pod); err != nil {
		return err
	}
	if pod, err = r.await(ctx, pod, func(state corev1.ContainerState) bool { return state.Terminated != nil }); err != nil {
		return err
	}
	switch ended := stateOf(pod, r.main).Terminated; {
	case ended.ExitCode == 0:
		return nil
	case ended.Reason == "Error":
		return exec.CodeExitError{Code: int(ended.ExitCode)}
	case startfailure.Is(ended.Reason):
		return exec.CodeExitError{Code: int(ended.ExitCode), Err: errors.New(ended.Reason + ": " + startfailure.Explain(ended.Message))}
	default:
		return exec.CodeExitError{Code: int(ended.ExitCode), Err: errors.New(term.Safe(ended.Reason))}
	}
}

// ownSettings reads the command line as the fields of a job.
func (r *runCommand) ownSettings(command []string) (own recipe.Overrides, err error) {
	if err := yaml.UnmarshalStrict([]byte(r.overrides), &own); err != nil {
		return own, fmt.Errorf("--overrides takes the fields of a job's pod, as in '{affinity: {}}': %w", err)
	}
	if own.Command != nil || own.Args != nil {
		return own, errors.New("--overrides takes no command or args: put them after --")
	}
	if len(command) > 0 {
		own.Command = literal(command)
	}
	for _, variable := range literal(r.variables) {
		name, value, ok := strings.Cut(variable, "=")
		if !ok || name == "" {
			return own, errors.New("--env takes NAME=VALUE")
		}
		own.Env = recipe.WithVariables(own.Env, []corev1.EnvVar{{Name: name, Value: value}})
	}
	return own, nil
}

// whyWaiting quotes only what is said of an image. Any other message may hold the container's values.
func whyWaiting(waiting *corev1.ContainerStateWaiting) string {
	if strings.Contains(waiting.Reason, "Image") {
		return term.Safe(waiting.Message)
	}
	return startfailure.Explain(waiting.Message)
}

// await waits until the main container is in a state, or cannot get there.
func (r *runCommand) await(ctx context.Context, pod *corev1.Pod, reached func(corev1.ContainerState) bool) (*corev1.Pod, error) {
	for {
		now, err := r.pods.Get(ctx, pod.Name, metav1.GetOptions{})
		switch {
		case err == nil:
			pod = now
		case apierrors.IsNotFound(err) || apierrors.IsForbidden(err):
			return nil, err
		}
		if reached(stateOf(pod, r.main)) {
			return pod, nil
		}
		for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if waiting := c.State.Waiting; waiting != nil && slices.Contains(cannotStart, waiting.Reason) {
				return nil, fmt.Errorf("container %s cannot start: %s: %s", c.Name, waiting.Reason, whyWaiting(waiting))
			}
			if ended := c.State.Terminated; ended != nil && ended.ExitCode != 0 && pod.Status.Phase == corev1.PodFailed {
				return nil, fmt.Errorf("init container %s has exited with %d", c.Name, ended.ExitCode)
			}
		}
		if pod.Status.Phase == corev1.PodFailed {
			return nil, fmt.Errorf("pod %s has failed: %s %s", pod.Name, pod.Status.Reason, term.Safe(pod.Status.Message))
		}
		if !pause(ctx, pollEvery/2) {
			return nil, fmt.Errorf("%w%s", context.Cause(ctx), unscheduled(pod))
		}
	}
}

func unscheduled(pod *corev1.Pod) string {
	for _, c := range pod.Status.Conditions {
		if c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse {
			return ": " + term.Safe(c.Message)
		}
	}
	return ""
}

// stream takes the output from the log, which loses nothing of a quick command. Only a terminal needs it attached.
func (r *runCommand) stream(ctx context.Context, c *target.Client, pod *corev1.Pod) (err error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	if r.attach.Stdin && stateOf(pod, r.main).Running != nil {
		r.attach.Pod, r.attach.ContainerName = pod, r.main
		if r.attach.Config, err = r.factory.ToRESTConfig(); err != nil {
			return err
		}
		if r.attach.TTY {
			r.log.Line(term.Dim, "If you see no prompt, press Enter.")
			return explainStream(ctx, c, pod, "attach", interruptible(ctx, r.attach.Run))
		}
		r.attach.Out, r.attach.ErrOut = io.Discard, io.Discard
		go func() {
			if err := r.attach.Run(); err != nil && r.stillRuns(ctx, pod) {
				fail(explainStream(ctx, c, pod, "attach", err))
			}
		}()
	}
	log := &logStream{pods: r.pods, pod: pod, options: corev1.PodLogOptions{Container: r.main}, note: r.note}
	log.write = func(line string) error {
		_, err := io.WriteString(r.Out, line)
		return err
	}
	err = log.follow(ctx)
	return cmp.Or(context.Cause(ctx), err)
}

// stillRuns tells a failed attach from one that came too late for a quick command.
func (r *runCommand) stillRuns(ctx context.Context, pod *corev1.Pod) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	_, err := r.await(ctx, pod, func(state corev1.ContainerState) bool { return state.Terminated != nil })
	return err != nil
}

// remove deletes the pod, also after Ctrl-C, and waits until it is gone.
func (r *runCommand) remove(ctx context.Context, pod *corev1.Pod) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpWithin)
	defer cancel()
	err := r.pods.Delete(ctx, pod.Name, *metav1.NewDeleteOptions(1))
	if err != nil && !apierrors.IsNotFound(err) {
		r.log.Line(term.Yellow, "warning: %v; remove the pod with kubectl delete pod %s -n %s", target.Explain(err), pod.Name, pod.Namespace)
	}
	for err == nil && pause(ctx, pollEvery/2) {
		_, err = r.pods.Get(ctx, pod.Name, metav1.GetOptions{})
	}
}
