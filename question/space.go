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
	content [1024]byte
	phrases []phrase // the first few that were joined
}

type phrase struct {
	pieces [3]string
	joined string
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

// join returns a + b + c. A bank has few prompts, so it is likely to have the result already.
func (s *Space) join(a, b, c string) string {
	const mostPhrases = 8
	if s == nil {
		return a + b + c
	}
	for i := range s.phrases {
		if p := &s.phrases[i]; p.pieces[0] == a && p.pieces[1] == b && p.pieces[2] == c {
			return p.joined
		}
	}
	joined := a + b + c
	if len(s.phrases) < mostPhrases {
		s.phrases = append(s.phrases, phrase{[...]string{a, b, c}, joined})
	}
	return joined
}

// buffer returns no bytes, with room for most questions' content.
func (s *Space) buffer() []byte {
	if s == nil {
		return make([]byte, 0, 256)
	}
	return s.content[:0]
}

// next lengthens a list by an element, which may hold anything.
func next[T any](list *[]T) *T {
	*list = slices.Grow(*list, 1)[:len(*list)+1]
	return &(*list)[len(*list)-1]
}
