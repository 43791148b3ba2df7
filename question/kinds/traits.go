package kinds

import (
	"math/rand/v2"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// traits is embedded in every kind. It holds the kind's question.Traits, and supplies default methods, such as Hints
// and Contrast, which a kind may override.
type traits question.Traits

func (t *traits) Traits() *question.Traits { return (*question.Traits)(t) }

// Hints tell how to find the nodes' values, or how to search.
func (t *traits) Hints(p question.Problem) []string {
	if t.Topic == question.AboutValues {
		return minimaxHints(p)
	}
	return searchHints(p)
}

// Contrast says by how much a number is too high or too low. It is empty for any other answer.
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

// FixedByShape reports whether the kind is only about pruning, and the shape has one place at most for a cutoff.
func (t *traits) FixedByShape(s *tree.Shape, order solver.Direction) bool {
	return t.Topic == question.AboutPruning && solver.CutSites(s, order).Places < 2
}

// Guessable returns recurs for a kind that is answered by picking leaves, and false for any other. Rejecting such trees
// keeps the answer from standing at the same leaves too often.
func (t *traits) Guessable(p question.Problem) bool {
	if t.Answer.Control != question.LeafPicks {
		return false
	}
	kind, _ := Parse(t.Name)
	return recurs(kind, p)
}

// recurs reports whether a problem's answer is still right after either of two shuffles of the leaves' values. The
// commoner an answer is on a shape, the more often it recurs, so rejecting such trees evens the answers out.
func recurs(kind question.Kind, p question.Problem) bool {
	const shuffles = 2
	right := kind.Solve(p, solver.NoMistake)
	if len(right) == 0 || p.Tree.Symbols != nil || p.Tree.HasPositions() { // then the values are not free to move
		return false
	}
	var seed uint64 // from the tree, so that it always gets the same verdict
	for _, value := range p.Tree.Values {
		whole, _ := value.Int()
		seed = 31*seed + uint64(whole)
	}
	p.Tree = p.Tree.Clone()
	rng, values := rand.New(rand.NewPCG(seed, 0)), p.Tree.Values
	for range shuffles {
		rng.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
		if question.Accepted(kind.Solve(p, solver.NoMistake), right[0]) {
			return true
		}
	}
	return false
}

// judged is embedded in place of traits by a question.Judge: a kind whose options are each true or false by themselves.
type judged struct{ *traits }

func (judged) Judges(question.Form) bool { return true }

func (judged) Solve(question.Problem, solver.Mistake) []question.Answer { return nil }
