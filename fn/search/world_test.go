package search_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

// An instant is a time in seconds. Zero stands for never.
type instant int

const (
	start   instant = 1000
	forever instant = math.MaxInt32
)

var epoch = time.Date(2026, 1, 15, 12, 0, 0, 0, time.UTC)

func (i instant) time() time.Time { return epoch.Add(time.Duration(i) * time.Second) }
func (i instant) text() string    { return i.time().Format(time.RFC3339) }

// A world is a cluster with one App. It is deterministic, and cheap to copy.
type world struct {
	*run
	now instant
	// alarm is when the next pod, Job or controller acts.
	alarm instant
	uids  int

	xr      composite
	objects []*object // sorted by key
	// arriving are the objects that a restore has yet to create, at arrival.
	arriving []*object
	arrival  instant
	trouble  trouble

	oracle oracle
}

// A trouble is a way in which the cluster is awkward, from some event on.
type trouble struct {
	// applies is 1 or -1 if Crossplane gets only the first or the last change of each response applied.
	applies int
	// jobsVanish gives Jobs a TTL of 0.
	jobsVanish bool
	// racing is the key of an object that is deleted after Crossplane has next observed it.
	racing string
	// broken is an image that answers 500.
	broken string
}

func newWorld(r *run, s spec) *world {
	w := &world{run: r, now: start}
	w.xr = composite{spec: s, previous: s.release, uid: w.newUID(), generation: 1, created: w.now, dirty: true}
	w.oracle.active = w.now
	w.settle()
	return w
}

func (w *world) newUID() int {
	w.uids++
	return w.uids
}

func (w *world) clone() *world {
	c := *w
	c.xr.annotations, c.xr.conditions = maps.Clone(w.xr.annotations), slices.Clone(w.xr.conditions)
	c.objects, c.arriving = cloneAll(w.objects), cloneAll(w.arriving)
	c.oracle = w.oracle.clone()
	return &c
}

func cloneAll(objects []*object) (copies []*object) {
	for _, o := range objects {
		c := *o
		c.sets = slices.Clone(o.sets)
		for i := range c.sets {
			c.sets[i].pods = slices.Clone(c.sets[i].pods)
		}
		copies = append(copies, &c)
	}
	return copies
}

func (w *world) find(kind, name string) *object {
	return w.first(func(o *object) bool { return o.kind == kind && o.name == name })
}

// byKey returns the first object whose key starts with a prefix, and so the one with that very key if it exists.
func (w *world) byKey(prefix string) *object {
	return w.first(func(o *object) bool { return strings.HasPrefix(o.key, prefix) })
}

func (w *world) first(matches func(*object) bool) *object {
	if i := slices.IndexFunc(w.objects, matches); i >= 0 {
		return w.objects[i]
	}
	return nil
}

func (w *world) all(kind string) []*object {
	return slices.DeleteFunc(slices.Clone(w.objects), func(o *object) bool { return o.kind != kind })
}

func (w *world) wakeAt(t instant) {
	if t > w.now {
		w.alarm = min(w.alarm, t)
	}
}

// settle lets Kubernetes and Crossplane act until both have finished with this instant, and then asks the oracle.
func (w *world) settle() {
	const tooMany = 60
	w.control()
	for rounds := 0; w.xr.wantsReconcile(w.now); rounds++ {
		if rounds == tooMany {
			w.violate("reconciling does not settle")
			return
		}
		w.reconcile()
		// With one of the troubles, Crossplane is always quicker than the controllers.
		if w.trouble.applies >= 0 || !w.xr.dirty {
			w.control()
		}
	}
	if w.checkSettled(); w.trace != nil {
		w.trace(w)
	}
}

// control runs Kubernetes' controllers.
func (w *world) control() {
	w.alarm = forever
	w.finishRestore()
	for _, o := range slices.Clone(w.objects) {
		switch o.kind {
		case "Deployment":
			w.controlDeployment(o)
		case "Job":
			w.controlJob(o)
		case "HTTPRoute", "Ingress":
			w.controlRoute(o)
		}
	}
	w.watchPods()
}

// tick moves the clock to the next instant at which anything happens, but not beyond a limit.
func (w *world) tick(limit instant) {
	w.now = min(limit, w.alarm, w.xr.nextReconcile())
	w.settle()
}

func (w *world) wait(seconds instant) {
	for until := w.now + seconds; w.now < until && w.oracle.violation == ""; {
		w.tick(until)
	}
}
