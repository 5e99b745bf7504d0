package v1beta1

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTroubleshootingListsEveryReason(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	page := read("../../docs/troubleshooting.md")
	declaration := regexp.MustCompile(`(?m)^(?:const |\t)(Reason|Condition)\w+ += "(\w+)"`)
	files, _ := filepath.Glob("*.go") // The pattern is well-formed.
	declared := map[string]bool{}
	for _, file := range files {
		for _, match := range declaration.FindAllStringSubmatch(read(file), -1) {
			kind, name := match[1], match[2]
			declared[name] = true
			want := "\n| `" + name + "` |"
			if kind == "Condition" {
				want = "\n## " + name + "\n"
			}
			if !strings.Contains(page, want) {
				t.Errorf("docs/troubleshooting.md lacks %q, for a constant in %s", want, file)
			}
		}
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `([A-Z]\\w+)` \\|").FindAllStringSubmatch(page, -1) {
		if !declared[row[1]] {
			t.Errorf("docs/troubleshooting.md lists the reason %s, which is not declared", row[1])
		}
	}
}
