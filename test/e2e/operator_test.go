package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// The CRD has two versions, a default, conditions of the operator's own, and no status subresource.
const operatorCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sites.%[1]s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: Site, plural: sites}
  versions:
    - name: v1alpha1
      served: true
      storage: false
      schema: &schema
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                image: {type: string, default: "nginx:1.25"}
                port: {type: integer}
                title: {type: string}
            status:
              type: object
              required: [phase]
              properties:
                phase: {type: string}
                pods: {type: object, required: [names], properties: {names: {type: string}, readyReplicas: {type: integer}}}
                conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{name: Image, type: string, jsonPath: .spec.image}]
      schema: *schema
`

// operatorStandIn does for one Site what an operator would that sets a finalizer, but no owner reference.
func operatorStandIn(ns *harness.Namespace, group, name, image string, port int, title string) {
	spec, env := fmt.Sprintf("port: %d", port), ""
	if image != "nginx:1.25" {
		spec += ", image: " + image
	}
	if title != "" {
		spec, env = spec+", title: "+title, "{name: TITLE, value: "+title+"}"
	}
	ns.Applyf(`
apiVersion: %[1]s/v1
kind: Site
metadata: {name: %[2]s, finalizers: [%[1]s/cleanup]}
spec: {%[3]s}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[2]s-deploy}
spec:
  selector: {matchLabels: {site: %[2]s}}
  template:
    metadata: {labels: {site: %[2]s}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: %[4]q, ports: [{containerPort: 80}], env: [%[6]s]}]
---
apiVersion: v1
kind: Service
metadata: {name: svc-%[2]s}
spec: {type: NodePort, selector: {site: %[2]s}, ports: [{port: %[5]d, targetPort: 80}]}
`, group, name, spec, image, port, env)
	ns.WaitField("deployment", name+"-deploy", ".status.readyReplicas", "1")
}

// installSiteCRD installs the stand-in operator's CRD in an API group of the test's own, and returns that group and the CRD's name.
func installSiteCRD(t *testing.T, ns *harness.Namespace) (group, sites string) {
	t.Helper()
	group = ns.Name + ".example.com"
	sites = "sites." + group
	ns.Applyf(operatorCRD, group)
	t.Cleanup(func() { ns.ForgetReplacedOperator(sites) })
	ns.WaitCondition("crd", sites, "Established", metav1.ConditionTrue, "")
	return group, sites
}

func TestOperatorThatSetsNoOwnerIsReplaced(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	group, sites := installSiteCRD(t, ns)
	t.Cleanup(func() {
		if t.Failed() { // The stand-in's finalizers may be left, and would keep the namespace for ever.
			_, _ = ns.TryKubectl("", "patch", sites, "blog", "shop", "--type=merge", `--patch={"metadata":{"finalizers":null}}`)
		}
	})
	operatorStandIn(ns, group, "blog", "nginx:1.25", 80, "News")
	operatorStandIn(ns, group, "shop", "nginx:1.26", 8080, "")
	traffic, before := ns.StartTraffic("http://svc-blog"), ns.PodUIDs("site")
	nodePort := ns.Get("service", "svc-shop").Field(".spec.ports[0].nodePort")

	matches := []string{"--match=deployment/%s-deploy", "--match=svc/svc-%s"}
	apply := func(flags ...string) error {
		_, err := harness.Run("", harness.Plugin(t), append([]string{"replace-operator", sites, "--apply"}, flags...)...)
		return err
	}
	for want, flags := range map[string][]string{
		"if the operator sets no owner reference": nil,
		"is installed as":                         append(matches, "--function=another"),
	} {
		if err := apply(flags...); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("with %v the error is %v, want %q in it", flags, err, want)
		}
	}
	if _, err := ns.TryGet("xrd", sites); err == nil {
		t.Fatal("a refused command has applied the XRD")
	}

	// A webhook for the API would stop with the operator, even if --operator names none.
	ns.Applyf(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: %[1]s}
webhooks:
  - name: sites.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: %[1]s, name: operator}}
    rules: [{operations: [CONNECT], apiGroups: [%[2]s], apiVersions: ["*"], resources: [sites]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: %[1]s-blog, ownerReferences: [{apiVersion: %[2]s/v1, kind: Site, name: blog, uid: %[3]s}]}
`, ns.Name, group, ns.Get(sites, "blog").GetUID())
	if err := apply(matches...); !strings.Contains(fmt.Sprint(err), "--ignore clusterrole/") {
		t.Errorf("with a ClusterRole that a Site owns, the error is %v", err)
	}
	ns.Delete("clusterrole", ns.Name+"-blog")
	if err := apply(matches...); !strings.Contains(fmt.Sprint(err), "sends each Site") {
		t.Errorf("with a webhook, the error is %v", err)
	}
	ns.Delete("validatingwebhookconfiguration", ns.Name)

	// The first run gives up right after the switch, and the second finishes.
	if err := apply(append(matches, "--timeout=1ms")...); err == nil || !strings.Contains(err.Error(), "goes on from here") {
		t.Fatalf("the error is %v, want a timeout", err)
	}
	ns.WaitCondition("xrd", sites, "Established", metav1.ConditionTrue, "")
	if err := apply(matches...); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(before, ns.PodUIDs("site")); diff != "" {
		t.Errorf("pods were replaced or restarted: -before, +after:\n%s", diff)
	}
	if got := ns.Get("service", "svc-shop").Field(".spec.ports[0].nodePort"); got != nodePort {
		t.Errorf("the node port is %s, want %s", got, nodePort)
	}
	traffic.RequireNoFailures()

	// The variable can go only because the operator's field manager has.
	ns.Patch(sites, "blog", "spec: {title: null}")
	ns.Applyf("{apiVersion: %s/v1alpha1, kind: Site, metadata: {name: wiki}, spec: {port: 81, title: Pages}}", group)
	ns.Delete(sites, "shop")
	ns.WaitField("deployment", "blog-deploy", ".spec.template.spec.containers[0].env", "")
	ns.WaitField("deployment", "wiki-deploy", ".spec.template.spec.containers[0].env[0].value", "Pages")
	ns.WaitPage("http://svc-wiki:81", "nginx")
	ns.WaitField(sites, "wiki", ".status.pods.readyReplicas", "1")
	ns.WaitGone(sites, "shop")
	ns.WaitGone("deployment", "shop-deploy")
	ns.WaitGone("service", "svc-shop")

	// Every example has a port, so nothing shows the operator's default.
	ns.Applyf("{apiVersion: %s/v1, kind: Site, metadata: {name: bare}, spec: {}}", group)
	ns.WaitCondition(sites, "bare", "WorkloadReady", metav1.ConditionFalse, "PolicyViolation")
	if got := ns.Get(sites, "bare").Field(".status.conditions[*].message"); !strings.Contains(got, "spec.port is not set") {
		t.Errorf("the conditions say %s", got)
	}
}

// siteObjects has a page, a password, a claim and a LimitRange for each Site.
const siteObjects = `
apiVersion: v1
kind: ConfigMap
metadata: {name: %[2]s-page, ownerReferences: [%[1]s]}
data: {index.html: <h1>%[3]s</h1>}
---
apiVersion: v1
kind: Secret
metadata: {name: %[2]s-admin, ownerReferences: [%[1]s]}
stringData: {user: %[2]s, password: Xq7%[2]sK3m9Tz}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-%[2]s, ownerReferences: [%[1]s]}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Mi}}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: %[2]s, ownerReferences: [%[1]s]}
spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 1Gi}}]}
---
apiVersion: v1
kind: Service
metadata: {name: %[2]s, ownerReferences: [%[1]s]}
spec: {selector: {site: %[2]s}, ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[2]s, ownerReferences: [%[1]s]}
spec:
  selector: {matchLabels: {site: %[2]s}}
  template:
    metadata: {labels: {site: %[2]s}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: web
          image: nginx:1.25
          envFrom: [{secretRef: {name: %[2]s-admin}}]
          volumeMounts: [{name: page, mountPath: /usr/share/nginx/html}, {name: data, mountPath: /data}]
      volumes: [{name: page, configMap: {name: %[2]s-page}}, {name: data, persistentVolumeClaim: {claimName: data-%[2]s}}]
`

func TestOperatorsOtherObjectsAreTakenOverWithNoRestart(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	group, sites := installSiteCRD(t, ns)
	titles := map[string]string{"blog": "Morning", "news": "Noon"} // One example would not show that the title varies.
	for name, title := range titles {
		ns.Applyf(`{apiVersion: %s/v1, kind: Site, metadata: {name: %s}, spec: {title: %s},
			status: {phase: Running, conditions: [{type: Available, status: "True"}]}}`, group, name, title)
		owner := fmt.Sprintf("{apiVersion: %s/v1, kind: Site, name: %s, uid: %s, controller: true}", group, name, ns.Get(sites, name).GetUID())
		ns.Applyf(siteObjects, owner, name, title)
	}
	for name := range titles {
		ns.WaitField("deployment", name, ".status.readyReplicas", "1")
	}
	before, password := ns.PodUIDs("site"), ns.Get("secret", "blog-admin").Field(".data.password")

	// Crossplane may not compose a LimitRange until the role that the command prints is applied.
	_, err := harness.Run("", harness.Plugin(t), "replace-operator", sites, "--apply")
	_, role, found := strings.Cut(fmt.Sprint(err), "or else this:\n")
	if !found || !strings.Contains(role, "limitranges") {
		t.Fatalf("without the right, the error is %v", err)
	}
	ns.Apply(role)
	t.Cleanup(func() { ns.Delete("clusterrole", "function-workload:"+sites) })
	var printed string
	harness.Eventually(t, func() (err error) {
		printed, err = harness.Run("", harness.Plugin(t), "replace-operator", sites, "--apply")
		return err
	})
	if diff := cmp.Diff(before, ns.PodUIDs("site")); diff != "" || strings.Contains(printed, "K3m9Tz") {
		t.Errorf("pods were restarted, or a password is printed: -before, +after:\n%s\n%s", diff, printed)
	}

	ns.Patch(sites, "blog", "spec: {title: Evening}")
	ns.Applyf("{apiVersion: %s/v1, kind: Site, metadata: {name: wiki}, spec: {title: Night}}", group)
	ns.WaitField("configmap", "blog-page", `.data.index\.html`, "<h1>Evening</h1>")
	ns.WaitPage("http://wiki", "<h1>Night</h1>")
	ns.WaitField(sites, "wiki", ".status.phase", "Running")
	ns.WaitCondition(sites, "wiki", "Available", metav1.ConditionTrue, "")
	old, made := ns.Get("secret", "blog-admin").Field(".data.password"), ns.Get("secret", "wiki-admin")
	if fresh := made.Field(".data.password"); old != password || fresh == password || len(fresh) != len(password) || made.Field(".data.user") != "d2lraQ==" {
		t.Error("the live password has changed, or the new Secret lacks a password of its own or its user")
	}
}

func TestProbingAnOperatorThatIsDownLeavesNothing(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	group, sites := installSiteCRD(t, ns)
	operatorStandIn(ns, group, "blog", "nginx:1.25", 80, "News")
	ns.Patch(sites, "blog", "metadata: {finalizers: null}")
	probe := func(namespace string, flags ...string) error {
		flags = append(flags, "--match=deployment/%s-deploy", "--match=svc/svc-%s", "--probe="+namespace)
		_, err := harness.Run("", harness.Plugin(t), append([]string{"replace-operator", sites}, flags...)...)
		return err
	}
	if err := probe(ns.Name, "--apply"); !strings.Contains(fmt.Sprint(err), "exists already") {
		t.Errorf("in a namespace that is in use, the error is %v", err)
	}
	probes := ns.Name + "-p"
	if err := probe(probes); err != nil {
		t.Fatal(err)
	}
	if _, err := ns.TryGet("namespace", probes); err == nil {
		t.Fatal("without --apply, the command has made its namespace")
	}
	if err := probe(probes, "--apply", "--timeout=15s"); !strings.Contains(fmt.Sprint(err), "it is down, or does not watch namespace "+probes) {
		t.Errorf("the error is %v", err)
	}
	ns.WaitGone("namespace", probes)
}
