package question

import (
	"slices"

	"gametree/solver"
)

// Traits are the facts about a kind that other packages go by. Package kinds says which traits keep a question fair.
type Traits struct {
	Name   string // as flags and records spell it
	Title  string // as a menu shows it
	Forms  []Form
	Answer *AnswerType
	// Words are what students write around the answer, in lower case and separated by |. The reader skips them.
	Words string
	// Topic is what the answer tells of the tree. One part of a question must not tell what another asks.
	Topic    Topic
	Material Material // the sort of tree that the kind asks about
	// Chance says that the kind also takes a tree with chance nodes. Unless the kind is only about values, the
	// leaves must then have bounds, without which such a tree is not pruned.
	Chance bool
	Needs  Needs
	Target TargetType // what the kind's Pose method picks
	// Pruning says that the answer depends on what is pruned, so a fair tree must prune something.
	Pruning bool
	// SizeIsPruning says that the answer is 0, or the empty set, exactly when nothing is pruned. See IsZero.
	SizeIsPruning bool
	// Mistakes are those that can change the answer under alpha-beta, likeliest first. See MistakesIn.
	Mistakes []solver.Mistake
}

// Ties says whether the answer can depend on the cutoff test, which matters only where a value equals a bound.
func (traits *Traits) Ties() TieRole {
	switch {
	case !slices.Contains(traits.Mistakes, solver.EqualityRule):
		return TiesNeverMatter
	case traits.Material == OneUnknown: // the unknown can always equal the bound
		return TiesAlwaysMatter
	}
	return TiesCanMatter
}

// MinMoves returns the fewest moves that the root of a default tree may have, or 0 for no limit. A choice between two
// moves is too easy to guess.
func (traits *Traits) MinMoves() int {
	if traits.Answer == MoveType || traits.Answer == MoveOrderType {
		return 3
	}
	return 0
}

// OnRequest reports whether the kind is generated in a form only if the spec names that form. That holds for an mcq on
// moves, which needs a root with four moves.
func (traits *Traits) OnRequest(form Form) bool { return form == MCQ && traits.Answer == MoveType }

// Crossed reports whether an mcq's four options are every combination of two features of the answer, right and wrong.
func (traits *Traits) Crossed() bool { return traits.Answer == RangeType }

// Topic is a bit set of what an answer or an option reveals: values, pruning or windows. It keeps one part of a
// question from giving another away.
type Topic uint8

// The topics.
const (
	AboutValues Topic = 1 << iota
	AboutPruning
	AboutWindows
)

// TieRole says whether an answer can depend on the cutoff test.
type TieRole uint8

// The roles.
const (
	TiesNeverMatter TieRole = iota
	TiesCanMatter
	TiesAlwaysMatter
)
