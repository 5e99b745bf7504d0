package faults

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

const generates = `image: "nginx:1.25", replicas: 0, secrets: [{name: db, generate: [{key: password}]}]`

// watchPasswords returns a function that ends the watch, and gives every value that each Secret has had.
func watchPasswords(t *testing.T, namespace string) func() map[string]map[string]bool {
	t.Helper()
	watch := exec.CommandContext(t.Context(), "kubectl", "get", "secrets", "--watch", "-n", namespace, `-o=jsonpath={.metadata.name} {.data.password}{"\n"}`)
	out, err := watch.StdoutPipe()
	if err != nil || watch.Start() != nil {
		t.Fatal("cannot watch the Secrets:", err)
	}
	values, done := map[string]map[string]bool{}, make(chan struct{})
	go func() {
		defer close(done)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			name, value, _ := strings.Cut(lines.Text(), " ")
			if values[name] == nil {
				values[name] = map[string]bool{}
			}
			values[name][value] = true
		}
	}()
	return func() map[string]map[string]bool {
		_ = watch.Process.Kill()
		<-done
		_ = watch.Wait()
		return values
	}
}

func TestGeneratedValuesSurviveKills(t *testing.T) {
	const apps, atOnce = 50, 13
	harness.Env(t, "E2E_RESTART_API_SERVER")
	s := &scene{Namespace: harness.New(t), t: t, system: harness.System(t)}
	stop, random := watchPasswords(t, s.Name), rand.New(rand.NewPCG(1, 0))
	for first := 0; first < apps; first += atOnce {
		victims := []*harness.Object{s.functionPod(), s.waitPods(crossplanePods, 1, nil)[0]}
		var documents []string
		for i := first; i < min(first+atOnce, apps); i++ {
			documents = append(documents, fmt.Sprintf("{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: app%d}, spec: {%s}}", i, generates))
		}
		s.Apply(strings.Join(documents, "\n---\n"))
		// The kills come once Crossplane is at work on these.
		harness.Eventually(t, func() error {
			if n := len(s.List("secret", "")); n <= first {
				return fmt.Errorf("there are only %d Secrets", n)
			}
			return nil
		})
		for _, i := range random.Perm(len(victims)) {
			time.Sleep(time.Duration(random.IntN(300)) * time.Millisecond)
			s.kill(victims[i])
			s.system.Delete("pod", victims[i].GetName()) // The kubelet would wait longer after each kill.
		}
		s.system.Kubectl("delete", "lease", "crossplane-leader-election-core", "--ignore-not-found") // The next would wait a minute for it.
		s.waitPods(crossplanePods, 1, victims)
		s.waitPods(harness.FunctionSelector(t), 1, victims)
	}
	for i := range apps {
		s.WaitReady("app", fmt.Sprint("app", i))
	}
	values := stop()
	for i := range apps {
		if n := len(values[fmt.Sprintf("app%d-db", i)]); n != 1 {
			t.Errorf("the Secret of app%d has had %d values", i, n)
		}
	}
}

// The function relies on this to make a value only once, whatever it has read.
func TestAPIServerRefusesToGenerateTwice(t *testing.T) {
	ns := harness.New(t)
	apply := func(value string) error {
		_, err := ns.TryKubectl(`{apiVersion: v1, kind: Secret, metadata: {name: db, resourceVersion: "1"}, data: {a: `+value+`}}`,
			"apply", "--server-side", "--force-conflicts", "-f", "-")
		return err
	}
	if first, second := apply("YQ=="), apply("Yg=="); first != nil || second == nil {
		t.Errorf("the first apply gives %v and the second %v, want only the second refused", first, second)
	}
}

func TestOlderSetUpHoldsData(t *testing.T) {
	harness.Env(t, "E2E_RESTART_API_SERVER")
	ns, file := harness.New(t), "package/setup/rbac-data.yaml"
	t.Cleanup(func() { ns.Kubectl("apply", "-f", file) })
	ns.Kubectl("delete", "-f", file)
	ns.ApplyApp("web", generates+", storage: [{name: data, size: 1Mi}]")
	if held := ns.WaitCondition("app", "web", "WorkloadReady", metav1.ConditionFalse, "MissingRights"); !strings.Contains(held.Message, "package/setup/") {
		t.Errorf("the message does not say what to apply: %s", held.Message)
	}
	if made := ns.Kubectl("get", "secrets,pvc", "-o", "name"); made != "" {
		t.Errorf("it has created %s", made)
	}
	ns.Kubectl("apply", "-f", file)
	ns.WaitReady("app", "web")
}
