package generator

import (
	"cmp"
	"math/big"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// An mcq must not be answerable from its options alone. So the options are the
// answers to four rearrangements of the same values, each as fair as the first,
// and only then is one of the four picked to be the question. One distractor
// then makes way for a mistake's answer, if that leaves the key looking as it did.

const (
	siblingTries = 120 // rearrangements tried in search of four different answers
	twinTries    = 300 // and in search of a tree with the same key and a better placed mistake
)

// options returns four options, and the problem that they go with.
func (s *search) options(p question.Problem) (question.Problem, []question.Answer, error) {
	if chooser, ok := s.kind.(question.Chooser); ok {
		if options, err := chooser.Options(p, s.form, s.rng); err != nil || options != nil {
			return p, options, err
		}
	}
	// found[i] is the problem that options[i] answers.
	found := append(make([]question.Problem, 0, question.OptionCount), p)
	options := append(make([]question.Answer, 0, question.OptionCount), s.kind.Solve(p, solver.NoMistake)[0])
	spare := p
	spare.Tree = p.Tree.Clone()
	// A tree with the same key is worth looking for only where answers recur.
	_, recurs := options[0].(question.Number)
	for try := 0; try < siblingTries && len(options) < question.OptionCount && s.shape != nil; try++ {
		if answer, ok := s.sibling(spare, try); ok && clash(options, answer) < 0 {
			found, options = append(found, spare), append(options, answer)
			spare.Tree = spare.Tree.Clone()
		} else if ok {
			recurs = true
		}
	}
	keys := s.rng.Perm(len(found))
	if options = s.pad(options, spare); len(options) < question.OptionCount {
		return p, nil, errNoOptions
	}
	p = s.settle(found, keys, options, spare, recurs && s.shape != nil)
	s.rng.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	return p, options, nil
}

// settle picks the problem to ask, and plants its mistake among the options. It
// tries the first of the keys, then other trees with that key, then the other keys.
func (s *search) settle(found []question.Problem, keys []int, options []question.Answer, spare question.Problem, twins bool) question.Problem {
	first := keys[0]
	if s.plant(found[first], options, first, keepBothRanks) {
		return found[first]
	}
	for try := 0; try < twinTries && twins; try++ {
		if answer, ok := s.sibling(spare, try); ok && answer.Accepts(options[first]) && s.plant(spare, options, first, keepBothRanks) {
			return spare
		}
	}
	for _, key := range keys {
		if s.plant(found[key], options, key, keepSizeRank) {
			return found[key]
		}
	}
	s.plant(found[first], options, first, keepNoRank)
	return found[first]
}

// Which of the key's ranks a planted mistake must leave alone.
const (
	keepNoRank = iota
	keepSizeRank
	keepBothRanks
)

// sibling rearranges a problem's values, and returns its answer if it meets the recipe.
func (s *search) sibling(p question.Problem, try int) (question.Answer, bool) {
	if s.spec.Pruned != nil && try%4 == 0 {
		s.construct(p.Tree)
	} else {
		s.shuffle(p.Tree)
	}
	// Where all that can be unfair is that nothing is pruned, the answer shows that.
	traits := s.kind.Traits()
	counts := traits.Pruning && (traits.Answer == question.CountType || traits.Answer == question.LeavesType)
	if (!counts || !s.distinct || s.pruned != nil) && !s.fairTree(p) || !s.fairAnswer(p) {
		return nil, false
	}
	answers := s.kind.Solve(p, solver.NoMistake)
	if len(answers) == 0 || counts && s.spec.Ties == AvoidTies && question.Size(answers[0]) == 0 {
		return nil, false
	}
	return answers[0], true
}

// clash returns the option that an answer could be taken for, or -1 if there is none.
func clash(options []question.Answer, answer question.Answer) int {
	if _, rounded := answer.(question.Estimate); rounded {
		return slices.IndexFunc(options, func(option question.Answer) bool { return question.Distance(option, answer) < 0.0101 })
	}
	return slices.IndexFunc(options, answer.Accepts)
}

// plant makes sure that a mistake's answer is among the options, if any differs
// from the key. It fails where that would change a rank that is to be kept.
func (s *search) plant(p question.Problem, options []question.Answer, key, keep int) bool {
	mistakes := s.kind.Traits().Mistakes
	before, needed := [...]int{sizeRank(options, key), oddnessRank(options, key)}, false
	firstMistake, firstPlace := s.rng.IntN(len(mistakes)), s.rng.IntN(question.OptionCount-1)
	for turn := range mistakes {
		m := mistakes[(firstMistake+turn)%len(mistakes)]
		if m == solver.EqualityRule && s.distinct || m == solver.NoDeepCutoffs && s.kind.Traits().Pruning && p.Tree.Depth < 4 {
			continue // the one takes a tie, and the other four plies
		}
		for _, answer := range s.kind.Solve(p, m) {
			if i := clash(options, answer); i == key {
				continue
			} else if i >= 0 {
				options[i] = answer
				return true
			}
			needed = true
			for offset := range question.OptionCount - 1 {
				i := (key + 1 + (firstPlace+offset)%(question.OptionCount-1)) % question.OptionCount
				old := options[i]
				options[i] = answer
				if (keep < keepSizeRank || sizeRank(options, key) == before[0]) && (keep < keepBothRanks || oddnessRank(options, key) == before[1]) {
					return true
				}
				options[i] = old
			}
		}
	}
	return !needed
}

// rankOf returns how many of the measures are below the key's, less how many are above.
func rankOf(measures [question.OptionCount]float64, key int) (rank int) {
	for _, measure := range measures {
		rank += cmp.Compare(measures[key], measure)
	}
	return rank
}

func sizeRank(options []question.Answer, key int) int {
	var sizes [question.OptionCount]float64
	for i, option := range options {
		sizes[i] = question.Size(option)
	}
	return rankOf(sizes, key)
}

func oddnessRank(options []question.Answer, key int) int {
	return rankOf(question.Oddness(options), key)
}

// pad adds options where too few fair trees have different answers. It may rearrange spare.
func (s *search) pad(options []question.Answer, spare question.Problem) []question.Answer {
	add := func(answer question.Answer) {
		if len(options) < question.OptionCount && clash(options, answer) < 0 {
			options = append(options, answer)
		}
	}
	if s.kind.Traits().Answer == question.CountType && len(options) < question.OptionCount {
		// A run of four counts around those in hand, placed without regard to which is
		// the key. Where they start at 1 it starts at 0, which is what never cutting gives.
		bySize := func(a, b question.Answer) int { return cmp.Compare(question.Size(a), question.Size(b)) }
		least, most := int(question.Size(slices.MinFunc(options, bySize))), int(question.Size(slices.MaxFunc(options, bySize)))
		low := max(0, least-s.rng.IntN(max(1, question.OptionCount-(most-least))))
		if least == 1 {
			low = 0
		}
		for n := low; len(options) < question.OptionCount; n++ {
			add(question.Number{Value: tree.Int(n)})
		}
	}
	for try := 0; try < siblingTries && len(options) < question.OptionCount; try++ {
		s.shuffle(spare.Tree)
		for _, answer := range s.kind.Solve(spare, solver.NoMistake) {
			add(answer)
		}
	}
	for try := 0; try < siblingTries && len(options) < question.OptionCount; try++ {
		add(s.nearby(options[s.rng.IntN(len(options))], spare.Tree))
	}
	return options
}

// nearby returns an answer that differs a little from the given one.
func (s *search) nearby(answer question.Answer, t *tree.Tree) question.Answer {
	step, leaf := s.rng.IntN(5)-2, tree.LeafID(s.rng.IntN(len(t.Leaves)))
	switch answer := answer.(type) {
	case question.Number:
		return question.Number{Value: answer.Plus(step)}
	case question.Estimate:
		return question.Estimate{Exact: new(big.Rat).Add(answer.Exact, big.NewRat(int64(step), 4))}
	case question.Leaves:
		return question.Leaves{LeafSet: answer.Differences(tree.SetOf(leaf))}
	case question.Window:
		return question.Window{Window: solver.Window{Alpha: answer.Alpha.Plus(step), Beta: answer.Beta.Plus(step)}}
	}
	return answer
}
