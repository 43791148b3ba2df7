package kinds

import (
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Statements asks which claims on α, β and this search hold.
var Statements = register(6, statements{})

type statements struct{}

var statementsTraits = question.Traits{
	Name:     "statements",
	Title:    "True statements",
	Forms:    []question.Form{question.MCQ, question.MSQ},
	Answer:   question.ClaimType,
	Material: question.AllKnown,
	Mistakes: []solver.Mistake{
		solver.EqualityRule, solver.TriggerCounted, solver.NoDeepCutoffs, solver.BoundAsValue, solver.NoPruning,
		solver.OnlyMinCuts, solver.OnlyMaxCuts, solver.PlayersSwapped, solver.WrongDirection, solver.WrongBound,
		solver.BoundsNotPassed, solver.StopsEarly, solver.ReturnsRule,
	},
}

func (statements) Traits() *question.Traits { return &statementsTraits }

func (statements) Work(s *tree.Shape) int { return 500 * (len(s.Leaves) + 8) }

func (statements) Prompt(p question.Problem, form question.Form) string {
	how := "This tree is searched by alpha-beta."
	if !p.Rules.Textbook() {
		how = "Consider " + p.Rules.Noun() + "."
	}
	if form == question.MSQ {
		return how + " Which of these statements are true?"
	}
	return how + " Which one of these statements is true?"
}

// Solve has nothing to return, and Contrast nothing to say: the answer lies in the options.
func (statements) Solve(question.Problem, solver.Mistake) []question.Answer { return nil }
func (statements) Contrast(question.Problem, question.Answer, question.Answer) question.Feedback {
	return question.Feedback{}
}

func (statements) Judges(question.Form) bool { return true }

func (statements) View(p question.Problem, m solver.Mistake) question.View {
	return newSearchView(p, m)
}

func (statements) Verdict(p question.Problem, option question.Answer) question.Feedback {
	c, _ := option.(claim)
	if c.form == nil {
		return question.Feedback{}
	}
	right := newSearchView(p, solver.NoMistake)
	verdict := say("%s %s", trueOrFalse(c.holds(right)), c.form.why(c, right))
	if c.form.subject() == "" {
		return verdict
	}
	return verdict.At(question.Decisive, c.node)
}

func trueOrFalse(holds bool) string {
	if holds {
		return "True."
	}
	return "False."
}

func (statements) Explain(p question.Problem) question.Solution { return cutSolution(p) }

func (statements) Hints(p question.Problem) []string {
	return searchHints(p, "What a node returns may be only a bound. For a true value, work as if nothing were pruned.")
}
