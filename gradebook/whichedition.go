package gradebook

import (
	"fmt"
	"slices"

	"gametree/exam"
	"gametree/gradebook/match"
)

// EditionNeeded refuses answers that could be for several editions, or for several exams in one folder.
type EditionNeeded struct {
	Choices []EditionChoice
	// Replaced says that the book's exam has been replaced by another, whose answers need a book of their own.
	Replaced bool
}

// EditionChoice is an edition that a file may be for.
type EditionChoice struct {
	Number int    `json:"number"`
	About  string `json:"about"` // its title, and how well the file's answers fit it
}

func (e *EditionNeeded) Error() string {
	if e.Replaced {
		return "the book is for an exam that has since been replaced by another, and nothing says which of them is meant"
	}
	return "the exam has been changed or replaced, and the rows have no paper ids to say which edition was sat"
}

// settleExam decides which exam a file is for, if the exam's folder holds several. It goes by the paper or question ids
// in the rows. With no such ids, it returns an *EditionNeeded if examIsOpen.
func (t *transaction) settleExam(file File, in *Intake) error {
	if len(in.Exam.SameExamAs(in.Exam.Latest())) == len(in.Exam.Editions) {
		return nil
	}
	rows, _, err := readRows(file, in.Options, match.NewRoster(in.Exam, nil), nil)
	if err != nil {
		return err
	}
	rows = filter(rows, (*Entry).answered)
	named := filter(in.Exam.From(in.Exam.Latest()), func(edition *exam.Edition) bool {
		return slices.ContainsFunc(rows, func(e *Entry) bool { return e.names(edition) })
	})
	switch {
	case len(named) > 0:
		return t.useExamOf(named...)
	case len(rows) > 0 && t.examIsOpen(in.Exam):
		return t.askEdition(in, &file)
	}
	return nil
}

// names reports whether an entry gives the id of one of an edition's papers or questions.
func (e *Entry) names(edition *exam.Edition) bool {
	return edition.HasPaper(e.Paper) || len(e.Questions) > 0 && edition.Question(e.Questions[0]) != nil
}

// askEdition returns the refusal that asks which edition a file, or a command with no file, is for.
func (t *transaction) askEdition(in *Intake, file *File) error {
	editions, bound := in.Exam.Editions, t.record.hasAnswers() && !t.outcome.Started
	if bound {
		editions = filter(editions, t.owns)
	}
	if len(editions) == 0 {
		return t.refuseOtherExam()
	}
	ask := &EditionNeeded{Replaced: bound && t.examIsOpen(in.Exam)}
	for _, edition := range versionsOf(editions) {
		about := fmt.Sprintf("edition %d, %.60q", edition.Number, edition.Title)
		if file != nil {
			about += t.wordFit(*file, in, edition)
		}
		ask.Choices = append(ask.Choices, EditionChoice{edition.Number, about})
	}
	return ask
}

// versionsOf returns the editions without any that the next edition marks alike, as when only students were added.
func versionsOf(editions []*exam.Edition) (versions []*exam.Edition) {
	for i, edition := range editions {
		if i+1 == len(editions) || !match.SameMarking(edition.First(), editions[i+1].First()) {
			versions = append(versions, edition)
		}
	}
	return versions
}

// wordFit marks a file by an edition, and returns text such as ": 40 of 50 answers would be right", or "" if it cannot.
func (t *transaction) wordFit(file File, in *Intake, edition *exam.Edition) string {
	roster := match.NewRoster(&exam.Exam{Editions: in.Exam.SameExamAs(edition)}, t.record.classList())
	entries, _, _ := readRows(file, in.Options, roster, edition) // a file with other columns fits not at all
	decisions, _ := match.New(roster, nil).Students(rowsOf(entries))
	right, answers := 0, 0
	for i, e := range entries {
		paper, err := roster.Resolve(&e.Row, roster.ByID(decisions[i].Student), e.Paper, edition)
		if err == nil && paper.Paper != nil {
			hits, given := e.Fit(paper.Paper)
			right, answers = right+hits, answers+given
		}
	}
	if answers == 0 {
		return ""
	}
	return fmt.Sprintf(": %d of %d answers would be right", right, answers)
}
