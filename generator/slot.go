package generator

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
)

// slot is one place (question number) in the papers: its first question, and the recipe for matching ones.
type slot struct {
	recipe
	first question.Question
	// fixed gives every paper the first question.
	fixed bool
	// variety is how many of the recipe's sampled questions share no answer, up to enoughVariety; 0 if not measured.
	variety int
	answerCounts
}

const (
	enoughVariety = 4
	// mostTries is how many draws may give no usable question before a recipe is taken to have none left.
	mostTries = 2000
)

// flaw is the gravest objection to putting a question on a paper. A greater value is worse.
type flaw uint8

const (
	flawless      flaw = iota
	commonAnswer       // its answer is on more than its share of the papers
	shownPosition      // the paper shows its game position or claims already, and one question could answer another
	repeated           // another paper has it
	copyable           // its answer is on most papers
	unusable           // the paper has it already, or its tree is excluded or reserved
)

func (b *builder) flawOf(q *question.Question, s *slot, paper int) flaw {
	same := func(other question.Question) bool { return other.In(q.Setting).Fingerprint == q.Fingerprint }
	used := b.used.Has(q.Fingerprint)
	switch {
	case used && slices.ContainsFunc(b.papers[paper], same),
		b.Beside != nil && slices.ContainsFunc(b.Beside[paper].Questions, same),
		b.avoids(&s.recipe, q):
		return unusable
	case s.variety > 1 && s.commonest(q) > s.count/2:
		return copyable
	case used:
		return repeated
	case slices.ContainsFunc(positionsOf(q), func(key string) bool { return b.shown[paperPosition{paper, key}] }):
		return shownPosition
	case s.count > 0 && s.commonest(q) > s.count/max(s.variety, 1)+1:
		return commonAnswer
	}
	return flawless
}

// avoids reports whether Exclude or Reserve rules out a question's tree, which neither does for a game position that
// the teacher gave. It sets b.skippedScarce if Reserve.NoScarce applies.
func (b *builder) avoids(r *recipe, q *question.Question) bool {
	if r.spec.ownPosition() {
		return false
	}
	scarce := q.Tree != nil && (!r.invents() || r.spec.treesWith(len(q.Tree.Leaves)) < largeSupply)
	b.skippedScarce = b.skippedScarce || scarce && b.Reserve.NoScarce
	return b.Exclude.Has(q) || !b.Reserve.allows(q, scarce)
}

// best draws up to tries questions for a slot on a paper, and returns the least flawed, or the flaw unusable. The worse
// that flaw, the longer it looks. Of equally flawed questions it takes the one with the rarest answer.
func (b *builder) best(s *slot, paper, tries int) (best question.Question, least flaw, err error) {
	patience := [...]int{commonAnswer: 20, shownPosition: 20, repeated: 50, copyable: 600, unusable: tries}
	if s.first.Parts == nil { // a slot must start with a new question
		patience[repeated] = tries
	}
	least = unusable
	for try, usable := 0, 0; try < tries && usable < patience[least]; try++ {
		q, err := s.draw(b.rng, questionBudget)
		if err != nil {
			return q, unusable, err
		}
		if flaw := b.flawOf(&q, s, paper); flaw != unusable {
			usable++
			if flaw < least || flaw == least && s.commonest(&q) < s.commonest(&best) {
				best, least = q, flaw
			}
		}
	}
	return best, least, nil
}

// open starts a slot with a question of the recipe that is new to the exam. It returns nil if there is none.
func (b *builder) open(r *recipe, tries int) (*slot, error) {
	s := &slot{recipe: *r, fixed: b.Papers == 1}
	first, flaw, err := b.best(s, 0, tries)
	if flaw >= repeated {
		return nil, err
	}
	if s.first = first; !s.fixed {
		return s, s.narrow(b.rng)
	}
	b.used.Add(first.Fingerprint)
	b.notePositions(0, &first)
	return s, nil
}

// next returns the slot's question for a paper.
func (b *builder) next(s *slot, paper int) (question.Question, error) {
	if s.fixed {
		return s.first, nil
	}
	q, flaw, err := b.best(s, paper, mostTries)
	if err == nil && flaw == unusable {
		err = s.spec.tooFew(fmt.Errorf("too few distinct %s questions exist to fill every paper", s.Name))
	}
	s.add(&q)
	return q, err
}

// narrow restricts the slot's recipe to trees that take a student about equal work, and sets s.variety. It prefers
// trees like the first question's, and tries others only if the answers on those trees do not vary.
func (s *slot) narrow(rng *rand.Rand) error {
	whole := s.recipe
	for i, source := range whole.source.narrowed(&s.first) {
		r := whole
		r.source, r.strict = source, false // so narrow a source may have too few answers to fill four options
		if _, err := r.draw(rng, recipeBudget/mostNarrowed); err != nil && i > 0 {
			continue
		}
		variety, err := r.narrowEffort(rng)
		if variety > s.variety {
			s.recipe, s.variety = r, variety
		}
		if err != nil || s.variety > 1 {
			return err
		}
	}
	return nil
}

// narrowEffort samples the recipe's questions, limits its random trees to the effortBand in which answers vary most,
// and returns that band's variety (see slot). Effort and answer go together: a search that reads few leaves had its
// best move first. So if answers vary only between bands, it sets no limit and returns the whole sample's variety.
func (r *recipe) narrowEffort(rng *rand.Rand) (variety int, err error) {
	const samples = 60
	var q question.Question
	var overall answerSample
	best, bands := Range{}, map[Range]answerSample{}
	for range samples {
		if q, err = r.draw(rng, questionBudget); err != nil {
			return 0, err
		}
		band := effortBand(&q)
		overall, bands[band] = overall.with(&q), bands[band].with(&q)
		if cmp.Or(bands[band].variety-bands[best].variety, bands[band].count-bands[best].count) > 0 {
			best = band
		}
	}
	if !r.invents() || bands[best].variety == 1 && overall.variety > 1 {
		return overall.variety, nil
	}
	r.limitEffort(best, len(q.Tree.Leaves))
	return bands[best].variety, nil
}

// limitEffort narrows r.pruned so that the number of evaluated leaves is within band. leaves is the number of leaves in
// each of the recipe's trees. A zero band changes nothing.
func (r *recipe) limitEffort(band Range, leaves int) {
	if band != (Range{}) {
		wanted := *cmp.Or(r.pruned, &Range{0, leaves})
		r.pruned = &Range{max(wanted.Low, leaves-band.High), min(wanted.High, leaves-band.Low)}
	}
}

// effortBand returns the range of numbers of evaluated leaves that count as the same effort as a question's. Any two in
// a band are within 15% or one leaf of each other. It is the zero Range if prunedIn finds no fixed count.
func effortBand(q *question.Question) (band Range) {
	pruned, fixed := prunedIn(q.Problem)
	for fixed && band.High < len(q.Tree.Leaves)-pruned {
		band.Low = band.High + 1
		band.High = band.Low + max(1, band.Low*15/100)
	}
	return band
}

// prunedIn returns how many leaves a problem's search prunes. It reports false if that is not fixed, as with an
// unknown leaf, or with chance nodes and no bounds.
func prunedIn(p question.Problem) (count int, fixed bool) {
	if p.Tree == nil || p.Tree.HasChance && !p.Rules.Bounds.Given() {
		return 0, false
	}
	out := solver.Work(p.Tree, p.Rules, solver.NoMistake)
	return out.Pruned.Len(), !out.Blocked && len(p.Tree.Letters()) == 0
}

func prunesNothing(p question.Problem) bool {
	count, fixed := prunedIn(p)
	return fixed && count == 0
}
