package spreadsheet

import (
	"cmp"
	"slices"
	"strings"

	"gametree/question"
	"gametree/question/paper"
)

// examIndex is a Form with lookups of its papers, questions and students. They serve to recognise a column by its
// cells, and to find the part that an answer is for. The zero value has no students and no papers.
type examIndex struct {
	Form
	allByHand bool // no part needs a column of answers
	paperIDs  paper.Index
	ids       map[string]bool   // the students' ids and user names, folded
	words     map[string]bool   // the words of the students' names, folded
	onCanvas  map[string]string // a student's id, by their CanvasID
	// The fields below hold only papers whose labels equal the Form's. usual is the first such paper.
	usual  *paper.Paper
	owned  map[string]*paper.Paper        // by its id, its set and its student's ids, folded
	asking map[question.ID][]*paper.Paper // by each question's id, folded
}

func indexExam(form Form) *examIndex {
	x := &examIndex{
		Form: form, ids: map[string]bool{}, words: map[string]bool{}, onCanvas: map[string]string{},
		owned: map[string]*paper.Paper{}, asking: map[question.ID][]*paper.Paper{},
	}
	x.allByHand = !slices.ContainsFunc(form.Labels, x.needsAnswer)
	var exam paper.Exam
	for _, p := range form.Papers {
		exam.Papers = append(exam.Papers, paper.Paper{ID: p.ID})
		student := cmp.Or(p.Student, &paper.Student{})
		x.ids[Fold(student.ID)], x.ids[Fold(student.Login)], x.onCanvas[student.CanvasID] = true, true, student.ID
		for _, word := range nameWords(student.Name) {
			x.words[word] = true
		}
		if !slices.Equal(p.Labels(), form.Labels) {
			continue
		}
		x.usual = cmp.Or(x.usual, p)
		for _, name := range []string{string(p.ID), p.Set, student.ID, student.Email, student.Login} {
			x.owned[Fold(name)] = cmp.Or(x.owned[Fold(name)], p)
		}
		for i := range p.Questions {
			id := foldID(p.Questions[i].ID)
			x.asking[id] = append(x.asking[id], p)
		}
	}
	delete(x.ids, "")
	delete(x.onCanvas, "")
	delete(x.owned, "")
	x.paperIDs = exam.Index()
	return x
}

func nameWords(name string) []string { return strings.Fields(strings.ReplaceAll(Fold(name), ",", " ")) }

func foldID(id question.ID) question.ID { return question.ID(strings.ToLower(string(id))) }

func (x *examIndex) rostered() bool { return len(x.ids) > 0 }

// areIDs reports whether at least half of a column's cells are ids from the roster, and the cells are not its names.
func (x *examIndex) areIDs(v values) bool {
	return 2*v.count(func(text string) bool { return x.ids[Fold(text)] }) >= max(len(v), 1) && !x.areNames(v)
}

func (x *examIndex) areNames(v values) bool { return v.mostly(x.isName) }

func (x *examIndex) isName(text string) bool {
	return slices.ContainsFunc(nameWords(text), func(word string) bool { return len(word) > 1 && x.words[word] })
}

// isPaper reports whether text is a paper's id. A set's letter does not count, since it could as well name a section.
func (x *examIndex) isPaper(text string) bool { return len(text) > 1 && x.paperIDs.Has(paper.ID(text)) }

// needsAnswer reports whether a file of answers must have a column for a label.
func (x *examIndex) needsAnswer(label question.Label) bool {
	_, all := byHand(x.Papers, label)
	return !all
}

// placesOf returns the indexes of the Labels that named covers. A question's only part may be called its part a.
func (x *examIndex) placesOf(named question.Label) (places []int) {
	for i, label := range x.Labels {
		if label.Part = max(label.Part, 1); named.Covers(label) {
			places = append(places, i)
		}
	}
	return places
}

// ownPaper returns the paper that a row seems to be for, or else a paper with the same parts. The result is used only
// to interpret a platform's gaps; matching the row to a student is the caller's job.
func (x *examIndex) ownPaper(r *Row) *paper.Paper {
	own := x.owned[Fold(string(r.Paper))]
	for _, clue := range r.Clues {
		own = cmp.Or(own, x.owned[Fold(clue.Text)])
	}
	return cmp.Or(own, x.usual)
}
