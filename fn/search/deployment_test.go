package search_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
)

// This file follows Kubernetes' pkg/controller/deployment.

type replicaSet struct {
	*template
	replicas int
	// desired and most are the Deployment's replicas, without and with its surge, when it last scaled this set.
	desired, most int
	pods          []pod
}

type deploymentStatus struct {
	generation, total, updated, ready, available int
	isAvailable, progressing                     condition
}

type condition struct {
	kind, status, reason, message string
	updated, changed              instant
	generation                    int
}

func (c condition) tree() tree {
	return tree{
		"type": c.kind, "status": c.status, "reason": c.reason, "message": c.message,
		"lastUpdateTime": c.updated, "lastTransitionTime": c.changed, "observedGeneration": c.generation,
	}
}

// set leaves a Deployment's condition alone if its status and reason stay.
func (c *condition) set(status, reason, message string, now instant) {
	if c.status == status && c.reason == reason {
		return
	}
	if c.status != status {
		c.changed = now
	}
	c.status, c.reason, c.message, c.updated = status, reason, message, now
}

func (s deploymentStatus) tree() tree {
	s.isAvailable.kind, s.progressing.kind = "Available", "Progressing"
	return tree{
		"observedGeneration": s.generation, "replicas": s.total, "updatedReplicas": s.updated, "readyReplicas": s.ready, "availableReplicas": s.available,
		"unavailableReplicas": s.total - s.available, "conditions": []any{s.isAvailable.tree(), s.progressing.tree()},
	}
}

func (c *content) replicas() int { return int(ptr.Deref(c.deploymentSpec.Replicas, 1)) }
func (c *content) recreates() bool {
	return c.deploymentSpec.Strategy.Type == appsv1.RecreateDeploymentStrategyType
}

func (c *content) fenceposts() (surge, unavailable int) {
	if c.recreates() {
		return 0, 0
	}
	rolling, quarter := ptr.Deref(c.deploymentSpec.Strategy.RollingUpdate, appsv1.RollingUpdateDeployment{}), intstr.FromString("25%")
	surge = must(intstr.GetScaledValueFromIntOrPercent(cmp.Or(rolling.MaxSurge, &quarter), c.replicas(), true))
	unavailable = must(intstr.GetScaledValueFromIntOrPercent(cmp.Or(rolling.MaxUnavailable, &quarter), c.replicas(), false))
	if surge+unavailable == 0 {
		unavailable = 1
	}
	return surge, min(unavailable, c.replicas())
}

// newSet returns the ReplicaSet with the Deployment's template, or nil.
func (o *object) newSet() *replicaSet {
	if i := slices.IndexFunc(o.sets, func(s replicaSet) bool { return s.hash == o.template.hash }); i >= 0 {
		return &o.sets[i]
	}
	return nil
}

// activeSets returns the oldest first.
func (o *object) activeSets() (sets []*replicaSet, replicas int) {
	for i := range o.sets {
		if set := &o.sets[i]; set.replicas > 0 {
			sets, replicas = append(sets, set), replicas+set.replicas
		}
	}
	return sets, replicas
}

func (o *object) resize(set *replicaSet, replicas int) {
	surge, _ := o.fenceposts()
	set.replicas, set.desired, set.most = replicas, o.replicas(), o.replicas()+surge
}

func (w *world) availableIn(d *object, set *replicaSet) int {
	return countAvailable(w.podsOfSet(d, set))
}

func countAvailable(pods []livePod) (n int) {
	for _, p := range pods {
		if p.available {
			n++
		}
	}
	return n
}

func (w *world) controlDeployment(d *object) {
	for again := true; again; {
		before := d.deployment
		w.syncDeployment(d)
		if again = d.deployment != before; again {
			w.statusChanged(d)
		}
		for i := range d.sets {
			again = w.syncReplicaSet(d, &d.sets[i]) || again
		}
	}
}

func (w *world) syncDeployment(d *object) {
	progressing, paused := &d.deployment.progressing, d.deploymentSpec.Paused
	switch {
	case progressing.reason == "ProgressDeadlineExceeded":
	case paused:
		progressing.set("Unknown", "DeploymentPaused", "Deployment is paused", w.now)
	case progressing.reason == "DeploymentPaused":
		progressing.set("Unknown", "DeploymentResumed", "Deployment is resumed", w.now)
	}
	active, _ := d.activeSets()
	if scaled := slices.ContainsFunc(active, func(s *replicaSet) bool { return s.desired != d.replicas() }); scaled || paused {
		w.scale(d)
		d.deployment = w.count(d)
		if paused {
			return
		}
	}
	if d.recreates() {
		w.recreate(d)
	} else {
		w.roll(d)
	}
	w.judgeProgress(d)
}

// scale spreads a change of replicas over the ReplicaSets in proportion.
func (w *world) scale(d *object) {
	active, total := d.activeSets()
	switch newest := d.newSet(); {
	case len(d.sets) == 0:
		return
	case len(active) == 0:
		d.resize(cmp.Or(newest, &d.sets[len(d.sets)-1]), d.replicas())
		return
	case len(active) == 1:
		d.resize(active[0], d.replicas())
		return
	case newest != nil && newest.replicas == d.replicas() && newest.desired == d.replicas() && w.availableIn(d, newest) == d.replicas():
		d.stopOldSets()
		return
	}
	surge, _ := d.fenceposts()
	left := d.replicas() + surge - total
	if left > 0 {
		slices.Reverse(active)
	}
	slices.SortStableFunc(active, func(a, b *replicaSet) int { return b.replicas - a.replicas })
	for _, set := range active {
		share := int(math.Round(float64(set.replicas*(d.replicas()+surge))/float64(set.most))) - set.replicas
		switch {
		case left > 0:
			share = min(share, left)
		case left < 0:
			share = max(share, left)
		default:
			share = 0
		}
		d.resize(set, set.replicas+share)
		left -= share
	}
	d.resize(active[0], max(active[0].replicas+left, 0))
}

func (o *object) stopOldSets() {
	for i := range o.sets {
		if set := &o.sets[i]; set.hash != o.template.hash {
			o.resize(set, 0)
		}
	}
}

func (w *world) ensureNewSet(d *object) *replicaSet {
	name := d.name + "-" + d.template.hash
	if d.newSet() == nil {
		d.sets = append(d.sets, replicaSet{template: d.template})
		d.deployment.progressing.set("True", "NewReplicaSetCreated", fmt.Sprintf("Created new replica set %q", name), w.now)
	} else if d.deployment.progressing.status == "" {
		d.deployment.progressing.set("True", "FoundNewReplicaSet", fmt.Sprintf("Found new replica set %q", name), w.now)
	}
	return d.newSet()
}

func (w *world) recreate(d *object) {
	d.stopOldSets()
	if !slices.ContainsFunc(w.podsOf(d), func(p livePod) bool { return p.hash != d.template.hash }) {
		d.resize(w.ensureNewSet(d), d.replicas())
	}
}

func (w *world) roll(d *object) {
	newest := w.ensureNewSet(d)
	surge, unavailable := d.fenceposts()
	active, total := d.activeSets()
	if size := min(d.replicas(), newest.replicas+max(d.replicas()+surge-total, 0)); size != newest.replicas {
		d.resize(newest, size)
		return
	}
	old, minAvailable := slices.DeleteFunc(active, func(s *replicaSet) bool { return s == newest }), d.replicas()-unavailable
	mayGo := total - minAvailable - (newest.replicas - w.availableIn(d, newest))
	if mayGo <= 0 {
		return
	}
	for _, set := range old { // Unhealthy pods go first.
		n := min(mayGo, set.replicas-w.availableIn(d, set))
		d.resize(set, set.replicas-n)
		mayGo -= n
	}
	spare := max(countAvailable(w.podsOf(d))-minAvailable, 0)
	for _, set := range old {
		n := min(spare, set.replicas)
		d.resize(set, set.replicas-n)
		spare -= n
	}
}

func (w *world) count(d *object) deploymentStatus {
	s := deploymentStatus{generation: d.generation, isAvailable: d.deployment.isAvailable, progressing: d.deployment.progressing}
	pods := w.podsOf(d)
	s.total, s.available = len(pods), countAvailable(pods)
	for _, p := range pods {
		if p.hash == d.template.hash {
			s.updated++
		}
		if p.ready() {
			s.ready++
		}
	}
	if _, unavailable := d.fenceposts(); s.available >= d.replicas()-unavailable {
		s.isAvailable.set("True", "MinimumReplicasAvailable", "Deployment has minimum availability.", w.now)
	} else {
		s.isAvailable.set("False", "MinimumReplicasUnavailable", "Deployment does not have minimum availability.", w.now)
	}
	return s
}

func (o *object) isComplete(s deploymentStatus) bool {
	return s.updated == o.replicas() && s.total == s.updated && s.available == s.updated
}

func (w *world) judgeProgress(d *object) {
	old, s := d.deployment, w.count(d)
	c, set := &s.progressing, fmt.Sprintf("ReplicaSet %q", d.name+"-"+d.template.hash)
	deadline := instant(ptr.Deref(d.deploymentSpec.ProgressDeadlineSeconds, 600))
	switch finished := c.reason == "NewReplicaSetAvailable"; {
	case finished && s.total == s.updated:
	case d.isComplete(s):
		c.set("True", "NewReplicaSetAvailable", set+" has successfully progressed.", w.now)
	case s.updated > old.updated || s.total-s.updated < old.total-old.updated || s.ready > old.ready || s.available > old.available:
		c.reason = "" // This reason is written again each time.
		c.set("True", "ReplicaSetUpdated", set+" is progressing.", w.now)
	case !finished && w.now > c.updated+deadline:
		c.set("False", "ProgressDeadlineExceeded", set+" has timed out progressing.", w.now)
	}
	if d.deployment = s; c.reason != "NewReplicaSetAvailable" {
		w.wakeAt(c.updated + deadline + 1)
	}
}

// syncReplicaSet also does the kubelet's part, and reports whether it has added or removed a pod.
func (w *world) syncReplicaSet(d *object, set *replicaSet) bool {
	changed := len(set.pods) != set.replicas
	for len(set.pods) < set.replicas {
		set.pods = append(set.pods, pod{uid: w.newUID(), created: w.now})
	}
	for len(set.pods) > set.replicas { // One that is not ready goes first, or else the youngest.
		i := slices.IndexFunc(w.podsOfSet(d, set), func(p livePod) bool { return !p.ready() })
		if i < 0 {
			i = len(set.pods) - 1
		}
		set.pods = slices.Delete(set.pods, i, i+1)
	}
	for i := range set.pods {
		if p := &set.pods[i]; p.started == 0 && w.hasConfigOf(set.template) {
			p.started = w.now + podStart
		}
	}
	return changed
}
