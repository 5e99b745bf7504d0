package wire

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"google.golang.org/protobuf/types/known/structpb"
)

// JSON returns an object as JSON with sorted keys. Unlike protojson's output, the bytes are stable.
func JSON(s *structpb.Struct) []byte {
	out, _ := json.Marshal(s.AsMap()) // AsMap yields only what JSON can hold.
	return out
}

// Hash returns the first n hex digits of the SHA-256 of data.
func Hash(data []byte, n int) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:(n+1)/2])[:n]
}

// Size is about the bytes that an object takes in a message. proto.Size is exact, and a tenth of a call's work.
func Size(s *structpb.Struct) (n int) {
	const framing = 8
	for name, v := range s.GetFields() {
		n += framing + len(name) + valueSize(v)
	}
	return n
}

func valueSize(v *structpb.Value) int {
	const framing = 4
	n := framing + len(v.GetStringValue()) + Size(v.GetStructValue())
	for _, item := range v.GetListValue().GetValues() {
		n += valueSize(item)
	}
	return n
}
