package render

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	functionName = "function-workload"
	inputGroup   = "workload.fn.crossplane.io"

	// maxCalls is how often Crossplane calls a step whose requirements change.
	maxCalls = 6
)

// capabilities are those of the Crossplane that render stands in for.
var capabilities = []fnv1.Capability{
	fnv1.Capability_CAPABILITY_CAPABILITIES,
	fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES,
	fnv1.Capability_CAPABILITY_CREDENTIALS,
	fnv1.Capability_CAPABILITY_CONDITIONS,
	fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS,
}

// A pipeline is the steps of a Composition or an Operation.
type pipeline []step

type step struct {
	Name         string           `json:"step"`
	FunctionRef  reference        `json:"functionRef"`
	Input        *structpb.Struct `json:"input"`
	Requirements struct {
		RequiredResources []requirement `json:"requiredResources"`
	} `json:"requirements"`
}

type requirement struct {
	Selector

	RequirementName string `json:"requirementName"`
}

// IsOurName reports whether a Function's name is that of our package, after any registry path.
func IsOurName(name string) bool {
	return name == functionName || strings.HasSuffix(name, "-"+functionName)
}

func (s step) inputText(name string) string { return s.Input.GetFields()[name].GetStringValue() }

// isOurs goes by the input too, since an installation may name the function as it likes.
func (s step) isOurs() bool {
	return IsOurName(s.FunctionRef.Name) || strings.HasPrefix(s.inputText("apiVersion"), inputGroup+"/")
}

func (s step) skipped() string {
	return fmt.Sprintf("skipped step %q: render cannot run %s", s.Name, s.FunctionRef.Name)
}

func (p pipeline) hasOurs() bool { return slices.ContainsFunc(p, step.isOurs) }

// An outcome is what a pipeline's steps gave, taken together.
type outcome struct {
	desired    *fnv1.State
	conditions []*fnv1.Condition
	outputs    map[string]*structpb.Struct // By step.
	context    *structpb.Struct            // What the last step leaves in the context.
	notes      []string
	// refusal is that of a step that refuses the spec without a fatal result, as onRefusal: Hold does.
	refusal error
	// gaps are the objects that expressions read, and that are not known. The outcome then ends before their step.
	gaps []Gap
}

// verdicts are the conditions for which true is good. Stalled only repeats another.
func (out *outcome) verdicts() []*fnv1.Condition {
	return slices.DeleteFunc(slices.Clone(out.conditions), func(c *fnv1.Condition) bool { return c.GetType() == "Stalled" })
}

// refusalOf returns the fault for which a step refuses the spec, or nil.
func refusalOf(rsp *fnv1.RunFunctionResponse) error {
	reasons := []string{
		v1beta1.ReasonInvalidSpec, v1beta1.ReasonInvalidInput, v1beta1.ReasonPolicyViolation, v1beta1.ReasonInvalidSettings, v1beta1.ReasonSettingsMissing,
	}
	for _, c := range rsp.GetConditions() {
		if strings.HasSuffix(c.GetType(), v1beta1.ConditionWorkloadReady) && slices.Contains(reasons, c.GetReason()) {
			return errors.New(c.GetMessage())
		}
	}
	return nil
}

// run calls our steps in order. Each gets the desired state and context of the one before. namespace is the composite's, if it has one.
func (r *Renderer) run(p pipeline, namespace string, observed *fnv1.State, given map[string]*fnv1.Resources) (*outcome, error) {
	out := &outcome{desired: &fnv1.State{}, outputs: map[string]*structpb.Struct{}, context: r.context}
	for _, s := range p {
		if !s.isOurs() {
			out.notes = append(out.notes, s.skipped())
			continue
		}
		req := &fnv1.RunFunctionRequest{
			Meta:              &fnv1.RequestMeta{Capabilities: capabilities},
			Observed:          observed,
			Desired:           out.desired,
			Context:           out.context,
			Input:             s.Input,
			RequiredResources: map[string]*fnv1.Resources{},
		}
		maps.Copy(req.RequiredResources, given)
		if out.gaps = r.provide(s, namespace, req.RequiredResources); out.gaps != nil {
			return out, nil
		}
		rsp, err := r.callUntilSettled(s.Name, req)
		if err != nil {
			return nil, inStep(p, s, err)
		}
		if err := refusalOf(rsp); err != nil {
			out.refusal = errors.Join(out.refusal, inStep(p, s, err))
		}
		out.desired, out.context = rsp.GetDesired(), rsp.GetContext()
		out.conditions = append(out.conditions, rsp.GetConditions()...)
		if rsp.GetOutput() != nil {
			out.outputs[s.Name] = rsp.GetOutput()
		}
		for _, result := range rsp.GetResults() {
			out.notes = append(out.notes, describe(result))
		}
	}
	return out, nil
}

// callUntilSettled answers a step's requirements until it repeats them, as Crossplane does.
// It starts from those of the last reconcile, which are mostly the same, and so saves a call.
func (r *Renderer) callUntilSettled(step string, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	previous := r.last.requirementsOf(step)
	for range maxCalls {
		required := maps.Clone(req.GetRequiredResources())
		for name, s := range previous.GetResources() {
			required[name] = r.cluster.fetch(Selector{
				APIVersion: s.GetApiVersion(), Kind: s.GetKind(), Namespace: s.GetNamespace(),
				Name: s.GetMatchName(), MatchLabels: s.GetMatchLabels().GetLabels(),
			})
		}
		// The function may change the desired state and the context in place, but not what it observes.
		own := proto.CloneOf(&fnv1.RunFunctionRequest{Meta: req.GetMeta(), Desired: req.GetDesired(), Context: req.GetContext(), Input: req.GetInput()})
		own.Observed, own.RequiredResources = req.GetObserved(), required
		rsp, err := r.function.RunFunction(context.Background(), own)
		if err != nil {
			return nil, err
		}
		for _, result := range rsp.GetResults() {
			if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
				return nil, errors.New(result.GetMessage())
			}
		}
		if proto.Equal(rsp.GetRequirements(), previous) {
			r.last.noteRequirements(step, previous)
			return rsp, nil
		}
		previous, req.Context = rsp.GetRequirements(), rsp.GetContext()
	}
	return nil, fmt.Errorf("its requirements still changed after %d calls", maxCalls)
}

// inStep names the step of an error, where there is more than one.
func inStep(p pipeline, s step, err error) error {
	if len(p) == 1 {
		return err
	}
	return fmt.Errorf("step %q: %w", s.Name, err)
}

func describe(result *fnv1.Result) string {
	severity := "Warning"
	if result.GetSeverity() == fnv1.Severity_SEVERITY_NORMAL {
		severity = "Normal"
	}
	return strings.TrimSpace(severity+" "+result.GetReason()) + ": " + result.GetMessage()
}
