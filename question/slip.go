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

// SlipSort says what a slip is in: a node's window, its value, or where it cuts off.
type SlipSort uint8

// The sorts of slip.
const (
	WindowSlip SlipSort = iota
	ValueSlip
	CutSlip
)

func (s SlipSort) String() string { return [...]string{"window", "value", "cut"}[s] }

// Working is the result of checking an answer step by step.
type Working struct {
	Slips []Slip // in the order of the work
	// Carried is the fraction of the marks earned if work that follows from a slip counts as right, and Plain the
	// fraction if it does not. Each is nil if the kind does not work it out.
	Carried, Plain *big.Rat
	// Rote says that the answer was filled in by a pattern and not by working, so no slip is carried forward.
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
