package live

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"maps"
	"math/big"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Rotations has the rotation of each value that was generated, by its key in the Secret.
type Rotations map[string]int32

// RotationsOf reads a Secret's own list. The Secret may be nil.
func RotationsOf(secret *structpb.Struct) Rotations {
	rotations := Rotations{}
	_ = json.Unmarshal([]byte(wire.Annotation(secret, kinds.AnnotationGenerated)), &rotations) // Nothing may have been generated yet.
	return rotations
}

// IsDue reports whether a value has to be made. One that someone else has put there is taken as it is.
// made has the rotations that have taken place, which a Secret from a backup does not know.
func IsDue(value v1beta1.GeneratedValue, secret *structpb.Struct, made Rotations) bool {
	rotation, isKnown := RotationsOf(secret)[value.Key]
	return !wire.Has(secret, "data", value.Key) || isKnown && value.Rotation > max(rotation, made[value.Key])
}

// WithValues gives a Secret all the data that it has and its plain values, and makes the values that are due. existing may be nil.
func WithValues(desired, existing *structpb.Struct, values []v1beta1.GeneratedValue, made Rotations) *structpb.Struct {
	data, rotations := wire.Copy(wire.Object(existing, "data")), RotationsOf(existing)
	maps.Copy(data.Fields, wire.Object(desired, "data").GetFields())
	for _, value := range values {
		if IsDue(value, existing, made) {
			data.Fields[value.Key] = structpb.NewStringValue(base64.StdEncoding.EncodeToString(randomText(ptr.Deref(value.Length, 32))))
		}
		rotations[value.Key] = max(rotations[value.Key], value.Rotation)
	}
	list, _ := json.Marshal(rotations) // It is a map of numbers.
	desired = wire.With(desired, structpb.NewStringValue(string(list)), "metadata", "annotations", kinds.AnnotationGenerated)
	return onlyIfUnchanged(wire.With(desired, structpb.NewStructValue(data), "data"), existing)
}

// onlyIfUnchanged has the API server refuse a Secret that someone has created or changed since it was read.
// It ignores the version when it creates an object, and no Secret that exists has the version 1.
func onlyIfUnchanged(desired, existing *structpb.Struct) *structpb.Struct {
	version := cmp.Or(wire.String(existing, "metadata", "resourceVersion"), "1")
	return wire.With(desired, structpb.NewStringValue(version), "metadata", "resourceVersion")
}

// KeepSecret leaves a Secret its data if the manifest has none, as that of a stored release never does.
func KeepSecret(desired, existing *structpb.Struct) *structpb.Struct {
	if wire.Has(desired, "data") {
		return desired
	}
	return wire.With(desired, wire.Get(LastApplied(existing), "data"), "data")
}

// randomText has only letters and digits, which need no quoting in a URL or a shell.
func randomText(length int32) []byte {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	text := make([]byte, length)
	for i := range text {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet)))) // The system's source does not fail.
		text[i] = alphabet[n.Int64()]
	}
	return text
}
