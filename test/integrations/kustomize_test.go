package integrations

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/function-workload/function-workload/test/harness"
)

// buildFolder returns the resources of a folder by kind.
func buildFolder(t *testing.T, folder string) map[string]map[string]any {
	t.Helper()
	openapi.ResetOpenAPI() // It keeps the last build's schema.
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), folder)
	check(t, err)
	objects := map[string]map[string]any{}
	for _, resource := range built.Resources() {
		objects[resource.GetKind()], err = resource.Map()
		check(t, err)
	}
	return objects
}

// buildFiles builds a folder among some files, which have the Component beside them as kustomize.
func buildFiles(t *testing.T, folder string, files map[string]string) map[string]map[string]any {
	t.Helper()
	root := t.TempDir()
	check(t, os.CopyFS(filepath.Join(root, "kustomize"), os.DirFS(harness.Path("package/integrations/kustomize"))))
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		check(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o600))
	}
	return buildFolder(t, filepath.Join(root, folder))
}

func at(object map[string]any, path string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(object, strings.Fields(path)...)
	return value
}

const (
	mainContainer = `image: "shop:1", envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: login}}],
    ports: [{containerPort: 53, protocol: UDP}, {containerPort: 53, protocol: TCP}, {containerPort: 80}],
    env: [{name: A, value: a}, {name: B, value: b}, {name: C, valueFrom: {secretKeyRef: {name: login, key: k}}}, {name: D, value: d}]`
	restOfPod = `initContainers: [{name: first, image: "shop:1", env: [{name: E, valueFrom: {configMapKeyRef: {name: settings, key: k}}}]}],
    volumes: [{name: a, configMap: {name: settings}}, {name: b, secret: {secretName: login}}, {name: c, persistentVolumeClaim: {claimName: data}},
    {name: d, projected: {sources: [{configMap: {name: settings}}, {secret: {name: login}}]}}]`
	podFields = `serviceAccountName: runner, imagePullSecrets: [{name: login}],
    topologySpreadConstraints: [{topologyKey: zone, whenUnsatisfiable: DoNotSchedule}, {topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]`
	servicePorts   = "ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]"
	containerPatch = "env: [{name: B, value: patched}, {name: D, $patch: delete}], ports: [{containerPort: 80, name: http}]"
	podPatch       = "initContainers: [{name: first, workingDir: /}], volumes: [{name: new, emptyDir: {}}]"
)

func TestKustomizeTreatsAnAppAsADeployment(t *testing.T) {
	for _, kind := range []string{"App", "AppClaim"} {
		app := "---\n{apiVersion: workload.fn.crossplane.io/v1beta1, kind: " + kind + ", metadata: {name: shop}, spec: {%s}}\n"
		const deployment = "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: shop}, spec: {template: {spec: {containers: [{name: app, %s}], %s}}}}\n"
		objects := buildFiles(t, "overlay", map[string]string{
			"base/kustomization.yaml": `{resources: [all.yaml], components: [../kustomize],
  configMapGenerator: [{name: settings, literals: [k=v]}], secretGenerator: [{name: login, literals: [k=v]}]}`,
			"base/all.yaml": fmt.Sprintf(app, mainContainer+", "+restOfPod+", pod: {"+podFields+`}, sidecars: [{name: side, image: "shop:1"}],
    jobs: [{name: j, image: "shop:1", envFrom: [{configMapRef: {name: settings}}]}], storage: [{name: s, existingClaim: data}], service: {`+servicePorts+"}") +
				"---\n{apiVersion: v1, kind: Service, metadata: {name: dns}, spec: {" + servicePorts + "}}\n" +
				fmt.Sprintf(deployment, mainContainer, restOfPod+", "+podFields) +
				"---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: runner}}\n---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}",
			"overlay/kustomization.yaml": `{resources: [../base], namePrefix: prod-, images: [{name: shop, newName: mirror/shop, newTag: "2"}],
  replicas: [{name: shop, count: 3}], labels: [{pairs: {team: a}, includeTemplates: true}], commonAnnotations: {owner: b}, patches: [{path: patch.yaml}]}`,
			"overlay/patch.yaml": fmt.Sprintf(app, containerPatch+", "+podPatch) + fmt.Sprintf(deployment, containerPatch, podPatch),
		})
		spec, _ := at(objects[kind], "spec").(map[string]any)
		template, _ := at(objects["Deployment"], "spec template").(map[string]any)
		first := func(object map[string]any, path string) map[string]any {
			return at(object, path).([]any)[0].(map[string]any)
		}
		container := first(template, "spec containers")
		if container["image"] != "mirror/shop:2" || len(container["env"].([]any)) != 3 {
			t.Fatalf("the Component has changed what Kustomize does to a Deployment: %v", container)
		}
		for name, pair := range map[string][2]any{
			"image": {container["image"], spec["image"]}, "env": {container["env"], spec["env"]}, "envFrom": {container["envFrom"], spec["envFrom"]},
			"ports":              {container["ports"], spec["ports"]},
			"a Service's ports":  {at(objects["Service"], "spec ports"), at(spec, "service ports")},
			"spread":             {at(template, "spec topologySpreadConstraints"), at(spec, "pod topologySpreadConstraints")},
			"init containers":    {at(template, "spec initContainers"), spec["initContainers"]},
			"volumes":            {at(template, "spec volumes"), spec["volumes"]},
			"account":            {at(template, "spec serviceAccountName"), at(spec, "pod serviceAccountName")},
			"pull secrets":       {at(template, "spec imagePullSecrets"), at(spec, "pod imagePullSecrets")},
			"labels":             {at(template, "metadata labels"), at(spec, "pod labels")},
			"annotations":        {at(template, "metadata annotations"), at(spec, "pod annotations")},
			"replicas":           {at(objects["Deployment"], "spec replicas"), spec["replicas"]},
			"a sidecar's image":  {container["image"], first(spec, "sidecars")["image"]},
			"a job's image":      {container["image"], first(spec, "jobs")["image"]},
			"a job's ConfigMap":  {first(container, "envFrom"), first(first(spec, "jobs"), "envFrom")},
			"the existing claim": {"prod-data", first(spec, "storage")["existingClaim"]},
		} {
			if diff := cmp.Diff(pair[0], pair[1]); diff != "" || pair[0] == nil {
				t.Errorf("%s: -the Deployment's, +the %s's:\n%s", name, kind, diff)
			}
		}
	}
}

// A base has no App before the move, and after the way back.
func TestTheComponentLeavesPatchesOfADeploymentAlone(t *testing.T) {
	const deployment = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: shop}, spec: {template: {spec: {containers: [{name: app, %s}]}}}}"
	build := func(components string) map[string]map[string]any {
		return buildFiles(t, "overlay", map[string]string{
			"base/kustomization.yaml":    "{resources: [all.yaml], components: [" + components + "]}",
			"base/all.yaml":              fmt.Sprintf(deployment, mainContainer),
			"overlay/kustomization.yaml": "{resources: [../base], patches: [{path: patch.yaml}]}",
			"overlay/patch.yaml":         fmt.Sprintf(deployment, containerPatch),
		})
	}
	if diff := cmp.Diff(build(""), build("../kustomize")); diff != "" {
		t.Errorf("-without the Component, +with it:\n%s", diff)
	}
}

func TestReferencesFollowTheObjectsOfAnApp(t *testing.T) {
	const binding = "---\n{apiVersion: rbac.authorization.k8s.io/v1, kind: %s, metadata: {name: b}, subjects: [%s, {kind: Group, name: staff}]}\n"
	objects := buildFiles(t, ".", map[string]string{
		"kustomization.yaml": "{resources: [all.yaml], components: [kustomize], namespace: qa, nameSuffix: -a}",
		"all.yaml": "---\n{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: shop}, spec: {serviceAccount: {}}}\n" +
			"---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {scaleTargetRef: {kind: Deployment, name: shop}}}\n" +
			fmt.Sprintf(binding, "RoleBinding", "{kind: ServiceAccount, name: shop}") +
			fmt.Sprintf(binding, "ClusterRoleBinding", "{kind: ServiceAccount, name: shop, namespace: default}"),
	})
	if got := at(objects["HorizontalPodAutoscaler"], "spec scaleTargetRef name"); got != "shop-a" {
		t.Errorf("the autoscaler scales %s", got)
	}
	for _, kind := range []string{"RoleBinding", "ClusterRoleBinding"} {
		if got := fmt.Sprint(objects[kind]["subjects"]); got != "[map[kind:ServiceAccount name:shop-a namespace:qa] map[kind:Group name:staff]]" {
			t.Errorf("the %s has the subjects %s", kind, got)
		}
	}
}

func TestEnvironmentsExample(t *testing.T) {
	for overlay, wants := range map[string][]string{
		"staging":    {"name:shop namespace:staging", "image:nginx:1.26"},
		"preview":    {"name:shop-pr42", "image:nginx:1.27", "host:pr42.example.com"},
		"production": {"image:nginx:1.25", "replicas:3", "value:warning", "name:TZ", "command:[sleep 1d] name:mail replicas:2", "name:search"},
	} {
		objects := buildFolder(t, harness.Path("example/environments/"+overlay))
		got := fmt.Sprint(objects["App"])
		for _, want := range append(wants, fmt.Sprint("configMapRef:map[name:", at(objects["ConfigMap"], "metadata name"), "]")) {
			if !strings.Contains(got, want) {
				t.Errorf("the App of %s lacks %q: %s", overlay, want, got)
			}
		}
	}
}
