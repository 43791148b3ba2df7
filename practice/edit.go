package practice

import (
	"errors"
	"maps"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Edit is one change to the work on a part. Only one of its fields is set.
type Edit struct {
	Type   *string      `json:"type,omitempty"`   // replaces the typed answer
	Clear  bool         `json:"clear,omitempty"`  // erases the answer and all marks on the tree
	Flag   *bool        `json:"flag,omitempty"`   // flags the part to come back to, or removes the flag
	Toggle *tree.NodeID `json:"toggle,omitempty"` // crosses out or picks the leaves below a node, or undoes that
	Write  *Write       `json:"note,omitempty"`
	Cut    *Cut         `json:"cut,omitempty"`
}

// Type returns the Edit that replaces the typed answer.
func Type(text string) Edit { return Edit{Type: &text} }

// Write fills in a field at an inner node.
type Write struct {
	Node  tree.NodeID `json:"node"`
	Field Field       `json:"field"`
	Text  string      `json:"text"`
}

// Cut makes a cutoff just before Node if On is set, which crosses out Node and the siblings that are searched after it.
// Otherwise it restores Node alone.
type Cut struct {
	Node tree.NodeID `json:"node"`
	On   bool        `json:"on"`
}

// Apply makes an edit, and updates the typed answer from the marks on the tree, or the marks from the answer. It fails
// if the edit is empty, or names a node or field that the student cannot mark.
func (w *Work) Apply(e Edit) error {
	marksChangeAnswer := false
	switch {
	case e.Type != nil:
		w.setTyped(*e.Type)
	case e.Clear:
		w.Typed, w.Crossed, w.Picked, w.Notes = "", nil, nil, nil
	case e.Flag != nil:
		w.Flagged = *e.Flag
	case e.Toggle != nil && *e.Toggle == tree.Root: // no branch leads to the root
	case e.Toggle != nil && w.hasBranchTo(*e.Toggle):
		w.toggle(*e.Toggle)
		marksChangeAnswer = w.tapsAreAnswer()
	case e.Cut != nil && w.hasBranchTo(e.Cut.Node):
		w.cut(*e.Cut)
		marksChangeAnswer = w.tapsAreAnswer() && !w.Picks()
	case e.Write != nil && slices.Contains(w.Fields, e.Write.Field) && slices.Contains(w.Item.Tree.Inner, e.Write.Node):
		w.write(*e.Write)
		marksChangeAnswer = w.IsAnswer(e.Write.Node, e.Write.Field)
	default:
		return errors.New("the tree has no such place")
	}
	if marksChangeAnswer {
		w.Typed = w.Item.Spell(w.markup())
	}
	return nil
}

func (b Board) hasBranchTo(id tree.NodeID) bool {
	return b.Editable && id != tree.Root && b.hasNode(id)
}

// setTyped replaces the typed answer. If the text is blank or can be read, the marks on the tree are set to show it.
// Rough work is left alone.
func (w *Work) setTyped(text string) {
	w.Typed = text
	var answer question.Answer
	var err error
	if !w.Item.IsBlank(text) {
		answer, err = w.Item.Read(text)
	}
	if err != nil || !w.MarksAreAnswer {
		return
	}
	m := w.Item.Markup(answer)
	if w.Picks() {
		w.Picked = m.Picked
	} else if w.tapsAreAnswer() {
		var kept tree.LeafSet
		if w.Item.Form == question.MSQ { // the options name only four leaves, so other crosses are rough work
			const all = question.Choice(1<<question.OptionCount - 1)
			kept = tree.SetOf(w.Crossed...).Without(w.Item.Markup(all).Crossed)
		}
		w.Crossed = slices.Collect(kept.Differences(m.Crossed).All())
	}
	for _, id := range w.Item.Tree.Inner {
		note := m.Notes[id]
		for field, text := range (Note{Alpha: note.Alpha, Beta: note.Beta, Value: note.Value}) {
			if w.IsAnswer(id, field) {
				w.write(Write{id, field, text})
			}
		}
	}
}

func (w *Work) write(e Write) {
	if w.Notes == nil {
		w.Notes = map[tree.NodeID]Note{}
	}
	if w.Notes[e.Node] == nil {
		w.Notes[e.Node] = Note{}
	}
	w.Notes[e.Node][e.Field] = e.Text
	if e.Text == "" {
		delete(w.Notes[e.Node], e.Field)
		maps.DeleteFunc(w.Notes, func(_ tree.NodeID, note Note) bool { return len(note) == 0 })
	}
}

// toggle acts on a tap on the branch into a node: it picks the path or the leaves, or crosses out or restores them.
func (w *Work) toggle(id tree.NodeID) {
	switch {
	case w.Control == question.PathPicks:
		w.pickPath(id)
	case w.Picks():
		w.pickLeaves(id)
	default:
		w.cross(id, w.Crosses() && !w.IsCrossed(id))
	}
}

func (w *Work) cross(id tree.NodeID, on bool) {
	crossed := tree.SetOf(w.Crossed...).Without(w.leavesBelow(id))
	if on {
		crossed = crossed.Differences(w.leavesBelow(id))
	}
	w.Crossed = slices.Collect(crossed.All())
}

// pickLeaves picks the leaves below a node, in the order of search. If all are picked already, it unpicks them.
func (w *Work) pickLeaves(id tree.NodeID) {
	n := &w.Item.Tree.Nodes[id]
	leaves := slices.Clone(w.Item.Tree.Leaves[n.FirstLeaf : n.LastLeaf()+1])
	if w.Item.Rules.Order == solver.RightToLeft {
		slices.Reverse(leaves)
	}
	added := without(leaves, w.Picked)
	if len(added) == 0 {
		w.Picked = without(w.Picked, leaves)
	}
	w.Picked = append(w.Picked, added...)
}

func without(nodes, unwanted []tree.NodeID) []tree.NodeID {
	return slices.DeleteFunc(slices.Clone(nodes), func(id tree.NodeID) bool { return slices.Contains(unwanted, id) })
}

// pickPath picks the path from the root down to a node. A second tap on the path's last node clears the path.
func (w *Work) pickPath(end tree.NodeID) {
	again := len(w.Picked) > 0 && w.Picked[len(w.Picked)-1] == end
	w.Picked = nil
	for id := end; id != tree.NoNode && !again; id = w.Item.Tree.Nodes[id].Parent {
		w.Picked = slices.Insert(w.Picked, 0, id)
	}
}

func (w *Work) cut(e Cut) {
	if e.On {
		siblings := w.searchOrder()(w.Item.Tree.Nodes[e.Node].Parent)
		for _, id := range siblings[slices.Index(siblings, e.Node):] {
			w.cross(id, true)
		}
	} else if w.IsCrossed(e.Node) {
		w.cross(e.Node, false)
	}
}
