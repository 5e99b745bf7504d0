package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	kjson "sigs.k8s.io/json"
)

// Parse returns the objects in the content of one file. Errors begin with name.
func Parse(name string, data []byte) ([]*Document, error) {
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s: %w", name, errTooLarge)
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err != nil {
		return nil, fmt.Errorf("%s: line %d: %w; save the file as UTF-8", name, bytes.Count(text, []byte("\n"))+1, err)
	}
	// Files joined by cat keep their byte-order marks.
	text = bytes.ReplaceAll(text, []byte("\n\ufeff"), []byte("\n"))

	in := &meter{Reader: bytes.NewReader(text)}
	next := yamlValues(in)
	if isJSON(text) {
		next = jsonValues(in)
	}

	var all []*Document
	var errs []error
	for number := 1; len(errs) < maxErrors; number++ {
		source := fmt.Sprintf("%s: document %d", name, number)
		in.entries = 0
		value, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		if in.exceeded() {
			err = errTooLong
		}
		if err != nil { // A parser cannot go on after an error.
			errs = append(errs, fmt.Errorf("%s: %w", source, err))
			break
		}
		docs, err := documents(source, value)
		if err != nil {
			errs = append(errs, err)
		}
		all = append(all, docs...)
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	return all, nil
}

// isJSON reports whether text is a series of JSON values, as jq prints them.
// YAML has no such series, and refuses some of JSON's escapes.
func isJSON(text []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for {
		if err := decoder.Decode(&json.RawMessage{}); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

// jsonValues returns a function that gives the next value, and io.EOF at the end.
func jsonValues(in io.Reader) func() (any, error) {
	decoder := json.NewDecoder(in)
	return func() (any, error) {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return nil, err
		}
		var value any
		duplicates, err := kjson.UnmarshalStrict(raw, &value, kjson.DisallowDuplicateFields)
		switch {
		case err != nil:
			return nil, err
		case len(duplicates) > 0:
			return nil, fmt.Errorf("%w; keep one", duplicates[0])
		case tooDeep(value, 0):
			return nil, errTooDeep
		}
		return value, nil
	}
}
