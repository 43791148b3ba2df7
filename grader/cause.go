package grader

import (
	"math"
	"slices"

	"gametree/question"
	"gametree/solver"
)

// A wrong answer often fits some mistake by chance: a count, a letter or an order has few values. So a
// cause is named by weighing, over all of a student's answers, the right ones too, two explanations:
// that the student is merely careless, at some rate, and that they also have one habit: a mistake that they make
// regularly.
const (
	habitPrior  = 0.035 // the prior odds of having one particular habit, against having none
	consistency = 0.92  // the probability that a student follows their habit where it applies
	certainty   = 0.9   // the probability that a habit must reach to be named as a cause

	windowChance = 0.02 // the probability that a further slip gives a node one particular window
)

// carelessness lists types of student: rate is the fraction of answers that they spoil by slips, and share is the
// fraction of students who are of that type.
var carelessness = [...]struct{ rate, share float64 }{{0.03, 0.3}, {0.15, 0.3}, {0.35, 0.3}, {0.65, 0.1}}

// implied maps a habit to a broader one that it amounts to: a student who passes no bounds down also never prunes.
var implied = map[solver.Mistake]solver.Mistake{
	solver.BoundsNotPassed: solver.NoPruning,
	solver.EqualityRule:    solver.OpenEnd,
}

// Diagnose sets the cause of each wrong answer, or clears it, on the evidence of all the results:
// those of one paper, or of recent practice.
func Diagnose(results []*Result) {
	odds := Habits(results)
	for _, r := range results {
		r.Cause = r.cause(odds)
	}
}

// cause returns the one of r.Mistakes whose probability in odds reaches certainty, alone or together with a habit that
// implies it. Failing that, an answer without options that is one slip from right, and that no likely habit gives, gets
// SingleSlip. Any other answer gets NoMistake.
func (r *Result) cause(odds map[solver.Mistake]float64) solver.Mistake {
	habitual := 0.0
	for _, m := range r.Mistakes {
		habitual += odds[m]
		if odds[m] >= certainty {
			return m
		}
	}
	for _, m := range r.Mistakes {
		if broader, ok := implied[m]; ok && slices.Contains(r.Mistakes, broader) && odds[m]+odds[broader] >= certainty {
			return broader
		}
	}
	if slices.Contains(r.Mistakes, solver.SingleSlip) && !r.Part.Form.HasOptions() && habitual <= (1-certainty)/2 {
		return solver.SingleSlip
	}
	return solver.NoMistake
}

// Habits returns, for each mistake that gives one of the wrong answers, the probability that the student makes that
// mistake regularly. It returns nil if there is no such mistake.
func Habits(results []*Result) map[solver.Mistake]float64 {
	var answers []evidence
	var suspects []solver.Mistake
	for _, r := range results {
		if r.Answer != nil && !r.Carried && r.Part.Solved() {
			answers, suspects = append(answers, evidenceOf(r)), append(suspects, r.Mistakes...)
		}
	}
	suspects = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(suspects))),
		func(m solver.Mistake) bool { return m == solver.SingleSlip })
	if len(suspects) == 0 {
		return nil
	}
	weights := []float64{likelihood(answers, solver.NoMistake)}
	for _, m := range suspects {
		weights = append(weights, math.Log(habitPrior)+likelihood(answers, m))
	}
	odds, total := map[solver.Mistake]float64{}, logSum(weights)
	for i, m := range suspects {
		odds[m] = math.Exp(weights[i+1] - total)
	}
	return odds
}

// evidence is one marked answer, with how likely it is to have come from a slip and not from a named mistake.
type evidence struct {
	*Result
	chance float64 // the probability that a slip gives this answer
}

func evidenceOf(r *Result) evidence {
	if r.Status == Correct {
		return evidence{r, 0.1}
	}
	// A window can be wrong in many ways, so each wrong window after the first makes a match by chance far less likely.
	chance, windows := r.Part.SlipProbability(r.Answer), 0.0
	for _, slip := range r.Slips {
		if slip.What == question.WindowSlip {
			windows++
		}
	}
	return evidence{r, chance * math.Pow(windowChance, max(0, windows-1))}
}

// odds returns the probability of the answer from a student with habit m: if they make no slip, and if they make one.
func (c evidence) odds(m solver.Mistake) (careful, slipping float64) {
	careful, slipping = 0, c.chance
	if c.Status == Correct {
		careful, slipping = 1/float64(len(c.Part.Key)), 0
	}
	if !slices.Contains(c.Part.PossibleMistakes(), m) {
		return careful, slipping
	}
	theirs := c.Part.Solve(m)
	habitual, slipped := 0.0, c.chance
	switch {
	case len(theirs) == 0 && c.Part.Form == question.MCQ: // their answer is not on offer, so they guess
		habitual = 1 / float64(len(c.Part.Options))
		slipped = habitual
	case len(theirs) == 0:
		habitual = c.chance
	case question.Accepted(theirs, c.Answer):
		habitual, slipped = 1/float64(len(theirs)), 0
	}
	return consistency*habitual + (1-consistency)*careful, consistency*slipped + (1-consistency)*slipping
}

// likelihood returns the log probability of the answers from a student with habit m, averaged over carelessness.
func likelihood(answers []evidence, m solver.Mistake) float64 {
	var byRate [len(carelessness)]float64
	for i, level := range carelessness {
		byRate[i] = math.Log(level.share)
	}
	for _, c := range answers {
		careful, slipping := c.odds(m)
		for i, level := range carelessness {
			byRate[i] += math.Log((1-level.rate)*careful + level.rate*slipping)
		}
	}
	return logSum(byRate[:])
}

// logSum returns the logarithm of the sum of numbers that are given as logarithms.
func logSum(logs []float64) float64 {
	top, sum := slices.Max(logs), 0.0
	for _, x := range logs {
		sum += math.Exp(x - top)
	}
	return top + math.Log(sum)
}
