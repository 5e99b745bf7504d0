package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func TestFollowedLogSurvivesLostConnections(t *testing.T) {
	const log = "2026-01-01T00:00:01.1Z one\n2026-01-01T00:00:01.2Z same\n2026-01-01T00:00:01.2Z same\n2026-01-01T00:00:02.1Z two\n2026-01-01T00:00:03.1Z end"
	var reads atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/log") {
			pod := corev1.Pod{}
			if reads.Load() > 2 {
				pod.Status.Phase = corev1.PodSucceeded
			}
			pod.Name = "p"
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(pod)
			return
		}
		since := max(0, strings.Index(log, strings.TrimSuffix(r.URL.Query().Get("sinceTime"), "Z")))
		switch reads.Add(1) {
		case 1: // It breaks within a line.
			fmt.Fprint(w, log[:strings.LastIndex(log, "same")+2])
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		case 2:
			http.Error(w, "the node is away", http.StatusBadGateway)
		case 3: // A proxy closes it in good order.
			fmt.Fprint(w, log[since:strings.Index(log, "two\n")+4])
		default:
			fmt.Fprint(w, log[since:])
		}
	}))
	defer server.Close()

	var got strings.Builder
	notes := 0
	stream := &logStream{
		pods: kubernetes.NewForConfigOrDie(&rest.Config{Host: server.URL}).CoreV1().Pods("a"), pod: &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "p"}},
		write: func(line string) error { got.WriteString(line); return nil }, note: func(string, ...any) { notes++ },
	}
	if err := stream.follow(t.Context()); err != nil || got.String() != "one\nsame\nsame\ntwo\nend" || notes != 1 {
		t.Errorf("got %q with %d notes, and %v", &got, notes, err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestFullDiskEndsACommandWithAnError(t *testing.T) {
	ctx, fail := context.WithCancelCause(t.Context())
	defer fail(nil)
	if _, err := (checkedWriter{fullDisk{}, fail}).Write([]byte("a")); err == nil || !errors.Is(context.Cause(ctx), errOutput) {
		t.Errorf("got %v, and the cause %v", err, context.Cause(ctx))
	}
}
