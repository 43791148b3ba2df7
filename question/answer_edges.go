package question

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"gametree/tree"
)

// Edges is a set of edges. Each is known by the child that it leads to.
type Edges struct {
	Children []tree.NodeID // from the left
	Shape    *tree.Shape
}

// EdgesTo returns the edges that lead to the nodes, none of which is the root.
func EdgesTo(s *tree.Shape, children []tree.NodeID) Edges {
	sorted := slices.SortedFunc(slices.Values(children), func(a, b tree.NodeID) int {
		return cmp.Or(cmp.Compare(s.Nodes[a].FirstLeaf, s.Nodes[b].FirstLeaf), cmp.Compare(a, b))
	})
	return Edges{slices.Compact(sorted), s}
}

// EdgesAbove returns the fewest edges that cut off exactly these leaves.
func EdgesAbove(s *tree.Shape, leaves tree.LeafSet) Edges {
	cutOff := func(id tree.NodeID) bool {
		return id != tree.Root && (Edges{[]tree.NodeID{id}, s}).Below().Without(leaves).Len() == 0
	}
	var children []tree.NodeID
	for leaf := range leaves.All() {
		id := s.Leaves[leaf]
		for cutOff(s.Nodes[id].Parent) {
			id = s.Nodes[id].Parent
		}
		children = append(children, id)
	}
	return Edges{slices.Compact(children), s}
}

// Below returns the leaves that the edges cut off.
func (e Edges) Below() (leaves tree.LeafSet) {
	for _, id := range e.Children {
		leaves.AddRun(e.Shape.Nodes[id].FirstLeaf, e.Shape.Nodes[id].LastLeaf())
	}
	return leaves
}

// Without returns the edges of e that other lacks.
func (e Edges) Without(other Edges) Edges { return Edges{without(e.Children, other.Children), e.Shape} }

func (e Edges) String() string {
	spell := func(id tree.NodeID) string { return e.Shape.Label(e.Shape.Nodes[id].Parent) + "-" + e.Shape.Label(id) }
	return cmp.Or(list(e.Children, spell), "none")
}

// Display implements Answer.
func (e Edges) Display() string { return e.String() }

// Accepts implements Answer.
func (e Edges) Accepts(given Answer) bool {
	other, ok := given.(Edges)
	return ok && slices.Equal(e.Children, other.Children)
}

// SortKey implements Answer.
func (e Edges) SortKey() float64 { return float64(len(e.Children)) }

// Distance implements Answer. It counts the edges that only one of the answers has.
func (e Edges) Distance(other Answer) float64 {
	o, _ := other.(Edges)
	return unshared(e.Children, o.Children)
}

// Share implements Divisible. Wrong edges are weighed against all the edges that a search could have cut, so that
// listing them all earns nothing. Those number one fewer than the leaves, since the edge to a first child is never cut.
func (e Edges) Share(given Answer) *big.Rat {
	o, _ := given.(Edges)
	extra := len(o.Without(e).Children)
	return setShare(len(o.Children)-extra, len(e.Children), extra, len(e.Shape.Leaves)-1-len(e.Children))
}

// EdgesType is the type of Edges.
var EdgesType = &AnswerType{
	Control:     TextLine, // not LeafMarks, for which paper and quizzes would ask for leaves and not edges
	treeControl: LeafMarks,
	instruction: always("Write each as parent-child, or write none."),
	example: func(p Problem) string {
		return EdgesTo(p.Tree.Shape, []tree.NodeID{p.Rules.Order.Child(&p.Tree.Nodes[tree.Root], 0)}).String()
	},
	read: readEdges,
}

// readEdges takes a list of edges:
//
//	list = "none" | item {separator item}
//	item = label link label | "(" label "," label ")" | two labels as one word | the child's label
func readEdges(r *reader) (Answer, error) {
	r.splitLabels()
	emptyBrackets := !r.startsPair() && r.unwrap() && r.done()
	if emptyBrackets || r.all(nothingWords+"|no edge|no edges") {
		return Edges{Shape: r.Tree.Shape}, nil
	}
	var children []tree.NodeID
	for len(children) == 0 || !r.done() {
		more, err := r.edges()
		if err != nil {
			return nil, err
		}
		children = append(children, more...)
		r.takeAll(",|;|and|/|then|->")
	}
	return EdgesTo(r.Tree.Shape, children), nil
}

// edgeLinks are what students write between the two ends of an edge.
const edgeLinks = dash + "|" + minus + "|- -|->|=>|>|to"

// isEdge reports whether the token at index ahead names the parent of the node that is named at ahead+2.
func (r *reader) isEdge(ahead int) bool {
	return r.isLabel(ahead) && r.isLabel(ahead+2) && r.Tree.Nodes[r.peek(ahead+2).node].Parent == r.peek(ahead).node
}

// dropEdgeStarts respells each edge, written as "C->L4", "C-L4" or "(C, L4)", as the node that it leads to.
func (r *reader) dropEdgeStarts() {
	r.splitLabels()
	if r.takeWord("edges|edge|branches|branch") {
		r.take(":")
	}
	r.respell(func() (child string) {
		if r.startsPair() {
			child, r.tokens = r.peek(3).typed, r.tokens[5:]
			return child
		}
		for r.isEdge(0) && r.peek(1).is(edgeLinks) { // down to the end of "A->C->L4"
			child, r.tokens = r.peek(2).typed, r.tokens[2:]
		}
		r.next()
		return child
	})
}

// startsPair reports whether an edge in brackets comes next, as in "(C, L4)" or "(C-L4)".
func (r *reader) startsPair() bool { return r.isEdge(1) && r.closing(0) == 4 }

// edges takes one item of a list of edges, and returns the children that it names. A run of leaves names several.
func (r *reader) edges() ([]tree.NodeID, error) {
	if r.startsPair() {
		child := r.peek(3).node
		r.tokens = r.tokens[5:]
		return []tree.NodeID{child}, nil
	}
	from, found := r.node()
	if !found {
		return r.joinedEdge()
	}
	dashed := r.peek(0).text == dash // between leaves, an arrow could mean those two or all between them
	if !r.take(edgeLinks) {
		return []tree.NodeID{from}, r.checkChildAlone(from)
	}
	to, found := r.node()
	if !found {
		return nil, fmt.Errorf("it is not clear where the edge from %s ends; write both labels", r.Tree.Label(from))
	}
	switch a, b := &r.Tree.Nodes[from], &r.Tree.Nodes[to]; {
	case b.Parent == from:
		return []tree.NodeID{to}, nil
	case a.Parent == to:
		return []tree.NodeID{from}, nil
	case dashed && a.Type == tree.Leaf && b.Type == tree.Leaf:
		return r.Tree.Leaves[min(a.FirstLeaf, b.FirstLeaf) : max(a.FirstLeaf, b.FirstLeaf)+1], nil
	}
	return nil, fmt.Errorf("no edge joins %s and %s", r.Tree.Label(from), r.Tree.Label(to))
}

// checkChildAlone returns an error if the label of id, which was just taken, cannot stand for the edge that leads to
// that node. It takes any separators after the label.
func (r *reader) checkChildAlone(id tree.NodeID) error {
	r.takeAll(",|;|and|/")
	if next := r.peek(0).node; r.isLabel(0) && r.Tree.Nodes[next].Parent == id {
		return fmt.Errorf("%s and %s could be one edge or two; write an edge as %[1]s-%[2]s",
			r.Tree.Label(id), r.Tree.Label(next))
	} else if id == tree.Root {
		return errors.New("no edge leads to the root")
	}
	return nil
}

// joinedEdge takes an edge whose two labels are written as one word, as in "CG".
func (r *reader) joinedEdge() ([]tree.NodeID, error) {
	word := r.next().typed
	var children []tree.NodeID
	for split := range word {
		from, isNode := r.Tree.Find(word[:split])
		to, isChild := r.Tree.Find(word[split:])
		if isNode && isChild && r.Tree.Nodes[to].Parent == from {
			children = append(children, to)
		}
	}
	if len(children) != 1 {
		return nil, fmt.Errorf("%.20q is not an edge or a node of the tree", word)
	}
	return children, nil
}
