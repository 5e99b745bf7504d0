package importer

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/function-workload/function-workload/internal/manifest"
)

// web returns a Deployment. Each argument continues a mapping: its metadata, its spec, and its template's metadata.
func web(metadata, spec, template string) string {
	return fmt.Sprintf(`
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, %s}, spec: {selector: {matchLabels: {app: web}}, template: {
  metadata: {labels: {app: web}, %s},
  spec: {containers: [{name: app, image: "shop:1", env: [{name: A, value: a}], envFrom: [{secretRef: {name: keys}}]}]}}, %s}}`, metadata, template, spec)
}

func webService(name, metadata string) string {
	return fmt.Sprintf("\n---\n{apiVersion: v1, kind: Service, metadata: {name: %s, %s}, spec: {selector: {app: web}, ports: [{port: 80}]}}", name, metadata)
}

func hookJob(name, annotations string) string {
	return fmt.Sprintf(`
---
{apiVersion: batch/v1, kind: Job, metadata: {name: %s, annotations: {%s}}, spec: {backoffLimit: 1, template: {spec: {
  restartPolicy: Never, volumes: [{name: tmp, emptyDir: {}}], containers: [{name: job, image: "shop:1", command: [sh, -c, "a\nb"],
  env: [{name: A, value: a}, {name: B, value: b}], volumeMounts: [{name: tmp, mountPath: /tmp}]}]}}}}`, name, annotations)
}

const webAutoscaler = `
---
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web},
 spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 5}}`

func TestWhatIsCarriedAndSaid(t *testing.T) {
	cases := map[string]struct {
		input, namespace string
		// printed lists the output's objects as Kind/name.
		printed        string
		has, lacks     []string // In the output.
		says, withheld []string // In the report.
	}{
		"hooks that run are left out": {
			input: web("", "", "") + hookJob("wipe", "helm.sh/hook: pre-delete") + hookJob("fail", "argocd.argoproj.io/hook: SyncFail") +
				"\n---\n{apiVersion: v1, kind: Pod, metadata: {name: check, annotations: {helm.sh/hook: test}}, spec: {containers: [{name: a, image: a}]}}" +
				"\n---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow, metadata: {name: flow, annotations: {argocd.argoproj.io/hook: PreSync}}}",
			printed: "App/web", says: []string{"(Job wipe): left out", "(Job fail): left out", "(Pod check): left out", "(Workflow flow): left out"},
			withheld: []string{"jobs:"},
		},
		"hooks keep their order": {
			input: web("", "", "") + hookJob("a-seed", "helm.sh/hook: pre-upgrade, helm.sh/hook-weight: '10'") +
				hookJob("migrate", "helm.sh/hook: pre-upgrade, helm.sh/hook-weight: '2'") + hookJob("backup", "helm.sh/hook: pre-upgrade, helm.sh/hook-weight: '2'") +
				hookJob("notify", "helm.sh/hook: post-upgrade, helm.sh/hook-weight: '20'"),
			printed: "App/web", withheld: []string{"- a-seed"},
			says: []string{"- name: migrate\n#     after:\n#     - backup\n", "- name: a-seed\n#     after:\n#     - migrate\n#     command"},
		},
		"and those of one wave run side by side": {
			input: web("", "", "") + hookJob("a", "argocd.argoproj.io/hook: PreSync") + hookJob("b", "argocd.argoproj.io/hook: PreSync") +
				hookJob("c", "argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/sync-wave: '1'"),
			printed: "App/web", says: []string{"- name: b\n#     command", "- name: c\n#     after:\n#     - b\n#     - a\n"},
		},
		"no job is offered for work in init containers, nor for what follows it": {
			input: web("", "", "") + hookJob("seed", "helm.sh/hook: pre-upgrade, helm.sh/hook-weight: '1'") +
				strings.Replace(hookJob("schema", "helm.sh/hook: pre-upgrade"), "containers:", "initContainers: [{name: work, image: tool}], containers:", 1),
			printed: "App/web", says: []string{"init containers of its own", "must run after Job schema"}, withheld: []string{"jobs:"},
		},
		"nor for a hook of the installation alone": {
			input: web("", "", "") + hookJob("create", "helm.sh/hook: pre-install"), printed: "App/web", withheld: []string{"jobs:"},
		},
		"a Service with a port that no container has gets a note": {
			input:   web("", "", "") + strings.Replace(webService("web", ""), "port: 80", "port: 80, targetPort: rpc", 1),
			printed: "App/web", says: []string{`no container has a port named "rpc"`},
		},
		"and so does a workload with such a probe": {
			input:   strings.Replace(web("", "", ""), "env:", "readinessProbe: {tcpSocket: {port: rpc}}, env:", 1),
			printed: "App/web", says: []string{"would be held", "rpc"},
		},
		"what Helm keeps does not go with an App": {
			input: web("", "", "") + webService("web", "annotations: {helm.sh/resource-policy: keep}"), printed: "App/web Service/web", says: []string{"keep"},
		},
		"a hook that lasts is an ordinary object": {
			input: "{apiVersion: v1, kind: ConfigMap, metadata: {name: lasting, annotations: {helm.sh/hook: 'pre-install, pre-upgrade'}}}\n---\n" +
				"{apiVersion: v1, kind: Secret, metadata: {name: brief, annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}}}\n---\n" +
				"{apiVersion: v1, kind: ServiceAccount, metadata: {name: late, annotations: {helm.sh/hook: post-delete}}}",
			printed: "ConfigMap/lasting", says: []string{"(Secret brief): left out", "(ServiceAccount late): left out"},
		},
		"and is no hook once an App holds it": {
			input:   web("", "", "") + webService("web", "annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: '1', team: shop}"),
			printed: "App/web", has: []string{"team: shop"}, lacks: []string{"hook"},
		},
		"a workload that is a test becomes no App": {input: web("annotations: {helm.sh/hook: test}", "", ""), says: []string{"left out"}},
		"a mix of namespaces is named, and no autoscaler is fought": {
			input: web("namespace: shop", "replicas: 3", "") + webAutoscaler, printed: "App/web HorizontalPodAutoscaler/web",
			has: []string{"external: true"}, says: []string{"with a namespace (Deployment shop/web) and without (HorizontalPodAutoscaler web)", "--namespace shop"},
		},
		"a namespace is filled in": {
			input:     web("namespace: shop", "", "") + webAutoscaler + "\n---\n{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: r}}",
			namespace: "shop", printed: "App/web ClusterRole/r", has: []string{"maxReplicas: 5", "metadata:\n  name: r\n"}, lacks: []string{"name: r\n  namespace"},
			withheld: []string{"mixes"},
		},
		"marks of restarts stay on the live object": {
			input: web("", "", `annotations: {kubectl.kubernetes.io/restartedAt: x, reloader.stakater.com/last-reloaded-from: x,
    vso.secrets.hashicorp.com/restartedAt: x, kubectl.kubernetes.io/default-container: app}`),
			printed: "App/web", has: []string{"default-container"}, lacks: []string{"restartedAt", "reloader"},
		},
		"so does any pod annotation of a controller's": {
			input: web(`uid: u, managedFields: [
    {manager: rotator, fieldsV1: {"f:spec": {"f:template": {"f:metadata": {"f:annotations": {"f:rotated": {}}}}}}},
    {manager: helm, fieldsV1: {"f:spec": {"f:template": {"f:spec": {}, "f:metadata": {"f:annotations": {"f:mine": {}}}}}}}]`,
				"", "annotations: {rotated: x, mine: x}"),
			printed: "App/web", has: []string{"mine: x"}, lacks: []string{"rotated"}, says: []string{"rotated is left to rotator"},
		},
		"the names of templates do not matter": {
			input: web("", "", "name: web, namespace: shop, generateName: web-") + `
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: tick}, spec: {schedule: "@daily", jobTemplate: {metadata: {name: a},
 spec: {template: {metadata: {name: b}, spec: {restartPolicy: Never, containers: [{name: app, image: a}]}}}}}}`,
			printed: "App/web App/tick",
		},
		"an Argo Rollout keeps what it steers": {
			input: web("", "replicas: 0", "") + webService("active", "") + webService("preview", "") + `
---
{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: r}, spec: {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web},
 strategy: {blueGreen: {activeService: active, previewService: preview}}}}`,
			printed: "Deployment/web Service/active Service/preview Rollout/r",
			says:    []string{"(Deployment web): passed through: Rollout r steers it", "(Service preview): passed through: Rollout r steers it"},
		},
		"so does one that is not in the input": {
			input:   web("", "", "") + webService("active", "annotations: {argo-rollouts.argoproj.io/managed-by-rollouts: r}"),
			printed: "App/web Service/active", says: []string{"an Argo Rollout steers it"},
		},
		"and a Flagger Canary": {
			input: web("", "", "") + webService("web", "") + webAutoscaler + `
---
{apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {name: c}, spec: {targetRef: {kind: Deployment, name: web},
 autoscalerRef: {kind: HorizontalPodAutoscaler, name: web}, service: {port: 80}}}`,
			printed: "Deployment/web Service/web HorizontalPodAutoscaler/web Canary/c", says: []string{"(Service web): passed through: Canary c steers it"},
		},
		"KEDA's minimum is carried": {
			input: web("", "", "") + `
---
{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: s}, spec: {scaleTargetRef: {name: web}, minReplicaCount: 3}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, minAvailable: 2}}`,
			printed: "App/web ScaledObject/s", has: []string{"minReplicas: 3"}, withheld: []string{"BudgetBlocksDrain"},
		},
		"a chart's checksums, labels and Secrets get a next step": {
			input: web("labels: {helm.sh/chart: a-1}", "", "annotations: {checksum/keys: abc}") +
				"\n---\n{apiVersion: v1, kind: Secret, metadata: {name: keys}}",
			printed: "App/web Secret/keys", has: []string{"checksum/keys"},
			says: []string{`add reloadOn: [{kind: Secret, name: "keys"}]`, "overwrite Secret keys", "adopt --helm", "Helm's labels"},
		},
		"an App does not claim to be another tool's": {
			input: web("uid: u, labels: {kustomize.toolkit.fluxcd.io/name: apps}, "+
				"annotations: {argocd.argoproj.io/tracking-id: a, meta.helm.sh/release-name: a}", "", ""),
			printed: "App/web", lacks: []string{"fluxcd", "argocd", "helm"}, says: []string{"can delete Deployment web"},
		},
		"what an App has disowned becomes that App again": {
			input:   strings.ReplaceAll(web("", "", "")+webService("web", "labels: {app: web}"), "app: web", "workload.fn.crossplane.io/name: web"),
			printed: "App/web", lacks: []string{"selector"},
		},
		"what needs no action gets no note": {
			input: web("uid: u, finalizers: [a/b]", "replicas: 4", "") + webAutoscaler +
				strings.Replace(webService("web", "uid: v"), "spec: {", "spec: {clusterIP: 10.0.0.1, ", 1),
			printed: "App/web", withheld: []string{"not carried", "clusterIP", "finalizers"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			docs := parse(t, tc.input)
			must(t, setNamespace(docs, tc.namespace))
			stream, report := imported(t, docs)
			var printed []string
			for _, d := range parse(t, stream) {
				printed = append(printed, d.GetKind()+"/"+d.GetName())
			}
			if got := strings.Join(printed, " "); got != tc.printed {
				t.Errorf("printed %q, want %q:\n%s", got, tc.printed, report)
			}
			requireParts(t, stream, tc.has, tc.lacks)
			requireParts(t, report, tc.says, tc.withheld)
		})
	}
}

func requireParts(t *testing.T, text string, present, absent []string) {
	t.Helper()
	for _, part := range slices.Concat(present, absent) {
		if want := slices.Contains(present, part); strings.Contains(text, part) != want {
			t.Errorf("whether it has %q should be %v:\n%s", part, want, text)
		}
	}
}

func TestAMigrationHookCanBePasted(t *testing.T) {
	for annotation, when := range map[string]string{
		"helm.sh/hook: 'post-install,pre-upgrade'": "", "argocd.argoproj.io/hook: PreSync": "", "helm.sh/hook: post-upgrade": "when: AfterRollout",
	} {
		stream, report := imported(t, parse(t, web("", "", "")+hookJob("web-migrate", annotation)))
		app := stream
		for line := range strings.Lines(report) {
			if strings.HasPrefix(line, "#   ") {
				app += strings.TrimPrefix(line, "# ")
			}
		}
		pasted := parse(t, app)[0]
		want := parse(t, `{apiVersion: v1, kind: Want, jobs: [{name: migrate, command: [sh, -c, "a\nb"], env: [{name: B, value: b}],
  volumeMounts: [{name: tmp, mountPath: /tmp}], backoffLimit: 1, `+when+`}]}`)[0]
		if diff := gocmp.Diff(want.Object["jobs"], child(pasted.Object, "spec")["jobs"]); diff != "" {
			t.Errorf("%s: -want, +got:\n%s", annotation, diff)
		}
		renderer, _ := shipped()
		_, err := renderer.Compose(pasted)
		must(t, err)
	}
}

func TestAnErrorIsAScriptThatShowsItAndFails(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs sh")
	}
	_, duplicate := manifest.Parse("f", []byte("\"$(touch RAN)\": 1\n\"$(touch RAN)\": 2\n"))
	for _, cause := range []error{duplicate, errors.New("`touch RAN`'\"\\\nEND\ntouch RAN\r\nEND\x00\n$(touch RAN)\\")} {
		var script, shown bytes.Buffer
		WriteError(&script, cause)
		script.WriteString("touch RAN\n") // What a caller adds is not reached.
		shell := exec.CommandContext(t.Context(), "sh")
		shell.Dir, shell.Stdin, shell.Stderr = t.TempDir(), &script, &shown
		if err := shell.Run(); shell.ProcessState.ExitCode() != 1 || !strings.Contains(shown.String(), "$(touch RAN)") {
			t.Errorf("got %v and %q, want exit status 1 and the error", err, &shown)
		}
		if _, err := os.Stat(filepath.Join(shell.Dir, "RAN")); err == nil {
			t.Errorf("the shell has run a part of %q", cause)
		}
	}
}
