package importer

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// A report is what import says on standard error. It is a shell script: the
// commands that allow adoption, after comments on what was not carried.
type report struct {
	notes, commands                  strings.Builder
	apps, taken, unchanged, stripped int
}

func (r *report) addApp(a *app) {
	r.apps++
	for _, o := range a.objects {
		r.taken++
		for _, change := range o.changes {
			r.note(o, change)
		}
		r.commands.WriteString(annotateCommand(o, a.name) + "\n")
	}
	for _, warning := range a.warnings {
		r.note(a.workload(), warning)
	}
}

func (r *report) addUnchanged(o *object) {
	r.unchanged++
	if o.live {
		r.stripped++
	}
	if o.obstacle != "" {
		r.note(o, "passed through: "+o.obstacle)
	}
}

func (r *report) note(o *object, message string) {
	// A line break in a name or a message must not end the comment.
	line := strings.Map(func(c rune) rune {
		if unicode.IsPrint(c) {
			return c
		}
		return ' '
	}, strings.ReplaceAll(o.String()+": "+message, "\n", "; "))
	r.notes.WriteString("# " + line + "\n")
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
	if manifest.NewTyped(o.id.GroupKind) == nil { // Other groups have custom resources of these names.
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
