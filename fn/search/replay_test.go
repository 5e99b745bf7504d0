package search_test

import (
	"fmt"
	"strings"
)

// replay plays a sequence and its ending again, and returns a line for each change that a user would see.
func (r *run) replay(path []event) string {
	again := newRun(r.app)
	w := again.begin()
	var lines strings.Builder
	began, last := w.now, ""
	again.trace = func(traced *world) {
		if scene := w.scene(); traced == w && scene != last {
			fmt.Fprintf(&lines, "%4d s  %s\n", w.now-began, scene)
			last = scene
		}
	}
	for _, e := range path {
		fmt.Fprintf(&lines, "%s:\n", e.name)
		w.play(e)
	}
	if w.oracle.violation == "" {
		lines.WriteString("no further events:\n")
		w.end()
	}
	return fmt.Sprintf("%s%4d s  %s", lines.String(), w.now-began, w.xr.condition("WorkloadReady").message)
}

func (w *world) scene() string {
	parts := []string{fmt.Sprintf("release %d %s %s", w.xr.number(), w.xr.phase(), w.xr.condition("WorkloadReady").reason)}
	if w.xr.is("Stalled") {
		parts[0] += " Stalled"
	}
	for _, o := range w.objects {
		part := o.name
		switch o.kind {
		case "Deployment":
			part += " " + o.template.image
			for _, p := range w.podsOf(o) {
				part += fmt.Sprintf(" (%s ready=%t available=%t)", p.image, p.ready(), p.available)
			}
		case "Job":
			part += fmt.Sprintf(" running=%t finished=%t", o.job.running, o.job.finished != 0)
		case "Service":
			for _, port := range o.serviceSpec.Ports {
				part += fmt.Sprintf(" %d>%s", port.Port, &port.TargetPort)
			}
		case "Ingress", "HTTPRoute":
			part = ""
			for _, b := range o.backends() {
				part += fmt.Sprintf(">%s:%s", b.service, &b.port)
			}
		default:
			continue
		}
		parts = append(parts, o.kind+" "+part)
	}
	return strings.Join(parts, " | ")
}
