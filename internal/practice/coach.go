// Package practice chooses a student's next question and keeps a mock test. The
// terminal and the web page share it.
package practice

import (
	"errors"
	"math/rand/v2"
	"slices"

	"gametree/generator"
	"gametree/grader"
	"gametree/internal/history"
	"gametree/question"
	"gametree/solver"
)

// Picker chooses questions, given the student's answers so far, oldest first.
type Picker interface {
	Next(past []history.Record) (question.Question, error)
}

// ErrNoMore says that every question on offer has been asked.
var ErrNoMore = errors.New("there are no more distinct questions of that sort")

// NewPicker returns a coach, unless the spec says more than the rules; then it draws to the spec.
func NewPicker(spec generator.Spec, rng *rand.Rand) (Picker, error) {
	if !spec.Given(generator.QuestionSettings()...) {
		return &coach{spec: spec, rng: rng, mixes: map[sort]*generator.Mix{}}, nil
	}
	mix, err := generator.NewMix(spec, generator.ForScreen)
	return &fixed{mix: mix, rng: rng}, err
}

type fixed struct {
	mix   *generator.Mix
	rng   *rand.Rand
	asked question.Fingerprints
}

func (f *fixed) Next([]history.Record) (question.Question, error) {
	const tries = 2000
	for range tries {
		if q, err := f.mix.Draw(f.rng); err != nil || f.asked.Add(q.Fingerprint) {
			return q, err
		}
	}
	return question.Question{}, ErrNoMore
}

// Deck is a Picker that goes through stored questions.
type Deck []*question.Question

// Next implements Picker.
func (d *Deck) Next([]history.Record) (question.Question, error) {
	if len(*d) == 0 {
		return question.Question{}, ErrNoMore
	}
	q := (*d)[0]
	*d = (*d)[1:]
	return *q, nil
}

// coach adapts. It keeps no memory but the history, so it carries on from one day to the next.
type coach struct {
	spec  generator.Spec
	rng   *rand.Rand
	mixes map[sort]*generator.Mix
}

// sort is a sort of question that the coach can ask for.
type sort struct {
	kind       question.Kind
	difficulty question.Difficulty
	ties       generator.Ties
}

// Next mostly goes after a recent mistake, if there is one. Otherwise it asks at
// the student's level, favouring weak kinds, and now and then tries for a mistake
// at random, since ordinary questions seldom bring some of them out.
func (c *coach) Next(past []history.Record) (question.Question, error) {
	const focus, probing = 0.75, 0.25
	level := Level(past)
	m, chance, hardest := c.recentMistake(past), focus, question.Hard
	if m == solver.NoMistake && len(past) > 0 {
		m, chance, hardest = solver.Mistakes()[c.rng.IntN(len(solver.Mistakes()))], probing, level
	}
	if m != solver.NoMistake && c.rng.Float64() < chance {
		if q, ok := c.exposing(m, level, hardest); ok {
			return q, nil
		}
	}
	return c.draw(sort{kind: c.weakKind(past), difficulty: level})
}

func (c *coach) draw(s sort) (question.Question, error) {
	if c.mixes[s] == nil {
		spec := c.spec
		spec.Kinds, spec.Difficulties, spec.Ties = []question.Kind{s.kind}, []question.Difficulty{s.difficulty}, s.ties
		mix, err := generator.NewMix(spec, generator.ForScreen)
		if err != nil {
			return question.Question{}, err
		}
		c.mixes[s] = mix
	}
	return c.mixes[s].Draw(c.rng)
}

// Level returns the difficulty that a student has reached. Three right in a row
// without a hint go up a level, and three wrong in a row go down.
func Level(past []history.Record) question.Difficulty {
	const run = 3
	level, streak := question.Easy, 0
	for _, r := range past {
		if r.Status == grader.Correct && !r.Hinted && r.Difficulty >= level {
			streak = max(streak, 0) + 1
		} else if r.Status.Missed() && r.Difficulty <= level {
			streak = min(streak, 0) - 1
		}
		if streak >= run && level < question.Hard {
			level, streak = level+1, 0
		} else if streak <= -run && level > question.Easy {
			level, streak = level-1, 0
		}
	}
	return level
}

// pick returns an index with a chance in proportion to its weight, or 0 if all are 0.
func (c *coach) pick(weights []float64) int {
	chosen, total := 0, 0.0
	for i, weight := range weights {
		if total += weight; c.rng.Float64()*total < weight {
			chosen = i
		}
	}
	return chosen
}

// recentMistake draws a mistake from the last few answers. One that explains several of them is much the likeliest.
func (c *coach) recentMistake(past []history.Record) solver.Mistake {
	const memory = 10
	weights := make([]float64, len(solver.Mistakes())+1)
	for _, r := range past[max(0, len(past)-memory):] {
		for _, m := range r.Mistakes {
			weights[m] += 1 / float64(len(r.Mistakes))
		}
	}
	for m := range weights {
		weights[m] *= weights[m]
	}
	return solver.Mistake(c.pick(weights))
}

// weakKind draws one of the default kinds, by how its last few questions went.
func (c *coach) weakKind(past []history.Record) question.Kind {
	const memory = 6
	kinds := question.DefaultKinds()
	weights := make([]float64, len(kinds))
	for i, kind := range kinds {
		seen, missed := 0.0, 0.0
		for _, r := range slices.Backward(past) {
			if r.Kind == kind && r.Status != grader.Correct {
				missed++
			}
			if r.Kind == kind {
				if seen++; seen == memory {
					break
				}
			}
		}
		weights[i] = 1 + 10*(missed+0.5)/(seen+1)
	}
	return kinds[c.pick(weights)]
}

// exposing looks for a question that a student with the mistake gets wrong, at
// their level or, if the mistake needs a deeper tree, above it.
func (c *coach) exposing(m solver.Mistake, level, hardest question.Difficulty) (question.Question, bool) {
	const tries = 40
	kinds := slices.DeleteFunc(question.Kinds(), func(kind question.Kind) bool {
		traits := kind.Traits()
		// A bound is best told from a value where every node's value is asked for.
		offered := traits.Default || m == solver.BoundAsValue
		return !offered || !slices.Contains(traits.Mistakes, m)
	})
	s := sort{}
	if m == solver.EqualityRule {
		s.ties = generator.RequireTies
	}
	for s.difficulty = level; s.difficulty <= hardest; s.difficulty++ {
		for range tries {
			s.kind = kinds[c.rng.IntN(len(kinds))]
			if q, err := c.draw(s); err == nil && q.Exposes(m) {
				return q, true
			}
		}
	}
	return question.Question{}, false
}
