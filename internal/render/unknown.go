package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/paths"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// A Gap is something without which the end state is not known.
type Gap struct {
	What string
	// These say whether the pipeline's context, other steps' objects or other objects of the cluster would fill it.
	Context, Objects, Required bool
	// Requirement is true if the Composition itself has to.
	Requirement bool
}

// Explain says what is missing, and names the flags that supply it. It returns "" if nothing is.
func Explain(gaps []Gap, contextFlag string) string {
	var texts []string
	for _, gap := range gaps {
		var fixes []string
		if gap.Context {
			fixes = append(fixes, "give the pipeline's context with "+contextFlag)
		}
		if gap.Objects {
			fixes = append(fixes, "give the other steps' objects, with their status, with --observed")
		}
		if gap.Requirement {
			fixes = append(fixes, "add it to the step's requirements.requiredResources")
		}
		if gap.Required {
			fixes = append(fixes, "give what it reads with --required")
		}
		texts = append(texts, gap.What+": check the spelling, or "+cmp.Or(strings.Join(fixes, ", and "), "set it in the composite"))
	}
	return strings.Join(texts, "; ")
}

// waits returns a gap for each step that has ended up waiting.
func (c *Course) waits() (gaps []Gap) {
	for _, unmet := range c.Unmet {
		if unmet.Reason == v1beta1.ReasonWaitingForValue || unmet.Reason == v1beta1.ReasonWaitingForResource {
			gaps = append(gaps, Gap{
				What:    fmt.Sprintf("%s is still %s", unmet.Type, unmet.Message),
				Context: strings.Contains(unmet.Message, "context"), Objects: strings.Contains(unmet.Message, "resource"),
				Required: strings.Contains(unmet.Message, "required") || strings.Contains(unmet.Message, "namespaceObject"),
			})
		}
	}
	return gaps
}

// blindSpots returns a gap for each step that does without a value which a skipped step may give it.
func (r *Renderer) blindSpots(p pipeline, observed map[string]*manifest.Document) (gaps []Gap) {
	for i, s := range p {
		if !s.isOurs() {
			continue
		}
		earlier := slices.IndexFunc(p[:i], step.mayProvide)
		isForeign := func(key string) bool { return !strings.HasPrefix(key, inputGroup+"/") }
		if earlier >= 0 && !r.hasContext && slices.ContainsFunc(keysRead(readersOf(s.Input), "context"), isForeign) {
			gaps = append(gaps, Gap{What: fmt.Sprintf("step %q reads the context, which the skipped step %q may write", s.Name, p[earlier].Name), Context: true})
		}
		for _, key := range keysRead(readersOf(s.Input), "resources") {
			if key == "" && !hasForeign(observed) && slices.ContainsFunc(p, step.mayProvide) {
				gaps = append(gaps, Gap{What: fmt.Sprintf("step %q reads all resources, to which a skipped step may add", s.Name), Objects: true})
			}
			if key != "" && observed[key] == nil && !p.isOurKey(key) && slices.ContainsFunc(p, step.mayProvide) {
				gaps = append(gaps, Gap{What: fmt.Sprintf("step %q reads the resource %q, which a skipped step may compose", s.Name, key), Objects: true})
			}
		}
	}
	return gaps
}

// hasForeign reports whether another function's object is among the observed ones.
func hasForeign(observed map[string]*manifest.Document) bool {
	for _, d := range observed {
		if _, _, ours := kinds.KeyOf(d.GetAnnotations()); !ours {
			return true
		}
	}
	return false
}

// mayProvide is true of a skipped step, unless it is known to compose nothing and to leave the context alone.
func (s step) mayProvide() bool {
	return !s.isOurs() && !strings.HasSuffix(s.FunctionRef.Name, "function-auto-ready")
}

// isOurKey reports whether one of the Workload steps could have a resource key.
func (p pipeline) isOurKey(key string) bool {
	return slices.ContainsFunc(p, func(s step) bool {
		own := kinds.KeyIn(s.inputText("name"), key)
		return s.isOurs() && own.IsKnown()
	})
}

// keysRead returns the keys of a variable that the readers name. "" stands for any.
func keysRead(readers []reader, variable string) (keys []string) {
	for _, r := range readers {
		for _, expression := range r.expressions {
			keys = append(keys, selectedKeys(expression, variable)...)
		}
		switch from := paths.Split(r.from); {
		case r.source == v1beta1.SourceResource && variable == "resources":
			keys = append(keys, r.resource)
		case r.source == v1beta1.SourceContext && variable == "context" && len(from) > 0:
			keys = append(keys, from[0])
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func itemsOf(list *structpb.Value) []*structpb.Value { return list.GetListValue().GetValues() }
