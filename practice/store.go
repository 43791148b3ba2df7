package practice

import (
	"encoding/json"
	"strconv"
	"time"
)

// Store keeps a student's sittings. Several programs or tabs may share one.
type Store interface {
	// News returns the entries that anyone has saved since the last call; at first, all of them.
	News() ([]Entry, error)
	// Save keeps all of the entries or none. Each replaces any that has its id.
	Save(entries []Entry) error
}

// Entry is one sitting as it is stored. A store does not look into it, so what a later release wrote survives.
type Entry struct {
	ID      SittingID       `json:"id"`
	Changed Moment          `json:"changed"` // when the student last worked on it
	Sitting json.RawMessage `json:"sitting"`
	// Questions is a list of records, as in a bank. It is most of an entry, and is read only when it is to be shown.
	Questions json.RawMessage `json:"questions"`
}

// Nowhere is the Store of a student who has none. Their work lasts as long as the Session.
type Nowhere struct {
	Why error // if there should have been one
}

// News implements Store.
func (n Nowhere) News() ([]Entry, error) { return nil, n.Why }

// Save implements Store.
func (Nowhere) Save([]Entry) error { return nil }

// Moment is a time, in milliseconds since 1970. Zero is never.
type Moment int64

// Span is a length of time, in milliseconds.
type Span int64

func momentOf(t time.Time) Moment { return Moment(t.UnixMilli()) }

// Time returns the moment in a zone.
func (m Moment) Time(zone *time.Location) time.Time { return time.UnixMilli(int64(m)).In(zone) }

// Until returns the time from m to a later moment. A clock that was set back gives none.
func (m Moment) Until(later Moment) Span { return Span(max(0, later-m)) }

// Duration returns the span in the standard library's terms.
func (s Span) Duration() time.Duration { return time.Duration(s) * time.Millisecond }

// String spells the span as a clock does: "3:36", "1:05:00".
func (s Span) String() string {
	clock := time.Time{}.Add(s.Duration().Round(time.Second))
	if hours := int(s.Duration().Round(time.Second).Hours()); hours > 0 {
		return strconv.Itoa(hours) + clock.Format(":04:05")
	}
	return clock.Format("4:05")
}
