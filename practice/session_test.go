package practice_test

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"gametree/grader"
	"gametree/practice"
	"gametree/question"
	"gametree/question/paper"
)

func beginMock(t *testing.T, session *practice.Session, count int) *practice.Exercise {
	t.Helper()
	paper := paper.Paper{Questions: slices.Repeat([]question.Question{rootValue(t)}, count)}
	return session.BeginMock(&paper, 10*time.Minute)
}

func TestProgressCountsWhatIsPartlyRight(t *testing.T) {
	attempts := []practice.Attempt{{Status: grader.PartlyRight}, {Status: grader.Wrong}}
	attempts[0].Kind, attempts[1].Kind = "trace", "root-value"
	p := practice.Summarise(attempts, time.UTC)
	if p.Kinds[0].Name != "root-value" || !strings.Contains(p.Headline(), "0 of 2 right (0%) and 1 partly right") {
		t.Errorf("%s The weakest is %s", p.Headline(), p.Kinds[0].Name)
	}
}

func TestProgressWorkedByHand(t *testing.T) {
	s := newShelf()
	session := s.open()
	for i, typed := range []string{"9", "9", "", "9", "3", "3", "3"} {
		ex := session.Begin("", rootValue(t))
		s.wait(time.Duration(i) * time.Second)
		handIn(t, ex, typed)
		s.wait(4 * time.Hour)
	}
	p := s.open().Progress()
	got := fmt.Sprint(p.Tally, p.Skipped, p.Spent, p.Days, p.Trend)
	want := "{6 3 0 0.5 3.5} 1 21 [{2027-01-04 {3 0 0 0 1}} {2027-01-05 {3 3 0 1 5}}] " +
		"[{1–5 {5 2 0 0.4 3}} {6 {1 1 0 1 6}}]"
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestARunningMockShowsNowhere(t *testing.T) {
	s := newShelf()
	must(t, beginMock(t, s.open(), 2).Edit(0, practice.Type("3")))
	if p := s.open().Progress(); p.Answered+p.Skipped+len(p.Mocks) != 0 {
		t.Errorf("progress has %+v", p)
	}
	for _, entry := range s.saved {
		if bytes.Contains(entry.State, []byte("correct")) {
			t.Errorf("the store has %s", entry.State)
		}
	}
}

func TestProgressAgreesWithTheScoreSheet(t *testing.T) {
	s := newShelf()
	test := beginMock(t, s.open(), 4)
	must(t, test.Edit(0, practice.Type("3")))
	s.wait(time.Minute) // time after an answer counts too
	must(t, test.Edit(1, practice.Type("three?")))
	s.wait(2 * time.Minute)
	must(t, test.Edit(2, practice.Type("8")))
	s.wait(time.Hour) // the program is gone, and the fourth question was never seen

	later := s.open()
	p, sheet := later.Progress(), later.Latest(practice.MockSlot)
	if !strings.HasSuffix(p.Headline(), ". Not counted: 1 skipped or blank, 1 unreadable.") {
		t.Error(p.Headline())
	}
	if got := fmt.Sprint(p.Correct, p.Answered, p.Skipped, p.Unreadable, p.Spent); got != "1 2 1 1 600" {
		t.Errorf("progress has %s", got)
	}
	if got := sheet.Report().Tally(); got != "1 correct, 1 wrong, 1 blank, 1 unreadable" {
		t.Errorf("the sheet has %s", got)
	}
	if !strings.HasPrefix(sheet.Timing(), "Time ran out after 10:00") || p.Mocks[0].Score != "1" {
		t.Errorf("%s, with %+v", sheet.Timing(), p.Mocks)
	}
	if err := test.Edit(3, practice.Type("3")); !errors.Is(err, practice.ErrEnded) {
		t.Errorf("a late answer gave %v", err)
	}
}

func TestTwoSessionsShareASitting(t *testing.T) {
	s := newShelf()
	first := beginMock(t, s.open(), 2)
	second := s.open().RunningMock()
	must(t, first.Edit(0, practice.Type("3")))
	handIn(t, second)
	if err := first.Edit(1, practice.Type("3")); !errors.Is(err, practice.ErrEnded) {
		t.Errorf("an answer after the end gave %v", err)
	}
	if got := first.Report().Tally(); got != "1 correct, 1 blank" || len(s.open().Attempts()) != 2 {
		t.Errorf("it was marked %s", got)
	}
}

func TestWhatCouldNotBeSavedCountsAndIsSavedLater(t *testing.T) {
	s := newShelf()
	session := s.open()
	s.broken = errors.New("the disk is full")
	handIn(t, session.Begin("", rootValue(t)), "3")
	if !errors.Is(session.StoreError(), s.broken) || len(session.Attempts()) != 1 {
		t.Errorf("%v, and %d attempts", session.StoreError(), len(session.Attempts()))
	}
	s.broken = nil
	handIn(t, session.Begin("", rootValue(t)), "3")
	if session.StoreError() != nil || len(s.open().Attempts()) != 2 {
		t.Errorf("%v, and %d attempts were saved", session.StoreError(), len(s.open().Attempts()))
	}
}

func TestTimeAwayIsNotTimeSpent(t *testing.T) {
	s := newShelf()
	s.open().Begin("page", rootValue(t))
	s.wait(24 * time.Hour)
	ex := s.open().Latest("page")
	ex.Resume()
	s.wait(7 * time.Second)
	handIn(t, ex, "3")
	if took := ex.Took().String(); took != "0:07" {
		t.Errorf("it took %s", took)
	}
}

func TestPracticeImportsOnlyWhatRunsInABrowser(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "gametree/practice")
	list.Env = append(list.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	must(t, err)
	allowed := strings.Fields("practice generator grader question solver tree")
	allowed = append(allowed, "question/kinds", "question/paper", "tree/notation")
	allowed = append(allowed, "templates/layout", "templates/svg", "templates/face")
	for path := range strings.FieldsSeq(string(out)) {
		name, ours := strings.CutPrefix(path, "gametree/")
		if ours && !slices.Contains(allowed, name) {
			t.Errorf("practice imports %s", path)
		}
	}
}
