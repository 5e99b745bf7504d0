package store

import (
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// AnnotationRecord holds the spec that the workload carries.
	AnnotationRecord = v1beta1.Group + "/record"
	// AnnotationDigests holds the digests of the reloadOn sources.
	AnnotationDigests = v1beta1.Group + "/reload-digests"
	// AnnotationRetries holds the ledger's count of retries on a Job.
	AnnotationRetries = v1beta1.Group + "/retries"

	// These two go on the pod template, where a new value rolls the pods.
	annotationReloaded  = v1beta1.Group + "/reloaded"
	annotationRestarted = v1beta1.Group + "/restarted"
)

func podAnnotation(workload *structpb.Struct, key string) []string {
	return kinds.Of(workload).InTemplate("metadata", "annotations", key)
}

// ReadMarks returns the marks on a workload, which may be nil.
func ReadMarks(workload *structpb.Struct) ledger.Marks {
	return ledger.Marks{
		Digests:   wire.Annotation(workload, AnnotationDigests),
		Reloaded:  wire.String(workload, podAnnotation(workload, annotationReloaded)...),
		Restarted: wire.String(workload, podAnnotation(workload, annotationRestarted)...),
	}
}

// WithMarks returns a workload with the marks on its pods.
func WithMarks(workload *structpb.Struct, marks ledger.Marks) *structpb.Struct {
	if wire.String(workload, "kind") == string(v1beta1.KindCronJob) { // It has no pods to roll.
		return workload
	}
	if marks.Reloaded != "" {
		workload = wire.With(workload, structpb.NewStringValue(marks.Reloaded), podAnnotation(workload, annotationReloaded)...)
	}
	if marks.Restarted != "" {
		workload = wire.With(workload, structpb.NewStringValue(marks.Restarted), podAnnotation(workload, annotationRestarted)...)
	}
	return workload
}

// WithSpecHash marks a workload that was built from a spec. A count that the spec leaves to others is no part of the hash.
func WithSpecHash(workload *structpb.Struct, hash string, marks ledger.Marks, replicas *int32) *structpb.Struct {
	return Annotate(workload, map[string]string{live.AnnotationSpecHash: specHash(hash, marks, replicas)})
}

// HasSpec reports whether a workload was built from the spec with a hash, however it was scaled.
func HasSpec(workload *structpb.Struct, hash string) bool {
	got, marks := wire.Annotation(workload, live.AnnotationSpecHash), ReadMarks(workload)
	return got == specHash(hash, marks, nil) || got == specHash(hash, marks, new(int32(wire.Int(workload, "spec", "replicas"))))
}

func specHash(hash string, marks ledger.Marks, replicas *int32) string {
	text := []byte(hash + marks.Reloaded + marks.Restarted)
	if replicas != nil {
		text = fmt.Append(text, "/", *replicas)
	}
	return wire.Hash(text, hashLength)
}

// Annotate returns an object with the annotations set. An empty value removes one.
func Annotate(obj *structpb.Struct, values map[string]string) *structpb.Struct {
	annotations := wire.Copy(wire.Object(obj, "metadata", "annotations"))
	for key, value := range values {
		if value == "" {
			delete(annotations.Fields, key)
		} else {
			annotations.Fields[key] = structpb.NewStringValue(value)
		}
	}
	return wire.With(obj, structpb.NewStructValue(annotations), "metadata", "annotations")
}
