package gradebook_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/internal/classtest"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/solver"
)

func TestNoStepLosesAnEarlierOne(t *testing.T) {
	d := newBook(t, rostered(t))
	const first = head + "007,,1,B\n012,,9,C\nA3,,,"
	d.expect("007 graded 2, 012 graded -0.33, A3 absent")(d.grade("a.csv", first))
	award := exam.Terms{Award: []question.Label{label("1")}}
	d.expect("007 graded 2, 012 graded 0.67, A3 absent")(d.take(gradebook.Intake{Terms: award}))
	d.expect("007 graded 2, 012 graded 0.67, A3 graded 1")(d.grade("late.csv", head+"A3,,8,-\n007,,,"))
	d.expect("007 graded 2, 012 graded 2, A3 graded 1")(d.grade("appeal.csv", head+"012,,9,B"))

	// The first file again changes nothing, and neither does the award.
	book := d.read(gradebook.BookFile)
	again := must(d.take(gradebook.Intake{Files: file("a.csv", first), Terms: award}))
	if taken := again.Receipts[0]; d.read(gradebook.BookFile) != book || len(again.Changes) > 0 || taken.Seen != 2 ||
		len(taken.PassedOver) != 1 || taken.PassedOver[0].Line != 3 {
		t.Errorf("%+v, %+v", taken, again.Changes)
	}
	back := gradebook.Ruling{Act: gradebook.Assign, Entry: again.Receipts[0].PassedOver[0].Number}
	d.expect("007 graded 2, 012 graded 0.67, A3 graded 1")(d.rule(back))
	d.expect("007 graded 2, 012 graded 2, A3 graded 1")(d.grade("b.csv", head+"012,,2,B"))
}

func TestNewAnswersAreListedEvenAtTheSameScore(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", head+"007,,5,B"))
	changes := must(d.grade("a.csv", head+"007,,6,B")).Changes
	if len(changes) != 1 || !changes[0].Replaced ||
		!strings.Contains(changes[0].Text, ": 1 → 1, as entry") ||
		!strings.Contains(changes[0].Text, "the place of entry 1 ") {
		t.Errorf("%+v", changes)
	}
}

func TestARulingOnAnAnswerIsNotCarriedToAnotherQuestion(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", head+"007,,?!,B"))
	must(d.rule(gradebook.Ruling{Act: gradebook.Answer, Student: "007", Question: label("1"), Text: "1"}))
	d.expect("007 graded 2"+rest, "assumed 2: ruling 1 is left aside")(d.grade("resit.csv", head+"007,P4,4,B"))
}

func TestARowInDoubtIsNotLostToALaterOne(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", named+"012,Zoë,1,B"))
	d.expect("007 review, 012 review 2, A3 absent", "may-be-theirs", "which-student")(
		d.grade("b.csv", named+"012,Ben Ng,2,B"))
	d.expect(
		"007 graded 2, 012 graded 2, A3 absent",
	)(
		d.rule(gradebook.Ruling{Act: gradebook.Assign, Entry: 1, Student: "007"}),
	)
}

func TestDeletingARivalRowSettlesIt(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", head+"007,,1,B\n007,,5,B"))
	d.expect("007 graded 1" + rest)(d.grade("a.csv", head+"007,,5,B"))
}

func TestRulings(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", head+"007,,5,C"))
	q1, q2 := label("1"), label("2")
	set := gradebook.Ruling{Act: gradebook.Set, Student: "007", Question: q1, Marks: points("0.5")}
	d.expect("007 graded 0.17" + rest)(d.rule(set))
	d.expect("007 graded 1.5" + rest)(
		d.rule(gradebook.Ruling{Act: gradebook.Answer, Student: "s1@example.com", Question: q2, Text: "b"}))
	d.expect(
		"007 graded 1.25" + rest,
	)(
		d.rule(gradebook.Ruling{Act: gradebook.Adjust, Student: "007", Marks: points("-0.25")}),
	)
	d.expect("007 graded 1.75" + rest)(d.rule(gradebook.Ruling{Act: gradebook.Award, Question: q1})) // the later word
	const stands = "assumed 2: ruling 2 was made on other answers"
	d.expect("007 graded 1.75"+rest, "assumed 2: ruling 1", stands)(d.grade("b.csv", head+"007,,1,A"))
	d.expect("007 graded 1.75"+rest, stands)(d.undo(1))
	d.expect("007 graded 1.75, 012 graded 2, A3 absent", "assumed 0: they were absent", stands)(
		d.rule(gradebook.Ruling{Act: gradebook.Answer, Student: "012", Question: q2, Text: "B"}))

	book := d.read(gradebook.BookFile)
	for want, r := range map[string]gradebook.Ruling{
		"question 1 cannot be both awarded and dropped, and ruling 4": {Act: gradebook.Drop, Question: q1},
		"there is no question 3":              {Act: gradebook.Award, Question: label("3")},
		"there is no question 2a":             {Act: gradebook.Answer, Student: "007", Question: label("2a")},
		`there is no student "7" in the book`: {Act: gradebook.Adjust, Student: "7", Marks: points("1")},
		`there is no student "rao" in the book; give the id, such as 007 (Zoë Rao)`: {Act: gradebook.Adjust, Student: "rao"},

		"student A3 is absent":            {Act: gradebook.Adjust, Student: "A3", Marks: points("1")},
		"question 1 carries 1 mark":       {Act: gradebook.Set, Student: "007", Question: q1, Marks: points("10")},
		`question 2, "E"`:                 {Act: gradebook.Answer, Student: "007", Question: q2, Text: "E"},
		"there is no entry 9":             {Act: gradebook.Ignore, Entry: 9},
		`there is no student "99" on the`: {Act: gradebook.Assign, Entry: 1, Student: "99"},
	} {
		d.expect("refused: " + want)(d.rule(set, r))
	}
	d.expect("refused: ruling 1 has already been undone")(d.undo(2, 1))
	if d.read(gradebook.BookFile) != book {
		t.Error("a refused ruling changed the book")
	}
}

func TestARulingRedrawsOnlyWhatItChanges(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", head+"007,,1,B\n012,,2,C\nA3,,3,B"))
	redrawn := func(r gradebook.Ruling) (ids []string) {
		stat := func(id string) os.FileInfo { return must(os.Stat(filepath.Join(d.dir, "feedback", id+".pdf"))) }
		before := []os.FileInfo{stat("007"), stat("012"), stat("A3")}
		must(d.rule(r))
		for i, id := range []string{"007", "012", "A3"} {
			if !os.SameFile(before[i], stat(id)) {
				ids = append(ids, id)
			}
		}
		return ids
	}
	one := redrawn(gradebook.Ruling{Act: gradebook.Adjust, Student: "012", Marks: points("1")})
	all := redrawn(gradebook.Ruling{Act: gradebook.Drop, Question: label("1")})
	if !slices.Equal(one, []string{"012"}) || len(all) != 3 {
		t.Error(one, all)
	}
}

func TestAFreshBookKeepsTheOld(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", head+"007,,1,B"))
	d.exam = onePaperOfItsOwn(t)
	d.expect("refused: " + d.dir + " holds the marking of the exam with paper P1")(
		d.grade("b.csv", "Roll No,Q1,Q2\n5,4,B"))
	d.expect("5 graded 2")(d.take(gradebook.Intake{Files: file("b.csv", "Roll No,Q1,Q2\n5,4,B"), Fresh: true}))
	d.dir = filepath.Join(d.dir, "earlier-1")
	d.expect("007 graded 3"+rest, "assumed 2: the total, with its adjustment, is above full marks")(
		d.rule(gradebook.Ruling{Act: gradebook.Adjust, Student: "007", Marks: points("1")}))
}

func onePaperOfItsOwn(t *testing.T) *exam.Exam {
	e := *classtest.HandMade(t).Latest().Exam
	e.Papers = e.Papers[3:]
	return classtest.Stored(t, &e)
}

func TestADamagedBookIsRefusedAndLeftAlone(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", head+"007,,1,B"))
	must(d.rule(gradebook.Ruling{Act: gradebook.Ignore, Entry: 1}))
	book, path := d.read(gradebook.BookFile), filepath.Join(d.dir, gradebook.BookFile)
	for _, c := range [][3]string{
		{`"format":3`, `"format":4`, "it is of format 4"},
		{`"digest":"`, `"digest":"../`, "it is damaged: it names no exam"},
		{`"entries":[1]`, `"entries":[2]`, "it is damaged: upload 1"},
		{`"number":1,"file":"a.csv","row"`, `"number":7,"file":"a.csv","row"`, "it is damaged: entry 1"},
		{`"act":"ignore"`, `"act":"pardon"`, "it is damaged: ruling 1"},
		{`]}` + "\n", "", "it is damaged"},
	} {
		damaged := strings.Replace(book, c[0], c[1], 1)
		if err := os.WriteFile(path, []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		d.expect(fmt.Sprintf("refused: %s: %s", path, c[2]))(d.grade("a.csv", head+"012,,2,B"))
		if d.read(gradebook.BookFile) != damaged {
			t.Errorf("with %s the book was rewritten", c[1])
		}
	}
}

func TestPartsAreMarkedAndRuledOneByOne(t *testing.T) {
	// By hand: the root is worth 3, and L4 and L5 are pruned.
	plan := exam.Plan{
		Trees: classtest.OwnTrees(t, "[[3,5],[2,8,1]]"),
		Spec:  examtest.Spec(t, "parts=root-value,pruned-leaves"),
	}
	d := newBook(t, classtest.Stored(t, classtest.Made(t, plan)))
	if scheme := d.exam.Latest().Scheme; scheme != question.Method {
		t.Errorf("the scheme is %s", scheme)
	}
	d.expect("1 graded 2, 2 graded 0.5")(d.grade("a.csv", "Roll No,Q1a,Q1b\n1,3,L4 L5\n2,8,L4"))
	d.expect("refused: question 1 has parts: name one, such as 1a")(
		d.rule(gradebook.Ruling{Act: gradebook.Set, Student: "2", Question: label("1"), Marks: points("1")}))
	d.expect("1 graded 2, 2 graded 1.5")(d.rule(gradebook.Ruling{Act: gradebook.Award, Question: label("1a")}))
	d.expect("refused: question 1 cannot be both")(d.rule(gradebook.Ruling{Act: gradebook.Drop, Question: label("1")}))
	must(d.rule(gradebook.Ruling{Act: gradebook.Drop, Question: label("1b")}))
	if grades := d.read(gradebook.GradesFile); !strings.Contains(grades, "paper,Q1a,Q1b\n") ||
		!strings.Contains(grades, "2,,graded,1,1,") {
		t.Error(grades)
	}
}

func TestTheClassReportCountsOnlyWhatAPaperShows(t *testing.T) {
	spec := examtest.Spec(t, "kind=pruned-leaves form=written difficulty=medium")
	e := classtest.Stored(t, classtest.Made(t, exam.Plan{Count: 8, Spec: spec}))
	paper := &e.Latest().Papers[0]
	habit, once := classtest.Keys(paper), classtest.Keys(paper)
	for i, part := range paper.Parts() {
		habit[i] = part.Solve(solver.TriggerCounted)[0].String()
	}
	once[0] = "none" // which is what no pruning gives, but the other seven are right
	class := must(newBook(t, e).grade("a.tsv", table(paper, row("1", "", habit), row("2", "", once))))
	causes := slices.DeleteFunc(class.Statistics().Causes, func(c gradebook.CauseFigures) bool {
		return c.Mistake == solver.SingleSlip
	})
	if len(causes) != 1 || causes[0].Mistake != solver.TriggerCounted || causes[0].Students != 1 {
		t.Errorf("%+v", causes)
	}
}
