package kinds

import (
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Strategies asks which sets of leaves are strategies of the root's player.
var Strategies = register(18, strategies{judged{&traits{
	Name:     "strategies",
	Title:    "Which sets are strategies",
	Forms:    []question.Form{question.MSQ},
	Answer:   question.LeavesType,
	Material: question.AllKnown,
	Mistakes: []solver.Mistake{solver.PlayersSwapped},
}}})

type strategies struct{ judged }

func (strategies) Prompt(p question.Problem, _ question.Form) string {
	return defineStrategy(p.Tree) + " Which of these sets are exactly the leaves of a strategy, good or bad?"
}

func (strategies) Explain(question.Problem) question.Solution {
	return question.Solution{Reasons: []string{"Only the shape of the tree counts, and not its values."}}
}

func (strategies) Hints(p question.Problem) []string {
	return []string{
		"The values do not matter. For each set, mark the paths from the root to its leaves.",
		"Every marked " + p.Tree.Top.Display() +
			" node must have just one marked child, and every other marked node all of them.",
	}
}

func (strategies) View(p question.Problem, m solver.Mistake) question.View {
	view := strategyView{p.Tree.Shape, p.Tree.Top}
	if m == solver.PlayersSwapped {
		view.player = view.player.Opponent()
	}
	return view
}

func (strategies) Verdict(p question.Problem, option question.Answer) question.Feedback {
	fault, is := solver.CheckStrategy(p.Tree.Shape, question.SetOf(option))
	if is {
		return say("This is a strategy, so it belongs in the answer: "+
			"it has one move at each %s node that it reaches, and all at each %s node.",
			p.Tree.Top.Display(), p.Tree.Top.Opponent().Display())
	}
	return say("Not a strategy. %s", fault.Explain(p.Tree.Shape)).At(question.Decisive, fault.Node)
}

// strategyView is a question.View in which a set of leaves holds if it is a strategy of player, rightly chosen or not.
type strategyView struct {
	shape  *tree.Shape
	player tree.Type
}

func (v strategyView) Holds(option question.Answer) bool {
	seen := *v.shape
	seen.Top = v.player
	_, is := solver.CheckStrategy(&seen, question.SetOf(option))
	return is
}

func (strategyView) Offers(option question.Answer) bool { return !question.IsZero(option) }

func (strategyView) Families() []question.Topic { return []question.Topic{0} }

// Propose draws a random strategy. For a false option it exchanges one leaf for another, so that size is no clue.
func (v strategyView) Propose(_ int, truth bool, _ question.View, rng *rand.Rand) (question.Answer, bool) {
	set := solver.RandomStrategy(v.shape, v.player, rng)
	in, out := slices.Collect(set.All()), slices.Collect(complement(v.shape, set).All())
	if !truth && len(out) > 0 {
		set.Add(out[rng.IntN(len(out))])
	}
	if !truth && len(in) > 1 {
		set = set.Without(tree.SetOf(in[rng.IntN(len(in))]))
	}
	option := &question.Leaves{Set: set, Shape: v.shape}
	return option, v.Holds(option) == truth
}
