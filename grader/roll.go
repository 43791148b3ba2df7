package grader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gametree/question"
)

// seat is a student, with the rows that are theirs.
type seat struct {
	student    question.Student
	listed     bool
	paper      *question.Paper // the one printed for them
	sittings   []*sitting
	suspicions []Flag // other rows that may be theirs; they count only if the student has none
}

// roll finds the student and the paper of each row.
type roll struct {
	exam     *question.Exam
	papers   question.PaperIndex
	rostered bool
	seats    []*seat
	owners   map[*question.Paper]*seat
	spares   map[*question.Paper]claim
	exact    map[string][]*seat // by id and by address
	names    map[string][]*seat
	zeroless map[string][]*seat
	unlisted map[string]*seat
	uses     map[string]use // by column
	// lostZeros holds the columns in which a spreadsheet has visibly dropped zeros.
	lostZeros map[string]bool
}

func newRoll(exam *question.Exam, rows []Submission) (*roll, error) {
	r := &roll{
		exam: exam, papers: exam.Index(), owners: map[*question.Paper]*seat{}, spares: map[*question.Paper]claim{}, exact: map[string][]*seat{}, names: map[string][]*seat{},
		zeroless: map[string][]*seat{}, unlisted: map[string]*seat{}, uses: map[string]use{}, lostZeros: map[string]bool{},
	}
	for i := range exam.Papers {
		if paper := &exam.Papers[i]; paper.Student != nil {
			s := &seat{student: *paper.Student, listed: true, paper: paper}
			r.rostered, r.seats, r.owners[paper] = true, append(r.seats, s), s
			for _, key := range slices.Compact([]string{Fold(s.student.ID), Fold(s.student.Email)}) {
				r.exact[key] = append(r.exact[key], s)
			}
			r.names[foldName(s.student.Name)] = append(r.names[foldName(s.student.Name)], s)
			r.zeroless[foldZeros(s.student.ID)] = append(r.zeroless[foldZeros(s.student.ID)], s)
		}
	}
	delete(r.zeroless, "")
	if !r.rostered {
		if len(exam.Papers) > 1 && len(rows) > 0 && !slices.ContainsFunc(rows, func(row Submission) bool { return row.Paper != "" }) {
			return nil, errors.New("the exam has several papers and no roster, so each row needs its paper id: add a Paper column, or name it with --paper-column")
		}
		return r, nil
	}
	return r, r.survey(rows)
}

// identify returns the student that a row's labels name, and whether there is doubt about that.
func (r *roll) identify(s *sitting) (student *seat, doubted bool) {
	var doubts []string
	var suspects []*seat
	// Witnesses come last, once there is a student to doubt.
	labels := slices.SortedStableFunc(slices.Values(s.Labels), func(a, b Label) int { return cmp.Compare(r.uses[b.Column], r.uses[a.Column]) })
	for _, label := range labels {
		found, padded := r.lookUp(label)
		switch use := r.uses[label.Column]; {
		case use == ignored:
		case student != nil && len(found) > 0 && !slices.Contains(found, student):
			doubts = append(doubts, fmt.Sprintf("%s %.40q is student %s, not %s: correct the row, or say with --id-column which column to go by",
				label.Column, label.Text, found[0].student.ID, student.student.ID))
			suspects, s.contested = found, true
		case use == witness:
			if student == nil && suspects == nil {
				suspects = found
			}
		case len(found) == 0 && label.Sort != ByEmail:
			doubts = append(doubts, fmt.Sprintf("%s %.40q is not on the roster", label.Column, label.Text))
		case len(found) > 1 && student == nil:
			doubts, suspects = append(doubts, fmt.Sprintf("%s %.40q fits %d students on the roster", label.Column, label.Text, len(found))), found
			// A paper id settles which of them it is.
			if owner := r.owners[s.paper]; slices.Contains(found, owner) {
				s.flag(true, doubts[len(doubts)-1]+", and the paper id says which")
				student, doubts, suspects = owner, doubts[:len(doubts)-1], nil
			}
		case len(found) == 1:
			if student = found[0]; padded {
				s.flag(true, fmt.Sprintf("%s %q was taken for %q, the only id that fits with its zeros put back", label.Column, label.Text, student.student.ID))
			} else if label.Sort == ByName {
				s.flag(true, "it was matched by name, since no id or address is on the roster")
			}
		}
	}
	for _, doubt := range doubts {
		s.flag(false, doubt)
	}
	for _, suspect := range suspects {
		suspect.suspicions = append(suspect.suspicions, Flag{Row: s.Row, Reason: "this row may be this student's, who has no other"})
	}
	return student, len(doubts) > 0
}

// enter files a row under its student.
func (r *roll) enter(row *Submission) {
	s := &sitting{Submission: row}
	if row.Fault != "" {
		s.flag(false, row.Fault)
	} else if row.Note != "" && !row.untouched() {
		s.flag(true, row.Note)
	}
	var err error
	if row.Paper != "" {
		if s.paper, err = r.papers.Find(row.Paper); err != nil {
			s.flag(false, err.Error())
		}
	}
	var student *seat
	if r.rostered {
		student = r.onRoster(s)
	} else if student = r.walkIn(row); row.Paper == "" && len(r.exam.Papers) == 1 {
		s.paper = &r.exam.Papers[0]
	} else if row.Paper == "" {
		s.flag(false, "it has no paper id")
	}
	if !r.rostered && row.Student.ID == "" && (len(r.exam.Papers) == 1 || len(row.Labels) > 0) {
		s.flag(false, "it has no student id")
	}
	if !row.untouched() {
		student.sittings = append(student.sittings, s)
	} else if !student.listed {
		student.suspicions = append(student.suspicions, s.flags...)
	}
}

// onRoster returns the student of a row, and settles its paper, for an exam with a roster.
func (r *roll) onRoster(s *sitting) *seat {
	student, doubted := r.identify(s)
	owner := r.owners[s.paper]
	if student == nil {
		if student = owner; owner == nil {
			student = r.walkIn(s.Submission)
		}
		// A paper id alone is enough, unless the row names someone else.
		strange := slices.IndexFunc(s.Labels, func(label Label) bool {
			found, _ := r.lookUp(label)
			return len(found) == 0 && (owner == nil || label.Sort == ByID) || len(found) > 0 && owner != nil && !slices.Contains(found, owner)
		})
		switch {
		case doubted:
		case strange >= 0 && owner != nil:
			s.flag(false, fmt.Sprintf("%s %.40q is not the student whose paper this is", s.Labels[strange].Column, s.Labels[strange].Text))
		case strange >= 0:
			s.flag(false, fmt.Sprintf("%s %.40q is not on the roster", s.Labels[strange].Column, s.Labels[strange].Text))
		case owner == nil:
			s.flag(false, "it has no student id")
		}
		return student
	}
	switch {
	case s.contested:
		s.paper = nil
	case s.Paper == "":
		s.paper = student.paper
	case owner == nil && s.paper != nil && !s.untouched():
		r.claimSpare(s, student)
	case owner != nil && owner != student:
		s.flag(false, fmt.Sprintf("paper %s belongs to student %s", s.paper.ID, owner.student.ID))
		owner.suspicions = append(owner.suspicions, Flag{Row: s.Row, Reason: "this row has the paper id of this student, who has no other"})
		s.paper = nil
	}
	return student
}

// claimSpare notes who sat a spare. It is one sheet, so two students cannot have.
func (r *roll) claimSpare(s *sitting, student *seat) {
	first, taken := r.spares[s.paper]
	if !taken {
		r.spares[s.paper] = claim{s, student}
	} else if first.student != student {
		const reason = "student %s also has the spare paper %s, in row %d"
		s.flag(false, fmt.Sprintf(reason, first.student.student.ID, s.paper.ID, first.Row))
		first.flag(false, fmt.Sprintf(reason, student.student.ID, s.paper.ID, s.Row))
	}
}

type claim struct {
	*sitting
	student *seat
}

// walkIn returns the seat of a student who is on no roster.
func (r *roll) walkIn(row *Submission) *seat {
	student := row.Student
	if student.ID == "" && len(r.exam.Papers) > 1 {
		student.ID = string(row.Paper)
	}
	student.ID = cmp.Or(student.ID, fmt.Sprint("row ", row.Row))
	if r.unlisted[Fold(student.ID)] == nil {
		r.unlisted[Fold(student.ID)] = &seat{student: student, listed: !r.rostered}
		r.seats = append(r.seats, r.unlisted[Fold(student.ID)])
	}
	return r.unlisted[Fold(student.ID)]
}
