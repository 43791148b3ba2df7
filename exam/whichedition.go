package exam

import (
	"fmt"
	"slices"

	"gametree/grader"
	"gametree/question"
)

// counterpart returns what an entry's student would have sat in an edition. It has no Paper if nothing says.
func (s *sitting) counterpart(edition *Edition) Copy {
	if set := edition.sets[s.sat.Set]; set != nil && (!edition.rostered || s.sat.Set == setLetter(s.Paper)) {
		return Copy{set, edition}
	}
	return usualPaper(s.seat, edition)
}

// namesNoEdition reports whether an entry was given its edition only for want of a paper id.
func (s *sitting) namesNoEdition() bool {
	if s.sat.Paper == nil || s.Questions != nil || s.untouched() {
		return false
	}
	return s.Paper == "" || s.sat.Set == setLetter(s.Paper)
}

// followSheets gives each new row that fills in a scanned sheet the edition of that sheet. It returns the other rows.
func (w *work) followSheets(fresh []*Entry) (others []*Entry) {
	for _, entry := range fresh {
		s := w.class.roll.sittings[entry.Number-1]
		if sheet := s.sheetToFill(); sheet != nil {
			entry.Edition = sheet.sat.Edition.digest
		} else {
			others = append(others, entry)
		}
	}
	return others
}

// checkEditions looks at the new rows that were taken for the latest edition, where the book's students sat another.
// A correction of a row keeps that row's edition. Any other is put in doubt if it is from a student who sat
// the other edition and does better by it, or if its file as a whole does.
func (w *work) checkEditions(before *Class, fresh []*Entry) (notes []string) {
	had, sat := map[string]*Standing{}, map[*Edition]bool{}
	for i := range before.Standings {
		if s := &before.Standings[i]; s.Report != nil {
			had[s.Student.ID], sat[s.Edition] = s, true
		}
	}
	for _, edition := range slices.Backward(w.exam.Editions) {
		gains, total, kept := map[*sitting]float64{}, 0.0, 0
		for _, entry := range fresh {
			s := w.class.roll.sittings[entry.Number-1]
			if !sat[edition] || edition == s.edition || !s.namesNoEdition() || entry.Edition != s.edition.digest {
				continue
			}
			other := s.counterpart(edition)
			if other.Paper == nil || !slices.Equal(other.Labels(), s.sat.Labels()) ||
				questionIDs(other.Paper) == questionIDs(s.sat.Paper) && sameMarks(other.Paper, s.sat.Paper) {
				continue
			}
			earlier := had[s.seat.student.ID]
			theirs := earlier != nil && earlier.Edition == edition && earlier.Entry != nil
			if theirs && s.corrects(earlier.Entry, other) {
				entry.Edition, entry.Perhaps, kept = edition.digest, "", kept+1
				continue
			}
			gains[s] = s.scoreOn(other) - s.scoreOn(s.sat)
			total += gains[s]
			if theirs && gains[s] > 0 {
				entry.Perhaps = edition.digest
			}
		}
		for s := range gains {
			if total > 0 && gains[s] != 0 && s.Perhaps == "" {
				s.Perhaps = edition.digest
			}
		}
		notes = append(notes, editionNotes(edition, kept, len(gains))...)
	}
	return notes
}

func sameMarks(a, b *question.Paper) bool {
	return slices.EqualFunc(a.Parts(), b.Parts(), func(x, y *question.Part) bool { return x.Marks == y.Marks })
}

func editionNotes(sat *Edition, kept, moved int) []string {
	var notes []string
	if kept > 0 {
		notes = append(notes, fmt.Sprintf("%s edition %d, which is what the student sat",
			question.Count(kept, "corrected row keeps", "corrected rows each keep"), sat.Number))
	}
	if moved > 0 {
		notes = append(notes, fmt.Sprintf("%s no paper id and went to the latest edition, "+
			"though others in the book sat edition %d",
			question.Count(moved, "row has", "rows have"), sat.Number))
	}
	return notes
}

// corrects reports whether an entry has most of an earlier one's answers to the questions in which two papers differ.
func (s *sitting) corrects(earlier *Entry, other Copy) bool {
	same, differing, theirs := 0, 0, other.Parts()
	labels := s.sat.Labels()
	for i, part := range s.sat.Parts() {
		is, was := s.Answers[labels[i]], earlier.Answers[labels[i]]
		if part.ID == theirs[i].ID || question.IsBlank(is) && question.IsBlank(was) {
			continue
		}
		differing++
		if grader.SameAnswer(&theirs[i].Item, is, was) {
			same++
		}
	}
	return 2*same > differing || differing == 0
}

func (s *sitting) scoreOn(c Copy) float64 {
	return grader.Marking{Scheme: c.Edition.Scheme}.Grade(c.Paper, s.typed(c)).Score.Float()
}

// doubtEdition flags an entry that checkEditions has put in doubt.
func (s *sitting) doubtEdition(e *Exam) {
	edition := e.withDigest(s.Perhaps)
	if edition == nil || s.assigned() || s.sat.Paper == nil {
		return
	}
	f := s.flag(WhichEdition, "it has no paper id, so it was marked by edition %d; but it may be for edition %d, "+
		"which others sat, and would then score otherwise", s.sat.Edition.Number, edition.Number)
	if other := s.counterpart(edition); other.Paper != nil {
		sat := s.assigning(s.seat)
		sat.Paper = other.ID
		f.Choices = append([]Ruling{sat}, s.choices()...)
	}
}
