package generator

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/question/kinds"
	"gametree/tree"
)

// finder is the state of one attempt to make a question of a recipe. The recipe's source offers it trees.
type finder struct {
	*recipe
	partSpec  // the part that is being made
	rng       *rand.Rand
	workspace *workspace

	shape           *plannedShape // of the current tree, if that is from a shapeSource
	trial           trial         // the current tree's problem, with the cached outcome of its search
	distinct        bool          // the current tree has no equal leaves
	fixedDifficulty bool          // the current part must have the recipe's difficulty
	spent           int           // leaves visited to make options, and not yet subtracted from the budget
	place           int           // the rank by size, from 0, that an mcq's key is to have among its options
	position        int           // the key's rank from the left of the tree, if the options are values of leaves
	discarded       int           // how many fair trees were dropped in the hope of better options
	nearest         SpecError     // why the tree that got furthest failed
}

// workspace is the memory that a finder reuses from tree to tree. The question that it finds points into the
// workspace, and so is valid only until the workspace is used again.
type workspace struct {
	finder   finder
	tree     *tree.Tree
	parts    []question.Part
	found    question.Question
	siblings [question.OptionCount]tree.Tree
}

// blank returns the workspace's tree, reset to the given shape. The caller must set every leaf's value.
func (w *workspace) blank(shape *tree.Shape) *tree.Tree {
	if w.tree == nil {
		w.tree = &tree.Tree{} // allocated apart, so that a question does not keep the whole workspace alive
	}
	*w.tree = tree.Tree{Shape: shape, Values: slices.Grow(w.tree.Values[:0], len(shape.Leaves))[:len(shape.Leaves)]}
	return w.tree
}

func (r *recipe) newFinder(workspace *workspace, rng *rand.Rand) *finder {
	workspace.finder = finder{recipe: r, partSpec: r.parts[0], rng: rng, workspace: workspace}
	return &workspace.finder
}

var errNoOptions = errors.New("allows four distinct options")

// ask makes the recipe's question on a problem and leaves it in the workspace. It reports false if the tree is unfit.
func (f *finder) ask(p question.Problem) bool {
	if f.Material == question.FromRules && p.Tree.HasPositions() { // the student is to build the tree
		needsOneBestMove := f.spec.Ties == AvoidTies && slices.Contains(f.kinds, kinds.GameMove)
		if needsOneBestMove && !f.oneBestMove(question.Problem{Tree: p.Tree}) {
			return f.fail(atBestMove, errTiedMoves)
		}
		p.Tree = p.Tree.Opening()
	}
	if len(f.parts) > 1 {
		return f.askInParts(p)
	}
	if f.workspace.parts == nil {
		f.workspace.parts = make([]question.Part, 1) // allocated apart from the workspace, as its tree is
	}
	f.fixedDifficulty = f.invents() && !f.anyDifficulty
	p, ok := f.pose(p)
	if ok = ok && f.finish(p, &f.workspace.parts[0]); ok {
		f.workspace.found = question.Join(f.workspace.parts...)
	}
	return ok
}

// fail records why a tree was rejected, unless an earlier tree got further. It always returns false.
func (f *finder) fail(at stage, cause error) bool {
	if at >= f.nearest.stage {
		f.nearest.stage, f.nearest.Cause = at, cause
	}
	return false
}

// explain returns the error that no question can be made, with the check that the most promising tree failed. origin
// describes the trees, as in "with depth 3", and settings are what the user could change to get other trees.
func (f *finder) explain(origin string, settings ...Setting) error {
	if f.nearest.stage == atBestMove || f.nearest.stage == atTies {
		settings = append(settings, SetTies)
	}
	lead := "no tree was found that"
	if f.nearest.stage == atPose {
		lead = "in each tree tried,"
	}
	cause := fmt.Errorf("no %s %s question can be made %s: %s %w", f.difficulty, f.Name, origin, lead, f.nearest.Cause)
	return refuseAt(f.nearest.stage, cause, settings...)
}

// pose picks the leaf, node or other target that the current part asks about, and reports whether the problem is fair.
func (f *finder) pose(p question.Problem) (question.Problem, bool) {
	if !f.fairTree(p) {
		return p, false
	}
	p, err := question.Pose(f.kind, p, f.rng)
	if err == nil && f.Material == question.Outline {
		p, err = question.OutlineOf(p.Tree.Top, p.Rules, p.Target.Branching, p.Target.Depth)
	}
	if err != nil {
		return p, f.fail(atPose, err)
	}
	return p, !f.hasValues() || f.fairAnswer(p)
}

// finish gives a posed problem its options and fills in the part. It reports whether the part is fair.
func (f *finder) finish(p question.Problem, part *question.Part) bool {
	var options []question.Answer
	if f.form.HasOptions() {
		var ok bool
		if options, ok = f.options(p); !ok {
			return false
		}
	}
	difficulty := f.difficulty
	if !f.fixedDifficulty {
		difficulty = question.Rate(f.kind, p)
	}
	part.Set(f.kind, f.form, difficulty, &p, options)
	if !part.Answerable() {
		return f.fail(atOptions, errNoOptions)
	}
	return f.fairPart(part)
}
