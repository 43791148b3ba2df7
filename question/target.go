package question

import (
	"errors"
	"fmt"

	"gametree/solver"
	"gametree/tree"
)

// Target is the leaf, node, type of cutoff or size of tree that is asked about. TargetType says which field is set.
type Target struct {
	Leaf             tree.LeafID // or solver.NothingPruned
	Node             tree.NodeID
	Cuts             CutType
	Branching, Depth int
}

// TargetType says what a kind's prompt singles out: a leaf, an inner node, a type of cutoff or a size of tree.
type TargetType uint8

// The sorts of target.
const (
	NoTarget TargetType = iota
	LeafTarget
	NodeTarget
	CutsTarget
	SizeTarget
)

// CutType says which cutoffs to count.
type CutType uint8

// The types of cutoff.
const (
	AllCuts CutType = iota
	AlphaCuts
	BetaCuts
)

var cutTypes = []CutType{AllCuts, AlphaCuts, BetaCuts}

func (c CutType) String() string { return [...]string{"all", "alpha", "beta"}[c] }

// Spell returns p.Target as text, as in a record's "target" field. It is empty for NoTarget.
func (t TargetType) Spell(p Problem) string {
	switch t {
	case LeafTarget:
		return solver.TargetLabel(p.Tree.Shape, p.Target.Leaf)
	case NodeTarget:
		return p.Tree.Label(p.Target.Node)
	case CutsTarget:
		return p.Target.Cuts.String()
	case SizeTarget:
		return fmt.Sprint(p.Target.Branching, "^", p.Target.Depth)
	default:
		return ""
	}
}

// Parse reads a target as a record's "target" field spells it.
func (t TargetType) Parse(s *tree.Shape, text string) (target Target, err error) {
	switch t {
	case LeafTarget:
		target.Leaf, err = solver.ParseTarget(s, text)
	case NodeTarget:
		var ok bool
		target.Node, ok = s.FindInner(text)
		if !ok {
			err = fmt.Errorf("there is no inner node %q", text)
		}
	case CutsTarget:
		target.Cuts, err = ParseName("a type of cutoff", text, cutTypes)
	default:
	}
	return target, err
}

// OutlineOf returns the problem of a uniform tree that is too large to draw. Its tree shows the first branch and hides
// every other subtree. If over 60 subtrees would be hidden, each node is drawn with at most three children.
func OutlineOf(top tree.Type, rules solver.Rules, branching, depth int) (Problem, error) {
	const mostLeaves, mostDrawn = 1_000_000_000_000, 60
	if branching < 1 || depth < 1 {
		return Problem{}, errors.New("branching and depth must be at least 1")
	}
	leaves := 1
	for range min(depth, tree.MaxLevels) {
		leaves *= min(branching, tree.SetLeaves+1)
		if leaves > mostLeaves {
			return Problem{}, errors.New("the uniform tree has more than the limit of 10^12 leaves")
		}
	}
	if depth > tree.SetLeaves || branching > tree.SetLeaves {
		return Problem{}, errors.New("the uniform tree is too large to outline")
	}
	drawn := branching
	if depth*(branching-1) > mostDrawn {
		drawn = min(branching, 3)
	}
	sketch := tree.Sketch{Type: tree.Leaf}
	for level := depth - 1; level >= 0; level-- {
		parent := tree.Levels(top^tree.Type(level%2), drawn)
		parent.Children[0] = sketch
		sketch = parent
	}
	shape := tree.Build(sketch, top)
	t := &tree.Tree{Shape: shape, Values: make([]tree.Value, len(shape.Leaves))}
	for range shape.Leaves {
		t.Symbols = append(t.Symbols, tree.Hidden)
	}
	return Problem{Tree: t, Rules: rules, Target: Target{Branching: branching, Depth: depth}}, nil
}
