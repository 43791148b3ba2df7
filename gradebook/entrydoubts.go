package gradebook

import (
	"fmt"
	"slices"

	"gametree/gradebook/match"
	"gametree/question"
	"gametree/question/paper"
)

// checkEntries adds to a result the doubts about whole entries, such as whose they are. See also checkAnswers.
func (c *Class) checkEntries(r *Result) {
	for _, p := range r.student.entries {
		switch {
		case !p.stands():
		case slices.Contains(r.counting.entries, p):
			c.checkMatch(r, p)
			r.checkCells(p)
		case p.hasOnlyMarks():
			c.checkOnlyMarks(r, p)
		case !p.answered():
			r.checkEmpty(p)
		case p.studentInDoubt(): // it may be somebody else's, so this student's later answers do not settle it
			c.checkMatch(r, p)
		}
	}
	r.Doubts = append(r.Doubts, r.counting.doubts...)
	lead := r.counting.lead
	if lead != nil && lead.Fills != 0 && !lead.assigned() {
		c.checkFilled(r, lead, c.history.entries[lead.Fills-1])
	}
	if lead != nil && lead.paper.Paper == nil && len(r.Doubts.Open()) == 0 {
		r.Doubts.add(lead, WhichPaper, "it has no paper id") // a student with answers is never taken for absent
	}
}

// checkFilled doubts a row that added answers to a scanned page, if that page no longer counts for the row's student.
func (c *Class) checkFilled(r *Result, row, sheet *placedEntry) {
	if sheet.counts() && sheet.student == row.student {
		return
	}
	d := r.Doubts.add(row, SheetGone, "it filled in %s, which no longer counts for this student", sheet.Title())
	if sheet.counts() {
		d.Choices = c.choicesFor(row, c.assigning(row, sheet.student, sheet.Paper))
	}
}

// checkMatch adds a doubt if an entry was withdrawn and, unless a ruling has assigned it, the doubts from its matching.
func (c *Class) checkMatch(r *Result, p *placedEntry) {
	if p.withdrawn {
		d := r.Doubts.add(p, Withdrawn, "the student's row is empty in the new version of the file")
		d.Choices = []Ruling{{Act: Ignore, Entry: p.Number}, c.assigning(p, p.student, "")}
		if to := p.movedTo; to != nil {
			d.Text = fmt.Sprintf("the new version of the file has these answers under student %s, in row %d",
				c.nameOf(to.student.ID), to.Line)
		}
	}
	if p.assigned() {
		return
	}
	for _, stored := range p.Match.Doubts {
		reason, text := c.wordStored(p, stored)
		r.Doubts.add(p, reason, "%s", text)
	}
	if ruled := p.evades; ruled != nil {
		d := r.Doubts.add(p, WhichStudent, "it takes the place of a row that you ruled on (ruling %d: %s)",
			ruled.Number, c.Describe(*ruled))
		d.Choices = c.choicesFor(p, Ruling{Act: ruled.Act, Entry: p.Number, Student: ruled.Student, Why: ruled.Why})
	}
}

// wordStored returns the reason and the text of a doubt that is stored in an entry's decision.
func (c *Class) wordStored(p *placedEntry, d match.Doubt) (Reason, string) {
	cell, id, named := fmt.Sprintf("%s %.40q", d.Column, d.Text), p.student.ID, append(d.Papers, "")[0]
	switch d.Cause {
	case match.NoID:
		return NoStudent, wordNoID(p.Scan)
	case match.NotOnRoster:
		return NoStudent, cell + " is not on the roster"
	case match.SeveralFit:
		return WhichStudent, fmt.Sprintf("%s fits %d students on the roster", cell, d.Count)
	case match.CellsDisagree:
		return WhichStudent, fmt.Sprintf("%s is student %s, not %s", cell, d.Other, id)
	case match.NotPapersOwner:
		return WhichStudent, cell + " is not the student whose paper this is"
	case match.OthersPaper:
		return WhichStudent, fmt.Sprintf("paper %s belongs to student %s", named, d.Other)
	case match.NameFitsOther:
		return WhichStudent, fmt.Sprintf("the name %.40q fits student %s better than %s",
			d.Text, c.nameOf(d.Other), c.nameOf(id))
	case match.NameDiffers:
		return WhichStudent, fmt.Sprintf("the name %.40q shares no word with that of student %s", d.Text, c.nameOf(id))
	case match.NoPaper:
		return WhichPaper, "it has no paper id"
	case match.UnknownPaper:
		if _, err := c.Exam.Find(paper.ID(d.Text), c.Exam.Latest()); err != nil {
			return WhichPaper, err.Error()
		}
		return WhichPaper, fmt.Sprintf("paper %.40s was not known when it was taken in", d.Text)
	case match.UnknownQuestions:
		return WhichPaper, "it does not say which of this exam's questions each answer is for"
	case match.SatOtherPaper:
		return WhichPaper, fmt.Sprintf(
			"it has no paper id, and the student's earlier answers are to paper %s, not to their own", named)
	case match.WhichEdition:
		return WhichEdition, "it has no paper id, and the student's paper differs between editions"
	case match.FitsOtherPaper:
		return FitsOther, fmt.Sprintf("%d of its answers are right for %s, and %d for paper %s, by which it was marked",
			d.Count, c.wordOtherPaper(p, named, d.Other), d.Against, p.Match.Paper)
	case match.FitsOtherOrder:
		return FitsOtherOrder, fmt.Sprintf(
			"%d of its answers are right for this paper's questions in another order, and %d as they stand", d.Count, d.Against)
	case match.ZerosRestored:
		return Assumed, fmt.Sprintf("%s was taken for %q, the only id that fits with its zeros put back", cell, id)
	case match.MatchedByName:
		return Assumed, "it was matched by name, since no id or address is on the roster"
	case match.MatchedByPaper:
		return Assumed, fmt.Sprintf("%s fits %d students on the roster, and the paper id says which", cell, d.Count)
	case match.OtherSet:
		return Assumed, fmt.Sprintf("it names %s, and was marked so, though the student was dealt set %s", p.Paper, d.Text)
	case match.KeptPaper:
		return Assumed, fmt.Sprintf("it has no paper id, and was marked by paper %s, which the student sat", p.Match.Paper)
	case fromFormat2:
		return Reason(d.Cause), d.Text
	}
	return Reason(d.Cause), string(d.Cause) // it is from a later release
}

func wordNoID(scan *Scan) string {
	switch {
	case scan == nil:
		return "it has no student id"
	case scan.RollDoubt == "":
		return "its roll number is not filled in"
	}
	return "its roll number was not read: " + scan.RollDoubt
}

// wordOtherPaper names a paper that an entry's answers fit better. The owner is a student's id, or empty.
func (c *Class) wordOtherPaper(p *placedEntry, id paper.ID, owner string) string {
	switch other, err := c.Exam.Find(id, c.Exam.Latest()); {
	case err != nil:
		return fmt.Sprintf("paper %s, of another exam in the same folder", id)
	case owner != "":
		return fmt.Sprintf("paper %s, which is student %s's", id, owner)
	case other.Edition.Digest() != p.Match.Edition:
		return fmt.Sprintf("paper %s, of edition %d", id, other.Edition.Number)
	case other.Set != "":
		return "set " + other.Set
	}
	return "paper " + string(id)
}

// checkCells adds a doubt or a note if an unassigned row has a Fault, has another paper's columns, or is short.
func (r *Result) checkCells(p *placedEntry) {
	switch {
	case p.assigned():
	case p.Fault != "":
		r.Doubts.add(p, Slipped, "%s", p.Fault)
	case p.hasOtherColumns():
		r.Doubts.add(p, WhichPaper, "its columns are not the questions of its paper")
	case p.Short:
		r.Doubts.note(p, "it has fewer cells than the header, so its last answers were taken as blank")
	}
}

func (p *placedEntry) hasOtherColumns() bool {
	return p.Scan == nil && p.paper.Paper != nil && !slices.Equal(p.Labels(), p.paper.Labels())
}

// checkOnlyMarks lists the doubts about a row that has marks and no answers.
func (c *Class) checkOnlyMarks(r *Result, p *placedEntry) {
	isEntered := func(ruling Ruling) bool { return ruling.Act == Answer }
	switch {
	case !r.student.hasMarksFrom(p):
	case p.studentInDoubt():
		c.checkMatch(r, p)
	case len(r.counting.entries) == 0 && !slices.ContainsFunc(r.Rulings, isEntered):
		const text = "it has marks for a question that is marked by hand, but none of the student's answers have come in"
		r.Doubts.add(p, OnlyMarks, text).Choices = []Ruling{{Act: Ignore, Entry: p.Number}}
	}
}

// checkEmpty may add a note or a doubt about an entry with no answers, but only if its student has no other answers.
func (r *Result) checkEmpty(p *placedEntry) {
	switch {
	case len(r.counting.entries) > 0:
	case p.Scan != nil && p.blanksUnsure():
		r.doubtBlanks(p, len(p.Answers))
	case p.Scan != nil && p.Scan.Page == 1:
		d := r.Doubts.note(p, "the sheet is blank, so it is not taken as handed in")
		d.Choices = []Ruling{{Act: Assign, Entry: p.Number, Student: r.Student.ID}}
	case p.Scan == nil && !r.student.listed:
		r.Doubts.note(p, "it has no answers, and names nobody on the roster")
	}
}

func (r *Result) doubtBlanks(p *placedEntry, blanks int) {
	d := r.Doubts.add(p, UnsureBlanks, "it shows no answer to %s, but it is in black and white, which can lose light "+
		"pencil: look at the paper, or scan it again in grey", question.Count(blanks, "question", "questions"))
	d.Choices = []Ruling{{Act: Confirm, Upload: p.upload}}
}

// crossCheck adds the doubts that span students: an entry that may be an absent student's, and a spare paper sat twice.
func (c *Class) crossCheck(results []*Result) {
	spares := map[paper.ID]*placedEntry{}
	for _, r := range results {
		for _, p := range r.student.entries {
			if p.stands() && p.answered() && p.studentInDoubt() {
				c.doubtAbsentees(p)
			}
		}
		switch p := r.counting.lead; {
		case p == nil, !isSpare(p.paper):
		case spares[p.paper.ID] == nil:
			spares[p.paper.ID] = p
		default:
			c.doubtSpare(spares[p.paper.ID], p)
			c.doubtSpare(p, spares[p.paper.ID])
		}
	}
}

// doubtAbsentees puts under review each student who has no answers and to whom the entry p may belong.
func (c *Class) doubtAbsentees(p *placedEntry) {
	for _, id := range p.Match.Others {
		if r := c.byStudent[c.history.find(id)]; r != nil && len(r.counting.entries) == 0 {
			r.Doubts.add(p, MayBeTheirs, "it may be this student's, who has no other answers")
		}
	}
}

// doubtSpare doubts p, since other is on the same spare paper, which is printed once. An assigned entry is exempt, and
// so is a row from a learning platform.
func (c *Class) doubtSpare(p, other *placedEntry) {
	if !p.assigned() && p.Questions == nil {
		c.byStudent[p.student].Doubts.add(p, SpareTwice, "student %s also has the spare paper %s, in %s",
			other.student.ID, p.paper.ID, other.Title())
	}
}
