package kinds

import (
	"math/rand/v2"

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

// Guessable keeps a kind whose answer is picked among the leaves from favouring some places in the figure.
func (t *traits) Guessable(p question.Problem) bool {
	if t.Answer.Control != question.LeafPicks {
		return false
	}
	kind, _ := Parse(t.Name)
	return recurs(kind, p)
}

// recurs reports whether a problem's answer is right again on one of a few shuffles of its values. The commoner an
// answer is on a shape, the more often it recurs, so to reject such trees evens the answers out.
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

// judged takes the place of traits in a kind whose answer lies in its options, each true or false by itself.
type judged struct{ *traits }

func (judged) Judges(question.Form) bool { return true }

func (judged) Solve(question.Problem, solver.Mistake) []question.Answer { return nil }
