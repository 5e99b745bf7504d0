// Package check compares the result of one Prometheus query with bounds.
// A canary's check Job runs it, so that the function stays off the network and sees no credential.
package check

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
	"unicode"
)

// The exit codes. noData is EX_TEMPFAIL of sysexits.h.
const (
	passed = 0
	failed = 1
	noData = 75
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
}

// Help is the command's long description.
func (*Command) Help() string {
	return "It exits with 0 if every sample is within the bounds, with 1 if one is not, and with 75 if it cannot tell. " +
		"Credentials come from CHECK_TOKEN, or CHECK_USERNAME and CHECK_PASSWORD. CHECK_CA adds certificate authorities, in PEM."
}

// Run prints one line, and exits with the verdict's code.
func (c *Command) Run() error {
	code, line := c.check(context.Background(), readCredentials(os.Getenv))
	fmt.Println(line)
	os.Exit(code)
	return nil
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
