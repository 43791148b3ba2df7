package practice

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"gametree/generator"
	"gametree/question"
	"gametree/question/paper"
	"gametree/tree/notation"
)

// Picker chooses the next question, given the student's attempts so far, oldest first.
type Picker func(past []Attempt) (question.Question, error)

// ErrNoMore says that every question on offer has been asked.
var ErrNoMore = errors.New("there are no more distinct questions of that sort")

// Ask begins an exercise on the picker's next question.
func (s *Session) Ask(slot Slot, picker Picker) (*Exercise, error) {
	q, err := picker(s.Attempts())
	if err != nil {
		return nil, err
	}
	return s.Begin(slot, q), nil
}

// NewPicker returns a picker that adapts to the student, if the spec sets no more than the rules, the syllabus or the
// game. Otherwise the picker draws distinct questions that match the spec.
func NewPicker(spec generator.Spec, rng *rand.Rand) (Picker, error) {
	fixedPosition := spec.Game != nil && spec.Game.Start != "" // only then does the game narrow the questions
	narrowing := slices.DeleteFunc(generator.QuestionSettings(), func(setting generator.Setting) bool {
		return setting == generator.SetSyllabus || setting == generator.SetGame && !fixedPosition
	})
	if !spec.Given(narrowing...) {
		return newAdaptivePicker(spec, rng)
	}
	mix, err := generator.NewMix(spec, generator.ForScreen)
	var asked question.Fingerprints
	return func([]Attempt) (question.Question, error) {
		const tries = 2000
		for range tries {
			q, err := mix.Draw(rng)
			if err != nil || asked.Add(q.Fingerprint) {
				return q, err
			}
		}
		return question.Question{}, ErrNoMore
	}, err
}

// Deck returns a picker that gives the questions in order, and then ErrNoMore.
func Deck(questions []question.Question) Picker {
	return func([]Attempt) (q question.Question, err error) {
		if len(questions) == 0 {
			return q, ErrNoMore
		}
		q, questions = questions[0], questions[1:]
		return q, nil
	}
}

// Draw makes one question to a spec.
func Draw(spec generator.Spec, rng *rand.Rand) (question.Question, error) {
	mix, err := generator.NewMix(spec, generator.ForScreen)
	if err != nil {
		return question.Question{}, err
	}
	return mix.Draw(rng)
}

// OnTrees makes a paper of count questions on the trees that text spells, in the order given. With a count of 0 it
// makes one question on each tree. note, which may be nil, is told when a tree does not suit a kind.
func OnTrees(
	text string, spec generator.Spec, count int, seed generator.Seed, note func(...string),
) (*paper.Paper, error) {
	sources, err := notation.Split(text)
	if err != nil {
		return nil, err
	}
	if !spec.Given(generator.SetTies) { // a student's tree is asked as it is, even if nothing in it is pruned
		spec.Ties = generator.AllowTies
	}
	trees := &generator.OwnTrees{Sources: sources}
	section := generator.Section{Spec: spec, Trees: trees, Count: cmp.Or(count, len(trees.Sources))}
	request := generator.Request{Sections: []generator.Section{section}, Papers: 1, Seed: seed, Note: note}
	papers, err := generator.Papers(context.Background(), request)
	if err != nil {
		return nil, err
	}
	return &papers[0], nil
}
