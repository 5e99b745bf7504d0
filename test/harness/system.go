package harness

import (
	"cmp"
	"os"
	"testing"
)

// System is the view of Crossplane's namespace.
func System(t testing.TB) *Namespace {
	t.Helper()
	return In(t, cmp.Or(os.Getenv("E2E_CROSSPLANE_NAMESPACE"), "crossplane-system"))
}

// FunctionSelector selects our function's pods, in Crossplane's namespace.
func FunctionSelector(t testing.TB) string {
	t.Helper()
	return "pkg.crossplane.io/function=" + FunctionName(t)
}

// FunctionPods lists our function's pods, of which there must be one or more.
func (ns *Namespace) FunctionPods() []*Object {
	ns.t.Helper()
	pods := ns.Pods(FunctionSelector(ns.t))
	if len(pods) == 0 {
		ns.t.Fatalf("the function has no pod in %s", ns.Name)
	}
	return pods
}
