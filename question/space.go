package question

import (
	"slices"

	"gametree/tree"
)

// Space is memory for answers that are soon thrown away, as nearly all of a bank's are. It is for one goroutine.
// What is taken from it lasts until Clear. A nil Space gives memory that lasts for good.
type Space struct {
	sets    []listedLeaves
	options [][OptionCount]Answer
}

// listedLeaves is a set of leaves, and a list that has it as its one answer.
type listedLeaves struct {
	Leaves
	list  [1]Answer
	space *Space
}

// Clear lets the memory be used again.
func (s *Space) Clear() {
	if s != nil {
		s.sets, s.options = s.sets[:0], s.options[:0]
	}
}

// Options returns an empty list with room for a question's options.
func (s *Space) Options() []Answer {
	if s == nil {
		return make([]Answer, 0, OptionCount)
	}
	return next(&s.options)[:0]
}

func (s *Space) leaves(set tree.LeafSet, shape *tree.Shape) (l *listedLeaves) {
	if s == nil {
		l = new(listedLeaves)
	} else {
		l = next(&s.sets)
	}
	l.Set, l.shape, l.list[0], l.space = set, shape, &l.Leaves, s
	return l
}

// next lengthens a list by an element, which may hold anything.
func next[T any](list *[]T) *T {
	*list = slices.Grow(*list, 1)[:len(*list)+1]
	return &(*list)[len(*list)-1]
}
