package search_test

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"
)

// This file has what only some Apps use: a worker that gets requests, and a second job that follows the first.

var (
	moveWorkerPort = edit("move the worker's port", func(s *spec) {
		if s.workerPort != 0 {
			s.workerPort = 4000 + 5000 - s.workerPort
		}
	})
	neverReadyWorker = edit("give the worker a new port, and an image that is never ready", func(s *spec) {
		s.workerBehaviour, s.workerPort, s.routesToWorker = neverReady, 6000, true
	})
	addOrRemoveWorker = edit("add or remove the worker and its route", func(s *spec) {
		if s.workerBehaviour, s.routesToWorker = "", s.workerPort == 0; s.routesToWorker {
			s.workerPort = 4000
		} else {
			s.workerPort = 0
		}
	})
	rerouteWorker = edit("move a path to or from the worker", func(s *spec) { s.routesToWorker = !s.routesToWorker && s.workerPort != 0 })
)

// serve gives the worker a Service, and maybe a path of the App's host.
func serve(m tree, s spec) {
	if s.workerPort == 0 {
		delete(m, "processes")
		return
	}
	process := worker(s)
	process["image"], process["port"], process["service"], process["readinessProbe"] = s.workerImage(), s.workerPort, tree{}, m["readinessProbe"]
	m["processes"] = []any{process}
	if s.routesToWorker {
		route := tree{"host": "shop.example.com", "path": "/work", "process": "worker"}
		if s.route != ingress {
			route["gateway"] = tree{"name": s.route}
		}
		m["routes"] = append(m["routes"].([]any), route)
	}
}

func (b backend) isWorkers() bool { return b.service == workerName }

// isLeaving reports whether a worker is only left from an earlier release, for its last requests.
func (w *world) isLeaving(worker *object) bool {
	main := w.find("Deployment", appName)
	return w.serves && main != nil && main.annotations[group+"/release"] != worker.annotations[group+"/release"]
}

func (w *world) canServe(deployment string) bool {
	return slices.ContainsFunc(w.podsOf(w.find("Deployment", deployment)), func(p livePod) bool { return p.available && p.isGood() })
}

func (w *world) checkWorkersTraffic() {
	if !w.serves {
		return
	}
	o, backends := &w.oracle, slices.DeleteFunc(w.routeBackends(), func(b backend) bool { return !b.isWorkers() })
	switch {
	case w.runs(w.carried()):
		o.workerHasPath = len(backends) > 0
	case len(backends) > 0 && !o.workerHasPath && !w.canServe(workerName) && w.canServe(appName):
		w.violate("a path leaves the App's pods for a worker that has none")
	}
	worker := w.find("Deployment", workerName)
	isBroken := func(b backend) bool { return !w.reaches(b) }
	if (worker == nil || w.canServe(workerName)) && slices.ContainsFunc(backends, isBroken) {
		w.violate("the worker's route reaches no pod")
	}
	if w.xr.is("Ready") && w.xr.spec.routesToWorker != (len(backends) > 0) {
		w.violate("the App is Ready, but its path does not lead where the spec says")
	}
	if !w.canServe(workerName) || w.isLeaving(worker) { // A Service that the spec has removed is no way in.
		return
	}
	if service := w.find("Service", workerName); service == nil || isBroken(backend{workerName, intstr.FromInt32(service.serviceSpec.Ports[0].Port)}) {
		w.violate("the worker's Service reaches no pod, although a good one is available")
	}
}

// seedPrefix, followed by the image of a release, is the image of its second job.
const seedPrefix = good + ":seed-of-"

func (w *world) checkJobOrder(job *object) {
	if image, isSeed := strings.CutPrefix(job.template.image, seedPrefix); isSeed && !w.oracle.migrated[image] {
		w.violate("a job starts before the one that it follows has succeeded")
	}
}

func seedAfterMigration(m tree, s spec) {
	seed := tree{"name": "seed", "image": seedPrefix + s.image(), "after": []any{"migrate"}, "backoffLimit": float64(0)}
	m["jobs"] = append([]any{seed}, m["jobs"].([]any)...)
}
