package generator

import (
	"errors"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// What a tree can fail on. Each completes "no tree was found that".
var (
	errCount        = errors.New("prunes that number of leaves")
	errNoPruning    = errors.New("prunes anything")
	errTiedMoves    = errors.New("has a unique best move, as a fair question must")
	errGuessable    = errors.New("has an answer that a guess would seldom hit")
	errNoDeepCutoff = errors.New("has an answer that depends on a deep cutoff, as a hard question must")
	errDeepCutoff   = errors.New("has an answer that is free of deep cutoffs, as a medium question must")
	errTiesMatter   = errors.New("has the same answer under ge and gt, as a fair question must")
	errTiesIdle     = errors.New("has an answer that depends on the cutoff test")
)

// fairTree checks what holds of a tree whatever its target is.
func (s *search) fairTree(p question.Problem) bool {
	if s.Material == question.FromRules {
		return true
	}
	pruning := s.kind.Traits().Pruning
	if !s.answerShowsPruning(p) && s.countable() && p.Tree.Symbols == nil && (s.pruned != nil || pruning) {
		pruned := solver.Work(p.Tree, p.Rules, solver.NoMistake).Pruned.Len()
		if s.pruned != nil && !s.turned && !s.pruned.Has(pruned) {
			return s.fail(atCount, errCount)
		}
		wanted := s.spec.Ties == AvoidTies || s.spec.Ties == AllowTies && s.spec.Pruned == nil && s.spec.Values == nil
		if pruned == 0 && pruning && wanted && (s.shape != nil || s.positions != nil) {
			return s.fail(atPruning, errNoPruning)
		}
	}
	// Distinct leaves give distinct values, unless they are averaged or negated.
	certain := s.distinct && !p.Tree.HasChance && !p.Rules.Negated()
	if s.spec.Ties == AvoidTies && !certain && !s.bearsTiedMoves() && !s.oneBestMove(p) {
		return s.fail(atBestMove, errTiedMoves)
	}
	return s.methodMatters(p)
}

// answerShowsPruning reports whether all that can be unfair is that nothing is pruned, and the answer would show that.
func (s *search) answerShowsPruning(p question.Problem) bool {
	return s.distinct && s.pruned == nil && s.spec.Ties == AvoidTies && s.free() && p.Rules.Classic() &&
		s.kind.Traits().SizeIsPruning
}

// prunes makes the check that fairTree leaves to the answer.
func (s *search) prunes(p question.Problem, key question.Answer) bool {
	return !s.answerShowsPruning(p) || key.Size() > 0 || s.fail(atPruning, errNoPruning)
}

func (s *search) oneBestMove(p question.Problem) bool {
	if p.Tree.HasChance || p.Rules.Negated() || p.Rules.Tuples() {
		tr, err := solver.Evaluate(p.Tree, p.Rules)
		// Best play must run into a chance node, or no expectation would show in the answer.
		return err == nil && len(tr.BestMoves) == 1 &&
			(!p.Tree.HasChance || p.Tree.Nodes[slices.Max(tr.BestPath())].Type == tree.Chance)
	}
	// An unknown stands in as the lowest value that a leaf may have.
	values := p.Tree
	if letters := values.Letters(); len(letters) > 0 {
		values = values.With(letters[0], tree.Int(s.spec.valuesFor(len(values.Leaves)).Low))
	}
	return len(solver.BestMoves(values, solver.Minimax(values))) == 1
}

// fairAnswer checks the answer's difficulty, and what it owes to luck and to the cutoff test.
func (s *search) fairAnswer(p question.Problem) bool {
	if s.spec.Ties == AvoidTies && guessable(s.kind, p) {
		return s.fail(atDifficulty, errGuessable)
	}
	deep := s.graded && s.kind.Traits().Pruning && p.Tree.Depth > 3 && p.HasDeepCutoffs()
	ties := s.checksTies(p)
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
	return !ties || len(right) == 0 || s.fairTies(right, s.kind.Solve(p, solver.EqualityRule))
}

func guessable(kind question.Kind, p question.Problem) bool {
	lucky, ok := kind.(question.Guessable)
	return ok && lucky.Guessable(p)
}

// fairPart checks a finished part. Options that are judged one by one can hide what the tree as a whole depends on.
func (s *search) fairPart(part *question.Part) bool {
	if _, judged := question.JudgeOf(s.kind, s.form); !judged {
		return s.prunes(part.Problem, part.Key[0])
	}
	hard := part.Difficulty == question.Hard && s.kind.Traits().Pruning && part.HasDeepCutoffs()
	if hard && question.Compare(part.Key, part.Solve(solver.NoDeepCutoffs)) == question.Same {
		return s.fail(atOptions, errNoDeepCutoff)
	}
	return !s.checksTies(part.Problem) || s.fairTies(part.Key, part.Solve(solver.EqualityRule))
}

// tieless reports whether no bound can ever equal a value. Under other rules one can, though no two leaves do.
func (s *search) tieless(p question.Problem) bool {
	return s.distinct && p.Rules == solver.Rules{Order: p.Rules.Order, Cutoff: p.Rules.Cutoff}
}

func (s *search) checksTies(p question.Problem) bool {
	if s.spec.Ties == RequireTies {
		return s.kind.Traits().Ties == question.TiesCanMatter
	}
	return s.spec.Ties == AvoidTies && !s.tieless(p) && p.Rules.Windows() && !s.bearsTies() &&
		s.kind.Traits().Ties != question.TiesAlwaysMatter
}

// fairTies compares the right answers under the two cutoff tests.
func (s *search) fairTies(right, other []question.Answer) bool {
	agreement := question.Compare(right, other)
	if s.spec.Ties == AvoidTies && agreement != question.Same {
		return s.fail(atTies, errTiesMatter)
	}
	return s.spec.Ties == AvoidTies || agreement == question.Disjoint || s.fail(atTies, errTiesIdle)
}
