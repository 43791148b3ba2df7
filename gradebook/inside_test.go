package gradebook

import (
	"testing"

	"gametree/exam"
	"gametree/question"
)

// inMemory returns a transaction on a record of an exam with one edition. It writes nothing.
func inMemory(e *exam.Exam, r *record) *transaction {
	t := &transaction{Book: Open(""), record: r}
	edition := e.Latest()
	r.Editions, t.editions[edition.Digest()] = []storedEdition{{edition.Digest(), 1, own}}, edition
	t.buildRoster()
	return t
}

// Marked returns the class that one file comes to.
func Marked(e *exam.Exam, file File) (*Class, error) {
	t := inMemory(e, &record{Format: bookFormat})
	if err := t.take(file, &Intake{Exam: e}, nil); err != nil {
		return nil, err
	}
	return t.class(), nil
}

// Reread returns the class that the text of a record comes to.
func Reread(e *exam.Exam, data []byte) (*Class, error) {
	r, err := parseRecord(data)
	if err != nil {
		return nil, err
	}
	t := inMemory(e, r)
	if r.Format < bookFormat {
		t.migrate()
	}
	c := t.class()
	c.grades()
	c.review()
	c.Queue()
	return c, nil
}

func TestAReasonInFeedbackDoesNotReadAsTheAnswer(t *testing.T) {
	ruling := Ruling{Act: Accept, Question: question.Label{Number: 2}, Text: "B", Why: "unclear figure"}
	const want = "Question 2: your teacher also accepts your answer. Reason: unclear figure"
	if got := ruling.remark(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
