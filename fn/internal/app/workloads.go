package app

import (
	"fmt"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// placeWorkloads adds the App's workload and its processes. Scaling and restart also apply to those whose pods must otherwise stay as they are.
func (c *composer) placeWorkloads() {
	marks := c.updateMarks()
	if c.running == nil {
		for key := range c.s.objects {
			if key == c.s.in.Step.WorkloadKey() || c.s.isProcess(key) {
				c.stay(key, "the running release cannot be built again", c.s.wanted, marks)
			}
		}
		return
	}
	for _, o := range c.running.Workloads() {
		if why := c.mustStay(o); why != "" {
			c.stay(o.Key, why, c.running, marks)
		} else {
			c.applyWorkload(o, marks)
		}
	}
}

func (c *composer) applyWorkload(o *build.Object, marks ledger.Marks) {
	existing := c.s.cluster.siteOf(o).live
	body := store.WithSpecHash(store.WithMarks(o.Body, marks), c.running.record.Hashes[o.Key], marks, o.Replicas)
	it := c.apply(o, live.WithReplicas(body, existing, o.Replicas, o.Autoscaling))
	if it == nil {
		return
	}
	if first := live.BeforeStrategyChange(it.body, c.s.objects[o.Key]); first != nil {
		*it = item{body: first, kept: "its rollout strategy changes first"}
		c.blocker = &reasons.Finding{Reason: v1beta1.ReasonChangingStrategy, Text: o.String() + ": its rollout strategy is being changed"}
	}
}

// stay keeps a workload's pod template as it is, but applies the replicas of a version that has this workload.
func (c *composer) stay(key, why string, scaling *version, marks ledger.Marks) {
	it := c.keep(key, why)
	if it == nil {
		return
	}
	it.body = store.WithMarks(it.body, marks)
	if scaling != nil && scaling.Find(key) != nil {
		o := scaling.Find(key)
		it.body = live.WithReplicas(it.body, c.s.objects[key], o.Replicas, o.Autoscaling)
	}
	it.upToDate = live.IsUpToDate(c.s.objects[key], it.body)
}

// updateMarks notes reloads and restarts in the plan's ledger.
func (c *composer) updateMarks() ledger.Marks {
	marks := &c.plan.Ledger.Marks
	text := c.s.memory.restart[ledger.Restart]
	if command, ok := ledger.ParseCommand(text); ok && command.Release == 0 {
		marks.Restarted = release.RestartMark(text)
	}
	if c.running != nil {
		store.Reload(marks, c.reloadSources(), c.s.cluster.siteOf(c.running.Workload()).live == nil)
	}
	return *marks
}

// reloadSources returns the objects in reloadOn by Kind/name, with nil for a missing one.
func (c *composer) reloadSources() map[string]*structpb.Struct {
	spec := c.running.Spec
	if len(spec.ReloadOn) == 0 || spec.Kind() == v1beta1.KindCronJob && len(spec.Processes) == 0 { // Each of its runs reads them anew.
		return nil
	}
	if !ptr.Deref(c.s.in.AllowReloadOn, true) {
		c.note(v1beta1.ReasonReloadDisabled, []string{"reloadOn has no effect, since the Composition sets allowReloadOn: false"})
		return nil
	}
	sources := map[string]*structpb.Struct{}
	for _, source := range spec.ReloadOn {
		obj := c.s.cluster.get("v1", source.Kind, source.Name)
		if sources[source.Kind+"/"+source.Name] = obj; obj == nil {
			c.warnings = append(c.warnings, reasons.Finding{
				Reason: v1beta1.ReasonReloadSourceMissing,
				Text:   fmt.Sprintf("reloadOn names %s %s, which does not exist: create it, or correct the name", source.Kind, source.Name),
			})
		}
	}
	return sources
}

// numberOf is the release that a workload carries once the response is applied, or "" if that is not known.
func (c *composer) numberOf(key string) string {
	number := c.plan.Ledger.Running
	if c.items[key].kept != "" {
		number = c.s.memory.carriedBy(c.s.objects[key])
	}
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}
