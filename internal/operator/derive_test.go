package operator

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// gadgets returns an installation of an operator with no schema. Each example is a name, a spec, and the fields of its Deployment's pod.
func gadgets(examples ...[3]string) string {
	manifests := `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`
	for _, e := range examples {
		manifests += gadget(e[0], e[1]) + gadgetDeployment(e[0], e[2])
	}
	return manifests
}

func gadget(name, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: example.com/v1, kind: Gadget, metadata: {name: %s, namespace: default}, spec: {%s}}\n", name, spec)
}

func gadgetDeployment(name, pod string) string {
	return fmt.Sprintf(`---
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[1]s, namespace: default, uid: live, ownerReferences: [{apiVersion: example.com/v1, kind: Gadget, name: %[1]s, controller: true}]}
spec: {selector: {matchLabels: {app: %[1]s}}, template: {metadata: {labels: {app: %[1]s}}, spec: {%[2]s}}}
`, name, pod)
}

func mainWith(fields string) string {
	return "containers: [{name: main, image: nginx, " + fields + "}]"
}

// learn returns what the Composition for some examples makes of another resource.
func learn(t *testing.T, examples [][3]string, unseen [3]string) (v verdict, printed string) {
	t.Helper()
	printed, _, err := replaceOperator(gadgets(examples...))
	if err != nil {
		t.Fatal(err)
	}
	return check(t, printed, gadget(unseen[0], unseen[1]), gadgetDeployment(unseen[0], unseen[2])), printed
}

func check(t *testing.T, printed, resource, objects string) verdict {
	t.Helper()
	docs := parse(t, printed)
	p, err := newProver(&docs[0].Unstructured, &docs[1].Unstructured)
	if err != nil {
		t.Fatal(err)
	}
	var wanted []*unstructured.Unstructured
	for _, d := range parse(t, objects) {
		wanted = append(wanted, &d.Unstructured)
	}
	return p.check(&example{resource: &parse(t, resource)[0].Unstructured, loose: wanted})
}

func TestRulesHoldForAnotherResource(t *testing.T) {
	t.Parallel()
	volume := func(name string) string {
		return mainWith("volumeMounts: [{name: "+name+", mountPath: /data}]") + ", volumes: [{name: " + name + ", emptyDir: {}}]"
	}
	tls := func(secret string) string {
		return mainWith("volumeMounts: [{name: tls, mountPath: /tls}]") + ", volumes: [{name: tls, secret: {secretName: " + secret + "}}]"
	}
	for name, c := range map[string]struct {
		examples [][3]string
		unseen   [3]string
	}{
		"a volume that is named after the resource, beside unrelated flags": {
			[][3]string{{"one", "", volume("one")}, {"two", "size: 2, debug: true", volume("two")}, {"three", "size: 3, quiet: true", volume("three")}},
			[3]string{"two", "", volume("two")},
		},
		"a flag before each item": {
			[][3]string{{"a", "mods: [ann, bo]", mainWith("args: [run, --mod, ann, --mod, bo, -v]")}, {"b", "mods: [cy]", mainWith("args: [run, --mod, cy, -v]")}},
			[3]string{"c", "mods: [di, ed, flo]", mainWith("args: [run, --mod, di, --mod, ed, --mod, flo, -v]")},
		},
		"two arguments for each of as many items": {
			[][3]string{
				{"a", "peers: [{host: ann, port: 81}, {host: bo, port: 82}]", mainWith("args: [-h=ann, -p=81, -h=bo, -p=82]")},
				{"b", "peers: [{host: cy, port: 83}, {host: di, port: 84}]", mainWith("args: [-h=cy, -p=83, -h=di, -p=84]")},
			},
			[3]string{"c", "peers: [{host: ed, port: 1}]", mainWith("args: [-h=ed, -p=1]")},
		},
		"an argument that a field with another effect changes": {
			[][3]string{{"a", "", mainWith("args: [http]")}, {"b", "cert: shop", mainWith("args: [https], workingDir: shop")}, {"d", "", mainWith("args: [http]")}},
			[3]string{"c", "", mainWith("args: [http]")},
		},
		"items of several fields, joined": {
			[][3]string{
				{"a", "peers: [{host: ann, port: 81}, {host: bo, port: 82}]", mainWith("args: ['--peers=ann:81,bo:82']")},
				{"b", "peers: [{host: cy, port: 83}]", mainWith("args: ['--peers=cy:83']")},
			},
			[3]string{"c", "peers: [{host: di, port: 1}, {host: ed, port: 2}]", mainWith("args: ['--peers=di:1,ed:2']")},
		},
		"a list that is both copied and mapped": {
			[][3]string{
				{"a", "env: [{name: ANN, value: uno}, {name: BO, value: dos}]", mainWith("env: [{name: ANN, value: uno}, {name: BO, value: dos}], args: [-eANN, -eBO]")},
				{"b", "env: [{name: CY, value: tres}]", mainWith("env: [{name: CY, value: tres}], args: [-eCY]")},
			},
			[3]string{"c", "env: [{name: DI, value: seis}]", mainWith("env: [{name: DI, value: seis}], args: [-eDI]")},
		},
		"the name in a key": {
			[][3]string{{"a", "", mainWith("") + ", nodeSelector: {pool-a: x}"}, {"b", "", mainWith("") + ", nodeSelector: {pool-b: x}"}},
			[3]string{"c", "", mainWith("") + ", nodeSelector: {pool-c: x}"},
		},
		"one value, in the one place that has the field's name": {
			[][3]string{{"a", "containerPort: 80", mainWith("ports: [{containerPort: 80}]")}, {"b", "containerPort: 80", mainWith("ports: [{containerPort: 80}]")}},
			[3]string{"c", "containerPort: 81", mainWith("ports: [{containerPort: 81}]")},
		},
		"copied parts, respelled, and the operator's default": {
			[][3]string{
				{"a", `resources: {limits: {cpu: "0.5"}}, nodeSelector: {disk: ssd}`, mainWith("resources: {limits: {cpu: 500m}}") + ", nodeSelector: {disk: ssd}"},
				{"b", "env: [{name: X, value: x}]", mainWith("resources: {requests: {memory: 1Gi}}, env: [{name: X, value: x}]")},
			},
			[3]string{
				"c", "resources: {limits: {cpu: 2}}, env: [{name: Z, value: z}, {name: A, value: a}]",
				mainWith("resources: {limits: {cpu: 2}}, env: [{name: Z, value: z}, {name: A, value: a}]"),
			},
		},
		"an item for each of a list, between the operator's own": {
			[][3]string{
				{"a", "listeners: [{id: web, number: 80}]", mainWith("args: [serve, --0=web:80, -q]")},
				{"b", "listeners: [{id: x, number: 1}, {id: z, number: 2}]", mainWith("args: [serve, --0=x:1, --1=z:2, -q]")},
			},
			[3]string{"c", "listeners: [{id: p, number: 5}, {id: q, number: 6}, {id: r, number: 7}]", mainWith("args: [serve, --0=p:5, --1=q:6, --2=r:7, -q]")},
		},
		"a value of a list's first item": {
			[][3]string{{"a", "peers: [{host: ann}, {host: bo}]", mainWith("workingDir: /ann")}, {"b", "peers: [{host: cy}]", mainWith("workingDir: /cy")}},
			[3]string{"c", "peers: [{host: di}, {host: ed}]", mainWith("workingDir: /di")},
		},
		"a name that stands in for a field": {
			[][3]string{{"a", "title: First", mainWith("args: [--title, First]")}, {"b", "", mainWith("args: [--title, b]")}, {"c", "", mainWith("args: [--title, c]")}},
			[3]string{"d", "", mainWith("args: [--title, d]")},
		},
		"empty text, which the operator takes as not set": {
			[][3]string{{"a", "user: ann", mainWith("env: [{name: USER, value: ann}]")}, {"b", `user: ""`, mainWith("")}},
			[3]string{"c", `user: ""`, mainWith("")},
		},
		"a list, joined into one text": {
			[][3]string{{"a", "tables: [p, q]", mainWith(`args: ["--tables=p,q"]`)}, {"b", "tables: [r]", mainWith("args: [--tables=r]")}},
			[3]string{"c", "tables: [s, t, u]", mainWith(`args: ["--tables=s,t,u"]`)},
		},
		"a block that switches something on by being there": {
			[][3]string{
				{"a", "tracing: {}", mainWith("args: [serve, --otel]")}, {"b", "", mainWith("args: [serve]")},
				{"c", "tracing: {}", mainWith("args: [serve, --otel]")},
			},
			[3]string{"d", "tracing: {}", mainWith("args: [serve, --otel]")},
		},
		"one example of a flag that is named like what it adds": {
			[][3]string{{"a", "debug: true", mainWith("args: [serve, --debug]")}, {"b", "", mainWith("args: [serve]")}},
			[3]string{"c", "debug: true", mainWith("args: [serve, --debug]")},
		},
		"a switch with settings beside it": {
			[][3]string{
				{"a", "tls: {enabled: true, secret: a-cert}", tls("a-cert")}, {"b", "tls: {enabled: true, secret: key}", tls("key")},
				{"c", "", mainWith("")}, {"e", "tls: {enabled: false, secret: new}", mainWith("")},
			},
			[3]string{"d", "tls: {enabled: false, secret: old}", mainWith("")},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if v, printed := learn(t, c.examples, c.unseen); !v.matches() {
				t.Errorf("%v\n%s", v, printed)
			}
		})
	}
}

func TestFencesNameWhatNoExampleShows(t *testing.T) {
	t.Parallel()
	clone := func(repo string) string { return mainWith("command: [git, clone, " + repo + ", /src]") }
	clones := [][3]string{{"a", "repo: first", clone("first")}, {"b", "repo: second", clone("second")}}
	image := func(tag string) string {
		return "containers: [{name: main, image: 'shop:" + tag + "', imagePullPolicy: IfNotPresent}]"
	}
	images := [][3]string{{"a", "tag: '1.1'", image("1.1")}, {"b", "tag: '1.2'", image("1.2")}}
	probe := func(path string) string { return mainWith("livenessProbe: {httpGet: {port: 80, path: " + path + "}}") }
	owner := func(name string) string { return mainWith("env: [{name: OWNER, value: " + name + "}]") }
	var firsts [][3]string
	for name, value := range map[string]string{"a": "/srv", "b": "/opt"} {
		env := "env: [{name: A, value: " + value + "}, {name: Z, value: z}]"
		firsts = append(firsts, [3]string{name, env, mainWith(env + ", workingDir: " + value)})
	}
	for name, c := range map[string]struct {
		examples   [][3]string
		spec, want string
	}{
		"a field that no example sets":          {clones, "repo: third, tls: true", "no such key: tls"},
		"a field that every example sets":       {clones, "", "spec.repo is not set"},
		"the same, of which the image is made":  {images, "", "spec.tag is not set"},
		"empty text":                            {clones, `repo: ""`, "spec.repo is empty"},
		"a tag that changes the default policy": {images, "tag: latest", "spec.tag gives the image the tag latest"},
		"a single example":                      {clones[:1], "repo: first", "metadata.name has a new value"},
		"a field with no effect at those values": {
			[][3]string{{"a", "mode: x", mainWith("")}, {"b", "mode: z", mainWith("")}}, "mode: cluster", "spec.mode has a new value",
		},
		"a path that stands right after a number": {
			[][3]string{{"a", "check: /up", mainWith("args: ['localhost:80/up']")}, {"b", "check: /up", mainWith("args: ['localhost:80/up']")}},
			"check: /ok", "spec.check has a new value",
		},
		"a password, which the fence must not show": {
			[][3]string{{"a", "password: hunter2", mainWith("")}, {"b", "", mainWith("")}}, "password: x", "spec.password is set",
		},
		"a value that fits two fields": {
			[][3]string{{"a", "user: ann, owner: ann", owner("ann")}, {"b", "user: bo, owner: bo", owner("bo")}},
			"user: ann, owner: bo", "spec.user differs from spec.owner",
		},
		"one value in two places": {
			[][3]string{
				{"a", "port: 80", mainWith("ports: [{containerPort: 80}], livenessProbe: {tcpSocket: {port: 80}}")},
				{"b", "port: 80", mainWith("ports: [{containerPort: 80}], livenessProbe: {tcpSocket: {port: 80}}")},
			},
			"port: 81", "spec.port has a new value",
		},
		"one example of an unrelated flag": {
			[][3]string{{"a", "", mainWith("")}, {"b", "quiet: true", owner("x")}, {"d", "", mainWith("")}},
			"quiet: true", "spec.quiet is true while metadata.name is not b",
		},
		"a probe that differs in each example": {
			[][3]string{{"a", "fast: true", probe("/x")}, {"b", "fast: false", probe("/z")}}, "fast: false", "spec.fast is not true while metadata.name is not b",
		},
		"two flags that go together": {
			[][3]string{{"a", "", mainWith("")}, {"b", "fast: true, quiet: true", owner("x")}, {"d", "fast: true, quiet: true", owner("x")}},
			"fast: true", "spec.fast is true while spec.quiet is not true",
		},
		"two items that never meet": {
			[][3]string{
				{"a", "user: ann", mainWith("env: [{name: USER, value: ann}]")}, {"b", "user: bo", mainWith("env: [{name: USER, value: bo}]")},
				{"d", "owner: cy", owner("cy")}, {"e", "owner: di", owner("di")},
			},
			"user: ed, owner: flo", "spec.owner is set while spec.user is set",
		},
		"two unrelated empty objects": {
			[][3]string{{"a", "extra: {}", mainWith("securityContext: {}")}, {"b", "extra: {}", mainWith("securityContext: {}")}},
			"extra: {privileged: true}", "no such key: privileged",
		},
		"a flag that a second word may need again": {
			[][3]string{{"a", "mods: [ann]", mainWith("args: [--mod, ann]")}, {"b", "mods: [bo]", mainWith("args: [--mod, bo]")}},
			"mods: [cy, di]", "spec.mods has more than one item",
		},
		"a number that may count the items": {
			[][3]string{{"a", "peers: [ann, bo]", mainWith("args: [ann, bo, '2']")}, {"b", "peers: [cy, di]", mainWith("args: [cy, di, '2']")}},
			"peers: [ed, flo, gus]", "spec.peers does not have 2 items",
		},
		"a first item that may be picked by its name": {firsts, "env: [{name: B, value: v}, {name: A, value: w}]", "spec.env[0].name has a new value"},
		"a first item without the field that is read": {firsts, "env: [{name: A}]", "spec.env[0].value is not set"},
		"no first item": {firsts, "env: []", "is empty or zero"},
		"a field of an item that no example sets": {
			[][3]string{
				{"a", "peers: [{host: ann}, {host: bo}]", mainWith("args: [--peer=ann, --peer=bo]")},
				{"b", "peers: [{host: cy}]", mainWith("args: [--peer=cy]")},
			},
			"peers: [{host: di, port: 1}]", "spec.peers has an item where",
		},
	} {
		t.Run(name, func(t *testing.T) {
			v, printed := learn(t, c.examples, [3]string{"c", c.spec, mainWith("")})
			requireAll(t, fmt.Sprint(v.refusal), c.want, fenceAdvice)
			if strings.Contains(printed, "hunter2") {
				t.Errorf("a password is printed:\n%s", printed)
			}
		})
	}
}

func TestLiftedFenceLeavesNoPlaceholder(t *testing.T) {
	t.Parallel()
	printed, _, err := replaceOperator(gadgets(
		[3]string{"a", "repo: first", mainWith("command: [git, clone, first, /src]")},
		[3]string{"b", "repo: second", mainWith("command: [git, clone, second, /src]")},
	))
	if err != nil {
		t.Fatal(err)
	}
	lifted, _, _ := strings.Cut(printed, "      policy:")
	if v := check(t, lifted, gadget("c", ""), gadgetDeployment("c", mainWith("command: [git, clone, /src]"))); !v.matches() {
		t.Errorf("%v\n%s", v, lifted)
	}
}

func TestLabelsOfTheResourcePassOnWithoutCrossplanes(t *testing.T) {
	const pod = "containers: [{name: main, image: nginx}]"
	labelled := func(text, name, label string) string {
		text = strings.Replace(text, "{name: "+name+", namespace: default}", "{name: "+name+", namespace: default, labels: {"+label+"}}", 1)
		return strings.Replace(text, "metadata: {labels: {app: "+name, "metadata: {labels: {"+label+", app: "+name, 1)
	}
	stdout, _, err := replaceOperator(labelled(labelled(gadgets([3]string{"a", "", pod}, [3]string{"b", "", pod}), "a", "team: x"), "b", "tier: z"))
	if err != nil {
		t.Fatal(err)
	}
	got := child(templateOf(compose(t, stdout, labelled(gadget("c", ""), "c", "zone: w"))[0]), "metadata", "labels")
	if diff := cmp.Diff(fields{"app": "c", "zone": "w"}, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}
