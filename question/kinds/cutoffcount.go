package kinds

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// CutoffCount asks how many cutoffs of one type, or of both, occur.
var CutoffCount = register(9, cutoffCount{&traits{
	Name:          "cutoff-count",
	Title:         "Number of cutoffs",
	Forms:         []question.Form{question.NAT, question.MCQ},
	Answer:        question.CountType,
	Words:         "cutoffs|cutoff|cut - offs|cut - off|cut offs|cuts|cut|occur|total|in all",
	Topic:         question.AboutPruning,
	Target:        question.CutsTarget,
	Pruning:       true,
	SizeIsPruning: true,
	Mistakes:      append([]solver.Mistake{solver.LastChildCutoff}, searchMistakes...),
	Chance:        true,
	Needs:         question.NeedsWindows,
}})

type cutoffCount struct{ *traits }

func (cutoffCount) FixedByShape(s *tree.Shape, order solver.Direction) bool {
	return countCuts(question.AllCuts, solver.CutSites(s, order).Cutoffs) < 2
}

// Pose picks α-cutoffs, β-cutoffs or all. It picks one type only if that occurs, and could occur at two nodes or more.
func (k cutoffCount) Pose(p question.Problem, rng *rand.Rand) (question.Target, error) {
	p.Target.Cuts = [...]question.CutType{question.AllCuts, question.AlphaCuts, question.BetaCuts}[rng.IntN(3)]
	if !k.CouldPick(p) {
		return question.Target{Cuts: question.AllCuts}, nil
	}
	return question.Target{Cuts: p.Target.Cuts}, nil
}

func (cutoffCount) CouldPick(p question.Problem) bool {
	cuts := p.Target.Cuts
	if cuts == question.AllCuts || p.Rules.Negated() || p.Tree.HasChance {
		return cuts == question.AllCuts
	}
	made, possible := solver.Work(p.Tree, p.Rules, solver.NoMistake), solver.CutSites(p.Tree.Shape, p.Rules.Order)
	return countCuts(cuts, made.Cutoffs) > 0 && countCuts(cuts, possible.Cutoffs) >= 2
}

func (cutoffCount) Prompt(p question.Problem, _ question.Form) string {
	which := [...]string{
		"cutoffs (at MAX and MIN nodes together)", "α-cutoffs (those at MIN nodes)", "β-cutoffs (those at MAX nodes)",
	}
	if p.Tree.HasChance {
		which[question.AllCuts] = "cutoffs (at MAX, MIN and chance nodes together)"
	}
	return "How many " + which[p.Target.Cuts] + " occur in " + p.Rules.Noun() + "? " +
		"A node that stops counts once, and only if it skips a child."
}

func (cutoffCount) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	return fromOutcome(p, m, func(out solver.Outcome) question.Answer {
		return question.Whole(countCuts(p.Target.Cuts, out.Cutoffs))
	})
}

func (cutoffCount) Explain(p question.Problem) question.Solution {
	s := cutSolution(p)
	list := func(player tree.Type) string {
		var labels []string
		for _, id := range p.Tree.Inner {
			if p.Tree.Nodes[id].Type == player && s.Trace.CutAt(id) {
				labels = append(labels, p.Tree.Label(id))
			}
		}
		if len(labels) == 0 {
			return "none"
		}
		return fmt.Sprintf("%d (at %s)", len(labels), strings.Join(labels, ", "))
	}
	if p.Rules.Negated() || p.Tree.HasChance {
		at := "At MIN nodes: " + list(tree.Min) + ". At MAX nodes: " + list(tree.Max) + "."
		if p.Tree.HasChance {
			at += " At chance nodes: " + list(tree.Chance) + "."
		}
		return s.Because(at)
	}
	return s.Because("α-cutoffs: " + list(tree.Min) + ". β-cutoffs: " + list(tree.Max) + ".")
}

// Contrast also names the nodes that pass the cutoff test only at their last child, if the count is too high.
func (k cutoffCount) Contrast(p question.Problem, given, right question.Answer) question.Feedback {
	f, tr := k.traits.Contrast(p, given, right), searchSolution(p).Trace
	nodes := slices.DeleteFunc(slices.Clone(p.Tree.Inner), func(id tree.NodeID) bool {
		return !countsAt(p, id) || !tr.StopsAtLastChild(id)
	})
	if len(nodes) == 0 || question.FloatOf(given) < question.FloatOf(right) {
		return f
	}
	return f.And(say("At %s the cutoff test holds only after the last child. "+
		"Nothing is left to skip there, so that does not count.", question.Labels(p.Tree.Shape, nodes)))
}

// countsAt reports whether a cutoff at a node would be of the type that is asked for.
func countsAt(p question.Problem, id tree.NodeID) bool {
	return p.Target.Cuts == question.AllCuts || (p.Target.Cuts == question.BetaCuts) == (p.Tree.Nodes[id].Type == tree.Max)
}

func (cutoffCount) Hints(p question.Problem) []string {
	return searchHints(p, "Count the nodes that stop, not the leaves. "+
		"A node that passes the test at its last child skips nothing.")
}

// fromPruned counts the nodes that are entered and whose last child is pruned.
func (cutoffCount) fromPruned(p question.Problem, pruned tree.LeafSet) question.Answer {
	count, tr := 0, searchSolution(p).Trace
	for _, id := range p.Tree.Inner {
		n := &p.Tree.Nodes[id]
		if countsAt(p, id) && !covers(pruned, n) && covers(pruned, &p.Tree.Nodes[tr.Child(n, int(n.Children)-1)]) {
			count++
		}
	}
	return question.Whole(count)
}

func countCuts(c question.CutType, cutoffs solver.Cutoffs) int {
	return [...]int{cutoffs.Alpha + cutoffs.Beta + cutoffs.Chance, cutoffs.Alpha, cutoffs.Beta}[c]
}
