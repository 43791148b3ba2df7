package solver

import (
	"gametree/tree"
)

// Direction is the direction in which a node's children are searched.
type Direction uint8

// The directions.
const (
	LeftToRight Direction = iota
	RightToLeft
)

// String returns the order as flags and records spell it.
func (o Direction) String() string { return [...]string{"ltr", "rtl"}[o] }

// Display returns the order in words.
func (o Direction) Display() string { return [...]string{"left to right", "right to left"}[o] }

// firstInWords names the child that is searched first, and so wins a tie.
func (o Direction) firstInWords() string { return [...]string{"leftmost", "rightmost"}[o] }

// Reversed returns the other direction.
func (o Direction) Reversed() Direction { return o ^ 1 }

// Child returns the child of n that is searched i-th, from 0.
func (o Direction) Child(n *tree.Node, i int) tree.NodeID {
	if o == RightToLeft {
		i = int(n.Children) - 1 - i
	}
	return n.Child(i)
}

// leavesAfter returns the run of leaves below n that the search meets after child.
// The run is empty, with last < first, if child is searched last.
func (o Direction) leavesAfter(n, child *tree.Node) (first, last tree.LeafID) {
	if o == RightToLeft {
		return n.FirstLeaf, child.FirstLeaf - 1
	}
	return child.LastLeaf() + 1, n.LastLeaf()
}

// Cutoff is the test on which a node stops. Courses disagree on it.
type Cutoff uint8

// The tests.
const (
	OnEqual  Cutoff = iota // α ≥ β, as in most textbooks and India's GATE exam
	Strictly               // α > β
)

// String returns the test as flags and records spell it.
func (c Cutoff) String() string { return [...]string{"ge", "gt"}[c] }

// Sign returns the comparison between α and β.
func (c Cutoff) Sign() string { return [...]string{"≥", ">"}[c] }

// Other returns the other test.
func (c Cutoff) Other() Cutoff { return c ^ 1 }

// Stops reports whether a node with this window stops.
func (c Cutoff) Stops(w Window) bool { return c.stopsAt(w.Alpha, w.Beta) }

func (c Cutoff) stopsAt(alpha, beta tree.Value) bool {
	if c == OnEqual {
		return !alpha.Less(beta)
	}
	return beta.Less(alpha)
}

// reaches is Stops for fractions: it reports whether a ≥ b or, under Strictly, whether a > b.
func (c Cutoff) reaches(a, b rational) bool {
	order := a.compare(b)
	return order > 0 || order == 0 && c == OnEqual
}

// Moment says when a student is to write down a node's α and β. It changes nothing in the search.
type Moment uint8

// The moments.
const (
	OnEntry Moment = iota // as they are passed into the node
	OnExit                // as the node is left, once its last searched child has updated them
)

// String returns the moment as flags and records spell it.
func (m Moment) String() string { return [...]string{"entry", "final"}[m] }

// Verb completes "α and β as the node is …".
func (m Moment) Verb() string { return [...]string{"entered", "left"}[m] }

// Other returns the other moment.
func (m Moment) Other() Moment { return m ^ 1 }

// Confusion returns the mistake of a student who is asked for windows at m, and writes those of the other moment.
func (m Moment) Confusion() Mistake { return [...]Mistake{FinalWindows, EntryWindows}[m] }

// Rules are the conventions of a search, and compare with ==. The zero value is fail-soft alpha-beta from left to
// right, which stops when α ≥ β. Who moves first belongs to the tree: see tree.Shape.Top.
type Rules struct {
	Order   Direction
	Cutoff  Cutoff
	Returns Returns
	Search  Search
	Window  Limits // the root's α and β
	Bounds  Limits // the least and the greatest value that a leaf can have
	// WindowsAt says which α and β a question on windows asks for.
	WindowsAt Moment
}

// Describe states the rules for a tree whose first player is top.
func (r Rules) Describe(top tree.Type) string { return searches[r.Search].method().describe(r, top) }

// Brief states the rules in a few words.
func (r Rules) Brief(top tree.Type) string { return searches[r.Search].method().brief(r, top) }
