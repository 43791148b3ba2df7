package solver

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"gametree/tree"
)

// Narrate tells one step in a sentence or two, followed by the step's Aside.
func (tr *Trace) Narrate(s Step) string {
	if aside := tr.asideSentence(s); aside != "" && s.Action != Finish {
		return tr.Caption(s) + " " + aside
	}
	return tr.Caption(s)
}

// Caption is Narrate without the aside, for a picture that shows the aside beside the tree.
func (tr *Trace) Caption(s Step) string { return tr.method.narrate(tr, s) }

func (tr *Trace) asideSentence(s Step) string {
	aside := tr.Aside(s)
	if aside == nil {
		return ""
	}
	return aside[0] + ": " + strings.Join(aside[1:], ", ") + "."
}

// Line is a part of the worked steps, with the node that it is about.
type Line struct {
	Node  tree.NodeID
	Depth int
	Text  string
	Shown bool // the solved figure shows all that the line says; if false, the line makes sense without the other lines
}

// Working tells the whole search briefly, in about one line a node.
func (tr *Trace) Working() []Line { return tr.method.working(tr) }

// mostListed is the most leaves that one line of Results lists by label. Summary has no such limit.
const mostListed = 500

// Results returns what the search found as pairs of a label and a text, such as {"Pruned", "L4, L5"}.
func (tr *Trace) Results() [][2]string {
	t := tr.Tree
	value := tr.Shown(tree.Root)
	if t.HasChance && !isDecimal(tr.Value()) {
		value += " ≈ " + tree.Minus(tr.Value().FloatString(2))
	}
	results := [][2]string{{"Value", value}}
	if failure := tr.windowFailure(); failure != "" {
		results = append(results, [2]string{"Window", "the search " + failure})
	}
	if len(tr.BestMoves) == 1 {
		results = append(results, [2]string{"Best move", tr.movesInWords()})
	} else if len(tr.BestMoves) > 1 {
		results = append(results, [2]string{"Best moves", tr.movesInWords()})
	}
	read := fmt.Sprintf("%d, against %d for plain minimax", len(tr.Evaluated), len(t.Leaves))
	pruned := countLeaves(len(tr.Pruned))
	if len(tr.Pruned) <= mostListed {
		pruned = t.ListLeaves(tr.Pruned)
	}
	if !tr.Unpruned() {
		results = append(results, [2]string{"Pruned", pruned}, [2]string{"Leaves read", read})
	}
	results = append(results, tr.method.results(tr)...)
	return append(results, [2]string{"Rules", tr.Brief()})
}

func isDecimal(r *big.Rat) bool {
	_, exact := r.FloatPrec()
	return exact
}

// Brief states, in a few words, the rules that bear on this search.
func (tr *Trace) Brief() string { return tr.method.brief(tr.Rules, tr.Tree.Top) }

// ListMoves spells move numbers as "2, 1, 3".
func ListMoves(moves []int) string {
	parts := make([]string, len(moves))
	for i, move := range moves {
		parts[i] = strconv.Itoa(move)
	}
	return strings.Join(parts, ", ")
}

// The methods below make the phrases that the searches share.

func (tr *Trace) line(id tree.NodeID, text string) Line {
	return Line{Node: id, Depth: int(tr.Tree.Nodes[id].Depth), Text: text}
}

// appendSentence adds a step's text to the last line, if that is about the same inner node, or else as a new line.
func (tr *Trace) appendSentence(lines []Line, s Step, text string) []Line {
	line := tr.line(s.Node, text)
	if s.Action == Take && !tr.Reads(s) {
		line = tr.line(s.Child, text)
	}
	line.Shown = s.Action == Enter || s.Action == Take
	if len(lines) == 0 || lines[len(lines)-1].Node != line.Node {
		return append(lines, line)
	}
	last := &lines[len(lines)-1]
	last.Text += " " + text
	last.Shown = last.Shown && line.Shown
	return lines
}

// everyStep returns lines for Working that narrate every step in full.
func (tr *Trace) everyStep() []Line {
	var lines []Line
	for _, s := range tr.steps {
		lines = tr.appendSentence(lines, s, tr.Narrate(s))
	}
	return lines
}

func countLeaves(n int) string {
	if n == 1 {
		return "1 leaf"
	}
	return strconv.Itoa(n) + " leaves"
}

// valueMarks returns the mark that shows an inner node's value, if the node returns in this step, and else nil.
func (tr *Trace) valueMarks(s Step) []Mark {
	if s.Action == Finish || s.Action == Take && !tr.Reads(s) {
		return []Mark{{Node: s.Subject(), Value: tr.Shown(s.Subject())}}
	}
	return nil
}

func (tr *Trace) labelAndType(id tree.NodeID) string {
	return tr.Tree.Label(id) + " (" + tr.Tree.Nodes[id].Type.Display() + ")"
}

func (tr *Trace) leafRead(id tree.NodeID) string {
	return tr.Tree.Label(id) + " = " + tr.Tree.LeafText(tr.Tree.Nodes[id].FirstLeaf)
}

// arePruned returns a clause such as "L4, L5 are pruned".
func (tr *Trace) arePruned(leaves []tree.LeafID) string {
	if len(leaves) == 1 {
		return tr.Tree.ListLeaves(leaves) + " is pruned"
	}
	return tr.Tree.ListLeaves(leaves) + " are pruned"
}

// movesInWords lists the best moves by number: "1, 3", or in a game's tree "1 (take 2 from heap 3)".
func (tr *Trace) movesInWords() string {
	t := tr.Tree
	if !t.HasPositions() {
		return ListMoves(tr.BestMoves)
	}
	moves := make([]string, len(tr.BestMoves))
	for i, move := range tr.BestMoves {
		moves[i] = fmt.Sprintf("%d (%s)", move, t.Move(t.Nodes[tree.Root].Child(move-1)).Words)
	}
	return strings.Join(moves, ", ")
}

// bestMoves returns a sentence on the best moves, with a leading space, or "" if the search found none.
func (tr *Trace) bestMoves() string {
	switch len(tr.BestMoves) {
	case 0:
		return ""
	case 1:
		return " The best move is " + tr.movesInWords() + "."
	}
	return " The best moves are " + tr.movesInWords() + "."
}
