package layout

import (
	"maps"
	"slices"

	"gametree/solver"
	"gametree/tree"
)

// Solved returns the tree with a search's values, boxes, cuts and best path.
func Solved(tr *solver.Trace) Figure {
	f := Plain(tr.Tree)
	f.trace = tr
	for id := range tree.NodeID(len(f.Styles)) {
		n, node := &tr.Tree.Nodes[id], &f.Styles[id]
		if !tr.Visits[id].Entered {
			node.Pruned, node.Cut = true, tr.Visits[n.Parent].Entered
		} else if n.Type != tree.Leaf {
			node.Box, node.Value = tr.Box(id), tr.Shown(id)
		}
	}
	f.markBestPath()
	return f.rearranged(tr.Order)
}

// rearranged returns the figure with each node's children in the given order. A nil order changes nothing.
func (f Figure) rearranged(o solver.Ordering) Figure {
	if o == nil {
		return f
	}
	styles := f.Styles
	f.Tree, f.origin = o.Apply(f.Tree)
	f.Styles = make([]NodeStyle, len(styles))
	for id, from := range f.origin {
		f.Styles[id] = styles[from]
	}
	return f
}

// Solution returns the figure of a key: Solved(tr), or Plain(t) if tr is nil. t is the question's tree, or nil. Where t
// has a letter at a leaf and the trace's tree has a number, the leaf's label shows the letter.
func Solution(t *tree.Tree, tr *solver.Trace) Figure {
	if tr == nil {
		return Plain(t)
	}
	f := Solved(tr)
	if t == nil { // the trace is a counterexample to a claim
		return f
	}
	for _, leaf := range t.Letters() {
		if tr.Tree.Known(leaf) {
			f.StyleOf(t.Leaves[leaf]).Unknown = t.Symbols[leaf]
		}
	}
	return f
}

// After returns the tree as it stands once the given steps are done. Each node shows its latest α–β box.
func After(tr *solver.Trace, steps []solver.Step) Figure {
	f := Plain(tr.Tree)
	f.trace, f.Animated = tr, true
	for id := range f.Styles {
		f.Styles[id].Pending = true
	}
	focus := tree.Root
	for _, step := range steps {
		f.play(step)
		focus = step.Subject()
		if step.Action == solver.Cut {
			focus = step.Node
		}
	}
	if len(steps) > 0 {
		f.Aside = tr.Aside(steps[len(steps)-1])
	}
	f.Styles[focus].Focus = true
	return f.rearranged(tr.OrderAfter(steps))
}

// play updates the nodes' styles for one step of the search.
func (f Figure) play(step solver.Step) {
	switch step.Action {
	case solver.Enter, solver.Take:
		f.Styles[step.Subject()].Pending = false
	case solver.Cut:
		f.prunePending(step.Node)
	case solver.Finish:
		f.markBestPath()
	case solver.Advance, solver.Sort:
	}
	for _, mark := range f.trace.Marks(step) {
		node := &f.Styles[mark.Node]
		if mark.Box != (solver.Box{}) {
			node.Box = mark.Box
		}
		if mark.Value != "" {
			node.Value = mark.Value
		}
	}
}

// prunePending marks as pruned every node below the given node that the search has not reached.
func (f Figure) prunePending(id tree.NodeID) {
	n := &f.Tree.Nodes[id]
	for i := range int(n.Children) {
		if node := &f.Styles[n.Child(i)]; node.Pending {
			*node = NodeStyle{Pruned: true, Cut: !f.Styles[id].Pruned}
		}
		f.prunePending(n.Child(i))
	}
}

func (f Figure) markBestPath() {
	for _, id := range f.trace.BestPath() {
		f.Styles[id].Best = true
	}
}

// allStepTexts returns every line of a box, and every value, that an animated figure shows at any step of its search.
// It returns nothing for a figure that is not animated.
func (f Figure) allStepTexts() (boxLines, values []string) {
	if !f.Animated || f.trace == nil {
		return nil, nil
	}
	lines, shown := map[string]bool{}, map[string]bool{}
	for step := range f.trace.Steps() {
		for _, mark := range f.trace.Marks(step) {
			lines[mark.Box[0]], lines[mark.Box[1]], shown[mark.Value] = true, true, true
		}
	}
	return slices.Sorted(maps.Keys(lines)), slices.Sorted(maps.Keys(shown))
}
