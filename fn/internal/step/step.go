// Package step derives what sets one step of this function apart from another in the same pipeline.
package step

import (
	"strings"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A Name is the name in a step's input. It may be empty.
type Name string

// Key puts the step's name in front of a resource key or an object name.
func (n Name) Key(key string) string {
	if n == "" {
		return key
	}
	return string(n) + "-" + key
}

// Own takes the step's name off a resource key.
func (n Name) Own(key string) kinds.Key { return kinds.KeyIn(string(n), key) }

// WorkloadKey is the resource key of the step's workload.
func (n Name) WorkloadKey() string { return n.Key("workload") }

// ContextKey is the step's key in the pipeline's context.
func (n Name) ContextKey(key string) string { return v1beta1.Group + "/" + n.Key(key) }

// Condition puts the step's name in front of a condition type: web-api gives WebApiWorkloadReady.
func (n Name) Condition(conditionType string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(string(n), "-") {
		if word != "" {
			out.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return out.String() + conditionType
}

// OffKey is the context key that is true while the step is switched off.
func (n Name) OffKey() string { return n.ContextKey("off") }
