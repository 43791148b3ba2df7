package grader

import (
	"errors"

	"gametree/question"
	"gametree/question/paper"
)

// Ruling is a teacher's decision on a question, after the exam.
type Ruling uint8

// The rulings.
const (
	AsSet   Ruling = iota
	Awarded        // every student gets full marks
	Dropped        // counts for nothing
	ByHand         // the teacher set this student's marks
)

// Marking is how to mark a paper.
type Marking struct {
	Scheme question.Scheme
	// Override applies Scheme also to the questions that have a scheme of their own.
	Override bool
	// SelfGrading leaves the parts that are marked by hand out of the score.
	SelfGrading bool
	// Ruled says which parts are awarded or dropped, by their labels on the exam's first paper.
	Ruled map[question.Label]Ruling
	// Ticked holds the rubric items, earned or not, behind those marks in Given that came from a rubric.
	Ticked map[question.Label][]Tick
	// Given holds the marks that the teacher gave by hand, by the labels of the paper that is marked.
	Given map[question.Label]Score
	// Also holds each extra key that the teacher accepts, as a copy of the part with that key. Labels are as in Given.
	Also map[question.Label][]*question.Part
	// OnSheet is true for an answer that is on a scanned sheet but was not read from the scan. Labels are as in Given.
	OnSheet map[question.Label]bool
}

// Tick is an item of a rubric, and whether an answer has earned it.
type Tick struct {
	question.RubricItem
	Earned bool
}

// SchemeOf returns the scheme by which a question is marked.
func (m Marking) SchemeOf(q *question.Question) question.Scheme {
	if m.Override {
		return m.Scheme
	}
	return q.SchemeOr(m.Scheme)
}

// ErrOnSheet is the Problem of an answer that is marked as a blank only because it was not read from its sheet.
var ErrOnSheet = errors.New("it was not read from the answer sheet")

// Verdict returns the status under which tallies count the result. That is r.Status, except that marks set by hand
// decide it, and an answer that was not read from its sheet is Unreadable. A blank that is given no marks stays Blank.
func (r *Result) Verdict() Status {
	unread := errors.Is(r.Problem, ErrOnSheet)
	staysBlank := r.Status == Blank && !unread && r.Score.rat().Sign() <= 0
	switch {
	case r.Ruling == ByHand && !staysBlank:
		return statusFor(r.Score, r.Part.Marks)
	case unread && r.Status != Unmarked:
		return Unreadable
	}
	return r.Status
}

// Max returns a paper's full marks, without the parts that are dropped or, under SelfGrading, marked by hand.
func (m Marking) Max(paper *paper.Paper) question.Marks {
	var most question.Marks
	labels := paper.Labels()
	for i, part := range paper.Parts() {
		leftOut := m.SelfGrading && part.ByHand()
		if m.Ruled[paper.Unshuffled(labels[i])] != Dropped && !leftOut {
			most += part.Marks
		}
	}
	return most
}

// Max returns the part's full marks, or 0 if the part is dropped or left out.
func (r *Result) Max() question.Marks {
	if r.Ruling == Dropped || r.LeftOut {
		return 0
	}
	return r.Part.Marks
}

// rule applies the teacher's rulings to a marked answer on a paper.
func (m Marking) rule(r *Result, paper *paper.Paper) {
	if m.OnSheet[r.Label] {
		r.Problem = ErrOnSheet
	}
	for _, other := range m.Also[r.Label] {
		r.accept(Mark(other, r.Typed, r.Scheme))
	}
	r.Ruling = m.Ruled[paper.Unshuffled(r.Label)]
	r.LeftOut = m.SelfGrading && r.Part.ByHand()
	switch given, byHand := m.Given[r.Label]; {
	case r.LeftOut:
	case r.Ruling == Dropped:
		r.settle(Score{}, Blank)
	case byHand:
		r.Ruling, r.Rubric = ByHand, m.Ticked[r.Label]
		r.settle(given, statusFor(given, r.Part.Marks))
	case r.Ruling == Awarded:
		r.settle(Score{r.Part.Marks.Rat()}, Correct)
	}
}

// settle sets the score that a ruling gives. It sets status only if the result is Unmarked, and so has none from a key.
func (r *Result) settle(score Score, status Status) {
	r.Score = score
	if r.Status == Unmarked {
		r.Status = status
	}
}

// accept takes the score and status of other, the same answer marked by an extra key, if that score is higher.
func (r *Result) accept(other Result) {
	if other.Score.rat().Cmp(r.Score.rat()) <= 0 {
		return
	}
	r.Status, r.Score, r.Accepted = other.Status, other.Score, true
	if r.Status == Correct {
		r.Mistakes, r.Slips = nil, nil
	}
}

// remarks returns a line of feedback on the teacher's ruling or extra key, or nil if neither applies.
func (r *Result) remarks() []string {
	switch r.Ruling {
	case Awarded:
		return []string{"Everyone gets the marks for this question."}
	case Dropped:
		return []string{"This question was dropped, and counts for nothing."}
	case ByHand:
		return []string{"Your teacher set the marks for this question."}
	default:
		if r.Accepted {
			return []string{"Your teacher accepts a further answer to this question, and you get your marks by that. " +
				"Under the rules on the sheet, the answer is " + r.Part.ShowKey() + "."}
		}
		return nil
	}
}
