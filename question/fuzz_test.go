package question_test

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/internal/fuzztest"
	"gametree/question"
	"gametree/templates/export"
	"gametree/templates/layout"
	"gametree/templates/pdf"
)

// FuzzRecord holds that a record is refused, or else round-trips, is graded by its key and is rendered.
func FuzzRecord(f *testing.F) {
	var samples []string
	for _, q := range examtest.Questions(f, "kind=all difficulty=easy", 30) {
		q.Prompt = "?"
		samples = append(samples, string(q.AppendJSON(nil)))
	}
	fuzztest.Seed(f, samples...)
	f.Fuzz(func(t *testing.T, line string) {
		q, err := question.ParseRecord([]byte(line))
		if err != nil || q.Fault() != nil {
			return
		}
		written := q.AppendJSON(nil)
		if again, err := question.ParseRecord(written); err != nil || again.Fault() != nil || !bytes.Equal(again.AppendJSON(nil), written) {
			t.Fatalf("%s does not round-trip: %v", written, err)
		}
		if r := grader.Mark(&q, q.Key[0].String(), question.GATE); r.Status != grader.Correct {
			t.Fatalf("the key of %s is %s: %v", written, r.Status, r.Problem)
		}
		for _, typed := range []string{"", "A", "B", "C;D", "none", q.Example()} {
			r := grader.Mark(&q, typed, question.Partial)
			r.Feedback()
		}
		exam := &question.Exam{Papers: []question.Paper{{ID: "P", Questions: []question.Question{q}}}}
		err = pdf.Key{Papers: exam.Papers, Worked: true}.Write(t.Context(), io.Discard)
		if err == nil {
			err = export.Formats()[len(line)%len(export.Formats())].Write(io.Discard, export.Source{Entries: exam.Entries(), Exam: exam})
		}
		if _, tooLarge := errors.AsType[*layout.TooLargeError](err); err != nil && !tooLarge {
			t.Fatal(err)
		}
	})
}
