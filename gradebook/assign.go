package gradebook

import (
	"cmp"
	"slices"

	"gametree/exam"
	"gametree/gradebook/match"
	"gametree/grader"
	"gametree/question/paper"
)

// admitAssignment checks an Assign ruling, and fills in its entry, student and paper. It returns the paper.
func (c *Class) admitAssignment(r *Ruling) (paper exam.Copy, err error) {
	if r.Entry == 0 {
		result, err := c.Result(r.Student)
		if err != nil {
			return paper, err
		} else if result.Entry == nil {
			return paper, exam.Refuse(exam.NameEntry, "no one entry counts for student %s", result.Student.ID)
		}
		r.Entry = result.Entry.Number
	}
	p, err := c.entry(r.Entry)
	if err != nil {
		return paper, err
	}
	s, err := c.assignee(p, r.Student)
	if err != nil {
		return paper, err
	}
	if paper, err = c.assignedPaper(p, s, r); err != nil {
		return paper, err
	}
	r.Student, r.Paper = s.ID, paper.ID
	// The teacher has already been shown a rival beside the student's other entries, so assigning it is a choice.
	isRival := slices.ContainsFunc(c.Doubts, func(d *Doubt) bool { return d.IsRival(p.Number) })
	wasSettled := p.assigned() || !p.Match.StudentInDoubt()
	r.Counts = s == p.student && (isRival || wasSettled)
	return paper, nil
}

// assignee returns the student that a teacher names for an entry, or the entry's present student if the id is empty.
func (c *Class) assignee(p *placedEntry, id string) (*student, error) {
	known := c.history.lookup(id)
	switch {
	case id == "" && p.student.standIn:
		return nil, exam.Refuse(exam.NameStudent, "%s has no student", p.Title())
	case id == "":
		return p.student, nil
	case known != nil && !known.standIn:
		return known, nil
	case !c.history.roster.Empty():
		return nil, exam.Refuse(exam.AddToRoster, "there is no student %.40q on the roster%s", id, c.suggest(id))
	}
	return &student{Student: paper.Student{ID: id}}, nil
}

// assignedPaper returns the paper of an entry that a teacher assigns to a student: the one that the ruling names,
// or else the entry's, or else that of the student's scanned sheet, or else the student's own.
func (c *Class) assignedPaper(p *placedEntry, s *student, r *Ruling) (exam.Copy, error) {
	if r.Paper == "" && r.Edition == 0 {
		if paper, err := c.impliedPaper(p, s); paper.Paper != nil || err != nil {
			return paper, err
		}
	}
	id, edition := cmp.Or(r.Paper, p.Paper), cmp.Or(p.paper.Edition, c.Exam.WithDigest(p.Edition))
	if r.Edition != 0 {
		var err error
		if edition, err = c.Exam.Edition(r.Edition); err != nil {
			return exam.Copy{}, err
		}
	}
	paper, err := c.history.roster.Resolve(&p.Row, s.onRoster, id, cmp.Or(edition, c.Exam.Latest()))
	switch {
	case err != nil && r.Paper == "":
		return paper, exam.Refuse(exam.NamePaper, "%v", err)
	case err != nil:
		return paper, err
	case paper.Paper == nil:
		return paper, exam.Refuse(exam.NamePaper, "nothing says which paper %s answers", p.Title())
	}
	switch namesPaper := paper.Edition.HasPaper(id); {
	case namesPaper && r.Edition != 0 && paper.Edition != edition:
		return paper, exam.Refuse(exam.NamePaper, "paper %s is not of edition %d", paper.ID, edition.Number)
	case !namesPaper && edition == nil && len(c.history.roster.Candidates(&match.Row{Paper: id}, s.onRoster)) > 1:
		return paper, exam.Refuse(exam.NameEdition, "nothing says which edition %s answers", p.Title())
	}
	return paper, nil
}

// impliedPaper returns the paper of an entry that is assigned to s by a ruling that names no paper: the entry's present
// paper, or that of s's scanned sheet. The result has no Paper if neither applies.
func (c *Class) impliedPaper(p *placedEntry, s *student) (exam.Copy, error) {
	if s == p.student || p.Scan != nil || p.Questions != nil {
		return p.paper, nil
	}
	if p.Paper == "" {
		return s.sheet().paper, nil
	}
	// A ready-made form has each student's paper id beside their name, whoever's answers were typed there.
	owner, own := c.history.roster.Owner(p.paper.Paper), c.ownPapers(p, s)
	if owner != nil && len(own) == 1 && !own[0].SameQuestions(p.paper.Paper) {
		return exam.Copy{}, exam.Refuse(exam.NamePaper, "%s names paper %s, which is student %s's, and student %s's is %s",
			p.Title(), p.paper.ID, owner.ID, s.ID, own[0].ID)
	}
	return exam.Copy{}, nil
}

// Foresee previews an Assign ruling without making it: it returns the paper that would mark the row, and the marks.
// Both are empty if the ruling would be refused, or if its entry is a scanned page.
func (c *Class) Foresee(r Ruling) (exam.Copy, *grader.Report) {
	paper, err := c.admitAssignment(&r)
	if err != nil || c.Entries[r.Entry-1].Scan != nil { // a page need not have every answer
		return exam.Copy{}, nil
	}
	marking := c.terms[paper.Edition].Marking
	marking.Also = c.terms[paper.Edition].furtherKeys(paper.Paper)
	return paper, marking.Grade(paper.Paper, inOrder(c.Entries[r.Entry-1].Answers, paper.Paper))
}
