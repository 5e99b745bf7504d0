package search_test

import "maps"

// A clock measures a Deployment's rollout as the docs define it: from the last new highest number of available new pods.
type clock struct {
	template         string
	uid              int
	replicas, best   int
	since            instant
	paused, finished bool
}

func (w *world) windClocks() {
	o := &w.oracle
	if o.clocks == nil {
		o.clocks = map[string]clock{}
	}
	maps.DeleteFunc(o.clocks, func(name string, _ clock) bool { return w.find("Deployment", name) == nil })
	for _, d := range w.all("Deployment") {
		c, available := o.clocks[d.name], 0
		if set := d.newSet(); set != nil {
			available = w.availableIn(d, set)
		}
		if c.template != d.template.hash || c.uid != d.uid {
			c = clock{template: d.template.hash, uid: d.uid}
		}
		if available > c.best || d.replicas() > c.replicas || c.paused {
			c.since = w.now
		}
		if c.since == w.now && !c.paused {
			o.active = w.now
		}
		c.best, c.replicas, c.paused = max(c.best, available), d.replicas(), d.deploymentSpec.Paused
		c.finished = c.finished || d.isComplete(d.deployment)
		o.clocks[d.name] = c
	}
	if countAvailable(w.podsOf(w.find("Deployment", appName))) > 0 {
		o.down = 0
	} else if o.down == 0 {
		o.down = w.now
	}
	// The gate is skipped at this moment, though the workload changes only after the drain, when its pods may be back.
	if canary := w.find("Deployment", canaryName); canary != nil && w.stableStaysDown() {
		o.promoted.add(canary.template.image)
	}
}

func (w *world) stableStaysDown() bool {
	return w.oracle.down != 0 && w.now-w.oracle.down >= w.progressDeadline()
}

// missedDeadline reports whether a rollout has made no progress for a whole deadline.
func (w *world) missedDeadline() bool {
	for _, c := range w.oracle.clocks {
		if !c.finished && !c.paused && w.now-c.since >= w.progressDeadline() {
			return true
		}
	}
	return false
}
