package exam

import (
	"errors"
	"slices"
	"strings"

	"gametree/question"
)

// mixedPaper is the id of a paper that a platform put together from the questions of several.
const mixedPaper question.PaperID = "mixed"

// paperNamed returns the paper that an entry is said to answer. It has no Paper if nothing is said.
func (r *roll) paperNamed(s *sitting, id question.PaperID, in *Edition) (Copy, error) {
	if s.Questions != nil && (id == "" || id == mixedPaper) {
		return r.compose(s.Questions, in)
	} else if id == "" {
		return Copy{}, nil
	}
	found, err := r.exam.find(id, in)
	if err != nil {
		return Copy{}, err
	}
	return found, nil
}

// compose returns the paper that has the questions that a platform drew.
func (r *roll) compose(ids []question.ID, in *Edition) (Copy, error) {
	if r.asked == nil {
		r.asked = map[question.ID]*question.Question{}
		for _, edition := range r.exam.Editions {
			for _, paper := range edition.Papers {
				for i := range paper.Questions {
					q := &paper.Questions[i]
					// An id that was copied by hand to another question names neither.
					if other, seen := r.asked[q.ID]; seen && (other == nil || other.Fingerprint != q.Fingerprint) {
						q = nil
					}
					r.asked[paper.Questions[i].ID] = q
				}
			}
		}
	}
	paper := &question.Paper{ID: mixedPaper}
	for _, id := range ids {
		q := r.asked[question.ID(strings.ToLower(string(id)))]
		if q == nil {
			return Copy{}, errors.New("it does not say which of this exam's questions each answer is for")
		}
		paper.Questions = append(paper.Questions, *q)
	}
	return Copy{paper, in}, nil
}

// usualPaper returns the paper that a student is taken to have sat, if nothing is said.
func usualPaper(student *seat, in *Edition) Copy {
	switch {
	case in.rostered:
		return student.paperIn(in)
	case len(in.Papers) == 1:
		return Copy{&in.Papers[0], in}
	}
	return Copy{}
}

// sheetToFill returns the scanned sheet that a row with empty cells and no paper id fills in, if there is one.
// There is none once the student has had answers to another paper.
func (s *sitting) sheetToFill() *sitting {
	if s.Scan != nil || s.Questions != nil || s.untouched() || !s.hasEmptyCell() {
		return nil
	}
	var last *sitting
	for _, earlier := range slices.Backward(s.seat.sittings) {
		if earlier.Batch >= s.Batch || earlier.untouched() || earlier.sat.Paper == nil {
			continue
		}
		if last == nil {
			last = earlier
		}
		if earlier.Scan == nil || !earlier.samePaper(last) {
			continue
		}
		unnamed := s.Paper == "" || earlier.sat.Set != "" && earlier.sat.Set == setLetter(s.Paper)
		if unnamed && slices.Equal(earlier.sat.Labels(), s.edition.Papers[0].Labels()) {
			return earlier
		}
	}
	return nil
}

// settlePaper holds the paper that an entry names, if any, against its student.
func (r *roll) settlePaper(s *sitting) {
	own, owner := usualPaper(s.seat, s.edition), r.owners[s.sat.Paper]
	switch sheet := s.sheetToFill(); {
	case s.Questions != nil: // the platform says what was asked
	case sheet != nil && sheet.sat.Edition == s.edition:
		s.sat = sheet.sat
	case s.sat.Paper == nil:
		s.sat = own
		if own.Paper == nil && s.seat.listed {
			s.flag(WhichPaper, "it has no paper id")
		}
		s.followEarlier()
	case s.sat.Set != "" && s.sat.Set == setLetter(s.Paper):
		if own.Paper != nil && own.Set == s.sat.Set {
			s.sat = own
		} else if own.Paper != nil && !s.untouched() {
			s.flag(Assumed, "it names set %s, and was marked so, though the student was dealt set %s", s.sat.Set, own.Set)
		}
	case owner == nil:
		s.spare = s.sat.Edition.isSpare(s.sat.Paper)
	case owner != s.seat:
		s.doubt(WhichStudent, "paper %s belongs to student %s", s.sat.ID, owner.student.ID)
		s.suspects, s.sat = append(s.suspects, owner), Copy{}
	}
}

// followEarlier holds a row that has no paper id against its student's last answers, if those were to another
// paper than their own. A correction of them keeps that paper, and any other row is in doubt.
func (s *sitting) followEarlier() {
	var last *sitting
	for _, earlier := range s.seat.sittings {
		inDoubt := slices.ContainsFunc(earlier.flags, func(f *Flag) bool { return f.Reason == WhichPaper })
		if earlier.Batch < s.Batch && !earlier.untouched() && !inDoubt {
			last = earlier
		}
	}
	if last == nil || s.untouched() || s.sat.Paper == nil || last.sat.Paper == nil || last.Questions != nil ||
		last.samePaper(s) || slices.Contains(s.seat.papers, last.sat) || !slices.Equal(last.sat.Labels(), s.sat.Labels()) {
		return
	}
	// Where the questions have changed since, the row's edition says what it is for.
	if then := usualPaper(s.seat, last.edition); then.Paper == nil || questionIDs(then.Paper) != questionIDs(s.sat.Paper) {
		return
	}
	if s.corrects(last.Entry, last.sat) {
		s.sat, s.spare = last.sat, last.sat.Edition.isSpare(last.sat.Paper)
		s.flag(Assumed, "it has no paper id, and was marked by paper %s, as was %s", s.sat.ID, last.Title())
		return
	}
	f := s.flag(WhichPaper, "it has no paper id, and %s was marked by paper %s, not by the student's own",
		last.Title(), last.sat.ID)
	same, own := s.assigning(s.seat), s.assigning(s.seat)
	same.Paper, own.Paper = last.sat.ID, s.sat.ID
	f.Choices = []Ruling{same, own, {Act: Ignore, Entry: s.Number}}
}

// assignedPaper returns the paper of an entry that a teacher assigns: the one
// that she names, or else the entry's, or else that of the sheet that it fills in, or else the student's own.
func (r *roll) assignedPaper(s *sitting, to *seat, ruling *Ruling, in *Edition) (Copy, error) {
	id, own := ruling.Paper, usualPaper(to, in)
	if id == "" && s.assigned() && s.seat == to && ruling.Edition == 0 {
		id = s.ruling.Paper
	} else if id == "" {
		id = s.Paper
	}
	if s.seat == to && id == "" && s.sat.Paper != nil && ruling.Edition == 0 {
		return s.sat, nil
	}
	theirs := *s
	theirs.seat = to
	if sheet := theirs.sheetToFill(); sheet != nil && ruling.Paper == "" && ruling.Edition == 0 && !s.assigned() {
		return sheet.sat, nil
	}
	found, err := r.paperNamed(s, id, in)
	switch {
	case err != nil && ruling.Paper == "":
		return found, refuse(NamePaper, "%v", err)
	case err != nil:
		return found, err
	case found.Paper == nil && own.Paper == nil:
		return found, refuse(NamePaper, "nothing says which paper %s answers", s.Title())
	case found.Paper == nil, own.Paper != nil && own.Set != "" && own.Set == setLetter(id):
		return own, nil
	case ruling.Edition != 0 && found.Edition != in:
		return found, refuse(NamePaper, "paper %s is not of edition %d", found.ID, in.Number)
	}
	return found, nil
}

// Possible returns the papers that a student could have sat: their own and then the spares, likeliest first.
func (c *Class) Possible(s *Standing) (papers []Copy) {
	var spares []Copy
	for _, edition := range c.Exam.from(c.Edition) {
		papers = append(papers, usualPaper(s.seat, edition))
		for i := range edition.Papers {
			if spare := (Copy{&edition.Papers[i], edition}); edition.isSpare(spare.Paper) && c.sitter(spare) == nil {
				spares = append(spares, spare)
			}
		}
	}
	listed := map[question.PaperID]bool{}
	return slices.DeleteFunc(append(papers, spares...), func(paper Copy) bool {
		if paper.Paper == nil || listed[paper.ID] {
			return true
		}
		listed[paper.ID] = true
		return false
	})
}

// sitter returns the student who is marked by a paper, if it is a spare that has been sat.
func (c *Class) sitter(paper Copy) *Standing {
	for i := range c.Standings {
		if s := &c.Standings[i]; s.Paper != nil && s.ID == paper.ID && paper.Edition.isSpare(paper.Paper) {
			return s
		}
	}
	return nil
}
