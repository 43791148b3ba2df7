package page

import (
	"encoding/json"
	"errors"

	"gametree/practice"
	"gametree/question"
)

type practiceRequest struct {
	Screen
	Choice Choice        `json:"choice"`
	Link   practice.Link `json:"link"`
	Next   bool          `json:"next"` // move on, if the last question has been marked
}

type practiceView struct {
	Exercise *exerciseView       `json:"sitting,omitempty"`
	Chosen   string              `json:"chosen"` // what is being practised, or why nothing is
	Due      int                 `json:"due"`
	Previous practice.ExerciseID `json:"previous,omitempty"` // the exercise that was marked before this one
}

// previous returns the exercise before the latest in a slot, or "" if there is none.
func (e *Engine) previous(slot practice.Slot) practice.ExerciseID {
	if all := e.session.Exercises(slot); len(all) > 1 {
		return all[len(all)-2].ID
	}
	return ""
}

// current returns the exercise to continue in a slot, or nil if a new one should be begun. next says that the student
// has asked to move on from a marked exercise.
func (e *Engine) current(slot practice.Slot, next bool) *practice.Exercise {
	ex := e.session.Latest(slot)
	if ex != nil && ex.Ended != 0 && next {
		return nil
	}
	return ex
}

// slot returns a different slot for each choice, so that changing the menus loses no unfinished exercise.
func (c Choice) slot() practice.Slot {
	spelled, _ := json.Marshal(c) // a map of strings always marshals, with its keys sorted
	return practice.SlotFor("practice", spelled)
}

func (e *Engine) practice(request practiceRequest) (practiceView, error) {
	choice := request.Choice.withoutEmpty()
	slot := choice.slot()
	ex := e.current(slot, request.Next)
	if ex == nil {
		picker := func(past []practice.Attempt) (question.Question, error) { return e.pick(choice, past) }
		var err error
		ex, err = e.session.Ask(slot, picker)
		if errors.Is(err, practice.ErrNoMore) { // start the questions again with a new picker
			ex, err = e.session.Ask(slot, picker)
		}
		if err != nil {
			return practiceView{}, err
		}
	}
	view, err := request.resume(ex)
	return practiceView{&view, choice.summary(), len(e.session.Review().Due), e.previous(slot)}, err
}

// pick returns the next question of a choice.
func (e *Engine) pick(choice Choice, past []practice.Attempt) (q question.Question, err error) {
	if slot := choice.slot(); e.pickerSlot != slot {
		e.picker, err = choice.picker(e.seed())
		e.pickerSlot, e.prepared = slot, nil
	}
	if e.prepared != nil {
		q, e.prepared = *e.prepared, nil
	} else if err == nil {
		q, err = e.picker(past)
	}
	if err != nil {
		e.pickerSlot = ""
	}
	return q, err
}

// prepare chooses the next question while the student reads the feedback, since generating one can take a phone
// seconds.
func (e *Engine) prepare(request practiceRequest) (bool, error) {
	if q, err := e.pick(request.Choice.withoutEmpty(), e.session.Attempts()); err == nil {
		e.prepared = &q
	}
	return true, nil
}

func (e *Engine) review(request practiceRequest) (practiceView, error) {
	const slot = "review"
	ex, review := e.current(slot, request.Next), e.session.Review()
	if ex == nil {
		var err error
		ex, err = e.session.Ask(slot, e.session.Reviewer(e.seed().Rand("review")))
		if errors.Is(err, practice.ErrNoMore) {
			return practiceView{Chosen: review.Headline()}, nil
		} else if err != nil {
			return practiceView{}, err
		}
	}
	view, err := request.resume(ex)
	return practiceView{Exercise: &view, Due: len(review.Due), Previous: e.previous(slot)}, err
}

func (e *Engine) shared(request practiceRequest) (exerciseView, error) {
	slot := practice.SlotFor("link", []byte(request.Link))
	if ex := e.current(slot, request.Next); ex != nil {
		return request.resume(ex)
	}
	q, err := request.Link.Question()
	if err != nil {
		return exerciseView{}, err
	}
	return request.resume(e.session.Begin(slot, q))
}
