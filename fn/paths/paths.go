// Package paths reads field paths. Crossplane's own fieldpath package would link client-go into the server: see docs/architecture.md.
package paths

import (
	"regexp"
	"slices"
	"strings"
)

var (
	syntax  = regexp.MustCompile(`^([^.\[\]]+|\[[^\[\]]+\])(\.[^.\[\]]+|\.?\[[^\[\]]+\])*$`)
	segment = regexp.MustCompile(`\[[^\[\]]+\]|[^.\[\]]+`)
)

// Split splits a field path such as spec.env[0].name or metadata.labels[example.com/team].
func Split(text string) []string {
	path := segment.FindAllString(text, -1)
	for i := range path {
		path[i] = strings.Trim(path[i], `[]"'`)
	}
	return path
}

// Parse is Split for a path that a user has written, which may be malformed.
func Parse(text string) (path []string, ok bool) {
	if !syntax.MatchString(text) {
		return nil, false
	}
	path = Split(text)
	return path, !slices.Contains(path, "")
}
