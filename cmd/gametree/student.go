package main

import (
	"github.com/spf13/cobra"

	"gametree/internal/history"
	"gametree/practice"
)

func addHistoryFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "history", "", "the history's `FILE` (default in your data folder)")
}

// student is a session on a history. Whatever goes wrong with the file is said once, and practice goes on.
type student struct {
	*practice.Session
	note  func(...string)
	told  bool
	close func()
}

func (a *app) openStudent(path string) *student {
	s := &student{note: a.note, close: func() {}}
	file, err := history.Open(path)
	if err != nil {
		s.Session = practice.Open(practice.Nowhere{Why: err}, a.now)
	} else {
		s.Session, s.close = practice.Open(file, a.now), file.Close
	}
	s.tell()
	return s
}

func (s *student) tell() {
	err := s.Trouble()
	if err != nil && !s.told {
		s.note(err.Error() + ". Your answers are not being saved")
	}
	s.told = err != nil
}
