package v1beta1

import (
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

const (
	maxCanarySteps  = 20
	maxCanaryChecks = 10
	maxDrainSeconds = 3600
	maxFailureLimit = 1000
	maxQueryLength  = 16 << 10
	// Gateway API has these limits on a header.
	maxHeaderName, maxHeaderValue = 256, 4096
)

func (c *checker) canary(path *field.Path, s *AppSpec, volumes map[string]bool) {
	canary, at := ptr.Deref(s.Rollout, Rollout{}).Canary, path.Child("rollout", "canary")
	if canary == nil || !c.most(at.Child("steps"), len(canary.Steps), maxCanarySteps) || !c.most(at.Child("checks"), len(canary.Checks), maxCanaryChecks) {
		return
	}
	between(c, at.Child("drainSeconds"), canary.DrainSeconds, 0, maxDrainSeconds)
	if header := canary.Header; header != nil {
		c.canaryHeader(at.Child("header"), header)
	}
	checks := map[string]bool{}
	for i := range canary.Checks {
		c.canaryCheck(at.Child("checks").Index(i), &canary.Checks[i], s, checks, volumes)
		c.repetition(at.Child("checks").Index(i), &canary.Checks[i], canary.Watch)
	}
	c.checkNames(at.Child("watch"), canary.Watch, checks)
	var previous int32
	for i, step := range canary.Steps {
		c.canaryStep(at.Child("steps").Index(i), step, checks)
		c.invalid(step.Weight >= 0 && step.Weight < previous, at.Child("steps").Index(i).Child("weight"), step.Weight,
			"must not be lower than that of an earlier step")
		previous = max(previous, min(step.Weight, 100))
	}
	if len(canary.Steps) > 0 {
		c.runsSideBySide(path, s)
	}
}

func (c *checker) canaryStep(path *field.Path, step CanaryStep, checks map[string]bool) {
	between(c, path.Child("weight"), &step.Weight, 0, 100)
	pause, err := time.ParseDuration(step.Pause)
	c.invalid(step.Pause != "" && (err != nil || pause < 0), path.Child("pause"), step.Pause, "must be a duration in s, m or h, such as 90s, 5m or 1h30m")
	c.checkNames(path.Child("checks"), step.Checks, checks)
}

func (c *checker) checkNames(path *field.Path, names []string, checks map[string]bool) {
	if !c.most(path, len(names), maxCanaryChecks) {
		return
	}
	seen := map[string]bool{}
	for i, name := range names {
		c.invalid(!checks[name], path.Index(i), name, "canary.checks has no such check: add it there, or correct the name")
		c.unique(path.Index(i), name, seen)
	}
}

func (c *checker) repetition(path *field.Path, check *CanaryCheck, watch []string) {
	interval, err := time.ParseDuration(check.Interval)
	isValid := err == nil && interval >= time.Second && interval <= 24*time.Hour
	c.invalid(check.Interval != "" && !isValid, path.Child("interval"), check.Interval, "must be a duration from 1s to 24h, such as 30s or 5m")
	between(c, path.Child("failureLimit"), &check.FailureLimit, 0, maxFailureLimit)
	runsOnce := check.Job != nil && !slices.Contains(watch, check.Name)
	c.forbid(runsOnce && check.FailureLimit > 0, path.Child("failureLimit"), "this job runs once: name the check in canary.watch, or set job.backoffLimit")
}

func (c *checker) canaryHeader(path *field.Path, header *CanaryHeader) {
	c.needed(path.Child("name"), header.Name, validation.IsHTTPHeaderName)
	c.require(header.Value != "", path.Child("value"), "give the value that selects the canary")
	c.invalid(strings.TrimSpace(header.Value) != header.Value || strings.ContainsFunc(header.Value, func(r rune) bool { return r < ' ' || r > '~' }),
		path.Child("value"), header.Value, "must be printable ASCII, with no space at either end")
	if len(header.Name) > maxHeaderName {
		c.add(field.TooLong(path.Child("name"), "", maxHeaderName))
	}
	if len(header.Value) > maxHeaderValue {
		c.add(field.TooLong(path.Child("value"), "", maxHeaderValue))
	}
}

func (c *checker) canaryCheck(path *field.Path, check *CanaryCheck, s *AppSpec, names, volumes map[string]bool) {
	c.name(path.Child("name"), check.Name, names)
	c.require(check.Job != nil || check.Prometheus != nil, path, "set job or prometheus")
	c.forbid(check.Job != nil && check.Prometheus != nil, path, "set job or prometheus, not both")
	if job, at := check.Job, path.Child("job"); job != nil {
		c.require(job.Image != "" || len(job.Command)+len(job.Args) > 0, at, "set image, command or args, or the check would start the App itself")
		c.job(at, job.AsJob("check"), s, map[string]bool{}, volumes)
	}
	if query, at := check.Prometheus, path.Child("prometheus"); query != nil {
		c.prometheusCheck(at, query)
		c.resources(at.Child("resources"), query.Resources)
		c.podOverrides(at, &query.PodOverrides, s, volumes)
		c.podMetadata(at.Child("pod"), query.Pod, s)
	}
}

var tenantPattern = regexp.MustCompile(`^[!-~]{0,150}$`)

func (c *checker) prometheusCheck(path *field.Path, check *PrometheusCheck) {
	// The value is not quoted, since it may hold a password.
	c.forbid(!isServerAddress(check.Address), path.Child("address"),
		"must be an http or https address such as http://prometheus.monitoring:9090, without a user, a query or dots for a path: put credentials in secretName")
	c.require(strings.TrimSpace(check.Query) != "", path.Child("query"), "give a PromQL query")
	if len(check.Query) > maxQueryLength {
		c.add(field.TooLong(path.Child("query"), "", maxQueryLength))
	}
	c.invalid(!tenantPattern.MatchString(check.Tenant), path.Child("tenant"), check.Tenant, "must have at most 150 ASCII characters, and no space")
	c.format(path.Child("secretName"), check.SecretName, validation.IsDNS1123Subdomain)
	c.require(check.Min+check.Max != "", path.Child("max"), "set min, max or both, or the check could not fail")
	bound := func(name, text string) (float64, bool) {
		value, err := strconv.ParseFloat(text, 64)
		ok := err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
		c.invalid(text != "" && !ok, path.Child(name), text, `must be a number, such as "0.01"`)
		return value, ok
	}
	least, hasMin := bound("min", check.Min)
	most, hasMax := bound("max", check.Max)
	c.invalid(hasMin && hasMax && least > most, path.Child("min"), check.Min, "must not exceed max")
}

// isServerAddress admits only addresses that a policy can compare as text.
func isServerAddress(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" && u.User == nil &&
		!strings.ContainsAny(address, `?#%\`) && !strings.ContainsFunc(address, unicode.IsSpace) && !slices.Contains(strings.Split(u.Path, "/"), "..")
}

// runsSideBySide refuses the settings with which old and new pods cannot serve at the same time.
func (c *checker) runsSideBySide(path *field.Path, s *AppSpec) {
	const why = "a canary runs old and new pods side by side: remove this, or rollout.canary"
	c.forbid(s.Rollout.Strategy != nil && s.Rollout.Strategy.Type == "Recreate", path.Child("rollout", "strategy", "type"), why)
	c.forbid(s.Rollout.Paused, path.Child("rollout", "paused"), "a paused canary would never start: use a step with manual: true")
	c.forbid(s.Pod != nil && s.Pod.HostNetwork, path.Child("pod", "hostNetwork"), why)
	hostPorts := func(at *field.Path, ports []corev1.ContainerPort) {
		for i, port := range ports {
			c.forbid(port.HostPort != 0, at.Child("ports").Index(i).Child("hostPort"), why)
		}
	}
	hostPorts(path, s.Ports)
	for i := range s.Sidecars {
		hostPorts(path.Child("sidecars").Index(i), s.Sidecars[i].Ports)
	}
	for i := range s.InitContainers {
		hostPorts(path.Child("initContainers").Index(i), s.InitContainers[i].Ports)
	}
}
