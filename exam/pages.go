package exam

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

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
			s.flag(Rival, "this student also has %s, which differs%s", v.live[rival].Title(), s.difference(v.live[rival]))
			v.chosen = nil
		}
		if i > 0 && v.live[i-1].Scan.Page == s.Scan.Page && rival < 0 {
			s.flag(Assumed, "it is the same sheet as %s", v.live[i-1].Title())
			if shown := &v.sheets[len(v.sheets)-1]; s.Scan.shows() > (*shown).Scan.shows() {
				*shown = s
			}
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

// difference names the first question that two pictures of one paper are sure of and read otherwise, if any.
func (s *sitting) difference(other *sitting) string {
	for _, label := range slices.SortedFunc(maps.Keys(s.Answers), compareLabels) {
		if s.Paper == other.Paper && s.sureOf(label) && other.sureOf(label) && s.Answers[label] != other.Answers[label] {
			return fmt.Sprintf(": question %s is %s here, and %s there", label, s.reading(label), other.reading(label))
		}
	}
	return ""
}

// sureOf reports whether the entry is a picture that has an answer, and no doubt of it.
func (s *sitting) sureOf(label question.Label) bool {
	if _, has := s.Answers[label]; !has || s.Scan == nil {
		return false
	}
	_, unsure := s.Scan.Doubts[label]
	return !unsure
}

// reading quotes an answer.
func (s *sitting) reading(label question.Label) string {
	if s.Answers[label] == "" {
		return "blank"
	}
	return strconv.Quote(s.Answers[label])
}

// shows counts what a picture has of a student's marks and writing.
func (s *Scan) shows() int {
	count := len(s.Marked)
	for _, doubt := range s.Doubts {
		if count += len(doubt.Inked); doubt.Handwritten {
			count++
		}
	}
	return count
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
// A doubt is shown in its latest picture.
func (v *verdict) takeAnswers() {
	v.answers, v.unread = map[question.Label]string{}, map[question.Label]*sitting{}
	for _, s := range v.live {
		for label, text := range s.Answers {
			if s.sureOf(label) {
				v.answers[label] = text
			}
		}
	}
	for _, s := range v.live {
		for label, doubt := range s.Scan.Doubts {
			if sure := v.sureOf(label); sure == nil || sure.Scan.misses(doubt) {
				v.answers[label], v.unread[label] = "", s
			}
		}
	}
}

// sureOf returns a picture that is sure of an answer, or nil if none is.
func (v *verdict) sureOf(label question.Label) *sitting {
	for _, s := range v.live {
		if s.sureOf(label) {
			return s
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
