package search_test

import (
	"fmt"
	"slices"
	"strings"
)

// An event is something that users, pods or time do to an App. It reports false if it is impossible or would change nothing.
type event struct {
	name   string
	happen func(*world) bool
}

// Edits. Those of a setting or a port switch back when they are repeated.
var (
	newImage        = image(good)
	slowImage       = image(slow)
	neverReadyImage = image(neverReady)
	crashingImage   = image(crashing)
	flappingImage   = image(flapping)
	failingJob      = image(unmigratable)
	crashingWorker  = edit("give the worker a crashing image", func(s *spec) { s.workerBehaviour = crashing })
	editConfig      = edit("edit the config", func(s *spec) { s.config++ })

	movePort          = edit("move the port", func(s *spec) { s.port = 8080 + 9090 - s.port })
	moveRoutePort     = edit("move the route to or from an extra port", func(s *spec) { s.extraPort = 7070 - s.extraPort })
	useGateway        = edit("move the route to a gateway", func(s *spec) { s.route = realGateway })
	useMissingGateway = edit("move the route to a missing gateway", func(s *spec) { s.route = "missing" })

	scale   = edit("scale", func(s *spec) { s.replicas = 3 - s.replicas })
	pause   = edit("pause or resume", func(s *spec) { s.paused = !s.paused })
	suspend = edit("suspend or resume the cron job", func(s *spec) { s.suspended = !s.suspended })
	refuse  = edit("make or correct a mistake", func(s *spec) { s.refused = !s.refused })
	revert  = event{"revert", func(w *world) bool { return w.edit(func(s *spec) { s.release = w.xr.previous }) }}
)

func image(behaviour string) event {
	return edit("use a new "+behaviour+" image", func(s *spec) { s.behaviour, s.version = behaviour, s.version+1 })
}

func edit(name string, change func(*spec)) event {
	return event{name, func(w *world) bool { return w.edit(change) }}
}

func (w *world) edit(change func(*spec)) bool {
	x := &w.xr
	old, edited := x.spec, x.spec.but(change)
	if edited == old || x.absent {
		return false
	}
	if edited.release != old.release {
		x.previous = old.release
	}
	x.spec, x.generation, x.dirty = edited, x.generation+1, true
	return true
}

// Commands.
var (
	rollback = command("rollback", func(w *world) bool { return w.xr.number() > 1 })
	retry    = command("retry", func(w *world) bool { return !w.xr.is("Ready") })
	abort    = command("abort", func(w *world) bool { return !w.xr.is("Ready") })
	promote  = command("promote", func(w *world) bool { return !w.xr.is("Ready") })
	restart  = command("restart", func(*world) bool { return true })
)

func command(verb string, makesSense func(*world) bool) event {
	return event{verb, func(w *world) bool {
		// The number comes from the status, so that has to be there and up to date.
		if !w.xr.isWatched() || w.xr.status == nil || !makesSense(w) {
			return false
		}
		_, word, _ := strings.Cut(w.xr.annotations[group+"/"+verb], "@")
		w.annotate(group+"/"+verb, fmt.Sprintf("%d@%sx", w.xr.number(), word))
		w.noteCommand(verb)
		return true
	}}
}

func (w *world) annotate(key, value string) {
	if w.xr.annotations == nil {
		w.xr.annotations = map[string]string{}
	}
	w.xr.annotations[key], w.xr.dirty = value, true
}

var pauseCrossplane = event{"set or remove crossplane.io/paused", func(w *world) bool {
	if w.xr.isWatched() {
		w.annotate(pausedKey, "true")
		w.setCondition("Synced", "False", "ReconcilePaused", "Reconciliation (including deletion) is paused via the pause annotation")
	} else {
		delete(w.xr.annotations, pausedKey)
	}
	return !w.xr.absent
}}

// What happens to pods. Each event picks the oldest.
var (
	evict       = eviction("evict a pod", appName)
	evictWorker = eviction("evict the worker's pod", workerName)
	evictCanary = eviction("evict the canary's pod", canaryName)

	failProbe = event{"fail a pod's probe", func(w *world) bool {
		pods := w.podsOf(w.find("Deployment", appName))
		i := slices.IndexFunc(pods, livePod.ready)
		if i >= 0 {
			pods[i].failing = true
		}
		return i >= 0
	}}
	recoverProbe = event{"let the probe pass again", func(w *world) bool {
		pods := w.pods()
		i := slices.IndexFunc(pods, func(p livePod) bool { return p.failing })
		if i >= 0 {
			pods[i].failing, pods[i].recovered = false, w.now
		}
		return i >= 0
	}}
)

func eviction(name, deployment string) event {
	return event{name, func(w *world) bool {
		d := w.find("Deployment", deployment)
		if len(w.podsOf(d)) == 0 {
			return false
		}
		active, _ := d.activeSets()
		active[0].pods = active[0].pods[1:]
		return true
	}}
}

// Deletions.
var (
	deleteWorkload = deletion("workload")
	deleteService  = deletion("service")
	deleteRoute    = deletion("httproute")
	deleteConfig   = deletion("config")
	deleteLedger   = deletion("ledger")
	deleteJob      = deletion("job")

	deleteJobInReconcile = event{"delete the job during a reconcile", func(w *world) bool {
		job := w.byKey("job")
		if job == nil || !w.xr.isWatched() {
			return false
		}
		w.noteDeletion(job)
		w.trouble.racing, w.xr.dirty = job.key, true
		return true
	}}
)

func deletion(key string) event {
	return event{"delete the " + key, func(w *world) bool {
		o := w.byKey(key)
		if o != nil {
			w.noteDeletion(o)
			w.remove(o)
		}
		return o != nil
	}}
}

// What happens to the cluster.
var (
	restoreAppFirst = restoration("restore a backup, the App first", true)
	restoreAppLast  = restoration("restore a backup, the App last", false)

	firstChangeOnly = troubling("from now on, apply only the first change of a response", func(t *trouble) { t.applies = 1 })
	lastChangeOnly  = troubling("from now on, apply only the last change of a response", func(t *trouble) { t.applies = -1 })
	jobsVanish      = troubling("from now on, delete Jobs as they finish", func(t *trouble) { t.jobsVanish = true })
)

func restoration(name string, appFirst bool) event {
	return event{name, func(w *world) bool {
		possible := w.arrival == 0
		if possible {
			w.restore(appFirst)
		}
		return possible
	}}
}

func troubling(name string, change func(*trouble)) event {
	return event{name, func(w *world) bool {
		before := w.trouble
		change(&w.trouble)
		return w.trouble != before
	}}
}

// Time. Without these, each event follows the last within the same second.
var (
	waitBriefly       = waiting(3)  // A pod or a job has started.
	waitQuarterMinute = waiting(15) // A check has asked again.
	waitHalfMinute    = waiting(38) // A drain has ended.
	waitLong          = waiting(70) // A deadline has passed.
)

func waiting(seconds instant) event {
	return event{fmt.Sprintf("wait %d s", seconds), func(w *world) bool {
		w.wait(seconds)
		return true
	}}
}

// play reports whether the event has happened.
func (w *world) play(e event) bool {
	before := w.now
	if !e.happen(w) {
		return false
	}
	if w.now == before {
		w.oracle.active = w.now
		w.settle()
	}
	return true
}
