package plugin

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/function-workload/function-workload/internal/plugin/term"
)

func (d *description) print(out, log *term.Printer) {
	out.Line(d.State.style(), "%s %s: %s", d.Kind, strings.TrimPrefix(d.Namespace+"/"+d.Name, "/"), d.State)
	var facts []term.Row
	fact := func(style term.Style, label string, values ...string) {
		for _, value := range values {
			if value != "" {
				facts, label = append(facts, term.Row{Style: style, Cells: []string{label, value}}), ""
			}
		}
	}
	if d.State != stateReady {
		fact(d.State.style(), "Cause:", d.String())
	}
	fact(term.Plain, "Next:", d.Next)
	for _, release := range d.Releases {
		fact(term.Plain, "Release:", release.String())
		if c := release.Canary; c != nil {
			fact(term.Cyan, "Canary:", c.words)
			fact(term.Cyan, "Share:", c.share())
			fact(term.Cyan, "Checks:", c.checks())
		}
	}
	fact(term.Plain, "Routes:", d.Routes...)
	fact(term.Yellow, "Warning:", d.Warnings...)
	out.Table(nil, facts)

	section := func(rows []term.Row, header ...string) {
		if len(rows) > 0 {
			out.Blank()
			out.Table(header, rows)
		}
	}
	var workloads []term.Row
	for _, w := range d.Workloads {
		name := w.Kind + "/" + w.Name
		if w.Canary {
			name += " (canary)"
		}
		workloads = append(workloads, term.Row{Cells: []string{
			name, cmp.Or(w.Process, "-"), fmt.Sprintf("%d/%d", w.Ready, w.Wanted), fmt.Sprint(w.Updated), w.Image,
		}})
	}
	section(workloads, "WORKLOAD", "PROCESS", "READY", "UP-TO-DATE", "IMAGE")
	section(jobRows(d.Jobs), "JOB", "STATE", "OBJECT", "AGE")
	section(jobRows(d.Checks), "CHECK", "STATE", "OBJECT", "AGE")
	section(podRows(d.Pods), "POD", "READY", "STATE", "RESTARTS", "AGE")
	if more := len(d.Pods) - maxPodsShown; more > 0 {
		out.Line(term.Dim, "and %d more, which -o json lists", more)
	}
	printLeft(d.Unused, out)
	for _, note := range d.Notes {
		log.Line(term.Dim, "note: %s", note)
	}
}

func jobRows(jobs []jobLine) (rows []term.Row) {
	for _, j := range jobs {
		style := map[string]term.Style{"Failed": term.Red}[j.State]
		rows = append(rows, term.Row{Style: style, Cells: []string{j.Name, j.State, j.Object, age(j.Created.Time)}})
	}
	return rows
}

// podRows puts the pods that are not ready first, since they must not be left out.
func podRows(pods []podLine) []term.Row {
	var ready, others []term.Row
	for _, p := range pods {
		row := term.Row{Cells: []string{p.Name, "yes", p.State, fmt.Sprint(p.Restarts), age(p.Created.Time)}}
		if p.Ready {
			ready = append(ready, row)
			continue
		}
		row.Style, row.Cells[1] = term.Yellow, "no"
		others = append(others, row)
	}
	return append(others, ready...)[:min(len(pods), maxPodsShown)]
}

func (r releaseLine) String() string {
	if r.Aborted { // As history calls it.
		r.Phase = "Aborted"
	}
	text := fmt.Sprintf("%d, %s", r.Latest, r.Phase)
	if r.Running != r.Latest && r.Running != 0 {
		text += fmt.Sprintf("; release %d runs", r.Running)
	}
	if r.Step != "" {
		text += " (step " + r.Step + ")"
	}
	return text
}
