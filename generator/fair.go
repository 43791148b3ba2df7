package generator

import (
	"errors"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// The reasons for rejecting a tree. Each completes "no tree was found that".
var (
	errCount          = errors.New("prunes that number of leaves")
	errNoPruning      = errors.New("prunes anything")
	errTiedMoves      = errors.New("has a unique best move, as a fair question must")
	errOutsideWindow  = errors.New("has its value inside the window")
	errIdleWindow     = errors.New("is pruned otherwise than from the full window")
	errGuessable      = errors.New("has an answer that a guess would seldom hit")
	errNoDeepCutoff   = errors.New("has an answer that depends on a deep cutoff, as a hard question must")
	errDeepCutoff     = errors.New("has an answer that is free of deep cutoffs, as a medium question must")
	errTiesMatter     = errors.New("has the same answer under ge and gt, as a fair question must")
	errTiesIrrelevant = errors.New("has an answer that depends on the cutoff test")
)

// fairTree reports whether the tree passes the checks that do not depend on the question's target: those on the number
// of pruned leaves, on a unique best move, and of rulesMatter.
func (f *finder) fairTree(p question.Problem) bool {
	if !f.hasValues() || f.Material == question.FromRules || f.kind.Traits().Material == question.Unknowns {
		return true
	}
	f.trial.Problem, f.trial.searched = p, false
	if !f.answerShowsPruning(p) && !f.fairPruning(&f.trial) {
		return false
	}
	// Distinct leaves give the root's moves distinct values, unless they are averaged or negated.
	movesDiffer := f.distinct && !p.Tree.HasChance && !p.Rules.Negated()
	mayBeUnfair := f.spec.Ties == AvoidTies && !movesDiffer && !f.toleratesTiedMoves()
	if mayBeUnfair && !f.oneBestMove(p) {
		return f.fail(atBestMove, errTiedMoves)
	}
	return f.rulesMatter(&f.trial)
}

// fairPruning reports whether the search prunes the wanted number of leaves, and any at all if the kind is on pruning.
func (f *finder) fairPruning(p *trial) bool {
	aboutPruning := f.kind.Traits().Pruning
	hasOneCount := f.countable() && p.Tree.Symbols == nil
	if !hasOneCount || f.pruned == nil && !aboutPruning {
		return true
	}
	pruned := p.outcome().Pruned.Len()
	if f.pruned != nil && !f.reversed && !f.pruned.Has(pruned) {
		return f.fail(atCount, errCount)
	}
	if pruned > 0 || !aboutPruning || f.source == nil {
		return true
	}
	// A user who allows ties and also sets the values or the count may have left no tree that prunes.
	unconstrained := f.spec.Pruned == nil && f.spec.Values == nil
	if f.spec.Ties == AvoidTies || f.spec.Ties == AllowTies && unconstrained {
		return f.fail(atPruning, errNoPruning)
	}
	return true
}

// answerShowsPruning reports whether fairPruning would only check that something is pruned, and the key will show that
// anyway by not being 0 or empty. The check is then left to finder.prunes, which saves one search of the tree.
func (f *finder) answerShowsPruning(p question.Problem) bool {
	needsOnlyPruning := f.distinct && f.pruned == nil && f.spec.Ties == AvoidTies
	keyTells := f.kind.Traits().SizeIsPruning && p.Rules.Classic()
	return needsOnlyPruning && keyTells && f.mayReplaceTree()
}

// prunes reports false if the key shows that nothing is pruned, where answerShowsPruning made fairTree skip that check.
func (f *finder) prunes(p question.Problem, key question.Answer) bool {
	return !f.answerShowsPruning(p) || !question.IsZero(key) || f.fail(atPruning, errNoPruning)
}

func (f *finder) oneBestMove(p question.Problem) bool {
	if p.Tree.HasChance || p.Rules.Negated() || p.Rules.Tuples() {
		return p.Tree.Symbols == nil && p.Rules.Suits(p.Tree) == nil && solver.OneBestMove(p.Tree, p.Rules)
	}
	// An unknown stands in as the lowest value that a leaf may have.
	values := p.Tree
	if letters := values.Letters(); len(letters) > 0 {
		values = values.With(letters[0], tree.Int(f.spec.valuesFor(len(values.Leaves)).Low))
	}
	return solver.OneBestMove(values, p.Rules)
}

// fairAnswer checks that the answer is not easily guessed, that it needs a deep cutoff exactly if the question is
// hard, and that it depends on the cutoff test as the policy on ties says.
func (f *finder) fairAnswer(p question.Problem) bool {
	if f.spec.Ties == AvoidTies && guessable(f.kind, p) {
		return f.fail(atDifficulty, errGuessable)
	}
	ratedByCutoffs := f.fixedDifficulty && f.kind.Traits().Pruning
	deep := ratedByCutoffs && p.Tree.Depth > 3 && p.HasDeepCutoffs()
	ties := f.checksTies(p)
	if !deep && !ties {
		return true
	}
	right := f.kind.Solve(p, solver.NoMistake)
	if deep {
		agreement := question.Compare(right, f.kind.Solve(p, solver.NoDeepCutoffs))
		if f.difficulty == question.Hard && agreement != question.Disjoint {
			return f.fail(atDifficulty, errNoDeepCutoff)
		} else if f.difficulty != question.Hard && agreement != question.Same {
			return f.fail(atDifficulty, errDeepCutoff)
		}
	}
	if !ties || len(right) == 0 {
		return true
	}
	other := f.kind.Solve(p, solver.EqualityRule)
	if len(other) == 0 && f.spec.Ties == RequireTies { // as where every order of moves is then as good
		return f.fail(atTies, errTiesIrrelevant)
	}
	return f.fairTies(right, other)
}

func guessable(kind question.Kind, p question.Problem) bool {
	lucky, ok := kind.(question.Guessable)
	return ok && lucky.Guessable(p)
}

// fairPart reports whether a finished part is fair. If each option is judged true or false by itself, the checks on
// deep cutoffs and ties are repeated on the key, since the options may omit the leaves or claims that passed them.
func (f *finder) fairPart(part *question.Part) bool {
	if _, judged := question.JudgeOf(f.kind, f.form); !judged {
		return f.prunes(part.Problem, part.Key[0])
	}
	hard := part.Difficulty == question.Hard && f.kind.Traits().Pruning && part.HasDeepCutoffs()
	if hard && question.Compare(part.Key, part.Solve(solver.NoDeepCutoffs)) == question.Same {
		return f.fail(atOptions, errNoDeepCutoff)
	}
	return !f.checksTies(part.Problem) || f.fairTies(part.Key, part.Solve(solver.EqualityRule))
}

// cannotTie reports whether α or β can never equal a value: the leaves are distinct, and the search is plain
// alpha-beta.
func (f *finder) cannotTie(p question.Problem) bool {
	return f.distinct &&
		p.Rules == solver.Rules{Order: p.Rules.Order, Cutoff: p.Rules.Cutoff, WindowsAt: p.Rules.WindowsAt}
}

// checksTies reports whether the answers under the two cutoff tests must be compared.
func (f *finder) checksTies(p question.Problem) bool {
	if f.spec.Ties == RequireTies {
		return f.kind.Traits().Ties() == question.TiesCanMatter
	}
	if f.spec.Ties == AllowTies || f.cannotTie(p) || f.toleratesTies() {
		return false
	}
	return p.Rules.Windows() && f.kind.Traits().Ties() != question.TiesAlwaysMatter
}

// fairTies reports whether the answers under the two cutoff tests agree or differ as the policy on ties wants.
func (f *finder) fairTies(right, other []question.Answer) bool {
	agreement := question.Compare(right, other)
	if f.spec.Ties == AvoidTies && agreement != question.Same {
		return f.fail(atTies, errTiesMatter)
	}
	return f.spec.Ties == AvoidTies || agreement == question.Disjoint || f.fail(atTies, errTiesIrrelevant)
}

// toleratesTiedMoves reports whether the current part may have several best moves although ties are avoided. On a
// game, a unique best move means that the first player never loses, and leaves few trees that prune.
func (f *finder) toleratesTiedMoves() bool {
	traits := f.kind.Traits()
	asksRootValue := f.spec.Game != nil && traits.Answer.Control == question.RootBox
	return asksRootValue || traits.Pruning && f.toleratesTies()
}

// toleratesTies reports whether the answer may depend on the cutoff test. On a game it may, unless the user set a
// policy on ties: most of a game's cutoffs are on equality, and the few trees that have none all prune alike.
func (f *finder) toleratesTies() bool { return f.spec.Game != nil && !f.spec.Given(SetTies) }
