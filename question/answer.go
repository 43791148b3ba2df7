package question

import (
	"math/big"
	"slices"
	"strings"

	"gametree/tree"
)

// Answer is an answer, right or wrong, or an option. Each type of answer is one answer_*.go file.
type Answer interface {
	// String spells the answer as records do.
	String() string
	// Display spells the answer for people to read, with signs such as − and ∞.
	Display() string
	// Accepts reports whether given is right, taking this answer as the key.
	Accepts(given Answer) bool
	// SortKey is the number by which a guesser would sort answers of this type, to pick the largest or a middle one.
	// It serves only to balance options and to audit them.
	SortKey() float64
	// Distance is how unlike another answer of the same type this one looks. It is 0 for an equal answer.
	Distance(other Answer) float64
}

// AnswerType is the sort of answer that a kind expects. Types compare with ==.
type AnswerType struct {
	Control Control // what takes such an answer on a screen or a sheet
	// Span returns the least and the greatest answer. It is nil unless the answers are a run of whole numbers.
	Span func(p Problem) (least, most int)

	instruction func(Problem) string // how to write the answer; nil if the prompt leaves no doubt
	example     func(Problem) string // a well-formed answer that says nothing about the right one
	// read takes one answer from the start of what was typed. What could mean two things is an error, never a guess.
	read func(r *reader) (Answer, error)

	treeControl Control // used on a screen in place of Control; the zero value means Control
}

// always returns an instruction or example function that gives the same text for every problem.
func always(text string) func(Problem) string { return func(Problem) string { return text } }

// Control is the input by which a student gives an answer, on a screen or a sheet.
type Control uint8

// The controls.
const (
	TextLine   Control = iota // a line to write on
	NumberBox                 // one number
	RootBox                   // one number, which is the root's value
	OptionList                // letters to choose among
	LeafMarks                 // the pruned leaves, which can be crossed out on the tree
	LeafPicks                 // a set of leaves, which can be picked on the tree
	NodeSteps                 // leaves in an order, which can be picked on the tree one by one
	PathPicks                 // a path from the root, given by picking its last node
	ValueBoxes                // a value in each inner node
	WindowBox                 // α and β of the node that is the target
	TraceBoxes                // a window and a value in each inner node, and the pruned leaves
)

// Divisible is an Answer of which a part can be right.
type Divisible interface {
	// Share returns the fraction of the marks that given earns, taking this answer as the key. It may be below 0.
	Share(given Answer) *big.Rat
}

// Varied is an Answer with features that can change one at a time, as a range has its end and its direction. Features
// returns their number, and Vary counts them from 0.
type Varied interface {
	Features() int
	// Vary returns a copy of the answer with one feature taken from other. If other equals the answer, the feature
	// changes by the smallest step instead, or stays if it cannot change.
	Vary(feature int, other Answer) Answer
}

// Numeric is an Answer that is one number.
type Numeric interface {
	// Accepted returns the number, and how far from it a right answer may lie.
	Accepted() (centre, tolerance *big.Rat)
	Float() float64
}

// FloatOf returns the number that a Numeric answer is, or 0 for any other answer.
func FloatOf(answer Answer) float64 {
	if number, ok := answer.(Numeric); ok {
		return number.Float()
	}
	return 0
}

// IsZero reports whether an answer is the number 0 or an empty set of leaves or edges.
func IsZero(answer Answer) bool {
	switch set := answer.(type) {
	case *Leaves:
		return set.Set.Len() == 0
	case Edges:
		return len(set.Children) == 0
	}
	return Whole(0).Accepts(answer)
}

// Located is an Answer that names nodes of the tree.
type Located interface {
	Nodes() []tree.NodeID
}

// Place returns the first leaf at or below the node that an answer names. It returns 0 unless exactly one is named.
func Place(s *tree.Shape, answer Answer) tree.LeafID {
	located, ok := answer.(Located)
	if !ok {
		return 0
	}
	if nodes := located.Nodes(); len(nodes) == 1 {
		return s.Nodes[nodes[0]].FirstLeaf
	}
	return 0
}

// AnyOf is a key that accepts every answer that passes a test. It serves where right answers are too many to list.
type AnyOf struct {
	Answer // one right answer, which is shown as the key
	Passes func(Answer) bool
}

// Accepts implements Answer.
func (a AnyOf) Accepts(given Answer) bool { return a.Passes(plain(given)) }

// plain returns the example answer of an AnyOf, and any other answer as it is.
func plain(answer Answer) Answer {
	if key, ok := answer.(AnyOf); ok {
		return key.Answer
	}
	return answer
}

// Accepted reports whether any of the right answers accepts given.
func Accepted(right []Answer, given Answer) bool {
	return slices.ContainsFunc(right, func(answer Answer) bool { return answer.Accepts(given) })
}

// Agreement says whether two lists of right answers have all, some or none of their answers in common.
type Agreement uint8

// The relations.
const (
	Same Agreement = iota
	Overlapping
	Disjoint
)

// Compare reports whether two lists of right answers have all, some or none of their answers in common.
func Compare(a, b []Answer) Agreement {
	inB := func(answer Answer) bool { return Accepted(b, answer) }
	if len(b) > OptionCount { // a reorder question can have thousands of right orders
		spelled := make(map[string]bool, len(b))
		for _, answer := range b {
			spelled[answer.String()] = true
		}
		inB = func(answer Answer) bool { return spelled[answer.String()] }
	}
	shared := 0
	for _, answer := range a {
		if inB(answer) {
			shared++
		}
	}
	switch {
	case shared == len(a) && shared == len(b):
		return Same
	case shared > 0:
		return Overlapping
	}
	return Disjoint
}

// Oddness returns, for each option, the sum of its Distance to every other option.
func Oddness(options []Answer) (oddness [OptionCount]float64) {
	for i := range options {
		for j := range i {
			distance := options[i].Distance(options[j])
			oddness[i] += distance
			oddness[j] += distance
		}
	}
	return oddness
}

// unlike returns 1 if a and b differ, and otherwise 0.
func unlike[T comparable](a, b T) float64 {
	if a == b {
		return 0
	}
	return 1
}

// setShare returns the fraction of the marks for a chosen set: rightChosen/allRight − wrongChosen/allWrong (0/0 is 0).
func setShare(rightChosen, allRight, wrongChosen, allWrong int) *big.Rat {
	share := big.NewRat(int64(rightChosen), int64(max(allRight, 1)))
	return share.Sub(share, big.NewRat(int64(wrongChosen), int64(max(allWrong, 1))))
}

// list spells some items with commas between them.
func list[Item any](items []Item, spell func(Item) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = spell(item)
	}
	return strings.Join(texts, ", ")
}
