package question

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"gametree/solver"
	"gametree/tree"
)

// UnknownRange asks for which values of an unknown leaf another leaf is pruned.
var UnknownRange = register(unknownRange{})

type unknownRange struct{}

var unknownRangeTraits = Traits{
	Name: "unknown-range", Rank: 5, Default: true, Forms: []Form{Written, MCQ}, Answer: RangeType,
	Material: OneUnknown, Target: LeafTarget, Pruning: true, Ties: TiesAlwaysMatter,
	Mistakes: append([]solver.Mistake{solver.OpenEnd, solver.InequalityFlipped}, searchMistakes...),
}

var errUnknownIsIdle = errors.New("no leaf's pruning depends on the unknown")

func (unknownRange) Traits() *Traits { return &unknownRangeTraits }

// Pose picks a leaf whose range has a finite end point.
func (unknownRange) Pose(p Problem, rng *rand.Rand) (Target, error) {
	x := p.Tree.Letters()[0]
	for _, i := range rng.Perm(len(p.Tree.Leaves)) {
		leaf := tree.LeafID(i)
		if (leaf > x) != (p.Rules.Order == solver.LeftToRight) || !solver.Prunable(p.Tree.Shape, p.Rules.Order, leaf) {
			continue
		}
		if condition, err := solver.Prunes(p.Tree, p.Rules, leaf); err == nil {
			if _, half := condition.Range.End(); half {
				return Target{Leaf: leaf}, nil
			}
		}
	}
	return Target{}, errUnknownIsIdle
}

func (unknownRange) Prompt(p Problem, _ Form) string {
	return fmt.Sprintf("What is the set of all real values of %c for which alpha-beta search never evaluates %s?", p.Letter(), p.Target.Leaf)
}

func (unknownRange) Solve(p Problem, m solver.Mistake) []Answer {
	if m != solver.NoMistake && m != solver.OpenEnd && m != solver.InequalityFlipped {
		if found, ok := solver.PrunesAs(p.Tree, p.Rules, p.Target.Leaf, m); ok {
			return []Answer{Range{found}}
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
	return []Answer{Range{found}}
}

// Options crosses two end points with two directions, or now and then with two
// brackets. Each feature then appears twice, and no option stands out.
func (k unknownRange) Options(p Problem, form Form, rng *rand.Rand) ([]Answer, error) {
	if form != MCQ {
		return nil, nil
	}
	right, _ := k.Solve(p, solver.NoMistake)[0].(Range)
	end, _ := right.End()
	// The other end point is that of the same tree with its values shuffled, so it looks as likely.
	const tries = 40
	other, shuffled := end.Plus(1-2*rng.IntN(2)), p.Tree.Clone()
	for range tries {
		rng.Shuffle(len(shuffled.Values), func(i, j int) {
			if shuffled.Known(tree.LeafID(i)) && shuffled.Known(tree.LeafID(j)) {
				shuffled.Values[i], shuffled.Values[j] = shuffled.Values[j], shuffled.Values[i]
			}
		})
		condition, _ := solver.Prunes(shuffled, p.Rules, p.Target.Leaf)
		if found, half := condition.Range.End(); half && found != end {
			other = found
			break
		}
	}
	decoy, twist := right.EndingAt(other), solver.Interval.Flipped
	if rng.IntN(6) == 0 {
		twist = solver.Interval.OtherEnd
	}
	options := []Answer{right, Range{twist(right.Interval)}, Range{decoy}, Range{twist(decoy)}}
	rng.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	return options, nil
}

func (unknownRange) Explain(p Problem) Solution {
	condition, _ := solver.Prunes(p.Tree, p.Rules, p.Target.Leaf)
	reasons := condition.Explain(p.Rules, p.Target.Leaf)
	example, half := condition.Range.End()
	if !half {
		return Solution{Reasons: reasons}
	}
	if !condition.Range.LowClosed && condition.Range.Low.Finite() {
		example = example.Plus(1)
	} else if !condition.Range.HighClosed && condition.Range.High.Finite() {
		example = example.Plus(-1)
	}
	tr, err := solver.Solve(p.Tree.With(p.Tree.Letters()[0], example), p.Rules)
	if err != nil {
		return Solution{Reasons: reasons}
	}
	return Solution{Trace: tr, Reasons: reasons, Caption: fmt.Sprintf("The worked search takes %c = %s at %s, a value in the range.",
		p.Letter(), example.Display(), p.Tree.Letters()[0])}
}
