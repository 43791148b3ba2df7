package practice

import (
	"maps"
	"slices"
	"strings"

	"gametree/grader"
	"gametree/question"
	"gametree/templates/layout"
	"gametree/tree"
)

// Work is what a student has done on one part. The typed answer and the marks on the tree are kept in step: an edit
// to either updates the other. Marks that are not part of the answer are rough work.
type Work struct {
	Typed   string               `json:"typed,omitempty"`
	Crossed []tree.LeafID        `json:"crossed,omitempty"`
	Picked  []tree.NodeID        `json:"picked,omitempty"` // in the order of picking
	Notes   map[tree.NodeID]Note `json:"notes,omitempty"`

	Took    Span    `json:"took,omitempty"`
	Visited bool    `json:"visited,omitempty"`
	Flagged bool    `json:"flagged,omitempty"` // the student means to come back to the part
	Hints   int     `json:"hints,omitempty"`
	Helped  bool    `json:"helped,omitempty"`  // the student took a hint, or was stopped at a slip
	Stopped bool    `json:"stopped,omitempty"` // the student was stopped at a slip
	Verdict Verdict `json:"verdict,omitzero"`  // once the exercise has ended

	Board `json:"-"` // set when the exercise's questions are loaded
}

// Field is something that can be written at a node.
type Field string

// The fields.
const (
	Alpha Field = "alpha"
	Beta  Field = "beta"
	Value Field = "value"
)

// Note is what is written at a node, as it was typed.
type Note map[Field]string

// Trouble says why the answer cannot be read. It returns "" if the answer can be read, or is blank.
func (w *Work) Trouble() string { return grader.Trouble(w.Item, w.Typed) }

// Answered reports whether there is an answer that can be read.
func (w *Work) Answered() bool { return !w.Item.IsBlank(w.Typed) && w.Trouble() == "" }

// Marked reports whether the student has crossed, picked or written anything on the tree. It is not about grading.
func (w *Work) Marked() bool { return len(w.Crossed)+len(w.Picked)+len(w.Notes) > 0 }

// fits reports whether stored work names only nodes that its item's tree has, and has no negative count of hints.
func (w *Work) fits() bool {
	nodes := slices.AppendSeq(slices.Clone(w.Picked), maps.Keys(w.Notes))
	noSuchNode := func(id tree.NodeID) bool { return !w.hasNode(id) }
	noSuchLeaf := func(leaf tree.LeafID) bool {
		return w.Item.Tree == nil || leaf < 0 || int(leaf) >= len(w.Item.Tree.Leaves)
	}
	return w.Hints >= 0 && !slices.ContainsFunc(w.Crossed, noSuchLeaf) && !slices.ContainsFunc(nodes, noSuchNode)
}

// IsCrossed reports whether every leaf below a node is crossed out. The root never is.
func (w *Work) IsCrossed(id tree.NodeID) bool {
	return id != tree.Root && w.leavesBelow(id).Without(tree.SetOf(w.Crossed...)).Len() == 0
}

func (w *Work) markup() question.Markup {
	m := question.Markup{Crossed: tree.SetOf(w.Crossed...), Picked: w.Picked, Notes: map[tree.NodeID]question.Note{}}
	for id, note := range w.Notes {
		text := func(field Field) string { return strings.TrimSpace(note[field]) }
		m.Notes[id] = question.Note{Alpha: text(Alpha), Beta: text(Beta), Value: text(Value)}
	}
	return m
}

// Figure returns the tree with the student's own marks and notes on it. In a trace, notes on a pruned subtree do not
// count, and are hidden until the student undoes the cutoff.
func (w *Work) Figure() layout.Figure {
	m := w.markup()
	if w.Control == question.TraceBoxes {
		maps.DeleteFunc(m.Notes, func(id tree.NodeID, _ question.Note) bool { return w.IsCrossed(id) })
	}
	return layout.Written(w.Item.Tree, m)
}
