package practice

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// transferFormat is the version of the file that carries a student's work between devices.
const transferFormat = 1

type transfer struct {
	Format   int     `json:"gametree_progress"`
	Sittings []Entry `json:"sittings"`
}

// Export returns all of the student's work as a file that Import reads: answers, open questions and mock tests.
func (s *Session) Export() ([]byte, error) {
	s.refresh()
	data, err := json.Marshal(transfer{transferFormat, inOrder(s.entries)})
	return append(data, '\n'), err
}

// Imported counts what a file held, in practice questions and mock tests.
type Imported struct{ New, Newer, Known int }

func (n Imported) String() string {
	const format = "Questions and mock tests brought in: %d new, %d updated, %d already here."
	return fmt.Sprintf(format, n.New, n.Newer, n.Known)
}

// Import adds the work in a file. Nothing is removed, and of two copies of a
// sitting the one that was handed in stands, or else the one that was worked on last, so a file can go back and forth.
func (s *Session) Import(data []byte) (Imported, error) {
	var file transfer
	err := json.Unmarshal(data, &file)
	switch {
	case file.Format > transferFormat:
		return Imported{}, errors.New("it is from a newer gametree")
	case err != nil:
		return Imported{}, errors.New("it is damaged, or is not a file of gametree's progress")
	case file.Format < 1:
		return Imported{}, errors.New("it is not a file of gametree's progress")
	}
	for i, entry := range file.Sittings {
		if !entry.sound() {
			return Imported{}, fmt.Errorf("it is damaged, at sitting %d of %d", i+1, len(file.Sittings))
		}
	}
	s.refresh()
	var count Imported
	for _, entry := range file.Sittings {
		held, known := s.entries[entry.ID]
		switch {
		case !known:
			count.New++
		case entry.outranks(&held):
			count.Newer++
			entry.Changed = max(entry.Changed, held.Changed+1) // every store keeps the later
		default:
			count.Known++
			continue
		}
		s.take(entry)
		s.unsaved[entry.ID] = entry
	}
	if len(s.unsaved) > 0 {
		s.flush()
	}
	return count, nil
}

func (e *Entry) outranks(other *Entry) bool {
	if e.Changed != other.Changed && e.handedIn() != other.handedIn() {
		return e.handedIn()
	}
	return e.Changed > other.Changed
}

func (e *Entry) handedIn() bool {
	var st Sitting
	return json.Unmarshal(e.Sitting, &st) == nil && st.Ended != 0 && !st.TimedOut()
}

func (e *Entry) sound() bool {
	var st Sitting
	named := e.ID != "" && !strings.ContainsFunc(string(e.ID), unicode.IsControl)
	return named && json.Unmarshal(e.Sitting, &st) == nil && st.whole() && bytes.HasPrefix(e.Questions, []byte("["))
}
