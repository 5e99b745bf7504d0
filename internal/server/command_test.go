//go:build unix

package server

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/resolver"
	"google.golang.org/grpc/resolver/manual"
	"google.golang.org/grpc/status"
)

const serveVariable = "FUNCTION_WORKLOAD_TEST_SERVE"

// TestMain lets the test binary stand in for the real one, since signals and
// memory limits belong to a whole process.
func TestMain(m *testing.M) {
	if os.Getenv(serveVariable) == "" {
		m.Run()
		return
	}
	cli := kong.Parse(&Command{})
	cli.FatalIfErrorf(cli.Run())
}

type process struct {
	*exec.Cmd
	address, metricsAddress string
}

func command(t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], append([]string{"--address=127.0.0.1:0", "--metrics-address=127.0.0.1:0"}, args...)...)
	cmd.Env = append([]string{serveVariable + "=true"}, env...)
	return cmd
}

// launch starts the server and learns its ports from its log, which must be JSON.
func launch(t *testing.T, env []string, args ...string) *process {
	t.Helper()
	p := &process{Cmd: command(t, env, args...)}
	stderr, err := p.StderrPipe()
	must(t, err)
	must(t, p.Start())
	t.Cleanup(func() { _ = p.Wait() })

	for lines := bufio.NewScanner(stderr); p.address == "" && lines.Scan(); {
		var entry struct{ Msg, Address string }
		if err := json.Unmarshal(lines.Bytes(), &entry); err != nil {
			t.Fatalf("not a structured log line: %s", lines.Text())
		}
		switch entry.Msg {
		case "Serving metrics":
			p.metricsAddress = entry.Address
		case "Serving":
			p.address = entry.Address
		}
	}
	go io.Copy(io.Discard, stderr) //nolint:errcheck // It only keeps the pipe from filling.
	return p
}

func TestServesAsCrossplaneStartsIt(t *testing.T) {
	ca, dir := newAuthority(t), t.TempDir()
	ca.install(t, dir)
	p := launch(t, []string{"TLS_SERVER_CERTS_DIR=" + dir})

	rsp, err := call(t.Context(), dial(t, p.address, ca.client(ca.issue(t, time.Hour))), request("tag", 0))
	if rsp.GetMeta().GetTag() != "tag" {
		t.Errorf("got response %v, error %v", rsp, err)
	}
	if served(t, dial(t, p.address)) {
		t.Error("a plain-text client was served")
	}

	get, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+p.metricsAddress+"/metrics", nil)
	must(t, err)
	page, err := http.DefaultClient.Do(get)
	must(t, err)
	defer page.Body.Close()
	text, err := io.ReadAll(page.Body)
	if !strings.Contains(string(text), "function_workload_request_bytes_count 1\n") {
		t.Errorf("the metrics do not count the call (error %v):\n%s", err, text)
	}
}

func TestTakenMetricsPortDoesNotStopTheFunction(t *testing.T) {
	first := launch(t, nil, "--insecure")
	second := launch(t, nil, "--insecure", "--metrics-address="+first.metricsAddress)
	if !served(t, dial(t, second.address)) {
		t.Error("the function is not served")
	}
}

func TestBadFlagsExplainThemselves(t *testing.T) {
	for name, tc := range map[string]struct {
		args []string
		want string
	}{
		"NoCertificates": {nil, "set --tls-certs-dir or TLS_SERVER_CERTS_DIR, or pass --insecure"},
		"EmptyDirectory": {[]string{"--tls-server-certs-dir", t.TempDir()}, "cannot load tls.crt and tls.key"},
		"SizeInBytes":    {[]string{"--insecure", "--max-recv-message-size=4194304"}, "is in MiB"},
		"BadNetwork":     {[]string{"--insecure", "--network=pigeon"}, "cannot listen"},
	} {
		out, err := command(t, nil, tc.args...).CombinedOutput()
		if err == nil || !strings.Contains(string(out), tc.want) {
			t.Errorf("%s: got %q, error %v; want a failure with %q", name, out, err, tc.want)
		}
	}
}

func TestMemoryLimitBoundsRequests(t *testing.T) {
	conn := dial(t, launch(t, []string{"GOMEMLIMIT=40MiB"}, "--insecure").address)

	if _, err := call(t.Context(), conn, request("", 5*mib)); status.Code(err) != codes.ResourceExhausted {
		t.Errorf("got %v, want ResourceExhausted", err)
	}
	if !served(t, conn) {
		t.Error("a small request was refused")
	}
}

// The client balances and waits as Crossplane's does, and retries nothing that
// a server has begun on.
func TestSIGTERMUnderLoadCutsOffNoCall(t *testing.T) {
	leaving, staying := launch(t, nil, "--insecure"), launch(t, nil, "--insecure")
	replicas := manual.NewBuilderWithScheme("replicas")
	replicas.InitialState(resolver.State{Addresses: []resolver.Address{{Addr: leaving.address}, {Addr: staying.address}}})
	conn := dial(t, "replicas:///", grpc.WithResolvers(replicas),
		grpc.WithDefaultServiceConfig(`{"loadBalancingConfig": [{"round_robin": {}}], "methodConfig": [{"name": [{}], "waitForReady": true}]}`))

	var answered atomic.Int64
	var callers errgroup.Group
	load, endLoad := context.WithCancel(t.Context())
	defer endLoad()
	for i := range 16 {
		req := request("", i*100<<10)
		callers.Go(func() error {
			for load.Err() == nil {
				if _, err := call(t.Context(), conn, req); err != nil {
					return err
				}
				answered.Add(1)
			}
			return nil
		})
	}

	waitUntil(t, "the load is running", func() bool { return answered.Load() > 100 })
	must(t, leaving.Process.Signal(syscall.SIGTERM))
	must(t, leaving.Wait())
	endLoad()
	must(t, callers.Wait())
}
