package generator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// recipe is one sort of question that a specification allows.
type recipe struct {
	spec       *Spec
	kind       question.Kind
	form       question.Form
	difficulty question.Difficulty
	shapes     []*blueprint
	outlines   []question.Problem // instead of shapes, for a kind that has no values
	pruned     *Range
}

// suits says what, if anything, rules a kind out whatever the tree.
func (s *Spec) suits(kind question.Kind) error {
	traits := kind.Traits()
	switch {
	case len(s.forms(kind)) == 0:
		return fmt.Errorf("%s has only the forms %s", traits.Name, join(traits.Forms))
	case s.Ties == RequireTies && traits.Ties == question.TiesNeverMatter:
		return fmt.Errorf("--ties require: the answer to %s never depends on the cutoff test", traits.Name)
	case s.Pruned != nil && !countable(kind):
		return fmt.Errorf("--pruned: a %s question has no fixed number of pruned leaves", traits.Name)
	case s.Pruned != nil && s.Pruned.High == 0 && traits.Pruning && s.Ties == AvoidTies:
		return fmt.Errorf("--pruned 0: a fair %s question prunes something; add --ties allow to lift that", traits.Name)
	case s.Ragged && traits.Material == question.Outline:
		return fmt.Errorf("--ragged: %s is about uniform trees", traits.Name)
	}
	return nil
}

// countable reports whether the kind's trees have one search, whose leaves can be counted.
func countable(kind question.Kind) bool {
	material := kind.Traits().Material
	return material == question.Searched || material == question.AllKnown
}

// depths returns the plies that a question of this kind and difficulty may have.
func (s *Spec) depths(kind question.Kind, difficulty question.Difficulty) ([]int, error) {
	allowed, needs := Range{1, 6}, [...]Range{{2, 2}, {3, 3}, {4, 4}}[difficulty]
	if s.Depth != nil {
		allowed = *s.Depth
	}
	switch {
	case difficulty == question.Easy && allowed.High == 1:
		needs = Range{1, 1}
	case difficulty == question.Hard && (s.Depth != nil || s.Pruned != nil),
		difficulty == question.Medium && allowed.Low > 3 && kind.Traits().Pruning:
		needs = Range{4, maxDepth}
	}
	var depths []int
	for depth := max(needs.Low, allowed.Low); depth <= min(needs.High, allowed.High); depth++ {
		depths = append(depths, depth)
	}
	if len(depths) == 0 {
		plies := [...]string{"2 plies", "3 plies", "4 plies or more"}[difficulty]
		return nil, fmt.Errorf("--depth %s contradicts --difficulty %s: such a %s question has %s", allowed, difficulty, kind.Traits().Name, plies)
	}
	return depths, nil
}

// recipe finds the shapes for a kind and difficulty, on shelves up to the given size.
func (c *catalogue) recipe(kind question.Kind, difficulty question.Difficulty, most size) (*recipe, *obstacle) {
	s := c.spec
	r := &recipe{spec: s, kind: kind, difficulty: difficulty, pruned: s.Pruned}
	depths, err := s.depths(kind, difficulty)
	if err != nil {
		return nil, &obstacle{atDepth, err}
	}
	if kind.Traits().Material == question.Outline {
		return r, r.outline(depths, most)
	}
	limit := "256 leaves, the limit for a question"
	if most != largest {
		limit = "64 leaves and 8 plies, the limit for a page with type of 7 pt"
		depths = slices.DeleteFunc(depths, func(depth int) bool { return depth > drawnPlies })
	}
	blocked := &obstacle{atShape, fmt.Errorf("%s: no such tree has at most %s", s.shapeFlags(), limit)}
	if s.Ragged && slices.Equal(depths, []int{1}) || s.Branching != nil && s.Branching.High == 1 {
		blocked.cause = fmt.Errorf("%s: a tree needs a branching of 2 or more, and a ragged one 2 plies", s.shapeFlags())
	}
	first := comfortable
	if s.Branching != nil && !s.Ragged {
		first = most // the shapes are the user's, so all of them count
	}
	var seen []*blueprint
	for size := first; size <= most && len(r.shapes) == 0; size++ {
		for _, depth := range depths {
			r.shapes = append(r.shapes, c.on(shelf{depth, size, kind.Traits().Material == question.WithChance})...)
		}
		if seen = append(seen, r.shapes...); s.Pruned != nil {
			r.shapes = slices.DeleteFunc(r.shapes, func(b *blueprint) bool { return len(b.counts(*s.Pruned)) == 0 })
		}
	}
	if len(r.shapes) == 0 && len(seen) > 0 {
		return nil, &obstacle{atCount, unreachable(s, seen)}
	} else if len(r.shapes) == 0 {
		return nil, blocked
	}
	return r, r.narrow()
}

// narrow drops the shapes that cannot carry the kind, and prefers those with enough moves and places to cut.
func (r *recipe) narrow() *obstacle {
	traits := r.kind.Traits()
	keep := func(good func(*blueprint) bool) bool {
		kept := slices.DeleteFunc(slices.Clone(r.shapes), func(b *blueprint) bool { return !good(b) })
		if len(kept) > 0 {
			r.shapes = kept
		}
		return len(kept) > 0
	}
	if traits.Material == question.WithChance && !keep(func(b *blueprint) bool { return b.HasChance }) {
		return &obstacle{atShape, fmt.Errorf("%s: %s needs 2 plies or more", r.spec.shapeFlags(), traits.Name)}
	}
	if traits.Pruning && !keep(func(b *blueprint) bool { return solver.CutSites(b.Shape, r.spec.Rules.Order).Places > 0 }) {
		return &obstacle{atShape, fmt.Errorf("%s: nothing can be pruned in such a tree, and %s is about pruning", r.spec.shapeFlags(), traits.Name)}
	}
	if r.spec.Branching == nil {
		keep(func(b *blueprint) bool { return b.Moves() >= traits.MinMoves })
	}
	// With fewer places to cut than options to fill, a guesser can rule some options out.
	if traits.Pruning && (r.spec.Branching == nil || r.spec.Ragged) {
		keep(func(b *blueprint) bool {
			return solver.CutSites(b.Shape, r.spec.Rules.Order).Places >= question.OptionCount
		})
	}
	keep(func(b *blueprint) bool { return !r.foregone(b) })
	return nil
}

func (r *recipe) foregone(b *blueprint) bool {
	judge, ok := r.kind.(question.ShapeJudge)
	return ok && r.spec.Ties != AllowTies && judge.Foregone(b.Shape, r.spec.Rules.Order)
}

// outline lists the uniform trees that a recipe without values can ask about.
func (r *recipe) outline(depths []int, most size) *obstacle {
	branching := *cmp.Or(r.spec.Branching, &Range{2, 10})
	if r.spec.Depth == nil && r.difficulty == question.Hard {
		depths = []int{4, 5, 6}
	}
	cause := errors.New("its outline is too large to draw")
	for _, depth := range depths {
		for b := max(2, branching.Low); b <= branching.High; b++ {
			p, err := question.OutlineOf(r.spec.Top, r.spec.Rules, b, depth)
			if err != nil {
				cause = err
			} else if len(p.Tree.Leaves) <= most.leaves() {
				r.outlines = append(r.outlines, p)
			}
		}
	}
	if len(r.outlines) == 0 {
		return &obstacle{atShape, fmt.Errorf("%s: %w", r.spec.shapeFlags(), cause)}
	}
	return nil
}

// cost estimates the work of judging one tree, in leaves visited.
func (r *recipe) cost(s *tree.Shape) int {
	leaves := len(s.Leaves) + 8
	switch r.kind.Traits().Answer {
	case question.RangeType:
		return 2 * leaves * leaves
	case question.OrderType:
		orders := 1
		for moves := range min(s.Moves(), solver.MaxReorderMoves) {
			orders *= moves + 1
		}
		return 10*leaves*s.Moves() + 20*orders
	case question.ClaimType:
		return 500 * leaves
	case question.EstimateType:
		return 100 * leaves
	default:
		return 4 * leaves
	}
}
