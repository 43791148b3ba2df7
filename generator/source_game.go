package generator

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
)

// gameSource makes questions on the trees of some positions of a game.
type gameSource struct {
	positions []*tree.Tree
	byAnswer  [][]*tree.Tree // the same trees, in groups that have one answer to the recipe's first part
}

// gameSource returns the positions of the spec's games whose depth suits the recipe's difficulty.
func (c *catalogue) gameSource(r *recipe, most size) (*gameSource, *obstacle) {
	if c.positions == nil && c.positionsErr == nil {
		c.positions, c.positionsErr = c.spec.positions(most)
	}
	if c.positionsErr != nil {
		return nil, &obstacle{atGame, c.positionsErr}
	}
	all := slices.Clone(c.positions)
	// The first player wins most small games, and one player's small trees all prune alike.
	// So in a question on the root's value or on pruning, either player may move first.
	needsBothPlayers := r.Answer.Control == question.RootBox || r.Pruning
	if needsBothPlayers && !c.spec.Given(SetRoot) && !c.spec.ownPosition() {
		other := *c.spec
		other.Top = other.Top.Opponent()
		more, _ := other.positions(most) // none, if that player has none
		all = append(all, more...)
	}
	depths := [...]Range{{0, 2}, {3, math.MaxInt}, {4, math.MaxInt}}[r.difficulty]
	all = slices.DeleteFunc(all, func(t *tree.Tree) bool { return !depths.Has(t.Depth) })
	if len(all) == 0 {
		cause := fmt.Errorf("no position makes a question that is %s", r.difficulty)
		return nil, &obstacle{atDepth, refuse(cause, SetGame, SetDifficulty)}
	}
	return newGameSource(r, all), nil
}

// newGameSource groups positions by their answer to the recipe's first part. If that answer depends on a target,
// which is yet to be drawn, they make one group.
func newGameSource(r *recipe, positions []*tree.Tree) *gameSource {
	g, kind, groupOf := &gameSource{positions: positions}, r.parts[0].kind, map[string]int{}
	for _, t := range positions {
		answer := ""
		if kind.Traits().Target == question.NoTarget && r.spec.Rules.Suits(t) == nil {
			answer = fmt.Sprint(kind.Solve(question.Problem{Tree: t, Rules: r.spec.Rules}, solver.NoMistake))
		}
		if _, seen := groupOf[answer]; !seen {
			groupOf[answer], g.byAnswer = len(g.byAnswer), append(g.byAnswer, nil)
		}
		g.byAnswer[groupOf[answer]] = append(g.byAnswer[groupOf[answer]], t)
	}
	return g
}

// find draws an answer first, and then tries the positions that have it, since most small positions have the same
// few answers. Targets and options are random, so a recipe that is known to be possible gets many rounds.
func (g *gameSource) find(f *finder, budget int) *obstacle {
	rounds := 2
	if budget == questionBudget {
		rounds = 500
	}
	for range rounds {
		for _, group := range f.rng.Perm(len(g.byAnswer)) {
			for _, i := range f.rng.Perm(len(g.byAnswer[group])) {
				if !f.questionOrOpening(g.byAnswer[group][i]) {
					continue
				}
				if q := &f.workspace.found; q.Difficulty() == f.difficulty {
					q.Own = f.spec.ownPosition()
					return nil
				}
				f.fail(atDifficulty, fmt.Errorf("makes a %s question", f.difficulty))
			}
		}
	}
	return f.explain("of the game", []Setting{SetGame})
}

func (g *gameSource) policy() treePolicy {
	return treePolicy{mustPrune: true, tiesAreCommon: true, positions: len(g.positions)}
}

func (*gameSource) scarce(*Spec, *question.Question) bool { return true }

func (g *gameSource) capacity(*recipe, map[*tree.Shape]bool) float64 {
	return float64(len(g.positions) * tree.SetLeaves) // a position may have many targets
}

// narrow keeps the positions with about as many leaves as the first question's, unless their answers do not vary.
// It cannot keep one shape, since no two positions have the same.
func (g *gameSource) narrow(s *slot, rng *rand.Rand) error {
	const samples = 30
	own := s.first.Tree.Whole()
	near := s.recipe
	near.source = newGameSource(&near, slices.DeleteFunc(slices.Clone(g.positions), func(t *tree.Tree) bool {
		return 2*max(len(t.Leaves), len(own.Leaves)) > 3*min(len(t.Leaves), len(own.Leaves))
	}))
	for _, r := range []recipe{near, s.recipe} {
		seen := answerSample{taken: map[string]bool{}}
		for range samples {
			q, err := r.make(rng)
			if err != nil {
				return err
			}
			seen.add(&q)
		}
		if s.variety < 2 && seen.variety > s.variety {
			s.recipe, s.variety = r, seen.variety
		}
	}
	return nil
}

// questionOrOpening is finder.question for a tree that may be a game's. Where the student is to build the tree from
// the rules, the question shows only the position and its first moves.
func (f *finder) questionOrOpening(t *tree.Tree) bool {
	if f.Material != question.FromRules || !t.HasPositions() {
		return f.question(t)
	}
	needsOneBestMove := f.spec.Ties == AvoidTies && slices.Contains(f.kinds, kinds.GameMove)
	if needsOneBestMove && !f.oneBestMove(question.Problem{Tree: t}) {
		return f.fail(atBestMove, errTiedMoves)
	}
	return f.question(t.Opening())
}

// asksWhoWins reports whether a kind asks for the value of a game that is played to its end: a win, a draw or a loss.
func asksWhoWins(kind question.Kind, t *tree.Tree) bool {
	return t.PlayedOut() && kind.Traits().Answer.Control == question.RootBox
}
