package podwatch

import (
	"slices"
	"time"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// maxBatch bounds the alerts that one message spells out.
const maxBatch = 20

func (w *Watcher) enqueue(news []offender) {
	pending := w.pending()
	for _, o := range news {
		if len(pending.Alerts) < maxBatch {
			pending.Alerts = append(pending.Alerts, o.ContainerRestart)
		} else {
			pending.More++
		}
	}
	w.setPending(pending)
}

// dequeue takes out what a Job carries. Alerts that arose since it was composed stay.
func (w *Watcher) dequeue(sent v1beta1.AlertBatch) {
	pending := w.pending()
	for _, a := range sent.Alerts {
		if i := slices.IndexFunc(pending.Alerts, func(b v1beta1.ContainerRestart) bool {
			return a.Pod == b.Pod && a.Container == b.Container && a.RestartCount == b.RestartCount
		}); i >= 0 {
			pending.Alerts = slices.Delete(pending.Alerts, i, i+1)
		}
	}
	pending.More = max(pending.More-sent.More, 0)
	w.setPending(pending)
}

func (w *Watcher) pending() v1beta1.AlertBatch {
	if w.status.Pending == nil {
		return v1beta1.AlertBatch{}
	}
	return v1beta1.AlertBatch{Alerts: slices.Clone(w.status.Pending.Alerts), More: w.status.Pending.More}
}

func (w *Watcher) setPending(batch v1beta1.AlertBatch) {
	w.status.Pending = nil
	if len(batch.Alerts) > 0 || batch.More > 0 {
		w.status.Pending = &batch
	}
}

// due reports whether alerts wait and the rate limit lets them go.
func (w *Watcher) due() bool {
	last := w.status.Delivery
	if w.status.Pending == nil || last == nil {
		return w.status.Pending != nil
	}
	wait := timeOrZero(last.Time).Add(w.Spec.DeliverEvery()).Sub(w.Call.Now)
	if wait > 0 {
		w.Call.RecheckIn(max(wait, time.Second))
	}
	return wait <= 0
}
