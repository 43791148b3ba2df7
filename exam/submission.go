package exam

import (
	"fmt"
	"slices"

	"gametree/grader"
	"gametree/question/paper"
)

// Submission is one student's answers being marked, without a mark book.
type Submission struct {
	Copy  // its Paper is nil until the paper is known
	exam  *Exam
	named paper.ID // the name that was given to NewSubmission
}

// NewSubmission starts marking one student. name is a paper's id, a set's letter, a student's id, or empty. edition is
// the number of the edition to search first, or 0 for the latest.
func (e *Exam) NewSubmission(name paper.ID, edition int) (*Submission, error) {
	in, err := e.Edition(edition)
	if err != nil {
		return nil, err
	}
	s := &Submission{Copy: Copy{Edition: in}, exam: e, named: name}
	own := slices.IndexFunc(in.Papers, func(p paper.Paper) bool {
		return p.Student != nil && p.Student.ID == string(name)
	})
	switch {
	case own >= 0:
		s.Paper = &in.Papers[own]
	case name != "":
		s.Copy, err = s.find(name)
	case len(in.Papers) == 1:
		s.Paper = &in.Papers[0]
	}
	return s, err
}

// find returns the paper with an id. For a set's letter it returns the set's paper with no student's name on it.
func (s *Submission) find(id paper.ID) (Copy, error) {
	found, err := s.exam.Find(id, s.Edition)
	if err == nil && found.Set == SetLetter(id) {
		unnamed := *found.Paper
		unnamed.Student = nil
		found.Paper = &unnamed
	}
	return found, err
}

// Sheet returns the questions to ask. It returns a Refusal if it is not yet known which paper the student has.
func (s *Submission) Sheet() (paper.Sheet, error) {
	if s.Paper == nil {
		return paper.Sheet{}, Refuse(NamePaper, "the exam has %d papers", len(s.Edition.Papers))
	}
	return s.Paper.Sheet(), nil
}

// Read reads a file of answers, which may say which paper they are for. It returns what was typed for each part.
func (s *Submission) Read(text string, o Observer) ([]string, error) {
	file, err := grader.ParseAnswers(text)
	if err != nil {
		return nil, err
	}
	if file.Paper != "" {
		if err := s.take(file.Paper); err != nil {
			return nil, fmt.Errorf("line %d: %w", file.PaperLine, err)
		}
	}
	if s.Paper == nil {
		return nil, Refuse(NamePaper, `the exam has %d papers, and there is no line "paper: ID"`, len(s.Edition.Papers))
	}
	o.Tell(file.Notes...)
	if latest := s.exam.Latest(); s.Edition != latest {
		o.Tell(fmt.Sprintf("paper %s is of edition %d, and the latest is %d", s.ID, s.Edition.Number, latest.Number))
	}
	return file.For(s.Paper)
}

// EditionMatters reports whether the exam's editions differ in more than who has a paper, so that the same answers
// could get another score in another edition.
func (s *Submission) EditionMatters() bool {
	first := s.exam.Editions[0].Exam
	return slices.ContainsFunc(s.exam.Editions, func(e *Edition) bool { return ReprintBetween(first, e.Exam).All })
}

// take switches to the paper that the answer file names. It returns an error if that contradicts s.named.
func (s *Submission) take(id paper.ID) error {
	found, err := s.find(id)
	switch {
	case err != nil:
		return err
	case s.named == "":
	case found.Paper == s.Paper || s.Set != "" && s.Set == SetLetter(id):
		return nil
	case found.Set != "" && found.Set == SetLetter(s.named):
	case found.Student != nil && found.Student.ID == string(s.named): // the student's paper in another edition
	default:
		return fmt.Errorf("it names paper %s, but paper %s was asked for", found.ID, s.ID)
	}
	s.Copy = found
	return nil
}
