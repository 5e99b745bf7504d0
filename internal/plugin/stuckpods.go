package plugin

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/kubectl/pkg/util/podutils"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// unblock finishes the rollback of a StatefulSet, which waits for an unready pod to become ready before it replaces it.
func (s *scene) unblock(ctx context.Context, step string, release int) ([]string, error) {
	for _, r := range s.runners(target.Workload) {
		if r.Step == step && r.GetKind() == kinds.StatefulSet.Name {
			return deleteStuckPods(ctx, s.client.Typed, r, release)
		}
	}
	return nil, nil
}

func deleteStuckPods(ctx context.Context, c kubernetes.Interface, r runner, release int) (did []string, err error) {
	var set *appsv1.StatefulSet
	for {
		// A pod that went any sooner would come back with the abandoned template.
		set, err = c.AppsV1().StatefulSets(r.GetNamespace()).Get(ctx, r.GetName(), metav1.GetOptions{})
		if err == nil && set.Annotations[ledger.AnnotationRelease] == strconv.Itoa(release) && set.Status.ObservedGeneration >= set.Generation {
			var deleted []string
			deleted, err = deleteAbandoned(ctx, c, set)
			if did = append(did, deleted...); !apierrors.IsConflict(err) {
				break
			}
		}
		if !pause(ctx, pollEvery) {
			return did, fmt.Errorf("the rollback stands, but %s was not seen to take up release %d; once it has, delete its unready pod", r, release)
		}
	}
	if err != nil {
		return did, fmt.Errorf("the rollback stands, but %s may wait for an unready pod: %w", r, err)
	}
	return did, nil
}

func deleteAbandoned(ctx context.Context, c kubernetes.Interface, set *appsv1.StatefulSet) (did []string, err error) {
	if set.Status.ReadyReplicas >= set.Status.Replicas {
		return nil, nil
	}
	if set.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType {
		return []string{"Its strategy is OnDelete, so its pods are replaced only as you delete them."}, nil
	}
	pods := c.CoreV1().Pods(set.Namespace)
	list, err := pods.List(ctx, metav1.ListOptions{LabelSelector: metav1.FormatLabelSelector(set.Spec.Selector)})
	if err != nil {
		return nil, err
	}
	for i := range list.Items {
		pod := &list.Items[i]
		if !isStuck(pod, set) {
			continue
		}
		// The version makes it a conflict if the pod has become ready since.
		err := pods.Delete(ctx, pod.Name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &pod.UID, ResourceVersion: &pod.ResourceVersion}})
		if err == nil {
			did = append(did, fmt.Sprintf("Deleted the unready pod %s, which held up the rollback.", pod.Name))
		} else if !apierrors.IsNotFound(err) {
			return did, fmt.Errorf("have someone run kubectl delete pod %s -n %s, since %w", pod.Name, pod.Namespace, err)
		}
	}
	return did, nil
}

// isStuck is true for an unready pod that the StatefulSet would replace if it were ready.
func isStuck(pod *corev1.Pod, set *appsv1.StatefulSet) bool {
	ordinal, _ := strconv.Atoi(strings.TrimPrefix(pod.Name, set.Name+"-")) // The StatefulSet has named it.
	if set.Spec.Ordinals != nil {
		ordinal -= int(set.Spec.Ordinals.Start)
	}
	rolling := set.Spec.UpdateStrategy.RollingUpdate
	belowPartition := rolling != nil && ordinal < int(ptr.Deref(rolling.Partition, 0))
	outdated := pod.Labels[appsv1.StatefulSetRevisionLabel] != set.Status.UpdateRevision
	return metav1.IsControlledBy(pod, set) && outdated && !belowPartition && pod.DeletionTimestamp == nil && !podutils.IsPodReady(pod)
}
