package manifest

import (
	"encoding/json"
	"errors"

	kjson "sigs.k8s.io/json"
)

// Decode fills a typed value from parsed fields, and ignores those that the type lacks.
func Decode(fields, into any) error {
	data, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(data, into)
}

// DecodeStrict is Decode, but a field that the type lacks is an error.
func DecodeStrict(fields, into any) error {
	data, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	unknown, err := kjson.UnmarshalStrict(data, into, kjson.DisallowUnknownFields)
	return errors.Join(append(unknown, err)...)
}
