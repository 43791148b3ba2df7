package solver

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"gametree/tree"
)

// BestOrder returns the order of all nodes' children in which alpha-beta reads the fewest leaves, and that number of
// leaves. Every leaf must have a value. A tree with a chance node gets an error.
//
// Putting the best child first is not always enough: a small subtree may refute
// a move as surely as a large one, or narrow the window for it. So every order
// is weighed, and the best child comes first only where that costs nothing.
func BestOrder(t *tree.Tree, rules Rules) (Ordering, int, error) {
	if !rules.Textbook() || t.HasChance {
		return nil, 0, refuse("the best order is found for alpha-beta only, on a tree without chance nodes", "search")
	}
	for _, id := range t.Inner {
		if children := t.Nodes[id].Children; children > MaxReorderMoves {
			return nil, 0, fmt.Errorf("%s has %d children, and the best order is found for at most %d",
				t.Label(id), children, MaxReorderMoves)
		}
	}
	a := arranger{tree: t, rules: rules, values: minimaxValues(t, false, NoMistake), known: map[subproblem]arrangement{}}
	o := Unchanged(t.Shape)
	root := subproblem{tree.Root, rules.Start()}
	a.place(o, root)
	return o, a.cheapestOrder(root).cost, nil
}

// subproblem is a node with the window that it is entered with. The fewest leaves that the node's search
// reads depend on nothing else, and the window depends only on the true values of the nodes searched earlier.
type subproblem struct {
	id tree.NodeID
	w  Window
}

// arrangement is an order of a node's children that reads the fewest leaves. cost is that number of leaves.
type arrangement struct {
	cost     int
	searched int // how many children are searched before the node stops
	children [MaxReorderMoves]uint8
}

type arranger struct {
	tree   *tree.Tree
	rules  Rules
	values []tree.Value
	known  map[subproblem]arrangement
}

// cheapestOrder returns the order of a node's children that reads the fewest leaves. The window after some children
// does not depend on their order, so it solves each set of searched children once, and not each permutation.
func (a *arranger) cheapestOrder(e subproblem) arrangement {
	n := &a.tree.Nodes[e.id]
	if n.Type == tree.Leaf {
		return arrangement{cost: 1}
	}
	if found, ok := a.known[e]; ok {
		return found
	}
	candidates := a.bestFirst(n)
	var rest [1 << MaxReorderMoves]int   // by bit set of searched children: the fewest leaves still to read
	var next [1 << MaxReorderMoves]uint8 // by the same set: the child to search next
	var weigh func(done uint, w Window) int
	weigh = func(done uint, w Window) int {
		if rest[done] > 0 || bits.OnesCount(done) == len(candidates) || a.rules.Cutoff.Stops(w) {
			return rest[done]
		}
		rest[done] = math.MaxInt
		for _, i := range candidates {
			if done&(1<<i) != 0 {
				continue
			}
			child := n.Child(int(i))
			after := a.rules.Returns.narrowed(a.tree, a.values, child, w)
			cost := a.cheapestOrder(subproblem{child, w}).cost + weigh(done|1<<i, after)
			if cost < rest[done] {
				rest[done], next[done] = cost, i
			}
		}
		return rest[done]
	}
	found := arrangement{cost: weigh(0, e.w)}
	for done := 0; rest[done] > 0; done |= 1 << next[done] {
		found.children[found.searched] = next[done]
		found.searched++
	}
	a.known[e] = found
	return found
}

// bestFirst returns the indexes of a node's children, sorted by true value with the best for its player first.
func (a *arranger) bestFirst(n *tree.Node) []uint8 {
	places := make([]uint8, n.Children)
	for i := range places {
		places[i] = uint8(a.rules.Order.Child(n, i) - n.First)
	}
	slices.SortStableFunc(places, func(i, j uint8) int {
		return preference(n.Type, a.values[n.Child(int(i))], a.values[n.Child(int(j))])
	})
	return places
}

// place writes into o the cheapest arrangement of a node and of those below it. Pruned children keep their order.
func (a *arranger) place(o Ordering, e subproblem) {
	n, found := &a.tree.Nodes[e.id], a.cheapestOrder(e)
	var children []tree.NodeID
	w := e.w
	for _, i := range found.children[:found.searched] {
		child := n.Child(int(i))
		a.place(o, subproblem{child, w})
		children, w = append(children, child), a.rules.Returns.narrowed(a.tree, a.values, child, w)
	}
	for i := range int(n.Children) {
		if child := a.rules.Order.Child(n, i); !slices.Contains(children, child) {
			children = append(children, child)
		}
	}
	for i, child := range children {
		o[a.rules.Order.Child(n, i)] = child
	}
}
