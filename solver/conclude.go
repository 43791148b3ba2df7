package solver

// This file finds what a search has proved: which values are only bounds, and which moves are best.

import "gametree/tree"

// conclude sets each Visit.Bound: a value is exact only if the leaves that were read prove it. If the root's value is
// exact, conclude also sets the best path, and BestMoves, which go by true values with the pruned leaves counted.
func (alphaBeta) conclude(tr *Trace) error {
	proved, err := tr.extremes(tr.asRead())
	if err != nil {
		return err
	}
	for id, span := range proved {
		switch value := tr.returned(tree.NodeID(id)); {
		case !tr.Visits[id].Entered, span.equalTo(value):
		case value.compare(span.high) < 0:
			tr.Visits[id].Bound = AtLeast
		default:
			tr.Visits[id].Bound = AtMost
		}
	}
	if tr.Visits[tree.Root].Bound != Exactly {
		return nil
	}
	actual, err := tr.extremes(tr.Tree)
	if err != nil {
		return err
	}
	tr.BestMoves, tr.path = tr.provedBest(actual).moves(tr.Tree), tr.provedBest(proved).path(tr.Tree, tr.Child)
	return nil
}

// asRead returns a copy of the tree with tree.Hidden at each pruned leaf.
func (tr *Trace) asRead() *tree.Tree {
	read := *tr.Tree
	read.Symbols = make([]rune, len(read.Leaves))
	for _, leaf := range tr.Pruned {
		read.Symbols[leaf] = tree.Hidden
	}
	return &read
}

// extremes returns the least and the most that each node can be worth, whatever the leaves without a value hold.
func (tr *Trace) extremes(t *tree.Tree) ([]fractions, error) {
	if tr.Negated() {
		t = ForMax(t)
	}
	low, high := tr.Rules.Bounds.Ends()
	lows, err := expectedValues(t, NoMistake, low)
	if err != nil {
		return nil, err
	}
	highs, err := expectedValues(t, NoMistake, high)
	spans := make([]fractions, len(highs))
	for id := range spans {
		spans[id] = fractions{lows[id], highs[id]}
		if tr.Negated() && mover(t, tree.NodeID(id)) == tree.Min {
			spans[id] = fractions{highs[id].neg(), lows[id].neg()}
		}
	}
	return spans, err
}

// provedBest finds the children whose value is proved to be their parent's. spans is by node, from extremes.
func (tr *Trace) provedBest(spans []fractions) bestChildren {
	return markBest(tr.Tree, func(parent, child tree.NodeID) bool {
		value := spans[parent].low
		if tr.Negated() {
			value = value.neg()
		}
		return spans[child].equalTo(value)
	})
}
