package solver

import (
	"slices"

	"gametree/tree"
)

// bestChildren says, by node, whether the node is a best move of its parent. A chance node's children never are.
type bestChildren []bool

func markBest(t *tree.Tree, isBest func(parent, child tree.NodeID) bool) bestChildren {
	best := make(bestChildren, len(t.Nodes))
	for id := tree.Root + 1; int(id) < len(best); id++ {
		parent := t.Nodes[id].Parent
		best[id] = t.Nodes[parent].Type != tree.Chance && isBest(parent, id)
	}
	return best
}

// findBest finds the best children as a student with the mistake does. Every leaf must have a value, and the tree must
// have been through Rules.scoredForSearch.
func findBest(t *tree.Tree, rules Rules, m Mistake) (bestChildren, error) {
	switch {
	case rules.Tuples():
		best, payoffs := make(bestChildren, len(t.Nodes)), PayoffsAs(t, rules, m)
		for _, id := range t.Inner {
			chosen, _ := m.chooseTuple(t, rules.Order, id, payoffs)
			best[chosen] = true
		}
		return best, nil
	case t.HasChance:
		values, err := expectedValues(t, m, tree.Value{})
		if err != nil {
			return nil, err
		}
		return markBest(t, func(parent, child tree.NodeID) bool { return values[child].compare(values[parent]) == 0 }), nil
	}
	values := minimaxValues(t, rules.Negated(), m)
	return markBest(t, func(parent, child tree.NodeID) bool {
		if rules.Negated() {
			return m.forParent(t, child, values[child]) == values[parent]
		}
		return values[child] == values[parent]
	}), nil
}

// moves returns the root's best moves, numbered from 1.
func (best bestChildren) moves(t *tree.Tree) []int {
	var moves []int
	for i := range t.Moves() {
		if best[t.Nodes[tree.Root].Child(i)] {
			moves = append(moves, i+1)
		}
	}
	return moves
}

// path returns the nodes below the root that best play goes through. Of equally good children it takes the first in the
// order of searched, which returns the child of n that is searched i-th.
func (best bestChildren) path(t *tree.Tree, searched func(n *tree.Node, i int) tree.NodeID) []tree.NodeID {
	var path []tree.NodeID
	for n, i := &t.Nodes[tree.Root], 0; i < int(n.Children); i++ {
		if child := searched(n, i); best[child] {
			path = append(path, child)
			n, i = &t.Nodes[child], -1
		}
	}
	return path
}

// BestLines returns, from the left, every line of best play as a student with
// the mistake finds them. Each runs from the root to a leaf or a chance node.
func BestLines(t *tree.Tree, rules Rules, m Mistake) ([][]tree.NodeID, error) {
	for leaf := range t.Symbols {
		if err := checkKnown(t, tree.LeafID(leaf)); err != nil {
			return nil, err
		}
	}
	best, err := findBest(rules.scoredForSearch(t), rules, m)
	if err != nil {
		return nil, err
	}
	var lines [][]tree.NodeID
	var extend func(line []tree.NodeID)
	extend = func(line []tree.NodeID) {
		n := &t.Nodes[line[len(line)-1]]
		if n.Type == tree.Leaf || n.Type == tree.Chance {
			lines = append(lines, slices.Clone(line))
		}
		for i := range int(n.Children) {
			if best[n.Child(i)] {
				extend(append(line, n.Child(i)))
			}
		}
	}
	extend([]tree.NodeID{tree.Root})
	return lines, nil
}

// OneBestMove reports whether the root has exactly one best move. In a tree with chance nodes, best play must also
// reach a chance node. The rules must pass Suits. Leaves may lack a value only without chance nodes and negamax.
func OneBestMove(t *tree.Tree, rules Rules) bool {
	if rules.Tuples() { // max-n gives a tie to the child that is searched first
		return true
	}
	if t.HasChance || rules.Negated() {
		best, err := findBest(rules.scoredForSearch(t), rules, NoMistake)
		if err != nil || len(best.moves(t)) != 1 {
			return false
		}
		path := best.path(t, rules.Order.Child)
		return !t.HasChance || t.Nodes[path[len(path)-1]].Type == tree.Chance
	}
	root := &t.Nodes[tree.Root]
	moves, best := make([]Span, 0, 16), Span{worst(root.Type), worst(root.Type)}
	for i := range int(root.Children) {
		moves = append(moves, spanOf(t, root.Child(i)))
		best = best.better(root.Type, moves[i])
	}
	return best.Exact() && occursOnce(moves, best)
}

func occursOnce[T comparable](list []T, item T) bool {
	at := slices.Index(list, item)
	return at >= 0 && !slices.Contains(list[at+1:], item)
}

// BestMoves returns the root's moves, numbered from 1, whose true value is proved to equal the root's. spans is by
// node, as from Minimax. There are no such moves if the root's span is not exact.
func BestMoves(t *tree.Tree, spans []Span) []int {
	var moves []int
	for i := range t.Moves() {
		if span := spans[t.Nodes[tree.Root].Child(i)]; span.Exact() && span == spans[tree.Root] {
			moves = append(moves, i+1)
		}
	}
	return moves
}
