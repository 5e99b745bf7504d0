package harness

import (
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
)

// JobRuns counts the Jobs that are created in a namespace, however soon they are deleted.
type JobRuns struct {
	ns *Namespace

	lock  sync.Mutex
	names []string
	ended bool
}

// WatchJobs counts from now until the test ends.
func (ns *Namespace) WatchJobs() *JobRuns {
	ns.t.Helper()
	jobs, err := ns.resource("job")
	check(ns.t, err)
	existing, err := jobs.List(ns.t.Context(), metav1.ListOptions{})
	check(ns.t, err)
	changes, err := watchtools.NewRetryWatcherWithContext(ns.t.Context(), existing.GetResourceVersion(), &cache.ListWatch{WatchFuncWithContext: jobs.Watch})
	check(ns.t, err)
	runs := &JobRuns{ns: ns}
	go runs.count(changes.ResultChan())
	return runs
}

func (r *JobRuns) count(changes <-chan watch.Event) {
	for change := range changes {
		if job, ok := change.Object.(metav1.Object); ok && change.Type == watch.Added {
			r.lock.Lock()
			r.names = append(r.names, job.GetName())
			r.lock.Unlock()
		}
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	r.ended = true
}

// Require fails the test unless exactly this many Jobs have been created.
func (r *JobRuns) Require(want int) {
	r.ns.t.Helper()
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.ended {
		r.ns.t.Fatal("cannot count Jobs: the watch has ended")
	}
	if len(r.names) != want {
		r.ns.t.Fatalf("%d Jobs were created, want %d: %s", len(r.names), want, strings.Join(r.names, ", "))
	}
}
