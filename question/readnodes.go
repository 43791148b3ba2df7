package question

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// listing is a list of nodes as it was typed. A number without a label is kept in bare, and stands in nodes as NoNode
// until resolve decides whether such numbers are leaves' values or their positions (4 for L4).
type listing struct {
	*reader
	nodes   []tree.NodeID
	bare    []tree.Value
	chained bool // dashes separate the labels, as in "L3-L4-L5", where one dash would make a run
}

// nothingWords are the ways to say that a list is empty.
const nothingWords = "none|nothing|empty|empty set|null|no|no leaf|no leaves|no pruning|no node|no nodes"

// nodeList takes all that is left as a list of nodes, in the order typed:
//
//	list   = "none" | item {separator item}
//	item   = label [value] | label to label | number
//	value  = "(" number ")" | "=" number | ":" number
func (r *reader) nodeList() ([]tree.NodeID, error) {
	if r.unwrap() && r.done() || r.all(nothingWords) {
		return nil, nil
	}
	r.splitLabels()
	l := listing{reader: r}
	for i := range r.tokens {
		twoDashes := r.peek(i).text == dash && r.peek(i+2).text == dash
		l.chained = l.chained || twoDashes && r.isLabel(i+3)
	}
	for !r.done() {
		if err := l.item(); err != nil {
			return nil, err
		}
		r.takeAll(",|;|and|then|->|>|=>")
		r.attempt(func() bool { return r.take("/") && r.isLabel(0) }) // between numbers it would make a fraction
	}
	if len(l.nodes) == 0 {
		return nil, errNoNodes
	}
	return l.resolve()
}

// splitLabels respells "L 4", "L-4", "leaf 4", "L_4", "L4L5" and "node C" as the labels that they mean.
func (r *reader) splitLabels() {
	r.respell(func() string {
		first := r.next()
		switch unknown := first.sort == wordToken; {
		case unknown && first.is("l|leaf|node|subtree") && r.isLabel(0):
			return r.next().typed
		case first.is("l|leaf"):
			r.take("-|.|#|_|no|no .")
			if number := r.next(); number.sort == numberToken && (unknown || !r.mayBeValueAt(first.node, number.text)) {
				return "L" + number.text
			}
		case unknown && first.text[0] == 'l' && strings.Trim(first.text, "l_0123456789") == "":
			if numbers := strings.FieldsFunc(first.text, func(r rune) bool { return !isDigit(r) }); len(numbers) > 0 {
				return "L" + strings.Join(numbers, " L")
			}
		}
		return ""
	})
}

// mayBeValueAt reports whether the node, or a leaf just below it, holds the number with either sign.
// A large tree has an inner node L, so "L 15" could be that node and such a value.
func (r *reader) mayBeValueAt(id tree.NodeID, digits string) bool {
	number, _ := tree.ParseValue(digits)
	near := func(leaf tree.NodeID) bool { return leaf == id || r.Tree.Nodes[leaf].Parent == id }
	return slices.ContainsFunc(append(r.holders(number), r.holders(number.Neg())...), near)
}

func (l *listing) item() error {
	if l.peek(0).sort != wordToken && !l.isLabel(0) {
		return l.number()
	}
	l.dashed = false
	id, found := l.node()
	if !found {
		return fmt.Errorf("the tree has no leaf or node %.20q", l.peek(0).typed)
	}
	l.nodes = append(l.nodes, id)
	numbered := l.peek(0).sort == numberToken || l.peek(0).text == dash && l.peek(1).sort == numberToken
	switch {
	case numbered && l.Tree.Label(id) == "L" && l.TreeControl() != PathPicks:
		return errors.New("a number after L could be a leaf's, or a value below the node L; write a leaf as in L5")
	case l.chained && l.take(dash):
		return nil
	case l.Tree.Nodes[id].Type != tree.Leaf:
		l.attempt(func() bool { return l.take(dash) && l.isLabel(0) })
		return nil
	case l.take("-|..|to|through"):
		return l.run(id)
	}
	return l.annotation(id)
}

// holds reports whether the node is a leaf with the value.
func (r *reader) holds(id tree.NodeID, value tree.Value) bool {
	n := &r.Tree.Nodes[id]
	return n.Type == tree.Leaf && r.Tree.Known(n.FirstLeaf) && r.Tree.Values[n.FirstLeaf] == value
}

// position returns the leaf whose label is L and the number, such as L4 for 4, and whether there is one.
func (r *reader) position(number tree.Value) (tree.NodeID, bool) {
	return r.Tree.Find("L" + number.String())
}

// holders returns the leaves that have a value.
func (r *reader) holders(value tree.Value) []tree.NodeID {
	return slices.DeleteFunc(slices.Clone(r.Tree.Leaves), func(id tree.NodeID) bool { return !r.holds(id, value) })
}

// annotation takes any value that follows the label of leaf id, as in "L4(18)". A wrong value is an error.
func (l *listing) annotation(id tree.NodeID) error {
	if !l.take("(|[|=|:") {
		return nil
	}
	l.take("=|value")
	leaf := l.Tree.Nodes[id].FirstLeaf
	if !l.take(strings.ToLower(l.Tree.LeafText(leaf))) {
		value, err := l.bound()
		if err != nil || !l.holds(id, value) {
			return fmt.Errorf("%s holds %s, which is not the value written with it", l.Tree.Label(id), l.Tree.LeafText(leaf))
		}
	}
	l.take(")|]")
	return nil
}

// run takes the far end of a run such as "L3-L6", and adds the leaves after from, up to and including that end.
func (l *listing) run(from tree.NodeID) error {
	to, found := l.node()
	if !found {
		spaced := l.peek(0).spaced
		number, err := l.bound()
		to, found = l.position(number)
		mayBeValue := spaced || l.holds(from, number) || l.holds(from, number.Neg())
		found = found && err == nil && !mayBeValue
	}
	if !found || l.Tree.Nodes[to].Type != tree.Leaf {
		return fmt.Errorf("it is not clear where the run from %s ends; write both labels", l.Tree.Label(from))
	}
	last := l.Tree.Nodes[to].FirstLeaf
	for leaf := l.Tree.Nodes[from].FirstLeaf; leaf != last; {
		leaf += min(1, max(-1, last-leaf))
		l.nodes = append(l.nodes, l.Tree.Leaves[leaf])
	}
	return nil
}

var (
	errNoNodes   = errors.New("it names no leaves")
	errNoNumeral = errors.New("options go by their letters, never by number")
)

// number takes a number that has no label. After a leaf it is that leaf's value, which is skipped, or else a later
// leaf's position, as in "L4, 6". If it could be both, that is an error. Any other number is left for resolve.
func (l *listing) number() error {
	number, err := l.bound()
	if err == nil && l.peek(0).text == dash && !l.peek(0).spaced { // as in 4-5
		err = errDash
	}
	if errors.Is(err, errNoNumber) {
		return fmt.Errorf("%.20q is not a leaf's label", l.rest())
	} else if err != nil {
		return err
	}
	id, isPosition := l.position(number)
	before := tree.Root
	if len(l.nodes) > 0 && len(l.bare) == 0 {
		before = l.nodes[len(l.nodes)-1]
	}
	if l.Tree.Nodes[before].Type != tree.Leaf && l.TreeControl() == PathPicks {
		return l.step(before, number)
	}
	if l.Tree.Nodes[before].Type == tree.Leaf {
		switch own := l.holds(before, number); {
		case own && isPosition && id != before:
			return fmt.Errorf("%s could be the value of %s or the leaf %s; use labels only",
				number.Display(), l.Tree.Label(before), l.Tree.Label(id))
		case own:
			return nil
		case isPosition && l.Tree.Nodes[id].FirstLeaf > l.Tree.Nodes[before].FirstLeaf:
			l.nodes = append(l.nodes, id)
			return nil
		}
	}
	if l.labelsOnly {
		return errNoNumeral
	}
	l.nodes, l.bare = append(l.nodes, tree.NoNode), append(l.bare, number)
	return nil
}

// step adds the leaf that a number at the end of a path means: the only child of from with that value or position.
func (l *listing) step(from tree.NodeID, number tree.Value) error {
	meant := l.holders(number)
	if id, found := l.position(number); found && !slices.Contains(meant, id) {
		meant = append(meant, id)
	}
	meant = slices.DeleteFunc(meant, func(id tree.NodeID) bool { return l.Tree.Nodes[id].Parent != from })
	if len(meant) != 1 || !l.done() {
		return fmt.Errorf("it is not clear which node %s is; use labels", number.Display())
	}
	l.nodes = append(l.nodes, meant[0])
	return nil
}

// resolve returns the listed nodes, reading the bare numbers as leaves' values or as positions. It fails unless only
// one reading is possible or both agree.
func (l *listing) resolve() ([]tree.NodeID, error) {
	if len(l.bare) == 0 {
		return l.nodes, nil
	}
	byPosition := l.reading(l.position)
	byValue := l.reading(func(number tree.Value) (tree.NodeID, bool) {
		at := slices.IndexFunc(l.Tree.Leaves, func(id tree.NodeID) bool { return l.holds(id, number) })
		return l.Tree.Leaves[max(at, 0)], at >= 0
	})
	shared := slices.IndexFunc(l.bare, func(number tree.Value) bool { return len(l.holders(number)) > 1 })
	agree := slices.Equal(byValue, byPosition) || l.TreeControl() != NodeSteps && unshared(byValue, byPosition) == 0
	switch {
	case byValue == nil && byPosition == nil:
		return nil, errors.New("the numbers are neither all values of leaves nor all positions; use labels")
	case byValue == nil:
		return byPosition, nil
	case shared >= 0:
		return nil, fmt.Errorf("more than one leaf has the value %s; use labels", l.bare[shared].Display())
	case byPosition != nil && !agree:
		return nil, fmt.Errorf("as values it means %s, and as positions %s; use labels",
			Labels(l.Tree.Shape, byValue), Labels(l.Tree.Shape, byPosition))
	case len(l.nodes) == 1 && l.bare[0] == tree.Int(0):
		return nil, fmt.Errorf("0 could mean none or the leaf %s; use labels or none", l.Tree.Label(byValue[0]))
	}
	return byValue, nil
}

// reading returns l.nodes with the leaf that find gives for each bare number, or nil if a number has none or repeats.
func (l *listing) reading(find func(tree.Value) (tree.NodeID, bool)) []tree.NodeID {
	nodes := slices.Clone(l.nodes)
	for i, number := range l.bare {
		id, found := find(number)
		if !found || slices.Contains(l.bare[:i], number) {
			return nil
		}
		nodes[slices.Index(nodes, tree.NoNode)] = id
	}
	return nodes
}
