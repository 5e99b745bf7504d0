package live

import (
	"encoding/json"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// CanarySuffix ends the names of a canary's Deployment and Services.
	CanarySuffix = "-canary"
	// annotationSplit says what an HTTPRoute sends to a canary. It is applied together with the rules that do so.
	annotationSplit = v1beta1.Group + "/split"
)

// SplitOf returns what an HTTPRoute sends to a canary.
func SplitOf(route *structpb.Struct) (split ledger.Split) {
	if text := wire.Annotation(route, annotationSplit); text != "" {
		_ = json.Unmarshal([]byte(text), &split) // The next apply repairs one that was edited.
	}
	return split
}

// A Backend is a port of a Service.
type Backend struct {
	Service string `json:"name"`
	Port    int32  `json:"port"`
}

// WithSplit returns an HTTPRoute that sends a part of each rule's requests to the canary's counterpart
// of its backend, if that has one. The route may be one that is kept, and so have an earlier split.
func WithSplit(route *structpb.Struct, split ledger.Split, canaryOf func(stable Backend) *Backend) *structpb.Struct {
	wasSplit := wire.Annotation(route, annotationSplit) != ""
	if !wasSplit && split == (ledger.Split{}) {
		return route
	}
	var rules, byHeader []gatewayv1.HTTPRouteRule
	wire.Read(wire.Get(route, "spec", "rules"), &rules)
	if wasSplit {
		rules = withoutSplit(rules)
	}
	for i := range rules {
		rule := &rules[i]
		if len(rule.BackendRefs) != 1 || rule.BackendRefs[0].Port == nil || split == (ledger.Split{}) {
			continue
		}
		stable := &rule.BackendRefs[0]
		target := canaryOf(Backend{string(stable.Name), *stable.Port})
		if target == nil {
			continue
		}
		canary := *stable
		canary.Name, canary.Port, canary.Weight = gatewayv1.ObjectName(target.Service), &target.Port, nil
		if split.HeaderName != "" {
			byHeader = append(byHeader, headerRule(rule, split, canary))
		}
		if weight := int32(split.Weight); weight > 0 || split.Idle {
			stable.Weight, canary.Weight = new(100-weight), &weight
			rule.BackendRefs = append(rule.BackendRefs, canary)
		}
	}

	var note *structpb.Value
	if split != (ledger.Split{}) {
		text, _ := json.Marshal(split) // Text and a number.
		note = structpb.NewStringValue(string(text))
	}
	route = wire.With(route, wire.EncodeValue(append(rules, byHeader...)), "spec", "rules")
	return wire.With(route, note, "metadata", "annotations", annotationSplit)
}

// headerRule wins over the rule that it copies, since Gateway API prefers the match with more headers.
func headerRule(rule *gatewayv1.HTTPRouteRule, split ledger.Split, canary gatewayv1.HTTPBackendRef) gatewayv1.HTTPRouteRule {
	byHeader := rule.DeepCopy()
	byHeader.Name, byHeader.BackendRefs = nil, []gatewayv1.HTTPBackendRef{canary}
	for i := range byHeader.Matches {
		byHeader.Matches[i].Headers = append(byHeader.Matches[i].Headers, gatewayv1.HTTPHeaderMatch{
			Type: new(gatewayv1.HeaderMatchExact), Name: gatewayv1.HTTPHeaderName(split.HeaderName), Value: split.HeaderValue,
		})
	}
	return *byHeader
}

func withoutSplit(rules []gatewayv1.HTTPRouteRule) []gatewayv1.HTTPRouteRule {
	isCanary := func(backend gatewayv1.HTTPBackendRef) bool {
		return strings.HasSuffix(string(backend.Name), CanarySuffix)
	}
	for i := range rules {
		if backends := rules[i].BackendRefs; len(backends) == 2 && isCanary(backends[1]) {
			backends[0].Weight, rules[i].BackendRefs = nil, backends[:1]
		}
	}
	return slices.DeleteFunc(rules, func(rule gatewayv1.HTTPRouteRule) bool {
		return len(rule.BackendRefs) == 1 && isCanary(rule.BackendRefs[0]) && len(rule.Matches) > 0 && len(rule.Matches[0].Headers) > 0
	})
}
