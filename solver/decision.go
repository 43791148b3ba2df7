package solver

import (
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// Decision is the cutoff test that settles whether a search reads a leaf: for a
// pruned leaf the one that stopped the search short of it, and for a leaf that
// is read the last one that let the search through.
type Decision struct {
	Read bool
	Step int // as Trace.Steps numbers them, from 1: the one that reads or prunes the leaf
	// Node made the test, after its child After. Both are NoNode for the first
	// leaf of the search, which no test stands before, and in a search without α and β.
	Node, After tree.NodeID
	Window      Window
	Alpha, Beta Source
	Deep        bool // the opponent's bound was set above Node's parent
}

// Source says where a bound came from. Every field is NoNode for a bound that the search started with.
type Source struct {
	Node  tree.NodeID // the node that set the bound
	Child tree.NodeID // the child of Node whose value became the bound
	Leaf  tree.NodeID // the leaf that the value came from; NoNode if a window changed the value on the way
}

var fromStart = Source{tree.NoNode, tree.NoNode, tree.NoNode}

// Decide finds the test that settles whether the search reads a leaf.
func (tr *Trace) Decide(leaf tree.LeafID) Decision {
	t := tr.Tree
	d := Decision{Read: tr.Visits[t.Leaves[leaf]].Entered, Step: tr.DecidingStep(leaf) + 1}
	d.Node, d.After, d.Alpha, d.Beta = tree.NoNode, tree.NoNode, fromStart, fromStart
	if tr.Windowed() {
		d.After = tr.testedBefore(leaf)
	}
	if d.After == tree.NoNode {
		return d
	}
	d.Node, d.Window = t.Nodes[d.After].Parent, tr.Visits[d.After].After
	d.Alpha, d.Beta = tr.source(d.Node, tree.Max, d.Window.Alpha), tr.source(d.Node, tree.Min, d.Window.Beta)
	for _, from := range [...]tree.NodeID{d.Alpha.Node, d.Beta.Node} {
		d.Deep = d.Deep || from != tree.NoNode && t.Nodes[from].Depth < t.Nodes[d.Node].Depth-1
	}
	return d
}

// testedBefore returns the child after which the last test on the way to a leaf was made, or NoNode.
func (tr *Trace) testedBefore(leaf tree.LeafID) tree.NodeID {
	after := tree.NoNode
	for id := tr.Tree.Leaves[leaf]; id != tree.Root && after == tree.NoNode; id = tr.Tree.Nodes[id].Parent {
		after = tr.takenBefore(id)
	}
	return after
}

// DecidingStep returns the index of the step that reads or prunes a leaf.
func (tr *Trace) DecidingStep(leaf tree.LeafID) int {
	t, id := tr.Tree, tr.Tree.Leaves[leaf]
	return slices.IndexFunc(tr.steps, func(s Step) bool {
		if tr.Visits[id].Entered {
			return s.Action == Take && s.Child == id
		}
		n := &t.Nodes[s.Node]
		return s.Action == Cut && n.FirstLeaf <= leaf && leaf <= n.LastLeaf()
	})
}

// takenBefore returns the last sibling that was searched before a node's turn, or NoNode.
func (tr *Trace) takenBefore(id tree.NodeID) tree.NodeID {
	parent, last := &tr.Tree.Nodes[tr.Tree.Nodes[id].Parent], tree.NoNode
	for i := 0; tr.Child(parent, i) != id && tr.Visits[tr.Child(parent, i)].Entered; i++ {
		last = tr.Child(parent, i)
	}
	return last
}

// source traces one of a node's bounds back: α for Max, and β for Min.
func (tr *Trace) source(id tree.NodeID, owner tree.Type, bound tree.Value) Source {
	for tr.Visits[id].In.boundOf(owner) == bound {
		if id == tree.Root {
			return fromStart
		}
		id, bound = tr.Tree.Nodes[id].Parent, tr.acrossPly(bound)
		if tr.Negated() {
			owner = owner.Opponent()
		}
	}
	child := tr.firstChild(id, func(v *Visit) bool { return v.After.boundOf(owner) == bound })
	leaf := child
	for leaf != tree.NoNode && tr.Tree.Nodes[leaf].Type != tree.Leaf {
		value := tr.acrossPly(tr.Visits[leaf].Returned)
		leaf = tr.firstChild(leaf, func(v *Visit) bool { return v.Returned == value })
	}
	return Source{id, child, leaf}
}

// firstChild returns the first child of a node that was searched and passes the test, or NoNode.
func (tr *Trace) firstChild(id tree.NodeID, test func(*Visit) bool) tree.NodeID {
	n := &tr.Tree.Nodes[id]
	for i := range int(n.Children) {
		if child := tr.Child(n, i); tr.Visits[child].Entered && test(&tr.Visits[child]) {
			return child
		}
	}
	return tree.NoNode
}

// Decides says in a few sentences why the search reads or prunes a leaf, and returns the node that decides it.
func (tr *Trace) Decides(leaf tree.LeafID) (node tree.NodeID, why string) {
	d := tr.Decide(leaf)
	if d.Node == tree.NoNode {
		return tr.steps[d.Step-1].Node, tr.why(leaf, d)
	}
	return d.Node, tr.why(leaf, d)
}

func (tr *Trace) why(leaf tree.LeafID, d Decision) string {
	t := tr.Tree
	verdict := t.LeafLabel(leaf) + " is pruned"
	if d.Read {
		verdict = t.LeafLabel(leaf) + " is read"
	}
	switch {
	case tr.Exact != nil, tr.Payoffs != nil:
		return verdict + ", as every leaf is when nothing is pruned."
	case tr.decidedByChance(leaf):
		return verdict + ". " + tr.chanceTest(tr.testedBefore(leaf))
	case !tr.Windowed():
		return verdict + ". " + tr.Caption(tr.steps[d.Step-1])
	case d.Node == tree.NoNode:
		return verdict + ": it is the first leaf that the search comes to."
	}
	test := tr.cutoffTest(d.Window) + ", so it stops."
	if d.Read {
		test = fmt.Sprintf("%s; α %s β does not hold, so it goes on.", d.Window.Named(), tr.Rules.Cutoff.Sign())
	}
	sentences := []string{
		verdict + ".",
		thenInSymbols(tr.CutReason(d.After), fmt.Sprintf("After %s, %s has %s", t.Label(d.After), t.Label(d.Node), test)),
		tr.origins(d.Node, d.Window),
	}
	if parent := t.Nodes[t.Leaves[leaf]].Parent; d.Read && parent != d.Node {
		sentences = append(sentences, "No test comes after that: a node always takes its first child before it can stop.")
	}
	if d.Deep && !d.Read {
		sentences = append(sentences, "A bound from above the parent counts too: this is a deep cutoff.")
	}
	return strings.Join(sentences, " ")
}

// decidedByChance reports whether the last test on the way to a leaf was made at a chance node.
func (tr *Trace) decidedByChance(leaf tree.LeafID) bool {
	if !tr.Tree.HasChance {
		return false
	}
	after := tr.testedBefore(leaf)
	return after != tree.NoNode && tr.Tree.Nodes[tr.Tree.Nodes[after].Parent].Type == tree.Chance
}

// Origin says where the α and β that a node was entered with came from. It is
// "" for a node that was not entered, or a search that has no windows.
func (tr *Trace) Origin(id tree.NodeID) string {
	if !tr.Visits[id].Entered {
		return ""
	}
	return tr.method.origin(tr, id)
}

func (alphaBeta) origin(tr *Trace, id tree.NodeID) string {
	if !tr.Windowed() {
		return ""
	}
	return tr.origins(id, tr.Visits[id].In)
}

func (tr *Trace) origins(at tree.NodeID, w Window) string {
	return tr.boundOrigin("α", at, tree.Max, w.Alpha) + " " + tr.boundOrigin("β", at, tree.Min, w.Beta)
}

// boundOrigin tells where one bound at a node came from.
func (tr *Trace) boundOrigin(name string, at tree.NodeID, owner tree.Type, bound tree.Value) string {
	t, from := tr.Tree, tr.source(at, owner, bound)
	told := name + " = " + bound.Display()
	switch {
	case from == fromStart && bound.Finite():
		return told + " comes from the window that the search started with."
	case from == fromStart:
		return name + " is still " + bound.Display() + ", as at the start."
	case tr.Negated() && owner == tree.Min:
		told += " is the negative of α = " + bound.Neg().Display() + ", which"
	}
	told += " was set at " + t.Label(from.Node) + " by " + t.Label(from.Child)
	if from.Leaf != from.Child && from.Leaf != tree.NoNode {
		told += " (from " + t.Label(from.Leaf) + ")"
	}
	if from.Node != at {
		told += " and passed down"
	}
	return told + "."
}
