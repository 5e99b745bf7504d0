//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type fleetCommand struct {
	Apps                int           `default:"200" help:"Apps in each fleet."`
	Replicas            int           `default:"1" help:"Pods for each App."`
	Image               string        `default:"nginx:1.25" help:"Their image."`
	Peer                string        `help:"An installed Function, and a file with its step's input unless that is built in." placeholder:"NAME[=INPUT]"`
	Quiet               time.Duration `default:"5m" help:"How long to watch our settled fleet."`
	CrossplaneNamespace string        `default:"crossplane-system" help:"Where Crossplane runs."`

	cluster *cluster
}

func (c *fleetCommand) Run(ctx context.Context) (err error) {
	if c.cluster, err = currentCluster(); err != nil {
		return err
	}
	ours, err := c.cluster.ourFunction(ctx)
	if err != nil {
		return err
	}
	table(fmt.Sprintf("%d Apps with replicas: %d", c.Apps, c.Replicas), "function", "seconds to all Ready",
		"calls an App", "write requests an App", "changes an App", "event writes an App")
	if c.Peer != "" {
		if err := c.peerFleet(ctx); err != nil {
			return err
		}
	}
	return c.withFleet(ctx, ours, apps.GroupResource().String(), func(w *watcher) error { return c.watchSettled(ctx, ours, w) })
}

// peerFleet gives the same XRD another Composition, so that only the function differs.
func (c *fleetCommand) peerFleet(ctx context.Context) error {
	function, file, _ := strings.Cut(c.Peer, "=")
	input, err := peerInput(function, file)
	if err != nil {
		return err
	}
	composition := parse(`{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {generateName: bench-}, spec: {mode: Pipeline,
		compositeTypeRef: {apiVersion: %s, kind: App}, pipeline: [{step: peer, functionRef: {name: %q}}]}}`, apps.GroupVersion(), function)
	first(child(composition, "spec")["pipeline"])["input"] = input
	name, remove, err := c.cluster.create(ctx, compositions, "", composition)
	if err != nil {
		return err
	}
	defer remove()
	return c.withFleet(ctx, function, name, func(*watcher) error { return nil })
}

// withFleet measures a fleet's creation, calls settled, and waits until the fleet is gone again.
func (c *fleetCommand) withFleet(ctx context.Context, function, composition string, settled func(*watcher) error) (err error) {
	namespace, remove, err := c.cluster.namespace(ctx)
	if err != nil {
		return err
	}
	defer func() {
		remove()
		err = errors.Join(err, await(ctx, func() bool {
			_, err := c.cluster.Resource(namespaces).Get(ctx, namespace, metav1.GetOptions{})
			return err != nil
		}))
	}()
	w, err := watchNamespace(ctx, c.cluster, namespace)
	if err != nil {
		return err
	}
	defer w.stop()
	before, err := c.countAtRest(ctx, function, w)
	if err != nil {
		return err
	}

	began := time.Now()
	for i := range c.Apps {
		app := parse(`{apiVersion: %s, kind: App, metadata: {name: shop-%d},
			spec: {image: %q, port: 80, replicas: %d, crossplane: {compositionRef: {name: %s}}}}`, apps.GroupVersion(), i, c.Image, c.Replicas, composition)
		if _, _, err := c.cluster.create(ctx, apps, namespace, app); err != nil {
			return err
		}
	}
	if err := await(ctx, func() bool { return w.seen().ready == c.Apps || w.seen().err != nil }); err != nil {
		return fmt.Errorf("only %d Apps became Ready: %w", w.seen().ready, err)
	}
	took := time.Since(began)
	after, err := c.countAtRest(ctx, function, w)
	if err != nil {
		return err
	}
	n, used := float64(c.Apps), after.since(before)
	row(function, took.Seconds(), used.calls/n, used.writes/n, used.changes/n, used.events/n)
	return settled(w)
}

func (c *fleetCommand) watchSettled(ctx context.Context, function string, w *watcher) error {
	before, err := c.count(ctx, function, w)
	if err != nil {
		return err
	}
	select {
	case <-time.After(c.Quiet):
	case <-ctx.Done():
	}
	after, err := c.count(ctx, function, w)
	if err != nil {
		return err
	}
	used, appMinutes := after.since(before), float64(c.Apps)*c.Quiet.Minutes()
	table(fmt.Sprint("Settled, over ", c.Quiet), "calls an App and minute", "write requests an App and minute", "changes", "event writes")
	row(used.calls/appMinutes, used.writes/appMinutes, used.changes, used.events)
	targets{atMost("Settled fleet: changes to objects", used.changes, 0), atMost("Settled fleet: event writes, from anyone", used.events, 0)}.print()
	return nil
}
