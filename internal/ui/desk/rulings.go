package desk

import (
	"fmt"
	"slices"
	"strings"

	"gametree/gradebook"
	"gametree/question"
	"gametree/question/paper"
)

// ruling is a gradebook.Ruling in the form that the page receives and sends back.
type ruling struct {
	gradebook.Ruling
	Marks   string `json:"marks,omitempty"` // as typed
	Edition int    `json:"edition,omitempty"`
}

func rulingOf(r gradebook.Ruling) ruling {
	if r.Marks == nil {
		return ruling{Ruling: r}
	}
	return ruling{Ruling: r, Marks: r.Marks.String()}
}

func (r *ruling) parse() (gradebook.Ruling, error) {
	made := r.Ruling
	made.Student, made.Text, made.Why = strings.TrimSpace(r.Student), strings.TrimSpace(r.Text), strings.TrimSpace(r.Why)
	made.Edition = r.Edition
	hasMarks := slices.Contains([]gradebook.Act{gradebook.Set, gradebook.Adjust, gradebook.Reweigh}, r.Act)
	if !hasMarks || r.Rubric != nil {
		return made, nil
	}
	marks, err := gradebook.ParsePoints(r.Marks)
	made.Marks = &marks
	return made, err
}

// changeRequest makes or undoes rulings, if the mark book is still at Version. The embedded request says what to show
// afterwards.
type changeRequest struct {
	examRequest
	Version gradebook.Checkpoint `json:"version"`
	Rulings []ruling             `json:"rulings"`
	Numbers []int                `json:"numbers"` // the numbers of the rulings to undo
}

func (d *Desk) rule(c call, r changeRequest) (*examView, error) {
	rulings := make([]gradebook.Ruling, len(r.Rulings))
	for i := range rulings {
		var err error
		rulings[i], err = r.Rulings[i].parse()
		if err != nil {
			return nil, err
		}
	}
	return d.changeBook(&r.examRequest, func(book *gradebook.Book) (*gradebook.Outcome, error) {
		return book.RuleOn(c, c.observer(), &r.Version, rulings...)
	})
}

func (d *Desk) undo(c call, r changeRequest) (*examView, error) {
	return d.changeBook(&r.examRequest, func(book *gradebook.Book) (*gradebook.Outcome, error) {
		return book.Undo(c, c.observer(), &r.Version, r.Numbers...)
	})
}

func (d *Desk) changeBook(l *examRequest, change func(*gradebook.Book) (*gradebook.Outcome, error)) (*examView, error) {
	s, err := d.open(l.examRef)
	if err != nil {
		return nil, err
	}
	outcome, err := change(s.book)
	if err != nil {
		return nil, err
	}
	if s.exam == nil {
		s.exam = outcome.Exam
	}
	// If the ruling removed the student who was on show, show the list of students and not an error.
	if _, err := outcome.Result(l.Student); err != nil && l.Section == studentSection {
		l.Section = studentsSection
	}
	view, err := d.viewExam(s, outcome.Class, l)
	for _, r := range outcome.Made {
		view.Made = append(view.Made, r.Number)
		for _, d := range outcome.Doubts {
			if r.Act == gradebook.Assign && !r.Undone && d.IsRival(r.Entry) {
				view.Caution = nameOf(d.Student) + " has other answers too. Choose under Review which of them count."
			}
		}
	}
	return view, err
}

// rulingView is a ruling that has not been undone, or a run of such rulings that differ only in their student.
type rulingView struct {
	Numbers []int  `json:"numbers"`
	Words   string `json:"words"`
	Student string `json:"student,omitempty"` // empty unless the ruling is about one student
}

// viewRulings lists rulings, the latest first.
func viewRulings(c *gradebook.Class, rulings []gradebook.Ruling) []rulingView {
	var views []rulingView
	for len(rulings) > 0 {
		first, run := rulings[0], 1
		for run < len(rulings) && first.Act == gradebook.Answer && sameAnswer(first, rulings[run]) {
			run++
		}
		view := rulingView{Words: question.Capitalised(c.Describe(first)), Student: first.Student}
		for _, r := range rulings[:run] {
			view.Numbers = append(view.Numbers, r.Number)
		}
		if run > 1 {
			view.Words, view.Student = fmt.Sprintf("%s; and so for %d more", view.Words, run-1), ""
		}
		views, rulings = append(views, view), rulings[run:]
	}
	slices.Reverse(views)
	return views
}

func sameAnswer(a, b gradebook.Ruling) bool {
	sameTarget := a.Act == b.Act && a.Question == b.Question
	sameWords := a.Text == b.Text && a.Why == b.Why
	return sameTarget && sameWords && a.Student != b.Student
}

// nameByID returns "Name (id)" for a student of the class, or just the id if no name is known.
func nameByID(c *gradebook.Class, id string) string {
	if result, err := c.Result(id); err == nil {
		return nameOf(result.Student)
	}
	return id
}

func nameOf(s paper.Student) string {
	if s.Name == "" || s.Name == s.ID {
		return s.ID
	}
	return s.Name + " (" + s.ID + ")"
}
