package fn_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

const (
	dataVolume = ", storage: [{name: data, mountPath: /data, size: 1Gi}]"
	password   = ", secrets: [{name: db, generate: [{key: password}]}]"
	keptMap    = ", objects: [{name: notes, keep: true, manifest: {apiVersion: v1, kind: ConfigMap, data: {a: b}}}]"
	allData    = dataVolume + password + keptMap
	ownedByNS  = "[{apiVersion: v1, kind: Namespace, name: team-a, uid: namespace-uid}]"
)

var dataKeys = []string{"object-notes", "secret-db", "storage-data"}

func withData(t tb, spec string) *world { return newWorld(t, spec).inCluster().calm() }

func (w *world) password() string {
	value, _ := base64.StdEncoding.DecodeString(wire.String(w.named("Secret", "web-db"), "data", "password"))
	return string(value)
}

func storedContents(t tb, obj *structpb.Struct) string {
	t.Helper()
	return strings.Join(store.FromWorkload(obj).Records(), "")
}

// wantData checks that all three kinds of data are there as they were, and whether they are in use.
func (w *world) wantData(before map[string]*structpb.Struct, unused bool) {
	w.t.Helper()
	for _, key := range dataKeys {
		obj := w.objects[key]
		requireSame(w.t, []any{wire.Get(before[key], "data"), wire.Get(before[key], "spec")}, []any{wire.Get(obj, "data"), wire.Get(obj, "spec")})
		requireSame(w.t, []any{key, true, unused}, []any{key, kinds.IsKept(obj), wire.Annotation(obj, kinds.AnnotationUnused) != ""})
		w.wantField(obj, ownedByNS, "metadata", "ownerReferences")
	}
}

func TestDataOutlivesEveryEdit(t *testing.T) {
	for name, lose := range map[string]func(*world){
		"removed":      func(w *world) { w.setSpec("image: c" + rollsBack) },
		"rolled back":  func(w *world) { w.command(ledger.Rollback, "2:1") },
		"switched off": func(w *world) { w.setInput(`when: "false"`) },
		"step renamed": func(w *world) { w.setSpec("image: c").setInput("name: other") },
	} {
		t.Run(name, func(t *testing.T) {
			w := withData(t, "image: a"+rollsBack).setSpec("image: b" + allData + rollsBack).calm()
			before := w.objects
			w.wantData(before, false)
			lose(w)
			w.calm().pass(time.Hour).wantData(before, true)
			requireSame(t, false, w.askedFor("Namespace"))

			w.input = nil
			w.setSpec("image: d"+allData).calm().want(ready, "Available").wantData(before, false)
		})
	}
}

func TestALaterStepKeepsItsOwnData(t *testing.T) {
	w := newWorld(t, "image: a"+allData).inCluster().calm()
	before := w.objects
	first := w.clone(t).setSpec("image: a").setInput("name: first").reconcile()
	w.earlier = &fnv1.State{Resources: first.response.GetDesired().GetResources()}
	requireSame(t, true, w.earlier.GetResources()["storage-data"] != nil)
	w.reconcile().wantData(before, false)
	requireSame(t, "Available", wire.String(wire.Condition(w.xr, ready), "reason"))
}

func TestARenamedStepTakesBackWhatHasAFixedName(t *testing.T) {
	const spec = "image: a, secrets: [{name: db, secretName: web-db, generate: [{key: password}]}]"
	w := withData(t, spec)
	before := w.password()
	w.setInput("name: other").calm()
	requireSame(t, []any{before, []string{"secret-db"}, ""},
		[]any{w.password(), w.keys("Secret"), wire.Annotation(w.objects["secret-db"], kinds.AnnotationUnused)})
}

func TestOnlyTheSameEntryOfTheSameAppTakesDataBack(t *testing.T) {
	old := withData(t, "image: a"+allData)
	reborn := func(name, spec, owner string) *world {
		w := newWorld(t, spec).inCluster()
		w.xr = w.set(w.set(w.xr, "new-uid", "metadata", "uid"), name, "metadata", "name")
		for _, key := range dataKeys {
			obj := w.set(old.objects[key], key, "metadata", "annotations", kinds.AnnotationKey)
			w.others = append(w.others, w.set(obj, strings.TrimSuffix(ownedByNS, "]")+owner+"]", "metadata", "ownerReferences"))
		}
		return w
	}
	controller := func(name, uid string) string {
		return fmt.Sprintf(", {apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, name: %s, uid: %s, controller: true}", name, uid)
	}
	reborn("web", "image: b"+allData, "").calm().wantData(old.objects, false)

	w := reborn("web", "image: b"+allData, controller("web", "web-uid")).reconcile()
	requireSame(t, old.password(), w.password())
	w.wantField(wire.List(w.objects["secret-db"], "metadata", "ownerReferences")[1].GetStructValue(), "false", "controller")

	reborn("web", "image: b"+allData, controller("live", "live-uid")).has("kind: App, metadata: {name: live, uid: live-uid}").
		reconcile().want(ready, "NameConflict")
	reborn("other", "image: b, workloadName: web"+allData, "").reconcile().want(ready, "NameConflict")
	reborn("web", "image: b, secrets: [{name: other, secretName: web-db, generate: [{key: password}]}]", "").reconcile().want(ready, "NameConflict")
}

func TestAnOlderSetUpCreatesNoData(t *testing.T) {
	for _, data := range []string{dataVolume, password, keptMap} {
		w := withData(t, "image: a").lacks("EnvironmentConfig").setSpec("image: b"+data).reconcile().want(ready, "MissingRights", "package/setup/")
		requireSame(t, []any{[]string{"workload"}, "a"}, []any{w.keys(""), w.image("workload")})
		for _, kind := range []string{"Namespace", "PersistentVolumeClaim", "ClusterRole"} {
			requireSame(t, false, w.askedFor(kind))
		}
		w.inCluster().calm().want(ready, "Available")
	}
}

func TestRestoredDataGetsItsSecondOwnerBack(t *testing.T) {
	for spec, unused := range map[string]bool{"image: a" + allData: false, "image: b": true} {
		w := withData(t, "image: a"+allData).setSpec(spec).calm().pass(time.Hour)
		before := maps.Clone(w.objects)
		for _, key := range dataKeys {
			w.objects[key] = wire.With(w.objects[key], nil, "metadata", "ownerReferences")
		}
		w.reconcile().wantData(before, unused)
	}
}

func TestOnlyTheSpecEndsTheKeeping(t *testing.T) {
	unkept := strings.Replace(keptMap, "keep: true, ", "", 1)
	w := withData(t, "image: a"+unkept+rollsBack).setSpec("image: b"+keptMap+rollsBack).calm().command(ledger.Rollback, "2:1").calm()
	requireSame(t, true, kinds.IsKept(w.objects["object-notes"]))
	requireSame(t, false, kinds.IsKept(w.setSpec("image: c" + unkept).calm().objects["object-notes"]))
}

func TestAClaimGrowsAndNeverShrinks(t *testing.T) {
	sized := func(image, size string) string {
		return "image: " + image + strings.Replace(dataVolume, "1Gi", size, 1) + rollsBack
	}
	w := withData(t, sized("a", "1Gi")).edit("storage-data", "{phase: Pending}", "status")
	size := func() string {
		return wire.String(w.objects["storage-data"], "spec", "resources", "requests", "storage")
	}
	w.setSpec(sized("b", "2Gi")).calm().want(applied, "ImmutableField", "once it is bound")
	w.edit("storage-data", "{phase: Bound}", "status").calm().want(applied, "Applied")
	requireSame(t, "2Gi", size())

	w.command(ledger.Rollback, "2:1").calm().want(applied, "Applied")
	requireSame(t, []string{"a", "2Gi"}, []string{w.image("workload"), size()})
	w.setSpec(sized("c", "1500Mi, storageClassName: fast")).calm().want(applied, "ImmutableField", "cannot shrink", "storageClassName")
	w.wantField(w.objects["storage-data"], "{accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}", "spec")
}

func TestPodsOfOneClaimShareANode(t *testing.T) {
	const users = `, jobs: [{name: migrate}, {name: light, skipVolumes: [data]}], processes: [{name: worker}], cronJobs: [{name: backup, schedule: "@daily"}]`
	w := withData(t, "image: a"+dataVolume+users)
	var marks []*structpb.Value
	for key, obj := range w.objects {
		if !kinds.Of(obj).RunsPods() {
			continue
		}
		template := wire.Object(obj, kinds.Of(obj).Template...)
		terms := wire.Collect(template, "spec", "affinity", "podAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "labelSelector", "matchLabels")
		requireSame(t, !strings.HasPrefix(key, "job-light"), len(terms) == 1)
		for _, term := range terms { // The first pod can start only if it matches its own rule.
			label := wire.Keys(term.GetStructValue())[0]
			requireSame(t, wire.Get(term.GetStructValue(), label), wire.Get(template, "metadata", "labels", label))
			marks = append(marks, term)
			requireSame(t, marks[0], term)
		}
	}
	requireSame(t, 4, len(marks))
	w.want(warningFree, "NoWarnings").wantField(w.objects["workload"], "{type: Recreate}", "spec", "strategy")

	shared := withData(t, "image: a"+strings.Replace(dataVolume, "1Gi", "1Gi, accessModes: [ReadWriteMany]", 1))
	shared.wantField(shared.objects["workload"], "null", "spec", "strategy")
	shared.wantField(shared.template(), "null", "spec", "affinity")

	for spec, want := range map[string]string{
		dataVolume + ", workload: DaemonSet":                                                            "ReadWriteMany",
		strings.Replace(dataVolume, "1Gi", "1Gi, accessModes: [ReadWriteOncePod]", 1) + users:           "skipVolumes",
		strings.Replace(dataVolume, "1Gi", "1Gi, accessModes: [ReadWriteOncePod]", 1) + ", replicas: 2": "one replica",
	} {
		newWorld(t, "image: a"+spec).reconcile().want(ready, "InvalidSpec", want)
	}
}

func TestAValueIsMadeOnce(t *testing.T) {
	w := withData(t, "image: a"+password)
	first := w.password()
	if !regexp.MustCompile(`^[A-Za-z0-9]{32}$`).MatchString(first) || first == withData(t, "image: a"+password).password() {
		t.Errorf("%q is not 32 random letters and digits", first)
	}
	w.setSpec("image: a, secrets: [{name: db, generate: [{key: password, length: 8}, {key: token, length: 9}]}]").calm()
	w.setSpec("image: a, secrets: [{name: db, generate: [{key: token}]}]").calm()
	requireSame(t, []any{first, 12}, []any{w.password(), len(wire.String(w.objects["secret-db"], "data", "token"))})

	// The API server refuses it if someone has written it since it was read.
	w.edit("secret-db", `"41"`, "metadata", "resourceVersion").reconcile().wantField(w.objects["secret-db"], `"41"`, "metadata", "resourceVersion")

	// Crossplane has created it, and has not stored its list of objects.
	secret := w.set(w.set(w.objects["secret-db"], "[{uid: web-uid, controller: true}]", "metadata", "ownerReferences"),
		"secret-db", "metadata", "annotations", kinds.AnnotationKey)
	crashed := newWorld(t, "image: a"+password).inCluster()
	crashed.others = append(crashed.others, secret)
	requireSame(t, first, crashed.reconcile().password())
}

func TestPlainValuesChangeBesideAGeneratedOne(t *testing.T) {
	w := withData(t, "image: a, secrets: [{name: db, plain: {user: ann}, generate: [{key: password}]}]")
	first := w.password()
	w.setSpec("image: a, secrets: [{name: db, plain: {user: bob}, generate: [{key: password}]}]").calm()
	requireSame(t, []string{first, "Ym9i"}, []string{w.password(), wire.String(w.objects["secret-db"], "data", "user")})
	w.setSpec("image: a, secrets: [{name: db, plain: {password: x}, generate: [{key: password}]}]").reconcile().want(ready, "InvalidSpec", "generate[0].key")
}

func TestALostValueIsNotMadeAgain(t *testing.T) {
	rotated := func(n int) string {
		return fmt.Sprintf("image: a, secrets: [{name: db, generate: [{key: password, rotation: %d}]}]", n)
	}
	for name, tc := range map[string]struct {
		more string
		lose func(*world)
	}{
		"the Secret":      {"", func(w *world) { delete(w.objects, "secret-db") }},
		"its key":         {"", func(w *world) { w.edit("secret-db", "{}", "data") }},
		"and the history": {rollsBack, func(w *world) { delete(w.objects, "secret-db"); delete(w.objects, w.ledgerKey()) }},
		"and the pods":    {rollsBack, func(w *world) { delete(w.objects, "secret-db"); delete(w.objects, "workload") }},
		"but for a claim": {dataVolume, func(w *world) { delete(w.objects, "secret-db"); delete(w.objects, "workload") }},
	} {
		t.Run(name, func(t *testing.T) {
			w := withData(t, rotated(0)+tc.more)
			tc.lose(w)
			w.reconcile().pass(time.Hour).want(ready, "SecretLost", "set rotation to 1 for password").want("Stalled", "SecretLost")
			requireSame(t, "", w.password())
			requireSame(t, 32, len(w.setSpec(rotated(1)+tc.more).calm().want(ready, "Available").password()))
		})
	}
}

func TestARotationReplacesTheValueAndThenThePods(t *testing.T) {
	spec := func(n int) string {
		return fmt.Sprintf("image: a, secrets: [{name: db, generate: [{key: password, rotation: %d}, {key: salt}]}]", n) + rollsBack
	}
	w := withData(t, spec(0))
	first, salt, pods := w.password(), wire.Get(w.objects["secret-db"], "data", "salt"), w.template()
	second := w.setSpec(spec(1)).reconcile().password()
	requireSame(t, []any{true, pods}, []any{second != first, w.template()})
	w.calm()
	requireSame(t, []any{second, salt, true},
		[]any{w.password(), wire.Get(w.objects["secret-db"], "data", "salt"), wire.Has(w.template(), "metadata", "annotations")})

	// Neither a rollback nor a revert is another rotation.
	requireSame(t, second, w.command(ledger.Rollback, "2:1").calm().password())
	requireSame(t, second, w.setSpec(spec(0)).calm().setSpec(spec(1)).calm().password())
}

func TestUnusedDataThatIsDeletedStartsAnew(t *testing.T) {
	w := withData(t, "image: a"+password).setSpec("image: b").calm().pass(time.Hour)
	delete(w.objects, "secret-db")
	requireSame(t, 0, len(w.reconcile().keys("Secret")))
	w.setSpec("image: c"+password).calm().want(ready, "Available")
}

func TestAnAdoptedClaimIsNotToldToUnbind(t *testing.T) {
	w := withData(t, "image: a"+dataVolume).edit("storage-data", "web", "metadata", "annotations", "workload.fn.crossplane.io/adopt-by")
	w.edit("storage-data", "pv-1", "spec", "volumeName").edit("storage-data", `[
		{manager: apiextensions.crossplane.io/composed/1, fieldsV1: {"f:spec": {"f:accessModes": {}}}},
		{manager: kube-controller-manager, fieldsV1: {"f:spec": {"f:volumeName": {}}}}]`, "metadata", "managedFields")
	w.reconcile().want(applied, "Applied")
}

func TestAnEntryOfObjectsDoesNotReplaceGeneratedValues(t *testing.T) {
	w := openWorld(t, "image: a"+password).calm()
	before := w.password()
	w.setSpec(withEntries("a", "{name: db, manifest: {apiVersion: v1, kind: Secret, stringData: {other: x}}}")).calm()
	w.want(ready, "NameConflict", "kubectl delete secret -n team-a web-db")
	requireSame(t, before, w.setSpec("image: b").calm().pass(time.Hour).pass(time.Hour).password())
}

func TestAKeptRoleBindingSaysThatItCannotChange(t *testing.T) {
	spec := func(role string) string {
		kept := strings.Replace(binding("kind: Role, name: web-"+role, "kind: ServiceAccount, name: web"), "manifest", "keep: true, manifest", 1)
		return withEntries("a", strings.Replace(ownRole, "role", role, 1), kept) + ", serviceAccount: {create: true}"
	}
	w := openWorld(t, spec("first")).calm().setSpec(spec("second")).calm().want(ready, "ImmutableField", "kubectl delete rolebinding")
	delete(w.objects, "object-binding")
	w.calm().want(ready, "Available").wantObject("object-binding", "web-second", "roleRef", "name")
}

// leftBy adds an object that has outlived an App.
func (w *world) leftBy(old *world, key string) *world {
	w.others = append(w.others, w.set(old.objects[key], key, "metadata", "annotations", kinds.AnnotationKey))
	return w
}

func TestASecretThatVanishedWithoutItsAppIsLost(t *testing.T) {
	old := withData(t, "image: a"+dataVolume+password)
	w := newWorld(t, "image: a"+dataVolume+password).inCluster().leftBy(old, "storage-data").calm().want(ready, "SecretLost")
	requireSame(t, "", w.password())
	requireSame(t, old.password(), w.leftBy(old, "secret-db").calm().want(ready, "Available").password())
}

func TestASecretFromBeforeARotationIsNotRotatedAgain(t *testing.T) {
	w := withData(t, "image: a"+password)
	backup, before := w.objects["secret-db"], w.password()
	w.setSpec("image: a" + strings.Replace(password, "password", "password, rotation: 1", 1)).calm()
	w.objects["secret-db"] = backup
	requireSame(t, before, w.calm().want(ready, "Available").password())
}

func TestDataThatIsTakenBackOverwritesItsMark(t *testing.T) {
	old := withData(t, "image: a"+dataVolume).setSpec("image: b").calm()
	w := newWorld(t, "image: a"+dataVolume).inCluster().leftBy(old, "storage-data").reconcile()
	w.wantObject("storage-data", `""`, "metadata", "annotations", kinds.AnnotationUnused)
	w.reconcile().wantObject("storage-data", "null", "metadata", "annotations", kinds.AnnotationUnused)
}

func TestTheFirstApplyToAdoptedDataCannotBeRefused(t *testing.T) {
	const offered = "annotations: {workload.fn.crossplane.io/adopt-by: web}}"
	w := newWorld(t, "image: a"+dataVolume+password).inCluster().has(
		`apiVersion: v1, kind: Secret, immutable: true, metadata: {name: web-db, resourceVersion: "7", `+offered,
		"apiVersion: v1, kind: PersistentVolumeClaim, spec: {resources: {requests: {storage: 1Mi}}}, metadata: {name: web-data, "+offered,
	).reconcile()
	w.wantObject("storage-data", "null", "spec")
	w.wantObject("secret-db", "null", "data")
	w.wantObject("secret-db", "null", "metadata", "resourceVersion")
	requireSame(t, 32, len(w.calm().want(ready, "Available").password()))
}

func TestUnusedDataOfARenamedStepLeavesRefusalsHeld(t *testing.T) {
	w := withData(t, "image: a"+dataVolume).setInput("name: other").calm()
	requireSame(t, "", w.setSpec("image: a, port: 0").reconcile().fatal())
}

func TestTwoSecretsOfOneNameAreRefusedByTheirField(t *testing.T) {
	w := newWorld(t, "image: a, secrets: [{name: a, generate: [{key: a}]}, {name: b, secretName: web-a, generate: [{key: a}]}]")
	w.reconcile().want(ready, "InvalidSpec", "spec.secrets[1]")
}

func TestDataOutlivesAnAbortedCanary(t *testing.T) {
	const canary = ", port: 80, rollout: {canary: {steps: [{weight: 20, manual: true}]}}"
	w := withData(t, "image: a"+canary).setSpec("image: b"+allData+canary).calm().want(ready, "CanaryPaused")
	before := w.objects
	w.wantData(before, false)
	w.command(ledger.Abort, "2").calm().pass(time.Hour).calm().want(ready, "CanaryAborted")
	for _, key := range dataKeys {
		requireSame(t, wire.Get(before[key], "data"), wire.Get(w.objects[key], "data"))
		w.wantObject(key, ownedByNS, "metadata", "ownerReferences")
	}
}
