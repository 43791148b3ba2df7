package solver

// This file chooses values for several unknown leaves, so that a search prunes a target leaf, or prunes nothing.

import (
	"slices"
	"strings"

	"gametree/tree"
)

// NothingPruned is the target that stands for no leaf: the goal is then that the search reads every leaf.
const NothingPruned tree.LeafID = -1

// ParseTarget reads a leaf's label, or "none" for NothingPruned.
func ParseTarget(s *tree.Shape, text string) (tree.LeafID, error) {
	leaf, err := s.FindLeaf(text)
	if err != nil && strings.EqualFold(text, "none") {
		return NothingPruned, nil
	}
	return leaf, err
}

// TargetLabel is the inverse of ParseTarget.
func TargetLabel(s *tree.Shape, target tree.LeafID) string {
	if target == NothingPruned {
		return "none"
	}
	return s.LeafLabel(target)
}

// Meets reports whether a search pruned the target or, for NothingPruned, read every leaf.
func (out Outcome) Meets(target tree.LeafID) bool {
	if target == NothingPruned {
		return !out.Blocked && out.Pruned.Len() == 0
	}
	return !out.Blocked && out.Pruned.Has(target)
}

// Unknowns returns the letters that stand at a tree's leaves, each once, in alphabetical order.
func Unknowns(t *tree.Tree) []rune {
	var letters []rune
	for _, leaf := range t.Letters() {
		letters = append(letters, t.Symbols[leaf])
	}
	slices.Sort(letters)
	return slices.Compact(letters)
}

// Assignment holds values for unknowns, by their letters.
type Assignment map[rune]tree.Value

// Fill returns a copy of the tree with the values in place of their letters.
func (a Assignment) Fill(t *tree.Tree) *tree.Tree {
	filled := t.Clone()
	for leaf, letter := range t.Symbols {
		if value, given := a[letter]; given {
			filled.Values[leaf], filled.Symbols[leaf] = value, 0
		}
	}
	if !slices.ContainsFunc(filled.Symbols, func(symbol rune) bool { return symbol != 0 }) {
		filled.Symbols = nil
	}
	return filled
}

// ChooseValues returns values for all the unknowns with which the search prunes the target leaf or, for NothingPruned,
// no leaf. It prefers values that work under both cutoff tests, and reports false if a fixed amount of work finds none
// at all. The rules must satisfy PrunesByTrueValues.
func ChooseValues(t *tree.Tree, rules Rules, target tree.LeafID) (Assignment, bool) {
	const mostNodesVisited = 5_000_000
	harder := Strictly
	if target == NothingPruned {
		harder = OnEqual
	}
	for _, cutoff := range slices.Compact([]Cutoff{harder, rules.Cutoff}) {
		plain := Rules{Order: rules.Order, Cutoff: cutoff, Window: rules.Window}
		c := chooser{rules: plain, target: target, chosen: Assignment{}, budget: mostNodesVisited}
		if c.complete(t) {
			return c.chosen, true
		}
	}
	return nil, false
}

// chooser is the state of a backtracking search for the unknowns' values.
type chooser struct {
	rules  Rules
	target tree.LeafID
	chosen Assignment
	budget int
}

// complete puts values for t's remaining unknowns in c.chosen, and reports whether it found some that meet the target
// within the budget. It starts with the unknown that has the fewest candidates.
func (c *chooser) complete(t *tree.Tree) bool {
	letters := Unknowns(t)
	if len(letters) == 0 {
		return Work(t, c.rules, NoMistake).Meets(c.target)
	}
	var next rune
	var fewest []tree.Value
	all := candidates(t, c.rules.Start())
	for _, letter := range letters {
		c.budget -= len(all) * len(t.Nodes)
		if left := slices.DeleteFunc(slices.Clone(all), c.hopeless(t, letter)); next == 0 || len(left) < len(fewest) {
			next, fewest = letter, left
		}
	}
	for _, value := range plainestFirst(fewest) {
		c.chosen[next] = value
		if c.budget > 0 && c.complete(Assignment{next: value}.Fill(t)) {
			return true
		}
	}
	return false
}

// hopeless returns a test of whether a letter's value misses the target, whatever values the other unknowns get.
func (c *chooser) hopeless(t *tree.Tree, letter rune) func(tree.Value) bool {
	wantsCut := c.target != NothingPruned
	windowsWith := func(value tree.Value) []Window { return c.bestWindows(Assignment{letter: value}.Fill(t)) }
	if !occursOnce(t.Symbols, letter) {
		return func(value tree.Value) bool {
			return slices.ContainsFunc(windowsWith(value), c.rules.Cutoff.Stops) != wantsCut
		}
	}
	// If the letter is at one leaf only, the values that close a window are none, all or a half-line: see Condition.
	uncut, highs := Everything, windowsWith(tree.PosInf)
	for i, low := range windowsWith(tree.NegInf) {
		uncut = uncut.without(c.rules.Cutoff.stoppingRange(low, highs[i]))
	}
	return func(value tree.Value) bool { return uncut.holds(value) == wantsCut }
}

// bestWindows returns the window at the target leaf, or for NothingPruned at each leaf, if every unknown takes the
// value that most favours the goal. A leaf is pruned exactly if its window passes the cutoff test.
func (c *chooser) bestWindows(t *tree.Tree) []Window {
	windows, wantsCut := make([]Window, 0, len(t.Leaves)), c.target != NothingPruned
	var descend func(n *tree.Node, w Window) Span
	descend = func(n *tree.Node, w Window) Span {
		if n.Type == tree.Leaf {
			if !wantsCut || n.FirstLeaf == c.target {
				windows = append(windows, w)
			}
			return leafSpan(t, n.FirstLeaf)
		}
		best := Span{worst(n.Type), worst(n.Type)}
		for i := range int(n.Children) {
			best = best.better(n.Type, descend(&t.Nodes[c.rules.Order.Child(n, i)], w))
			if wantsCut == (n.Type == tree.Max) {
				w = w.Narrowed(n.Type, best.High)
			} else {
				w = w.Narrowed(n.Type, best.Low)
			}
		}
		return best
	}
	descend(&t.Nodes[tree.Root], c.rules.Start())
	return windows
}

// candidates returns the values worth trying for an unknown, in ascending order: each number in the tree and the
// window, one in each gap, and one beyond each end. These suffice, since only the order of values decides pruning.
func candidates(t *tree.Tree, start Window) []tree.Value {
	const room = 10 // beyond the outermost values, so that further unknowns find whole numbers there
	points := append(make([]tree.Value, 0, 2+len(t.Values)), start.Alpha, start.Beta)
	for leaf, value := range t.Values {
		if t.Known(tree.LeafID(leaf)) {
			points = append(points, value)
		}
	}
	points = slices.DeleteFunc(points, func(value tree.Value) bool { return !value.Finite() })
	if len(points) == 0 {
		return []tree.Value{tree.Int(0)}
	}
	slices.SortFunc(points, tree.Value.Compare)
	all := append(make([]tree.Value, 0, 2*len(points)+1), points[0].Plus(-room))
	for i, point := range points[1:] {
		all = append(all, points[i], midpoint(points[i], point))
	}
	last := points[len(points)-1]
	return slices.Compact(append(all, last, last.Plus(room)))
}

// midpoint returns a value about halfway from low to high, which are finite. It is a whole number if one lies
// between them.
func midpoint(low, high tree.Value) tree.Value {
	exact := rationalValue(low).plus(rationalValue(high)).over(ratio(2, 1))
	half, fits := exact.decimal()
	if !fits {
		half, _ = tree.ParseValue(exact.rat().FloatString(18))
	}
	floor, _ := half.Int()
	for _, whole := range [...]tree.Value{tree.Int(floor), tree.Int(floor + 1)} {
		if low.Less(whole) && whole.Less(high) {
			return whole
		}
	}
	return half
}

// plainestFirst orders sorted values for trying: whole numbers first, and from the middle outwards, since a value
// far from the ends of those that work makes the clearest example.
func plainestFirst(values []tree.Value) []tree.Value {
	var whole, others []tree.Value
	for step := range len(values) + 1 {
		at := len(values)/2 + [...]int{step / 2, -(step + 1) / 2}[step%2]
		if at < 0 || at >= len(values) {
			continue
		}
		if _, isWhole := values[at].Int(); isWhole {
			whole = append(whole, values[at])
		} else {
			others = append(others, values[at])
		}
	}
	return append(whole, others...)
}
