package main

import (
	"github.com/spf13/cobra"

	"gametree/internal/history"
	"gametree/practice"
)

func addHistoryFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "history", "", "the history's `FILE` (default in your data folder)")
}

// practiceSession is a practice session on a history file. If the file cannot be read or written, the user is told
// once, and practice goes on.
type practiceSession struct {
	*practice.Session
	note     func(...string)
	reported bool
	close    func()
}

func (a *app) openSession(path string) *practiceSession {
	s := &practiceSession{note: a.note, close: func() {}}
	file, err := history.Open(path)
	if err != nil {
		s.Session = practice.Open(practice.NoStore{Err: err}, a.now)
	} else {
		s.Session, s.close = practice.Open(file, a.now), file.Close
	}
	s.AfterSave = s.reportStoreError
	s.reportStoreError()
	return s
}

func (s *practiceSession) reportStoreError() {
	err := s.StoreError()
	if err != nil && !s.reported {
		s.note(err.Error() + ". Your answers are not being saved")
	}
	s.reported = err != nil
}
