package generator

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
)

// The most leaves and plies in the tree of a random game position. They are few, since a board is larger than a number.
const gameLeaves, gamePlies = 20, 6

// The default kinds for a game, and for one given position. positionKinds has no kind that asks the student to build
// the tree, since the paper's other questions would show it.
var (
	gameKinds = []question.Kind{
		kinds.RootValue, kinds.BestMove, kinds.PrunedLeaves, kinds.PrunedCount, kinds.AllNodeValues,
		kinds.GameMove, kinds.GameSize,
	}
	positionKinds = []question.Kind{
		kinds.RootValue, kinds.BestMove, kinds.PrunedLeaves, kinds.PrunedCount, kinds.AllNodeValues,
		kinds.LineOfPlay, kinds.EvaluatedLeaves, kinds.NodeWindow, kinds.CutoffCount, kinds.WholeTrace,
	}
)

// ownPosition reports whether the teacher gave the game's position, which is then used as it is.
func (s *Spec) ownPosition() bool { return s.Game != nil && s.Game.Start != "" }

// positions returns the distinct trees of the spec's game, or of every game if it names none. They do not depend on
// the seed.
func (s *Spec) positions(most size) (all []*tree.Tree, err error) {
	if _, given := s.describe(SetBranching, SetRagged, SetValues); len(given) > 0 {
		cause := errors.New("a game's rules fix its branching and values, so those cannot be set too")
		return nil, refuseAt(atGame, cause, append(given, SetGame)...)
	}
	for _, name := range only(tree.GameNames(), func(name string) bool { return s.Game == nil || s.Game.Name == name }) {
		found, err := s.positionsOf(*cmp.Or(s.Game, &tree.Game{Name: name}), most)
		if err != nil {
			return nil, refuseAt(atGame, err, SetGame)
		}
		all = append(all, found...)
	}
	return all, s.checkGame(all)
}

// checkGame returns why the rules do not suit a game's trees, or nil. It speaks of the game, as the user sees no tree.
func (s *Spec) checkGame(all []*tree.Tree) error {
	start, unbounded := s.Rules.Start(), s.Rules
	unbounded.Bounds = solver.Limits{}
	within := wholeWithin(s.Rules.Bounds)
	switch {
	case unbounded.Suits(all[0]) != nil:
		cause := fmt.Errorf("a game's tree has one number at each leaf and no more, which is not enough for %s",
			s.Rules.Search.Title())
		return refuseAt(atGame, cause, SetGame, SetSearch)
	case !slices.ContainsFunc(all, func(t *tree.Tree) bool { return s.Rules.Suits(t) == nil }),
		all[0].PlayedOut() && (!within.Has(-1) || !within.Has(1)):
		cause := fmt.Errorf("the game has scores outside the bounds, %s", s.Rules.Bounds.Display())
		return refuseAt(atGame, cause, SetGame, SetBounds)
	case all[0].PlayedOut() && (!start.Alpha.Less(tree.Int(1)) || !tree.Int(-1).Less(start.Beta)):
		cause := fmt.Errorf("the game's scores are from −1 to 1, outside the window %s", start.Display())
		return refuseAt(atGame, cause, SetGame)
	}
	return nil
}

// positionsOf returns a game's trees, cut off at the spec's depth if that is one number and the game allows it.
func (s *Spec) positionsOf(game tree.Game, most size) ([]*tree.Tree, error) {
	if cut := game; s.Game != nil && s.Depth != nil && s.Depth.Low == s.Depth.High {
		cut.Depth = cmp.Or(game.Depth, s.Depth.Low)
		if _, err := tree.ParseGame(cut.String()); err == nil {
			game = cut
		}
	}
	if game.Start != "" {
		t, err := game.Tree(s.Top)
		if err == nil && len(t.Leaves) > most.leaves() {
			err = fmt.Errorf("%s has %d leaves, and a question can have %d", game, len(t.Leaves), most.leaves())
		}
		return []*tree.Tree{t}, err
	}
	stock := pool{game, s.Top, most}
	once, _ := pools.LoadOrStore(stock, sync.OnceValues(stock.draw))
	drawn, _ := once.(func() ([]*tree.Tree, error))
	found, err := drawn()
	if !prefer(&found, func(t *tree.Tree) bool { return s.Depth == nil || s.Depth.Has(t.Depth) }) {
		return nil, cmp.Or(err, fmt.Errorf("no position of %s was found whose tree has that depth", game))
	}
	return found, nil
}

// pool is the game, first player and size limit for which one list of random positions is drawn and cached.
type pool struct {
	game tree.Game
	top  tree.Type
	most size
}

// pools maps each pool to a function that draws it once. It is a cache: practice asks for the same few pools
// repeatedly.
var pools sync.Map

// draw returns the trees of distinct random positions, the same on every run. With an error it returns those so far.
func (p pool) draw() ([]*tree.Tree, error) {
	const repeats = 100 // repeated positions in a row, which show that few others are left
	wanted := [...]int{drawable: 200, largest: 1000}[p.most]
	merged, seen := p.game, map[string]bool{}
	merged.Merged = true
	next := merged.Random(rand.New(rand.NewPCG(1, 1)), p.top, gameLeaves)
	var found []*tree.Tree
	for stale := 0; stale < repeats && len(found) < wanted; stale++ {
		t, err := next()
		if err != nil {
			return found, err
		}
		if !seen[t.Game.Start] && t.Depth <= max(gamePlies, p.game.Depth) {
			found, stale = append(found, p.unmerged(t)), 0
		}
		seen[t.Game.Start] = true
	}
	return found, nil
}

// unmerged returns the tree of t's position under the pool's own game, which may keep symmetric moves that t merges. It
// returns t if that tree would have more than gameLeaves leaves.
func (p pool) unmerged(t *tree.Tree) *tree.Tree {
	game := p.game
	game.Start = t.Game.Start
	if whole, err := game.Tree(p.top); err == nil && len(whole.Leaves) <= gameLeaves {
		return whole
	}
	return t
}
