package plugin

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// rolledBackSet has release 1 again. Only db-3 is stuck: db-0 is below the partition, and db-4 is not its own.
func rolledBackSet(change func(*appsv1.StatefulSet)) (*fake.Clientset, runner) {
	labels := map[string]string{"app": "db"}
	set := &appsv1.StatefulSet{
		ObjectMeta: metav1.ObjectMeta{Name: "db", Namespace: "shop", UID: "set", Generation: 3, Annotations: map[string]string{ledger.AnnotationRelease: "1"}},
		Status:     appsv1.StatefulSetStatus{ObservedGeneration: 3, UpdateRevision: "good", Replicas: 4, ReadyReplicas: 1},
	}
	set.Spec.Selector = &metav1.LabelSelector{MatchLabels: labels}
	set.Spec.UpdateStrategy.RollingUpdate = &appsv1.RollingUpdateStatefulSetStrategy{Partition: new(int32(1))}
	change(set)
	pod := func(name, revision string, ready corev1.ConditionStatus, controls bool) *corev1.Pod {
		return &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{
				Name: name, Namespace: "shop", Labels: map[string]string{"app": "db", appsv1.StatefulSetRevisionLabel: revision},
				OwnerReferences: []metav1.OwnerReference{{UID: set.UID, Controller: &controls}},
			},
			Status: corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: ready}}},
		}
	}
	u := &unstructured.Unstructured{Object: map[string]any{"kind": "StatefulSet", "metadata": map[string]any{"name": "db", "namespace": "shop"}}}
	return fake.NewClientset(set,
		pod("db-0", "bad", "False", true), pod("db-1", "good", "False", true), pod("db-2", "bad", "True", true),
		pod("db-3", "bad", "False", true), pod("db-4", "bad", "False", false),
	), runner{Unstructured: u}
}

func TestRollbackDeletesOnlyTheStuckPod(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*appsv1.StatefulSet)
		want   []string
		fails  bool
	}{
		"taken up":         {change: func(*appsv1.StatefulSet) {}, want: []string{"db-3"}},
		"not applied yet":  {change: func(s *appsv1.StatefulSet) { s.Annotations[ledger.AnnotationRelease] = "2" }, fails: true},
		"not observed yet": {change: func(s *appsv1.StatefulSet) { s.Generation++ }, fails: true},
		"OnDelete":         {change: func(s *appsv1.StatefulSet) { s.Spec.UpdateStrategy.Type = appsv1.OnDeleteStatefulSetStrategyType }},
	} {
		c, r := rolledBackSet(tc.change)
		ctx, cancel := context.WithCancel(t.Context())
		cancel() // The fake answers all the same, so there is one try.
		did, err := deleteStuckPods(ctx, c, r, 1)
		var deleted []string
		for _, action := range c.Actions() {
			if d, ok := action.(clienttesting.DeleteAction); ok {
				deleted = append(deleted, d.GetName())
			}
		}
		if !slices.Equal(deleted, tc.want) || (err != nil) != tc.fails || !strings.Contains(strings.Join(did, ""), strings.Join(tc.want, "")) {
			t.Errorf("%s: deleted %q, and said %q and %v", name, deleted, did, err)
		}
	}
}

func TestRollbackNamesTheRightToDeleteAPod(t *testing.T) {
	c, r := rolledBackSet(func(*appsv1.StatefulSet) {})
	c.PrependReactor("delete", "pods", func(clienttesting.Action) (bool, runtime.Object, error) {
		return true, nil, apierrors.NewForbidden(corev1.Resource("pods"), "db-3", errors.New(`User "u" cannot delete resource "pods" in API group ""`))
	})
	_, err := deleteStuckPods(t.Context(), c, r, 1)
	if err == nil || !strings.Contains(target.Explain(err).Error(), "kubectl delete pod db-3 -n shop, since you lack the right to delete pods") {
		t.Errorf("got %v", target.Explain(err))
	}
}
