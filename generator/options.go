package generator

import (
	"cmp"
	"slices"

	"gametree/question"
	"gametree/solver"
)

// An mcq must not be answerable from its options alone. So the options are the answers to four siblings: fair trees
// that have the same values in other orders. Only then is one of the four trees picked to be the question. Last, a
// wrong option is replaced by a mistake's answer, if the key keeps its rank among the options (see keepsRanks).

const (
	siblingTries  = 120 // rearrangements tried in search of four different answers
	mostDiscarded = 20  // trees dropped because a mistake's answer would have changed the key's ranks
	twinTries     = 40  // rearrangements tried in search of the same key with a better placed mistake
)

// options returns a problem's four options, or false if the tree is unfit or has fewer. If mayReplaceTree holds, it may
// rearrange the values of the problem's tree.
func (f *finder) options(p question.Problem) (options []question.Answer, ok bool) {
	if judge, judged := question.JudgeOf(f.kind, f.form); judged {
		options = f.judgedOptions(judge, p)
		return options, options != nil || f.fail(atOptions, errNoOptions)
	}
	switch key := f.kind.Solve(p, solver.NoMistake)[0]; {
	case !f.prunes(p, key):
		return nil, false
	case f.kind.Traits().Crossed():
		options = f.crossedOptions(p, key)
	default:
		options = f.siblingOptions(p, key)
	}
	if len(options) < question.OptionCount {
		return nil, f.fail(atOptions, errNoOptions)
	}
	return shuffleList(options, f.rng), true
}

// mayReplaceTree reports whether the current tree may be exchanged: its values are invented, and only one part uses it.
func (f *finder) mayReplaceTree() bool { return f.invents() && len(f.parts) == 1 }

// siblingOptions returns four options, or nil: the answers to siblings of p.Tree, filled up by pad, and with a
// mistake's answer among them where possible. It overwrites p.Tree with the sibling that is to be asked.
func (f *finder) siblingOptions(p question.Problem, key question.Answer) []question.Answer {
	// found[i] is the problem that options[i] answers.
	found := append(make([]question.Problem, 0, question.OptionCount), p)
	options := append(make([]question.Answer, 0, question.OptionCount), key)
	spare := p
	spare.Tree = p.Tree.CopyTo(&f.workspace.siblings[0])
	// Another tree with the same key is worth looking for only if different trees often share an answer.
	_, recurs := key.(question.Numeric)
	if f.Material == question.Outline {
		options = f.neighbourBranchings(p, options)
	}
	for try := 0; try < siblingTries && len(options) < question.OptionCount && f.invents(); try++ {
		if answer, ok := f.sibling(spare, try); ok && indexOfSimilar(options, answer) >= 0 {
			recurs = recurs || f.fairSibling(spare)
		} else if ok && f.fairSibling(spare) && f.keepsTarget(spare) {
			found, options = append(found, spare), append(options, answer)
			if len(options) < question.OptionCount || recurs {
				spare.Tree = spare.Tree.CopyTo(&f.workspace.siblings[len(found)-1])
			}
		}
	}
	// A question on who wins has only three possible answers.
	asksWhoWins := p.Tree.PlayedOut() && f.kind.Traits().Answer.Control == question.RootBox
	if asksWhoWins || f.strict && len(found) < question.OptionCount {
		return nil
	}
	options = f.pad(options, spare)
	if len(options) < question.OptionCount {
		return nil
	}
	keys := []int{0}
	if f.mayReplaceTree() {
		keys = f.byPlace(shuffleList([]int{0, 1, 2, 3}[:len(found)], f.rng), options)
	}
	asked, ok := f.chooseProblem(found, keys, options, spare, recurs && f.mayReplaceTree() && !p.Tree.HasChance)
	if !ok {
		return nil
	} else if asked.Tree != p.Tree {
		asked.Tree.CopyTo(p.Tree)
	}
	return options
}

// byPlace reorders keys, which are indexes of options, so that the option whose rank by size is f.place comes first.
// With fewer than four keys it does nothing. f.place is drawn once for the question, and not for each tree, so that
// discarding trees does not favour any rank.
func (f *finder) byPlace(keys []int, options []question.Answer) []int {
	if len(keys) == question.OptionCount {
		sorted := [question.OptionCount]int(keys)
		slices.SortStableFunc(sorted[:], func(a, b int) int { return bySize(options[a], options[b]) })
		at := slices.Index(keys, sorted[f.place])
		keys[0], keys[at] = keys[at], keys[0]
	}
	return keys
}

func bySize(a, b question.Answer) int { return cmp.Compare(a.SortKey(), b.SortKey()) }

// neighbourBranchings appends to options the answers for up to three other branching factors of a uniform tree. With
// the problem's own factor, these are four consecutive numbers.
func (f *finder) neighbourBranchings(p question.Problem, options []question.Answer) []question.Answer {
	own := p.Target.Branching
	low := max(1, own-f.place)
	for p.Target.Branching = low; p.Target.Branching < low+question.OptionCount; p.Target.Branching++ {
		if answer := f.kind.Solve(p, solver.NoMistake)[0]; indexOfSimilar(options, answer) < 0 {
			options = append(options, answer)
		}
	}
	return options
}

// chooseProblem picks which of the found problems to ask, and inserts a mistake's answer among the options. keys holds
// indexes of found, most wanted first. It tries found[keys[0]] and then, if twins is set, rearrangements of spare that
// have the same answer. If the key's ranks cannot all be kept, a strict recipe returns false to discard the tree, up to
// mostDiscarded times. Otherwise it tries every key, and keeps fewer ranks.
func (f *finder) chooseProblem(
	found []question.Problem, keys []int, options []question.Answer, spare question.Problem, twins bool,
) (question.Problem, bool) {
	first := keys[0]
	hidesKey := func(p question.Problem) bool {
		with := [question.OptionCount]question.Answer(options)
		ok := f.insertMistake(p, with[:], first, keepAllRanks) && (!twins || f.inPosition(p.Tree, with[:], first))
		if ok {
			copy(options, with[:])
		}
		return ok
	}
	if hidesKey(found[first]) {
		return found[first], true
	}
	for try := 0; try < twinTries && twins; try++ {
		answer, ok := f.sibling(spare, try)
		twin := ok && answer.Accepts(options[first]) && f.fairSibling(spare)
		if twin && f.keepsTarget(spare) && hidesKey(spare) {
			return spare, true
		}
	}
	if f.strict && f.discarded < mostDiscarded {
		f.discarded++
		return spare, false
	}
	for _, key := range keys {
		if f.insertMistake(found[key], options, key, keepSizeRank) {
			return found[key], true
		}
	}
	f.insertMistake(found[first], options, first, keepNoRank)
	return found[first], true
}

// sibling rearranges p.Tree's values in place, and returns the new answer, or false if there is none or the tree fails
// to prune. try counts the caller's attempts. Most answers are of no use, so callers look at the answer
// before they call fairSibling.
func (f *finder) sibling(p question.Problem, try int) (question.Answer, bool) {
	f.spent += 4 * len(p.Tree.Nodes)
	if f.spec.Pruned != nil && try%4 == 0 && f.spec.planned() {
		f.arrangeForCount(p.Tree)
	} else {
		shuffle(p.Tree, f.rng)
	}
	if p.Tree.Estimates != nil {
		f.estimate(p.Tree)
	}
	mustPrune := f.kind.Traits().SizeIsPruning && f.spec.Ties == AvoidTies
	answers := f.kind.Solve(p, solver.NoMistake)
	if len(answers) == 0 || mustPrune && question.IsZero(answers[0]) {
		return nil, false
	}
	return answers[0], true
}

// fairSibling reports whether a sibling's tree could be asked about.
func (f *finder) fairSibling(p question.Problem) bool {
	return (f.answerShowsPruning(p) || f.fairTree(p)) && f.fairAnswer(p)
}

// keepsTarget reports whether the kind accepts a sibling's tree, and could pick the same target on it.
func (f *finder) keepsTarget(p question.Problem) bool {
	switch kind := f.kind.(type) {
	case question.TargetKeeper:
		return kind.CouldPick(p)
	case question.Poser:
		target, err := kind.Pose(p, f.rng)
		return err == nil && target == p.Target
	}
	return true
}

// indexOfSimilar returns the index of the first option that equals answer or could be printed alike, or -1.
func indexOfSimilar(options []question.Answer, answer question.Answer) int {
	const rounding = 0.0101 // the distance below which two answers could be printed as the same number
	return slices.IndexFunc(options, func(option question.Answer) bool { return option.Distance(answer) < rounding })
}

// insertMistake replaces a wrong option with a mistake's answer, unless every mistake gives options[key]. It changes
// nothing and reports false if each replacement would alter where the key ranks among the options: by size for
// keepSizeRank, and also by oddness and length for keepAllRanks, which also needs the key's pattern
// (question.Patterned).
func (f *finder) insertMistake(p question.Problem, options []question.Answer, key, keep int) bool {
	mistakes := f.kind.Traits().MistakesIn(p)
	if len(mistakes) == 0 {
		return true
	}
	const distractors = question.OptionCount - 1
	firstMistake, firstPlace, needed := f.rng.IntN(len(mistakes)), f.rng.IntN(distractors), false
	patterned, _ := f.kind.(question.Patterned)
	for turn := range 2 * len(mistakes) {
		// A guesser knows that "nothing is pruned" is never the key, so that mistake is tried last, in a second round.
		m := mistakes[(firstMistake+turn)%len(mistakes)]
		if (m == solver.NoPruning) != (turn >= len(mistakes)) || f.redundantMistake(m, p) {
			continue
		}
		for _, answer := range f.kind.Solve(p, m) {
			if i := indexOfSimilar(options, answer); i == key {
				continue
			} else if i >= 0 {
				options[i] = answer
				return true
			}
			needed = true
			standsOut := keep == keepAllRanks && patterned != nil && !patterned.Alike(answer, options[key])
			for offset := 0; offset < distractors && !standsOut; offset++ {
				place := (key + 1 + (firstPlace+offset)%distractors) % question.OptionCount
				if f.keepsRanks(options, key, place, answer, keep) {
					options[place] = answer
					return true
				}
			}
		}
	}
	return !needed
}

// redundantMistake reports whether a mistake is known to give the right answer to the problem, or the same answer as a
// commoner mistake.
func (f *finder) redundantMistake(m solver.Mistake, p question.Problem) bool {
	switch pruning := f.kind.Traits().Pruning; m {
	case solver.EqualityRule:
		return f.cannotTie(p)
	case solver.NoDeepCutoffs:
		return pruning && p.Tree.Depth < 4
	case solver.BoundsNotPassed:
		return pruning
	case solver.ReturnsRule:
		return pruning && p.Rules.Cutoff == solver.OnEqual
	default:
		return false
	}
}

// pad adds other wrong answers until there are four options, if it can find so many. It may rearrange spare's tree.
func (f *finder) pad(options []question.Answer, spare question.Problem) []question.Answer {
	add := func(answer question.Answer) {
		if len(options) < question.OptionCount && indexOfSimilar(options, answer) < 0 {
			options = append(options, answer)
		}
	}
	if span := f.kind.Traits().Answer.Span; span != nil && len(options) < question.OptionCount {
		// Take four consecutive numbers around the options so far, placed without regard to which is the key.
		// If the least option is 1, start at 0, which is the answer of a student who never cuts.
		floor, ceiling := span(spare)
		least := int(question.FloatOf(slices.MinFunc(options, bySize)))
		most := int(question.FloatOf(slices.MaxFunc(options, bySize)))
		low := least - f.rng.IntN(max(1, question.OptionCount-(most-least)))
		if least == 1 {
			low = 0
		}
		low = max(floor, min(low, ceiling-question.OptionCount+1))
		for n := low; len(options) < question.OptionCount && n <= ceiling; n++ {
			add(question.Whole(n))
		}
		return options
	}
	for try := 0; try < siblingTries && len(options) < question.OptionCount; try++ {
		if answer, ok := shuffled(f.kind, spare, f.rng); ok {
			add(answer)
		}
	}
	for try := 0; try < siblingTries && len(options) < question.OptionCount; try++ {
		option := options[f.rng.IntN(len(options))]
		if varied, ok := option.(question.Varied); ok {
			add(varied.Vary(f.rng.IntN(varied.Features()), option))
		}
	}
	return options
}
