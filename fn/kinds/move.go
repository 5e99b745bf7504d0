package kinds

import (
	"strings"

	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// LabelMoving is on the objects of a move under Flux or Argo CD, from kubectl app adopt until its --finish.
	LabelMoving = v1beta1.Group + "/moving"
	// AnnotationMove has what that last step needs to know, on those objects and on a HelmRelease that the move has suspended.
	AnnotationMove = v1beta1.Group + "/move"
)

// The field managers of the tools that apply from Git. Argo CD has several, which all start alike.
const (
	ManagerFlux = "kustomize-controller"
	ManagerArgo = "argocd"
)

// IsGitManager reports whether a field manager is Flux's or Argo CD's.
func IsGitManager(name string) bool {
	return name == ManagerFlux || strings.HasPrefix(name, ManagerArgo)
}
