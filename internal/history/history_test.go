package history_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/internal/history"
	"gametree/question"
)

var monday = time.Date(2027, time.January, 4, 9, 0, 0, 0, time.UTC)

// answer answers a question whose key is 3. 5 is what swapped players give.
func answer(t *testing.T, typed string, at time.Time, took time.Duration) history.Answer {
	t.Helper()
	result := grader.Mark(examtest.Record{Kind: "root-value", Form: "nat", Tree: "[[3,5],[2,8,1]]", Key: "3"}.Question(t), typed, question.GATE)
	return history.Answer{Result: &result, At: at, Took: took}
}

func TestSeveralCopiesLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a folder?#%", "history.db")
	var copies sync.WaitGroup
	for range 4 {
		copies.Go(func() {
			log := history.OpenLog(path, func(problem string) { t.Error(problem) })
			defer log.Close()
			for range 10 {
				log.Add(answer(t, "3", monday, time.Second))
			}
		})
	}
	copies.Wait()
	if records, err := history.Read(t.Context(), path); err != nil || len(records) != 40 {
		t.Errorf("%d records, %v", len(records), err)
	}
}

func TestProgressWorkedByHand(t *testing.T) {
	log := history.OpenLog(filepath.Join(t.TempDir(), "history.db"), func(problem string) { t.Error(problem) })
	defer log.Close()
	for i, typed := range []string{"5", "5", "", "9", "3", "3", "3"} {
		log.Add(answer(t, typed, monday.Add(time.Duration(i)*4*time.Hour), time.Duration(i)*time.Second))
	}
	for _, typed := range []string{"5", "3"} { // a mock test's answer, changed
		changed := answer(t, typed, monday.Add(30*time.Hour), time.Minute)
		changed.Slot = "mock/1"
		log.Add(changed)
	}
	records, err := log.Current(t.Context())
	p := history.Summarise(records, time.UTC)
	got := fmt.Sprint(p.Tally, p.Skipped, p.Mistakes[0].Mistake, p.Mistakes[0].Count, p.Days, p.Trend)
	if want := "{7 4 0.571 4} 1 players-swapped 2 [{2027-01-04 {3 0 0 1}} {2027-01-05 {4 4 1 5.5}}] [{1–5 {5 2 0.4 3}} {6–10 {2 2 1 33}}]"; err != nil || got != want {
		t.Errorf("%v\n got %s\nwant %s", err, got, want)
	}
}

func TestABadHistoryIsReportedAndLeftUntouched(t *testing.T) {
	execute := func(statement string) func(string, []byte) error {
		return func(path string, _ []byte) error {
			db, err := sql.Open("sqlite", path)
			if err != nil {
				return err
			}
			defer func() { _ = db.Close() }()
			_, err = db.ExecContext(t.Context(), statement)
			return err
		}
	}
	for says, spoil := range map[string]func(path string, good []byte) error{
		"cannot be read": func(path string, _ []byte) error {
			return os.WriteFile(path, []byte(strings.Repeat("not a database\n", 99)), 0o600)
		},
		"damaged":         func(path string, good []byte) error { return os.WriteFile(path, good[:len(good)-5000], 0o600) },
		"read-only":       func(path string, _ []byte) error { return os.Chmod(path, 0o400) },
		"newer gametree":  execute("PRAGMA user_version = 2"),
		"other program's": execute("PRAGMA user_version = 0"),
		`"nim"`:           execute("UPDATE answers SET kind = 'nim'"),
	} {
		path := filepath.Join(t.TempDir(), "history.db")
		var problems []string
		use := func() []byte {
			log := history.OpenLog(path, func(problem string) { problems = append(problems, problem) })
			log.Add(answer(t, "3", monday, 0))
			log.Close()
			data, _ := os.ReadFile(path)
			return data
		}
		if err := spoil(path, use()); err != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadFile(path)
		after := use()
		if entries, _ := os.ReadDir(filepath.Dir(path)); len(problems) != 1 || !strings.Contains(problems[0], says) || !bytes.Equal(before, after) || len(entries) != 1 {
			t.Errorf("%s: %q, %d files, changed: %v", says, problems, len(entries), !bytes.Equal(before, after))
		}
	}
}
