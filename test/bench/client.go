//go:build linux

package main

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/emptypb"
)

// A client has one connection for all its calls, as Crossplane has.
type client struct{ conn *grpc.ClientConn }

func connect(ctx context.Context, address string) (*client, error) {
	const retry = 20 * time.Millisecond
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy(),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: backoff.Config{BaseDelay: retry, MaxDelay: retry}, MinConnectTimeout: time.Minute}))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	conn.Connect()
	for state := conn.GetState(); state != connectivity.Ready; state = conn.GetState() {
		if !conn.WaitForStateChange(ctx, state) {
			_ = conn.Close()
			return nil, fmt.Errorf("nothing listens at %s", address)
		}
	}
	return &client{conn}, nil
}

// An exchange is a request and the response that it gets, both encoded.
type exchange struct{ request, response []byte }

// send makes one call. The bytes travel as a message's unknown fields, which
// spares the client the coding and leaves the cores to the server.
func (c *client) send(ctx context.Context, request []byte) (response []byte, err error) {
	var in, out emptypb.Empty
	in.ProtoReflect().SetUnknown(request)
	err = c.conn.Invoke(ctx, fnv1.FunctionRunnerService_RunFunction_FullMethodName, &in, &out)
	return out.ProtoReflect().GetUnknown(), err
}

// load repeats an exchange, and fails if the server ever answers with something else.
func (c *client) load(ctx context.Context, e exchange, calls, callers int) error {
	var made atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range callers {
		group.Go(func() error {
			for made.Add(1) <= int64(calls) {
				response, err := c.send(ctx, e.request)
				if err != nil {
					return err
				}
				// Maps are encoded in any order, so only the length is stable.
				if len(response) != len(e.response) {
					return fmt.Errorf("got a response of %d bytes, want %d", len(response), len(e.response))
				}
			}
			return nil
		})
	}
	return group.Wait()
}
