package exam

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gametree/grader"
	"gametree/question"
)

// marker marks papers. It remembers the last class's reports, since most outlast a change to the book.
type marker struct {
	terms         Terms
	markings      map[*Edition]grader.Marking
	fit           *fitter
	before, after map[marked]*grader.Report
}

// marked is all that a report is made from.
type marked struct {
	paper *question.Paper
	how   string
}

// begin starts on a class.
func (m *marker) begin(e *Exam, terms Terms) {
	m.terms, m.markings = terms, map[*Edition]grader.Marking{}
	m.before, m.after = m.after, map[marked]*grader.Report{}
	if m.fit == nil || !slices.Equal(m.fit.editions, e.Editions) {
		m.fit = newFitter(e)
	}
}

// grade marks a paper by the class's terms, and by what one student's own marking adds to them.
func (m *marker) grade(c Copy, typed []string, own grader.Marking) *grader.Report {
	marking, known := m.markings[c.Edition]
	if !known {
		marking = m.terms.marking(c.Edition)
		m.markings[c.Edition] = marking
	}
	marking.Given, marking.OnSheet = own.Given, own.OnSheet
	key := marked{c.Paper, fmt.Sprintf("%q %v", typed, marking)}
	report := m.before[key]
	if report == nil {
		report = marking.Grade(c.Paper, typed)
	}
	m.after[key] = report
	return report
}

// mark gives a standing its report, if it is clear what to mark.
func (c *Class) mark(s *Standing, v *verdict) {
	answers, given := map[question.Label]string{}, map[question.Label]grader.Score{}
	setBy := map[question.Label]int{}
	maps.Copy(answers, v.answers)
	settled := map[question.Label]*Ruling{}
	for _, r := range v.rulings {
		switch r.Act {
		case Answer:
			answers[r.Question], settled[r.Question] = r.Text, &r
		case Set:
			given[r.Question], setBy[r.Question] = r.points().score(), r.Number
		case Adjust:
			s.Adjustment += r.points()
		default:
		}
		// What is entered by hand for a student with no entry is for the paper that they had then.
		if len(v.live) == 0 && r.Entry == 0 && s.Paper == nil {
			s.Copy, _ = c.Exam.find(r.Paper, c.Exam.Latest())
		}
	}
	if s.Paper == nil || v.chosen != nil && !v.chosen.markable() {
		s.Copy = Copy{}
		return
	}
	// Of marks that were set and marks to all, the later word stands.
	maps.DeleteFunc(given, func(label question.Label, _ grader.Score) bool {
		return slices.ContainsFunc(c.Rulings, func(r Ruling) bool {
			return r.Act == Award && r.Number > setBy[label] && r.Question.Covers(s.Unshuffled(label))
		})
	})
	labels := s.Labels()
	typed, own := make([]string, len(labels)), grader.Marking{Given: given, OnSheet: map[question.Label]bool{}}
	for i, label := range labels {
		_, read := answers[label]
		typed[i] = answers[label]
		if len(v.sheets) > 0 && settled[label] == nil && (v.unread[label] != nil || !read) {
			own.OnSheet[label] = true
		}
	}
	report := *c.marks.grade(s.Copy, typed, own)
	report.Score = report.Score.Plus(s.Adjustment.score())
	s.Report = &report
	for _, sheet := range v.sheets {
		s.Pictures = append(s.Pictures, sheet.Scan.Picture)
	}
	if v.chosen != nil {
		v.checkAnswers(&report, settled)
		c.marks.fit.check(v.chosen, &report, c.roll)
	}
}

// checkFit looks at whose keys a row fits, though it does not count for its student.
func (c *Class) checkFit(s *sitting) {
	if s.sat.Paper != nil && s.Scan == nil && s.Fault == "" {
		c.marks.fit.check(s, c.marks.grade(s.sat, s.typed(s.sat), grader.Marking{}), c.roll)
	}
}

// typed returns an entry's answers in the order of a paper's questions.
func (e *Entry) typed(c Copy) []string {
	var typed []string
	for _, label := range c.Labels() {
		typed = append(typed, e.Answers[label])
	}
	return typed
}

// markable reports whether an entry's cells can be taken as the answers to its paper, and flags it if not.
func (s *sitting) markable() bool {
	if s.assigned() || s.Scan != nil {
		return true
	}
	labels := s.sat.Labels()
	lacks := func(label question.Label) bool {
		_, has := s.Answers[label]
		return !has
	}
	if len(labels) != len(s.Answers) || slices.ContainsFunc(labels, lacks) {
		s.flag(WhichPaper, "its columns are not the questions of paper %s, which is of edition %d",
			s.sat.ID, s.sat.Edition.Number)
		return false
	}
	return s.Fault == ""
}

// checkAnswers flags the answers that a teacher has to look at, unless she has settled them.
func (v *verdict) checkAnswers(report *grader.Report, settled map[question.Label]*Ruling) {
	s := v.chosen
	for i := range report.Results {
		r := &report.Results[i]
		if given := settled[r.Label]; given != nil && r.Ruling == grader.AsSet {
			v.flagOvertaken(r, *given)
		}
		if r.Ruling != grader.AsSet || r.Status == grader.Correct || settled[r.Label] != nil {
			continue
		}
		answering := func(text string) Ruling {
			return Ruling{Act: Answer, Student: s.seat.student.ID, Question: r.Label, Text: text}
		}
		right := slices.IndexFunc(s.Retyped[r.Label], func(text string) bool {
			return grader.Mark(r.Part, text, report.Scheme).Status == grader.Correct
		})
		byHand := []Ruling{answering(""), {Act: Set, Student: s.seat.student.ID, Question: r.Label}}
		f := v.flagUnread(r.Label)
		switch {
		case f != nil:
			for _, reading := range v.readings(r.Label) {
				f.Choices = append(f.Choices, answering(cmp.Or(reading, "-")))
			}
			f.Choices = slices.Concat(f.Choices, v.penalty(r, report.Scheme), byHand)
		case right >= 0:
			meant := s.Retyped[r.Label][right]
			f = s.flag(Retyped, "question %s has %.60q, which is what a spreadsheet makes of %.60q, the right answer",
				r.Label, r.Typed, meant)
			f.Choices = []Ruling{answering(meant), answering(r.Typed)}
		case r.Status == grader.Unreadable:
			f = s.flag(Unreadable, "question %s, %.60q, is unreadable: %v", r.Label, r.Typed, r.Problem)
			f.Choices = byHand
		default:
			continue
		}
		f.Question, f.Typed = r.Label, r.Typed
	}
}
