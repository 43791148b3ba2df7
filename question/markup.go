package question

import (
	"cmp"
	"slices"

	"gametree/tree"
)

// Markup is an answer, or the working towards one, as it stands on the tree.
type Markup struct {
	Crossed tree.LeafSet         // the leaves that are pruned
	Picked  []tree.NodeID        // in the order of picking
	Notes   map[tree.NodeID]Note // what is written at inner nodes
}

// Note is what is written at a node, as typed. Any of it may be empty.
type Note struct{ Alpha, Beta, Value string }

// Control returns the input that takes the item's answer. It is OptionList for an mcq or msq.
func (it *Item) Control() Control { return it.Expects().Control }

// TreeControl returns the input that would take the answer on a screen if the item had no options. A teacher's own mcq
// or msq has no such input, and gives OptionList.
func (it *Item) TreeControl() Control {
	if !it.Solved() && it.Form.HasOptions() {
		return OptionList
	}
	return cmp.Or(it.written().treeControl, it.written().Control)
}

// Markup returns the marks that show an answer on the tree. For a Choice, they show each chosen option.
func (it *Item) Markup(answer Answer) Markup {
	m := Markup{Notes: map[tree.NodeID]Note{}}
	choice, chosen := answer.(Choice)
	if !chosen && answer != nil {
		it.mark(&m, plain(answer))
	}
	for _, i := range choice.Indexes() {
		if option, ok := it.Meaning(i); ok {
			it.mark(&m, option)
		}
	}
	return m
}

// mark adds a written answer to the markup, as the item's control shows it.
func (it *Item) mark(m *Markup, answer Answer) {
	switch it.TreeControl() {
	case RootBox:
		m.Notes[tree.Root] = Note{Value: answer.String()}
	case LeafMarks:
		m.Crossed = m.Crossed.Differences(SetOf(answer).Without(m.Crossed))
	case LeafPicks, NodeSteps, PathPicks:
		m.Picked = append(m.Picked, NodesOf(answer)...)
	case WindowBox:
		w, _ := answer.(Window)
		m.Notes[it.Target.Node] = Note{Alpha: w.Alpha.String(), Beta: w.Beta.String()}
	case ValueBoxes:
		values, _ := answer.(NodeValues)
		for _, node := range values {
			m.Notes[node.Node] = Note{Value: node.Value.String()}
		}
	case TraceBoxes:
		t, _ := answer.(Trace)
		m.Crossed = t.Pruned.Set
		for _, line := range t.Lines {
			m.Notes[line.Node] = line.note()
		}
	case TextLine, NumberBox, OptionList:
	}
}

// Spell returns the answer that a markup gives, as it could be typed: for an mcq or msq, the letters of the options
// that match the markup. It is empty if the markup gives no answer or matches no option.
func (it *Item) Spell(m Markup) string {
	text := it.spellWritten(m)
	if !it.Form.HasOptions() || text == "" {
		return text
	}
	answer, err := it.reader(text).whole(it.written())
	if err != nil {
		return ""
	}
	return it.AsLetters(it.selected(answer).String())
}

// spellWritten is Spell as if the item had no options.
func (it *Item) spellWritten(m Markup) string {
	switch control := it.TreeControl(); {
	case control == RootBox:
		return m.Notes[tree.Root].Value
	case control == WindowBox:
		return m.Notes[it.Target.Node].window()
	case control == ValueBoxes:
		empty := func(id tree.NodeID) bool { return m.Notes[id].Value == "" }
		written := slices.DeleteFunc(slices.Clone(it.Tree.Inner), empty)
		return list(written, func(id tree.NodeID) string { return it.Tree.Label(id) + "=" + m.Notes[id].Value })
	case control == TraceBoxes:
		return spellTrace(it.Tree, m)
	case control == LeafPicks, control == NodeSteps, control == PathPicks:
		return Labels(it.Tree.Shape, m.Picked)
	case control != LeafMarks, m.Crossed.Len() == 0:
		return ""
	case it.written() == EdgesType:
		return EdgesAbove(it.Tree.Shape, m.Crossed).String()
	}
	return string(it.Tree.AppendLeaves(nil, m.Crossed))
}

// window spells a note's α and β as "(α, β)", or returns "" if either is missing. The brackets make the parser reject
// two numbers typed into one input box, which it might otherwise take as α and β.
func (n Note) window() string {
	if n.Alpha == "" || n.Beta == "" {
		return ""
	}
	return "(" + n.Alpha + ", " + n.Beta + ")"
}

// selected returns the options that someone with any of these written answers would choose.
func (it *Item) selected(answers ...Answer) Choice {
	for _, answer := range answers {
		if leaves, isSet := answer.(*Leaves); isSet && it.Form == MSQ {
			answers = slices.Concat(answers, leaves.members())
		}
	}
	return it.optionsWhere(func(option Answer) bool { return Accepted(answers, option) })
}
