package question

import (
	"fmt"
	"slices"

	"gametree/tree"
)

// Sequence is nodes in an order.
type Sequence struct {
	Order []tree.NodeID
	Shape *tree.Shape // for their labels
}

// Labels spells nodes as "A, B, L1".
func Labels(s *tree.Shape, nodes []tree.NodeID) string { return list(nodes, s.Label) }

// without returns the nodes that others lacks.
func without(nodes, others []tree.NodeID) []tree.NodeID {
	return slices.DeleteFunc(slices.Clone(nodes), func(id tree.NodeID) bool { return slices.Contains(others, id) })
}

// unshared counts the nodes that only one of two lists has.
func unshared(a, b []tree.NodeID) float64 { return float64(len(without(a, b)) + len(without(b, a))) }

// NodesOf returns the nodes that an answer names, or nil if the answer is not Located.
func NodesOf(answer Answer) []tree.NodeID {
	if located, ok := plain(answer).(Located); ok {
		return located.Nodes()
	}
	return nil
}

func (s Sequence) String() string { return Labels(s.Shape, s.Order) }

// Display implements Answer.
func (s Sequence) Display() string { return s.String() }

// Nodes implements Located.
func (s Sequence) Nodes() []tree.NodeID { return s.Order }

// Accepts implements Answer.
func (s Sequence) Accepts(given Answer) bool { return slices.Equal(s.Order, NodesOf(given)) }

// SortKey implements Answer.
func (s Sequence) SortKey() float64 { return float64(len(s.Order)) }

// Distance implements Answer. It counts the nodes that only one answer has, or is 1 if only the order differs.
func (s Sequence) Distance(other Answer) float64 {
	return max(unshared(s.Order, NodesOf(other)), unlike(s.Accepts(other), true))
}

// distinctNodes takes a list that names at least one node, and none twice.
func (r *reader) distinctNodes() (Sequence, error) {
	nodes, err := r.nodeList()
	if err == nil && len(nodes) == 0 {
		err = errNoNodes
	}
	for i, id := range nodes {
		if slices.Contains(nodes[:i], id) {
			err = fmt.Errorf("it lists %s twice", r.Tree.Label(id))
		}
	}
	return Sequence{nodes, r.Tree.Shape}, err
}

// LeafOrderType is the type of a Sequence of leaves.
var LeafOrderType = &AnswerType{
	Control: NodeSteps, instruction: always("List their labels, first to last."), example: outerLeaves,
	read: func(r *reader) (Answer, error) { return readLeafOrder(r, false) },
}

// AllLeavesType is the type of a Sequence that must have every leaf.
var AllLeavesType = &AnswerType{
	Control:     NodeSteps,
	instruction: always("List all their labels."),
	example:     func(p Problem) string { return Labels(p.Tree.Shape, p.Tree.Leaves) },
	read:        func(r *reader) (Answer, error) { return readLeafOrder(r, true) },
}

// readLeafOrder takes a list of distinct leaves. If all is set, the list must have every leaf.
func readLeafOrder(r *reader, all bool) (Answer, error) {
	s, err := r.distinctNodes()
	if err != nil {
		return nil, err
	}
	for _, id := range s.Order {
		if r.Tree.Nodes[id].Type != tree.Leaf {
			return nil, fmt.Errorf("%s is not a leaf", r.Tree.Label(id))
		}
	}
	if all && len(s.Order) != len(r.Tree.Leaves) {
		return nil, fmt.Errorf("it lists %d of the %d leaves", len(s.Order), len(r.Tree.Leaves))
	}
	return s, nil
}

// PathType is the type of a Sequence that runs down from the root. The root itself may go unsaid.
var PathType = &AnswerType{
	Control: PathPicks, instruction: always("List its nodes, from the root down."), example: firstBranch, read: readPath,
}

// firstBranch lists the nodes from the root to the first leaf.
func firstBranch(p Problem) string {
	path := []tree.NodeID{p.Tree.Leaves[0]}
	for path[0] != tree.Root {
		path = slices.Insert(path, 0, p.Tree.Nodes[path[0]].Parent)
	}
	return Labels(p.Tree.Shape, path)
}

func readPath(r *reader) (Answer, error) {
	s, err := r.distinctNodes()
	if err != nil {
		return nil, err
	}
	if !slices.Contains(s.Order, tree.Root) {
		s.Order = slices.Insert(s.Order, 0, tree.Root)
	}
	return s, nil
}
