package practice

import (
	"slices"

	"gametree/question"
	"gametree/tree"
)

// Board says what a student can do on the drawing of an item's tree.
type Board struct {
	Item           *question.Item
	Control        question.Control
	Editable       bool    // false where there is no full tree to mark, as in an outline or the opening of a game
	MarksAreAnswer bool    // marks on the tree set the answer, and are not only rough work
	Fields         []Field // what can be written at an inner node
}

// BoardOf returns an item's board. In a timed test a wrong option costs marks and nothing is checked until the end,
// so marks on the tree are only rough work there, and never choose or clear an option.
func BoardOf(it *question.Item, timed bool) Board {
	traits := it.Kind.Traits()
	b := Board{Item: it, Control: it.TreeControl(), Fields: []Field{}}
	b.Editable = it.Tree != nil && traits.Material != question.Outline && traits.Material != question.FromRules
	if !b.Editable {
		return b
	}
	// If an msq's options each pick several nodes, picks on one tree cannot show which options are chosen.
	isSet := func(option question.Answer) bool { return len(it.Markup(option).Picked) > 1 }
	overlapping := it.Form == question.MSQ && slices.ContainsFunc(it.Options, isSet)
	b.MarksAreAnswer = !overlapping && (!timed || !it.Form.HasOptions())
	b.Fields = []Field{Value}
	asked := b.Control == question.TraceBoxes || b.Control == question.WindowBox
	if asked || traits.Topic != question.AboutValues && it.Rules.Windowed(it.Tree) {
		b.Fields = []Field{Alpha, Beta, Value}
	}
	return b
}

// Picks reports whether a tap on the tree selects leaves or a path, as opposed to crossing leaves out.
func (b Board) Picks() bool {
	return b.Control == question.LeafPicks || b.Control == question.NodeSteps || b.Control == question.PathPicks
}

// Crosses reports whether a tap on a branch crosses out the leaves below the branch. A question on values alone has
// nothing to prune.
func (b Board) Crosses() bool {
	return !b.Picks() && b.Item.Kind.Traits().Topic != question.AboutValues
}

// Guided reports whether the answer is filled in node by node.
func (b Board) Guided() bool {
	return (b.Control == question.ValueBoxes || b.Control == question.TraceBoxes) && !b.Item.Form.HasOptions()
}

// tapsAreAnswer reports whether picking or crossing out leaves changes the answer.
func (b Board) tapsAreAnswer() bool {
	crosses := b.Control == question.LeafMarks || b.Control == question.TraceBoxes
	return b.MarksAreAnswer && (crosses || b.Picks())
}

// IsAnswer reports whether a field at a node is part of the answer.
func (b Board) IsAnswer(id tree.NodeID, field Field) bool {
	if !b.MarksAreAnswer {
		return false
	}
	switch b.Control {
	case question.RootBox:
		return id == tree.Root && field == Value
	case question.WindowBox:
		return id == b.Item.Target.Node && field != Value
	case question.ValueBoxes:
		return field == Value
	default:
		return b.Control == question.TraceBoxes
	}
}

func (b Board) hasNode(id tree.NodeID) bool {
	return b.Item.Tree != nil && id >= 0 && int(id) < len(b.Item.Tree.Nodes)
}

func (b Board) leavesBelow(id tree.NodeID) (leaves tree.LeafSet) {
	n := &b.Item.Tree.Nodes[id]
	leaves.AddRun(n.FirstLeaf, n.LastLeaf())
	return leaves
}
