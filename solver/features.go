package solver

import "gametree/tree"

// This file is what other packages may know of a search. A search declares its features, and kinds, generators
// and renderers ask for a feature and never for a search by name.

// feature is a set of things that a search does. The method of Rules that reports each feature explains it.
type feature uint16

const (
	windows feature = 1 << iota
	negated
	tuples
	estimates
	bestFirst
	drawnOrder
	chanceNodes
	textbook
	unpruned
)

func (t *traits) has(f feature) bool { return t.features&f != 0 }

func (r *Rules) has(f feature) bool { return searches[r.Search].has(f) }

// Windows reports whether the search carries an α and a β.
func (r *Rules) Windows() bool { return r.has(windows) }

// Windowed is Windows for one tree. It is false for a tree with chance nodes, whose windows are fractions.
func (r Rules) Windowed(t *tree.Tree) bool { return !t.HasChance && r.has(windows) }

// Negated reports whether each node's numbers are for the player to move there, as in negamax.
func (r *Rules) Negated() bool { return r.has(negated) }

// Tuples reports whether the search is for several players, with a payoff for each. It then prunes nothing.
func (r *Rules) Tuples() bool { return r.has(tuples) }

// UsesEstimates reports whether the search first sorts the children by the inner nodes' estimates.
func (r *Rules) UsesEstimates() bool { return r.has(estimates) }

// BestFirst reports whether the search goes on from the most promising node, wherever that is in the tree.
func (r *Rules) BestFirst() bool { return r.has(bestFirst) }

// InDrawnOrder reports whether the search prunes depth first, and takes the children in the order drawn.
func (r *Rules) InDrawnOrder() bool { return r.has(drawnOrder) }

// TakesChance reports whether the search has a rule for chance nodes.
func (r *Rules) TakesChance() bool { return r.has(chanceNodes) }

// Textbook reports whether the search is alpha-beta as textbooks give it, from any window. The results that are
// derived and not searched for (Prunes, BestOrder, CostMoves) hold for that search only.
func (r *Rules) Textbook() bool { return r.has(textbook) }

// Classic reports whether the search is the Textbook one, from the full window.
func (r *Rules) Classic() bool { return r.Textbook() && !r.Window.Given() && !r.Bounds.Given() }

// PrunesByTrueValues reports whether the true values of the earlier subtrees decide what is pruned. They do not
// if a node stops only at α > β and a returned value is held to the window, since such a value never passes a bound.
func (r *Rules) PrunesByTrueValues() bool { return !r.Returns.UsesWindow() || r.Cutoff == OnEqual }

// ForValues returns the simplest rules under which the root returns its true value. Negated values and tuples are
// kept.
func (r Rules) ForValues() Rules {
	r.Window, r.Bounds = Limits{}, Limits{}
	if !r.Negated() && !r.Tuples() {
		r.Search = AlphaBeta
	}
	return r
}

// Mistakes returns the mistakes that can change a search of the tree, likeliest first. The list is shared, and
// must not be changed.
func (r Rules) Mistakes(t *tree.Tree) []Mistake { return r.searchFor(t).mistakes }

// ValueMistakes is Mistakes for working out the values, with nothing pruned.
func (r Rules) ValueMistakes() []Mistake { return r.evaluation().mistakes }

// BriefFor is Brief for one tree, in which chance nodes may change what is searched.
func (r Rules) BriefFor(t *tree.Tree) string { return r.searchFor(t).method().brief(r, t.Top) }

// Noun names the search in a sentence, as in "Which leaves does … evaluate?"
func (r *Rules) Noun() string { return searches[r.Search].noun }

// ValueRule says in a sentence how a node gets its value from its children's.
func (r Rules) ValueRule() string { return r.evaluation().hints[0] }

// Hints returns advice on how to search the tree, the most general first. No hint depends on the tree's values.
func (r Rules) Hints(t *tree.Tree) []string { return r.searchFor(t).hints }

// scoredForSearch returns the tree with the leaves that the search expects. A game's
// rules score them for MAX, whatever the search.
func (r Rules) scoredForSearch(t *tree.Tree) *tree.Tree {
	if t.HasPositions() && r.Negated() {
		return ForMax(t)
	}
	return t
}
