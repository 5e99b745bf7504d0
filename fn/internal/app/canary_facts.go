package app

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// annotationSpecID holds the ID of the release on a canary's Deployment. Its number could be given again if the ledger was not stored.
const annotationSpecID = v1beta1.Group + "/spec-id"

func (s *snapshot) isCanary(key string) bool { return s.own(key).IsCanary() }

func (s *snapshot) hasCanaryObjects() bool {
	for key := range s.objects {
		if s.isCanary(key) {
			return true
		}
	}
	return false
}

// canaryVersion returns the version that a ledger's canary runs, or nil if it has none or that cannot be built.
func (s *observer) canaryVersion(l *ledger.Ledger) *version {
	if l == nil || l.Canary == nil {
		return nil
	}
	v, r := s.wanted, l.Find(l.Canary.Release)
	if v == nil || r == nil || !v.hasID(r.ID) {
		v = s.earlier(r, asServed)
	}
	if v == nil || v.Canary == nil {
		return nil
	}
	return v
}

func wantedCanary(v *version) *release.WantedCanary {
	if v.Canary == nil {
		return nil
	}
	spec := v.rollout().Canary
	header := ptr.Deref(spec.Header, v1beta1.CanaryHeader{})
	wanted := &release.WantedCanary{
		HeaderName: header.Name, HeaderValue: header.Value, Routed: v.Canary.Routed, Watch: spec.Watch, Checks: map[string]release.WantedCheck{},
		DrainSeconds: int(ptr.Deref(spec.DrainSeconds, release.DefaultDrainSeconds)),
	}
	for _, own := range spec.Steps {
		pause, _ := time.ParseDuration(own.Pause) // None is 0.
		wanted.Steps = append(wanted.Steps, release.Step{Weight: int(own.Weight), Pause: pause, Checks: own.Checks, Manual: own.Manual})
	}
	for _, own := range spec.Checks {
		wanted.Checks[own.Name] = release.WantedCheck{IsQuery: own.Prometheus != nil, Interval: own.Period(), FailureLimit: int(own.FailureLimit)}
	}
	return wanted
}

func observeCanary(c *call.Call, s *observer) (f release.CanaryFacts) {
	if !s.memory.inUse {
		return f
	}
	v := s.canaryVersion(s.memory.ledger)
	f.Deadline, f.Throttled = health.Deadline(s.workload), health.Throttled(c)
	if scaling := cmp.Or(s.wanted, v); scaling != nil {
		f.Autoscaling, f.Deadline = scaling.Spec.Autoscaling, health.Deadline(scaling.Workload().Body)
	}
	if p := s.in.Policy; p != nil && !slices.Contains(p.WarnOnly, v1beta1.RuleMaxReplicas) {
		f.MaxPods = ptr.Deref(p.MaxReplicas, 0)
	}
	if v != nil {
		f.Spec = wantedCanary(v)
		f.LacksService = slices.ContainsFunc(v.Canary.Services, func(o *build.Object) bool { return !exists(s.objects[o.Key]) })
		for _, check := range v.Canary.Checks {
			if hasVanished(c, v.Canary.Attempt(release.CheckRun{Name: check.Entry, Attempt: release.AttemptOf(s.memory.ledger.Canary)}, v.record.Release)) {
				f.Vanished = append(f.Vanished, check.Entry)
			}
		}
	}
	if v != nil && !s.memory.ledger.Canary.Withdrawn() {
		f.Unshareable, f.Uncovered = s.whyUnshareable(v.Canary), s.whyUncovered()
	} else if s.wanted != nil && s.wanted.Canary != nil && s.memory.carriedPods != s.wanted.record.Workload { // It may start in this call.
		f.Unshareable = s.whyUnshareable(s.wanted.Canary)
	}
	for _, key := range slices.Sorted(maps.Keys(s.objects)) {
		obj := s.objects[key]
		if created := wire.Time(obj, "metadata", "creationTimestamp"); kinds.Of(obj) == kinds.Service && created.After(f.NewestService) {
			f.NewestService = created
		}
		switch {
		case kinds.Of(obj) == kinds.HTTPRoute:
			if route := observeRoute(obj); route.Split != (ledger.Split{}) || !servesOnlyProcesses(obj, s.service) {
				f.Routes = append(f.Routes, route)
			}
		case !s.isCanary(key) || !exists(obj):
		case kinds.Of(obj) == kinds.Job:
			f.Checks = append(f.Checks, observeCheck(c, s, key))
		case kinds.Of(obj) == kinds.Deployment:
			observeCanaryPods(c, s, key, &f)
			fallthrough
		default:
			f.Exists = true
		}
	}
	return f
}

func exists(obj *structpb.Struct) bool { return obj != nil && !wire.Deleting(obj) }

func observeRoute(obj *structpb.Struct) release.Route {
	route := release.Route{Split: live.SplitOf(obj), Seen: health.RouteSeen(obj), Unresolved: health.RouteUnresolved(obj)}
	if why := health.HTTPRouteNotReady(obj); why != "" {
		route.Refusal = live.Describe(obj) + ": " + why
	} else if !live.AcceptedBy(obj, live.Gateway(obj)) {
		route.Silence = live.Describe(obj) + ": " + notAcceptedYet(obj)
	}
	return route
}

func observeCanaryPods(c *call.Call, s *observer, key string, f *release.CanaryFacts) {
	obj := s.objects[key]
	f.Pods = s.readWorkload(c, key)
	f.Pods.ID, f.Shared = wire.Annotation(obj, annotationSpecID), wire.Annotation(obj, annotationShared) != ""
	l := s.memory.ledger
	if l == nil || l.Canary == nil || l.Canary.Withdrawn() {
		return
	}
	subject := s.podsOf(c, key, obj)
	if subject.PreviousReason == v1beta1.ReasonCanaryProgressing {
		subject.PreviousReason = v1beta1.ReasonRollingOut
	}
	// Pods that start are not read until they stand still, since each of their changes would count towards the circuit breaker.
	hasLostPods := l.Canary.Stage != ledger.StageStarting || f.Pods.Available == 0 && f.Pods.WasComplete
	subject.Troubled = hasLostPods
	f.Trouble = diagnose(c, subject, f.Pods)
	if f.Trouble != nil || !f.Pods.Complete && hasLostPods {
		relapse, canTell := health.Relapse(c, subject)
		f.Relapse, f.PodsUnread = relapse, !canTell
	}
	if f.Trouble != nil {
		f.ShouldAbort, f.Pods.Complete = reasons.Of(f.Trouble.Reason).Crash, false
	}
}

// canaryStatus returns nil unless the ledger has a canary.
func canaryStatus(l *ledger.Ledger) *v1beta1.CanaryStatus {
	c := l.Canary
	if c == nil || c.Release == 0 {
		return nil
	}
	status := &v1beta1.CanaryStatus{
		Release: int64(c.Release), Step: int32(min(c.Step, c.Steps)), Steps: int32(c.Steps),
		Weight: int32(c.Target), Share: int32(c.Share), State: string(c.Stage),
	}
	status.Summary = fmt.Sprintf("%d/%d,%d%%", status.Step, status.Steps, status.Share)
	switch {
	case c.Withdrawn():
		status.Weight, status.Summary = 0, "ending"
	case c.Step > c.Steps || c.Stage == ledger.StagePromoting:
		status.State, status.Summary = string(ledger.StagePromoting), "promoting"
	}
	for name, result := range c.Results() {
		if status.Checks == nil {
			status.Checks = map[string]string{}
		}
		status.Checks[name] = string(result)
	}
	return status
}
