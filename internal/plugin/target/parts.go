package target

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
)

// A Role is the stem of a resource key.
type Role string

// The roles that commands tell apart.
const (
	Workload Role = "workload"
	Process  Role = "process"
	Job      Role = "job"
	CronJob  Role = "cronjob"
	Config   Role = "config"
	Ledger   Role = "ledger"

	// Canary is a canary's Deployment, Check is the Job of one of its checks, and CanaryPart is any other of its objects.
	Canary     Role = "canary"
	Check      Role = "check"
	CanaryPart Role = "canary-part"
)

// A Part says what a composed object is to its App.
type Part struct {
	// Step is the name in the step's input, or "".
	Step string
	// Role is empty for an object of another function.
	Role Role
	// Entry is the name that the spec gives a process, job, cron job, check or config.
	Entry string
	// Versioned is true if a change makes a new object.
	Versioned bool
}

// PartOf reads a composed object's resource key.
func PartOf(u *unstructured.Unstructured) Part {
	step, key, ours := kinds.KeyOf(u.GetAnnotations())
	if !ours {
		return Part{}
	}
	stem, entry := key.Split()
	part := Part{Step: step, Role: Role(stem), Entry: entry, Versioned: key.IsVersioned()}
	if key.IsCanary() && kinds.Job.HasKey(key) {
		part.Role = Check
	} else if key.IsCanary() && key != kinds.Key(Canary) {
		part.Role = CanaryPart
	}
	return part
}

// OfCanary reports whether the object exists only for a canary.
func (p Part) OfCanary() bool { return p.Role == Canary || p.Role == Check || p.Role == CanaryPart }
