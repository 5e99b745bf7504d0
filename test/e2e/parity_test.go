package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/test/harness"
)

const resourceKey = "crossplane.io/composition-resource-name"

// Our render counts the CRDs of optional kinds as installed. Crossplane's must be shown them.
const optionalCRD = `
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %s}
spec: {versions: [{name: v1, served: true, storage: true}]}
status: {conditions: [{type: Established, status: "True"}]}
`

// TestCrossplaneRendersTheSame runs each example through Crossplane's own reconciler and through our render.
func TestCrossplaneRendersTheSame(t *testing.T) {
	t.Parallel()
	functions := serveLocally(t)
	shipped := readAll(t, "package/apis/*.yaml", "package/starters/*.yaml")
	folders, _ := filepath.Glob(harness.Path("example/*"))
	compared := 0
	for _, folder := range folders {
		e := readExample(t, "example/"+filepath.Base(folder))
		for _, input := range e.inputs {
			t.Run(filepath.Base(folder)+"/"+input.GetKind()+"/"+input.GetName(), func(t *testing.T) {
				if e.compare(t, input, slices.Concat(e.files["composition.yaml"], e.files["xrd.yaml"], shipped), functions) {
					compared++
				}
			})
		}
	}
	t.Logf("compared %d composites, claims and Operations", compared)
	if compared == 0 {
		t.Error("no example was compared")
	}
}

// serveLocally starts the function for the Development runtime, and returns the file that points to it.
func serveLocally(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	_ = listener.Close()
	server := exec.CommandContext(t.Context(), cliPath(t), "--insecure", "--address", address, "--metrics-address", "")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	return tempFile(t, fmt.Sprintf(`
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-workload
  annotations:
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: %s
spec: {package: function-workload}`, address))
}

var exampleFlags = map[string]string{
	"composition.yaml": "--composition", "xrd.yaml": "--composition",
	"observed.yaml": "--observed", "required.yaml": "--required", "context.yaml": "--context",
}

type exampleFolder struct {
	inputs []*harness.Object
	files  map[string][]*harness.Object // Those behind flags.
	flags  []string
}

func readExample(t *testing.T, folder string) *exampleFolder {
	t.Helper()
	e := &exampleFolder{files: map[string][]*harness.Object{}}
	paths, _ := filepath.Glob(harness.Path(folder + "/*.yaml"))
	for _, path := range paths {
		switch name := filepath.Base(path); {
		case exampleFlags[name] != "":
			e.files[name] = readAll(t, folder+"/"+name)
			e.flags = append(e.flags, exampleFlags[name]+"="+folder+"/"+name)
		case name != "functions.yaml":
			e.inputs = append(e.inputs, readAll(t, folder+"/"+name)...)
		}
	}
	return e
}

// compare reports whether the input is one that both can render.
func (e *exampleFolder) compare(t *testing.T, input *harness.Object, known []*harness.Object, functions string) bool {
	t.Helper()
	isOperation := strings.HasPrefix(input.GetAPIVersion(), "ops.crossplane.io/")
	xrd := firstOf(known, func(o *harness.Object) bool {
		return o.Field(".spec.group") == input.GroupVersionKind().Group &&
			(o.Field(".spec.names.kind") == input.GetKind() || o.Field(".spec.claimNames.kind") == input.GetKind())
	})
	composition := firstOf(known, func(o *harness.Object) bool {
		kind := input.GetKind()
		if xrd != nil {
			kind = xrd.Field(".spec.names.kind")
		}
		return o.Field(".spec.compositeTypeRef.apiVersion") == input.GetAPIVersion() && o.Field(".spec.compositeTypeRef.kind") == kind
	})
	if !isOperation && (composition == nil || usesOtherFunctions(composition)) {
		return false
	}

	stream := streamOf(t, input)
	render := func(flags ...string) []*harness.Object {
		out, _ := runCLI(t, stream, slices.Concat([]string{"render", "-", "--xr"}, e.flags, flags)...)
		return objectsIn(t, out)
	}
	ours := render()
	args := []string{"operation", "render", tempFile(t, streamOf(t, input)), functions}
	if input.GetKind() == "WatchOperation" {
		args = append(args, "--watched-resource", tempFile(t, streamOf(t, e.files["required.yaml"][0])))
	}
	if !isOperation {
		if input.GetKind() != ours[0].GetKind() { // Crossplane renders no claims, so it gets the claim's composite.
			input = &harness.Object{Unstructured: *ours[0].DeepCopy()}
			delete(input.Object, "status")
		}
		args = append([]string{"render", tempFile(t, streamOf(t, input)), tempFile(t, streamOf(t, composition)), functions}, e.crossplaneFlags(t, xrd)...)
	}
	core, err := exec.LookPath("crossplane-core")
	if err != nil {
		t.Fatalf("%v; tools/crossplane/build builds it", err)
	}
	required := streamOf(t, e.files["required.yaml"]...) + fmt.Sprintf(optionalCRD, harness.HTTPRoutes) + fmt.Sprintf(optionalCRD, harness.PodMonitors)
	args = append(args, "--required-resources", tempFile(t, required), "--crossplane-binary", core, "--timeout", "3m")
	theirs := objectsIn(t, harness.MustRun(t, "crossplane", args...))
	for _, o := range theirs {
		if o.GetKind() == "Secret" { // Ours prints no Secret's data, nor the version that guards it.
			delete(o.Object, "data")
			o.SetResourceVersion("")
		}
	}
	ours = render("--now", releaseTime(theirs).Format(time.RFC3339)) // Crossplane's run reads the clock, and only ours can be set.

	if diff := cmp.Diff(outcomeOf(theirs), outcomeOf(ours)); diff != "" {
		t.Errorf("-Crossplane's, +ours:\n%s", diff)
	}
	return true
}

func (e *exampleFolder) crossplaneFlags(t *testing.T, xrd *harness.Object) (flags []string) {
	t.Helper()
	if xrd != nil {
		flags = append(flags, "--xrd", tempFile(t, streamOf(t, xrd)))
	}
	if observed := e.files["observed.yaml"]; observed != nil {
		flags = append(flags, "--observed-resources", tempFile(t, streamOf(t, observed...)))
	}
	for _, context := range e.files["context.yaml"] {
		for key, value := range context.Object["fields"].(map[string]any) {
			text, _ := json.Marshal(value)
			flags = append(flags, "--context-files", key+"="+tempFile(t, string(text)))
		}
	}
	return flags
}

// releaseTime returns the time of the latest release in an output's ledger, or the present if it has none.
func releaseTime(output []*harness.Object) time.Time {
	for _, o := range output {
		if l := ledger.Parse(o.Field(".data." + ledger.DataKey)); l != nil {
			return l.Latest().Time
		}
	}
	return time.Now()
}

// outcomeOf returns the objects of an output, and its composite's conditions without their times.
func outcomeOf(output []*harness.Object) map[string]any {
	outcome := map[string]any{}
	for _, o := range output[1:] {
		outcome[o.GetKind()+" "+o.GetName()+" "+o.GetAnnotations()[resourceKey]] = o.Object
	}
	if !strings.HasSuffix(output[0].GetKind(), "Operation") {
		for _, conditionType := range []string{"Ready", "WorkloadReady", "SpecApplied", "WarningFree"} {
			c := output[0].Condition(conditionType)
			outcome[conditionType] = string(c.Status) + " " + c.Reason
		}
	}
	return outcome
}

func usesOtherFunctions(composition *harness.Object) bool {
	return slices.ContainsFunc(strings.Fields(composition.Field(".spec.pipeline[*].functionRef.name")), func(name string) bool {
		return name != "function-workload"
	})
}

func firstOf(objects []*harness.Object, match func(*harness.Object) bool) *harness.Object {
	if i := slices.IndexFunc(objects, match); i >= 0 {
		return objects[i]
	}
	return nil
}

func readAll(t *testing.T, patterns ...string) (objects []*harness.Object) {
	t.Helper()
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(harness.Path(pattern))
		for _, path := range paths {
			objects = append(objects, objectsIn(t, harness.File(t, filepath.Join(filepath.Dir(pattern), filepath.Base(path))))...)
		}
	}
	return objects
}

func tempFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
