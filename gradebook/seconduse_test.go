package gradebook_test

import (
	"slices"
	"testing"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/internal/classtest"
	"gametree/internal/examtest"
	"gametree/question/paper"
)

// These are second steps that could undo a first.

const plain = "Roll No,Q1,Q2\n"

func TestEqualRowsStayTheirOwnWhenAColumnIsAdded(t *testing.T) {
	d := newBook(t, onePaper(t))
	must(d.grade("a.csv", plain+"1,5,B\n2,5,B"))
	must(d.rule(gradebook.Ruling{Act: gradebook.Set, Student: "1", Question: label("1"), Marks: points("1")}))
	d.expect("1 graded 2, 2 graded 1", "assumed 2: ruling 1 was made on other")(
		d.grade("a.csv", named+"1,Zoë Rao,5,B\n2,Ben Ng,5,B"))
}

func TestACorrectedRowKeepsThePaperThatWasSat(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", plain+"007,4,A"))
	must(d.rule(gradebook.Ruling{Act: gradebook.Assign, Student: "007", Paper: "P4"}))
	d.expect("007 graded 2"+rest, "assumed 2: it has no paper id, and was marked by paper P4")(
		d.grade("a.csv", plain+"007,4,B"))
	outcome := d.expect("007 review 2"+rest, "which-paper 2: it has no paper id, and the student's earlier")(
		d.grade("b.csv", plain+"007,1,B"))
	d.expect("007 graded 2" + rest)(d.rule(outcome.Doubts[0].Choices[1]))
}

func TestAnAssignedRowStillFillsInASpare(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(2), Spares: 1})
	p.add(2, 0, "1", p.right(2)[0], "2=A", "2=B")
	must(p.scan())
	must(p.grade("boxes.csv", plain+"10,,"+p.right(2)[1][2:]))
	p.expect("1 graded 2, 2 absent", "assumed 2: it gives 1 answer")(
		p.rule(gradebook.Ruling{Act: gradebook.Assign, Entry: 2, Student: "1"}))
}

func TestACorrectionToASheetOutlastsLaterSteps(t *testing.T) {
	t.Parallel()
	p := newPile(t, exam.Plan{Students: classtest.Students(2), Count: 3})
	const head, filled = "Roll No,Q1,Q2,Q3\n", "assumed 2: it gives 1 answer"
	key := func(n int) string { return p.right(0)[n][2:] }
	wrong := map[bool]string{true: "B", false: "A"}[key(1) == "A"]
	p.add(0, 0, "", p.right(0)[0], "2="+wrong, "3=A", "3=B")
	must(p.scan())
	rivals := file("fix.csv", head+"1,,"+key(1)+",\n1,,"+wrong+",")
	p.expect("1 review 2, 2 absent", "unsure-mark", filled, "assumed 3: it was set aside")(
		p.take(gradebook.Intake{Files: rivals, Resubmit: gradebook.KeepFirst}))
	must(p.grade("fix.csv", head+"2,-,-,-"))
	const aside = "assumed 3: it was set aside"
	p.expect("1 graded 3, 2 graded 0", filled, aside, filled)(p.grade("more.csv", head+"1,,,"+key(2)))
	p.add(0, 0, "", p.right(0)[0], "2="+wrong, "3=A", "3=B", "3=C")
	p.expect("1 graded 3, 2 graded 0", filled, aside, filled, "assumed 0: it is the same sheet")(p.scan())
	p.expect(
		"1 graded 3, 2 graded 0",
		filled,
		aside,
		filled,
	)(
		p.rule(gradebook.Ruling{Act: gradebook.Assign, Student: "1"}),
	)
}

func TestIgnoringAReplacedRowKeepsARuling(t *testing.T) {
	d := newBook(t, onePaper(t))
	must(d.grade("a.csv", plain+"1,5,A"))
	must(d.rule(gradebook.Ruling{Act: gradebook.Set, Student: "1", Question: label("1"), Marks: points("1")}))
	must(d.grade("a.csv", plain+"1,5,B"))
	d.expect("1 graded 2", "assumed")(d.rule(gradebook.Ruling{Act: gradebook.Ignore, Entry: 1}))
	must(d.grade("stray.csv", plain+"1,5,?"))
	must(d.rule(gradebook.Ruling{Act: gradebook.Answer, Student: "1", Question: label("2"), Text: "-"}))
	d.expect("1 graded 2", "assumed", "assumed 2: ruling 3 is left aside")(
		d.rule(gradebook.Ruling{Act: gradebook.Ignore, Entry: 3}))
}

func TestARowThatFitsAnotherStudentsPaperIsNotLost(t *testing.T) {
	e := classtest.Made(
		t,
		exam.Plan{Students: classtest.Students(2), Count: 8, Spec: examtest.Spec(t, "kind=root-value form=nat")},
	)
	d, one, two := newBook(t, classtest.Stored(t, e)), &e.Papers[0], &e.Papers[1]
	must(d.grade("a.tsv", table(one, row("1", "", classtest.Keys(two)))))
	outcome := must(d.grade("b.tsv", table(one, row("1", "", classtest.Keys(one)))))
	awarded := must(d.rule(gradebook.Ruling{Act: gradebook.Award, Question: label("1")}))
	if outcome.Count(gradebook.UnderReview) != 2 || awarded.Count(gradebook.UnderReview) != 2 {
		t.Fatalf("%q, and then %q", spell(outcome, nil), spell(awarded, nil))
	}
	settleAll(d, outcome)
	full := e.Papers[0].Total().String()
	d.expect("1 graded " + full + ", 2 graded " + full)(d.take(gradebook.Intake{}))
}

func TestAClassListCorrectsItsStudents(t *testing.T) {
	dir := t.TempDir()
	first := *classtest.HandMade(t, "007", "s2@example.com", "A3").Latest().Exam
	must(exam.Save(t.Context(), exam.Destination{Dir: dir}, &first, exam.Observer{}))
	d := newBook(t, must(exam.Load(dir)))
	must(d.grade("a.csv", plain+"B2,2,B"))
	must(d.grade("b.csv", "Email,Q1,Q2\ns1@example.com,1,B"))
	list := []paper.Student{
		{ID: "007", Name: "Zoë Rao", Email: "zoe@example.com"}, {ID: "B2", Name: "Ben K Ng", Email: "s2@example.com"},
		{ID: "A3", Name: "Ty Das", Email: "ty@example.com"},
	}
	must(exam.Amend(t.Context(), dir, exam.Edit{Students: list}, exam.Observer{}))
	d.exam = must(exam.Load(dir))
	d.expect("007 graded 2, B2 graded 2, A3 absent")(d.take(gradebook.Intake{}))
	list[2] = *first.Papers[2].Student
	if got := d.exam.Latest().Students(); !slices.Equal(got, list) {
		t.Errorf("the roster is %v", got)
	}
}

func TestASpareIsOnePaperAfterAStudentIsAdded(t *testing.T) {
	dir := t.TempDir()
	must(exam.Save(t.Context(), exam.Destination{Dir: dir}, rostered(t).Latest().Exam, exam.Observer{}))
	d := newBook(t, must(exam.Load(dir)))
	must(d.grade("a.csv", head+"007,P4,4,A"))
	must(exam.Amend(t.Context(), dir, exam.Edit{Students: []paper.Student{{ID: "Z"}}}, exam.Observer{}))
	d.exam = must(exam.Load(dir))
	const others = ", A3 absent, Z absent"
	for _, answers := range []string{"7,A", "8,A"} {
		d.expect("007 review -0.33, 012 absent"+others, "which-paper")(d.grade("b.csv", plain+"007,"+answers))
	}
	outcome := must(d.grade("b.csv", plain+"007,4,B"))
	d.expect("007 graded 2, 012 absent" + others)(d.rule(outcome.Doubts[0].Choices[0]))
	d.expect("007 graded 2, 012 review 2"+others, "spare-twice")(
		d.grade("c.csv", head+"012,P4,4,B"))
}

func TestAChangedRowDoesNotEscapeItsRuling(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", plain+"007,2,B\nA3,3,B"))
	must(
		d.rule(
			gradebook.Ruling{Act: gradebook.Assign, Entry: 1, Student: "012"},
			gradebook.Ruling{Act: gradebook.Ignore, Entry: 2},
		),
	)
	outcome := d.expect("007 review 1, 012 graded 2, A3 review 2", "which-student 2: it takes the place", "which")(
		d.grade("a.csv", "Roll No,Name,Q1,Q2\n007,Zoë Rao,2,B\nA3,Cy Das,3,B"))
	d.expect("007 absent, 012 graded 2, A3 absent")(d.rule(outcome.Doubts[0].Choices[0], outcome.Doubts[1].Choices[0]))
}

func TestTheLaterOfSetMarksAndAnAwardCounts(t *testing.T) {
	d, none := newBook(
		t,
		onePaper(t),
	), gradebook.Ruling{
		Act:      gradebook.Set,
		Student:  "1",
		Question: label("1"),
		Marks:    points("0"),
	}
	must(d.grade("a.csv", plain+"1,5,B"))
	must(d.rule(none))
	d.expect("1 graded 2")(d.rule(gradebook.Ruling{Act: gradebook.Award, Question: label("1")}))
	d.expect("1 graded 1")(d.rule(none))
}

func TestAnswersAreTypedInForThePaperThatWasSat(t *testing.T) {
	d := newBook(t, rostered(t))
	outcome := must(d.grade("a.csv", plain+"012,2,B"))
	papers := outcome.Possible(outcome.Results[0])
	if len(papers) != 2 || papers[0].ID != "P1" || papers[1].ID != "P4" {
		t.Errorf("007 could have sat %v", papers)
	}
	d.expect("007 graded 1, 012 graded 2, A3 absent", "assumed 0: they were absent")(
		d.rule(gradebook.Ruling{Act: gradebook.Answer, Student: "007", Question: label("1"), Text: "4", Paper: "P4"}))
	d.expect("refused: student 007 has the spare paper P4")(
		d.rule(gradebook.Ruling{Act: gradebook.Answer, Student: "A3", Question: label("1"), Text: "4", Paper: "P4"}))
}

func TestReviewCitesOnlyFilesThatStand(t *testing.T) {
	const head, unclear = "Roll No,Q1,Q2\n", "007,1,see over\n"
	d := newBook(t, rostered(t))
	cites := func(want string) func(*gradebook.Outcome, error) {
		return func(outcome *gradebook.Outcome, err error) {
			t.Helper()
			if got := must(outcome, err).Doubts[0].Entry.String(); got != want {
				t.Errorf("the doubt cites %s, and not %s", got, want)
			}
		}
	}
	remove := func(upload int) gradebook.Ruling { return gradebook.Ruling{Act: gradebook.Remove, Upload: upload} }
	must(d.grade("a.csv", head+unclear))
	cites("copy/a.csv, row 3")(d.grade("copy/a.csv", head+"012,2,B\n"+unclear))
	cites("a.csv, row 2")(d.rule(remove(2)))
	cites("a.csv, row 2")(d.grade("b.csv", head+"012,2,B\nA3,3,B\n"+unclear))
	cites("b.csv, row 4")(d.rule(remove(1)))
	cites("a.csv, row 2")(d.undo(2))
}

func TestMarksForAnAbsentStudentSayThatTheyWereAbsent(t *testing.T) {
	d := newBook(t, rostered(t))
	must(d.grade("a.csv", plain+"012,2,B"))
	const note = "assumed 0: they were absent, with no answers in the book, and are now marked because of ruling 1"
	outcome := d.expect("007 graded 0.5, 012 graded 2, A3 absent", note)(
		d.rule(gradebook.Ruling{Act: gradebook.Set, Student: "007", Question: label("1"), Marks: points("0.5")}))
	if !outcome.Touched(outcome.Doubts[0]) {
		t.Error("the note is not shown with the ruling")
	}
	d.expect("007 absent, 012 graded 2, A3 absent")(d.undo(1))
}
