package question

import (
	"fmt"
	"strings"
	"unicode/utf8"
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
	Title, Course, Instructions string
	Scheme                      Scheme
	Page                        PageSize
}

// Complete gives the heading its default title if it has none, and refuses text that is too long for a sheet.
func (h *Heading) Complete() error {
	if strings.TrimSpace(h.Title) == "" {
		h.Title = DefaultTitle
	}
	for _, field := range []struct {
		name, text string
		limit      int
	}{{"title", h.Title, 1000}, {"course", h.Course, 1000}, {"instructions", h.Instructions, 10_000}} {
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
}

// Paper is the questions that one student, or everyone, sits.
type Paper struct {
	ID        PaperID
	Student   *Student // nil without a roster, and for a spare
	Questions []Question
}

// Total returns the marks that the paper carries.
func (p *Paper) Total() Marks {
	var total Marks
	for i := range p.Questions {
		total += p.Questions[i].Marks
	}
	return total
}

// Sheet is a paper without its keys: all that a worksheet is made from.
type Sheet struct {
	ID      PaperID
	Student *Student
	Items   []Item
	Total   Marks
}

// Sheet returns the paper without its keys.
func (p *Paper) Sheet() Sheet {
	items := make([]Item, len(p.Questions))
	for i := range items {
		items[i] = p.Questions[i].Item
	}
	return Sheet{p.ID, p.Student, items, p.Total()}
}

// Exam is the frozen record of a set of papers.
type Exam struct {
	Heading
	Seed   string
	Papers []Paper
}

// CheckSize refuses an exam that is past a limit.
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

// Fault returns an error for the first stored key that is wrong.
func (e *Exam) Fault() error {
	for _, paper := range e.Papers {
		for n := range paper.Questions {
			if err := paper.Questions[n].Fault(); err != nil {
				return fmt.Errorf("paper %s, question %d: %w", paper.ID, n+1, err)
			}
		}
	}
	return nil
}

// Shared counts the questions that an earlier paper has too.
func (e *Exam) Shared() int {
	seen, total := map[Fingerprint]bool{}, 0
	for _, paper := range e.Papers {
		for i := range paper.Questions {
			seen[paper.Questions[i].Fingerprint] = true
			total++
		}
	}
	return total - len(seen)
}
