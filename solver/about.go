package solver

import "gametree/tree"

// This file says what a question may need to know of a search, without naming one.

// Classic reports whether the rules are plain alpha-beta from the full window.
func (r *Rules) Classic() bool {
	return r.Search == AlphaBeta && !r.Window.Given() && !r.Bounds.Given()
}

// Windows reports whether the search has an α and a β.
func (r *Rules) Windows() bool { return r.Search.method().traits().windows != noWindows }

// Windowed reports whether a search of the tree carries an α and a β that are numbers of the tree.
func (r Rules) Windowed(t *tree.Tree) bool { return methodFor(t, r).traits().windows != noWindows }

// Negated reports whether each node's numbers are for the player to move there, as in negamax.
func (r *Rules) Negated() bool {
	return r.Search != AlphaBeta && r.Search.method().traits().windows == negatedWindows
}

// Tuples reports whether the search is for several players, with a payoff for each. It then prunes nothing.
func (r *Rules) Tuples() bool { return r.Search != AlphaBeta && r.Search.method().traits().tuples }

// ForValues returns the simplest rules under which the root returns its true value, in the same terms.
func (r Rules) ForValues() Rules {
	r.Window, r.Bounds = Limits{}, Limits{}
	if !r.Negated() && !r.Tuples() {
		r.Search = AlphaBeta
	}
	return r
}

// Mistakes returns those that can change a search of the tree, likeliest first. The list is not to be changed.
func (r Rules) Mistakes(t *tree.Tree) []Mistake { return methodFor(t, r).traits().mistakes }

// ValueMistakes is Mistakes for working out the values, with nothing pruned.
func (r Rules) ValueMistakes() []Mistake { return r.Search.method().plain().traits().mistakes }

// BriefFor is Brief for one tree, in which chance nodes may change what is searched.
func (r Rules) BriefFor(t *tree.Tree) string { return methodFor(t, r).brief(r, t.Top) }

// Noun names the search in a sentence, as in "Which leaves does … evaluate?"
func (r *Rules) Noun() string { return r.Search.method().traits().noun }

// ValueRule says in a sentence how a node gets its value from its children's.
func (r Rules) ValueRule() string { return r.Search.method().plain().traits().hints[0] }

// Hints say how to carry out a search of such a tree, the most general first. They never go by its values.
func (r Rules) Hints(t *tree.Tree) []string { return methodFor(t, r).traits().hints }

// scored returns the tree with the leaves that the search expects. A game's
// rules score them for MAX, whatever the search.
func (r Rules) scored(t *tree.Tree) *tree.Tree {
	if t.HasPositions() && r.Negated() {
		return ForMax(t)
	}
	return t
}
