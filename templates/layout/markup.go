package layout

import (
	"slices"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Spot is a set of the places at a node where something can be written or marked.
type Spot uint8

// The spots.
const (
	AtBox   Spot = 1 << iota // the small box, which holds the window
	AtValue                  // the value that the node has or returns
	AtNode                   // the node itself
)

// Markup is what a worksheet or feedback adds to a node, besides what the search shows.
type Markup struct {
	Blank Spot // left empty for the student, large enough to write in
	Wrong Spot // shown white on black
}

// LeaveBlank leaves the given spots of each node for the student to fill in, and reports true. If one of those spots is
// blank already, it changes nothing and reports false.
func (f Figure) LeaveBlank(nodes []tree.NodeID, spots Spot) bool {
	if slices.ContainsFunc(nodes, func(id tree.NodeID) bool { return f.StyleOf(id).Blank&spots != 0 }) {
		return false
	}
	for _, id := range nodes {
		f.StyleOf(id).Blank |= spots
	}
	return true
}

// MarkSlips marks what is wrong in a student's own working.
func (f Figure) MarkSlips(slips []question.Slip) {
	spots := [...]Spot{question.WindowSlip: AtBox, question.ValueSlip: AtValue, question.CutSlip: AtNode}
	for _, slip := range slips {
		f.markWrong(slip.Node, spots[slip.What])
	}
}

// markWrong marks a spot of a node as wrong. A spot that the student left empty gets a question mark.
func (f Figure) markWrong(id tree.NodeID, spot Spot) {
	node := f.StyleOf(id)
	node.Wrong |= spot
	if spot == AtValue && node.Value == "" {
		node.Value = "?"
	}
	if spot == AtBox && node.Box[0] == "" {
		node.Box = solver.Box{"α=?", "β=?"}
	}
}

// Written returns a tree with a student's own windows, values and cuts on it.
func Written(t *tree.Tree, m question.Markup) Figure {
	f := Plain(t)
	for id, n := range t.Nodes {
		node, note := &f.Styles[id], m.Notes[tree.NodeID(id)]
		node.Value = asShown(note.Value)
		if note.Alpha != "" || note.Beta != "" {
			node.Box = solver.Box{"α=" + asShown(note.Alpha), "β=" + asShown(note.Beta)}
		}
		node.Pruned = n.Parent != tree.NoNode && (f.Styles[n.Parent].Pruned || note == question.Note{})
		for leaf := n.FirstLeaf; leaf <= n.LastLeaf() && node.Pruned; leaf++ {
			node.Pruned = m.Crossed.Has(leaf)
		}
		node.Cut = node.Pruned && !f.Styles[n.Parent].Pruned
	}
	return f
}

var signs = strings.NewReplacer("-inf", "−∞", "+inf", "+∞", "inf", "+∞", "-", "−")

// asShown spells a typed number as figures do, with − and ∞. A very long number is cut short, so that the tree fits.
func asShown(typed string) string {
	const longest = 9
	if shown := []rune(signs.Replace(typed)); len(shown) > longest {
		return string(shown[:longest-1]) + "…"
	}
	return signs.Replace(typed)
}
