//go:build linux

package main

import (
	"encoding/json"
	"maps"
	"strings"
)

// write adds fields to an object, and records their manager.
func write(o object, manager, operation string, fields object) {
	manage(o, manager, operation, fields)
	fill(o, fields)
}

// manage adds an entry to managedFields. These are about half of a real request.
func manage(o object, manager, operation string, fields object) {
	owned := maps.Clone(fields)
	delete(owned, "apiVersion")
	delete(owned, "kind")
	if metadata, ok := owned["metadata"].(object); ok {
		metadata = maps.Clone(metadata)
		delete(metadata, "name")
		delete(metadata, "namespace")
		owned["metadata"] = metadata
	}
	// A composite's spec has no keyed lists.
	keyed := !strings.HasPrefix(o["apiVersion"].(string), "workload.") || owned["spec"] == nil
	entry := object{
		"manager": manager, "operation": operation, "apiVersion": o["apiVersion"], "time": longAgo,
		"fieldsType": "FieldsV1", "fieldsV1": fieldSet(owned, keyed),
	}
	if len(owned) == 1 && owned["status"] != nil {
		entry["subresource"] = "status"
	}
	entries, _ := child(o, "metadata")["managedFields"].([]any)
	child(o, "metadata")["managedFields"] = append(entries, entry)
}

// listKeys names the fields that identify the items of Kubernetes' keyed lists. Other lists are atomic.
var listKeys = map[string][]string{
	"containers": {"name"}, "initContainers": {"name"}, "env": {"name"}, "volumes": {"name"}, "imagePullSecrets": {"name"},
	"volumeMounts": {"mountPath"}, "ports": {"containerPort", "port", "protocol"}, "ownerReferences": {"uid"},
	"conditions": {"type"}, "podIPs": {"ip"}, "topologySpreadConstraints": {"topologyKey", "whenUnsatisfiable"},
}

func fieldSet(o object, keyed bool) object {
	set := object{}
	for name, value := range o {
		members := object{}
		switch value := value.(type) {
		case object:
			members = fieldSet(value, keyed)
		case []any:
			if keyed && listKeys[name] != nil {
				members = itemSet(value, name)
			}
		}
		set["f:"+name] = members
	}
	return set
}

func itemSet(items []any, list string) object {
	set := object{}
	for _, item := range items {
		item, key := item.(object), object{}
		if list == "ports" {
			key["protocol"] = "TCP"
		}
		for _, name := range listKeys[list] {
			if value, ok := item[name]; ok {
				key[name] = value
			}
		}
		members := object{}
		if list != "ownerReferences" { // Each of those is atomic.
			members = fieldSet(item, true)
			members["."] = object{}
		}
		text, _ := json.Marshal(key) // It holds only text and numbers.
		set["k:"+string(text)] = members
	}
	return set
}
