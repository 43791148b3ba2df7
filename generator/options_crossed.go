package generator

import (
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Some answers have several features, as a window has α and β. Their options are crossed: each feature takes its right
// value and one wrong value, in every combination. Right and wrong values are then equally common among the options,
// so the key does not stand out.

// shuffled rearranges p.Tree's values in place, and returns a right answer for the new tree, or false if it has none.
// It tries a few times for a tree on which p.Rules make a difference, as they do on a tree that is asked about.
func shuffled(kind question.Kind, p question.Problem, rng *rand.Rand) (question.Answer, bool) {
	const tries = 8
	for range tries {
		shuffleWithEstimates(p.Tree, rng)
		if profileOf(p.Rules).suits(&trial{Problem: p}) {
			break
		}
	}
	answers := kind.Solve(p, solver.NoMistake)
	if len(answers) == 0 {
		return nil, false
	}
	return answers[rng.IntN(len(answers))], true
}

// shuffleWithEstimates shuffles a tree's values, and keeps each estimate as far from its node's value as it was.
func shuffleWithEstimates(t *tree.Tree, rng *rand.Rand) {
	if t.Estimates == nil {
		shuffle(t, rng)
		return
	}
	before, old := solver.Minimax(t), t.Estimates
	shuffle(t, rng)
	after := solver.Minimax(t)
	t.Estimates = make(map[tree.NodeID]tree.Value, len(old))
	for id, estimate := range old {
		was, _ := before[id].Low.Int()
		is, _ := after[id].Low.Int()
		t.Estimates[id] = estimate.Plus(is - was)
	}
}

// cross returns answers, of which the first is right, followed by a copy of each with one feature changed. The
// feature's wrong value comes from a shuffled tree. If no tree gives a wrong value and step is set, the feature changes
// by the least amount. If no new answer results, cross returns answers as they were.
func cross(
	kind question.Kind, p question.Problem, answers []question.Answer, feature int, step bool, rng *rand.Rand,
) []question.Answer {
	const tries = 40
	right, _ := answers[0].(question.Varied)
	p.Tree = p.Tree.Clone()
	var model question.Answer
	for try := 0; try < tries && model == nil; try++ {
		other, ok := shuffled(kind, p, rng)
		wrong := ok && !answers[0].Accepts(other)
		if wrong && indexOfSimilar(answers, right.Vary(feature, other)) < 0 && !guessable(kind, p) {
			model = right.Vary(feature, other)
		}
	}
	if model == nil && step {
		model = right.Vary(feature, answers[0])
	}
	if model == nil || indexOfSimilar(answers, model) >= 0 {
		return answers
	}
	all := append(slices.Clip(answers), model)
	for _, answer := range answers[1:] {
		varied, _ := answer.(question.Varied)
		if changed := varied.Vary(feature, model); indexOfSimilar(all, changed) < 0 {
			all = append(all, changed)
		}
	}
	return all
}

// crossedOptions returns options that cross the answer's first feature with its second, or now and then with its third.
// It returns nil to discard a tree, so that the key is as often the longer option as the shorter, and as often the
// larger as the smaller.
func (f *finder) crossedOptions(p question.Problem, right question.Answer) []question.Answer {
	key, _ := right.(question.Varied)
	longer := len(right.String()) > len(key.Vary(1, right).String())
	if longer != (f.place%2 == 0) && f.discardTree() {
		return nil
	}
	options := cross(f.kind, p, []question.Answer{right}, 0, true, f.rng)
	unwanted := [...]int{+1, -1}[f.place/2] // the key is to be the smaller if f.place is 0 or 1
	if bySize(right, options[len(options)-1]) == unwanted && f.discardTree() {
		return nil
	}
	second := 1
	if f.rng.IntN(12) == 0 {
		second = 2
	}
	return cross(f.kind, p, options, second, true, f.rng)
}

// discardTree reports whether the current tree may be dropped for a fresh tree, and if so adds 1 to f.discarded.
func (f *finder) discardTree() bool {
	const patience = 30
	if !f.mayReplaceTree() || f.discarded >= patience {
		return false
	}
	f.discarded++
	return true
}

// Choices returns a right answer to a written part, shuffled among up to nine wrong answers, for a platform that can
// only offer a choice. Equal arguments give equal results. others are the question's other parts: it looks for a list
// in which at most half of the choices reveal any such part's key.
func Choices(q *question.Part, others ...question.Part) (best []question.Answer) {
	const tries = 100
	rng, least := rand.New(rand.NewPCG(uint64(q.Fingerprint), 0)), 2.0
	for try := 0; try < tries && least > 0.5; try++ {
		choices, most := drawChoices(q, len(others) > 0, rng), 0
		for i := range others {
			most = max(most, countRevealing(q, choices, &others[i]))
		}
		if share := float64(most) / float64(len(choices)); share < least {
			best, least = choices, share
		}
	}
	return best
}

// drawChoices draws one candidate list for Choices. With firstFeatures it varies only an answer's first six features,
// since those reveal other parts' keys.
func drawChoices(q *question.Part, firstFeatures bool, rng *rand.Rand) []question.Answer {
	const enough, tries = 6, 300
	choices := []question.Answer{q.Key[rng.IntN(len(q.Key))]}
	if varied, ok := choices[0].(question.Varied); ok {
		features := rng.Perm(varied.Features())
		if firstFeatures {
			features = slices.DeleteFunc(features, func(feature int) bool { return feature >= enough })
		}
		for turn := 0; turn < 3*len(features) && len(choices) < enough; turn++ {
			lastResort := turn >= 2*len(features) && len(choices) < question.OptionCount
			choices = cross(q.Kind, q.Problem, choices, features[turn%len(features)], lastResort, rng)
		}
		wrong := slices.DeleteFunc(choices[1:], func(choice question.Answer) bool { return question.Accepted(q.Key, choice) })
		choices = choices[:1+len(wrong)]
	}
	p, wanted := q.Problem, max(len(choices), enough)
	p.Tree = p.Tree.Clone()
	for try := 0; try < 2*tries && len(choices) < wanted; try++ {
		lastResort := try >= tries // then any wrong answer will do, so that the key is not alone
		if lastResort && len(choices) > 1 {
			break
		}
		other, ok := shuffled(q.Kind, p, rng)
		if _, crossed := other.(question.Varied); crossed && len(choices) > 1 {
			break
		}
		wrong := ok && !question.Accepted(q.Key, other)
		if wrong && (lastResort || indexOfSimilar(choices, other) < 0) {
			choices = append(choices, other)
		}
	}
	rng.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	return choices
}
