package kinds

import (
	"fmt"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// picksAgree judges a definition whose two choices must belong to the same player. In each choice the first word goes
// with MAX (α, a lower bound) and the second with MIN, so the claim holds if its two picks are equal.

func picksAgree(c claim, _ *searchView) bool { return c.picks[0] == c.picks[1] }

func always(reason string) func(claim, *searchView) string {
	return func(claim, *searchView) string { return reason }
}

const ownersReason = "α is the highest value that MAX is sure of so far, and β the lowest that MIN is sure of."

var definitions = parsed([]*claimForm{
	{
		name: "bound-meaning",
		pattern: "{α|β} is the value of the {highest|lowest}-valued choice found so far for {MAX|MIN} " +
			"along the path from the root.",
		judge: func(c claim, s *searchView) bool {
			return c.picks[1] == c.picks[0] && c.picks[2] == s.owner(c.picks[0])
		},
		why: always(ownersReason),
	},
	{
		name: "bound-owner", pattern: "Only {MAX|MIN} nodes update {α|β}.",
		judge: func(c claim, s *searchView) bool { return c.picks[0] == s.owner(c.picks[1]) },
		why:   always(ownersReason + " Each player moves only its own bound."),
	},
	{
		name: "bound-trend", pattern: "In every tree, {α|β} never {decreases|increases} on the way down from the root.",
		judge: picksAgree,
		why:   always("A node inherits its parent's bounds and can only raise α or lower β, so the window only narrows."),
	},
	{
		name: "root-window", pattern: "The search starts at the root with {α|β} = {−∞|+∞}.",
		judge: func(c claim, s *searchView) bool {
			return bound(s.visit(tree.Root).In, c.picks[0]) == bound(solver.FullWindow, c.picks[1])
		},
		why: func(_ claim, s *searchView) string {
			return "The root is entered with " + s.visit(tree.Root).In.Named() + "."
		},
	},
	{
		name:    "cut-bound",
		pattern: "In every tree, a {MAX|MIN} node that skips a child returns {a lower|an upper} bound on its minimax value.",
		judge:   picksAgree,
		why:     always("A skipped child could only raise a MAX node's value, and only lower a MIN node's."),
	},
})

func bound(w solver.Window, pick uint8) tree.Value { return [...]tree.Value{w.Alpha, w.Beta}[pick] }

// says reports whether a claim is true, given the fact and its pick: 0 asserts the fact, and 1 denies it.
func says(pick uint8, fact bool) bool { return fact == (pick == 0) }

var observations = parsed([]*claimForm{
	{
		name: "leaf-fate", topic: question.AboutPruning, pattern: "Leaf {leaf} is {pruned|evaluated}.",
		judge: func(c claim, s *searchView) bool {
			return says(c.picks[0], s.prunedLeaves().Has(s.Tree.Nodes[c.node].FirstLeaf))
		},
		why: func(c claim, s *searchView) string {
			_, why := searchSolution(s.Problem).Trace.Decides(s.Tree.Nodes[c.node].FirstLeaf)
			return why
		},
	},
	{
		name:    "entry-bound",
		topic:   question.AboutWindows | question.AboutPruning,
		pattern: "Node {node} is entered with {α|β} = {value}.",
		measure: func(c claim, s *searchView) (tree.Value, bool) {
			return bound(s.visit(c.node).In, c.picks[0]), s.visit(c.node).Entered
		},
		why: ifEntered(func(c claim, s *searchView) string { return entryReason(searchSolution(s.Problem).Trace, c.node) }),
	},
	{
		name:    "returned",
		topic:   question.AboutWindows | question.AboutValues,
		pattern: "Node {node} returns {value} to its parent.",
		measure: func(c claim, s *searchView) (tree.Value, bool) {
			return s.visit(c.node).Returned, s.visit(c.node).Entered
		},
		why: ifEntered(func(c claim, s *searchView) string {
			taken := s.children(c.node, func(child tree.NodeID) (tree.Value, bool) {
				return s.visit(child).Returned, s.visit(child).Entered
			})
			return fmt.Sprintf("%s takes %s, and returns %s.", question.Titled(s.Tree, c.node), taken,
				s.visit(c.node).Returned.Display())
		}),
	},
	{
		name: "true-value", topic: question.AboutValues, pattern: "The true minimax value of node {node} is {value}.",
		measure: func(c claim, s *searchView) (tree.Value, bool) { return s.value(c.node), true },
		why: func(c claim, s *searchView) string {
			worth := s.children(c.node, func(child tree.NodeID) (tree.Value, bool) { return s.value(child), true })
			return fmt.Sprintf("With nothing pruned, %s = %s(%s) = %s.",
				s.Tree.Label(c.node), s.Tree.Nodes[c.node].Type, worth, s.value(c.node).Display())
		},
	},
	{
		name: "leaf-count", topic: question.AboutPruning, pattern: "The number of leaves {pruned|evaluated} is {count}.",
		measure: func(c claim, s *searchView) (tree.Value, bool) {
			pruned := s.prunedLeaves().Len()
			return tree.Int([...]int{pruned, len(s.Tree.Leaves) - pruned}[c.picks[0]]), true
		},
		why: func(_ claim, s *searchView) string {
			pruned := s.prunedLeaves()
			return fmt.Sprintf("Of %d leaves, the search evaluates %d and prunes %d (%s).", len(s.Tree.Leaves),
				len(s.Tree.Leaves)-pruned.Len(), pruned.Len(), s.Tree.ListLeaves(slices.Collect(pruned.All())))
		},
	},
	{
		name:    "children-searched",
		topic:   question.AboutPruning,
		pattern: "Node {node} searches {all|only some} of its children.",
		judge: func(c claim, s *searchView) bool {
			n := &s.Tree.Nodes[c.node]
			all := s.visit(n.First).Entered && s.visit(n.Child(int(n.Children)-1)).Entered
			return s.visit(c.node).Entered && says(c.picks[0], all)
		},
		why: ifEntered(func(c claim, s *searchView) string {
			n := &s.Tree.Nodes[c.node]
			last := s.Rules.Order.Child(n, int(n.Children)-1)
			if s.visit(last).Entered {
				return fmt.Sprintf("%s does not stop before its last child, %s.", s.Tree.Label(c.node), s.Tree.Label(last))
			}
			_, why := searchSolution(s.Problem).Trace.Decides(s.Tree.Nodes[last].FirstLeaf)
			return why
		}),
	},
	{
		name: "best-move", topic: question.AboutValues, pattern: "Move {move} {is|is not} a best move at the root.",
		judge: func(c claim, s *searchView) bool { return says(c.picks[0], s.value(c.node) == s.value(tree.Root)) },
		why: func(c claim, s *searchView) string {
			return fmt.Sprintf("Move %d is worth %s, and the root %s.", c.node, s.value(c.node).Display(),
				s.value(tree.Root).Display())
		},
	},
	{
		name:    "leaf-matters",
		pattern: "{Raising|Lowering} the value of {leaf} alone {can|cannot} change the minimax value of the root.",
		judge:   func(c claim, s *searchView) bool { return says(c.picks[1], s.rootAtExtreme(c) != s.value(tree.Root)) },
		why: func(c claim, s *searchView) string {
			return fmt.Sprintf("The root is worth %s, and with %s at %s it is worth %s.", s.value(tree.Root).Display(),
				s.Tree.Label(c.node), bound(solver.FullWindow, 1-c.picks[0]).Display(), s.rootAtExtreme(c).Display())
		},
	},
	{
		name:    "other-direction",
		pattern: "A search in the opposite direction evaluates {fewer|the same number of|more} leaves.",
		judge: func(c claim, s *searchView) bool {
			return int(c.picks[0]) == 1+tree.Int(s.prunedLeaves().Len()).Compare(tree.Int(s.prunedFromOtherSide()))
		},
		why: func(_ claim, s *searchView) string {
			leaves := len(s.Tree.Leaves)
			return fmt.Sprintf("This search evaluates %d, and one from %s evaluates %d.",
				leaves-s.prunedLeaves().Len(), s.Rules.Order.Reversed().Display(), leaves-s.prunedFromOtherSide())
		},
	},
})

// ifEntered wraps why, so that the reason for a node that the search skips is only that it is never entered.
func ifEntered(why func(claim, *searchView) string) func(claim, *searchView) string {
	return func(c claim, s *searchView) string {
		if !s.visit(c.node).Entered {
			return "The search never enters " + s.Tree.Label(c.node) + "."
		}
		return why(c, s)
	}
}
