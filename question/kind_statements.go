package question

import (
	"errors"
	"math/rand/v2"

	"gametree/solver"
)

// Statements asks which claims on α, β and this search hold.
var Statements = register(statements{})

type statements struct{}

var statementsTraits = Traits{
	Name: "statements", Rank: 6, Default: true, Forms: []Form{MCQ, MSQ}, Answer: ClaimType,
	Material: AllKnown, Ties: TiesCanMatter,
	Mistakes: []solver.Mistake{
		solver.EqualityRule, solver.TriggerCounted, solver.NoDeepCutoffs, solver.BoundAsValue, solver.NoPruning,
		solver.OnlyMinCuts, solver.OnlyMaxCuts, solver.PlayersSwapped, solver.WrongDirection, solver.WrongBound,
	},
}

var errTooFewClaims = errors.New("it gives too few statements")

func (statements) Traits() *Traits { return &statementsTraits }

func (statements) Prompt(_ Problem, form Form) string {
	if form == MSQ {
		return "This tree is searched by alpha-beta. Which of these statements are true?"
	}
	return "This tree is searched by alpha-beta. Which one of these statements is true?"
}

// Solve has nothing to return: the answer lies in the options.
func (statements) Solve(Problem, solver.Mistake) []Answer { return nil }

// Options draws four claims of different forms, of which one at most is a
// definition. Which are true is drawn apart from their forms, so the wording
// gives nothing away.
func (statements) Options(p Problem, form Form, rng *rand.Rand) ([]Answer, error) {
	trues := 1
	if form == MSQ {
		trues = rightInMSQ(rng)
	}
	right := newScene(p, solver.NoMistake)
	mistakes := statementsTraits.Mistakes
	places := rng.Perm(OptionCount)
	options := make([]Answer, OptionCount)
	var forms []*claimForm
	if rng.IntN(3) == 0 {
		forms = append(forms, &definitions[rng.IntN(len(definitions))])
	}
	for _, i := range rng.Perm(len(observations)) {
		forms = append(forms, &observations[i])
	}
	made, believed := 0, form != MCQ
	for _, shape := range forms {
		truth, mistaken := places[made] < trues, newScene(p, mistakes[rng.IntN(len(mistakes))])
		claim, ok := shape.draw(right, mistaken, truth, rng)
		if !ok {
			continue
		}
		options[made], believed = claim, believed || !truth && claim.holds(mistaken)
		if made++; made == OptionCount {
			break
		}
	}
	// An mcq needs a false claim that some mistake leads to.
	if made < OptionCount || !believed {
		return nil, errTooFewClaims
	}
	rng.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	return options, nil
}

func (statements) Explain(p Problem) Solution { return searched(p) }
