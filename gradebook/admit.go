package gradebook

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"gametree/exam"
	"gametree/gradebook/match"
	"gametree/grader"
	"gametree/question"
	"gametree/question/paper"
)

// errRepeated says that a ruling repeats one that stands. The repeat is skipped, and the teacher sees no error.
var errRepeated = errors.New("it stands already")

// admit refuses a ruling that cannot be made on the class, and fills in omitted fields such as its Entry and Paper.
func (c *Class) admit(r *Ruling) error {
	const longest = 10_000
	if len(r.Why)+len(r.Text) > longest {
		return errors.New("the text is past the limit of 10,000 characters")
	}
	switch r.Act {
	case Award, Drop, Accept, Reweigh:
		return c.admitForClass(r)
	case Set, Adjust, Answer:
		return c.admitForStudent(r)
	case Assign:
		_, err := c.admitAssignment(r)
		return err
	case Ignore:
		p, err := c.entry(r.Entry)
		if err == nil && p.ignored() {
			return errRepeated
		}
		return err
	case Remove, Confirm:
		return c.admitForUpload(r)
	}
	return fmt.Errorf("%q is not a sort of ruling", r.Act)
}

func (c *Class) admitForUpload(r *Ruling) error {
	switch {
	case c.record.lacksUpload(r.Upload):
		return fmt.Errorf("there is no upload %d: the book has %d", r.Upload, len(c.record.Uploads))
	case r.Act == Confirm && !c.record.Uploads[r.Upload-1].Scans:
		return fmt.Errorf("upload %d is not a pile of scans", r.Upload)
	case c.record.standingOn(r.Act, r.Upload) != nil:
		return errRepeated
	}
	return nil
}

func (c *Class) admitForClass(r *Ruling) error {
	edition, err := c.editionRuledOn(r)
	if err != nil {
		return err
	}
	r.Asked = []question.ID{questionID(edition, r.Question)}
	if r.Act == Reweigh {
		return c.terms[edition].checkReweigh(r)
	}
	for _, standing := range c.terms[edition].rulings {
		covered := standing.Question.Covers(r.Question)
		saysTheSame := standing.Act == r.Act && standing.Text == r.Text && maps.Equal(standing.Rules, r.Rules)
		if saysTheSame && covered {
			return errRepeated
		}
		opposed := map[Act]Act{Award: Drop, Drop: Award}[r.Act] == standing.Act
		if opposed && (covered || r.Question.Covers(standing.Question)) {
			return exam.Refuse(exam.UndoFirst, "question %s cannot be both awarded and dropped, and ruling %d stands (%s)",
				r.Question, standing.Number, c.Describe(standing))
		}
	}
	switch first := edition.First().Paper; {
	case len(r.labelsOn(first)) == 0:
		return exam.NoQuestion(r.Question, first.Labels())
	case r.Act == Accept:
		return checkAccept(r, edition)
	case termsOf(edition, "", append(slices.Clone(c.Rulings), *r)).Max(first) == 0:
		return exam.ErrNothingLeft
	}
	return nil
}

// editionRuledOn returns the edition whose question a whole-class ruling means: r.Edition, or else the edition that
// most students sat. With no r.Edition, it is an error if students sat different questions under that number.
func (c *Class) editionRuledOn(r *Ruling) (*exam.Edition, error) {
	if r.Edition != 0 {
		return c.Exam.Edition(r.Edition)
	}
	for _, result := range c.marked() {
		if questionID(result.Edition, r.Question) != questionID(c.Edition, r.Question) {
			return nil, exam.Refuse(exam.NameEdition, "students sat one question %s in edition %d, and another in edition %d",
				r.Question, min(c.Edition.Number, result.Edition.Number), max(c.Edition.Number, result.Edition.Number))
		}
	}
	return c.Edition, nil
}

func (c *Class) admitForStudent(r *Ruling) error {
	result, err := c.Result(r.Student)
	if err != nil {
		return err
	}
	r.Student, r.Entry = result.Student.ID, 0
	if result.Entry != nil {
		r.Entry = result.counting.sourceOf(r.Question).Number
	}
	if r.Act != Answer && (r.Marks == nil) == (r.Rubric == nil) {
		return errors.New("give either the marks, or the items of the rubric that were earned")
	}
	paper := result.Copy
	if result.Report == nil {
		paper, err = c.paperOfAbsentee(r, result)
	}
	if err != nil {
		return err
	}
	r.Paper = paper.ID
	if r.Act == Adjust {
		return nil
	}
	return c.checkPart(r, paper)
}

// paperOfAbsentee returns the paper for a ruling on a student who has no marks: r.Paper, or else the student's own.
func (c *Class) paperOfAbsentee(r *Ruling, result *Result) (exam.Copy, error) {
	own := c.history.roster.Candidates(&match.Row{}, result.student.onRoster)
	switch {
	case result.Status == UnderReview:
		return exam.Copy{}, exam.Refuse(exam.SettleFirst,
			"it is not yet known which answers count for student %s, or on which paper", r.Student)
	case r.Act == Adjust:
		return exam.Copy{}, fmt.Errorf("student %s is absent, and has no marks to change", r.Student)
	case r.Paper == "" && len(own) != 1:
		return exam.Copy{}, exam.Refuse(exam.NamePaper, "student %s is absent, and nothing says which paper they sat",
			r.Student)
	case r.Paper == "":
		return own[0], nil
	}
	paper, err := c.Exam.Find(r.Paper, c.Exam.Latest())
	if err == nil && c.holderOfSpare(paper) != nil {
		err = fmt.Errorf("student %s has the spare paper %s", c.holderOfSpare(paper).Student.ID, paper.ID)
	}
	return paper, err
}

// onePart returns the part with a label. The label of a whole question that has several parts is an error.
func onePart(paper *paper.Paper, label question.Label) (*question.Part, error) {
	labels := paper.Labels()
	if part := paper.Part(label); part != nil {
		return part, nil
	} else if first := slices.IndexFunc(labels, label.Covers); first >= 0 {
		return nil, fmt.Errorf("question %s has parts: name one, such as %s", label, labels[first])
	}
	return nil, exam.NoQuestion(label, labels)
}

// checkPart refuses a Set or Answer ruling that does not suit its part on the student's paper. It sorts r.Rubric.
func (c *Class) checkPart(r *Ruling, paper exam.Copy) error {
	part, err := onePart(paper.Paper, r.Question)
	if err != nil {
		return err
	}
	if r.Act == Answer {
		return r.checkReadable(part)
	}
	if r.Rubric != nil {
		r.Rubric = append([]int{}, slices.Compact(slices.Sorted(slices.Values(r.Rubric)))...)
		if err := checkItems(part, r.Question, r.Rubric...); err != nil {
			return err
		}
	}
	if most := Points(part.Marks); r.points() > most || r.points() < -most {
		return exam.Refuse(exam.AdjustInstead, "question %s carries %s, so it cannot be given %s",
			r.Question, part.Marks.Display(), r.points())
	}
	if c.terms[paper.Edition].Ruled[paper.Unshuffled(r.Question)] == grader.Dropped {
		return exam.Refuse(exam.UndoFirst, "question %s is dropped, so marks for it would count for nothing", r.Question)
	}
	return nil
}

// checkReadable refuses a ruling whose Text is no answer to a part.
func (r Ruling) checkReadable(part *question.Part) error {
	if trouble := grader.Trouble(&part.Item, r.Text); trouble != "" {
		return fmt.Errorf("question %s, %.60q: %s", r.Question, r.Text, trouble)
	}
	return nil
}

// entry returns the entry with a number. It is an error if there is none, or if all of its uploads have been removed.
func (c *Class) entry(number int) (*placedEntry, error) {
	if c.record.lacksEntry(number) {
		return nil, fmt.Errorf("there is no entry %d: the book has %d", number, len(c.Entries))
	}
	p := c.history.entries[number-1]
	if p.removed() {
		return nil, exam.Refuse(exam.UndoFirst, "%s is from an upload that has been removed", p.Title())
	}
	return p, nil
}
