package solver

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/tree"
)

// Narrate tells one step in a sentence or two.
func (tr *Trace) Narrate(s Step) string {
	switch {
	case s.Action == Finish:
		return tr.finish()
	case s.Action == Cut:
		return tr.cutoff(s)
	case s.Action == Enter && tr.Exact != nil:
		return "Enter " + tr.titled(s.Node) + "."
	case s.Action == Enter:
		return "Enter " + tr.titled(s.Node) + " with " + s.Window.Named() + "."
	}
	name := tr.Tree.Label(s.Node)
	told := name + " reads " + tr.leafRead(s.Child)
	if tr.Tree.Nodes[s.Child].Type != tree.Leaf {
		if tr.Exact != nil {
			return tr.equation(s.Child) + ", which goes up to " + name + "."
		}
		told = tr.returns(s.Child)
	}
	if tr.Exact != nil {
		return told + "."
	}
	return told + "; " + tr.update(s, tr.Visits[s.Child].In) + ". Now " + s.Window.Named() + "." + tr.nothingLeft(s)
}

// Line is a part of the worked steps, with the node that it is about.
type Line struct {
	Node  tree.NodeID
	Depth int
	Text  string
}

// Working tells the whole search briefly, in about one line a node.
func (tr *Trace) Working() []Line {
	var lines []Line
	if tr.Exact != nil {
		for s := range tr.Steps() {
			if s.Action == Take && tr.Tree.Nodes[s.Child].Type != tree.Leaf {
				lines = append(lines, Line{s.Child, int(tr.Tree.Nodes[s.Child].Depth), tr.equation(s.Child) + "."})
			}
		}
		return append(lines, Line{tree.Root, 0, tr.finish()})
	}

	current := tree.NoNode // the node that the last line is about
	say := func(id tree.NodeID, text string) {
		if id == current {
			lines[len(lines)-1].Text += " " + text
			return
		}
		current = id
		lines = append(lines, Line{id, int(tr.Tree.Nodes[id].Depth), text})
	}
	steps := slices.Collect(tr.Steps())
	for i := 0; i < len(steps); i++ {
		switch s := steps[i]; {
		case s.Action == Enter:
			say(s.Node, tr.titled(s.Node)+" enters with "+s.Window.Display()+".")
		case s.Action == Cut:
			say(s.Node, tr.cutoff(s))
		case s.Action == Finish:
			say(s.Node, tr.finish())
		case tr.Tree.Nodes[s.Child].Type != tree.Leaf:
			say(s.Child, tr.returns(s.Child)+"; "+tr.update(s, tr.Visits[s.Child].In)+"."+tr.nothingLeft(s))
		default:
			read := []string{tr.leafRead(s.Child)}
			for ; steps[i+1].Action == Take && steps[i+1].Node == s.Node; i++ {
				read = append(read, tr.leafRead(steps[i+1].Child))
			}
			say(s.Node, tr.Tree.Label(s.Node)+" reads "+strings.Join(read, ", ")+"; "+
				tr.update(steps[i], tr.Visits[s.Child].In)+"."+tr.nothingLeft(steps[i]))
		}
	}
	return lines
}

func (tr *Trace) titled(id tree.NodeID) string {
	return tr.Tree.Label(id) + " (" + tr.Tree.Nodes[id].Type.Display() + ")"
}

func (tr *Trace) leafRead(id tree.NodeID) string {
	return tr.Tree.Label(id) + " = " + tr.Visits[id].Returned.Display()
}

func (tr *Trace) returns(id tree.NodeID) string {
	told := tr.Tree.Label(id) + " returns " + tr.Visits[id].Returned.Display()
	if tr.Visits[id].Bound != Exactly {
		told += " (a bound: its value is " + tr.Shown(id) + ")"
	}
	return told
}

// update says what became of the bound that the step's node owns.
func (tr *Trace) update(s Step, before Window) string {
	bound, old, now := "α", before.Alpha, s.Window.Alpha
	if tr.Tree.Nodes[s.Node].Type == tree.Min {
		bound, old, now = "β", before.Beta, s.Window.Beta
	}
	verb := " becomes "
	if old == now {
		verb = " stays "
	}
	return tr.Tree.Label(s.Node) + "'s " + bound + verb + now.Display()
}

func (tr *Trace) closed(w Window) string {
	return "α = " + w.Alpha.Display() + " " + tr.Rules.Cutoff.Sign() + " β = " + w.Beta.Display()
}

func (tr *Trace) nothingLeft(s Step) string {
	if tr.Visits[s.Child].Cuts || !tr.Rules.Cutoff.Stops(s.Window) {
		return ""
	}
	return " " + tr.closed(s.Window) + ", but " + tr.Tree.Label(s.Node) + " has nothing left to skip."
}

func (tr *Trace) cutoff(s Step) string {
	skipped, verb, name := tr.Skipped(s.Child), " are", "α"
	if len(skipped) == 1 {
		verb = " is"
	}
	if tr.Tree.Nodes[s.Node].Type == tree.Max {
		name = "β"
	}
	return tr.closed(s.Window) + ", so " + tr.Tree.Label(s.Node) + " stops: " +
		tree.ListLeaves(skipped) + verb + " pruned (" + name + "-cutoff)."
}

// equation shows how an inner node's exact value comes from its children's.
func (tr *Trace) equation(id tree.NodeID) string {
	n := &tr.Tree.Nodes[id]
	terms := make([]string, n.Children)
	for i := range terms {
		terms[i] = tr.Shown(n.Child(i))
		if n.Type == tree.Chance {
			if tr.Exact[n.Child(i)].Sign() < 0 {
				terms[i] = "(" + terms[i] + ")"
			}
			terms[i] = tr.Tree.Probability(n.Child(i)).RatString() + " × " + terms[i]
		}
	}
	sum := n.Type.String() + "(" + strings.Join(terms, ", ") + ")"
	if n.Type == tree.Chance {
		sum = strings.Join(terms, " + ")
	}
	return tr.Tree.Label(id) + " = " + sum + " = " + tr.Shown(id)
}

func (tr *Trace) finish() string {
	told := "A returns " + tr.Shown(tree.Root) + ", the value of the tree."
	if tr.Exact != nil {
		told = tr.equation(tree.Root) + ", the value of the tree."
	}
	switch len(tr.BestMoves) {
	case 0:
		return told
	case 1:
		return fmt.Sprintf("%s The best move is %d.", told, tr.BestMoves[0])
	}
	return told + " The best moves are " + ListMoves(tr.BestMoves) + "."
}

// Results returns the results as labelled lines.
func (tr *Trace) Results() [][2]string {
	value := tr.Shown(tree.Root)
	if strings.Contains(value, "/") {
		value += " ≈ " + tree.Minus(tr.Value().FloatString(2))
	}
	results := [][2]string{{"Value", value}}
	if len(tr.BestMoves) == 1 {
		results = append(results, [2]string{"Best move", ListMoves(tr.BestMoves)})
	} else if len(tr.BestMoves) > 1 {
		results = append(results, [2]string{"Best moves", ListMoves(tr.BestMoves)})
	}
	results = append(results, [2]string{"Pruned", tree.ListLeaves(tr.Pruned)},
		[2]string{"Leaves read", fmt.Sprintf("%d, against %d for plain minimax", len(tr.Evaluated), len(tr.Tree.Leaves))})
	if tr.Exact == nil {
		results = append(results, [2]string{"Cutoffs", fmt.Sprintf("%d α (at MIN nodes), %d β (at MAX nodes)", tr.Cutoffs.Alpha, tr.Cutoffs.Beta)})
	}
	return append(results, [2]string{"Rules", tr.Rules.Brief(tr.Tree.Top)})
}

// ListMoves spells move numbers as "2, 1, 3".
func ListMoves(moves []int) string {
	parts := make([]string, len(moves))
	for i, move := range moves {
		parts[i] = strconv.Itoa(move)
	}
	return strings.Join(parts, ", ")
}
