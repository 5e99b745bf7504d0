package app

import (
	"strings"

	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/kinds"
)

// processOf returns the key of the process that an observed object goes with, or "".
func (s *snapshot) processOf(key string) string {
	switch kinds.Of(s.objects[key]) {
	case kinds.Autoscaler, kinds.DisruptionBudget, kinds.NetworkPolicy, kinds.PodMonitor:
		if _, entry, ok := strings.Cut(strings.TrimPrefix(key, s.in.Step.Key("")), "-process-"); ok {
			return s.in.Step.Key("process-" + entry)
		}
	}
	return ""
}

// protectProcesses leaves the old pods of a process what they run with, since the new release may never replace them.
func (c *composer) protectProcesses() {
	for key, observed := range c.s.objects {
		processKey := c.s.processOf(key)
		process, it := c.items[processKey], c.items[key]
		switch {
		case process == nil:
		case it == nil && c.running != nil && c.running.Find(processKey) == nil:
			c.keep(key, "its process still runs")
		case it != nil && it.kept == "" && kinds.Of(observed) == kinds.NetworkPolicy && c.hasOldPods(processKey):
			it.body = live.WithOldRules(it.body, observed)
		}
	}
}

func (c *composer) hasOldPods(key string) bool {
	observed := c.s.objects[key]
	if _, available := health.Size(observed); available == 0 {
		return false
	}
	it := c.items[key]
	return it.kept != "" || !it.upToDate || !health.Progress(kinds.Deployment.Name, observed, c.s.facts.Now).OldPodsGone
}
