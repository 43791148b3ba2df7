package generator

import (
	"cmp"
	"slices"

	"gametree/question"
	"gametree/tree"
)

// A guesser can rank an mcq's options without the tree: by size, by length, and by how unlike the others each is.
// These say which of the key's ranks must stay as they are when a mistake's answer is inserted.
const (
	keepNoRank = iota
	keepSizeRank
	keepAllRanks
)

// keepsRanks reports whether an answer can take the place of a distractor, and leave the key's ranks that keep names.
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
	sizeIsLength := f.kind.Traits().SizeIsPruning // as for a list or a count
	length := func(option question.Answer) float64 { return float64(len(option.String())) }
	return oddnessRank(after[:], key) == oddnessRank(options, key) && (sizeIsLength || sameSide(length))
}

// inPosition reports whether f.position of the options are the values of leaves to the left of the key's leaf. It holds
// for a kind that asks for anything but the root's value. Left to chance, the key's leaf is too often the outermost,
// since its sibling leaves are too high or low to be options.
func (f *finder) inPosition(t *tree.Tree, options []question.Answer, key int) bool {
	if f.kind.Traits().Answer != question.ValueType {
		return true
	}
	leafOf := func(option question.Answer) int {
		number, _ := option.(question.Number)
		return slices.Index(t.Values, number.Value)
	}
	before := 0
	for _, option := range options {
		if leafOf(option) < leafOf(options[key]) {
			before++
		}
	}
	return before == f.position
}

// oddnessRank returns how many options are more like the rest than the key is, minus how many are less like them.
func oddnessRank(options []question.Answer, key int) (rank int) {
	oddness := question.Oddness(options)
	for _, other := range oddness {
		rank += cmp.Compare(oddness[key], other)
	}
	return rank
}
