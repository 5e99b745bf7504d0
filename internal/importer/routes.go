package importer

import (
	"cmp"
	"errors"
	"slices"
)

// maxRoutes bounds hosts times paths. It is above what an App takes.
const maxRoutes = 1000

// routesOf returns an Ingress or HTTPRoute as an App's routes. What routes
// cannot say is left out here, and shows when the App is rendered.
func routesOf(o *object) []fields {
	if o.id.GroupKind == ingress {
		return ingressRoutes(o.spec())
	}
	return httpRoutes(o.spec())
}

func addRoutes(spec fields, o *object) error {
	routes := routesOf(o)
	if len(routes) > maxRoutes {
		return errors.New("spec.rules: more than an App has routes")
	}
	for _, route := range routes {
		appendTo(spec, "routes", join(route, o.metadata()))
	}
	return nil
}

func ingressRoutes(spec fields) []fields {
	var routes []fields
	for _, rule := range children(spec, "rules") {
		for _, path := range children(child(rule, "http"), "paths") {
			backend := child(path, "backend", "service")
			route := join(pick(rule, "host"), pick(path, "path", "pathType"), pick(spec, "ingressClassName"))
			put(route, "service", backend["name"])
			put(route, "port", cmp.Or(child(backend, "port")["name"], child(backend, "port")["number"]))
			if tls := certificateOf(spec, rule["host"]); tls != nil {
				route["tls"] = pick(tls, "secretName")
			}
			routes = append(routes, route)
		}
	}
	return routes
}

func certificateOf(spec fields, host any) fields {
	for _, tls := range children(spec, "tls") {
		if hosts, _ := tls["hosts"].([]any); slices.Contains(hosts, host) || host == nil && len(hosts) == 0 {
			return tls
		}
	}
	return nil
}

func httpRoutes(spec fields) []fields {
	hosts, _ := spec["hostnames"].([]any)
	if len(hosts) == 0 {
		hosts = []any{nil}
	}
	var routes []fields
	for _, host := range hosts {
		for _, rule := range children(spec, "rules") {
			route := httpRule(rule)
			put(route, "host", host)
			for _, parent := range children(spec, "parentRefs") {
				route["gateway"] = pick(parent, "name", "namespace", "sectionName")
			}
			if routes = append(routes, route); len(routes) > maxRoutes {
				return routes
			}
		}
	}
	return routes
}

func httpRule(rule fields) fields {
	route := fields{}
	for _, backend := range children(rule, "backendRefs") {
		put(route, "service", backend["name"])
		put(route, "port", backend["port"])
	}
	for _, match := range children(rule, "matches") {
		put(route, "path", child(match, "path")["value"])
		if text(child(match, "path"), "type") == "Exact" {
			route["pathType"] = "Exact"
		}
	}
	return route
}
