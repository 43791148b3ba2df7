package question

import (
	"errors"
	"math/rand/v2"

	"gametree/solver"
	"gametree/tree"
)

// PrunedLeaves asks which leaves are never evaluated.
var PrunedLeaves = register(prunedLeaves{})

type prunedLeaves struct{}

var prunedLeavesTraits = Traits{
	Name: "pruned-leaves", Rank: 3, Default: true, Forms: []Form{Written, MCQ, MSQ}, Answer: LeavesType,
	Pruning: true, Ties: TiesCanMatter, Mistakes: searchMistakes,
}

var errNoLeavesToOffer = errors.New("an msq needs four leaves, and one of them pruned")

func (prunedLeaves) Traits() *Traits { return &prunedLeavesTraits }

func (prunedLeaves) Foregone(s *tree.Shape, order solver.Order) bool {
	return solver.CutSites(s, order).Places < 2
}

func (prunedLeaves) Prompt(_ Problem, form Form) string {
	switch form {
	case MSQ:
		return "Which of these leaves does alpha-beta search never evaluate?"
	case MCQ:
		return "Which option lists exactly the leaves that alpha-beta search never evaluates?"
	default:
		return "Which leaves does alpha-beta search never evaluate?"
	}
}

func (prunedLeaves) Solve(p Problem, m solver.Mistake) []Answer {
	return fromOutcome(p, m, func(out solver.Outcome) Answer { return Leaves{out.Pruned} })
}

// Options offers four leaves for an msq, of which one to four are pruned. The
// evaluated ones are, where the tree has enough, leaves that could have been pruned.
func (prunedLeaves) Options(p Problem, form Form, rng *rand.Rand) ([]Answer, error) {
	if form != MSQ {
		return nil, nil
	}
	pruned := solver.Work(p.Tree, p.Rules, solver.NoMistake).Pruned
	var space [3][tree.SetLeaves]tree.LeafID
	right, tempting, plain := space[0][:0], space[1][:0], space[2][:0]
	for leaf := range tree.LeafID(len(p.Tree.Leaves)) {
		switch {
		case pruned.Has(leaf):
			right = append(right, leaf)
		case solver.Prunable(p.Tree.Shape, p.Rules.Order, leaf):
			tempting = append(tempting, leaf)
		default:
			plain = append(plain, leaf)
		}
	}
	least, most := max(1, OptionCount-len(tempting)-len(plain)), min(len(right), OptionCount)
	if most < least {
		return nil, errNoLeavesToOffer
	}
	var offered tree.LeafSet
	fill := func(from []tree.LeafID, until int) {
		for ; offered.Len() < until && len(from) > 0; from = from[1:] {
			i := rng.IntN(len(from))
			offered.Add(from[i])
			from[i] = from[0]
		}
	}
	fill(right, min(max(rightInMSQ(rng), least), most))
	fill(tempting, OptionCount)
	fill(plain, OptionCount)
	options := make([]Answer, 0, OptionCount)
	for leaf := range offered.All() {
		options = append(options, Leaves{tree.SetOf(leaf)})
	}
	return options, nil
}

func (prunedLeaves) Explain(p Problem) Solution {
	s := searched(p)
	return s.because("Never evaluated: " + tree.ListLeaves(s.Trace.Pruned) + ".")
}
