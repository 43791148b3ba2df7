package kinds

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// UnknownRange asks for which values of an unknown leaf another leaf is pruned, or for which nothing is.
var UnknownRange = register(5, unknownRange{&traits{
	Name:     "unknown-range",
	Title:    "Range of an unknown leaf",
	Forms:    []question.Form{question.Written, question.MCQ},
	Answer:   question.RangeType,
	Words:    "range|pruned",
	Material: question.OneUnknown,
	Target:   question.LeafTarget,
	Pruning:  true,
	Mistakes: []solver.Mistake{
		solver.OpenEnd, solver.InequalityFlipped, solver.EqualityRule, solver.TriggerCounted, solver.NoDeepCutoffs,
		solver.NoPruning, solver.OnlyMinCuts, solver.OnlyMaxCuts, solver.PlayersSwapped, solver.WrongDirection,
		solver.WrongBound, solver.BoundsNotPassed,
	},
	Needs: question.NeedsOpenLeaves,
}})

type unknownRange struct{ *traits }

var errUnknownIsIdle = errors.New("no leaf's pruning depends on the unknown")

// Pose picks a leaf whose range has a finite end point.
func (unknownRange) Pose(p question.Problem, rng *rand.Rand) (question.Target, error) {
	x, hasEnd := p.Tree.Letters()[0], solver.RangeHasEnd(p.Tree, p.Rules)
	for _, i := range rng.Perm(len(p.Tree.Leaves)) {
		leaf := tree.LeafID(i)
		if afterX := (leaf > x) == (p.Rules.Order == solver.LeftToRight); afterX && hasEnd(leaf) {
			return question.Target{Leaf: leaf}, nil
		}
	}
	return question.Target{}, errUnknownIsIdle
}

// Guessable reports whether the range ends where the starting window does, which is on the sheet for all to see.
func (unknownRange) Guessable(p question.Problem) bool {
	if !p.Rules.Window.Given() {
		return false
	}
	condition, _ := solver.Prunes(p.Tree, p.Rules, p.Target.Leaf)
	end, _ := condition.Range.End()
	return end == p.Rules.Start().Alpha || end == p.Rules.Start().Beta
}

func (unknownRange) Prompt(p question.Problem, _ question.Form) string {
	return fmt.Sprintf("What is the set of all real values of %c for which alpha-beta search %s?",
		p.Letter(), goal(p))
}

func (unknownRange) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	if m != solver.NoMistake && m != solver.OpenEnd && m != solver.InequalityFlipped {
		if found, ok := solver.PrunesAs(p.Tree, p.Rules, p.Target.Leaf, m); ok {
			return []question.Answer{question.Range{Interval: found}}
		}
		return nil
	}
	condition, err := solver.Prunes(p.Tree, p.Rules, p.Target.Leaf)
	if err != nil {
		return nil
	}
	found := condition.Range
	if _, half := found.End(); half && m == solver.OpenEnd {
		found = found.OtherEnd()
	} else if half && m == solver.InequalityFlipped {
		found = found.Flipped()
	}
	return []question.Answer{question.Range{Interval: found}}
}

func (unknownRange) Explain(p question.Problem) question.Solution {
	condition, _ := solver.Prunes(p.Tree, p.Rules, p.Target.Leaf)
	reasons := condition.Explain(p.Rules)
	example, exists := condition.Range.Example()
	if !exists {
		return question.Solution{Reasons: reasons}
	}
	tr, err := solver.Solve(p.Tree.With(p.Tree.Letters()[0], example), p.Rules)
	if err != nil {
		return question.Solution{Reasons: reasons}
	}
	caption := fmt.Sprintf("The worked search takes %c = %s at %s, a value in the range.",
		p.Letter(), example.Display(), p.Tree.LeafLabel(p.Tree.Letters()[0]))
	return question.Solution{Trace: tr, Reasons: reasons, Caption: caption}
}

func (unknownRange) Work(s *tree.Shape) int { return 2 * (len(s.Leaves) + 8) * (len(s.Leaves) + 8) }

func (unknownRange) Contrast(p question.Problem, given, right question.Answer) question.Feedback {
	theirs, _ := given.(question.Range)
	r, _ := right.(question.Range)
	theirEnd, theirHalf := theirs.End()
	end, half := r.End()
	inside, outside := "the leaf is pruned too", "the leaf is read"
	if p.Target.Leaf == solver.NothingPruned {
		inside, outside = "nothing is pruned either", "a leaf is pruned"
	}
	switch {
	case r.Interval == solver.Interval{}:
		return say("No value of %c does that, so the right range is empty.", p.Letter())
	case r.Low.Finite() && r.High.Finite():
		return contrastEnds(theirs.Interval, r.Interval)
	case !half:
		return say("The right range has no finite end.")
	case !theirHalf:
		return say("The right range has exactly one finite end.")
	case theirs.Low.Finite() != r.Low.Finite() && theirEnd == end:
		return say("Your end point is right, but your range runs the wrong way.")
	case theirs.Low.Finite() != r.Low.Finite():
		return say("Your end point is %s, and the right one is %s. Your range runs the wrong way.",
			theirEnd.Display(), end.Display())
	case theirEnd != end:
		return say("Your end point is %s, and the right one is %s. The direction is right.", theirEnd.Display(),
			end.Display())
	case r.LowClosed || r.HighClosed:
		return say("Your range leaves out %s itself, for which %s.", end.Display(), inside)
	}
	return say("Your range takes in %s itself, for which %s.", end.Display(), outside)
}

// contrastEnds says how a range differs from a right one that has two finite ends.
func contrastEnds(theirs, right solver.Interval) question.Feedback {
	switch {
	case theirs == solver.Interval{}, !theirs.Low.Finite(), !theirs.High.Finite():
		return say("The right range has two finite ends.")
	case theirs.Low == right.Low && theirs.High == right.High:
		return say("Your end points are right. Test each of them, to see whether it belongs to the range.")
	}
	return say("Your end points are %s and %s, and the right ones are %s and %s.",
		theirs.Low.Display(), theirs.High.Display(), right.Low.Display(), right.High.Display())
}

func (unknownRange) Hints(p question.Problem) []string {
	if p.Target.Leaf == solver.NothingPruned {
		return []string{
			fmt.Sprintf("Search with %c in place. Wherever a node has a child still to come, "+
				"α and β must not pass the cutoff test, and that gives a condition on %[1]c.", p.Letter()),
			"The range is where all those conditions hold. It may have two ends: try each end point itself.",
		}
	}
	return []string{
		fmt.Sprintf("Write α and β on the way to %s in terms of %c, and ask when they pass the cutoff test.",
			p.Tree.LeafLabel(p.Target.Leaf), p.Letter()),
		"Only what is searched before that leaf counts. " +
			"Try one value on each side of your end point, and then the point itself.",
	}
}
