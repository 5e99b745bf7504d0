package check

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// bounds include their ends. One that is not given is infinite.
type bounds struct{ min, max float64 }

func parseBounds(minText, maxText string) (bounds, error) {
	if minText == "" && maxText == "" {
		return bounds{}, errors.New("nothing could fail this check: set min, max or both")
	}
	low, minErr := parseBound("min", minText, math.Inf(-1))
	high, maxErr := parseBound("max", maxText, math.Inf(1))
	if err := errors.Join(minErr, maxErr); err != nil {
		return bounds{}, err
	}
	if low > high {
		return bounds{}, fmt.Errorf("nothing could pass this check: min %g is above max %g", low, high)
	}
	return bounds{low, high}, nil
}

func parseBound(name, text string, unset float64) (float64, error) {
	if text == "" {
		return unset, nil
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%s is %q: write a number, such as 0.01", name, text)
	}
	return value, nil
}

// judge lets a sample outside the bounds outweigh one that is not a number, and that one outweigh all that pass.
func (b bounds) judge(samples []sample, redact func(string) string) (code int, line string) {
	if len(samples) == 0 {
		return noData, "No data: the query matched no series"
	}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, s := range samples {
		switch {
		case s.value < b.min:
			return failed, fmt.Sprintf("Failed: %g is below the minimum of %g%s", s.value, b.min, redact(s.series()))
		case s.value > b.max:
			return failed, fmt.Sprintf("Failed: %g is above the maximum of %g%s", s.value, b.max, redact(s.series()))
		case math.IsNaN(s.value):
			line = "No data: the result is NaN, as a ratio is without traffic" + redact(s.series())
		case math.IsInf(s.value, 0):
			line = fmt.Sprintf("No data: the result is %g, as after a division by zero%s", s.value, redact(s.series()))
		}
		lowest, highest = min(lowest, s.value), max(highest, s.value)
	}
	switch {
	case line != "":
		return noData, line
	case len(samples) == 1:
		return passed, fmt.Sprintf("Passed: %g is %s", lowest, b)
	default:
		return passed, fmt.Sprintf("Passed: all %d samples, from %g to %g, are %s", len(samples), lowest, highest, b)
	}
}

func (b bounds) String() string {
	switch {
	case math.IsInf(b.min, 0):
		return fmt.Sprintf("at most %g", b.max)
	case math.IsInf(b.max, 0):
		return fmt.Sprintf("at least %g", b.min)
	default:
		return fmt.Sprintf("between %g and %g", b.min, b.max)
	}
}
