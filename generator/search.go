package generator

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// search is the hunt for one question of a recipe.
type search struct {
	*recipe
	rng      *rand.Rand
	shape    *blueprint
	distinct bool // the tree in hand has no equal leaves
	nearest  obstacle
}

// What a tree can fail on, by stage. The options and Pose give their own causes.
var shortfalls = map[stage]error{
	atCount:    errors.New("prunes that number of leaves"),
	atPruning:  errors.New("prunes anything"),
	atBestMove: errors.New("has a unique best move, as --ties avoid requires"),
}

var (
	errNoDeepCutoff = errors.New("has an answer that depends on a deep cutoff, as a hard question must")
	errDeepCutoff   = errors.New("has an answer that is free of deep cutoffs, as a medium question must")
	errTiesMatter   = errors.New("has the same answer under ge and gt, as --ties avoid requires")
	errTiesIdle     = errors.New("has an answer that depends on the cutoff test, as --ties require asks")
	errNoOptions    = errors.New("allows four distinct options")
)

// make returns a question of a recipe that is known to be possible.
func (r *recipe) make(rng *rand.Rand) (question.Question, error) {
	q, blocked := r.draw(rng, questionBudget)
	if blocked != nil {
		return q, blocked.cause
	}
	return q, nil
}

// draw searches until it has a question or the budget is spent. It draws fresh
// trees at first. If those keep failing it builds them to the wanted count, and
// mends them a leaf at a time.
func (r *recipe) draw(rng *rand.Rand, budget int) (question.Question, *obstacle) {
	const luckyTries, patientTries, mendingSteps = 6, 60, 12
	s := search{recipe: r, rng: rng}
	if len(r.outlines) > 0 {
		q, _ := s.finish(r.outlines[rng.IntN(len(r.outlines))])
		return q, nil
	}
	var t *tree.Tree
	for try := 0; budget > 0; try++ {
		// A shape keeps its turn for a while, so that awkward shapes are not crowded out.
		if try%patientTries == 0 || try > patientTries {
			s.shape = r.shapes[rng.IntN(len(r.shapes))]
			t = &tree.Tree{Shape: s.shape.Shape, Values: make([]tree.Value, len(s.shape.Leaves))}
		}
		s.fill(t)
		if r.pruned != nil && try >= luckyTries {
			budget -= s.construct(t)
		}
		steps := 1
		if try >= patientTries && countable(r.kind) && !s.distinct {
			steps = mendingSteps * len(t.Leaves)
		}
		for ; steps > 0 && budget > 0; steps-- {
			budget -= r.cost(t.Shape)
			if p, ok := s.pose(t); ok {
				if q, ok := s.finish(p); ok {
					return q, nil
				}
			}
			if steps > 1 {
				s.mend(t)
			}
		}
	}
	return question.Question{}, s.explain()
}

func (s *search) fail(at stage, cause error) bool {
	if at >= s.nearest.stage {
		s.nearest = obstacle{at, cause}
	}
	return false
}

func (s *search) explain() *obstacle {
	where := s.spec.shapeFlags()
	if s.spec.Values != nil {
		where += " and --values " + s.spec.Values.String()
	}
	if s.pruned != nil {
		where += " and --pruned " + s.pruned.String()
	}
	what := fmt.Sprintf("no %s %s question can be made with %s", s.difficulty, s.kind.Traits().Name, where)
	cause := s.nearest.cause
	if cause == nil {
		cause = shortfalls[s.nearest.stage]
	}
	if s.nearest.stage == atPose {
		return &obstacle{atPose, fmt.Errorf("%s: in each tree tried, %w", what, cause)}
	}
	return &obstacle{s.nearest.stage, fmt.Errorf("%s: no tree was found that %w", what, cause)}
}

// pose returns the problem on a tree, if the tree meets the recipe.
func (s *search) pose(t *tree.Tree) (question.Problem, bool) {
	p := question.Problem{Tree: t, Rules: s.spec.Rules}
	if !s.fairTree(p) {
		return p, false
	}
	p, err := question.Pose(s.kind, p, s.rng)
	if err != nil {
		return p, s.fail(atPose, err)
	}
	return p, s.fairAnswer(p)
}

// fairTree checks what holds of a tree whatever is asked about it.
func (s *search) fairTree(p question.Problem) bool {
	traits := s.kind.Traits()
	if countable(s.kind) && (s.pruned != nil || traits.Pruning) {
		pruned := solver.Work(p.Tree, p.Rules, solver.NoMistake).Pruned.Len()
		if s.pruned != nil && !s.pruned.Has(pruned) {
			return s.fail(atCount, nil)
		}
		wanted := s.spec.Ties == AvoidTies || s.spec.Ties == AllowTies && s.spec.Pruned == nil && s.spec.Values == nil
		if pruned == 0 && traits.Pruning && wanted {
			return s.fail(atPruning, nil)
		}
	}
	switch {
	case s.spec.Ties != AvoidTies, s.distinct && !p.Tree.HasChance:
		return true
	case p.Tree.HasChance:
		tr, err := solver.Evaluate(p.Tree, p.Rules)
		// Best play must run into a chance node, or no expectation would show in the answer.
		return err == nil && len(tr.BestMoves) == 1 && p.Tree.Nodes[slices.Max(tr.BestPath())].Type == tree.Chance || s.fail(atBestMove, nil)
	}
	// An unknown stands in as the lowest value that a leaf may have.
	values := p.Tree
	if letters := values.Letters(); len(letters) > 0 {
		values = values.With(letters[0], tree.Int(s.spec.valuesFor(len(values.Leaves)).Low))
	}
	return len(solver.BestMoves(values, solver.Minimax(values))) == 1 || s.fail(atBestMove, nil)
}

// fairAnswer checks the answer's difficulty, and what it owes to the cutoff test.
func (s *search) fairAnswer(p question.Problem) bool {
	traits := s.kind.Traits()
	deep := traits.Pruning && p.Tree.Depth > 3
	ties := s.checksTies() && traits.Answer != question.ClaimType
	if !deep && !ties {
		return true
	}
	right := s.kind.Solve(p, solver.NoMistake)
	if deep {
		agreement := question.Compare(right, s.kind.Solve(p, solver.NoDeepCutoffs))
		if s.difficulty == question.Hard && agreement != question.Disjoint {
			return s.fail(atDifficulty, errNoDeepCutoff)
		} else if s.difficulty != question.Hard && agreement != question.Same {
			return s.fail(atDifficulty, errDeepCutoff)
		}
	}
	return !ties || s.fairTies(right, s.kind.Solve(p, solver.EqualityRule))
}

func (s *search) checksTies() bool {
	if s.spec.Ties == RequireTies {
		return s.kind.Traits().Ties == question.TiesCanMatter
	}
	return s.spec.Ties == AvoidTies && !s.distinct && s.kind.Traits().Ties != question.TiesAlwaysMatter
}

// fairTies compares the right answers under the two cutoff tests.
func (s *search) fairTies(right, other []question.Answer) bool {
	agreement := question.Compare(right, other)
	if s.spec.Ties == AvoidTies && agreement != question.Same {
		return s.fail(atTies, errTiesMatter)
	}
	return s.spec.Ties == AvoidTies || agreement == question.Disjoint || s.fail(atTies, errTiesIdle)
}

// finish gives a problem its options, and makes the question.
func (s *search) finish(p question.Problem) (question.Question, bool) {
	var options []question.Answer
	if s.form.HasOptions() {
		var err error
		if p, options, err = s.options(p); err != nil {
			return question.Question{}, s.fail(atOptions, errNoOptions)
		}
	}
	q := question.New(s.kind, s.form, s.difficulty, p, options)
	if !q.Answerable() {
		return q, s.fail(atOptions, errNoOptions)
	}
	// The options of an msq, and claims, can hide what the tree as a whole depends on.
	if traits := s.kind.Traits(); s.form == question.MSQ || traits.Answer == question.ClaimType {
		if s.difficulty == question.Hard && traits.Pruning && question.Compare(q.Key, q.Solve(solver.NoDeepCutoffs)) == question.Same {
			return q, s.fail(atOptions, errNoDeepCutoff)
		}
		return q, !s.checksTies() || s.fairTies(q.Key, q.Solve(solver.EqualityRule))
	}
	return q, true
}
