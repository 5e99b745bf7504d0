package importer

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// A report is what import says on standard error. It is a shell script: the
// commands that allow adoption, after comments on what needs action.
type report struct {
	notes, commands                  strings.Builder
	apps, taken, unchanged, stripped int
}

func (r *report) addApp(a *app) {
	r.apps++
	for _, o := range a.objects {
		r.taken++
		r.commands.WriteString(annotateCommand(o, a.name) + "\n")
	}
	r.add(a.notes((*object).String)...)
}

func (r *report) addUnchanged(o *object) {
	r.unchanged++
	if o.live {
		r.stripped++
	}
	if o.obstacle != "" {
		r.add(Note{About: o.String(), Text: "passed through: " + o.obstacle + "; keep applying it beside the Apps"})
	}
}

func (r *report) add(notes ...Note) {
	for _, note := range notes {
		for _, line := range note.Lines() {
			r.notes.WriteString("# " + line + "\n")
		}
	}
}

// WriteError writes an error as a shell script that shows it and fails, since users run what import writes to standard error.
func WriteError(w io.Writer, err error) {
	script := "cat >&2 <<'END'\n"
	for line := range strings.SplitSeq(err.Error(), "\n") {
		script += "error: " + printable(line) + "\n" // The prefix keeps a line from ending the here-document.
	}
	_, _ = io.WriteString(w, script+"END\nexit 1\n")
}

func (r *report) String() string {
	s := r.notes.String() + fmt.Sprintf("# Apps: %d. Objects in them: %d. Passed through: %d", r.apps, r.taken, r.unchanged)
	if r.stripped > 0 {
		s += ", without status and the server's own metadata"
	}
	s += ".\n"
	if r.apps > 0 {
		s += "# If these objects exist, run this first, so that the Apps may take them over:\n" + r.commands.String()
	}
	return s
}

func annotateCommand(o *object, appName string) string {
	resource := strings.ToLower(o.id.Kind)
	if manifest.NewTyped(o.id.GroupKind) == nil && o.id.Group != "" { // Other groups have custom resources of these names.
		resource += "." + o.id.Group
	}
	words := []string{"kubectl", "annotate", resource + "/" + o.id.Name}
	if o.id.Namespace != "" {
		words = append(words, "-n", o.id.Namespace)
	}
	words = append(words, v1beta1.AnnotationAdoptBy+"="+appName)
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[A-Za-z0-9./=-]+$`)

func shellQuote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
