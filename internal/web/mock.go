package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gametree/generator"
	"gametree/grader"
	"gametree/internal/practice"
	"gametree/question"
)

// mockState is the mock test. The server keeps all of it, the clock too, so a reload loses nothing.
type mockState struct {
	test   *practice.Mock
	report *grader.Report // once it has ended
}

// running reports whether a test is on, and ends one whose time is up.
func (m *mockState) running(now time.Time) bool {
	if m.test != nil && m.report == nil && !now.Before(m.test.Deadline) {
		m.report = m.test.Finish(m.test.Deadline)
	}
	return m.test != nil && m.report == nil
}

// mockRequest changes the test, in the order of its fields. An empty one only looks.
type mockRequest struct {
	screen
	Start  int     `json:"start"`  // a new test of so many questions
	Number int     `json:"number"` // the question, from 1, that Answer and Marked are for, and that is shown
	Answer *string `json:"answer"`
	Marked *bool   `json:"marked"`
	Submit bool    `json:"submit"`
}

type mockView struct {
	Number  int              `json:"number,omitempty"`
	Seconds float64          `json:"seconds,omitempty"` // that are left
	Places  []practice.Place `json:"places,omitempty"`
	Item    *itemView        `json:"item,omitempty"`
	Score   string           `json:"score,omitempty"`
	Results []resultView     `json:"results,omitempty"`
	Marking string           `json:"marking"`
}

const longestMock = 65 // as many questions as a GATE paper

func (s *server) mockAction(ctx context.Context, request mockRequest) (mockView, error) {
	m, now := &s.mock, s.now()
	if request.Start != 0 && !m.running(now) {
		if request.Start < 1 || request.Start > longestMock {
			return mockView{}, fmt.Errorf("a mock test has 1 to %d questions", longestMock)
		}
		spec, _ := practice.MockSpec(generator.Spec{}) // the default mix has GATE's forms
		papers, err := generator.Papers(ctx, generator.Order{Sections: []generator.Section{{Spec: spec, Count: request.Start}}, Papers: 1, Seed: s.seed()})
		if err != nil {
			return mockView{}, err
		}
		*m = mockState{test: practice.StartMock(&papers[0], 0, s.log, now)}
	}
	if m.running(now) && request.Number != 0 {
		if request.Number < 1 || request.Number > len(m.test.Places) {
			return mockView{}, errors.New("there is no such question")
		}
		if m.test.Go(request.Number-1, now); request.Answer != nil {
			m.test.Answer(*request.Answer, now)
		}
		if request.Marked != nil {
			m.test.Places[m.test.Current].Marked = *request.Marked
		}
	}
	if m.running(now) && request.Submit {
		m.report = m.test.Finish(now)
	}
	return m.view(request.screen, now)
}

func (m *mockState) view(on screen, now time.Time) (mockView, error) {
	view := mockView{Marking: question.GATE.Describe()}
	if m.running(now) {
		it := &m.test.Paper.Questions[m.test.Current].Item
		item, err := on.item(it, true)
		view.Number, view.Seconds, view.Places, view.Item = m.test.Current+1, m.test.Deadline.Sub(now).Seconds(), m.test.Places, &item
		return view, err
	}
	if m.report == nil {
		return view, nil
	}
	view.Score = fmt.Sprintf("%s out of %s (%s)", m.report.Score.Display(), m.report.Max, m.report.Tally())
	for i := range m.report.Results {
		result, err := on.result(&m.report.Results[i])
		if err != nil {
			return view, err
		}
		view.Results = append(view.Results, result)
	}
	return view, nil
}
