package generator

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// shapeSource makes trees by putting random values on the leaves of some shapes.
type shapeSource struct {
	shapes    []*plannedShape
	givesAway bool // see treePolicy
}

// find draws trees at random at first. If those keep failing, it builds trees that prune the wanted number of leaves,
// and then it adjusts trees that have equal leaves, one leaf at a time.
func (s *shapeSource) find(f *finder, budget int) *obstacle {
	const randomTries, triesPerShape, adjustmentsPerLeaf = 6, 60, 12
	var t *tree.Tree
	for try := 0; budget > 0; try++ {
		// The first shape is kept for a while, so that shapes on which most trees fail are not crowded out.
		lacksOptions := f.strict && f.nearest.stage == atOptions
		if try == 0 || try >= triesPerShape || lacksOptions {
			f.shape = s.shapes[f.rng.IntN(len(s.shapes))]
		}
		if t == nil || t.Shape != f.shape.Shape {
			t = f.workspace.blank(f.shape.Shape)
		}
		budget -= f.build(t, try >= randomTries)
		steps := 1
		if try >= triesPerShape && f.adjustable() {
			steps = adjustmentsPerLeaf * len(t.Leaves)
		}
		for ; steps > 0 && budget > 0; steps-- {
			budget, f.spent = budget-f.cost(t.Shape)-f.spent, 0
			if f.question(t) {
				return nil
			}
			if steps > 1 {
				f.adjustLeaf(t)
			}
		}
	}
	what, settings := f.spec.describe(SetDepth, SetBranching, SetRagged, SetValues, SetPruned)
	return f.explain("with "+what, settings)
}

func (s *shapeSource) invent(f *finder) *tree.Tree {
	f.shape = s.shapes[f.rng.IntN(len(s.shapes))]
	t := f.workspace.blank(f.shape.Shape)
	f.fill(t)
	return t
}

func (s *shapeSource) policy() treePolicy {
	return treePolicy{invented: true, mustPrune: true, givesAway: s.givesAway}
}

func (*shapeSource) scarce(spec *Spec, q *question.Question) bool {
	return spec.treesWith(len(q.Tree.Leaves)) < largeSupply
}

func (s *shapeSource) capacity(r *recipe, counted map[*tree.Shape]bool) (total float64) {
	if r.Material == question.WithChance || len(r.kinds) > 1 || profileOf(r.spec.Rules).annotate != nil {
		return math.Inf(1)
	}
	for _, shape := range s.shapes {
		if counted[shape.Shape] {
			continue
		}
		counted[shape.Shape] = true
		trees := r.spec.treesWith(len(shape.Leaves))
		if r.Target != question.NoTarget {
			trees *= float64(len(shape.Nodes) * len(shape.Nodes)) // for the target, and the unknown's place
		}
		total += trees
	}
	return total
}

// narrow keeps one shape and one band of effort. The shape is the first question's, unless answers do not vary on it.
func (s *shapeSource) narrow(place *slot, rng *rand.Rand) error {
	const mostShapes = 8
	whole := place.recipe
	own := slices.IndexFunc(s.shapes, func(shape *plannedShape) bool { return shape.Shape == place.first.Tree.Shape })
	for i := 0; i < min(mostShapes, len(s.shapes)) && place.variety < 2; i++ {
		r, shape := whole, s.shapes[(own+i)%len(s.shapes)]
		r.strict = false // one shape, at one effort, may have too few answers
		r.source = &shapeSource{shapes: []*plannedShape{shape}}
		if _, blocked := r.draw(rng, recipeBudget/mostShapes); blocked != nil && i > 0 {
			continue
		}
		band, variety, err := r.mostVariedEffort(rng)
		if err != nil {
			return err
		} else if variety > place.variety {
			r.limitEffort(band, len(shape.Leaves))
			place.recipe, place.variety = r, variety
		}
	}
	return nil
}

// shapeSource returns the shapes of the given depths that suit a recipe. It takes the smallest size that has any.
func (c *catalogue) shapeSource(r *recipe, depths []int, most size) (*shapeSource, *obstacle) {
	s, moves := c.spec, neededMoves(r.parts)
	if most != largest {
		depths = slices.DeleteFunc(depths, func(depth int) bool { return depth > drawnPlies })
	}
	first := comfortable
	if s.Branching != nil && !s.Ragged {
		first = most // the shapes are the user's, so all of them count
	}
	var seen, shapes []*plannedShape
	consider := func(more []*plannedShape) {
		seen = append(seen, more...)
		for _, shape := range more {
			if s.Pruned == nil || s.canPrune(shape) {
				shapes = append(shapes, shape)
			}
		}
	}
	for size := first; size <= most && len(shapes) == 0; size++ {
		for _, depth := range depths {
			consider(c.shapesOf(shapeClass{depth, size, r.Material == question.WithChance, moves}))
		}
	}
	if s.Ragged && s.Pruned != nil && s.planned() {
		for i := 0; i < len(depths) && len(shapes) == 0; i++ {
			consider(c.prunable(shapeClass{depths[i], most, false, moves}))
		}
	}
	switch {
	case len(shapes) > 0:
		return bestShapes(r, shapes)
	case len(seen) == 0:
		return nil, s.shapeObstacle(whyNoShape(r, depths, most))
	case !s.planned():
		return nil, &obstacle{atCount, refuse(fmt.Errorf("no tree has leaves enough to prune %s", s.Pruned), SetPruned)}
	}
	return nil, &obstacle{atCount, unreachable(s, seen)}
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

// neededMoves returns how many moves the root must have: four, if they are an mcq's options.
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

// canPrune reports whether a shape may lose the wanted number of leaves. Unless the search is planned, that is a hope.
func (s *Spec) canPrune(b *plannedShape) bool {
	if s.planned() {
		return len(b.counts(*s.Pruned)) > 0
	}
	return s.Pruned.Low <= len(b.Leaves)*2/3
}

// bestShapes drops the shapes that the recipe's kinds cannot be asked of. Of the rest it prefers those that have
// enough moves and enough places to cut, that do not give the answer away, and that are small enough to work by hand.
func bestShapes(r *recipe, shapes []*plannedShape) (*shapeSource, *obstacle) {
	// prefer keeps only the good shapes, if there are any, and reports whether there are.
	prefer := func(good func(*plannedShape) bool) bool {
		kept := slices.DeleteFunc(slices.Clone(shapes), func(b *plannedShape) bool { return !good(b) })
		if len(kept) > 0 {
			shapes = kept
		}
		return len(kept) > 0
	}
	anyNodeCanCut := r.bounded || r.spec.Rules.Window.Given()
	cutPlaces := func(b *plannedShape) int {
		if anyNodeCanCut {
			return len(b.Leaves) - 1
		}
		return solver.CutSites(b.Shape, r.spec.Rules.Order).Places
	}
	if r.Material == question.WithChance && !prefer(func(b *plannedShape) bool { return b.HasChance }) {
		return nil, r.spec.shapeObstacle(fmt.Errorf("there are no chance nodes: %s needs 2 plies or more", r.Name))
	}
	if r.Pruning && !prefer(func(b *plannedShape) bool { return cutPlaces(b) > 0 }) {
		return nil, r.spec.shapeObstacle(fmt.Errorf("nothing can be pruned, and %s is about pruning", r.Name))
	}
	if r.spec.Branching == nil {
		prefer(func(b *plannedShape) bool { return b.Moves() >= r.MinMoves })
	}
	// With fewer places to cut than options to fill, a guesser can rule some options out.
	if r.Pruning && (r.spec.Branching == nil || r.spec.Ragged) {
		prefer(func(b *plannedShape) bool { return cutPlaces(b) >= question.OptionCount })
	}
	givesAway := false
	if !anyNodeCanCut && r.spec.Ties != AllowTies {
		givesAway = !prefer(func(b *plannedShape) bool { return !r.shapeGivesAway(b.Shape) })
	}
	if most := profileOf(r.spec.Rules).leaves; most > 0 && r.spec.Branching == nil {
		smallest := slices.MinFunc(shapes, func(a, b *plannedShape) int { return len(a.Leaves) - len(b.Leaves) })
		prefer(func(b *plannedShape) bool { return len(b.Leaves) <= max(most, len(smallest.Leaves)) })
	}
	return &shapeSource{shapes, givesAway}, nil
}

// shapeGivesAway reports whether one of the recipe's kinds has only one possible answer on a shape.
func (r *recipe) shapeGivesAway(shape *tree.Shape) bool {
	return slices.ContainsFunc(r.kinds, func(kind question.Kind) bool {
		judge, ok := kind.(question.ShapeJudge)
		return ok && judge.FixedByShape(shape, r.spec.Rules.Order)
	})
}
