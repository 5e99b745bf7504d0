package e2e

import (
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

func TestExpressionsReadTheNamespaceAndRequirements(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.Applyf(`
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: %[1]s}
spec:
  compositeTypeRef: {apiVersion: workload.fn.crossplane.io/v1beta1, kind: App}
  mode: Pipeline
  pipeline:
  - step: workload
    functionRef: {name: %[2]s}
    requirements:
      requiredResources: [{requirementName: region, apiVersion: v1, kind: ConfigMap, namespace: %[1]s, name: region}]
    input:
      apiVersion: workload.fn.crossplane.io/v1beta1
      kind: Workload
      specFrom: Composite
      bindings: [{to: labels.place, expression: "namespaceObject.metadata.labels.tier + '-' + required.region[0].data.name"}]
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: region}, data: {name: north}}`, ns.Name, harness.FunctionName(t))
	ns.ApplyApp("web", "image: nginx:1.25, replicas: 0, crossplane: {compositionRef: {name: "+ns.Name+"}}")
	waitMessage(t, ns, "app", "web", "WaitingForValue", "namespaceObject.metadata.labels.tier")

	ns.Kubectl("label", "namespace", ns.Name, "tier=gold")
	ns.WaitField("deployment", "web", ".metadata.labels.place", "gold-north")
}
