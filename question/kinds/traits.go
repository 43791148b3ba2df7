package kinds

import (
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// traits is embedded in every kind. It holds the kind's question.Traits, and gives it the methods that follow from
// those. A kind that has more to say declares its own.
type traits question.Traits

func (t *traits) Traits() *question.Traits { return (*question.Traits)(t) }

// Hints tell how to find the nodes' values, or how to search.
func (t *traits) Hints(p question.Problem) []string {
	if t.Topic == question.AboutValues {
		return minimaxHints(p)
	}
	return searchHints(p)
}

// Contrast says by how much a number is off.
func (*traits) Contrast(_ question.Problem, given, right question.Answer) question.Feedback {
	if _, isNumber := given.(question.Numeric); !isNumber {
		return question.Feedback{}
	}
	return say("Your answer is %.15g too %s.", given.Distance(right), lowOrHigh(given, right))
}

func lowOrHigh(given, right question.Answer) string {
	if question.FloatOf(given) < question.FloatOf(right) {
		return "low"
	}
	return "high"
}

// FixedByShape holds if the answer tells only what is pruned, and the shape has one place at most for a cutoff.
func (t *traits) FixedByShape(s *tree.Shape, order solver.Direction) bool {
	return t.Topic == question.AboutPruning && solver.CutSites(s, order).Places < 2
}

// judged takes the place of traits in a kind whose answer lies in its options, each true or false by itself.
type judged struct{ *traits }

func (judged) Judges(question.Form) bool { return true }

func (judged) Solve(question.Problem, solver.Mistake) []question.Answer { return nil }
