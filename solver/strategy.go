package solver

import (
	"fmt"
	"math/rand/v2"

	"gametree/tree"
)

// A strategy of the root's player has one move at each of that player's nodes that it reaches, and every move at the
// opponent's nodes. It is represented by the set of leaves that it reaches. The trees in this file have no chance node,
// and at most tree.SetLeaves leaves.

// StrategyFault is the highest node at which a set of leaves fails to be a strategy.
type StrategyFault struct {
	Node tree.NodeID
	// If the root's player moves at Node, Child and Other are two moves that the set both takes. If the opponent does,
	// Child is a move below which the set has no leaf, and Other is NoNode. For an empty set, both are NoNode.
	Child, Other tree.NodeID
}

// Explain says what the fault is, in a sentence.
func (f StrategyFault) Explain(s *tree.Shape) string {
	switch {
	case f.Child == tree.NoNode:
		return "A strategy has at least one leaf."
	case f.Other == tree.NoNode:
		return fmt.Sprintf("%s can move from %s to %s, and the set does not cover that move.",
			s.Top.Opponent().Display(), s.Label(f.Node), s.Label(f.Child))
	}
	return fmt.Sprintf("%s chooses one move at %s, but the set takes both %s and %s.",
		s.Top.Display(), s.Label(f.Node), s.Label(f.Child), s.Label(f.Other))
}

// CheckStrategy reports whether the leaves are a strategy of the root's player, and if not, why.
func CheckStrategy(s *tree.Shape, leaves tree.LeafSet) (StrategyFault, bool) {
	reached := make([]bool, len(s.Nodes))
	for leaf := range leaves.All() {
		for id := s.Leaves[leaf]; id != tree.NoNode; id = s.Nodes[id].Parent {
			reached[id] = true
		}
	}
	if !reached[tree.Root] {
		return StrategyFault{tree.Root, tree.NoNode, tree.NoNode}, false
	}
	for _, id := range s.Inner {
		n, taken := &s.Nodes[id], tree.NoNode
		for i := 0; reached[id] && i < int(n.Children); i++ {
			switch child := n.Child(i); {
			case n.Type != s.Top && !reached[child]:
				return StrategyFault{id, child, tree.NoNode}, false
			case n.Type == s.Top && reached[child] && taken != tree.NoNode:
				return StrategyFault{id, taken, child}, false
			case reached[child]:
				taken = child
			}
		}
	}
	return StrategyFault{}, true
}

// Guarantee returns the strategy's worst leaf for the root's player, or -1 for an empty set. The strategy is optimal
// exactly if that leaf's value is the value of the tree.
func Guarantee(t *tree.Tree, strategy tree.LeafSet) tree.LeafID {
	worst := tree.LeafID(-1)
	for leaf := range strategy.All() {
		if worst < 0 || preference(t.Top, t.Values[worst], t.Values[leaf]) < 0 {
			worst = leaf
		}
	}
	return worst
}

// BestStrategy returns the strategy that makes a best move, the leftmost, at
// every node, as a student with the mistake finds it. The leaves are all known.
func BestStrategy(t *tree.Tree, m Mistake) tree.LeafSet {
	values := ValuesAs(t, Rules{}, m)
	return Strategy(t.Shape, m.playerSeen(t.Top), func(id tree.NodeID) tree.NodeID {
		child := t.Nodes[id].First
		for values[child] != values[id] && child < t.Nodes[id].Child(int(t.Nodes[id].Children)-1) {
			child++
		}
		return child
	})
}

// RandomStrategy returns a strategy of the player, who moves at random.
func RandomStrategy(s *tree.Shape, player tree.Type, rng *rand.Rand) tree.LeafSet {
	return Strategy(s, player, func(id tree.NodeID) tree.NodeID {
		return s.Nodes[id].Child(rng.IntN(int(s.Nodes[id].Children)))
	})
}

// Strategy returns the leaves that can be reached if the player always goes from a node id to its child move(id).
func Strategy(s *tree.Shape, player tree.Type, move func(tree.NodeID) tree.NodeID) tree.LeafSet {
	var leaves tree.LeafSet
	var visit func(id tree.NodeID)
	visit = func(id tree.NodeID) {
		switch n := &s.Nodes[id]; n.Type {
		case tree.Leaf:
			leaves.Add(n.FirstLeaf)
		case player:
			visit(move(id))
		default:
			for i := range int(n.Children) {
				visit(n.Child(i))
			}
		}
	}
	visit(tree.Root)
	return leaves
}

// SeveralBestStrategies reports whether more than one strategy guarantees the value of the tree. Off the line of
// play a move needs only to be good enough, so there may be several even where no two leaves are equal.
func SeveralBestStrategies(t *tree.Tree) bool {
	values, several := minimaxValues(t, false, NoMistake), false
	Strategy(t.Shape, t.Top, func(id tree.NodeID) tree.NodeID {
		move := tree.NoNode
		for i := range int(t.Nodes[id].Children) {
			if child := t.Nodes[id].Child(i); preference(t.Top, values[child], values[tree.Root]) <= 0 {
				several, move = several || move != tree.NoNode, child
			}
		}
		return move
	})
	return several
}
