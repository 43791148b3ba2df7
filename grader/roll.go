package grader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gametree/question"
)

// Label is a cell that could identify a student.
type Label struct {
	Column string
	Sort   LabelSort
	Text   string
}

// LabelSort says what a column holds.
type LabelSort uint8

// The sorts of label, most trusted first.
const (
	ByID LabelSort = iota
	ByEmail
	ByName
)

// Fold returns the spelling under which two ids, addresses or names are the same. It keeps leading zeros.
func Fold(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(text))), " ")
}

// foldName also ignores the order of a name's parts: "Rao, Zoë" is "Zoë Rao".
func foldName(name string) string {
	return strings.Join(slices.Sorted(slices.Values(strings.Fields(strings.ReplaceAll(Fold(name), ",", " ")))), " ")
}

// foldZeros is what a spreadsheet makes of an id that is all digits, or "" for any other id.
func foldZeros(id string) string {
	if id = strings.TrimSuffix(id, ".0"); id == "" || strings.Trim(id, "0123456789") != "" {
		return ""
	}
	return "0" + strings.TrimLeft(id, "0")
}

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
	exact    map[string][]*seat // by id and by address
	names    map[string][]*seat
	zeroless map[string][]*seat
	unlisted map[string]*seat
	// live holds the columns that identify anyone; others, such as a platform's own numbering, are ignored.
	live map[string]bool
	// lostZeros holds the columns in which a spreadsheet has visibly dropped zeros.
	lostZeros map[string]bool
}

func newRoll(exam *question.Exam, rows []Submission) (*roll, error) {
	r := &roll{
		exam: exam, papers: exam.Index(), owners: map[*question.Paper]*seat{}, exact: map[string][]*seat{}, names: map[string][]*seat{},
		zeroless: map[string][]*seat{}, unlisted: map[string]*seat{}, live: map[string]bool{}, lostZeros: map[string]bool{},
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

// survey finds which columns identify students, and refuses two that mostly disagree.
func (r *roll) survey(rows []Submission) error {
	var compared, conflicts int
	var example string
	trusted := false
	for _, row := range rows {
		var first *seat
		var firstLabel Label
		for _, label := range row.Labels {
			found, padded := r.lookUp(label)
			if len(found) == 0 {
				continue
			}
			r.live[label.Column], r.lostZeros[label.Column] = true, r.lostZeros[label.Column] || padded
			if label.Sort == ByName || len(found) > 1 {
				continue
			}
			if trusted = true; first == nil {
				first, firstLabel = found[0], label
			} else if compared++; found[0] != first {
				conflicts++
				example = cmp.Or(example, fmt.Sprintf("the columns %q and %q could both be the student's id, and in row %d they name different students",
					firstLabel.Column, label.Column, row.Row))
			}
		}
	}
	if conflicts > 0 && 2*conflicts >= compared {
		return errors.New(example + ": say which to use with --id-column")
	}
	for _, row := range rows {
		for _, label := range row.Labels {
			if label.Sort == ByName && trusted {
				delete(r.live, label.Column)
			}
		}
	}
	return nil
}

// lookUp returns the students that a label could mean, and whether it took putting zeros back.
func (r *roll) lookUp(label Label) (found []*seat, padded bool) {
	if label.Sort == ByName {
		return r.names[foldName(label.Text)], false
	}
	similar := slices.DeleteFunc(slices.Clone(r.zeroless[foldZeros(label.Text)]), func(s *seat) bool {
		return len(s.student.ID) < len(strings.TrimSuffix(label.Text, ".0"))
	})
	// Where other ids have lost their zeros, 7 could be 7 or 007.
	if found = r.exact[Fold(label.Text)]; len(found) > 0 && (len(similar) < 2 || !r.lostZeros[label.Column]) {
		return found, false
	}
	return similar, true
}

// identify returns the student that a row's labels name, if they agree on one.
func (r *roll) identify(s *sitting) (student *seat, named bool) {
	var doubts []string
	var suspects []*seat
	for _, label := range s.Labels {
		found, padded := r.lookUp(label)
		switch {
		case !r.live[label.Column]:
		case len(found) > 1:
			doubts, suspects = append(doubts, fmt.Sprintf("%s %.40q fits %d students on the roster", label.Column, label.Text, len(found))), found
		case len(found) == 0 && label.Sort != ByEmail:
			doubts = append(doubts, fmt.Sprintf("%s %.40q is not on the roster", label.Column, label.Text))
		case len(found) == 0:
		case student != nil && student != found[0]:
			doubts = append(doubts, fmt.Sprintf("%s %.40q is student %s, not %s; --id-column says which column to go by",
				label.Column, label.Text, found[0].student.ID, student.student.ID))
			suspects = found
		default:
			if student = found[0]; padded {
				s.flag(true, fmt.Sprintf("%s %q was taken for %q, the only id that fits with its zeros put back", label.Column, label.Text, student.student.ID))
			} else if label.Sort == ByName {
				s.flag(true, "it was matched by name, since no id or address is on the roster")
			}
		}
	}
	// A paper id settles which of several the student is.
	if paper, err := r.papers.Find(s.Paper); err == nil && student == nil && len(doubts) == 1 && slices.Contains(suspects, r.owners[paper]) {
		s.flag(true, doubts[0]+", and the paper id says which")
		return r.owners[paper], true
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
		strange := slices.IndexFunc(s.Labels, func(label Label) bool { return owner == nil || label.Sort == ByID })
		if !doubted && strange >= 0 {
			s.flag(false, fmt.Sprintf("%s %.40q is not on the roster", s.Labels[strange].Column, s.Labels[strange].Text))
		} else if !doubted && owner == nil {
			s.flag(false, "it names no student")
		}
		return student
	}
	switch {
	case s.Paper == "":
		s.paper = student.paper
	case owner != nil && owner != student:
		s.flag(false, fmt.Sprintf("paper %s belongs to student %s", s.paper.ID, owner.student.ID))
		owner.suspicions = append(owner.suspicions, Flag{Row: s.Row, Reason: "this row has the paper id of this student, who has no other"})
		s.paper = nil
	}
	return student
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
