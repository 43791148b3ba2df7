package kinds

import (
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// searchMistakes are the mistakes that change which leaves a search reads.
var searchMistakes = []solver.Mistake{
	solver.EqualityRule, solver.TriggerCounted, solver.NoDeepCutoffs, solver.NoPruning, solver.OnlyMinCuts,
	solver.OnlyMaxCuts, solver.PlayersSwapped, solver.WrongDirection, solver.WrongBound,
	solver.BoundsNotPassed, solver.StopsEarly, solver.ReturnsRule,
}

// Words that students write around an answer, and that the reader skips: see question.Traits.Words.
const (
	prunedWords = "pruned|get|gets|got|be|cut|cut off|cutoff|skipped|not evaluated|never evaluated|not visited|not read|" +
		"leaves|nodes|prune"
	readWords = "evaluated|read|visited|examined|get|be|leaves|nodes|order|in order|in this order|in that order"
	rootWords = "root|root's|value|minimax|of|at|node|tree|final value"
)

// searchSolution returns the trace of the problem's search, with no reasons. The tree must have passed Traits.Check.
func searchSolution(p question.Problem) question.Solution {
	tr, _ := solver.Solve(p.Tree, p.Rules)
	return question.Solution{Trace: tr}
}

// minimaxSolution returns the solution by plain minimax, or by the search if some leaf has no value.
func minimaxSolution(p question.Problem) question.Solution {
	if tr, err := solver.Evaluate(p.Tree, p.Rules); err == nil {
		return question.Solution{Trace: tr}
	}
	return searchSolution(p.ForValues())
}

// fromOutcome searches with mistake m, and returns the one answer that read makes of that, or nil if the search fails.
func fromOutcome(p question.Problem, m solver.Mistake, read func(solver.Outcome) question.Answer) []question.Answer {
	out := solver.Work(p.Tree, p.Rules, m)
	if out.Blocked {
		return nil
	}
	return []question.Answer{read(out)}
}

// pruningKind is a Kind whose answer follows from which leaves are pruned, by the search or in an earlier part.
type pruningKind interface {
	fromPruned(p question.Problem, pruned tree.LeafSet) question.Answer
}

func solveByPruning(kind pruningKind, p question.Problem, m solver.Mistake) []question.Answer {
	if out := solver.Work(p.Tree, p.Rules, m); !out.Blocked {
		return []question.Answer{kind.fromPruned(p, out.Pruned)}
	}
	return nil
}

// complement returns the leaves of a shape that are not in the set.
func complement(s *tree.Shape, set tree.LeafSet) (rest tree.LeafSet) {
	rest.AddRun(0, tree.LeafID(len(s.Leaves)-1))
	return rest.Without(set)
}

func leafSequence(s *tree.Shape, leaves []tree.LeafID) question.Sequence {
	nodes := make([]tree.NodeID, len(leaves))
	for i, leaf := range leaves {
		nodes[i] = s.Leaves[leaf]
	}
	return question.Sequence{Order: nodes, Shape: s}
}

// leavesOf returns the leaves that an answer names, in its order.
func leavesOf(s *tree.Shape, answer question.Answer) []tree.LeafID {
	var leaves []tree.LeafID
	for _, id := range question.NodesOf(answer) {
		leaves = append(leaves, s.Nodes[id].FirstLeaf)
	}
	return leaves
}
