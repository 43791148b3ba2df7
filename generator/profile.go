package generator

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
)

// searchProfile is what it takes to set good questions on one search.
type searchProfile struct {
	kinds  []question.Kind // the kinds to ask by default; nil for the usual kinds
	leaves int             // the most leaves that are comfortable to search by hand; 0 for the usual limit
	// annotate, if set, adds to a tree with values whatever else the search needs, such as estimates or payoffs.
	annotate func(s *finder, t *tree.Tree)
	// matters, if set, reports whether the search and a simpler one give different results on a tree.
	matters func(p *trial) bool
	unmet   error // why a tree that fails matters is rejected; it completes "no tree was found that"
}

// trial is a problem whose tree is being judged. It searches the tree once, however many checks need the outcome.
type trial struct {
	question.Problem
	out      solver.Outcome
	searched bool
}

func (p *trial) outcome() *solver.Outcome {
	if !p.searched {
		p.out, p.searched = solver.Work(p.Tree, p.Rules, solver.NoMistake), true
	}
	return &p.out
}

// The profiles, by the feature of a search that calls for each.
var (
	defaultProfile = &searchProfile{}
	negatedProfile = &searchProfile{
		kinds: []question.Kind{
			kinds.RootValue, kinds.BestMove, kinds.PrunedLeaves, kinds.PrunedCount, kinds.NodeWindow, kinds.AllNodeValues,
		},
		matters: func(p *trial) bool {
			root := func(m solver.Mistake) tree.Value { return solver.ValuesAs(p.Tree, p.Rules, m)[tree.Root] }
			return root(solver.NoMistake) != root(solver.SignNotFlipped)
		},
		unmet: errors.New("has another value if nothing is negated"),
	}
	bestFirstProfile = &searchProfile{
		kinds:   []question.Kind{kinds.EvaluatedLeaves, kinds.PrunedLeaves, kinds.PrunedCount, kinds.BestStrategy},
		leaves:  18,
		matters: func(p *trial) bool { return saves(p, solver.DepthFirst) },
		unmet:   errors.New("takes SSS* fewer leaves than alpha-beta"),
	}
	estimatesProfile = &searchProfile{
		kinds:    []question.Kind{kinds.EvaluatedLeaves, kinds.PrunedLeaves, kinds.PrunedCount},
		leaves:   18,
		annotate: (*finder).estimate,
		matters:  func(p *trial) bool { return saves(p, solver.OrderUnchanged) },
		unmet:    errors.New("takes fewer leaves once it is sorted"),
	}
	tuplesProfile = &searchProfile{
		kinds:    []question.Kind{kinds.RootValue, kinds.BestMove, kinds.AllNodeValues, kinds.LineOfPlay},
		leaves:   12,
		annotate: (*finder).drawPayoffs,
		matters: func(p *trial) bool {
			payoffs := func(m solver.Mistake) [][]tree.Value { return solver.PayoffsAs(p.Tree, p.Rules, m) }
			right := payoffs(solver.NoMistake)
			noTies := slices.EqualFunc(right, payoffs(solver.TiesReversed), slices.Equal)
			return noTies && !slices.Equal(right[tree.Root], payoffs(solver.AgainstFirstPlayer)[tree.Root])
		},
		unmet: errors.New("is free of ties, and is played otherwise than by minimax on the first payoff"),
	}
	// star1Profile is for alpha-beta with bounds on the leaves, whose trees have chance nodes.
	star1Profile = &searchProfile{
		kinds: []question.Kind{
			kinds.PrunedLeaves, kinds.PrunedCount, kinds.EvaluatedLeaves, kinds.NodeWindow, kinds.Expectimax,
		},
		leaves:  16,
		matters: func(p *trial) bool { return !p.Tree.HasChance || p.outcome().Cutoffs.Chance > 0 },
		unmet:   errors.New("has a cutoff at a chance node"),
	}
)

func profileOf(rules solver.Rules) *searchProfile {
	switch {
	case rules.TakesChance() && rules.Bounds.Given():
		return star1Profile
	case rules.Tuples():
		return tuplesProfile
	case rules.UsesEstimates():
		return estimatesProfile
	case rules.BestFirst():
		return bestFirstProfile
	case rules.Negated():
		return negatedProfile
	}
	return defaultProfile
}

// saves reports whether the problem's search evaluates fewer leaves than it would with the mistake m.
func saves(p *trial, m solver.Mistake) bool {
	return p.outcome().Pruned.Len() > solver.Work(p.Tree, p.Rules, m).Pruned.Len()
}

// rulesMatter reports false if, on a random tree, the search fails its profile's test or a starting window is of no
// use: the window must change what is pruned or, in a question on values, hold the root's value.
func (f *finder) rulesMatter(p *trial) bool {
	if p.Rules.Classic() || !f.invents() || f.reversed {
		return true
	}
	if f.spec.Ties == AllowTies && f.spec.Values != nil { // the user's values may allow no such tree
		return true
	}
	switch profile := profileOf(p.Rules); {
	case !profile.suits(p):
		return f.fail(atRules, profile.unmet)
	case !p.Rules.Window.Given() || p.Tree.Symbols != nil:
		return true
	case f.kind.Traits().Topic == question.AboutValues:
		return valueInsideWindow(p.Problem) || f.fail(atRules, errOutsideWindow)
	}
	without := p.Rules
	without.Window = solver.Limits{}
	return p.outcome().Pruned != solver.Work(p.Tree, without, solver.NoMistake).Pruned || f.fail(atRules, errIdleWindow)
}

// suits reports whether a tree passes the profile's matters test, if there is one. A tree with unknowns passes.
func (s *searchProfile) suits(p *trial) bool {
	return s.matters == nil || p.Tree.Symbols != nil || s.matters(p)
}

// valueInsideWindow reports whether the root's true value lies strictly between the starting α and β.
func valueInsideWindow(p question.Problem) bool {
	start := p.Rules.Start()
	if p.Tree.HasChance {
		value, err := solver.ExpectedAs(p.Tree, solver.NoMistake)
		return err == nil && value.Cmp(start.Alpha.Rat()) > 0 && value.Cmp(start.Beta.Rat()) < 0
	}
	value := solver.Work(p.Tree, p.Rules.ForValues(), solver.NoMistake).Value
	return start.Alpha.Less(value) && value.Less(start.Beta)
}

// estimate gives each inner node one ply above the deepest leaves an estimate near its minimax value, as a good
// evaluation function would. It tries to make the estimates all different.
func (f *finder) estimate(t *tree.Tree) {
	const tries = 20
	within, spans := f.spec.valuesFor(len(t.Leaves)), solver.Minimax(t)
	reach := max(2, (within.High-within.Low)/6)
	t.Estimates = map[tree.NodeID]tree.Value{}
	taken := map[int]bool{}
	for _, id := range t.Inner {
		if int(t.Nodes[id].Depth) != t.Depth-1 {
			continue
		}
		value, _ := spans[id].Low.Int()
		var guess int
		for try := 0; try == 0 || try < tries && taken[guess]; try++ {
			guess = min(max(value+f.rng.IntN(2*reach+1)-reach, within.Low), within.High)
		}
		taken[guess], t.Estimates[id] = true, tree.Int(guess)
	}
}

// drawPayoffs gives each leaf a payoff for each player. There are three players, or two if the tree has fewer than
// three plies.
func (f *finder) drawPayoffs(t *tree.Tree) {
	within := f.spec.valuesFor(len(t.Leaves))
	clear(t.Values)
	players := min(3, max(2, t.Depth))
	all := make([]tree.Value, players*len(t.Leaves))
	for i := range all {
		all[i] = tree.Int(within.Low + f.rng.IntN(within.High-within.Low+1))
	}
	t.Payoffs = slices.AppendSeq(make([][]tree.Value, 0, len(t.Leaves)), slices.Chunk(all, players))
}

// planned reports whether solver.Planner can tell how many leaves the spec's search can prune, and arrange for them.
func (s *Spec) planned() bool {
	return s.Rules.Classic() && s.Rules.PrunesByTrueValues()
}

// valuesFor returns the range to draw a tree's leaves from.
func (s *Spec) valuesFor(leaves int) Range {
	switch {
	case s.Values != nil:
		return *s.Values
	case s.Rules.Bounds.Given():
		return wholeWithin(s.Rules.Bounds)
	case s.Rules.Tuples():
		return Range{0, 9}
	}
	reach := 20
	if leaves > 2*reach {
		reach = (leaves*3/4 + 9) / 10 * 10
	}
	if !s.Rules.Window.Given() {
		return Range{-reach, reach}
	}
	// Leaves must fall on both sides of a window's ends, also when negamax negates them.
	ends := wholeWithin(s.Rules.Window)
	if low, high := s.Rules.Window.Ends(); !low.Finite() {
		ends.Low = ends.High
	} else if !high.Finite() {
		ends.High = ends.Low
	}
	furthest, margin := max(-ends.Low, ends.High), max(reach, (ends.High-ends.Low)/2)
	switch {
	case furthest <= reach*3/4:
		return Range{-reach, reach}
	case s.Rules.Negated():
		return Range{-furthest - margin, furthest + margin}
	}
	return Range{ends.Low - margin, ends.High + margin}
}

// wholeWithin returns the range of whole numbers within some limits, clamped to ±maxValue.
func wholeWithin(limits solver.Limits) Range {
	low, high := limits.Ends()
	return Range{int(math.Ceil(max(low.Float(), -maxValue))), int(math.Floor(min(high.Float(), maxValue)))}
}

// checkRules returns why no question can be set under the spec's rules, or nil if one can.
func (s *Spec) checkRules() error {
	if refusal, ok := errors.AsType[*solver.RulesError](s.Rules.Check()); ok {
		settings := make([]Setting, len(refusal.Rules))
		for i, name := range refusal.Rules {
			settings[i] = Setting(name)
		}
		return refuse(refusal, settings...)
	}
	switch r := s.Rules; {
	case s.Ties == RequireTies && !r.Windows():
		return refuse(fmt.Errorf("%s has no cutoff test for an answer to depend on", r.Noun()), SetTies, SetSearch)
	case r.Tuples() && s.Top == tree.Min:
		return refuse(fmt.Errorf("in %s every player maximises, so the root cannot be MIN", r.Noun()), SetRoot, SetSearch)
	case r.UsesEstimates() && s.Depth != nil && s.Depth.High < 2:
		return refuse(errors.New("progressive deepening needs two plies or more"), SetDepth, SetSearch)
	case r.Tuples() && s.Pruned != nil:
		return refuse(fmt.Errorf("%s prunes nothing", r.Noun()), SetPruned, SetSearch)
	}
	return nil
}

// checkValues returns why leaves cannot be drawn within the rules' bounds, or nil if they can.
func (s *Spec) checkValues() error {
	whole := wholeWithin(s.Rules.Bounds)
	switch {
	case !s.Rules.Bounds.Given() || s.Game != nil:
	case s.Values != nil && (!whole.Has(s.Values.Low) || !whole.Has(s.Values.High)):
		cause := fmt.Errorf("the values %s are not all within the bounds, %s", s.Values, s.Rules.Bounds.Display())
		return refuse(cause, SetValues, SetBounds)
	case whole.High <= whole.Low:
		return refuse(errors.New("leaves are whole numbers, and the bounds hold fewer than two"), SetBounds)
	}
	return nil
}
