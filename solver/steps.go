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
	Cut                   // Node stops after Child, and the leaves below Node that are still unread are pruned
	Finish                // the root has its value
	Advance               // a best-first search moves on from Child, which it has solved
	Sort                  // progressive deepening sorts Node's children, and stores the result in Trace.Order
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

// Subject returns the step's Child, or its Node if it has no Child.
func (s Step) Subject() tree.NodeID {
	if s.Child != tree.NoNode {
		return s.Child
	}
	return s.Node
}

// Box is the two short lines of text that a figure shows in a box at a node, such as its α and β.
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

// Aside returns the text that a slide shows beside the tree after the step: a heading, then lines. For SSS* that is the
// queue, and for the other searches it is nil.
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

// OrderAfter returns the order of the children after the given steps, which are the first so many of Steps. Only Sort
// steps change the order.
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

// record appends a step to the trace. It does nothing if tr.steps is nil, as in Follow.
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

// read records that a leaf is evaluated and returns its value, or an *UnknownError if the leaf has none.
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

// take records that a child has returned its value, after which its parent's window is w.
func (tr *Trace) take(child tree.NodeID, w Window) {
	tr.Visits[child].After = w
	tr.record(Step{Action: Take, Node: tr.Tree.Nodes[child].Parent, Child: child, Window: w})
}

// stop records a cutoff at a child's parent, after that child. After the last child, it records nothing.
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

// leave records and returns an inner node's result, given the best value among the children that were searched.
func (tr *Trace) leave(id tree.NodeID, best tree.Value) tree.Value {
	visit, player := &tr.Visits[id], tr.mistake.playerSeen(tr.Tree.Nodes[id].Type)
	if tr.Rules.Negated() {
		player = tree.Max
	}
	visit.Best, visit.Returned = best, tr.Rules.Returns.Result(player, best, visit.In)
	return visit.Returned
}
