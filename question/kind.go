package question

import (
	"math/rand/v2"

	"gametree/solver"
	"gametree/tree"
)

// Kind is one thing that can be asked about a tree. It knows what its answer means. Kinds compare with ==.
type Kind interface {
	Traits() *Traits
	// Prompt words the question, without saying how to write the answer.
	Prompt(p Problem, form Form) string
	// Solve returns every answer that a student with the mistake would take for right: with solver.NoMistake, the right
	// answers. The list is empty if there is no such answer.
	Solve(p Problem, m solver.Mistake) []Answer
	// Explain returns the worked solution that is printed with the key.
	Explain(p Problem) Solution
	// Contrast says how a wrong answer differs from a right one.
	Contrast(p Problem, given, right Answer) Feedback
	// Hints returns hints that do not give the answer away, the most general first.
	Hints(p Problem) []string
}

// Poser is a Kind that picks a target, or that suits only some trees.
type Poser interface {
	// Pose returns the target to ask about, or says why the tree does not suit.
	Pose(p Problem, rng *rand.Rand) (Target, error)
}

// TargetKeeper is a Poser that picks its target at random. CouldPick reports whether Pose could return p.Target.
type TargetKeeper interface {
	CouldPick(p Problem) bool
}

// ShapeJudge is a Kind whose answer some shapes give away.
type ShapeJudge interface {
	// FixedByShape reports whether a fair question on this shape has one possible answer.
	FixedByShape(s *tree.Shape, order solver.Direction) bool
}

// Guessable is a Kind that rejects some trees. Its method reports whether a guess would too often be right on p, as
// where there are many right answers.
type Guessable interface {
	Guessable(p Problem) bool
}

// Patterned is a Kind whose answers have a pattern that the shape all but gives away, such as which ends are infinite.
// Alike reports whether two answers share that pattern. Wrong options should be Alike to the key.
type Patterned interface {
	Alike(a, b Answer) bool
}

// Laborious is a Kind that takes more than a search or two to solve.
type Laborious interface {
	// Work estimates the cost of judging a tree of this shape, in leaves visited.
	Work(s *tree.Shape) int
}

// Judge is a Kind whose options are each true or false by themselves, in the forms for which Judges is true. In other
// forms, and for other kinds, an option is true (it "holds") if it equals a right answer.
type Judge interface {
	Judges(form Form) bool
	// View returns the problem as a student with the mistake sees it.
	View(p Problem, m solver.Mistake) View
	// Verdict says whether an option holds, and why. It is empty for an option that the kind cannot judge.
	Verdict(p Problem, option Answer) Feedback
}

// View is what one student, right or mistaken, believes of a problem.
type View interface {
	Holds(option Answer) bool
	// Offers reports whether an option may be offered for this problem: it has a clear meaning, be it true or false.
	Offers(option Answer) bool
	// Families returns the topic of each family (type of claim) of options. Propose takes an index into this list.
	Families() []Topic
	// Propose draws an option of a family that this student takes for true, or for false if truth is not set. It
	// reports false if it finds none. If unlike is not nil, the caller does not want an option that holds in unlike.
	Propose(family int, truth bool, unlike View, rng *rand.Rand) (Answer, bool)
}

// Releaser is a View whose memory can be used again once Release is called.
type Releaser interface{ Release() }

// Release frees a view for reuse if it is a Releaser, and otherwise does nothing.
func Release(view View) {
	if r, ok := view.(Releaser); ok {
		r.Release()
	}
}

// JudgeOf returns the kind as a Judge, and whether it is one that judges the options of the form.
func JudgeOf(kind Kind, form Form) (Judge, bool) {
	judge, ok := kind.(Judge)
	return judge, ok && judge.Judges(form)
}
