package question

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// CutoffCount asks how many cutoffs of one type, or of both, occur.
var CutoffCount = register(cutoffCount{})

type cutoffCount struct{}

var cutoffCountTraits = Traits{
	Name: "cutoff-count", Rank: 9, Forms: []Form{NAT, MCQ}, Answer: CountType, Target: CutsTarget,
	Pruning: true, Ties: TiesCanMatter, Mistakes: searchMistakes,
}

func (cutoffCount) Traits() *Traits { return &cutoffCountTraits }

func (cutoffCount) Foregone(s *tree.Shape, order solver.Order) bool {
	return AllCuts.of(solver.CutSites(s, order).Cutoffs) < 2
}

// Pose picks a type of cutoff that occurs, and that could occur at two nodes or more.
func (cutoffCount) Pose(p Problem, rng *rand.Rand) (Target, error) {
	cuts := cutTypes[rng.IntN(len(cutTypes))]
	if cuts.of(solver.Work(p.Tree, p.Rules, solver.NoMistake).Cutoffs) == 0 || cuts.of(solver.CutSites(p.Tree.Shape, p.Rules.Order).Cutoffs) < 2 {
		cuts = AllCuts
	}
	return Target{Cuts: cuts}, nil
}

func (cutoffCount) Prompt(p Problem, _ Form) string {
	which := [...]string{"cutoffs (at MAX and MIN nodes together)", "α-cutoffs (those at MIN nodes)", "β-cutoffs (those at MAX nodes)"}
	return "How many " + which[p.Target.Cuts] + " occur in alpha-beta search? " +
		"A node that stops counts once, and only if it skips a child."
}

func (cutoffCount) Solve(p Problem, m solver.Mistake) []Answer {
	return fromOutcome(p, m, func(out solver.Outcome) Answer { return whole(p.Target.Cuts.of(out.Cutoffs)) })
}

func (cutoffCount) Explain(p Problem) Solution {
	s := searched(p)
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
	return s.because("α-cutoffs: " + list(tree.Min) + ". β-cutoffs: " + list(tree.Max) + ".")
}
