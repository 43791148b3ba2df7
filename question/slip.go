package question

import (
	"math/big"

	"gametree/tree"
)

// Slip is a place where a student's working does not follow from what they wrote before.
type Slip struct {
	Node tree.NodeID
	What SlipSort
	Text string
}

// SlipSort says which of a node's items a slip is in.
type SlipSort uint8

// The items.
const (
	WindowSlip SlipSort = iota
	ValueSlip
	CutSlip
)

func (s SlipSort) String() string { return [...]string{"window", "value", "cut"}[s] }

// Working is the result of checking an answer step by step.
type Working struct {
	Slips []Slip // in the order of the work
	// Carried is the share of the marks with errors carried forward, and Plain the share with none carried. Either may be
	// nil.
	Carried, Plain *big.Rat
	// Rote says that the answer was filled in by a pattern and not by working. Nothing in it is carried.
	Rote bool
}

// Stepwise is a Kind whose answer shows its working.
type Stepwise interface {
	Check(p Problem, given Answer) Working
}

// Working follows a wrong answer step by step. It has no slips if the answer shows no steps.
func (it *Item) Working(given Answer) Working {
	kind, stepwise := it.Kind.(Stepwise)
	choice, chosen := given.(Choice)
	if stepwise && !chosen {
		return kind.Check(it.Problem, given)
	} else if option := it.firstMeaning(choice); stepwise && it.Form == MCQ && option != nil {
		return Working{Slips: kind.Check(it.Problem, option).Slips}
	}
	return Working{}
}
