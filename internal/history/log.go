package history

import (
	"context"
	"fmt"
	"time"

	"gametree/grader"
)

// Log is the history as practice uses it: whatever goes wrong with the file is
// reported once, and practice goes on without it.
type Log struct {
	// Past holds the records that were there when the log was opened.
	Past []Record

	path   string
	store  *Store // nil once the file has been given up
	report func(string)
}

// OpenLog opens the history at path, or at DefaultPath if that is empty. Defer Close.
func OpenLog(path string, report func(problem string)) *Log {
	l := &Log{path: path, report: report}
	var err error
	if path == "" {
		l.path, err = DefaultPath()
	}
	if err == nil {
		l.Past, err = Read(context.Background(), l.path)
	}
	if err == nil {
		l.store, err = Open(context.Background(), l.path)
	}
	l.giveUp(err)
	return l
}

func (l *Log) giveUp(err error) {
	if err != nil {
		l.Close()
		l.report(fmt.Sprintf("the history %s is left as it is, and answers will not be saved: %v", l.path, err))
	}
}

// Answer is a marked answer, and how it was given.
type Answer struct {
	*grader.Result
	At     time.Time
	Took   time.Duration
	Hinted bool
	Slot   string // see Store.Save
}

// Add saves an answer at once, and returns its record. Ctrl-C does not cut it short.
func (l *Log) Add(a Answer) Record {
	r := Record{a.At, a.Took, a.Question.Kind, a.Question.Difficulty, a.Status, a.Hinted, a.Mistakes}
	if l.store != nil {
		l.giveUp(l.store.Save(context.Background(), a.Slot, r, a.Result))
	}
	return r
}

// Current reads the history as it now stands, with what other programs have added.
func (l *Log) Current(ctx context.Context) ([]Record, error) {
	if l.path == "" {
		return nil, nil
	}
	records, err := Read(ctx, l.path)
	if err != nil {
		err = fmt.Errorf("the history %s: %w", l.path, err)
	}
	return records, err
}

// Close closes the file.
func (l *Log) Close() {
	if l.store != nil {
		l.store.Close()
		l.store = nil
	}
}
