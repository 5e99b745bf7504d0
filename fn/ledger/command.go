package ledger

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// A Verb names a command.
type Verb string

// The commands.
const (
	Retry    Verb = "retry"
	Rollback Verb = "rollback"
	Restart  Verb = "restart"
	Promote  Verb = "promote"
	Abort    Verb = "abort"
)

// Verbs lists the commands in the order in which one call carries them out.
var Verbs = []Verb{Rollback, Abort, Retry, Promote, Restart}

// Annotation is the key of the command on a composite or claim. step is the name in the step's input, or "".
func (v Verb) Annotation(step string) string {
	if step == "" {
		return v1beta1.Group + "/" + string(v)
	}
	return v1beta1.Group + "/" + step + "-" + string(v)
}

// A Command is the value of such an annotation: RELEASE[:TO|:full|:jobs][@TOKEN].
type Command struct {
	// Release is the latest release when the command was given, or 0 for an App that has no ledger.
	Release int
	// To is the release that a rollback goes to, or 0 for the RollbackTarget.
	// For promote it is the step to leave, or 0 for the current one.
	To int
	// Full makes promote skip all steps.
	Full bool
	// StopJobs makes abort stop the jobs that run.
	StopJobs bool
	// Token is any text, such as the time. A new one makes a new command.
	Token string
}

var commandSyntax = regexp.MustCompile(`^\s*(\d{1,9})(?::(\d{1,9}|full|jobs))?(?:@(\S{1,64}))?\s*$`)

// ParseCommand reports false for text that is no command.
func ParseCommand(text string) (c Command, ok bool) {
	match := commandSyntax.FindStringSubmatch(text)
	if match == nil {
		return c, false
	}
	c.Release, _ = strconv.Atoi(match[1]) // Nine digits fit.
	c.To, _ = strconv.Atoi(match[2])      // No target is 0.
	c.Full, c.StopJobs, c.Token = match[2] == "full", match[2] == "jobs", match[3]
	return c, true
}

func (c Command) String() string {
	text := strconv.Itoa(c.Release)
	switch {
	case c.Full:
		text += ":full"
	case c.StopJobs:
		text += ":jobs"
	case c.To != 0:
		text += fmt.Sprintf(":%d", c.To)
	}
	if c.Token != "" {
		text += "@" + c.Token
	}
	return text
}
