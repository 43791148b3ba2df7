package question

import (
	"gametree/solver"
	"gametree/tree"
)

// scene is a search as one student, right or mistaken, would carry it out.
type scene struct {
	Problem
	mistake solver.Mistake
	visits  []solver.Visit
	outcome solver.Outcome
	values  []tree.Value // every node's minimax value
}

func newScene(p Problem, m solver.Mistake) *scene {
	tr, outcome := solver.Follow(p.Tree, p.Rules, m)
	return &scene{p, m, tr.Visits, outcome, solver.ValuesAs(p.Tree, p.Rules, m)}
}

// In every pattern below, the first word of a choice goes with MAX and the
// second with MIN: α, highest, a lower bound. So a definition holds if its picks agree.

// owner returns the player to whom this student gives a bound.
func (s *scene) owner(bound int) int {
	if s.mistake == solver.WrongBound {
		return 1 - bound
	}
	return bound
}

// The patterns are part of the file format: stored options are read back by
// them. Add patterns freely, but do not reword one.
var definitions = []claimForm{
	{
		pattern: "{α|β} is the value of the {highest|lowest}-valued choice found so far for {MAX|MIN} along the path from the root.",
		judge:   func(c Claim, s *scene) bool { return c.picks[1] == c.picks[0] && c.picks[2] == s.owner(c.picks[0]) },
	},
	{
		pattern: "Only {MAX|MIN} nodes update {α|β}.",
		judge:   func(c Claim, s *scene) bool { return c.picks[0] == s.owner(c.picks[1]) },
	},
	{
		pattern: "In every tree, {α|β} never {decreases|increases} on the way down from the root.",
		judge:   func(c Claim, _ *scene) bool { return c.picks[0] == c.picks[1] },
	},
	{
		pattern: "The search starts at the root with {α|β} = {−∞|+∞}.",
		judge: func(c Claim, s *scene) bool {
			return bound(s.visits[tree.Root].In, c.picks[0]) == bound(solver.FullWindow, c.picks[1])
		},
	},
	{
		pattern: "In every tree, a {MAX|MIN} node that skips a child returns {a lower|an upper} bound on its minimax value.",
		judge:   func(c Claim, _ *scene) bool { return c.picks[0] == c.picks[1] },
	},
}

func bound(w solver.Window, pick int) tree.Value { return [...]tree.Value{w.Alpha, w.Beta}[pick] }

// says reads a pick between a positive and a negative wording.
func says(pick int, fact bool) bool { return fact == (pick == 0) }

var observations = []claimForm{
	{
		pattern: "Leaf {leaf} is {pruned|evaluated}.",
		judge: func(c Claim, s *scene) bool {
			return says(c.picks[0], s.outcome.Pruned.Has(s.Tree.Nodes[c.node].FirstLeaf))
		},
	},
	{
		pattern: "Node {node} is entered with {α|β} = {value}.",
		measure: func(c Claim, s *scene) (tree.Value, bool) {
			return bound(s.visits[c.node].In, c.picks[0]), s.visits[c.node].Entered
		},
	},
	{
		pattern: "Node {node} returns {value} to its parent.",
		measure: func(c Claim, s *scene) (tree.Value, bool) { return s.visits[c.node].Returned, s.visits[c.node].Entered },
	},
	{
		pattern: "The true minimax value of node {node} is {value}.",
		measure: func(c Claim, s *scene) (tree.Value, bool) { return s.values[c.node], true },
	},
	{
		pattern: "The number of leaves {pruned|evaluated} is {count}.",
		measure: func(c Claim, s *scene) (tree.Value, bool) {
			pruned := s.outcome.Pruned.Len()
			return tree.Int([...]int{pruned, len(s.Tree.Leaves) - pruned}[c.picks[0]]), true
		},
	},
	{
		pattern: "Node {node} searches {all|only some} of its children.",
		judge: func(c Claim, s *scene) bool {
			n := &s.Tree.Nodes[c.node]
			all := s.visits[n.First].Entered && s.visits[n.Child(int(n.Children)-1)].Entered
			return s.visits[c.node].Entered && says(c.picks[0], all)
		},
	},
	{
		pattern: "Move {move} {is|is not} a best move at the root.",
		judge:   func(c Claim, s *scene) bool { return says(c.picks[0], s.values[c.node] == s.values[tree.Root]) },
	},
	{
		pattern: "{Raising|Lowering} the value of {leaf} alone {can|cannot} change the minimax value of the root.",
		judge: func(c Claim, s *scene) bool {
			changed := s.Tree.With(s.Tree.Nodes[c.node].FirstLeaf, bound(solver.FullWindow, 1-c.picks[0]))
			return says(c.picks[1], solver.ValuesAs(changed, s.Rules, s.mistake)[tree.Root] != s.values[tree.Root])
		},
	},
	{
		pattern: "A search in the opposite direction evaluates {fewer|the same number of|more} leaves.",
		judge: func(c Claim, s *scene) bool {
			other := solver.Work(s.Tree, s.Rules.Applied(solver.WrongDirection), s.mistake)
			return c.picks[0] == 1+tree.Int(s.outcome.Pruned.Len()).Compare(tree.Int(other.Pruned.Len()))
		},
	},
}
