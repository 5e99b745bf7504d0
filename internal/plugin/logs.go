package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/kubectl/pkg/cmd/util/podcmd"

	"github.com/function-workload/function-workload/internal/plugin/target"
)

// maxFollowed bounds the streams that --follow keeps open.
const maxFollowed = 50

type logsCommand struct {
	*env
	choice

	options corev1.PodLogOptions
	tail    int64
	since   time.Duration
	prefix  bool

	writing sync.Mutex
}

func newLogs(e *env) *cobra.Command {
	l := &logsCommand{env: e}
	cmd := &cobra.Command{
		Use:   "logs (NAME | KIND/NAME)",
		Short: "Print the logs of an App's pods",
		Example: `  kubectl app logs web --follow --tail 10
  kubectl app logs web --job migrate
  kubectl app logs web --canary
  kubectl app logs web --process worker --previous`,
		Args: oneTarget, ValidArgsFunction: e.completeTargets,
		RunE: func(cmd *cobra.Command, args []string) error { return l.run(cmd, args[0]) },
	}
	l.addFlags(cmd, e)
	flags := cmd.Flags()
	flags.StringVar(&l.check, "check", "", "Use this check of a canary in place of the workload.")
	cmd.MarkFlagsMutuallyExclusive("process", "job", "canary", "check")
	completeEntries(cmd, e, "check", target.Check)
	flags.StringVarP(&l.options.Container, "container", "c", "", "The container. Default: the main one.")
	flags.BoolVarP(&l.options.Follow, "follow", "f", false, "Keep printing, also from pods that start later.")
	flags.BoolVarP(&l.options.Previous, "previous", "p", false, "Print the logs of each container's run before its last restart.")
	flags.BoolVar(&l.options.Timestamps, "timestamps", false, "Start each line with its time.")
	flags.Int64Var(&l.tail, "tail", -1, "The number of recent lines of each pod. Default: all.")
	flags.DurationVar(&l.since, "since", 0, "Only lines newer than this, such as 10m.")
	flags.BoolVar(&l.prefix, "prefix", false, "Start each line with the name of its pod. Default: true if there are several.")
	cmd.MarkFlagsMutuallyExclusive("follow", "previous")
	return cmd
}

// noLog says why a runner without pods has none.
func (s *scene) noLog(r runner) error {
	if s.hasStopped(r) {
		return fmt.Errorf("%s was stopped by kubectl app abort --stop-jobs, and its log went with its pod", r)
	}
	return fmt.Errorf("%s has no pods; see kubectl app status %s", r, s.Arg())
}

func (l *logsCommand) run(cmd *cobra.Command, arg string) error {
	ctx := cmd.Context()
	s, r, err := l.find(ctx, l.env, arg)
	if err != nil {
		return err
	}
	pods, err := s.pods(ctx, r)
	if err != nil {
		return err
	}
	if len(pods) == 0 && !l.options.Follow {
		return s.noLog(r)
	}
	if !cmd.Flags().Changed("prefix") {
		l.prefix = len(pods) > 1
	}
	if l.tail >= 0 {
		l.options.TailLines = &l.tail
	}
	if l.since > 0 {
		l.options.SinceSeconds = new(max(1, int64(l.since.Seconds())))
	}
	if l.options.Follow {
		return l.follow(ctx, s, r, pods)
	}

	// One pod that has not started, or has no previous run, must not hide the others' lines.
	var errs []error
	for i := range slices.Backward(pods) {
		stream, err := l.streamOf(s, &pods[i], l.options)
		if err == nil {
			err = stream.read(ctx)
		}
		if err != nil {
			errs = append(errs, err)
		}
	}
	if len(errs) == len(pods) || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), errors.Join(errs[:min(1, len(errs))]...))
	}
	for _, err := range errs {
		l.note("%v", target.Explain(err))
	}
	return nil
}

// follow streams each pod once. It ends with a job, and otherwise at Ctrl-C.
func (l *logsCommand) follow(ctx context.Context, s *scene, r runner, pods []corev1.Pod) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var streams sync.WaitGroup
	followed, options := map[types.UID]bool{}, l.options
	for {
		if len(pods) > maxFollowed {
			return fmt.Errorf("%s has %d pods, and --follow takes at most %d", r, len(pods), maxFollowed)
		}
		for _, pod := range pods {
			if followed[pod.UID] {
				continue
			}
			followed[pod.UID] = true
			stream, err := l.streamOf(s, &pod, options)
			if err != nil {
				return err
			}
			streams.Go(func() {
				// A pod that has ended without a log must not end the others' streams.
				if err := stream.follow(ctx); err != nil && !hasNoLog(err) {
					fail(err)
				}
			})
		}
		if r.GetKind() == "Job" && r.jobState() != "Running" || !pause(ctx, watchEvery) {
			break
		}
		options.TailLines, options.SinceSeconds = nil, nil // All of a later pod is new.
		r, pods = s.refresh(ctx, r, pods)
	}
	streams.Wait()
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// refresh reads a runner and its pods again. While the API server is away they stay as they were.
func (s *scene) refresh(ctx context.Context, r runner, pods []corev1.Pod) (runner, []corev1.Pod) {
	if object, err := s.client.Reread(ctx, r.Unstructured); err == nil {
		r.Unstructured = object
	}
	if now, err := s.pods(ctx, r); err == nil {
		pods = now
	}
	return r, pods
}

func (l *logsCommand) streamOf(s *scene, pod *corev1.Pod, options corev1.PodLogOptions) (*logStream, error) {
	options.Container = cmp.Or(options.Container, pod.Spec.Containers[0].Name)
	if _, err := podcmd.FindOrDefaultContainerByName(pod, options.Container, true, nil); err != nil {
		return nil, err
	}
	stream := &logStream{pods: s.client.Typed.CoreV1().Pods(pod.Namespace), pod: pod, options: options}
	stream.note = func(format string, args ...any) {
		l.writing.Lock()
		defer l.writing.Unlock()
		l.note(format, args...)
	}
	stream.write = func(line string) error {
		if l.prefix {
			line = "[" + pod.Name + "] " + strings.TrimSuffix(line, "\n") + "\n"
		}
		l.writing.Lock()
		defer l.writing.Unlock()
		_, err := io.WriteString(l.Out, line)
		return err
	}
	return stream, nil
}
