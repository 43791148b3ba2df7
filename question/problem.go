package question

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// Problem is what a question is about: a tree, the rules of its search, and any node or leaf that is asked about.
type Problem struct {
	Tree   *tree.Tree // nil if the question has no tree
	Rules  solver.Rules
	Target Target
}

// DescribeRules states the rules of the problem's game and of its search. It is empty if there is no tree.
func (p Problem) DescribeRules() string {
	return strings.TrimSpace(p.GameRules() + " " + p.SearchRules())
}

// SearchRules states how the tree is searched. It is empty if there is no tree.
func (p Problem) SearchRules() string {
	switch {
	case p.Tree == nil:
		return ""
	case p.prunesNothing():
		return p.Tree.Top.Display() + " moves first. Nothing is pruned."
	}
	return p.Rules.Describe(p.Tree.Top)
}

// prunesNothing reports whether every leaf is evaluated: the tree has chance nodes and no bounds, or is
// a game to build.
func (p Problem) prunesNothing() bool {
	return p.Tree.HasChance && !p.Rules.Bounds.Given() || p.Tree.IsOpening()
}

// GameRules states the rules of the tree's game. It is empty if the tree is not from a game.
func (p Problem) GameRules() string {
	switch {
	case p.Tree == nil, !p.Tree.HasPositions():
		return ""
	case p.Rules.Negated():
		return p.Tree.GameRules() + " The leaves are scored for MAX. To use negamax, first rescore them: " +
			"negate each leaf at which MIN is to move."
	}
	return p.Tree.GameRules()
}

// BriefRules states the rules in one line.
func (p Problem) BriefRules() string {
	if p.Tree == nil {
		return ""
	}
	rules := p.Rules.BriefFor(p.Tree) + "."
	if p.prunesNothing() {
		rules = p.Tree.Top.Display() + " first; nothing is pruned."
	} else if p.Rules.Windowed(p.Tree) && p.Rules.Returns == solver.FailSoft {
		rules = p.Rules.BriefFor(p.Tree) + "; nodes return their best child's value."
	}
	return strings.TrimSpace(p.GameRules() + " " + Capitalised(rules))
}

// Letter returns the letter of the tree's first unknown, or x if it has none.
func (p Problem) Letter() rune {
	if letters := p.Tree.Letters(); len(letters) > 0 {
		return p.Tree.Symbols[letters[0]]
	}
	return 'x'
}

// Material is the sort of tree that a kind asks about, such as one with chance nodes or with an unknown leaf.
type Material uint8

// maxUnknowns is the most letters that a tree of the sort Unknowns can have.
const maxUnknowns = 6

// The sorts of tree.
const (
	Searched   Material = iota // no chance node, and no unknown that the search reaches
	AllKnown                   // no chance node and no unknown
	OneUnknown                 // one leaf is a letter
	WithChance                 // chance nodes, and no unknown
	Outline                    // the first branch of a uniform tree; see OutlineOf
	FromRules                  // a game's position and its first moves; see tree.Tree.Opening
	Unknowns                   // some leaves are letters, and no subtree is hidden
	NoTree                     // the problem's Tree is nil
	AnyTree                    // whatever tree the teacher draws, or none
)

// Check returns an error if the problem's tree or rules do not suit the kind.
func (traits *Traits) Check(p Problem) error {
	t, m := p.Tree, traits.Material
	if m == NoTree || m == AnyTree {
		return nil
	} else if t == nil {
		return errors.New("there is no tree")
	}
	if t.HasChance && traits.TakesChance(p.Rules) {
		m = WithChance
	}
	if err := traits.Admits(p.Rules); err != nil {
		return err
	}
	if err := p.Rules.Suits(t); err != nil {
		return err
	}
	if traits.Topic == AboutValues {
		p = p.ForValues()
	}
	otherValues := traits.Topic == AboutValues && !p.PlainMinimax()
	needsEveryLeaf := m == AllKnown || m == WithChance || otherValues
	switch {
	case m == FromRules:
		return checkOpening(t)
	case len(t.Leaves) > tree.SetLeaves:
		return fmt.Errorf("it has %d leaves, and a question can have %d", len(t.Leaves), tree.SetLeaves)
	case t.HasChance && m != WithChance:
		return errors.New("it has a chance node")
	case !t.HasChance && m == WithChance:
		return errors.New("it has no chance node")
	case m == Unknowns:
		return checkUnknowns(t)
	case m == OneUnknown && len(t.Letters()) != 1:
		return errors.New("it needs exactly one leaf that is a letter")
	case t.Symbols != nil && needsEveryLeaf:
		return errors.New("it has a leaf without a value")
	case m == WithChance && !p.Rules.Bounds.Given():
		_, err := solver.ExpectedAs(t, solver.NoMistake)
		return err
	case t.Symbols != nil && m == Searched, m == WithChance:
		_, err := solver.Solve(t, p.Rules)
		return err
	}
	return nil
}

// checkUnknowns returns an error if a student cannot be asked to fill in the tree's letters.
func checkUnknowns(t *tree.Tree) error {
	if count := len(solver.Unknowns(t)); count < 1 || count > maxUnknowns {
		return fmt.Errorf("it has %s at its leaves, and needs 1 to %d", Count(count, "letter", "letters"), maxUnknowns)
	}
	if slices.Contains(t.Symbols, tree.Hidden) {
		return errors.New("it has a subtree that is not shown (?)")
	}
	return nil
}

// checkOpening returns an error unless the tree is the start of a game that is small enough for a student to build.
func checkOpening(t *tree.Tree) error {
	if !t.IsOpening() {
		return errors.New("it is not the start of a game")
	}
	if all := t.Whole(); len(all.Leaves) > tree.SetLeaves {
		return fmt.Errorf("its game has %d leaves, and a question can have %d", len(all.Leaves), tree.SetLeaves)
	}
	return nil
}

// Pose returns the problem with a target for the kind, or says why the tree does not suit it.
func Pose(kind Kind, p Problem, rng *rand.Rand) (Problem, error) {
	err := kind.Traits().Check(p)
	if poser, ok := kind.(Poser); ok && err == nil {
		p.Target, err = poser.Pose(p, rng)
	}
	return p, err
}

// Rate returns a problem's difficulty: Easy for up to two plies or no tree, Medium for three, and Hard for more. As an
// exception, a deeper question about pruning by α and β is Medium unless its answer depends on a deep cutoff.
func Rate(kind Kind, p Problem) Difficulty {
	if kind.Traits().Material == FromRules {
		p = p.WholeGame()
	}
	switch {
	case p.Tree == nil, p.Tree.Depth <= 2:
		return Easy
	case p.Tree.Depth == 3:
		return Medium
	case !kind.Traits().Pruning || !p.HasDeepCutoffs():
		return Hard
	case Compare(kind.Solve(p, solver.NoMistake), kind.Solve(p, solver.NoDeepCutoffs)) == Same:
		return Medium
	}
	return Hard
}

// Solution is a worked problem.
type Solution struct {
	Trace   *solver.Trace // what the solved figure shows, on its own tree; nil to show the tree as it was asked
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

// Because returns the solution with further reasons.
func (s Solution) Because(reasons ...string) Solution {
	s.Reasons = append(s.Reasons, reasons...)
	return s
}

// WholeGame returns the problem with the game's whole tree in place of its opening, and with the rules of ForValues.
func (p Problem) WholeGame() Problem {
	p.Tree = p.Tree.Whole()
	return p.ForValues()
}
