package solver

import "gametree/tree"

// This file is what other packages may know of a search. A search declares its features, and kinds, generators
// and renderers ask for a feature and never for a search by name.

// feature is a bit set of a search's properties. Each bit is explained at the method of Rules or Trace that reports it.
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

// Windowed reports whether a search of the tree has a Window at each node. That needs Windows, and a tree without
// chance nodes, since those make α and β fractions.
func (r Rules) Windowed(t *tree.Tree) bool { return !t.HasChance && r.has(windows) }

// Negated reports whether each node's numbers are for the player to move there, as in negamax.
func (r *Rules) Negated() bool { return r.has(negated) }

// Tuples reports whether the search is for several players, with a payoff for each. It then prunes nothing.
func (r *Rules) Tuples() bool { return r.has(tuples) }

// UsesEstimates reports whether the search first sorts the children by the inner nodes' estimates.
func (r *Rules) UsesEstimates() bool { return r.has(estimates) }

// BestFirst reports whether the search goes on from the most promising node, wherever that is in the tree.
func (r *Rules) BestFirst() bool { return r.has(bestFirst) }

// InDrawnOrder reports whether the search prunes depth first, and takes children as the figure has them, unsorted.
func (r *Rules) InDrawnOrder() bool { return r.has(drawnOrder) }

// TakesChance reports whether the search has a rule for chance nodes.
func (r *Rules) TakesChance() bool { return r.has(chanceNodes) }

// Textbook reports whether the search is plain alpha-beta, from any window. Prunes, BestOrder and CostMoves rest on
// properties of alpha-beta, and hold for no other search.
func (r *Rules) Textbook() bool { return r.has(textbook) }

// Classic reports whether the search is plain alpha-beta from (−∞, +∞), with no bounds on the leaves.
func (r *Rules) Classic() bool { return r.Textbook() && !r.Window.Given() && !r.Bounds.Given() }

// PrunesByTrueValues reports whether the true values of the subtrees searched before a leaf decide if it is pruned.
// That fails only for the test α > β with FailHard or OwnBound, where a clamped value hides that a bound was passed.
func (r *Rules) PrunesByTrueValues() bool { return !r.Returns.UsesWindow() || r.Cutoff == OnEqual }

// ForValues returns the rules changed so that the root returns its true value: with no window or bounds, and with
// alpha-beta as the search, unless that is negamax or max-n.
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

// ValueMistakes returns the mistakes that can change the nodes' values when nothing is pruned, as in Evaluate.
func (r Rules) ValueMistakes() []Mistake { return r.evaluation().mistakes }

// BriefFor is Brief for one tree. With chance nodes, it describes the search that runs: expectimax or Star1.
func (r Rules) BriefFor(t *tree.Tree) string { return r.searchFor(t).method().brief(r, t.Top) }

// Noun names the search in a sentence, as in "Which leaves does … evaluate?"
func (r *Rules) Noun() string { return searches[r.Search].noun }

// ValueRule says in a sentence how a node gets its value from its children's.
func (r Rules) ValueRule() string { return r.evaluation().hints[0] }

// Hints returns advice on how to search the tree, the most general first. No hint depends on the tree's values.
func (r Rules) Hints(t *tree.Tree) []string { return r.searchFor(t).hints }

// scoredForSearch returns t, unless t is a game's tree and the search is negamax. A game scores its leaves for MAX, so
// the result is then a copy with each leaf scored for the player to move there.
func (r Rules) scoredForSearch(t *tree.Tree) *tree.Tree {
	if t.HasPositions() && r.Negated() {
		return ForMax(t)
	}
	return t
}
