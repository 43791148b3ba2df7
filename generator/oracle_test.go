package generator_test

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// oracle is a second solver, in floats and by brute force, that shares no code with package solver.
type oracle struct {
	*question.Question
	strict, shallow bool
	x               float64
	rootOrder       []int

	read    map[tree.LeafID]bool
	windows map[tree.NodeID][2]float64
	returns map[tree.NodeID]float64
	cuts    map[tree.Type]int
}

func newOracle(q *question.Question) oracle {
	return oracle{Question: q, strict: q.Rules.Cutoff == solver.Strictly}
}

func (o *oracle) children(id tree.NodeID) []tree.NodeID {
	var ids []tree.NodeID
	for i := range int(o.Tree.Nodes[id].Children) {
		ids = append(ids, o.Tree.Nodes[id].First+tree.NodeID(i))
	}
	if o.Rules.Order == solver.RightToLeft {
		slices.Reverse(ids)
	}
	for i := 0; id == tree.Root && i < len(o.rootOrder); i++ {
		ids[i] = tree.NodeID(o.rootOrder[i])
	}
	return ids
}

func (o *oracle) value(id tree.NodeID) float64 {
	n := o.Tree.Nodes[id]
	if n.Type == tree.Leaf && !o.Tree.Known(n.FirstLeaf) {
		return o.x
	} else if n.Type == tree.Leaf {
		return o.Tree.Values[n.FirstLeaf].Float()
	}
	low, high, mean := math.Inf(1), math.Inf(-1), 0.0
	for _, child := range o.children(id) {
		value := o.value(child)
		chance, _ := o.Tree.Probability(child).Float64()
		low, high, mean = min(low, value), max(high, value), mean+chance*value
	}
	return map[tree.Type]float64{tree.Max: high, tree.Min: low, tree.Chance: mean}[n.Type]
}

// negamax searches for the player to move. The oracle's trees alternate.
func (o *oracle) negamax(id tree.NodeID, sign, alpha, beta float64) float64 {
	n := o.Tree.Nodes[id]
	if n.Type == tree.Leaf {
		o.read[n.FirstLeaf] = true
		return sign * o.value(id)
	}
	o.windows[id] = [2]float64{min(sign*alpha, sign*beta), max(sign*alpha, sign*beta)}
	best := math.Inf(-1)
	for i, child := range o.children(id) {
		if o.shallow {
			best = max(best, -o.negamax(child, -sign, math.Inf(-1), -best))
		} else {
			best = max(best, -o.negamax(child, -sign, -beta, -max(alpha, best)))
		}
		if top := max(alpha, best); (top > beta || top == beta && !o.strict) && i+1 < int(n.Children) {
			o.cuts[n.Type]++
			break
		}
	}
	o.returns[id] = sign * best
	return best
}

// search returns the pruned leaves.
func (o *oracle) search() []string {
	o.read, o.windows, o.cuts = map[tree.LeafID]bool{}, map[tree.NodeID][2]float64{}, map[tree.Type]int{}
	o.returns = map[tree.NodeID]float64{}
	o.negamax(tree.Root, map[tree.Type]float64{tree.Max: 1, tree.Min: -1}[o.Tree.Top], math.Inf(-1), math.Inf(1))
	var pruned []string
	for leaf := range tree.LeafID(len(o.Tree.Leaves)) {
		if !o.read[leaf] {
			pruned = append(pruned, leaf.String())
		}
	}
	return pruned
}

func spell(x float64) string {
	return strings.NewReplacer("+Inf", "inf", "-Inf", "-inf").Replace(strconv.FormatFloat(x+0, 'f', -1, 64))
}

func (o *oracle) bestMoves() []string {
	var moves []string
	for _, child := range o.children(tree.Root) {
		if math.Abs(o.value(child)-o.value(tree.Root)) < 1e-9 {
			moves = append(moves, strconv.Itoa(int(child)))
		}
	}
	return moves
}

// answers returns every right written answer, sorted.
func (o oracle) answers() []string {
	one := func(x float64) []string { return []string{spell(x)} }
	switch o.Kind {
	case question.RootValue:
		return one(o.value(tree.Root))
	case question.BestMove:
		return slices.Sorted(slices.Values(o.bestMoves()))
	case question.PrunedLeaves:
		if pruned := o.search(); pruned != nil {
			return []string{strings.Join(pruned, ", ")}
		}
		return []string{"none"}
	case question.PrunedCount:
		return one(float64(len(o.search())))
	case question.CutoffCount:
		o.search()
		return one(float64([...]int{o.cuts[tree.Min] + o.cuts[tree.Max], o.cuts[tree.Min], o.cuts[tree.Max]}[o.Target.Cuts]))
	case question.NodeWindow:
		o.search()
		if w, entered := o.windows[o.Target.Node]; entered {
			return []string{spell(w[0]) + ", " + spell(w[1])}
		}
		return nil
	case question.AllNodeValues:
		var parts []string
		for _, id := range o.Tree.Inner {
			parts = append(parts, o.Tree.Label(id)+"="+spell(o.value(id)))
		}
		return []string{strings.Join(parts, ", ")}
	case question.BestCase:
		b, d := float64(o.Target.Branching), float64(o.Target.Depth)
		return one(math.Pow(b, math.Ceil(d/2)) + math.Pow(b, math.Floor(d/2)) - 1)
	case question.UnknownRange:
		return []string{o.tryEveryX()}
	case question.Reorder:
		return o.tryEveryOrder()
	}
	return nil
}

func (o oracle) tryEveryX() string {
	const reach = 52
	var pruning []float64
	for o.x = -reach; o.x <= reach; o.x += 0.5 {
		if slices.Contains(o.search(), o.Target.Leaf.String()) {
			pruning = append(pruning, o.x)
		}
	}
	if pruning == nil {
		return "none"
	}
	end := func(x float64, closed, open, infinite string, round func(float64) float64) string {
		if math.Abs(x) == reach {
			return infinite
		} else if x == round(x) {
			return strings.Replace(closed, "x", spell(x), 1)
		}
		return strings.Replace(open, "x", spell(round(x)), 1)
	}
	return end(pruning[0], "[x", "(x", "(-inf", math.Floor) + ", " + end(pruning[len(pruning)-1], "x]", "x)", "inf)", math.Ceil)
}

func (o oracle) tryEveryOrder() []string {
	byPruned := map[int][]string{}
	most := 0
	var extend func(order []int)
	extend = func(order []int) {
		if len(order) == o.Tree.Moves() {
			o.rootOrder = order
			pruned := len(o.search())
			most, byPruned[pruned] = max(most, pruned), append(byPruned[pruned], question.Order(order).String())
		}
		for move := 1; move <= o.Tree.Moves(); move++ {
			if !slices.Contains(order, move) {
				extend(append(slices.Clone(order), move))
			}
		}
	}
	extend(nil)
	return byPruned[most]
}

// truths writes out every true statement about the search.
func (o oracle) truths() []string {
	truths := []string{
		"α is the value of the highest-valued choice found so far for MAX along the path from the root.",
		"β is the value of the lowest-valued choice found so far for MIN along the path from the root.",
		"Only MAX nodes update α.", "Only MIN nodes update β.",
		"In every tree, α never decreases on the way down from the root.", "In every tree, β never increases on the way down from the root.",
		"The search starts at the root with α = −∞.", "The search starts at the root with β = +∞.",
		"In every tree, a MAX node that skips a child returns a lower bound on its minimax value.",
		"In every tree, a MIN node that skips a child returns an upper bound on its minimax value.",
	}
	say := func(parts ...string) { truths = append(truths, strings.Join(parts, " ")+".") }
	either := func(fact bool, yes, no string) string { return map[bool]string{true: yes, false: no}[fact] }
	number := func(x float64) string {
		return strings.NewReplacer("-inf", "−∞", "inf", "+∞", "-", "−").Replace(spell(x))
	}
	pruned := o.search()
	say("The number of leaves pruned is", strconv.Itoa(len(pruned)))
	say("The number of leaves evaluated is", strconv.Itoa(len(o.read)))
	for _, id := range o.Tree.Inner {
		name, children := o.Tree.Label(id), o.children(id)
		say("The true minimax value of node", name, "is", number(o.value(id)))
		if w, entered := o.windows[id]; entered {
			say("Node", name, "is entered with α =", number(w[0]))
			say("Node", name, "is entered with β =", number(w[1]))
			say("Node", name, "returns", number(o.returns[id]), "to its parent")
			_, inner := o.windows[children[len(children)-1]]
			say("Node", name, "searches", either(inner || o.read[o.Tree.Nodes[children[len(children)-1]].FirstLeaf], "all", "only some"), "of its children")
		}
	}
	for move := 1; move <= o.Tree.Moves(); move++ {
		say("Move", strconv.Itoa(move), either(slices.Contains(o.bestMoves(), strconv.Itoa(move)), "is", "is not"), "a best move at the root")
	}
	for leaf := range tree.LeafID(len(o.Tree.Leaves)) {
		say("Leaf", leaf.String(), "is", either(o.read[leaf], "evaluated", "pruned"))
		for verb, extreme := range map[string]int{"Raising": 999, "Lowering": -999} {
			changed := *o.Question
			changed.Tree = o.Tree.With(leaf, tree.Int(extreme))
			other := newOracle(&changed)
			say(verb, "the value of", leaf.String(), "alone", either(other.value(tree.Root) != o.value(tree.Root), "can", "cannot"), "change the minimax value of the root")
		}
	}
	mirrored, turned := o, *o.Question
	turned.Rules.Order, mirrored.Question = o.Rules.Order.Reversed(), &turned
	there := len(mirrored.search())
	say("A search in the opposite direction evaluates", either(there == len(pruned), "the same number of", either(there > len(pruned), "fewer", "more")), "leaves")
	return truths
}

// key returns what the question's key should be.
func (o oracle) key() []string {
	right := o.answers()
	if !o.Form.HasOptions() {
		return right
	}
	var letters []string
	for i, option := range o.Options {
		if o.Kind == question.Statements && slices.Contains(o.truths(), option.String()) ||
			slices.Contains(right, option.String()) || o.Kind == question.PrunedLeaves && o.Form == question.MSQ && slices.Contains(strings.Split(right[0], ", "), option.String()) {
			letters = append(letters, string(rune('A'+i)))
		}
	}
	return []string{strings.Join(letters, ";")}
}
