package practice

import (
	"encoding/json"
	"strings"
)

// bookmarkPrefix starts the id of every bookmark's snapshot.
const bookmarkPrefix = "bookmark/"

// bookmark is a small piece of a student's state that is no exercise, such as a place in a lesson. It is stored as an
// unfinished exercise with one empty part, so every release keeps and exports it, and none counts it as an attempt.
type bookmark[T any] struct {
	Parts [1]struct{} `json:"parts"`
	Value T           `json:"bookmark"`
}

func (id ExerciseID) isBookmark() bool { return strings.HasPrefix(string(id), bookmarkPrefix) }

// Bookmark returns the value that was last saved under a name. It returns zero if there is none that it can read.
func Bookmark[T any](s *Session, name string) (value T) {
	s.refresh()
	var stored bookmark[T]
	if json.Unmarshal(s.snapshots[ExerciseID(bookmarkPrefix+name)].State, &stored) != nil {
		return value
	}
	return stored.Value
}

// SaveBookmark saves a value under a name, as JSON. Of two devices' values, Import keeps the one that was saved later.
func SaveBookmark[T any](s *Session, name string, value T) {
	id := ExerciseID(bookmarkPrefix + name)
	state, _ := json.Marshal(bookmark[T]{Value: value}) // callers pass only values that marshal
	s.put(Snapshot{id, s.changeTime(id), state, json.RawMessage("[]")})
}

// IsNew reports whether the student has no saved work and no bookmark.
func (s *Session) IsNew() bool {
	s.refresh()
	return len(s.snapshots) == 0
}
