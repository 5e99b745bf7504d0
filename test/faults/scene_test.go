package faults

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/function-workload/function-workload/test/harness"
)

const oldImage, newImage = "nginx:1.25", "nginx:1.26"

// A scene is two Apps under steady requests: a bystander that nobody edits, and "web", which the test does.
type scene struct {
	*harness.Namespace
	t       *testing.T
	system  *harness.Namespace
	traffic []*harness.Traffic
	before  map[string][]string
}

func newScene(t *testing.T) *scene {
	t.Helper()
	// Only a cluster that offers its API server for restarts is ours to break.
	harness.Env(t, "E2E_RESTART_API_SERVER")
	s := &scene{Namespace: harness.New(t), t: t, system: harness.System(t)}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(s.system.Describe())
		}
	})
	apps := []string{"bystander", "web"}
	for _, app := range apps {
		s.ApplyApp(app, "image: "+oldImage+", port: 80, "+harness.Graceful)
	}
	for _, app := range apps {
		s.WaitReady("app", app)
		s.traffic = append(s.traffic, s.StartTraffic("http://"+app))
	}
	s.before = s.survivors()
	return s
}

// survivors identifies what no fault may replace or restart.
func (s *scene) survivors() map[string][]string {
	s.t.Helper()
	state := map[string][]string{
		"bystander's pods":       s.PodUIDs(harness.Selector("bystander")),
		"bystander's generation": {s.Get("deployment", "bystander").Field(".metadata.generation")},
	}
	for _, kind := range []string{"deployment", "service"} {
		for _, app := range []string{"bystander", "web"} {
			state[kind] = append(state[kind], string(s.Get(kind, app).GetUID()))
		}
	}
	return state
}

// edit asks for a new image of web.
func (s *scene) edit(image string) {
	s.t.Helper()
	s.Patch("app", "web", "spec: {image: "+image+"}")
}

// waitLanded waits until web serves the image, and logs how long that took.
func (s *scene) waitLanded(image string) {
	s.t.Helper()
	start := time.Now()
	s.WaitField("deployment", "web", ".spec.template.spec.containers[0].image", image)
	applied := time.Since(start)
	if got := s.WaitReady("app", "web").Field(".status.image"); got != image {
		s.t.Errorf("web is Ready with %s, want %s", got, image)
	}
	s.t.Logf("%s was applied after %.0f s, and Ready after %.0f s", image, applied.Seconds(), time.Since(start).Seconds())
}

// requireUnharmed checks that the fault cost no request, no object and no pod of the bystander.
func (s *scene) requireUnharmed() {
	s.t.Helper()
	// Whatever the recovered function makes of the bystander must have been applied before we look.
	s.Patch("service", "bystander", "metadata: {annotations: {workload.fn.crossplane.io/step: null}}")
	s.WaitField("service", "bystander", `.metadata.annotations.workload\.fn\.crossplane\.io/step`, "workload")
	s.WaitReady("app", "bystander")
	if diff := cmp.Diff(s.before, s.survivors()); diff != "" {
		s.t.Errorf("the fault replaced or restarted something: -before, +after:\n%s", diff)
	}
	for _, traffic := range s.traffic {
		traffic.RequireNoFailures()
	}
}
