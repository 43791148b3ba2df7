package question

import (
	"errors"
	"fmt"
	"slices"

	"gametree/solver"
	"gametree/tree"
)

// This file says which searches each kind can be asked under, and which mistakes then apply.

// Needs is what a search must have for a kind to be asked of it, such as an α and a β.
type Needs uint8

// The requirements.
const (
	NeedsTwoPlayers Needs = iota // MAX and MIN, and so something to prune
	NeedsNothing
	NeedsMaxScores  // two players, with every value scored for MAX
	NeedsWindows    // an α and a β
	NeedsAlphaBeta  // textbook alpha-beta, from any starting window
	NeedsOpenLeaves // NeedsAlphaBeta, with no bounds on the leaves
	NeedsClassic    // NeedsOpenLeaves, starting from the full window
)

// Admits returns an error that says why the kind makes no sense under the rules, or nil if it can be asked.
func (traits *Traits) Admits(r solver.Rules) error {
	switch needs := traits.Needs; {
	case (traits.Material == Outline || traits.Material == Unknowns) && !r.PrunesByTrueValues():
		return fmt.Errorf("%s does not hold where a node returns a bound and stops only when α > β, "+
			"since a clamped value never passes a bound", traits.Name)
	case r.Classic(), needs == NeedsNothing:
		return nil
	case r.Tuples():
		return fmt.Errorf("%s is about a search of MAX against MIN, and in %s each player has a payoff of its own "+
			"and nothing is pruned", traits.Name, r.Noun())
	case needs == NeedsMaxScores && r.Negated():
		return fmt.Errorf("%s compares leaves that are all scored for MAX, and in %s they are not", traits.Name, r.Noun())
	case needs == NeedsWindows && !r.Windows():
		return fmt.Errorf("%s is about α and β, which %s does not have", traits.Name, r.Noun())
	case needs >= NeedsAlphaBeta && !r.Textbook():
		return fmt.Errorf("%s is set for alpha-beta only, not for %s", traits.Name, r.Search.Title())
	case needs >= NeedsOpenLeaves && r.Bounds.Given():
		return fmt.Errorf("%s lets a leaf be any number, so the leaves cannot have bounds", traits.Name)
	case needs == NeedsClassic:
		return fmt.Errorf("%s is about a search from the full window", traits.Name)
	case traits.Material == WithChance && r.Window.Given() && !r.Bounds.Given():
		return errors.New("a window prunes nothing in a tree with chance nodes, unless the leaves have bounds")
	}
	return nil
}

// TakesChance reports whether the kind can be asked of a tree with chance nodes.
func (traits *Traits) TakesChance(r solver.Rules) bool {
	alsoChance := traits.Chance && (traits.Topic == AboutValues || r.Bounds.Given())
	return r.TakesChance() && (traits.Material == WithChance || alsoChance)
}

// MistakesIn returns the mistakes that can change the answer to a problem of this kind, likeliest first.
func (traits *Traits) MistakesIn(p Problem) []solver.Mistake {
	if traits.Material == NoTree || traits.Material == AnyTree {
		return traits.Mistakes
	}
	mistakes := traits.mistakesOfWork(p)
	if traits.Topic&AboutWindows != 0 && p.Rules.Windowed(p.Tree) {
		return append(slices.Clip(mistakes), p.Rules.WindowsAt.Confusion()) // a mistake in writing, not in the work
	}
	return mistakes
}

// mistakesOfWork returns the wrong ways to search or evaluate that bear on the kind.
func (traits *Traits) mistakesOfWork(p Problem) []solver.Mistake {
	onValues := traits.Topic == AboutValues
	switch {
	case onValues && p.Tree.HasChance:
		return p.Rules.ValueMistakes()
	case p.Rules.Classic(), onValues && p.Rules.Textbook():
		return traits.Mistakes
	case onValues:
		return p.Rules.ValueMistakes()
	}
	// Keep every mistake that is special to this search. Of alpha-beta's mistakes, keep those that the kind lists.
	common := solver.Rules{}.Mistakes(&tree.Tree{Shape: &tree.Shape{}})
	all := slices.DeleteFunc(slices.Clone(p.Rules.Mistakes(p.Tree)), func(m solver.Mistake) bool {
		if m == solver.WindowIgnored {
			return p.Rules.Start() == solver.FullWindow
		}
		return slices.Contains(common, m) && !slices.Contains(traits.Mistakes, m)
	})
	for _, m := range traits.Mistakes {
		if !slices.Contains(common, m) && !slices.Contains(all, m) {
			all = append(all, m)
		}
	}
	return all
}

// PossibleMistakes returns the mistakes that can change the item's answer, likeliest first.
func (it *Item) PossibleMistakes() []solver.Mistake { return it.Kind.Traits().MistakesIn(it.Problem) }

// HasDeepCutoffs reports whether the problem's search can prune by a bound from an ancestor above a node's parent.
func (p Problem) HasDeepCutoffs() bool { return p.Rules.Windowed(p.Tree) }

// ForValues returns the problem under the simplest rules that give the root's true value; see solver.Rules.ForValues.
func (p Problem) ForValues() Problem {
	p.Rules = p.Rules.ForValues()
	return p
}

// PlainMinimax reports whether the values are plain numbers that MAX raises and MIN lowers.
func (p Problem) PlainMinimax() bool {
	return !p.Tree.HasChance && !p.Rules.Negated() && p.Tree.Payoffs == nil
}

// PlayerAt names who moves at a node.
func PlayerAt(t *tree.Tree, id tree.NodeID) string {
	if t.Payoffs != nil {
		return fmt.Sprint("player ", t.Mover(id)+1)
	}
	return t.Nodes[id].Type.Display()
}
