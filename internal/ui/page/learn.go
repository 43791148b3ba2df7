package page

import (
	"errors"
	"strings"

	"gametree/generator"
	"gametree/grader"
	"gametree/practice"
	"gametree/practice/learn"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/tree"
)

type courseView struct {
	Lessons []learn.Lesson   `json:"lessons"`
	Current learn.LessonName `json:"current,omitempty"` // empty once every lesson is done
	Begun   bool             `json:"begun,omitempty"`
	Past    []pastRow        `json:"past"`
}

type pastRow struct {
	Title  string        `json:"title"`
	Source string        `json:"source"`
	Result grader.Status `json:"result"`
}

func (e *Engine) listCourse(struct{}) (courseView, error) {
	place, err := e.course.Place("")
	begun := place.Do(learn.Show, "").Progress > 0
	view := courseView{Lessons: e.course.Lessons(), Current: e.course.Current(), Begun: begun}
	for _, q := range e.course.PastQuestions() {
		view.Past = append(view.Past, pastRow{q.Title, q.Source(), q.Result()})
	}
	return view, err
}

func (e *Engine) welcome(struct{}) (bool, error) {
	e.course.Welcome()
	return true, nil
}

// lessonRequest is an action at a step of a lesson, or at a past question.
type lessonRequest struct {
	Screen
	Lesson learn.LessonName `json:"lesson,omitempty"`
	Number int              `json:"number,omitempty"` // of a past question, from 1
	Action learn.Action     `json:"action,omitempty"`
	Draft  string           `json:"draft"`            // the answer that is being entered, which the engine does not keep
	Toggle *tree.NodeID     `json:"toggle,omitempty"` // the node whose branch was just tapped, to toggle in Draft
}

// lessonView is a step of a lesson, or a past question.
type lessonView struct {
	learn.Step
	Stage    richText      `json:"stage"`
	Text     []richText    `json:"text"`
	Pictures []pictureView `json:"pictures"`
	Prompt   []richText    `json:"prompt"`
	Options  []richText    `json:"options"`
	Reply    []richText    `json:"reply"`
	Hint     []richText    `json:"hint"`

	Draft  string `json:"typed"` // what the answer's control holds
	Chosen []int  `json:"chosen,omitempty"`
	Taps   string `json:"taps,omitempty"` // a sentence on what a tap on the picture does, if anything
}

func (e *Engine) lesson(request lessonRequest) (lessonView, error) {
	place, err := e.course.Place(request.Lesson)
	if err != nil {
		return lessonView{}, errors.New("there is no such lesson")
	}
	return request.do(place)
}

func (e *Engine) past(request lessonRequest) (lessonView, error) {
	q, err := e.pastQuestion(request.Number)
	if err != nil {
		return lessonView{}, err
	}
	return request.do(q)
}

func (e *Engine) pastQuestion(number int) (*learn.PastQuestion, error) {
	all := e.course.PastQuestions()
	if number < 1 || number > len(all) {
		return nil, errors.New("there is no such past question")
	}
	return all[number-1], nil
}

// do applies the request's action, and returns the view of the resulting step. An answer that is still being entered
// (r.Draft) is kept in the view and, if it names pruned leaves, is crossed out on the tree.
func (r lessonRequest) do(activity learn.Activity) (view lessonView, err error) {
	step := activity.Do(r.Action, r.Draft)
	if r.Action == learn.Answer && step.Verdict == grader.Blank {
		step.Reply = []string{"Give an answer first, or take the hint."}
	}
	view = lessonView{
		Step: step, Stage: glossed(step.Stage), Text: allGlossed(step.Text...), Prompt: allGlossed(step.Prompt),
		Options: allGlossed(step.Options...), Reply: allGlossed(step.Reply...), Hint: allGlossed(step.Hint),
		Draft: step.Typed,
	}
	if keepsDraft := r.Action == learn.Show || r.Action == learn.Hint; keepsDraft && step.Open {
		view.Draft = r.Draft
	}
	for i := range step.Options {
		if strings.EqualFold(strings.Trim(view.Draft, "()"), question.Option(i).String()) {
			view.Chosen = append(view.Chosen, i)
		}
	}
	if step.Leaves && step.Open {
		work := practice.Work{Board: practice.BoardOf(learn.LeavesItem(step.Figures[0].Tree), false)}
		_ = work.Apply(practice.Type(view.Draft))
		_ = work.Apply(practice.Edit{Toggle: r.Toggle}) // it fails if there was no tap
		view.Draft, view.Taps, step.Figures[0] = work.Typed, "Tap a leaf or a branch to prune it.", work.Figure()
		r.touchLeaves = true
	}
	r.Width /= float64(max(1, len(step.Figures))) // two trees stand side by side
	view.Pictures, err = r.pictures(step.Figures...)
	return view, err
}

// likePast asks a practice question that is like a past one.
func (e *Engine) likePast(request slotRequest) (exerciseView, error) {
	past, err := e.pastQuestion(request.Number)
	if err != nil {
		return exerciseView{}, err
	}
	another := func([]practice.Attempt) (question.Question, error) { return past.Another(e.seed().Rand("past")) }
	return e.carryOn(request, practice.SlotFor("past", []byte(past.Title)), another)
}

// nextView is what to do after a score: take Lesson, practise with the menus in Practice, or else take a mock test.
type nextView struct {
	Words    richText         `json:"words"`
	Lesson   learn.LessonName `json:"lesson,omitempty"`
	Practice Choice           `json:"practice,omitempty"`
}

func nextAfter(results []grader.Result) *nextView {
	next := learn.After(results)
	view := &nextView{Words: glossed(next.Words), Lesson: next.Lesson}
	if len(next.Kinds) > 0 {
		view.Practice = rulesChoice(next.Rules)
		view.Practice[generator.SetKind] = strings.Join(kinds.Names(next.Kinds), ",")
	}
	return view
}
