package operator

import (
	"context"
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/fake"

	"github.com/function-workload/function-workload/internal/plugin/target"
)

func TestInterruptedWayBackStartsCrossplaneAgain(t *testing.T) {
	client := fake.NewClientset(&appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: "system", Name: "crossplane"}, Spec: appsv1.DeploymentSpec{Replicas: new(int32(0))},
	})
	r := &replacement{k: &cluster{Client: &target.Client{Typed: client}}}
	ctx, interrupt := context.WithCancel(t.Context())
	err := r.orStart(&scaled{"system", "crossplane", 2}, func(ctx context.Context) error {
		interrupt()
		return ctx.Err()
	})(ctx)
	requireAll(t, fmt.Sprint(err), "context canceled", "Deployment system/crossplane has been started again")
	if d, err := client.AppsV1().Deployments("system").Get(t.Context(), "crossplane", metav1.GetOptions{}); err != nil || *d.Spec.Replicas != 2 {
		t.Errorf("got %v and %v, want 2 replicas", d, err)
	}
}
