package solver

import "gametree/tree"

// AlphaBeta is minimax with alpha-beta pruning.
const AlphaBeta Search = 0

func init() { searches[AlphaBeta] = &alphaBetaTraits }

// alphaBeta is the method of AlphaBeta, and every other method embeds it. Its sentences are in alphabeta_narrate.go.
type alphaBeta struct{}

var alphaBetaTraits = traits{
	name: "alphabeta", title: "Alpha-beta", legend: Legend, stepLegend: stepLegend,
	features: windows | drawnOrder | chanceNodes | textbook,
	noun:     "alpha-beta search",
	method:   func() method { return alphaBeta{} },
	hints: []string{
		"Carry α and β down from the root. MAX raises α and MIN lowers β. After each child, test whether the node can stop.",
		"A node starts with the α and β that its parent holds at that moment. Only its value goes back up.",
	},
	mistakes: []Mistake{
		EqualityRule, TriggerCounted, NoDeepCutoffs, LastChildCutoff, WindowIgnored, ReturnsRule, BoundAsValue, NoPruning,
		BoundsNotPassed, OnlyMinCuts, OnlyMaxCuts, StopsEarly, PlayersSwapped, WrongDirection, WrongBound,
	},
}

func (alphaBeta) checkTree(*tree.Tree) error { return nil }

func (alphaBeta) search(tr *Trace) error {
	if tr.mistake == NoMistake {
		_, err := tr.alphaBeta(tree.Root, tr.Rules.Start())
		return err
	}
	out := tr.searchMistakenly()
	tr.Cutoffs = out.Cutoffs
	if out.Blocked {
		return errBlocked
	}
	return nil
}

// alphaBeta is the reference search. It follows the textbook line by line, and
// every faster or mistaken search is tested against it.
func (tr *Trace) alphaBeta(id tree.NodeID, w Window) (tree.Value, error) {
	node := &tr.Tree.Nodes[id]
	tr.enter(id, w)
	if node.Type == tree.Leaf {
		return tr.read(id)
	}

	best := worst(node.Type)
	for i := range int(node.Children) {
		child := tr.Child(node, i)
		value, err := tr.alphaBeta(child, w)
		if err != nil {
			return value, err
		}
		if node.Type == tree.Max {
			best = best.Max(value)
			w.Alpha = w.Alpha.Max(best)
		} else {
			best = best.Min(value)
			w.Beta = w.Beta.Min(best)
		}
		tr.take(child, w)
		if tr.Rules.Cutoff.Stops(w) {
			tr.stop(child)
			break
		}
	}
	return tr.leave(id, best), nil
}

// confirm checks the value against plain minimax, and the pruned leaves against Baudet's theorem (see Condition).
func (alphaBeta) confirm(tr *Trace) bool {
	t, rules, start := tr.Tree, tr.Rules, tr.Rules.Start()
	values := minimaxValues(t, false, NoMistake)
	clamped := func(value tree.Value) tree.Value { return FailHard.Result(t.Top, value, start) }
	agrees := clamped(values[tree.Root]) == clamped(tr.Visits[tree.Root].Returned)
	var descend func(id tree.NodeID, w Window)
	descend = func(id tree.NodeID, w Window) {
		n := &t.Nodes[id]
		agrees = agrees && tr.Visits[id].Entered != rules.Cutoff.Stops(w)
		for i := range int(n.Children) {
			child := tr.Child(n, i)
			descend(child, w)
			w = rules.Returns.narrowed(t, values, child, w)
		}
	}
	descend(tree.Root, start)
	return agrees
}
