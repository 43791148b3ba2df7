package question

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// TraceLine is what a trace says of one inner node. A student's line may lack the window or the value.
type TraceLine struct {
	Node                tree.NodeID
	Window              solver.Window // at the moment that Rules.WindowsAt names
	Value               tree.Value    // as returned
	HasWindow, HasValue bool
}

// note returns the line as it is written at its node.
func (line TraceLine) note() (n Note) {
	if line.HasWindow {
		n.Alpha, n.Beta = line.Window.Alpha.String(), line.Window.Beta.String()
	}
	if line.HasValue {
		n.Value = line.Value.String()
	}
	return n
}

// Trace is a whole search: a line for each inner node that is entered, and the leaves that are pruned.
type Trace struct {
	Lines  []TraceLine
	Pruned Leaves
}

// Line returns the trace's line for a node. If there is none, the result has neither window nor value.
func (t Trace) Line(id tree.NodeID) TraceLine {
	if i := slices.IndexFunc(t.Lines, func(line TraceLine) bool { return line.Node == id }); i >= 0 {
		return t.Lines[i]
	}
	return TraceLine{Node: id}
}

func (t Trace) spell(number func(tree.Value) string, arrow string) string {
	var text strings.Builder
	for _, line := range t.Lines {
		text.WriteString(t.Pruned.Shape.Label(line.Node) + ":")
		if line.HasWindow {
			text.WriteString(" " + number(line.Window.Alpha) + ", " + number(line.Window.Beta))
		}
		if line.HasValue {
			text.WriteString(arrow + number(line.Value))
		}
		text.WriteString("; ")
	}
	return text.String() + "pruned "
}

func (t Trace) String() string { return t.spell(tree.Value.String, " -> ") + t.Pruned.String() }

// Display implements Answer.
func (t Trace) Display() string { return t.spell(tree.Value.Display, " → ") + t.Pruned.Display() }

// Accepts implements Answer. The lines may come in any order, and those in a pruned subtree are ignored.
func (t Trace) Accepts(given Answer) bool {
	other, ok := given.(Trace)
	return ok && t.Distance(other) == 0
}

// SortKey implements Answer.
func (t Trace) SortKey() float64 { return float64(len(t.Lines)) }

// Distance implements Answer. It counts the windows, values and pruned leaves in which other differs.
func (t Trace) Distance(other Answer) float64 {
	o, _ := other.(Trace)
	distance := t.Pruned.Distance(&o.Pruned)
	for _, line := range t.Lines {
		theirs := o.Line(line.Node)
		distance += max(unlike(line.Window, theirs.Window), unlike(line.HasWindow, theirs.HasWindow))
		distance += max(unlike(line.Value, theirs.Value), unlike(line.HasValue, theirs.HasValue))
	}
	return distance
}

// TraceType is the type of Trace.
var TraceType = &AnswerType{
	Control: TraceBoxes,
	instruction: func(p Problem) string {
		return "Write each node as " + p.Tree.Label(tree.Root) +
			": α, β -> value, with a semicolon after it. End with the word pruned and the pruned leaves."
	},
	example: func(p Problem) string {
		example := Trace{Pruned: Leaves{tree.SetOf(tree.LeafID(len(p.Tree.Leaves) - 1)), p.Tree.Shape}}
		for _, id := range p.Tree.Inner[:min(2, len(p.Tree.Inner))] {
			example.Lines = append(example.Lines, TraceLine{id, solver.FullWindow, tree.Int(3), true, true})
		}
		return example.String()
	},
	read: readTrace,
}

// spellTrace spells the trace that is marked on a tree, or "" if nothing is. It leaves out a window that lacks a bound.
func spellTrace(t *tree.Tree, m Markup) string {
	text := ""
	for _, id := range t.Inner {
		line := m.Notes[id].window()
		if value := m.Notes[id].Value; value != "" {
			line += " returns " + value
		}
		if line != "" {
			text += t.Label(id) + ": " + strings.TrimSpace(line) + "; "
		}
	}
	if text == "" && m.Crossed.Len() == 0 {
		return ""
	}
	return text + "pruned " + string(t.AppendLeaves(nil, m.Crossed))
}

// readTrace takes lines and at most one list of leaves, in any order. Without a list, nothing is pruned.
//
//	line = label [":"] [window] [("->" | "=" | "returns" | ",") ["<=" | ">="] value]
//	list = "pruned" [":"] leaves | leaves "pruned"
func readTrace(r *reader) (Answer, error) {
	t := Trace{Pruned: Leaves{Shape: r.Tree.Shape}}
	listed := false
	for r.dashed = false; !r.done(); r.takeAll(";|,|.|and") {
		list, isList := r.prunedList()
		if isList && listed {
			return nil, errors.New("it says twice what is pruned")
		} else if isList {
			pruned, err := list.whole(PrunedType)
			if err != nil {
				return nil, fmt.Errorf("in what is pruned, %w", err)
			}
			t.Pruned.Set, listed = SetOf(pruned), true
			continue
		}
		line, err := r.traceLine()
		if err != nil {
			return nil, err
		}
		if earlier := t.Line(line.Node); earlier.HasWindow || earlier.HasValue {
			return nil, fmt.Errorf("%s has two lines", r.Tree.Label(line.Node))
		} else if line.HasWindow || line.HasValue {
			t.Lines = append(t.Lines, line)
		}
	}
	if len(t.Lines) == 0 && !listed {
		return nil, errors.New("it has no node with a window or a value")
	}
	return t, nil
}

// prunedList takes a list of pruned leaves and returns a reader of its tokens, or false if no such list comes next.
func (r *reader) prunedList() (*reader, bool) {
	const words = "pruned|prune|prunes|pruned leaves|cut|cuts|cut off|skipped"
	leads := r.takeWord(words)
	if leads {
		r.separator()
	}
	end := 0
	startsLine := func(at int) bool { return r.isLabel(at) && r.peek(at+1).text == ":" }
	for end < len(r.tokens) && r.peek(end).text != ";" && !startsLine(end) {
		end++
	}
	// Semicolons may also separate the leaves themselves.
	if leads && r.index(":|->|=>") < 0 {
		end = len(r.tokens)
	}
	list := r.readerOf(r.tokens[:end])
	switch {
	case leads:
	case list.index("->|:") < 0 && list.dropLast(words+"|are pruned|is pruned"):
	case list.all("no pruning"):
		list = r.reader("none")
	default:
		return nil, false
	}
	r.tokens = r.tokens[end:]
	return list, true
}

func (r *reader) traceLine() (line TraceLine, err error) {
	const returns = "returns|return|returned" // after which comes a value, and never a window
	const arrows = returns + "|->|=>|=|value|v|gives"
	start := r.peek(0).typed
	id, found := r.innerNode()
	if !found {
		return line, fmt.Errorf("a line must start with an inner node's label, not with %.20q", start)
	}
	line.Node = id
	// Not separator: a dash that touches the colon is a minus sign here, since α comes next and is often negative.
	r.take(":")
	valueOnly := r.attempt(func() bool {
		if r.take(returns) {
			r.takeAll(arrows)
			return true
		}
		return r.takeAll(arrows) && !r.attempt(func() bool { _, err := r.window(false); return err == nil })
	})
	if !valueOnly && (r.done() || r.peek(0).text == ";") {
		return line, nil
	}
	if !valueOnly {
		r.take("=")
		line.Window, err = r.window(false)
		if err != nil {
			return line, fmt.Errorf("at %s, %w", r.Tree.Label(id), err)
		}
		line.HasWindow = true
		if !r.attempt(func() bool { r.take(",|:"); return r.takeAll(arrows) || r.startsNumber() }) {
			return line, nil
		}
	}
	r.take("<=|>=")
	line.Value, err = r.wholeBound(false)
	line.HasValue = err == nil
	if err != nil {
		return line, fmt.Errorf("the value of %s: %w", r.Tree.Label(id), err)
	}
	return line, nil
}

// startsNumber reports whether a number or its sign comes next. A dash counts as a sign only after a space.
func (r *reader) startsNumber() bool {
	first := r.peek(0)
	isSign := first.is(minus+"|+") || first.text == dash && first.spaced
	return first.sort == numberToken || isSign
}
