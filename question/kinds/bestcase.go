package kinds

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// BestCase asks for the fewest leaves evaluated in a uniform tree.
var BestCase = register(11, bestCase{&traits{
	Name:     "best-case",
	Title:    "Best case",
	Forms:    []question.Form{question.NAT, question.MCQ},
	Answer:   question.CountType,
	Words:    readWords,
	Material: question.Outline,
	Target:   question.SizeTarget,
	Mistakes: []solver.Mistake{solver.RoughBestCase, solver.NoDeepCutoffs, solver.NoPruning},
	Needs:    question.NeedsClassic,
}})

type bestCase struct{ *traits }

// Pose keeps the branching and depth that p.Target has already, or else measures the tree, which must be uniform.
func (bestCase) Pose(p question.Problem, _ *rand.Rand) (question.Target, error) {
	if p.Target.Branching > 0 {
		return p.Target, nil
	}
	for _, n := range p.Tree.Nodes {
		leaf := int(n.Depth) == p.Tree.Depth
		if !leaf && (int(n.Children) != p.Tree.Moves() || n.Type != p.Tree.Top^tree.Type(n.Depth%2)) {
			return question.Target{}, errors.New("it is not uniform")
		}
	}
	return question.Target{Branching: p.Tree.Moves(), Depth: p.Tree.Depth}, nil
}

func (bestCase) Prompt(p question.Problem, _ question.Form) string {
	shown := "its first branch, with ? for all that is left out"
	if p.Tree.Moves() < p.Target.Branching {
		shown = fmt.Sprintf("only its first branch, and only %d children of each node", p.Tree.Moves())
	}
	return fmt.Sprintf("In a uniform tree every inner node has %s and every leaf is %s down. The figure shows %s. "+
		"With the best possible ordering, how many leaves does alpha-beta search evaluate?",
		question.Count(p.Target.Branching, "child", "children"), question.Count(p.Target.Depth, "ply", "plies"), shown)
}

// Solve counts level by level. Under the best ordering a node either is on the
// best path, or stops after one child, or has to refute all of its children.
func (bestCase) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	b := p.Target.Branching
	onPath, stopping, refuting := 1, 1, 1 // the leaves read below each sort of node
	for ply := range p.Target.Depth {
		switch m {
		case solver.RoughBestCase:
			onPath *= [...]int{b, 1}[ply%2]
		case solver.NoPruning:
			onPath *= b
		case solver.NoDeepCutoffs:
			onPath, stopping = onPath+(b-1)*stopping, onPath
		default:
			onPath, stopping, refuting = onPath+(b-1)*stopping, refuting, b*stopping
		}
	}
	return []question.Answer{question.Whole(onPath)}
}

func (k bestCase) Explain(p question.Problem) question.Solution {
	b, d := p.Target.Branching, p.Target.Depth
	return question.Solution{Reasons: []string{
		"To prove the root's value, the search must try every move of one player against a single reply of the other, " +
			"and then the same with the players exchanged. " +
			"The two sets of leaves share only the end of the best path.",
		fmt.Sprintf("With %d children and %d plies that makes %d^%d + %d^%d − 1 = %s leaves, against %s for plain minimax.",
			b, d, b, (d+1)/2, b, d/2, k.Solve(p, solver.NoMistake)[0], k.Solve(p, solver.NoPruning)[0]),
	}}
}

func (bestCase) Hints(question.Problem) []string {
	return []string{
		"Under the best ordering, a node off the best path either stops after one child or has to try them all, " +
			"on alternate levels.",
		"Count the leaves that prove the root is worth at least its value, and those that prove it is worth at most that.",
	}
}
