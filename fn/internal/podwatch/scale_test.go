package podwatch_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"pgregory.net/rapid"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// fleet makes pods as a cluster shows them, with the longest names that a Deployment gives.
func (w *world) fleet(size, count int) []*structpb.Struct {
	text, err := os.ReadFile("testdata/pod.yaml")
	if err != nil {
		w.t.Fatalf("%v", err)
	}
	template := w.set(parse(w.t, "%s", text), "["+w.restarted("app", count, 0)+"]", "status", "containerStatuses")
	pods := make([]*structpb.Struct, size)
	for i := range pods {
		pods[i] = wire.With(template, structpb.NewStringValue(fmt.Sprintf("web-%059d", i)), "metadata", "name")
	}
	return pods
}

func TestAThousandCrashingPods(t *testing.T) {
	w := newWorld(t, alerting)
	for count := 2; count <= 4; count++ {
		w.objects, w.events = w.fleet(1000, count), nil
		req := w.request()
		rsp := w.call(req)
		if in, out := proto.Size(req), proto.Size(rsp); in < 4<<20 || out > 64<<10 {
			t.Errorf("the request has %d bytes, want over gRPC's default of 4 MiB; the response %d, want at most 64 KiB", in, out)
		}
		w.settle()
		w.restartFunction()
		w.wait(5 * time.Second)
		if size := len(wire.JSON(wire.Object(w.xr, "status"))); size > 12<<10 {
			t.Errorf("the status has %d bytes, want at most 12 KiB", size)
		}
		same(t, "Events stay within Kubernetes' burst.", []string{"980 more containers in namespace 'team-a' have restarted: see status.offenders"}, w.events[20:])
	}
	status := w.status()
	same(t, "Every pod is counted, and ten are listed.", []int{1000, 1000, 10}, []int{int(status.WatchedPods), int(status.OffenderCount), len(status.Offenders)})
	same(t, "Every count is logged once.", []int{3000, 3000}, []int{len(w.logged), len(slices.Compact(slices.Sorted(slices.Values(w.logged))))})

	w.endJobs("Complete")
	w.wait(time.Minute)
	for i, want := range []string{"1000 restart alerts", "2000 restart alerts"} {
		if args := strings.Join(w.created[i].Spec.Template.Spec.Containers[0].Args, " "); !strings.Contains(args, want) {
			t.Errorf("delivery %d does not count %s: %s", i+1, want, args)
		}
	}
}

func TestTheCeiling(t *testing.T) {
	w := newWorld(t, "")
	pods := w.fleet(5001, 0)
	w.see(pods[1:]...)
	w.wantCondition(stable, "True")
	w.see(pods...)
	w.wantCondition(stable, "False TooManyPods")
	same(t, "No pod is watched.", 0, w.status().WatchedPods)
	same(t, "A watcher that cannot watch is not Ready.", fnv1.Ready_READY_FALSE, w.run().GetDesired().GetComposite().GetReady())
}

// Whatever the order of crashes, lost writes, restarts of the function and finished Jobs, each count is delivered once.
func TestEveryCountIsDeliveredExactlyOnce(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, alerting+", restartThreshold: 0")
		counts := make([]int, 3)
		w.objects = []*structpb.Struct{w.pod("0", ""), w.pod("1", ""), w.pod("2", "")}
		var want []string
		for range 18 {
			switch rapid.IntRange(0, 5).Draw(t, "action") {
			case 0:
				i := rapid.IntRange(0, 2).Draw(t, "pod")
				counts[i]++
				w.objects[i] = w.crashing(fmt.Sprint(i), counts[i], 0)
				want = append(want, alert(fmt.Sprint(i), counts[i]))
				if rapid.Bool().Draw(t, "the first status is lost") {
					w.storeJobs(w.run().GetDesired().GetResources())
				}
				w.store(w.run())
			case 1:
				w.storeJobs(w.run().GetDesired().GetResources())
			case 2:
				w.store(w.run())
			case 3:
				w.endJobs("Complete")
			case 4:
				w.restartFunction()
			case 5:
				w.now = w.now.Add(40 * time.Second)
			}
		}
		for range 3 {
			w.endJobs("Complete")
			w.wait(time.Minute)
		}
		same(t, "Events.", want, w.events)
		same(t, "Deliveries.", want, w.delivered())
	})
}
