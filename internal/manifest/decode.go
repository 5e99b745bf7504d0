package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	kjson "sigs.k8s.io/json"
)

// Decode fills a typed value from parsed fields, and ignores those that the type lacks.
func Decode(fields, into any) error {
	data, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	return inPlainWords(kjson.UnmarshalCaseSensitivePreserveInts(data, into))
}

// DecodeStrict is Decode, but a field that the type lacks is an error.
func DecodeStrict(fields, into any) error {
	data, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	unknown, err := kjson.UnmarshalStrict(data, into, kjson.DisallowUnknownFields)
	return errors.Join(append(unknown, inPlainWords(err))...)
}

// inPlainWords rewrites the decoder's errors that speak of Go.
func inPlainWords(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%s: must be of type %s, not %s", wrong.Field, wrong.Type.Kind(), wrong.Value)
	}
	if bad, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Errorf("%q is not a time of the form 2026-01-15T10:00:00Z", bad.Value)
	}
	return err
}
