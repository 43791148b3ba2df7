package generator

import (
	"cmp"
	"context"
	"slices"
)

// generate fills a section with fresh questions.
func (b *builder) generate(ctx context.Context, section Section) error {
	choose := b.choose
	if section.Like != nil {
		choose = b.openLike
	}
	slots, err := choose(ctx, section)
	if err != nil {
		return err
	}
	for _, s := range slots {
		for paper := range b.papers {
			q, err := b.next(s, paper)
			if err != nil {
				return err
			} else if ctx.Err() != nil {
				return ctx.Err()
			}
			b.deal(paper, withMarksOf(section.Like, q), &section)
		}
		b.noteCopyable(&s.answerCounts, "deeper or wider trees, a wider range of pruned leaves or another kind would vary it")
	}
	return nil
}

// choose opens a slot for each of a section's questions. Kinds, difficulties and forms take turns, and the easiest
// slots come first.
func (b *builder) choose(ctx context.Context, section Section) (slots []*slot, err error) {
	mix, err := NewMix(section.Spec, ForPaper)
	if err != nil {
		return nil, err
	}
	b.note(mix.Notes...)
	recipes := b.fitting(mix)
	var taken rotation
	b.skippedScarce = false
	for len(slots) < section.Count {
		if len(recipes) == 0 {
			return nil, section.Spec.tooFew(&ShortageError{len(slots), section.Count})
		}
		b.rng.Shuffle(len(recipes), func(i, j int) { recipes[i], recipes[j] = recipes[j], recipes[i] })
		r := cheapest(recipes, func(r *recipe) []int {
			return append(section.distance(r.category()), taken.uses(r.category())...)
		})
		// The fewer questions a kind has given, the fewer repeats it takes to show that there are no more.
		given := len(only(taken, func(c category) bool { return c.name == r.Name }))
		s, err := b.open(r, min(mostTries, 300+20*given))
		if err != nil {
			return nil, err
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		// A recipe with one answer on every paper is dropped, unless its kind was named or it is the only recipe left.
		droppable := len(r.kinds) == 1 && !section.Spec.names(r.kinds[0]) && len(recipes) > 1
		if oneAnswer := s != nil && s.variety == 1 && b.Papers >= manyPapers; s == nil || oneAnswer && droppable {
			recipes = only(recipes, func(other *recipe) bool { return other != r })
		} else {
			taken, slots = append(taken, r.category()), append(slots, s)
		}
	}
	if b.skippedScarce && slices.ContainsFunc(section.Spec.Kinds, section.Spec.names) {
		return nil, ErrReserved
	} else if b.skippedScarce {
		b.note("the self-check sheet leaves out games and other trees of which there are few, " +
			"since an exam of the same seed could have them")
	}
	slices.SortStableFunc(slots, func(a, b *slot) int { return cmp.Compare(a.difficulty, b.difficulty) })
	return slots, nil
}

// fitting returns the mix's recipes whose questions fit the answer sheet. A named kind or list of parts keeps all its
// recipes if none fits. If that leaves nothing, fitting returns every recipe.
func (b *builder) fitting(mix *Mix) (kept []*recipe) {
	for _, recipes := range mix.bySubject {
		spec := recipes[0].spec
		for i := 0; i < len(recipes) && len(spec.Parts) > 0; i++ {
			b.giveOptions(recipes[i])
		}
		named := len(spec.Parts) > 0 || spec.names(recipes[0].kinds[0])
		if prefer(&recipes, func(r *recipe) bool { return b.fitsAnswerSheet(spec, &r.sample) }) || named {
			kept = append(kept, recipes...)
		}
	}
	if kept == nil {
		return slices.Concat(mix.bySubject...)
	}
	return kept
}

// giveOptions changes each part of a recipe that does not fit the answer sheet to a form with options, where that is
// possible.
func (b *builder) giveOptions(r *recipe) {
	for i := 0; i < len(r.parts) && !b.fitsAnswerSheet(r.spec, &r.sample); i++ {
		for _, form := range r.spec.forms(r.parts[i].kind) {
			if !form.HasOptions() || b.FitsAnswerSheet(&r.sample.Parts[i].Item) {
				continue
			}
			changed := *r
			changed.parts = slices.Clone(r.parts)
			changed.parts[i].form = form
			if sample, err := changed.draw(b.rng, recipeBudget); err == nil {
				r.parts, r.sample = changed.parts, sample
			}
		}
	}
}
