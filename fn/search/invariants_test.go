package search_test

import (
	"slices"
	"strings"
)

// These checks run while the world does: on what Crossplane writes, and whenever reconciling has settled.

func (w *world) checkDelete(deleted *object) {
	if deleted.kind == "Job" && deleted.job.running && !deleted.isQuery() {
		w.violate("a running job is stopped")
	}
	if isData(deleted) {
		w.violate("data is deleted")
	}
	if deleted.kind != "ConfigMap" {
		return
	}
	uses := func(t *template) bool { return t != nil && slices.Contains(t.configMaps, deleted.name) }
	inTemplate := slices.ContainsFunc(w.all("Deployment"), func(d *object) bool { return uses(d.template) })
	if inTemplate || slices.ContainsFunc(w.pods(), func(p livePod) bool { return uses(p.template) }) {
		w.violate("config is deleted while a pod or a template uses it")
	}
}

func (w *world) checkApply(live, sent *object) {
	o := &w.oracle
	w.checkData(live, sent)
	if sent.kind == "HTTPRoute" && live != nil && live.text != sent.text {
		o.active = w.now // A canary has taken a step, and the drain starts.
	}
	isAsBefore := live != nil && live.template != nil && live.template.hash == sent.template.hash
	if sent.kind != "Deployment" || isAsBefore {
		return
	}
	image := sent.template.image
	if live != nil && !w.hasConfigOf(sent.template) {
		w.violate("pods change before their config exists")
	}
	if w.job && !o.migrated[image] || w.seeds && !o.migrated[seedPrefix+image] {
		w.violate("pods roll out before their job has succeeded")
	}
	if sent.name == canaryName && image == o.rejected.main {
		w.violate("an aborted canary starts again")
	}
	isFirst := o.stable == version{}
	mayPass := isFirst || w.stableStaysDown() || image == o.stable.main || o.promoted[image] || o.commanded && o.wereReady[version{main: image}.String()]
	if w.gate && sent.name == appName && !mayPass {
		w.violate("the gate is skipped")
	}
}

func (w *world) checkJobStart(job *object) {
	o := &w.oracle
	if o.ran[job.template.image] {
		w.violate("a job runs twice for one release")
	}
	if slices.ContainsFunc(w.objects, func(other *object) bool { return other.job.running && other != job }) {
		w.violate("the jobs of two releases run at the same time")
	}
	w.checkJobOrder(job)
	o.ran.add(job.template.image)
	o.active = w.now
}

// hasSettled is false while Crossplane is paused or gets a fatal result, since the status is then old and nothing can be put right.
func (w *world) hasSettled() bool {
	synced := w.xr.condition("Synced")
	return w.xr.isWatched() && w.arrival == 0 && (synced.status == "True" || strings.HasPrefix(synced.message, "Unsynced"))
}

func (w *world) checkSettled() {
	if !w.hasSettled() {
		w.windClocks()
		w.oracle.active = max(w.oracle.active, min(w.now, w.xr.created+restoreWait))
		return
	}
	w.checkRollback() // It needs the clocks of the templates that a rollback has just replaced.
	w.windClocks()
	if v := w.carried(); v.main != "" && w.runs(v) && !w.isOnTrial(v) {
		w.oracle.stable = v
		w.oracle.wereReady.add(v.String())
	}
	w.checkTraffic()
	w.checkWorkersTraffic()
	w.checkReady()
	w.checkBrokenCanary()
	if w.xr.number() < w.oracle.highest {
		w.violate("the history is lost")
	}
	w.oracle.highest = w.xr.number()
}

func (w *world) checkTraffic() {
	if !w.canServe(appName) || w.now < w.oracle.mending || w.oracle.stable == (version{}) {
		return
	}
	if _, working := w.servicePorts(); working == 0 {
		w.violate("the Service reaches no pod, although a good one is available")
	}
	backends := slices.DeleteFunc(w.routeBackends(), backend.isWorkers)
	if w.xr.spec.route != "" && len(backends) == 0 {
		w.violate("no route is in effect, although a good pod is available")
	}
	if slices.ContainsFunc(backends, func(b backend) bool { return !w.reaches(b) }) {
		w.violate("the route reaches no pod, although a good one is available")
	}
}

// runs reports whether all pods are available and of one version.
func (w *world) runs(v version) bool {
	return w.carried() == v && !slices.ContainsFunc(w.all("Deployment"), func(d *object) bool {
		return d.name != canaryName && !w.isLeaving(d) && !d.isComplete(d.deployment)
	})
}

func (w *world) checkReady() {
	if !w.xr.is("Ready") {
		return
	}
	o, s := &w.oracle, w.xr.spec
	if s.refused || !w.runs(w.wanted()) || w.find("Deployment", appName).replicas() != s.replicas {
		w.violate("the App is Ready, but the pods of its spec are not what runs")
	}
	if all, working := w.servicePorts(); s.isGood() && (working == 0 || working < all) {
		w.violate("the App is Ready, but a port of its Service does not work")
	}
	if s.route != "" && s.route != ingress && s.route != realGateway {
		w.violate("the App is Ready, but its gateway does not exist")
	}
	if w.gate && s.behaviour == flapping {
		w.violate("a canary that flaps is promoted")
	}
	if o.rolledBack {
		w.violate("a rolled-back release becomes Ready")
	}
	o.readyRelease, o.promoted, o.commanded = w.xr.number(), nil, false
}

func (w *world) checkRollback() {
	o := &w.oracle
	ordered, isRolledBack := o.ordered, w.xr.phase() == "RolledBack"
	if o.entryEdited && !isRolledBack {
		o.rolledBack, o.commanded, o.rejected = false, false, version{}
	}
	o.ordered, o.entryEdited = false, false
	if ordered && !isRolledBack && !w.xr.spec.refused {
		w.violate("the rollback command has no effect")
	}
	// A release that has not been Ready returns to the stable one. Otherwise the command goes further back.
	if goesFurther := o.rolledBack || o.readyRelease == w.xr.number(); ordered && goesFurther {
		if o.stable = w.carried(); !o.wereReady[o.stable.String()] {
			w.violate("a rollback goes to a release that never was Ready")
		}
	}
	if isRolledBack && !o.rolledBack {
		w.checkRollbackHasCause()
		o.rolledBack, o.active = true, w.now
		if w.wanted() != o.stable {
			o.rejected = w.wanted()
		}
	} else if o.rejected != (version{}) && w.carried() == o.rejected {
		w.violate("a rolled-back release goes out again")
	}
}

func (w *world) checkRollbackHasCause() {
	switch o := &w.oracle; {
	case o.commanded:
	case !w.rollsBack && !w.gate:
		w.violate("a release is rolled back, although the App does not ask for that")
	case o.readyRelease == w.xr.number():
		w.violate("a release that was Ready is rolled back by itself")
	case w.wanted().main == o.breached, w.wanted().main == o.relapsed:
	case w.xr.spec.isGood() && !w.missedDeadline():
		w.violate("a good release is rolled back, although it has missed no deadline")
	}
}
