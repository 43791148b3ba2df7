package generator

import (
	"cmp"
	"slices"

	"gametree/solver"
	"gametree/tree"
)

// prunable returns ragged shapes of a class that are built so that the spec's number of leaves can be pruned, or as
// nearly that as the class allows. It serves where no random shape can prune so many.
func (c *catalogue) prunable(class shapeClass) (shapes []*plannedShape) {
	const targets = 6 // a shape built to prune n leaves at most may miss the wanted count, so several n are tried
	branching := *cmp.Or(c.spec.Branching, &Range{2, 16})
	branching.Low = max(2, branching.Low)
	if branching.High < max(2, class.moves) {
		return nil
	}
	seen := map[string]bool{}
	for readDepth := 1; readDepth < class.depth; readDepth++ {
		for extra := range targets {
			b := prunableBuilder{
				shapeClass: class, branching: branching, order: c.spec.Rules.Order, readDepth: readDepth,
				toPrune: c.spec.Pruned.Low + extra, spareLeaves: class.size.leaves() - 1,
			}
			shape := tree.Build(b.subtree(c.spec.Top, 0, pvNode), c.spec.Top)
			if key := shapeKey(shape); shape.Depth == class.depth && !seen[key] {
				seen[key], shapes = true, append(shapes, planShape(shape, b.order))
			}
		}
	}
	return shapes
}

// nodeRole is what alpha-beta does at a node in the best case, where every first child is a best one.
type nodeRole uint8

const (
	pvNode     nodeRole = iota // on the principal variation
	cutNode                    // stops after its first child
	allNode                    // searches every child
	prunedNode                 // never entered
)

// The role of a node's first child and of its later children, by the node's own role.
var (
	firstChildRole = [...]nodeRole{pvNode: pvNode, cutNode: allNode, allNode: cutNode, prunedNode: prunedNode}
	laterChildRole = [...]nodeRole{pvNode: cutNode, cutNode: prunedNode, allNode: cutNode, prunedNode: prunedNode}
)

// prunableBuilder builds a shape with as many of its leaves as possible under nodes that the best case prunes.
type prunableBuilder struct {
	shapeClass
	branching Range
	order     solver.Direction
	// readDepth is the depth at which PV nodes and all-nodes become leaves. It is < depth, so the shape is ragged.
	readDepth   int
	toPrune     int // the leaves that are still to be put under pruned nodes
	spareLeaves int // the leaves that the shape may still gain
}

// subtree builds a node's later children before its first, since those hold more of the pruned leaves.
// Once enough leaves are pruned, or none is spare, every remaining node is a leaf.
func (b *prunableBuilder) subtree(player tree.Type, depth int, role nodeRole) tree.Sketch {
	least, bottom := b.branching.Low, b.depth
	if depth == 0 {
		least = max(least, b.moves)
	}
	if role == pvNode || role == allNode {
		bottom = b.readDepth
	}
	canGain := func(leaves int) bool { return b.toPrune > 0 && leaves <= b.spareLeaves }
	if depth >= bottom || !canGain(least-1) {
		if role == prunedNode {
			b.toPrune--
		}
		return tree.Sketch{Type: tree.Leaf}
	}
	b.spareLeaves -= least - 1
	var children []tree.Sketch
	for range least - 1 {
		children = append(children, b.subtree(player.Opponent(), depth+1, laterChildRole[role]))
	}
	for len(children)+1 < b.branching.High && canGain(1) {
		b.spareLeaves--
		children = append(children, b.subtree(player.Opponent(), depth+1, laterChildRole[role]))
	}
	children = append(children, b.subtree(player.Opponent(), depth+1, firstChildRole[role]))
	if b.order == solver.LeftToRight {
		slices.Reverse(children)
	}
	return tree.Sketch{Type: player, Children: children}
}
