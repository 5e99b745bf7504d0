package app

import (
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// processOf names the process that a Service sends to. It is "" for one of the App's own pods, or nil.
// It goes by the selector, since a Service that moves within the spec keeps its key.
func processOf(service *structpb.Struct) string {
	return wire.String(service, "spec", "selector", v1beta1.LabelProcess)
}

// workloadKey is the resource key of a process's Deployment, or for "" that of the App's own workload.
func (s *snapshot) workloadKey(process string) string {
	if process == "" {
		return s.in.Step.WorkloadKey()
	}
	return s.in.Step.Key("process-" + process)
}

// servicesOf returns the observed Services that send to the process with a resource key.
func (s *snapshot) servicesOf(key string) (services []*structpb.Struct) {
	for _, obj := range s.objects {
		if kinds.Of(obj) == kinds.Service && s.workloadKey(processOf(obj)) == key {
			services = append(services, obj)
		}
	}
	return services
}

// getsRequests reports whether a route still sends to a process, or has stopped to and is draining.
func (s *snapshot) getsRequests(key string) bool {
	return slices.ContainsFunc(s.servicesOf(key), func(service *structpb.Struct) bool {
		for _, route := range s.objects {
			if kinds.Of(route).IsRoute() && slices.Contains(kinds.Uses(route), kinds.RefTo(service)) {
				return true
			}
		}
		drains := wire.Annotation(service, annotationDrains)
		until, _ := time.Parse(time.RFC3339, drains) // None is long ago.
		return drains == notYet || until.After(s.facts.Now)
	})
}

// servesOnlyProcesses reports whether no way of a route leads to the App's own pods, so that a canary has no part in it.
func servesOnlyProcesses(route *structpb.Struct, service func(name string) *structpb.Struct) bool {
	ways := live.Ways(route)
	return len(ways) > 0 && !slices.ContainsFunc(ways, func(way live.Way) bool { return processOf(service(way.Service)) == "" })
}

// nextService returns the Service with a name as it is to be, or else as it is, or nil.
func (c *composer) nextService(name string) *structpb.Struct {
	if p := c.b.service(name); p != nil {
		return p.Body
	}
	return c.s.service(name)
}

// breaksEnforced reports whether a leftover Service lacks a value that the platform enforces today.
func (c *composer) breaksEnforced(s *subject) bool {
	return s.kind == kinds.Service && len(c.running.unenforced(objectOf(s.key, s.observed), s.observed)) > 0
}
