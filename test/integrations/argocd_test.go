package integrations

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	luajson "layeh.com/gopher-json"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/test/harness"
)

// argoCD runs the scripts that its ConfigMap has for a kind.
type argoCD struct {
	t       *testing.T
	script  string
	actions struct {
		Discovery   string `json:"discovery.lua"`
		Definitions []struct {
			Name   string `json:"name"`
			Script string `json:"action.lua"`
		} `json:"definitions"`
	}
}

func newArgoCD(t *testing.T, k kind) *argoCD {
	t.Helper()
	if k == other {
		k = app // A platform gives its own kind the same files.
	}
	settings, key := argoSettings(t), k.group+"_"+k.name
	a := &argoCD{t: t, script: settings["resource.customizations.health."+key]}
	check(t, yaml.UnmarshalStrict([]byte(settings["resource.customizations.actions."+key]), &a.actions))
	return a
}

// argoSettings adds our component to an installation of Argo CD, and returns its argocd-cm.
func argoSettings(t *testing.T) map[string]string {
	t.Helper()
	files := filesys.MakeFsInMemory()
	check(t, files.WriteFile("/kustomization.yaml", []byte("{resources: [argocd.yaml], components: [argocd]}")))
	check(t, files.WriteFile("/argocd.yaml", []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {url: kept}}")))
	for _, name := range []string{"kustomization.yaml", "health.lua", "actions.yaml"} {
		check(t, files.WriteFile("/argocd/"+name, []byte(harness.File(t, "package/integrations/argocd/"+name))))
	}
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, "/")
	check(t, err)
	settings := built.Resources()[0]
	if built.Size() != 1 || settings.GetName() != "argocd-cm" || settings.GetDataMap()["url"] != "kept" {
		t.Fatalf("the component does not add to argocd-cm: %s", settings.MustYaml())
	}
	return settings.GetDataMap()
}

// run gives a script no more libraries than Argo CD does by default.
func (a *argoCD) run(script string, object *unstructured.Unstructured, result any) {
	a.t.Helper()
	vm := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer vm.Close()
	lua.OpenBase(vm)
	lua.OpenTable(vm)
	text, err := object.MarshalJSON()
	check(a.t, err)
	value, err := luajson.Decode(vm, text)
	check(a.t, err)
	vm.SetGlobal("obj", value)
	check(a.t, vm.DoString(script))
	text, err = luajson.Encode(vm.Get(-1))
	check(a.t, err)
	check(a.t, json.Unmarshal(text, result))
}

func (a *argoCD) health(object *unstructured.Unstructured) (status, message string) {
	a.t.Helper()
	var health struct {
		Status  string `json:"status"`
		Message string `json:"message"`
	}
	a.run(a.script, object, &health)
	return health.Status, health.Message
}

func (a *argoCD) offers(action ledger.Verb, object *unstructured.Unstructured) bool {
	a.t.Helper()
	var actions map[ledger.Verb]struct {
		Disabled bool `json:"disabled"`
	}
	a.run(a.actions.Discovery, object, &actions)
	offer, ok := actions[action]
	return ok && !offer.Disabled
}

// act returns the annotations after an action, which must change nothing else.
func (a *argoCD) act(action ledger.Verb, object *unstructured.Unstructured) map[string]string {
	a.t.Helper()
	for _, definition := range a.actions.Definitions {
		if definition.Name != string(action) {
			continue
		}
		var before, after unstructured.Unstructured
		a.run("return obj", object, &before.Object)
		a.run(definition.Script, object, &after.Object)
		annotations := after.GetAnnotations()
		if before.SetAnnotations(annotations); !reflect.DeepEqual(before, after) {
			a.t.Errorf("%s changes more than annotations: %v", action, after)
		}
		return annotations
	}
	a.t.Fatalf("there is no action %s", action)
	return nil
}

// promoteFull is the one action that is not named after its command.
const promoteFull ledger.Verb = "promote-full"

func TestArgoCDActions(t *testing.T) {
	argo := map[kind]*argoCD{app: newArgoCD(t, app), claim: newArgoCD(t, claim), other: newArgoCD(t, other)}
	eachCaptured(t, func(k kind, s state, object *unstructured.Unstructured) {
		stepping := slices.Contains([]state{canaryPausing, canaryAtGate, canaryNoData}, s)
		wanted := map[ledger.Verb]bool{
			ledger.Retry: slices.Contains([]state{jobFailed, rolledBack, canaryAborted}, s), ledger.Restart: s != justCreated,
			ledger.Promote: stepping, promoteFull: stepping, ledger.Abort: stepping || s == canaryPromoting,
		}
		for action, want := range wanted {
			if got := argo[k].offers(action, object); got != want {
				t.Errorf("%s, %s: offers %s: %t, want %t", k.name, s.name, action, got, want)
			}
			if !want {
				continue
			}
			verb, command := commandOf(action, object)
			if text := argo[k].act(action, object)[verb.Annotation("")]; text != command.String() {
				t.Errorf("%s, %s: %s writes %q, want %q", k.name, s.name, action, text, command)
			}
		}
	})
}

func commandOf(action ledger.Verb, object *unstructured.Unstructured) (ledger.Verb, ledger.Command) {
	release, _, _ := unstructured.NestedInt64(object.Object, "status", "release")
	step, _, _ := unstructured.NestedInt64(object.Object, "status", "canary", "step")
	command := ledger.Command{Release: int(release), Full: action == promoteFull, Token: object.GetResourceVersion()}
	if command.Full {
		return ledger.Promote, command
	}
	if action == ledger.Promote {
		command.To = int(step)
	}
	return action, command
}
