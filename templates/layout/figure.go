// Package layout places a tree on a page and draws it on a Canvas. Every
// picture, whatever its format, comes from here.
package layout

import (
	"fmt"
	"slices"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// Figure is a tree with what is to be marked on it.
type Figure struct {
	Tree  *tree.Tree
	Looks []Look // by node
	// Steady leaves room for any window and value at every inner node, so that the
	// plan for a search's last step fits all of them.
	Steady bool
}

// Look is how one node, and the edge into it, is shown.
type Look struct {
	Window   *solver.Window // nil for none
	Value    string
	Standing rune // the unknown that this leaf's value stands in for, if any
	Pruned   bool // the search never came here
	Cut      bool // and this is the edge that it would have taken
	Best     bool // on the best path
	Focus    bool // where the search is now, or a leaf that a student named
	Pending  bool // the search has yet to come here
}

// Plain returns the tree as a question shows it.
func Plain(t *tree.Tree) Figure { return Figure{Tree: t, Looks: make([]Look, len(t.Nodes))} }

// Solved returns the tree with a search's values, windows, cuts and best path.
// Each node has the window that it was entered with.
func Solved(tr *solver.Trace) Figure {
	f := Plain(tr.Tree)
	for id := range f.Looks {
		n, look, visit := &tr.Tree.Nodes[id], &f.Looks[id], &tr.Visits[id]
		if !visit.Entered {
			look.Pruned, look.Cut = true, tr.Visits[n.Parent].Entered
		} else if n.Type != tree.Leaf {
			if look.Value = tr.Shown(tree.NodeID(id)); tr.Exact == nil {
				look.Window = &visit.In
			}
		}
	}
	for _, id := range tr.BestPath() {
		f.Looks[id].Best = true
	}
	return f
}

// Solution returns a solved figure if there is a trace, and else the plain tree.
func Solution(t *tree.Tree, tr *solver.Trace) Figure {
	if tr == nil {
		return Plain(t)
	}
	f := Solved(tr)
	for _, leaf := range t.Letters() {
		if tr.Tree.Known(leaf) {
			f.Looks[t.Leaves[leaf]].Standing = t.Symbols[leaf]
		}
	}
	return f
}

// After returns the tree as it stands once the steps are done. Each node has its latest window.
func After(tr *solver.Trace, steps []solver.Step) Figure {
	t, solved := tr.Tree, Solved(tr)
	f := Plain(t)
	f.Steady = true
	for id := range f.Looks {
		f.Looks[id].Pending = true
	}
	focus := tree.Root
	for _, step := range steps {
		look := &f.Looks[step.Node]
		look.Pending, focus = false, step.Node
		if tr.Exact == nil {
			look.Window = &step.Window
		}
		switch step.Action {
		case solver.Take:
			f.Looks[step.Child].Pending, f.Looks[step.Child].Value = false, solved.Looks[step.Child].Value
			focus = step.Child
		case solver.Cut:
			skipped := tr.Skipped(step.Child)
			for id, n := range t.Nodes {
				if n.FirstLeaf >= skipped[0] && n.LastLeaf() <= skipped[len(skipped)-1] {
					f.Looks[id] = solved.Looks[id]
				}
			}
		case solver.Finish:
			look.Value = solved.Looks[tree.Root].Value
			for id := range f.Looks {
				f.Looks[id].Best = solved.Looks[id].Best
			}
		case solver.Enter:
		}
	}
	f.Looks[focus].Focus = true
	return f
}

// Tag returns the text on the edge into a node: a move's number, a probability, or nothing.
func (f Figure) Tag(id tree.NodeID) string {
	switch parent := f.Tree.Nodes[id].Parent; {
	case parent == tree.NoNode:
		return ""
	case f.Tree.Nodes[parent].Type == tree.Chance:
		return f.Tree.Probability(id).RatString()
	case parent == tree.Root:
		return fmt.Sprint(int(id))
	}
	return ""
}

// Name returns the label that a node is shown with. An outline, in which all is hidden, has no leaves to name.
func (f Figure) Name(id tree.NodeID) string {
	t := f.Tree
	switch {
	case f.Looks[id].Standing != 0:
		return t.Label(id) + "=" + string(f.Looks[id].Standing)
	case t.Nodes[id].Type == tree.Leaf && t.Symbols != nil && !slices.ContainsFunc(t.Symbols, func(r rune) bool { return r != tree.Hidden }):
		return ""
	}
	return t.Label(id)
}

// Legend explains the marks on a solved figure.
const Legend = "The box before each node has α and β as passed in, and the shaded number after it is its value; ≤ or ≥ marks a value " +
	"that is only a bound. Dashed branches, from a cross onwards, are pruned. The thick line is the best path."

// LegendFor is Legend for one trace, which may be of a tree that was evaluated in full.
func LegendFor(tr *solver.Trace) string {
	if tr.Exact != nil {
		return "The shaded number after each node is its value. The thick line is the best path."
	}
	return Legend
}

// Describe returns the figure in words, for those who cannot see it.
func (f Figure) Describe() string {
	t := f.Tree
	sentences := []string{fmt.Sprintf("Game tree with %d leaves.", len(t.Leaves))}
	for _, id := range t.Inner {
		n := &t.Nodes[id]
		children := make([]string, n.Children)
		for i := range children {
			child := n.Child(i)
			if children[i] = f.Name(child); t.Nodes[child].Type == tree.Leaf {
				children[i] = strings.TrimPrefix(children[i]+" = "+t.LeafText(t.Nodes[child].FirstLeaf), " = ")
			}
			if n.Type == tree.Chance {
				children[i] += " with probability " + f.Tag(child)
			}
			if f.Looks[child].Pruned {
				children[i] += " (pruned)"
			}
		}
		facts := n.Type.Display()
		if value := f.Looks[id].Value; value != "" {
			facts += ", value " + value
		}
		sentences = append(sentences, fmt.Sprintf("%s (%s) leads to %s.", t.Label(id), facts, strings.Join(children, ", ")))
	}
	return strings.Join(sentences, " ")
}

// Highlight shades the given leaves, and reports whether there are any.
func (f Figure) Highlight(leaves tree.LeafSet) bool {
	for leaf := range leaves.All() {
		f.Looks[f.Tree.Leaves[leaf]].Focus = true
	}
	return leaves.Len() > 0
}
