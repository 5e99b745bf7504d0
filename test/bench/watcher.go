//go:build linux

package main

import (
	"context"
	"fmt"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
)

// A watcher counts what changes in a namespace.
type watcher struct {
	stop context.CancelFunc

	mu        sync.Mutex
	readyApps map[string]bool
	sightings
}

type sightings struct {
	ready, changes, events int
	// err is set once a watch has ended, after which the counts are too low.
	err error
}

func watchNamespace(ctx context.Context, c *cluster, namespace string) (*watcher, error) {
	w := &watcher{readyApps: map[string]bool{}}
	ctx, w.stop = context.WithCancel(ctx)
	for _, kind := range []schema.GroupVersionResource{apps, deployments, services, events} {
		stream, err := resumingWatch(ctx, c.Resource(kind).Namespace(namespace))
		if err != nil {
			w.stop()
			return nil, err
		}
		go func() {
			for event := range stream.ResultChan() {
				w.record(kind, event)
			}
			w.mu.Lock()
			defer w.mu.Unlock()
			w.err = fmt.Errorf("the watch of %s ended early", kind.Resource)
		}()
	}
	return w, nil
}

// resumingWatch misses nothing when a busy API server ends the watch.
func resumingWatch(ctx context.Context, client dynamic.ResourceInterface) (watch.Interface, error) {
	list, err := client.List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	return watchtools.NewRetryWatcherWithContext(ctx, list.GetResourceVersion(), &cache.ListWatch{WatchFuncWithContext: client.Watch})
}

func (w *watcher) record(kind schema.GroupVersionResource, event watch.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if kind == events {
		w.events++
		return
	}
	w.changes++
	if app, ok := event.Object.(*unstructured.Unstructured); ok && kind == apps {
		delete(w.readyApps, app.GetName())
		conditions, _ := child(app.Object, "status")["conditions"].([]any)
		for _, c := range conditions {
			if c := c.(object); c["type"] == "Ready" && c["status"] == "True" {
				w.readyApps[app.GetName()] = true
			}
		}
	}
}

func (w *watcher) seen() sightings {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ready = len(w.readyApps)
	return w.sightings
}
