package live

import (
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// IsMoving reports whether Git may still have an object's own manifest, or get it back.
func IsMoving(obj *structpb.Struct) bool {
	return wire.Has(obj, "metadata", "labels", kinds.LabelMoving)
}

// LastEdit is when a composite's spec was last written, or Git last changed it in any way, as its first commit does.
func LastEdit(composite *structpb.Struct) (last time.Time) {
	for _, m := range wire.Managers(composite) {
		isAuthor := kinds.IsGitManager(m.Name) || m.Owns("spec") && !m.IsCrossplaneItself()
		if at := wire.Time(m.Entry, "time"); isAuthor && at.After(last) {
			last = at
		}
	}
	return last
}

// EditedInGit names the tool that has applied an object's own manifest since the composite was edited, if desired would undo that.
// During a move the later edit wins. Otherwise the two would replace each other's pods without end.
func EditedInGit(desired, observed *structpb.Struct, edited time.Time) (tool string) {
	if !IsMoving(observed) {
		return ""
	}
	for _, m := range wire.Managers(observed) {
		isLater := kinds.IsGitManager(m.Name) && wire.Time(m.Entry, "time").After(edited)
		if isLater && (!coversContent(observed, desired) || hasOtherMetadata(m, observed, desired)) {
			return m.Name
		}
	}
	return ""
}

// UnlessGitOvertakes has the API server refuse an apply that could undo an edit from Git which this call has not seen. Crossplane then calls again.
func UnlessGitOvertakes(desired, observed *structpb.Struct) *structpb.Struct {
	if !IsMoving(observed) {
		return desired
	}
	return onlyIfUnchanged(desired, observed)
}

// coversContent leaves out the metadata, which holds the function's memory, and stringData, which is never read back.
func coversContent(observed, desired *structpb.Struct) bool {
	return !slices.ContainsFunc(wire.Keys(desired), func(name string) bool {
		return name != "metadata" && name != "stringData" && !covers(wire.Get(observed, name), wire.Get(desired, name))
	})
}

// hasOtherMetadata reports whether a manager has given one of the desired labels or annotations another value.
func hasOtherMetadata(m wire.Manager, observed, desired *structpb.Struct) bool {
	for _, field := range []string{"labels", "annotations"} {
		for key, want := range wire.Get(desired, "metadata", field).GetStructValue().GetFields() {
			if !isBookkeeping(key) && m.Owns("metadata", field, key) && wire.String(observed, "metadata", field, key) != want.GetStringValue() {
				return true
			}
		}
	}
	return false
}

// InMoveOf has an object outlive its App for as long as a moving workload does.
func InMoveOf(obj, workload *structpb.Struct) *structpb.Struct {
	if !IsMoving(workload) {
		return obj
	}
	return WithOwner(wire.With(obj, structpb.NewStringValue("true"), "metadata", "labels", kinds.LabelMoving), NamespaceOwner(workload))
}
