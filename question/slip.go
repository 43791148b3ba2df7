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

// Working is an answer as it fares when it is followed step by step.
type Working struct {
	Slips []Slip // in the order of the work
	// Carried is the share of the marks with errors carried forward, and Plain that without. Either may be nil.
	Carried, Plain *big.Rat
	// Rote says that the answer was filled in by a pattern and not by working, so that its shares are capped.
	Rote bool
}

// stepwise is a Kind whose answer shows its working.
type stepwise interface {
	check(p Problem, given Answer) Working
}

// Working follows a wrong answer step by step. It has no slips if the answer shows no steps.
func (it *Item) Working(given Answer) Working {
	kind, ok := it.Kind.(stepwise)
	if choice, chosen := given.(Choice); !ok || chosen && it.Form == MSQ {
		return Working{}
	} else if chosen {
		return Working{Slips: kind.check(it.Problem, it.Options[choice.Indexes()[0]]).Slips}
	}
	return kind.check(it.Problem, given)
}

// shareOf returns what is left of so many items. A rote answer keeps a quarter at most.
func shareOf(items, lost int, rote bool) *big.Rat {
	share := big.NewRat(int64(max(0, items-lost)), int64(items))
	if most := big.NewRat(1, 4); rote && share.Cmp(most) > 0 {
		return most
	}
	return share
}

// habit watches for values that are written by a pattern: always the first child's, always the last's, or all alike.
type habit struct {
	values                      int
	earlier                     string
	notFirst, notLast, notAlike bool
}

func (h *habit) note(written, first, last string) {
	h.notFirst, h.notLast = h.notFirst || written != first, h.notLast || written != last
	h.notAlike = h.notAlike || h.values > 0 && written != h.earlier
	h.values, h.earlier = h.values+1, written
}

func (h *habit) rote() bool { return !h.notFirst || !h.notLast || !h.notAlike }

// under reports whether a leaf below the node has the value.
func under(t *tree.Tree, id tree.NodeID, value tree.Value) bool {
	for leaf := t.Nodes[id].FirstLeaf; leaf <= t.Nodes[id].LastLeaf(); leaf++ {
		if t.Known(leaf) && t.Values[leaf] == value {
			return true
		}
	}
	return false
}

// tellSlips words the first few slips, and flags them all.
func tellSlips(w Working) (f Feedback) {
	const most = 4
	for i, slip := range w.Slips {
		if i < most {
			f.Lines = append(f.Lines, slip.Text)
		}
		f = f.at(Faulty, slip.Node)
	}
	if more := len(w.Slips) - most; more > 0 {
		f.Lines = append(f.Lines, Count(more, "later slip is", "later slips are")+" not listed.")
	}
	return f
}
