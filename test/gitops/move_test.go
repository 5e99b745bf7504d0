package gitops

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-workload/function-workload/test/harness"
)

var (
	firstSeed = flag.Uint64("move.seed", 1, "the seed of the first sequence")
	sequences = flag.Uint64("move.sequences", 2, "how many sequences; four cover each way to apply, with and without self-healing")
	length    = flag.Int("move.steps", 8, "how many steps each has, before those that end the move")
	script    = flag.String("move.script", "", "steps to take in place of random ones, such as adopt,commit,sync,revert")
)

// A step is something that a team can do during a move.
type step struct {
	name string
	// weight is 0 where the step cannot be taken, or where no move promises anything.
	weight func(*move) int
	take   func(*move)
}

// when favours the steps that lead on, so that short sequences get far.
func when(possible, leadsOn bool) int {
	switch {
	case !possible:
		return 0
	case leadsOn:
		return 5
	default:
		return 1
	}
}

var steps = []step{
	{"adopt", func(m *move) int { return when(true, !m.controlled()) }, (*move).adopt},
	{"commit", func(m *move) int { return when(m.open, m.controlled() != m.git().isApp) }, (*move).swap},
	{"revert", func(m *move) int { return 2 * when(len(m.history) > 1, m.git() == m.applied) }, (*move).undo},
	{"sync", func(m *move) int { return 2 * when(true, m.git() != m.applied) }, (*move).apply},
	{"edit", func(m *move) int { return when(true, m.open && m.git() == m.applied) }, (*move).edit},
	// To finish, and only then let the tool see a commit that swaps the manifests, is to make that commit after the move.
	{"finish", func(m *move) int { return when(m.git().isApp == m.applied.isApp, m.open && m.caughtUp()) }, (*move).finish},
	{"disown", func(m *move) int { return when(m.controlled(), m.applied.isApp) }, (*move).disown},
}

func TestAMoveInAnyOrder(t *testing.T) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*sequences; seed++ {
		t.Run(fmt.Sprint("Seed", seed), func(t *testing.T) {
			t.Parallel()
			m := newMove(t, seed)
			if *script != "" {
				m.take(strings.Split(*script, ",")...)
			} else {
				for range *length {
					m.take(m.draw())
				}
			}
			m.end()
		})
	}
}

// A short random sequence seldom gets as far as this one, in which Git also sets Argo CD's sync options.
func TestAMoveIsReverted(t *testing.T) {
	t.Parallel()
	m := newMove(t, 6)
	m.take("adopt", "commit", "edit", "sync", "revert", "revert", "sync")
	m.end()
}

// A move is a team that has plain manifests at first, and what the test knows of its state.
type move struct {
	*team

	random *rand.Rand
	// history has the commits that can be reverted, after the one that cannot.
	history []*version
	// applied is the version that the tool has applied last.
	applied *version
	// manifests and app are the latest of each that the team has, or was given to commit.
	manifests, app string
	open           bool
	// needsSync means that a move has ended on the side of the manifests, and the tool has not applied them since.
	needsSync bool
	// disowned means that no App may take the objects, until the next adopt.
	disowned bool

	taken       []string
	visitor     *harness.Visitor
	requireSame func()
	running     rollout
}

func newMove(t *testing.T, seed uint64) *move {
	t.Helper()
	s := settings{serverSide: seed%2 == 0, selfHeal: seed%4 >= 2}
	m := &move{team: newTeam(t, s), random: rand.New(rand.NewPCG(seed, 0))}
	m.manifests = shopManifests(m.Host(), "")
	// Argo CD puts back an annotation that Git sets, and so takes a guard out of it.
	setsOptions := seed%3 == 0
	if setsOptions {
		m.manifests = strings.ReplaceAll(m.manifests, "{name: web, labels:", "{name: web, annotations: {argocd.argoproj.io/sync-options: PruneLast=true}, labels:")
	}
	t.Logf("%+v, sync options in Git: %t", s, setsOptions)
	t.Cleanup(func() { t.Log("steps:", strings.Join(m.taken, ",")) })

	m.commit(files{"notes.yaml": configMap("notes", "web"), "other.yaml": configMap("other", "other")})
	m.record(version{values: values{word: "first", deadline: 600, extra: true}})
	if *toolName == "flux" && !s.serverSide {
		_, err := m.TryKubectl(m.read("web.yaml"), "apply", "--filename=-")
		check(t, err)
	}
	m.applied = m.git()
	m.settle()
	m.visitor = m.Visitor().StartEvery(pace, "first")
	m.requireSame = watch(t, m.Namespace, "configmap/notes")
	m.running = m.awaitRollout()
	return m
}

func configMap(name, app string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s, labels: {app: %s}}\n", name, app)
}

func (m *move) draw() string {
	var names []string
	for _, s := range steps {
		if len(m.taken) == 0 || m.taken[len(m.taken)-1] != s.name {
			names = append(names, slices.Repeat([]string{s.name}, s.weight(m))...)
		}
	}
	return names[m.random.IntN(len(names))]
}

func (m *move) take(names ...string) {
	for _, name := range names {
		i := slices.IndexFunc(steps, func(s step) bool { return s.name == name })
		if i < 0 || steps[i].weight(m) == 0 {
			m.t.Fatalf("cannot take the step %q now", name)
		}
		m.taken = append(m.taken, name)
		start := time.Now()
		steps[i].take(m)
		m.requireSafe()
		m.t.Logf("%s: %+v runs after %s", name, m.running.values, time.Since(start).Round(time.Second))
	}
}

func (m *move) git() *version { return m.history[len(m.history)-1] }

// record commits a version.
func (m *move) record(v version) {
	m.t.Helper()
	text := m.manifests
	if v.isApp {
		text = m.app
	}
	m.commit(files{"web.yaml": v.writeInto(m.t, text)})
	v.commit = m.head()
	m.history = append(m.history, &v)
}

func (m *move) controlled() bool {
	return m.Get("deployment", "web").Field(".metadata.ownerReferences[?(@.controller==true)].kind") == "App"
}

// idle means that Git has an App that may not take the objects.
func (m *move) idle() bool { return m.applied.isApp && m.disowned }

func (m *move) caughtUp() bool {
	if m.applied.isApp {
		return !m.disowned
	}
	return len(m.List("app", "")) == 0
}

func (m *move) adopt() {
	app, _ := mustPlugin(m.t, m.Namespace, "adopt", "-l", shopPods, "--apply")
	if app != "" {
		m.app = app
	}
	m.open, m.disowned = m.open || !m.applied.isApp, false
}

func (m *move) disown() {
	m.manifests, _ = mustPlugin(m.t, m.Namespace, "disown", "web", "--apply")
	m.open, m.disowned = true, true
}

// swap commits the App in place of the manifests, or the reverse. The team carries its edits over.
func (m *move) swap() {
	m.record(version{isApp: !m.git().isApp, values: m.git().values})
}

func (m *move) edit() {
	next := *m.git()
	switch m.random.IntN(3) {
	case 0:
		next.word = fmt.Sprint("edit", len(m.taken))
	case 1:
		next.extra = !next.extra
	default:
		next.deadline = 600 + int64(len(m.taken))
	}
	m.record(next)
}

func (m *move) undo() {
	m.revert(m.git().commit)
	m.history = m.history[:len(m.history)-1]
}

func (m *move) apply() {
	m.applied, m.needsSync = m.git(), false
	if err := m.sync(); err != nil && !m.idle() {
		m.t.Fatal(err)
	}
	switch {
	case m.idle():
		m.WaitCondition("app", "web", "Stalled", "True", "NameConflict")
	case m.applied.isApp:
		m.WaitReady("app", "web")
	default:
		harness.Eventually(m.t, m.pruned)
	}
}

// pruned returns nil once no App is on its way out.
func (m *move) pruned() error {
	apps := m.List("app", "")
	if len(apps) > 0 && apps[0].GetDeletionTimestamp() != nil || len(apps) == 0 && m.controlled() {
		return errors.New("the App is still being deleted")
	}
	return nil
}

func (m *move) finish() {
	if m.open && !m.caughtUp() {
		if _, report, err := plugin(m.t, m.Namespace, "adopt", "--finish", "--apply"); err == nil {
			m.t.Fatalf("the move was finished before Git had caught up:\n%s", report)
		}
		return
	}
	mustPlugin(m.t, m.Namespace, "adopt", "--finish", "--apply")
	m.open, m.needsSync = false, !m.applied.isApp
	// Only the edits since the last swap can still be reverted.
	for i := len(m.history) - 1; i > 0; i-- {
		if m.history[i-1].isApp != m.git().isApp {
			m.history = m.history[i:]
			break
		}
	}
}

// end takes the move to the side that Git has, checks that the cluster equals Git, and that Git can then remove it all.
func (m *move) end() {
	m.taken = append(m.taken, "and then")
	m.take("sync")
	if m.idle() {
		m.take("adopt", "sync")
	}
	if !m.applied.isApp && m.controlled() {
		m.take("disown", "sync")
	}
	m.take("finish", "sync")
	m.requireEqualToGit()
	m.visitor.RequireNoFailures()

	m.commit(files{"web.yaml": "", "notes.yaml": ""})
	check(m.t, m.sync())
	for _, kind := range []string{"app", "deployment", "service", "ingress"} {
		m.WaitGone(kind, "web")
	}
	m.WaitGone("configmap", "notes")
}
