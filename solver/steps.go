package solver

import (
	"iter"

	"gametree/tree"
)

// Action is what happens in one step of a search.
type Action uint8

// The actions.
const (
	Enter  Action = iota // the search comes down into Node
	Take                 // Node reads the leaf Child, or Child returns its value to Node
	Cut                  // Node stops after Child and skips the rest
	Finish               // the root has its value
)

// Step is one moment of a search.
type Step struct {
	Action Action
	Node   tree.NodeID
	Child  tree.NodeID // NoNode unless the action is Take or Cut
	Window Window      // Node's window once the step is done
}

// Steps yields the search in the order in which it happened.
func (tr *Trace) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		if last, ok := tr.walk(tree.Root, yield); ok {
			yield(Step{Finish, tree.Root, tree.NoNode, last})
		}
	}
}

// LeavesRead counts the steps that read a leaf.
func (tr *Trace) LeavesRead(steps []Step) int {
	read := 0
	for _, step := range steps {
		if step.Action == Take && tr.Tree.Nodes[step.Child].Type == tree.Leaf {
			read++
		}
	}
	return read
}

// walk yields the steps at and below an inner node, and returns its last window.
func (tr *Trace) walk(id tree.NodeID, yield func(Step) bool) (Window, bool) {
	n, w := &tr.Tree.Nodes[id], tr.Visits[id].In
	if !yield(Step{Enter, id, tree.NoNode, w}) {
		return w, false
	}
	for i := range int(n.Children) {
		child := tr.Rules.Order.Child(n, i)
		if tr.Tree.Nodes[child].Type != tree.Leaf {
			if _, ok := tr.walk(child, yield); !ok {
				return w, false
			}
		}
		w = tr.Visits[child].After
		if !yield(Step{Take, id, child, w}) {
			return w, false
		}
		if tr.Visits[child].Cuts {
			return w, yield(Step{Cut, id, child, w})
		}
	}
	return w, true
}
