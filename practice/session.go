// Package practice is a student's side of gametree: it chooses questions, holds
// the work on them, marks it, runs mock tests and sums up progress. All of that
// is kept in a Store. The terminal and the web page only show it, and it builds
// for js/wasm.
package practice

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"
)

// Session is one student's work, as a Store has it. It reads the store whole
// once, and after that only what has changed. It is not safe for concurrent use.
//
// A store that fails does not stop the student: see Trouble.
type Session struct {
	store    Store
	clock    func() time.Time
	entries  map[SittingID]Entry
	unsaved  map[SittingID]Entry
	sittings map[SittingID]*Sitting // the entries that this release can read
	attempts []Attempt              // nil until they are asked for, and after a sitting ends

	readErr, saveErr error
}

// Open starts a session.
func Open(store Store, clock func() time.Time) *Session {
	s := &Session{
		store: store, clock: clock,
		entries: map[SittingID]Entry{}, unsaved: map[SittingID]Entry{}, sittings: map[SittingID]*Sitting{},
	}
	s.refresh()
	return s
}

// Trouble returns why the store could not be read or written at the last try. What
// could not be saved still counts in this session, and goes with the next save.
func (s *Session) Trouble() error { return cmp.Or(s.readErr, s.saveErr) }

func (s *Session) now() Moment { return momentOf(s.clock()) }

// Zone returns the zone whose days the student lives by.
func (s *Session) Zone() *time.Location { return s.clock().Location() }

// refresh takes in what others have saved, and ends the tests whose time is up.
func (s *Session) refresh() {
	var news []Entry
	news, s.readErr = s.store.News()
	for _, entry := range news {
		if mine, waiting := s.unsaved[entry.ID]; !waiting || mine.Changed < entry.Changed {
			delete(s.unsaved, entry.ID)
			s.take(entry)
		}
	}
	now := s.now()
	overdue := s.list(func(st *Sitting) bool { return st.Ended == 0 && st.Timed() && st.Deadline <= now })
	for _, st := range overdue {
		// The student did nothing here, so a copy that they did finish elsewhere stays the later one.
		if st.end(st.Deadline) == nil {
			s.save(st, s.entries[st.ID].Changed)
		}
	}
}

// take makes an entry the session's own. Whoever holds the sitting sees the change.
func (s *Session) take(entry Entry) {
	known := bytes.Equal(s.entries[entry.ID].Sitting, entry.Sitting)
	s.entries[entry.ID] = entry
	if known {
		return
	}
	read := Sitting{ID: entry.ID, session: s, records: entry.Questions}
	if json.Unmarshal(entry.Sitting, &read) != nil || !read.whole() {
		return
	}
	s.attempts = nil
	if held := s.sittings[entry.ID]; held != nil {
		*held = read
		return
	}
	s.sittings[entry.ID] = &read
}

func (s *Session) save(st *Sitting, changed Moment) {
	data, _ := json.Marshal(st) // it is plain data
	entry := Entry{st.ID, changed, data, st.records}
	s.sittings[st.ID], s.entries[st.ID], s.unsaved[st.ID] = st, entry, entry
	if st.Ended != 0 {
		s.attempts = nil
	}
	s.flush()
}

func (s *Session) flush() {
	s.saveErr = s.store.Save(inOrder(s.unsaved))
	if s.saveErr == nil {
		clear(s.unsaved)
	}
}

// inOrder returns entries from the one that was changed first.
func inOrder(entries map[SittingID]Entry) []Entry {
	return slices.SortedFunc(maps.Values(entries), func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Changed, b.Changed), cmp.Compare(a.ID, b.ID))
	})
}

// list returns the wanted sittings, oldest first.
func (s *Session) list(wanted func(*Sitting) bool) []*Sitting {
	var found []*Sitting
	for _, st := range s.sittings {
		if wanted(st) {
			found = append(found, st)
		}
	}
	slices.SortFunc(found, func(a, b *Sitting) int {
		return cmp.Or(cmp.Compare(a.Started, b.Started), cmp.Compare(a.ID, b.ID))
	})
	return found
}

// Find returns a sitting, or nil if there is none of that id.
func (s *Session) Find(id SittingID) *Sitting {
	s.refresh()
	return s.sittings[id]
}

// Sittings returns all that were begun in a slot, oldest first.
func (s *Session) Sittings(slot Slot) []*Sitting {
	s.refresh()
	return s.list(func(st *Sitting) bool { return st.Slot == slot })
}

// Latest returns the sitting that was last begun in a slot, open or ended. It
// returns nil if there is none, or if this release cannot ask its questions.
func (s *Session) Latest(slot Slot) *Sitting {
	all := s.Sittings(slot)
	if len(all) == 0 || all[len(all)-1].Load() != nil {
		return nil
	}
	return all[len(all)-1]
}
