package solver

import (
	"iter"
	"slices"

	"gametree/tree"
)

// Action is what happens in one step of a search.
type Action uint8

// The actions.
const (
	Enter   Action = iota // the search comes down into Node
	Take                  // Node reads the leaf Child, or Child returns its value to Node
	Cut                   // Node is done after Child, and all below it that is still unread is pruned
	Finish                // the root has its value
	Advance               // a best-first search moves on from Child, which it has solved
	Sort                  // Node's children go into the trace's Order
)

// Step is one event of a search. A search records its steps as they happen, and all
// sentences and figures are made from the steps.
type Step struct {
	Action Action
	Node   tree.NodeID
	Child  tree.NodeID // NoNode for Enter, Finish and Sort
	Window Window      // Node's window once the step is done, in a search that has windows
	move   *queueMove  // what the step did to the queue, in a best-first search
}

// Subject returns the node that the step looks at.
func (s Step) Subject() tree.NodeID {
	if s.Child != tree.NoNode {
		return s.Child
	}
	return s.Node
}

// Box is the two short lines that a figure shows before a node, such as its α and β.
type Box [2]string

// Mark is what a step writes at a node of the figure. An empty field leaves the figure as it was.
type Mark struct {
	Node  tree.NodeID
	Box   Box
	Value string
}

// Steps yields the search in the order in which it happened.
func (tr *Trace) Steps() iter.Seq[Step] { return slices.Values(tr.steps) }

// Marks returns what the step writes on the figure.
func (tr *Trace) Marks(s Step) []Mark { return tr.method.marks(tr, s) }

// Aside returns what a slide shows beside the tree after the step, such as a
// queue: a heading, then lines. Most searches have none.
func (tr *Trace) Aside(s Step) []string {
	if s.move == nil {
		return nil
	}
	return s.move.aside(tr.Tree)
}

// Reads reports whether the step reads a leaf, which is then its Child.
func (tr *Trace) Reads(s Step) bool {
	return s.Action == Take && tr.Tree.Nodes[s.Child].Type == tree.Leaf
}

// OrderAfter returns how the children stand once the steps are done.
func (tr *Trace) OrderAfter(steps []Step) Ordering {
	if tr.steps[0].Action != Sort {
		return tr.Order
	}
	o := Unchanged(tr.Tree.Shape)
	for _, step := range steps {
		if n := &tr.Tree.Nodes[step.Node]; step.Action == Sort {
			copy(o.Children(n), tr.Order.Children(n))
		}
	}
	return o
}

// LeavesRead counts the steps that read a leaf.
func (tr *Trace) LeavesRead(steps []Step) int {
	read := 0
	for _, step := range steps {
		if tr.Reads(step) {
			read++
		}
	}
	return read
}

// A search records its work through the methods below.

// record keeps a step, unless only the visits are wanted.
func (tr *Trace) record(s Step) {
	if tr.steps != nil {
		tr.steps = append(tr.steps, s)
	}
}

// enter records that the search comes to a node with a window.
func (tr *Trace) enter(id tree.NodeID, w Window) {
	tr.Visits[id].Entered, tr.Visits[id].In = true, w
	if tr.Tree.Nodes[id].Type != tree.Leaf {
		tr.record(Step{Action: Enter, Node: id, Child: tree.NoNode, Window: w})
	}
}

// read evaluates a leaf.
func (tr *Trace) read(id tree.NodeID) (tree.Value, error) {
	t := tr.Tree
	leaf := t.Nodes[id].FirstLeaf
	if err := checkKnown(t, leaf); err != nil {
		return tree.Value{}, err
	}
	tr.Evaluated = append(tr.Evaluated, leaf)
	tr.Visits[id].Best, tr.Visits[id].Returned = t.Values[leaf], t.Values[leaf]
	return t.Values[leaf], nil
}

// take records that a child's parent has its value, and now has the window.
func (tr *Trace) take(child tree.NodeID, w Window) {
	tr.Visits[child].After = w
	tr.record(Step{Action: Take, Node: tr.Tree.Nodes[child].Parent, Child: child, Window: w})
}

// stop records that a child's parent stops after it. That is a cutoff only if it skips another child.
func (tr *Trace) stop(child tree.NodeID) {
	id := tr.Tree.Nodes[child].Parent
	n := &tr.Tree.Nodes[id]
	if child == tr.Child(n, int(n.Children)-1) {
		return
	}
	tr.Visits[child].Cuts = true
	tr.Cutoffs.add(n.Type)
	tr.record(Step{Action: Cut, Node: id, Child: child, Window: tr.Visits[child].After})
}

// leave returns an inner node's result, given the best value among the children that it took.
func (tr *Trace) leave(id tree.NodeID, best tree.Value) tree.Value {
	visit, player := &tr.Visits[id], tr.mistake.playerSeen(tr.Tree.Nodes[id].Type)
	if tr.Rules.Negated() {
		player = tree.Max
	}
	visit.Best, visit.Returned = best, tr.Rules.Returns.Result(player, best, visit.In)
	return visit.Returned
}
