package generator

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Like returns the sections that repeat a paper's structure, question for question.
func Like(paper *question.Paper) []Section {
	sections := make([]Section, len(paper.Questions))
	for i := range sections {
		sections[i] = Section{Count: 1, Like: &paper.Questions[i], Beside: paper.Questions}
	}
	return sections
}

// Another returns a question of the same sort as the model, on a fresh tree.
func Another(model *question.Question, rng *rand.Rand) (question.Question, error) {
	b := &builder{Request: &Request{Papers: 1}, rng: rng}
	slots, err := b.imitate(context.Background(), Section{Count: 1, Like: model})
	if err != nil {
		return question.Question{}, err
	}
	return slots[0].first, nil
}

// imitate opens the slots of a section that repeats a question.
func (b *builder) imitate(_ context.Context, section Section) ([]*slot, error) {
	model := section.Like
	if b.Matching && model.Own {
		return []*slot{{recipe: *recipeLike(model), first: *model, fixed: true}}, nil
	}
	b.used.Add(model.Fingerprint)
	r := recipeLike(model)
	if len(r.shapes) > 0 && !model.Rules.Bounds.Given() && !model.Rules.Window.Given() && model.Tree.Payoffs == nil {
		r.spec.Values = valuesLike(model.Tree, section.Beside)
	}
	if b.Matching && len(r.shapes) > 0 {
		r.within(effortBand(model))
	}
	// A stored question may not be a fair one, or one that its shape often gives.
	if _, blocked := r.draw(b.rng, recipeBudget); blocked != nil {
		r.spec.Ties, r.rated = AllowTies, true
	}
	var slots []*slot
	for range section.Count {
		s, err := b.open(r, repeatTries)
		if s == nil && err == nil && model.Tree.Game != nil && !b.Matching {
			s, err = b.openAtAnyDifficulty(model)
		}
		switch {
		case err != nil:
			return nil, err
		case s == nil && b.Matching: // papers of one exam share a question where there are too few
			s = &slot{recipe: *r, first: *model, variety: 1}
		case s == nil:
			return nil, errors.New(noLike(model))
		}
		slots = append(slots, s)
	}
	return slots, nil
}

func noLike(model *question.Question) string {
	if model.Tree.Game != nil {
		return "every position of its game that suits it has been used; " +
			"a new exam that only excludes the old can take other games and kinds"
	}
	return "there are no more distinct questions of its sort"
}

// openAtAnyDifficulty opens a slot like a question on a game, which may have no other position of its difficulty.
// The marks stay the model's.
func (b *builder) openAtAnyDifficulty(model *question.Question) (*slot, error) {
	for _, difficulty := range []question.Difficulty{question.Medium, question.Hard, question.Easy} {
		r := recipeLike(model)
		r.difficulty = difficulty
		if _, blocked := r.playingLike(model).draw(b.rng, recipeBudget); blocked != nil {
			continue
		}
		if s, err := b.open(r, repeatTries); s != nil || err != nil {
			return s, err
		}
	}
	return nil, nil
}

// recipeLike works out, from a question alone, a recipe that could have given it.
func recipeLike(model *question.Question) *recipe {
	r := &recipe{spec: &Spec{Top: model.Tree.Top, Rules: model.Rules}, difficulty: model.Difficulty()}
	var kinds []question.Kind
	for i := range model.Parts {
		part := &model.Parts[i]
		kinds, r.marks = append(kinds, part.Kind), append(r.marks, part.Marks)
		r.asks = append(r.asks, ask{part.Kind, part.Form, part.Rules.Order != model.Rules.Order})
	}
	r.subject = subjectOf(kinds...)
	if r.Material == question.Outline {
		r.outline([]int{model.Target.Depth})
		return r
	}
	if model.Tree.Game != nil {
		return r.playingLike(model)
	}
	if model.Tree.HasChance {
		r.Material, r.bounded = question.WithChance, model.Rules.Bounds.Given()
	}
	r.shapes = []*blueprint{blueprintOf(model.Tree.Shape, model.Rules.Order)}
	r.spec.Ties = tiesLike(model)
	return r
}

// playingLike gives a recipe the positions of the model's game, or if none will do, the model's own.
func (r *recipe) playingLike(model *question.Question) *recipe {
	game := *model.Tree.Game
	game.Start, game.Merged = "", false
	r.spec.Game = &game
	if (&catalogue{spec: r.spec}).playing(r, drawable) != nil {
		own, _ := model.Tree.Game.Tree(model.Tree.Top)
		r.playOn([]*tree.Tree{own})
		r.rated = true
	}
	return r
}

// valuesLike returns the range that a tree's values seem to be from, or nil for the default.
// A small tree says little, so those beside it are heard too.
func valuesLike(t *tree.Tree, beside []question.Question) *Range {
	const telling = 8 // so many leaves from the default range are seldom all of one sign
	var known []int
	hear := func(t *tree.Tree) {
		for leaf, value := range t.Values {
			if n, _ := value.Int(); t.Known(tree.LeafID(leaf)) && n > -maxValue && n < maxValue {
				known = append(known, n)
			}
		}
	}
	hear(t)
	for i := 0; i < len(beside) && len(known) < telling; i++ {
		if q := &beside[i]; q.Tree != t && !q.Own && q.Tree.Game == nil && q.Tree.Payoffs == nil {
			hear(q.Tree)
		}
	}
	if len(known) == 0 {
		return nil
	}
	usual, seen := new(Spec).valuesFor(len(t.Leaves)), Range{slices.Min(known), slices.Max(known)}
	if usual.Has(seen.Low) && usual.Has(seen.High) && (seen.Low < 0 || len(known) < telling) {
		return nil
	}
	seen.High = max(seen.High, seen.Low+2)
	return &seen
}

// tiesLike returns the policy on ties that a question seems to have been made under.
func tiesLike(model *question.Question) Ties {
	for i := range model.Parts {
		if dependsOnTies(&model.Parts[i]) {
			return RequireTies
		}
	}
	return AvoidTies
}

func dependsOnTies(part *question.Part) bool {
	return part.Kind.Traits().Ties == question.TiesCanMatter &&
		question.Compare(part.Key, part.Solve(solver.EqualityRule)) != question.Same
}

// Shuffled returns a paper's questions in another order, each with its options in another order, and where each
// stood before, from 0. Only questions with as many parts change places, so that every paper has the same labels.
func Shuffled(paper *question.Paper, rng *rand.Rand) (questions []question.Question, from []int) {
	drawn := rng.Perm(len(paper.Questions))
	for _, place := range paper.Questions {
		next := slices.IndexFunc(drawn, func(i int) bool { return len(paper.Questions[i].Parts) == len(place.Parts) })
		model := &paper.Questions[drawn[next]]
		from, drawn = append(from, drawn[next]), slices.Delete(drawn, next, next+1)
		parts := slices.Clone(model.Parts)
		for i := range parts {
			parts[i].Rearrange(rng.Perm(len(parts[i].Options)))
		}
		q := question.JoinOn(model.Problem, parts)
		q.Own = model.Own
		questions = append(questions, q)
	}
	return questions, from
}
