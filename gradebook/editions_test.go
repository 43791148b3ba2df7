package gradebook_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/exam"
	"gametree/generator"
	"gametree/gradebook"
	"gametree/internal/classtest"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
)

func TestAShuffledExamIsRuledAndSummedByQuestion(t *testing.T) {
	e := classtest.Stored(
		t,
		classtest.Made(t, exam.Plan{Students: classtest.Students(6), Sets: 3, Shuffle: true, Count: 5}),
	)
	var rows [][]string
	for i, p := range e.Latest().Papers {
		answers := classtest.Keys(&p)
		// Everyone skips the first paper's question 1, and set B its question 2.
		for n := range answers {
			number := p.Unshuffled(question.Label{Number: n + 1}).Number
			if number == 1 || number == 2 && p.Set == "B" {
				answers[n] = "-"
			}
		}
		rows = append(rows, row(fmt.Sprint(i+1), paper.ID([]string{"", "set b", "C"}[i%3]), answers))
	}
	d := newBook(t, e)
	files := file("a.tsv", table(&e.Latest().Papers[0], rows...))
	outcome := must(d.take(gradebook.Intake{Files: files, Terms: exam.Terms{Award: []question.Label{label("1")}}}))
	for _, s := range outcome.Results {
		if full := s.Report.Score.String() == s.Report.Max.String(); s.Status != gradebook.Graded || full == (s.Set == "B") {
			t.Errorf("set %s: %q", s.Set, spell(outcome, nil))
		}
	}
	var got []string
	for _, g := range outcome.Statistics().Groups {
		q := g.Questions
		got = append(got, fmt.Sprint(g.Name, " ", g.Students, q[0].Facility, q[1].Facility, q[2].Facility))
	}
	if want := []string{"Set A 2 0 1 1", "Set B 2 0 0 1", "Set C 2 0 1 1"}; !slices.Equal(got, want) {
		t.Error(got)
	}
}

// folder is an exam's folder, with a book beside it.
type folder struct {
	*testBook
	examDir string
	plan    exam.Plan
}

// newFolder makes an exam of root values, which carry one mark each, for so many students.
func newFolder(t *testing.T, students, questions int) *folder {
	f := &folder{testBook: newBook(t, nil), examDir: filepath.Join(t.TempDir(), "exam")}
	f.plan = exam.Plan{Students: classtest.Students(students), Count: questions}
	f.plan.Spec = examtest.Spec(t, "kind=root-value form=nat difficulty=easy")
	f.generate("Quiz 1")
	return f
}

func (f *folder) generate(title string) {
	f.plan.Heading.Title, f.plan.Seed = title, generator.Seed(title)
	must(exam.Create(f.Context(), exam.Destination{Dir: f.examDir, Replace: true}, f.plan, exam.Observer{}))
	f.exam = must(exam.Load(f.examDir))
}

func (f *folder) edit(edit exam.Edit) {
	must(exam.Amend(f.Context(), f.examDir, edit, exam.Observer{}))
	f.exam = must(exam.Load(f.examDir))
}

// paper returns the paper of student n in an edition.
func (f *folder) paper(edition, n int) *paper.Paper {
	papers := f.exam.Editions[edition-1].Papers
	return &papers[min(n, len(papers))-1]
}

// right returns a row with no paper id, in which student n has every answer right for an edition.
func (f *folder) right(edition, n int) []string {
	return row(fmt.Sprint(n), "", classtest.Keys(f.paper(edition, n)))
}

func (f *folder) give(name string, edition int, rows ...[]string) (*gradebook.Outcome, error) {
	return f.take(gradebook.Intake{Files: file(name, table(f.paper(max(1, edition), 1), rows...)), Edition: edition})
}

// asked returns the choices of a refusal that asks for the edition.
func asked(t *testing.T, err error) (choices []string) {
	t.Helper()
	needed, ok := errors.AsType[*gradebook.EditionNeeded](err)
	if !ok {
		t.Fatalf("no edition was asked for: %v", err)
	}
	for _, choice := range needed.Choices {
		choices = append(choices, choice.About)
	}
	return choices
}

func TestRowsWithNoPaperIDAreNeverMarkedByAGuessedEdition(t *testing.T) {
	f := newFolder(t, 3, 4)
	f.edit(exam.Edit{Replace: []int{2}})
	other := 0 // how many of the two students' new keys happen to be the old
	for n := 1; n <= 2; n++ {
		if f.right(1, n)[3] == f.right(2, n)[3] {
			other++
		}
	}
	_, err := f.give("a.tsv", 0, f.right(1, 1), f.right(1, 2))
	want := []string{
		`edition 1, "Quiz 1": 8 of 8 answers would be right`,
		fmt.Sprintf(`edition 2, "Quiz 1": %d of 8 answers would be right`, 6+other),
	}
	if diff := cmp.Diff(want, asked(t, err)); diff != "" {
		t.Error(diff)
	}
	f.expect("1 graded 4, 2 graded 4, 3 absent")(f.give("a.tsv", 1, f.right(1, 1), f.right(1, 2)))

	// A corrected row keeps its edition. Only the latecomer is asked about, however often the command is given.
	slip := slices.Replace(f.right(1, 2), 5, 6, "777")
	f.expect("1 graded 4, 2 graded 3, 3 absent", "assumed 3: it has no paper id, and was marked by paper")(
		f.give("a.tsv", 0, f.right(1, 1), slip))
	_, err = f.give("a.tsv", 0, f.right(1, 1), f.right(1, 2), f.right(2, 3))
	asked(t, err)
	for range 2 {
		f.expect("1 graded 4, 2 graded 4, 3 graded 4")(f.give("a.tsv", 2, f.right(1, 1), f.right(1, 2), f.right(2, 3)))
	}
}

func TestTheSameFileWithAnotherEditionCorrectsItsRows(t *testing.T) {
	f := newFolder(t, 1, 2)
	f.edit(exam.Edit{Replace: []int{2}, Marks: 3 * question.OneMark})
	answers := slices.Replace(f.right(1, 1), 3, 4, "777")
	must(f.give("a.tsv", 2, answers))
	changes := must(f.give("a.tsv", 1, answers)).Changes
	if len(changes) != 1 || changes[0].String() != "1: 1 of 4 → 1 of 2" {
		t.Errorf("%+v", changes)
	}
}

func TestAddingStudentsRaisesNoQuestionAndSettlesTheirRows(t *testing.T) {
	f := newFolder(t, 2, 2)
	f.expect(
		"1 graded 2, 2 absent, 3 review",
		"no-student",
	)(
		f.give("a.tsv", 0, f.right(1, 1), row("3", "", []string{"-", "-"})),
	)
	f.edit(exam.Edit{Students: classtest.Students(3)})
	f.expect("1 graded 2, 2 graded 2, 3 graded 0")(f.give("b.tsv", 0, f.right(1, 2)))
}

func TestABookIsForOneExam(t *testing.T) {
	f := newFolder(t, 2, 3)
	must(f.give("a.tsv", 0, f.right(1, 1)))
	must(f.rule(gradebook.Ruling{Act: gradebook.Award, Question: label("1")}))
	f.generate("Quiz 2")
	book := f.read(gradebook.BookFile)
	_, err := f.give("b.tsv", 0, f.right(2, 2))
	if choices := asked(t, err); len(choices) != 1 || !strings.HasPrefix(choices[0], `edition 1, "Quiz 1"`) {
		t.Error(choices)
	}
	const another = "holds the marking of the exam with paper"
	f.expect("refused: " + f.dir + " " + another)(f.give("b.tsv", 2, f.right(2, 2)))
	f.expect("refused: b.tsv: " + f.dir + " " + another)(
		f.give("b.tsv", 0, row("2", f.paper(2, 2).ID, classtest.Keys(f.paper(2, 2)))))
	if f.read(gradebook.BookFile) != book {
		t.Error("a refusal changed the book")
	}
	outcome := f.expect("1 graded 3, 2 graded 3")(f.give("late.tsv", 1, f.right(1, 2)))
	if outcome.Edition.Title != "Quiz 1" {
		t.Errorf("the book is headed %s", outcome.Edition.Title)
	}

	// A new book asks once.
	f.dir = filepath.Join(t.TempDir(), "second")
	_, err = f.give("b.tsv", 0, f.right(2, 2))
	if choices := asked(t, err); len(choices) != 2 {
		t.Error(choices)
	}
	f.expect("1 absent, 2 graded 3")(f.give("b.tsv", 2, f.right(2, 2)))
	f.expect("1 graded 3, 2 graded 3")(f.give("c.tsv", 0, f.right(2, 1)))
}

func TestAnAwardOrADropDoesNotHoldForAReplacement(t *testing.T) {
	f := newFolder(t, 2, 3)
	wrong := func(n int) []string { return row(fmt.Sprint(n), "", []string{"777", "777", "777"}) }
	must(f.give("a.tsv", 0, wrong(1)))
	terms := exam.Terms{Award: []question.Label{label("2")}, Drop: []question.Label{label("3")}}
	must(f.take(gradebook.Intake{Terms: terms}))
	f.edit(exam.Edit{Replace: []int{2, 3}})
	outcome := f.expect("1 graded 1, 2 graded 0")(f.give("late.tsv", 2, wrong(2)))
	if first, late := outcome.Results[0].Report.Max, outcome.Results[1].Report.Max; first != 200 || late != 300 {
		t.Errorf("the full marks are %s and %s", first, late)
	}
	f.expect("refused: students sat one question 2 in edition 1, and another in edition 2")(
		f.take(gradebook.Intake{Terms: terms}))
	f.expect("1 graded 1, 2 graded 1")(f.take(gradebook.Intake{Terms: terms, Edition: 2}))
}

func TestAColleaguesCopyRenumbersNothing(t *testing.T) {
	f := newFolder(t, 2, 2)
	theirs := filepath.Join(t.TempDir(), "copy")
	if err := os.CopyFS(theirs, os.DirFS(f.examDir)); err != nil {
		t.Fatal(err)
	}
	f.edit(exam.Edit{Replace: []int{1}})
	must(f.give("a.tsv", 2, f.right(2, 1)))
	f.examDir = theirs
	f.edit(exam.Edit{Replace: []int{2}})
	outcome := f.expect("1 graded 2, 2 graded 2")(f.give("b.tsv", 2, f.right(2, 2)))
	if ours, theirs := outcome.Results[0].Edition.Number, outcome.Results[1].Edition.Number; ours != 2 || theirs != 3 {
		t.Errorf("the editions are %d and %d", ours, theirs)
	}
}

func TestTotalsOfOtherEditionsAreScaled(t *testing.T) {
	f := newFolder(t, 0, 3)
	f.edit(exam.Edit{Replace: []int{3}, Marks: 4 * question.OneMark})
	one, two := f.paper(1, 1), f.paper(2, 1)
	resit := row("3", two.ID, append([]string{"-"}, classtest.Keys(two)[1:]...))
	outcome := f.expect("1 graded 3, 2 graded 3, 3 graded 5")(
		f.give("a.tsv", 0, row("1", one.ID, classtest.Keys(one)), row("2", one.ID, classtest.Keys(one)), resit))
	s := outcome.Statistics()
	scaled := s.Marked == 3 && [...]gradebook.Figure{s.Lowest, s.Median, s.Highest} == [...]gradebook.Figure{2.5, 3, 3}
	if !scaled || !s.ByEdition || outcome.Edition.Number != 1 || len(s.Groups) != 2 {
		t.Errorf("%+v", s)
	}
	if canvas := f.read(gradebook.CanvasFile); !strings.HasSuffix(canvas, ",3\n3,,3,,,2.5\n") {
		t.Errorf("5 of 6 is not 2.5 of 3 in\n%s", canvas)
	}
}
