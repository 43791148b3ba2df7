package kinds

import (
	"fmt"
	"strings"

	"gametree/question"
	"gametree/tree"
)

// This file has the reasons that the feedback and the keys of several kinds share.

// cutSolution is searchSolution with the reasons for the first few cutoffs.
func cutSolution(p question.Problem) question.Solution {
	const most = 3
	s := searchSolution(p)
	reasons := s.Trace.CutReasons()
	if len(reasons) > most+1 {
		reasons = append(reasons[:most], fmt.Sprintf("%d later cutoffs have reasons of the same sort.", len(reasons)-most))
	}
	return s.Because(reasons...)
}

// chanceSums spells the weighted sums at up to four chance nodes: the highest at or below the given nodes. It is empty
// if there are none.
func chanceSums(p question.Problem, nodes ...tree.NodeID) question.Feedback {
	if !p.Tree.HasChance {
		return question.Feedback{}
	}
	const most = 4
	tr := minimaxSolution(p).Trace
	var sums []string
	for ; len(nodes) > 0 && len(sums) < most; nodes = nodes[1:] {
		n := &p.Tree.Nodes[nodes[0]]
		if n.Type == tree.Chance {
			sums = append(sums, tr.Equation(nodes[0]))
			continue
		}
		for i := range int(n.Children) {
			nodes = append(nodes, n.Child(i))
		}
	}
	if len(sums) == 0 {
		return question.Feedback{}
	}
	return say("Nobody chooses at a chance node, so each child counts by its probability: %s.", strings.Join(sums, "; "))
}
