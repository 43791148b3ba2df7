package paper

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"gametree/question"
	"gametree/question/kinds"
)

// examRecord is exam.json, as it is both read and written.
type examRecord struct {
	Format int    `json:"format"`
	ID     string `json:"exam_id,omitempty"`
	Seed   string `json:"seed,omitempty"`
	Heading
	SchemeName   string              `json:"scheme"`
	PageName     string              `json:"page"`
	Printing     Printing            `json:"printing,omitzero"`
	Specs        []question.Settings `json:"specs,omitempty"`
	Excluded     question.TreeSet    `json:"excluded,omitempty"`
	Papers       []paperRecord       `json:"papers,omitempty"`
	AnswerSheets []json.RawMessage   `json:"answer_sheets,omitempty"`
}

type paperRecord struct {
	Paper
	Records []json.RawMessage `json:"questions"`
}

// ParseExam reads exam.json and works out its keys afresh. A stored key that is wrong is no error here: call Exam.Fault
// before relying on a key that was printed from the file.
func ParseExam(data []byte) (*Exam, error) { return parseExam(data, question.ParseRecord) }

// ParseSelfCheck reads what SelfCheckJSON wrote, and solves its questions.
func ParseSelfCheck(data []byte) (*Exam, error) { return parseExam(data, question.ParsePosed) }

// parser reads one question's record.
type parser func([]byte, question.KindFinder) (question.Question, error)

func parseExam(data []byte, parse parser) (*Exam, error) {
	var r examRecord
	if err := question.DecodeJSON(data, &r, &r.Format); err != nil {
		return nil, err
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	exam := &Exam{
		Heading: r.Heading, ID: r.ID, Seed: r.Seed, Printing: r.Printing, Excluded: r.Excluded, AnswerSheets: r.AnswerSheets,
	}
	for i, stored := range r.Papers {
		paper := stored.Paper
		paper.Questions = make([]question.Question, len(stored.Records))
		for n, record := range stored.Records {
			q, err := parse(record, kinds.Parse)
			if err != nil {
				return nil, fmt.Errorf("paper %s, question %d: %w", paper.ID, n+1, err)
			}
			paper.Questions[n] = q
		}
		r.Papers[i].Records = nil // to free them as we go
		exam.Papers = append(exam.Papers, paper)
		if err := exam.checkLikeFirst(&paper); err != nil {
			return nil, fmt.Errorf("paper %s %w", paper.ID, err)
		}
	}
	// Specs match questions by position, so they are dropped if questions were added to the file or cut by hand.
	if first := exam.Papers[0].Questions; len(r.Specs) == len(first) {
		for n := range first {
			first[n].Spec = r.Specs[n]
		}
	}
	return exam, nil
}

// check completes the heading, and checks all that can be checked before any question is solved.
func (r *examRecord) check() (err error) {
	if r.Scheme, err = question.ParseScheme(cmp.Or(r.SchemeName, question.GATE.String())); err != nil {
		return err
	}
	if r.Page, err = ParsePageSize(cmp.Or(r.PageName, A4.String())); err != nil {
		return err
	}
	if len(r.Papers) == 0 {
		return errors.New("it has no papers")
	}
	count, seen := len(r.Papers[0].Records), map[ID]bool{}
	for i, paper := range r.Papers {
		switch {
		case len(paper.Records) == 0:
			return fmt.Errorf("paper %d has no questions", i+1)
		case len(paper.Records) != count:
			return fmt.Errorf("paper %d has %d questions and paper 1 has %d", i+1, len(paper.Records), count)
		case paper.ID == "" || seen[paper.ID.normal()]:
			return fmt.Errorf("paper %d has no id of its own", i+1)
		}
		seen[paper.ID.normal()] = true
	}
	return errors.Join(CheckSize(len(r.Papers), count), r.Complete())
}

// checkLikeFirst checks that a paper has the first paper's total marks and numbers of parts, and that its Order and
// AnswerSheet are valid. It also makes the paper's trees share the first paper's shapes where they are equal.
func (e *Exam) checkLikeFirst(paper *Paper) error {
	first := &e.Papers[0]
	switch {
	case paper.Total() != first.Total():
		return fmt.Errorf("carries %s and the first carries %s", paper.Total().Display(), first.Total())
	case paper.Order != nil && !isPermutation(paper.Order, len(paper.Questions)):
		return errors.New("has an order that does not name each question once")
	case paper.AnswerSheet < 0 || paper.AnswerSheet > len(e.AnswerSheets):
		return errors.New("names an answer sheet that is not there")
	}
	for n := range paper.Questions {
		q, model := &paper.Questions[n], &first.Questions[paper.Unshuffled(question.Label{Number: n + 1}).Number-1]
		if len(q.Parts) != len(model.Parts) || len(q.Parts) != len(first.Questions[n].Parts) {
			return fmt.Errorf("has other parts in question %d than the first has", n+1)
		}
		// Matched papers share their shapes, which are most of a question's memory.
		if q.Tree != nil && model.Tree != nil && reflect.DeepEqual(q.Tree.Shape, model.Tree.Shape) {
			q.Tree.Shape = model.Tree.Shape
		}
	}
	return nil
}

func isPermutation(numbers []int, count int) bool {
	sorted := slices.Compact(slices.Sorted(slices.Values(numbers)))
	distinct := len(numbers) == count && len(sorted) == count
	return distinct && sorted[0] == 1 && sorted[count-1] == count
}
