package exam

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/tree"
)

// Act is what a ruling does.
type Act string

// The acts.
const (
	Award  Act = "award"  // everyone gets the marks for Question
	Drop   Act = "drop"   // Question counts for nothing
	Set    Act = "set"    // Student gets Marks for Question
	Adjust Act = "adjust" // Student's total changes by Marks
	Answer Act = "answer" // Student's answer to Question is Text
	Assign Act = "assign" // Entry is Student's, answers Paper, and is the one that counts
	Ignore Act = "ignore" // Entry counts for nobody
)

var acts = []Act{Award, Drop, Set, Adjust, Answer, Assign, Ignore}

// Ruling is a teacher's decision. It stands until it is undone.
type Ruling struct {
	Number  int    `json:"number"`
	Act     Act    `json:"act"`
	Student string `json:"student,omitempty"`
	// Question is as on the student's own paper or, with no student, as on the exam's first.
	Question question.Label `json:"question,omitzero"`
	Marks    *Points        `json:"marks,omitempty"`
	Text     string         `json:"text,omitempty"`
	// Entry is also set for a ruling on a student: it is what counted then, and the ruling follows it if it moves.
	Entry int              `json:"entry,omitempty"`
	Paper question.PaperID `json:"paper,omitempty"`
	// Edition, if not 0, says in which edition to find the paper of an entry that is being assigned.
	Edition int `json:"-"`
	// NeedsPaper marks a flag's choice for which the teacher has to say which paper was sat.
	NeedsPaper bool   `json:"-"`
	Why        string `json:"why,omitempty"`
	Batches    int    `json:"batches,omitempty"` // how many the book had when it was made
	Undone     bool   `json:"undone,omitempty"`
}

// Points is marks that are given by hand, in hundredths. They may be negative.
type Points int

// ParsePoints reads a number such as 2, -0.5 or +1.
func ParsePoints(text string) (Points, error) {
	const most = 1_000_000 * 100
	value, err := tree.ParseValue(strings.TrimSpace(text))
	if err == nil {
		hundredths := new(big.Rat).Mul(value.Rat(), big.NewRat(100, 1))
		if hundredths.IsInt() && hundredths.Num().CmpAbs(big.NewInt(most)) <= 0 {
			return Points(hundredths.Num().Int64()), nil
		}
	}
	return 0, fmt.Errorf("%.20q is not a number of marks, such as 2 or -0.5, with two decimals or fewer", text)
}

func (p Points) score() grader.Score { return grader.ScoreOf(question.Marks(p), big.NewRat(1, 1)) }

func (p Points) String() string { return p.score().String() }

// MarshalJSON writes the marks as a number.
func (p Points) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalJSON reads what MarshalJSON writes.
func (p *Points) UnmarshalJSON(data []byte) (err error) {
	*p, err = ParsePoints(string(data))
	return err
}

func (r Ruling) onMarks() bool { return r.Act == Set || r.Act == Adjust || r.Act == Answer }

func (r Ruling) points() Points {
	if r.Marks == nil {
		return 0
	}
	return *r.Marks
}

// String says what the ruling does, for the teacher.
func (r Ruling) String() string {
	var text string
	switch r.Act {
	case Award:
		text = fmt.Sprintf("question %s: marks to all", r.Question)
	case Drop:
		text = fmt.Sprintf("question %s: dropped", r.Question)
	case Set:
		text = fmt.Sprintf("student %s, question %s: marks set to %s", r.Student, r.Question, r.points())
	case Adjust:
		text = fmt.Sprintf("student %s: total adjusted by %s", r.Student, signed(r.points()))
	case Answer:
		text = fmt.Sprintf("student %s, question %s: the answer is %q", r.Student, r.Question, r.Text)
	case Assign:
		text = fmt.Sprintf("entry %d counts for student %s, on paper %s", r.Entry, r.Student, r.Paper)
	case Ignore:
		text = fmt.Sprintf("entry %d counts for nobody", r.Entry)
	}
	if r.Why != "" {
		text += " (" + r.Why + ")"
	}
	return text
}

func signed(p Points) string {
	if p > 0 {
		return "+" + p.String()
	}
	return p.String()
}

// remark says what a ruling on a student does, for their feedback.
func (r Ruling) remark() string {
	var text string
	switch r.Act {
	case Set:
		text = fmt.Sprintf("Question %s: your teacher set the marks to %s", r.Question, tree.Minus(r.points().String()))
	case Adjust:
		text = "Your teacher adjusted the total by " + tree.Minus(signed(r.points()))
	case Answer:
		text = fmt.Sprintf("Question %s: your teacher entered your answer as “%s”", r.Question, r.Text)
		if question.IsBlank(r.Text) {
			text = fmt.Sprintf("Question %s: your teacher counted your answer as blank", r.Question)
		}
	default:
		text = fmt.Sprintf("Your teacher confirmed that these are your answers to paper %s", r.Paper)
	}
	if r.Why == "" {
		return text + "."
	}
	return text + ": " + r.Why
}

// admit checks a ruling against the class as it stands, and fills in what it leaves
// unsaid. It reports false for one that would change nothing.
func (c *Class) admit(r *Ruling) (bool, error) {
	const longest = 10_000
	if len(r.Why)+len(r.Text) > longest {
		return false, errors.New("the text is past the limit of 10,000 characters")
	}
	switch r.Act {
	case Award, Drop:
		return c.admitForAll(r)
	case Set, Adjust, Answer:
		return true, c.admitForStudent(r)
	case Assign:
		return true, c.admitAssignment(r)
	case Ignore:
		return true, c.checkEntry(r.Entry)
	}
	return false, fmt.Errorf("%q is not a sort of ruling", r.Act)
}

func (c *Class) admitForAll(r *Ruling) (bool, error) {
	for _, standing := range c.Rulings {
		switch {
		case standing.Act != Award && standing.Act != Drop:
		case standing.Act == r.Act && standing.Question.Covers(r.Question):
			return false, nil
		case standing.Act != r.Act && (standing.Question.Covers(r.Question) || r.Question.Covers(standing.Question)):
			return false, refuse(UndoFirst, "question %s cannot be both awarded and dropped, and ruling %d stands (%s)",
				r.Question, standing.Number, standing)
		}
	}
	if !slices.ContainsFunc(c.Labels, r.Question.Covers) {
		return false, noQuestion(r.Question, c.Labels)
	}
	terms := c.terms
	terms.add(*r)
	if terms.marking(c.Edition).Max(&c.Edition.Papers[0]) == 0 {
		return false, errNothingLeft
	}
	return true, nil
}

func (c *Class) admitForStudent(r *Ruling) error {
	s, err := c.Standing(r.Student)
	if err != nil {
		return err
	}
	r.Student, r.Entry = s.Student.ID, 0
	if s.Entry != nil {
		r.Entry = s.Entry.Number
	}
	if r.Act != Answer && r.Marks == nil {
		return errors.New("the ruling has no marks")
	}
	if s.Report == nil && s.State == UnderReview {
		return refuse(SettleFirst, "it is not yet known which answers count for student %s, or on which paper", r.Student)
	}
	paper := s.Paper
	if s.Report == nil {
		paper = s.own.Paper
	}
	if s.Report == nil && r.Paper != "" { // she says which paper the answers that she types are to
		sat, err := c.Exam.find(r.Paper, c.Exam.Latest())
		if err != nil {
			return err
		}
		if other := c.sitter(sat); other != nil {
			return fmt.Errorf("student %s has the spare paper %s", other.Student.ID, sat.ID)
		}
		paper = sat.Paper
	}
	if paper == nil || s.Report == nil && r.Act == Adjust {
		return fmt.Errorf("student %s is absent, and has no marks to change", r.Student)
	}
	r.Paper = paper.ID
	if r.Act == Adjust {
		return nil
	}
	return c.checkPart(r, paper)
}

// checkPart checks a ruling on one of a student's answers.
func (c *Class) checkPart(r *Ruling, paper *question.Paper) error {
	labels := paper.Labels()
	i := slices.Index(labels, r.Question)
	if first := slices.IndexFunc(labels, r.Question.Covers); i < 0 && first >= 0 {
		return fmt.Errorf("question %s has parts: name one, such as %s", r.Question, labels[first])
	} else if i < 0 {
		return noQuestion(r.Question, labels)
	}
	part := paper.Parts()[i]
	if r.Act == Answer {
		if trouble := grader.Trouble(&part.Item, r.Text); trouble != "" {
			return fmt.Errorf("question %s, %.60q: %s", r.Question, r.Text, trouble)
		}
		return nil
	}
	if most := Points(part.Marks); r.points() > most || r.points() < -most {
		return refuse(AdjustInstead, "question %s carries %s, so it cannot be given %s",
			r.Question, part.Marks.Display(), r.points())
	}
	if c.terms.ruling(paper.Unshuffled(r.Question)) == grader.Dropped {
		return refuse(UndoFirst, "question %s is dropped, so marks for it would count for nothing", r.Question)
	}
	return nil
}

func (c *Class) checkEntry(number int) error {
	if number < 1 || number > len(c.Entries) {
		return fmt.Errorf("there is no entry %d: the book has %d", number, len(c.Entries))
	}
	return nil
}

func (c *Class) admitAssignment(r *Ruling) error {
	if r.Entry == 0 {
		s, err := c.Standing(r.Student)
		if err != nil {
			return err
		} else if s.Entry == nil {
			return refuse(NameEntry, "no one entry counts for student %s", s.Student.ID)
		}
		r.Entry = s.Entry.Number
	}
	if err := c.checkEntry(r.Entry); err != nil {
		return err
	}
	s := c.roll.sittings[r.Entry-1]
	seat, err := c.roll.assignee(s, r.Student)
	if err != nil {
		return err
	}
	in := s.edition
	if r.Edition != 0 {
		in, err = c.Exam.Edition(r.Edition)
	}
	if err != nil {
		return err
	}
	paper, err := c.roll.assignedPaper(s, seat, r, in)
	if err != nil {
		return err
	}
	r.Student, r.Paper = seat.student.ID, paper.ID
	return nil
}
