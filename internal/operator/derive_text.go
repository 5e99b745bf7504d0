package operator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// template splits the samples' text into fixed pieces and fields. It returns nil if no split fits them all.
func (d *deriver) template(place string, samples []sample) []piece {
	m := matcher{place: place, samples: samples, failed: map[string]bool{}}
	for _, s := range d.ranked(place) {
		if !every(samples, s.isSet) || !occursIn(s, samples) {
			continue
		}
		c := candidate{source: s, varies: s.soleValue(samples) == nil}
		for _, in := range samples {
			c.texts, c.length = append(c.texts, text(in.values[s.path])), c.length+len(text(in.values[s.path]))
		}
		if c.length > 0 { // Nothing would stand anywhere, again and again.
			m.candidates = append(m.candidates, c)
		}
	}
	if len(m.candidates) == 0 {
		return nil
	}
	// The name web-2 must not be read as "web-" and the number of replicas.
	slices.SortStableFunc(m.candidates, func(a, b candidate) int { return cmp.Compare(b.length, a.length) })
	for _, in := range samples {
		m.texts = append(m.texts, text(in.value))
	}
	pieces, _ := m.from(make([]int, len(samples)))
	return pieces
}

// A matcher reads all samples' text side by side.
type matcher struct {
	place      string
	samples    []sample
	texts      []string
	candidates []candidate
	failed     map[string]bool // By the positions from which no split fits.
}

// A candidate is a source, and its text in each sample.
type candidate struct {
	*source
	texts  []string
	length int
	varies bool
}

func (m *matcher) from(start []int) ([]piece, bool) {
	key := fmt.Sprint(start)
	if m.failed[key] {
		return nil, false
	}
	at := slices.Clone(start)
	for {
		var pieces []piece
		if at[0] > start[0] {
			pieces = []piece{{fixed: m.texts[0][start[0]:at[0]]}}
		}
		if m.atEnd(at) {
			return pieces, true
		}
		for _, c := range m.candidates {
			if after := m.skip(c, at); after != nil {
				if rest, ok := m.from(after); ok {
					return slices.Concat(pieces, []piece{{from: c.source, like: m.samples[0].values[c.path]}}, rest), true
				}
			}
		}
		if !m.step(at) {
			m.failed[key] = true
			return nil, false
		}
	}
}

func (m *matcher) atEnd(at []int) bool {
	for i, text := range m.texts {
		if at[i] < len(text) {
			return false
		}
	}
	return true
}

// step passes one byte, if all samples have the same.
func (m *matcher) step(at []int) bool {
	for i, text := range m.texts {
		if at[i] == len(text) || text[at[i]] != m.texts[0][at[0]] {
			return false
		}
	}
	for i := range at {
		at[i]++
	}
	return true
}

// skip returns the positions after a candidate, or nil if it does not stand here.
func (m *matcher) skip(c candidate, at []int) []int {
	for i, text := range m.texts {
		if !strings.HasPrefix(text[at[i]:], c.texts[i]) {
			return nil
		}
	}
	before, after := m.texts[0][:at[0]], m.texts[0][at[0]+len(c.texts[0]):]
	if likely := standsAlone(before, c.texts[0], after) && plausible(c.source, around(m.place, before, after)); !c.varies && !likely {
		return nil
	}
	next := slices.Clone(at)
	for i := range next {
		next[i] += len(c.texts[i])
	}
	return next
}

// standsAlone reports whether the text between two others is not part of a longer word or number.
func standsAlone(before, own, after string) bool {
	isWord := func(b byte) bool { return unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)) }
	runsInto := func(a, b string) bool { return a != "" && b != "" && isWord(a[len(a)-1]) && isWord(b[0]) }
	return !runsInto(before, own) && !runsInto(own, after)
}

// indexAlone finds a word in a text, but not as a part of a longer one.
func indexAlone(s, word string) int {
	for from := 0; word != ""; {
		i := strings.Index(s[from:], word)
		if i < 0 {
			break
		}
		if i += from; standsAlone(s[:i], word, s[i+len(word):]) {
			return i
		}
		from = i + 1
	}
	return -1
}

// around adds to a place the words that tell what stands at one point of its text, as in --port=.
func around(place, before, after string) string {
	if strings.HasPrefix(after, ".svc") {
		return "namespace"
	}
	return place + " " + before[max(0, len(before)-24):]
}
