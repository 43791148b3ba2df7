package question

import (
	"errors"
	"math/big"
	"slices"

	"gametree/tree"
)

// Leaves is a set of leaves. The Answer is *Leaves, since the set is too large to copy for each call.
type Leaves struct {
	Set   tree.LeafSet
	Shape *tree.Shape // for their labels
}

// Append appends what String returns.
func (l *Leaves) Append(dst []byte) []byte { return l.Shape.AppendLeaves(dst, l.Set) }

func (l *Leaves) String() string { return string(l.Append(make([]byte, 0, 128))) }

// Display implements Answer. In a list of over 16 leaves, it shortens runs, as in "L2, L5–L9".
func (l *Leaves) Display() string {
	if l.Set.Len() <= 16 {
		return l.String()
	}
	return l.Shape.ListLeaves(slices.Collect(l.Set.All()))
}

// Accepts implements Answer.
func (l *Leaves) Accepts(given Answer) bool {
	other, ok := given.(*Leaves)
	return ok && other.Set == l.Set
}

// SortKey implements Answer.
func (l *Leaves) SortKey() float64 { return float64(l.Set.Len()) }

// Distance implements Answer.
func (l *Leaves) Distance(other Answer) float64 {
	return float64(l.Set.Differences(SetOf(other)).Len())
}

// SetOf returns the leaves of an answer that is Leaves, or those that Edges cut off. Any other answer has none.
func SetOf(answer Answer) tree.LeafSet {
	switch answer := answer.(type) {
	case *Leaves:
		return answer.Set
	case Edges:
		return answer.Below()
	case AnyOf:
		return SetOf(answer.Answer)
	}
	return tree.LeafSet{}
}

// Share implements Divisible.
func (l *Leaves) Share(given Answer) *big.Rat {
	extra := SetOf(given).Without(l.Set).Len()
	return setShare(SetOf(given).Len()-extra, l.Set.Len(), extra, len(l.Shape.Leaves)-l.Set.Len())
}

// Features implements Varied. The features are the left, middle and right thirds of the leaves.
func (l *Leaves) Features() int { return min(3, len(l.Shape.Leaves)) }

// Vary implements Varied.
func (l *Leaves) Vary(third int, other Answer) Answer {
	var within tree.LeafSet
	last := tree.LeafID((third+1)*len(l.Shape.Leaves)/l.Features() - 1)
	within.AddRun(tree.LeafID(third*len(l.Shape.Leaves)/l.Features()), last)
	differing := l.Set.Differences(SetOf(other))
	if differing.Len() == 0 {
		differing.Add(last)
	}
	return &Leaves{l.Set.Differences(differing.Without(differing.Without(within))), l.Shape}
}

// Nodes implements Located.
func (l *Leaves) Nodes() []tree.NodeID {
	var nodes []tree.NodeID
	for leaf := range l.Set.All() {
		nodes = append(nodes, l.Shape.Leaves[leaf])
	}
	return nodes
}

// members returns an answer for each leaf of the set, holding that leaf alone.
func (l *Leaves) members() []Answer {
	var members []Answer
	for leaf := range l.Set.All() {
		members = append(members, &Leaves{tree.SetOf(leaf), l.Shape})
	}
	return members
}

// LeavesType is the type of Leaves.
var LeavesType = &AnswerType{
	Control: LeafPicks, instruction: always("Give their labels."), example: outerLeaves,
	read: func(r *reader) (Answer, error) { return readLeaves(r, false) },
}

// PrunedType is the type of Leaves that are pruned: the set may be empty, and an inner node stands for all its leaves.
var PrunedType = &AnswerType{
	Control: LeafMarks, instruction: always("Give their labels, or write none."), example: outerLeaves,
	read: func(r *reader) (Answer, error) { return readLeaves(r, true) },
}

// outerLeaves lists the first leaf and the last.
func outerLeaves(p Problem) string {
	return Labels(p.Tree.Shape, slices.Compact([]tree.NodeID{p.Tree.Leaves[0], p.Tree.Leaves[len(p.Tree.Leaves)-1]}))
}

// readLeaves takes a set of leaves. If pruned is set, an edge or an inner node stands for the leaves below it.
func readLeaves(r *reader, pruned bool) (Answer, error) {
	if pruned {
		r.dropEdgeStarts()
	}
	arrow := len(r.tokens) == 3 && r.peek(1).text == "->"
	nodes, err := r.nodeList()
	leaves := &Leaves{Shape: r.Tree.Shape}
	for _, id := range nodes {
		n := &r.Tree.Nodes[id]
		if id == tree.Root || n.Type != tree.Leaf && !pruned {
			return nil, errors.New(r.Tree.Label(id) + " is not a leaf")
		}
		if partlyListed(r.Tree.Shape, id, nodes) {
			return nil, errors.New("it names " + r.Tree.Label(id) + " and also part of what lies below it; name only leaves")
		}
		leaves.Set.AddRun(n.FirstLeaf, n.LastLeaf())
	}
	if arrow && len(nodes) == 2 && r.Tree.Nodes[nodes[1]].FirstLeaf > r.Tree.Nodes[nodes[0]].LastLeaf()+1 {
		return nil, errors.New("the arrow could mean those two or all between them; use a comma or a dash")
	}
	return leaves, err
}

// partlyListed reports whether list covers some but not all of the leaves below id, not counting id itself.
func partlyListed(s *tree.Shape, id tree.NodeID, list []tree.NodeID) bool {
	var listed tree.LeafSet
	n := &s.Nodes[id]
	for _, other := range list {
		below := &s.Nodes[other]
		if below.Depth > n.Depth && below.FirstLeaf >= n.FirstLeaf && below.FirstLeaf <= n.LastLeaf() {
			listed.AddRun(below.FirstLeaf, below.LastLeaf())
		}
	}
	return listed.Len() > 0 && listed.Len() < int(n.Leaves)
}
