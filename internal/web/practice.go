package web

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"gametree/grader"
	"gametree/internal/history"
	"gametree/internal/practice"
	"gametree/question"
)

// practiceState is the question in hand. It stays until the next is asked for, so a reload brings it back.
type practiceState struct {
	settings settings
	picker   practice.Picker
	question *question.Question
	asked    time.Time
	hints    int
	result   *grader.Result   // once the answer is in
	unsaved  []history.Record // this run's answers, for adapting when the history cannot be read
}

type practiceRequest struct {
	screen
	Next     bool        `json:"next"`
	Settings settings    `json:"settings"`
	ID       question.ID `json:"id"`
	Answer   string      `json:"answer"`
}

type practiceView struct {
	Settings   settings    `json:"settings"`
	Item       *itemView   `json:"item,omitempty"`
	Result     *resultView `json:"result,omitempty"`
	Hints      []string    `json:"hints,omitempty"` // given so far
	Unreadable string      `json:"unreadable,omitempty"`
}

func (s *server) practiceQuestion(ctx context.Context, request practiceRequest) (practiceView, error) {
	p := &s.practice
	if p.question != nil && !request.Next {
		return p.view(request.screen)
	}
	picker := p.picker
	if picker == nil || !maps.Equal(request.Settings, p.settings) {
		spec, err := request.Settings.spec()
		if err != nil {
			return practiceView{}, err
		}
		if picker, err = practice.NewPicker(spec, s.seed().Rand("practice")); err != nil {
			return practiceView{}, err
		}
	}
	past, err := s.log.Current(ctx)
	if err != nil || len(past) < len(p.unsaved) {
		past = p.unsaved
	}
	q, err := picker.Next(past)
	if err != nil {
		p.picker = nil // if the questions ran out, the next request starts them again
		return practiceView{}, err
	}
	*p = practiceState{settings: request.Settings, picker: picker, question: &q, asked: s.now(), unsaved: p.unsaved}
	return p.view(request.screen)
}

func (p *practiceState) view(on screen) (practiceView, error) {
	if p.result != nil {
		result, err := on.result(p.result)
		return practiceView{Settings: p.settings, Result: &result}, err
	}
	item, err := on.item(&p.question.Item, true)
	view := practiceView{Settings: p.settings, Item: &item}
	for n := range p.hints {
		view.Hints = append(view.Hints, practice.Hint(p.question, n))
	}
	view.Hints = slices.Compact(view.Hints)
	return view, err
}

func (p *practiceState) check(id question.ID) error {
	if p.question == nil || p.question.ID != id {
		return errors.New("that question is no longer open, perhaps because of another tab: reload the page")
	}
	return nil
}

func (s *server) practiceHint(_ context.Context, request practiceRequest) (string, error) {
	p := &s.practice
	if err := p.check(request.ID); err != nil {
		return "", err
	}
	p.hints = min(p.hints+1, len(p.question.Tree.Nodes))
	return practice.Hint(p.question, p.hints-1), nil
}

// practiceAnswer marks the first readable answer, of which a blank is a skip. An unreadable one costs nothing.
func (s *server) practiceAnswer(_ context.Context, request practiceRequest) (practiceView, error) {
	p := &s.practice
	if err := p.check(request.ID); err != nil {
		return practiceView{}, err
	}
	if p.result == nil {
		result := grader.Mark(p.question, request.Answer, question.GATE)
		if result.Status == grader.Unreadable {
			return practiceView{Unreadable: grader.Trouble(&p.question.Item, request.Answer)}, nil
		}
		p.result = &result
		p.unsaved = append(p.unsaved, s.log.Add(history.Answer{Result: &result, At: s.now(), Took: s.now().Sub(p.asked), Hinted: p.hints > 0}))
	}
	return p.view(request.screen)
}
