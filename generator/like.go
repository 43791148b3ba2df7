package generator

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/question/paper"
)

// Like returns the sections that repeat a paper's structure, question for question.
func Like(paper *paper.Paper) []Section {
	sections := make([]Section, len(paper.Questions))
	for i := range sections {
		sections[i] = Section{Count: 1, Like: &paper.Questions[i], Setting: paper.Questions[i].Setting}
	}
	return sections
}

// Another returns a question with the model's kinds, forms and shape, on a fresh tree. If the model's answer depends
// on the cutoff test, so does the new question's.
func Another(model *question.Question, rng *rand.Rand) (question.Question, error) {
	like := *model
	if Authored(model) { // only a part with a kind can be asked of another tree, and in gametree's words
		at := slices.IndexFunc(model.Parts, func(part question.Part) bool { return part.Solved() })
		if at < 0 {
			return question.Question{}, ErrOwnQuestion
		}
		like = question.Join(withoutOwnWords(model.Parts[at]))
		model = &like
	}
	like.Spec = question.Settings{}
	if model.Tree != nil && !model.Tree.HasPositions() && dependsOnTies(model) {
		like.Spec[string(SetTies)] = RequireTies.String()
	}
	b := newBuilder(&Request{Papers: 1}, rng)
	slots, err := b.openLike(context.Background(), Section{Count: 1, Like: &like})
	if err != nil {
		return question.Question{}, err
	}
	return withMarksOf(model, slots[0].first), nil
}

func withoutOwnWords(part question.Part) question.Part {
	part.Wording.Own, part.Options, part.Solution, part.Lines = false, nil, "", 0
	if forms := part.Kind.Traits().Forms; !slices.Contains(forms, part.Form) || part.Kind.Traits().OnRequest(part.Form) {
		part.Form = forms[0]
	}
	return part
}

// openLike opens the one slot of a section that is modelled on a question.
func (b *builder) openLike(_ context.Context, section Section) ([]*slot, error) {
	model := section.Like
	if b.Matching && model.Own || keptAsItIs(model) {
		if !b.Matching && !b.Secrets.Has(model) {
			b.note(fmt.Sprintf("question %d is your own, so it is the same as before", len(b.papers[0])+1))
		}
		return []*slot{{first: *model, fixed: true}}, nil
	}
	b.used.Add(model.In(question.Setting{}).Fingerprint)
	like, model, err := b.recipeLike(model)
	if err != nil {
		return nil, err
	}
	// A listSource may have no more trees of the model's difficulty. Then any difficulty that the spec allows will do.
	for i, difficulty := range []question.Difficulty{model.Difficulty(), question.Medium, question.Hard, question.Easy} {
		r := like.onTreesLike(model, difficulty, b.Matching)
		if i > 0 && (r.invents() || !allows(r.spec.Difficulties, difficulty)) {
			continue
		}
		if _, err := r.draw(b.rng, recipeBudget); err != nil && i > 0 {
			continue
		} else if err != nil { // the model may be unfair, or rare for its shape
			r.spec.Ties, r.anyDifficulty = AllowTies, true
		}
		if s, err := b.open(r, mostTries); s != nil || err != nil {
			return []*slot{s}, err
		} else if b.Matching { // papers of one exam share a question where there are too few
			return []*slot{{recipe: *r, first: *section.Like, variety: 1}}, nil
		}
	}
	if model.Tree != nil && model.Tree.HasPositions() {
		return nil, shortage(errors.New("every position of its game that suits it has been used; " +
			"a new exam that only excludes the old can take other games and kinds"))
	}
	return nil, shortage(errors.New("there are no more distinct questions of its sort"))
}

// recipeLike returns a recipe with q's spec, kinds and forms, and as yet no source of trees. model is a copy of q that,
// if the teacher wrote the parts, has only the leading parts; see ownQuestion.
func (b *builder) recipeLike(q *question.Question) (r recipe, model *question.Question, err error) {
	spec, err := specOf(q)
	model = new(*q)
	if err == nil && Authored(q) {
		section, _ := SectionOf(q) // its only error is specOf's, checked above
		own, err := b.prepare(&section, true)
		if err != nil {
			return r, nil, err
		}
		spec, model.Parts = own.generating(), nil
		for i := range own {
			if own[i].leads {
				model.Parts = append(model.Parts, q.Parts[i])
			}
		}
		if len(model.Parts) == 1 {
			model.Problem = model.Parts[0].Problem
		}
	}
	r = recipe{subject: subjectOf(kindsOf(model)...), spec: &spec, pruned: spec.Pruned}
	for _, part := range model.Parts {
		r.parts = append(r.parts, partSpec{part.Kind, part.Form, part.Rules.Order != model.Rules.Order})
	}
	return r, model, err
}

// onTreesLike returns the recipe at a difficulty, with a source of trees like the model's. If sameEffort is set, random
// trees also take about as many evaluated leaves as the model does.
func (r recipe) onTreesLike(model *question.Question, difficulty question.Difficulty, sameEffort bool) *recipe {
	r.spec, r.difficulty = new(*r.spec), difficulty
	p := model.Problem
	switch {
	case p.Tree == nil:
	case r.Material == question.Outline && difficulty == model.Difficulty():
		r.spec.Depth = &Range{p.Target.Depth, p.Target.Depth}
	case p.Tree.SameGame() != nil:
		r.spec.Game, p.Tree = p.Tree.SameGame(), p.Tree.Whole()
	case r.hasValues():
		if p.Tree.HasChance {
			r.Material, r.bounded = question.WithChance, p.Rules.Bounds.Given()
		}
		if sameEffort {
			r.limitEffort(effortBand(model), len(p.Tree.Leaves))
		}
		r.source = shapeSource{planShape(p.Tree.Shape, p.Rules.Order)}
		return &r
	}
	if r.source, r.blocked = newCatalogue(r.spec, drawable).source(&r); !r.possible() {
		r.source = listSource{{p}}
	}
	return &r
}

// withMarksOf returns a question with the marks of a model's parts, if there is a model.
func withMarksOf(model *question.Question, q question.Question) question.Question {
	if model != nil {
		q.Parts = slices.Clone(q.Parts)
		for i := range q.Parts {
			q.Parts[i].Marks = model.Parts[i].Marks
		}
	}
	return q
}

// specOf returns the spec that a question stores, under the question's own rules. A question that stores no spec gets
// the default values and policy on ties.
func specOf(q *question.Question) (Spec, error) {
	spec, err := ParseSpec(q.Spec)
	spec.Rules, spec.Syllabus, spec.Game = q.Rules, nil, nil
	if q.Tree == nil {
		return spec, err
	}
	spec.Top = q.Tree.Top
	if q.Spec == nil {
		spec.give(SetRoot, q.Tree.Top.String())
	}
	// Drop the settings that never applied to this tree: a command's flags are stored with all its questions, even
	// those on a teacher's tree or a game.
	if q.Own {
		spec.Depth, spec.Branching, spec.Pruned = nil, nil, nil
	}
	if q.Tree.HasPositions() || spec.checkValues() != nil {
		spec.Branching, spec.Values, spec.Ragged = nil, nil, false
	}
	return spec, err
}

func kindsOf(q *question.Question) []question.Kind {
	kinds := make([]question.Kind, len(q.Parts))
	for i := range kinds {
		kinds[i] = q.Parts[i].Kind
	}
	return kinds
}
