package exam_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gametree/exam"
	"gametree/internal/examtest"
	"gametree/question"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// handMade has papers P1 to P4, the first of them for the students with these
// ids. On paper n the answers are n and then B; the second question is an mcq.
func handMade(t testing.TB, ids ...string) *exam.Exam {
	t.Helper()
	e := &question.Exam{Heading: question.Heading{Title: "Final Score (2)"}}
	options := []string{"L5", "L4, L5", "L3, L4, L5", "none"}
	for n := 1; n <= 4; n++ {
		value := examtest.Record{Kind: "root-value", Form: "nat", Tree: fmt.Sprintf("[[%d,9],[-5,7]]", n), Key: fmt.Sprint(n)}
		pruned := examtest.Record{Kind: "pruned-leaves", Form: "mcq", Tree: "[[3,5],[2,8,1]]", Options: options, Key: "B"}
		paper := question.Paper{ID: question.PaperID(fmt.Sprint("P", n))}
		paper.Questions = []question.Question{question.Join(*value.Question(t)), question.Join(*pruned.Question(t))}
		if n <= len(ids) {
			name := []string{"Zoë Rao", "Ben Ng", "Cy Das"}[n-1]
			paper.Student = &question.Student{ID: ids[n-1], Name: name, Email: fmt.Sprintf("s%d@example.com", n)}
		}
		e.Papers = append(e.Papers, paper)
	}
	return stored(t, e)
}

// rostered is handMade for three students, and so with a spare.
func rostered(t testing.TB) *exam.Exam { return handMade(t, "007", "012", "A3") }

// onePaper is an exam whose only paper has the answers 1 and B.
func onePaper(t testing.TB) *exam.Exam {
	e := *handMade(t).Latest().Exam
	e.Papers = e.Papers[:1]
	return stored(t, &e)
}

// stored returns a record as it is after being written and read.
func stored(t testing.TB, e *question.Exam) *exam.Exam {
	t.Helper()
	file := must(os.Create(filepath.Join(t.TempDir(), exam.RecordFile)))
	if err := e.WriteJSON(file); err != nil || file.Close() != nil {
		t.Fatal(err)
	}
	return must(exam.Load(file.Name()))
}

// desk is a mark book under test. Each step opens it anew, as a command does.
type desk struct {
	testing.TB
	exam *exam.Exam
	dir  string
}

func newDesk(t testing.TB, e *exam.Exam) *desk {
	return &desk{t, e, filepath.Join(t.TempDir(), "results")}
}

func (d *desk) take(in exam.Intake) (*exam.Outcome, error) {
	in.Exam = d.exam
	return exam.OpenBook(d.dir).Grade(d.Context(), in, exam.Observer{})
}

func file(name, data string) []exam.File { return []exam.File{{Name: name, Data: []byte(data)}} }

func (d *desk) grade(name, data string) (*exam.Outcome, error) {
	return d.take(exam.Intake{Files: file(name, data)})
}

func (d *desk) rule(rulings ...exam.Ruling) (*exam.Outcome, error) {
	return exam.OpenBook(d.dir).Rule(d.Context(), exam.Observer{}, rulings...)
}

func (d *desk) undo(numbers ...int) (*exam.Outcome, error) {
	return exam.OpenBook(d.dir).Undo(d.Context(), exam.Observer{}, numbers...)
}

func (d *desk) read(name string) string { return string(must(os.ReadFile(filepath.Join(d.dir, name)))) }

// expect returns a check that an outcome is spelled as the lines are, each of which but the first may be cut short.
func (d *desk) expect(lines ...string) func(*exam.Outcome, error) *exam.Outcome {
	return func(outcome *exam.Outcome, err error) *exam.Outcome {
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
func spell(outcome *exam.Outcome, err error) []string {
	if err != nil {
		return []string{"refused: " + strings.TrimPrefix(err.Error(), "a.csv: ")}
	}
	var results []string
	for _, s := range outcome.Standings {
		result := s.Student.ID + " " + s.State.String()
		if s.Report != nil {
			result += " " + s.Report.Score.String()
		}
		results = append(results, result)
	}
	lines := []string{strings.Join(results, ", ")}
	for _, f := range outcome.Flags {
		lines = append(lines, fmt.Sprintf("%s %d: %s", f.Reason, f.Entry.Row, f.Text))
	}
	return lines
}

func label(text string) question.Label { return must(question.ParseLabel(text)) }

func points(text string) *exam.Points { return new(must(exam.ParsePoints(text))) }

// students returns a roster with the ids 1, 2, 3…
func students(count int) []question.Student {
	all := make([]question.Student, count)
	for i := range all {
		all[i] = question.Student{ID: fmt.Sprint(i + 1), Email: fmt.Sprintf("s%d@example.com", i+1)}
	}
	return all
}

// keysOf returns a paper's keys, as a student would type them.
func keysOf(paper *question.Paper) []string {
	var keys []string
	for _, part := range paper.Parts() {
		keys = append(keys, part.Key[0].String())
	}
	return keys
}

// table spells rows of an id, a paper and answers as a file for a paper like the given one.
func table(like *question.Paper, rows ...[]string) string {
	text := "Roll No\tPaper"
	for _, label := range like.Labels() {
		text += "\tQ" + label.String()
	}
	for _, row := range rows {
		text += "\n" + strings.Join(row, "\t")
	}
	return text
}

func row(id string, paper question.PaperID, answers []string) []string {
	return append([]string{id, string(paper)}, answers...)
}
