package kinds

import (
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Statements asks which claims on α, β and this search hold.
var Statements = register(6, statements{judged{&traits{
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
}}})

type statements struct{ judged }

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

func (statements) View(p question.Problem, m solver.Mistake) question.View {
	return &searchView{Problem: p, mistake: m}
}

func (statements) Verdict(p question.Problem, option question.Answer) question.Feedback {
	c, _ := option.(claim)
	return c.verdict(p)
}

// ReadClaim implements question.ClaimReader.
func (statements) ReadClaim(t *tree.Tree, format int, text string, r *question.ClaimRecord) (question.Claim, error) {
	if format == 1 {
		return format1Claim(t.Shape, text), nil
	}
	return storedClaim(searchForms, t.Shape, text, r)
}

func (statements) Explain(p question.Problem) question.Solution { return cutSolution(p) }

func (statements) Hints(p question.Problem) []string {
	return searchHints(p, "What a node returns may be only a bound. For a true value, work as if nothing were pruned.")
}
