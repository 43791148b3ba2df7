package exam

import (
	"maps"
	"math"
	"slices"

	"gametree/grader"
	"gametree/question"
)

// pickSheets puts a student's answers together from the scanned pages of their answer sheet.
// Pictures of one page that agree wherever both are sure are one sheet, whenever they came.
func (v *verdict) pickSheets(seat *seat) {
	var pages [][]*sitting
	for _, s := range seat.sittings {
		if s.Scan == nil {
			continue
		}
		for len(pages) < s.Scan.Page {
			pages = append(pages, nil)
		}
		pages[s.Scan.Page-1] = append(pages[s.Scan.Page-1], s)
	}
	for _, copies := range pages {
		v.live = append(v.live, contenders(copies)...)
	}
	v.chosen = v.live[0]
	for i, s := range v.live {
		rival := slices.IndexFunc(v.live, func(other *sitting) bool { return !s.agrees(other) })
		if rival >= 0 {
			s.flag(Rival, "this student also has %s, which differs", v.live[rival].Title())
			v.chosen = nil
		}
		if i > 0 && v.live[i-1].Scan.Page == s.Scan.Page && rival < 0 {
			s.flag(Assumed, "it is the same sheet as %s", v.live[i-1].Title())
		} else {
			v.sheets = append(v.sheets, s)
		}
	}
	v.takeAnswers()
}

// contenders returns those of the pictures of one page that have a say: not a blank one if
// another is filled in, and only the one that the teacher has chosen unless a later one has come.
func contenders(copies []*sitting) []*sitting {
	filled := slices.DeleteFunc(slices.Clone(copies), func(s *sitting) bool { return s.untouched() && !s.assigned() })
	if len(filled) == 0 {
		return copies[:min(1, len(copies))]
	} else if ruled := lastRuled(filled); ruled != nil {
		return []*sitting{ruled}
	}
	return filled
}

// agrees reports whether two pictures could be of one answer sheet.
func (s *sitting) agrees(other *sitting) bool {
	if s.Paper != other.Paper {
		return false
	}
	return s.Scan.Page != other.Scan.Page || s.Scan.within(other.Scan) && other.Scan.within(s.Scan)
}

// within reports whether whatever is plainly marked on one picture of a page may be so on another.
func (s *Scan) within(other *Scan) bool {
	for label, doubt := range s.Doubts {
		if _, unsure := other.Doubts[label]; doubt.TwoMarks && !unsure {
			return false
		}
	}
	return !slices.ContainsFunc(s.Marked, func(bubble int) bool {
		return !slices.Contains(other.Marked, bubble) && !slices.Contains(other.Doubtful, bubble)
	})
}

// takeAnswers takes each answer from a picture that is sure of it. That settles another picture's doubt,
// unless the doubt is over something that the sure one did not see, as when a copier has lost light pencil.
func (v *verdict) takeAnswers() {
	v.answers, v.unread = map[question.Label]string{}, map[question.Label]*sitting{}
	for _, s := range v.live {
		for label, text := range s.Answers {
			doubt, unsure := s.Scan.Doubts[label]
			if v.unread[label] != nil {
				continue
			} else if !unsure {
				v.answers[label] = text
			} else if sure := v.sureOf(label); sure == nil || sure.Scan.misses(doubt) {
				v.answers[label], v.unread[label] = "", s
			}
		}
	}
}

// sureOf returns a picture that is sure of an answer, or nil if none is.
func (v *verdict) sureOf(label question.Label) *sitting {
	for _, s := range v.live {
		if _, has := s.Answers[label]; has && s.Scan != nil {
			if _, unsure := s.Scan.Doubts[label]; !unsure {
				return s
			}
		}
	}
	return nil
}

// misses reports whether a picture that is sure of an answer shows nothing where another saw ink.
func (s *Scan) misses(d Doubt) bool {
	empty := func(bubble int) bool { return !slices.Contains(s.Marked, bubble) }
	return d.Handwritten || slices.ContainsFunc(d.Inked, empty)
}

// fillIn adds to a sheet's answers the cells of some rows that are not empty, as when a teacher types
// what was written in the boxes. A row fills in only what was not read if it came before the sheet's
// first picture, or if it is a whole row and the teacher has since said that the sheet counts.
func (v *verdict) fillIn(rows []*sitting) {
	if v.chosen == nil {
		return
	}
	open := maps.Clone(v.unread)
	maps.DeleteFunc(open, func(label question.Label, _ *sitting) bool { return v.sureOf(label) != nil })
	for _, row := range rows {
		overruled := !row.hasEmptyCell() && v.chosen.assigned() && v.chosen.ruling.Batches > row.Batch
		filled, later := 0, row.Batch > v.chosen.Batch && !overruled
		for label, text := range row.Answers {
			if text != "" && row.samePaper(v.chosen) && (later || open[label] != nil) {
				v.answers[label], filled = text, filled+1
				delete(v.unread, label)
			}
		}
		if filled > 0 {
			row.flag(Assumed, "it gives %s, and the rest are from %s",
				question.Count(filled, "answer", "answers"), v.chosen.Title())
			v.live = append(v.live, row)
		}
	}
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
