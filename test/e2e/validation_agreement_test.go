package e2e

import (
	"encoding/json"
	"errors"
	"flag"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
	packages "github.com/function-workload/function-workload/package"
	"github.com/function-workload/function-workload/test/harness"
)

var (
	specCount = flag.Int("specs", 400, "how many specs TestValidationAgreesWithTheAPIServer generates")
	specSeed  = flag.Uint64("specs-seed", 1, "the seed of those specs")
)

// refusedOnPurpose has the reasons for refusing what the API server accepts, each with the messages that it explains.
var refusedOnPurpose = map[string]string{
	"the setting would have no effect": `has no such setting|go together|replicas or autoscaling|subPath needs it|are for files|set create: true|` +
		`a Service needs a port|an existing claim takes only|set size or existingClaim|service\.\w+: Unsupported|` +
		`\.(skipVolumes|skipEnv|after)\[\d+\]: |processes\[\d+\]\..*the pod has no such volume`,
	"the Service would select none of the App's pods": `[sS]ervices?(\[\d+\])?\.selector\[`,
	"the pods could never run":                        `must be a key of data|white space|existingClaim: Invalid|activeDeadlineSeconds: Invalid value: 0`,
	"no Gateway or budget should have such a name":    `gateway\.name: Invalid|disruptionBudget\.name: Invalid`,
	"the field is our own, and has its own form": `(config|storage|secrets|jobs|cronJobs|processes|extraServices)\[\d+\]\.name: |(pathType|when): Unsupported|` +
		`spec\.selectorLabels: (Invalid value: 0|Required)|secrets\[\d+\]\.generate|storage\[\d+\]\.accessModes\[\d+\]: Unsupported`,
	"Kubernetes would take a negative grace period as one second": `\]\.terminationGracePeriodSeconds: Invalid value: -`,
	"the XRD wants an empty text left out":                        `(Invalid|Unsupported) value: ""`,
	"Kubernetes' own schema marks the field as required":          `(seconds|rules|preference|value): Required value$`,
	"a dry run does not check the range of a node port":           `nodePort: Invalid`,
	"the test cluster's PodMonitor CRD checks few values":         `spec\.monitoring\.`,
}

// leftToTheServer has the reasons for accepting what this API server refuses, each with its messages.
var leftToTheServer = map[string]string{
	"older clusters, and existing workloads, accept it": `nodeSelectorTerms.*values\[\d+\]: Invalid value`,
	"it depends on the cluster's settings":              `minReplicas: Invalid value: 0|valid ports is|not configured on this cluster`,
}

func TestValidationAgreesWithTheAPIServer(t *testing.T) {
	t.Parallel()
	server := &dryRunner{ns: harness.New(t), answers: map[string]error{}}
	server.ns.InstallCRD(harness.HTTPRoutes)
	server.ns.InstallCRD(harness.PodMonitors)
	renderer, err := render.New(packages.Shipped, time.Now())
	if err != nil {
		t.Fatal(err)
	}

	maker := newSpecMaker(t, *specSeed)
	specs := maker.specs(*specCount)
	tally, older := map[string]int{}, harness.KubernetesBefore(t, "1.34")
	for i, objects := range uncheckedObjects(t, specs) {
		ours, theirs := renderSpec(t, renderer, specs[i]), server.check(t, objects)
		outcome, explained := compareVerdicts(ours, theirs, objects != nil)
		if difference := olderServersDiffer(specs[i], ours, theirs); older && !explained && difference != "" {
			outcome, explained = difference, true
		}
		tally[outcome]++
		if !explained || i < len(maker.parts) && ours != nil {
			t.Errorf("%s: %s\nrender: %v\nAPI server: %v", outcome, compactJSON(t, specs[i]), ours, theirs)
		}
	}
	t.Logf("%d specs:", len(specs))
	for _, outcome := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%6d %s", tally[outcome], outcome)
	}
	if tally["both refuse"] < len(specs)/10 || tally["both accept"] < len(specs)/10 {
		t.Error("the specs are too one-sided to show agreement")
	}
}

func compareVerdicts(ours, theirs error, built bool) (outcome string, explained bool) {
	explain := func(verdict string, reasons map[string]string, err error) (string, bool) {
		for _, reason := range slices.Sorted(maps.Keys(reasons)) {
			if regexp.MustCompile(reasons[reason]).MatchString(err.Error()) {
				return verdict + ": " + reason, true
			}
		}
		return verdict + ", for no stated reason", false
	}
	switch {
	case !built:
		return "describes no objects, as with an unknown field or a route to no Service", ours != nil
	case ours == nil && theirs == nil:
		return "both accept", true
	case ours != nil && theirs != nil:
		return "both refuse", true
	case ours != nil:
		return explain("only we refuse", refusedOnPurpose, ours)
	default:
		return explain("only the API server refuses", leftToTheServer, theirs)
	}
}

// olderServersDiffer says why an API server before 1.34, whose rules we follow, gives another verdict, or returns "".
func olderServersDiffer(spec map[string]any, ours, theirs error) string {
	switch {
	case ours != nil && theirs == nil && spec["workload"] == "StatefulSet":
		return "only we refuse: this server checks a StatefulSet's pods, claims and serviceName only as it creates the pods"
	case ours == nil && theirs != nil && strings.Contains(theirs.Error(), "a valid environment variable name"):
		return "only the API server refuses: newer ones allow more characters in a variable's name"
	}
	return ""
}

func compactJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func renderSpec(t *testing.T, renderer *render.Renderer, spec map[string]any) error {
	t.Helper()
	app := `{"apiVersion": "workload.fn.crossplane.io/v1beta1", "kind": "App", "metadata": {"name": "web"}, "spec": ` + compactJSON(t, spec) + "}"
	docs, err := manifest.Parse("app", []byte(app))
	if err != nil {
		t.Fatal(err)
	}
	_, err = renderer.Compose(docs[0])
	return err
}

// uncheckedObjects returns what each spec would compose if nothing were validated.
func uncheckedObjects(t *testing.T, specs []map[string]any) (objects [][]map[string]any) {
	t.Helper()
	out, err := harness.Run(compactJSON(t, specs), "go", "run", "./fn/internal/unchecked")
	if err == nil {
		err = json.Unmarshal([]byte(out), &objects)
	}
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

// A dryRunner applies objects as Crossplane does, on the server's side. It asks about each object once.
type dryRunner struct {
	ns      *harness.Namespace
	answers map[string]error
}

func (d *dryRunner) check(t *testing.T, objects []map[string]any) (refusal error) {
	t.Helper()
	for _, object := range slices.Concat(objects, statefulSetPods(objects)) {
		text := "---\n" + compactJSON(t, object)
		if _, asked := d.answers[text]; !asked {
			harness.Eventually(t, func() error {
				d.answers[text] = d.ns.DryRun(text)
				return unanswered(d.answers[text])
			})
		}
		refusal = errors.Join(refusal, d.answers[text])
	}
	return refusal
}

// unanswered returns an error that says nothing about the object.
func unanswered(err error) error {
	if network := new(url.Error); errors.As(err, &network) || apierrors.IsTimeout(err) || apierrors.IsTooManyRequests(err) {
		return err
	}
	return nil
}

// statefulSetPods stands in for the controller, which puts a StatefulSet's name into a label of its pods.
func statefulSetPods(objects []map[string]any) (pods []map[string]any) {
	for _, object := range objects {
		if set := (unstructured.Unstructured{Object: object}); set.GetKind() == "StatefulSet" {
			pods = append(pods, map[string]any{
				"apiVersion": "v1", "kind": "Pod",
				"metadata": map[string]any{"name": "pod", "labels": map[string]any{"controller-revision-hash": set.GetName() + "-" + strings.Repeat("b", 10)}},
				"spec":     map[string]any{"containers": []any{map[string]any{"name": "app", "image": "a"}}},
			})
		}
	}
	return pods
}
