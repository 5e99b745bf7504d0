package fn_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

// promises has the test of each sentence under "What a tenant cannot do", by its first words.
var promises = map[string]func(*testing.T){
	"Every object, read, route backend":      everythingStaysInItsNamespace,
	"No spec field or binding":               everythingStaysInItsNamespace,
	"Only a Gateway that has accepted":       onlyAGatewayThatTakesTheRouteIsRead,
	"A cluster-scoped composite":             TestNamespace,
	"`objects` takes only":                   TestOnlyThePlatformOpensAKind,
	"A service account that the App creates": noOtherKindIsComposed,
	"Each name is looked up first":           everyNameIsLookedUp,
	"An object is adopted only if":           TestExistingObjects,
	"`externalIPs` are refused":              externalIPsNeedThePolicy,
	"Labels and annotations under":           reservedKeysAreRefused,
	"The name of the history's ConfigMap":    TestForgedLedgerRunsNothing,
	"An edit of that ConfigMap":              editedLedgerChangesNoRelease,
	"A rollback is checked":                  TestNoCommandGetsPastARule,
	"Whoever may annotate a composite":       TestCommandsThatAreNotRead,
	"Each final object is compared":          TestSpecThatWouldUndoAnEnforcedValueIsHeld,
	"A rollback or a hold runs":              TestRollbackRunsUnderTodaysPlatformValues,
	"Enforced egress rules cover":            TestEnforcedValueWins,
	"A Prometheus check may then query":      TestQueryUnderEnforcedEgress,
	"Claims and generated Secrets":           TestDataOutlivesEveryEdit,
	"A StatefulSet must retain":              noDataIsDeleted,
	"A tenant can still rotate":              TestARotationReplacesTheValueAndThenThePods,
}

func TestWhatATenantCannotDo(t *testing.T) {
	page, err := os.ReadFile("../docs/security.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## What a tenant cannot do")
	section, _, _ = strings.Cut(section, "\n## ")
	var sentences []string
	for _, row := range regexp.MustCompile(`(?m)^\| .* \| (.*)\. \|$`).FindAllStringSubmatch(section, -1) {
		sentences = append(sentences, strings.Split(row[1], ". ")...)
	}
	for start, test := range promises {
		i := slices.IndexFunc(sentences, func(sentence string) bool { return strings.HasPrefix(sentence, start) })
		if i < 0 {
			t.Fatalf("no sentence starts with %q", start)
		}
		sentences = slices.Delete(sentences, i, i+1)
		t.Run(start, test)
	}
	if len(sentences) > 0 {
		t.Errorf("these have no test: %q", sentences)
	}
}

// withLeaf returns the App that has everything, with one more field set.
func withLeaf(t *testing.T, path []string, value string) *world {
	w := newWorld(t, everything+", volumes: [{name: v}]").withCRDs()
	spec := (&drawer{t: t}).put(wire.Get(w.xr, "spec"), path, "", structpb.NewStringValue(value))
	w.xr = wire.With(w.xr, spec, "spec")
	return w
}

func everythingStaysInItsNamespace(t *testing.T) {
	worlds := []*world{newWorld(t, everything).withCRDs().setInput(`specFrom: Composite, bindings: [{to: "labels[namespace]", expression: "'other'"}]`)}
	for _, l := range schemaLeaves {
		if l.path[len(l.path)-1] == "namespace" {
			worlds = append(worlds, withLeaf(t, l.path, "other"))
		}
	}
	for _, w := range worlds {
		w.gatewayIsSilent = true
		for range 3 {
			for _, selector := range w.reconcile().succeed().response.GetRequirements().GetResources() {
				requireSame(t, true, selector.GetNamespace() == "team-a" || selector.GetKind() == "CustomResourceDefinition" || selector.GetKind() == "EnvironmentConfig")
			}
		}
		for _, obj := range w.objects {
			elsewhere := slices.Concat(wire.Collect(obj, "spec", "rules", "backendRefs", "namespace"), wire.Collect(obj, "spec", "namespaceSelector"))
			requireSame(t, []any{"team-a", 0}, []any{wire.String(obj, "metadata", "namespace"), len(elsewhere)})
		}
	}
	requireSame(t, true, worlds[0].objects["monitor"] != nil)
	newWorld(t, "image: a").setInput("bindings: [{from: spec.image, to: metadata.namespace}]").reconcile().want(ready, "InvalidInput")
}

func onlyAGatewayThatTakesTheRouteIsRead(t *testing.T) {
	w := newWorld(t, "image: a, port: 80, routes: [{host: a.example.com, tls: {}, gateway: {name: edge, namespace: other}}]").withCRDs()
	w.inCluster("gateways."+gatewayGroup).withCRD("Gateway", "gateways", gatewayGroup, "Namespaced")
	requireSame(t, false, w.reconcile().reconcile().askedFor("Gateway"))
	requireSame(t, true, w.succeed().reconcile().askedFor("Gateway"))
}

func noOtherKindIsComposed(t *testing.T) {
	w := newWorld(t, everything).withCRDs().calm()
	requireSame(t, 1, len(w.keys("ServiceAccount")))
	for _, obj := range w.objects {
		requireSame(t, false, strings.HasPrefix(wire.String(obj, "apiVersion"), "rbac."))
	}
	newWorld(t, "image: a, objects: [{name: r, manifest: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role}}]").reconcile().want(ready, "PolicyViolation")
}

func everyNameIsLookedUp(t *testing.T) {
	for key, obj := range newWorld(t, everything).withCRDs().calm().objects {
		w := newWorld(t, everything).withCRDs()
		w.others = append(w.others, wire.With(obj, nil, "metadata", "annotations"))
		if w.reconcile().succeed().reconcile(); !isLedger(key) {
			requireSame(t, []any{key, 0}, []any{key, len(w.want(ready, "NameConflict", wire.Name(obj)).keys(""))})
		}
	}
}

func externalIPsNeedThePolicy(t *testing.T) {
	for _, spec := range []string{"service: {externalIPs: [192.0.2.1]}", "extraServices: [{name: x, externalIPs: [192.0.2.1]}]"} {
		w := newWorld(t, "image: a, port: 80, "+spec).reconcile().want(ready, "PolicyViolation", "externalIPs")
		w.setInput("policy: {allowExternalIPs: true}").settle()
	}
}

func reservedKeysAreRefused(t *testing.T) {
	for _, l := range schemaLeaves {
		last := len(l.path) - 1
		if last == 0 || last > 3 || !among(l.path[last-1], "labels annotations workloadLabels workloadAnnotations") {
			continue
		}
		for _, key := range []string{"crossplane.io/paused", "workload.fn.crossplane.io/ledger"} {
			withLeaf(t, append(slices.Clone(l.path[:last]), key), "true").reconcile().want(ready, "InvalidSpec", key)
		}
	}
}

func editedLedgerChangesNoRelease(t *testing.T) {
	w := running(t, "image: a"+rollsBack).setSpec("image: b" + rollsBack).calm()
	l := w.ledger()
	l.Running, l.Stable, l.Phase, l.Latest().Outcome, l.Serial, l.Epoch = 1, 1, ledger.PhaseRolledBack, ledger.OutcomeRolledBack, l.Serial+9, l.Epoch+9
	w.objects[w.ledgerKey()] = wire.With(w.objects[w.ledgerKey()], structpb.NewStringValue(l.String()), "data", ledger.DataKey)
	requireSame(t, "b", w.calm().image("workload"))
}

func noDataIsDeleted(t *testing.T) {
	const database = "image: a, workload: StatefulSet, storage: [{name: d, mountPath: /d, size: 1Gi}]"
	requireSame(t, 0, len(running(t, database).keys("PersistentVolumeClaim")))
	for _, when := range []string{"whenDeleted", "whenScaled"} {
		newWorld(t, database+", statefulSet: {persistentVolumeClaimRetentionPolicy: {"+when+": Delete}}").reconcile().want(ready, "InvalidSpec", "Retain")
	}
}
