// Package call holds one request and the response that grows from it. The
// response starts as a pass-through of what earlier steps produced, and the
// request is never changed.
package call

import (
	"maps"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// A Call is one run of the function.
type Call struct {
	Request  *fnv1.RunFunctionRequest
	Response *fnv1.RunFunctionResponse
	Now      time.Time
	Log      logging.Logger

	// status is the response's own copy of the composite's, once it has one.
	status  *structpb.Struct
	recheck Recheck
}

// New starts a response that passes the request's desired state and context through.
func New(req *fnv1.RunFunctionRequest, now time.Time, log logging.Logger) *Call {
	return &Call{Request: req, Now: now, Log: log, Response: &fnv1.RunFunctionResponse{
		Meta:    &fnv1.ResponseMeta{Tag: req.GetMeta().GetTag(), Ttl: durationpb.New(usualTTL)},
		Desired: &fnv1.State{Composite: req.GetDesired().GetComposite(), Resources: maps.Clone(req.GetDesired().GetResources())},
		Context: req.GetContext(),
	}}
}

// Composite returns the observed composite. An Operation has none.
func (c *Call) Composite() *structpb.Struct {
	return c.Request.GetObserved().GetComposite().GetResource()
}

// Observed returns the observed composed resource with the given key, or nil.
func (c *Call) Observed(key string) *structpb.Struct {
	return c.Request.GetObserved().GetResources()[key].GetResource()
}

// Compose adds a resource to the desired state, with explicit readiness.
func (c *Call) Compose(key string, obj *structpb.Struct, ready bool) {
	if c.Response.Desired.Resources == nil {
		c.Response.Desired.Resources = map[string]*fnv1.Resource{}
	}
	resource := &fnv1.Resource{Resource: obj, Ready: fnv1.Ready_READY_FALSE}
	if ready {
		resource.Ready = fnv1.Ready_READY_TRUE
	}
	c.Response.Desired.Resources[key] = resource
}

// SetStatus sets a field under the desired composite's status, and keeps what other steps put there.
func (c *Call) SetStatus(v *structpb.Value, path ...string) {
	if c.status == nil {
		composite := c.ownComposite()
		c.status = wire.Copy(wire.Object(composite.GetResource(), "status"))
		composite.Resource = wire.With(composite.GetResource(), structpb.NewStructValue(c.status), "status")
	}
	if len(path) > 1 {
		v = structpb.NewStructValue(wire.With(wire.Object(c.status, path[0]), v, path[1:]...))
	}
	c.status.Fields[path[0]] = v
}

// NotReady keeps the composite from becoming Ready, whatever its resources say.
func (c *Call) NotReady() { c.ownComposite().Ready = fnv1.Ready_READY_FALSE }

func (c *Call) ownComposite() *fnv1.Resource {
	if old := c.Request.GetDesired().GetComposite(); c.Response.GetDesired().GetComposite() == old {
		c.Response.Desired.Composite = &fnv1.Resource{
			Resource: old.GetResource(), ConnectionDetails: old.GetConnectionDetails(), Ready: old.GetReady(),
		}
	}
	return c.Response.GetDesired().GetComposite()
}

// SetContext sets one key of the pipeline's context.
func (c *Call) SetContext(key string, v *structpb.Value) {
	c.Response.Context = wire.With(c.Response.GetContext(), v, key)
}
