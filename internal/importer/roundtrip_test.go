package importer

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

var shipped = sync.OnceValues(func() (*render.Renderer, error) { return render.New(os.DirFS("../../package"), time.Now()) })

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func parse(t tester, stream string) []*manifest.Document {
	t.Helper()
	docs, err := manifest.Parse("f", []byte(stream))
	must(t, err)
	return docs
}

// imported returns what import prints on standard output and on standard error.
func imported(t tester, docs []*manifest.Document) (stream, report string) {
	t.Helper()
	renderer, err := shipped()
	must(t, err)
	var stdout, stderr bytes.Buffer
	must(t, importAll(docs, renderer, &stdout, &stderr))
	return stdout.String(), stderr.String()
}

// roundTrip checks that import and render give back every object, and returns those that are in no App.
func roundTrip(t tester, docs []*manifest.Document) (passed []manifest.ID, report string) {
	t.Helper()
	stream, report := imported(t, docs)
	renderer, _ := shipped()
	back := map[manifest.ID]*unstructured.Unstructured{}
	for _, d := range parse(t, stream) {
		objects := []*unstructured.Unstructured{&d.Unstructured}
		if d.GetKind() == "App" {
			result, err := renderer.Compose(d)
			must(t, err)
			objects = result.Objects
		} else {
			passed = append(passed, d.ID())
		}
		for _, u := range objects {
			back[manifest.IDOf(u)] = u
		}
	}
	for _, d := range docs {
		got := back[d.ID()]
		delete(back, d.ID())
		var want, have any = d.Object, got
		switch {
		case got == nil:
		case slices.Contains(passed, d.ID()):
			have = got.Object
		default:
			if _, set := child(d.Object, "spec")["replicas"]; !set { // A new workload has to start at some size.
				delete(child(got.Object, "spec"), "replicas")
			}
			want, have = stored(t, &d.Unstructured), stored(t, got)
		}
		if diff := gocmp.Diff(want, have); diff != "" {
			t.Errorf("%s: -input, +rendered:\n%s", d, diff)
		}
	}
	for id, u := range back {
		forJobs := len(child(u.Object, "spec", "podSelector", "matchLabels")) == 1 && IsJobsPolicy(u)
		if forJobs && strings.Contains(report, "it adds "+id.String()) {
			continue
		}
		t.Errorf("%s is rendered, but was not in the input", id)
	}
	return passed, report
}

// stored is an object as the API server would hold it. It shares none of
// import's own comparison, and knows only the defaults that an App spells out.
func stored(t tester, u *unstructured.Unstructured) fields {
	t.Helper()
	u = u.DeepCopy()
	u.SetOwnerReferences(nil)
	for _, name := range []string{"labels", "annotations"} {
		entries := child(u.Object, "metadata", name)
		maps.DeleteFunc(entries, func(key string, _ any) bool { return strings.Contains(key, "crossplane.io/") })
		put(child(u.Object, "metadata"), name, entries)
	}
	object, k := u.Object, kinds.Find(manifest.IDOf(u).GroupKind)
	if value := manifest.NewTyped(manifest.IDOf(u).GroupKind); value != nil {
		must(t, manifest.DecodeStrict(object, value))
		var err error
		object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(value)
		must(t, err)
	}
	spec := child(object, "spec")
	ports := children(spec, "ports")
	for _, port := range ports {
		if port["targetPort"] == int64(0) {
			port["targetPort"] = port["port"]
		}
	}
	for _, container := range children(child(child(object, k.Template...), "spec"), "containers") {
		ports = append(ports, children(container, "ports")...)
	}
	for _, port := range ports {
		port["protocol"] = cmp.Or(text(port, "protocol"), "TCP")
	}
	return tidy(object).(fields)
}

// TestApplications takes each folder in IMPORT_APPLICATIONS, or else in testdata/applications, as one application.
func TestApplications(t *testing.T) {
	root := cmp.Or(os.Getenv("IMPORT_APPLICATIONS"), "testdata/applications")
	folders, err := os.ReadDir(root)
	if err != nil || len(folders) == 0 {
		t.Fatalf("cannot find an application in %s: %v", root, err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			docs, err := manifest.ReadSome([]string{filepath.Join(root, folder.Name())}, nil)
			must(t, err)
			passed, report := roundTrip(t, docs)
			for _, id := range passed {
				if kinds.Find(id.GroupKind).IsWorkload() || id.GroupKind == autoscaler {
					t.Errorf("%s is in no App:\n%s", id, report)
				}
			}
			t.Logf("%d objects, %d of them in Apps", len(docs), len(docs)-len(passed))
		})
	}
}
