package kinds

import (
	"errors"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// LineOfPlay asks for the path that best play takes. Where moves tie, each path is right.
var LineOfPlay = register(15, lineOfPlay{&traits{
	Name:     "line-of-play",
	Title:    "Line of best play",
	Forms:    []question.Form{question.Written},
	Answer:   question.PathType,
	Words:    "best|line|path|play|of",
	Topic:    question.AboutValues,
	Material: question.AllKnown,
	Chance:   true,
	Mistakes: []solver.Mistake{solver.PlayersSwapped},
	Needs:    question.NeedsNothing,
}})

type lineOfPlay struct{ *traits }

var errChanceAtRoot = errors.New("its root is a chance node, so nobody has a move")

func (lineOfPlay) Pose(p question.Problem, _ *rand.Rand) (question.Target, error) {
	if p.Tree.Nodes[tree.Root].Type == tree.Chance {
		return question.Target{}, errChanceAtRoot
	}
	return question.Target{}, nil
}

func (k lineOfPlay) Guessable(p question.Problem) bool { return len(k.Solve(p, solver.NoMistake)) > 1 }

func (lineOfPlay) Prompt(p question.Problem, _ question.Form) string {
	if p.Tree.HasChance {
		return "Which path does best play take from the root, up to the first chance node or leaf?"
	}
	if p.Tree.Payoffs != nil {
		return "Which path does the game take from the root to a leaf, if every player chooses by max-n?"
	}
	return "Which path does the game take from the root to a leaf, if both players play their best?"
}

func (lineOfPlay) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	lines, _ := solver.BestLines(p.Tree, p.Rules, m)
	answers := make([]question.Answer, len(lines))
	for i, line := range lines {
		answers[i] = question.Sequence{Order: line, Shape: p.Tree.Shape}
	}
	return answers
}

func (lineOfPlay) Explain(p question.Problem) question.Solution {
	s := minimaxSolution(p)
	if p.Rules.Negated() {
		return s.Because("At each node, best play moves to a child whose negated value is that node's own.")
	}
	return s.Because("At each node, best play moves to a child with that node's own value, which is " +
		s.Trace.Shown(tree.Root) + " all the way.")
}

// toMover spells a node's value for the player who moves to it: "3", or under negamax the negated "−3 to MAX".
func toMover(p question.Problem, values *solver.Trace, id tree.NodeID) string {
	if !p.Rules.Negated() {
		return values.Shown(id)
	}
	value := forParent(p, valuesUnder(p, solver.NoMistake)[id])
	return value.Display() + " to " + question.PlayerAt(p.Tree, p.Tree.Nodes[id].Parent)
}

// Contrast names the first step of the path that is not an edge or not a best move, or says that the path ends early.
func (lineOfPlay) Contrast(p question.Problem, given, _ question.Answer) question.Feedback {
	t, path, values := p.Tree, question.NodesOf(given), minimaxSolution(p).Trace
	lines, _ := solver.BestLines(t, p.Rules, solver.NoMistake)
	if path[0] != tree.Root {
		return say("A line of play starts at the root, %s.", t.Label(tree.Root)).At(question.Missed, tree.Root)
	}
	for i, id := range path[1:] {
		switch from := path[i]; {
		case t.Nodes[id].Parent != from:
			return say("%s is not a child of %s.", t.Label(id), t.Label(from)).At(question.Extra, id).At(question.Decisive, from)
		case t.Nodes[from].Type == tree.Chance:
			return say("Nobody chooses at the chance node %s, so the line ends there.", t.Label(from)).At(question.Extra, id)
		case !slices.ContainsFunc(lines, func(line []tree.NodeID) bool { return slices.Contains(line, id) }):
			return say("Your line turns away from best play at %s: %s is worth %s. %s.", question.Titled(t, from), t.Label(id),
				toMover(p, values, id), values.Equation(from)).At(question.Extra, id).At(question.Decisive, from)
		}
	}
	last := path[len(path)-1]
	return say("Your line is right as far as %s, but the game goes on from there.", t.Label(last)).
		At(question.Decisive, last)
}

func (lineOfPlay) Hints(p question.Problem) []string {
	if p.Rules.Negated() {
		return minimaxHints(p, "Then go down from the root, each time to the child whose negated value the node took.")
	}
	return minimaxHints(p, "Then go down from the root, each time to the child whose value the node took.")
}

// recordBelief records the given path, if it leaves best play at one node at most.
func (lineOfPlay) recordBelief(given question.Answer, b *belief) {
	path, slips := question.NodesOf(given), 0
	for i, id := range path[1:] {
		if b.Tree.Nodes[id].Parent != path[i] {
			return
		} else if !slices.Contains(b.choices(path[i]), id) {
			slips++
		}
	}
	if path[0] == tree.Root && slips <= 1 {
		b.path = path
	}
}

func (lineOfPlay) fromBelief(p question.Problem, b *belief) (lines []question.Answer) {
	var extend func(path []tree.NodeID)
	extend = func(path []tree.NodeID) {
		choices := b.choices(path[len(path)-1])
		if len(choices) == 0 {
			lines = append(lines, question.Sequence{Order: path, Shape: p.Tree.Shape})
		}
		for _, child := range choices {
			extend(append(slices.Clip(path), child))
		}
	}
	extend([]tree.NodeID{tree.Root})
	return lines
}
