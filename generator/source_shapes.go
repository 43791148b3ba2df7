package generator

import (
	"errors"
	"fmt"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// shapeSource makes trees by putting random values on the leaves of some shapes.
type shapeSource []*plannedShape

// find draws trees at random at first. If those keep failing, it builds trees that prune the wanted number of leaves,
// and then it adjusts trees that have equal leaves, one leaf at a time.
func (shapes shapeSource) find(f *finder, budget int) error {
	const randomTries, triesPerShape, adjustmentsPerLeaf = 6, 60, 12
	var t *tree.Tree
	for try := 0; budget > 0; try++ {
		// The first shape is kept for a while, so that shapes on which most trees fail are not crowded out.
		lacksOptions := f.strict && f.nearest.stage == atOptions
		if try == 0 || try >= triesPerShape || lacksOptions {
			f.shape = shapes[f.rng.IntN(len(shapes))]
		}
		if t == nil || t.Shape != f.shape.Shape {
			t = f.workspace.blank(f.shape.Shape)
		}
		p := f.fill(t)
		if try >= randomTries && f.pruned != nil && f.spec.planned() {
			budget -= f.arrangeForCount(t)
		}
		steps := 1
		if try >= triesPerShape && f.adjustable() {
			steps = adjustmentsPerLeaf * len(t.Leaves)
		}
		for ; steps > 0 && budget > 0; steps-- {
			budget, f.spent = budget-f.cost(t.Shape)-f.spent, 0
			if f.ask(p) && f.complete() {
				return nil
			}
			if steps > 1 {
				f.adjustLeaf(t)
			}
		}
	}
	what, settings := f.spec.describe(SetDepth, SetBranching, SetRagged, SetValues, SetPruned)
	return f.explain("with "+what, settings...)
}

// mostNarrowed is the most sources that narrowed returns.
const mostNarrowed = 8

// narrowed returns sources of one shape each: q's shape, and then the shapes that follow it in the list.
func (shapes shapeSource) narrowed(q *question.Question) (sources []treeSource) {
	own := slices.IndexFunc(shapes, func(shape *plannedShape) bool { return shape.Shape == q.Tree.Shape })
	for i := range min(mostNarrowed, len(shapes)) {
		sources = append(sources, shapeSource{shapes[(own+i)%len(shapes)]})
	}
	return sources
}

// shapeSource returns the shapes of the given depths that suit a recipe, from the smallest size that has such shapes.
func (c *catalogue) shapeSource(r *recipe, depths []int) (shapeSource, error) {
	s, moves := c.spec, neededMoves(r.parts)
	depths = only(depths, func(depth int) bool { return depth <= drawnPlies || c.most == largest })
	first := comfortable
	if s.Branching != nil && !s.Ragged {
		first = c.most // the shapes are the user's, so all of them count
	}
	var seen, shapes []*plannedShape
	consider := func(more []*plannedShape) {
		seen, shapes = append(seen, more...), append(shapes, only(more, s.canPrune)...)
	}
	for size := first; size <= c.most && len(shapes) == 0; size++ {
		for _, depth := range depths {
			consider(c.shapesOf(shapeClass{depth, size, r.Material == question.WithChance, moves}))
		}
	}
	if s.Ragged && s.Pruned != nil && s.planned() {
		for i := 0; i < len(depths) && len(shapes) == 0; i++ {
			consider(c.prunable(shapeClass{depths[i], c.most, false, moves}))
		}
	}
	switch {
	case len(shapes) > 0:
		return r.bestShapes(shapes)
	case len(seen) == 0:
		return nil, s.refuseShape(whyNoShape(r, depths, c.most))
	case !s.planned():
		return nil, refuseAt(atCount, fmt.Errorf("no tree has leaves enough to prune %s", s.Pruned), SetPruned)
	}
	return nil, s.refuseCount(seen)
}

// refuseCount returns the error that no values make any of the shapes prune the wanted number of leaves.
func (s *Spec) refuseCount(shapes []*plannedShape) error {
	reach := func(b *plannedShape) int { return slices.Max(b.planner().Counts()) }
	best := slices.MaxFunc(shapes, func(a, b *plannedShape) int { return reach(a) - reach(b) })
	verdict, why := "is impossible", "no order of values prunes exactly that many"
	if s.Ragged {
		verdict = "cannot be met by any shape that was tried" // there are too many to try all
	}
	if reach(best) < s.Pruned.Low {
		why = fmt.Sprintf("at most %d of %d leaves can be pruned", reach(best), len(best.Leaves))
	}
	words, given := s.describe(shapeSettings...)
	cause := fmt.Errorf("pruning %s leaves %s with %s: %s", s.Pruned, verdict, words, why)
	return &SpecError{Cause: cause, Settings: append(given, SetPruned), stage: atCount, reach: reach(best)}
}

// whyNoShape says why a recipe has no shape at all of the given depths.
func whyNoShape(r *recipe, depths []int, most size) error {
	widest := tree.SetLeaves
	if r.spec.Branching != nil {
		widest = r.spec.Branching.High
	}
	switch moves := neededMoves(r.parts); {
	case widest == 1, r.spec.Ragged && slices.Equal(depths, []int{1}):
		return errors.New("there is no tree: one needs a branching of 2 or more, and a ragged one 2 plies")
	case widest < moves:
		return fmt.Errorf("%s has too few moves for the %d options of an mcq", r.Name, moves)
	case most == largest:
		return errors.New("no tree has at most 256 leaves, the limit for a question")
	}
	return fmt.Errorf("no tree has at most %d leaves and %d plies, the limit for a page with type of 7 pt",
		drawnLeaves, drawnPlies)
}

// neededMoves returns the fewest children that the root may have: four if its moves are an mcq's options, or else 0.
func neededMoves(parts []partSpec) int {
	oneMove := question.Problem{Tree: &tree.Tree{Shape: &tree.Shape{Nodes: []tree.Node{{Children: 1}}}}}
	for _, a := range parts {
		if span := a.kind.Traits().Answer.Span; span != nil && a.form == question.MCQ {
			if _, most := span(oneMove); most == 1 {
				return question.OptionCount
			}
		}
	}
	return 0
}

// canPrune reports whether some values make a shape prune the wanted number of leaves. The result is exact if s.planned
// holds, and otherwise a guess: that up to two thirds of the leaves can be pruned.
func (s *Spec) canPrune(b *plannedShape) bool {
	if s.Pruned == nil {
		return true
	} else if s.planned() {
		return len(b.counts(*s.Pruned)) > 0
	}
	return s.Pruned.Low <= len(b.Leaves)*2/3
}

// bestShapes drops the shapes that the recipe's kinds cannot be asked of. Among the others it prefers shapes with
// enough moves and places for a cutoff, that are small enough to work by hand, and that do not give the answer away. It
// sets r.givesAway if they all do.
func (r *recipe) bestShapes(shapes []*plannedShape) (shapeSource, error) {
	anyNodeCanCut := r.bounded || r.spec.Rules.Window.Given()
	cutPlaces := func(b *plannedShape) int {
		if anyNodeCanCut {
			return len(b.Leaves) - 1
		}
		return solver.CutSites(b.Shape, r.spec.Rules.Order).Places
	}
	if r.Material == question.WithChance && !prefer(&shapes, func(b *plannedShape) bool { return b.HasChance }) {
		return nil, r.spec.refuseShape(fmt.Errorf("there are no chance nodes: %s needs 2 plies or more", r.Name))
	}
	if r.Pruning && !prefer(&shapes, func(b *plannedShape) bool { return cutPlaces(b) > 0 }) {
		return nil, r.spec.refuseShape(fmt.Errorf("nothing can be pruned, and %s is about pruning", r.Name))
	}
	if r.spec.Branching == nil {
		prefer(&shapes, func(b *plannedShape) bool { return b.Moves() >= r.MinMoves })
	}
	// With fewer places to cut than options to fill, a guesser can rule some options out.
	if r.Pruning && (r.spec.Branching == nil || r.spec.Ragged) {
		prefer(&shapes, func(b *plannedShape) bool { return cutPlaces(b) >= question.OptionCount })
	}
	if !anyNodeCanCut && r.spec.Ties != AllowTies {
		r.givesAway = !prefer(&shapes, func(b *plannedShape) bool { return !r.shapeGivesAway(b.Shape) })
	}
	if most := profileOf(r.spec.Rules).leaves; most > 0 && r.spec.Branching == nil {
		smallest := slices.MinFunc(shapes, func(a, b *plannedShape) int { return len(a.Leaves) - len(b.Leaves) })
		prefer(&shapes, func(b *plannedShape) bool { return len(b.Leaves) <= max(most, len(smallest.Leaves)) })
	}
	return shapes, nil
}

// shapeGivesAway reports whether one of the recipe's kinds has only one possible answer on a shape.
func (r *recipe) shapeGivesAway(shape *tree.Shape) bool {
	return slices.ContainsFunc(r.kinds, func(kind question.Kind) bool {
		judge, ok := kind.(question.ShapeJudge)
		return ok && judge.FixedByShape(shape, r.spec.Rules.Order)
	})
}
