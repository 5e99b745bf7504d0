package render

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/ledger"
)

// noTime stands in for the clock where the files record no time.
var noTime = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// pastTimes are the fields of metadata and status that say when something has happened, and never when it will.
var pastTimes = []string{
	"creationTimestamp", "time", "lastTransitionTime", "lastUpdateTime", "startTime", "completionTime", "startedAt", "finishedAt",
}

// latestTime is the nearest that the files come to the moment at which they were saved. Unlike the clock, it is the same in every run.
func (s sources) latestTime() time.Time {
	times := []time.Time{noTime}
	for _, d := range slices.Concat(s.inputs, s.observed, s.required) {
		times = slices.Concat(times, timesIn(d.Object["metadata"]), timesIn(d.Object["status"]))
		for _, l := range ledger.OfSteps([]*unstructured.Unstructured{&d.Unstructured}) {
			times = append(times, l.Latest().Time, l.CanaryEnded)
			for _, clock := range l.Clocks {
				times = append(times, clock.Since)
			}
			if l.Canary != nil {
				times = append(times, l.Canary.Since)
			}
		}
		times = []time.Time{slices.MaxFunc(times, time.Time.Compare)}
	}
	return times[0].UTC()
}

func timesIn(value any) (times []time.Time) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			times = append(times, timesIn(item)...)
		}
	case map[string]any:
		for name, child := range v {
			text, _ := child.(string)
			if t, err := time.Parse(time.RFC3339, text); err == nil && slices.Contains(pastTimes, name) {
				times = append(times, t)
			}
			times = append(times, timesIn(child)...)
		}
	}
	return times
}
