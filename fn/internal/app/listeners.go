package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// annotationHTTPS has the hosts of an HTTPRoute that its gateway was seen to serve over HTTPS. That gateway is then no
// longer read: its status changes with every route of the cluster, which would open the circuit breakers of all Apps.
const annotationHTTPS = v1beta1.Group + "/https-hosts"

// A plainHost is one that asks for TLS from a gateway that has none for it.
type plainHost struct{ host, gateway string }

// checkListeners looks at the gateways of the routes with tls, since only a listener can bring that about.
func (o *observer) checkListeners(b *blueprint) {
	for _, key := range b.keys {
		p := b.parts[key]
		if len(p.HTTPSHosts) == 0 {
			continue
		}
		hosts, parent := strings.Join(p.HTTPSHosts, ","), live.Gateway(p.Body)
		isConfirmed := wire.Annotation(p.live, annotationHTTPS) == hosts && live.SameEntrance(p.live, p.Body)
		if !isConfirmed && live.AcceptedBy(p.live, parent) { // A gateway that does not take the route is none of the App's business.
			gateway := o.gateway(parent)
			isConfirmed = gateway != nil
			for _, host := range p.HTTPSHosts {
				if gateway != nil && !servesHTTPS(gateway, parent, host) {
					isConfirmed, b.plainHosts = false, append(b.plainHosts, plainHost{host, wire.Name(gateway)})
				}
			}
		}
		if isConfirmed {
			b.revise(key, store.Annotate(p.Body, map[string]string{annotationHTTPS: hosts}))
		}
	}
}

// gateway returns nil for one that does not exist, or cannot be read.
func (o *observer) gateway(parent *structpb.Struct) *structpb.Struct {
	apiVersion, _ := o.cluster.readable(schema.GroupResource{Group: gatewayv1.GroupName, Resource: "gateways"})
	if apiVersion == "" {
		return nil
	}
	return o.cluster.lookUp(apiVersion, "Gateway", cmp.Or(wire.String(parent, "namespace"), o.namespace), wire.String(parent, "name"))
}

func servesHTTPS(gateway, parent *structpb.Struct, host string) bool {
	return slices.ContainsFunc(wire.List(gateway, "spec", "listeners"), func(item *structpb.Value) bool {
		listener, section := item.GetStructValue(), wire.String(parent, "sectionName")
		isAttached := section == "" || section == wire.String(listener, "name")
		hasHost := live.Way{Host: wire.String(listener, "hostname")}.Overlaps(live.Way{Host: host})
		return isAttached && hasHost && wire.String(listener, "protocol") == string(gatewayv1.HTTPSProtocolType)
	})
}

// url is the version's, with the scheme that its gateway really serves.
func (out *output) url(v *version) string {
	for _, plain := range out.plainHosts {
		if strings.HasPrefix(v.URL+"/", "https://"+plain.host+"/") {
			return "http" + strings.TrimPrefix(v.URL, "https")
		}
	}
	return v.URL
}

func (out *output) plainHostWarnings() (warnings []reasons.Finding) {
	for _, plain := range out.plainHosts {
		warnings = append(warnings, reasons.Finding{Reason: v1beta1.ReasonGatewayWithoutTLS, Text: fmt.Sprintf(
			"gateway %q has no HTTPS listener for %s: add one, name it in gateway.sectionName, or remove the route's tls", plain.gateway, plain.host)})
	}
	return warnings
}
