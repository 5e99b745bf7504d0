package fn_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

var enforcedSeeds = flag.Int("enforced.seeds", 20, "The number of platforms and tenants that TestEnforcedValuesHoldOnEveryObject draws.")

const (
	everyPod = `image: a, volumes: [{name: v, emptyDir: {}}], processes: [{name: p, port: 81, service: {}}],
		jobs: [{name: j}], cronJobs: [{name: c, schedule: "@daily"}], `
	served = everyPod + `port: 80, extraServices: [{name: extra}], routes: [{gateway: {name: edge}}], `
)

// frames are what a tenant starts from.
var frames = []string{
	served + "rollout: {canary: {steps: [{weight: 20, checks: [smoke, errors], manual: true}], " + bothChecks + "}}",
	served + "workload: StatefulSet" + password + keptMap,
	served + "selectorLabels: {app: shop}, rollout: {canary: {steps: [{weight: 20, checks: [smoke, errors], manual: true}], " + bothChecks + "}}",
	everyPod + "workload: CronJob, schedule: '@daily'" + dataVolume,
}

// identityFields cannot change in a running App, which is then refused.
const identityFields = "workload workloadName selectorLabels selectorExpressions"

// drawContest returns enforced values, and a spec that is written against them. Seed by seed, the enforced fields go round the top of the schema.
func drawContest(t tb, seed int) (enforced, spec *structpb.Struct) {
	random, frame := rand.New(rand.NewPCG(uint64(seed), 0)), parse(t, frames[seed%len(frames)])
	validate := func(enforced, spec *structpb.Struct) field.ErrorList {
		in, errs := resolve.ReadInput(wire.With(nil, structpb.NewStructValue(enforced), "enforced"))
		if len(errs) > 0 {
			return errs
		}
		whole, errs := in.Complete(spec)
		if len(errs) == 0 && !proto.Equal(whole.Enforced, enforced) {
			return field.ErrorList{field.Forbidden(nil, "it is ignored for this kind of workload")}
		}
		return errs
	}
	platform := &drawer{Rand: random, t: t, spec: wire.Copy(nil), validate: func(s *structpb.Struct) field.ErrorList { return validate(s, frame) }}
	tenant := &drawer{Rand: random, t: t, spec: frame, own: 1, validate: func(s *structpb.Struct) field.ErrorList {
		if errs := validate(wire.Copy(nil), s); len(errs) > 0 {
			return errs
		}
		return validate(platform.spec, s) // A spec that is refused shows little.
	}}
	var tops []string
	for _, l := range schemaLeaves {
		tops = append(tops, l.path[0])
	}
	tops = slices.DeleteFunc(slices.Compact(tops), func(name string) bool { return among(name, identityFields) })
	const each = 7
	var drawn []leaf
	for i := range each + 3 {
		top := tops[(seed*each+i)%len(tops)]
		if i >= each {
			top = "pod" // It has as many fields as the top.
		}
		for range 4 {
			if l := platform.pick(schemaLeaves, []string{top}); platform.draw(l) {
				drawn = append(drawn, l)
				break
			}
		}
	}
	for _, l := range drawn {
		tenant.contest(l)
	}
	if wire.Has(platform.spec, "pod", "labels", "k") && wire.Has(frame, "selectorLabels") {
		tenant.own = 0
		tenant.draw(leaf{[]string{"selectorLabels", "k"}, schemaLeaves[0].t})
	}
	return platform.spec, tenant.spec
}

var derivedSorts = []string{
	"process", "service-process", "job", "cronjob", "canary-check-smoke", "canary-check-errors", "canary-service", "run", "storage", "secret", "object",
}

// A contest is an App that ran before the platform enforced anything.
type contest struct {
	*world

	enforced *structpb.Struct
	// before are the objects from that time, and seen has the sorts of those that have been inspected.
	before map[string]*structpb.Struct
	seen   map[string]int
}

// advance lets every controller succeed, apart from those of the checks.
func (c *contest) advance(times int) {
	for range times {
		c.now = c.now.Add(time.Minute)
		before := maps.Clone(c.reconcile().objects)
		c.succeed()
		for _, key := range c.checks() {
			c.objects[key] = before[key]
		}
	}
}

func (c *contest) isRefused() bool {
	return among(wire.String(wire.Condition(c.xr, ready), "reason"), "InvalidSpec PolicyViolation UndeclaredPort ImmutableField")
}

func (c *contest) inspect(stage string) {
	objects := maps.Clone(c.objects)
	objects["run"] = c.oneOffPod()
	c.seen[stage]++
	for key, obj := range objects {
		// What the old pods used stays as it is until it goes.
		if isLeftover := among(wire.String(obj, "kind"), "Job ConfigMap ServiceAccount") && c.before[key] != nil &&
			!strings.HasPrefix(key, "object-"); isLeftover || wire.Annotation(obj, kinds.AnnotationUnused) != "" {
			continue
		}
		in := inspection{enforced: c.enforced.AsMap(), object: obj.AsMap(), role: key, kind: wire.String(c.objects["workload"], "kind")}
		for _, fault := range in.inspect() {
			c.t.Errorf("%s: %s", stage, fault)
		}
		for _, sort := range derivedSorts {
			if strings.HasPrefix(key, sort) {
				c.seen[sort]++
			}
		}
	}
}

func (c *contest) play(spec *structpb.Struct) {
	edit := func(text string, path ...string) { c.xr = c.set(c.xr, text, append([]string{"spec"}, path...)...) }
	c.xr = wire.With(c.xr, structpb.NewStructValue(spec), "spec")
	c.setInput(checkInput + `, policy: {allowExternalIPs: true, allowedCheckAddresses: ["http://prom:9090"]}`).withCRDs()
	c.advance(4)
	c.before, c.input = c.objects, wire.With(c.input, structpb.NewStructValue(c.enforced), "enforced")
	edit("second", "pod", "annotations", "release")
	if c.advance(5); c.isRefused() || c.fatal() != "" {
		for key, obj := range c.before {
			if wire.String(obj, "kind") == "Deployment" && c.objects[key] == nil {
				c.t.Errorf("the refusal has cost %s", key)
			}
		}
		return
	}
	if c.objects["canary"] != nil {
		stable := c.objects
		c.objects = maps.Clone(stable)
		maps.DeleteFunc(c.objects, func(key string, obj *structpb.Struct) bool { // The stable pods wait for the canary.
			return proto.Equal(wire.Get(obj, "spec"), wire.Get(c.before[key], "spec")) && podTemplateOf(obj.AsMap()) != nil
		})
		c.objects["workload"] = wire.With(stable["canary"], nil, "spec", "replicas")
		enforced := c.enforced
		c.enforced = wire.With(enforced, nil, "replicas")
		c.inspect("a canary")
		c.objects, c.enforced = stable, enforced
		c.command(ledger.Promote, "2:full")
		c.advance(8)
	}
	if !c.ready() {
		return
	}
	c.inspect("a release")

	// What a hold brings back comes from the history.
	edit("[{name: '!'}]", "sidecars")
	delete(c.objects, "process-p")
	c.advance(2)
	c.inspect("a hold")
	c.xr = wire.With(c.xr, wire.Get(spec, "sidecars"), "spec", "sidecars")
	if c.command(ledger.Rollback, "2:1").reconcile(); c.ledger().Running == 1 {
		c.advance(2)
		c.inspect("a rollback")
	}
}

func TestEnforcedValuesHoldOnEveryObject(t *testing.T) {
	seen := map[string]int{}
	for seed := range *enforcedSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			enforced, spec := drawContest(t, seed)
			c := &contest{world: newWorld(t, ""), enforced: enforced, seen: seen}
			c.play(spec)
			t.Logf("enforced: %s\nspec: %s\nended as: %v", wire.JSON(enforced), wire.JSON(spec), wire.Condition(c.xr, ready).AsMap())
		})
	}
	t.Log(len(schemaLeaves), "fields; inspected:", seen)
	for _, sort := range slices.Concat([]string{"a canary", "a release", "a hold", "a rollback"}, derivedSorts) {
		if seen[sort] < *enforcedSeeds/8 {
			t.Errorf("only %d of the draws get as far as %s", seen[sort], sort)
		}
	}
}
