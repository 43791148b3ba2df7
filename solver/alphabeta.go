package solver

import (
	"fmt"

	"gametree/tree"
)

// UnknownError says that the search needs a leaf that has no value.
type UnknownError struct {
	Leaf   tree.LeafID
	Symbol rune
}

func (e *UnknownError) Error() string {
	if e.Symbol == tree.Hidden {
		return fmt.Sprintf("the search reaches %s, a subtree that is not shown (?)", e.Leaf)
	}
	return fmt.Sprintf("the search reaches %s and needs the value of %c", e.Leaf, e.Symbol)
}

// Solve searches the tree by fail-soft alpha-beta and records all that it does.
// A tree with a chance node is evaluated in full instead.
func Solve(t *tree.Tree, rules Rules) (*Trace, error) {
	if t.HasChance {
		return Evaluate(t, rules)
	}
	tr := newTrace(t, rules)
	if _, err := tr.alphaBeta(tree.Root, FullWindow); err != nil {
		return nil, err
	}
	tr.conclude()
	return tr, nil
}

// alphaBeta is the reference search. It follows the textbook line by line, and
// every faster or mistaken search is tested against it.
func (tr *Trace) alphaBeta(id tree.NodeID, w Window) (tree.Value, error) {
	node, visit := &tr.Tree.Nodes[id], &tr.Visits[id]
	visit.Entered, visit.In = true, w
	if node.Type == tree.Leaf {
		return tr.read(id)
	}

	best := worst(node.Type)
	for i := range int(node.Children) {
		child := tr.Rules.Order.Child(node, i)
		value, err := tr.alphaBeta(child, w)
		if err != nil {
			return value, err
		}
		if node.Type == tree.Max {
			best = best.Max(value)
			w.Alpha = w.Alpha.Max(best)
		} else {
			best = best.Min(value)
			w.Beta = w.Beta.Min(best)
		}
		tr.Visits[child].After = w
		if tr.Rules.Cutoff.Stops(w) {
			tr.Visits[child].Cuts = i+1 < int(node.Children)
			break
		}
	}
	visit.Returned = best
	return best, nil
}

// read evaluates a leaf.
func (tr *Trace) read(id tree.NodeID) (tree.Value, error) {
	leaf := tr.Tree.Nodes[id].FirstLeaf
	if !tr.Tree.Known(leaf) {
		return tree.Value{}, &UnknownError{Leaf: leaf, Symbol: tr.Tree.Symbols[leaf]}
	}
	tr.Evaluated = append(tr.Evaluated, leaf)
	tr.Visits[id].Returned = tr.Tree.Values[leaf]
	return tr.Tree.Values[leaf], nil
}
