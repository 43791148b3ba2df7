package generator

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
)

// Mix is a spec that has been shown to be possible: each of its recipes has made one question. It is safe for
// concurrent use.
type Mix struct {
	// Notes tell the user what was asked for and left out, and where a tree's shape alone gives an answer away.
	Notes     []string
	bySubject [][]*recipe
}

// Use says whether questions are for paper, a screen or a bank, which limits the size of their trees.
type Use uint8

// The uses, which limit the size of trees.
const (
	ForPaper  Use = iota // trees are sure to fit on a page
	ForScreen            // trees are larger than a page only if the spec allows no others
	ForBank              // trees may be larger than a page
)

// NewMix works out which kinds, forms and difficulties the spec allows, and drops the others. If a kind or form that
// was asked for by name cannot be had, it returns a SpecError that names the constraint. So it does for a difficulty,
// unless the depth rules that one out and leaves another. A strand of a syllabus that cannot be had is dropped.
func NewMix(spec Spec, use Use) (*Mix, error) {
	strands, first := spec.Strands()
	most := drawable
	if use == ForBank {
		most = largest
	}
	mix := &Mix{}
	for _, strand := range strands {
		err := mix.add(strand, most)
		if at := specErrorIn(err).stage; use == ForScreen && atGame <= at && at <= atCount {
			err = mix.add(strand, largest)
		}
		first = cmp.Or(first, err)
	}
	if len(mix.bySubject) == 0 {
		return nil, first
	}
	return mix, nil
}

// add adds the possible recipes of a spec that has no syllabus. If no recipe is possible, or none of a kind, form or
// difficulty that the spec demands, it adds nothing and returns the reason.
func (m *Mix) add(s *Spec, most size) error {
	if s.ownPosition() && !s.Given(SetTies) {
		s.Ties = AllowTies
	}
	bySubject, err := s.recipes(most)
	if err != nil {
		return err
	}
	all := slices.Concat(bySubject...)
	probe(all)
	for _, demanded := range s.demands(bySubject) {
		if err := whyNone(demanded); err != nil {
			return err
		}
	}
	var notes []string
	for _, difficulty := range s.Difficulties {
		err := whyNone(only(all, func(r *recipe) bool { return r.difficulty == difficulty }))
		if specErrorIn(err).stage == atDepth {
			notes = append(notes, fmt.Sprintf("%s is left out: %v", difficulty, err))
		} else if err != nil {
			return err
		}
	}
	for _, recipes := range bySubject {
		about, kept := recipes[0].subject, only(recipes, (*recipe).possible)
		// Unless the spec names difficulties, a strict recipe displaces those that have siblings and are not strict.
		if len(s.Difficulties) == 0 && slices.ContainsFunc(kept, func(r *recipe) bool { return r.strict }) {
			kept = only(kept, func(r *recipe) bool { return r.strict || !r.hasSiblings() })
		}
		if len(kept) > 0 {
			m.bySubject = append(m.bySubject, kept)
		}
		notes = append(notes, s.notesOn(about, kept)...)
	}
	m.Notes = append(m.Notes, notes...)
	return nil
}

// notesOn returns the notes for the user on a subject, such as that it is left out. recipes are those that it kept.
func (s *Spec) notesOn(about *subject, recipes []*recipe) (notes []string) {
	named := len(s.Kinds)+len(s.Parts) > 0
	ignoresBounds := profileOf(s.Rules) == star1Profile && !about.bounded && s.Game == nil
	if len(recipes) > 0 && named && ignoresBounds {
		notes = append(notes, about.Name+" takes no chance nodes, so the bounds only set its starting window")
	}
	if err := s.suits(about); err != nil && s.names(about.kinds[0]) {
		notes = append(notes, fmt.Sprintf("%s is left out: %v", about.Name, err))
	} else if slices.ContainsFunc(recipes, func(r *recipe) bool { return r.givesAway }) {
		shapes, _ := s.describe(shapeSettings...)
		notes = append(notes, fmt.Sprintf("with %s, the shape alone gives away the answer to %s", shapes, about.Name))
	}
	return notes
}

// demands returns groups of recipes, in each of which at least one must be possible: one group of all the recipes, one
// for each named kind, and one for each named form.
func (s *Spec) demands(bySubject [][]*recipe) [][]*recipe {
	all := slices.Concat(bySubject...)
	demands := [][]*recipe{all}
	for _, recipes := range bySubject {
		// A named kind that has none of the wanted forms, or in which ties cannot matter, is dropped without an error.
		about := recipes[0].subject
		filtered := len(s.partSpecs(about)) == 0 || s.Ties == RequireTies && about.Ties == question.TiesNeverMatter
		if !filtered && s.names(about.kinds[0]) {
			demands = append(demands, recipes)
		}
	}
	for _, form := range s.Forms {
		demands = append(demands, only(all, func(r *recipe) bool { return r.parts != nil && r.parts[0].form == form }))
	}
	return demands
}

// whyNone returns the error of the recipe that failed at the latest stage, or nil if any is possible or there are none.
func whyNone(recipes []*recipe) error {
	if len(recipes) == 0 || slices.ContainsFunc(recipes, (*recipe).possible) {
		return nil
	}
	return slices.MaxFunc(recipes, func(a, b *recipe) int {
		x, y := specErrorIn(a.blocked), specErrorIn(b.blocked)
		return cmp.Or(cmp.Compare(x.stage, y.stage), x.reach-y.reach)
	}).blocked
}

// recipes lists, for each of the spec's subjects, a recipe for each wanted difficulty and form. It draws no question.
func (s *Spec) recipes(most size) (bySubject [][]*recipe, err error) {
	if err := s.checkRules(); err != nil {
		return nil, err
	} else if err := s.checkValues(); err != nil {
		return nil, err
	}
	c := newCatalogue(s, most)
	difficulties := only(question.Difficulties(), func(d question.Difficulty) bool { return allows(s.Difficulties, d) })
	for _, about := range s.subjects() {
		if err := s.suits(about); err != nil {
			bySubject = append(bySubject, []*recipe{{subject: about, difficulty: difficulties[0], blocked: err}})
			continue
		}
		var recipes []*recipe
		for _, difficulty := range difficulties {
			for _, parts := range s.partSpecs(about) {
				r := &recipe{subject: about, spec: s, parts: parts, difficulty: difficulty, pruned: s.Pruned}
				r.source, r.blocked = c.source(r)
				recipes = append(recipes, r)
			}
		}
		// A shape that gives the answer away is used only where the user left no other.
		hasOther := slices.ContainsFunc(recipes, func(r *recipe) bool { return r.possible() && !r.givesAway })
		for _, r := range recipes {
			if r.givesAway && hasOther && len(s.Difficulties) == 0 {
				r.blocked = refuseAt(atShape, errors.New("the shape gives the answer away"))
			}
		}
		bySubject = append(bySubject, recipes)
	}
	return bySubject, nil
}

// probe draws a sample question for each recipe that is not yet blocked. It sets the recipe's blocked and strict too.
func probe(all []*recipe) {
	budget := min(recipeBudget, probeBudget/max(1, len(only(all, (*recipe).possible))))
	before := &recipe{}
	for i, r := range all {
		// If the previous form failed before its options were made, this form would fail in the same way.
		at, sameTrees := specErrorIn(before.blocked).stage, before.subject == r.subject && before.difficulty == r.difficulty
		if failedEarly := atShape < at && at < atTies; r.possible() && sameTrees && failedEarly {
			r.blocked = before.blocked
		} else if r.possible() {
			r.sample, r.blocked = r.draw(rand.New(rand.NewPCG(1, uint64(i))), budget)
			r.strict = r.possible() && r.hasSiblings() && r.canBeStrict()
		}
		before = r
	}
}

// Draw returns a question of a random kind, form and difficulty.
func (m *Mix) Draw(rng *rand.Rand) (question.Question, error) {
	return m.pick(rng).draw(rng, questionBudget)
}

func (m *Mix) pick(rng *rand.Rand) *recipe {
	recipes := m.bySubject[rng.IntN(len(m.bySubject))]
	return recipes[rng.IntN(len(recipes))]
}
