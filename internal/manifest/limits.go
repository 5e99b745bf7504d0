package manifest

import (
	"bytes"
	"fmt"
	"io"
)

// Limits on input. docs/limits.md states them.
const (
	maxFileBytes  = 64 << 20
	maxEntries    = 1_000_000 // Lines and comma-separated items in one document.
	maxDepth      = 200
	maxAliasBytes = 16 << 20 // What a file's aliases may expand to.
	maxErrors     = 20       // Documents of one file that are reported.

	// valueBytes is what an aliased value counts beyond its text.
	valueBytes = 16
)

var (
	errTooLarge   = fmt.Errorf("is larger than the limit of %d MiB; split it", maxFileBytes>>20)
	errTooLong    = fmt.Errorf("has more than the limit of %d lines and list items; split it into documents", maxEntries)
	errTooDeep    = fmt.Errorf("nests deeper than the limit of %d levels", maxDepth)
	errTooAliased = fmt.Errorf("aliases expand to more than the limit of %d MiB", maxAliasBytes>>20)
)

// A meter stops a parser within an overlong document. Parsers hold a whole
// document as a tree, at some hundred bytes an entry, before we see any of it.
type meter struct {
	io.Reader

	entries int
}

func (m *meter) Read(p []byte) (int, error) {
	if m.exceeded() {
		return 0, errTooLong
	}
	n, err := m.Reader.Read(p[:min(len(p), 4096)])
	m.entries += bytes.Count(p[:n], []byte("\n")) + bytes.Count(p[:n], []byte(","))
	return n, err
}

func (m *meter) exceeded() bool { return m.entries > maxEntries }

// tooDeep reports whether a value at the given level nests past the limit.
func tooDeep(value any, level int) bool {
	if level > maxDepth {
		return true
	}
	switch v := value.(type) {
	case map[string]any:
		for _, child := range v {
			if tooDeep(child, level+1) {
				return true
			}
		}
	case []any:
		for _, child := range v {
			if tooDeep(child, level+1) {
				return true
			}
		}
	}
	return false
}
