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
	Format       int                 `json:"format"`
	ID           string              `json:"exam_id,omitempty"`
	Seed         string              `json:"seed,omitempty"`
	Title        string              `json:"title,omitempty"`
	Course       string              `json:"course,omitempty"`
	Date         string              `json:"date,omitempty"`
	Duration     string              `json:"duration,omitempty"`
	Instructions string              `json:"instructions,omitempty"`
	Scheme       string              `json:"scheme"`
	Page         string              `json:"page"`
	Room         bool                `json:"room,omitempty"`
	Printing     Printing            `json:"printing,omitzero"`
	Specs        []question.Settings `json:"specs,omitempty"`
	Excluded     question.TreeSet    `json:"excluded,omitempty"`
	Papers       []paperRecord       `json:"papers,omitempty"`
	AnswerSheets []json.RawMessage   `json:"answer_sheets,omitempty"`
}

type paperRecord struct {
	ID          ID                `json:"id"`
	Set         string            `json:"set,omitempty"`
	Student     *Student          `json:"student,omitempty"`
	Order       []int             `json:"order,omitempty"`
	AnswerSheet int               `json:"answer_sheet,omitempty"`
	Questions   []json.RawMessage `json:"questions,omitempty"`
}

// ParseExam reads exam.json and solves its questions. Call Fault before
// relying on a key that was printed from the file.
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
	if err := r.checkSize(); err != nil {
		return nil, err
	}
	heading, err := r.heading()
	if err != nil {
		return nil, err
	}
	exam := &Exam{
		Heading: heading, ID: r.ID, Seed: r.Seed, Printing: r.Printing, Excluded: r.Excluded, AnswerSheets: r.AnswerSheets,
	}
	seen := map[ID]bool{}
	for i, stored := range r.Papers {
		if stored.ID == "" || seen[stored.ID.normal()] {
			return nil, fmt.Errorf("paper %d has no id of its own", i+1)
		}
		seen[stored.ID.normal()] = true
		paper, err := stored.paper(parse)
		if err != nil {
			return nil, err
		}
		r.Papers[i].Questions = nil // to free them as we go
		exam.Papers = append(exam.Papers, paper)
		if err := exam.checkLikeFirst(&paper); err != nil {
			return nil, fmt.Errorf("paper %s %w", paper.ID, err)
		}
	}
	// A record whose questions were added to or cut by hand no longer says which question each spec belongs to.
	if first := exam.Papers[0].Questions; len(r.Specs) == len(first) {
		for n := range first {
			first[n].Spec = r.Specs[n]
		}
	}
	return exam, nil
}

func (r *examRecord) heading() (Heading, error) {
	h := Heading{Title: r.Title, Course: r.Course, Instructions: r.Instructions, Room: r.Room}
	h.Date, h.Duration = r.Date, r.Duration
	var err error
	h.Scheme, err = question.ParseScheme(cmp.Or(r.Scheme, question.GATE.String()))
	if err != nil {
		return h, err
	}
	h.Page, err = ParsePageSize(cmp.Or(r.Page, A4.String()))
	if err != nil {
		return h, err
	}
	err = h.Complete()
	return h, err
}

func (r *paperRecord) paper(parse parser) (Paper, error) {
	paper := Paper{ID: r.ID, Set: r.Set, Student: r.Student, Order: r.Order, AnswerSheet: r.AnswerSheet}
	paper.Questions = make([]question.Question, len(r.Questions))
	for n := range r.Questions {
		q, err := parse(r.Questions[n], kinds.Parse)
		if err != nil {
			return paper, fmt.Errorf("paper %s, question %d: %w", r.ID, n+1, err)
		}
		paper.Questions[n] = q
	}
	return paper, nil
}

// checkLikeFirst checks a paper that was read against the exam's first.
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

func (r *examRecord) checkSize() error {
	if len(r.Papers) == 0 {
		return errors.New("it has no papers")
	}
	count := len(r.Papers[0].Questions)
	for i, paper := range r.Papers {
		if len(paper.Questions) == 0 {
			return fmt.Errorf("paper %d has no questions", i+1)
		}
		if len(paper.Questions) != count {
			return fmt.Errorf("paper %d has %d questions and paper 1 has %d", i+1, len(paper.Questions), count)
		}
	}
	return CheckSize(len(r.Papers), count)
}
