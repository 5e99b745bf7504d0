package server

import (
	"context"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/structpb"
)

// patience only ends tests that would otherwise hang.
const patience = time.Minute

type runnerFunc func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse

func (f runnerFunc) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return f(req), nil
}

func echoTag(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	return &fnv1.RunFunctionResponse{Meta: &fnv1.ResponseMeta{Tag: req.GetMeta().GetTag()}}
}

// request returns a request of slightly more than size bytes.
func request(tag string, size int) *fnv1.RunFunctionRequest {
	padding := &structpb.Struct{Fields: map[string]*structpb.Value{"padding": structpb.NewStringValue(strings.Repeat("x", size))}}
	return &fnv1.RunFunctionRequest{
		Meta:              &fnv1.RequestMeta{Tag: tag},
		RequiredResources: map[string]*fnv1.Resources{"padding": {Items: []*fnv1.Resource{{Resource: padding}}}},
	}
}

type testServer struct {
	*server
	address string
	// shutDown starts the drain, and stopped then yields its outcome.
	shutDown context.CancelFunc
	stopped  chan error
}

type options struct {
	creds        credentials.TransportCredentials
	gate         *gate
	drainTimeout time.Duration
}

// start serves function on a loopback port until the test ends.
func start(t *testing.T, function runnerFunc, o options) *testServer {
	t.Helper()
	if o.creds == nil {
		o.creds = insecure.NewCredentials()
	}
	if o.gate == nil {
		o.gate = newGate(64*mib, 0)
	}
	if o.drainTimeout == 0 {
		o.drainTimeout = patience
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	s := &testServer{
		server:   newServer(function, o.creds, o.gate, logging.NewNopLogger()),
		address:  listener.Addr().String(),
		shutDown: cancel,
		stopped:  make(chan error, 1),
	}
	go func() { s.stopped <- s.serve(ctx, listener, o.drainTimeout) }()
	t.Cleanup(s.grpc.Stop)
	return s
}

// dial connects in plain text, unless opts say otherwise.
func dial(t *testing.T, address string, opts ...grpc.DialOption) *grpc.ClientConn {
	t.Helper()
	plain := []grpc.DialOption{grpc.WithTransportCredentials(insecure.NewCredentials())}
	conn, err := grpc.NewClient(address, append(plain, opts...)...)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func call(ctx context.Context, conn *grpc.ClientConn, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(ctx, req)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func waitUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
