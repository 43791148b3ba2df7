package practice

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"gametree/generator"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
)

// MockSlot is the slot in which every mock test is begun.
const MockSlot Slot = "mock"

// The sizes of a mock test, in questions.
const (
	UsualMock = 10
	GATEMock  = 65 // as many questions as a GATE paper has
)

// TimePerMark is GATE's pace: 180 minutes for 100 marks.
const TimePerMark = 108 * time.Second

// MockSpec limits a spec to GATE's forms (nat, mcq and msq), unless the spec names forms itself. It fails if the spec
// singles out a kind that has only the written form.
func MockSpec(spec generator.Spec) (generator.Spec, error) {
	if len(spec.Forms) > 0 {
		return spec, nil
	}
	for _, kind := range spec.Kinds {
		writtenOnly := slices.Equal(kind.Traits().Forms, []question.Form{question.Written})
		if writtenOnly && len(spec.Kinds) < len(kinds.All()) {
			return spec, fmt.Errorf("%s is a written question, which GATE does not set", kind.Traits().Name)
		}
	}
	spec.Forms = []question.Form{question.NAT, question.MCQ, question.MSQ}
	return spec, nil
}

// MockRequest returns the request for a mock test's paper. The spec comes from MockSpec. A count of 0 means
// UsualMock.
func MockRequest(spec generator.Spec, count int, seed generator.Seed) generator.Request {
	section := generator.Section{Spec: spec, Count: cmp.Or(count, UsualMock)}
	return generator.Request{Sections: []generator.Section{section}, Papers: 1, Seed: seed}
}

// BeginMock starts a timed test on a paper, to be marked by GATE's scheme. If allowance is 0, the test has
// TimePerMark for each mark.
func (s *Session) BeginMock(paper *paper.Paper, allowance time.Duration) *Exercise {
	if allowance == 0 {
		allowance = TimePerMark * time.Duration(paper.Total()) / time.Duration(question.OneMark)
	}
	return s.newExercise(MockSlot, question.GATE, Span(max(1, allowance.Milliseconds())), paper.Questions...).save()
}

// RunningMock returns the latest mock test that has not ended, or nil.
func (s *Session) RunningMock() *Exercise {
	for _, ex := range slices.Backward(s.Exercises(MockSlot)) {
		if ex.Ended == 0 && ex.Load() == nil {
			return ex
		}
	}
	return nil
}

// PastMocks returns the mock tests that have ended, oldest first.
func (s *Session) PastMocks() []*Exercise {
	return slices.DeleteFunc(s.Exercises(MockSlot), func(ex *Exercise) bool { return ex.Ended == 0 })
}

// NextOpen returns the index of the next part that is unanswered or flagged, or false if there is none. It starts after
// the current part, and wraps round to end with that part.
func (ex *Exercise) NextOpen() (int, bool) {
	for step := 1; step <= len(ex.Works); step++ {
		i := (ex.Current + step) % len(ex.Works)
		if !ex.Works[i].Answered() || ex.Works[i].Flagged {
			return i, true
		}
	}
	return 0, false
}

// Timing says in a sentence how much of a mock test's time was used.
func (ex *Exercise) Timing() string {
	allowed := ex.Started.Until(ex.Deadline)
	if ex.TimedOut() {
		return fmt.Sprintf("Time ran out after %s, and the answers given by then were marked.", allowed)
	}
	return fmt.Sprintf("Handed in after %s of %s.", ex.Took(), allowed)
}
