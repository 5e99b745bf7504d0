package search_test

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
)

// restoreGap is the time between the two halves of a restore.
const restoreGap instant = 2

// restore replaces the cluster with a backup of it, as Velero does: with new UIDs, and without status, owner references or finished Jobs.
func (w *world) restore(appFirst bool) {
	w.arriving = slices.DeleteFunc(w.objects, func(o *object) bool { return o.job.finished != 0 })
	w.objects, w.arrival = nil, w.now+restoreGap
	x := w.xr
	w.xr = composite{spec: x.spec, previous: x.previous, annotations: x.annotations, refs: x.refs, absent: true}
	w.noteRestore()
	if appFirst {
		w.restoreApp()
	} else {
		w.restoreObjects()
	}
}

func (w *world) finishRestore() {
	if w.wakeAt(w.arrival); w.arrival != w.now {
		return
	}
	w.arrival = 0
	if w.restoreObjects(); w.xr.absent {
		w.restoreApp()
	}
}

func (w *world) restoreApp() {
	w.xr.absent, w.xr.uid, w.xr.generation, w.xr.created, w.xr.dirty = false, w.newUID(), 1, w.now, true
}

func (w *world) restoreObjects() {
	for _, old := range w.arriving {
		if w.find(old.kind, old.name) != nil {
			continue // A restore leaves what exists alone.
		}
		o := &object{
			key: old.key, apiVersion: old.apiVersion, kind: old.kind, name: old.name,
			labels: old.labels, annotations: old.annotations, content: old.content, sets: old.sets,
		}
		for i := range o.sets {
			o.sets[i].pods = nil
		}
		if o.kind == "Job" {
			o.content = w.contentOf(o.kind, map[string]*structpb.Value{"spec": structpb.NewStructValue(with(o.spec(), nil, "selector"))})
		}
		w.create(o)
	}
	w.arriving = nil
}
