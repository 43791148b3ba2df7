package gradebook_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/internal/classtest"
	"gametree/question"
	"gametree/question/paper"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rostered is classtest.HandMade for three students, and so with a spare.
func rostered(t testing.TB) *exam.Exam { return classtest.HandMade(t, "007", "012", "A3") }

// onePaper is an exam whose only paper has the answers 1 and B.
func onePaper(t testing.TB) *exam.Exam {
	e := *classtest.HandMade(t).Latest().Exam
	e.Papers = e.Papers[:1]
	return classtest.Stored(t, &e)
}

// testBook is a mark book under test. Each step opens it anew, as a command does.
type testBook struct {
	testing.TB
	exam *exam.Exam
	dir  string
}

func newBook(t testing.TB, e *exam.Exam) *testBook {
	return &testBook{t, e, filepath.Join(t.TempDir(), "results")}
}

func (d *testBook) take(in gradebook.Intake) (*gradebook.Outcome, error) {
	in.Exam = d.exam
	return gradebook.Open(d.dir).Grade(d.Context(), in, exam.Observer{})
}

func file(name, data string) []gradebook.File {
	return []gradebook.File{{Name: name, Data: []byte(data)}}
}

func (d *testBook) grade(name, data string) (*gradebook.Outcome, error) {
	return d.take(gradebook.Intake{Files: file(name, data)})
}

func (d *testBook) rule(rulings ...gradebook.Ruling) (*gradebook.Outcome, error) {
	return gradebook.Open(d.dir).Rule(d.Context(), exam.Observer{}, rulings...)
}

func (d *testBook) undo(numbers ...int) (*gradebook.Outcome, error) {
	return gradebook.Open(d.dir).Undo(d.Context(), exam.Observer{}, nil, numbers...)
}

func (d *testBook) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(d.dir, name))))
}

// expect returns a check that an outcome is spelled as the lines are, each of which but the first may be cut short.
func (d *testBook) expect(lines ...string) func(*gradebook.Outcome, error) *gradebook.Outcome {
	return func(outcome *gradebook.Outcome, err error) *gradebook.Outcome {
		d.Helper()
		got := spell(outcome, err)
		same := len(got) == len(lines) && (got[0] == lines[0] || err != nil)
		for i := 0; same && i < len(got); i++ {
			same = strings.HasPrefix(got[i], lines[i])
		}
		if !same {
			d.Errorf("\n got %s\nwant %s", strings.Join(got, "\n     "), strings.Join(lines, "\n     "))
		}
		return outcome
	}
}

// spell gives a line with each student's result, and then one for each flag.
func spell(outcome *gradebook.Outcome, err error) []string {
	if err != nil {
		return []string{"refused: " + strings.TrimPrefix(err.Error(), "a.csv: ")}
	}
	var results []string
	for _, s := range outcome.Results {
		result := s.Student.ID + " " + string(s.Status)
		if s.Report != nil {
			result += " " + s.Report.Score.String()
		}
		results = append(results, result)
	}
	lines := []string{strings.Join(results, ", ")}
	for _, f := range outcome.Doubts {
		lines = append(lines, fmt.Sprintf("%s %d: %s", f.Reason, cmp.Or(f.Entry, &gradebook.Entry{}).Line, f.Text))
	}
	return lines
}

func label(text string) question.Label { return must(question.ParseLabel(text)) }

func points(text string) *gradebook.Points { return new(must(gradebook.ParsePoints(text))) }

// table spells rows of an id, a paper and answers as a file for a paper like the given one.
func table(like *paper.Paper, rows ...[]string) string {
	text := "Roll No\tPaper"
	for _, label := range like.Labels() {
		text += "\tQ" + label.String()
	}
	for _, row := range rows {
		text += "\n" + strings.Join(row, "\t")
	}
	return text
}

func row(id string, paper paper.ID, answers []string) []string {
	return append([]string{id, string(paper)}, answers...)
}
