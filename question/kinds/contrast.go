package kinds

import (
	"fmt"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

func say(format string, args ...any) question.Feedback {
	return question.Feedback{Lines: []string{fmt.Sprintf(format, args...)}}
}

// contrastSets lists the leaves that given lacks and those that it has in excess, and explains the first difference.
// missedAre and extraAre are the words for what each group really is, such as "pruned" and "evaluated".
func contrastSets(p question.Problem, given, right tree.LeafSet, missedAre, extraAre string) (f question.Feedback) {
	missed := question.Leaves{Set: right.Without(given), Shape: p.Tree.Shape}
	extra := question.Leaves{Set: given.Without(right), Shape: p.Tree.Shape}
	if missed.Set.Len() > 0 {
		f = say("Missed: %s (%s).", missed.Display(), missedAre).At(question.Missed, missed.Nodes()...)
	}
	if extra.Set.Len() > 0 {
		f = f.And(say("Extra: %s (%s).", extra.Display(), extraAre).At(question.Extra, extra.Nodes()...))
	}
	return f.And(firstDifference(p, given.Differences(right)))
}

// firstDifference says why the search reads or prunes the first of the differing leaves that it decides, if any.
func firstDifference(p question.Problem, differing tree.LeafSet) question.Feedback {
	leaves := slices.Collect(differing.All())
	if len(leaves) == 0 {
		return question.Feedback{}
	} else if p.Rules.Order == solver.RightToLeft {
		slices.Reverse(leaves)
	}
	tr := searchSolution(p).Trace
	first := slices.MinFunc(leaves, func(a, b tree.LeafID) int { return tr.DecidingStep(a) - tr.DecidingStep(b) })
	node, why := tr.Decides(first)
	return say("Your answer first differs at %s. %s", p.Tree.LeafLabel(first), why).At(question.Decisive, node)
}
