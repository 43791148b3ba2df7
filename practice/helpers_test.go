package practice_test

import (
	"slices"
	"testing"
	"time"

	"gametree/internal/examtest"
	"gametree/practice"
	"gametree/question"
)

// shelf is a store in memory that several sessions can share, with their clock.
type shelf struct {
	saved  []practice.Snapshot
	broken error // while it is set, saves fail
	now    time.Time
}

func newShelf() *shelf { return &shelf{now: time.Date(2027, time.January, 4, 9, 0, 0, 0, time.UTC)} }

func (s *shelf) wait(d time.Duration) { s.now = s.now.Add(d) }

// open starts a session, as another run of the program or another tab would.
func (s *shelf) open() *practice.Session {
	return practice.Open(&reader{shelf: s}, func() time.Time { return s.now })
}

type reader struct {
	*shelf
	read int
}

func (r *reader) Changes() ([]practice.Snapshot, error) {
	news := slices.Clone(r.saved[r.read:])
	r.read = len(r.saved)
	return news, nil
}

func (r *reader) Save(entries []practice.Snapshot) error {
	if r.broken == nil {
		r.saved = append(r.saved, entries...)
	}
	return r.broken
}

// rootValue is a question whose key is 3. Swapped players give 5.
func rootValue(t *testing.T) question.Question {
	t.Helper()
	record := examtest.Record{Kind: "root-value", Form: "nat", Tree: "[[3,5],[2,8,1]]", Key: "3"}
	return question.Join(*record.Question(t))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// handIn types an answer to each part, and hands the exercise in.
func handIn(t *testing.T, ex *practice.Exercise, typed ...string) {
	t.Helper()
	for i, text := range typed {
		must(t, ex.Edit(i, practice.Type(text)))
	}
	must(t, ex.HandIn())
}
