package podwatch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// maxSeen bounds the containers whose count the status remembers, at about 14 bytes each.
const maxSeen = 256

// memory is status.seen, parsed. It holds the count of each container that
// restarted lately, and one time that stands in for all the others.
type memory struct {
	counts map[string]int32
	until  time.Time
}

func recall(seen *v1beta1.SeenRestarts) memory {
	m := memory{counts: map[string]int32{}}
	if seen == nil {
		return m
	}
	m.until = timeOrZero(seen.Until)
	for entry := range strings.FieldsSeq(seen.Counts) {
		id, text, _ := strings.Cut(entry, ":")
		if count, err := strconv.ParseInt(text, 10, 32); err == nil {
			m.counts[id] = int32(count)
		}
	}
	return m
}

// isNews reports whether an offender's count calls for an alert. A count that
// rose while we watched always does; one seen for the first time only if recent.
func (m memory) isNews(o offender, recent bool) bool {
	if count, ok := m.counts[o.id]; ok {
		return o.RestartCount > count
	}
	return recent && (m.until.IsZero() || o.started.After(m.until))
}

// remember returns the memory after dealing with the offenders. Containers that are gone are forgotten.
func (m memory) remember(offenders []offender) *v1beta1.SeenRestarts {
	if len(offenders) == 0 {
		return nil
	}
	offenders = slices.Clone(offenders)
	slices.SortFunc(offenders, func(a, b offender) int {
		return cmp.Or(b.started.Compare(a.started), strings.Compare(a.id, b.id))
	})
	if len(offenders) > maxSeen {
		m.until = later(later(m.until, offenders[maxSeen].started), time.Unix(0, 0))
		offenders = offenders[:maxSeen]
	}
	entries := make([]string, len(offenders))
	for i, o := range offenders {
		// A cache may show an older count again for a moment.
		entries[i] = o.id + ":" + strconv.Itoa(int(max(o.RestartCount, m.counts[o.id])))
	}
	return &v1beta1.SeenRestarts{Counts: strings.Join(entries, " "), Until: timeOrNil(m.until)}
}
