package search_test

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A fingerprint is equal for states that differ only in UIDs, serial numbers, generations and the time of day.
// Times more than a deadline ago count as equal. Merging too much could hide a violation, but never invent one.
type fingerprint [sha256.Size]byte

// A digest is what Crossplane has applied to an object, with the times and the ledger's serial number taken out.
type digest struct {
	rest   fingerprint
	times  []instant
	serial int
}

// varying finds times, as text or in seconds since 1970, and then whatever only counts or names.
var varying = regexp.MustCompile(`(2026-[0-9-]+T[0-9:]+Z)|\b(176\d{7})\b|serial\\*":(\d+)|00000000-0000-4000-8000-\d+|ledger-\w+`)

func (o *object) digested() *digest {
	if o.digest != nil {
		return o.digest
	}
	d, h := &digest{}, sha256.New()
	texts := []string{o.key, o.name, o.text, fmt.Sprint(o.labels)}
	for _, name := range slices.Sorted(maps.Keys(o.annotations)) {
		text := o.annotations[name]
		if generation, rest, _ := strings.Cut(text, " "); name == group+"/same-spec-as" {
			text = fmt.Sprint(generation == strconv.Itoa(o.generation-1), " ", rest)
		}
		texts = append(texts, name, text)
	}
	for _, text := range texts {
		d.take(h, text)
	}
	h.Sum(d.rest[:0])
	o.digest = d
	return d
}

func (d *digest) take(h hash.Hash, text string) {
	mayVary := func(mark string) bool { return strings.Contains(text, mark) }
	if slices.ContainsFunc([]string{"2026-", "176", "serial", "-4000-", "ledger-"}, mayVary) { // The expression is slow.
		rest := 0
		for _, at := range varying.FindAllStringSubmatchIndex(text, -1) {
			switch {
			case at[2] >= 0:
				d.times = append(d.times, instant(must(time.Parse(time.RFC3339, text[at[2]:at[3]])).Unix()-epoch.Unix()))
			case at[4] >= 0:
				d.times = append(d.times, instant(must(strconv.Atoi(text[at[4]:at[5]])))-instant(epoch.Unix()))
			case at[6] >= 0:
				d.serial = must(strconv.Atoi(text[at[6]:at[7]]))
			}
			h.Write([]byte(text[rest:at[0]]))
			rest = at[1]
		}
		text = text[rest:]
	}
	h.Write([]byte(text))
}

// A printer collects the parts of a fingerprint.
type printer struct {
	text         []byte
	now, horizon instant
}

func (p *printer) add(parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			p.text = append(p.text, part...)
		case int:
			p.text = strconv.AppendInt(p.text, int64(part), 10)
		case bool:
			p.text = strconv.AppendBool(p.text, part)
		case instant:
			if part != 0 {
				p.add(int(max(min(p.now-part, p.horizon), -p.horizon)))
			}
		case condition:
			p.add(part.kind, part.status, part.reason, part.message, part.updated, part.changed)
		default:
			p.text = fmt.Append(p.text, part)
		}
		p.text = append(p.text, ',')
	}
}

func (w *world) fingerprint() fingerprint {
	p, x, o := &printer{now: w.now, horizon: w.progressDeadline() + 1}, &w.xr, &w.oracle
	p.add(x.spec, x.previous, x.annotations, x.absent, x.due, int(x.backOff), len(x.refs), w.arrival, w.trouble, x.status.AsMap())
	p.add(int(min(w.now-x.created, restoreWait)), int(w.now-o.active))
	for _, c := range x.conditions {
		p.add(c, c.generation == x.generation)
	}
	objects, newest := slices.Concat(w.objects, w.arriving), 0
	for _, object := range objects {
		newest = max(newest, object.digested().serial)
	}
	for _, object := range objects {
		p.addObject(object, newest)
	}
	p.add(max(o.mending, w.now), o.down, o.stable, o.wereReady, o.readyRelease, o.rolledBack, o.commanded, o.ordered, o.rejected)
	p.add(o.accepted, o.aborted, o.promoted, o.ran, o.migrated, o.jobLost, o.workerHasPath, o.secretLost, o.forgetful)
	p.add(o.breached, o.relapsed, o.erring)
	for _, name := range slices.Sorted(maps.Keys(o.clocks)) {
		p.add(name, o.clocks[name].best, o.clocks[name].since, o.clocks[name].finished)
	}
	return sha256.Sum256(p.text)
}

func (p *printer) addObject(o *object, newestSerial int) {
	d, s := o.digested(), o.deployment
	p.add(string(d.rest[:]), d.serial == newestSerial, o.owned, o.created, o.written, o.statusWritten, o.accepted == 0, o.accepted == o.generation)
	for _, t := range d.times {
		p.add(t)
	}
	p.add(s.isAvailable, s.progressing, o.job.created, o.job.started, o.job.finished, o.job.breaches)
	for _, set := range o.sets {
		p.add(set.hash, set.replicas)
		for _, pod := range set.pods {
			state := pod.state(set.template, p.now)
			p.add(pod.failing, pod.created, state.since, state.readySince, state.next, state.restarts)
		}
	}
}
