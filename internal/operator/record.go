package operator

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/utils/ptr"
)

// A record saves what is needed to finish or undo a replacement, and cannot be read from the cluster after the switch.
// It is a ConfigMap in Crossplane's namespace, written before the first change and deleted after the last one of --undo.
type record struct {
	// CRD is the spec of the CRD as the operator had it.
	CRD         json.RawMessage `json:"crd"`
	Composition string          `json:"composition"`
	Operator    *scaled         `json:"operator,omitempty"`
	// Finalizers are the operator's, which nobody else would remove.
	Finalizers []string `json:"finalizers,omitempty"`
	// Ownerless has the kinds of the objects on which the operator sets no owner reference.
	Ownerless []string `json:"ownerless,omitempty"`
	// Dropped has the labels, annotations and variables that the Composition does not write, each after its object's kind.
	Dropped []string `json:"dropped,omitempty"`
	// Crossplane is set once --undo has begun.
	Crossplane *scaled `json:"crossplane,omitempty"`
}

const recordKey = "record.json.gz" // A CRD can be larger than a ConfigMap.

func recordName(crd string) string { return "replaced-operator." + crd }

// record returns nil if there is none.
func (k *cluster) record(ctx context.Context, namespace, crd string) (*record, error) {
	configMap, err := k.Typed.CoreV1().ConfigMaps(namespace).Get(ctx, recordName(crd), metav1.GetOptions{})
	if err != nil {
		return nil, ignoreNotFound(err)
	}
	var r record
	unzipped, err := gzip.NewReader(bytes.NewReader(configMap.BinaryData[recordKey]))
	if err == nil {
		err = json.NewDecoder(unzipped).Decode(&r)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read ConfigMap %s/%s: %w", namespace, configMap.Name, err)
	}
	return &r, nil
}

func (k *cluster) save(ctx context.Context, namespace, crd string, r *record) error {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	if err := errors.Join(json.NewEncoder(zipped).Encode(r), zipped.Close()); err != nil {
		return err
	}
	configMap := applycorev1.ConfigMap(recordName(crd), namespace).WithBinaryData(map[string][]byte{recordKey: data.Bytes()})
	_, err := k.Typed.CoreV1().ConfigMaps(namespace).Apply(ctx, configMap, metav1.ApplyOptions{FieldManager: fieldManager, Force: true})
	return err
}

// scaled is a Deployment, and its size before it was stopped.
type scaled struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Replicas  int32  `json:"replicas"`
}

func scaleOf(d *appsv1.Deployment) *scaled {
	// --undo must also start a Deployment that was already stopped by hand.
	return &scaled{d.Namespace, d.Name, max(1, ptr.Deref(d.Spec.Replicas, 1))}
}

func (s *scaled) String() string { return "Deployment " + s.Namespace + "/" + s.Name }

// operator reads the Deployment of --operator.
func (k *cluster) operator(ctx context.Context, flag string) (*scaled, error) {
	namespace, name, qualified := strings.Cut(flag, "/")
	if !qualified {
		namespace, name = k.Namespace, flag
	}
	d, err := k.Typed.AppsV1().Deployments(namespace).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("--operator %s: namespace %s has no Deployment %s; write NAMESPACE/DEPLOYMENT", flag, namespace, name)
	}
	if err != nil {
		return nil, err
	}
	return scaleOf(d), nil
}

func (k *cluster) scale(ctx context.Context, s *scaled, replicas int32) (*appsv1.Deployment, error) {
	body := fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, replicas)
	return k.Typed.AppsV1().Deployments(s.Namespace).Patch(ctx, s.Name, types.MergePatchType, body, metav1.PatchOptions{FieldManager: fieldManager})
}

// stop scales a Deployment to zero, and waits until its pods have ended. A terminating pod still reconciles.
func (k *cluster) stop(ctx context.Context, s *scaled) error {
	d, err := k.scale(ctx, s, 0)
	if err != nil {
		return ignoreNotFound(err)
	}
	return k.await(ctx, func() error {
		pods, err := k.Typed.CoreV1().Pods(s.Namespace).List(ctx, metav1.ListOptions{LabelSelector: metav1.FormatLabelSelector(d.Spec.Selector)})
		if err != nil {
			return err
		}
		for _, pod := range pods.Items {
			// Operators that share a namespace often share their labels too.
			owner := metav1.GetControllerOf(&pod)
			if owner != nil && owner.Name == s.Name+"-"+pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey] &&
				pod.Status.Phase != corev1.PodFailed && pod.Status.Phase != corev1.PodSucceeded {
				return fmt.Errorf("pod %s of %s still runs; if a GitOps tool or an autoscaler scales it up again, suspend that", pod.Name, s)
			}
		}
		return nil
	})
}
