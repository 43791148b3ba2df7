package page

import (
	"encoding/json"
	"errors"

	"gametree/practice"
	"gametree/question"
)

// slotRequest asks for the exercise to work on in one section of the page.
type slotRequest struct {
	Screen
	Choice Choice        `json:"choice,omitempty"` // in practice
	Link   practice.Link `json:"link,omitempty"`   // of a shared question
	Number int           `json:"number,omitempty"` // of a question of the homework, or a past question, from 1
	Next   bool          `json:"next,omitempty"`   // move on, if the last exercise has been marked
}

// latest returns the exercise to continue in a slot, or nil if a new one should be begun.
func (e *Engine) latest(request slotRequest, slot practice.Slot) *practice.Exercise {
	if ex := e.session.Latest(slot); ex != nil && (ex.Ended == 0 || !request.Next) {
		return ex
	}
	return nil
}

// carryOn returns the view of the exercise to continue in a slot, or else of a new one that the picker chooses.
func (e *Engine) carryOn(request slotRequest, slot practice.Slot, picker practice.Picker) (exerciseView, error) {
	if ex := e.latest(request, slot); ex != nil {
		return request.resume(ex)
	}
	ex, err := e.session.Ask(slot, picker)
	if err != nil {
		return exerciseView{}, err
	}
	return request.resume(ex)
}

type practiceView struct {
	Exercise exerciseView        `json:"sitting,omitzero"`
	Chosen   string              `json:"chosen"` // a summary of the menus, or why there is nothing to review
	Due      int                 `json:"due"`
	Previous practice.ExerciseID `json:"previous,omitempty"` // the exercise that was marked before this one
}

// drill is carryOn, with the count of topics that are due for review and the id of the slot's previous exercise.
func (e *Engine) drill(request slotRequest, slot practice.Slot, picker practice.Picker) (view practiceView, err error) {
	view.Exercise, err = e.carryOn(request, slot, picker)
	view.Due = len(e.session.Review().Due)
	if all := e.session.Exercises(slot); len(all) > 1 {
		view.Previous = all[len(all)-2].ID
	}
	return view, err
}

func (e *Engine) practice(request slotRequest) (practiceView, error) {
	choice := request.Choice.withoutEmpty()
	view, err := e.drill(request, choice.slot(), func(past []practice.Attempt) (question.Question, error) {
		return e.pick(choice, past)
	})
	view.Chosen = choice.summary()
	return view, err
}

// slot returns a different slot for each choice, so that changing the menus loses no unfinished exercise.
func (c Choice) slot() practice.Slot {
	spelled, _ := json.Marshal(c) // a map of strings always marshals, with its keys sorted
	return practice.SlotFor("practice", spelled)
}

// pick returns the next question for a choice of the menus: the prepared one, if there is one. It makes a new picker if
// the choice has changed, or if the old picker has run out of questions.
func (e *Engine) pick(choice Choice, past []practice.Attempt) (question.Question, error) {
	prepared, kept := e.prepared, e.pickerSlot == choice.slot()
	e.prepared = nil
	if kept && prepared != nil {
		return *prepared, nil
	} else if kept {
		if q, err := e.picker(past); !errors.Is(err, practice.ErrNoMore) {
			return q, err
		}
	}
	picker, err := choice.picker(e.seed())
	if err != nil {
		return question.Question{}, err
	}
	e.picker, e.pickerSlot = picker, choice.slot()
	return picker(past)
}

// prepare chooses the next question while the student reads the feedback, since generating one can take a phone
// seconds.
func (e *Engine) prepare(request slotRequest) (bool, error) {
	if q, err := e.pick(request.Choice.withoutEmpty(), e.session.Attempts()); err == nil {
		e.prepared = &q
	}
	return true, nil
}

func (e *Engine) review(request slotRequest) (practiceView, error) {
	view, err := e.drill(request, "review", e.session.Reviewer(e.seed().Rand("review")))
	if errors.Is(err, practice.ErrNoMore) {
		return practiceView{Chosen: e.session.Review().Headline()}, nil
	}
	return view, err
}

func (e *Engine) shared(request slotRequest) (exerciseView, error) {
	linked := func([]practice.Attempt) (question.Question, error) { return request.Link.Question() }
	return e.carryOn(request, practice.SlotFor("link", []byte(request.Link)), linked)
}
