package release

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	annotationRecord    = v1beta1.Group + "/record"
	annotationLastReady = v1beta1.Group + "/last-ready"
	annotationFailed    = v1beta1.Group + "/failed-release"
	annotationCause     = v1beta1.Group + "/failed-because"
	annotationJobsDone  = v1beta1.Group + "/jobs-done"
	annotationDigests   = v1beta1.Group + "/reload-digests"

	// annotationReloaded alone goes on the pod template, where a new value rolls the pods.
	annotationReloaded = v1beta1.Group + "/reloaded"
)

// State is what a workload remembers.
type State struct {
	// Record is the spec that it carries, and LastReady an earlier one that rolled out. See ParseRecord.
	Record, LastReady string
	// Failed is the Release that was rolled back, and Cause why.
	Failed, Cause string
	// JobsDone has the keys of the jobs that have succeeded.
	JobsDone []string

	digests, reloaded string
}

// ReadState reads a workload, which may be nil.
func ReadState(workload *structpb.Struct) State {
	annotations := wire.Object(workload, "metadata", "annotations")
	return State{
		Record: wire.String(annotations, annotationRecord), LastReady: wire.String(annotations, annotationLastReady),
		Failed: wire.String(annotations, annotationFailed), Cause: wire.String(annotations, annotationCause),
		JobsDone: strings.Fields(wire.String(annotations, annotationJobsDone)),
		digests:  wire.String(annotations, annotationDigests),
		reloaded: wire.String(workload, reloadedPath(workload)...),
	}
}

func reloadedPath(workload *structpb.Struct) []string {
	return append(build.TemplatePath(wire.String(workload, "kind")), "metadata", "annotations", annotationReloaded)
}

// Replaces reports whether applying s ends the rollout that earlier belongs to.
func (s *State) Replaces(earlier *State) bool {
	return s.Record != earlier.Record || s.reloaded != earlier.reloaded
}

// Write returns the workload with the state on it.
func (s *State) Write(workload *structpb.Struct) *structpb.Struct {
	annotations := wire.Copy(wire.Object(workload, "metadata", "annotations"))
	for key, value := range map[string]string{
		annotationRecord: s.Record, annotationLastReady: s.LastReady, annotationFailed: s.Failed, annotationCause: s.Cause,
		annotationJobsDone: strings.Join(s.JobsDone, " "), annotationDigests: s.digests,
	} {
		if value == "" {
			delete(annotations.Fields, key)
		} else {
			annotations.Fields[key] = structpb.NewStringValue(value)
		}
	}
	if s.reloaded != "" {
		workload = wire.With(workload, structpb.NewStringValue(s.reloaded), reloadedPath(workload)...)
	}
	return wire.With(workload, structpb.NewStructValue(annotations), "metadata", "annotations")
}

// WithSpecHash marks a workload that was built for a record. A count that the spec leaves to others is no part of the hash.
func (s *State) WithSpecHash(workload *structpb.Struct, r *Record, replicas *int32) *structpb.Struct {
	text := []byte(r.Workload + s.reloaded)
	if replicas != nil {
		text = fmt.Append(text, "/", *replicas)
	}
	return wire.With(workload, structpb.NewStringValue(wire.Hash(text, hashLength)), "metadata", "annotations", live.AnnotationSpecHash)
}
