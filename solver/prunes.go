package solver

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"gametree/tree"
)

// Condition says when a leaf is pruned, in a tree with one unknown x.
//
// It rests on Baudet's theorem. Take the siblings that are searched before each node on the path to a leaf. Let α be
// the highest true value among those under MAX nodes, and β the lowest among those under MIN nodes. The leaf is pruned
// exactly if that α and β pass the cutoff test. Any minimax value is x clamped to some Span, so α and β are too. At
// most one of the two depends on x.
type Condition struct {
	Alpha, Beta Span
	Letter      rune
	Range       Interval // the values of x that prune the leaf

	shape *tree.Shape
	leaf  tree.LeafID
	// cuts is set for NothingPruned only. For each distinct range of x that prunes a leaf, it has one
	// such leaf's Condition.
	cuts  []Condition
	tried bool // the theorem does not hold under the rules, so tryValues found Range, and Alpha and Beta are unset
}

// Prunes derives the values of the tree's one unknown for which target is pruned, or with NothingPruned for
// which no leaf is.
func Prunes(t *tree.Tree, rules Rules, target tree.LeafID) (Condition, error) {
	if err := rules.Suits(t); err != nil {
		return Condition{}, err
	}
	letters := t.Letters()
	switch {
	case !rules.Textbook():
		return Condition{}, refuse("the values that prune a leaf are derived for alpha-beta only", "search")
	case t.HasChance && rules.Bounds.Given():
		return Condition{}, refuse("the values that prune a leaf are not derived through chance nodes", "bounds")
	case len(letters) == 0:
		return Condition{}, errors.New("the tree has no unknown: put a letter at one leaf, as in [2,[x,1]]")
	case len(letters) > 1:
		return Condition{}, fmt.Errorf("the tree has unknowns at %s and %s; a range can be found for one only",
			t.LeafLabel(letters[0]), t.LeafLabel(letters[1]))
	}
	find := derive
	if target == NothingPruned {
		find = prunesNothing
	}
	c, err := find(t, rules, target)
	c.shape, c.leaf, c.Letter = t.Shape, target, t.Symbols[letters[0]]
	return c, err
}

// prunesNothing finds the values of x that prune no leaf, by removing each leaf's range from Everything.
func prunesNothing(t *tree.Tree, rules Rules, _ tree.LeafID) (Condition, error) {
	if len(t.Leaves) > tree.SetLeaves {
		return Condition{}, fmt.Errorf("the values that prune nothing are found for at most %d leaves", tree.SetLeaves)
	}
	all := Condition{Range: Everything}
	for leaf := range tree.LeafID(len(t.Leaves)) {
		c, err := Prunes(t, rules, leaf)
		if err != nil {
			return Condition{}, err
		}
		known := slices.ContainsFunc(all.cuts, func(earlier Condition) bool { return earlier.Range == c.Range })
		if known || c.Range == (Interval{}) {
			continue
		}
		if c.Range.Low.Finite() && c.Range.High.Finite() {
			return Condition{}, errors.New("under these rules the values that prune nothing make no single range")
		}
		all.Range, all.cuts = all.Range.without(c.Range), append(all.cuts, c)
	}
	return all, nil
}

func derive(t *tree.Tree, rules Rules, target tree.LeafID) (Condition, error) {
	if t.HasChance { // nothing is pruned in such a tree, as if no bound were ever set
		return condition(t, rules, nil, false), nil
	}
	if !rules.PrunesByTrueValues() {
		return tryValues(t, rules, target)
	}
	earlier := earlierSiblings(make([]tree.NodeID, 0, 16), t, rules.Order, target)
	if !slices.Contains(t.Symbols, tree.Hidden) {
		return condition(t, rules, earlier, t.Infinite()), nil
	}
	// A hidden subtree hinders pruning most if it is the worst that it could be for the player who chooses it.
	hindered := t.Clone()
	var hidden []tree.LeafID
	for _, id := range earlier {
		n := &t.Nodes[id]
		for leaf := n.FirstLeaf; leaf <= n.LastLeaf(); leaf++ {
			if t.Symbols[leaf] == tree.Hidden {
				hidden = append(hidden, leaf)
				hindered.Values[leaf], hindered.Symbols[leaf] = worst(t.Nodes[n.Parent].Type), 0
			}
		}
	}
	slices.Sort(hidden)
	least := condition(hindered, rules, earlier, t.Infinite())
	first := sort.Search(len(hidden), func(last int) bool {
		helped := hindered.Clone()
		for _, leaf := range hidden[:last+1] {
			helped.Values[leaf] = helped.Values[leaf].Neg()
		}
		return condition(helped, rules, earlier, t.Infinite()).Range != least.Range
	})
	if first < len(hidden) {
		return Condition{}, fmt.Errorf("whether %s is pruned depends on %s, a subtree that is not shown (?)",
			t.LeafLabel(target), t.LeafLabel(hidden[first]))
	}
	return least, nil
}

// tryValues finds the range by searching with each value of the unknown that could matter.
func tryValues(t *tree.Tree, rules Rules, target tree.LeafID) (Condition, error) {
	if len(t.Leaves) > tree.SetLeaves {
		return Condition{}, fmt.Errorf("under these rules a range is found for at most %d leaves", tree.SetLeaves)
	}
	found, ok := PrunesAs(t, rules, target, NoMistake)
	if !ok {
		return Condition{}, fmt.Errorf("under these rules the values that prune %s make no single range, "+
			"or depend on a subtree that is not shown (?)", t.LeafLabel(target))
	}
	return Condition{Range: found, tried: true}, nil
}

// earlierSiblings appends the siblings that are searched before the leaf, and before each of its ancestors.
func earlierSiblings(earlier []tree.NodeID, t *tree.Tree, order Direction, leaf tree.LeafID) []tree.NodeID {
	for id := t.Leaves[leaf]; id != tree.Root; id = t.Nodes[id].Parent {
		parent := &t.Nodes[t.Nodes[id].Parent]
		for i := 0; order.Child(parent, i) != id; i++ {
			earlier = append(earlier, order.Child(parent, i))
		}
	}
	return earlier
}

// condition finds the values of x for which the α and β that the earlier subtrees set pass the cutoff test. infinite
// says that the tree had an infinite leaf before derive replaced any hidden leaves.
func condition(t *tree.Tree, rules Rules, earlier []tree.NodeID, infinite bool) Condition {
	start := rules.Start()
	low, high := start, start // the window for x very low and for x very high
	// A hidden subtree at its extreme closes no window by itself, unless the tree has wins and losses.
	bounded := [2]bool{start.Alpha.Finite(), start.Beta.Finite()}
	for _, id := range earlier {
		player, span := t.Nodes[t.Nodes[id].Parent].Type, spanOf(t, id)
		low, high = low.Narrowed(player, span.Low), high.Narrowed(player, span.High)
		bounded[player] = true
	}
	c := Condition{Alpha: Span{low.Alpha, high.Alpha}, Beta: Span{low.Beta, high.Beta}}
	if bounded[tree.Max] && bounded[tree.Min] || infinite {
		c.Range = rules.Cutoff.stoppingRange(low, high)
	}
	return c
}

// stoppingRange returns the values of x at which a node stops, given its window for x very low and for x very high.
func (c Cutoff) stoppingRange(low, high Window) Interval {
	switch stopsLow, stopsHigh := c.Stops(low), c.Stops(high); {
	case stopsLow && stopsHigh:
		return Everything
	case stopsHigh:
		return Above(low.Beta, c == OnEqual)
	case stopsLow:
		return Below(low.Alpha, c == OnEqual)
	}
	return Interval{}
}

// RangeHasEnd returns a test of a leaf: whether it is Prunable, and the values of the tree's one unknown that prune it
// are a half-line such as x ≤ 2.
func RangeHasEnd(t *tree.Tree, rules Rules) func(tree.LeafID) bool {
	// Such a leaf is pruned for a very low x or for a very high x, but not for both, which two searches show.
	searchable := !t.HasChance && len(t.Leaves) <= tree.SetLeaves && !slices.Contains(t.Symbols, tree.Hidden)
	var oneSided tree.LeafSet
	if searchable {
		filled := tree.Tree{Shape: t.Shape, Values: slices.Clone(t.Values)}
		for _, x := range [...]int{-1e18, 1e18} {
			filled.Values[t.Letters()[0]] = tree.Int(x)
			oneSided = oneSided.Differences(Work(&filled, rules, NoMistake).Pruned)
		}
	}
	return func(leaf tree.LeafID) bool {
		possible := (!searchable || oneSided.Has(leaf)) && Prunable(t.Shape, rules.Order, leaf)
		if !possible || searchable && rules.PrunesByTrueValues() {
			return possible
		}
		c, err := Prunes(t, rules, leaf)
		_, half := c.Range.End()
		return err == nil && half
	}
}

// prunesShallowly returns the values of x that prune the target under NoDeepCutoffs. Each node above the target then
// takes its bounds only from the true values of its own earlier children and its earlier siblings.
func prunesShallowly(t *tree.Tree, rules Rules, target tree.LeafID) (found Interval) {
	earlier := earlierSiblings(make([]tree.NodeID, 0, 16), t, rules.Order, target)
	for depth := range t.Nodes[t.Leaves[target]].Depth {
		tooFar := func(id tree.NodeID) bool { return t.Nodes[id].Depth != depth && t.Nodes[id].Depth != depth+1 }
		// If x can stop two of the nodes, both half-lines point the same way, so the wider contains the other.
		near := slices.DeleteFunc(slices.Clone(earlier), tooFar)
		if stops := condition(t, rules, near, t.Infinite()).Range; stops.widerThan(found) {
			found = stops
		}
		rules.Window, rules.Bounds = Limits{}, Limits{} // under NoDeepCutoffs, only the root gets the starting window
	}
	return found
}

// Explain derives the range in words.
func (c Condition) Explain(rules Rules) []string {
	alpha, beta, sign := c.Alpha.formula(c.Letter), c.Beta.formula(c.Letter), rules.Cutoff.Sign()
	result := "exactly when " + c.Range.Inequality(c.Letter)
	switch c.Range {
	case Interval{}:
		result = fmt.Sprintf("for no value of %c", c.Letter)
	case Everything:
		result = fmt.Sprintf("for every value of %c", c.Letter)
	}
	if c.leaf == NothingPruned {
		var lines []string
		for _, cut := range c.cuts {
			lines = append(lines, cut.Explain(rules)...)
		}
		return append(lines, "No other value prunes a leaf. So nothing is pruned "+result+".")
	}
	label := c.shape.LeafLabel(c.leaf)
	if c.tried {
		return []string{
			fmt.Sprintf("Search with %c at, between and beyond the other values in the tree.", c.Letter),
			fmt.Sprintf("%s is pruned %s.", label, result),
		}
	}
	return []string{
		fmt.Sprintf("On the way to %s, MAX is already sure of %s, and MIN can hold MAX to %s. So α = %s and β = %s.",
			label, c.Alpha.inWords(c.Letter), c.Beta.inWords(c.Letter), alpha, beta),
		fmt.Sprintf("%s is pruned if α %s β, and %s %s %s holds %s.", label, sign, alpha, sign, beta, result),
	}
}

// inWords is formula in words, as in "the lower of x and 7".
func (s Span) inWords(letter rune) string {
	switch {
	case s.Exact():
		return s.Low.Display()
	case s.Low.Finite() && s.High.Finite():
		return fmt.Sprintf("%c (but no less than %s and no more than %s)", letter, s.Low.Display(), s.High.Display())
	case s.High.Finite():
		return fmt.Sprintf("the lower of %c and %s", letter, s.High.Display())
	case s.Low.Finite():
		return fmt.Sprintf("the higher of %c and %s", letter, s.Low.Display())
	}
	return string(letter)
}

// formula spells a span as a function of the letter, such as "min(x, 7)".
func (s Span) formula(letter rune) string {
	if s.Exact() {
		return s.Low.Display()
	}
	formula := string(letter)
	if s.High.Finite() {
		formula = "min(" + formula + ", " + s.High.Display() + ")"
	}
	if s.Low.Finite() {
		formula = "max(" + formula + ", " + s.Low.Display() + ")"
	}
	return formula
}

// PrunesAs returns the values of the one unknown x that prune the target (or no leaf, for NothingPruned) in the search
// of a student with the mistake. It tries x at, between and beyond the tree's values. It reports false if the values
// that work are not one interval, or if the search reaches a hidden subtree.
func PrunesAs(t *tree.Tree, rules Rules, target tree.LeafID, m Mistake) (Interval, bool) {
	derivable := rules.PrunesByTrueValues() && target != NothingPruned && !slices.Contains(t.Symbols, tree.Hidden)
	if m == NoDeepCutoffs && derivable && !t.HasChance {
		return prunesShallowly(t, rules, target), true
	}
	x := t.Letters()[0]
	start, order := rules.Start(), rules.Applied(m).Order
	from := int(target)
	if target == NothingPruned {
		from = [...]int{len(t.Leaves) - 1, 0}[order]
	}
	// Only the leaves that are searched before the target decide whether the target is pruned.
	decides := func(leaf int) bool { return leaf != from && (leaf < from) == (order == LeftToRight) }
	points := append(make([]tree.Value, 0, 64), tree.NegInf, tree.PosInf, start.Alpha, start.Beta)
	for leaf, value := range t.Values {
		// A student who stops early goes by the root's value, which every leaf has a say in.
		if t.Known(tree.LeafID(leaf)) && (decides(leaf) || m == StopsEarly) {
			points = append(points, value)
		}
	}
	slices.SortFunc(points, tree.Value.Compare)
	points = slices.Compact(points)

	// Only order matters: point i becomes 2i, which leaves odd numbers for the gaps.
	rankOf := func(value tree.Value) tree.Value {
		if !value.Finite() {
			return value
		}
		i, _ := slices.BinarySearchFunc(points, value, tree.Value.Compare)
		return tree.Int(2 * i)
	}
	rules.Window, rules.Bounds = LimitsOf(rankOf(start.Alpha), rankOf(start.Beta)), Limits{}
	ranked := t.With(x, tree.Value{})
	for leaf, value := range ranked.Values {
		if ranked.Values[leaf] = rankOf(value); !decides(leaf) {
			ranked.Symbols[leaf] = 0
		}
	}
	if !slices.Contains(ranked.Symbols, tree.Hidden) && len(ranked.Letters()) == 0 {
		ranked.Symbols = nil // which makes each search faster
	}
	first, last := 0, 0
	for rank := 1; rank < 2*(len(points)-1); rank++ {
		ranked.Values[x] = tree.Int(rank)
		out := Work(ranked, rules, m)
		met := out.Meets(target)
		switch {
		case out.Blocked, met && first > 0 && last < rank-1:
			return Interval{}, false
		case met && first == 0:
			first, last = rank, rank
		case met:
			last = rank
		}
	}
	if first == 0 {
		return Interval{}, true
	}
	return Between(points[first/2], first%2 == 0, points[(last+1)/2], last%2 == 0), true
}
