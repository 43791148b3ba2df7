package question

import (
	"gametree/solver"
	"gametree/tree"
)

// Statements asks which claims on α, β and this search hold.
var Statements = register(statements{})

type statements struct{}

var statementsTraits = Traits{
	Name: "statements", Title: "True statements", Rank: 6, Default: true, Forms: []Form{MCQ, MSQ}, Answer: aClaim{},
	Material: AllKnown, Ties: TiesCanMatter,
	Mistakes: []solver.Mistake{
		solver.EqualityRule, solver.TriggerCounted, solver.NoDeepCutoffs, solver.BoundAsValue, solver.NoPruning,
		solver.OnlyMinCuts, solver.OnlyMaxCuts, solver.PlayersSwapped, solver.WrongDirection, solver.WrongBound,
		solver.BoundsNotPassed, solver.StopsEarly, solver.ReturnsRule,
	},
}

func (statements) Traits() *Traits { return &statementsTraits }

func (statements) Work(s *tree.Shape) int { return 500 * (len(s.Leaves) + 8) }

func (statements) Prompt(p Problem, form Form) string {
	how := "This tree is searched by alpha-beta."
	if p.Rules.Search != solver.AlphaBeta {
		how = "Consider " + p.Rules.Noun() + "."
	}
	if form == MSQ {
		return how + " Which of these statements are true?"
	}
	return how + " Which one of these statements is true?"
}

// Solve has nothing to return, and Contrast nothing to say: the answer lies in the options.
func (statements) Solve(Problem, solver.Mistake) []Answer    { return nil }
func (statements) Contrast(Problem, Answer, Answer) Feedback { return Feedback{} }

func (statements) Judges(Form) bool { return true }

func (statements) View(p Problem, m solver.Mistake) View { return newScene(p, m) }

func (statements) Verdict(p Problem, option Answer) Feedback {
	claim, _ := option.(Claim)
	if claim.form == nil {
		return Feedback{}
	}
	right := newScene(p, solver.NoMistake)
	verdict := say("%s %s", trueOrFalse(claim.holds(right)), claim.form.why(claim, right))
	if claim.form.subject() == "" {
		return verdict
	}
	return verdict.at(Decisive, claim.node)
}

func trueOrFalse(holds bool) string {
	if holds {
		return "True."
	}
	return "False."
}

func (statements) Explain(p Problem) Solution { return searched(p) }

func (statements) Hints(p Problem) []string {
	return searchHints(p, "What a node returns may be only a bound. For a true value, work as if nothing were pruned.")
}
