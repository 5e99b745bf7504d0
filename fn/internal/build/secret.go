package build

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// annotationRotated is on the pods, so that a rotation replaces them.
const annotationRotated = v1beta1.Group + "/rotated"

// secrets adds Secrets without their generated values, which are never part of a version.
func (b *builder) secrets() {
	for i := range b.Spec.Secrets {
		secret := &b.Spec.Secrets[i]
		typed := &corev1.Secret{Data: map[string][]byte{}}
		for key, value := range secret.Plain {
			typed.Data[key] = []byte(value)
		}
		b.add(Object{
			TypeMeta: typeOf(kinds.Secret), Key: "secret-" + secret.Name, Role: Prerequisite, Typed: typed,
			WantedName: cmp.Or(secret.SecretName, b.entryName(secret.Name)), Entry: secret.Name, NamedBySpec: true, Kept: true, Generate: secret.Generate,
		}, secret.Metadata)
	}
}

// rotationMark is nil until a value has been rotated.
func (b *builder) rotationMark() map[string]string {
	var rotated []string
	for _, secret := range b.Spec.Secrets {
		for _, value := range secret.Generate {
			if value.Rotation > 0 {
				rotated = append(rotated, fmt.Sprintf("%s/%s=%d", secret.Name, value.Key, value.Rotation))
			}
		}
	}
	if slices.Sort(rotated); rotated == nil {
		return nil
	}
	return map[string]string{annotationRotated: strings.Join(rotated, ",")}
}
