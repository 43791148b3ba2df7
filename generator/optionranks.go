package generator

import (
	"cmp"
	"slices"

	"gametree/question"
	"gametree/tree"
)

// A guesser can rank an mcq's options without the tree: by size (SortKey), by length, and by how unlike the others each
// is. These constants say which of the key's ranks must not change when a mistake's answer replaces an option.
const (
	keepNoRank = iota
	keepSizeRank
	keepAllRanks
)

// keepsRanks reports whether answer can replace options[place] without changing the ranks of options[key]. keep is one
// of the constants above, and says which ranks count.
func (f *finder) keepsRanks(options []question.Answer, key, place int, answer question.Answer, keep int) bool {
	sameSide := func(measure func(question.Answer) float64) bool {
		keys := measure(options[key])
		return cmp.Compare(measure(answer), keys) == cmp.Compare(measure(options[place]), keys)
	}
	if keep >= keepSizeRank && !sameSide(question.Answer.SortKey) {
		return false
	} else if keep < keepAllRanks {
		return true
	}
	after := [question.OptionCount]question.Answer(options)
	after[place] = answer
	sizeIsLength := f.kind.Traits().SizeIsPruning // a list or a count gets longer as it gets larger
	length := func(option question.Answer) float64 { return float64(len(option.String())) }
	return oddnessRank(after[:], key) == oddnessRank(options, key) && (sizeIsLength || sameSide(length))
}

// inPosition reports whether exactly f.position of the options are values of leaves to the left of the key's leaf. It
// is always true unless the answer is one number of ValueType. Left to chance, the key's leaf is too often the
// outermost, since its sibling leaves are too high or low to be options.
func (f *finder) inPosition(t *tree.Tree, options []question.Answer, key int) bool {
	if f.kind.Traits().Answer != question.ValueType || t.Payoffs != nil {
		return true
	}
	leafOf := func(option question.Answer) int {
		number, _ := option.(question.Number)
		return slices.Index(t.Values, number.Value)
	}
	keyLeaf, before := leafOf(options[key]), 0
	for _, option := range options {
		if leafOf(option) < keyLeaf {
			before++
		}
	}
	return before == f.position
}

// oddnessRank returns the number of options whose question.Oddness is below the key's, minus the number above it.
func oddnessRank(options []question.Answer, key int) (rank int) {
	oddness := question.Oddness(options)
	for _, other := range oddness {
		rank += cmp.Compare(oddness[key], other)
	}
	return rank
}
