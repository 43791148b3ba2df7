package solver

import (
	"fmt"
	"slices"

	"gametree/tree"
)

// Ordering rearranges the children of a shape's nodes: o[n.Child(i)] is the child of n that now stands i-th from the
// left. A nil Ordering changes nothing.
type Ordering []tree.NodeID

// Unchanged returns an ordering that leaves each node in its place.
func Unchanged(s *tree.Shape) Ordering {
	o := make(Ordering, len(s.Nodes))
	for id := range o {
		o[id] = tree.NodeID(id)
	}
	return o
}

// at returns the node that now stands where the node place stood in the original shape.
func (o Ordering) at(place tree.NodeID) tree.NodeID {
	if o == nil {
		return place
	}
	return o[place]
}

// Children returns n's children in their new order. The result is a slice of o, so writing to it changes o.
func (o Ordering) Children(n *tree.Node) []tree.NodeID { return o[n.First:n.Child(int(n.Children))] }

// Leaves returns the shape's leaves from the left, once it is rearranged.
func (o Ordering) Leaves(s *tree.Shape) []tree.LeafID {
	leaves := make([]tree.LeafID, 0, len(s.Leaves))
	var visit func(n *tree.Node)
	visit = func(n *tree.Node) {
		if n.Type == tree.Leaf {
			leaves = append(leaves, n.FirstLeaf)
		}
		for i := range int(n.Children) {
			visit(&s.Nodes[o.at(n.Child(i))])
		}
	}
	visit(&s.Nodes[tree.Root])
	return leaves
}

// Apply returns the rearranged tree, in which every node keeps its label, and a slice that maps each NodeID of that
// tree to the node's NodeID in t.
func (o Ordering) Apply(t *tree.Tree) (*tree.Tree, []tree.NodeID) {
	return t.Reordered(func(id tree.NodeID) []tree.NodeID { return o.Children(&t.Nodes[id]) })
}

// OrderingOf returns the ordering that puts the leaves as listed, from the left,
// or says why no rearranging of children does.
func OrderingOf(s *tree.Shape, leaves []tree.LeafID) (Ordering, error) {
	// By node, the first and last place that its leaves have in the list, from 1.
	first, last := make([]int, len(s.Nodes)), make([]int, len(s.Nodes))
	for i, leaf := range leaves {
		id := s.Leaves[leaf]
		if first[id] != 0 {
			return nil, fmt.Errorf("%s is listed twice", s.Label(id))
		}
		first[id], last[id] = i+1, i+1
	}
	for _, id := range s.Leaves {
		if first[id] == 0 {
			return nil, fmt.Errorf("%s is missing: list every leaf, pruned or not", s.Label(id))
		}
	}
	o := Unchanged(s)
	for _, id := range slices.Backward(s.Inner) {
		n := &s.Nodes[id]
		children := o.Children(n)
		slices.SortFunc(children, func(a, b tree.NodeID) int { return first[a] - first[b] })
		first[id] = first[children[0]]
		for _, child := range children {
			last[id] = max(last[id], last[child])
		}
		if last[id]-first[id]+1 != int(n.Leaves) {
			return nil, &SplitError{Node: id, Label: s.Label(id)}
		}
	}
	return o, nil
}

// SplitError says that a list of leaves does not keep the leaves below Node next to each other.
type SplitError struct {
	Node  tree.NodeID
	Label string
}

func (e *SplitError) Error() string {
	return "the leaves under " + e.Label + " must stay together, since only the children of one node change places"
}

// Cost returns how many leaves alpha-beta reads in the rearranged tree. t has at most tree.SetLeaves leaves.
func (o Ordering) Cost(t *tree.Tree, rules Rules) int {
	s := mistakenSearch{tree: t, rules: rules, order: o}
	return len(t.Leaves) - s.run().Pruned.Len()
}
