package practice

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// progressFormat is the version of the file that carries a student's work between devices.
const progressFormat = 1

// progressFile is the JSON that Export writes.
type progressFile struct {
	Format    int        `json:"gametree_progress"`
	Snapshots []Snapshot `json:"sittings"`
}

// Export returns all of the student's work as a file that Import reads: answers, open questions and mock tests.
func (s *Session) Export() ([]byte, error) {
	s.refresh()
	data, err := json.Marshal(progressFile{progressFormat, oldestFirst(s.snapshots)})
	return append(data, '\n'), err
}

// Imported counts the exercises in a file: those that the session lacked (New), those that replaced its copy (Newer),
// and those for which it kept its own copy (Known).
type Imported struct {
	New, Newer, Known int
	Bookmarks         bool // a place in the lessons was brought in too
}

func (n Imported) String() string {
	const format = "Questions and mock tests brought in: %d new, %d updated, %d already here."
	told := fmt.Sprintf(format, n.New, n.Newer, n.Known)
	if n.Bookmarks {
		told += " Your place in the lessons is up to date."
	}
	return told
}

// Import adds the work in a file that Export wrote, and removes nothing. Of two copies of an exercise, the one that
// was handed in wins, or else the one that was worked on last. So a file can go back and forth between devices.
func (s *Session) Import(data []byte) (Imported, error) {
	var file progressFile
	err := json.Unmarshal(data, &file)
	switch {
	case file.Format > progressFormat:
		return Imported{}, errors.New("it is from a newer gametree")
	case err != nil:
		return Imported{}, errors.New("it is damaged, or is not a file of gametree's progress")
	case file.Format < 1:
		return Imported{}, errors.New("it is not a file of gametree's progress")
	}
	if i := slices.IndexFunc(file.Snapshots, Snapshot.damaged); i >= 0 {
		return Imported{}, fmt.Errorf("it is damaged, at sitting %d of %d", i+1, len(file.Snapshots))
	}
	s.refresh()
	var count Imported
	for _, snapshot := range file.Snapshots {
		held, known := s.snapshots[snapshot.ID]
		switch {
		case snapshot.ID.isBookmark() && !snapshot.supersedes(held):
			continue
		case snapshot.ID.isBookmark():
			count.Bookmarks = true
		case !known:
			count.New++
		case snapshot.supersedes(held):
			count.Newer++
			snapshot.Changed = max(snapshot.Changed, held.Changed+1) // so that other tabs take it as the newer
		default:
			count.Known++
			continue
		}
		s.adopt(snapshot)
		s.unsaved[snapshot.ID] = snapshot
	}
	if len(s.unsaved) > 0 {
		s.put()
	}
	return count, nil
}

// supersedes reports whether e should replace another snapshot of the same exercise, by the rule that Import states.
func (e Snapshot) supersedes(other Snapshot) bool {
	if e.Changed != other.Changed && e.handedIn() != other.handedIn() {
		return e.handedIn()
	}
	return e.Changed > other.Changed
}

func (e Snapshot) handedIn() bool {
	ex, _ := e.exercise()
	return ex.Ended != 0 && !ex.TimedOut()
}

// damaged reports whether an imported snapshot lacks a usable id, an exercise or a list of questions.
func (e Snapshot) damaged() bool {
	_, readable := e.exercise()
	named := e.ID != "" && !strings.ContainsFunc(string(e.ID), unicode.IsControl)
	return !named || !readable || !bytes.HasPrefix(e.Questions, []byte("["))
}
