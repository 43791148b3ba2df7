package exam

import (
	"cmp"
	"math"

	"gametree/grader"
	"gametree/question"
)

// flagOvertaken flags an answer that the teacher gave before a later picture of it came.
// It goes to review if that picture is the first to be sure of it, and reads something else.
func (v *verdict) flagOvertaken(r *grader.Result, given Ruling) {
	const text = "ruling %d on question %s was made before this picture came"
	var f *Flag
	switch unsure, sure := v.unread[r.Label], v.sureOf(r.Label); {
	case given.Batches == 0: // it is not known when it was made
		return
	case unsure != nil && unsure.Batch >= given.Batches:
		f = unsure.flag(Assumed, text+", and it stands", given.Number, r.Label)
		f.Picture = unsure.Scan.Doubts[r.Label].Picture
	case unsure == nil && sure != nil && sure.Batch >= given.Batches &&
		!grader.SameAnswer(&r.Part.Item, given.Text, sure.Answers[r.Label]):
		f = sure.flag(UnsureMark, text+", in which it is %s and not %q", given.Number, r.Label,
			sure.reading(r.Label), given.Text)
		for _, answer := range []string{cmp.Or(sure.Answers[r.Label], "-"), given.Text} {
			f.Choices = append(f.Choices, Ruling{Act: Answer, Student: sure.seat.student.ID, Question: r.Label, Text: answer})
		}
	default:
		return
	}
	f.Question = r.Label
}

// readings returns what an answer that is in doubt on its sheet may be.
func (v *verdict) readings(label question.Label) []string {
	if s := v.unread[label]; s != nil {
		return s.Scan.Doubts[label].Readings
	}
	return nil
}

// penalty returns the ruling that counts an answer with two bubbles marked as a wrong one, if it is such an answer.
func (v *verdict) penalty(r *grader.Result, scheme question.Scheme) []Ruling {
	s := v.unread[r.Label]
	if s == nil || !s.Scan.Doubts[r.Label].TwoMarks {
		return nil
	}
	var marks Points
	for i := range r.Part.Options {
		score := grader.Mark(r.Part, question.Option(i).String(), scheme).Score
		marks = min(marks, Points(math.Round(100*score.Float())))
	}
	const why = "two bubbles were marked"
	return []Ruling{{Act: Set, Student: s.seat.student.ID, Question: r.Label, Marks: &marks, Why: why}}
}

// flagUnread flags an answer that is in doubt on its sheet, or whose page is missing. It returns nil if neither is so.
func (v *verdict) flagUnread(label question.Label) *Flag {
	if s := v.unread[label]; s != nil {
		doubt, reason := s.Scan.Doubts[label], UnsureMark
		if doubt.Handwritten {
			reason = Handwritten
		}
		f := s.flag(reason, "question %s was not read: %s", label, doubt.Why)
		f.Picture = doubt.Picture
		return f
	}
	if _, read := v.answers[label]; read || v.chosen.Scan == nil {
		return nil
	}
	return v.chosen.flag(MissingPage, "question %s is on a page of the answer sheet that has not been scanned", label)
}
