package practice

import (
	"encoding/json"
	"strconv"
	"time"
)

// Store keeps a student's exercises. Several programs or tabs may share one store.
type Store interface {
	// Changes returns the snapshots that any program has saved since the last call. The first call returns all.
	Changes() ([]Snapshot, error)
	// Save stores all of the snapshots or none. Each replaces any stored snapshot with the same id.
	Save(snapshots []Snapshot) error
}

// Snapshot is one exercise as a Store holds it. A store does not parse the JSON, so fields that a later release wrote
// survive.
type Snapshot struct {
	ID      ExerciseID      `json:"id"`
	Changed Moment          `json:"changed"` // when the student last worked on the exercise
	State   json.RawMessage `json:"sitting"` // an Exercise
	// Questions is a list of records, as in a bank. It is large, and is parsed only by Exercise.Load.
	Questions json.RawMessage `json:"questions"`
}

// exercise parses the snapshot's state, and reports whether this release can read it.
func (e Snapshot) exercise() (Exercise, bool) {
	ex := Exercise{ID: e.ID, records: e.Questions}
	err := json.Unmarshal(e.State, &ex)
	return ex, err == nil && ex.Current >= 0 && ex.Current < len(ex.Works)
}

// NoStore is a Store that saves nothing, so the student's work lasts only as long as the Session.
type NoStore struct {
	Err error // why the real store could not be opened, if one was wanted
}

// Changes implements Store.
func (n NoStore) Changes() ([]Snapshot, error) { return nil, n.Err }

// Save implements Store.
func (NoStore) Save([]Snapshot) error { return nil }

// Moment is a time, in milliseconds since 1970. Zero is never.
type Moment int64

// Span is a length of time, in milliseconds.
type Span int64

// Time returns the moment in a zone.
func (m Moment) Time(zone *time.Location) time.Time { return time.UnixMilli(int64(m)).In(zone) }

// Until returns the time from m to later, or 0 if later is in fact earlier, as after the clock is set back.
func (m Moment) Until(later Moment) Span { return Span(max(0, later-m)) }

// Duration returns the span in the standard library's terms.
func (s Span) Duration() time.Duration { return time.Duration(s) * time.Millisecond }

// String formats the span like a clock: "3:36", "1:05:00".
func (s Span) String() string {
	clock := time.Time{}.Add(s.Duration().Round(time.Second))
	if hours := int(s.Duration().Round(time.Second).Hours()); hours > 0 {
		return strconv.Itoa(hours) + clock.Format(":04:05")
	}
	return clock.Format("4:05")
}
