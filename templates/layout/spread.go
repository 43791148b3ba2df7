package layout

import "gametree/tree"

// Spread places nodes across the page, given by node the width that each needs. Leaves keep their order whatever their
// depth, a parent sits midway between its outer children, and groups of sibling leaves stand siblingGap further apart.
// It returns each node's centre from the left edge, and the whole width, in the unit of widths.
func Spread(s *tree.Shape, widths []float64, siblingGap float64) (centres []float64, extent float64) {
	centres = make([]float64, len(s.Nodes))
	free := make([]float64, s.Depth+1) // where each level's next node may start
	nextLeaf := 0.0

	var shift func(id tree.NodeID, by float64)
	shift = func(id tree.NodeID, by float64) {
		n := &s.Nodes[id]
		centres[id] += by
		end := centres[id] + widths[id]/2
		free[n.Depth], extent = max(free[n.Depth], end), max(extent, end)
		if n.Type == tree.Leaf {
			nextLeaf = end
		}
		for i := 0; i < int(n.Children) && by > 0; i++ {
			shift(n.Child(i), by)
		}
	}
	var place func(id tree.NodeID)
	place = func(id tree.NodeID) {
		n := &s.Nodes[id]
		for i := range int(n.Children) {
			place(n.Child(i))
		}
		if n.Type != tree.Leaf {
			centres[id] = (centres[n.First] + centres[n.Child(int(n.Children)-1)]) / 2
		} else {
			centres[id] = nextLeaf + widths[id]/2
			if n.FirstLeaf > 0 && s.Nodes[s.Leaves[n.FirstLeaf-1]].Parent != n.Parent {
				centres[id] += siblingGap
			}
		}
		shift(id, max(0, free[n.Depth]+widths[id]/2-centres[id]))
	}
	place(tree.Root)
	return centres, extent
}
