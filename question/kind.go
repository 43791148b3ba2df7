// Package question holds the kinds of question, their answers, and the records
// in which exams and banks are stored. Each kind is one kind_*.go file.
package question

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// Kind is one thing that can be asked about a tree. Kinds compare with ==.
type Kind interface {
	Traits() *Traits
	// Prompt words the question, without saying how to write the answer.
	Prompt(p Problem, form Form) string
	// Solve returns every answer that is right, or that a student with the
	// mistake would take for right. It returns none if there is no such answer.
	Solve(p Problem, m solver.Mistake) []Answer
	// Explain works the problem for the key.
	Explain(p Problem) Solution
}

// Poser is a Kind that picks a target, or that suits only some trees.
type Poser interface {
	// Pose returns the target to ask about, or says why the tree does not suit.
	Pose(p Problem, rng *rand.Rand) (Target, error)
}

// Chooser is a Kind that makes its own options for some forms. For the rest,
// the options of an mcq are answers to similar trees.
type Chooser interface {
	// Options returns four options, or none for a form that it leaves to the generator.
	Options(p Problem, form Form, rng *rand.Rand) ([]Answer, error)
}

// ShapeJudge is a Kind whose answer some shapes give away.
type ShapeJudge interface {
	// Foregone reports whether a fair question on this shape has one possible answer.
	Foregone(s *tree.Shape, order solver.Order) bool
}

// Traits are the facts about a kind that other packages go by.
type Traits struct {
	Name     string
	Rank     int // the kind's place in lists
	Default  bool
	Forms    []Form
	Answer   AnswerType
	Material Material
	Target   TargetType
	Pruning  bool             // it is a question about pruning
	Ties     TieRole          // what equal leaves can do to the answer
	Mistakes []solver.Mistake // those that can change the answer, likeliest first
	MinMoves int              // the moves that a default tree has at least
}

// Material is the sort of tree that a kind asks about.
type Material uint8

// The sorts of tree.
const (
	Searched   Material = iota // no chance node, and no unknown that the search reaches
	AllKnown                   // no chance node and no unknown
	OneUnknown                 // one leaf is a letter
	WithChance                 // chance nodes, and no unknown
	Outline                    // the first branch of a uniform tree; see OutlineOf
)

// TieRole says whether an answer can depend on the cutoff test.
type TieRole uint8

// The roles.
const (
	TiesNeverMatter TieRole = iota
	TiesCanMatter
	TiesAlwaysMatter
)

// Problem is what a question is about.
type Problem struct {
	Tree   *tree.Tree
	Rules  solver.Rules
	Target Target
}

// Solution is a worked problem.
type Solution struct {
	Trace   *solver.Trace // what the solved figure shows; nil to show the tree as it was asked
	Caption string        // what the figure assumes, if anything
	Reasons []string      // from the steps to the answer
}

// Steps returns the worked steps of the solution's trace.
func (s Solution) Steps() []solver.Line {
	if s.Trace == nil {
		return nil
	}
	return s.Trace.Working()
}

var kinds []Kind

func register(kind Kind) Kind {
	kinds = append(kinds, kind)
	return kind
}

func init() {
	slices.SortFunc(kinds, func(a, b Kind) int { return cmp.Compare(a.Traits().Rank, b.Traits().Rank) })
}

// Kinds returns every kind.
func Kinds() []Kind { return slices.Clone(kinds) }

// DefaultKinds returns the kinds of the default mix.
func DefaultKinds() []Kind {
	return slices.DeleteFunc(Kinds(), func(kind Kind) bool { return !kind.Traits().Default })
}

// KindNames returns the names of the kinds.
func KindNames(list []Kind) []string {
	names := make([]string, len(list))
	for i, kind := range list {
		names[i] = kind.Traits().Name
	}
	return names
}

// ParseKind reads a kind's name in any letter case.
func ParseKind(name string) (Kind, error) {
	for _, kind := range kinds {
		if strings.EqualFold(name, kind.Traits().Name) {
			return kind, nil
		}
	}
	return nil, fmt.Errorf("%q is not a kind: use %s", name, strings.Join(KindNames(kinds), ", "))
}

// Pose returns the problem with a target for the kind, or says why the tree does not suit it.
func Pose(kind Kind, p Problem, rng *rand.Rand) (Problem, error) {
	err := kind.Traits().Material.Check(p)
	if poser, ok := kind.(Poser); ok && err == nil {
		p.Target, err = poser.Pose(p, rng)
	}
	return p, err
}

// Check says why a tree is not of this sort.
func (m Material) Check(p Problem) error {
	t := p.Tree
	switch {
	case len(t.Leaves) > tree.SetLeaves:
		return fmt.Errorf("it has %d leaves, and a question can have %d", len(t.Leaves), tree.SetLeaves)
	case t.HasChance && m != WithChance:
		return errors.New("it has a chance node")
	case !t.HasChance && m == WithChance:
		return errors.New("it has no chance node")
	case m == OneUnknown && len(t.Letters()) != 1:
		return errors.New("it needs exactly one leaf that is a letter")
	case t.Symbols != nil && (m == AllKnown || m == WithChance):
		return errors.New("it has a leaf without a value")
	case t.Symbols != nil && m == Searched, m == WithChance:
		_, err := solver.Solve(t, p.Rules)
		return err
	}
	return nil
}

// searched returns the solution of a problem whose material check has passed.
func searched(p Problem) Solution {
	tr, _ := solver.Solve(p.Tree, p.Rules)
	return Solution{Trace: tr}
}

func (s Solution) because(reasons ...string) Solution {
	s.Reasons = reasons
	return s
}

// searchMistakes are the mistakes that change which leaves a search reads.
var searchMistakes = []solver.Mistake{
	solver.EqualityRule, solver.TriggerCounted, solver.NoDeepCutoffs, solver.NoPruning, solver.OnlyMinCuts,
	solver.OnlyMaxCuts, solver.PlayersSwapped, solver.WrongDirection, solver.WrongBound,
}

// rightInMSQ draws how many of an msq's options are right, so that each of the 15 answers is as likely.
func rightInMSQ(rng *rand.Rand) int { return bits.OnesCount(1 + rng.UintN(1<<OptionCount-1)) }

// fromOutcome solves a kind whose one answer is read off a search.
func fromOutcome(p Problem, m solver.Mistake, read func(solver.Outcome) Answer) []Answer {
	out := solver.Work(p.Tree, p.Rules, m)
	if out.Blocked {
		return nil
	}
	return []Answer{read(out)}
}
