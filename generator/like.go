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
	return slots[0].first, nil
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
	spec, err := specOf(model)
	if err == nil && Authored(model) {
		model, spec, err = b.leadingOf(model)
	}
	if err != nil {
		return nil, err
	}
	r := recipeLike(model, spec, model.Difficulty(), b.Matching)
	// The model may be unfair, or rare for its shape. If no fair question is found, allow ties and any difficulty.
	if _, blocked := r.draw(b.rng, recipeBudget); blocked != nil {
		r.spec.Ties, r.anyDifficulty = AllowTies, true
	}
	s, err := b.open(r, repeatTries)
	if s == nil && err == nil && b.Matching { // papers of one exam share a question where there are too few
		s = &slot{recipe: *r, first: *section.Like, variety: 1}
	} else if s == nil && err == nil && !r.source.policy().invented {
		s, err = b.openAtAnyDifficulty(model, spec)
	}
	switch {
	case s != nil || err != nil:
		return []*slot{s}, err
	case r.source.policy().positions > 0:
		return nil, shortage(errors.New("every position of its game that suits it has been used; " +
			"a new exam that only excludes the old can take other games and kinds"))
	}
	return nil, shortage(errors.New("there are no more distinct questions of its sort"))
}

// leadingOf returns the spec that generates a teacher's question again, and the question with only its leading parts.
func (b *builder) leadingOf(q *question.Question) (*question.Question, Spec, error) {
	section, err := SectionOf(q)
	if err != nil {
		return nil, Spec{}, err
	}
	own, err := b.prepare(&section, true)
	if err != nil {
		return nil, Spec{}, err
	}
	spec := own.generating(section).Spec
	leading := *q
	leading.Parts = nil
	for _, i := range own.leaders {
		leading.Parts = append(leading.Parts, q.Parts[i])
	}
	if len(leading.Parts) == 1 {
		leading.Problem = leading.Parts[0].Problem
	}
	return &leading, spec, nil
}

// openAtAnyDifficulty opens a slot like a model whose source has a fixed list of trees, and no more of the model's
// difficulty. It keeps to the spec's difficulties, and the marks stay the model's. It returns nil if there is no tree.
func (b *builder) openAtAnyDifficulty(model *question.Question, spec Spec) (*slot, error) {
	for _, difficulty := range []question.Difficulty{question.Medium, question.Hard, question.Easy} {
		r := recipeLike(model, spec, difficulty, false)
		var blocked *obstacle
		if r.Material == question.Outline { // an outline's depth decides its difficulty
			depths, _ := spec.depths(r.subject, difficulty) // none, if the spec has no such depth
			r.source, blocked = newOutlineSource(&spec, depths)
		}
		if blocked != nil || !allows(spec.Difficulties, difficulty) {
			continue
		}
		if _, blocked := r.draw(b.rng, recipeBudget); blocked != nil {
			continue
		}
		if s, err := b.open(r, repeatTries); s != nil || err != nil {
			return s, err
		}
	}
	return nil, nil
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
	// Drop the settings that never applied to this tree: a flag is stored for every section, whatever its source.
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

// recipeLike returns the recipe for questions of a spec that have a model's kinds, forms, marks and shape. For
// sameEffort, see useSourceLike.
func recipeLike(model *question.Question, spec Spec, difficulty question.Difficulty, sameEffort bool) *recipe {
	r := &recipe{subject: subjectOf(kindsOf(model)...), spec: &spec, difficulty: difficulty, pruned: spec.Pruned}
	for i := range model.Parts {
		part := &model.Parts[i]
		if spec.own == nil { // which has the marks of all the parts
			r.marks = append(r.marks, part.Marks)
		}
		r.parts = append(r.parts, partSpec{part.Kind, part.Form, part.Rules.Order != model.Rules.Order})
	}
	r.useSourceLike(model, sameEffort)
	return r
}
