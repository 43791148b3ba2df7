package generator

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// listSource is a fixed list of problems: the positions of a game, the sizes of uniform trees, or the one problem that
// has no tree. Problems that are known to have the same answer are in one group.
type listSource [][]question.Problem

// find tries the groups in random order, so that the few answers which most small positions share are not favoured.
// Targets and options are random, so it goes over the list twice, or 500 times if budget is questionBudget.
func (groups listSource) find(f *finder, budget int) error {
	rounds := 2
	if budget == questionBudget {
		rounds = 500
	}
	for range rounds {
		for _, group := range f.rng.Perm(len(groups)) {
			for _, i := range f.rng.Perm(len(groups[group])) {
				asked := f.ask(groups[group][i])
				if asked && f.workspace.found.Difficulty() != f.difficulty {
					f.fail(atDifficulty, fmt.Errorf("makes a %s question", f.difficulty))
				} else if asked && f.complete() {
					f.workspace.found.Own = f.spec.ownPosition()
					return nil
				}
			}
		}
	}
	if !f.hasValues() {
		return f.explain("at all")
	}
	return f.explain("of the game", SetGame)
}

// narrowed returns two sources. The first has the uniform trees that are as deep as q's, or the game positions whose
// number of leaves is within a factor of 1.5 of q's. The second is the whole list.
func (groups listSource) narrowed(q *question.Question) []treeSource {
	isNear := func(p question.Problem) bool { return p.Target.Depth == q.Target.Depth }
	if q.Tree != nil && q.Tree.HasPositions() {
		own := len(q.Tree.Whole().Leaves)
		isNear = func(p question.Problem) bool { return 2*max(len(p.Tree.Leaves), own) <= 3*min(len(p.Tree.Leaves), own) }
	}
	var near listSource
	for _, group := range groups {
		if kept := only(group, isNear); len(kept) > 0 {
			near = append(near, kept)
		}
	}
	return []treeSource{near, groups}
}

// gameSource returns the positions of the spec's games whose depth suits the recipe's difficulty.
func (c *catalogue) gameSource(r *recipe) (groups listSource, err error) {
	all, err := c.positions()
	if err != nil {
		return nil, err
	}
	// The first player wins most small games, and small trees with the same first player all prune alike. So in a
	// question on the root's value or on pruning, either player may move first.
	needsBothPlayers := r.Answer.Control == question.RootBox || r.Pruning
	if needsBothPlayers && !c.spec.Given(SetRoot) && !c.spec.ownPosition() {
		other := *c.spec
		other.Top = other.Top.Opponent()
		more, _ := other.positions(c.most) // an error only means that there are no more
		all = slices.Concat(all, more)
	}
	depths := [...]Range{{0, 2}, {3, math.MaxInt}, {4, math.MaxInt}}[r.difficulty]
	kind, groupOf := r.parts[0].kind, map[string]int{}
	for _, t := range only(all, func(t *tree.Tree) bool { return depths.Has(t.Depth) }) {
		p, answer := question.Problem{Tree: t, Rules: c.spec.Rules}, ""
		if kind.Traits().Target == question.NoTarget && p.Rules.Suits(t) == nil { // a target is yet to be drawn
			answer = fmt.Sprint(kind.Solve(p, solver.NoMistake))
		}
		if _, seen := groupOf[answer]; !seen {
			groupOf[answer], groups = len(groups), append(groups, nil)
		}
		groups[groupOf[answer]] = append(groups[groupOf[answer]], p)
	}
	if groups == nil {
		return nil, refuseAt(atDepth, fmt.Errorf("no position makes a question that is %s", r.difficulty),
			SetGame, SetDifficulty)
	}
	return groups, nil
}

// outlines returns the uniform trees of the given depths that the spec allows. They have a size and no values.
func (s *Spec) outlines(depths []int) (outlines listSource, err error) {
	// By default the branching is at most usualBranching, and the leaves, branching^depth, are at most handWork.
	const usualBranching, handWork = 10, 1e6
	cause := errors.New("a uniform tree needs a branching of 2 or more")
	for _, depth := range depths {
		usual := Range{2, min(usualBranching, int(math.Pow(handWork, 1/float64(depth))))}
		branching := *cmp.Or(s.Branching, &usual)
		for b := max(2, branching.Low); b <= branching.High; b++ {
			p, err := question.OutlineOf(s.Top, s.Rules, b, depth)
			if err != nil {
				cause = err
				break
			}
			outlines = append(outlines, []question.Problem{p})
		}
	}
	if len(outlines) == 0 {
		return nil, s.refuseShape(cause)
	}
	return outlines, nil
}
