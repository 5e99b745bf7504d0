package resolve

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	gocmp "github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// parse reads the inside of a YAML flow mapping.
func parse(t testing.TB, fields string) *structpb.Struct {
	t.Helper()
	out := &structpb.Struct{}
	if err := yaml.Unmarshal([]byte("{"+strings.ReplaceAll(fields, "\t", " ")+"}"), out); err != nil {
		t.Fatalf("%s: %v", fields, err)
	}
	return out
}

// A scenario is a request and what must come of it. Its objects are written as parse reads them.
type scenario struct {
	input, spec, context string
	apiVersion           string // of the composite; default: ours
	database             string // another step's observed resource

	want    string   // the resolved spec
	missing []string // or what the step waits for
	errs    []string // or how each error starts
}

func (s scenario) resolve(t *testing.T) (*Spec, []string, field.ErrorList) {
	t.Helper()
	composite := parse(t, "apiVersion: "+cmp.Or(s.apiVersion, v1beta1.APIVersion)+
		", metadata: {name: shop, namespace: team-a, labels: {example.com/team: a}}, spec: {"+s.spec+"}")
	req := &fnv1.RunFunctionRequest{
		Input: parse(t, s.input), Context: parse(t, s.context),
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: composite}},
	}
	if s.database != "" {
		req.Observed.Resources = map[string]*fnv1.Resource{"database": {Resource: parse(t, s.database)}}
	}
	before := proto.Clone(req)
	defer func() {
		if !proto.Equal(before, req) {
			t.Error("the request was changed")
		}
	}()
	in, errs := ReadInput(req.GetInput())
	if len(errs) > 0 {
		return nil, nil, errs
	}
	return in.Resolve(call.New(req, time.Time{}, logging.NewNopLogger()))
}

// run takes scenarios by their reason.
func run(t *testing.T, scenarios map[string]scenario) {
	t.Helper()
	for reason, s := range scenarios {
		t.Run(reason, func(t *testing.T) {
			got, missing, errs := s.resolve(t)
			var texts []string
			for _, err := range errs {
				texts = append(texts, err.Error())
			}
			startsAlike := gocmp.Comparer(func(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) })
			if diff := gocmp.Diff(s.errs, texts, startsAlike); diff != "" {
				t.Fatalf("errors (-want +got):\n%s", diff)
			}
			if diff := gocmp.Diff(s.missing, missing); diff != "" {
				t.Fatalf("missing (-want +got):\n%s", diff)
			}
			var want *v1beta1.AppSpec
			if s.want != "" {
				want = &v1beta1.AppSpec{}
				if errs := wire.Decode(parse(t, s.want), want, nil); len(errs) > 0 {
					t.Fatal(errs)
				}
			}
			if diff := gocmp.Diff(want, cmp.Or(got, &Spec{}).AppSpec); diff != "" {
				t.Errorf("spec (-want +got):\n%s", diff)
			}
		})
	}
}
