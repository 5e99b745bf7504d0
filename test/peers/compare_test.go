package peers

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-workload/function-workload/test/harness"
)

var rounds = flag.Int("rounds", 3, "How many bad releases each subject stops.")

// A subject runs two nginx pods named web behind an HTTPRoute. Its canary gets 20% and then 50% of the
// requests, for ten seconds each, which is Flagger's shortest interval.
// It asks at that interval, and the first error rate above 1% stops it.
type subject interface {
	switchOn(prometheus string)
	release(word string, status int)
	waitPromoted()
	waitStopped()
	// memory is that of the process which runs the canaries, in MiB.
	memory() float64
}

func TestCompare(t *testing.T) {
	harness.Env(t, "FLAGGER")
	const us, them = "function-workload", "Flagger"
	promoted, stopped := map[string][]float64{}, map[string][]float64{}
	for name, start := range map[string]func(*testing.T) (*harness.Namespace, subject){us: startOurs, them: startFlagger} {
		t.Run(name, func(t *testing.T) {
			ns, s := start(t)
			visitor := ns.Visitor().Start("v1")
			queries := harness.WatchQueries(t)
			pods, idle := ns.PodUIDs(""), s.memory()
			lost := func(since time.Time) string {
				all := visitor.Finish().Since(since)
				return fmt.Sprintf("%d of %d requests lost", len(all.Failed().Where(func(a harness.Answer) bool { return !strings.HasPrefix(a.Word(), "bad") })), len(all))
			}

			began := time.Now()
			s.switchOn(queries.Address)
			now := ns.PodUIDs("")
			replaced := slices.DeleteFunc(slices.Clone(pods), func(pod string) bool { return slices.Contains(now, pod) })
			t.Logf("switching on: %d of %d pods replaced, %s", len(replaced), len(pods), lost(began))

			began = time.Now()
			s.release("v2", http.StatusOK)
			s.waitPromoted()
			took := time.Since(began)
			if share := visitor.Sample().Share("v2"); share != 100 {
				t.Fatalf("the promoted release gets %.1f%% of the requests", share)
			}
			t.Logf("good release: %.0f s, %s", took.Seconds(), lost(began))
			promoted[name] = append(promoted[name], took.Seconds())

			for round := range *rounds {
				word := fmt.Sprint("bad", round)
				began = time.Now()
				s.release(word, http.StatusInternalServerError)
				s.waitStopped()
				bad, breaches := visitor.Finish().From(word), queries.Breaches(began)
				if len(bad) == 0 || len(breaches) == 0 {
					t.Fatalf("the bad release got %d requests, and a check failed at %v", len(bad), breaches)
				}
				first, last := bad[0].Sent, bad[len(bad)-1].Sent
				t.Logf("bad release: %d answers of 500 in %.1f s, the last %.1f s after the failed check, %s",
					len(bad), last.Sub(first).Seconds(), last.Sub(breaches[0]).Seconds(), lost(began))
				stopped[name] = append(stopped[name], last.Sub(breaches[0]).Seconds())
				time.Sleep(10 * time.Second) // Its errors leave the query's window.
			}
			t.Logf("memory: %.1f MiB before, %.1f MiB after", idle, s.memory())
		})
	}
	for work, seconds := range map[string]map[string][]float64{"a good release": promoted, "from a breach to no traffic": stopped} {
		if len(seconds[us]) > 0 && len(seconds[them]) > 0 {
			ours, theirs := median(seconds[us]), median(seconds[them])
			t.Logf("%s: %.1f s ÷ Flagger's %.1f s = %.2f", work, ours, theirs, ours/theirs)
		}
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// resident is a process's resident memory in MiB, with the pages of its binary.
func resident(t *testing.T, pid string) float64 {
	t.Helper()
	status, err := os.ReadFile("/proc/" + pid + "/status")
	check(t, err)
	_, value, _ := strings.Cut(string(status), "VmRSS:")
	var kib float64
	_, err = fmt.Sscan(value, &kib)
	check(t, err)
	return kib / 1024
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
