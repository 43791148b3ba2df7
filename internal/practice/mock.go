package practice

import (
	"fmt"
	"slices"
	"time"

	"gametree/generator"
	"gametree/grader"
	"gametree/internal/history"
	"gametree/question"
)

// TimePerMark is GATE's pace: 180 minutes for 100 marks.
const TimePerMark = 108 * time.Second

// MockSpec keeps a spec to GATE's forms, unless it names its own.
func MockSpec(spec generator.Spec) (generator.Spec, error) {
	if len(spec.Forms) > 0 {
		return spec, nil
	}
	for _, kind := range spec.Kinds {
		if slices.Equal(kind.Traits().Forms, []question.Form{question.Written}) && len(spec.Kinds) < len(question.Kinds()) {
			return spec, fmt.Errorf("%s is a written question, which GATE does not set: add --form written to have it in a mock test", kind.Traits().Name)
		}
	}
	spec.Forms = []question.Form{question.NAT, question.MCQ, question.MSQ}
	return spec, nil
}

// Mock is a timed test in progress. Answers can change until it ends, and each is saved as it is given.
type Mock struct {
	Paper    *question.Paper
	Deadline time.Time
	Places   []Place
	Current  int

	log     *history.Log
	started time.Time
	arrived time.Time // at the current question
}

// Place is the state of one question of a mock test.
type Place struct {
	Typed string `json:"typed"`
	// Trouble says why what was typed cannot be read, if so.
	Trouble string `json:"trouble"`
	Visited bool   `json:"visited"`
	Marked  bool   `json:"marked"` // for review
	took    time.Duration
	saved   bool
}

// StartMock starts the clock. With no allowance, the test has GATE's time for its marks.
func StartMock(paper *question.Paper, allowance time.Duration, log *history.Log, now time.Time) *Mock {
	if allowance == 0 {
		allowance = TimePerMark * time.Duration(paper.Total()) / time.Duration(question.OneMark)
	}
	m := &Mock{Paper: paper, Deadline: now.Add(allowance), Places: make([]Place, len(paper.Questions)), log: log, started: now, arrived: now}
	m.Places[0].Visited = true
	return m
}

// Go moves to a question, from 0, and charges the time since the last move to the one that is left.
func (m *Mock) Go(to int, now time.Time) {
	m.Places[m.Current].took += now.Sub(m.arrived)
	m.Current, m.arrived, m.Places[to].Visited = to, now, true
}

// Answer sets or clears the answer to the current question.
func (m *Mock) Answer(typed string, now time.Time) {
	m.Go(m.Current, now)
	m.Places[m.Current].Typed, m.Places[m.Current].Trouble = typed, grader.Trouble(&m.Paper.Questions[m.Current].Item, typed)
	m.save(m.Current, now)
}

func (m *Mock) save(i int, now time.Time) {
	result := grader.Mark(&m.Paper.Questions[i], m.Places[i].Typed, question.GATE)
	if result.Status == grader.Unreadable {
		result.Status = grader.Blank // a half-typed answer is no attempt
	}
	m.log.Add(history.Answer{Result: &result, At: now, Took: m.Places[i].took, Slot: fmt.Sprint(m.started.UnixNano(), "/", m.Paper.ID, "/", i+1)})
	m.Places[i].saved = true
}

// Open returns the next question after the current one that is unanswered or marked for review.
func (m *Mock) Open() (int, bool) {
	for step := 1; step <= len(m.Places); step++ {
		if i := (m.Current + step) % len(m.Places); m.Places[i].Typed == "" || m.Places[i].Marked {
			return i, true
		}
	}
	return 0, false
}

// Finish marks the test by GATE's scheme.
func (m *Mock) Finish(now time.Time) *grader.Report {
	m.Go(m.Current, now)
	typed := make([]string, len(m.Places))
	for i, place := range m.Places {
		if typed[i] = place.Typed; place.Visited && !place.saved {
			m.save(i, now)
		}
	}
	return grader.Marking{Scheme: question.GATE}.Grade(m.Paper, typed)
}
