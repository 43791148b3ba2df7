package practice

import (
	"slices"

	"gametree/grader"
	"gametree/question"
)

// HomeworkSlot returns the slot for a question of homework. The slot depends only on the question's content, so a
// student's work survives changes to the rest of the homework.
func HomeworkSlot(q *question.Question) Slot { return Slot("homework/" + q.ID) }

// BeginHomework begins an exercise on a question of homework, to be marked by the teacher's scheme.
func (s *Session) BeginHomework(q *question.Question, scheme question.Scheme) *Exercise {
	return s.newExercise(HomeworkSlot(q), scheme, 0, *q).save()
}

// FirstTry returns the report on the first exercise on q that was handed in, as homework or a worksheet, or nil.
func (s *Session) FirstTry(q *question.Question) *grader.Report {
	for _, ex := range s.Exercises(HomeworkSlot(q)) {
		if ex.Ended != 0 && ex.Load() == nil {
			return ex.Report()
		}
	}
	return nil
}

// KeepWorksheet adds the answers on a graded worksheet to the student's work, and returns how many questions it added.
// It skips a question that has a FirstTry already, and one with no readable answer, which can be added another day.
func (s *Session) KeepWorksheet(report *grader.Report) (added int) {
	results := report.Results
	for i := range report.Paper.Questions {
		q := &report.Paper.Questions[i]
		own := results[:len(q.Parts)]
		results = results[len(q.Parts):]
		tried := slices.ContainsFunc(own, func(r grader.Result) bool { return r.Answer != nil && !r.Part.ByHand() })
		if !tried || s.FirstTry(q) != nil {
			continue
		}
		ex := s.newExercise(HomeworkSlot(q), report.Scheme, 0, *q)
		ex.OnPaper = true
		for part := range own {
			ex.Works[part].Typed = own[part].Typed
		}
		ex.end(ex.Started)
		ex.save()
		added++
	}
	return added
}
