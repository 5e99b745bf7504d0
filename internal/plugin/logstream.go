package plugin

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/function-workload/function-workload/internal/plugin/target"
)

// maxLastReads bounds the attempts to read the rest of a log that no longer grows.
const maxLastReads = 30

// A logStream reads the log of one container.
type logStream struct {
	pods    corev1client.PodInterface
	pod     *corev1.Pod
	options corev1.PodLogOptions
	// write gets each line with its end. note is told of a lost connection.
	write func(line string) error
	note  func(format string, args ...any)

	// last is the time of the newest line, and atLast counts the lines that have it.
	last   time.Time
	atLast int
}

// errOutput marks a failure to pass a line on, which no new connection mends.
var errOutput = errors.New("cannot write the output")

// follow gives each line once, across restarts and lost connections, until the container has ended for good or its pod is gone.
func (s *logStream) follow(ctx context.Context) error {
	s.options.Follow = true
	began, failures, idle := time.Now(), 0, time.Duration(0)
	for {
		isLast := hasEnded(s.pod, s.options.Container) // Only a read that starts after the end is known to have all of it.
		before := s.last
		err := s.read(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err), errors.Is(err, errOutput):
			return err
		case isLast && (err == nil || failures == maxLastReads || hasNoLog(err)):
			return err
		case err == nil || hasNoLog(err):
			failures = 0
		default:
			if failures++; failures == 1 {
				s.note("the log of pod %s has broken off, and is opened again: %v", s.pod.Name, target.Explain(err))
			}
			failures = min(failures, maxLastReads)
		}

		if idle = min(idle+pollEvery/2, watchEvery); s.last.After(before) {
			idle = pollEvery / 2
		}
		if !pause(ctx, idle) {
			return ctx.Err()
		}
		switch now, err := s.pods.Get(ctx, s.pod.Name, metav1.GetOptions{}); {
		case apierrors.IsNotFound(err), err == nil && now.UID != s.pod.UID:
			return nil
		case apierrors.IsForbidden(err):
			return err
		case err == nil:
			s.pod = now
		}
		s.resume(began)
	}
}

// hasNoLog is true for a container that has not started, or is gone.
func hasNoLog(err error) bool { return apierrors.IsBadRequest(err) || apierrors.IsNotFound(err) }

// resume has the next read start where the last one ended. The API takes whole seconds, so read skips what comes again.
func (s *logStream) resume(began time.Time) {
	switch o := &s.options; {
	case !s.last.IsZero():
		o.TailLines, o.SinceSeconds, o.SinceTime = nil, nil, &metav1.Time{Time: s.last}
	case o.TailLines != nil && *o.TailLines == 0:
		o.TailLines, o.SinceSeconds, o.SinceTime = nil, nil, &metav1.Time{Time: began}
	}
}

// read takes one connection to its end.
func (s *logStream) read(ctx context.Context) error {
	options := s.options
	options.Timestamps = true
	stream, err := s.pods.GetLogs(s.pod.Name, &options).Stream(ctx)
	if err != nil {
		return err
	}
	defer stream.Close()
	repeats, resumed := s.atLast, s.last
	for lines := bufio.NewReader(stream); ; {
		line, err := lines.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err // A part of a line comes again.
		}
		stamp, text, _ := strings.Cut(line, " ")
		at, notStamped := time.Parse(time.RFC3339Nano, stamp)
		if notStamped != nil || s.options.Timestamps { // The kubelet's own remarks have no time.
			text = line
		}
		switch {
		case line == "", at.Before(resumed):
		case at.Equal(resumed) && repeats > 0:
			repeats--
		default:
			resumed = time.Time{} // The two streams' times may cross, so only the start of a read is skipped.
			s.count(at)
			if err := s.write(text); err != nil {
				return fmt.Errorf("%w: %w", errOutput, err)
			}
		}
		if err != nil {
			return nil
		}
	}
}

func (s *logStream) count(at time.Time) {
	if at.After(s.last) {
		s.last, s.atLast = at, 0
	}
	if at.Equal(s.last) {
		s.atLast++
	}
}

// stateOf returns the state of a container of any type.
func stateOf(pod *corev1.Pod, container string) corev1.ContainerState {
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses, pod.Status.EphemeralContainerStatuses) {
		if c.Name == container {
			return c.State
		}
	}
	return corev1.ContainerState{}
}

// hasEnded reports whether a container will not run again. An injected proxy may well keep its pod running.
func hasEnded(pod *corev1.Pod, container string) bool {
	if pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
		return true
	}
	ended, policy := stateOf(pod, container).Terminated, pod.Spec.RestartPolicy
	if ended == nil {
		return false
	}
	isInit := slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == container && c.RestartPolicy == nil })
	restsOnSuccess := isInit || policy == corev1.RestartPolicyOnFailure
	return policy == corev1.RestartPolicyNever || restsOnSuccess && ended.ExitCode == 0
}
