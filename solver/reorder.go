package solver

import (
	"slices"

	"gametree/tree"
)

// MaxReorderMoves is the most children of one node that CostMoves and BestOrder can reorder.
const MaxReorderMoves = 8

// MoveCosts knows how many leaves each order of the root's moves evaluates.
//
// A move's cost is the number of leaves that are evaluated below it. That depends only on the best true value among the
// moves searched earlier, so n moves need n² searches of a subtree, and not n! searches of the tree.
type MoveCosts struct {
	player tree.Type
	values []tree.Value
	// leaves[i][j] is the cost of move i+1 if move j is the best of the earlier moves. j is 0 if there are none.
	leaves [MaxReorderMoves][MaxReorderMoves + 1]int
}

// CostMoves counts the leaves that a student with the mistake evaluates below each root move, in any order of the
// moves. The tree has at most MaxReorderMoves moves and tree.SetLeaves leaves, and every leaf has a value.
func CostMoves(t *tree.Tree, rules Rules, m Mistake) *MoveCosts {
	root := &t.Nodes[tree.Root]
	s := mistakenSearch{tree: t, rules: rules.Applied(m), mistake: m}
	start := s.rules.Start()
	c := &MoveCosts{player: m.playerSeen(root.Type), values: make([]tree.Value, root.Children)}
	for i := range c.values {
		c.values[i], c.leaves[i][0] = s.cost(root.Child(i), start)
	}
	for j, best := range c.values {
		w := start.Narrowed(c.player, best)
		if s.rules.Cutoff.Stops(w) && m.cutsAt(c.player) {
			continue // the root stops, and later moves cost nothing
		}
		for i := range c.values {
			if i != j {
				_, c.leaves[i][j+1] = s.cost(root.Child(i), w)
			}
		}
	}
	return c
}

// cost searches one subtree, and returns its result and how many leaves it reads.
func (s *mistakenSearch) cost(id tree.NodeID, w Window) (tree.Value, int) {
	n := &s.tree.Nodes[id]
	if n.Type == tree.Leaf {
		return s.tree.Values[n.FirstLeaf], 1
	}
	s.out = Outcome{}
	value := s.search(id, w.Alpha, w.Beta)
	return value, int(n.Leaves) - s.out.Pruned.Len()
}

// betterMove returns the better of two moves, numbered from 1, for the root's player. If best is 0, it returns next.
func (c *MoveCosts) betterMove(best, next int) int {
	if best > 0 && c.values[next-1].Less(c.values[best-1]) == (c.player == tree.Max) {
		return best
	}
	return next
}

// Cost returns how many leaves are evaluated when the root's moves, numbered from 1, are searched in this order.
func (c *MoveCosts) Cost(order []int) int {
	total, best := 0, 0
	for _, move := range order {
		total += c.leaves[move-1][best]
		best = c.betterMove(best, move)
	}
	return total
}

// Cheapest returns every order that evaluates the fewest leaves, in dictionary order.
func (c *MoveCosts) Cheapest() [][]int {
	var orders [][]int
	least := tree.SetLeaves
	var extend func(order []int, cost, best int)
	extend = func(order []int, cost, best int) {
		if cost > least {
			return
		}
		if len(order) == len(c.values) {
			if cost < least {
				least, orders = cost, orders[:0]
			}
			orders = append(orders, slices.Clone(order))
			return
		}
		for move := 1; move <= len(c.values); move++ {
			if !slices.Contains(order, move) {
				extend(append(order, move), cost+c.leaves[move-1][best], c.betterMove(best, move))
			}
		}
	}
	extend(make([]int, 0, len(c.values)), 0, 0)
	return orders
}
