package exam

import (
	"slices"

	"gametree/question"
)

// A folder's earlier editions are of two sorts: the same exam before an edit, and other exams that --force replaced.
// This file tells them apart.

// Lineage is a list of texts that identify an exam; see lineageOf. Editions that share a text are of the same exam.
type Lineage []string

// Overlaps reports whether two lineages are of one exam.
func (l Lineage) Overlaps(other Lineage) bool {
	return slices.ContainsFunc(l, func(mark string) bool { return slices.Contains(other, mark) })
}

// lineageOf returns, for each edition, its title joined with the ids of its first paper's questions, and its exam id if
// it has one. The first text links an exam that was generated again, for more students say, to its first run.
func lineageOf(editions ...*Edition) (lineage Lineage) {
	for _, e := range editions {
		questions := e.Title
		for i := range e.Papers[0].Questions {
			questions += " " + string(e.Papers[0].Questions[i].ID)
		}
		lineage = append(lineage, questions)
		if e.ID != "" {
			lineage = append(lineage, e.ID)
		}
	}
	return lineage
}

// Overlaps reports whether any edition of e is of the same exam as any edition of other, such as a mark book's copy.
func (e *Exam) Overlaps(other *Exam) bool {
	return lineageOf(e.Editions...).Overlaps(lineageOf(other.Editions...))
}

// LatestLineage returns the lineage of the exam that is in use, without the other exams that it replaced.
func (e *Exam) LatestLineage() Lineage { return lineageOf(e.SameExamAs(e.Latest())...) }

// SameExamAs returns the editions that are of the same exam as any of the given ones, oldest first.
func (e *Exam) SameExamAs(given ...*Edition) []*Edition {
	same := slices.DeleteFunc(slices.Clone(e.Editions), func(edition *Edition) bool {
		return !slices.ContainsFunc(given, edition.sameExam)
	})
	if len(same) > len(given) {
		return e.SameExamAs(same...)
	}
	return same
}

// sameExam reports whether one of two editions in a folder is an edit of the other.
func (e *Edition) sameExam(other *Edition) bool {
	if lineageOf(e).Overlaps(lineageOf(other)) {
		return true
	}
	// Records from before exams had ids: an edit kept the seed, and the title or some of the questions.
	if e.ID != "" || other.ID != "" || e.Seed != other.Seed {
		return false
	}
	kept := func(q question.Question) bool { return other.Question(q.ID) != nil }
	return e.Title == other.Title || slices.ContainsFunc(e.Papers[0].Questions, kept)
}
