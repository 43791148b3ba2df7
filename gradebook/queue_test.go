package gradebook_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/internal/classtest"
	"gametree/internal/examtest"
	"gametree/question/paper"
)

// spellQueue gives a line for each case: its reason, its students and its choices.
func spellQueue(queue []*gradebook.Case) []string {
	var lines []string
	for _, k := range queue {
		var who, choices []string
		for _, f := range k.Doubts {
			who = append(who, f.Student.ID)
		}
		for _, r := range k.Choices {
			if r.Act == gradebook.Answer {
				choices = append(choices, r.Text)
			} else {
				choices = append(choices, strings.TrimSpace(fmt.Sprint(r.Act, " ", r.Entry, " ", r.Student)))
			}
		}
		lines = append(
			lines,
			fmt.Sprintf("%s %s: %s", k.Doubts[0].Reason, strings.Join(who, "+"), strings.Join(choices, " | ")),
		)
	}
	return lines
}

func TestTheQueueSettlesWhoseFirstAndEqualAnswersTogether(t *testing.T) {
	d := newBook(t, onePaper(t))
	class := must(d.grade("a.csv", "Roll No,Q1,Q2\n1,3 perhaps 4,B\n2,1,the last?\n3,3 Perhaps  4,B\n4,1,B\n4,2,B\n"))
	want := []string{
		"rival 4+4: assign 4 4 | assign 5 4 | ignore 4 | ignore 5",
		"unreadable 1+3: 3 | 4 | -",
		"unreadable 2: A | B | C | D | -",
	}
	queue := class.Queue()
	if diff := cmp.Diff(want, spellQueue(queue)); diff != "" {
		t.Error(diff)
	}
	want = []string{want[0], "unreadable 1: 3 | 4 | -", "unreadable 3: 3 | 4 | -", want[2]}
	if diff := cmp.Diff(want, spellQueue(class.Queue(queue[1].Key))); diff != "" {
		t.Errorf("taken apart: %s", diff)
	}
}

func TestThoseWithNoAnswersAreOfferedForARowThatNamesNobody(t *testing.T) {
	class := must(newBook(t, rostered(t)).grade("a.csv", "Roll No,Q1,Q2\n007,1,B\n999,2,B\n"))
	want := []string{"no-student 999: assign 2 012 | assign 2 A3 | assign 2 | ignore 2"}
	if diff := cmp.Diff(want, spellQueue(class.Queue())); diff != "" {
		t.Error(diff)
	}
}

func TestAChoiceOfPaperIsForeseenWithItsMarks(t *testing.T) {
	class := must(newBook(t, rostered(t)).grade("a.csv", "Roll No,Q1,Q2\n007,2,B\n"))
	for paper, want := range map[paper.ID]string{"P1": "1", "P2": "2"} {
		sat, report := class.Foresee(gradebook.Ruling{Act: gradebook.Assign, Entry: 1, Paper: paper})
		if sat.ID != paper || report.Score.String() != want {
			t.Errorf("paper %s is foreseen as %s, with %s", paper, sat.ID, report.Score)
		}
	}
}

// A letter would mean another answer on each paper.
func TestNoOptionIsOfferedForAnswersToDifferentQuestions(t *testing.T) {
	spec := examtest.Spec(t, "kind=root-value form=mcq")
	e := classtest.Stored(t, classtest.Made(t, exam.Plan{Students: classtest.Students(2), Count: 1, Spec: spec}))
	queue := must(newBook(t, e).grade("a.csv", "Roll No,Q1\n1,the big one\n2,the big one\n")).Queue()
	if diff := cmp.Diff([]string{"unreadable 1+2: -"}, spellQueue(queue)); diff != "" || queue[0].Typable() {
		t.Errorf("it can be typed: %v; %s", queue[0].Typable(), diff)
	}
}

func TestARulingNeverOverrulesWhatWasNotSeen(t *testing.T) {
	const answers = "Roll No,Q1,Q2\n007,1,A\n012,5,B\n"
	set := func(student, question string) gradebook.Ruling {
		return gradebook.Ruling{Act: gradebook.Set, Student: student, Question: label(question), Marks: points("0.5")}
	}
	late := gradebook.Ruling{Act: gradebook.Adjust, Student: "007", Marks: points("-1")}
	answer := gradebook.Ruling{Act: gradebook.Answer, Student: "007", Question: label("2"), Text: "B"}
	ignore := gradebook.Ruling{Act: gradebook.Ignore, Entry: 1}
	give := gradebook.Ruling{Act: gradebook.Assign, Entry: 1, Student: "A3"}
	for why, c := range map[string]struct {
		theirs, ours gradebook.Ruling
		refused      bool
	}{
		"the same marks":                {set("007", "2"), set("007", "2"), true},
		"an answer that has been ruled": {set("007", "2"), answer, true},
		"one penalty twice":             {late, late, true},
		"an entry that was set aside":   {ignore, set("007", "1"), true},
		"an entry that was given away":  {give, set("007", "1"), true},
		"an entry that was placed":      {give, ignore, true},
		"setting aside what was marked": {answer, ignore, true},
		"another question":              {set("007", "1"), set("007", "2"), false},
		"another student":               {ignore, set("012", "2"), false},
		"marks and a penalty":           {late, set("007", "2"), false},
	} {
		d := newBook(t, rostered(t))
		seen := must(d.grade("a.csv", answers)).Checkpoint()
		must(d.rule(c.theirs))
		_, err := gradebook.Open(d.dir).RuleOn(t.Context(), exam.Observer{}, &seen, c.ours)
		if _, overtaken := errors.AsType[gradebook.Overtaken](err); overtaken != c.refused || !overtaken && err != nil {
			t.Errorf("%s: %v", why, err)
		}
	}

	d := newBook(t, rostered(t))
	book, seen := gradebook.Open(d.dir), must(d.grade("a.csv", answers)).Checkpoint()
	must(d.grade("b.csv", "Roll No,Q1,Q2\n007,9,C\n"))
	_, err := book.RuleOn(t.Context(), exam.Observer{}, &seen, answer)
	if overtaken, _ := errors.AsType[gradebook.Overtaken](err); !strings.Contains(string(overtaken), "from b.csv") {
		t.Errorf("a ruling on answers that have been replaced gave %v", err)
	}
	must(d.take(gradebook.Intake{Files: file("c.csv", answers), Fresh: true}))
	must(d.rule(late))
	if _, err := book.Undo(t.Context(), exam.Observer{}, &seen, 1); !errors.Is(err, gradebook.ErrOtherBook) {
		t.Errorf("undoing another book's ruling gave %v", err)
	}
}

func TestFindPassesOverWhatIsPutAway(t *testing.T) {
	top := fstest.MapFS{}
	for name := range strings.FieldsSeq(`quiz/exam.json quiz/editions/1/exam.json .trash/old/exam.json a/b/c/d/exam.json
		quiz/results/book.json quiz/results/book/x quiz/results/earlier/1/book.json quiz/results/earlier/1/book/x
		2026/spring/final/exam.json 2026/spring/final/results/book.json 2026/spring/final/results/book/x novel/book.json`) {
		top[name] = &fstest.MapFile{}
	}
	exams, books := gradebook.Find(top)
	want := [][]string{{"2026/spring/final", "quiz"}, {"2026/spring/final/results", "quiz/results"}}
	if diff := cmp.Diff(want, [][]string{exams, books}); diff != "" {
		t.Error(diff)
	}
}
