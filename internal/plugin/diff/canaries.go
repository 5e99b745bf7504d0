package diff

import (
	"slices"

	"github.com/function-workload/function-workload/internal/render"
)

// compareCanaries sets the canaries that run with the edit against those that run without it.
func (ch *change) compareCanaries(before, after []render.Canary) {
	known := func(c render.Canary) bool {
		return slices.ContainsFunc(before, func(old render.Canary) bool { return old.Step == c.Step && old.Release == c.Release && old.ID == c.ID })
	}
	for i, c := range after {
		sameStep := func(other render.Canary) bool { return other.Step == c.Step }
		where := inStep(c.Step)
		promotedWithout := slices.ContainsFunc(before, func(old render.Canary) bool { return sameStep(old) && old.UnderWay && old.Promoted })
		switch {
		case !c.UnderWay && !known(c) && slices.ContainsFunc(after[:i], func(old render.Canary) bool { return sameStep(old) && !old.Promoted }):
			ch.StartsCanary = true
			ch.effect("restarts the canary%s from its first step: %s", where, c.Course())
		case !c.UnderWay && !known(c):
			ch.StartsCanary = true
			ch.effect("starts a canary%s: %s", where, c.Course())
		case c.Promoted:
			ch.note("the canary of release %d%s goes on, and is taken to be promoted", c.Release, where)
		case promotedWithout && !slices.ContainsFunc(after[i+1:], sameStep):
			ch.effect("stops the canary of release %d%s", c.Release, where)
		}
	}
}
