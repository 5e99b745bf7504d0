package search_test

import (
	"cmp"
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
)

// An app is one search: the parts of the spec that never change, a state to start from, and the events to combine.
type app struct {
	name string
	// deadline is progressDeadlineSeconds, or 0 for Kubernetes' default.
	deadline, minReady                                        int
	history, rollsBack, job, worker, gate, noProbe, recreates bool
	// serves gives the worker a Service, and seeds adds a job that follows the first.
	serves, seeds bool
	// check says how the canary uses a Prometheus check, if it has one.
	check string

	first spec
	// setup follows once the first release is Ready, and does not count towards the depth.
	setup, events []event
	depth         int
}

var one = spec{release: release{pods: pods{behaviour: good, version: 1, port: 8080}}, replicas: 1}

var routed = one.but(func(s *spec) { s.route = realGateway })

func (s spec) but(change func(*spec)) spec {
	change(&s)
	return s
}

var apps = []app{
	{
		name: "plain", deadline: 60, minReady: 5, first: one, depth: 3,
		events: []event{newImage, neverReadyImage, crashingImage, movePort, scale, revert, evict, failProbe, recoverProbe, waitLong},
	},
	{
		name: "plain with config", deadline: 60, first: one.but(func(s *spec) { s.config = 1 }), depth: 3,
		events: []event{editConfig, neverReadyImage, pause, refuse, restart, evict, deleteWorkload, deleteConfig, restoreAppFirst, firstChangeOnly, waitLong},
	},
	{
		name: "history with config", deadline: 60, history: true, first: one.but(func(s *spec) { s.config = 1 }), setup: []event{editConfig}, depth: 2,
		events: []event{editConfig, neverReadyImage, refuse, rollback, deleteWorkload, deleteConfig, deleteLedger, restoreAppLast, lastChangeOnly, waitLong},
	},
	{
		name: "data", deadline: 60, rollsBack: true, first: one.but(func(s *spec) { s.data, s.entry = true, 1 }), depth: 2,
		events: []event{
			toggleData, editEntry, neverReadyImage, refuse, rollback, deleteSecret, deleteWorkload, deleteLedger, restoreAppFirst, lastChangeOnly, waitLong,
		},
	},
	{
		name: "routed", deadline: 60, first: one.but(func(s *spec) { s.route = ingress }), depth: 3,
		events: []event{neverReadyImage, movePort, moveRoutePort, useGateway, useMissingGateway, revert, evict, failProbe, lastChangeOnly, waitBriefly, waitLong},
	},
	{
		name: "routed with rollback", deadline: 60, rollsBack: true, first: routed, depth: 3,
		events: []event{neverReadyImage, movePort, moveRoutePort, rollback, evict, deleteService, deleteRoute, waitBriefly, waitLong},
	},
	{
		name: "job", deadline: 60, rollsBack: true, job: true, first: one, depth: 3,
		events: []event{newImage, failingJob, revert, retry, deleteJob, deleteJobInReconcile, jobsVanish, deleteLedger, restoreAppFirst, restoreAppLast, waitBriefly},
	},
	{
		name: "second release", deadline: 60, rollsBack: true, job: true, first: one, setup: []event{newImage, waitLong}, depth: 3,
		events: []event{neverReadyImage, pause, suspend, scale, rollback, retry, restart, deleteWorkload, waitLong},
	},
	{
		name: "worker", deadline: 60, rollsBack: true, worker: true, first: one.but(func(s *spec) { s.replicas = 2 }), depth: 3,
		events: []event{slowImage, crashingWorker, scale, retry, evict, evictWorker, pauseCrossplane, waitLong},
	},
	{
		name: "serving worker", deadline: 60, rollsBack: true, worker: true, serves: true, depth: 2,
		first:  one.but(func(s *spec) { s.route, s.workerPort, s.routesToWorker = ingress, 4000, true }),
		events: []event{movePort, neverReadyImage, moveWorkerPort, neverReadyWorker, addOrRemoveWorker, rerouteWorker, rollback, evictWorker, waitBriefly},
	},
	{
		name: "new serving worker", deadline: 60, rollsBack: true, worker: true, serves: true, first: routed, depth: 2,
		events: []event{movePort, neverReadyImage, neverReadyWorker, addOrRemoveWorker, rollback, evictWorker, waitBriefly},
	},
	{
		name: "jobs in order", deadline: 60, job: true, seeds: true, first: one, setup: []event{newImage, waitBriefly, waitBriefly, waitBriefly}, depth: 2,
		events: []event{newImage, failingJob, revert, retry, deleteJob, jobsVanish, restoreAppFirst, waitBriefly},
	},
	{
		name: "default deadline", rollsBack: true, worker: true, noProbe: true, minReady: 5, first: one, depth: 1,
		events: []event{newImage, crashingImage, crashingWorker, evict, retry},
	},
	{
		name: "recreate", deadline: 60, rollsBack: true, recreates: true, first: one, depth: 3,
		events: []event{slowImage, neverReadyImage, revert, rollback, evict, waitLong},
	},
	{
		name: "canary", deadline: 60, minReady: 5, gate: true, job: true, first: routed, depth: 3,
		events: []event{newImage, crashingImage, abort, evict, failProbe, waitBriefly, waitLong},
	},
	{
		name: "canary at its gate", deadline: 60, gate: true, first: routed, setup: []event{newImage, waitLong}, depth: 3,
		events: []event{revert, scale, promote, abort, retry, evictCanary, deleteWorkload, restoreAppFirst, waitHalfMinute},
	},
	{
		name: "watched canary", deadline: 60, gate: true, check: watchedCheck, first: routed, setup: []event{newImage, waitLong}, depth: 3,
		events: []event{breakCanary, promote, retry, deleteWatch, evictCanary, waitHalfMinute},
	},
	{
		name: "watched promotion", deadline: 60, gate: true, check: watchedCheck, first: routed, depth: 3,
		setup:  []event{slowImage, waitLong, promote, waitHalfMinute},
		events: []event{breakCanary, failCanaryProbe, deleteWatch, revert, lastChangeOnly, waitQuarterMinute},
	},
	{
		name: "checked gate", deadline: 60, gate: true, check: checkAtGate, first: routed, setup: []event{newImage, waitLong}, depth: 2,
		events: []event{breakCanary, promote, deleteWatch, evictCanary, restoreAppFirst, firstChangeOnly, waitBriefly},
	},
	{
		name: "flapping canary", deadline: 60, gate: true, first: routed, setup: []event{flappingImage, waitQuarterMinute}, depth: 2,
		events: []event{promote, retry, scale, evictCanary, waitHalfMinute},
	},
	{
		name: "canary without a gateway", deadline: 60, gate: true, first: one, setup: []event{newImage, waitLong}, depth: 2,
		events: []event{neverReadyImage, movePort, revert, promote, abort, evict, evictCanary, deleteService, firstChangeOnly, waitBriefly},
	},
}

func appNamed(name string) *app {
	return &apps[slices.IndexFunc(apps, func(a app) bool { return a.name == name })]
}

// A spec is what the events can change of an App.
type spec struct {
	release
	// These are settings of today, and no part of a release.
	replicas          int
	paused, suspended bool
	// refused adds a mistake.
	refused bool
}

type release struct {
	entry int
	pods
	// route is ingress, the name of a gateway, or "".
	route string
	// routesToWorker sends one path to the worker.
	routesToWorker bool
}

const ingress = "ingress"

type pods struct {
	behaviour       string
	version, config int
	// A route goes to extraPort if there is one.
	port, extraPort int
	// workerBehaviour gives the worker an image of its own.
	workerBehaviour string
	// workerPort is where a worker that serves listens. Without it, such an App has no worker.
	workerPort int
	data       bool
}

func (p pods) image() string {
	if p.extraPort != 0 {
		return fmt.Sprintf("%s-%d-%d:%d", p.behaviour, p.port, p.extraPort, p.version)
	}
	return fmt.Sprintf("%s-%d:%d", p.behaviour, p.port, p.version)
}

func (p pods) workerImage() string {
	if p.workerPort != 0 {
		return fmt.Sprintf("%s-%d:1", cmp.Or(p.workerBehaviour, good), p.workerPort)
	}
	if p.workerBehaviour != "" {
		return p.workerBehaviour + ":1"
	}
	return p.image()
}

func (p pods) isGood() bool {
	return (p.behaviour == good || p.behaviour == slow) && p.workerBehaviour == ""
}

func (a *app) progressDeadline() instant { return instant(cmp.Or(a.deadline, 600)) }
func (a *app) hasHistory() bool          { return a.history || a.rollsBack || a.job || a.worker || a.gate }

func (r *run) manifest(s spec) *structpb.Struct {
	if r.manifests[s] != nil {
		return r.manifests[s]
	}
	rollout := tree{"progressDeadlineSeconds": r.deadline, "minReadySeconds": r.minReady}
	ports, servicePorts := []any{tree{"name": "http", "containerPort": s.port}}, []any{tree{"name": "http", "port": 80, "targetPort": s.port}}
	if s.extraPort != 0 {
		ports, servicePorts = append(ports, tree{"name": "extra", "containerPort": s.extraPort}), append(servicePorts, tree{"name": "extra", "port": s.extraPort})
	}
	route := tree{"host": "shop.example.com", "port": s.extraPort}
	m := tree{"image": s.image(), "replicas": s.replicas, "ports": ports, "service": tree{"ports": servicePorts}, "rollout": rollout}
	for _, part := range []struct {
		wanted bool
		in     tree
		field  string
		value  any
	}{
		{!r.noProbe, m, "readinessProbe", tree{"exec": tree{"command": []any{"./check"}}}},
		{s.config != 0, m, "config", []any{tree{"name": "settings", "data": tree{"VERSION": fmt.Sprint(s.config)}}}},
		{s.route != "", m, "routes", []any{route}},
		{s.route != ingress, route, "gateway", tree{"name": s.route}},
		{s.refused, m, "serviceAccount", tree{"name": "Not A Name"}},
		{r.job, m, "jobs", []any{tree{"name": "migrate", "command": []any{"./migrate"}, "backoffLimit": float64(0)}}},
		{r.job, m, "cronJobs", []any{tree{"name": "report", "schedule": "@daily", "suspend": s.suspended}}},
		{r.worker, m, "processes", []any{worker(s)}},
		{s.paused, rollout, "paused", true},
		{r.history, rollout, "history", 5},
		{r.rollsBack, rollout, "onFailure", "Rollback"},
		{r.recreates, rollout, "strategy", tree{"type": "Recreate"}},
		{r.gate, rollout, "canary", r.canarySpec()},
	} {
		if part.wanted {
			part.in[part.field] = part.value
		}
	}
	if r.serves {
		serve(m, s)
	}
	if r.seeds {
		seedAfterMigration(m, s)
	}
	addData(m, s)
	r.manifests[s] = encode(m).GetStructValue()
	return r.manifests[s]
}

func worker(s spec) tree {
	process := tree{"name": "worker", "command": []any{"./work"}, "replicas": 1}
	if s.workerBehaviour != "" {
		process["image"] = s.workerImage()
	}
	return process
}
