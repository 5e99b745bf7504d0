package plugin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

// A leftLine is a kept object that no App uses.
type leftLine struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Of is the App or claim that would take it back.
	Of     string `json:"of"`
	Delete string `json:"delete"`
}

func leftLines(objects []*unstructured.Unstructured) (lines []leftLine) {
	for _, u := range objects {
		if target.IsLeft(u) {
			command := fmt.Sprintf("kubectl delete -n %s %s %s", u.GetNamespace(), strings.ToLower(u.GroupVersionKind().GroupKind().String()), u.GetName())
			lines = append(lines, leftLine{Kind: u.GetKind(), Name: u.GetName(), Of: target.KeptFor(u), Delete: command})
		}
	}
	return lines
}

func printLeft(lines []leftLine, out *term.Printer) {
	if len(lines) == 0 {
		return
	}
	rows := make([]term.Row, len(lines))
	for i, line := range lines {
		rows[i].Cells = []string{line.Kind + "/" + line.Name, line.Of, line.Delete}
	}
	out.Blank()
	out.Table([]string{"UNUSED DATA", "KEPT FOR", "TO DELETE IT"}, rows)
}

// withLeft adds to the error for a target that does not exist what it has left behind.
func withLeft(ctx context.Context, c *target.Client, arg string, notFound error) error {
	name := arg[strings.Index(arg, "/")+1:]
	lines := slices.DeleteFunc(leftLines(c.Left(ctx, c.Namespace, true)), func(line leftLine) bool { return line.Of != name })
	if len(lines) == 0 {
		return notFound
	}
	var commands []string
	for _, line := range lines {
		commands = append(commands, line.Delete)
	}
	return fmt.Errorf("%w\nIt has left data, which it takes back if you apply it again. To delete that for good, run:\n  %s",
		notFound, strings.Join(commands, "\n  "))
}
