// Package check compares the result of a Prometheus query with bounds, once or until it fails.
// A canary's check Job runs it, so that the function stays off the network and sees no credential.
package check

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"syscall"
	"time"
	"unicode"
)

// The exit codes. noData is EX_TEMPFAIL of sysexits.h.
const (
	passed = 0
	failed = 1
	noData = 75
	// unreachable is a refused connection. It ends as noData.
	unreachable = -1
)

// maxLine keeps the line short enough for the App's status, which quotes it.
const maxLine = 400

// Command is `function-workload check`.
type Command struct {
	Address string        `env:"CHECK_ADDRESS" help:"The URL of Prometheus, without /api/v1."`
	Query   string        `env:"CHECK_QUERY" help:"An instant query, in PromQL."`
	Tenant  string        `env:"CHECK_TENANT" help:"The tenant, for a server that has several."`
	Min     string        `env:"CHECK_MIN" help:"The lowest value that passes."`
	Max     string        `env:"CHECK_MAX" help:"The highest value that passes."`
	Timeout time.Duration `default:"30s" help:"How long to wait for the answer."`

	Interval     time.Duration `env:"CHECK_INTERVAL" default:"30s" help:"The time between two queries."`
	FailureLimit int           `env:"CHECK_FAILURE_LIMIT" help:"How many answers may be out of bounds. It asks again after each."`
	Watch        string        `env:"CHECK_WATCH" placeholder:"ADDRESS" help:"Ask until the check fails, and answer HTTP requests here with 200 while it passes."`
}

// Help is the command's long description.
func (*Command) Help() string {
	return "It exits with 0 if every sample is within the bounds, with 1 if one is not, and with 75 if it cannot tell. " +
		"Credentials come from CHECK_TOKEN, or CHECK_USERNAME and CHECK_PASSWORD. CHECK_CA adds certificate authorities, in PEM."
}

// Run prints a line for each answer, and exits with the verdict's code.
func (c *Command) Run() error {
	login := readCredentials(os.Getenv)
	s := &series{Command: c, sleep: time.Sleep, log: os.Stdout, ask: func(ctx context.Context) (int, string) { return c.check(ctx, login) }}
	if c.Watch != "" {
		server := &http.Server{Addr: c.Watch, Handler: s, ReadHeaderTimeout: c.Timeout}
		go func() { exit(noData, "No data: "+server.ListenAndServe().Error()) }()
	}
	exit(s.run(context.Background()))
	return nil
}

// exit prints the line that the App quotes.
func exit(code int, line string) {
	fmt.Println(line)
	os.Exit(code)
}

// check fails only on a sample. A mistake in the settings, or an outage, says nothing about the release.
func (c *Command) check(ctx context.Context, login credentials) (code int, line string) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	limits, boundsErr := parseBounds(c.Min, c.Max)
	request, requestErr := newRequest(ctx, c.Address, c.Query)
	if err := errors.Join(boundsErr, requestErr, login.validate()); err != nil {
		return noData, oneLine("No data: " + strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	if c.Tenant != "" {
		request.Header.Set("X-Scope-OrgID", c.Tenant)
	}
	samples, err := query(request, login)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%s did not answer within %s", request.URL.Host, c.Timeout)
	}
	if errors.Is(err, syscall.ECONNREFUSED) {
		return unreachable, oneLine("No data: " + err.Error())
	}
	if err != nil {
		return noData, oneLine("No data: " + err.Error())
	}
	code, line = limits.judge(samples, login.redact)
	return code, oneLine(line)
}

// oneLine makes a server's text safe to print.
func oneLine(text string) string {
	runes := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "))
	if len(runes) > maxLine {
		return string(runes[:maxLine]) + "…"
	}
	return string(runes)
}
