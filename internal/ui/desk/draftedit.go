package desk

import (
	"errors"
	"fmt"
	"slices"

	"gametree/exam"
	"gametree/internal/config"
	"gametree/internal/ui/rpc"
	"gametree/question"
	"gametree/question/paper"
)

// draftRequest is any request to change a draft.
type draftRequest interface{ ref() draftRef }

func (r draftRef) ref() draftRef { return r }

// editing returns the handler for one sort of edit, which stores the changed draft and replies with its view. An edit
// that has been made before changes nothing. An edit from a tab that has not seen another tab's edit is refused.
func editing[R draftRequest](d *Desk, change func(call, *exam.Draft, R) (*exam.Draft, error)) rpc.Handler[call] {
	return rpc.Handle(func(c call, r R) (*draftView, error) {
		ref := r.ref()
		draft, err := d.loadDraft(ref.ID)
		switch {
		case err != nil:
			return nil, err
		case draft.Has(ref.EditID):
			return d.viewDraft(ref, draft), nil
		case !draft.KnownTo(ref.Tab, ref.Version):
			return nil, exam.ErrDraftChanged
		}
		if draft, err = change(c, draft, r); err != nil {
			return nil, err
		}
		if draft, err = d.storeDraft(c, ref, draft); err != nil {
			return nil, err
		}
		return d.viewDraft(ref, draft), nil
	})
}

func undoEdit(_ call, draft *exam.Draft, _ draftRef) (*exam.Draft, error) { return draft.Undo() }

// questionRequest is an edit to one question, which Number and Question identify as on the first paper. Both are zero
// in a request that adds a question.
type questionRequest struct {
	draftRef
	Number   int         `json:"number"`
	Question question.ID `json:"question,omitempty"`

	To      int             `json:"to,omitempty"`
	Part    int             `json:"part,omitempty"` // from 1; 0 for a question without parts
	Marks   string          `json:"marks,omitempty"`
	Form    *questionForm   `json:"wanted,omitempty"` // nil to draw another question like the old one
	Written config.Written  `json:"written,omitzero"` // the question as the teacher wrote it
	Was     *config.Written `json:"was,omitempty"`    // the question as its form opened; nil adds a question
}

// editingQuestion is editing for an edit to one question. It first corrects r.Number by the question's id, since the
// tab's own earlier edits may have moved the question.
func editingQuestion(d *Desk, change func(call, *exam.Draft, questionRequest) (*exam.Draft, error)) rpc.Handler[call] {
	return editing(d, func(c call, draft *exam.Draft, r questionRequest) (*exam.Draft, error) {
		questions := draft.Papers[0].Questions
		inPlace := r.Number >= 1 && r.Number <= len(questions) && questions[r.Number-1].ID == r.Question
		if r.Question != "" && !inPlace {
			i := slices.IndexFunc(questions, func(q question.Question) bool { return q.ID == r.Question })
			if i < 0 {
				return nil, fmt.Errorf("question %d has been changed or removed since it was shown", r.Number)
			}
			r.Number = i + 1
		}
		return change(c, draft, r)
	})
}

func replace(c call, draft *exam.Draft, r questionRequest) (*exam.Draft, error) {
	if r.Form == nil {
		return draft.Revise(c, exam.Edit{Replace: []int{r.Number}}, c.observer())
	}
	section, err := r.Form.section(c, 1)
	if err != nil {
		return nil, err
	}
	return draft.Exchange(c, r.Number, section, c.observer())
}

func add(c call, draft *exam.Draft, r questionRequest) (*exam.Draft, error) {
	if r.Form == nil {
		return nil, rpc.ErrMalformed
	}
	section, err := r.Form.section(c, 1)
	if err != nil {
		return nil, err
	}
	return draft.Add(c, section, c.observer())
}

func move(_ call, draft *exam.Draft, r questionRequest) (*exam.Draft, error) {
	return draft.Move(r.Number, r.To)
}

func remove(_ call, draft *exam.Draft, r questionRequest) (*exam.Draft, error) {
	return draft.Remove(r.Number)
}

func setMarks(_ call, draft *exam.Draft, r questionRequest) (*exam.Draft, error) {
	marks, err := question.ParseMarks(r.Marks)
	if err != nil {
		return nil, err
	}
	return draft.SetMarks(question.Label{Number: r.Number, Part: r.Part}, marks)
}

// appearance is a draft's heading and printing options: everything but its questions and students.
type appearance struct {
	Title        string `json:"title"`
	Course       string `json:"course"`
	Date         string `json:"date"`
	Duration     string `json:"duration"`
	Instructions string `json:"instructions"`
	Page         string `json:"page"`
	Scheme       string `json:"scheme"` // empty to let the questions decide the scheme
	Room         bool   `json:"room"`
	paper.Printing
}

func appearanceOf(draft *exam.Draft) appearance {
	l := appearance{
		Title: draft.Title, Course: draft.Course, Instructions: draft.Instructions, Page: draft.Page.String(),
		Date: draft.Date, Duration: draft.Duration, Room: draft.Room, Printing: draft.Printing,
	}
	if draft.SchemeChosen {
		l.Scheme = draft.Scheme.String()
	}
	return l
}

type appearanceRequest struct {
	draftRef
	appearance
}

func setAppearance(_ call, draft *exam.Draft, r appearanceRequest) (*exam.Draft, error) {
	heading := paper.Heading{
		Title: r.Title, Course: r.Course, Date: r.Date, Duration: r.Duration, Instructions: r.Instructions, Room: r.Room,
	}
	var badPage, badScheme error
	heading.Page, badPage = paper.ParsePageSize(r.Page)
	if r.Scheme != "" {
		heading.Scheme, badScheme = question.ParseScheme(r.Scheme)
	}
	if err := errors.Join(badPage, badScheme); err != nil {
		return nil, err
	}
	return draft.SetHeading(heading, r.Scheme != "", r.Printing)
}
