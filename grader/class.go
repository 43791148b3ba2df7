package grader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gametree/question"
)

// Submission is one row of a class's answer file.
type Submission struct {
	Row     int
	Student question.Student // as the row gives it; used where the exam has no roster
	Labels  []Label          // every cell that could identify the student
	Paper   question.PaperID
	Answers []string // one for each question
	// Handed says that the row came from a form, so the student sat even if every answer is blank.
	Handed bool
	// Unfinished is the platform's word for an attempt that was not handed in, if so.
	Unfinished string
	Note       string // what was assumed of its cells, if anything
	Fault      string // why the row's cells cannot be trusted, if so
}

// Resubmission says which of a student's differing rows counts.
type Resubmission uint8

// The policies.
const (
	ReviewBoth Resubmission = iota
	KeepFirst
	KeepLast
)

func (r Resubmission) String() string { return [...]string{"review", "first", "last"}[r] }

// State is where a student stands.
type State uint8

// The states.
const (
	Absent State = iota
	Graded
	UnderReview
)

func (s State) String() string { return [...]string{"absent", "graded", "review"}[s] }

// Standing is one student's result.
type Standing struct {
	Student question.Student
	State   State
	// Report is nil for an absent student, and where it is unclear which answers
	// or which paper to mark. Under review it is provisional.
	Report *Report
	Listed bool // the student is on the roster, or there is none
}

// Flag is a line of the review list.
type Flag struct {
	Row     int
	Student question.Student
	Reason  string
	Note    bool // for information only: it puts nobody under review
}

// Class is a marked class.
type Class struct {
	Exam      *question.Exam
	Marking   Marking
	Standings []Standing // in the roster's order, then the file's
	Flags     []Flag     // by row
}

// GradeClass matches rows to students and papers, and marks them. Rows are
// oldest first. No row is dropped or chosen without a flag, and no row stops the rest.
func (m Marking) GradeClass(exam *question.Exam, rows []Submission, policy Resubmission) (*Class, error) {
	c := &Class{Exam: exam, Marking: m}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row Submission) bool { return row.untouched() && len(row.Labels) == 0 })
	roll, err := newRoll(exam, rows)
	if err != nil {
		return nil, err
	}
	for i := range rows {
		roll.enter(&rows[i])
	}
	for _, seat := range roll.seats {
		c.Standings = append(c.Standings, c.settle(seat, policy))
	}
	slices.SortStableFunc(c.Flags, func(a, b Flag) int { return cmp.Compare(a.Row, b.Row) })
	return c, nil
}

// untouched reports whether nobody wrote in the row, as in a ready-made form.
func (s *Submission) untouched() bool {
	return !s.Handed && s.Fault == "" && strings.TrimSpace(strings.Join(s.Answers, "")) == ""
}

// settle marks one student's rows.
func (c *Class) settle(s *seat, policy Resubmission) Standing {
	standing := Standing{Student: s.student, State: Graded, Listed: s.listed}
	flag := func(f Flag) {
		f.Student = s.student
		if c.Flags = append(c.Flags, f); !f.Note {
			standing.State = UnderReview
		}
	}
	if len(s.sittings) == 0 {
		standing.State = Absent
		for _, f := range s.suspicions {
			flag(f)
		}
		return standing
	}

	// An attempt that was not handed in never displaces one that was.
	finished := slices.DeleteFunc(slices.Clone(s.sittings), func(other *sitting) bool { return other.Unfinished != "" })
	for _, other := range s.sittings {
		if other.Unfinished != "" {
			flag(Flag{Row: other.Row, Note: len(finished) > 0, Reason: fmt.Sprintf("this attempt was not handed in: its state is %.30q", other.Unfinished)})
		}
	}
	if len(finished) > 0 {
		s.sittings = finished
	}
	chosen := s.sittings[0]
	if policy == KeepLast {
		chosen = s.sittings[len(s.sittings)-1]
	}
	certain := true
	for _, other := range s.sittings {
		switch {
		case other == chosen:
		case chosen.same(other):
			flag(Flag{Row: other.Row, Note: true, Reason: fmt.Sprintf("it repeats row %d", chosen.Row)})
		case policy != ReviewBoth:
			flag(Flag{Row: other.Row, Note: true, Reason: fmt.Sprintf("it was set aside for row %d, by --resubmit %s", chosen.Row, policy)})
		default:
			const advice = "this student also has row %d, which differs: delete one, or use --resubmit first or last"
			if certain {
				flag(Flag{Row: chosen.Row, Reason: fmt.Sprintf(advice, other.Row)})
			}
			certain = false
			flag(Flag{Row: other.Row, Reason: fmt.Sprintf(advice, chosen.Row)})
		}
	}
	for _, f := range chosen.flags {
		flag(f)
	}
	if !certain || chosen.paper == nil || chosen.Fault != "" {
		return standing
	}
	standing.Report = c.Marking.Grade(chosen.paper, chosen.Answers)
	for _, r := range standing.Report.Results {
		if r.Status == Unreadable && r.Ruling == AsSet {
			flag(Flag{Row: chosen.Row, Reason: fmt.Sprintf("question %d, %s, is unreadable: %v", r.Number, r.Shown(), r.Problem)})
		}
	}
	return standing
}

// sitting is a row with the paper that it answers.
type sitting struct {
	*Submission
	paper     *question.Paper // nil if that is in doubt
	contested bool            // its cells name different students
	flags     []Flag
}

func (s *sitting) flag(note bool, reason string) {
	s.flags = append(s.flags, Flag{Row: s.Row, Reason: reason, Note: note})
}

func (s *sitting) same(other *sitting) bool {
	if s.paper != other.paper || s.paper == nil || s.Fault != other.Fault {
		return false
	}
	for i := range s.Answers {
		if !sameAnswer(&s.paper.Questions[i].Item, s.Answers[i], other.Answers[i]) {
			return false
		}
	}
	return true
}

// Count returns how many students are in a state.
func (c *Class) Count(state State) int {
	count := 0
	for i := range c.Standings {
		if c.Standings[i].State == state {
			count++
		}
	}
	return count
}

// Max returns the marks that the exam counts for.
func (c *Class) Max() question.Marks { return c.Marking.Max(&c.Exam.Papers[0]) }
