package plugin

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	kubeexec "k8s.io/kubectl/pkg/cmd/exec"
	"k8s.io/utils/exec"

	"github.com/function-workload/function-workload/internal/plugin/target"
)

// markingScript ends both streams with a mark and the exit code, and then stays. Kubernetes closes an exec's connections
// as soon as its process ends, and what a slow reader has yet to take is lost. The mark comes in two words, or ps would print it.
// The loop hands on the variables that a shell drops: those with names such as log.level.
const markingScript = `(
set -f; IFS='
'
for run_entry in $(tr '\n\0' '\37\n' </proc/$$/environ); do
  case ${run_entry%%%%=*} in [0-9]* | *[!A-Za-z0-9_]*)
    run_entry=$(printf %%s. "$run_entry" | tr '\37' '\n'); set -- "${run_entry%%.}" "$@"
  esac
done
exec env -- "$@"
)
code=$?; for fd in 1 2; do printf '\001%%s%%s%%03d' %s %s $code >&$fd; done; exec sleep %d`

// markingNeeds succeeds where that script can run.
const markingNeeds = `env -- tr a b </proc/$$/environ >/dev/null`

const codeDigits = 3

// execWhole exits with 0 only if all output has arrived. A terminal, or an image without a shell, gets a plain exec.
func (e *env) execWhole(ctx context.Context, c *target.Client, pod *corev1.Pod, streams kubeexec.StreamOptions, command []string) error {
	run := func(ctx context.Context, streams kubeexec.StreamOptions, command ...string) error {
		return e.execIn(ctx, c, pod, &kubeexec.ExecOptions{StreamOptions: streams, Executor: &kubeexec.DefaultRemoteExecutor{}}, command)
	}
	quiet := streams
	quiet.Stdin, quiet.IOStreams = false, genericiooptions.IOStreams{Out: io.Discard, ErrOut: io.Discard}
	if streams.TTY || run(ctx, quiet, "sh", "-c", markingNeeds) != nil {
		return run(ctx, streams, command...)
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var ends, code atomic.Int32
	ended := func(exitCode int) {
		if code.Store(int32(exitCode)); ends.Add(1) == 2 {
			stop()
		}
	}
	first, second := rand.Text(), rand.Text()
	mark := []byte("\x01" + first + second)
	streams.Out, streams.ErrOut = &markedStream{out: streams.Out, mark: mark, ended: ended}, &markedStream{out: streams.ErrOut, mark: mark, ended: ended}
	script := fmt.Sprintf(markingScript, first, second, int(longestRun.Seconds()))
	switch err := run(ctx, streams, append([]string{"sh", "-c", script, "run"}, command...)...); {
	case ends.Load() < 2 && err == nil:
		return errors.New("the connection to the pod has ended before the command did, so its output is not whole")
	case ends.Load() < 2, errors.Is(err, errOutput):
		return err
	case code.Load() != 0:
		return exec.CodeExitError{Code: int(code.Load())}
	}
	return nil
}

// A markedStream passes on what precedes a mark, whose first byte is nowhere else in it, and reports the exit code that follows.
type markedStream struct {
	out   io.Writer
	mark  []byte
	ended func(code int)

	// held may be the start of the mark.
	held     []byte
	hasEnded bool
}

func (s *markedStream) Write(p []byte) (int, error) {
	if s.hasEnded {
		return len(p), nil
	}
	all := slices.Concat(s.held, p)
	end := bytes.Index(all, s.mark)
	if end < 0 {
		if end = bytes.LastIndexByte(all, s.mark[0]); end < 0 || !bytes.HasPrefix(s.mark, all[end:]) {
			end = len(all)
		}
	}
	if _, err := s.out.Write(all[:end]); err != nil {
		return 0, err
	}
	if s.held = all[end:]; len(s.held) >= len(s.mark)+codeDigits {
		code, err := strconv.Atoi(string(s.held[len(s.mark):][:codeDigits]))
		if err != nil {
			return 0, fmt.Errorf("cannot read the exit code: %w", err)
		}
		s.hasEnded = true
		s.ended(code)
	}
	return len(p), nil
}
