package generator

import (
	"math/rand/v2"
	"slices"
	"sync"

	"gametree/solver"
	"gametree/tree"
)

// The most leaves and plies of a tree that is sure to fit on a page.
const drawnLeaves, drawnPlies = 81, 8

// plannedShape is a shape with a lazily made solver.Planner, which knows how many of its leaves can be pruned.
type plannedShape struct {
	*tree.Shape
	planner func() *solver.Planner
}

func planShape(shape *tree.Shape, order solver.Direction) *plannedShape {
	return &plannedShape{shape, sync.OnceValue(func() *solver.Planner { return solver.NewPlanner(shape, order) })}
}

// counts returns each number in the range such that some values make alpha-beta prune that many of the shape's leaves.
func (b *plannedShape) counts(within Range) []int {
	return slices.DeleteFunc(b.planner().Counts(), func(count int) bool { return !within.Has(count) })
}

// shapeClass is the depth, size limit and other features by which a catalogue lists and caches shapes.
type shapeClass struct {
	depth  int
	size   size
	chance bool
	moves  int // the least number of children of the root
}

// size is a limit on how large a tree is. A larger size is used only if no smaller one has a shape that will do.
type size uint8

const (
	comfortable size = iota // what an exam would ask
	drawable                // up to drawnLeaves
	largest                 // up to tree.SetLeaves
)

func (s size) leaves() int { return [...]int{drawnLeaves, drawnLeaves, tree.SetLeaves}[s] }

// shapesOf returns the spec's shapes of a class.
func (c *catalogue) shapesOf(s shapeClass) []*plannedShape {
	if shapes, ok := c.shapes[s]; ok {
		return shapes
	}
	var sketches []tree.Sketch
	if c.spec.Ragged {
		sketches = c.ragged(s)
	} else {
		for _, levels := range c.levels(s) {
			sketches = append(sketches, tree.Levels(c.spec.Top, levels...))
		}
	}
	var shapes []*plannedShape
	for _, sketch := range sketches {
		if s.chance {
			sketch = withChance(sketch, c.spec.Top, false)
		}
		if len(sketch.Children) >= s.moves {
			shapes = append(shapes, planShape(tree.Build(sketch, sketch.Type), c.spec.Rules.Order))
		}
	}
	c.shapes[s] = shapes
	return shapes
}

// levels lists the shapes of a class that are not ragged, each as its branching at every ply, such as {3, 2, 2}.
func (c *catalogue) levels(s shapeClass) [][]int {
	var all [][]int
	switch binary := slices.Repeat([]int{2}, s.depth); {
	case c.spec.Branching != nil:
		for b := max(2, c.spec.Branching.Low); b <= c.spec.Branching.High; b++ {
			all = append(all, slices.Repeat([]int{b}, s.depth))
		}
	case s.size != comfortable:
		// The root takes any branching, and all the plies below it share another.
		for root := 2; root <= 16; root++ {
			for b := 2; b <= 16; b++ {
				all = append(all, append([]int{root}, slices.Repeat([]int{b}, s.depth-1)...))
			}
		}
		all = slices.CompactFunc(all, slices.Equal)
	case s.moves > 0 && s.depth > 2:
		all = [][]int{slices.Replace(binary, 0, 1, s.moves)}
	case s.depth == 1:
		all = [][]int{{3}, {4}, {5}}
	case s.depth == 2:
		all = [][]int{{3, 3}, {4, 2}, {3, 4}, {4, 3}}
	case s.depth == 3:
		all = [][]int{{2, 2, 3}, {2, 3, 2}, {3, 2, 2}, {2, 3, 3}, {3, 2, 3}, {3, 3, 2}, {3, 3, 3}}
	default:
		all = append(all, binary)
		for level := range binary {
			all = append(all, slices.Replace(slices.Clone(binary), level, level+1, 3))
		}
	}
	return slices.DeleteFunc(all, func(levels []int) bool {
		leaves := 1
		for _, b := range levels {
			leaves = min(leaves*b, tree.SetLeaves+1)
		}
		return leaves > s.size.leaves()
	})
}

// ragged draws shapes whose leaves lie at different depths. It ignores the user's seed, so that whether a request can
// be met does not depend on the seed.
func (c *catalogue) ragged(s shapeClass) []tree.Sketch {
	const wanted, tries = 100, 1500
	branching, most := Range{2, 3}, s.size.leaves()
	if c.spec.Branching != nil {
		branching = *c.spec.Branching
	} else if s.depth == 2 || s.size != comfortable || s.moves > 0 {
		branching.High = 4 + 2*int(s.size)
	}
	if s.size == comfortable {
		most = min(most, max(24, 2*s.depth*branching.Low))
	}
	rng := rand.New(rand.NewPCG(uint64(s.depth), uint64(s.size)))
	var sketches []tree.Sketch
	seen := map[string]bool{}
	for try := 0; try < tries && len(sketches) < wanted; try++ {
		g := grower{rng: rng, branching: branching, fullness: 0.2 + 0.78*rng.Float64(), spareLeaves: most}
		sketch := g.grow(c.spec.Top, s.depth, true)
		if g.spareLeaves < 0 || !g.shallow || len(sketch.Children) < 2 {
			continue
		}
		if key := shapeKey(tree.Build(sketch, c.spec.Top)); !seen[key] {
			seen[key], sketches = true, append(sketches, sketch)
		}
	}
	return sketches
}

// shapeKey returns text that is equal for equal shapes.
func shapeKey(s *tree.Shape) string {
	return s.Top.String() + (&tree.Tree{Shape: s, Values: make([]tree.Value, len(s.Leaves))}).String()
}

// grower grows a random ragged shape.
type grower struct {
	rng         *rand.Rand
	branching   Range
	fullness    float64 // how likely a node is to have children
	spareLeaves int     // the leaves that may yet be added
	shallow     bool    // some leaf is above the bottom
}

// grow returns a subtree of at most the given plies, and of exactly that many if must is set.
func (g *grower) grow(player tree.Type, plies int, must bool) tree.Sketch {
	canGrow := plies > 0 && g.spareLeaves >= 0
	if !canGrow || !must && g.rng.Float64() > g.fullness {
		g.spareLeaves--
		g.shallow = g.shallow || plies > 0
		return tree.Sketch{Type: tree.Leaf}
	}
	children := make([]tree.Sketch, g.branching.Low+g.rng.IntN(g.branching.High-g.branching.Low+1))
	deepest := g.rng.IntN(len(children))
	for i := range children {
		children[i] = g.grow(player.Opponent(), plies-1, must && i == deepest)
	}
	return tree.Sketch{Type: player, Children: children}
}

// withChance returns the sketch with chance nodes on every second ply. The root is a chance node if chance is set, and
// otherwise player's. In both cases the next player below the root is player's opponent.
func withChance(sketch tree.Sketch, player tree.Type, chance bool) tree.Sketch {
	if sketch.Type == tree.Leaf {
		return sketch
	}
	retyped := tree.Sketch{Type: player}
	if chance {
		retyped.Type, player = tree.Chance, player.Opponent()
	}
	for _, child := range sketch.Children {
		retyped.Children = append(retyped.Children, withChance(child, player, !chance))
	}
	return retyped
}
