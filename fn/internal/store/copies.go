package store

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// The ledger is stored twice, on the workload and in a ConfigMap, so that it survives the loss of either.
//
// Whoever may write the workload can run any pod already, so that copy is trusted. Others may write
// ConfigMaps. So specs are stored by their digests, and the ConfigMap's name ends in a seal over
// those. A name cannot be edited, and Crossplane shows us only the names that we have composed.
const (
	// AnnotationContents holds the specs and config of the releases on the workload, and ContentsKey in the ConfigMap.
	AnnotationContents = v1beta1.Group + "/ledger-contents"
	ContentsKey        = "contents"

	// MaxContentsBytes keeps an App's requests and responses small.
	MaxContentsBytes = 128 << 10

	digestLength = 32
	sealLength   = 20
)

// Digest identifies a spec or config in the contents.
func Digest(text []byte) string { return wire.Hash(text, digestLength) }

// digests lists what a ledger refers to, the most needed first.
func digests(l *ledger.Ledger) (all []string) {
	add := func(digest string) {
		if digest != "" && !slices.Contains(all, digest) {
			all = append(all, digest)
		}
	}
	addConfig := func(r *ledger.Release) {
		for _, key := range slices.Sorted(maps.Keys(r.Config)) {
			add(r.Config[key])
		}
	}
	// The ConfigMaps of these are kept too, so their specs matter more than their config.
	inPlay := l.InPlay()
	if latest := l.Latest(); latest != nil {
		inPlay = append(inPlay, latest)
	}
	for _, r := range inPlay {
		add(r.Record)
	}
	for _, r := range inPlay {
		addConfig(r)
	}
	for _, r := range slices.Backward(l.Releases) {
		add(r.Record)
		addConfig(&r)
	}
	return all
}

// Seal changes with the specs and config that a ledger refers to, and with the composite.
func Seal(l *ledger.Ledger, compositeUID string) string {
	return wire.Hash([]byte(compositeUID+" "+strings.Join(slices.Sorted(slices.Values(digests(l))), " ")), sealLength)
}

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
	l := ledger.Parse(text)
	if l == nil || !strings.HasSuffix(wire.Name(configMap), "-ledger-"+Seal(l, compositeUID)) {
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
func Contents(l *ledger.Ledger, room int, find func(digest string) []byte) string {
	var entries []string
	for _, digest := range digests(l) {
		if text := find(digest); text != nil && len(text)+len(digest)+len(`"":,`) <= room {
			entry := `"` + digest + `":` + string(text)
			entries, room = append(entries, entry), room-len(entry)-len(",")
		}
	}
	slices.Sort(entries)
	return "{" + strings.Join(entries, ",") + "}"
}

// ConfigContent returns the data of a ConfigMap as it is stored.
func ConfigContent(configMap *structpb.Struct) []byte {
	return wire.JSON(copyFields(nil, configMap, dataFields))
}
