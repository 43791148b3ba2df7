package solver

import "gametree/tree"

// Sites counts the places in a shape where some leaf values would cause a cutoff.
type Sites struct {
	Cutoffs     // the nodes that could stop early, by the type of cutoff
	Places  int // the children after which a parent could stop
}

// CutSites counts the nodes that could stop early: those with two children or more that are searched after the opponent
// has set a bound. It does not look below chance nodes.
func CutSites(s *tree.Shape, order Direction) Sites {
	var sites Sites
	var visit func(id tree.NodeID, bounded [2]bool)
	visit = func(id tree.NodeID, bounded [2]bool) {
		n := &s.Nodes[id]
		if n.Type != tree.Max && n.Type != tree.Min {
			return
		}
		if n.Children > 1 && bounded[n.Type.Opponent()] {
			sites.add(n.Type)
			sites.Places += int(n.Children) - 1
		}
		for i := range int(n.Children) {
			visit(order.Child(n, i), bounded)
			bounded[n.Type] = true
		}
	}
	visit(tree.Root, [2]bool{})
	return sites
}

// Prunable reports whether some values would prune the leaf, from the full window. That needs both α and β to be set: a
// MAX node and a MIN node above the leaf must each have finished an earlier child.
func Prunable(s *tree.Shape, order Direction, leaf tree.LeafID) bool {
	var bounded [tree.Leaf]bool
	for id := s.Leaves[leaf]; id != tree.Root; id = s.Nodes[id].Parent {
		if parent := &s.Nodes[s.Nodes[id].Parent]; order.Child(parent, 0) != id {
			bounded[parent.Type] = true
		}
	}
	return bounded[tree.Max] && bounded[tree.Min]
}
