package search_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// TestSearchFindsSabotage spoils the function's responses, to show that a search which finds nothing could have.
func TestSearchFindsSabotage(t *testing.T) {
	type (
		request  = *fnv1.RunFunctionRequest
		response = *fnv1.RunFunctionResponse
	)
	for _, c := range []struct {
		app    string
		events []event
		spoil  func(request, response)
		want   string
	}{
		{"plain", []event{neverReadyImage}, func(_ request, rsp response) {
			rsp.Desired.Composite.Ready = fnv1.Ready_READY_TRUE
		}, "the App is Ready, but the pods"},
		{"plain", []event{neverReadyImage}, func(_ request, rsp response) {
			rsp.Conditions = slices.DeleteFunc(rsp.Conditions, func(c *fnv1.Condition) bool { return c.GetType() == "Stalled" })
		}, "after its deadline"},
		{"plain", []event{movePort}, func(req request, rsp response) {
			service := rsp.Desired.Resources["service"]
			service.Resource = with(service.Resource, get(req.Observed.Composite.Resource, "spec", "service", "ports"), "spec", "ports")
		}, "the Service reaches no pod"},
		{"plain with config", []event{editConfig}, func(req request, rsp response) {
			for key := range req.Observed.Resources {
				if strings.HasPrefix(key, "config") {
					delete(rsp.Desired.Resources, key)
				}
			}
		}, "config is deleted"},
		{"data", []event{toggleData}, func(_ request, rsp response) {
			delete(rsp.Desired.Resources, "storage-data")
		}, "data is deleted"},
		{"canary without a gateway", []event{scale}, func(_ request, rsp response) {
			workload := rsp.Desired.Resources["workload"]
			containers := get(rsp.Desired.Resources["canary"].GetResource(), "spec", "template", "spec", "containers")
			workload.Resource = with(workload.Resource, containers, "spec", "template", "spec", "containers")
		}, "the gate is skipped"},
		{"watched canary", []event{breakCanary}, func(_ request, rsp response) {
			maps.DeleteFunc(rsp.Desired.Resources, func(key string, _ *fnv1.Resource) bool { return strings.HasPrefix(key, "canary-check") })
		}, "a canary that answers 500 keeps its traffic"},
		{"flapping canary", []event{waitHalfMinute}, func(_ request, rsp response) {
			maps.DeleteFunc(rsp.GetRequirements().GetResources(), func(_ string, s *fnv1.ResourceSelector) bool { return s.GetKind() == "Pod" })
		}, "the App never comes to rest"},
	} {
		t.Run(c.want, func(t *testing.T) {
			r := newRun(appNamed(c.app))
			w, honest := r.begin(), r.call
			r.call = func(req request, now instant) response {
				rsp := honest(req, now)
				if req.GetObserved().GetResources()["workload"] != nil {
					c.spoil(req, rsp)
				}
				return rsp
			}
			r.search(w, c.events, 1)
			if !slices.ContainsFunc(r.findings, func(f finding) bool { return strings.HasPrefix(f.violation, c.want) }) {
				t.Errorf("the search found only %v", r.findings)
			}
		})
	}
}
