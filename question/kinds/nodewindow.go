package kinds

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// NodeWindow asks for α and β as they are passed into a node, or as the node is left.
var NodeWindow = register(7, nodeWindow{&traits{
	Name:   "node-window",
	Title:  "α and β at a node",
	Forms:  []question.Form{question.Written, question.MCQ},
	Answer: question.WindowType,
	Words:  "window|at|node|bounds",
	Topic:  question.AboutWindows,
	Target: question.NodeTarget,
	Mistakes: []solver.Mistake{
		solver.NoDeepCutoffs, solver.BoundsNotPassed, solver.PlayersSwapped, solver.WrongDirection, solver.WrongBound,
	},
	Chance: true,
	Needs:  question.NeedsWindows,
}})

type nodeWindow struct{ *traits }

var errNoBoundPassed = errors.New("no inner node is entered with a new bound")

// Pose picks a node that is entered with an α or β that the search has found. A node with both is twice as likely.
func (nodeWindow) Pose(p question.Problem, rng *rand.Rand) (question.Target, error) {
	nodes := boundedNodes(p)
	if len(nodes) == 0 {
		return question.Target{}, errNoBoundPassed
	}
	return question.Target{Node: nodes[rng.IntN(len(nodes))]}, nil
}

func (nodeWindow) CouldPick(p question.Problem) bool {
	return slices.Contains(boundedNodes(p), p.Target.Node)
}

// boundedNodes lists the inner nodes that Pose may pick. A node appears once for each bound that it is entered with and
// that the starting window lacks, so up to twice.
func boundedNodes(p question.Problem) []tree.NodeID {
	tr, _ := solver.Follow(p.Tree, p.Rules, solver.NoMistake)
	defer tr.Release()
	var nodes []tree.NodeID
	start := p.Rules.Start()
	isStartBound := func(v tree.Value) bool { return v == start.Alpha || v == start.Beta }
	for _, id := range p.Tree.Inner {
		w, ok := tr.EnteredWith(id)
		if ok && p.Rules.WindowsAt == solver.OnExit {
			// The window must change, and must not close: textbooks differ on whether a cutoff updates it.
			left, _ := tr.WindowAt(id, solver.OnExit)
			ok = left != w && left.Alpha.Less(left.Beta)
		}
		for _, end := range [...]tree.Value{w.Alpha, w.Beta} {
			if ok && !isStartBound(end) && !isStartBound(acrossPly(p, end)) {
				nodes = append(nodes, id)
			}
		}
	}
	// In a deep tree with chance nodes, ask only about their children, whose windows a chance node has worked out.
	underPlayer := func(id tree.NodeID) bool { return p.Tree.Nodes[p.Tree.Nodes[id].Parent].Type != tree.Chance }
	if p.Tree.HasChance && p.Tree.Depth > 2 {
		nodes = slices.DeleteFunc(nodes, underPlayer)
	}
	return nodes
}

func (nodeWindow) Prompt(p question.Problem, _ question.Form) string {
	when := "they are passed into"
	if p.Rules.WindowsAt == solver.OnExit {
		when = "the search finishes with"
	}
	return "In " + p.Rules.Noun() + ", what are α and β as " + when + " node " + p.Tree.Label(p.Target.Node) + "?"
}

func (nodeWindow) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	searched, when := momentUnder(p, m)
	if m == solver.FinalWindows && !p.Rules.Windowed(p.Tree) {
		return nil
	}
	tr, out := solver.Follow(p.Tree, p.Rules, searched)
	defer tr.Release()
	w, ok := tr.WindowAt(p.Target.Node, when)
	if !ok || out.Blocked {
		return nil
	}
	answers := []question.Answer{question.Window{Window: w}}
	// LeftWith's second convention, in which a cutoff updates no bound, often gives the window on entry. Listing that
	// would make a right answer look like the mistake.
	if m == solver.FinalWindows {
		if other := tr.LeftWith(p.Target.Node)[1]; other != w && other != tr.Visits[p.Target.Node].In {
			answers = append(answers, question.Window{Window: other})
		}
	}
	return answers
}

// momentUnder splits mistake m into the mistake that changes the search, and the moment (entry or exit) whose windows
// the student writes down. FinalWindows and EntryWindows change only the moment.
func momentUnder(p question.Problem, m solver.Mistake) (searched solver.Mistake, when solver.Moment) {
	switch m {
	case solver.FinalWindows:
		return solver.NoMistake, solver.OnExit
	case solver.EntryWindows:
		return solver.NoMistake, solver.OnEntry
	default:
		return m, p.Rules.WindowsAt
	}
}

func (nodeWindow) Alike(a, b question.Answer) bool {
	v, _ := a.(question.Window)
	w, _ := b.(question.Window)
	return v.Alpha.Finite() == w.Alpha.Finite() && v.Beta.Finite() == w.Beta.Finite()
}

func (nodeWindow) Explain(p question.Problem) question.Solution {
	s := searchSolution(p)
	s.Reasons = []string{entryReason(s.Trace, p.Target.Node)}
	if p.Rules.WindowsAt == solver.OnExit {
		left, _ := s.Trace.WindowAt(p.Target.Node, solver.OnExit)
		s.Reasons = append(s.Reasons, "Once it has the values of the children that it searches, it is left with "+
			left.Named()+".")
	}
	return s
}

// entryReason says what a node is entered with, and where that comes from.
func entryReason(tr *solver.Trace, id tree.NodeID) string {
	w, _ := tr.EnteredWith(id)
	return strings.TrimSpace(tr.Tree.Label(id) + " is entered with " + w.Named() + ". " + tr.Origin(id))
}

func (k nodeWindow) Contrast(p question.Problem, given, right question.Answer) question.Feedback {
	theirs, _ := given.(question.Window)
	switch w, _ := right.(question.Window); {
	case question.Accepted(k.Solve(p, p.Rules.WindowsAt.Confusion()), given):
		return say("%s", otherMoment(p, p.Target.Node))
	case theirs.Alpha == w.Alpha:
		return say("α is right, and β is not.")
	case theirs.Beta == w.Beta:
		return say("β is right, and α is not.")
	}
	return say("Both bounds differ.")
}

// otherMoment returns the feedback for a student who gave a node's window on exit in place of entry, or the reverse.
func otherMoment(p question.Problem, id tree.NodeID) string {
	asked := p.Rules.WindowsAt
	return fmt.Sprintf("Those are α and β as %s is %s, not as it is %s.",
		p.Tree.Label(id), asked.Other().Verb(), asked.Verb())
}

func (nodeWindow) Hints(p question.Problem) []string {
	if p.Rules.WindowsAt == solver.OnExit {
		return searchHints(p, "Find the window that "+p.Tree.Label(p.Target.Node)+" is entered with, "+
			"and then update it with each child that the node searches.")
	}
	if !p.Rules.Classic() {
		return searchHints(p, "Only what is searched before "+p.Tree.Label(p.Target.Node)+" counts.")
	}
	return append(searchHints(p)[:2], "Only what is searched before "+p.Tree.Label(p.Target.Node)+" counts: "+
		"the earlier children of the MAX nodes above it give α, and those of the MIN nodes give β.")
}

func (nodeWindow) fromBelief(p question.Problem, b *belief) []question.Answer {
	if line := b.trace.Line(p.Target.Node); line.HasWindow && line.Window.Alpha.Less(line.Window.Beta) {
		return []question.Answer{question.Window{Window: line.Window}}
	}
	return nil
}
