package podwatch

import "sync"

// journalPage is how many lines a Journal remembers at least.
const journalPage = 4096

// A Journal keeps a log line from repeating when Crossplane calls more than
// once before it stores the status. No response depends on it.
type Journal struct {
	mu                sync.Mutex
	current, previous map[line]bool
}

type line struct {
	watcher, container string
	count              int32
}

// first reports whether the line is new, and notes it.
func (j *Journal) first(l line) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.current[l] || j.previous[l] {
		return false
	}
	if j.current == nil || len(j.current) == journalPage {
		j.current, j.previous = map[line]bool{}, j.current
	}
	j.current[l] = true
	return true
}
