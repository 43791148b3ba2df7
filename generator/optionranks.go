package generator

import (
	"cmp"

	"gametree/question"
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

// oddnessRank returns how many options are more like the rest than the key is, minus how many are less like them.
func oddnessRank(options []question.Answer, key int) (rank int) {
	oddness := question.Oddness(options)
	for _, other := range oddness {
		rank += cmp.Compare(oddness[key], other)
	}
	return rank
}
