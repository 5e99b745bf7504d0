package app

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// A backendPolicy is a kind that tells a gateway how to reach a Service, which it names. So it does not cover the canary's.
type backendPolicy struct {
	kind     string
	resource schema.GroupResource
	// targets is the field of its spec that has the names.
	targets string
}

var backendPolicies = []backendPolicy{
	{"BackendTLSPolicy", schema.GroupResource{Group: gatewayv1.GroupName, Resource: "backendtlspolicies"}, "targetRefs"},
	{"HealthCheckPolicy", schema.GroupResource{Group: "networking.gke.io", Resource: "healthcheckpolicies"}, "targetRef"},
	{"GCPBackendPolicy", schema.GroupResource{Group: "networking.gke.io", Resource: "gcpbackendpolicies"}, "targetRef"},
	{"TargetGroupConfiguration", schema.GroupResource{Group: "gateway.k8s.aws", Resource: "targetgroupconfigurations"}, "targetReference"},
}

// A servicePort is one that a gateway sends to.
type servicePort struct {
	service string
	port    *structpb.Struct
}

// whyUncovered names a policy of a stable Service that the canary's lacks, or returns "".
func (o *observer) whyUncovered() (why string) {
	if !o.memory.ledger.Canary.Routed {
		return ""
	}
	pairs := o.splitPorts()
	for _, kind := range backendPolicies { // Each is asked for in every call, so that the requirements settle.
		var policies []*structpb.Struct
		apiVersion, isDenied := o.cluster.readable(kind.resource)
		if apiVersion != "" {
			var fetched bool
			policies, fetched = o.call.List(apiVersion, kind.kind, o.namespace, map[string]string{})
			o.cluster.await(fetched)
		}
		for _, pair := range pairs {
			stable, canary := pair[0], pair[1]
			if isDenied && stable.isHTTPS() {
				why = cmp.Or(why, fmt.Sprintf("Crossplane may not see whether a %s names Service %s: %s", kind.kind, stable.service, applySetup))
			}
			if policy := kind.find(policies, stable); policy != nil && kind.find(policies, canary) == nil {
				why = cmp.Or(why, fmt.Sprintf("%s names Service %s and not %s: give that Service the same policy",
					live.Describe(policy), stable.service, canary.service))
			}
		}
	}
	return why
}

// splitPorts returns the ports that the routes send to, each with the canary's counterpart.
func (s *snapshot) splitPorts() (pairs [][2]servicePort) {
	for _, key := range slices.Sorted(maps.Keys(s.objects)) {
		if kinds.Of(s.objects[key]) != kinds.HTTPRoute {
			continue
		}
		for _, way := range live.Ways(s.objects[key]) {
			if stable := s.service(way.Service); processOf(stable) == "" {
				canary := s.counterpartOf(live.Backend{Service: way.Service, Port: way.Port.IntVal})
				pairs = append(pairs, [2]servicePort{
					{way.Service, live.ServicePort(stable, way.Port)},
					{canary.Service, live.ServicePort(s.service(canary.Service), intstr.FromInt32(canary.Port))},
				})
			}
		}
	}
	return pairs
}

func (p servicePort) isHTTPS() bool {
	return wire.Int(p.port, "port") == 443 || cmp.Or(wire.String(p.port, "appProtocol"), wire.String(p.port, "name")) == "https"
}

// find returns a policy that covers a port, or nil.
func (k backendPolicy) find(policies []*structpb.Struct, p servicePort) *structpb.Struct {
	for _, policy := range policies {
		for _, item := range append(slices.Clip(wire.List(policy, "spec", k.targets)), wire.Get(policy, "spec", k.targets)) {
			target := item.GetStructValue()
			isService := cmp.Or(wire.String(target, "kind"), kinds.Service.Name) == kinds.Service.Name && wire.String(target, "name") == p.service
			if section := wire.String(target, "sectionName"); isService && (section == "" || section == wire.String(p.port, "name")) {
				return policy
			}
		}
	}
	return nil
}
