package generator

import (
	"cmp"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// sort is what takes turns in a paper: a kind, or a list of parts, in a form and at a difficulty.
type sort struct {
	method
	name       string
	form       question.Form // of the first part
	difficulty question.Difficulty
}

// method is what tells the strands of a syllabus apart.
type method struct {
	rules solver.Rules
	game  string
}

func methodOf(rules solver.Rules, game *tree.Game) method {
	if game == nil {
		return method{rules: rules}
	}
	return method{rules, game.Name}
}

func (r *recipe) sort() sort {
	return sort{methodOf(r.spec.Rules, r.spec.Game), r.Name, r.asks[0].form, r.difficulty}
}

func sortOf(q *question.Question) sort {
	return sort{methodOf(q.Rules, q.Tree.Game), q.KindName(), q.Parts[0].Form, q.Difficulty()}
}

// turns counts what a paper has so far. The zero value has nothing.
type turns struct {
	methods      map[method]int
	kinds        map[string]int
	kindForms    map[sort]int // at any difficulty
	sorts        map[sort]int
	difficulties [question.Hard + 1]int
	forms        [question.Written + 1]int
}

func (s sort) anyDifficulty() sort { return sort{name: s.name, form: s.form} }

func (t *turns) take(s sort) {
	if t.kinds == nil {
		t.kinds, t.kindForms, t.sorts = map[string]int{}, map[sort]int{}, map[sort]int{}
		t.methods = map[method]int{}
	}
	t.methods[s.method]++
	t.kinds[s.name]++
	t.kindForms[s.anyDifficulty()]++
	t.sorts[s]++
	t.difficulties[s.difficulty]++
	t.forms[s.form]++
}

// compare puts first the sort whose turn is most due.
func (t *turns) compare(a, b sort) int {
	return cmp.Or(
		t.methods[a.method]-t.methods[b.method],
		t.kinds[a.name]-t.kinds[b.name],
		t.kindForms[a.anyDifficulty()]-t.kindForms[b.anyDifficulty()],
		t.difficulties[a.difficulty]-t.difficulties[b.difficulty],
		t.sorts[a]-t.sorts[b],
		t.forms[a.form]-t.forms[b.form],
	)
}
