package store

import (
	"encoding/json"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// An App without a history keeps on its workload the little of a ledger that it needs, and only while it does.
const (
	// AnnotationNotes holds its clock, and the restarts that were carried out.
	AnnotationNotes = v1beta1.Group + "/notes"
	// AnnotationFormer holds the records of the old pods, one a line, while traffic may have to return to them.
	AnnotationFormer = v1beta1.Group + "/former-record"
)

type notes struct {
	Clocks map[string]ledger.Clock `json:"clocks,omitempty"`
	Obeyed []string                `json:"obeyed,omitempty"`
}

// Notes returns the value of AnnotationNotes, which is empty if there is nothing to note.
func Notes(l *ledger.Ledger) string {
	if len(l.Clocks)+len(l.Obeyed) == 0 {
		return ""
	}
	text, _ := json.Marshal(notes{l.Clocks, l.Obeyed}) // It holds nothing that JSON cannot.
	return string(text)
}

// Formers returns the value of AnnotationFormer, with as many records as fit in room.
func Formers(l *ledger.Ledger, room int, find func(digest string) []byte) string {
	var records []string
	for _, number := range l.Formers {
		r := l.Find(number)
		if r == nil || r.Record == "" || len(find(r.Record)) > room {
			break // The first must stay the first.
		}
		records, room = append(records, string(find(r.Record))), room-len(find(r.Record))-len("\n")
	}
	return strings.Join(records, "\n")
}

func formerRecords(workload *structpb.Struct) []string {
	return strings.Split(wire.Annotation(workload, AnnotationFormer), "\n")
}

func readNotes(workload *structpb.Struct, into *ledger.Ledger) {
	var n notes
	if text := wire.Annotation(workload, AnnotationNotes); text != "" && json.Unmarshal([]byte(text), &n) == nil {
		into.Clocks, into.Obeyed = n.Clocks, n.Obeyed
	}
}
