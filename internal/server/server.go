package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"runtime"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"
)

// streamWindow is how much of a request a client can send before the gate has
// admitted it. Left to itself, gRPC grows this to 16 MiB for each waiting call.
const streamWindow = 64 << 10

// A runner is what the server serves.
type runner interface {
	RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)
}

type server struct {
	grpc    *grpc.Server
	health  *health.Server
	metrics *metrics
	log     logging.Logger
}

func newServer(function runner, creds credentials.TransportCredentials, gate *gate, log logging.Logger) *server {
	s := &server{health: health.NewServer(), metrics: newMetrics(gate), log: log}
	s.grpc = grpc.NewServer(
		grpc.Creds(creds),
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(4*mib),
		// A peer that died while sending must not keep its place in the gate.
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: 30 * time.Second, Timeout: 20 * time.Second}),
		grpc.ConnectionTimeout(10*time.Second),
		// Decoding recurses deeply, and a worker keeps the stack that it has grown.
		grpc.NumStreamWorkers(uint32(min(8*runtime.GOMAXPROCS(0), 32))),
	)

	// The two versions have the same wire format, so one handler serves both.
	h := &handler{function: function, gate: gate, metrics: s.metrics, log: log}
	for _, service := range []*grpc.ServiceDesc{&fnv1.FunctionRunnerService_ServiceDesc, &fnv1beta1.FunctionRunnerService_ServiceDesc} {
		s.grpc.RegisterService(h.describe(service), nil)
		s.health.SetServingStatus(service.ServiceName, healthv1.HealthCheckResponse_SERVING)
	}
	s.metrics.grpc.InitializeMetrics(s.grpc)
	healthv1.RegisterHealthServer(s.grpc, s.health)
	reflection.Register(s.grpc)
	return s
}

// serve answers calls until ctx ends, then drains them.
func (s *server) serve(ctx context.Context, listener net.Listener, drainTimeout time.Duration) error {
	failed := make(chan error, 1)
	go func() { failed <- s.grpc.Serve(listener) }()

	select {
	case err := <-failed:
		return fmt.Errorf("cannot serve gRPC: %w", err)
	case <-ctx.Done():
		return s.drain(drainTimeout)
	}
}

// drain tells clients to take new calls elsewhere and waits for those in flight.
func (s *server) drain(timeout time.Duration) error {
	s.log.Info("Draining calls in flight")
	s.health.Shutdown()

	drained := make(chan struct{})
	go func() {
		s.grpc.GracefulStop()
		close(drained)
	}()

	select {
	case <-drained:
		s.log.Info("Drained")
		return nil
	case <-time.After(timeout):
		return errors.New("cannot finish the calls in flight within --drain-timeout")
	}
}
