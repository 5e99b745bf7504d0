package search_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	workerName = appName + "-worker"
	canaryName = appName + "-canary"
)

// An oracle is what someone who watches the cluster remembers. It knows nothing of the function's own memory.
type oracle struct {
	violation string
	// accepted is the last spec that the App could act on.
	accepted spec
	// active is the last time that an event happened, or that the App got any further.
	active instant
	// mending is when what a user has just deleted can be back. down is since when no stable pod is available.
	mending, down instant
	clocks        map[string]clock

	// stable is the version that a rollback returns to, and wereReady are all whose rollout has finished.
	stable    version
	wereReady set
	// readyRelease is the last release that was Ready, and highest the highest number so far.
	readyRelease, highest int
	// rolledBack is true from a rollback until something may end it. It must not bring back the rejected version.
	rolledBack bool
	rejected   version
	// commanded is true if a user has asked for that, and ordered until a rollback command has been reconciled.
	commanded, ordered bool
	// aborted is the image of an aborted canary, and promoted those that may pass the gate.
	aborted  string
	promoted set
	// breached is an image for which a query has answered out of bounds, and relapsed one whose canary has failed its probe.
	breached, relapsed string
	// erring is since when a canary that answers 500 has had traffic.
	erring instant
	// ran are the Jobs whose container has run for this release, and migrated the images whose job has succeeded.
	ran, migrated set
	jobLost       bool
	// workerHasPath is true if a route led to the worker when all pods were last available.
	workerHasPath bool
	// secretLost is true once the Secret is deleted. Its claim stays, so no new value may be made.
	secretLost bool
	// entryEdited is true until such an edit has been reconciled. It may end a rollback, but need not.
	entryEdited bool
	// forgetful is true once an App without a history has lost an object that only a history could bring back.
	forgetful bool
}

type set map[string]bool

func (s *set) add(item string) {
	if *s == nil {
		*s = set{}
	}
	(*s)[item] = true
}

func (o oracle) clone() oracle {
	o.clocks, o.wereReady, o.promoted = maps.Clone(o.clocks), maps.Clone(o.wereReady), maps.Clone(o.promoted)
	o.ran, o.migrated = maps.Clone(o.ran), maps.Clone(o.migrated)
	return o
}

func (w *world) violate(format string, args ...any) {
	if w.oracle.violation == "" {
		w.oracle.violation = fmt.Sprintf(format, args...)
	}
}

// A version is the images of the main pods and the worker's.
type version struct{ main, worker string }

func (v version) String() string { return v.main + " " + v.worker }

func (w *world) wanted() version {
	v := version{main: w.xr.spec.image()}
	if w.worker && (!w.serves || w.xr.spec.workerPort != 0) {
		v.worker = w.xr.spec.workerImage()
	}
	return v
}

// carried is the version in the Deployments' templates.
func (w *world) carried() (v version) {
	if d := w.find("Deployment", appName); d != nil {
		v.main = d.template.image
	}
	if d := w.find("Deployment", workerName); d != nil && !w.isLeaving(d) {
		v.worker = d.template.image
	}
	return v
}

// noteSpec is called when a reconcile gets past the function. An edit counts only then, and only if the spec is valid.
func (w *world) noteSpec() {
	o, s, old := &w.oracle, w.xr.spec, w.oracle.accepted
	if s.refused {
		return
	}
	o.accepted = s
	if s.pods != old.pods {
		o.ran = nil
	}
	o.entryEdited, old.entry = o.entryEdited || s.entry != old.entry, s.entry
	if s.release != old.release {
		// An edit of the worker's path alone ends a rollback only if the failed release has changed that too, so either may follow.
		mayHold := o.rolledBack && s.pods == old.pods && s.route == old.route
		o.rolledBack, o.commanded, o.rejected = false, mayHold, version{}
	}
	if s.image() != old.image() && s.image() == o.aborted {
		o.aborted = ""
	}
}

func (w *world) noteCommand(verb string) {
	o, canary := &w.oracle, w.find("Deployment", canaryName)
	switch verb {
	case "retry":
		o.rolledBack, o.commanded, o.rejected, o.aborted, o.jobLost = false, false, version{}, "", false
		maps.DeleteFunc(o.ran, func(job string, _ bool) bool { return !o.migrated[job] })
		for name, c := range o.clocks {
			c.since = w.now
			o.clocks[name] = c
		}
	case "rollback":
		o.commanded, o.ordered = true, true
	case "abort":
		if o.commanded = true; canary != nil && canary.template.image != o.stable.main {
			o.aborted = canary.template.image
		}
	case "promote":
		if canary != nil && !w.canaryIsBroken() {
			o.promoted.add(canary.template.image)
		}
	}
}

func (w *world) noteDeletion(deleted *object) {
	o := &w.oracle
	o.mending = w.now + routeDelay
	o.forgetful = o.forgetful || !w.hasHistory()
	isHeld := w.xr.phase() == "Held" || w.xr.spec.refused // A restore loses the status.
	if deleted.key == "workload" && isHeld {
		o.commanded = true // The last release that was Ready comes back.
	}
	hasMemory := func(other *object) bool {
		return other != deleted && (other.key == "workload" || strings.HasPrefix(other.key, "ledger-"))
	}
	if w.hasHistory() && !slices.ContainsFunc(slices.Concat(w.objects, w.arriving), hasMemory) {
		// Both copies of the history have gone before either could be put back, so the App starts anew.
		*o = oracle{accepted: o.accepted, active: o.active, mending: o.mending, migrated: o.migrated, forgetful: true}
	}
	if deleted.job.failed {
		delete(o.ran, deleted.template.image) // That is a way to retry it.
	}
	if deleted.kind == "Job" && deleted.job.finished == 0 {
		o.jobLost = true
	}
}

func (w *world) noteRestore() {
	o := &w.oracle
	o.mending = w.now + restoreGap + routeDelay
	for _, job := range w.arriving {
		if o.erring = 0; job.kind == "Job" {
			delete(o.ran, job.template.image) // The restore itself starts it again.
		}
	}
}

func (w *world) noteJobEnd(job *object, failed bool) {
	if w.oracle.active = w.now; !failed {
		w.oracle.migrated.add(job.template.image)
	}
}
