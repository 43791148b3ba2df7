package question

import (
	"slices"

	"gametree/solver"
	"gametree/tree"
)

// WholeTrace asks for the whole search: each node's window on entry and the value that it returns, and what is pruned.
var WholeTrace = register(wholeTrace{})

type wholeTrace struct{}

var wholeTraceTraits = Traits{
	Name: "trace", Title: "The whole search", Rank: 13, Forms: []Form{Written}, Answer: aTrace{},
	Topic: AboutValues | AboutPruning | AboutWindows, Pruning: true, Ties: TiesCanMatter, Mistakes: searchMistakes,
	Needs: NeedsWindows,
}

func (wholeTrace) Traits() *Traits { return &wholeTraceTraits }

func (wholeTrace) Work(s *tree.Shape) int { return 40 * (len(s.Leaves) + 8) }

func (wholeTrace) Prompt(p Problem, _ Form) string {
	return "Carry out " + p.Rules.Noun() + ". For each inner node that it enters, give α and β as they are passed in, " +
		"and the value that the node returns. Then show what is pruned."
}

func (wholeTrace) Solve(p Problem, m solver.Mistake) []Answer {
	tr, out := solver.Follow(p.Tree, p.Rules, m)
	if out.Blocked {
		return nil
	}
	answer := Trace{Pruned: Leaves{out.Pruned, p.Tree.Shape}}
	var list func(id tree.NodeID)
	list = func(id tree.NodeID) {
		n, visit := &p.Tree.Nodes[id], &tr.Visits[id]
		if n.Type == tree.Leaf || !visit.Entered {
			return
		}
		answer.Lines = append(answer.Lines, TraceLine{id, visit.In, visit.Returned, true, true})
		for i := range int(n.Children) {
			list(tr.Child(n, i))
		}
	}
	list(tree.Root)
	return []Answer{answer}
}

func (wholeTrace) Explain(p Problem) Solution {
	s := searched(p)
	return s.because("Write what each node returns as a plain number, without any ≤ or ≥. Pruned: " +
		p.Tree.ListLeaves(s.Trace.Pruned) + ".")
}

func (wholeTrace) check(p Problem, given Answer) Working {
	theirs, _ := given.(Trace)
	r := retrace(p, theirs, false)
	items, rote := r.items(tree.Root), r.rote()
	return Working{r.slips, shareOf(items, max(1, r.lost), rote), shareOf(items, max(1, r.lostPlainly()), rote), rote}
}

func (k wholeTrace) Contrast(p Problem, given, _ Answer) Feedback {
	working := k.check(p, given)
	if len(working.Slips) == 0 {
		return say("Your trace has a line for a node that the search never enters.")
	}
	return tellSlips(working)
}

func (wholeTrace) Hints(p Problem) []string {
	return searchHints(p, "Write a node's window as you enter it, and do not change it afterwards. "+
		"Write its value as you leave it.")
}

// tells trusts the pruning of a trace that has its windows and earns half its marks: its slips may have led anywhere.
func (wholeTrace) tells(given Answer, b *belief) {
	theirs, _ := given.(Trace)
	r := retrace(b.Problem, theirs, false)
	if r.rote() {
		return
	}
	windows := slices.ContainsFunc(theirs.Lines, func(line TraceLine) bool { return line.HasWindow })
	if b.prune(theirs.Pruned.Set); windows && 2*r.lost <= r.items(tree.Root) {
		b.pruned = &theirs.Pruned.Set
	}
	for _, line := range theirs.Lines {
		if !slices.Contains(r.replaced, Slip{Node: line.Node, What: WindowSlip}) {
			b.trace.Lines = append(b.trace.Lines, line)
		}
		if line.HasValue && b.Tree.Nodes[line.Node].Depth <= 1 {
			b.believe(line.Node, Number{line.Value})
		}
	}
}
