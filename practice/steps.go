package practice

import (
	"fmt"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Onward is what a Step asks between two children: whether the search goes on, or cuts off.
const Onward Field = "onward"

// Step is one thing to fill in, when a part is answered node by node. Words lead up to it, as in "B (MIN) returns".
type Step struct {
	Node  tree.NodeID `json:"node"`
	Asks  Field       `json:"asks"`
	Child tree.NodeID `json:"child,omitempty"` // for an Onward step, the child that would be searched next
	Words string      `json:"words"`
}

// Steps returns what there is to fill in, in the order of the student's own search. Subtrees that the student has
// crossed out are skipped, so the list gives away none of the right cutoffs. A trace has steps for each node's
// window, cutoffs and value. Any other part has steps for values alone.
func (w *Work) Steps() []Step {
	if !w.Editable {
		return nil
	}
	return w.stepsBelow(tree.Root, w.searchOrder())
}

func (w *Work) stepsBelow(id tree.NodeID, childrenOf func(tree.NodeID) []tree.NodeID) (steps []Step) {
	children, tracing := childrenOf(id), w.Control == question.TraceBoxes
	if len(children) == 0 {
		return nil
	}
	title := question.Titled(w.Item.Tree, id)
	askWindow := func(now solver.Moment) {
		if words := title + " is " + now.Verb() + " with"; tracing && w.Item.Rules.WindowsAt == now {
			steps = append(steps, Step{id, Alpha, 0, words}, Step{id, Beta, 0, words})
		}
	}
	searched := func(child tree.NodeID) bool { return w.Control == question.ValueBoxes || !w.IsCrossed(child) }
	askWindow(solver.OnEntry)
	for i, child := range children {
		if tracing && i > 0 {
			steps = append(steps, Step{id, Onward, child, title + w.describeReturn(children[i-1])})
		}
		if searched(child) {
			steps = append(steps, w.stepsBelow(child, childrenOf)...)
		} else if !slices.ContainsFunc(children[i:], searched) {
			break
		}
	}
	askWindow(solver.OnExit)
	if tracing {
		title += " returns"
	}
	return append(steps, Step{id, Value, 0, title})
}

// searchOrder returns a function that lists a node's children in the order of search. A trace of progressive
// deepening goes through the tree as its estimates sort it.
func (b Board) searchOrder() func(tree.NodeID) []tree.NodeID {
	t, nthChild := b.Item.Tree, b.Item.Rules.Order.Child
	if b.Item.Rules.UsesEstimates() && b.Control == question.TraceBoxes {
		if sorted, err := solver.Solve(t, b.Item.Rules); err == nil {
			nthChild = sorted.Child
		}
	}
	return func(id tree.NodeID) (children []tree.NodeID) {
		for i := range int(t.Nodes[id].Children) {
			children = append(children, nthChild(&t.Nodes[id], i))
		}
		return children
	}
}

// describeReturn says what a node has just received from a child, by the student's own notes: " gets 3 from B".
func (w *Work) describeReturn(child tree.NodeID) string {
	t := w.Item.Tree
	switch value := w.Notes[child][Value]; {
	case w.IsCrossed(child):
		return " has passed over " + t.Label(child)
	case t.Nodes[child].Type == tree.Leaf:
		return fmt.Sprintf(" has read %s = %s", t.Label(child), t.LeafText(t.Nodes[child].FirstLeaf))
	case value != "":
		return fmt.Sprintf(" gets %s from %s", tree.Minus(value), t.Label(child))
	}
	return " is back from " + t.Label(child)
}

// Unfilled counts the values and bounds that are still empty in a node-by-node answer. It is 0 for any other answer.
func (w *Work) Unfilled() (count int) {
	for _, step := range w.Steps() {
		empty := step.Asks != Onward && w.Notes[step.Node][step.Asks] == ""
		if empty && w.Guided() {
			count++
		}
	}
	return count
}

// HalfWindows returns the nodes that have one of α and β, but not the other.
func (w *Work) HalfWindows() []tree.NodeID {
	return slices.DeleteFunc(slices.Clone(w.Item.Tree.Inner), func(id tree.NodeID) bool {
		return (w.Notes[id][Alpha] == "") == (w.Notes[id][Beta] == "")
	})
}

// SolutionStep returns the first step of a trace, from 1, that concerns the node that the feedback is about. It returns
// 0 if there is no such step.
func SolutionStep(tr *solver.Trace, feedback question.Feedback) int {
	focus, pointed := feedback.Focus()
	if !pointed {
		return 0
	}
	return 1 + slices.IndexFunc(slices.Collect(tr.Steps()), func(step solver.Step) bool { return step.Subject() == focus })
}
