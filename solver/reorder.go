package solver

import (
	"slices"

	"gametree/tree"
)

// MaxReorderMoves is the most root moves whose orders are all tried.
const MaxReorderMoves = 8

// MoveCosts knows how many leaves each order of the root's moves evaluates.
//
// What a move costs depends only on the best true value among the moves before
// it, so n moves need n² searches and not n! of them.
type MoveCosts struct {
	player tree.Type
	values []key
	// leaves[i][j] is the cost of move i+1 where the best before it is move j, or none for j = 0.
	leaves [MaxReorderMoves][MaxReorderMoves + 1]int
}

// CostMoves measures the root's moves as a student with the mistake would. The
// tree suits Work, has only known leaves and at most MaxReorderMoves moves.
func CostMoves(t *tree.Tree, rules Rules, m Mistake) *MoveCosts {
	root := &t.Nodes[tree.Root]
	var s quick
	s.prepare(t, rules, m)
	c := &MoveCosts{player: m.sees(root.Type), values: make([]key, root.Children)}
	for i := range c.values {
		c.values[i] = s.search(&t.Nodes[root.Child(i)], lowest, highest)
	}
	for i := range c.values {
		for j := range len(c.values) + 1 {
			alpha, beta := lowest, highest
			if j > 0 {
				alpha, beta = windowOf(c.player, c.values[j-1])
			}
			s.out = Outcome{}
			s.search(&t.Nodes[root.Child(i)], alpha, beta)
			c.leaves[i][j] = int(t.Nodes[root.Child(i)].Leaves) - s.out.Pruned.Len()
		}
	}
	return c
}

// lead returns which of the best move so far and the next move is best.
func (c *MoveCosts) lead(best, next int) int {
	if best > 0 && (c.values[best-1] > c.values[next-1]) == (c.player == tree.Max) {
		return best
	}
	return next
}

// Cost returns the leaves evaluated when the moves are searched in this order.
func (c *MoveCosts) Cost(order []int) int {
	total, best := 0, 0
	for _, move := range order {
		total += c.leaves[move-1][best]
		best = c.lead(best, move)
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
				extend(append(order, move), cost+c.leaves[move-1][best], c.lead(best, move))
			}
		}
	}
	extend(make([]int, 0, len(c.values)), 0, 0)
	return orders
}
