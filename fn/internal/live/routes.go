package live

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// A Way is one host and path of an Ingress or HTTPRoute, and where it leads.
type Way struct {
	Host, Path string
	Service    string
	Port       intstr.IntOrString
}

// SameAddress reports whether two ways take the same requests.
func (w Way) SameAddress(other Way) bool { return w.Host == other.Host && w.Path == other.Path }

// Covers reports whether a way could take all the requests of another.
func (w Way) Covers(other Way) bool {
	domain, isWildcard := strings.CutPrefix(w.Host, "*")
	hasHost := w.Host == "" || w.Host == other.Host || isWildcard && strings.HasSuffix(other.Host, domain)
	return hasHost && strings.HasPrefix(other.Path+"/", strings.TrimSuffix(w.Path, "/")+"/")
}

// Overlaps reports whether one of two ways covers the other.
func (w Way) Overlaps(other Way) bool {
	return w.Covers(other) || other.Covers(w)
}

// Ways lists those of a route, which may be nil, without a canary's.
func Ways(route *structpb.Struct) (ways []Way) {
	for _, rule := range wire.List(route, "spec", "rules") {
		rule := rule.GetStructValue()
		for _, path := range wire.List(rule, "http", "paths") {
			ways = append(ways, ingressWay(rule, path.GetStructValue()))
		}
		if wire.Has(rule, "backendRefs") && len(wire.Collect(rule, "matches", "headers")) == 0 {
			for _, host := range hostsOf(route) {
				ways = append(ways, httpWay(host, rule))
			}
		}
	}
	return ways
}

func hostsOf(route *structpb.Struct) []string {
	hosts := []string{""}
	for i, host := range wire.List(route, "spec", "hostnames") {
		hosts = append(hosts[:i], host.GetStringValue())
	}
	return hosts
}

func ingressWay(rule, path *structpb.Struct) Way {
	service := wire.Object(path, "backend", "service")
	way := Way{Host: wire.String(rule, "host"), Path: wire.String(path, "path"), Service: wire.String(service, "name")}
	if way.Port = intstr.FromString(wire.String(service, "port", "name")); way.Port.StrVal == "" {
		way.Port = intstr.FromInt32(int32(wire.Int(service, "port", "number")))
	}
	return way
}

func httpWay(host string, rule *structpb.Struct) Way {
	match, backend := first(wire.List(rule, "matches")), first(wire.List(rule, "backendRefs"))
	return Way{host, wire.String(match, "path", "value"), wire.String(backend, "name"), intstr.FromInt32(int32(wire.Int(backend, "port")))}
}

func first(items []*structpb.Value) *structpb.Struct {
	if len(items) == 0 {
		return nil
	}
	return items[0].GetStructValue()
}

// Reroute returns a route in which each way leads where to says, or is left out if that is nil. It returns nil if no way is left.
func Reroute(route *structpb.Struct, to func(Way) *Backend) *structpb.Struct {
	rules := editItems(wire.List(route, "spec", "rules"), func(rule *structpb.Struct) *structpb.Struct {
		if kinds.Of(route) == kinds.HTTPRoute {
			backend := to(httpWay(hostsOf(route)[0], rule))
			if backend == nil {
				return nil
			}
			return wire.With(rule, wire.EncodeValue([]Backend{*backend}), "backendRefs")
		}
		paths := editItems(wire.List(rule, "http", "paths"), func(path *structpb.Struct) *structpb.Struct {
			backend := to(ingressWay(rule, path))
			if backend == nil {
				return nil
			}
			service := wire.With(wire.With(nil, structpb.NewStringValue(backend.Service), "name"), structpb.NewNumberValue(float64(backend.Port)), "port", "number")
			return wire.With(path, structpb.NewStructValue(service), "backend", "service")
		})
		if paths == nil {
			return nil
		}
		return wire.With(rule, wire.ListOf(paths), "http", "paths")
	})
	if rules == nil {
		return nil
	}
	return wire.With(route, wire.ListOf(rules), "spec", "rules")
}

// editItems leaves out the items for which edit returns nil.
func editItems(items []*structpb.Value, edit func(*structpb.Struct) *structpb.Struct) (out []*structpb.Value) {
	for _, item := range items {
		if edited := edit(item.GetStructValue()); edited != nil {
			out = append(out, structpb.NewStructValue(edited))
		}
	}
	return out
}

// SameEntrance reports whether two routes are of one Ingress class, or one gateway.
func SameEntrance(a, b *structpb.Struct) bool {
	return kinds.Of(a) == kinds.Of(b) && wire.String(a, "spec", "ingressClassName") == wire.String(b, "spec", "ingressClassName") &&
		SameParent(first(wire.List(a, "spec", "parentRefs")), first(wire.List(b, "spec", "parentRefs")), wire.String(a, "metadata", "namespace"))
}

// SameParent reports whether two references of a route in a namespace name the same listeners.
func SameParent(a, b *structpb.Struct, namespace string) bool {
	return cmp.Or(wire.String(a, "namespace"), namespace) == cmp.Or(wire.String(b, "namespace"), namespace) &&
		!slices.ContainsFunc([]string{"name", "sectionName", "port"}, func(name string) bool { return !proto.Equal(wire.Get(a, name), wire.Get(b, name)) })
}

// AcceptedBy reports whether the gateway that a reference names has accepted an HTTPRoute.
func AcceptedBy(route, parent *structpb.Struct) bool {
	return slices.ContainsFunc(wire.List(route, "status", "parents"), func(item *structpb.Value) bool {
		report := item.GetStructValue()
		accepted := wire.Find(wire.List(report, "conditions"), "type", "Accepted")
		return wire.String(accepted, "status") == "True" && SameParent(wire.Object(report, "parentRef"), parent, wire.String(route, "metadata", "namespace"))
	})
}

// Gateway returns the reference to an HTTPRoute's gateway, or nil.
func Gateway(route *structpb.Struct) *structpb.Struct {
	return first(wire.List(route, "spec", "parentRefs"))
}
