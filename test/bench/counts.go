//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
)

// counts holds running totals. Calls, writes and event requests are the whole cluster's.
type counts struct{ calls, writes, changes, events, eventRequests float64 }

func (c counts) since(old counts) counts {
	return counts{c.calls - old.calls, c.writes - old.writes, c.changes - old.changes, c.events - old.events, c.eventRequests - old.eventRequests}
}

func (c *fleetCommand) count(ctx context.Context, function string, w *watcher) (counts, error) {
	seen := w.seen()
	total := counts{changes: float64(seen.changes), events: float64(seen.events)}
	if seen.err != nil {
		return total, seen.err
	}

	requests, err := c.cluster.samples(ctx, "/metrics", "apiserver_request_total")
	if err != nil {
		return total, err
	}
	for _, s := range requests {
		if !slices.Contains([]string{"POST", "PUT", "PATCH", "APPLY", "DELETE"}, string(s.Metric["verb"])) {
			continue
		}
		switch string(s.Metric["resource"]) {
		case apps.Resource, deployments.Resource, services.Resource:
			total.writes += float64(s.Value)
		case events.Resource:
			total.eventRequests += float64(s.Value)
		}
	}

	crossplanes, err := c.cluster.Resource(pods).Namespace(c.CrossplaneNamespace).List(ctx, metav1.ListOptions{LabelSelector: "app=crossplane"})
	if err != nil || len(crossplanes.Items) == 0 {
		return total, errors.Join(errors.New("cannot find Crossplane's pod"), err)
	}
	for _, pod := range crossplanes.Items {
		calls, err := c.cluster.samples(ctx, metricsOf(pod.GetNamespace(), pod.GetName()), "function_run_function_request_total")
		if err != nil {
			return total, err
		}
		for _, s := range calls {
			if string(s.Metric["function_name"]) == function {
				total.calls += float64(s.Value)
			}
		}
	}
	return total, nil
}

// countAtRest waits for ten seconds without a change or an event. A busy
// Crossplane writes its events minutes late, those of an earlier fleet too.
func (c *fleetCommand) countAtRest(ctx context.Context, function string, w *watcher) (total counts, err error) {
	var last *counts
	err = wait.PollUntilContextTimeout(ctx, 10*time.Second, 15*time.Minute, true, func(ctx context.Context) (bool, error) {
		now, err := c.count(ctx, function, w)
		still := last != nil && now.changes == last.changes && now.eventRequests == last.eventRequests
		total, last = now, &now
		return still, err
	})
	if err != nil {
		return total, fmt.Errorf("the cluster does not come to rest: %w", err)
	}
	return total, nil
}
