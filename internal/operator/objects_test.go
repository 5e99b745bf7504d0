package operator

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/function-workload/function-workload/internal/render"
)

// An output is what an operator makes of a gadget, beside its Deployment.
type output func(name, spec string) string

func owned(owner, apiVersion, kind, name, rest string) string {
	return fmt.Sprintf(`---
apiVersion: %s
kind: %s
metadata: {name: %s, namespace: default, uid: live, ownerReferences: [{apiVersion: example.com/v1, kind: Gadget, name: %s, controller: true}]}
%s
`, apiVersion, kind, name, owner, rest)
}

// installed takes pairs of a name and a spec.
func (made output) installed(pairs ...string) string {
	text := gadgets()
	for i := 0; i < len(pairs); i += 2 {
		text += made.of(pairs[i], pairs[i+1])
	}
	return text
}

func (made output) of(name, spec string) string {
	return gadget(name, spec) + gadgetDeployment(name, mainWith("")) + made(name, spec)
}

// specOf reads a gadget's spec as its operator does.
func specOf(t *testing.T, spec string) fields {
	return child(parse(t, gadget("any", spec))[0].Object, "spec")
}

// proveOn is how a user tries the printed files on a further resource.
func proveOn(t *testing.T, printed, manifests string, flags ...string) error {
	t.Helper()
	path := filepath.Join(t.TempDir(), "printed.yaml")
	if err := os.WriteFile(path, []byte(printed), 0o600); err != nil {
		t.Fatal(err)
	}
	_, _, err := replaceOperator(manifests, append(flags, "--composition", path)...)
	return err
}

func cacheOf(name string) string {
	workload := gadgetDeployment(name+"-cache", "containers: [{name: redis, image: redis}]")
	return strings.Replace(workload, "Gadget, name: "+name+"-cache", "Gadget, name: "+name, 1) +
		owned(name, "v1", "Service", name+"-cache", "spec: {selector: {app: "+name+"-cache}, ports: [{port: 6379}]}")
}

func TestAllThatAnOperatorMakesIsComposed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		made output
		// The last of the specs is not learnt from.
		specs   []string
		printed []string
	}{
		"a file with an optional line, and one for each item": {
			func(name, spec string) string {
				s := specOf(t, spec)
				file := "name " + name + "\n"
				if s["limit"] != nil {
					file += "maxmemory " + text(s["limit"]) + "\n"
				}
				for _, peer := range listOf(s["peers"]) {
					file += "peer " + text(peer) + "\n"
				}
				return owned(name, "v1", "ConfigMap", name+"-conf", "data: {app.conf: "+quote(file)+"}")
			},
			[]string{"limit: 12, peers: [ann, bo]", "peers: [cy]", "limit: 34", "", "limit: 56, peers: [di, ed, flo]"},
			[]string{"objects[name=configmap-conf].manifest.data[app.conf]"},
		},
		"JSON whose last key is optional": {
			func(name, spec string) string {
				s := specOf(t, spec)
				file := "{\n  \"url\": \"" + text(s["url"]) + "\""
				for _, key := range []string{"owner", "team", "zone", "title"} {
					if s[key] != nil {
						file += ",\n  \"" + key + "\": \"" + text(s[key]) + "\""
					}
				}
				return owned(name, "v1", "ConfigMap", name, "data: {config.json: "+quote(file+"\n}")+"}")
			},
			[]string{
				"url: uno, owner: ann, team: red, zone: eu, title: Hi", "url: dos, owner: bo", "url: tres, team: blue", "url: cuatro, zone: us", "url: cinco, title: Ho",
				"url: seis", "url: siete, owner: cy, zone: asia",
			},
			nil,
		},
		"an optional claim that Kubernetes has bound": {
			func(name, spec string) string {
				size := text(specOf(t, spec)["storage"])
				if size == "" {
					return ""
				}
				claim := owned(name, "v1", "PersistentVolumeClaim", "data-"+name,
					"spec: {accessModes: [ReadWriteOnce], volumeName: pv-"+size[:1]+"f3, resources: {requests: {storage: "+size+"}}}")
				return strings.Replace(claim, "uid: live", `uid: live, annotations: {pv.kubernetes.io/bound-by-controller: "yes"}`, 1)
			},
			[]string{"storage: 1Gi", "storage: 2Gi", "", "storage: 7Gi"},
			nil,
		},
		"a custom kind, with a number as text and as a number": {
			func(name, spec string) string {
				port := text(specOf(t, spec)["port"])
				return owned(name, "monitoring.coreos.com/v1", "ServiceMonitor", name, "spec: {jobLabel: '"+port+"', endpoints: [{targetPort: "+port+"}]}")
			},
			[]string{"port: 80", "port: 81", "port: 82"},
			[]string{"- ServiceMonitor.monitoring.coreos.com", "- servicemonitors"},
		},
		"a Service that selects nothing": {
			func(name, spec string) string {
				return owned(name, "v1", "Service", name+"-db", "spec: {type: ExternalName, externalName: "+text(specOf(t, spec)["host"])+"}")
			},
			[]string{"host: one.io", "host: two.io", "host: three.io"},
			nil,
		},
		"an object for each item": {
			func(name, spec string) (objects string) {
				for _, queue := range listOf(specOf(t, spec)["queues"]) {
					objects += owned(name, "mq.example.com/v1", "Queue", name+"-"+text(queue), "spec: {topic: "+text(queue)+"}")
				}
				return objects
			},
			[]string{"queues: [mail, jobs]", "queues: [logs]", "queues: [zips, news, tasks]"},
			nil,
		},
		"two objects for each item, whose name has dots": {
			func(name, spec string) (objects string) {
				for _, host := range listOf(specOf(t, spec)["hosts"]) {
					objects += owned(name, "v1", "ConfigMap", name+"-"+text(host), "data: {host: "+text(host)+"}") +
						owned(name, "cert-manager.io/v1", "Certificate", text(host), "spec: {commonName: "+text(host)+"}")
				}
				return objects
			},
			[]string{"hosts: [q.io, p.io]", "hosts: [r.io]", "hosts: [s.io, t.io, u.v.io]"},
			nil,
		},
		"a block for each item, with a line for each of its own items": {
			func(name, spec string) string {
				file, rules := "jobs:\n", []string{}
				for _, item := range listOf(specOf(t, spec)["sites"]) {
					host, paths := text(item.(fields)["host"]), []string{}
					for _, path := range listOf(item.(fields)["paths"]) {
						paths = append(paths, "{prefix: "+text(path)+"}")
					}
					file, rules = file+"- name: "+host+"\n  every: 5s\n", append(rules, "{host: "+host+", paths: ["+strings.Join(paths, ", ")+"]}")
				}
				return owned(name, "v1", "ConfigMap", name, "data: {jobs: "+quote(file)+"}") +
					owned(name, "example.org/v1", "Route", name, "spec: {rules: ["+strings.Join(rules, ", ")+"]}")
			},
			[]string{
				"sites: [{host: ann, paths: [/p, /q]}, {host: bo, paths: [/r]}]", "sites: [{host: cy, paths: [/s]}]",
				"sites: [{host: di, paths: [/t]}, {host: ed, paths: [/u, /v, /w]}]",
			},
			nil,
		},
		"a Secret of fields that are not named like one, in a single example": {
			func(name, spec string) string {
				s, users := specOf(t, spec), []string{}
				for _, user := range listOf(s["users"]) {
					users = append(users, "+"+text(user))
				}
				secret := owned(name, "v1", "Secret", name, "stringData: {URL: "+text(s["dsn"])+", u: "+quote(strings.Join(users, "\n"))+"}")
				return map[bool]string{true: secret}[spec != ""]
			},
			[]string{"dsn: hunter2, users: [u/hunter3, u/hunter4]", "", "", ""},
			[]string{"from: spec.dsn"},
		},
		"generated salts": {
			func(name, _ string) string {
				return owned(name, "v1", "Secret", name, "stringData: {AUTH_KEY: 'hunter;Q7"+name+"#k9~3L!m2'}")
			},
			[]string{"", "", ""},
			[]string{"- key: AUTH_KEY"},
		},
		"a rule for each host of each item": {
			func(name, spec string) string {
				var rules, tls []string
				for _, item := range listOf(specOf(t, spec)["sites"]) {
					tls = append(tls, "{secretName: cert, hosts: "+celValue(item.(fields)["hosts"])+"}")
					for _, host := range listOf(item.(fields)["hosts"]) {
						rules = append(rules, "{host: "+text(host)+"}")
					}
				}
				return owned(name, "networking.k8s.io/v1", "Ingress", name, "spec: {rules: ["+strings.Join(rules, ", ")+"], tls: ["+strings.Join(tls, ", ")+"]}")
			},
			[]string{"sites: [{hosts: [p.io, q.io]}, {hosts: [r.io]}]", "sites: [{hosts: [s.io]}]", "sites: [{hosts: [t.io]}, {hosts: [u.io, v.io]}]"},
			nil,
		},
		"a Secret that is made of the spec": {
			func(name, spec string) string {
				password := base64.StdEncoding.EncodeToString([]byte(text(specOf(t, spec)["password"])))
				return owned(name, "v1", "Secret", name, "type: Opaque\ndata: {password: "+password+"}")
			},
			[]string{"password: hunter2", "password: hunter3", "password: hunter4"},
			[]string{"from: spec.password"},
		},
		"a generated Secret with a user's name": {
			func(name, _ string) string {
				return owned(name, "v1", "Secret", name+"-db", "stringData: {username: "+name+", password: hunterQ7"+name+"Zk93Lm2}")
			},
			[]string{"", "", ""},
			[]string{"- key: password", "length: 18", "will leave its Secret %s-db behind"},
		},
		"an optional workload, with its Service": {
			func(name, spec string) string {
				return map[bool]string{true: cacheOf(name)}[specOf(t, spec)["cache"] == true]
			},
			[]string{"cache: true", "", "cache: false", "cache: true", "cache: true"},
			[]string{"when: has(composite.spec.cache) && composite.spec.cache", "onRefusal: Fail"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var pairs []string
			for i, spec := range c.specs {
				pairs = append(pairs, fmt.Sprint("gx", i), spec)
			}
			printed, stderr, err := replaceOperator(c.made.installed(pairs[:len(pairs)-2]...))
			if err != nil {
				t.Fatal(err)
			}
			if requireAll(t, printed+stderr, c.printed...); strings.Contains(printed+stderr, "hunter") {
				t.Errorf("a password is printed:\n%s%s", printed, stderr)
			}
			if err := proveOn(t, printed, c.made.installed(pairs...)); err != nil {
				t.Errorf("%v\n%s", err, printed)
			}
		})
	}
}

func TestSecretsThatCannotBeMadeAreRefusedAndNotShown(t *testing.T) {
	t.Parallel()
	secret := func(data string) output {
		return func(name, _ string) string {
			return owned(name, "v1", "Secret", name+"-db", "stringData: {"+strings.ReplaceAll(data, "NAME", name)+"}")
		}
	}
	for name, c := range map[string]struct {
		made output
		want string
	}{
		"fixed":                         {secret("password: hunterQ7Zk93Lm2"), "pass --reveal secret/%s-db"},
		"fixed, beside the name":        {secret("url: 'postgres://NAME:hunter2@db'"), "url is neither"},
		"of a form":                     {secret("tls.key: '-----BEGIN hunter KEYNAME'"), "tls.key is neither"},
		"inside another value":          {secret("password: hunterQ7NAMEZk9, url: 'db://u:hunterQ7NAMEZk9@db'"), "url is neither"},
		"a hash":                        {secret("password: '$2a$10$hunterQ7NAMEZk9'"), "password is neither"},
		"made of the name":              {secret("password: NAME-hunter2"), "password is neither"},
		"a password in a password file": {secret("password: hunterQ7NAMEZk9, pgpass: 'db:u:hunterQ7NAMEZk9'"), "pgpass is neither"},
		"a password in Base64": {func(name, _ string) string {
			return secret("password: hunterQ7NAMEZk9, auth: "+base64.StdEncoding.EncodeToString([]byte("admin:hunterQ7"+name+"Zk9y")))(name, "")
		}, "auth is neither"},
		"in two Secrets": {func(name, _ string) string {
			one := secret("password: hunterQ7NAMEZk9")(name, "")
			return one + strings.Replace(one, "-db", "-app", 1)
		}, "password is neither"},
		"copied to another place": {func(name, _ string) string {
			return secret("password: hunterQ7NAMEZk9")(name, "") + owned(name, "v1", "ConfigMap", name, "data: {dsn: 'u:hunterQ7"+name+"Zk9@db'}")
		}, "ConfigMap default/one holds a copy of a Secret's value"},
	} {
		t.Run(name, func(t *testing.T) {
			printed, stderr, err := replaceOperator(c.made.installed("one", "", "two", ""), "--draft")
			if requireAll(t, fmt.Sprint(err), c.want); strings.Contains(fmt.Sprint(printed, stderr, err), "hunter") {
				t.Error("a value is shown: ", printed, stderr, err)
			}
		})
	}

	fixed := secret("password: changeme")
	printed, _, err := replaceOperator(fixed.installed("one", "", "two", ""), "--reveal=secret/%s-db")
	if err == nil {
		err = proveOn(t, printed, fixed.installed("three", ""), "--reveal=secret/%s-db")
	}
	if err != nil {
		t.Fatal(err)
	}
	requireAll(t, fmt.Sprint(proveOn(t, printed, secret("password: other").installed("three", ""), "--reveal=secret/%s-db")), "stringData.password")
}

func TestRevealShowsNoGeneratedValue(t *testing.T) {
	t.Parallel()
	const reveal = "--reveal=secret/%s"
	secret := func(data string) output {
		return func(name, _ string) string {
			return owned(name, "v1", "Secret", name, "stringData: {"+strings.ReplaceAll(data, "NAME", name)+"}")
		}
	}
	mixed := secret("user: admin, rootPassword: Fixed4All, password: hunterQ7NAMEZk9")
	printed, _, err := replaceOperator(mixed.installed("one", "", "two", ""), reveal)
	requireAll(t, fmt.Sprint(printed, err), "user: admin", "rootPassword: Fixed4All", "- key: password")
	if err := proveOn(t, printed, mixed.installed("one", "", "six", ""), reveal); err != nil {
		t.Error(err)
	}
	draft, _, err := replaceOperator(secret("tls.key: '--- hunterQ7NAMEZk93Lm2 ---'").installed("one", ""), reveal, "--draft")
	if requireAll(t, fmt.Sprint(err), "tls.key is neither"); strings.Contains(printed+draft, "hunter") {
		t.Error("a generated value is shown: ", printed, draft)
	}
}

func TestOneRandomValueMayBeFixed(t *testing.T) {
	t.Parallel()
	made := output(func(name, spec string) string {
		return map[bool]string{true: owned(name, "v1", "Secret", name+"-auth", "stringData: {password: S3cretW0rd}")}[spec != ""]
	})
	printed, _, err := replaceOperator(made.installed("one", "auth: true", "two", ""))
	if err != nil {
		t.Fatal(err)
	}
	requireAll(t, fmt.Sprint(check(t, printed, gadget("new", "auth: true"), "").refusal), "metadata.name has a new value")
}

func TestObjectsWithNoOwnerAreNamedOnceAndAtOnce(t *testing.T) {
	t.Parallel()
	manifests := gadgets()
	for _, name := range []string{"one", "two"} {
		manifests += gadget(name, "") + strings.ReplaceAll(`---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: NAME, namespace: default}, spec: {serviceName: NAME, selector: {matchLabels: {app: NAME}},
  template: {metadata: {labels: {app: NAME}}, spec: {containers: [{name: main, image: redis}]}},
  volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-NAME-0, namespace: default}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: NAME-conf, namespace: default}}
`, "NAME", name)
	}
	_, _, err := replaceOperator(manifests)
	if requireAll(t, fmt.Sprint(err), "pass --match statefulset/%s --match configmap/%s-conf"); strings.Count(fmt.Sprint(err), "has no owner") != 2 {
		t.Errorf("want one line for each pattern, and none for the pods' claims: %v", err)
	}
	_, stderr, err := replaceOperator(manifests, "--match=statefulset/%s,configmap/%s-conf")
	requireAll(t, fmt.Sprint(stderr, err), "Each resource will own its ConfigMap and StatefulSet.")
}

func TestStatusCountIsThatOfTheWorkloadThatItNames(t *testing.T) {
	t.Parallel()
	const running = "status: {replicas: 1, readyReplicas: 1}\n"
	manifests := gadgets()
	for _, name := range []string{"one", "two"} {
		manifests += strings.Replace(gadget(name, ""), "}}\n", "}, status: {readyCaches: 1}}\n", 1) +
			gadgetDeployment(name, mainWith("args: [a, b, c, d, e, f, g, h]")) + running + strings.Replace(cacheOf(name), "}}\n---", "}}\n"+running+"---", 1)
	}
	printed, _, err := replaceOperator(manifests)
	_, cache, _ := strings.Cut(printed, "- step: cache")
	requireAll(t, fmt.Sprint(cache, err), "to: status.readyCaches")
}

func TestSavedFileHasNoSecretsValue(t *testing.T) {
	t.Parallel()
	made := output(func(name, _ string) string {
		secret := owned(name, "v1", "Secret", name, "stringData: {password: hunterQ7Zk9"+name+"}")
		return strings.Replace(secret, "uid: live", "annotations: {"+lastAppliedKey+": hunter}", 1) +
			owned(name, "v1", "Secret", name+"-tls", "stringData: {key: hunter}")
	})
	manifests := strings.Replace(made.installed("one", "", "two", ""), "spec: {}}", "spec: {}, status: {url: 'db://u:hunterQ7Zk9one@db'}}", 1)
	in, err := readFiles([]string{"-"}, strings.NewReader(manifests))
	if err != nil {
		t.Fatal(err)
	}
	p, err := newPlan(in, settings{function: functionName, ignore: []string{"secret/%s-tls"}})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "seen.yaml")
	if err := p.save(path); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(path)
	if err != nil || strings.Contains(string(saved), "hunter") {
		t.Fatalf("%v\n%s", err, saved)
	}
	printed, _, err := replaceOperator(string(saved), "--ignore=secret/%s-tls")
	requireAll(t, fmt.Sprint(printed, err), "length: 14")
}

func TestFencedEditDeletesNoOptionalWorkload(t *testing.T) {
	t.Parallel()
	made := output(func(name, spec string) string { return map[bool]string{true: cacheOf(name)}[spec != ""] })
	printed, _, err := replaceOperator(made.installed("one", "cache: true, fast: true", "two", "", "three", "cache: true, fast: true"))
	if err != nil {
		t.Fatal(err)
	}
	requireAll(t, fmt.Sprint(check(t, printed, gadget("one", "fast: true"), "").refusal), "spec.cache is not true", fenceAdvice)
	requireAll(t, printed, "onRefusal: Fail")
}

func TestStatusIsKeptWhereARuleGivesIt(t *testing.T) {
	t.Parallel()
	manifests := gadgets()
	for i, name := range []string{"one", "two"} {
		status := fmt.Sprintf(`status: {phase: Running, endpoint: "%[1]s.default.svc:8%[2]d", services: [{name: %[1]s-web}], pods: [%[1]s-x%[3]s], since: "2026",
  conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True"}]}`, name, i, "kq"[i:i+1])
		manifests += strings.Replace(gadget(name, fmt.Sprint("port: 8", i)), "}}\n", "}, "+status+"}\n", 1) +
			gadgetDeployment(name, mainWith(fmt.Sprintf("ports: [{containerPort: 8%d}]", i))) + "status: {replicas: 1, readyReplicas: 1}\n"
	}
	printed, stderr, err := replaceOperator(manifests)
	if err != nil {
		t.Fatal(err)
	}
	requireAll(t, stderr, "status.pods, status.since", "take their place: Progressing.")
	docs := parse(t, printed)
	p, err := newProver(&docs[0].Unstructured, &docs[1].Unstructured)
	if err != nil {
		t.Fatal(err)
	}
	resource := parse(t, gadget("new", "port: 90"))[0]
	starting, err := p.renderer.Compose(resource)
	if err != nil {
		t.Fatal(err)
	}
	if status := child(starting.Composite.Object, "status"); status["phase"] != nil || strings.Contains(fmt.Sprint(trueConditions(status)), "Available") {
		t.Errorf("before its pods run, the status is %v", status)
	}
	settled, err := p.renderer.Settle(resource, render.Start{})
	if err != nil {
		t.Fatal(err)
	}
	status := child(settled.Composite.Object, "status")
	requireAll(t, fmt.Sprint(trueConditions(status)), "Available")
	delete(status, "conditions")
	if diff := cmp.Diff(fields{"phase": "Running", "endpoint": "new.default.svc:90", "services": []any{fields{"name": "new-web"}}}, status); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}
