package search_test

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/ptr"
)

const (
	// slack is how late the function may be, since it is called at intervals.
	slack instant = 20
	// restoreWait is how long a restored App may wait for its objects, with Crossplane's longest back-off.
	restoreWait instant = 120 + 30
	// maxDeadlines bounds an ending that keeps making progress.
	maxDeadlines = 12
)

// end lets time pass without events until nothing has got further for a deadline, and checks where that leaves the App.
// It stops early at a state that has ended well before.
func (w *world) end() {
	if w.xr.annotations[pausedKey] != "" {
		w.play(pauseCrossplane)
	}
	var path []fingerprint
	for limit := w.now + maxDeadlines*w.progressDeadline(); w.oracle.violation == ""; {
		here := w.fingerprint()
		if violation, known := w.endings[here]; known {
			w.oracle.violation = violation
			break
		}
		path = append(path, here)
		if over := w.oracle.active + w.progressDeadline() + slack; w.now >= over {
			w.checkEnd()
			break
		} else if w.now < limit {
			w.tick(over)
		} else {
			w.violate("the App never comes to rest")
		}
	}
	for _, state := range path {
		w.endings[state] = w.oracle.violation
	}
}

func (w *world) checkEnd() {
	o, s, x := &w.oracle, w.xr.spec, &w.xr
	reason := x.condition("WorkloadReady").reason
	waits := reason == "CanaryPaused" || strings.HasPrefix(reason, "WaitingFor") || reason == "RolloutPaused" && s.paused
	mainPods := w.podsOf(w.find("Deployment", appName))
	probesPass := !slices.ContainsFunc(mainPods, func(p livePod) bool { return p.failing })
	lacksSecret := o.secretLost && s.data
	shouldServe := s.isGood() && probesPass && !s.refused && !s.paused && !o.jobLost && !lacksSecret && s.route != "missing" && !o.rolledBack
	// Without a gateway, a canary on another port can get no traffic, and says so.
	shutOut := w.gate && s.route == "" && reason == "WaitingForObject" &&
		slices.ContainsFunc(mainPods, func(p livePod) bool { return !slices.Contains(p.listens, int32(s.port)) })
	hasOverduePods := slices.ContainsFunc(w.pods(), func(p livePod) bool { return !p.isGood() && (w.rollsBack || p.owner.name == canaryName) })
	switch {
	case !w.hasSettled():
		w.violate("reconciling fails for good")
	case !x.is("Ready") && !x.is("Stalled") && !o.rolledBack && !waits:
		w.violate("after its deadline, the App is neither Ready, rolled back, Stalled nor waiting")
	case shouldServe && !x.is("Ready") && reason != "CanaryPaused" && !shutOut:
		w.violate("a good spec does not become Ready")
	case hasOverduePods && !s.paused:
		w.violate("bad pods are not rolled back by the deadline")
	case o.aborted != "" && slices.ContainsFunc(w.pods(), func(p livePod) bool { return p.image == o.aborted }):
		w.violate("the pods of an aborted canary stay")
	case o.rolledBack && !s.paused && probesPass && !w.runs(o.stable):
		w.violate("after a rollback, the earlier pods do not run")
	case len(mainPods) == 0 && !s.paused && !o.forgetful:
		w.violate("the workload does not come back")
	}
	if !s.refused {
		w.checkSettings()
	}
	if x.is("Ready") {
		w.checkPathDoesNotMatter()
	}
}

// checkSettings holds whichever release runs.
func (w *world) checkSettings() {
	s := w.xr.spec
	if d := w.find("Deployment", appName); d != nil && (d.replicas() != s.replicas || d.deploymentSpec.Paused != s.paused) {
		w.violate("the workload is not scaled or paused as the spec says")
	}
	for _, cron := range w.all("CronJob") {
		if ptr.Deref(cron.cronJobSpec.Suspend, false) != s.suspended {
			w.violate("the cron job is not suspended or resumed as the spec says")
		}
	}
}

func (w *world) checkPathDoesNotMatter() {
	s := w.xr.spec
	if w.fresh[s] == nil {
		// A Deployment that is paused from the start never gets pods.
		fresh := newWorld(w.run, s.but(func(s *spec) { s.paused = false }))
		fresh.wait(2 * w.progressDeadline())
		fresh.play(edit("pause", func(edited *spec) { *edited = s }))
		w.fresh[s] = fresh.lasting()
	}
	if !maps.EqualFunc(w.lasting(), w.fresh[s], same) {
		w.violate("the objects differ from those of a new App with the same spec")
	}
}

// lasting returns the specs of the App's objects by key, without its memory and what a restart leaves.
func (w *world) lasting() map[string]*structpb.Value {
	specs := map[string]*structpb.Value{}
	for _, o := range w.objects {
		if o.owned && o.kind != "Job" && o.annotations[group+"/unused"] == "" && !strings.HasPrefix(o.key, "ledger-") {
			specs[o.key] = structpb.NewStructValue(with(o.spec(), nil, "template", "metadata", "annotations"))
		}
	}
	return specs
}
