package solver

import "gametree/tree"

// Sites says where a shape could be cut at all, whatever its values.
type Sites struct {
	Cutoffs     // the nodes that could stop early, by the type of cutoff
	Places  int // the children after which one of them could stop
}

// CutSites finds the nodes that have a child to skip and an opponent's bound to meet.
func CutSites(s *tree.Shape, order Order) Sites {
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
