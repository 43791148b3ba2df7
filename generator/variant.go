package generator

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
)

// slot is one place in a paper: a question for it, and the recipe for its likes.
type slot struct {
	first  question.Question
	recipe *recipe
	given  map[string]int // how many papers have each answer
}

// effortBand returns the counts of evaluated leaves that go with a question's. Any
// two in a band are within 15% or one leaf of each other. A question without one search has no band.
func effortBand(q *question.Question) (band Range) {
	if !countable(q.Kind) {
		return band
	}
	for evaluated := len(q.Tree.Leaves) - solver.Work(q.Tree, q.Rules, solver.NoMistake).Pruned.Len(); band.High < evaluated; {
		band.Low = band.High + 1
		band.High = band.Low + max(1, band.Low*15/100)
	}
	return band
}

// answerOf returns what a neighbour could copy: the answer itself, whatever its letter.
func answerOf(q *question.Question) string {
	if right := q.Kind.Solve(q.Problem, solver.NoMistake); len(right) > 0 {
		return right[0].String()
	}
	return string(q.ID)
}

// match narrows the slot's recipe to its question's shape, and to one band of
// effort. Effort and answer go together (a search that reads few leaves had its
// best move first), so it takes the band in which a sample's answers vary most.
func (s *slot) match(rng *rand.Rand) error {
	const samples, plenty = 60, 4
	r := *s.recipe
	s.recipe, s.given = &r, map[string]int{}
	if len(r.outlines) > 0 {
		r.outlines = []question.Problem{s.first.Problem}
		return nil
	}
	r.shapes = r.shapes[slices.IndexFunc(r.shapes, func(b *blueprint) bool { return b.Shape == s.first.Tree.Shape }):][:1]
	if !countable(r.kind) {
		return nil
	}
	best, answers := effortBand(&s.first), map[Range][]string{}
	variety := func(band Range) int {
		return min(plenty, len(slices.Compact(slices.Sorted(slices.Values(answers[band])))))
	}
	for range samples {
		q, err := r.make(rng)
		if err != nil {
			return err
		}
		band := effortBand(&q)
		if answers[band] = append(answers[band], answerOf(&q)); cmp.Or(variety(band)-variety(best), len(answers[band])-len(answers[best])) > 0 {
			best = band
		}
	}
	leaves := len(s.first.Tree.Leaves)
	wanted := *cmp.Or(r.pruned, &Range{0, leaves})
	r.pruned = &Range{max(wanted.Low, leaves-best.High), min(wanted.High, leaves-best.Low)}
	return nil
}

// variant draws a question for the slot: new to the exam if it can, and always
// new to its paper. Of a few tries it takes one whose answer has not had its share.
func (s *slot) variant(rng *rand.Rand, used, inPaper *question.Fingerprints) (question.Question, error) {
	const examTries, answerTries = 30, 20
	var q question.Question
	var answer string
	dealt := 0
	for _, papers := range s.given {
		dealt += papers
	}
	for try := 0; try == 0 || try < answerTries && s.given[answer]*len(s.given) > dealt+len(s.given); try++ {
		next, _, err := s.recipe.fresh(rng, examTries, used)
		if err != nil {
			return q, err
		}
		if its := answerOf(&next); try == 0 || s.given[its] < s.given[answer] {
			q, answer = next, its
		}
	}
	if kind := q.Kind.Traits().Answer; kind == question.MoveType || kind == question.CountType {
		s.given[answer]++ // other answers are too many to need evening out
	}
	if !inPaper.Add(q.Fingerprint) {
		var found bool
		var err error
		if q, found, err = s.recipe.fresh(rng, repeatTries, inPaper); err != nil || !found {
			return q, cmp.Or(err, fmt.Errorf("too few distinct %s questions exist to fill every paper: widen --values or the shapes", q.Kind.Traits().Name))
		}
	}
	q.Marks = s.first.Marks
	return q, nil
}
