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

	"github.com/google/go-cmp/cmp"

	"gametree/internal/examtest"
	"gametree/internal/history"
	"gametree/practice"
	"gametree/question"
)

// version1 is the history that the first release wrote: three answers, of which two are right, and a skip.
const version1 = "../../cmd/gametree/testdata/format1/history.db"

func open(t *testing.T, path string) *history.File {
	t.Helper()
	file, err := history.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(file.Close)
	return file
}

// answer answers one question rightly, and returns what kept it from being saved.
func answer(t *testing.T, session *practice.Session) error {
	t.Helper()
	record := examtest.Record{Kind: "root-value", Form: "nat", Tree: "[[3,5],[2,8,1]]", Key: "3"}
	ex := session.Begin("", question.Join(*record.Question(t)))
	if err := ex.Edit(0, practice.Type("3")); err != nil {
		return err
	}
	if err := ex.HandIn(); err != nil {
		return err
	}
	return session.StoreError()
}

func execute(t *testing.T, path, statement string) error {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	_, err = db.ExecContext(t.Context(), statement)
	return err
}

func copyOfVersion1(t *testing.T) (path string, data []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "history.db")
	data, err := os.ReadFile(version1)
	if err == nil {
		err = os.WriteFile(path, data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path, data
}

func TestSeveralCopiesLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a folder?#%", "history.db")
	var copies sync.WaitGroup
	for range 4 {
		session := practice.Open(open(t, path), time.Now)
		copies.Go(func() {
			for range 10 {
				if err := answer(t, session); err != nil {
					t.Error(err)
				}
			}
		})
	}
	copies.Wait()
	if got := len(practice.Open(open(t, path), time.Now).Attempts()); got != 40 {
		t.Errorf("it has %d answers", got)
	}
}

func TestOnlyWhatIsNewIsReadAgain(t *testing.T) {
	path, _ := copyOfVersion1(t)
	reader := open(t, path)
	for turn, want := range []int{4, 1, 1} { // the file is migrated after the first turn
		news, err := reader.Changes()
		if err != nil || len(news) != want {
			t.Errorf("turn %d has %d entries, want %d: %v", turn, len(news), want, err)
		}
		if err := answer(t, practice.Open(open(t, path), time.Now)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestVersion1IsReadAsItIsAndMigratedByTheFirstSave(t *testing.T) {
	path, stored := copyOfVersion1(t)
	before, err := open(t, path).Changes()
	if now, _ := os.ReadFile(path); err != nil || !bytes.Equal(now, stored) {
		t.Fatalf("reading changed the file, or failed: %v", err)
	}
	if err := answer(t, practice.Open(open(t, path), time.Now)); err != nil {
		t.Fatal(err)
	}
	after, err := open(t, path).Changes()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(before, after[:len(after)-1]); diff != "" {
		t.Error(diff)
	}
	// Marking each stored answer afresh gives the stored verdict.
	session := practice.Open(open(t, path), time.Now)
	for _, entry := range before {
		ex := session.Find(entry.ID)
		if err := ex.Load(); err != nil || ex.Report().Results[0].Status != ex.Attempts()[0].Status {
			t.Errorf("%v in %s", err, entry.State)
		}
	}
	if p := session.Progress(); fmt.Sprint(p.Answered, p.Correct, p.Skipped) != "4 3 1" {
		t.Errorf("progress has %+v", p)
	}
}

// These files are never regenerated. Each has a half-done trace, and a mock test of three blanks that ran out of time.
func TestStoredWorkOpensWhole(t *testing.T) {
	carried, err := os.ReadFile("testdata/progress1.json")
	if err != nil {
		t.Fatal(err)
	}
	imported := practice.Open(practice.NoStore{}, time.Now)
	if _, err := imported.Import(carried); err != nil {
		t.Fatal(err)
	}
	for _, session := range []*practice.Session{imported, practice.Open(open(t, "testdata/version2.db"), time.Now)} {
		p, trace, test := session.Progress(), session.Latest(""), session.Latest(practice.MockSlot)
		got := fmt.Sprint(p.Answered, p.Skipped, test.TimedOut(), len(test.Report().Results), trace.Works[0].Notes)
		if want := "1 3 true 3 map[0:map[alpha:-inf beta:inf] 1:map[alpha:-inf beta:inf]]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestKindsAndMistakesOfALaterReleaseAreKept(t *testing.T) {
	path, _ := copyOfVersion1(t)
	err := execute(t, path, `UPDATE answers SET kind = 'go', mistakes = 'ko-rule other',
		question = json_set(question, '$.kind', 'go') WHERE status = 'wrong'`)
	if err != nil {
		t.Fatal(err)
	}
	if err := answer(t, practice.Open(open(t, path), time.Now)); err != nil {
		t.Fatal(err)
	}
	p := practice.Open(open(t, path), time.Now).Progress()
	if p.Answered != 4 || p.Kinds[0].Name != "go" {
		t.Errorf("progress has %+v", p)
	}
}

func TestABadHistoryIsReportedAndLeftUntouched(t *testing.T) {
	for says, spoil := range map[string]func(path string, good []byte) error{
		"cannot be read": func(path string, _ []byte) error {
			return os.WriteFile(path, []byte(strings.Repeat("not a database\n", 99)), 0o600)
		},
		"damaged":         func(path string, good []byte) error { return os.WriteFile(path, good[:len(good)-5000], 0o600) },
		"read-only":       func(path string, _ []byte) error { return os.Chmod(path, 0o400) },
		"newer gametree":  func(path string, _ []byte) error { return execute(t, path, "PRAGMA user_version = 3") },
		"other program's": func(path string, _ []byte) error { return execute(t, path, "PRAGMA user_version = 0") },
	} {
		path, good := copyOfVersion1(t)
		if err := spoil(path, good); err != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadFile(path)
		file, err := history.Open(path)
		if err == nil {
			err = answer(t, practice.Open(file, time.Now))
			file.Close()
		}
		after, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		if !strings.Contains(fmt.Sprint(err), says) || !bytes.Equal(before, after) || len(files) != 1 {
			t.Errorf("%s: %v, %d files, changed: %v", says, err, len(files), !bytes.Equal(before, after))
		}
	}
}
