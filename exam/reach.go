package exam

import (
	"slices"

	"gametree/internal/spreadsheet"
	"gametree/question"
)

// A ruling outlasts the answers that it was made on. These decide whom it reaches now, and whether it still bears.

// subject returns the student that a ruling is on, if any. A ruling on an answer follows its entry to its new student.
func (c *Class) subject(r Ruling) *seat {
	named := c.roll.byID[spreadsheet.Fold(r.Student)]
	if r.Student == "" || r.Entry == 0 {
		return named
	}
	s := c.roll.corrected(r.Entry)
	switch {
	case r.Act == Assign && s.ruling != nil && s.ruling.Number == r.Number:
		return s.seat
	case r.Act == Adjust && named != nil && (named.current || len(named.sittings) > 0):
		return named
	case r.Act == Assign:
		return nil
	case s.counts():
		return s.seat
	case named != nil && len(named.sittings) > 0: // its entry is ignored, and the student has others
		return named
	}
	return nil
}

// outdated reports whether a ruling is on a question that the student's present answers are not for.
// It notes that, and also any ruling that overrides answers which came after it.
func (c *Class) outdated(r Ruling, v *verdict) bool {
	s := v.chosen
	if r.Act != Answer && r.Act != Set || s == nil || s.sat.Paper == nil || s.Scan != nil && r.Paper == s.sat.ID {
		return false
	}
	// What a row says is the same on any paper. What that is worth was judged on one.
	sameRow := r.Entry != 0 && c.roll.corrected(r.Entry) == s
	if sameRow && r.Act == Answer {
		return false
	}
	if r.Entry != 0 && !sameRow {
		on := c.roll.corrected(r.Entry)
		if !on.counts() && s.Batch <= on.Batch && on.Answers[r.Question] != s.Answers[r.Question] {
			v.flag(s, Assumed, "ruling %d is left aside: it is on another answer, in %s", r.Number, on.Title())
			return true
		}
	}
	then, err := c.Exam.find(r.Paper, s.sat.Edition)
	if err == nil && partID(then.Paper, r.Question) != partID(s.sat.Paper, r.Question) {
		v.flag(s, Assumed, "ruling %d is left aside: it is on question %s of paper %s, and these answers are to another",
			r.Number, r.Question, r.Paper)
		return true
	}
	if !sameRow {
		const text = "ruling %d was made on other answers, and still decides question %s"
		v.flag(s, Assumed, text, r.Number, r.Question)
	}
	return false
}

func partID(paper *question.Paper, label question.Label) question.ID {
	if i := slices.Index(paper.Labels(), label); i >= 0 {
		return paper.Parts()[i].ID
	}
	return ""
}
