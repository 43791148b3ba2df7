package solver

import (
	"math/big"

	"gametree/tree"
)

// Bound says how a returned value relates to the node's true value.
type Bound uint8

// The relations.
const (
	Exactly Bound = iota
	AtMost
	AtLeast
)

// Visit is what the search did at one node.
type Visit struct {
	Entered  bool
	Cuts     bool // the parent stopped after this child, and so skipped at least one other
	Bound    Bound
	In       Window // as passed into the node
	After    Window // the parent's window once it has this node's value
	Returned tree.Value
}

// Trace is the record of one search. The key, the explanation and the figures
// are all read from it.
type Trace struct {
	Tree      *tree.Tree
	Rules     Rules
	Visits    []Visit       // by node
	Evaluated []tree.LeafID // in visiting order
	Pruned    []tree.LeafID // from the left
	BestMoves []int         // numbered from 1; none under a chance root
	Cutoffs   Cutoffs
	// Exact holds each node's value where the tree was evaluated in full. Such
	// a trace has no windows. It is nil for an alpha-beta search.
	Exact []*big.Rat
}

// Cutoffs counts the stops that skipped a child.
type Cutoffs struct {
	Alpha int // at MIN nodes
	Beta  int // at MAX nodes
}

func (c *Cutoffs) add(at tree.Type) {
	if at == tree.Min {
		c.Alpha++
	} else {
		c.Beta++
	}
}

func newTrace(t *tree.Tree, rules Rules) *Trace {
	return &Trace{Tree: t, Rules: rules, Visits: make([]Visit, len(t.Nodes))}
}

// conclude derives the results of an alpha-beta search from its visits.
func (tr *Trace) conclude() {
	t := tr.Tree
	for leaf, id := range t.Leaves {
		if !tr.Visits[id].Entered {
			tr.Pruned = append(tr.Pruned, tree.LeafID(leaf))
		}
	}
	// A value is exact only if the leaves that were read prove it.
	proved := backUp(t.Shape, false, func(leaf tree.LeafID) Span {
		if visit := &tr.Visits[t.Leaves[leaf]]; visit.Entered {
			return Span{visit.Returned, visit.Returned}
		}
		return anything
	})
	for id := range tr.Visits {
		visit := &tr.Visits[id]
		if visit.Cuts {
			tr.Cutoffs.add(t.Nodes[t.Nodes[id].Parent].Type)
		}
		if !proved[id].Exact() {
			visit.Bound = AtLeast
			if proved[id].High == visit.Returned {
				visit.Bound = AtMost
			}
		}
	}
	tr.BestMoves = BestMoves(t, Minimax(t))
}

// Value returns the root's value.
func (tr *Trace) Value() *big.Rat {
	if tr.Exact != nil {
		return tr.Exact[tree.Root]
	}
	return tr.Visits[tree.Root].Returned.Rat()
}

// Shown returns an entered node's value as it may be shown: "3", "≤ 2" or "≥ 7".
func (tr *Trace) Shown(id tree.NodeID) string {
	if tr.Exact != nil {
		return DisplayExact(tr.Exact[id])
	}
	visit := &tr.Visits[id]
	return [...]string{"", "≤ ", "≥ "}[visit.Bound] + visit.Returned.Display()
}

// BestPath returns the nodes below the root that best play goes through. It
// takes the first best child that the search met, and ends at a chance node.
func (tr *Trace) BestPath() []tree.NodeID {
	var path []tree.NodeID
	for id := tree.Root; tr.Tree.Nodes[id].Type == tree.Max || tr.Tree.Nodes[id].Type == tree.Min; {
		n, value := &tr.Tree.Nodes[id], tr.Shown(id)
		for i := range int(n.Children) {
			if id = tr.Rules.Order.Child(n, i); tr.Shown(id) == value {
				break
			}
		}
		path = append(path, id)
	}
	return path
}

// Skipped returns the leaves that child's parent leaves unread by stopping after it.
func (tr *Trace) Skipped(child tree.NodeID) []tree.LeafID {
	nodes := tr.Tree.Nodes
	var leaves []tree.LeafID
	for leaf, last := tr.Rules.Order.after(&nodes[nodes[child].Parent], &nodes[child]); leaf <= last; leaf++ {
		leaves = append(leaves, leaf)
	}
	return leaves
}

// CutAt reports whether the node stopped early and skipped a child.
func (tr *Trace) CutAt(id tree.NodeID) bool {
	n := &tr.Tree.Nodes[id]
	return tr.Visits[id].Entered && !tr.Visits[tr.Rules.Order.Child(n, int(n.Children)-1)].Entered
}
