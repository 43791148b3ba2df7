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
// A store that fails does not stop the student: see StoreError.
type Session struct {
	// AfterSave, if it is set, is called after each try to save, so that the caller can report any StoreError.
	AfterSave func()

	store     Store
	clock     func() time.Time
	snapshots map[ExerciseID]Snapshot
	unsaved   map[ExerciseID]Snapshot
	exercises map[ExerciseID]*Exercise // the snapshots that this release can read
	attempts  []Attempt                // a cache, which is cleared when an exercise ends

	readErr, saveErr error
}

// Open starts a session, and reads the store. clock gives the time and the student's zone, as time.Now does.
func Open(store Store, clock func() time.Time) *Session {
	s := &Session{
		store: store, clock: clock,
		snapshots: map[ExerciseID]Snapshot{}, unsaved: map[ExerciseID]Snapshot{}, exercises: map[ExerciseID]*Exercise{},
	}
	s.refresh()
	return s
}

// StoreError returns why the store could not be read or written at the last try, or nil. Work that could not be saved
// still counts in this session, and is tried again with the next save.
func (s *Session) StoreError() error { return cmp.Or(s.readErr, s.saveErr) }

func (s *Session) now() Moment { return Moment(s.clock().UnixMilli()) }

// Zone returns the student's time zone, which decides where days begin.
func (s *Session) Zone() *time.Location { return s.clock().Location() }

// refresh reads what other tabs or programs have saved, and ends the mock tests whose time is up.
func (s *Session) refresh() {
	var changes []Snapshot
	changes, s.readErr = s.store.Changes()
	for _, snapshot := range changes {
		if mine, waiting := s.unsaved[snapshot.ID]; !waiting || mine.Changed < snapshot.Changed {
			delete(s.unsaved, snapshot.ID)
			s.adopt(snapshot)
		}
	}
	now := s.now()
	overdue := s.list(func(ex *Exercise) bool { return ex.Ended == 0 && ex.Timed() && ex.Deadline <= now })
	for _, ex := range overdue {
		// Keep the old time of change, so that a copy that the student finished on another device stays the newer.
		if ex.Load() == nil {
			ex.end(ex.Deadline)
			s.save(ex, s.snapshots[ex.ID].Changed)
		}
	}
}

// adopt puts a snapshot into the session. A known exercise is updated in place, so that callers who hold a pointer to
// the exercise see the change.
func (s *Session) adopt(snapshot Snapshot) {
	known := bytes.Equal(s.snapshots[snapshot.ID].State, snapshot.State)
	s.snapshots[snapshot.ID] = snapshot
	if known || snapshot.ID.isBookmark() {
		return
	}
	read, valid := snapshot.exercise()
	if !valid {
		return
	}
	read.session = s
	s.attempts = nil
	if held := s.exercises[snapshot.ID]; held != nil {
		*held = read
		return
	}
	s.exercises[snapshot.ID] = &read
}

// changeTime returns the next Changed time for a snapshot: now, or just after its last change if the clock is behind.
func (s *Session) changeTime(id ExerciseID) Moment { return max(s.now(), s.snapshots[id].Changed+1) }

func (s *Session) save(ex *Exercise, changed Moment) {
	s.exercises[ex.ID] = ex
	if ex.Ended != 0 {
		s.attempts = nil
	}
	state, _ := json.Marshal(ex) // an Exercise always marshals
	s.put(Snapshot{ex.ID, changed, state, ex.records})
}

// put saves snapshots, together with any that could not be saved before.
func (s *Session) put(snapshots ...Snapshot) {
	for _, snapshot := range snapshots {
		s.snapshots[snapshot.ID], s.unsaved[snapshot.ID] = snapshot, snapshot
	}
	s.saveErr = s.store.Save(oldestFirst(s.unsaved))
	if s.saveErr == nil {
		clear(s.unsaved)
	}
	if s.AfterSave != nil {
		s.AfterSave()
	}
}

// oldestFirst returns snapshots in the order in which they were last changed.
func oldestFirst(snapshots map[ExerciseID]Snapshot) []Snapshot {
	return slices.SortedFunc(maps.Values(snapshots), func(a, b Snapshot) int {
		return cmp.Or(cmp.Compare(a.Changed, b.Changed), cmp.Compare(a.ID, b.ID))
	})
}

// list returns the wanted exercises, oldest first.
func (s *Session) list(wanted func(*Exercise) bool) []*Exercise {
	var found []*Exercise
	for _, ex := range s.exercises {
		if wanted(ex) {
			found = append(found, ex)
		}
	}
	slices.SortFunc(found, func(a, b *Exercise) int {
		return cmp.Or(cmp.Compare(a.Started, b.Started), cmp.Compare(a.ID, b.ID))
	})
	return found
}

// Find returns an exercise, or nil if there is none of that id.
func (s *Session) Find(id ExerciseID) *Exercise {
	s.refresh()
	return s.exercises[id]
}

// Exercises returns the exercises that were begun in a slot, oldest first.
func (s *Session) Exercises(slot Slot) []*Exercise {
	s.refresh()
	return s.list(func(ex *Exercise) bool { return ex.Slot == slot })
}

// Latest returns the exercise that was last begun in a slot, open or ended. It returns nil if there is none, or if
// this release cannot read the exercise's questions.
func (s *Session) Latest(slot Slot) *Exercise {
	all := s.Exercises(slot)
	if len(all) == 0 || all[len(all)-1].Load() != nil {
		return nil
	}
	return all[len(all)-1]
}
