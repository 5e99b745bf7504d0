package search_test

import (
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// This file has a canary's Prometheus check: its pod, what makes it breach, and what must follow.

// The ways in which an App uses its check.
const (
	watchedCheck = "watched"
	checkAtGate  = "at the gate"
)

const checkInterval, failureLimit = instant(10), 1

func (a *app) canarySpec() tree {
	step := tree{"weight": 50, "manual": true}
	canary := tree{"steps": []any{step}}
	switch a.check {
	case "":
		return canary
	case watchedCheck:
		canary["watch"] = []any{"errors"}
	case checkAtGate:
		step["checks"] = []any{"errors"}
	}
	canary["checks"] = []any{tree{
		"name": "errors", "interval": (time.Duration(checkInterval) * time.Second).String(), "failureLimit": failureLimit,
		"prometheus": tree{"address": "http://prometheus", "query": "errors", "max": "0"},
	}}
	return canary
}

// A query is what a check's container is told to do.
type query struct {
	keepsAsking bool
	limit       int
	interval    instant
}

func queryOf(container corev1.Container) *query {
	if !slices.Contains(container.Args, "check") {
		return nil
	}
	q := &query{}
	for _, v := range container.Env {
		switch v.Name {
		case "CHECK_WATCH":
			q.keepsAsking = true
		case "CHECK_FAILURE_LIMIT":
			q.limit = must(strconv.Atoi(v.Value))
		case "CHECK_INTERVAL":
			q.interval = instant(must(time.ParseDuration(v.Value)).Seconds())
		}
	}
	return q
}

func (o *object) isQuery() bool { return o.kind == "Job" && o.template.query != nil }

// controlQuery asks at each interval. Only an answer that changes something wakes the world.
func (w *world) controlQuery(o *object) {
	s, q := o.job, o.template.query
	if s.uid == 0 {
		s.pod = pod{uid: w.newUID(), created: w.now, started: w.now + podStart}
	}
	breaches := w.canaryIsBroken()
	if isDue := w.now >= s.started && (w.now-s.started)%q.interval == 0; isDue && s.finished == 0 && s.breached != w.now {
		if s.running, s.unready = true, breaches; breaches {
			s.breaches, s.breached, w.oracle.breached = s.breaches+1, w.now, w.trouble.broken
		}
		if s.failed = s.breaches > q.limit; s.failed || !breaches && !q.keepsAsking {
			s.running, s.finished, w.oracle.active = false, w.now, w.now
		}
	}
	if isSteady := s.running && !s.unready && !breaches; s.finished == 0 && !isSteady {
		w.wakeAt(s.started + max(w.now-s.started+q.interval, 0)/q.interval*q.interval)
	}
	if s != o.job {
		o.job = s
		w.statusChanged(o)
	}
}

func (w *world) canaryIsBroken() bool {
	canary := w.find("Deployment", canaryName)
	return canary != nil && canary.template.image == w.trouble.broken
}

func (w *world) canaryHasTraffic() bool {
	return slices.ContainsFunc(w.routeBackends(), func(b backend) bool { return b.service == canaryName })
}

var (
	breakCanary = event{"let the canary answer 500", func(w *world) bool {
		possible := w.canaryHasTraffic() && !w.canaryIsBroken()
		if possible {
			w.trouble.broken = w.find("Deployment", canaryName).template.image
		}
		return possible
	}}
	failCanaryProbe = event{"fail the canary's probe", func(w *world) bool {
		pods := w.podsOf(w.find("Deployment", canaryName))
		i := slices.IndexFunc(pods, func(p livePod) bool { return p.ready() && p.readySince < w.now })
		if i >= 0 {
			pods[i].failing, pods[i].failed, w.oracle.relapsed = true, w.now, pods[i].image
		}
		return i >= 0
	}}
	deleteWatch = event{"delete the watch's Job", func(w *world) bool {
		job := w.first(func(o *object) bool { return o.isQuery() && o.template.query.keepsAsking && o.job.finished == 0 })
		if job != nil {
			w.remove(job)
			w.oracle.erring = 0 // Its successor counts anew.
		}
		return job != nil
	}}
)

// checkBrokenCanary holds a canary that answers 500 to the bound, as long as its check is to run.
func (w *world) checkBrokenCanary() {
	o := &w.oracle
	if w.xr.is("Ready") && w.check == watchedCheck && w.carried().main == o.breached {
		w.violate("a release is promoted although its watch has seen it break")
	}
	isWatched := w.check == watchedCheck || !o.promoted[w.trouble.broken]
	switch {
	case !w.canaryIsBroken() || !w.canaryHasTraffic() || !isWatched:
		o.erring = 0
	case o.erring == 0:
		o.erring = w.now
	case w.now-o.erring > (failureLimit+2)*checkInterval:
		w.violate("a canary that answers 500 keeps its traffic")
	}
}

// isOnTrial reports whether a check may still take a version back, though all its pods are available.
func (w *world) isOnTrial(v version) bool {
	return w.check == watchedCheck && w.canaryHasTraffic() && w.find("Deployment", canaryName).template.image == v.main
}
