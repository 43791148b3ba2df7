// Package paper puts questions together: papers and their students, and the files of an exam and of a bank.
package paper

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"gametree/question"
)

// The limits on an exam.
const (
	MaxPerPaper  = 500
	MaxPapers    = 10_000
	MaxQuestions = 200_000
)

// DefaultTitle heads an exam that was given none.
const DefaultTitle = "Minimax and Alpha-Beta Pruning"

// Heading is what an exam's sheets say besides the questions.
type Heading struct {
	Title        string          `json:"title,omitempty"`
	Course       string          `json:"course,omitempty"`
	Date         string          `json:"date,omitempty"` // as the teacher wrote it, like Duration
	Duration     string          `json:"duration,omitempty"`
	Instructions string          `json:"instructions,omitempty"`
	Scheme       question.Scheme `json:"-"`
	Page         PageSize        `json:"-"`
	Room         bool            `json:"room,omitempty"` // more room to work, on more pages
}

// PageSize is the size of a printed page.
type PageSize uint8

// The sizes.
const (
	A4 PageSize = iota
	Letter
)

// PageSizes returns every size.
func PageSizes() []PageSize { return []PageSize{A4, Letter} }

func (s PageSize) String() string { return [...]string{"a4", "letter"}[s] }

// ParsePageSize reads "a4" or "letter".
func ParsePageSize(text string) (PageSize, error) {
	return question.ParseName("a page size", text, PageSizes())
}

// Complete gives the heading its default title if it has none, and refuses text that is too long for a sheet.
func (h *Heading) Complete() error {
	if strings.TrimSpace(h.Title) == "" {
		h.Title = DefaultTitle
	}
	for _, field := range []struct {
		name, text string
		limit      int
	}{
		{"title", h.Title, 1000}, {"course", h.Course, 1000}, {"instructions", h.Instructions, 10_000},
		{"date", h.Date, 100}, {"duration", h.Duration, 100},
	} {
		if utf8.RuneCountInString(field.text) > field.limit {
			return fmt.Errorf("the text of the %s is past the limit of %d characters", field.name, field.limit)
		}
	}
	return nil
}

// Student is a person on a roster. The id is text: 007 is not 7.
type Student struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Email string `json:"email,omitempty"`
	Login string `json:"login,omitempty"` // a platform's user name
	// CanvasID is the student's number on the Canvas learning platform, for the file of grades that Canvas imports.
	CanvasID string `json:"canvas_id,omitempty"`
	// Number is what the student bubbles on an answer sheet if ID cannot be bubbled. It is 0 if none was given out.
	Number int `json:"number,omitempty"`
}

// IDAndName spells the student for a message, as "007 Asha Rao", or as the id alone if there is no name.
func (s Student) IDAndName() string { return strings.TrimSpace(s.ID + " " + s.Name) }

// Paper is the questions that one student, or a whole class, answers.
type Paper struct {
	ID        ID                  `json:"id"`
	Set       string              `json:"set,omitempty"`     // the letter of its set, if the exam has sets
	Student   *Student            `json:"student,omitempty"` // nil without a roster, and for a spare
	Questions []question.Question `json:"-"`
	// Order gives, for a shuffled paper, the number that each question has on the exam's first paper.
	Order []int `json:"order,omitempty"`
	// AnswerSheet is the place, from 1, of the paper's layout in Exam.AnswerSheets; 0 if the paper has no such sheet.
	AnswerSheet int `json:"answer_sheet,omitempty"`
}

// Unshuffled takes a question's label on this paper, and returns that question's label on the exam's first paper.
func (p *Paper) Unshuffled(label question.Label) question.Label {
	if p.Order != nil {
		label.Number = p.Order[label.Number-1]
	}
	return label
}

// SameQuestions reports whether two papers have the same questions in the same order.
func (p *Paper) SameQuestions(other *Paper) bool {
	return p == other ||
		slices.EqualFunc(p.Questions, other.Questions, func(a, b question.Question) bool { return a.ID == b.ID })
}

// Total returns the marks that the paper carries.
func (p *Paper) Total() question.Marks {
	var total question.Marks
	for i := range p.Questions {
		total += p.Questions[i].Marks()
	}
	return total
}

// Sheet is a paper without its keys: all that a worksheet is made from.
type Sheet struct {
	ID        ID
	Set       string
	Student   *Student
	Questions []question.Posed
	Total     question.Marks
}

// Sheet returns the paper without its keys.
func (p *Paper) Sheet() Sheet {
	posed := make([]question.Posed, len(p.Questions))
	for i := range posed {
		posed[i] = p.Questions[i].Posed()
	}
	return Sheet{ID: p.ID, Set: p.Set, Student: p.Student, Questions: posed, Total: p.Total()}
}

// Parts returns the parts of all the questions, in order. Typed answers and results go in the same order.
func (p *Paper) Parts() []*question.Part {
	parts := make([]*question.Part, 0, len(p.Questions))
	for _, q := range p.Questions {
		for i := range q.Parts {
			parts = append(parts, &q.Parts[i])
		}
	}
	return parts
}

// Labels returns the label, such as 3 or 4b, of each part that Parts returns.
func (p *Paper) Labels() []question.Label {
	labels := make([]question.Label, 0, len(p.Questions))
	for n, q := range p.Questions {
		for i := range q.Parts {
			labels = append(labels, question.LabelOf(n+1, i, len(q.Parts)))
		}
	}
	return labels
}

// Part returns the part with the given label, or nil if the paper has no such part.
func (p *Paper) Part(label question.Label) *question.Part {
	if label.Number < 1 || label.Number > len(p.Questions) {
		return nil
	}
	return p.Questions[label.Number-1].Part(label)
}

// Items yields the items of all the questions, in order.
func (s Sheet) Items() iter.Seq2[question.Label, *question.Item] {
	return func(yield func(question.Label, *question.Item) bool) {
		for n, q := range s.Questions {
			for i := range q.Items {
				if !yield(question.LabelOf(n+1, i, len(q.Items)), &q.Items[i]) {
					return
				}
			}
		}
	}
}

// Exam is all the papers of an exam with their keys, as exam.json stores them.
type Exam struct {
	Heading
	// ID is the same in every edit of an exam, and differs in an exam that replaces it. Older records have none.
	ID       string
	Seed     string
	Printing Printing
	// Excluded holds the trees that the exam was told to avoid. Questions and papers added later avoid them too.
	Excluded question.TreeSet
	Papers   []Paper
	// AnswerSheets hold where the bubbles were printed, each as the JSON of a layout.AnswerSheet. Papers share them.
	AnswerSheets []json.RawMessage
}

// Printing says what is printed of an exam, so that a changed exam is printed as it was before.
type Printing struct {
	Solutions bool `json:"solutions,omitempty"`  // a class's key has worked solutions too
	SelfCheck bool `json:"self_check,omitempty"` // the worksheet has its questions attached, for grading
	Split     bool `json:"split,omitempty"`      // each student has a file of their own too
	Bubbles   bool `json:"bubbles,omitempty"`    // each paper has an answer sheet
	// RollDigits is how many digits an answer sheet has for a roll number, if there is no roster; 0 for the default.
	RollDigits int `json:"roll_digits,omitempty"`
}

// Rostered reports whether the papers were made for named students.
func (e *Exam) Rostered() bool {
	return slices.ContainsFunc(e.Papers, func(paper Paper) bool { return paper.Student != nil })
}

// ForClass reports whether the exam has a roster or sets, and not just one paper for everyone.
func (e *Exam) ForClass() bool { return len(e.Papers) > 1 || e.Rostered() || e.Papers[0].Set != "" }

// Trees returns the hashes of the trees of all the papers' questions.
func (e *Exam) Trees() question.TreeSet {
	var hashes []question.TreeHash
	for _, paper := range e.Papers {
		for i := range paper.Questions {
			hashes = append(hashes, paper.Questions[i].TreeHash())
		}
	}
	return question.TreeSet{}.With(hashes...)
}

// Students returns the roster.
func (e *Exam) Students() []Student {
	var students []Student
	for i := range e.Papers {
		if student := e.Papers[i].Student; student != nil {
			students = append(students, *student)
		}
	}
	return students
}

// CheckSize returns an error if so many papers of perPaper questions are past MaxPerPaper, MaxPapers or MaxQuestions.
func CheckSize(papers, perPaper int) error {
	switch {
	case perPaper > MaxPerPaper:
		return fmt.Errorf("%d questions a paper is past the limit of 500", perPaper)
	case papers > MaxPapers:
		return fmt.Errorf("%d papers is past the limit of 10,000", papers)
	case papers*perPaper > MaxQuestions:
		return fmt.Errorf("%d papers of %d questions is past the limit of 200,000 questions in all", papers, perPaper)
	}
	return nil
}

// Fault returns an error for the first stored key that differs from the solver's, or nil if none does.
func (e *Exam) Fault() (err error) {
	for _, fault := range CheckKeys(e.Stream()) {
		err = fault
	}
	return err
}

// Shared counts the questions that repeat an earlier question of the exam, on any paper. It leaves out the teacher's
// own questions (Question.Own), which are meant to be on every paper.
func (e *Exam) Shared() int {
	seen, total := map[question.Fingerprint]bool{}, 0
	for _, paper := range e.Papers {
		for i := range paper.Questions {
			if q := &paper.Questions[i]; !q.Own {
				seen[q.Fingerprint] = true
				total++
			}
		}
	}
	return total - len(seen)
}
