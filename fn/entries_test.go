package fn_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const (
	certificate = "{name: tls, manifest: {apiVersion: cert-manager.io/v1, kind: Certificate, spec: {secretName: tls}}}"
	rbacGroup   = "rbac.authorization.k8s.io"
	ownRole     = "{name: role, manifest: {apiVersion: " + rbacGroup + "/v1, kind: Role, rules: []}}"
	opensKinds  = "policy: {allowedKinds: [Certificate.cert-manager.io, Secret, Service, Ingress.networking.k8s.io, NetworkPolicy.networking.k8s.io, " +
		"Role." + rbacGroup + ", RoleBinding." + rbacGroup + ", Service.serving.knative.dev, GRPCRoute.gateway.networking.k8s.io]"
)

func settingsMap(value string) string {
	return "{name: settings, manifest: {apiVersion: v1, kind: ConfigMap, data: {a: " + value + "}}}"
}

func binding(role, subject string) string {
	return "{name: binding, manifest: {apiVersion: " + rbacGroup + "/v1, kind: RoleBinding, roleRef: {" + role + "}, subjects: [{" + subject + "}]}}"
}

func withEntries(image string, entries ...string) string {
	return "image: " + image + ", objects: [" + strings.Join(entries, ", ") + "]"
}

func openWorld(t tb, spec string) *world {
	return newWorld(t, spec).setInput(opensKinds+"}").withCRD("Certificate", "certificates", "cert-manager.io", "Namespaced").
		inCluster("certificates.cert-manager.io", "roles."+rbacGroup, "rolebindings."+rbacGroup)
}

func TestJobsAndRolloutsWaitForEntries(t *testing.T) {
	w := openWorld(t, withEntries("a", certificate)+", jobs: [{name: migrate}]").reconcile().want(ready, "WaitingForObject", "Certificate web-tls")
	requireSame(t, []string{"object-tls"}, w.keys(""))
	w.wantObject("object-tls", "{secretName: tls}", "spec")
	requireSame(t, 1, len(w.reconcile().keys("Job")))

	w.calm().edit("object-tls", `{conditions: [{type: Ready, status: "False", reason: Pending, message: no issuer}]}`, "status")
	w.reconcile().want(ready, "WaitingForObject", "Certificate web-tls", "no issuer")
	w.edit("object-tls", `{conditions: [{type: Ready, status: "True"}]}`, "status").reconcile().want(ready, "Available")
	requireSame(t, false, w.askedFor("ClusterRole"))

	w.setSpec(withEntries("b", certificate, settingsMap("b"))).reconcile()
	requireSame(t, "a", w.image("workload"))
	requireSame(t, "b", w.reconcile().image("workload"))

	// The API server may refuse a change too.
	old := w.calm().objects["object-settings"]
	w.setSpec(withEntries("c", certificate, settingsMap("c"))).reconcile().objects["object-settings"] = old
	requireSame(t, "b", w.reconcile().want(ready, "WaitingForObject", "ConfigMap web-settings").image("workload"))
	requireSame(t, "c", w.reconcile().image("workload"))
}

func TestEntriesAreHeldRolledBackAndRemoved(t *testing.T) {
	w := openWorld(t, withEntries("a", settingsMap("one"), certificate)+rollsBack).calm()
	w.setSpec("image: a, port: 0").reconcile().want(ready, "InvalidSpec")
	delete(w.objects, "object-settings")
	w.reconcile().wantObject("object-settings", "{a: one}", "data")

	w.setSpec(withEntries("b", settingsMap("two"))+rollsBack).reconcile().reconcile().wantObject("object-settings", "{a: two}", "data")
	requireSame(t, true, w.objects["object-tls"] != nil) // The old pods may need it.
	w.missDeadline().calm().want(ready, "RolledBack").wantObject("object-settings", "{a: one}", "data")

	w.setSpec("image: c" + rollsBack).calm().pass(time.Minute)
	requireSame(t, []string{"workload"}, w.keys(""))
}

func TestAnEntryWithAnotherNameOrKindIsAnotherObject(t *testing.T) {
	named := func(entry, name string) string {
		return fmt.Sprintf("{name: %s, manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: %s}}}", entry, name)
	}
	w := openWorld(t, withEntries("a", named("tls", "first"))).calm()
	w.setSpec(withEntries("a", named("tls", "second"))).calm().pass(time.Minute).want(applied, "Applied")
	requireSame(t, []bool{false, true}, []bool{w.named("ConfigMap", "first") != nil, w.named("ConfigMap", "second") != nil})

	// Under another key, Crossplane would delete it first.
	before := w.keys("ConfigMap")
	requireSame(t, before, w.setSpec(withEntries("a", named("renamed", "second"), certificate)).calm().keys("ConfigMap"))
	requireSame(t, 1, len(w.keys("Certificate")))
}

func TestAKindThatCrossplaneCannotReadIsNeverAskedFor(t *testing.T) {
	for name, tc := range map[string]struct {
		spoil           func(*world) *world
		reason, mention string
	}{
		"no CRD": {func(w *world) *world { return w.lacks("CustomResourceDefinition") }, "UnknownKind", "install its CRD"},
		"no right": {func(w *world) *world { return w.lacks("ClusterRole") }, "MissingRights",
			`rules: [{apiGroups: ["cert-manager.io"], resources: [certificates]`},
		"older set-up": {func(w *world) *world { return w.lacks("EnvironmentConfig") }, "MissingRights", "package/setup/"},
		"cluster-wide": {func(w *world) *world {
			return w.lacks("CustomResourceDefinition").withCRD("Certificate", "certificates", "cert-manager.io", "Cluster")
		}, "PolicyViolation", "cluster-wide"},
	} {
		t.Run(name, func(t *testing.T) {
			w := tc.spoil(openWorld(t, "image: a").calm())
			w.setSpec(withEntries("b", certificate)+", reloadOn: [{kind: Secret, name: db}]").reconcile().want(ready, tc.reason, tc.mention).want("Stalled", tc.reason)
			requireSame(t, []any{false, "a", []string{"workload"}}, []any{w.askedFor("Certificate"), w.image("workload"), w.keys("")})
			w.setSpec("image: c").calm().want(ready, "Available")
		})
	}
}

func TestAVersionThatIsNotServedLeavesTheEntryAsItIs(t *testing.T) {
	w := openWorld(t, withEntries("a", certificate)).calm()
	w.setSpec(withEntries("a", strings.Replace(certificate, "/v1", "/v2", 1))).reconcile().want(ready, "UnknownKind")
	w.wantObject("object-tls", "cert-manager.io/v1", "apiVersion")
}

func TestARoleThatHasGoneIsNotAskedForAtOnce(t *testing.T) {
	w := openWorld(t, withEntries("a", certificate))
	w.xr = w.set(w.xr, `[{type: Synced, status: "False", message: "fetching resources for ClusterRole//{}: Timeout"}]`, "status", "conditions")
	requireSame(t, false, w.reconcile().want(ready, "MissingRights", "package/setup/").askedFor("ClusterRole"))
}

func TestEntriesThatAreRefused(t *testing.T) {
	entry := func(apiVersion, kind, rest string) string {
		return fmt.Sprintf("{name: x, manifest: {apiVersion: %s, kind: %s, %s}}", apiVersion, kind, rest)
	}
	const account, policy = "kind: ServiceAccount, name: web", "networking.k8s.io/v1"
	for _, tc := range []struct{ entries, input, want string }{
		{"{name: x, manifest: {apiVersion: v1}}", "", "spec.objects[0].manifest.kind: Required"},
		{entry("v1", "ConfigMap", "metadata: {namespace: other}"), "", "spec.objects[0].manifest.metadata.namespace"},
		{entry("v1", "ConfigMap", "metadata: {finalizers: [a]}"), "", "metadata.finalizers: Forbidden"},
		{entry("v1", "ConfigMap", "metadata: {ownerReferences: [{name: a}]}"), "", "metadata.ownerReferences: Forbidden"},
		{entry("v1", "ConfigMap", "metadata: {annotations: {workload.fn.crossplane.io/kept-for: a}}"), "", "reserved"},
		{entry("v1", "ConfigMap", "data: {port: 80}"), "", "manifest.data[port]"},
		{entry("v1", "ConfigMap", "data: {a: "+strings.Repeat("a", 800<<10)+"}"), "", "the limit is 768 KiB"},
		{settingsMap("a") + ", " + entry("v1", "ConfigMap", "metadata: {name: web-settings}"), "", "spec.objects[1]: Forbidden: two of"},
		{entry("v1", "Service", "metadata: {name: web}"), "", "spec.objects[0]: Forbidden: two of"},
		{entry("v1", "Pod", "spec: {}"), "", "cannot run pods"},
		{entry("batch/v1", "Job", "spec: {}"), "", "cannot run pods"},
		{entry("v1", "Namespace", "spec: {}"), "", "nothing cluster-wide"},
		{entry(rbacGroup+"/v1", "ClusterRole", "rules: []"), "", "nothing cluster-wide"},
		{entry("v1", "Secret", "type: kubernetes.io/service-account-token"), "", "lasting token"},
		{entry("v1", "PersistentVolumeClaim", "spec: {}"), "", "give the claim a size"},
		{entry("v1", "ServiceAccount", "secrets: []"), "", "ask for ServiceAccount in policy.allowedKinds"},
		{entry("other.example.com/v1", "Certificate", "spec: {}"), "", "ask for Certificate.other.example.com"},
		{entry("other.example.com/v1", "ConfigMap", "spec: {}"), "", "ask for ConfigMap.other.example.com"},
		{binding("kind: ClusterRole, name: web-role", account) + ", " + ownRole, "", "only a Role from the App's own"},
		{binding("kind: Role, name: admin", account), "", "only a Role from the App's own"},
		{binding("kind: Role, name: web-role", "kind: ServiceAccount, name: default") + ", " + ownRole, "", "that the App creates"},
		{binding("kind: Role, name: web-role", account+", namespace: other") + ", " + ownRole, "", "that the App creates"},
		{binding("kind: Role, name: web-role", "kind: User, name: web") + ", " + ownRole, "", "that the App creates"},
		{entry("v1", "Service", "spec: {externalIPs: [192.0.2.1]}"), "", "allowExternalIPs"},
		{entry("v1", "Service", "spec: {type: NodePort}"), ", allowedServiceTypes: [ClusterIP]}", "allowedServiceTypes"},
		{entry("v1", "Service", "spec: {type: NodePort}"), "}, enforced: {service: {type: ClusterIP}}", "the platform sets service.type"},
		{entry(policy, "Ingress", "spec: {defaultBackend: {}}"), ", allowedHosts: [a.example.com]}", "every host"},
		{entry("gateway.networking.k8s.io/v1", "GRPCRoute", "spec: {hostnames: [b.example.com]}"), ", allowedHosts: [a.example.com]}", "allowedHosts"},
		{entry(policy, "NetworkPolicy", "spec: {}"), ", allowNetworkPolicy: false}", "allowNetworkPolicy"},
		{entry(policy, "NetworkPolicy", "spec: {egress: [{}]}"), "}, enforced: {networkPolicy: {egress: []}}", "the platform sets networkPolicy"},
		{
			entry(policy, "NetworkPolicy", "spec: {egress: [{}]}"),
			", allowNetworkPolicy: false, warnOnly: [allowNetworkPolicy]}, enforced: {networkPolicy: {egress: []}}", "the platform sets networkPolicy",
		},
		{entry("autoscaling/v2", "HorizontalPodAutoscaler", "spec: {maxReplicas: 50}"), "}, enforced: {replicas: 2}", "the platform sets replicas"},
		{entry("autoscaling/v2", "HorizontalPodAutoscaler", "spec: {maxReplicas: 50}"), "}, enforced: {autoscaling: {maxReplicas: 2}}", "sets autoscaling"},
		{entry("policy/v1", "PodDisruptionBudget", "spec: {maxUnavailable: 0}"), "}, enforced: {disruptionBudget: {maxUnavailable: 1}}", "sets disruptionBudget"},
		{entry("v1", "PersistentVolumeClaim", "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}"),
			", maxResources: {storage: 1Gi}}", "maxResources"},
	} {
		w := newWorld(t, withEntries("a", tc.entries)+", port: 80, serviceAccount: {create: true}").setInput(opensKinds + cmp.Or(tc.input, "}"))
		if got := w.reconcile().fatal(); !strings.Contains(got, tc.want) {
			t.Errorf("%.200s gives %.300q, want %q", tc.entries, got, tc.want)
		}
	}
}

func TestOnlyThePlatformOpensAKind(t *testing.T) {
	w := newWorld(t, withEntries("a", certificate, settingsMap("a"))).reconcile()
	requireSame(t, true, strings.Contains(w.fatal(), "ask for Certificate.cert-manager.io"))

	// An enforced entry replaces the tenant's whole.
	w.setSpec(withEntries("a", "{name: tls, manifest: {apiVersion: v1, kind: Secret, spec: {own: true}}}")).setInput("enforced: {objects: [" + certificate + "]}")
	w.settle().wantObject("object-tls", "{secretName: tls}", "spec")
}

func TestBindingsAndDefaultsReachIntoAManifest(t *testing.T) {
	w := newWorld(t, "image: a, port: 80").setInput(opensKinds + `}, specFrom: Composite, defaults: {objects: [` + certificate + `, ` + settingsMap("a") + `]},
		bindings: [
		{from: spec.image, to: "objects[name=tls].manifest.spec.dnsNames[0]"}, {from: spec.port, to: "objects[name=tls].manifest.spec.keys[name=a].size"},
		{from: spec.port, to: "objects[name=settings].manifest.data.9000"}]`)
	w.settle().wantObject("object-tls", "{secretName: tls, dnsNames: [a], keys: [{name: a, size: 80}]}", "spec")
	w.wantObject("object-settings", `{a: a, "9000": "80"}`, "data")
}

func TestAManifestFromKubectlGetIsTakenAsIs(t *testing.T) {
	clean := running(t, withEntries("a", settingsMap("a")))
	copied := running(t, withEntries("a", `{name: settings, manifest: {apiVersion: v1, kind: ConfigMap, data: {a: a}, status: {}, metadata: {
		name: web-settings, namespace: team-a, uid: u, resourceVersion: "7", creationTimestamp: null,
		annotations: {kubectl.kubernetes.io/last-applied-configuration: x}}}}`))
	requireSame(t, clean.objects["object-settings"], copied.objects["object-settings"])
}

func TestARoleBindingFollowsItsRole(t *testing.T) {
	spec := func(role string) string {
		return withEntries("a", strings.Replace(ownRole, "role", role, 1), binding("kind: Role, name: web-"+role, "kind: ServiceAccount, name: web")) +
			", serviceAccount: {create: true}"
	}
	w := openWorld(t, spec("first")).reconcile()
	requireSame(t, []int{1, 0}, []int{len(w.keys("Role")), len(w.keys("RoleBinding"))})
	w.calm().want(ready, "Available")

	// Its Role is immutable.
	requireSame(t, 0, len(w.setSpec(spec("second")).reconcile().keys("RoleBinding")))
	w.calm().want(ready, "Available").wantObject("object-binding", "web-second", "roleRef", "name")
}

func TestAnEntryTakesOverOnlyWithConsent(t *testing.T) {
	const existing = "apiVersion: v1, kind: ConfigMap, immutable: true, data: {a: old}, metadata: {name: web-settings, annotations: {%s}}"
	openWorld(t, withEntries("a", settingsMap("new"))).has(fmt.Sprintf(existing, "")).reconcile().want(ready, "NameConflict")

	w := openWorld(t, withEntries("a", settingsMap("new"))).has(fmt.Sprintf(existing, "workload.fn.crossplane.io/adopt-by: web")).reconcile()
	w.wantObject("object-settings", "null", "data") // The first apply cannot be refused.
	w.reconcile().wantObject("object-settings", "{a: new}", "data")
}

func TestARoleThatCrossplaneCouldNotWriteIsNotAdopted(t *testing.T) {
	w := openWorld(t, withEntries("a", ownRole)).has("apiVersion: " + rbacGroup + `/v1, kind: Role, rules: [{apiGroups: [""], resources: [nodes], verbs: [get]}],
		metadata: {name: web-role, annotations: {workload.fn.crossplane.io/adopt-by: web}}`)
	w.reconcile().want(ready, "AdoptionRefused", "get nodes")
	w.grant("nodes").calm().want(ready, "Available")
}

func TestAnEntryIsNotTakenForOneOfTheAppsOwnKinds(t *testing.T) {
	const knative = "{name: k, manifest: {apiVersion: serving.knative.dev/v1, kind: Service, metadata: {name: web}, spec: {type: LoadBalancer, template: {}}}}"
	w := newWorld(t, withEntries("a", knative)+", port: 80").setInput(opensKinds + "}").settle()
	w.edit("object-k", "{}", "status").reconcile().want(ready, "Available")
	w.setSpec(withEntries("b", knative)+", port: 81").reconcile().wantObject("object-k", "{type: LoadBalancer, template: {}}", "spec")
}

func TestASecretsManifestIsNeverStored(t *testing.T) {
	secret := func(image, value string) string {
		return withEntries(image, "{name: s, manifest: {apiVersion: v1, kind: Secret, stringData: {key: "+value+"}}}") + rollsBack
	}
	w := openWorld(t, secret("a", "first-marker")).setInput(opensKinds + "}, defaults: {env: [{name: A}]}").calm()
	w.setSpec(secret("a", "second-marker")).calm()
	requireSame(t, 1, w.ledger().Latest().Number)
	w.setSpec(secret("b", "second-marker")).calm().command(ledger.Rollback, "2:1").calm()
	w.setSpec("image: a, port: 0").reconcile().wantObject("object-s", "{key: c2Vjb25kLW1hcmtlcg==}", "data")
	for key, obj := range w.objects {
		if key != "object-s" && strings.Contains(string(wire.JSON(obj))+storedContents(t, obj), "-marker") {
			t.Errorf("%s has the Secret's value", key)
		}
	}
}

func TestASecretsDataIsNotStoredAsWhatTheAuthorWrote(t *testing.T) {
	const (
		bare  = "objects: [{name: s, manifest: {apiVersion: v1, kind: Secret}}]"
		whole = "[{name: s, manifest: {apiVersion: v1, kind: Secret, stringData: {key: VALUE}}}]"
		part  = "objects: [{name: s, manifest: {stringData: {key: VALUE}}}]"
		bound = "specFrom: None, defaults: {" + bare + rollsBack + `}, bindings: [{from: spec.image, to: image}, {to: "objects[name=s].manifest.stringData.key", `
	)
	rule := func(expression string) string {
		return fmt.Sprintf(", rules: [{name: rule, expression: %q, message: refused}]}", expression)
	}
	for name, tc := range map[string]struct{ spec, input string }{
		"the kind is a default": {part + rollsBack, "}, defaults: {" + bare + "}"},
		"a rule reads the list": {"objects: " + whole + rollsBack, rule("composite.spec.objects.size() < 5")},
		"both":                  {part + rollsBack, rule("composite.spec.objects.size() < 5") + ", defaults: {" + bare + "}"},
		"a binding":             {"token: VALUE", "}, " + bound + "from: spec.token}]"},
		"a checked expression":  {"token: VALUE", rule("composite.spec.token != ''") + ", " + bound + "expression: composite.spec.token}]"},
		"another list":          {"token: VALUE, more: " + whole, rule("composite.spec.more.size() < 5") + ", " + bound + "from: spec.token}]"},
	} {
		t.Run(name, func(t *testing.T) {
			spec := func(image, value string) string {
				return "image: " + image + ", " + strings.ReplaceAll(tc.spec, "VALUE", value)
			}
			w := openWorld(t, spec("a", "first-marker")).setInput(opensKinds + tc.input).calm()
			w.setSpec(spec("b", "second-marker")).calm().command(ledger.Rollback, "2:1").calm()
			requireSame(t, "a", w.image("workload"))
			w.wantObject("object-s", "{key: c2Vjb25kLW1hcmtlcg==}", "data")
			for key, obj := range w.objects {
				if key != "object-s" && strings.Contains(string(wire.JSON(obj))+storedContents(t, obj), "-marker") {
					t.Errorf("%s has the Secret's value", key)
				}
			}
		})
	}
}

func TestAClaimInVolumesLeavesALoneWorkloadAsWritten(t *testing.T) {
	const claim = `image: a, objects: [{name: data, manifest: {apiVersion: v1, kind: PersistentVolumeClaim,
		spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}], `
	const volume = "volumes: [{name: data, persistentVolumeClaim: {claimName: web-data}}]"
	for spec, isPlaced := range map[string]bool{
		volume: false, volume + ", jobs: [{name: m}]": true, "storage: [{name: data, existingClaim: web-data}]": true,
	} {
		if got := wire.Has(withData(t, claim+spec).template(), "spec", "affinity"); got != isPlaced {
			t.Errorf("with %s, the pods have an affinity: %t", spec, got)
		}
	}
	withData(t, claim+volume).want(warningFree, "SharedClaim", "web-data")
}
