package store

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// AnnotationContents holds the specs and config of the releases on the workload, and ContentsKey in the ConfigMap.
	AnnotationContents = v1beta1.Group + "/ledger-contents"
	ContentsKey        = "contents"

	// MaxContentsBytes keeps an App's requests and responses small.
	MaxContentsBytes = 128 << 10

	digestLength = 32
)

// Digest identifies a spec or config in the contents.
func Digest(text []byte) string { return wire.Hash(text, digestLength) }

// A Copy is the ledger as one object holds it.
type Copy struct {
	// Ledger is nil if the object holds none that can be trusted.
	Ledger         *ledger.Ledger
	Text, Contents string

	parsed map[string]json.RawMessage
}

// FromWorkload reads the copy on a workload, which may be nil.
func FromWorkload(workload *structpb.Struct) *Copy {
	text := wire.Annotation(workload, ledger.Annotation)
	if text == "" {
		return &Copy{}
	}
	return &Copy{Ledger: ledger.Parse(text), Text: text, Contents: wire.Annotation(workload, AnnotationContents)}
}

// FromConfigMap reads the copy in a ConfigMap, and trusts it only if its name has the right seal.
func FromConfigMap(configMap *structpb.Struct, compositeUID string) *Copy {
	text := wire.String(configMap, "data", ledger.DataKey)
	l := ledger.FromConfigMap(wire.Name(configMap), text, compositeUID)
	if l == nil {
		return &Copy{}
	}
	return &Copy{Ledger: l, Text: text, Contents: wire.String(configMap, "data", ContentsKey)}
}

// Content returns the spec or config with a digest, or nil.
func (c *Copy) Content(digest string) []byte {
	if c.parsed == nil && json.Unmarshal([]byte(c.Contents), &c.parsed) != nil {
		return nil
	}
	if text := c.parsed[digest]; text != nil && Digest(text) == digest {
		return text
	}
	return nil
}

// Records returns the specs of the copy's releases, as far as they are stored.
func (c *Copy) Records() (records []string) {
	if c.Ledger != nil {
		for _, r := range c.Ledger.Releases {
			records = append(records, string(c.Content(r.Record)))
		}
	}
	return records
}

var ledgerName = regexp.MustCompile(`-ledger-[0-9a-f]{20}$`)

// IsLedgerName reports whether a name ends as that of a ledger's ConfigMap does.
func IsLedgerName(name string) bool { return ledgerName.MatchString(name) }

// Contents returns as much of what a ledger refers to as fits in room, the most needed first.
// The running release's spec comes last, since the workload has its record anyway.
func Contents(l *ledger.Ledger, room int, find func(digest string) []byte) string {
	var entries []string
	digests := l.Digests()
	if running := l.Find(l.Running); running != nil && running.Record != "" {
		digests = append(slices.DeleteFunc(digests, func(digest string) bool { return digest == running.Record }), running.Record)
	}
	for _, digest := range digests {
		if text := find(digest); text != nil && len(text)+len(digest)+len(`"":,`) <= room {
			entry := `"` + digest + `":` + string(text)
			entries, room = append(entries, entry), room-len(entry)-len(",")
		}
	}
	slices.Sort(entries)
	return "{" + strings.Join(entries, ",") + "}"
}

// WithRunning returns contents for the ConfigMap, which must be able to bring back the running release by itself.
func WithRunning(contents string, l *ledger.Ledger, find func(digest string) []byte) string {
	running := l.Find(l.Running)
	if running == nil || Has(contents, running.Record) || find(running.Record) == nil {
		return contents
	}
	entry := `{"` + running.Record + `":` + string(find(running.Record))
	if contents == "{}" {
		return entry + "}"
	}
	return entry + "," + contents[1:]
}

// Has reports whether contents have a spec or config, without parsing them.
func Has(contents, digest string) bool { return strings.Contains(contents, `"`+digest+`":{`) }

// ConfigContent returns the data of a ConfigMap as it is stored.
func ConfigContent(configMap *structpb.Struct) []byte {
	return wire.JSON(copyFields(nil, configMap, dataFields))
}
