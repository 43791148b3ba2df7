package generator

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
)

// Section is so many questions to one specification.
type Section struct {
	Spec  Spec
	Count int
	Marks question.Marks // 0 for marks by difficulty
}

// Order is a request for papers.
type Order struct {
	Sections []Section
	Papers   int
	Seed     Seed
	// Progress, if set, is told of each paper that is done.
	Progress func()
	// Note, if set, is told what the user may not expect of a specification.
	Note func(...string)
}

// Count returns the questions in each paper.
func (o *Order) Count() int {
	count := 0
	for _, section := range o.Sections {
		count += section.Count
	}
	return count
}

// ShortageError says that a specification has too few distinct questions.
type ShortageError struct{ Found, Wanted int }

func (e *ShortageError) Error() string {
	return fmt.Sprintf("only %s could be found, and %d were asked for: lower --count, or widen --values or the shapes",
		question.Count(e.Found, "distinct question", "distinct questions"), e.Wanted)
}

// inSection adds a section's number to its error, if there are several.
func (o *Order) inSection(i int, err error) error {
	if len(o.Sections) == 1 {
		return err
	}
	return fmt.Errorf("section %d: %w", i+1, err)
}

// repeatTries is the most repeats in a row that it takes to show that a recipe has nothing new.
const repeatTries = 2000

// Papers makes the papers. No question repeats within one. They match question
// for question in kind, form, marks, shape and effort, and share a question only
// if the specification has too few.
func Papers(ctx context.Context, order Order) ([]question.Paper, error) {
	if err := question.CheckSize(order.Papers, order.Count()); err != nil {
		return nil, err
	}
	rng, used := order.Seed.Rand("paper"), &question.Fingerprints{}
	var slots []slot
	for i, section := range order.Sections {
		made, err := section.slots(ctx, rng, used, order.Note)
		if err != nil {
			return nil, order.inSection(i, err)
		}
		slots = append(slots, made...)
	}
	for i := 0; i < len(slots) && order.Papers > 1; i++ {
		if err := cmp.Or(ctx.Err(), slots[i].match(rng)); err != nil {
			return nil, err
		}
	}
	papers := make([][]question.Question, order.Papers)
	for i := range papers {
		inPaper := &question.Fingerprints{}
		for _, slot := range slots {
			q, err := slot.first, ctx.Err()
			if order.Papers > 1 && err == nil {
				q, err = slot.variant(rng, used, inPaper)
			}
			if err != nil {
				return nil, err
			}
			papers[i] = append(papers[i], q)
		}
		if order.Progress != nil {
			order.Progress()
		}
	}
	return bind(papers), nil
}

// bind gives each list of questions an id that no other has.
func bind(lists [][]question.Question) []question.Paper {
	papers := make([]question.Paper, len(lists))
	taken := map[question.PaperID]bool{}
	for i, questions := range lists {
		id := question.NewPaperID(questions, i)
		for attempt := i; taken[id]; attempt += len(lists) {
			id = question.NewPaperID(questions, attempt)
		}
		taken[id], papers[i] = true, question.Paper{ID: id, Questions: questions}
	}
	return papers
}

// slots makes a section's questions, with kinds, difficulties and forms taking turns, easiest first.
func (section Section) slots(ctx context.Context, rng *rand.Rand, used *question.Fingerprints, note func(...string)) ([]slot, error) {
	if section.Count == 0 {
		return nil, nil
	}
	mix, err := NewMix(section.Spec, ForPaper)
	if err != nil {
		return nil, err
	}
	if note != nil {
		note(mix.Notes...)
	}
	recipes := slices.Concat(mix.byKind...)
	var slots []slot
	turns := newTurns()
	for len(slots) < section.Count {
		if len(recipes) == 0 {
			return nil, &ShortageError{len(slots), section.Count}
		}
		rng.Shuffle(len(recipes), func(i, j int) { recipes[i], recipes[j] = recipes[j], recipes[i] })
		r := slices.MinFunc(recipes, turns.compare)
		// The fewer questions a kind has given, the fewer repeats it takes to show that there are no more.
		q, found, err := r.fresh(rng, min(repeatTries, 300+20*turns.kinds[r.kind]), used)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if !found {
			recipes = slices.DeleteFunc(recipes, func(other *recipe) bool { return other == r })
			continue
		}
		turns.take(r)
		q.Marks = cmp.Or(section.Marks, q.Marks)
		slots = append(slots, slot{first: q, recipe: r})
	}
	slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(a.first.Difficulty, b.first.Difficulty) })
	return slots, nil
}

// turns counts what a paper has so far.
type turns struct {
	kinds        map[question.Kind]int
	difficulties map[question.Difficulty]int
	forms        map[question.Form]int
	kindForms    map[kindForm]int
	recipes      map[*recipe]int
}

type kindForm struct {
	kind question.Kind
	form question.Form
}

func newTurns() turns {
	return turns{map[question.Kind]int{}, map[question.Difficulty]int{}, map[question.Form]int{}, map[kindForm]int{}, map[*recipe]int{}}
}

func (t turns) take(r *recipe) {
	t.kinds[r.kind]++
	t.difficulties[r.difficulty]++
	t.forms[r.form]++
	t.kindForms[kindForm{r.kind, r.form}]++
	t.recipes[r]++
}

// compare puts first the recipe whose turn is most due.
func (t turns) compare(a, b *recipe) int {
	return cmp.Or(t.kinds[a.kind]-t.kinds[b.kind], t.kindForms[kindForm{a.kind, a.form}]-t.kindForms[kindForm{b.kind, b.form}],
		t.difficulties[a.difficulty]-t.difficulties[b.difficulty], t.recipes[a]-t.recipes[b], t.forms[a.form]-t.forms[b.form])
}

// fresh draws a question that is not in the set, and adds it.
func (r *recipe) fresh(rng *rand.Rand, tries int, set *question.Fingerprints) (q question.Question, found bool, err error) {
	for range tries {
		if q, err = r.make(rng); err != nil || set.Add(q.Fingerprint) {
			return q, err == nil, err
		}
	}
	return q, false, nil
}
