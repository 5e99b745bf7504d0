package store

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// SourceDigest is "" for a missing reloadOn source. It is keyed by the source's UID,
// so that those who may read only the workload cannot test guesses against it.
func SourceDigest(source *structpb.Struct) string {
	if source == nil {
		return ""
	}
	mac := hmac.New(sha256.New, []byte(wire.String(source, "metadata", "uid")))
	for _, name := range []string{"data", "binaryData", "stringData"} {
		mac.Write(wire.JSON(wire.Object(source, name)))
	}
	return hex.EncodeToString(mac.Sum(nil))[:hashLength]
}
