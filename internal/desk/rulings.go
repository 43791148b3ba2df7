package desk

import (
	"fmt"
	"slices"
	"strings"

	"gametree/exam"
	"gametree/question"
)

// ruling is a ruling as the page is offered it and sends it back.
type ruling struct {
	Act      exam.Act         `json:"act"`
	Student  string           `json:"student,omitempty"`
	Question question.Label   `json:"question,omitzero"`
	Marks    string           `json:"marks,omitempty"` // as typed
	Text     string           `json:"text,omitempty"`
	Entry    int              `json:"entry,omitempty"`
	Paper    question.PaperID `json:"paper,omitempty"`
	Why      string           `json:"why,omitempty"`
}

func offered(r exam.Ruling) ruling {
	view := ruling{
		Act: r.Act, Student: r.Student, Question: r.Question, Text: r.Text, Entry: r.Entry, Paper: r.Paper, Why: r.Why,
	}
	if r.Marks != nil {
		view.Marks = r.Marks.String()
	}
	return view
}

func (r *ruling) read() (exam.Ruling, error) {
	made := exam.Ruling{
		Act: r.Act, Student: strings.TrimSpace(r.Student), Question: r.Question, Text: strings.TrimSpace(r.Text),
		Entry: r.Entry, Paper: r.Paper, Why: strings.TrimSpace(r.Why),
	}
	if r.Act != exam.Set && r.Act != exam.Adjust {
		return made, nil
	}
	marks, err := exam.ParsePoints(r.Marks)
	made.Marks = &marks
	return made, err
}

// changeRequest changes the book as the page saw it, and says what to show afterwards.
type changeRequest struct {
	look
	Version exam.Version `json:"version"`
	Rulings []ruling     `json:"rulings"`
	Numbers []int        `json:"numbers"` // to undo
}

func (d *Desk) rule(c call, r changeRequest) (*examView, error) {
	rulings := make([]exam.Ruling, len(r.Rulings))
	for i := range rulings {
		var err error
		rulings[i], err = r.Rulings[i].read()
		if err != nil {
			return nil, err
		}
	}
	return d.changeBook(&r.look, func(book *exam.Book) (*exam.Outcome, error) {
		return book.RuleOn(c, c.observer(), r.Version, rulings...)
	})
}

func (d *Desk) undo(c call, r changeRequest) (*examView, error) {
	return d.changeBook(&r.look, func(book *exam.Book) (*exam.Outcome, error) {
		return book.UndoOn(c, c.observer(), r.Version, r.Numbers...)
	})
}

func (d *Desk) changeBook(l *look, change func(*exam.Book) (*exam.Outcome, error)) (*examView, error) {
	s, err := d.open(l.place)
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
	// The change has been made, so it must not seem to have failed for want of a student that it took away.
	if _, err := outcome.Standing(l.Student); err != nil && l.Section == studentSection {
		l.Section = studentsSection
	}
	view, err := d.viewExam(s, outcome.Class, l)
	for _, r := range outcome.Made {
		view.Made = append(view.Made, r.Number)
	}
	return view, err
}

// rulingView is a ruling that stands, or a run of them that differ only in their student.
type rulingView struct {
	Numbers []int  `json:"numbers"`
	Words   string `json:"words"`
	Student string `json:"student,omitempty"` // if it is on one
}

// viewRulings lists rulings, the latest first.
func viewRulings(c *exam.Class, rulings []exam.Ruling) []rulingView {
	names := namesOf(c)
	var views []rulingView
	for len(rulings) > 0 {
		first, run := rulings[0], 1
		for run < len(rulings) && first.Act == exam.Answer && sameAnswer(first, rulings[run]) {
			run++
		}
		view := rulingView{Words: wordRuling(c, first, names[first.Student]), Student: first.Student}
		for _, r := range rulings[:run] {
			view.Numbers = append(view.Numbers, r.Number)
		}
		if run > 1 {
			view.Words, view.Student = wordRuling(c, first, fmt.Sprint(run, " students")), ""
		}
		views, rulings = append(views, view), rulings[run:]
	}
	slices.Reverse(views)
	return views
}

func sameAnswer(a, b exam.Ruling) bool {
	return a.Act == b.Act && a.Question == b.Question && a.Text == b.Text && a.Why == b.Why && a.Student != b.Student
}

// namesOf returns what to call each student, by id.
func namesOf(c *exam.Class) map[string]string {
	names := map[string]string{}
	for i := range c.Standings {
		names[c.Standings[i].Student.ID] = nameOf(c.Standings[i].Student)
	}
	return names
}

func nameOf(s question.Student) string {
	if s.Name == "" || s.Name == s.ID {
		return s.ID
	}
	return s.Name + " (" + s.ID + ")"
}

func wordRuling(c *exam.Class, r exam.Ruling, who string) string {
	if who == "" {
		who = r.Student
	}
	var words string
	switch r.Act {
	case exam.Award:
		words = fmt.Sprintf("Question %s: marks to all", r.Question)
	case exam.Drop:
		words = fmt.Sprintf("Question %s: dropped", r.Question)
	case exam.Set:
		words = fmt.Sprintf("%s, question %s: marks set to %s", who, r.Question, r.Marks)
	case exam.Adjust:
		words = fmt.Sprintf("%s: total adjusted by %s", who, r.Marks)
	case exam.Answer:
		words = fmt.Sprintf("%s, question %s: read as %s", who, r.Question, wordAnswer(r.Text))
	case exam.Assign:
		words = fmt.Sprintf("%s counts for %s, on paper %s", c.Entries[r.Entry-1].Origin, who, r.Paper)
	case exam.Ignore:
		words = fmt.Sprintf("%s counts for nobody", c.Entries[r.Entry-1].Origin)
	}
	if r.Why != "" {
		words += " (" + r.Why + ")"
	}
	return words
}

func wordAnswer(text string) string {
	if question.IsBlank(text) {
		return "blank"
	}
	return "“" + text + "”"
}
