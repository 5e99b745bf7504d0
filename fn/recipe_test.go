package fn_test

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// derived gives a job, a cron job, a process and a job check the same settings.
func derived(own string) string {
	own = "command: [x], " + own
	return `jobs: [{name: j, ` + own + `}], cronJobs: [{name: c, schedule: "@daily", ` + own + `}], processes: [{name: p, inheritSidecars: true, ` + own + `}],
		rollout: {canary: {steps: [{weight: 20, checks: [smoke]}], checks: [{name: smoke, job: {` + own + `}}]}}`
}

// atCheck takes an App to the checks of its canary.
func atCheck(t *testing.T, spec, input string) *world {
	t.Helper()
	w := &trial{newWorld(t, "image: v1, port: 80, "+spec+gateway).withCRDs().setInput(checkInput + input).settle().calm(), "port: 80, " + spec + gateway}
	return w.ship("v2").run().world
}

func podOf(obj *structpb.Struct) (template corev1.PodTemplateSpec) {
	wire.Read(wire.Get(obj, kinds.Of(obj).InTemplate()...), &template)
	return template
}

// derivedPods returns the pods of derived, and of the further keys.
func (w *world) derivedPods(more ...string) map[string]corev1.PodTemplateSpec {
	w.t.Helper()
	pods := map[string]corev1.PodTemplateSpec{}
	for _, stem := range append(more, "job-j", "cronjob-c", "process-p", "canary-check-smoke") {
		keys := w.keys("")
		i := slices.IndexFunc(keys, func(key string) bool { return strings.HasPrefix(key, stem) })
		if i < 0 {
			w.t.Fatalf("there is no %s among %v", stem, keys)
		}
		pods[stem] = podOf(w.objects[keys[i]])
	}
	return pods
}

// readField does what the kubelet does for one label or annotation.
func readField(pod *corev1.PodTemplateSpec, ref *corev1.ObjectFieldSelector) string {
	field, key, _ := strings.Cut(strings.TrimSuffix(ref.FieldPath, "']"), "['")
	if field == "metadata.labels" {
		return pod.Labels[key]
	}
	return pod.Annotations[key]
}

const (
	appLabel  = `fieldRef: {fieldPath: "metadata.labels['app']"}`
	readsApp  = `env: [{name: APP, valueFrom: {` + appLabel + `}}]`
	readsInto = `selectorLabels: {app: shop}, ` + readsApp + `,
		initContainers: [{name: i, image: i, ` + readsApp + `}], sidecars: [{name: s, image: s, ` + readsApp + `}],
		volumes: [{name: a, downwardAPI: {items: [{path: app, ` + appLabel + `}, {path: all, fieldRef: {fieldPath: metadata.labels}}]}},
			{name: b, projected: {sources: [{downwardAPI: {items: [{path: app, ` + appLabel + `}]}}]}}]`
	selectsApp = `labelSelector: {matchLabels: {app: shop}}`
	spreads    = `pod: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
			{topologyKey: host, ` + selectsApp + `}, {topologyKey: host, namespaces: [other], ` + selectsApp + `}]}},
		topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, ` + selectsApp + `}]}`
)

func TestSelectorLabelsReadTheSameInEveryPod(t *testing.T) {
	for key, pod := range atCheck(t, readsInto+", "+derived(""), "").derivedPods("canary", "workload") {
		got := []string{
			readField(&pod, pod.Spec.Volumes[0].DownwardAPI.Items[0].FieldRef),
			readField(&pod, pod.Spec.Volumes[1].Projected.Sources[0].DownwardAPI.Items[0].FieldRef),
		}
		for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			if v := container.Env[0]; v.ValueFrom == nil {
				got = append(got, v.Value)
			} else {
				got = append(got, readField(&pod, v.ValueFrom.FieldRef))
			}
		}
		requireSame(t, []string{key, "shop"}, append([]string{key}, slices.Compact(got)...))
		if all := pod.Spec.Volumes[0].DownwardAPI.Items[1].FieldRef; key == "workload" {
			requireSame(t, "metadata.labels", all.FieldPath)
		} else {
			requireSame(t, "", pod.Labels["app"])
			requireSame(t, true, strings.HasPrefix(readField(&pod, all), "app=\"shop\"\nworkload.fn.crossplane.io/"))
		}
	}
}

func TestOwnLabelIsReadAsItIs(t *testing.T) {
	pod := podOf(running(t, "image: a, "+readsInto+", processes: [{name: p, pod: {labels: {app: worker}}}]").objects["process-p"])
	requireSame(t, "worker", readField(&pod, pod.Spec.Containers[0].Env[0].ValueFrom.FieldRef))
}

func TestReplicasSpreadAmongThemselves(t *testing.T) {
	for key, pod := range atCheck(t, "selectorLabels: {app: shop}, "+spreads+", "+derived(""), "").derivedPods("canary", "workload") {
		app := map[string]string{"app": "shop"}
		want, terms := app, pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
		if key == "canary" || key == "process-p" {
			want = pod.Labels
		}
		requireSame(t, []any{key, want, app, want},
			[]any{key, terms[0].LabelSelector.MatchLabels, terms[1].LabelSelector.MatchLabels, pod.Spec.TopologySpreadConstraints[0].LabelSelector.MatchLabels})
	}
	own := "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: host, " + selectsApp + "}]}}"
	w := running(t, "image: a, selectorLabels: {app: shop}, processes: [{name: p, "+own+"}]")
	w.wantField(w.objects["process-p"], strings.TrimPrefix(own, "affinity: "), "spec", "template", "spec", "affinity")
}

const (
	heavyApp = `pod: {affinity: {podAntiAffinity: {}}, nodeSelector: {pool: a}}, storage: [{name: data, existingClaim: c, mountPath: /data}],
		initContainers: [{name: wait, image: i}, {name: prepare, image: i, volumeMounts: [{name: data, mountPath: /data}]}], `
	allOverrides = `affinity: {}, nodeSelector: {pool: b}, tolerations: [{operator: Exists}], terminationGracePeriodSeconds: 1,
		skipInitContainers: [wait], skipVolumes: [data], resources: {requests: {cpu: 20m}}, pod: {labels: {a: b}, annotations: {c: d}}`
)

func withQuery(spec, own string) string {
	spec = strings.Replace(spec, "checks: [smoke]", "checks: [smoke, errors]", 1)
	return strings.Replace(spec, "checks: [{", `checks: [{name: errors, prometheus: {address: "http://p", query: up, min: "1", `+own+"}}, {", 1)
}

func TestEveryDerivedPodTakesTheSameOverrides(t *testing.T) {
	for key, pod := range atCheck(t, heavyApp+withQuery(derived(allOverrides), allOverrides), "").derivedPods("canary-check-errors") {
		t.Log(key)
		spec, main := pod.Spec, pod.Spec.Containers[0]
		requireSame(t, []any{true, "b", 1, int64(1), "20m", "b", "d"}, []any{
			spec.Affinity == nil, spec.NodeSelector["pool"], len(spec.Tolerations), *spec.TerminationGracePeriodSeconds,
			main.Resources.Requests.Cpu().String(), pod.Labels["a"], pod.Annotations["c"],
		})
		requireSame(t, 0, len(spec.Volumes)+len(main.VolumeMounts))
		if key != "canary-check-errors" {
			requireSame(t, []corev1.Container{{Name: "prepare", Image: "i"}}, spec.InitContainers)
		}
	}
}

func TestEnforcedValuesWinInEveryDerivedPod(t *testing.T) {
	const input = `, enforced: {pod: {nodeSelector: {pool: a}, labels: {a: platform}, securityContext: {runAsUser: 7}}, resources: {requests: {cpu: 50m}},
		env: [{name: E, value: platform}], volumes: [{name: certs, emptyDir: {}}], sidecars: [{name: audit, image: x}],
		initContainers: [{name: wait, image: x, volumeMounts: [{name: data, mountPath: /d}]}]}`
	own := strings.Replace(allOverrides, "[data]", "[data, certs]", 1)
	spec := heavyApp + withQuery(derived(own+", env: [{name: E, value: tenant}], securityContext: {runAsUser: 0}"), own)
	for key, pod := range atCheck(t, strings.Replace(spec, "inheritSidecars: true", "inheritSidecars: false", 1), input).derivedPods("canary-check-errors") {
		t.Log(key)
		spec, main := pod.Spec, pod.Spec.Containers[0]
		requireSame(t, []string{"a", "50m"}, []string{spec.NodeSelector["pool"], main.Resources.Requests.Cpu().String()})
		requireSame(t, false, pod.Labels["a"] == "b")
		if key == "canary-check-errors" {
			continue
		}
		requireSame(t, []any{2, 2, "platform", true}, []any{len(spec.Volumes), len(spec.InitContainers), main.Env[0].Value, main.SecurityContext.RunAsUser == nil})
		requireSame(t, key == "process-p", len(spec.Containers) == 2)
	}
}

func TestPolicyBindsTheOverridesOfAQuery(t *testing.T) {
	const app = `image: a, resources: {limits: {cpu: 1}},
		rollout: {canary: {steps: [{weight: 20, checks: [smoke]}], checks: [{name: smoke, job: {command: [x]}}]}}`
	for own, mention := range map[string]string{
		"resources: {limits: {cpu: 9}}":      "cpu limit 9",
		"resources: {requests: {cpu: 20m}}":  "no cpu limit",
		"pod: {annotations: {secret: word}}": `annotation "secret"`,
		"pod: {annotations: {container.apparmor.security.beta.kubernetes.io/check: unconfined}}": "a Prometheus check",
	} {
		w := newWorld(t, withQuery(app, own)).setInput(checkInput + ", hardening: Restricted, policy: {maxResources: {cpu: 1}, allowedAnnotations: []}")
		w.reconcile().want(ready, "PolicyViolation", mention)
	}
}

func TestProcessChoosesItsSidecars(t *testing.T) {
	for choice, want := range map[string]struct {
		containers int
		reason     string
	}{"": {1, "SidecarsNotInherited"}, "inheritSidecars: false": {1, "NoWarnings"}, "inheritSidecars: true": {2, "NoWarnings"}} {
		w := running(t, "image: a, sidecars: [{name: proxy, image: b, readinessProbe: {tcpSocket: {port: 1}}}], "+
			"processes: [{name: p, "+choice+"}]"+", rollout: {onFailure: Rollback}")
		requireSame(t, want.containers, len(podOf(w.want(warningFree, want.reason).objects["process-p"]).Spec.Containers))
		w.wantField(w.objects["process-p"], "5", "spec", "minReadySeconds")
	}
}

func TestSharedClaims(t *testing.T) {
	const recreate, job = ", rollout: {strategy: {type: Recreate}}", ", jobs: [{name: m}]"
	for _, tc := range []struct{ claim, rest, mention string }{
		{"", recreate + job, "by job m, which cannot start"},
		{"", recreate + job + ", processes: [{name: p}], cronJobs: [{name: c, schedule: '@daily'}]", "process p, job m, job c"},
		{"", ", workload: StatefulSet" + job, "skipVolumes: [d]"},
		{"readOnly: true, accessModes: [ReadWriteOncePod]", recreate + job, "job m"},
		{"", recreate + ", jobs: [{name: m, skipVolumes: [d]}]", ""},
		{"readOnly: true", job, ""},
		{"accessModes: [ReadWriteMany]", job + ", rollout: {canary: {steps: [{weight: 20}]}}", ""},
	} {
		w := running(t, "image: a, storage: [{name: d, mountPath: /d, existingClaim: c, "+tc.claim+"}]"+tc.rest)
		if tc.mention == "" {
			w.want(warningFree, "NoWarnings")
		} else {
			w.want(warningFree, "SharedClaim", tc.mention)
		}
	}
}

func TestEgressRulesCoverOneOffPodsWithoutJobs(t *testing.T) {
	w := running(t, "image: a, networkPolicy: {egress: []}")
	w.wantField(w.objects["network-policy-jobs"],
		"{podSelector: {matchLabels: {workload.fn.crossplane.io/job-of: web}}, policyTypes: [Egress], egress: []}", "spec")
}

func TestPodsWithoutAProbeMustLastBeforeTheyCount(t *testing.T) {
	for spec, want := range map[string]string{
		"rollout: {}": "null", "rollout: {onFailure: Rollback}": "5", "rollout: {onFailure: Rollback, minReadySeconds: 1}": "1",
		"rollout: {onFailure: Rollback, progressDeadlineSeconds: 4}":             "2",
		"rollout: {onFailure: Rollback}, readinessProbe: {tcpSocket: {port: 1}}": "null",
	} {
		w := running(t, "image: a, "+spec).want(warningFree, "NoWarnings")
		w.wantField(w.objects["workload"], want, "spec", "minReadySeconds")
	}
}

// The engine tells by Improved whether a running release would restart, and by the warning what it lacks.
func TestImprovedMeansThatTheFirstRecipeDiffers(t *testing.T) {
	const app = "selectorLabels: {app: shop}, "
	for text, differs := range map[string]bool{
		strings.Replace(everything, "onFailure: Rollback", "", 1): false,
		readsInto:                             false,
		app + spreads + ", jobs: [{name: j}]": false,
		app + readsApp + ", jobs: [{name: j, env: [{name: APP, value: own}]}]": false,
		readsInto + ", jobs: [{name: j}, {name: k}]":                           true,
		readsInto + ", rollout: {canary: {steps: [{weight: 20}]}}":             true,
		app + spreads + ", processes: [{name: p}]":                             true,
		app + spreads + ", rollout: {canary: {steps: [{weight: 20}]}}":         true,
		"sidecars: [{name: own, image: b}], processes: [{name: p}]":            false,
		"sidecars: [{name: enforced, image: b}], processes: [{name: p}]":       true,
		"rollout: {onFailure: Rollback}":                                       true,
		"rollout: {onFailure: Rollback, progressDeadlineSeconds: 1}":           false,
	} {
		t.Log(text)
		written, spec := parse(t, text), &v1beta1.AppSpec{}
		wire.Read(structpb.NewStructValue(written), spec)
		built := func(first bool) (_ *build.App, bodies string) {
			app, errs := build.Build(spec, written, build.Params{
				Owner: "web", LiveName: func(string) string { return "" }, FirstRecipe: first,
				Enforced: &v1beta1.AppSpec{Sidecars: []corev1.Container{{Name: "enforced"}}},
			})
			requireSame(t, 0, len(errs))
			objects := app.Objects
			if app.Canary != nil {
				objects = slices.Concat(objects, app.Canary.Objects())
			}
			for _, o := range objects {
				bodies += string(wire.JSON(o.Body))
			}
			return app, bodies
		}
		first, before := built(true)
		today, after := built(false)
		requireSame(t, []bool{differs, differs, differs}, []bool{before != after, today.Improved, len(first.Warnings) > len(today.Warnings)})
	}
}
