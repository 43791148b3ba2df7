package generator

import (
	"gametree/question"
	"gametree/solver"
)

// category is what a paper spreads its questions evenly over: a kind, or a list of parts, in a form and at a
// difficulty. The rules and the game tell the strands of a syllabus apart.
type category struct {
	rules      solver.Rules
	game       string
	name       string
	form       question.Form // of the first part
	difficulty question.Difficulty
}

func (r *recipe) category() category {
	c := category{rules: r.spec.Rules, name: r.Name, form: r.parts[0].form, difficulty: r.difficulty}
	if r.spec.Game != nil {
		c.game = r.spec.Game.Name
	}
	return c
}

func categoryOf(q *question.Question) category {
	c := category{rules: q.Rules, name: q.KindName(), form: q.Parts[0].Form, difficulty: q.Difficulty()}
	if q.Tree != nil && q.Tree.Game != nil {
		c.game = q.Tree.Game.Name
	}
	return c
}

// rotation lists the categories that a paper has so far, so that the least used can come next.
type rotation []category

// uses returns six counts, the most important first: of the paper's questions that have c's rules and game, its kind,
// its kind and form, its difficulty, all its fields, and its form.
func (taken rotation) uses(c category) []int {
	uses := make([]int, 6)
	for _, other := range taken {
		strand, kind, form := other.rules == c.rules && other.game == c.game, other.name == c.name, other.form == c.form
		for i, alike := range [...]bool{strand, kind, kind && form, other.difficulty == c.difficulty, other == c, form} {
			uses[i] += oneIf(alike)
		}
	}
	return uses
}

// distance returns 1 or 0 for whether a category differs from the section's Near question in kind, in difficulty and in
// form, in that order. It returns nil if there is no Near question.
func (s *Section) distance(from category) []int {
	if s.Near == nil {
		return nil
	}
	near := categoryOf(s.Near)
	return []int{oneIf(from.name != near.name), oneIf(from.difficulty != near.difficulty), oneIf(from.form != near.form)}
}
