package generator

import (
	"fmt"
	"slices"

	"gametree/question"
	"gametree/question/paper"
	"gametree/tree"
)

// Section asks for a number of questions of one spec.
type Section struct {
	Spec  Spec
	Count int
	Marks question.Marks // of each question; 0 for marks by difficulty
	// Trees, if set, are the teacher's own, and every paper gets the same questions on them.
	// A section that shares an earlier section's trees starts at the next unused one.
	Trees *OwnTrees
	// Like, if set, replaces Spec: the section makes one question with Like's kinds, forms, shape and stored spec.
	Like *question.Question
	// Near, if set, is a question whose kind, difficulty and form the section takes where Spec leaves a choice.
	Near *question.Question
	// Setting has the text and figures that go with each question, and the title that goes before the first.
	Setting question.Setting
	// Parts, if set, are the parts of each question as the teacher wrote them. Spec then chooses only the rules, and
	// any trees that are generated.
	Parts []OwnPart
	Place Place
}

// settings returns what the section's questions store as their spec.
func (s *Section) settings() question.Settings {
	switch {
	case s.Like != nil:
		return s.Like.Spec
	case s.Spec.given == nil:
		return question.Settings{}
	}
	return s.Spec.given
}

// Request asks for a number of papers, each with the questions of the same sections.
type Request struct {
	Sections []Section
	Papers   int
	Seed     Seed
	Exclude  question.TreeSet // the trees to avoid
	Reserve  Reserve
	Secrets  Secrets // for a self-check sheet: the questions to leave out
	// Beside holds, if it is set, the existing papers to which the new questions will be added. Paper i repeats no
	// question of Beside[i].
	Beside []paper.Paper
	// Matching says that the new papers join the exam that the sections' Like questions are from. A generated tree then
	// has about as many evaluated leaves as the Like question's, and a teacher's own tree is kept.
	Matching bool
	// CheckTree, if set, says why a tree from a bank, or a teacher's own, cannot be used.
	CheckTree func(*tree.Tree) error
	// FitsAnswerSheet, if set, reports whether an item can be answered on the answer sheet, as by bubbles. A section
	// that names no form uses only items that fit, unless a kind that it names would be left with no form.
	FitsAnswerSheet func(*question.Item) bool
	// Progress, if set, is called each time that another paper's worth of questions has been made.
	Progress func()
	// Note, if set, is given each remark for the user, such as that a kind was left out.
	Note func(...string)
}

// Count returns the number of questions in each paper.
func (r *Request) Count() int {
	count := 0
	for _, section := range r.Sections {
		count += section.Count
	}
	return count
}

// InSection prefixes the i-th section's error with its file and line, if known, and its number, if there are several.
func (r *Request) InSection(i int, err error) error {
	section := &r.Sections[i]
	if len(r.Sections) > 1 && section.Like != nil {
		err = fmt.Errorf("question %d: %w", i+1, err)
	} else if len(r.Sections) > 1 {
		err = fmt.Errorf("section %d: %w", i+1, err)
	}
	return section.Place.locate(err)
}

func (r *Request) checkTree(t *tree.Tree) error {
	if r.CheckTree == nil || t == nil {
		return nil
	}
	return r.CheckTree(t)
}

// fitsAnswerSheet reports whether every part of a question fits the answer sheet, or the spec names its forms and so
// overrules that.
func (r *Request) fitsAnswerSheet(spec *Spec, q *question.Question) bool {
	overruled := len(spec.Forms) > 0 || spec.own != nil
	return r.FitsAnswerSheet == nil || overruled ||
		!slices.ContainsFunc(q.Parts, func(part question.Part) bool { return !r.FitsAnswerSheet(&part.Item) })
}
