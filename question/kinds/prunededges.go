package kinds

import (
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// PrunedEdges asks which edges are cut: each runs from a node that stops to a child that the node skips.
var PrunedEdges = register(22, prunedEdges{&traits{
	Name:          "pruned-edges",
	Title:         "Pruned edges",
	Forms:         []question.Form{question.Written, question.MCQ},
	Answer:        question.EdgesType,
	Words:         prunedWords + "|edges|edge|branches|branch|arcs|arc",
	Topic:         question.AboutPruning,
	Pruning:       true,
	SizeIsPruning: true,
	Mistakes:      searchMistakes,
	Needs:         question.NeedsWindows,
}})

type prunedEdges struct{ *traits }

func (prunedEdges) Prompt(p question.Problem, _ question.Form) string {
	return "Which edges does " + p.Rules.Noun() + " cut? " +
		"A cut edge runs from a node that stops to a child that it skips. Edges further down do not count."
}

func (k prunedEdges) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	if m != solver.TriggerCounted {
		return solveByPruning(k, p, m)
	}
	// This student cuts the right edges, and also the edge to each leaf that causes a cutoff.
	return fromOutcome(p, m, func(out solver.Outcome) question.Answer {
		pruned := solver.Work(p.Tree, p.Rules, solver.NoMistake).Pruned
		triggers := question.Leaves{Set: out.Pruned.Without(pruned), Shape: p.Tree.Shape}
		return question.EdgesTo(p.Tree.Shape, append(question.EdgesAbove(p.Tree.Shape, pruned).Children, triggers.Nodes()...))
	})
}

// fromPruned returns the edges into the highest nodes whose leaves are all pruned, since an entered node reads a leaf.
func (prunedEdges) fromPruned(p question.Problem, pruned tree.LeafSet) question.Answer {
	return question.EdgesAbove(p.Tree.Shape, pruned)
}

func (prunedEdges) Explain(p question.Problem) question.Solution {
	s := cutSolution(p)
	return s.Because("Cut: " + question.EdgesAbove(p.Tree.Shape, tree.SetOf(s.Trace.Pruned...)).Display() + ".")
}

func (prunedEdges) Contrast(p question.Problem, given, right question.Answer) (f question.Feedback) {
	theirs, _ := given.(question.Edges)
	cut, _ := right.(question.Edges)
	if missed := cut.Without(theirs); len(missed.Children) > 0 {
		f = say("Missed: %s (cut).", missed.Display())
	}
	tr := searchSolution(p).Trace
	var followed, unreached []tree.NodeID
	for _, child := range theirs.Without(cut).Children {
		if tr.Visits[child].Entered {
			followed = append(followed, child)
		} else {
			unreached = append(unreached, child)
		}
	}
	if len(followed) > 0 {
		f = f.And(say("Extra: %s (searched).", question.EdgesTo(p.Tree.Shape, followed).Display()))
	}
	if len(unreached) > 0 {
		f = f.And(say("Extra: %s (below a cut edge, so the search never comes there).",
			question.EdgesTo(p.Tree.Shape, unreached).Display()))
	}
	f = f.And(firstDifference(p, theirs.Below().Differences(cut.Below())))
	f.Flags = contrastSets(p, theirs.Below(), cut.Below(), "", "").Flags
	return f
}

func (prunedEdges) Hints(p question.Problem) []string {
	return searchHints(p, "When a node stops, list the edge to each child that it has not yet searched.")
}

func (prunedEdges) recordBelief(given question.Answer, b *belief) {
	edges, _ := given.(question.Edges)
	b.prune(edges.Below())
}
