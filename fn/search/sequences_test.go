package search_test

import "testing"

// TestSequences plays what a deeper search has found, so that every run of the tests covers it.
func TestSequences(t *testing.T) {
	for _, c := range []struct {
		app  string
		path []event
	}{
		// Edits overtake each other, and Kubernetes keeps the pods of a release in between.
		{"plain", []event{movePort, scale, neverReadyImage, scale}},
		{"routed with rollback", []event{movePort, evict, movePort, neverReadyImage}},
		// An App without a history returns to a spec that it remembers as a former one.
		{"plain", []event{newImage, movePort, movePort}},
		// An edit that leaves the pods alone comes while none is available.
		{"routed", []event{neverReadyImage, movePort, evict, useGateway}},
		{"routed", []event{neverReadyImage, moveRoutePort, evict, useGateway}},
		// The stable pods come back after their canary has been skipped.
		{"canary", []event{newImage, failProbe, waitLong, evict}},
		// An edit that the App never sees, or refuses, ends no rollback.
		{"canary at its gate", []event{abort, restoreAppFirst, revert, revert}},
		{"history with config", []event{refuse, rollback, editConfig}},
		// A held release that was never Ready loses its workload.
		{"history with config", []event{refuse, restoreAppLast, deleteWorkload}},
		// Both copies of the history go at once.
		{"history with config", []event{restoreAppLast, deleteWorkload, deleteLedger}},
	} {
		t.Run(c.app+describe(c.path), func(t *testing.T) {
			r := newRun(appNamed(c.app))
			w := r.begin()
			for _, e := range c.path {
				if !w.play(e) {
					t.Fatalf("%q is not possible", e.name)
				}
			}
			if w.end(); w.oracle.violation != "" {
				t.Errorf("%s\n%s", w.oracle.violation, r.replay(c.path))
			}
		})
	}
}
