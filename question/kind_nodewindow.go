package question

import (
	"errors"
	"math/rand/v2"

	"gametree/solver"
	"gametree/tree"
)

// NodeWindow asks for α and β as they are passed into a node.
var NodeWindow = register(nodeWindow{})

type nodeWindow struct{}

var nodeWindowTraits = Traits{
	Name: "node-window", Rank: 7, Forms: []Form{Written, MCQ}, Answer: WindowType, Target: NodeTarget,
	Mistakes: []solver.Mistake{solver.NoDeepCutoffs, solver.PlayersSwapped, solver.WrongDirection, solver.WrongBound},
}

var errNoBoundPassed = errors.New("no inner node is entered with a finite bound")

func (nodeWindow) Traits() *Traits { return &nodeWindowTraits }

// Pose picks a node that gets a finite bound. One that gets two is likelier.
func (nodeWindow) Pose(p Problem, rng *rand.Rand) (Target, error) {
	tr, _ := solver.Follow(p.Tree, p.Rules, solver.NoMistake)
	var nodes []tree.NodeID
	for _, id := range p.Tree.Inner {
		for _, end := range [...]tree.Value{tr.Visits[id].In.Alpha, tr.Visits[id].In.Beta} {
			if tr.Visits[id].Entered && end.Finite() {
				nodes = append(nodes, id)
			}
		}
	}
	if len(nodes) == 0 {
		return Target{}, errNoBoundPassed
	}
	return Target{Node: nodes[rng.IntN(len(nodes))]}, nil
}

func (nodeWindow) Prompt(p Problem, _ Form) string {
	return "In alpha-beta search, what are α and β as they are passed into node " + p.Tree.Label(p.Target.Node) + "?"
}

func (nodeWindow) Solve(p Problem, m solver.Mistake) []Answer {
	tr, out := solver.Follow(p.Tree, p.Rules, m)
	if visit := tr.Visits[p.Target.Node]; visit.Entered && !out.Blocked {
		return []Answer{Window{visit.In}}
	}
	return nil
}

func (nodeWindow) Explain(p Problem) Solution {
	s := searched(p)
	return s.because(p.Tree.Label(p.Target.Node) + " is entered with " + s.Trace.Visits[p.Target.Node].In.Named() +
		": the bounds that its parent holds at that moment.")
}
