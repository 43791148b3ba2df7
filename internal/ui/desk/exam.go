package desk

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	"gametree/exam"
	"gametree/gradebook"
	"gametree/question"
)

// examRef names the folders of an exam and of its mark book, relative to the desk's folder. Either name may be empty.
type examRef struct {
	Exam string `json:"exam,omitempty"`
	Book string `json:"book,omitempty"`
}

func (d *Desk) loadExam(name string) (*exam.Exam, error) {
	dir, err := d.folder.safeDir(name)
	if err != nil {
		return nil, err
	} else if !d.folder.hasFile(path.Join(name, exam.RecordFile)) {
		return nil, fmt.Errorf("there is no exam in %.80s", name)
	}
	return d.exams.get(filepath.Join(dir, exam.RecordFile), func() (*exam.Exam, error) { return exam.Load(dir) })
}

// openExam is an exam with its mark book, which may not have been started.
type openExam struct {
	examRef
	exam *exam.Exam // nil if only the mark book was named, until openWithClass reads the book's copy of the exam
	book *gradebook.Book
}

func (d *Desk) open(at examRef) (*openExam, error) {
	s := &openExam{examRef: at}
	if at.Exam != "" {
		var err error
		s.exam, err = d.loadExam(at.Exam)
		if err != nil {
			return nil, err
		}
		s.Book = cmp.Or(at.Book, path.Join(at.Exam, exam.ResultsFolder))
	}
	dir, err := d.folder.safeDir(s.Book)
	if err != nil {
		return nil, err
	}
	s.book = d.books.at(dir)
	return s, nil
}

// openWithClass opens an exam and reads its mark book. The class is nil if the book has not been started.
func (d *Desk) openWithClass(at examRef) (*openExam, *gradebook.Class, error) {
	s, err := d.open(at)
	if err != nil {
		return nil, nil, err
	}
	class, err := s.book.Class()
	switch {
	case errors.Is(err, gradebook.ErrNoBook) && s.exam != nil:
		return s, nil, nil
	case err != nil:
		return s, nil, err
	case s.exam == nil:
		s.exam = class.Exam
	case !s.exam.Overlaps(class.Exam):
		return s, nil, fmt.Errorf("%s holds the marks of another exam: open this one from the list of exams", s.Book)
	}
	return s, class, nil
}

// section names one of the desk's pages about a saved exam. It is not a section of questions.
type section string

// The sections.
const (
	printSection    section = "print"
	markSection     section = "mark"
	reviewSection   section = "review"
	resultsSection  section = "results"
	studentsSection section = "students"
	studentSection  section = "student"
	questionSection section = "question"
	rulingsSection  section = "rulings"
)

// examRequest says which section of an exam the page wants to show.
type examRequest struct {
	examRef
	Section  section        `json:"section"`
	Student  string         `json:"student"`
	Question question.Label `json:"question"`
	At       []string       `json:"at"`    // keys of review cases: the first case that is still open is shown
	Apart    []string       `json:"apart"` // keys of review cases to split, so that each doubt is settled by itself
}

// examView is an exam's heading and one of its sections.
type examView struct {
	summary
	examRef
	Version gradebook.Checkpoint `json:"version"`
	Made    []int                `json:"made,omitempty"`    // the numbers of the rulings that were just made
	Caution string               `json:"caution,omitempty"` // a warning of what those rulings have left to settle
	// Outdated lists the students whom this release marks differently from the release that wrote the book's files.
	Outdated []string `json:"outdated,omitempty"`

	Print    *printView          `json:"print,omitempty"`
	Mark     *markView           `json:"mark,omitempty"`
	Review   *reviewView         `json:"review,omitempty"`
	Results  *resultsView        `json:"results,omitempty"`
	Students []gradebook.Summary `json:"students,omitempty"`
	Student  *studentView        `json:"student,omitempty"`
	Question *answeredView       `json:"question,omitempty"`
	Rulings  []rulingView        `json:"rulings,omitempty"`
}

func (d *Desk) showExam(_ call, l examRequest) (*examView, error) {
	s, class, err := d.openWithClass(l.examRef)
	if err != nil {
		return nil, err
	}
	view, err := d.viewExam(s, class, &l)
	for i := 0; class != nil && i < len(class.Changes); i++ {
		view.Outdated = append(view.Outdated, class.Changes[i].String())
	}
	return view, err
}

func (d *Desk) viewExam(s *openExam, class *gradebook.Class, l *examRequest) (view *examView, err error) {
	view = &examView{summary: summaryOf(s.exam), examRef: s.examRef}
	switch l.Section {
	case printSection:
		view.Print = d.viewPrint(s)
	case markSection:
		view.Mark = d.viewMark(s, class)
	default:
	}
	if class == nil {
		return view, nil
	}
	queue := class.Queue(l.Apart...)
	view.Version, view.Tally = class.Checkpoint(), tallyOf(class, queue)
	if l.Section != printSection {
		view.Size = markedSize(class)
	}
	switch l.Section {
	case reviewSection:
		view.Review = viewReview(class, queue, l.At)
	case resultsSection:
		view.Results = viewResults(class)
	case studentsSection:
		view.Students = class.Summaries()
	case studentSection:
		view.Student, err = viewStudent(class, l.Student)
	case questionSection:
		view.Question, err = viewQuestion(class, l.Question)
	case rulingsSection:
		view.Rulings = viewRulings(class, class.Rulings)
	default:
	}
	return view, err
}
