// Package classtest makes exams and classes for the tests of packages exam and gradebook.
package classtest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"gametree/exam"
	"gametree/generator"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
	"gametree/tree/notation"
)

// Made returns the exam of a plan, with a fixed seed if it has none.
func Made(t testing.TB, plan exam.Plan) *paper.Exam {
	t.Helper()
	if plan.Seed == "" {
		plan.Seed = "test"
	}
	e, err := exam.Make(t.Context(), plan, exam.Observer{})
	check(t, err)
	return e
}

// Stored writes an exam to a temporary exam.json, and returns what exam.Load reads back.
func Stored(t testing.TB, record *paper.Exam) *exam.Exam {
	t.Helper()
	var data bytes.Buffer
	path := filepath.Join(t.TempDir(), exam.RecordFile)
	check(t, record.WriteJSON(&data))
	check(t, os.WriteFile(path, data.Bytes(), 0o600))
	e, err := exam.Load(path)
	check(t, err)
	return e
}

// OwnTrees returns the trees in a text that has one on each line.
func OwnTrees(t testing.TB, text string) *generator.OwnTrees {
	t.Helper()
	sources, err := notation.Split(text)
	check(t, err)
	return &generator.OwnTrees{Sources: sources}
}

// Students returns a roster with the ids 1, 2, 3…
func Students(count int) []paper.Student {
	all := make([]paper.Student, count)
	for i := range all {
		all[i] = paper.Student{ID: fmt.Sprint(i + 1), Email: fmt.Sprintf("s%d@example.com", i+1)}
	}
	return all
}

// Keys returns a paper's keys, as a student would type them.
func Keys(paper *paper.Paper) []string {
	var keys []string
	for _, part := range paper.Parts() {
		keys = append(keys, part.Key[0].String())
	}
	return keys
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// HandMade returns an exam of papers P1 to P4, the first of which go to the students with the ids, at most three. Each
// has two questions: on paper n the first key is the number n, and the second, of an mcq, is B.
func HandMade(t testing.TB, ids ...string) *exam.Exam {
	t.Helper()
	e := &paper.Exam{Heading: paper.Heading{Title: "Final Score (2)"}}
	options := []string{"L5", "L4, L5", "L3, L4, L5", "none"}
	for n := 1; n <= 4; n++ {
		value := examtest.Record{Kind: "root-value", Form: "nat", Tree: fmt.Sprintf("[[%d,9],[-5,7]]", n), Key: fmt.Sprint(n)}
		pruned := examtest.Record{Kind: "pruned-leaves", Form: "mcq", Tree: "[[3,5],[2,8,1]]", Options: options, Key: "B"}
		p := paper.Paper{ID: paper.ID(fmt.Sprint("P", n))}
		p.Questions = []question.Question{question.Join(*value.Question(t)), question.Join(*pruned.Question(t))}
		if n <= len(ids) {
			name := []string{"Zoë Rao", "Ben Ng", "Cy Das"}[n-1]
			p.Student = &paper.Student{ID: ids[n-1], Name: name, Email: fmt.Sprintf("s%d@example.com", n)}
		}
		e.Papers = append(e.Papers, p)
	}
	return Stored(t, e)
}

// WithEssay is HandMade with a third question, which is marked by hand. That question carries 3 marks, and its rubric
// has two items, of 1 and 2 marks.
func WithEssay(t testing.TB, ids ...string) *paper.Exam {
	t.Helper()
	e := *HandMade(t, ids...).Latest().Exam
	var essay question.Part
	essay.Set(question.Open, question.Written, question.Easy, &e.Papers[0].Questions[1].Problem, nil)
	essay.Reword("Why is a cutoff safe?")
	essay.Marks, essay.Solution = 300, "MAX has a better move already."
	essay.Rubric = []question.RubricItem{{Text: "names the bound", Marks: 100}, {Text: "says why it holds", Marks: 200}}
	for i := range e.Papers {
		e.Papers[i].Questions = append(e.Papers[i].Questions, question.Join(essay))
	}
	return &e
}
