package desk

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gametree/exam"
	"gametree/internal/spreadsheet"
	"gametree/question/paper"
)

// papersRequest says who sits a draft, and how the papers differ. If none of Roster, From, Student, Without and
// NoRoster is set, the draft keeps its students.
type papersRequest struct {
	draftRef
	Roster   *sheetRequest  `json:"roster,omitempty"`
	From     string         `json:"from,omitempty"`    // a saved exam whose class list to use
	Student  *paper.Student `json:"student,omitempty"` // to add to the list
	Without  string         `json:"without,omitempty"` // the id of a student to take off the list
	NoRoster bool           `json:"noRoster,omitempty"`
	Sets     int            `json:"sets"`
	Spares   int            `json:"spares"` // for a saved exam, how many more
	Shuffle  bool           `json:"shuffle"`
}

// setPapers sets a new exam's students, sets and spares. For a saved exam it adds students and spares.
func (d *Desk) setPapers(c call, draft *exam.Draft, r papersRequest) (*exam.Draft, error) {
	students, err := d.classList(draft.Students(), &r)
	if err != nil {
		return nil, err
	}
	if draft.Of != "" {
		if slices.Equal(students, draft.Students()) && r.Spares > 0 {
			students = nil
		}
		return draft.Revise(c, exam.Edit{Students: students, Spares: max(0, r.Spares)}, c.observer())
	}
	seating := exam.Seating{Students: students, Spares: r.Spares, Sets: r.Sets, Shuffle: r.Shuffle}
	switch {
	case len(students) == 0 && r.Sets <= 1:
		seating = exam.Seating{}
	case !draft.Rostered() && r.Sets == 0: // the one paper stays everyone's, until the teacher says otherwise
		seating.Sets = 1
	}
	return draft.Seat(c, seating, c.observer())
}

// classList returns a draft's students as they are after the request: replaced, cleared, or with one added or removed.
func (d *Desk) classList(students []paper.Student, r *papersRequest) ([]paper.Student, error) {
	switch {
	case r.NoRoster:
		return nil, nil
	case r.Roster != nil:
		return d.students(r.Roster)
	case r.From != "":
		e, err := d.loadExam(r.From)
		if err != nil {
			return nil, err
		}
		students = e.Latest().Students()
		for i := range students {
			students[i].Number = 0 // each exam gives out its own short roll numbers
		}
	case r.Student != nil:
		return withStudent(students, r.Student)
	}
	return slices.DeleteFunc(students, func(s paper.Student) bool { return s.ID == r.Without }), nil
}

func withStudent(students []paper.Student, typed *paper.Student) ([]paper.Student, error) {
	student := paper.Student{
		ID: strings.TrimSpace(typed.ID), Name: strings.TrimSpace(typed.Name), Email: strings.TrimSpace(typed.Email),
	}
	if student.ID == "" {
		return nil, errors.New("a student needs an id, such as a roll number")
	}
	for _, other := range students {
		if spreadsheet.Fold(other.ID) == spreadsheet.Fold(student.ID) {
			return nil, fmt.Errorf("the list already has the id %s, for %q", other.ID, other.Name)
		}
	}
	return append(students, student), nil
}

// classView is a saved exam that has a class list.
type classView struct {
	Exam     string `json:"exam"`
	Title    string `json:"title"`
	Students int    `json:"students"`
}

// classes lists the saved exams that have a class list, which a draft can reuse.
func (d *Desk) classes(call, struct{}) ([]classView, error) {
	exams, classes := d.catalog().exams, []classView{}
	for _, name := range slices.Sorted(maps.Keys(exams)) {
		if s := exams[name]; s.students > 0 {
			classes = append(classes, classView{name, s.Title, s.students})
		}
	}
	return classes, nil
}
