package build

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A route is one of the spec's, with its defaults filled in and its backend found.
type route struct {
	v1beta1.Route

	at         *field.Path
	portNumber int32
}

// A routeGroup is the routes of one Ingress or HTTPRoute.
type routeGroup struct {
	v1beta1.Routing

	key, name string
	routes    []route
}

func (b *builder) routes() {
	var groups []*routeGroup
	for i := range b.Spec.Routes {
		r, ok := b.completeRoute(b.Spec.Routes[i], specPath.Child("routes").Index(i))
		if !ok {
			continue
		}
		key, name := b.routeObject(&r)
		at := slices.IndexFunc(groups, func(g *routeGroup) bool { return g.key == key })
		if at < 0 {
			at, groups = len(groups), append(groups, &routeGroup{Routing: r.Routing, key: key, name: name})
		}
		b.join(groups[at], r)
		b.URL = cmp.Or(b.URL, r.url())
	}
	for _, group := range groups {
		if group.Gateway != nil {
			b.httpRoute(group)
		} else {
			b.ingress(group)
		}
	}
	b.URL = cmp.Or(b.URL, b.InternalURL)
}

func (b *builder) completeRoute(own v1beta1.Route, at *field.Path) (r route, ok bool) {
	r = route{Route: own, at: at}
	r.Path, r.PathType = cmp.Or(r.Path, "/"), cmp.Or(r.PathType, networkingv1.PathTypePrefix)
	shared := ptr.Deref(b.Spec.Routing, v1beta1.Routing{})
	if r.Gateway == nil && r.IngressClassName == nil {
		r.Gateway, r.IngressClassName = shared.Gateway, shared.IngressClassName
	}
	r.Labels, r.Annotations = recipe.Merged(shared.Labels, r.Labels), recipe.Merged(shared.Annotations, r.Annotations)

	service := b.serviceNamed(r.Service)
	switch {
	case r.Process != "":
		service = b.processServices[r.Process]
	case service == nil && r.Service == "":
		b.refuse(field.Required(at, "a route needs a Service: set port or ports on the App, or name a process"))
		return r, false
	case service == nil:
		b.refuse(field.Invalid(at.Child("service"), r.Service, "the App has no such Service: name its service or one of its extraServices, or set process instead"))
		return r, false
	}
	i := slices.IndexFunc(service.Spec.Ports, func(p corev1.ServicePort) bool {
		return r.Port == nil || *r.Port == intstr.FromInt32(p.Port) || *r.Port == intstr.FromString(p.Name)
	})
	if i < 0 {
		b.refuse(field.Invalid(at.Child("port"), r.Port.String(), "Service "+service.Name+" has no such port: give the name or number of one of its ports"))
		return r, false
	}
	r.Service, r.portNumber = service.Name, service.Spec.Ports[i].Port
	return r, true
}

// serviceNamed returns one of the Services of the App's own pods, or the first if name is empty.
func (b *builder) serviceNamed(name string) *corev1.Service {
	for _, o := range b.Objects {
		service, _ := o.Typed.(*corev1.Service)
		if isNamed := name == "" || name == o.WantedName || name == o.Name(); isNamed && slices.Contains(b.Services, service) {
			return service
		}
	}
	return nil
}

// routeObject returns the key and name of a route's object. Neither depends on the order of the routes.
func (b *builder) routeObject(r *route) (key, name string) {
	key, name = "ingress", b.nameOr(r.Name)
	if r.Gateway != nil {
		key = "httproute"
	}
	switch {
	case name != b.stem:
		return key + "-" + name, name
	case r.Gateway != nil && r.Name == "" && r.Host != "":
		host := strings.Replace(r.Host, "*", "wildcard", 1)
		return key + "-" + host, recipe.Fit(b.stem+"-"+host, maxName)
	default:
		return key, name
	}
}

func (b *builder) join(group *routeGroup, r route) {
	const fix = " than an earlier route of the same object: make them agree, or give this route a name of its own"
	if !reflect.DeepEqual(r.Gateway, group.Gateway) || !ptr.Equal(r.IngressClassName, group.IngressClassName) {
		b.refuse(field.Forbidden(r.at, "has another class or gateway"+fix))
	}
	labels, annotations := recipe.Merged(group.Labels, r.Labels), recipe.Merged(group.Annotations, r.Annotations)
	if !maps.Equal(labels, recipe.Merged(r.Labels, group.Labels)) || !maps.Equal(annotations, recipe.Merged(r.Annotations, group.Annotations)) {
		b.refuse(field.Forbidden(r.at, "gives a label or annotation another value"+fix))
	}
	group.Labels, group.Annotations, group.routes = labels, annotations, append(group.routes, r)
}

// url is empty for a route that has no one address.
func (r *route) url() string {
	if r.Host == "" || strings.HasPrefix(r.Host, "*") {
		return ""
	}
	url := "http://" + r.Host
	if r.TLS != nil {
		url = "https://" + r.Host
	}
	// An implementation's own kind of path may be a regular expression.
	if r.Path != "/" && !strings.ContainsAny(r.Path, `()[]*$^|\?`) {
		url += r.Path
	}
	return url
}
