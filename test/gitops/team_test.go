package gitops

import (
	"bytes"
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

var toolName = flag.String("tool", "argocd", "argocd or flux")

// A tool applies one folder of a repository to one namespace, and prunes.
type tool interface {
	// notify tells the tool of the last commit, as a webhook does, and waits for nothing.
	notify()
	// sync has the tool apply the last commit once, and returns what it reports if that fails.
	sync() error
	// healthy returns nil if the tool reports that the last commit is applied, and works.
	healthy() error
	// waiting returns nil if the tool has applied the last commit, and shows that it waits for someone.
	waiting() error
}

// settings are what a team chooses for its tool.
type settings struct {
	// folder is the one to apply. The default is the root.
	folder string
	// serverSide is how Argo CD applies. Flux has no other way, so without it, kubectl has first created the objects on the client's side.
	serverSide bool
	// selfHeal has the tool apply the commit that it knows whenever it likes, and not only when told to.
	selfHeal bool
}

// A team has a namespace, and a repository that a tool applies to it.
type team struct {
	*harness.Namespace
	*repository
	tool

	t *testing.T
}

var startTool = sync.OnceValue(func() error {
	_, err := harness.Run("", "test/cluster/gitops.sh", "start", *toolName)
	return err
})

func newTeam(t *testing.T, s settings) *team {
	t.Helper()
	harness.HostIP(t)
	check(t, startTool())
	team := &team{Namespace: harness.New(t), repository: newRepository(t), t: t}
	if *toolName == "flux" {
		team.tool = newFlux(t, team.Namespace, team.repository, s)
	} else {
		team.tool = newArgoCD(t, team.Namespace, team.repository, s)
	}
	return team
}

// push commits, and waits until the tool has applied that and finds it healthy.
func (team *team) push(changes files) {
	team.t.Helper()
	team.commit(changes)
	team.settle()
}

func (team *team) settle() {
	team.t.Helper()
	check(team.t, team.sync())
	harness.Eventually(team.t, team.healthy)
}

// plugin runs kubectl app in a namespace. It returns the manifests and the report that it prints.
func plugin(t *testing.T, ns *harness.Namespace, args ...string) (manifests, report string, err error) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), harness.Plugin(t), append(args, "--namespace", ns.Name)...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("kubectl app %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(out), stderr.String(), err
}

func mustPlugin(t *testing.T, ns *harness.Namespace, args ...string) (manifests, report string) {
	t.Helper()
	manifests, report, err := plugin(t, ns, args...)
	check(t, err)
	return manifests, report
}
