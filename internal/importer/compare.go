package importer

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// differences lists the fields in which a composed object departs from the
// input, after the API server has read both.
func differences(o *object, composed *unstructured.Unstructured) ([]string, error) {
	got := composed.DeepCopy().Object
	metadata := child(got, "metadata")
	delete(metadata, "ownerReferences")
	for _, name := range []string{"labels", "annotations"} {
		maps.DeleteFunc(child(metadata, name), func(key string, _ any) bool { return manifest.IsBookkeeping(key) })
	}
	want := omit(o.wanted)
	if _, set := o.spec()["replicas"]; !set { // The App then leaves the number as it finds it.
		delete(child(got, "spec"), "replicas")
	}

	want, err := canonical(want, o.id.GroupKind)
	if err != nil {
		return nil, err
	}
	if got, err = canonical(got, o.id.GroupKind); err != nil {
		return nil, err
	}
	return diff("", want, got), nil
}

// canonical returns one spelling for all objects that the API server stores alike.
func canonical(object fields, of schema.GroupKind) (fields, error) {
	k := kinds.Find(of)
	tidy(object)
	metadata := child(object, "metadata")
	put(metadata, "labels", metadata["labels"])
	put(metadata, "annotations", metadata["annotations"])
	if k.RunsPods() {
		if pod := child(child(object, k.Template...), "spec"); text(pod, "serviceAccountName") == "" && pod["serviceAccount"] != nil {
			pod["serviceAccountName"] = pod["serviceAccount"]
		}
	}
	k.DropDefaults(object)
	value := manifest.NewTyped(of)
	if value == nil {
		return object, nil
	}
	if err := manifest.Decode(object, value); err != nil {
		return nil, err
	}
	return runtime.DefaultUnstructuredConverter.ToUnstructured(value)
}

// diff names fields, never their values: a variable may hold a password.
func diff(path string, want, got any) []string {
	var found []string
	wantFields, wantIsObject := want.(fields)
	gotFields, gotIsObject := got.(fields)
	wantList, _ := want.([]any)
	gotList, _ := got.([]any)
	switch {
	case wantIsObject && gotIsObject:
		for _, name := range slices.Sorted(maps.Keys(join(wantFields, gotFields))) {
			found = append(found, diff(strings.TrimPrefix(path+"."+name, "."), wantFields[name], gotFields[name])...)
		}
	case len(wantList) > 0 && len(wantList) == len(gotList):
		for i := range wantList {
			found = append(found, diff(fmt.Sprintf("%s[%d]", path, i), wantList[i], gotList[i])...)
		}
	case reflect.DeepEqual(want, got):
	case got == nil:
		found = append(found, path+": an App cannot carry it")
	case want == nil:
		found = append(found, path+": an App would add it")
	default:
		found = append(found, path+": an App would change it")
	}
	return found
}
