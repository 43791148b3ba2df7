package generator

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"gametree/question"
	"gametree/tree"
)

// The work that a finder may do, in leaves visited. Work and not time is capped,
// so that the outcome is the same on every machine.
const (
	probeBudget    = 150_000_000 // for trying all the recipes of a mix
	recipeBudget   = 40_000_000  // for trying one recipe
	questionBudget = 300_000_000 // for a question of a recipe that is known to be possible
)

// recipe says how to make questions of one category: which parts, of which difficulty, on trees from which source.
type recipe struct {
	*subject
	spec       *Spec
	parts      []partSpec
	difficulty question.Difficulty
	source     treeSource        // nil for a teacher's own tree
	pruned     *Range            // how many leaves must be pruned: the spec's range or a narrower one; nil for any
	sample     question.Question // the question that showed the recipe to be possible
	blocked    error             // why the recipe can make no question, or nil
	givesAway  bool              // the trees' shape alone tells the answer
	// strict says that a tree makes an mcq only if rearranging its leaves gives four different answers for options.
	strict bool
	// anyDifficulty lets a random tree have whatever difficulty it turns out to have.
	anyDifficulty bool
}

// treeSource is where a recipe's trees come from: a shapeSource or a listSource.
type treeSource interface {
	// find offers trees to the finder until one makes a question, which is left in the finder's workspace. If none
	// does within the budget, it returns the reason.
	find(f *finder, budget int) error
	// narrowed returns subsets of the source to match papers from, starting with the trees most like q's.
	narrowed(q *question.Question) []treeSource
}

func (r *recipe) possible() bool { return r.blocked == nil }

// invents reports whether the generator chooses the leaves' values. It may then rearrange them, and it rejects a tree
// on which the spec's search, window or direction makes no difference to the result.
func (r *recipe) invents() bool {
	_, random := r.source.(shapeSource)
	return random
}

// draw tries trees from the recipe's source until one makes a question, or the budget, in leaves visited, is spent.
func (r *recipe) draw(rng *rand.Rand, budget int) (question.Question, error) {
	var workspace workspace
	err := r.drawIn(&workspace, rng, budget)
	return workspace.found, err
}

// drawIn is draw in a workspace that the caller reuses. It leaves the question in w.found.
func (r *recipe) drawIn(w *workspace, rng *rand.Rand, budget int) error {
	f := r.newFinder(w, rng)
	if slices.ContainsFunc(r.parts, func(part partSpec) bool { return part.form == question.MCQ }) {
		ranks := rng.IntN(question.OptionCount * question.OptionCount)
		f.place, f.position = ranks%question.OptionCount, ranks/question.OptionCount
	}
	return r.source.find(f, budget)
}

// hasSiblings reports whether the recipe's options are the answers to siblings: copies of a tree with leaves reordered.
func (r *recipe) hasSiblings() bool {
	part := r.parts[0]
	_, judged := question.JudgeOf(part.kind, part.form)
	plainMCQ := part.form == question.MCQ && !judged && !part.kind.Traits().Crossed()
	return plainMCQ && len(r.parts) == 1 && r.invents()
}

// canBeStrict reports whether the recipe, which must have siblings, gets four different answers from the siblings of at
// least two in six fair trees.
func (r recipe) canBeStrict() bool {
	const tries, enough = 6, 2
	shapes, _ := r.source.(shapeSource)
	f := r.newFinder(&workspace{}, rand.New(rand.NewPCG(2, 2)))
	r.strict, f.discarded = true, mostDiscarded
	made, posed := 0, 0
	for try := 0; try < 20*tries && posed < tries && made < enough; try++ {
		f.nearest, f.shape = SpecError{}, shapes[f.rng.IntN(len(shapes))]
		if f.ask(f.fill(f.workspace.blank(f.shape.Shape))) && f.complete() {
			made++
			posed++
		} else if f.nearest.stage == atOptions {
			posed++
		}
	}
	return made == enough
}

// catalogue lists the shapes and game positions that a spec allows, and caches them for its recipes.
type catalogue struct {
	spec      *Spec
	most      size // the limit on a tree's size
	shapes    map[shapeClass][]*plannedShape
	positions func() ([]*tree.Tree, error)
}

func newCatalogue(s *Spec, most size) *catalogue {
	positions := sync.OnceValues(func() ([]*tree.Tree, error) { return s.positions(most) })
	return &catalogue{s, most, map[shapeClass][]*plannedShape{}, positions}
}

// source returns the source of trees that suits a recipe.
func (c *catalogue) source(r *recipe) (treeSource, error) {
	switch {
	case r.Material == question.NoTree && r.difficulty != question.Easy:
		return nil, refuseAt(atDepth, fmt.Errorf("%s questions are all easy", r.Name), SetDifficulty)
	case r.Material == question.NoTree:
		return listSource{{{Rules: c.spec.Rules}}}, nil
	case c.spec.Game != nil || r.Material == question.FromRules:
		return c.gameSource(r)
	}
	depths, err := c.spec.depths(r.subject, r.difficulty)
	if err != nil {
		return nil, err
	} else if r.Material == question.Outline {
		return c.spec.outlines(depths)
	}
	return c.shapeSource(r, depths)
}

// depths returns the numbers of plies that a question on a subject and of a difficulty may have.
func (s *Spec) depths(about *subject, difficulty question.Difficulty) ([]int, error) {
	allowed, needs := *cmp.Or(s.Depth, &Range{1, 6}), [...]Range{{2, 2}, {3, 3}, {4, 4}}[difficulty]
	mayBeDeeper := s.Depth != nil || s.Pruned != nil || about.Material == question.Outline
	// A deep question on pruning is medium if its answer needs no deep cutoff.
	hasDeepCutoffs := s.Rules.Windows() && !about.bounded
	ratedByCutoffs := about.Pruning && len(about.kinds) == 1 && hasDeepCutoffs
	switch {
	case difficulty == question.Easy && allowed.High == 1:
		needs = Range{1, 1}
	case difficulty == question.Hard && mayBeDeeper, difficulty == question.Medium && allowed.Low > 3 && ratedByCutoffs:
		needs = Range{4, maxDepth}
	}
	var depths []int
	for depth := max(needs.Low, allowed.Low); depth <= min(needs.High, allowed.High); depth++ {
		depths = append(depths, depth)
	}
	if len(depths) == 0 {
		plies := [...]string{"2 plies", "3 plies", "4 plies or more"}[difficulty]
		cause := fmt.Errorf("depth %s contradicts the difficulty %s: such a %s question has %s",
			allowed, difficulty, about.Name, plies)
		return nil, refuseAt(atDepth, cause, SetDepth, SetDifficulty)
	}
	return depths, nil
}

// cost estimates the work of judging one tree, in leaves visited.
func (r *recipe) cost(s *tree.Shape) (work int) {
	for _, kind := range r.kinds {
		if slow, ok := kind.(question.Laborious); ok {
			work += slow.Work(s)
		} else {
			work += 4 * (len(s.Leaves) + 8)
		}
	}
	switch {
	case r.bounded: // the search works in fractions
		return work + 400*(len(s.Leaves)+8)
	case !r.spec.Rules.Classic(): // only plain alpha-beta has a fast solver
		return work + 60*(len(s.Leaves)+8)
	}
	return work
}
