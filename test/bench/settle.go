//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// settle plays Crossplane and a healthy cluster until the request stops
// changing, and returns the call that Crossplane would then repeat.
func settle(ctx context.Context, c *client, w work) (exchange, error) {
	req := w.request(&fnv1.RunFunctionResponse{})
	for range 30 {
		e, rsp, err := c.call(ctx, req)
		if err != nil {
			return e, err
		}
		next := w.request(rsp)
		if proto.Equal(req, next) {
			return e, w.checkSettled(rsp)
		}
		// Crossplane applies nothing until the requirements stand still.
		if !slices.Equal(requiredKeys(req), requiredKeys(next)) {
			next.Observed = req.GetObserved()
		}
		req = next
	}
	return exchange{}, errors.New("the function does not settle")
}

func requiredKeys(req *fnv1.RunFunctionRequest) []string {
	return slices.Sorted(maps.Keys(req.GetRequiredResources()))
}

func (c *client) call(ctx context.Context, req *fnv1.RunFunctionRequest) (e exchange, rsp *fnv1.RunFunctionResponse, err error) {
	if e.request, err = proto.Marshal(req); err != nil {
		return e, nil, err
	}
	if e.response, err = c.send(ctx, e.request); err != nil {
		return e, nil, err
	}
	rsp = &fnv1.RunFunctionResponse{}
	if err := proto.Unmarshal(e.response, rsp); err != nil {
		return e, nil, err
	}
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return e, nil, errors.New(result.GetMessage())
		}
	}
	return e, rsp, nil
}

// checkSettled keeps a function that skipped the work from looking fast.
func (w work) checkSettled(rsp *fnv1.RunFunctionResponse) error {
	if w.pods > 0 {
		if got := child(rsp.GetDesired().GetComposite().GetResource().AsMap(), "status")["watchedPods"]; got != float64(w.pods) {
			return fmt.Errorf("%v pods are watched, want %d", got, w.pods)
		}
		return nil
	}
	resources := rsp.GetDesired().GetResources()
	if len(resources) < 2 {
		return fmt.Errorf("%d objects are composed, want at least a workload and a Service: %v", len(resources), rsp.GetConditions())
	}
	if rsp.GetDesired().GetComposite().GetReady() == fnv1.Ready_READY_FALSE {
		return fmt.Errorf("the composite is not ready: %v", rsp.GetConditions())
	}
	for key, resource := range resources {
		if resource.GetReady() != fnv1.Ready_READY_TRUE {
			return fmt.Errorf("%s is not ready: %v", key, rsp.GetConditions())
		}
	}
	return nil
}

// request is what Crossplane sends once a response has taken effect.
func (w work) request(last *fnv1.RunFunctionResponse) *fnv1.RunFunctionRequest {
	req := &fnv1.RunFunctionRequest{
		Meta: &fnv1.RequestMeta{Tag: digest("tag"), Capabilities: []fnv1.Capability{
			fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES,
			fnv1.Capability_CAPABILITY_CREDENTIALS, fnv1.Capability_CAPABILITY_CONDITIONS, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS,
		}},
		Observed:          &fnv1.State{Composite: resource(storedComposite(w.composite, last)), Resources: map[string]*fnv1.Resource{}},
		Desired:           &fnv1.State{},
		Context:           &structpb.Struct{},
		RequiredResources: map[string]*fnv1.Resources{},
	}
	if w.input != nil {
		req.Input = resource(w.input).GetResource()
	}
	for key, desired := range last.GetDesired().GetResources() {
		req.Observed.Resources[key] = resource(storedComposed(desired.GetResource().AsMap(), key, w.composite))
	}
	for key, selector := range last.GetRequirements().GetResources() {
		req.RequiredResources[key] = &fnv1.Resources{Items: w.answer(selector)}
	}
	return req
}

func (w work) answer(selector *fnv1.ResourceSelector) (items []*fnv1.Resource) {
	switch kind := selector.GetKind(); kind {
	case "Pod":
		running := storedPod()
		for i := range w.pods {
			items = append(items, resource(nthPod(running, i)))
		}
	case "Secret":
		if child(w.composite, "spec")["reloadOn"] != nil { // Any other is one that the function is to generate.
			items = append(items, resource(storedByHand(kind, selector.GetNamespace(), selector.GetMatchName())))
		}
	case "CustomResourceDefinition":
		items = append(items, resource(storedByHand(kind, selector.GetNamespace(), selector.GetMatchName())))
	}
	return items
}

func resource(o object) *fnv1.Resource {
	s, err := structpb.NewStruct(o)
	if err != nil {
		panic(err) // Every object here is made of JSON's types.
	}
	return &fnv1.Resource{Resource: s}
}
