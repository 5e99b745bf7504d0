package fn

import (
	"cmp"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

// CarriedSpec returns the App spec that a workload was built from, without its config's data, or nil if that is not recorded.
func CarriedSpec(workload *unstructured.Unstructured) map[string]any {
	if spec := store.ParseRecord(workload.GetAnnotations()[store.AnnotationRecord]).Fields(); spec != nil {
		return spec.AsMap()
	}
	return nil
}

// StoredSpecs returns the App specs of a ledger's releases by number, as far as its step's objects hold them. They have no settings, and no Secret's data.
func StoredSpecs(l *ledger.Ledger, objects []*unstructured.Unstructured) map[int]map[string]any {
	var copies []*store.Copy
	records, configMaps := map[string]*store.Record{}, map[string]*structpb.Struct{}
	for _, object := range objects {
		annotations := object.GetAnnotations()
		switch _, key, _ := kinds.KeyOf(annotations); {
		case key.IsWorkload():
			copies = append(copies, &store.Copy{Contents: annotations[store.AnnotationContents]})
			if record := store.ParseRecord(annotations[store.AnnotationRecord]); record != nil {
				records[record.Release] = record
			}
		case key.IsLedger():
			contents, _, _ := unstructured.NestedString(object.Object, "data", store.ContentsKey)
			copies = append(copies, &store.Copy{Contents: contents})
		case key.Is("config"):
			configMaps[annotations[kinds.AnnotationKey]], _ = structpb.NewStruct(object.Object) // It was read from JSON.
		}
	}
	content := func(digest string) []byte {
		for _, c := range copies {
			if text := c.Content(digest); text != nil {
				return text
			}
		}
		return nil
	}

	specs := map[int]map[string]any{}
	for _, r := range l.Releases {
		spec := cmp.Or(store.ParseRecord(string(content(r.Record))), records[r.ID]).Written(func(key string) *structpb.Struct {
			if data := (&structpb.Struct{}); data.UnmarshalJSON(content(r.Config[key])) == nil {
				return data
			}
			// The key holds a hash of the data, and so still shows a change.
			return cmp.Or(configMaps[key], wire.With(nil, structpb.NewStringValue("too large to store: "+key), "data"))
		})
		if spec != nil {
			specs[r.Number] = spec.AsMap()
		}
	}
	return specs
}
