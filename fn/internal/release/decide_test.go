package release

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/ledger"
)

// A scene is a ledger and the facts around it. Each release n has a job "before-n" and a job "after-n".
type scene struct {
	ledger *ledger.Ledger
	facts  Facts
	plan   *Plan
}

func (s *scene) want(n int) {
	id := fmt.Sprint(n)
	s.facts.Hold, s.facts.Wanted = nil, &Wanted{
		Release: ledger.Release{ID: id, Pods: id, Input: id, RollsBack: true}, History: 5,
		Jobs: []WantedJob{{Key: "before-" + id}, {Key: "after-" + id, After: true}},
	}
}

// decide has Crossplane carry out the plan. What it creates or changes is still under way afterwards.
func (s *scene) decide() *scene {
	s.plan = Decide(s.ledger, &s.facts)
	s.ledger = s.plan.Ledger
	s.facts.Jobs = slices.DeleteFunc(slices.Clone(s.facts.Jobs), func(job Job) bool { return s.plan.Jobs[job.Key] == 0 })
	for key := range s.plan.Jobs {
		if !slices.ContainsFunc(s.facts.Jobs, func(job Job) bool { return job.Key == key }) {
			s.facts.Jobs = append(s.facts.Jobs, Job{Key: key, Retries: s.ledger.Retries})
		}
	}
	if running := s.ledger.Find(s.ledger.Running); running != nil && (s.facts.Main == nil || s.facts.Main.Release != running.Number) {
		s.facts.Main = &Workload{Key: "workload", Release: running.Number, ID: running.ID, Spec: running.ID}
		s.facts.Main.Seen, s.facts.Main.Deadline, s.facts.Main.Began = true, time.Minute, s.facts.Now
	}
	return s
}

func (s *scene) after(events ...string) *scene {
	for _, name := range events {
		event[name](s)
		s.decide()
	}
	return s
}

func endJobs(state JobState) func(*scene) {
	return func(s *scene) {
		for i := range s.facts.Jobs {
			if s.facts.Jobs[i].State == JobRunning {
				s.facts.Jobs[i].State = state
			}
		}
	}
}

func command(verb ledger.Verb, offset int) func(*scene) {
	return func(s *scene) {
		s.facts.Commands = map[ledger.Verb]string{verb: fmt.Sprintf("%d@x", s.ledger.Latest().Number+offset)}
	}
}

var event = map[string]func(*scene){
	"nothing":     func(*scene) {},
	"spec 2":      func(s *scene) { s.want(2) },
	"new spec":    func(s *scene) { s.want(9) },
	"first spec":  func(s *scene) { s.want(1) },
	"refusal":     func(s *scene) { s.facts.Wanted, s.facts.Hold = nil, &reasons.Finding{Reason: "InvalidSpec"} },
	"conflict":    func(s *scene) { s.facts.Hold = &reasons.Finding{Reason: "NameConflict"} },
	"jobs pass":   endJobs(JobSucceeded),
	"jobs fail":   endJobs(JobFailed),
	"pods ready":  func(s *scene) { s.facts.Main.Complete = true },
	"deadline":    func(s *scene) { s.facts.Main.Complete, s.facts.Main.TimedOut = false, true },
	"deleted":     func(s *scene) { s.facts.Main = nil },
	"retry":       command(ledger.Retry, 0),
	"rollback":    command(ledger.Rollback, 0),
	"stale order": command(ledger.Rollback, -1),
}

var release = []string{"jobs pass", "pods ready", "jobs pass"}

// In every phase, release 1 has been Ready, and release 2 is the latest.
var reach = map[ledger.Phase][]string{
	ledger.PhaseHeld:       {"spec 2", "conflict"},
	ledger.PhasePreparing:  {"spec 2"},
	ledger.PhaseJobFailed:  {"spec 2", "jobs fail"},
	ledger.PhaseRollingOut: {"spec 2", "jobs pass"},
	ledger.PhaseFinishing:  {"spec 2", "jobs pass", "pods ready"},
	ledger.PhaseReleased:   {"spec 2", "jobs pass", "pods ready", "jobs pass"},
	ledger.PhaseRolledBack: {"spec 2", "jobs pass", "deadline", "pods ready"},
}

func in(phase ledger.Phase) *scene {
	s := &scene{facts: Facts{Now: time.Unix(0, 0), HasHistory: true, Stored: map[int]Stored{1: {CanRun: true}, 2: {CanRun: true}, 3: {CanRun: true}}}}
	return s.after("first spec").after(release...).after(reach[phase]...)
}

// String is the phase, the release that runs, and the Jobs that exist.
func (s *scene) String() string {
	words := []string{string(s.ledger.Phase), fmt.Sprint(s.ledger.Running)}
	for _, job := range s.facts.Jobs {
		words = append(words, job.Key)
	}
	slices.Sort(words[2:])
	return strings.Join(words, " ")
}

// Each row is an event, and has what it leads to from Held, Preparing, JobFailed, RollingOut, Finishing, Released and RolledBack.
// A dash means that nothing changes.
var transitions = map[string]string{
	"nothing":     "- | - | - | - | - | - | -",
	"stale order": "- | - | - | - | - | - | -",
	"new spec": "Preparing 1 before-2 | Preparing 1 before-2 | Preparing 1 before-9 | Preparing 2 before-9 | Preparing 2 after-2 | " +
		"Preparing 2 before-9 | Preparing 1 before-9",
	"first spec": "RollingOut 3 before-2 | RollingOut 3 before-2 | RollingOut 3 | RollingOut 3 | Preparing 2 after-2 | Preparing 2 before-1 | RollingOut 3",
	"refusal":    "- | Held 1 before-2 | Held 1 before-2 | Held 2 before-2 | Held 2 after-2 before-2 | Held 2 after-2 before-2 | -",
	"conflict":   "- | Held 1 before-2 | Held 1 before-2 | Held 2 before-2 | Held 2 after-2 before-2 | Held 2 after-2 before-2 | -",
	"jobs pass":  "- | RollingOut 2 before-2 | - | - | Released 2 after-2 before-2 | - | -",
	"jobs fail":  "- | JobFailed 1 before-2 | - | - | JobFailed 2 after-2 before-2 | - | -",
	"pods ready": "- | - | - | Finishing 2 after-2 before-2 | - | - | -",
	"deadline":   "- | - | - | RolledBack 1 before-2 | - | - | -",
	"deleted":    "- | - | - | - | - | - | -",
	"retry":      "- | - | Preparing 1 | - | - | - | RollingOut 2 before-2",
	"rollback": "RolledBack 1 before-2 | RolledBack 1 before-2 | RolledBack 1 before-2 | RolledBack 1 before-2 | " +
		"RolledBack 1 after-2 before-2 | RolledBack 1 after-2 before-2 | -",
}

func TestEveryPhaseAgainstEveryEvent(t *testing.T) {
	phases := []ledger.Phase{
		ledger.PhaseHeld, ledger.PhasePreparing, ledger.PhaseJobFailed, ledger.PhaseRollingOut, ledger.PhaseFinishing, ledger.PhaseReleased, ledger.PhaseRolledBack,
	}
	for name := range event {
		if name == "spec 2" {
			continue
		}
		cells := strings.Split(transitions[name], " | ")
		if len(cells) != len(reach) {
			t.Fatalf("the row %q has %d cells, want %d", name, len(cells), len(reach))
		}
		for i, phase := range phases {
			s, want := in(phase), cells[i]
			if want == "-" {
				want = s.String()
			}
			stored, text := s.ledger, s.ledger.String()
			if got := s.after(name).String(); stored.Phase != phase || got != want {
				t.Errorf("%s, then %s: got %q, want %q", stored.Phase, name, got, want)
			}
			if stored.String() != text {
				t.Errorf("%s, then %s: Decide changed the ledger that it was given", phase, name)
			}
		}
	}
}

func TestCommandsAreCarriedOutOnce(t *testing.T) {
	s := in(ledger.PhaseRolledBack).after("retry", "deadline")
	if got := s.after("nothing", "nothing").String(); got != "RolledBack 1 before-2" {
		t.Errorf("a retry that failed again is %q", got)
	}
	// One that was given too early must not go off when its release comes.
	s = in(ledger.PhaseReleased)
	command(ledger.Rollback, 1)(s)
	if ignored := s.decide().plan.Events; len(ignored) != 1 || s.after("new spec").after(release...).ledger.Running != 3 {
		t.Errorf("got %s, and the notes %q", s, ignored)
	}
}

func TestRollbackCommand(t *testing.T) {
	for command, want := range map[string]string{
		"4": "RolledBack 2 before-8", "4:1": "RolledBack 1 before-8",
		"4:3": "never served", "4:4": "no earlier", "4:7": "no earlier",
	} {
		s := in(ledger.PhaseReleased).after("new spec", "jobs fail")
		s.want(8)
		s.decide().facts.Commands = map[ledger.Verb]string{ledger.Rollback: command}
		if got := s.decide().String() + fmt.Sprint(s.plan.Events); !strings.Contains(got, want) {
			t.Errorf("rollback=%s: got %q, want %q", command, got, want)
		}
	}
}

func TestHistoryKeepsWhatMayYetRun(t *testing.T) {
	s := in(ledger.PhaseRollingOut)
	for n := 3; n < 12; n++ {
		s.want(n)
		s.facts.Wanted.History = 4
		s.decide().after("jobs fail")
	}
	var got []string
	for _, r := range s.ledger.Releases {
		got = append(got, fmt.Sprint(r.Number, " ", r.Outcome))
	}
	if diff := cmp.Diff([]string{"1 Ready", "2 Superseded", "10 Failed", "11 Failed"}, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}
