package check

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An answer is the envelope of Prometheus' HTTP API.
type answer struct {
	Status    string `json:"status"`
	ErrorType string `json:"errorType"`
	Error     string `json:"error"`
	// Warnings and IsPartial say that a part of the series is missing: the first for Thanos, the second for VictoriaMetrics.
	Warnings  []string `json:"warnings"`
	IsPartial bool     `json:"isPartial"`
	Data      struct {
		ResultType string          `json:"resultType"`
		Result     json.RawMessage `json:"result"`
	} `json:"data"`
}

// An element is a series of a vector. Its value is a time, and a number as text.
type element struct {
	Metric map[string]string `json:"metric"`
	Value  [2]any            `json:"value"`
}

type sample struct {
	labels map[string]string
	value  float64
}

var errNoNumber = errors.New("the result is not a number for each series: reduce a range or a histogram, as with rate(…) or histogram_quantile(…)")

// samples refuses a series without a value, such as a native histogram, which must not count as 0.
func (a *answer) samples() ([]sample, error) {
	var elements []element
	err := errNoNumber
	switch a.Data.ResultType {
	case "vector":
		err = json.Unmarshal(a.Data.Result, &elements)
	case "scalar":
		elements = make([]element, 1)
		err = json.Unmarshal(a.Data.Result, &elements[0].Value)
	}
	if err != nil {
		return nil, errNoNumber
	}
	samples := make([]sample, len(elements))
	for i, e := range elements {
		text, _ := e.Value[1].(string)
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return nil, errNoNumber
		}
		samples[i] = sample{e.Metric, value}
	}
	return samples, nil
}

// series names the sample at the end of a line, if it has labels.
func (s sample) series() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(s.labels)) {
		pairs = append(pairs, name+"="+s.labels[name])
	}
	if pairs == nil {
		return ""
	}
	return " (" + strings.Join(pairs, ", ") + ")"
}
