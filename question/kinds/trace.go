package kinds

import (
	"math/big"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// WholeTrace asks for the whole search: each node's window and the value that it returns, and what is pruned.
var WholeTrace = register(13, wholeTrace{&traits{
	Name:     "trace",
	Title:    "The whole search",
	Forms:    []question.Form{question.Written},
	Answer:   question.TraceType,
	Topic:    question.AboutValues | question.AboutPruning | question.AboutWindows,
	Pruning:  true,
	Mistakes: searchMistakes,
	Needs:    question.NeedsWindows,
}})

type wholeTrace struct{ *traits }

func (wholeTrace) Work(s *tree.Shape) int { return 40 * (len(s.Leaves) + 8) }

func (wholeTrace) Prompt(p question.Problem, _ question.Form) string {
	when := [...]string{solver.OnEntry: "they are passed in", solver.OnExit: "the node is left"}[p.Rules.WindowsAt]
	return "Carry out " + p.Rules.Noun() + ". For each inner node that it enters, give α and β as " + when + ", " +
		"and the value that the node returns. Then show what is pruned."
}

func (wholeTrace) Solve(p question.Problem, m solver.Mistake) (answers []question.Answer) {
	searched, when := momentUnder(p, m)
	tr, out := solver.Follow(p.Tree, p.Rules, searched)
	forms := 1
	if m == solver.FinalWindows {
		forms = 2 // the two conventions of solver.Trace.LeftWith
	}
	for form := 0; form < forms && !out.Blocked; form++ {
		window := func(id tree.NodeID) solver.Window { return tr.Visits[id].In }
		if when == solver.OnExit {
			window = func(id tree.NodeID) solver.Window { return tr.LeftWith(id)[form] }
		}
		pruned := question.Leaves{Set: out.Pruned, Shape: p.Tree.Shape}
		answer := question.Trace{Lines: traceLines(tr, tree.Root, window), Pruned: pruned}
		if !question.Accepted(answers, answer) {
			answers = append(answers, answer)
		}
	}
	return answers
}

// traceLines lists the inner nodes that a search enters at and below a node, in order of entry.
func traceLines(tr *solver.Trace, id tree.NodeID, window func(tree.NodeID) solver.Window) []question.TraceLine {
	if tr.Tree.Nodes[id].Type == tree.Leaf {
		return nil
	}
	lines := []question.TraceLine{
		{Node: id, Window: window(id), Value: tr.Visits[id].Returned, HasWindow: true, HasValue: true},
	}
	for _, child := range tr.Searched(id) {
		lines = append(lines, traceLines(tr, child, window)...)
	}
	return lines
}

func (wholeTrace) Explain(p question.Problem) question.Solution {
	s := cutSolution(p)
	return s.Because("Write what each node returns as a plain number, without any ≤ or ≥. Pruned: " +
		p.Tree.ListLeaves(s.Trace.Pruned) + ".")
}

func (wholeTrace) Check(p question.Problem, given question.Answer) question.Working {
	theirs, _ := given.(question.Trace)
	r := checkTrace(p, theirs)
	plain := follow(p, r.truth, theirs, uncarried).share()
	if r.rote() {
		return question.Working{Slips: r.slips, Carried: roteShare(plain), Plain: roteShare(plain), Rote: true}
	}
	// Carrying a slip may open a subtree with further slips in it, and must never cost marks.
	carried := slices.MaxFunc([]*big.Rat{r.share(), plain}, (*big.Rat).Cmp)
	return question.Working{Slips: r.slips, Carried: carried, Plain: plain}
}

func (wholeTrace) Contrast(p question.Problem, given, _ question.Answer) question.Feedback {
	theirs, _ := given.(question.Trace)
	return describeSlips(checkTrace(p, theirs).slips)
}

func (wholeTrace) Hints(p question.Problem) []string {
	if p.Rules.WindowsAt == solver.OnExit {
		return searchHints(p, "Update a node's window after each child, and write it down with the value as you leave.")
	}
	return searchHints(p, "Write a node's window as you enter it, and do not change it afterwards. "+
		"Write its value as you leave it.")
}

// recordBelief records a trace's pruned leaves, windows, and values at the top two levels, if it earns half its marks.
// From a weaker trace it takes only plausible leaves and values, and from a rote one nothing.
func (k wholeTrace) recordBelief(given question.Answer, b *belief) {
	theirs, _ := given.(question.Trace)
	working := k.Check(b.Problem, given)
	if working.Rote {
		return
	}
	b.acceptsAll = b.acceptsAll || working.Carried.Cmp(big.NewRat(1, 2)) >= 0
	b.prune(theirs.Pruned.Set)
	for _, line := range theirs.Lines {
		if b.acceptsAll && line.Window != solver.FullWindow {
			b.trace.Lines = append(b.trace.Lines, line)
		}
		if line.HasValue && b.Tree.Nodes[line.Node].Depth <= 1 {
			b.believe(line.Node, question.Number{Value: line.Value})
		}
	}
}
