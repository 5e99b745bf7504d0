package plugin

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

// changedFields names the fields in which two specs differ, down to the entry of a list or the field of a group: image, env[MODE], rollout.canary.
func changedFields(before, after map[string]any) []string {
	fields := []string{}
	for _, name := range differingKeys(before, after) {
		old, oldFormat := partsOf(before[name])
		now, format := partsOf(after[name])
		parts := differingKeys(old, now)
		if old == nil || now == nil || len(parts) == 0 {
			fields = append(fields, name)
			continue
		}
		if format == "" {
			format = oldFormat
		}
		for _, part := range parts {
			fields = append(fields, fmt.Sprintf(format, name, part))
		}
	}
	return fields
}

func differingKeys(a, b map[string]any) []string {
	all := sets.List(sets.KeySet(a).Union(sets.KeySet(b)))
	return slices.DeleteFunc(all, func(key string) bool { return reflect.DeepEqual(a[key], b[key]) })
}

// partsOf returns the fields of a group or the named entries of a list, and the format of a path to one. Any other value has nil.
func partsOf(value any) (parts map[string]any, format string) {
	switch value := value.(type) {
	case nil:
		return map[string]any{}, ""
	case map[string]any:
		return value, "%s.%s"
	case []any:
		parts = map[string]any{}
		for _, item := range value {
			entry, _ := item.(map[string]any)
			name, _ := entry["name"].(string)
			if name == "" || parts[name] != nil {
				return nil, ""
			}
			parts[name] = entry
		}
		return parts, "%s[%s]"
	}
	return nil, ""
}

// specDiff returns the unified diff of two releases' specs, or "" if they are the same.
func specDiff(specs map[int]map[string]any, from, to int) string {
	lines := func(release int) []string {
		var text strings.Builder
		_ = manifest.Write(&text, specs[release], "image", "name") // It writes to memory.
		return slices.Collect(strings.Lines(strings.TrimPrefix(text.String(), "---\n")))
	}
	text, _ := difflib.GetUnifiedDiffString(difflib.UnifiedDiff{ // It writes to memory.
		A: lines(from), B: lines(to), FromFile: fmt.Sprint("release ", from), ToFile: fmt.Sprint("release ", to), Context: 3,
	})
	return text
}

func printDiff(out *term.Printer, diff string) {
	for i, line := range strings.Split(strings.TrimSuffix(diff, "\n"), "\n") {
		style := map[byte]term.Style{'+': term.Green, '-': term.Red, '@': term.Cyan}[line[0]]
		if i < 2 {
			style = term.Bold
		}
		out.Line(style, "%s", line)
	}
}
